//! The story's names in Rhai scripts. They are looked up as the script runs, so some can only be suspected.

use rustc_hash::FxHashSet;

use crate::base::{Sources, Span};
use crate::ir::{Meaning, Schema, Space, Symbol, spelling};
use crate::lint::scripts::Token::{self, Quoted, Sign, Word};
use crate::lint::scripts::{span_within, tokens};

/// What a function takes a text for.
#[derive(Clone, Copy)]
enum Takes {
    Name(Space),
    /// An entity or a word.
    Value,
    Label,
    /// Something that is passed on as it is.
    Prose,
    Anything,
}

/// What the world's functions take each argument for. The last stands for all the rest.
fn signature(function: &str) -> &'static [Takes] {
    use Space::{Types, Units, Values};
    use Takes::{Anything, Label, Name, Prose, Value};
    match function {
        "get" | "band" | "expand" | "entity" => &[Name(Values), Value],
        "set" => &[Name(Values), Anything],
        "all" | "spawn" => &[Name(Types), Value],
        "is_a" => &[Value, Name(Types)],
        "play" | "can_play" | "times" | "since" => &[Name(Units), Value],
        "perform" | "wants" | "drops" | "achieved" | "pursues" | "failed" => &[Value, Name(Units), Value],
        "briefs" => &[Value, Value, Name(Units), Value],
        "knows" | "believed" | "learn" | "forget" => &[Value, Name(Values), Value],
        "emit" | "ambiance" => &[Value, Label],
        "say" => &[Value, Prose],
        "narrate" | "cue" | "print" | "debug" | "end" => &[Prose],
        _ => &[Anything],
    }
}

/// What the name of a Rhai function stands for: the `script` that declares it, if there is one.
pub fn function(schema: &Schema, name: &str) -> Meaning {
    match schema.find(Space::Values, name) {
        Some(script @ Symbol::Script(id)) if !schema.externals.contains(&id) => Meaning::Symbol(script),
        _ => Meaning::Rhai(spelling(name)),
    }
}

/// Adds the names in all scripts to the schema's log.
pub fn note(schema: &mut Schema, sources: &Sources) {
    let files = sources.scripts().flat_map(|(first, files)| (first..).zip(files));
    let files: Vec<_> = files.map(|(part, file)| (part, file.text(), tokens(file.text()))).collect();
    let (mut functions, mut keys) = (FxHashSet::default(), FxHashSet::default());
    for run in files.iter().flat_map(|(.., tokens)| tokens.windows(3)) {
        match *run {
            [Word("fn"), Word(name), Sign(b'(')] => _ = functions.insert(name),
            [Sign(b'{' | b','), Word(key) | Quoted(key, _), Sign(b':')] => _ = keys.insert(key),
            // What is made of a text must not depend on which names were typed earlier.
            [_, Quoted(text, _), _] if super::is_word(text) => _ = schema.names.intern(text),
            _ => {}
        }
    }
    for (part, text, tokens) in &files {
        let script = Script { schema, part: *part, text, functions: &functions, keys: &keys };
        script.read(tokens);
    }
}

struct Script<'a> {
    schema: &'a Schema,
    part: u32,
    text: &'a str,
    /// The functions that any script has.
    functions: &'a FxHashSet<&'a str>,
    /// The keys of any script's maps. A property of such a name need not be the story's.
    keys: &'a FxHashSet<&'a str>,
}

impl Script<'_> {
    fn read(&self, tokens: &[Token]) {
        // For each open bracket: what its arguments are taken for, from the one in hand on.
        let mut open: Vec<&[Takes]> = Vec::new();
        for at in 0..tokens.len() {
            match (&tokens[..at], &tokens[at..]) {
                ([.., Word("fn")], [Word(name), Sign(b'('), ..]) => {
                    self.schema.note_declaration(self.span(name), function(self.schema, name))
                }
                (_, [Word(name), Sign(b'('), ..]) if self.functions.contains(name) => {
                    self.note(name, Some(function(self.schema, name)))
                }
                (_, [Word(_), Sign(b'('), ..]) | ([.., Sign(b'.'), Sign(b'.')], [Word(_), ..]) => {}
                ([.., Sign(b'.')], [Word(name), ..]) => self.property(name),
                ([.., Sign(b'{' | b',')], [Word(key), Sign(b':'), ..]) => self.note(key, None),
                ([before @ .., Word(name)], [Sign(b'('), ..]) if !self.functions.contains(name) => {
                    open.push(match (before.last(), signature(name)) {
                        // Arrays and maps have methods such as `get` and `all`.
                        (Some(Sign(b'.')), _) if *name == "band" => signature(name),
                        (Some(Sign(b'.')), [Takes::Value, rest @ ..]) => rest,
                        (Some(Sign(b'.')), _) => &[],
                        (_, takes) => takes,
                    })
                }
                ([.., Sign(b',')], [Sign(b'['), ..]) => {
                    open.push(open.last().and_then(|takes| takes.get(..1)).unwrap_or_default())
                }
                (_, [Sign(b'(' | b'[' | b'{'), ..]) => open.push(&[]),
                (_, [Sign(b')' | b']' | b'}'), ..]) => _ = open.pop(),
                (_, [Sign(b','), ..]) => {
                    if let Some(takes @ [_, _, ..]) = open.last_mut() {
                        *takes = &takes[1..];
                    }
                }
                ([.., Sign(b'(' | b'[' | b',')], [Quoted(text, _), Sign(b')' | b']' | b','), ..]) => {
                    self.argument(text, open.last().and_then(|takes| takes.first()).copied())
                }
                (_, [Quoted(text, _), ..]) => self.argument(text, None),
                _ => {}
            }
        }
    }

    fn property(&self, name: &str) {
        let symbol = self.schema.find(Space::Values, name).filter(|&own| self.schema.params(own).len() == 1);
        self.note(name, symbol.filter(|_| !self.keys.contains(name)).map(Meaning::Symbol));
    }

    fn argument(&self, text: &str, takes: Option<Takes>) {
        let (schema, sym) = (self.schema, self.schema.names.find(text));
        match (takes, text.split_once('.')) {
            (Some(Takes::Prose), _) => {}
            (_, Some((scene, inner)))
                if let Some(symbol @ Symbol::Unit(id)) = schema.find(Space::Units, scene) =>
            {
                self.note(
                    scene,
                    Some(Meaning::Symbol(symbol)).filter(|_| matches!(takes, Some(Takes::Name(_)))),
                );
                self.argument(inner, takes.map(|_| Takes::Name(Space::Scene(id))));
            }
            (Some(Takes::Name(space)), _) => self.note(text, schema.find(space, text).map(Meaning::Symbol)),
            (Some(Takes::Value), _) => {
                let member = || schema.crowd_member(text, false).map(Meaning::Symbol);
                self.note(text, member().or(sym.map(Meaning::Offered)))
            }
            (Some(Takes::Label), _) => self.note(text, sym.map(Meaning::Label)),
            _ => self.note(text, None),
        }
    }

    fn note(&self, name: &str, meaning: Option<Meaning>) {
        self.schema.note_use(self.span(name), meaning.unwrap_or(Meaning::Loose));
    }

    /// The span of a slice of the script's text.
    fn span(&self, slice: &str) -> Span {
        span_within(self.text, slice, self.part)
    }
}
