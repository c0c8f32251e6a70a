//! The scene graph: what can lead to what. The engine takes its candidate lists from it.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use crate::ir::{Code, Expr, Op, Reference, ReferenceId, Schema, SignalId, UnitId, UnitKind};

/// Plots, goals, tickets, scenes and interactions, joined by calls, references and signals.
#[derive(Debug)]
pub struct SceneGraph {
    /// The graph itself: the units, then the signals, then the references, then the player's menu.
    pub graph: DiGraph<Node, Link>,
    first_signal: usize,
    first_reference: usize,
}

/// Something that can lead to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// A declaration with steps.
    Unit(UnitId),
    /// A signal or interaction name within a scene.
    Signal(SignalId),
    /// A `find`.
    Reference(ReferenceId),
    /// The menu of a player's turn.
    Prompts,
}

/// How one node leads to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// A unit runs another by name, makes a reference, or raises a signal.
    Runs,
    /// A unit answers a reference, a signal or the player's menu, if its condition holds.
    Answers,
    /// A unit answers a reference only if its offers turn out to match.
    MayAnswer,
    /// A goal must be achieved before another opens.
    Opens,
}

impl SceneGraph {
    pub(crate) fn new(schema: &Schema, code: &Code) -> Self {
        let (first_signal, first_reference) = (code.units.len(), code.units.len() + code.signals.len());
        let mut graph =
            DiGraph::with_capacity(first_reference + code.references.len() + 1, code.steps.len() / 2);
        let units = (0..code.units.len()).map(UnitId::at);
        let signals = (0..code.signals.len()).map(|index| Node::Signal(SignalId::at(index)));
        let references = (0..code.references.len()).map(|index| Node::Reference(ReferenceId::at(index)));
        for node in units.clone().map(Node::Unit).chain(signals).chain(references).chain([Node::Prompts]) {
            graph.add_node(node);
        }
        let mut scenes = Self { graph, first_signal, first_reference };
        // petgraph lists the newest edge first, so adding them backwards lists candidates by order of name.
        units.rev().for_each(|unit| scenes.link_unit(unit, code));
        let offered = offered(code);
        for (index, reference) in code.references.iter().enumerate() {
            for unit in likely(reference, &offered).into_iter().rev() {
                if let Some(link) = answer(reference, unit, schema, code) {
                    scenes.link(Node::Reference(ReferenceId::at(index)), Node::Unit(unit), link);
                }
            }
        }
        scenes
    }

    /// The units that can answer a reference, a signal or the player's menu, by order of name.
    pub fn candidates(&self, node: Node) -> impl Iterator<Item = (UnitId, Link)> {
        self.graph.edges(self.index(node)).map(|edge| (UnitId::at(edge.target().index()), *edge.weight()))
    }

    /// Where a node is in the graph.
    pub fn index(&self, node: Node) -> NodeIndex {
        NodeIndex::new(match node {
            Node::Unit(unit) => unit.index(),
            Node::Signal(signal) => self.first_signal + signal.index(),
            Node::Reference(reference) => self.first_reference + reference.index(),
            Node::Prompts => self.graph.node_count() - 1,
        })
    }

    fn link(&mut self, from: Node, to: Node, link: Link) {
        self.graph.add_edge(self.index(from), self.index(to), link);
    }

