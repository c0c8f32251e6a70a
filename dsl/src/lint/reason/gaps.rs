//! Finds values for which none of several conditions holds, in a situation that the story can really be in.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bounds::host;
use super::cells::Cells;
use super::holdings::{Holdings, Reading};
use super::logic::{Answer, Formula};
use super::terms::{Budget, Form, Frame, TermId, Terms};
use crate::graph::Node;
use crate::ir::{
    Arg, Assignment, Effect, Expr, GrammarId, Op, Operand, Pc, Slot, Source, StateId, Type, UnitId, UnitKind,
};
use crate::lint::mentions::{Owner, Site};
use crate::lint::study::Study;

/// The search for gaps in one program.
pub struct Gaps<'s, 'a> {
    study: &'s Study<'a>,
    holdings: Holdings,
    budget: Budget,
    /// The first few places from which each unit is run.
    callers: FxHashMap<UnitId, Vec<Site<'a>>>,
}

/// Values that fall through.
pub struct Gap {
    /// Those that matter, as a clause.
    pub values: String,
    /// The nearest place that leads there with them.
    pub from: Option<Owner>,
}

/// How many ways to one place are tried, and how far back each is followed.
const WAYS: usize = 12;
const DEPTH: usize = 4;
/// How many of the steps before one are searched for what they tell of the state.
const LOOK_BACK: u32 = 24;

impl<'s, 'a> Gaps<'s, 'a> {
    pub fn new(study: &'s Study<'a>) -> Self {
        let (program, code) = (study.program, &study.program.code);
        let mut callers = FxHashMap::<_, Vec<_>>::default();
        let mut add = |unit, pc, args| {
            let sites = callers.entry(unit).or_default();
            sites.extend((sites.len() < WAYS).then_some(Site {
                owner: Owner::Step(pc),
                guards: Vec::new(),
                args,
            }));
        };
        let mut raised = FxHashMap::<_, usize>::default();
        for (index, (step, outline)) in code.steps.iter().zip(&code.outline).enumerate() {
            let (pc, unit) = (Pc::at(index), &code.units[outline.unit]);
            let signal = match &step.op {
                Op::Do(call) | Op::Goto(call) if unit.kind != UnitKind::Test => {
                    add(call.unit, pc, &call.args[..]);
                    continue;
                }
                Op::Signal(signal) => *signal,
                Op::Return if let Some(own) = &unit.interaction => own.raises[0],
                _ => continue,
            };
            let count = raised.entry(signal).or_default();
            *count += 1;
            if *count <= WAYS {
                program.scenes.candidates(Node::Signal(signal)).for_each(|(answer, _)| add(answer, pc, &[]));
            }
        }
        let mut holdings = study.writes.first.clone();
        for write in study.writes.list.iter().filter(|write| write.gate.is_some()) {
            holdings.add(&study.bounds, write.state, &write.args, &write.cells);
        }
        Self { study, holdings, budget: Budget::new(program), callers }
    }

    /// Values at a step for which none of some interactions is open. Two of them must test the same thing, or they are
    /// not alternatives but extras.
    pub fn among_answers(&self, pc: Pc, answers: &[UnitId]) -> Option<Gap> {
        self.budget.spend(answers.len()).then_some(())?;
        let own = |&unit: &UnitId| self.about_values(unit).collect();
        let site = Site { owner: Owner::Step(pc), guards: Vec::new(), args: &[] };
        self.find(&answers.iter().map(own).collect::<Vec<_>>(), None, &[site])
    }

    /// Values for which a grammar has no open alternative, somewhere that it is expanded.
    pub fn in_grammar(&self, id: GrammarId) -> Option<Gap> {
        let alternatives = &self.study.program.code.grammars[id].alternatives;
        let guards: Vec<_> =
            alternatives.iter().map(|own| Some(vec![own.guard.as_ref()?])).collect::<Option<_>>()?;
        self.find(&guards, Some(id), &self.study.mentions.expansions[id])
    }

