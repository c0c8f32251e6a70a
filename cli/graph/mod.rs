//! Pictures of a story: one model, four subjects, and three ways to write it.

mod layout;
mod notations;
mod plans;
mod scenes;
mod svg;
mod world;

use std::collections::{HashMap, VecDeque};

pub use plans::plans;
use plotwright_dsl::base::{Names, closest};
pub use scenes::{Detail, scenes};
use serde::Serialize;
pub use svg::escaped;
pub use world::{places, social, ties};

/// Nodes and edges, with no positions.
#[derive(Clone, Default, Serialize)]
pub struct Picture {
    pub title: String,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// What each colour of edge stands for.
    pub key: Vec<(String, &'static str)>,
    /// Whether it is a web with no direction, and not something that flows from left to right.
    #[serde(skip)]
    is_web: bool,
    /// The edge of each colour from one node to another.
    #[serde(skip)]
    linked: HashMap<(usize, usize, Option<&'static str>), usize>,
}

#[derive(Clone, Serialize)]
pub struct Node {
    /// What the story calls it, with an interaction as `scene.interaction`. A `find` or a signal has no name.
    pub name: Option<String>,
    /// What is written on it, line by line.
    pub label: Vec<String>,
    pub sort: Sort,
    /// Any CSS colour, in place of its sort's.
    #[serde(skip)]
    pub fill: Option<String>,
    pub tooltip: String,
    /// The scene that it is drawn inside.
    pub within: Option<usize>,
}

#[derive(Clone, Default, Serialize)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// Whether it also leads back.
    pub both: bool,
    pub dashed: bool,
    pub colour: Option<&'static str>,
    pub label: String,
    pub tooltip: String,
}

/// What a node stands for, which gives it its look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Plot,
    Goal,
    Mission,
    Ticket,
    Scene,
    Interaction,
    Action,
    Rule,
    Choice,
    Signal,
    Ending,
    State,
    Given,
    Player,
    Character,
    Place,
    Other,
}

impl Sort {
    /// Its word in the key, and its colour.
    fn look(self) -> (&'static str, &'static str) {
        match self {
            Self::Plot => ("plot", "#f6c9a0"),
            Self::Goal => ("goal", "#c4e6b9"),
            Self::Mission => ("mission", "#a5dccb"),
            Self::Ticket => ("ticket", "#fbeab0"),
            Self::Scene => ("scene", "#bcd7f5"),
            Self::Interaction => ("interaction", "#e6f0fc"),
            Self::Action => ("action", "#dccdf2"),
            Self::Rule => ("rule", "#e3d5c3"),
            Self::Choice => ("find or menu", "#ffffff"),
            Self::Signal => ("signal", "#fff6dc"),
            Self::Ending => ("ending", "#f5bcbc"),
            Self::State => ("state that actions change", "#fff6dc"),
            Self::Given => ("state that no action changes", "#e8e8e8"),
            Self::Player => ("player", "#f6c9a0"),
            Self::Character => ("character", "#bcd7f5"),
            Self::Place => ("place", "#c4e6b9"),
            Self::Other => ("thing or topic", "#e8e8e8"),
        }
    }

    /// What only joins other nodes is round.
    fn is_round(self) -> bool {
        matches!(self, Self::Choice | Self::Signal | Self::Ending | Self::State | Self::Given)
    }
}

impl Node {
    fn new(sort: Sort, label: &str) -> Self {
        let (label, tooltip) = (vec![shortened(label)], label.into());
        Self { name: None, label, sort, fill: None, tooltip, within: None }
    }

    fn named(sort: Sort, name: &str) -> Self {
        Self { name: Some(name.into()), ..Self::new(sort, name) }
    }

    fn fill(&self) -> &str {
        self.fill.as_deref().unwrap_or(self.sort.look().1)
    }
}

impl Edge {
    fn new(from: usize, to: usize, dashed: bool) -> Self {
        Self { from, to, dashed, ..Self::default() }
    }
}

