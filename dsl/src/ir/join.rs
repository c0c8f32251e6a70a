//! Selectors, and the order in which several are bound so that their conditions hold.

use std::sync::Arc;

use super::{Address, Comparison, Define, Expr, Program, Schema, Slot, StateId, Type, UnitKind};

/// The roles or parameters of a unit, with each part of its condition placed as early as it can be judged.
#[derive(Clone, Debug)]
pub struct Join {
    /// The part that reads no role.
    pub first: Expr,
    /// The roles, in the order in which they are bound.
    pub roles: Box<[Role]>,
    /// The sort of unit. No two roles of a scene have the same entity, and a ticket or goal may be given `none`.
    pub kind: UnitKind,
}

/// A name to be bound: a role, a parameter or a selector's variable.
#[derive(Clone, Debug)]
pub struct Role {
    /// Its name as declared. A selector shares this allocation with its own copies and with no other.
    pub name: Arc<str>,
    /// Where its value goes.
    pub slot: Slot,
    /// What it may be.
    pub ty: Type,
    /// Where to look for candidates. It only narrows the search: `filter` still says all.
    pub source: Source,
    /// What a candidate must satisfy.
    pub filter: Expr,
    /// Whether it is `none` when nothing fits.
    pub optional: bool,
    /// For an optional role, what must hold once it is bound, even to `none`.
    pub then: Expr,
    /// What to take the highest by.
    pub best: Option<Expr>,
    /// Whether a character must be `active` to fill it.
    pub active: bool,
}

/// Where a role's candidates come from.
#[derive(Clone, Debug)]
pub enum Source {
    /// All of its kind or scale.
    All,
    /// This value alone.
    Only(Expr),
    /// Those on one side of a relation, with this value on the other. A relation is a fact of two entities, or a
    /// connector from one entity (its first side) to another.
    Related(StateId, Side, Expr),
    /// Those that this character may see or hear.
    Near(Expr),
}

/// A side of a relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the two sides")]
pub enum Side {
    First,
    Second,
}

impl Join {
    /// Places each of these conditions, and each role's own, at the last role that it reads. One that may fault
    /// goes no earlier than those before it, which may be its guards.
    pub fn new(
        mut roles: Vec<Role>,
        conditions: Vec<Expr>,
        kind: UnitKind,
        schema: &Schema,
        defines: &[Define],
    ) -> Self {
        let mut placed: Vec<[Vec<Expr>; 2]> = roles.iter().map(|_| Default::default()).collect();
        let (mut first, mut latest) = (Vec::new(), None);
        let own: Vec<_> =
            roles.iter_mut().map(|role| std::mem::replace(&mut role.filter, Expr::TRUE)).collect();
        let own = own.into_iter().enumerate().map(|(index, filter)| (Some(index), filter));
        for (owner, condition) in own.chain(conditions.into_iter().map(|condition| (None, condition))) {
            let mut parts = Vec::new();
            condition.split_into(&mut parts);
            for part in parts {
                let mut last = roles.iter().rposition(|role| part.uses(role.slot));
                let optional = owner.filter(|&owner| roles[owner].optional);
                // An optional role escapes its own conditions, so those guard nothing else.
                if optional.is_none() {
                    latest = latest.max(last);
                    last = if last < latest && part.may_fault(defines) { latest } else { last };
                }
                match (optional, last) {
                    (Some(owner), last) if last <= Some(owner) => placed[owner][0].push(part),
                    (Some(owner), Some(last)) => {
                        let empty =
                            Expr::Not(Box::new(Expr::Exists(Box::new(Expr::Local(roles[owner].slot)))));
                        placed[last][usize::from(roles[last].optional)].push(Expr::Any([empty, part].into()));
                    }
                    (_, Some(last)) => placed[last][usize::from(roles[last].optional)].push(part),
                    (_, None) => first.push(part),
                }
            }
        }
        for (role, [filter, then]) in roles.iter_mut().zip(placed) {
            role.then = Expr::all(then);
            role.restrict(Expr::all(filter), schema);
        }
        Self { first: Expr::all(first), roles: roles.into(), kind }
    }

