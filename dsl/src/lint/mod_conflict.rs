//! `mod-conflict`: two mods that change the same thing, with neither requiring the other.

use rustc_hash::FxHashMap;

use super::{Explanation, Findings, Lint, Study};
use crate::base::{Code, Names, Span};
use crate::check::subject;
use crate::ir::Assignment;
use crate::syntax::tree::{Effect, Item, Line, Name, Step, Verb};

pub const LINT: Lint = Lint {
    explanation: Explanation {
        code: Code::ModConflict,
        summary: "two mods that change the same thing, with neither requiring the other",
        text: r#"Two mods replace or remove the same declaration, interaction, step or clause, or give the same entity the same
connector, or one replaces what the other changes a part of. Neither `requires` the other, so only the order of their
names decides whose change is lost.

```text
// in the mod `cursed`
replace grammar hello
  "Begone"
// in the mod `cheery`
replace grammar hello
  "Lovely day"
```

Have one require the other, which says that it is meant to come after it, or have both `extend`. Mods are checked
together when they are named together: `plotwright lint PACK --mod ONE --mod OTHER`.
"#,
    },
    check,
};

/// One mod's change.
#[derive(Clone, Copy)]
struct Change {
    pack: usize,
    span: Span,
}

/// The changes so far to one declaration, or to one part of it.
#[derive(Default)]
struct History {
    /// Those that take its place.
    whole: Vec<Change>,
    /// Those to it or to anything in it.
    any: Vec<Change>,
}

/// How many earlier changes of one thing each is compared with.
const COMPARED: usize = 64;

fn check(study: &Study, findings: &mut Findings) {
    let (program, packs) = (study.program, &study.program.sources.packs);
    let sees = &program.schema.sees;
    // A lone story can require nothing, and is still meant to come after the pack that it is loaded with.
    let is_base = |pack: usize| {
        packs[pack].requires.is_empty() && (pack == program.main || sees[program.main].contains(&pack))
    };
    let mut histories = FxHashMap::<Vec<String>, History>::default();
    for line in study.written {
        let pack = program.sources.pack_of(line.span);
        let mut changes = Vec::new();
        if pack > 0 && !is_base(pack) {
            top_level(study, line, &mut changes);
        }
        let mut clash = None;
        for (path, replaces, span) in changes {
            let own = Change { pack, span };
            for length in 1..=path.len() {
                let history = histories.entry(path[..length].to_vec()).or_default();
                let is_whole = replaces && length == path.len();
                let earlier = if is_whole { &history.any } else { &history.whole };
                let rival = earlier
                    .iter()
                    .rev()
                    .take(COMPARED)
                    .find(|other| other.pack != pack && !sees[pack].contains(&other.pack));
                clash = clash.or(rival.map(|&rival| (path[..length].join(" "), span, rival)));
                history.whole.extend(is_whole.then_some(own));
                history.any.extend(history.any.last().is_none_or(|last| last.pack != pack).then_some(own));
            }
        }
        if let Some((what, span, rival)) = clash {
            let (own, other) = (&packs[pack].name, &packs[rival.pack].name);
            findings
                .warn(
                    Code::ModConflict,
                    span,
                    format!(
                        "the mods `{other}` and `{own}` both change `{}`, and neither requires the other",
                        what.trim()
                    ),
                )
                .help(format!(
                    "`{own}` loads later, and so has the last word; if it should, have it require `{other}`"
                ))
                .note(format!("`{other}` changes it here"), rival.span);
        }
    }
}

/// What is changed, from the declaration inwards; whether it is replaced or only added to; and where.
type Changes = Vec<(Vec<String>, bool, Span)>;

