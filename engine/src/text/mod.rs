//! Wording: makes text from pieces and grammars, on a stream of draws of its own.

mod grammar;
mod inflect;
mod language;
mod own;
mod reading;
mod translated;

pub use grammar::Axes;
pub use language::{Language, capitalise};
use language::{begins_sentence, is_mid_sentence, takes_an};
pub use own::Own;
use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{
    Case, GrammarId, KindId, NONE, Operand, Piece, Pronouns, StateId, Text, Trait, Translated, Type, Vector,
};
pub use translated::Translating;

use crate::fault::{CALL_DEPTH, Fault, Outcome, TEXT_LENGTH};
use crate::output::Str;
use crate::store::Key;
use crate::vm::Vm;

/// Where in the output a text is being made.
#[derive(Clone, Copy)]
struct Spot<'a> {
    /// Where the whole text starts.
    start: usize,
    /// Where to look back to for the end of a sentence, and whether a sentence begins there.
    floor: usize,
    opening: bool,
    /// How many grammars deep it starts.
    depth: usize,
    /// The line's own vector, and the frame to read it in.
    voice: Option<(&'a Vector, usize)>,
}

impl<'a> Vm<'a> {
    /// Makes a text to be read as a sentence, with a vector that overrides the speaker's voice.
    #[inline]
    pub fn word(&mut self, text: &'a Text, voice: Option<&'a Vector>) -> Outcome<Str> {
        self.compose(text, true, voice.map(|voice| (voice, self.base)), 0)
    }

    /// Makes a text that is a value, and so gets no capital.
    pub fn phrase(&mut self, text: &'a Text) -> Outcome<Str> {
        self.compose(text, false, None, 0)
    }

    /// Works out a value that may be generated text.
    #[inline]
    pub fn operand(&mut self, operand: &'a Operand) -> Outcome<i64> {
        self.operand_within(operand, 0)
    }

    #[inline]
    fn operand_within(&mut self, operand: &'a Operand, depth: usize) -> Outcome<i64> {
        match operand {
            Operand::Cell(value) => self.read_value(value),
            Operand::Text(text) => self.text_cell(text, depth),
        }
    }

    fn text_cell(&mut self, text: &'a Text, depth: usize) -> Outcome<i64> {
        let (start, tags, named) = (self.out.text.len(), self.out.tags.len(), self.world.last_named);
        self.compose(text, false, None, depth)?;
        let cell = self.world.context.texts.intern(&self.out.text[start..]);
        self.out.text.truncate(start);
        self.out.tags.truncate(tags);
        self.world.last_named = named;
        Ok(cell)
    }