    fn find(
        &self,
        conditions: &[Vec<&'a Expr>],
        grammar: Option<GrammarId>,
        sites: &[Site<'a>],
    ) -> Option<Gap> {
        let mut ways = Vec::new();
        sites.iter().take(WAYS).for_each(|site| self.trace(&mut vec![site], &mut ways, &mut (4 * WAYS)));
        ways.extend(sites.is_empty().then(Vec::new));
        // Most have no gap whatever leads to them, and one question shows that.
        let unit =
            sites.first().filter(|_| grammar.is_none()).and_then(|site| site.owner.unit(self.study.program));
        let mut terms = self.terms();
        let frame = if let Some(grammar) = grammar {
            self.open_grammar(&mut terms, grammar)
        } else {
            terms.frame(unit)
        };
        let all_shut = none_holds(&mut terms, conditions, &frame);
        if grammar.is_none() && !are_alternatives(&all_shut) || terms.never(&Formula::All(all_shut)) {
            return None;
        }
        ways.iter().find_map(|way| self.try_way(way, conditions, grammar))
    }

    /// A unit's conditions, less `once` and `cooldown`, which say when it has run enough and not which values it is for.
    fn about_values(&self, unit: UnitId) -> impl Iterator<Item = &'a Expr> {
        let is_count = move |own: &Expr| matches!(own, Expr::Times(counted, _) | Expr::Since(counted, _) if *counted == unit);
        self.study.program.code.units[unit].join.conditions().filter(move |part| !part.contains(&is_count))
    }

    fn terms(&self) -> Terms<'_, 'a> {
        Terms::new(&self.study.bounds, Reading::Example(&self.holdings), &self.budget)
    }

    /// Adds the ways that lead to the last of these sites, each with its innermost site first.
    fn trace<'w>(&'w self, way: &mut Vec<&'w Site<'a>>, ways: &mut Vec<Vec<&'w Site<'a>>>, left: &mut usize) {
        let (program, owner) = (self.study.program, way[way.len() - 1].owner);
        let (callers, is_start) = match (owner, owner.unit(program)) {
            (Owner::Alternative(grammar, _), _) => (&self.study.mentions.expansions[grammar][..], false),
            (_, Some(id)) => {
                let unit = &program.code.units[id];
                let is_open = unit.prompt.is_some() || !unit.offers.is_empty() || way.len() == DEPTH;
                (self.callers.get(&id).map_or(&[][..], Vec::as_slice), is_open)
            }
            // What a `define` or a trait passes on is not followed.
            _ => return ways.extend(way[way.len() - 1].args.is_empty().then(|| way.clone())),
        };
        ways.extend((is_start || callers.is_empty()).then(|| way.clone()));
        for caller in callers {
            if way.len() == DEPTH || ways.len() >= WAYS || *left == 0 {
                break;
            }
            *left -= 1;
            way.push(caller);
            self.trace(way, ways, left);
            way.pop();
        }
    }

