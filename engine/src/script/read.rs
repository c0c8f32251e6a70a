//! The functions that read the world. Each builds the expression that a story would write, and has it evaluated.

use plotwright_dsl::base::{Names, Span};
use plotwright_dsl::ir::{
    AXES, Address, Expr, GoalTest, KindId, NONE, Operand, Piece, Role, Slot, Space, StateId, Symbol, Trait,
    Type, UnitId, UnitKind, Who, spelling,
};
use rhai::{Array, Dynamic};

use super::host::{Host, Seen};
use super::sandbox::{Args, Entry};
use super::value::{Entity, list_in, name_in};
use crate::eval::{Eval, View};
use crate::fault::{Fault, Outcome};
use crate::store::Key;

pub const FUNCTIONS: &[Entry] = &[
    ("get", 1, 2, |host, [name, args, ..]| host.get(&name_in(name)?, &list_in(args))),
    ("band", 1, 2, band),
    ("entity", 1, 1, |host, [name, ..]| host.read(|eval| eval.some(name, Type::ENTITY).map(entity))),
    ("declared", 1, 1, declared),
    ("all", 1, 1, all),
    ("present", 1, 1, present),
    ("players", 0, 0, players),
    ("exists", 1, 1, |host, [who, ..]| {
        host.read(|eval| eval.cell(who, Type::ENTITY).map(|who| eval.exists(who).into()))
    }),
    ("is_a", 2, 2, is_a),
    ("turn", 0, 0, |host, _| host.get("turn", &[])),
    ("times", 1, 2, |host, args| counted(host, args, Expr::Times)),
    ("since", 1, 2, |host, args| counted(host, args, Expr::Since)),
    ("achieved", 2, 3, |host, args| goal_test(host, args, GoalTest::Achieved)),
    ("pursues", 2, 3, |host, args| goal_test(host, args, GoalTest::Pursues)),
    ("failed", 2, 3, |host, args| goal_test(host, args, GoalTest::Failed)),
    ("ambiance", 2, 2, ambiance),
];

impl Host<'_> {
    /// The value of any name of the story.
    fn get(&mut self, name: &str, args: &[Dynamic]) -> Outcome<Dynamic> {
        match self.read(|eval| eval.reading(name, args))? {
            Reading::Value(value) => Ok(value),
            Reading::Text(piece) => self.worded(piece, NONE),
        }
    }

    /// Reads `entity.name`.
    pub fn property(&mut self, entity: Entity, name: &str) -> Outcome<Dynamic> {
        let own = self.read(|eval| {
            let (program, roster) = (eval.program, &eval.view.store().roster);
            Ok(match &*Names::fold(name) {
                // The story's own names come first.
                _ if program.schema.find(Space::Values, name).is_some() => None,
                "id" => Some(eval.identifier(entity.0).into()),
                "kind" => roster
                    .mold(entity.0)
                    .map(|mold| (*program.schema.kinds[program.code.molds[mold].kind].name).into()),
                name if name == "mood" || AXES.contains(&name) => {
                    Some(eval.emotion(name, &[Dynamic::from(entity)])?)
                }
                _ => None,
            })
        })?;
        own.map_or_else(|| self.get(name, &[Dynamic::from(entity)]), Ok)
    }
}

enum Reading {
    Value(Dynamic),
    /// Text that has still to be worded.
    Text(Piece),
}

impl Eval<'_, '_, Seen<'_>> {
    fn reading(&mut self, name: &str, args: &[Dynamic]) -> Outcome<Reading> {
        let (schema, symbol) = (&self.program.schema, self.symbol(name)?);
        let (params, ty): (&[Type], _) = match symbol {
            Symbol::State(state) => (&schema.states[state].args, schema.states[state].holds),
            Symbol::Define(define) => (&schema.defines[define].params, schema.defines[define].returns),
            Symbol::Script(script) => (&schema.scripts[script].params, schema.scripts[script].returns),
            Symbol::Grammar(grammar) => (&schema.grammars[grammar].params, Type::Text),
            Symbol::Place => (&[Type::ENTITY], Type::ENTITY),
            Symbol::Turn => (&[], Type::NUMBER),
            _ => (&[], Type::ENTITY),
        };
        let key = self.cells(name, args, params)?;
        let operands = || key.iter().map(|&cell| Operand::Cell(Expr::Const(cell))).collect();
        let expr = match symbol {
            Symbol::State(StateId::NAME) if key[0] != NONE => {
                return Ok(Reading::Value(self.display_name(Entity(key[0])).into()));
            }
            Symbol::Grammar(grammar) => return Ok(Reading::Text(Piece::Expand(grammar, operands()))),
            Symbol::Define(define) if matches!(self.program.code.defines[define].body, Operand::Text(_)) => {
                return Ok(Reading::Text(Piece::Define(define, operands())));
            }
            Symbol::State(state) => {
                Address { state, args: constants(&key) }.read(self.program.code.open_exit)
            }
            Symbol::Define(define) => Expr::Define(define, constants(&key)),
            Symbol::Script(script) => Expr::Script(Box::new((script, Span::NOWHERE)), constants(&key)),
            Symbol::Place => Expr::Place(Box::new(Expr::Const(key[0]))),
            Symbol::Turn => Expr::Turn,
            Symbol::Entity(entity) => Expr::Const(entity.into()),
            _ => {
                return Err(Fault::new(format!("`{name}` is a crowd"))
                    .help(format!("its first member is `{name}_1`")));
            }
        };
        self.worked_out(&expr, ty).map(Reading::Value)
    }

    pub(super) fn worked_out(&mut self, expr: &Expr, ty: Type) -> Outcome<Dynamic> {
        self.value(expr).map(|cell| self.shown(cell, ty))
    }

    /// A goal and the key of its records, from a character, a name and arguments. With `any`, those may be left out.
    pub(super) fn goal_key(&mut self, [who, name, args, _]: &Args, any: bool) -> Outcome<(UnitId, Key)> {
        let (goal, args) = (self.unit_named(name, &[UnitKind::Goal])?, list_in(args));
        let signature = &self.program.schema.units[goal];
        let mut key = if any && args.is_empty() {
            Key::new()
        } else {
            self.cells(&signature.name, &args, &signature.params)?
        };
        key.insert(0, self.cell(who, Type::CHARACTER)?);
        Ok((goal, key))
    }

    /// The kind of this name.
    pub(super) fn kind_named(&mut self, name: &Dynamic) -> Outcome<KindId> {
        match self.type_named(name)? {
            Type::Entity(kind) => Ok(kind),
            _ => Err(Fault::new(format!("`{name}` is a scale, not a kind"))),
        }
    }

    /// An array of entities, in order of name.
    fn listed(&mut self, mut entities: Vec<i64>) -> Outcome<Dynamic> {
        self.context.burn(entities.len() as i64)?;
        entities.sort_unstable();
        self.view.store().roster.sort_by_name(&mut entities, self.program);
        Ok(entities.into_iter().map(entity).collect::<Array>().into())
    }
}

