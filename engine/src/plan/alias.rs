//! Translates between a grounding's cells, which may speak of any actor, and the story's.

use plotwright_dsl::ir::{Side, Type};

use super::ground::{ACTOR, Grounding, Route};
use super::search::Task;
use crate::eval::View;
use crate::store::Key;

/// An actor, and what a grounding calls it.
#[derive(Clone, Copy)]
pub struct Alias {
    pub actor: i64,
    pub alias: i64,
}

impl Alias {
    #[inline]
    pub fn real(self, value: i64) -> i64 {
        if value == ACTOR { self.actor } else { value }
    }

    #[inline]
    pub fn packed(self, value: i64, ty: Type) -> i64 {
        match ty {
            Type::Bool => (value > 0).into(),
            Type::Entity(_) if value == self.actor => self.alias,
            _ => value,
        }
    }

    /// Packs what a view holds into a state.
    #[inline]
    pub fn load(self, grounding: &Grounding, view: &impl View, state: &mut Vec<u64>) {
        state.clear();
        state.resize(grounding.task.width + usize::from(!grounding.spills.is_empty()), 0);
        for it in &grounding.variables {
            if it.is_plain {
                it.field.set(state, self.packed(view.get_common(it.state, &[self.actor]), it.holds));
                continue;
            }
            let value = match it.key[..] {
                [] => view.get(it.state, &[]),
                [only] => view.get(it.state, &[self.real(only)]),
                _ => view.get(it.state, &it.key.iter().map(|&arg| self.real(arg)).collect::<Key>()),
            };
            it.field.set(state, self.packed(value, it.holds));
        }
    }

    /// All that a route's relation links to where it starts in a state.
    #[inline]
    pub fn linked<'v>(self, task: &Task, route: Route, state: &[u64], view: &'v impl View) -> &'v [u32] {
        let from = task.fields[route.from as usize].map(|from| self.real(from.get(state)));
        from.and_then(|from| view.store().related(route.state, Side::Second, from)).unwrap_or_default()
    }

    /// Changes a state as a step along an operator's route does.
    #[inline]
    pub fn arrive(self, task: &Task, (operator, route): (u32, Route), end: i64, state: &mut [u64]) {
        task.apply(operator, state);
        task.fields[route.to as usize].inspect(|to| to.set(state, self.packed(end, Type::ENTITY)));
    }
}