fn top_level(study: &Study, line: &Line, changes: &mut Changes) {
    let folded = |name: &Name| study.program.schema.names.folded(name.sym).to_owned();
    let (keyword, names, verb): (_, Vec<_>, _) = match &line.item {
        Item::Change(change) => {
            (folded(&change.keyword), change.path.iter().map(folded).collect(), change.verb)
        }
        Item::Declaration(head) if line.replaces => {
            (line.keyword.to_owned(), head.path().iter().map(folded).collect(), Verb::Replace)
        }
        _ => return,
    };
    // A step's owner is named without its keyword, so only those of the other two namespaces are told apart.
    let space = match &*keyword {
        "step" | "interaction" | "scene" | "ticket" | "action" | "rule" | "plot" | "goal" | "mission"
        | "grammar" => "",
        "kind" | "scale" => "kind ",
        _ => " ",
    };
    let mut path = vec![format!("{space}{}", names[0])];
    for (index, name) in names.iter().enumerate().skip(1) {
        path.push(if keyword == "step" && index + 1 == names.len() {
            format!("step {name}")
        } else {
            format!("interaction {name}")
        });
    }
    match verb {
        // What is put after a step stays there, whatever takes the step's place.
        Verb::Extend if keyword == "step" => {
            changes.push((path[..path.len() - 1].to_vec(), false, line.span))
        }
        Verb::Extend => extension(study, line, path, changes),
        _ => changes.push((path, true, line.span)),
    }
}

fn extension(study: &Study, line: &Line, path: Vec<String>, changes: &mut Changes) {
    let text = |span| Names::fold(study.program.sources.text(span)).into_owned();
    let within = |part: String| [&path[..], &[part.trim().to_owned()]].concat();
    for inner in &line.block {
        match &inner.item {
            Item::Change(change) => {
                let name = change.path.last().map(|name| text(name.span)).unwrap_or_default();
                let part = within(format!("{} {name}", text(change.keyword.span)));
                if change.verb == Verb::Extend {
                    extension(study, inner, part, changes)
                } else {
                    changes.push((part, true, inner.span))
                }
            }
            _ if inner.replaces || inner.keyword == "on" => {
                let name = subject(inner).map(|name| text(name.span)).unwrap_or_default();
                changes.push((within(format!("{} {name}", inner.keyword)), inner.replaces, inner.span));
            }
            // Of two entity lines that set one connector, the later wins. Among steps, both run.
            Item::Step(Step::Effects(effects))
                if path[0].starts_with(' ') || path[0].starts_with("kind ") =>
            {
                for effect in effects {
                    if let Effect::Assign(target, Assignment::Set, _) = effect {
                        changes.push((
                            within(text(target.span).trim_start_matches("self.").into()),
                            true,
                            inner.span,
                        ));
                    }
                }
            }
            _ => {}
        }
    }
    changes.push((path, false, line.span));
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::check;

    const BASE: &str = r#"
connector nerve(character): number = 1
character ann
plot main
  do shop
  "{hello} {ann.nerve}"
grammar hello
  "Hello"
scene shop
  when turn > 0
  "Bell." #id=bell
  "Door." #id=door
  do greet
  interaction greet
  interaction part after greet
"#;

    #[test]
    fn changes_of_the_same_thing_clash() {
        check(&format!(
            r#"{BASE}
// mod one
replace grammar hello
  "Hail"
replace step shop.bell
  "Gong."
extend scene shop
  replace when turn > 1
extend interaction shop.greet
  "Hi."
extend character ann
  nerve = 2
// mod two
extend grammar hello //! mod-conflict: `one` and `two` both change `hello` => have it require `one`
  "Yo"
replace step shop.bell //! mod-conflict: `shop step bell`
  "Horn."
extend scene shop
  replace when turn > 2 //! mod-conflict: `shop when`
replace interaction shop.greet //! mod-conflict: `shop interaction greet`
extend character ann
  nerve = 3 //! mod-conflict: `ann nerve`
"#
        ));
    }

    #[test]
    fn an_on_block_clashes_only_where_one_mod_replaces_it() {
        check(
            r#"
character ann
  wants rest
goal rest
  wait
// mod one
extend goal rest
  on achieved
    "One."
// mod two
extend goal rest
  on achieved
    "Two."
// mod zed one
extend goal rest
  replace on achieved //! mod-conflict: `two` and `zed` both change `rest on achieved`
    "Three."
"#,
        );
    }

    #[test]
    fn additions_other_parts_and_requirements_do_not() {
        check(&format!(
            r#"{BASE}
// mod one
extend grammar hello
  "Hail"
replace step shop.bell
  "Gong."
replace interaction shop.greet
// mod two
extend grammar hello
  "Yo"
replace step shop.door
  "Gate."
extend step shop.bell
  "Echo."
replace interaction shop.part after greet
// mod three one
replace interaction shop.greet
"#
        ));
    }
}
