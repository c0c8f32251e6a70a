//! Values and names as scripts see them, and the cells and declarations that they stand for.

use std::cmp::Ordering;

use plotwright_dsl::Number;
use plotwright_dsl::base::{Names, name_order};
use plotwright_dsl::ir::{NONE, Space, StateId, Symbol, Type, UnitId, UnitKind};
use rhai::{Array, Dynamic, Engine, ImmutableString};

use super::calls::meant;
use super::host::{Answer, Host};
use super::{arguments, numbers};
use crate::eval::{Eval, View};
use crate::fault::{Fault, Outcome};
use crate::store::Key;

/// An entity in a script.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Entity(pub i64);

/// Gives entities their properties, and lets them be compared and printed.
pub fn register(engine: &mut Engine) {
    let get = |entity: &mut Entity, name: &str| Host::serve(|host| host.property(*entity, name));
    let set = |entity: &mut Entity, name: &str, value: Dynamic| {
        Host::serve(|host| host.set_property(*entity, name, &value))
    };
    engine
        .register_type_with_name::<Entity>("entity")
        // Rhai tries an indexer for a property that it does not know.
        .register_indexer_get(get)
        .register_indexer_set(set)
        // It does know `tag`, which every value has.
        .register_get_set(
            "tag",
            move |entity: &mut Entity| get(entity, "tag"),
            move |entity: &mut Entity, value: Dynamic| set(entity, "tag", value),
        )
        .register_fn("to_string", |entity: Entity| {
            Host::serve(|host| host.read(|eval| Ok(eval.display_name(entity))))
        })
        .register_fn("to_debug", |entity: Entity| {
            Host::serve(|host| host.read(|eval| Ok(eval.identifier(entity.0).to_owned())))
        });
    for (operator, same) in [("==", true), ("!=", false)] {
        let named = move |entity: Entity, name: &str| {
            Host::serve(|host| {
                host.read(|eval| Ok((eval.named(name, Type::ENTITY) == Some(entity.0)) == same))
            })
        };
        engine
            .register_fn(operator, move |a: Entity, b: Entity| (a == b) == same)
            .register_fn(operator, named)
            .register_fn(operator, move |name: &str, entity: Entity| named(entity, name));
    }
    let orders = [
        ("<", Ordering::is_lt as fn(_) -> _),
        ("<=", Ordering::is_le),
        (">", Ordering::is_gt),
        (">=", Ordering::is_ge),
    ];
    for (operator, test) in orders {
        engine.register_fn(operator, move |a: Entity, b: Entity| order(a, b).map(test));
    }
}

fn order(a: Entity, b: Entity) -> Answer<Ordering> {
    Host::serve(|host| {
        host.read(|eval| {
            Ok(name_order(&Names::fold(eval.identifier(a.0)), &Names::fold(eval.identifier(b.0))))
        })
    })
}

impl<V: View> Eval<'_, '_, V> {
    /// A cell as a script sees it.
    pub(super) fn shown(&self, cell: i64, ty: Type) -> Dynamic {
        match ty {
            Type::Bool => (cell > 0).into(),
            _ if cell == NONE => Dynamic::UNIT,
            Type::Entity(_) => Dynamic::from(Entity(cell)),
            Type::Word(scale) => (*self.program.schema.scales[scale].words[cell as usize]).into(),
            Type::Text => self.context.texts.get(cell, self.program).unwrap_or_default().into(),
            _ => numbers::to_rhai(Number(cell)),
        }
    }

    /// The cell for a script's value as a type. A word or entity may come by name.
    pub(super) fn cell(&mut self, value: &Dynamic, ty: Type) -> Outcome<i64> {
        let (schema, text) = (&self.program.schema, value.read_lock::<ImmutableString>());
        let cell = match (ty, &text) {
            (Type::Word(_) | Type::Entity(_), None) if value.is_unit() => Some(NONE),
            (Type::Bool, _) => value.as_bool().ok().map(i64::from),
            (Type::Number(_), _) => numbers::from_rhai(value).map(|number| number.0),
            (Type::Text, Some(text)) => {
                self.context.burn(text.len() as i64 / 4)?;
                Some(self.context.texts.intern(text))
            }
            (_, Some(name)) => self.named(name, ty),
            (Type::Entity(kind), _) => {
                entity_in(value).filter(|&entity| self.view.store().roster.is_a(entity, kind))
            }
            _ => None,
        };
        cell.ok_or_else(|| {
            let help = match (ty, &text) {
                (Type::Word(scale), _) => {
                    Some(format!("its words are {}", schema.scales[scale].words.join(", ")))
                }
                (Type::Entity(_), Some(name)) if self.named(name, Type::ENTITY).is_none() => self.meant(
                    name,
                    (0..schema.entities.len()).map(|entity| schema.identifier(entity)).collect(),
                ),
                (Type::Number(_), _) if value.is_int() || value.is_decimal() => {
                    Some("numbers run from -9000000000000 to 9000000000000".into())
                }
                _ => None,
            };
            refusal(format!("{} is not {}", self.describe(value), schema.describe(ty)), help)
        })
    }

    /// The same, where `none` will not do.
    pub(super) fn some(&mut self, value: &Dynamic, ty: Type) -> Outcome<i64> {
        match self.cell(value, ty)? {
            NONE => Err(Fault::new(format!(
                "this needs {}, and is given `()`, which is `none`",
                self.program.schema.describe(ty)
            ))),
            cell => Ok(cell),
        }
    }

