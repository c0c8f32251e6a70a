//! All that can come about if nothing is ever undone, and the missing link of what cannot.

use super::cells::Cells;
use super::holdings::{Holdings, Reading};
use super::logic::Formula;
use super::nowhere;
use super::terms::{Budget, Form, Frame, TermId, Terms};
use super::writes::guard;
use crate::ir::{Expr, Op, StateId, Type, UnitKind};
use crate::lint::mentions::Owner;
use crate::lint::study::Study;

/// Which gates can open, and what the state can then hold.
pub struct Future<'s, 'a> {
    study: &'s Study<'a>,
    is_strict: bool,
    pub holdings: Holdings,
    pub open: Vec<bool>,
    budget: Budget,
}

/// A condition that has been put to the terms.
pub struct Question<'s, 'a> {
    pub terms: Terms<'s, 'a>,
    pub formula: Formula,
}

/// Something that a condition needs and never gets.
pub struct Lack {
    /// It, as a story would write it.
    pub need: String,
    pub state: StateId,
    /// The thing, if this is the `at` of one that is never anywhere.
    pub nowhere: Option<String>,
    /// The gate that a write of it stands directly behind, and the outermost shut one round that.
    pub behind: Option<(usize, usize)>,
}

impl<'s, 'a> Future<'s, 'a> {
    /// With the values that a writer may yet give, as [`Reading::Lenient`] has them.
    pub fn lenient(study: &'s Study<'a>) -> Self {
        Self::new(study, false, Cells::default())
    }

    /// With only the values that the story gives.
    pub fn strict(study: &'s Study<'a>) -> Self {
        let future = Self::new(study, true, Cells::default());
        let nowhere = nowhere::find(study, &future.holdings, &future.open);
        if nowhere.is_empty() { future } else { Self::new(study, true, nowhere) }
    }

    /// Opens each gate whose condition can hold, and makes the writes behind it, until no more open.
    fn new(study: &'s Study<'a>, is_strict: bool, nowhere: Cells) -> Self {
        let writes = &study.writes;
        let (mut holdings, open) = (writes.first.clone(), vec![false; writes.gates.len()]);
        holdings.nowhere = nowhere;
        let mut future = Self { study, is_strict, holdings, open, budget: Budget::new(study.program) };
        let mut watching = vec![Vec::new(); writes.by_state.len()];
        let mut waiting: Vec<_> =
            (0..writes.gates.len()).rev().filter(|&gate| writes.gates[gate].outer.is_none()).collect();
        while !waiting.is_empty() {
            let mut grown = Vec::new();
            while let Some(gate) = waiting.pop() {
                if future.open[gate] || future.is_idle(gate) {
                    continue;
                }
                if let Some(read) = future.holds_back(gate) {
                    read.into_iter().for_each(|state| watching[state].push(gate));
                    continue;
                }
                future.open[gate] = true;
                waiting.extend(writes.gates[gate].inner.iter().rev());
                for write in writes.gates[gate].writes.iter().map(|&write| &writes.list[write]) {
                    let grew = future.holdings.add(&study.bounds, write.state, &write.args, &write.cells);
                    grown.extend(grew.then_some(write.state));
                }
            }
            grown.into_iter().for_each(|state| waiting.append(&mut watching[state]));
            waiting.sort_unstable_by(|a, b| b.cmp(a));
            waiting.dedup();
        }
        Self { budget: Budget::new(study.program), ..future }
    }

    /// Whether this is an action that no plan would take, as its header does nothing, and that nothing else runs.
    pub fn is_idle(&self, gate: usize) -> bool {
        let unit = self.study.program.code.units.get(gate).filter(|_| self.is_strict);
        unit.is_some_and(|unit| {
            unit.kind == UnitKind::Action && unit.effects.is_empty() && !self.study.leads.is_led_to(gate)
        })
    }

    /// If a gate cannot open yet, the states that it reads.
    fn holds_back(&self, gate: usize) -> Option<Vec<StateId>> {
        let Question { mut terms, formula } = self.question(gate, self.terms())?;
        terms.never(&formula).then(|| {
            terms
                .list
                .iter()
                .filter_map(|term| if let Form::Cell(state) = term.form { Some(state) } else { None })
                .collect()
        })
    }

    /// Terms that take the values of this future.
    pub fn terms(&self) -> Terms<'_, 'a> {
        let reading =
            if self.is_strict { Reading::Strict(&self.holdings) } else { Reading::Lenient(&self.holdings) };
        Terms::new(&self.study.bounds, reading, &self.budget)
    }

    /// Terms that take any values that their declarations allow.
    pub fn declared_terms(&self) -> Terms<'_, 'a> {
        Terms::new(&self.study.bounds, Reading::Declared, &self.budget)
    }

