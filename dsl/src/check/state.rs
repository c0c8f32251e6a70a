//! Declares facts, connectors and the engine's own records.

use std::sync::Arc;

use super::declare::{Declared, Declarer};
use crate::base::{Code, Number, stable_hash};
use crate::ir::{
    Bands, BandsId, KindId, NONE, Record, Signature, Space, State, StateId, Symbol, Type, UnitId, UnitKind,
    text_cell,
};
use crate::syntax::tree::{Expr, ExprKind, Form, Holds, Text};

const ANY_NUMBER: (i64, i64) = (-Number::MAX, Number::MAX);
const SIGNED_UNIT: (i64, i64) = (-Number::ONE, Number::ONE);
const PLACE: Type = Type::Entity(KindId::PLACE);

/// Name, arguments, type and default, in the order of their ids. A name with a space is out of a writer's reach.
pub const BUILT_IN_STATES: [(&str, &[Type], Type, i64); 17] = [
    ("name", &[Type::ENTITY], Type::Text, NONE),
    ("at", &[Type::ENTITY], Type::ENTITY, NONE),
    ("exit", &[PLACE, PLACE], Type::Bool, 0),
    ("attitude", &[Type::CHARACTER, Type::ENTITY], Type::NUMBER, NONE),
    ("is removed", &[Type::ENTITY], Type::Bool, 0),
    ("has begun", &[Type::Unit], Type::Raw, 0),
    ("was led by", &[Type::Unit, Type::ENTITY], Type::Raw, 0),
    ("was joined by", &[Type::Unit, Type::ENTITY], Type::Raw, 0),
    ("was taken", &[Type::Step, Type::ENTITY, Type::ENTITY, Type::Raw], Type::Bool, 0),
    ("last wording", &[Type::Grammar], Type::Raw, NONE),
    ("last wording by", &[Type::Grammar, Type::ENTITY], Type::Raw, NONE),
    ("ambiance felt", &[Type::ENTITY, Type::Raw], Type::NUMBER, 0),
    ("ambiance fades", &[Type::ENTITY, Type::Raw, Type::Raw], Type::NUMBER, 0),
    ("was swayed", &[Type::CHARACTER, Type::ENTITY], Type::NUMBER, 0),
    ("opinion held", &[Type::CHARACTER, Type::ENTITY, Type::Raw], Type::NUMBER, 0),
    ("voice shift", &[Type::CHARACTER, Type::Raw], Type::NUMBER, 0),
    ("feeling fades", &[Type::CHARACTER, Type::Raw, Type::Raw, Type::Raw], Type::NUMBER, 0),
];

pub fn state(name: Arc<str>, args: Vec<Type>, holds: Type, default: i64) -> State {
    State {
        seed: stable_hash(&name),
        name,
        built_in: true,
        args,
        holds,
        range: ANY_NUMBER,
        default,
        veil: crate::ir::Veil::Common,
        knowledge: None,
        record: None,
    }
}

