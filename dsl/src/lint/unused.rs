//! `unused`: things that are never used, and an axis or quality that is used only once.

use rustc_hash::FxHashSet;

use super::findings::Explained;
use super::study::Declared;
use super::{Explanation, Findings, Lint, Study};
use crate::base::{Code, Names, closest};
use crate::graph::Node;
use crate::ir::{AXES, HOOKS, KindId, Op, Symbol, Type, UnitId, UnitKind, spelling};

pub const LINT: Lint = Lint {
    explanation: Explanation {
        code: Code::Unused,
        summary: "things that are never used; an axis or quality used only once",
        text: r#"Nothing in the stories or scripts uses this: a fact, connector, `define`, `script`, grammar, scale, kind, thing or
topic whose name is written only once, a goal that nobody wants, an action that nothing can take, a signal that nothing
answers, or a Rhai function that nothing calls and that is named nearly as a hook is, such as `onturn`.

```story
character ann
  voice <polite=0.8>
plot main
  ann "Good day." <polit=1>
```

Axes and qualities need no declaration, so one that is written only once is probably a slip. Use it, mend its name, or
take it out. If it is there for the game or for mods, write `// allow(unused)` above it.
"#,
    },
    check,
};

fn check(study: &Study, findings: &mut Findings) {
    let (program, code) = (study.program, &study.program.code);
    for declared in study.declared.iter().filter(|own| !own.line.replaces) {
        let name = program.sources.text(declared.head.name.span);
        let Some((what, functions)) = sort_of(study, declared) else { continue };
        if study.words.get(spelling(name)).is_some_and(|word| word.count == 1)
            && !study.scripts.may_name(name, functions)
        {
            findings
                .warn(Code::Unused, declared.head.name.span, format!("the {what} `{name}` is never used"))
                .help("use it, or take it out");
        }
    }
    units(study, findings);
    near_hooks(study, findings);
    for (step, outline) in code.steps.iter().zip(&code.outline) {
        if let Op::Signal(signal) = step.op
            && program.scenes.candidates(Node::Signal(signal)).next().is_none()
            && let Some(name) = program.sources.text(outline.span).split_whitespace().nth(1)
            && study.words.get(spelling(name)).is_some_and(|word| word.count == 1)
        {
            findings
                .warn(Code::Unused, outline.span, format!("nothing answers the signal `{name}`"))
                .help(format!("put an interaction `after {name}`, or take this step out"));
        }
    }
    let mentions = &study.mentions;
    lone_words(study, "axis", &mentions.axes, findings);
    lone_words(study, "quality", &mentions.felt.union(&mentions.emitted).copied().collect(), findings);
}

