//! The entities of a story: those declared, in order of name, and then those spawned.

use std::sync::Arc;

use plotwright_dsl::Program;
use plotwright_dsl::base::{Names, name_order};
use plotwright_dsl::ir::{Kind, KindId, MoldId, NONE, Space, Symbol, Type, spelling};

use super::{Members, Texts};
use crate::prefetch;
use crate::story::Prepared;

#[derive(Clone)]
pub struct Roster {
    /// Each entity's kind and mold.
    entities: Vec<(KindId, MoldId)>,
    /// Each spawned entity's identifier: its kind, `#` and a number, which no declared name can be.
    spawned: Vec<Arc<str>>,
    /// How many spawned entities it lacks: those forgotten, and those of a save that the story has no kind for now.
    pub absent: u64,
    /// For each kind, its entities that have not been removed, in order.
    members: Vec<Members>,
    lineages: Arc<[Vec<KindId>]>,
    /// For each kind, a bit for each of the first 64 kinds that it is a sort of.
    sorts: Arc<[u64]>,
    /// The entities that have a `player` trait, whether or not its `if` holds.
    pub players: Vec<u32>,
    /// Goes up whenever an entity comes or goes.
    pub changes: u64,
}

impl Roster {
    pub fn new(story: &Prepared) -> Self {
        let schema = &story.program.schema;
        let lineages = schema.kinds.iter().map(|kind| kind.lineage.clone()).collect();
        let bits = |kind: &Kind| {
            kind.lineage.iter().fold(0, |bits, kind| bits | 1_u64.checked_shl(kind.0).unwrap_or(0))
        };
        let sorts = schema.kinds.iter().map(bits).collect();
        let (entities, members) =
            (Vec::with_capacity(schema.entities.len()), vec![Members::default(); schema.kinds.len()]);
        let mut roster = Self {
            entities,
            spawned: Vec::new(),
            absent: 0,
            members,
            lineages,
            sorts,
            players: Vec::new(),
            changes: 0,
        };
        schema.entities.iter().for_each(|entity| _ = roster.add(entity.mold, story));
        roster
    }

    fn add(&mut self, mold: MoldId, story: &Prepared) -> u32 {
        let entity = self.entities.len() as u32;
        self.entities.push((story.program.code.molds[mold].kind, mold));
        self.players.extend(story.player_molds[mold].then_some(entity));
        self.set_present(entity, true);
        entity
    }

    pub(super) fn spawn(&mut self, mold: MoldId, story: &Prepared) -> u32 {
        let kind = &story.program.schema.kinds[story.program.code.molds[mold].kind];
        self.restore(
            format!("{}#{}", kind.name, self.spawned.len() as u64 + self.absent + 1).into(),
            mold,
            story,
        )
    }

    /// Adds a spawned entity under the identifier that it had.
    pub fn restore(&mut self, identifier: Arc<str>, mold: MoldId, story: &Prepared) -> u32 {
        self.spawned.push(identifier);
        self.add(mold, story)
    }

    pub(super) fn unspawn(&mut self) {
        let entity = self.entities.len() as u32 - 1;
        self.set_present(entity, false);
        self.players.pop_if(|last| *last == entity);
        self.entities.pop();
        self.spawned.pop();
    }

    pub(super) fn set_present(&mut self, entity: u32, present: bool) {
        self.changes += 1;
        for &kind in &self.lineages[self.entities[entity as usize].0.index()] {
            self.members[kind].set(entity, present);
        }
    }

    /// How many entities there are, removed ones included.
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// How many of them are declared.
    pub fn declared(&self) -> usize {
        self.entities.len() - self.spawned.len()
    }

    #[inline]
    pub fn members(&self, kind: KindId) -> &[u32] {
        &self.members[kind]
    }

    /// Whether a cell is an entity of this kind. `none` is of no kind.
    #[inline]
    pub fn is_a(&self, entity: i64, kind: KindId) -> bool {
        self.entities.get(entity as usize).is_some_and(|&(own, _)| {
            match self.sorts[own.index()].checked_shr(kind.0) {
                Some(bits) => bits & 1 != 0,
                None => self.lineages[own.index()].contains(&kind),
            }
        })
    }

    /// An entity's own kind.
    #[inline]
    pub fn kind(&self, entity: i64) -> KindId {
        self.entities.get(entity as usize).map_or(KindId::ENTITY, |&(kind, _)| kind)
    }

    #[inline]
    pub fn mold(&self, entity: i64) -> Option<MoldId> {
        self.entities.get(entity as usize).map(|&(_, mold)| mold)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, entity: u32) {
        prefetch::at(&self.entities, entity as usize);
    }

    #[inline]
    pub fn identifier<'a>(&'a self, entity: i64, program: &'a Program) -> &'a str {
        match (entity as usize).checked_sub(self.declared()) {
            None => program.schema.identifier(entity as usize),
            Some(spawned) => self.spawned.get(spawned).map_or("none", |identifier| identifier),
        }
    }

    /// An entity's display name, given its `name` cell. With none it goes by its identifier, or if spawned by its kind.
    pub fn display_name<'a>(
        &'a self,
        entity: i64,
        name: i64,
        texts: &'a Texts,
        program: &'a Program,
    ) -> &'a str {
        let identifier = || self.identifier(entity, program).split('#').next().unwrap_or_default();
        if name == NONE { identifier() } else { texts.get(name, program).unwrap_or_default() }
    }

    /// The word or entity of this name, if it is of this type.
    pub fn named_cell(&self, name: &str, ty: Type, program: &Program) -> Option<i64> {
        let schema = &program.schema;
        match (ty, schema.find(Space::Values, name)) {
            (Type::Word(scale), _) => schema.word(scale, schema.names.find(name)?),
            (Type::Entity(kind), Some(Symbol::Entity(entity))) => {
                Some(entity.into()).filter(|&entity| self.is_a(entity, kind))
            }
            (Type::Entity(kind), _) if name.contains('#') => {
                self.find_spawned(name).filter(|&entity| self.is_a(entity, kind))
            }
            _ => None,
        }
    }

    /// The number in a spawned entity's identifier. They are in order of that.
    pub fn number(identifier: &str) -> Option<u64> {
        identifier.rsplit_once('#')?.1.parse().ok()
    }

    /// The spawned entity with this identifier.
    fn find_spawned(&self, identifier: &str) -> Option<i64> {
        let wanted = Some(Self::number(identifier)?);
        let index = self.spawned.binary_search_by_key(&wanted, |own| Self::number(own)).ok()?;
        (Names::fold(&self.spawned[index]) == Names::fold(identifier))
            .then_some((self.declared() + index) as i64)
    }

    /// The cell that an offer or receptor knows an entity by.
    pub fn spelling(&self, entity: i64, program: &Program) -> i64 {
        program
            .schema
            .entities
            .get(entity as usize)
            .map_or_else(|| spelling(self.identifier(entity, program)), |declared| declared.spelling)
    }

    /// Puts entities that are in the roster's order into order of name.
    pub fn sort_by_name(&self, entities: &mut [i64], program: &Program) {
        if entities.last().is_some_and(|&last| last as usize >= self.declared()) {
            let name = |entity| Names::fold(self.identifier(entity, program));
            entities.sort_by(|&a, &b| name_order(&name(a), &name(b)));
        }
    }
}
