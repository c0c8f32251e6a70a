//! Lays a unit's steps out flat, each before its block, and links each to those that can follow it.

use super::checker::Checker;
use crate::base::{Code, Names, Span, stable_hash};
use crate::ir::{self, Loop, Menu, Op, Outline, Pc};
use crate::syntax::tree::{Item, Line, Step};

impl Checker<'_> {
    /// Lowers the steps in a unit's block. A goal with none has to achieve its `until`.
    pub fn body(&mut self, unit: &Line, until: Option<&ir::Expr>) {
        let start = self.next_pc();
        self.steps(&unit.block);
        if let Some(until) = until.filter(|_| self.next_pc() == start) {
            self.push(Op::Achieve(until.clone()), unit.span, 0);
        }
        let end = self.push(Op::Return, unit.span, 0);
        self.link(start, self.next_pc(), end, false);
    }

    pub fn next_pc(&self) -> Pc {
        Pc::at(self.code.steps.len())
    }

    /// Adds a step with no block.
    pub fn push(&mut self, op: Op, span: Span, hash: u64) -> Pc {
        let pc = self.next_pc();
        let (unit, parent) = (self.frame.unit.unwrap_or_default(), self.frame.parent);
        self.code.steps.push(ir::Step { op, next: pc, inner: pc, otherwise: None });
        self.code.outline.push(Outline { span, hash, unit, parent, end: Pc(pc.0 + 1), follows: false });
        pc
    }

    /// Adds the step of a line.
    pub fn push_line(&mut self, op: Op, line: &Line) -> Pc {
        let hash = self.step_hash(line);
        self.push(op, line.span, hash)
    }

    /// The hash that a line is known again by: that of its `#id`, which must be its own, or else of its text.
    pub fn step_hash(&mut self, line: &Line) -> u64 {
        let Some(id) = line.id() else { return line.hash };
        let hash = stable_hash(&format!("#{}", Names::fold(id)));
        if let Some(first) = self.frame.ids.insert(hash, line.span) {
            self.error(Code::Duplicate, line.span, format!("`#id={id}` is used twice in this declaration"))
                .help("give one of them another id")
                .note("the first is here", first);
        }
        hash
    }

    /// Lowers whatever `work` adds as the block of a step.
    pub fn in_block(&mut self, parent: Pc, work: impl FnOnce(&mut Self)) {
        let outer = self.frame.parent.replace(parent);
        self.in_scope(work);
        self.frame.parent = outer;
        self.code.outline[parent].end = self.next_pc();
    }

    pub fn block(&mut self, parent: Pc, line: &Line) {
        self.in_block(parent, |checker| checker.steps(&line.block));
    }

    pub fn looped(&mut self, sort: Loop, line: &Line) {
        let head = self.push_line(Op::Loop(Box::new(sort)), line);
        let outer = self.frame.within.replace(head);
        self.in_block(head, |checker| {
            checker.steps(&line.block);
            checker.push(Op::Again(head), line.span, 0);
        });
        self.frame.within = outer;
    }

    fn steps(&mut self, lines: &[Line]) {
        // The menu that the next option would join, and what an `elif` or `else` could follow.
        let (mut menu, mut before) = (None, Before::Other);
        for line in lines {
            let step = match &line.item {
                Item::Step(step) => step,
                Item::Broken(names) => {
                    self.frame.excused.extend(names.iter().map(|name| name.sym));
                    self.in_scope(|checker| checker.broken(line));
                    before = Before::If;
                    continue;
                }
                Item::Declaration(declaration) => {
                    let visible = self.frame.scope.len();
                    self.frame
                        .scene
                        .iter_mut()
                        .for_each(|scene| _ = scene.scopes.insert(declaration.name.sym, visible));
                    continue;
                }
                _ => continue,
            };
            if let Step::Option(choice) = step {
                let menu = *menu.get_or_insert_with(|| self.menu(None, line.span, 0));
                self.in_block(menu, |checker| checker.option(menu, choice, line));
                before = Before::MayFail;
                continue;
            }
            menu = None;
            let pc = self.next_pc();
            self.step(step, line);
            if let (Step::Elif(_) | Step::Else, Some(outline)) = (step, self.code.outline.get_mut(pc.index()))
            {
                outline.follows = true;
                if before == Before::Other || before == Before::MayFail && matches!(step, Step::Elif(_)) {
                    let help = "`elif` follows an `if`; `else` also follows a menu, `do`, `goto`, `find`, `achieve`, `briefs` or `walks to`, at the same indent";
                    self.error(
                        Code::Syntax,
                        line.span,
                        format!("this `{}` has nothing to follow", line.keyword),
                    )
                    .help(help);
                }
            }
            before = match step {
                Step::If(_) | Step::Elif(_) => Before::If,
                Step::Do { .. }
                | Step::Goto(_)
                | Step::Find(_)
                | Step::Achieve(_)
                | Step::Briefs(_)
                | Step::Walks(_)
                | Step::Chooses(_) => Before::MayFail,
                _ => Before::Other,
            };
        }
    }

    /// Checks the block of a line that could not be read, for the mistakes of its own that it may have.
    fn broken(&mut self, line: &Line) {
        if !matches!(line.keyword, "spawn" | "interaction" | "on") {
            self.looped(Loop::While(ir::Expr::TRUE), line);
        }
    }

    pub fn menu(&mut self, chooser: Option<ir::Expr>, span: Span, hash: u64) -> Pc {
        self.push(
            Op::Menu(Box::new(Menu { chooser, options: Vec::new(), within: self.frame.within })),
            span,
            hash,
        )
    }

    /// Links the steps from `start` to `end`, which make one block. After its last comes `after`, and so it does
    /// after each one if they are alternatives.
    pub fn link(&mut self, start: Pc, end: Pc, after: Pc, alternatives: bool) {
        let mut pc = start;
        while pc < end {
            let mut next = self.code.outline[pc].end;
            while next < end && self.code.outline[next].follows {
                next = self.code.outline[next].end;
            }
            while pc < next {
                let own_end = self.code.outline[pc].end;
                let (first, step) = (Pc(pc.0 + 1), &mut self.code.steps[pc]);
                step.next = if next < end && !alternatives { next } else { after };
                step.inner = if first < own_end { first } else { step.next };
                step.otherwise = (own_end < next).then_some(own_end);
                if first < own_end {
                    self.link_block(pc, first, own_end);
                }
                pc = own_end;
            }
        }
    }

    fn link_block(&mut self, head: Pc, first: Pc, end: Pc) {
        let (step, outline) = (&mut self.code.steps[head], &self.code.outline);
        let (after, again) = (step.next, Pc(end.0 - 1));
        if let Op::Loop(sort) = &mut step.op
            && let Loop::Shuffle(steps) = &mut **sort
        {
            let children = std::iter::successors(Some(first), |&child| Some(outline[child].end))
                .take_while(|&child| child < again);
            steps.extend(children.filter(|&child| !outline[child].follows));
            self.link(first, again, again, true);
            self.code.steps[again].next = after;
        } else {
            let alternatives = matches!(step.op, Op::Menu(_));
            self.link(first, end, after, alternatives);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Before {
    If,
    /// A menu or a call.
    MayFail,
    Other,
}