pub fn constants(cells: &[i64]) -> Box<[Expr]> {
    cells.iter().copied().map(Expr::Const).collect()
}

pub fn entity(cell: i64) -> Dynamic {
    Dynamic::from(Entity(cell))
}

/// Takes a connector and its arguments, or, as in `who.band("courage")`, its one argument and a connector.
fn band(host: &mut Host, [first, second, ..]: &Args) -> Outcome<Dynamic> {
    let (name, args) = if first.is::<Entity>() { (second, first) } else { (first, second) };
    host.read(|eval| {
        let (schema, name) = (&eval.program.schema, name_in(name)?);
        if let Symbol::State(state) = eval.symbol(&name)?
            && let Type::Number(Some(bands)) = schema.states[state].holds
        {
            let args = constants(&eval.cells(&name, &list_in(args), &schema.states[state].args)?);
            let band = Expr::Band(bands, Box::new(Expr::Read(Address { state, args })));
            return eval.worked_out(&band, Type::Word(schema.bands[bands].scale));
        }
        Err(Fault::new(format!("`{name}` has no bands"))
            .help("`band` needs a connector that is declared with `as`, such as `0..100 as level`"))
    })
}

fn declared(host: &mut Host, [name, ..]: &Args) -> Outcome<Dynamic> {
    let (name, spaces) = (name_in(name)?, [Space::Values, Space::Units, Space::Types]);
    host.read(|eval| Ok(spaces.iter().any(|&space| eval.program.schema.find(space, &name).is_some()).into()))
}

fn all(host: &mut Host, [name, ..]: &Args) -> Outcome<Dynamic> {
    host.read(|eval| {
        let ty = eval.type_named(name)?;
        let matches =
            eval.in_frame(1, &[], |eval| eval.matches(&Role::new("each".into(), Slot::SELF, ty)))?;
        Ok(matches.into_iter().map(|cell| eval.shown(cell, ty)).collect::<Array>().into())
    })
}

fn present(host: &mut Host, [place, ..]: &Args) -> Outcome<Dynamic> {
    host.read(|eval| {
        let place = eval.cell(place, Type::Entity(KindId::PLACE))?;
        let mut present = eval.present(place)?;
        present.retain(|&entity| entity != place);
        eval.listed(present)
    })
}

fn players(host: &mut Host, _: &Args) -> Outcome<Dynamic> {
    host.read(|eval| {
        let (view, mut players) = (eval.view, Vec::new());
        for who in view.store().roster.players.iter().map(|&who| i64::from(who)) {
            let plays = eval
                .find_trait(who, |quirk| matches!(quirk, Trait::Player | Trait::Guided(_)).then_some(who))?;
            players.extend(plays.filter(|&who| eval.exists(who)));
        }
        eval.listed(players)
    })
}

fn is_a(host: &mut Host, [who, kind, ..]: &Args) -> Outcome<Dynamic> {
    host.read(|eval| {
        let (who, kind) = (eval.cell(who, Type::ENTITY)?, eval.kind_named(kind)?);
        Ok(eval.view.store().roster.is_a(who, kind).into())
    })
}

fn counted(host: &mut Host, [name, who, ..]: &Args, count: fn(UnitId, Who) -> Expr) -> Outcome<Dynamic> {
    use UnitKind::{Action, Goal, Interaction, Plot, Rule, Scene, Ticket};
    host.read(|eval| {
        let unit = eval.unit_named(name, &[Scene, Ticket, Action, Rule, Plot, Interaction, Goal])?;
        let who = if who.is_unit() {
            Who::Anyone
        } else {
            Who::Cast(Box::new(Expr::Const(eval.cell(who, Type::ENTITY)?)))
        };
        eval.worked_out(&count(unit, who), Type::NUMBER)
    })
}

fn goal_test(host: &mut Host, args: &Args, test: GoalTest) -> Outcome<Dynamic> {
    host.read(|eval| eval.goal_key(args, true).map(|(goal, key)| eval.goal_test(test, goal, &key).into()))
}

fn ambiance(host: &mut Host, [who, quality, ..]: &Args) -> Outcome<Dynamic> {
    host.read(|eval| {
        let who = Box::new(Expr::Const(eval.cell(who, Type::ENTITY)?));
        eval.worked_out(&Expr::Ambiance(who, spelling(&name_in(quality)?)), Type::NUMBER)
    })
}