    /// The condition of a gate, if it has one. That of a briefing goes by what the giver believes, which may be anything.
    pub fn question<'t>(&self, gate: usize, mut terms: Terms<'t, 'a>) -> Option<Question<'t, 'a>> {
        let owner = self.study.writes.gates[gate].owner;
        let is_believed = matches!(owner, Owner::Unit(unit) if self.study.program.code.units[unit].kind == UnitKind::Briefing);
        let frame = terms.frame_of(owner);
        let parts = terms.entry(owner, &frame);
        let is_asked = !parts.is_empty() && (!is_believed || matches!(terms.reading, Reading::Declared));
        is_asked.then(|| Question { terms, formula: Formula::All(parts) })
    }

    /// What a condition that cannot hold needs of the state, if that can be put down to one test.
    pub fn lack(&self, question: &mut Question) -> Option<Lack> {
        let lacks: Vec<_> = question
            .failing()
            .iter()
            .filter_map(|(term, wanted)| self.lack_of(&question.terms, *term, wanted))
            .collect();
        lacks.into_iter().min_by_key(|lack| lack.behind.is_none())
    }

    fn lack_of(&self, terms: &Terms, tested: TermId, wanted: &Cells) -> Option<Lack> {
        let (bounds, writes) = (&self.study.bounds, &self.study.writes);
        let (id, state) = terms.narrowed_cell(tested)?;
        let (term, declared) = (&terms.list[id], &self.study.program.schema.states[state]);
        let (need, helpful) = match &terms.list[tested].args[..] {
            _ if id == tested => (terms.need(id, wanted), wanted.clone()),
            &[left, right] if terms.list[tested].form == Form::Order => {
                let other = &terms.list[if left == id { right } else { left }].cells;
                let is_equality = !wanted.contains(-1) && !wanted.contains(1) && [left, right].contains(&id);
                (
                    terms.ordering(tested, wanted),
                    if is_equality { other.clone() } else { term.cells.complement() },
                )
            }
            _ => (terms.need(tested, wanted), term.cells.complement()),
        };
        let args = terms.pattern(&term.args);
        let nowhere = self
            .holdings
            .is_nowhere(bounds, state, &args)
            .then(|| terms.written_as(term.args[0], Type::ENTITY));
        let candidates = &writes.by_state[state];
        self.budget.spend(candidates.len()).then_some(())?;
        let behind = candidates.iter().map(|&write| &writes.list[write]).find_map(|write| {
            let gate =
                write.gate.filter(|&gate| !self.open[gate] && (nowhere.is_none() || write.role.is_none()))?;
            let given = if let Type::Number(_) = declared.holds {
                write.cells.or(&term.cells).filled()
            } else {
                write.cells.clone()
            };
            let mut pairs = write.args.iter().zip(&args).zip(&declared.args);
            (given.meets(&helpful) && pairs.all(|((&a, &b), &ty)| bounds.overlap(a, b, ty))).then_some(())?;
            let shut = std::iter::successors(Some(gate), |&gate| {
                writes.gates[gate].outer.filter(|&outer| !self.open[outer])
            });
            Some((gate, shut.last()?))
        });
        Some(Lack { need, state, nowhere, behind })
    }

    /// What a shut gate lacks.
    pub fn lack_at(&self, gate: usize) -> Option<Lack> {
        self.lack(&mut self.question(gate, self.terms())?)
    }
}

impl Question<'_, '_> {
    pub fn never_holds(&mut self) -> bool {
        self.terms.never(&self.formula)
    }

    /// Tests that fail by themselves and so make it fail: one of an `&`, and each of an `|`.
    fn failing(&mut self) -> Vec<(TermId, Cells)> {
        let values: Vec<_> = self.terms.list.iter().map(|term| term.cells.clone()).collect();
        let (mut failing, mut waiting) = (Vec::new(), vec![&self.formula]);
        while let Some(formula) = waiting.pop() {
            let mut fails = |part: &&Formula| self.terms.verdict(part, &values) == Some(false);
            match formula {
                Formula::Test(term, cells) => failing.extend(fails(&formula).then(|| (*term, cells.clone()))),
                Formula::All(parts) => waiting.extend(parts.iter().find(fails)),
                Formula::Any(parts) => waiting.extend(parts.iter().rev()),
            }
        }
        failing
    }

    /// A clause that says why it cannot hold for any values that its declarations allow.
    pub fn contradiction(&mut self) -> String {
        if let Some((term, wanted)) = self.failing().first() {
            let extent = self.terms.extent(*term, wanted);
            return extent.unwrap_or_else(|| "a part of it is false whatever happens".into());
        }
        let mut tested = Vec::new();
        self.formula.each_test(&mut |term, _| tested.push(term));
        tested.sort_unstable();
        let twice =
            tested.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| self.terms.written(pair[0]));
        match &twice.filter(|name| !name.contains("...")).collect::<Vec<_>>()[..] {
            [name, rest @ ..] if rest.iter().all(|other| other == name) => {
                format!("no value of `{name}` fits all that is asked of it")
            }
            _ => "its parts cannot all hold at once".into(),
        }
    }
}

impl<'a> Terms<'_, 'a> {
    /// All that must hold for a unit to begin, or for a step's block to run.
    pub fn entry(&mut self, owner: Owner, frame: &Frame) -> Vec<Formula> {
        let code = &self.bounds.program.code;
        let conditions: Vec<&Expr> = match owner {
            Owner::Unit(unit) => code.units[unit].join.conditions().collect(),
            Owner::Step(pc) => {
                let op = &code.steps[pc].op;
                let each = if let Op::Option(choice) = op { choice.each.as_ref() } else { None };
                each.map(|role| &role.filter).into_iter().chain(guard(op)).collect()
            }
            _ => Vec::new(),
        };
        let mut parts = Vec::new();
        for condition in conditions {
            parts.push(self.condition(condition, true, frame));
        }
        parts
    }

    /// The first cell that a term is made of whose values are fewer than its declaration allows.
    fn narrowed_cell(&self, id: TermId) -> Option<(TermId, StateId)> {
        let (mut waiting, mut seen) = (vec![id], vec![false; self.list.len()]);
        while let Some(id) = waiting.pop() {
            match self.list[id].form {
                _ if std::mem::replace(&mut seen[id], true) => {}
                Form::Cell(state)
                    if !self.list[id].cells.covers(&self.bounds.of_state(state).without_none()) =>
                {
                    return Some((id, state));
                }
                _ => waiting.extend(self.list[id].args.iter().rev()),
            }
        }
        None
    }
}
