//! A player's menu offers what its character believes that it can do, so that it gives nothing away.

use plotwright_dsl::Program;
use plotwright_dsl::ir::{
    Expr, Join, KindId, Piece, Reads, Role, Slot, Space, Symbol, Text, Type, Unit, UnitId, UnitKind, Veil,
};
use rustc_hash::FxHashMap;

use crate::eval::{Order, Resume};
use crate::fault::Outcome;
use crate::output::{Run, What};
use crate::vm::Vm;

/// The scenes and actions with a `prompt` whose conditions a player could be wrong about.
#[derive(Default)]
pub struct Prompts {
    pub doubtful: FxHashMap<UnitId, Doubtful>,
    /// `std`'s `thwarted`.
    thwarted: Option<Text>,
}

/// A condition in two parts.
pub struct Doubtful {
    /// The part that is judged by the player's beliefs: all of an action's, and what a scene's says of the roles shown.
    pub believed: Join,
    /// A bit for each slot that it fills.
    pub slots: u64,
    /// The rest of a scene's casting, which is the story's business.
    pub rest: Join,
}

impl Prompts {
    pub fn new(program: &Program) -> Self {
        if !program.code.minded {
            return Self::default();
        }
        let units = program.code.units.iter().enumerate().filter(|(_, unit)| unit.kind != UnitKind::Goal);
        let doubtful =
            units.filter_map(|(id, unit)| Some((UnitId::at(id), Doubtful::new(unit, program)?))).collect();
        let thwarted = match program.schema.recall(Space::Values, "thwarted", true) {
            Some(Symbol::Grammar(id)) if program.schema.grammars[id].params.is_empty() => {
                Some(Text::Pieces([Piece::Expand(id, Box::default())].into()))
            }
            _ => None,
        };
        Self { doubtful, thwarted }
    }
}

impl Doubtful {
    fn new(unit: &Unit, program: &Program) -> Option<Self> {
        let (schema, join, shown) = (&program.schema, &unit.join, unit.prompt.as_ref()?.shown | 1);
        let slots = if unit.kind == UnitKind::Action { u64::MAX } else { shown };
        let is_shown = |role: &Role| slots >> role.slot.0 & 1 != 0;
        // Whether another is `active` is one more thing to be wrong about.
        let mut join = join.clone();
        for role in
            join.roles.iter_mut().filter(|role| role.active && role.slot != Slot::SELF && is_shown(role))
        {
            if let (Some(active), Type::Entity(kind)) = (program.code.active, role.ty)
                && schema.is_a(kind, KindId::CHARACTER)
            {
                let active = Expr::Define(active, [Expr::Local(role.slot)].into());
                role.filter = Expr::all([active].into_iter().chain(role.filter.conjuncts().iter().cloned()));
                role.active = false;
            }
        }
        let mut reads = Reads::of_join(&join, program);
        [&unit.odds.priority, &unit.odds.weight].into_iter().for_each(|odds| reads.add(odds, &[], program));
        let is_common = reads.cells.iter().all(|(state, _)| schema.states[*state].veil == Veil::Common);
        if is_common && !reads.minded && !reads.opaque {
            return None;
        }
        let is_plain = |part: &Expr| join.roles.iter().all(|role| is_shown(role) || !part.uses(role.slot));
        let part = |role: &Role, believed: bool| {
            let keep = |all: &Expr| {
                Expr::all(
                    all.conjuncts()
                        .iter()
                        .filter(|part| (is_shown(role) && is_plain(part)) == believed)
                        .cloned(),
                )
            };
            let mut part = Role {
                then: keep(&role.then),
                best: role.best.clone().filter(|best| !believed || is_plain(best)),
                ..role.clone()
            };
            part.restrict(keep(&role.filter), schema);
            part
        };
        let believed = join.roles.iter().filter(|role| is_shown(role)).map(|role| part(role, true)).collect();
        let rest = join.roles.iter().map(|role| part(role, false)).collect();
        Some(Self {
            believed: Join { first: join.first.clone(), roles: believed, kind: join.kind },
            slots,
            rest: Join { first: Expr::TRUE, roles: rest, kind: join.kind },
        })
    }
}

impl<'a> Vm<'a> {
    /// Fills the frame in hand as a player believes that it can be filled, and says whether that is so. If not, the
    /// player finds out.
    pub fn try_deed(&mut self, who: i64, deed: &Doubtful, given: u64) -> Outcome<bool> {
        let stop = |_: &mut _| Ok(Resume::STOP);
        if !self
            .eval()
            .supposing(who, |eval| eval.join(&deed.believed, given, Order::Random, |_| Ok(Resume::STOP)))?
        {
            return Ok(false);
        }
        if self.eval().join(&deed.believed, u64::MAX, Order::Listed, stop)? {
            return Ok(true);
        }
        self.disabuse(who, deed.believed.conditions())?;
        if let Some(thwarted) = &self.story.prompts.thwarted {
            let tags = self.out.tags.len();
            let text = self.word(thwarted, None)?;
            let (tags, audience) =
                (Run::new(tags, self.out.tags.len()), self.out.push_values([(who, Type::CHARACTER)]));
            self.record(What::Line { speaker: None, text, tags }, Some(audience));
        }
        self.world.clock.happened = true;
        Ok(false)
    }
}