/// What a declaration that has a use only by its name is called, and the functions to which a script can give that name.
fn sort_of(study: &Study, declared: &Declared) -> Option<(&'static str, &'static [&'static str])> {
    let schema = &study.program.schema;
    Some(match declared.symbol {
        Symbol::State(state) if !schema.networks.contains(&state) => {
            (declared.line.keyword, &["get", "set", "band"])
        }
        Symbol::Define(_) | Symbol::Script(_) | Symbol::Grammar(_) => {
            (declared.line.keyword, &["get", "expand"])
        }
        Symbol::Type(Type::Word(_) | Type::Entity(_)) => (declared.line.keyword, &["all", "spawn"]),
        Symbol::Entity(entity) => {
            let lineage = &schema.kinds[schema.entities[entity as usize].kind].lineage;
            let takes_part = |kind: &KindId| {
                [KindId::CHARACTER, KindId::PLACE].contains(kind)
                    || study.mentions.selected.contains(kind)
                    || study.scripts.may_name(&schema.kinds[*kind].name, &["all"])
            };
            (declared.line.block.is_empty() && !lineage.iter().any(takes_part) && lineage.len() == 2)
                .then_some(("entity", &["entity"][..]))?
        }
        _ => return None,
    })
}

/// Reports the goals that nobody wants, and the actions that nothing can take.
fn units(study: &Study, findings: &mut Findings) {
    let (program, code) = (study.program, &study.program.code);
    let has_plans = code.steps.iter().any(|step| matches!(step.op, Op::Achieve(_)));
    let stranded: FxHashSet<_> = study.leads.stranded().into_iter().map(|group| group[0]).collect();
    for (id, unit) in (0..).map(UnitId).zip(&code.units) {
        let signature = &program.schema.units[id];
        let is_explained = findings.explained.contains(&Explained::Gate(id.index()))
            || unit.offers.iter().any(|offer| findings.explained.contains(&Explained::Offer(offer.name)));
        let is_unplanned = || {
            !has_plans
                && unit.prompt.is_none()
                && unit.offers.is_empty()
                && study.words.get(spelling(&signature.name)).is_some_and(|word| word.count == 1)
                && !study.scripts.may_name(&signature.name, &["play", "perform"])
        };
        let (message, help) = match unit.kind {
            UnitKind::Goal if stranded.contains(&id) => {
                ("nobody wants", "give it to a character with `wants`")
            }
            UnitKind::Action if !is_explained && (stranded.contains(&id) || is_unplanned()) => (
                "nothing ever takes",
                "give it a `prompt`, run it with `do`, or have a goal need the effects in its header",
            ),
            _ => continue,
        };
        findings.warn(Code::Unused, signature.span, format!("{message} {}", study.title(id))).help(help);
    }
}

/// Reports the Rhai functions that nothing calls, and that are named nearly as a hook is.
fn near_hooks(study: &Study, findings: &mut Findings) {
    let (program, hooks) = (study.program, HOOKS.map(|(_, name, _)| name));
    let runs = program.code.runs.iter().map(|(name, ..)| name);
    let called = runs.chain(program.schema.scripts.iter().map(|script| &script.name));
    let called: FxHashSet<_> = called.map(|name| spelling(name)).chain(hooks.map(spelling)).collect();
    for &(name, span) in &study.scripts.functions {
        let longer = || hooks.into_iter().find(|hook| Names::fold(name).starts_with(hook));
        if !called.contains(&spelling(name))
            && !study.scripts.may_use(name)
            && let Some(hook) = closest(name, hooks).or_else(longer)
        {
            let message = format!("nothing calls the Rhai function `{name}`, and it is not a hook");
            findings.warn(Code::Unused, span, message).suggest(Some(hook));
        }
    }
}

/// Reports those of these words that are written only once. The engine itself reads the axes of mood.
fn lone_words(study: &Study, what: &str, all: &FxHashSet<i64>, findings: &mut Findings) {
    let mut words: Vec<_> = all.iter().filter_map(|&own| study.words.get(own)).collect();
    words.sort_unstable_by_key(|word| word.text);
    for word in words.iter().filter(|word| word.count == 1) {
        if AXES.iter().any(|axis| axis.eq_ignore_ascii_case(word.text))
            || study.scripts.may_name(word.text, &[])
        {
            continue;
        }
        let others = words.iter().map(|other| other.text).filter(|&other| other != word.text).chain(AXES);
        let meant = if findings.is_full() { None } else { closest(word.text, others) };
        findings
            .warn(
                Code::Unused,
                study.words.first(*word),
                format!("the {what} `{}` is used only once", word.text),
            )
            .help("it makes a difference only where something else has it too")
            .suggest(meant);
    }
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::check;

    #[test]
    fn what_is_never_used_is_found() {
        check(
            r#"
scale size: small, big //! unused: the scale `size`
kind elf is character //! unused: the kind `elf`
fact lonely, fed //! unused: the fact `lonely`
connector spare: number //! unused: the connector `spare`
define rich: turn > 9 //! unused: the define `rich`
grammar oath //! unused: the grammar `oath`
  "lonely spare rich"
thing spoon //! unused: the entity `spoon`
goal rest //! unused: nobody wants the goal `rest`
  do nap
ticket nap
  wait
action eat: > fed //! unused: nothing ever takes the action `eat`
place cell
  ambiance gloom 2 //! unused: the quality `gloom`
character ann
  voice <polite=0.5, pleasure=0.2>
plot main
  ann "Hello." <polite=1>
  ann "Again." <polit=1> //! unused: the axis `polit` => did you mean `polite`?
  do chat
scene chat
  signal bored //! unused: the signal `bored`
"#,
        );
    }

    #[test]
    fn a_function_that_is_nearly_a_hook_is_found_unless_something_calls_it() {
        check(
            r#"
script on_tune: number
plot main
  run On_Burn
  "{on_tune}"
// script
fn onturn(turn) { } //! unused: the Rhai function `onturn` => did you mean `on_turn`?
fn on_turns() { } //! unused: `on_turns` => did you mean `on_turn`?
fn onScene(name) { } //! unused: `onScene` => did you mean `on_scene`?
fn on_action_done() { } //! unused: `on_action_done` => did you mean `on_action`?
fn On_End() { on_send(); [1].map(on_stare); Fn("on_scent").call(); }
fn on_send() { }
fn on_stare(n) { n }
fn on_scent() { }
fn on_burn() { }
fn on_tune() { 1 }
fn spare() { }
"#,
        );
    }

    #[test]
    fn scripts_selectors_and_the_engine_use_things_too() {
        check(
            r#"
connector score: number
grammar cheer
  "Hooray"
thing spoon
character extra
goal rest
  wait
replace grammar greeting
  "Hail"
plot main
  for t: thing
    "{t}"
// script
fn on_start() {
    narrate(expand("cheer") + get("score"));
    for who in all("character") { wants(who, "rest"); }
}
"#,
        );
    }
}
