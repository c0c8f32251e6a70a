//! Turns cells into values that mean the same in any program, and back.

use std::sync::Arc;

use plotwright_dsl::Program;
use plotwright_dsl::base::Number;
use plotwright_dsl::ir::{GrammarId, NONE, Pc, Space, Symbol, Type, UnitId, UnitKind};
use rustc_hash::FxHashMap;

use super::align::{align, lines};
use super::format::{Binding, Cell, Outline, Part, Row};
use crate::store::Key;
use crate::world::World;

/// What is built in or in `std` has this before its name, as a pack may have its own of that name.
const STD: &str = "std:";

/// A note with each saved name in it as a writer knows it.
pub fn unqualified(note: String) -> String {
    note.replace(&format!("`{STD}"), "`")
}

/// The letter that a type is saved under.
pub fn sort(ty: Type) -> char {
    match ty {
        Type::Bool => 'b',
        Type::Number(_) => 'n',
        Type::Word(_) => 'w',
        Type::Entity(_) | Type::Nothing => 'e',
        Type::Text => 't',
        Type::Unit => 'u',
        Type::Grammar => 'g',
        Type::Step => 's',
        Type::Raw | Type::Unknown => 'r',
    }
}

pub fn qualified(name: &Arc<str>, built_in: bool) -> Arc<str> {
    if built_in { format!("{STD}{name}").into() } else { name.clone() }
}

pub fn recall(program: &Program, space: Space, name: &str) -> Option<Symbol> {
    program.schema.recall(space, name.strip_prefix(STD).unwrap_or(name), name.starts_with(STD))
}

pub fn unit_name(program: &Program, id: UnitId) -> Arc<str> {
    let (units, signature) = (&program.code.units, &program.schema.units[id]);
    match units[id].kind {
        // These have no names, so they go by their number.
        kind @ (UnitKind::Start | UnitKind::Test) => {
            let number = units[..id.index()].iter().filter(|other| other.kind == kind).count();
            format!("{} {number}", if kind == UnitKind::Test { "test" } else { "start" }).into()
        }
        UnitKind::On | UnitKind::Briefing => {
            let goal = units[..id.index()].iter().rposition(|unit| unit.goal.is_some()).unwrap_or_default();
            let word = signature.name.rsplit(' ').next().unwrap_or_default();
            format!("{}.{word}", unit_name(program, UnitId::at(goal))).into()
        }
        _ => qualified(&signature.name, signature.built_in),
    }
}

pub fn find_unit(program: &Program, name: &str) -> Option<UnitId> {
    let symbol = match (name.split_once(' '), name.split_once('.')) {
        (Some((word, number)), _) => {
            let kind = if word == "test" { UnitKind::Test } else { UnitKind::Start };
            let units = program.code.units.iter().enumerate().filter(|(_, unit)| unit.kind == kind);
            return units.map(|(index, _)| UnitId::at(index)).nth(number.parse().ok()?);
        }
        (_, Some((owner, inner))) => {
            let owner = find_unit(program, owner)?;
            if let (Some(mission), "briefing") = (program.code.units[owner].mission(), inner) {
                return Some(mission.briefing);
            }
            program.schema.recall(Space::Scene(owner), inner, name.starts_with(STD))
        }
        _ => recall(program, Space::Units, name),
    };
    if let Some(Symbol::Unit(unit)) = symbol { Some(unit) } else { None }
}

/// Fills a part's tables as a world's cells are put into it.
pub struct Writer<'a> {
    pub part: Part,
    pub world: &'a World,
    pub program: &'a Program,
    /// Where each entity's name is in the table, and each other name.
    entities: Vec<Cell>,
    others: FxHashMap<(Type, i64), i64>,
    outlines: FxHashMap<UnitId, usize>,
}

impl<'a> Writer<'a> {
    pub fn new(world: &'a World, program: &'a Program) -> Self {
        let (part, others, outlines) = Default::default();
        Self { part, world, program, entities: vec![None; world.store.roster.len()], others, outlines }
    }