    fn compose(
        &mut self,
        text: &'a Text,
        opening: bool,
        voice: Option<(&'a Vector, usize)>,
        depth: usize,
    ) -> Outcome<Str> {
        let (start, wording) =
            (self.out.text.len(), std::mem::replace(&mut self.world.context.wording, true));
        // Whether a text reads the time has no bearing on whether the story is over.
        let waits = self.world.context.waits_on_time;
        let made = self.write(text, &Spot { start, floor: start, opening, depth, voice }, depth);
        (self.world.context.wording, self.world.context.waits_on_time) = (wording, waits);
        made?;
        self.world.context.burn((self.out.text.len() - start) as i64 / 4)?;
        Ok(self.out.made_since(start))
    }

    #[inline(always)]
    fn write(&mut self, text: &'a Text, spot: &Spot<'a>, depth: usize) -> Outcome<()> {
        match text {
            Text::Plain(plain) => {
                self.out.text.push_str(plain);
                Ok(())
            }
            Text::Pieces(pieces) => self.write_pieces(pieces, spot, depth),
            Text::Translated(both) => self.write_translated(both, spot, depth),
        }
    }

    #[inline(never)]
    fn write_translated(&mut self, both: &'a Translated, spot: &Spot<'a>, depth: usize) -> Outcome<()> {
        self.translated(both.span, |vm, tried| {
            vm.write(if tried { &both.text } else { &both.original }, spot, depth)
        })
    }

    fn write_pieces(&mut self, pieces: &'a [Piece], spot: &Spot<'a>, depth: usize) -> Outcome<()> {
        if depth > CALL_DEPTH {
            return Err(too_deep());
        }
        self.world.context.burn(pieces.len() as i64)?;
        // What starts a text within a piece is seen to with that piece.
        let mut may_open = depth == spot.depth;
        for piece in pieces {
            let is_first_within = !std::mem::replace(&mut may_open, true);
            if let Piece::Plain(plain) = piece {
                append(&mut self.out.text, plain);
                continue;
            }
            if is_first_within || is_mid_sentence(&self.out.text, spot.floor) {
                self.write_piece(piece, spot, depth + 1)?;
            } else {
                self.write_opening(piece, spot, depth + 1)?;
            }
            if self.out.text.len() - spot.start > TEXT_LENGTH {
                return Err(Fault::new(format!("this text has grown past {TEXT_LENGTH} bytes")));
            }
        }
        Ok(())
    }

    /// Writes a piece that may begin a sentence, with a capital if it does.
    #[inline(never)]
    fn write_opening(&mut self, piece: &'a Piece, spot: &Spot<'a>, depth: usize) -> Outcome<()> {
        let start = self.out.text.len();
        let capital = begins_sentence(&self.out.text[spot.floor..], spot.opening);
        self.write_piece(piece, spot, depth)?;
        if capital {
            capitalise(&mut self.out.text, start);
        }
        Ok(())
    }

    #[inline(always)]
    fn write_piece(&mut self, piece: &'a Piece, spot: &Spot<'a>, depth: usize) -> Outcome<()> {
        match piece {
            Piece::Show(value, ty) => {
                let value = self.read_value(value)?;
                self.show(value, *ty);
                Ok(())
            }
            Piece::Expand(id, _) if self.program.code.grammars[*id].slots == 0 => {
                self.write_grammar(*id, spot, depth)
            }
            Piece::OneOf(texts) => {
                let drawn = self.world.context.dice().index(texts.len());
                self.write(&texts[drawn], spot, depth)
            }
            Piece::Article(noun) => self.write_article(noun, spot, depth),
            _ => self.write_helper(piece, spot, depth),
        }
    }

    #[inline(never)]
    fn write_article(&mut self, noun: &'a Text, spot: &Spot<'a>, depth: usize) -> Outcome<()> {
        // It is most often "a", and then the noun need not be moved.
        self.out.text.push_str("a ");
        let floor = self.out.text.len();
        self.write(noun, &Spot { floor, opening: false, ..*spot }, depth)?;
        match takes_an(&self.out.text[floor..]) {
            Some(true) => self.out.text.insert(floor - 1, 'n'),
            Some(false) => {}
            None => _ = self.out.text.drain(floor - 2..floor),
        }
        Ok(())
    }

    /// Writes one of a grammar's alternatives, in its frame.
    #[inline(always)]
    fn write_grammar(&mut self, id: GrammarId, spot: &Spot<'a>, depth: usize) -> Outcome<()> {
        let alternative = self.alternative(id, &spot.voice)?;
        self.add_tags(&alternative.tags);
        self.write(&alternative.text, spot, depth)
    }

    #[inline(never)]
    fn write_helper(&mut self, piece: &'a Piece, spot: &Spot<'a>, depth: usize) -> Outcome<()> {
        let start = self.out.text.len();
        match piece {
            Piece::Expand(id, args) => {
                let slots = self.program.code.grammars[*id].slots;
                self.in_call(slots, args, depth, |vm| vm.write_grammar(*id, spot, depth))?;
            }
            Piece::Either(condition, texts) => {
                let holds = self.read_condition(condition)?;
                self.write(&texts[usize::from(!holds)], spot, depth)?;
            }
            Piece::Capital(words) => {
                self.write(words, spot, depth)?;
                capitalise(&mut self.out.text, start);
            }
            Piece::Inflected(how, words) => {
                self.write(words, &Spot { floor: start, opening: false, ..*spot }, depth)?;
                inflect::inflect(&mut self.out.text, start, *how);
            }
            Piece::Plural(count, forms, tongue) => {
                let count = self.read_value(count)?;
                self.write(
                    &forms[self.story.languages[*tongue as usize]
                        .plural(count)
                        .unwrap_or(usize::MAX)
                        .min(forms.len() - 1)],
                    spot,
                    depth,
                )?;
            }
            Piece::Define(id, args) if let Operand::Text(text) = &self.program.code.defines[*id].body => {
                self.in_call(self.program.code.defines[*id].slots, args, depth, |vm| {
                    vm.write(text, spot, depth)
                })?;
            }
            Piece::Gendered(entity, forms) => {
                let entity = self.read_value(entity)?;
                let form = forms.get(self.pronouns(entity)? as usize).unwrap_or(&forms[0]);
                self.write(form, spot, depth)?;
            }
            Piece::List(role, tongue) => {
                let matches = self.read_matches(role)?;
                let list = self.story.languages[*tongue as usize]
                    .list(&matches.iter().map(|&value| self.label(value, role.ty)).collect::<Vec<_>>());
                self.out.text.extend(list);
                self.world.last_named = NONE;
            }
            Piece::Alias(entity) => {
                let entity = self.read_value(entity)?;
                self.alias(entity, spot, depth)?;
            }
            Piece::Pronoun(case, entity) => {
                let entity = self.read_value(entity)?;
                self.pronoun(entity, *case)?;
            }
            Piece::Again(entity) => match self.read_value(entity)? {
                entity if entity == self.world.last_named => self.pronoun(entity, Case::Object)?,
                entity => self.show(entity, Type::ENTITY),
            },
            _ => {}
        }
        Ok(())
    }

    /// Works in the frame of a grammar or `define`.
    #[inline]
    fn in_call(
        &mut self,
        slots: u32,
        args: &'a [Operand],
        depth: usize,
        work: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        if slots == 0 {
            return work(self);
        }
        let args = args.iter().map(|arg| self.operand_within(arg, depth)).collect::<Outcome<Key>>()?;
        self.in_frame(slots, &args, work)
    }

    #[inline]
    fn show(&mut self, value: i64, ty: Type) {
        if matches!(ty, Type::Number(_)) && value != NONE {
            return Number(value).write(&mut self.out.text);
        }
        self.out.text.push_str(self.world.label(value, ty, self.program));
        if let Type::Entity(_) = ty {
            self.world.last_named = value;
        }
    }

    fn label(&self, value: i64, ty: Type) -> &str {
        self.world.label(value, ty, self.program)
    }

    fn alias(&mut self, entity: i64, spot: &Spot<'a>, depth: usize) -> Outcome<()> {
        let mut aliases = Vec::new();
        self.eval().traits(
            entity,
            |quirk| if let Trait::Also(alias) = quirk { Some(alias) } else { None },
            |eval, alias| {
                aliases.push((alias, (eval.context.stack.len() - eval.base) as u32));
                Ok(None::<()>)
            },
        )?;
        match aliases.get(self.world.context.dice().index(aliases.len() + 1)) {
            Some(&(alias, slots)) => self.in_frame(slots, &[entity], |vm| vm.write(alias, spot, depth))?,
            None => self.show(entity, Type::ENTITY),
        }
        self.world.last_named = entity;
        Ok(())
    }

    fn pronoun(&mut self, entity: i64, case: Case) -> Outcome<()> {
        let forms = self.pronouns(entity)?.forms();
        self.out.text.push_str(forms[case as usize]);
        Ok(())
    }

    fn pronouns(&mut self, entity: i64) -> Outcome<Pronouns> {
        let given = self.eval().find_trait(entity, |quirk| {
            if let Trait::Pronouns(pronouns) = quirk { Some(*pronouns) } else { None }
        })?;
        let person = entity == NONE || self.world.store.roster.is_a(entity, KindId::CHARACTER);
        Ok(given.unwrap_or(if person { Pronouns::They } else { Pronouns::It }))
    }
}

/// Most of the text between two pieces is one space, which is not worth a call to copy.
#[inline(always)]
fn append(text: &mut String, plain: &str) {
    if plain == " " { text.push(' ') } else { text.push_str(plain) }
}

#[cold]
fn too_deep() -> Fault {
    Fault::new(format!("this text goes more than {CALL_DEPTH} grammars deep"))
        .help("a grammar that uses itself needs an alternative that does not")
}

impl crate::world::World {
    /// How a value that is not a number prints, in the language being played.
    #[inline]
    pub fn label<'a>(&'a self, value: i64, ty: Type, program: &'a plotwright_dsl::Program) -> &'a str {
        let translated = match ty {
            Type::Word(scale) => program.translation.word(scale, value),
            Type::Text => program.translation.value(value),
            _ => None,
        };
        translated.unwrap_or_else(|| self.spelt(value, ty, program))
    }

