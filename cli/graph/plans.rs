//! Which action can enable which, and which goals they serve.

use std::collections::{BTreeMap, BTreeSet};

use plotwright_dsl::Program;
use plotwright_dsl::graph::{Part, Use};
use plotwright_dsl::ir::{
    Arg, Assignment, Effect, Expr, KindId, Op, Operand, Pattern, Reads, StateId, Type, Unit, UnitId,
    UnitKind, Veil,
};

use super::scenes::unit_node;
use super::{Edge, Node, Picture, Sort};

/// A state, and whose it is: one entity's, those of a kind, or anyone's. `loaf.at` is not where the baker is.
type Cells = (StateId, Arg);

/// State with more readers than this is written on each action that reads it, as its edges would hide all others.
const HUB: usize = 12;

/// The plan graph: state leads to the actions and `achieve` steps that read it, and an action to what it writes.
pub fn plans(program: &Program) -> Picture {
    let (code, plans) = (&program.code, &program.plans);
    let mut picture = Picture { title: "plans".into(), ..Picture::default() };
    let (mut reads, mut writes) = (Vec::new(), Vec::new());
    for index in plans.graph.node_indices() {
        let Part::Action { unit: id, .. } = plans.graph[index] else { continue };
        if code.units[id].effects.is_empty() {
            continue;
        }
        let (unit, node) = (&code.units[id], picture.add(unit_node(program, id)));
        let needs = plans.needs(index).filter_map(|(state, cells)| whose(program, unit, state, cells));
        reads.extend(needs.map(|cells| (node, cells)));
        let frame: Pattern = unit.join.roles.iter().map(|role| Arg::Slot(role.slot)).collect();
        for effect in &unit.effects {
            effect.writes(&frame, program, |state, key| {
                let cells = whose(program, unit, state, &Use::Cells(key));
                writes.extend(cells.map(|cells| (node, cells, takes_away(effect))));
            });
        }
    }
    for (index, unit) in code.units.iter().enumerate().filter(|(_, unit)| unit.kind != UnitKind::Test) {
        let aimed = aims(program, unit);
        if !aimed.is_empty() {
            let node = picture.add(unit_node(program, UnitId::at(index)));
            reads.extend(aimed.into_iter().map(|cells| (node, cells)));
        }
    }

    let mut states = BTreeMap::new();
    for &(_, cells) in &reads {
        states.entry(cells).or_insert_with(|| picture.add(state_node(program, cells)));
    }
    let mut uses_up = Vec::new();
    for (action, cells, takes_away) in writes {
        let of_state = states.range((cells.0, Arg::Const(i64::MIN))..=(cells.0, Arg::Any));
        let mut written: Vec<_> =
            of_state.filter(|(other, _)| overlap(program, cells.1, other.1)).map(|(_, &node)| node).collect();
        if written.is_empty() {
            written.push(*states.entry(cells).or_insert_with(|| picture.add(state_node(program, cells))));
        }
        for state in written {
            picture.nodes[state].sort = Sort::State;
            let edge = Edge::new(action, state, false);
            if takes_away { uses_up.push(edge) } else { picture.link(edge) }
        }
    }
    reads.sort_unstable();
    reads.dedup();
    let mut readers = BTreeMap::<_, usize>::new();
    reads.iter().for_each(|&(_, cells)| *readers.entry(cells).or_default() += 1);
    // Most actions test what they bring about, and use up what they need. One edge says enough of each.
    let needed: BTreeSet<_> = reads.iter().map(|(node, cells)| (*node, states[cells])).collect();
    uses_up.retain(|edge| !needed.contains(&(edge.from, edge.to)));
    for (node, cells) in reads {
        let state = states[&cells];
        if readers[&cells] > HUB && picture.nodes[node].sort == Sort::Action {
            let line = format!("reads {}", picture.nodes[state].label[0]);
            picture.nodes[node].label.push(line);
        } else if !picture.linked.contains_key(&(node, state, None)) {
            picture.link(Edge::new(state, node, false));
        }
    }
    uses_up.into_iter().for_each(|edge| picture.link(Edge { dashed: true, ..edge }));
    let joined = picture.joined();
    picture.only(|node| joined[node] || picture.nodes[node].label.len() > 1)
}