    pub fn cell(&mut self, cell: i64, ty: Type) -> Cell {
        let (program, world) = (self.program, self.world);
        match ty {
            _ if cell == NONE => None,
            Type::Bool | Type::Number(_) | Type::Raw | Type::Unknown => Some(cell),
            Type::Entity(_) | Type::Nothing => {
                let place = self.entities.get_mut(cell as usize)?;
                Some(*place.get_or_insert_with(|| {
                    push(&mut self.part.names, world.store.roster.identifier(cell, program).into())
                }))
            }
            Type::Step => Some(self.step(Pc(cell as u32))),
            _ => Some(*self.others.entry((ty, cell)).or_insert_with(|| {
                let name = match ty {
                    Type::Unit => unit_name(program, UnitId(cell as u32)),
                    Type::Grammar => {
                        let grammar = &program.schema.grammars[GrammarId(cell as u32)];
                        qualified(&grammar.name, grammar.built_in)
                    }
                    _ => world.spelt(cell, ty, program).into(),
                };
                push(&mut self.part.names, name)
            })),
        }
    }

    pub fn step(&mut self, pc: Pc) -> i64 {
        let (program, id) = (self.program, self.program.code.outline[pc].unit);
        let unit = &program.code.units[id];
        *self.others.entry((Type::Step, pc.cell())).or_insert_with(|| {
            let outline = *self.outlines.entry(id).or_insert_with(|| {
                push(
                    &mut self.part.outlines,
                    Outline {
                        unit: unit_name(program, id),
                        kind: unit.kind.word().into(),
                        lines: lines(program, id),
                    },
                ) as usize
            });
            push(&mut self.part.steps, (outline, pc.index() - unit.steps.start.index()))
        })
    }

    /// The key of a goal's, rule's or plot's records, or an action's arguments.
    pub fn key(&mut self, unit: UnitId, key: &[i64]) -> Row {
        let types = key_types(self.program, unit);
        Row(
            types.iter().map(|&ty| sort(ty)).collect(),
            key.iter().zip(types).map(|(&cell, &ty)| self.cell(cell, ty)).collect(),
        )
    }

    pub fn binding(&mut self, unit: UnitId, key: &[i64]) -> Binding {
        Binding(unit_name(self.program, unit), self.key(unit, key))
    }
}

fn push<T>(table: &mut Vec<T>, item: T) -> i64 {
    table.push(item);
    table.len() as i64 - 1
}

fn key_types(program: &Program, unit: UnitId) -> &[Type] {
    let signature = &program.schema.units[unit];
    match signature.records {
        Some(records) => &program.schema.states[records].args,
        None if signature.kind == Some(UnitKind::Action) => &signature.params,
        None => &[],
    }
}

/// Finds what a part's values have become in a program.
pub struct Reader<'a> {
    pub part: &'a Part,
    pub program: &'a Program,
    /// What each name was last found to be, and as what type.
    found: Vec<Option<(Type, Option<i64>)>>,
    outlines: Vec<Option<Option<Aligned>>>,
}

/// A saved outline in the unit that it has become.
pub struct Aligned {
    pub unit: UnitId,
    /// For each saved line, its step now.
    pub steps: Vec<Option<Pc>>,
    /// Whether no line has changed.
    pub same: bool,
}

/// The spawned entities that have been restored, by identifier.
pub type SpawnedIds = FxHashMap<Arc<str>, i64>;

impl<'a> Reader<'a> {
    pub fn new(part: &'a Part, program: &'a Program) -> Self {
        Self {
            part,
            program,
            found: vec![None; part.names.len()],
            outlines: part.outlines.iter().map(|_| None).collect(),
        }
    }