    /// The cells for all the arguments of a declaration.
    pub(super) fn cells(&mut self, name: &str, values: &[Dynamic], types: &[Type]) -> Outcome<Key> {
        if values.len() != types.len() {
            return Err(Fault::new(format!(
                "`{name}` takes {}, but here it has {}",
                arguments(types.len()),
                values.len()
            )));
        }
        values.iter().zip(types).map(|(value, &ty)| self.cell(value, ty)).collect()
    }

    /// A value with the type that it has of itself.
    pub(super) fn typed(&mut self, value: &Dynamic) -> Outcome<(i64, Type)> {
        let ty = match value {
            _ if value.is_bool() => Type::Bool,
            _ if value.is_int() || value.is_decimal() => Type::NUMBER,
            _ if value.is_string() => Type::Text,
            _ if value.is_unit() || value.is::<Entity>() => Type::ENTITY,
            _ => {
                return Err(Fault::new(format!(
                    "{} is not a number, text, entity, `true`, `false` or `()`",
                    self.describe(value)
                )));
            }
        };
        Ok((self.cell(value, ty)?, ty))
    }

    fn named(&self, name: &str, ty: Type) -> Option<i64> {
        self.view.store().roster.named_cell(name, ty, self.program)
    }

    pub(super) fn identifier(&self, entity: i64) -> &str {
        self.view.store().roster.identifier(entity, self.program)
    }

    pub(super) fn display_name(&self, Entity(entity): Entity) -> ImmutableString {
        self.view
            .store()
            .roster
            .display_name(entity, self.view.get(StateId::NAME, &[entity]), &self.context.texts, self.program)
            .into()
    }

    fn describe(&self, value: &Dynamic) -> String {
        match entity_in(value) {
            Some(entity) => format!("`{}`", self.identifier(entity)),
            None if value.is_array() => "an array".into(),
            None if value.is_map() => "a map".into(),
            None if value.is_string() => format!("\"{value}\""),
            None if value.is_unit() => "`()`".into(),
            None => format!("`{value}`"),
        }
    }

    /// What a name of state, a `define`, a `script`, a grammar or an entity stands for.
    pub(super) fn symbol(&mut self, name: &str) -> Outcome<Symbol> {
        let schema = &self.program.schema;
        // The engine's own records have a space in their names.
        schema.find(Space::Values, name).filter(|_| !name.contains(' ')).ok_or_else(|| {
            let states =
                schema.states.iter().filter(|state| state.record.is_none()).map(|state| &*state.name);
            let others = [&schema.defines, &schema.scripts, &schema.grammars]
                .into_iter()
                .flatten()
                .map(|own| &*own.name);
            refusal(
                format!("there is no fact, connector, `define` or grammar called `{name}`"),
                self.meant(name, states.chain(others).collect()),
            )
        })
    }

    /// The kind or scale of this name.
    pub(super) fn type_named(&mut self, name: &Dynamic) -> Outcome<Type> {
        let (schema, name) = (&self.program.schema, name_in(name)?);
        if let Some(Symbol::Type(ty @ (Type::Entity(_) | Type::Word(_)))) = schema.find(Space::Types, &name) {
            return Ok(ty);
        }
        let names =
            schema.kinds.iter().map(|kind| &*kind.name).chain(schema.scales.iter().map(|scale| &*scale.name));
        Err(refusal(format!("there is no kind or scale called `{name}`"), self.meant(&name, names.collect())))
    }

    /// The unit of this name, which must be of one of these sorts. An interaction goes by `scene.name`.
    pub(super) fn unit_named(&mut self, name: &Dynamic, sorts: &[UnitKind]) -> Outcome<UnitId> {
        let (schema, name) = (&self.program.schema, name_in(name)?);
        let unit = |space, name| {
            if let Some(Symbol::Unit(unit)) = schema.find(space, name) { Some(unit) } else { None }
        };
        let found = match name.split_once('.') {
            Some((scene, own)) => unit(Space::Units, scene).and_then(|scene| unit(Space::Scene(scene), own)),
            None => unit(Space::Units, &name),
        };
        let fits = |kind: Option<UnitKind>| kind.is_some_and(|kind| sorts.contains(&kind));
        found.filter(|&unit| fits(schema.units[unit].kind)).ok_or_else(|| {
            let sorts: Vec<_> = sorts.iter().map(|sort| sort.word()).collect();
            let names = schema.units.iter().filter(|unit| fits(unit.kind)).map(|unit| &*unit.name);
            refusal(
                format!("there is no {} called `{name}`", sorts.join(" or ")),
                self.meant(&name, names.collect()),
            )
        })
    }

    /// A suggestion. It is charged for, since a script may catch the error and ask again.
    fn meant(&mut self, name: &str, names: Vec<&str>) -> Option<String> {
        const NAME_FUEL: i64 = 5;
        self.context.fuel -= names.len() as i64 * NAME_FUEL;
        meant(name, names)
    }
}

fn entity_in(value: &Dynamic) -> Option<i64> {
    value.read_lock::<Entity>().map(|entity| entity.0)
}

/// The text of an argument that names something.
pub fn name_in(value: &Dynamic) -> Outcome<ImmutableString> {
    value.clone().into_immutable_string().map_err(|_| Fault::new("this needs a name in quotes"))
}

/// The items of an argument that is a list. One value stands for a list of itself, and `()` for an empty one.
pub fn list_in(value: &Dynamic) -> Array {
    match value.read_lock::<Array>() {
        Some(array) => array.clone(),
        None => Vec::from_iter((!value.is_unit()).then(|| value.clone())),
    }
}

fn refusal(message: String, help: Option<String>) -> Fault {
    help.into_iter().fold(Fault::new(message), Fault::help)
}