/// What the conditions of a unit's `achieve` steps read.
fn aims(program: &Program, unit: &Unit) -> Vec<Cells> {
    let mut reads = Reads::default();
    let mut frame = Pattern::from_elem(Arg::Any, unit.slots.max(1) as usize);
    frame[0] = Arg::Kind(KindId::CHARACTER);
    unit.join.roles.iter().for_each(|role| frame[role.slot.index()] = Arg::any(role));
    for step in program.code.steps_of(unit) {
        if let Op::Achieve(condition) = &step.op {
            reads.add(condition, &frame, program);
        }
    }
    reads.uses().iter().filter_map(|(state, cells)| whose(program, unit, *state, cells)).collect()
}

/// The cells that a unit means, unless they are among the engine's own records.
fn whose(program: &Program, unit: &Unit, state: StateId, cells: &Use) -> Option<Cells> {
    let (schema, declared) = (&program.schema, &program.schema.states[state]);
    let is_own = (StateId::GONE..=StateId::FEELINGS).contains(&state) && state != StateId::FELT;
    if is_own || declared.record.is_some() {
        return None;
    }
    let first = match cells {
        Use::Cells(pattern) => pattern.first().copied().unwrap_or(Arg::Any),
        Use::PlaceOf(entity) => *entity,
    };
    let first = match first {
        Arg::Slot(slot) => unit.join.roles.iter().find(|role| role.slot == slot).map_or(Arg::Any, Arg::any),
        first => first,
    };
    // Only `at` is read and written for so many sorts of thing that it has to be told apart.
    let is_character = |kind| schema.is_a(kind, KindId::CHARACTER);
    let owner = match first {
        _ if state != StateId::AT => Arg::Any,
        Arg::Const(entity) => match schema.entities.get(entity as usize) {
            Some(declared) if is_character(declared.kind) => Arg::Kind(KindId::CHARACTER),
            Some(_) => first,
            None => Arg::Any,
        },
        Arg::Kind(kind) if is_character(kind) => Arg::Kind(KindId::CHARACTER),
        _ => first,
    };
    Some((state, owner))
}

fn overlap(program: &Program, one: Arg, other: Arg) -> bool {
    let schema = &program.schema;
    match (one, other) {
        (Arg::Const(one), Arg::Const(other)) => one == other,
        (Arg::Const(entity), Arg::Kind(kind)) | (Arg::Kind(kind), Arg::Const(entity)) => {
            schema.is_a(schema.entities[entity as usize].kind, kind)
        }
        (Arg::Kind(one), Arg::Kind(other)) => schema.fits(Type::Entity(one), Type::Entity(other)),
        _ => true,
    }
}

fn takes_away(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Write(_, Assignment::Subtract, _)
            | Effect::Write(_, Assignment::Set, Operand::Cell(Expr::Const(plotwright_dsl::ir::NONE)))
            | Effect::Remove(_)
    ) || matches!(effect, Effect::Write(address, Assignment::Set, Operand::Cell(Expr::Const(0))) if address.state != StateId::AT)
}

fn state_node(program: &Program, (state, owner): Cells) -> Node {
    let (schema, declared) = (&program.schema, &program.schema.states[state]);
    let name = match (owner, declared.veil) {
        (Arg::Const(entity), _) => format!("{}.{}", schema.identifier(entity as usize), declared.name),
        (Arg::Kind(kind), _) => format!("{}({})", declared.name, schema.kinds[kind].name),
        (_, Veil::Knowledge(of)) => format!("knows {}", schema.states[of].name),
        _ if state == StateId::FELT => "ambiance".into(),
        _ => declared.name.to_string(),
    };
    Node::named(Sort::Given, &name)
}