    /// The same join with one role bound before the others, for when that role's value is known.
    pub fn starting_from(&self, index: usize, program: &Program) -> Self {
        let (mut roles, mut conditions, defines) =
            (self.roles.to_vec(), vec![self.first.clone()], &program.code.defines);
        // That role's own conditions make the best sources for the others, so they come first unless order matters.
        if self.conditions().any(|part| part.may_fault(defines)) {
            conditions.extend(roles.iter_mut().map(|role| std::mem::replace(&mut role.filter, Expr::TRUE)));
        }
        roles[..=index].rotate_right(1);
        Self::new(roles, conditions, self.kind, &program.schema, defines)
    }

    /// The same roles with no conditions.
    pub fn unconditional(&self) -> Self {
        let roles = self.roles.iter().map(|role| Role::new(role.name.clone(), role.slot, role.ty)).collect();
        Self { first: Expr::TRUE, roles, kind: self.kind }
    }

    /// Every condition that must hold, except those that an optional role escapes by being `none`.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        let of_roles = self.roles.iter().map(|role| if role.optional { &role.then } else { &role.filter });
        std::iter::once(&self.first).chain(of_roles).flat_map(Expr::conjuncts)
    }
}

impl Role {
    /// A name that may be anything of its type.
    pub fn new(name: Arc<str>, slot: Slot, ty: Type) -> Self {
        Self {
            name,
            slot,
            ty,
            source: Source::All,
            filter: Expr::TRUE,
            optional: false,
            then: Expr::TRUE,
            best: None,
            active: false,
        }
    }

    /// Sets the filter, and the narrowest source that it allows.
    pub fn restrict(&mut self, filter: Expr, schema: &Schema) {
        let sources = filter.conjuncts().iter().filter_map(|part| self.source_in(part, schema));
        self.source = sources
            .min_by_key(|source| (!matches!(source, Source::Only(_)), !matches!(source, Source::Near(_))))
            .unwrap_or(Source::All);
        self.filter = filter;
    }

    fn source_in(&self, condition: &Expr, schema: &Schema) -> Option<Source> {
        fn is_slot(expr: &Expr, slot: Slot) -> bool {
            match expr {
                Expr::Narrow(inner, _) => is_slot(inner, slot),
                _ => matches!(*expr, Expr::Local(own) if own == slot),
            }
        }
        let known = |expr: &Expr| {
            !expr.uses(self.slot)
                && !expr.contains(&|part| matches!(part, Expr::Random(..) | Expr::Chance(_)))
        };
        let equal = |one: &Expr, other: &Expr| match one {
            _ if !known(other) => None,
            _ if is_slot(one, self.slot) => Some(Source::Only(other.clone())),
            Expr::Read(Address { state, args })
                if schema.is_relation(*state) && args.len() == 1 && is_slot(&args[0], self.slot) =>
            {
                Some(Source::Related(*state, Side::First, other.clone()))
            }
            _ => None,
        };
        match condition {
            _ if !matches!(self.ty, Type::Entity(_)) => None,
            Expr::Compare(Comparison::Is, sides) => {
                equal(&sides[0], &sides[1]).or_else(|| equal(&sides[1], &sides[0]))
            }
            Expr::Space(super::Spatial::Sees | super::Spatial::Hears, args) => {
                (is_slot(&args[1], self.slot) && known(&args[0])).then(|| Source::Near(args[0].clone()))
            }
            Expr::Within(value, low, high) if low == high => equal(value, &Expr::Const(*low)),
            Expr::Read(Address { state, args }) if schema.is_relation(*state) => match &args[..] {
                [first, second] if is_slot(first, self.slot) && known(second) => {
                    Some(Source::Related(*state, Side::First, second.clone()))
                }
                [first, second] if is_slot(second, self.slot) && known(first) => {
                    Some(Source::Related(*state, Side::Second, first.clone()))
                }
                _ => None,
            },
            _ => None,
        }
    }
}

impl Schema {
    /// Whether a state links pairs of entities, so that the store can index it both ways.
    pub fn is_relation(&self, state: StateId) -> bool {
        let state = &self.states[state];
        match (&state.args[..], state.holds) {
            ([Type::Entity(_)], Type::Entity(_)) => state.default == super::NONE,
            ([Type::Entity(_), Type::Entity(_)], Type::Bool) => true,
            _ => false,
        }
    }
}
