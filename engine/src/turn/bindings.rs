//! The bindings of a plot's or rule's parameters: listing those that hold, and judging one.

use plotwright_dsl::ir::{Join, NONE, Slot, UnitId};

use crate::eval::{Eval, Order, Resume, View};
use crate::fault::Outcome;
use crate::store::{Key, copy_key};
use crate::vm::{Request, Vm};

impl Vm<'_> {
    /// The values of a plot's or rule's parameters for which a join holds, perhaps with one of them given.
    pub(super) fn bindings(
        &mut self,
        unit: UnitId,
        join: &Join,
        given: Option<(Slot, i64)>,
    ) -> Outcome<Vec<Key>> {
        let mut keys = Vec::new();
        self.in_frame(self.program.code.units[unit].slots, &[], |vm| {
            vm.eval().list_bindings(join, 1, given, &mut keys)
        })?;
        Ok(keys)
    }

    /// Whether the condition of a plot or rule holds for these arguments.
    pub(super) fn binding_holds(&mut self, id: UnitId, key: &[i64]) -> bool {
        self.guarded_for(id, |vm| vm.judge_binding(id, key)) == Some(true)
    }

    /// The same, leaving any fault to its caller.
    pub(super) fn judge_binding(&mut self, id: UnitId, key: &[i64]) -> Outcome<bool> {
        let unit = &self.program.code.units[id];
        let (base, _) = self.stage(unit, Request::new(NONE, key));
        let holds = Eval { base, ..self.eval() }.join_holds(&unit.join);
        self.world.context.stack.truncate(base);
        holds
    }
}

impl<V: View> Eval<'_, '_, V> {
    /// Adds to a list the values for which a join holds, whose slots start at `first`. One of them may be given.
    #[inline]
    pub(super) fn list_bindings(
        &mut self,
        join: &Join,
        first: usize,
        given: Option<(Slot, i64)>,
        keys: &mut Vec<Key>,
    ) -> Outcome<()> {
        /// Keeping a binding counts as this much work, which bounds the memory that they take.
        const BINDING_FUEL: i64 = 9;
        let given = given.map_or(0, |(slot, value)| {
            self.bind(slot, value);
            1 << slot.0
        });
        let found = |eval: &mut Self| {
            keys.push(copy_key(&eval.context.stack[eval.base + first..][..join.roles.len()]));
            eval.context.burn(BINDING_FUEL).map(|()| Resume::MORE)
        };
        self.join(join, given, Order::Listed, found).map(drop)
    }
}