    fn link_unit(&mut self, id: UnitId, code: &Code) {
        let (unit, node) = (&code.units[id], Node::Unit(id));
        for step in code.steps_of(unit) {
            match &step.op {
                Op::Do(call) | Op::Goto(call) => self.link(node, Node::Unit(call.unit), Link::Runs),
                Op::Find(find) => self.link(node, Node::Reference(find.reference), Link::Runs),
                Op::Brief(brief) => {
                    for &briefing in brief.candidates(code) {
                        self.link(node, Node::Unit(briefing), Link::Runs);
                    }
                }
                Op::Accept(mission, _) => self.link(node, Node::Unit(*mission), Link::Runs),
                Op::Signal(signal) => self.link(node, Node::Signal(*signal), Link::Runs),
                _ => {}
            }
        }
        // With no `line`s there is nothing to talk about.
        let idle_talk = code.lines.is_empty()
            && matches!(&code.steps[unit.steps.start].op, Op::Talk(talk) if talk.verb == crate::ir::Verb::Talks);
        if unit.prompt.is_some() && !idle_talk && unit.goal.is_none() {
            self.link(Node::Prompts, node, Link::Answers);
        }
        if let Some(interaction) = &unit.interaction {
            self.link(node, Node::Signal(interaction.raises[0]), Link::Runs);
            interaction.after.iter().for_each(|&signal| self.link(Node::Signal(signal), node, Link::Answers));
        }
        if let Some(goal) = &unit.goal {
            let failed = unit.mission().and_then(|mission| mission.failed);
            goal.achieved
                .into_iter()
                .chain(failed)
                .for_each(|block| self.link(node, Node::Unit(block), Link::Runs));
            for need in goal.needs.conjuncts() {
                if let Expr::Goal(_, needed, _) = need {
                    self.link(Node::Unit(*needed), node, Link::Opens);
                }
            }
        }
    }
}

/// The units that offer each name, and each name with each constant value (`None` where it is not constant).
struct Offered {
    names: FxHashMap<i64, Vec<UnitId>>,
    values: FxHashMap<(i64, Option<i64>), Vec<UnitId>>,
}

fn offered(code: &Code) -> Offered {
    let mut offered = Offered { names: FxHashMap::default(), values: FxHashMap::default() };
    for (index, unit) in code.units.iter().enumerate() {
        for offer in &unit.offers {
            offered.names.entry(offer.name).or_default().push(UnitId::at(index));
            offered.values.entry((offer.name, offer.value.constant())).or_default().push(UnitId::at(index));
        }
    }
    offered
}

/// The units that can match a reference's rarest receptor, in order.
fn likely(reference: &Reference, offered: &Offered) -> Vec<UnitId> {
    let lists = reference.receptors.iter().map(|(name, values)| match &values[..] {
        [] => offered.names.get(name).into_iter().collect::<Vec<_>>(),
        _ => values
            .iter()
            .map(|&value| Some(value))
            .chain([None])
            .filter_map(|value| offered.values.get(&(*name, value)))
            .collect(),
    });
    let rarest = lists.min_by_key(|lists| lists.iter().map(|list| list.len()).sum::<usize>());
    let mut units: Vec<_> = rarest.into_iter().flatten().flatten().copied().collect();
    units.sort_unstable();
    units.dedup();
    units
}

/// Whether a unit can answer a reference, and whether that is certain as far as its constant receptors go.
fn answer(reference: &Reference, id: UnitId, schema: &Schema, code: &Code) -> Option<Link> {
    let (unit, params) = (&code.units[id], &schema.units[id].params);
    let (given, rest) = params.split_at_checked(reference.args.len())?;
    let fits = reference.args.iter().zip(given).all(|(&arg, &param)| schema.fits(arg, param))
        && rest.iter().all(|ty| ty.can_be_cast());
    if !fits
        || unit.kind == UnitKind::Interaction
            && unit.interaction.as_ref().map(|own| own.scene) != reference.scene
    {
        return None;
    }
    let mut link = Link::Answers;
    for (name, values) in &reference.receptors {
        let takes = |value: i64| values.is_empty() || values.contains(&value);
        let mut offers = unit
            .offers
            .iter()
            .filter(|offer| offer.name == *name && offer.value.constant().is_none_or(takes))
            .peekable();
        offers.peek()?;
        if !offers.any(|offer| {
            offer.guard.constant() == Some(1) && (values.is_empty() || offer.value.constant().is_some())
        }) {
            link = Link::MayAnswer;
        }
    }
    Some(link)
}
