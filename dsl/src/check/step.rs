//! Checks and lowers single steps.

use super::checker::Checker;
use super::worded::Holder;
use crate::base::Code;
use crate::ir::{
    self, Call, Expectation, Loop, Op, Pc, Receptor, Reference, ReferenceId, Space, Spawn, Symbol, Type,
    UnitKind,
};
use crate::syntax::tree::{self, Choice, Expr, ExprKind, Item, Line, Manner, Name, Step};

impl Checker<'_> {
    pub fn step(&mut self, step: &Step, line: &Line) {
        match step {
            Step::If(condition) | Step::Elif(condition) => {
                let condition = self.condition(condition);
                let pc = self.push_line(Op::If(condition), line);
                self.block(pc, line);
            }
            Step::Else => {
                let pc = self.push_line(Op::If(ir::Expr::TRUE), line);
                self.block(pc, line);
            }
            Step::Chooses(who) => self.chosen_by(who, line),
            Step::For(selector) => self.in_scope(|checker| {
                let role = checker.selector(selector);
                checker.keep_last(Some(checker.next_pc()));
                checker.looped(Loop::Each(role), line);
            }),
            Step::Repeat(None) => self.looped(Loop::While(ir::Expr::TRUE), line),
            Step::Repeat(Some(times)) => {
                let times = self.number(times);
                self.looped(Loop::Times(times), line);
            }
            Step::While(condition) => {
                let condition = self.condition(condition);
                self.looped(Loop::While(condition), line);
            }
            Step::Shuffle => self.looped(Loop::Shuffle(Vec::new()), line),
            Step::Spawn { name, kind, at } => self.spawn(*name, *kind, at.as_deref(), line),
            _ => {
                let op = self.op(step, line).unwrap_or(Op::Stop);
                self.push_line(op, line);
            }
        }
    }

    /// Lowers a step that has no block.
    fn op(&mut self, step: &Step, line: &Line) -> Option<Op> {
        Some(match step {
            Step::Say(tree::Text::Plain(text), None) if line.tags.is_empty() => Op::Narrate(text.clone()),
            Step::Say(text, manner) => self.say(text, manner.as_deref(), line),
            Step::Effects(effects) => Op::Apply(self.effects(effects, line.span).into()),
            Step::Input(target, prompt) => {
                let (prompt, (address, holds)) = (self.text(prompt), self.target(target)?);
                if !matches!(holds, Type::Text | Type::Number(_) | Type::Unknown) {
                    self.error(
                        Code::Type,
                        target.span,
                        format!(
                            "a player can type only text or a number, and this holds {}",
                            self.schema.describe(holds)
                        ),
                    );
                }
                Op::Input(Box::new((address, prompt)))
            }
            Step::Let(name, value) => {
                let typed = self.value(value, Type::Nothing);
                self.keep_text(&typed.value, typed.ty, Holder::Local(name.span), value.span);
                // A local that starts as `none` may be given any entity.
                let ty = if typed.ty == Type::Nothing { Type::ENTITY } else { typed.ty };
                let slot = self.bind(*name, ty);
                let binding = self.frame.scope.last_mut()?;
                (binding.changes, binding.worded) = (true, matches!(typed.value, ir::Operand::Text(_)));
                self.keep_last(Some(self.next_pc()));
                Op::Let(slot, Box::new(typed.value))
            }
            Step::Pick(selector, best) => {
                let role = self.selector(selector);
                self.keep_last(Some(self.next_pc()));
                Op::Pick(Box::new(ir::Role {
                    best: best.as_ref().map(|best| self.rank(best)),
                    optional: true,
                    ..role
                }))
            }
            Step::Break => {
                if self.frame.within.is_none() {
                    self.error(Code::Syntax, line.span, "this `break` is not in a loop")
                        .help("`stop` leaves a scene, ticket or action");
                }
                Op::Break(self.frame.within?)
            }
            Step::Do { who, call } => Op::Do(self.unit_call(who.as_deref(), call)?),
            Step::Goto(_) if self.unit_kind() == Some(UnitKind::Test) => {
                self.error(Code::Syntax, line.span, "`goto` would leave this test unfinished")
                    .help("write `do`");
                return None;
            }
            Step::Goto(call) => Op::Goto(self.unit_call(None, call)?),
            Step::Find(find) => Op::Find(Box::new(self.find(find))),
            Step::Achieve(condition) => {
                self.myself(line.span);
                Op::Achieve(self.in_mode(
                    |mode| (mode.draws, mode.planned) = (false, true),
                    |checker| checker.condition(condition),
                ))
            }
            Step::Briefs(parts) => Op::Brief(Box::new(self.brief(&parts.0, &parts.1, parts.2.as_ref())?)),
            Step::Walks(parts) => {
                Op::Walk(Box::new(self.walk(&parts.0, &parts.1, parts.2.as_ref(), line)?))
            }
            Step::Talk(talk) => self.talk(talk, line)?,
            Step::Signal(name) => Op::Signal(self.raise(*name)?),
            Step::Retract(name) => Op::Retract(self.signal(*name)?),
            Step::Wait(turns) => {
                self.may_wait(line);
                Op::Wait(self.number_or_one(turns.as_ref()))
            }
            Step::WaitUntil(condition) => {
                self.may_wait(line);
                Op::WaitUntil(self.condition(condition))
            }
            Step::Cue(call) => {
                let (name, args) = self.open_call(call, "cue")?;
                Op::Cue(self.folded(name).into(), args)
            }
            Step::Run(call) => {
                let (name, args) = self.open_call(call, "Rhai function")?;
                self.code.runs.push((self.spelt(name), args.len(), name.span));
                Op::Run(self.code.runs.len() as u32 - 1, args)
            }
            Step::End(ending) => Op::End(ending.as_ref().map(|ending| self.ending(ending))),
            Step::Advance(_)
            | Step::Choose(_)
            | Step::Expect(_)
            | Step::ExpectSaid { .. }
            | Step::ExpectEnding { .. } => self.test_op(step, line)?,
            _ => Op::Stop,
        })
    }

    fn test_op(&mut self, step: &Step, line: &Line) -> Option<Op> {
        if self.unit_kind() != Some(UnitKind::Test) {
            self.error(Code::Syntax, line.span, format!("`{}` can stand only in a test", line.keyword));
        }
        Some(Op::Expect(Box::new(match step {
            Step::Advance(turns) => return Some(Op::Advance(self.number(turns))),
            Step::Choose(text) => return Some(Op::Choose(self.text(text))),
            Step::Expect(condition) => {
                self.frame.watched = Some(Vec::new());
                Expectation::Holds(self.condition(condition), self.frame.watched.take()?)
            }
            Step::ExpectSaid { negated, who, text } => Expectation::Said {
                wanted: !negated,
                who: who.as_ref().map(|who| self.typed(who, Type::ENTITY)),
                text: self.text(text),
            },
            Step::ExpectEnding { negated, text } => Expectation::Ending(!negated, self.text(text)),
            _ => return None,
        })))
    }

    fn unit_kind(&self) -> Option<UnitKind> {
        self.schema.units[self.frame.unit?].kind
    }

    fn may_wait(&mut self, line: &Line) {
        let help = match self.unit_kind() {
            Some(UnitKind::Ticket | UnitKind::Plot | UnitKind::Goal) | None => return,
            Some(UnitKind::Test) => "use `advance` to let turns pass",
            Some(_) => "this plays through within one turn; wait in the ticket, plot or goal that runs it",
        };
        self.error(Code::Syntax, line.span, "`wait` can stand only in a ticket, plot or goal").help(help);
    }

    fn say(&mut self, text: &tree::Text, manner: Option<&Manner>, line: &Line) -> Op {
        let mut say =
            ir::Line { speaker: None, text: self.text(text), voice: Box::default(), tags: line.tags.clone() };
        if let Some(manner) = manner {
            say.speaker = manner.speaker.as_ref().map(|speaker| self.typed(speaker, Type::ENTITY));
            say.voice = self.in_mode(|mode| mode.draws = false, |checker| checker.vector(&manner.vector));
            if let Some(extra) = manner.weight.iter().chain(&manner.priority).chain(&manner.guard).next() {
                let help =
                    "put `if` on a line of its own with this line under it, or move the text to a grammar";
                self.error(
                    Code::Syntax,
                    extra.span,
                    "only a grammar's alternatives take `weight`, `priority` or `if`",
                )
                .help(help);
            }
        }
        Op::Say(say.into())
    }

    fn chosen_by(&mut self, who: &Expr, line: &Line) {
        let (chooser, hash) = (self.typed(who, Type::CHARACTER), self.step_hash(line));
        let menu = self.menu(Some(chooser), line.span, hash);
        self.in_block(menu, |checker| {
            for line in &line.block {
                match &line.item {
                    Item::Step(Step::Option(choice)) => checker.option(menu, choice, line),
                    Item::Broken(_) => {}
                    _ => {
                        _ = checker
                            .error(Code::Syntax, line.span, "the block of `chooses` holds only options")
                            .help("an `else` for the menu lines up with `chooses`")
                    }
                }
            }
        });
    }

    pub fn option(&mut self, menu: Pc, choice: &Choice, line: &Line) {
        let pc = self.next_pc();
        if let Op::Menu(menu) = &mut self.code.steps[menu].op {
            menu.options.push(pc);
        }
        self.in_scope(|checker| {
            let each = choice.each.as_ref().map(|selector| Box::new(checker.selector(selector)));
            each.iter().for_each(|_| checker.keep_last(Some(pc)));
            let choice = ir::Choice {
                label: checker.text(&choice.label),
                once: choice.once,
                weight: checker.number_or_one(choice.weight.as_ref()),
                each,
                guard: checker.guard(choice.guard.as_ref()),
                reason: choice.reason.as_ref().map(|reason| checker.text(reason)),
                tags: line.tags.clone(),
            };
            checker.push_line(Op::Option(choice.into()), line);
            checker.block(pc, line);
        });
    }

    fn spawn(&mut self, name: Name, kind: Name, at: Option<&Expr>, line: &Line) {
        let (kind, at, pc) = (self.kind(kind), at.map(|at| self.typed(at, Type::ENTITY)), self.next_pc());
        let ty = kind.map_or(Type::Unknown, Type::Entity);
        let slot = self.bind(name, ty);
        self.keep_last(Some(pc));
        let op = kind.map_or(Op::Stop, |kind| {
            Op::Spawn(Box::new(Spawn { slot, mold: self.spawned_mold(kind, line, pc), at }))
        });
        self.push_line(op, line);
        let outer = self.frame.myself.replace((slot, ty));
        self.frame.mode.own = true;
        self.in_block(pc, |checker| checker.spawned_lines(kind, slot, line));
        (self.frame.myself, self.frame.mode.own) = (outer, false);
    }

    /// A call of something outside the story, which takes any values.
    fn open_call(&mut self, call: &Expr, what: &str) -> Option<(Name, ir::Arguments)> {
        let (name, args, _) = self.callee(call, what)?;
        Some((
            name,
            args.iter()
                .map(|arg| self.value(arg, Type::Nothing))
                .map(|typed| (typed.value, typed.ty))
                .collect(),
        ))
    }

    fn unit_call(&mut self, who: Option<&Expr>, call: &Expr) -> Option<Call> {
        let who = who.map(|who| Box::new(self.typed(who, Type::CHARACTER)));
        let (unit, name, args) = self.unit_named(call, "scene, ticket, action or interaction")?;
        let signature = &self.schema.units[unit];
        match signature.kind? {
            UnitKind::Scene | UnitKind::Ticket | UnitKind::Action => {}
            UnitKind::Interaction
                if who.is_none()
                    && self.frame.scene.as_ref().is_some_and(|scene| {
                        self.lookup(Space::Scene(scene.id), name) == Some(Symbol::Unit(unit))
                    }) => {}
            kind => {
                let help = match kind {
                    UnitKind::Goal if self.schema.unit_word(unit) == "mission" => "offer it with `briefs`",
                    UnitKind::Goal => "give it to a character with `wants`",
                    UnitKind::Interaction => "an interaction is run only by its own scene, with `do`",
                    _ => "it runs by itself; move the steps that are to be shared to a ticket",
                };
                self.misused(name, Symbol::Unit(unit), "something that can be run from here").help(help);
                return None;
            }
        }
        // Those that are left out are cast, if they can be.
        let needed = signature.params.iter().rposition(|ty| !ty.can_be_cast()).map_or(0, |last| last + 1);
        if !(needed..=signature.params.len()).contains(&args.len()) {
            self.arity(name, args.len(), &signature.params);
            return None;
        }
        let pass = |(index, (arg, &ty)): (usize, (&Expr, &Type))| {
            let given = self.passed(arg, ty).value;
            self.keep_text(&given, ty, Holder::Argument(Some(unit), index), arg.span);
            given
        };
        Some(Call { unit, who, args: args.iter().zip(&signature.params).enumerate().map(pass).collect() })
    }

    fn find(&mut self, find: &tree::Find) -> ir::Find {
        let who = find.who.as_ref().map(|who| self.typed(who, Type::CHARACTER));
        let receptor = |(name, values): &(Name, Vec<Expr>)| Receptor {
            name: self.spelling(*name),
            values: values.iter().map(|value| self.offered(value)).collect(),
        };
        let receptors: Box<[_]> = find.receptors.iter().map(receptor).collect();
        find.receptors
            .iter()
            .for_each(|(name, _)| self.schema.note_use(name.span, ir::Meaning::Offer(name.sym)));
        let pass = |(index, arg): (usize, &Expr)| {
            let typed = self.value(arg, Type::Nothing);
            self.keep_text(&typed.value, typed.ty, Holder::Argument(None, index), arg.span);
            (typed.value, typed.ty)
        };
        let (args, types): (Vec<_>, _) = find.args.iter().enumerate().map(pass).unzip();
        let constant = |receptor: &Receptor| {
            (
                receptor.name,
                receptor.values.iter().map(ir::Expr::constant).collect::<Option<_>>().unwrap_or_default(),
            )
        };
        let scene =
            self.frame.scene.as_ref().filter(|scene| scene.offers && who.is_none()).map(|scene| scene.id);
        let reference = Reference { receptors: receptors.iter().map(constant).collect(), args: types, scene };
        ir::Find { reference: self.reference(&reference), who, receptors, args: args.into() }
    }

    /// The id of a reference, which is added if it is new.
    pub fn reference(&mut self, reference: &Reference) -> ReferenceId {
        self.references.get(reference).copied().unwrap_or_else(|| {
            let id = ReferenceId::at(self.code.references.len());
            self.code.references.push(reference.clone());
            self.references.insert(reference.clone(), id);
            id
        })
    }

    /// A value of an offer or receptor. Words and entities match by their spelling.
    pub fn offered(&mut self, value: &Expr) -> ir::Expr {
        if let ExprKind::Name(sym) = value.kind {
            let name = Name { sym, span: value.span };
            let read = self.lookup(Space::Values, name).is_some_and(|symbol| {
                matches!(symbol, Symbol::State(_) | Symbol::Define(_) | Symbol::Turn)
                    && !self.takes_arguments(symbol)
            });
            if !read && self.local(name).is_none() {
                self.schema.note_use(name.span, ir::Meaning::Offered(sym));
                return ir::Expr::Const(ir::spelling(self.folded(name)));
            }
        }
        match self.in_mode(|mode| mode.draws = false, |checker| checker.cell(value, Type::Nothing)) {
            (cell, ty @ (Type::Word(_) | Type::Entity(_))) => ir::Expr::Spelling(ty, Box::new(cell)),
            (cell, _) => cell,
        }
    }
}