    /// The cell that a saved value is now, if it is still a value of this type.
    pub fn cell(
        &mut self,
        saved: Cell,
        saved_sort: char,
        ty: Type,
        world: &mut World,
        spawned: &SpawnedIds,
    ) -> Option<i64> {
        let Some(value) = saved.filter(|_| saved_sort == sort(ty)) else {
            return (saved_sort == sort(ty)).then_some(NONE);
        };
        let (program, index) = (self.program, usize::try_from(value).unwrap_or(usize::MAX));
        let general = match ty {
            Type::Bool => return Some((value > 0).into()),
            Type::Number(_) => return Number::checked(value).map(|number| number.0),
            Type::Raw | Type::Unknown => return Some(value),
            Type::Step => return self.step(value).map(Pc::cell),
            Type::Entity(_) => Type::ENTITY,
            other => other,
        };
        let (name, found) = (self.part.names.get(index)?, &mut self.found[index]);
        let cell = match *found {
            Some((known, cell)) if known == general => cell,
            _ => found.insert((general, look_up(name, general, program, world, spawned))).1,
        };
        cell.filter(
            |&cell| if let Type::Entity(kind) = ty { world.store.roster.is_a(cell, kind) } else { true },
        )
    }

    /// The outline that a saved step is in, as it is now, and the step's line in it as it was.
    pub fn place(&mut self, step: i64) -> Option<(&'a Outline, &Aligned, usize)> {
        let &(index, line) = self.part.steps.get(usize::try_from(step).ok()?)?;
        let (outline, program) = (&self.part.outlines[index], self.program);
        let aligned = self.outlines[index].get_or_insert_with(|| {
            let unit = find_unit(program, &outline.unit)
                .filter(|&unit| *program.code.units[unit].kind.word() == *outline.kind)?;
            let (new, start) = (lines(program, unit), program.code.units[unit].steps.start.index());
            let steps = align(&outline.lines, &new)
                .into_iter()
                .map(|line| line.map(|line| Pc::at(start + line)))
                .collect();
            Some(Aligned { unit, steps, same: outline.lines == new })
        });
        Some((outline, aligned.as_ref()?, line))
    }

    pub fn step(&mut self, step: i64) -> Option<Pc> {
        self.place(step).and_then(|(_, aligned, line)| aligned.steps[line])
    }

    /// The same, but only if its line is unchanged.
    pub fn same_step(&mut self, step: i64) -> Option<Pc> {
        let program = self.program;
        self.place(step).and_then(|(outline, aligned, line)| {
            aligned.steps[line].filter(|&pc| program.code.outline[pc].hash == outline.lines[line].2)
        })
    }

    /// A goal, rule or plot of this sort, with the key of its records.
    pub fn binding(
        &mut self,
        name: &str,
        row: &Row,
        kind: UnitKind,
        world: &mut World,
        spawned: &SpawnedIds,
    ) -> Option<(UnitId, Key)> {
        let unit =
            find_unit(self.program, name).filter(|&unit| self.program.code.units[unit].kind == kind)?;
        let types = key_types(self.program, unit);
        let cells = row.1.iter().zip(row.0.chars()).zip(types).map(|((&cell, sort), &ty)| {
            self.cell(cell, sort, ty, world, spawned).filter(|&cell| cell != NONE)
        });
        Some((
            unit,
            cells
                .collect::<Option<Key>>()
                .filter(|key| key.len() == types.len() && row.1.len() == types.len())?,
        ))
    }
}

fn look_up(name: &str, ty: Type, program: &Program, world: &mut World, spawned: &SpawnedIds) -> Option<i64> {
    match ty {
        Type::Text => Some(world.context.texts.intern(name)),
        Type::Unit => find_unit(program, name).map(UnitId::cell),
        Type::Word(scale) => program.schema.word(scale, program.schema.names.find(name)?),
        _ if name.contains('#') => spawned.get(name).copied().filter(|_| ty == Type::ENTITY),
        _ => match (recall(program, Space::Values, name)?, ty) {
            (Symbol::Entity(entity), Type::ENTITY) => Some(entity.into()),
            (Symbol::Grammar(grammar), Type::Grammar) => Some(grammar.cell()),
            _ => None,
        },
    }
}