impl Picture {
    /// Whether it is a web with no direction.
    pub fn is_web(&self) -> bool {
        self.is_web
    }

    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Adds an edge, unless there is one like it. One that is the way back along another is drawn as part of that.
    fn link(&mut self, edge: Edge) {
        if let Some(&same) = self.linked.get(&(edge.from, edge.to, edge.colour)) {
            self.edges[same].dashed &= edge.dashed;
            return;
        }
        let back = self.linked.get(&(edge.to, edge.from, edge.colour)).copied();
        let back = back.filter(|&back| self.edges[back].dashed == edge.dashed);
        self.linked.insert((edge.from, edge.to, edge.colour), back.unwrap_or(self.edges.len()));
        let Some(back) = back.map(|back| &mut self.edges[back]) else { return self.edges.push(edge) };
        back.both = true;
        for (own, other, between) in
            [(&mut back.label, edge.label, " / "), (&mut back.tooltip, edge.tooltip, "\n")]
        {
            if *own != other {
                *own = format!("{own}{between}{other}");
            }
        }
    }

    /// The part within so many links of these nodes. A scene counts as one with its interactions, and a node with no
    /// name, such as a `find`, is not counted.
    pub fn around(&self, names: &[impl AsRef<str>], links: u32) -> Result<Self, String> {
        let whole = |node: usize| self.nodes[node].within.unwrap_or(node);
        let starts = names.iter().map(|name| self.find(name.as_ref()).map(whole));
        let starts = starts.collect::<Result<Vec<_>, _>>()?;
        let mut kept = vec![false; self.nodes.len()];
        // Upstream and downstream are followed apart, or one step back and one on would bring in every sibling.
        for forwards in [true, false] {
            let mut next = vec![Vec::new(); self.nodes.len()];
            for edge in &self.edges {
                let (from, to) = if forwards { (edge.from, edge.to) } else { (edge.to, edge.from) };
                next[whole(from)].push(whole(to));
                if edge.both || self.is_web {
                    next[whole(to)].push(whole(from));
                }
            }
            let mut distances = vec![u32::MAX; self.nodes.len()];
            let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
            while let Some((node, distance)) = queue.pop_front() {
                if distance < distances[node] {
                    (distances[node], kept[node]) = (distance, true);
                    let step = |&to: &usize| (to, distance + u32::from(self.nodes[to].name.is_some()));
                    queue.extend(next[node].iter().filter(|_| distance < links).map(step));
                }
            }
        }
        Ok(self.only(|node| kept[whole(node)]))
    }

    fn find(&self, name: &str) -> Result<usize, String> {
        let is_it = |node: &Node| node.name.as_ref().is_some_and(|own| Names::fold(own) == Names::fold(name));
        self.nodes.iter().position(is_it).ok_or_else(|| {
            let meant = closest(name, self.nodes.iter().filter_map(|node| node.name.as_deref()));
            let meant = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            format!("nothing in this picture is called `{name}`{meant}")
        })
    }

    /// Some of the nodes, and the edges between them.
    fn only(&self, keep: impl Fn(usize) -> bool) -> Self {
        let mut part = Self { title: self.title.clone(), is_web: self.is_web, ..Self::default() };
        let moved: Vec<_> = (0..self.nodes.len())
            .map(|node| keep(node).then(|| part.add(self.nodes[node].clone())))
            .collect();
        part.nodes.iter_mut().for_each(|node| node.within = node.within.and_then(|scene| moved[scene]));
        let edge = |edge: &Edge| Some(Edge { from: moved[edge.from]?, to: moved[edge.to]?, ..edge.clone() });
        part.edges = self.edges.iter().filter_map(edge).collect();
        let is_used = |colour| part.edges.iter().any(|edge| edge.colour == Some(colour));
        part.key = self.key.iter().filter(|(_, colour)| is_used(*colour)).cloned().collect();
        part
    }

    /// Whether each node has any edge.
    fn joined(&self) -> Vec<bool> {
        let mut joined = vec![false; self.nodes.len()];
        self.edges.iter().for_each(|edge| (joined[edge.from], joined[edge.to]) = (true, true));
        joined
    }

    /// The nodes that are drawn inside each.
    fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            node.within.into_iter().for_each(|scene| members[scene].push(index));
        }
        members
    }
}

/// A text as one line that fits on a node. The tooltip has all of it.
fn shortened(text: &str) -> String {
    crate::output::shortened(text, 44)
}