    fn try_way(
        &self,
        way: &[&Site<'a>],
        conditions: &[Vec<&'a Expr>],
        grammar: Option<GrammarId>,
    ) -> Option<Gap> {
        let (program, mut terms) = (self.study.program, self.terms());
        let mut known = Vec::new();
        for always in program.code.always.iter().take(WAYS) {
            let frame = terms.frame(None);
            known.push(terms.condition(&always.condition, true, &frame));
        }
        let mut caller = None;
        for &site in way.iter().rev() {
            let frame = self.arrive(&mut terms, site.owner, caller.take(), &mut known);
            known.extend(site.guards.iter().map(|&(guard, holds)| terms.condition(guard, holds, &frame)));
            caller = Some((site, frame));
        }
        let frame = match (grammar, caller) {
            (Some(grammar), caller) => self.arrive(&mut terms, Owner::Grammar(grammar), caller, &mut known),
            (None, caller) => caller?.1,
        };
        let all_shut = Formula::All(none_holds(&mut terms, conditions, &frame));
        let mut tested = Vec::new();
        all_shut.each_test(&mut |term, _| tested.push(term));
        // A word that play moves on from is often the story's "not yet", as `none` is. A grammar would still fault on it.
        for &term in tested.iter().filter(|_| grammar.is_none()) {
            if let (Form::Cell(state), Type::Word(_)) = (terms.list[term].form, terms.list[term].ty)
                && self.is_left_for_good(state)
            {
                known.push(terms.test(term, Cells::one(program.schema.states[state].default), false));
            }
        }
        known.push(all_shut);
        let Answer::Yes(values) = terms.solve(&Formula::All(known)) else { return None };
        Some(Gap { values: example(&terms, tested, &values)?, from: way.first().map(|site| site.owner) })
    }

    /// Whether play changes a state, and never back to its first value.
    fn is_left_for_good(&self, state: StateId) -> bool {
        let (writes, first) = (&self.study.writes, self.study.program.schema.states[state].default);
        let mut own = writes.by_state[state].iter().map(|&write| &writes.list[write]);
        self.holdings.usage[state].changes
            && self.budget.spend(own.len())
            && own.all(|write| !write.cells.contains(first))
    }

    /// The frame of a site that a caller has led to. What holds there is added to `known`.
    fn arrive(
        &self,
        terms: &mut Terms<'_, 'a>,
        owner: Owner,
        caller: Option<(&Site<'a>, Frame)>,
        known: &mut Vec<Formula>,
    ) -> Frame {
        let program = self.study.program;
        let unit = owner.unit(program);
        let scene = unit.map(|unit| host(program, unit)).filter(|&scene| Some(scene) != unit);
        let mut frame = match owner {
            Owner::Alternative(grammar, _) | Owner::Grammar(grammar) => self.open_grammar(terms, grammar),
            _ => terms.frame_of(owner),
        };
        match caller {
            Some((_, shared)) if scene.is_some() => frame = shared,
            Some((site, outer)) => {
                let first = unit.map_or(0, |unit| program.code.units[unit].first_argument());
                for (slot, arg) in (first as u32..).zip(site.args) {
                    let value = if let Operand::Cell(value) = arg {
                        terms.value(value, &outer)
                    } else {
                        terms.unknown()
                    };
                    frame.bound.push((Slot(slot), value));
                }
                frame.speaker = outer.speaker.filter(|_| unit.is_none());
            }
            None => scene.into_iter().for_each(|scene| self.enter(terms, scene, &mut frame, known)),
        }
        unit.into_iter().for_each(|unit| self.enter(terms, unit, &mut frame, known));
        match owner {
            Owner::Alternative(grammar, index) => {
                let guard = &program.code.grammars[grammar].alternatives[index].guard;
                known.extend(guard.iter().map(|guard| terms.condition(guard, true, &frame)));
            }
            Owner::Step(pc) => {
                known.extend(self.known_at(terms, pc, &frame));
                if let Op::Say(line) = &program.code.steps[pc].op {
                    frame.speaker = line.speaker.as_ref().map(|speaker| terms.value(speaker, &frame));
                }
            }
            _ => {}
        }
        frame
    }

    /// Adds to `known` what holds as a unit begins. A role that must be some value, as in `where c is hero.friend`,
    /// becomes that value, since no example can be given of two entities that are only known to be equal.
    fn enter(&self, terms: &mut Terms<'_, 'a>, unit: UnitId, frame: &mut Frame, known: &mut Vec<Formula>) {
        for role in self.study.program.code.units[unit].join.roles.iter().filter(|role| !role.optional) {
            if let Source::Only(value) = &role.source
                && frame.bound.iter().all(|&(slot, _)| slot != role.slot)
            {
                let value = terms.value(value, frame);
                known.push(Formula::Test(value, self.study.bounds.of_type(role.ty)));
                frame.bound.push((role.slot, value));
            }
        }
        known.extend(self.about_values(unit).map(|part| terms.condition(part, true, frame)));
    }

    /// A grammar's frame, with parameters that can be anything.
    fn open_grammar(&self, terms: &mut Terms<'_, 'a>, grammar: GrammarId) -> Frame {
        let (mut frame, signature) = (terms.frame(None), &self.study.program.schema.grammars[grammar]);
        for (slot, &ty) in signature.params.iter().enumerate() {
            let name = self.study.parameter(grammar, slot);
            frame.bound.push((Slot::at(slot), terms.standing_for(Arg::Any, name, ty)));
        }
        frame
    }

    /// What the steps round and before one tell of the state. Some of it may have been undone, which can only hide a gap.
    fn known_at(&self, terms: &mut Terms<'_, 'a>, pc: Pc, frame: &Frame) -> Vec<Formula> {
        let code = &self.study.program.code;
        let unit = &code.units[code.outline[pc].unit];
        let mut conditions: Vec<_> =
            self.study.context.at(pc).into_iter().map(|(own, holds, _)| (own, holds)).collect();
        let (mut effects, mut known) = (vec![&*unit.effects], terms.entry(Owner::Step(pc), frame));
        for outer in std::iter::successors(code.outline[pc].parent, |&inner| code.outline[inner].parent) {
            if matches!(&code.steps[outer].op, Op::Option(choice) if choice.each.is_some()) {
                known.extend(terms.entry(Owner::Step(outer), frame));
            }
        }
        for earlier in (pc.0.saturating_sub(LOOK_BACK).max(unit.steps.start.0)..pc.0).map(Pc) {
            let outline = &code.outline[earlier];
            let is_on_way =
                outline.end <= pc && outline.parent.is_none_or(|parent| code.outline[parent].end > pc);
            let leaves = matches!(
                code.steps[outline.end.index() - 1].op,
                Op::Stop | Op::End(_) | Op::Goto(_) | Op::Break(_)
            );
            match &code.steps[earlier].op {
                Op::Apply(own) => effects.push(&**own),
                Op::If(condition) if is_on_way && leaves && !outline.follows => {
                    conditions.push((condition, false))
                }
                Op::WaitUntil(condition) | Op::Achieve(condition) if is_on_way => {
                    conditions.push((condition, true))
                }
                Op::Pick(role) if is_on_way => conditions.push((&role.filter, true)),
                _ => {}
            }
        }
        known.extend(
            conditions.into_iter().map(|(condition, holds)| terms.condition(condition, holds, frame)),
        );
        let mut given = FxHashMap::<TermId, Cells>::default();
        for effect in effects.into_iter().flatten() {
            if let Effect::Write(address, Assignment::Set, Operand::Cell(value)) = effect {
                let (args, value) = (terms.values(&address.args, frame), terms.value(value, frame));
                let cells = given.entry(terms.cell(address.state, args)).or_default();
                *cells = cells.or(&terms.list[value].cells);
            }
        }
        known.extend(given.into_iter().map(|(term, cells)| Formula::Test(term, cells)));
        known
    }
}

/// For each list of conditions, that they do not all hold.
fn none_holds<'a>(terms: &mut Terms<'_, 'a>, conditions: &[Vec<&'a Expr>], frame: &Frame) -> Vec<Formula> {
    let count = if terms.spend(conditions.len()) { conditions.len() } else { 0 };
    let fails = |parts: &Vec<&'a Expr>| match parts[..] {
        [only] => terms.condition(only, false, frame),
        _ => Formula::Any(parts.iter().map(|part| terms.condition(part, false, frame)).collect()),
    };
    conditions[..count].iter().map(fails).collect()
}