    /// The same, but with a word or text as the story has it, which is how programs and saves know it.
    pub fn spelt<'a>(&'a self, value: i64, ty: Type, program: &'a plotwright_dsl::Program) -> &'a str {
        match ty {
            Type::Bool => {
                if value > 0 {
                    "true"
                } else {
                    "false"
                }
            }
            _ if value == NONE => "none",
            Type::Word(scale) => &program.schema.scales[scale].words[value as usize],
            Type::Entity(_) => self.display_name(value, self.store.get(StateId::NAME, &[value]), program),
            _ => self.context.texts.get(value, program).unwrap_or_default(),
        }
    }

    /// How any value prints.
    pub fn printed(&self, value: i64, ty: Type, program: &plotwright_dsl::Program) -> String {
        if matches!(ty, Type::Number(_)) && value != NONE {
            Number(value).to_string()
        } else {
            self.label(value, ty, program).into()
        }
    }

    /// An entity's display name, given its `name` cell.
    pub fn display_name<'a>(
        &'a self,
        entity: i64,
        name: i64,
        program: &'a plotwright_dsl::Program,
    ) -> &'a str {
        let own = || self.store.roster.display_name(entity, name, &self.context.texts, program);
        if name == NONE {
            program.translation.of(own())
        } else {
            program.translation.value(name).unwrap_or_else(own)
        }
    }
}
