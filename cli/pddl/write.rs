//! Writes a model as a story that a person could have written.

use std::collections::{BTreeMap, BTreeSet};

use plotwright_dsl::Number;

use super::model::{Action, Atom, Cost, Literal, Model, OBJECT, Term};
use super::names::Names;

/// Lines are broken to stay within this many characters.
const WIDTH: usize = 100;

/// The story's files: the domain's, then the problem's.
pub fn write(model: &Model) -> [(&'static str, String); 2] {
    let writer = Writer { model, names: Names::new(model), gaps: gaps(model) };
    [("domain.story", writer.domain()), ("problem.story", writer.problem())]
}

struct Writer<'a> {
    model: &'a Model,
    names: Names,
    /// The functions that lack a value for some arguments. An action cannot be taken at an unknown cost.
    gaps: BTreeSet<usize>,
}

fn gaps(model: &Model) -> BTreeSet<usize> {
    let members =
        |&of: &usize| model.objects.iter().filter(|it| model.lineage(it.of).any(|it| it == of)).count();
    let has_gap = |&symbol: &usize| {
        let given: BTreeSet<_> =
            model.start.iter().map(|it| &it.0).filter(|it| it.symbol == symbol).collect();
        given.len() < model.symbols[symbol].types.iter().map(members).fold(1, usize::saturating_mul)
    };
    (0..model.symbols.len()).filter(|&symbol| model.symbols[symbol].is_function).filter(has_gap).collect()
}

impl Writer<'_> {
    fn domain(&self) -> String {
        let Self { model, names, .. } = self;
        let kinds = model.types.iter().zip(&names.types).skip(OBJECT + 1);
        let kinds = kinds.map(|(it, name)| format!("kind {name} is {}\n", names.types[it.of]));
        let state = model.symbols.iter().zip(&names.symbols).enumerate().map(|(index, (symbol, name))| {
            let name = call(name, symbol.types.iter().map(|&of| names.types[of].clone()));
            match (symbol.is_function, self.gaps.contains(&index)) {
                (false, _) => format!("fact {name}\n"),
                (true, false) => format!("connector {name}: number\n"),
                (true, true) => {
                    format!("connector {name}: number = -1  // -1 where the problem gives no value\n")
                }
            }
        });
        let title = format!("// From the PDDL domain {}.\n", names.domain);
        let actions =
            model.actions.iter().zip(&names.actions).map(|(action, name)| self.action(action, name));
        paragraphs([title, kinds.collect(), state.collect()].into_iter().chain(actions))
    }

    fn action(&self, action: &Action, name: &str) -> String {
        let scope = self.names.parameters(action);
        let parameters = action.parameters.iter().zip(&scope);
        let head = call(name, parameters.map(|(it, name)| format!("{name}: {}", self.names.types[it.of])));
        let mut condition: Vec<_> = action.condition.iter().map(|it| self.literal(it, &scope)).collect();
        let mut costs = Vec::new();
        for cost in action.costs.iter().filter(|_| self.model.has_metric) {
            costs.push(match cost {
                Cost::Fixed(number) => number.to_string(),
                Cost::Function(atom) => {
                    let value = self.atom(true, atom, &scope);
                    condition.extend(self.gaps.contains(&atom.symbol).then(|| format!("{value} >= 0")));
                    value
                }
            });
        }
        let effects: Vec<_> =
            action.effects.iter().map(|(holds, atom)| self.atom(*holds, atom, &scope)).collect();
        let mut text = conjunction(format!("action {head}:"), &condition);
        if !effects.is_empty() {
            let fits = text.len() + effects.iter().map(|it| it.len() + 3).sum::<usize>() <= WIDTH;
            text = conjunction(text + if fits { " >" } else { "\n    >" }, &effects);
        }
        match costs.join(" + ").as_str() {
            _ if !self.model.has_metric => {}
            "1" => {}
            "" => text += "\n  cost 0",
            cost => text += &format!("\n  cost {cost}"),
        }
        let shown: String = scope.iter().map(|name| format!(" {{{name}}}")).collect();
        format!("{text}\n  \"{name}{shown}\"\n")
    }

    fn problem(&self) -> String {
        let Self { model, names, .. } = self;
        let title = format!("// From the PDDL problem {}.\n", names.problem);
        let actor = format!("character {}\n  wants {}\n", names.actor, names.goal);
        let objects = model.objects.iter().zip(&names.objects);
        let objects = objects.map(|(it, name)| format!("{} {name}\n", names.types[it.of]));
        let start: BTreeMap<&Atom, Option<Number>> =
            model.start.iter().map(|(atom, value)| (atom, *value)).collect();
        let start = start.into_iter().enumerate().map(|(index, (atom, value))| {
            let head = if index == 0 { "on start\n" } else { "" };
            let value = value.map(|value| format!(" = {value}")).unwrap_or_default();
            format!("{head}  {}{value}\n", self.atom(true, atom, &[]))
        });
        let mut until: Vec<_> = model.goal.iter().map(|it| self.literal(it, &[])).collect();
        if until.is_empty() {
            until.push("true".into());
        }
        let until = conjunction("  until".into(), &until);
        let goal = format!("goal {}\n{until}\n  on achieved\n    end \"solved\"\n", names.goal);
        paragraphs([title, actor, objects.collect(), start.collect(), goal])
    }

    fn literal(&self, literal: &Literal, scope: &[String]) -> String {
        match literal {
            Literal::Atom(holds, atom) => self.atom(*holds, atom, scope),
            Literal::Same(holds, a, b) => {
                format!(
                    "{} is {}{}",
                    self.term(*a, scope),
                    if *holds { "" } else { "not " },
                    self.term(*b, scope)
                )
            }
        }
    }

    fn atom(&self, holds: bool, atom: &Atom, scope: &[String]) -> String {
        let name = format!("{}{}", if holds { "" } else { "!" }, self.names.symbols[atom.symbol]);
        call(&name, atom.terms.iter().map(|&term| self.term(term, scope)))
    }

    fn term(&self, term: Term, scope: &[String]) -> String {
        match term {
            Term::Parameter(index) => scope[index].clone(),
            Term::Object(index) => self.names.objects[index].clone(),
        }
    }
}

fn call(name: &str, args: impl Iterator<Item = String>) -> String {
    let args: Vec<_> = args.collect();
    if args.is_empty() { name.into() } else { format!("{name}({})", args.join(", ")) }
}

/// Appends parts joined by `&`, breaking lines after it.
fn conjunction(mut text: String, parts: &[String]) -> String {
    for (index, part) in parts.iter().enumerate() {
        let line = text.rsplit('\n').next().map_or(0, str::len);
        text += match index {
            0 => " ",
            _ if line + part.len() + 5 > WIDTH => " &\n      ",
            _ => " & ",
        };
        text += part;
    }
    text
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}