/// Whether two of these test the same term, for different values.
fn are_alternatives(formulas: &[Formula]) -> bool {
    let (mut first, mut shared) = (FxHashMap::default(), false);
    for (index, formula) in formulas.iter().enumerate() {
        formula.each_test(&mut |term, cells| {
            let (owner, own) = *first.entry(term).or_insert((index, cells));
            shared |= owner != index && own != cells;
        });
    }
    shared
}

/// The values of the tested terms that matter, if it is sure that they can all have them at once.
fn example(terms: &Terms, mut tested: Vec<TermId>, values: &[Cells]) -> Option<String> {
    let is_narrowed = |&term: &TermId| values[term] != terms.list[term].cells;
    // Arithmetic and comparisons are free only while nothing else bears on what they are made of.
    let mut used = FxHashSet::default();
    let mut tangled = FxHashSet::default();
    let parts = |term| parts_of(terms, term);
    (0..values.len())
        .filter(is_narrowed)
        .flat_map(parts)
        .for_each(|part| tangled.extend((!used.insert(part)).then_some(part)));
    tested.sort_unstable();
    tested.dedup();
    let is_sure = |term: TermId| match terms.list[term].form {
        Form::Const(_) => true,
        _ if !is_narrowed(&term) => !values[term].is_empty(),
        _ => terms.list[term].free && parts(term).iter().all(|part| !tangled.contains(part)),
    };
    tested.iter().all(|&term| is_sure(term)).then_some(())?;
    let clauses: Vec<_> = tested
        .iter()
        .filter(|term| is_narrowed(term))
        .map(|&term| terms.example(term, &values[term]))
        .collect();
    Some(clauses.join(" and "))
}

/// The terms that one is worked out from, each as often as it is read; or else itself.
fn parts_of(terms: &Terms, id: TermId) -> Vec<TermId> {
    let (mut parts, mut waiting) = (Vec::new(), vec![id]);
    while let Some(id) = waiting.pop() {
        match (terms.list[id].form, terms.list[id].expr) {
            (Form::Const(_), _) => {}
            (Form::Order, _) | (_, Some(Expr::Arithmetic(..) | Expr::Math(..) | Expr::Band(..)))
                if waiting.len() + parts.len() < 64 =>
            {
                waiting.extend(&terms.list[id].args)
            }
            _ => parts.push(id),
        }
    }
    parts
}
