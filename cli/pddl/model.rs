//! A PDDL domain and problem together, with names resolved to numbers.

use plotwright_dsl::Number;

/// The type that every object has.
pub const OBJECT: usize = 0;

/// Everything that the importer understands.
#[derive(Debug, Default)]
pub struct Model {
    /// The domain's name.
    pub domain: String,
    /// The problem's name.
    pub problem: String,
    /// The types, each with its parent; [`OBJECT`] is its own.
    pub types: Vec<Typed>,
    /// Constants, then the problem's objects.
    pub objects: Vec<Typed>,
    /// The predicates and functions, but for `total-cost`.
    pub symbols: Vec<Symbol>,
    /// The actions.
    pub actions: Vec<Action>,
    /// What is true at first, and the functions' values.
    pub start: Vec<(Atom, Option<Number>)>,
    /// What must hold at last.
    pub goal: Vec<Literal>,
    /// Whether the problem asks for the least `total-cost`; if not, every action costs 1.
    pub has_metric: bool,
}

/// A name with its type.
#[derive(Debug)]
pub struct Typed {
    /// The name, without any `?`.
    pub name: String,
    /// Its place in [`Model::types`].
    pub of: usize,
}

/// A predicate or function.
#[derive(Debug)]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// The type of each argument, widened to fit every use.
    pub types: Vec<usize>,
    /// Whether it has a number for a value.
    pub is_function: bool,
}

/// An action.
#[derive(Debug, Default)]
pub struct Action {
    /// Its name.
    pub name: String,
    /// Its parameters.
    pub parameters: Vec<Typed>,
    /// What must hold.
    pub condition: Vec<Literal>,
    /// What it makes true or false.
    pub effects: Vec<(bool, Atom)>,
    /// What it adds to `total-cost`.
    pub costs: Vec<Cost>,
}

/// One part of a condition, and whether it must be true or false.
#[derive(Debug)]
pub enum Literal {
    /// A predicate.
    Atom(bool, Atom),
    /// Two terms are the same object.
    Same(bool, Term, Term),
}

/// A symbol with its arguments.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Atom {
    /// Its place in [`Model::symbols`].
    pub symbol: usize,
    /// Its arguments.
    pub terms: Vec<Term>,
}

/// An argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    /// By its place in [`Action::parameters`].
    Parameter(usize),
    /// By its place in [`Model::objects`].
    Object(usize),
}

/// One amount that an action costs.
#[derive(Debug)]
pub enum Cost {
    /// A number.
    Fixed(Number),
    /// A function's value.
    Function(Atom),
}

impl Model {
    /// A type and those above it.
    pub fn lineage(&self, of: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(of), |&of| (of != OBJECT).then(|| self.types[of].of))
    }

    /// The narrowest type that covers both.
    pub fn covering(&self, a: usize, b: usize) -> usize {
        self.lineage(a).find(|&above| self.lineage(b).any(|it| it == above)).unwrap_or(OBJECT)
    }
}