impl<'a> Declarer<'a, '_> {
    pub fn states(&mut self, named: &[Declared<'a>]) {
        for (name, args, holds, default) in BUILT_IN_STATES {
            self.built_in(Space::Values, name, Symbol::State(StateId::at(self.schema.states.len())));
            self.schema.states.push(state(name.into(), args.to_vec(), holds, default));
        }
        self.schema.states[StateId::ATTITUDE].range = SIGNED_UNIT;
        self.schema.states[StateId::OPINION].range = SIGNED_UNIT;
        self.axes(named);
        self.bodies.texts.insert(text_cell(""), "".into());
        named.iter().for_each(|&declared| self.state(declared));
        named.iter().for_each(|&declared| self.network(declared));
    }

    /// Adds the records that a goal, rule or plot needs, and returns the first.
    pub fn records(&mut self, unit: UnitId, signature: &Signature) -> Option<StateId> {
        let (owner, records): (&[_], &[_]) = match signature.kind? {
            UnitKind::Goal => (
                &[Type::CHARACTER],
                &[
                    (Record::Wanted, Type::NUMBER, NONE),
                    (Record::Achieved, Type::Raw, 0),
                    (Record::Chosen, Type::NUMBER, NONE),
                ],
            ),
            UnitKind::Rule | UnitKind::Plot => (&[], &[(Record::Held, Type::Bool, 0)]),
            _ => return None,
        };
        let first = StateId::at(self.schema.states.len());
        for &(record, holds, default) in records {
            let args = [owner, &signature.params].concat();
            self.schema.states.push(State {
                record: Some((unit, record)),
                ..state(signature.name.clone(), args, holds, default)
            });
        }
        Some(first)
    }

    fn state(&mut self, declared: Declared<'a>) {
        let Form::State { args, holds, initial } = &declared.head.form else { return };
        let id = StateId::at(self.schema.states.len());
        self.bind(Space::Values, declared, Symbol::State(id));
        let mut types = Vec::new();
        for &arg in args {
            let ty = self.type_named(arg);
            if !ty.can_be_cast() {
                self.error(Code::Type, arg.span, "the arguments of a fact or connector are kinds or scales");
            }
            types.push(if ty.can_be_cast() { ty } else { Type::Unknown });
        }
        let (holds, range) = holds.as_ref().map_or((Type::Bool, ANY_NUMBER), |holds| self.holds(holds));
        let mut default = match holds {
            Type::Bool | Type::Number(_) => 0,
            Type::Text => text_cell(""),
            _ => NONE,
        };
        let mut plain = None;
        if let Some(initial) = initial {
            match self.literal(initial, holds) {
                Some(cell) => (default, plain) = (cell, Some((cell, initial.span))),
                None => self.bodies.initials.push((id, initial)),
            }
        }
        if let Type::Number(_) = holds {
            default = default.clamp(range.0, range.1);
        }
        let state = state(self.spelt(declared.head.name).into(), types, holds, default);
        self.schema.states.push(State {
            built_in: declared.pack == 0,
            range,
            seed: self.seed(declared),
            ..state
        });
        let excess =
            plain.and_then(|(cell, span)| crate::ir::Ranged::State(id).excess(cell, span, &self.schema));
        self.bodies.excesses.extend(excess);
    }

    fn network(&mut self, declared: Declared<'a>) {
        let Form::Network = declared.head.form else { return };
        let id = StateId::at(self.schema.states.len());
        self.bind(Space::Values, declared, Symbol::State(id));
        let ties = state(self.spelt(declared.head.name).into(), vec![Type::CHARACTER; 2], Type::NUMBER, 0);
        self.schema.states.push(State { built_in: declared.pack == 0, range: SIGNED_UNIT, ..ties });
        self.schema.networks.push(id);
        self.bodies.networks.push(declared);
    }

    fn holds(&mut self, holds: &Holds) -> (Type, (i64, i64)) {
        let ty = holds.name.map_or(Type::NUMBER, |name| self.type_named(name));
        let (low, high) = holds.range.map_or(ANY_NUMBER, |(low, high)| (low.0, high.0));
        if low > high {
            self.error(Code::Type, holds.span, "this range runs backwards").help("write the lower end first");
            return (Type::Unknown, ANY_NUMBER);
        }
        let Some(name) = holds.scale else { return (ty, (low, high)) };
        let why = match (ty, self.type_named(name)) {
            (Type::Number(_), Type::Word(scale))
                if holds.range.is_some() || self.schema.scales[scale].bounds.is_some() =>
            {
                let words = &self.schema.scales[scale];
                let count = words.words.len() as u128;
                let equal = |index: u128| {
                    (i128::from(low) + (u128::from(high.abs_diff(low)) * index).div_ceil(count) as i128)
                        as i64
                };
                let starts = words
                    .bounds
                    .as_ref()
                    .map_or_else(|| (1..count).map(equal).collect(), |bounds| bounds[1..].to_vec());
                self.schema.bands.push(Bands { scale, starts });
                return (Type::Number(Some(BandsId::at(self.schema.bands.len() - 1))), (low, high));
            }
            (Type::Unknown, _) | (_, Type::Unknown) => return (Type::Unknown, ANY_NUMBER),
            (_, Type::Word(_)) => {
                "only a range of numbers can be cut into bands, as in `0..100 as level`".into()
            }
            _ => format!("`{}` is not a scale", self.spelt(name)),
        };
        self.error(Code::Type, name.span, why);
        (Type::Unknown, ANY_NUMBER)
    }

    /// The cell of a first value that is plainly of the right type. Any other is checked as an effect.
    fn literal(&mut self, initial: &Expr, holds: Type) -> Option<i64> {
        match (&initial.kind, holds) {
            (ExprKind::Number(number, _), Type::Number(_)) => Some(number.0),
            (ExprKind::Negative(inner), Type::Number(_)) => self.literal(inner, holds).map(|cell| -cell),
            (ExprKind::None, Type::Word(_) | Type::Entity(_)) | (_, Type::Unknown) => Some(NONE),
            (ExprKind::Name(word), Type::Word(scale)) => {
                let index = self.schema.word(scale, *word)?;
                self.schema.note_use(initial.span, crate::ir::Meaning::Word(scale, index));
                Some(index)
            }
            (ExprKind::Name(name), Type::Entity(kind)) => {
                match self.schema.lookup(Space::Values, *name, initial.span, self.sources)? {
                    Symbol::Entity(entity)
                        if self.schema.is_a(self.schema.entities[entity as usize].kind, kind) =>
                    {
                        Some(entity.into())
                    }
                    _ => None,
                }
            }
            (ExprKind::Text(text), Type::Text) if let Text::Plain(text) = &**text => {
                self.bodies.texts.insert(text_cell(text), text.clone());
                Some(text_cell(text))
            }
            _ => None,
        }
    }
}
