//! Checks and lowers `define`s, each before the first thing that calls it, since its type comes from its body.

use std::hash::{Hash, Hasher};

use super::checker::{Checker, Mode};
use super::declare::{Bodies, Declared, MoldBody};
use super::expr::Typed;
use crate::base::{Code, Span};
use crate::ir::{
    self, Address, Always, Define, DefineId, NONE, Operand, Piece, Program, Slot, Space, StateId, Symbol,
    Type,
};
use crate::syntax::tree::{Expr, Form, Item, Name, Trait};

/// The `define`s, as far as they are lowered.
#[derive(Default)]
pub struct Defines<'a> {
    progress: Vec<Progress<'a>>,
    /// One that is made up, after all the others, where some `exits` have an `if`: whether a way is open.
    open_exit: Option<DefineId>,
}

enum Progress<'a> {
    Declared(Declared<'a>),
    Exits(Vec<GuardedExit<'a>>),
    Begun,
    Done(Summary),
}

/// What a caller needs to know.
#[derive(Clone, Copy, Hash)]
struct Summary {
    ty: Type,
    constant: Option<i64>,
    worded: bool,
    depth: usize,
    scripted: bool,
    may_fault: bool,
}

struct GuardedExit<'a> {
    kind: ir::KindId,
    members: Option<(i64, i64)>,
    to: &'a [Name],
    guard: &'a Expr,
}

impl Summary {
    fn of(define: &Define, ty: Type) -> Self {
        let cell = if let Operand::Cell(cell) = &define.body { Some(cell) } else { None };
        Self {
            ty,
            constant: cell.and_then(ir::Expr::constant),
            worded: cell.is_none(),
            depth: define.depth,
            scripted: define.scripted,
            may_fault: define.may_fault,
        }
    }
}

/// By all that their callers can tell of them.
impl Hash for Defines<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.open_exit.hash(hasher);
        for progress in &self.progress {
            if let Progress::Done(summary) = progress { Some(summary) } else { None }.hash(hasher);
        }
    }
}

impl Defines<'_> {
    /// Those of a finished program.
    pub fn of(program: &Program) -> Self {
        let (declared, all) = (&program.schema.defines, &program.code.defines);
        let types = declared.iter().map(|signature| signature.returns).chain([Type::Bool]);
        let progress =
            all.iter().zip(types).map(|(define, ty)| Progress::Done(Summary::of(define, ty))).collect();
        Self { progress, open_exit: (all.len() > declared.len()).then_some(DefineId::at(declared.len())) }
    }
}

impl<'a> Checker<'a> {
    /// Lowers them all, and returns their types.
    pub fn lower_defines(&mut self, bodies: &Bodies<'a>) -> Vec<Type> {
        self.defines.progress = bodies.defines.iter().map(|&declared| Progress::Declared(declared)).collect();
        let guarded: Vec<_> = bodies.molds.iter().flat_map(guarded_exits).collect();
        if !guarded.is_empty() {
            self.defines.open_exit = Some(DefineId::at(bodies.defines.len()));
            self.defines.progress.push(Progress::Exits(guarded));
        }
        let count = self.defines.progress.len();
        self.code.defines.resize_with(count, || Define {
            body: Operand::Cell(ir::Expr::Const(NONE)),
            slots: 0,
            depth: 0,
            scripted: false,
            may_fault: false,
        });
        let types = (0..count)
            .map(|index| self.summary(DefineId::at(index)).map_or(Type::Unknown, |summary| summary.ty))
            .collect();
        self.code.active = self.standard("active", &[Type::CHARACTER], Type::Bool);
        self.code.open_exit = self.defines.open_exit;
        self.code.regards = ["likes", "dislikes"]
            .map(|name| self.standard(name, &[Type::CHARACTER, Type::CHARACTER], Type::Bool));
        types
    }

    /// A `define` of `std` that the engine itself calls, unless it is missing or simply true.
    pub fn standard(&mut self, name: &str, args: &[Type], returns: Type) -> Option<DefineId> {
        let Some(Symbol::Define(id)) = self.schema.recall(Space::Values, name, true) else { return None };
        let (signature, summary) = (&self.schema.defines[id], self.summary(id)?);
        let takes =
            |(&arg, &param): (&Type, &Type)| param == arg || matches!(param, Type::ENTITY | Type::Unknown);
        if !self.fits(summary.ty, returns)
            || signature.params.len() != args.len()
            || !args.iter().zip(&signature.params).all(takes)
        {
            // Its other uses in `std` are not mistakes of their own.
            self.defines.progress[id] = Progress::Done(Summary { ty: Type::Unknown, ..summary });
            let takes = if args.len() == 1 { "one character" } else { "two characters" };
            self.error(
                Code::Type,
                signature.span,
                format!(
                    "the engine calls `{name}`, so it must take {takes} and be {}",
                    self.schema.describe(returns)
                ),
            );
        }
        (name != "active" || summary.constant != Some(1)).then_some(id)
    }

    /// Lowers a `define` if that has not been done. There is no summary while it is being done.
    fn summary(&mut self, id: DefineId) -> Option<Summary> {
        let work = match self.defines.progress[id] {
            Progress::Done(summary) => return Some(summary),
            _ => std::mem::replace(&mut self.defines.progress[id], Progress::Begun),
        };
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let (body, slots) = self.in_frame(Mode::default(), |checker| {
            let body = match work {
                Progress::Declared(declared) if let Form::Define(body) = &declared.head.form => {
                    checker.bind_params(declared, &checker.schema.defines[id].params);
                    let typed = checker.value(body, Type::Nothing);
                    checker.keep_text(&typed.value, typed.ty, super::worded::Holder::Define(id), body.span);
                    typed
                }
                Progress::Exits(exits) => Typed::cell(checker.open_exit(&exits), Type::Bool),
                _ => return None,
            };
            Some((body, checker.frame.scripted))
        });
        let deepest = std::mem::replace(&mut self.deepest, outer);
        if deepest > crate::base::limits::DEPTH && self.depth > 0 {
            self.deepest = deepest;
        }
        let (Typed { value: body, ty }, scripted) = body?;
        // One that is too deep has been reported, and its callers need not be.
        let depth = if deepest > crate::base::limits::DEPTH { 0 } else { deepest - self.depth };
        let may_fault = matches!(&body, Operand::Cell(cell) if cell.may_fault(&self.code.defines));
        self.code.defines[id] = Define { body, slots, depth, scripted, may_fault };
        self.defines.progress[id] = Progress::Done(Summary::of(&self.code.defines[id], ty));
        self.summary(id)
    }

    pub fn call_define(&mut self, id: DefineId, name: Name, args: &[Expr], span: Span) -> Option<Typed> {
        let params = &self.schema.defines[id].params;
        let Some(summary) = self.summary(id) else {
            let message = format!("{} depends on itself", self.quote(name.span));
            self.error(Code::Type, name.span, message)
                .help("a `define` may not call itself, even through another");
            return None;
        };
        self.reach(summary.depth, span).then_some(())?;
        if summary.scripted {
            self.scripted(name);
        }
        if summary.worded {
            return Some(Typed::worded(Piece::Define(id, self.operands(name, args, params)?)));
        }
        let args = self.cells(name, args, params)?;
        Some(Typed::cell(summary.constant.map_or(ir::Expr::Define(id, args), ir::Expr::Const), summary.ty))
    }

    /// Reads a cell. An exit that has an `if` is there only while that holds.
    pub fn read(&mut self, address: Address, span: Span) -> ir::Expr {
        let open = self.defines.open_exit.filter(|_| address.state == StateId::EXIT);
        match open.map(|open| self.summary(open)) {
            Some(Some(summary)) => _ = self.reach(summary.depth, span),
            Some(None) => {
                _ = self.error(Code::Type, span, "the `if` of an `exits` line cannot depend on `exit`")
            }
            None => {}
        }
        address.read(open)
    }

    fn open_exit(&mut self, exits: &[GuardedExit]) -> ir::Expr {
        self.frame.slots = 2;
        self.frame.mode = Mode { own: true, planned: true, ..Mode::default() };
        let mut shut = Vec::new();
        for (exit, (here, there)) in
            exits.iter().flat_map(|exit| [(exit, (Slot(0), Slot(1))), (exit, (Slot(1), Slot(0)))])
        {
            self.frame.myself = Some((here, Type::Entity(exit.kind)));
            let own = Box::new(ir::Expr::Local(here));
            let declares = match exit.members {
                Some((first, last)) => ir::Expr::Within(own, first, last),
                None => ir::Expr::Is(own, exit.kind),
            };
            let leads = std::iter::once(ir::Expr::Local(there))
                .chain(exit.to.iter().map(|&name| self.place_named(name)))
                .collect();
            shut.push(ir::Expr::all([
                declares,
                ir::Expr::Among(leads),
                ir::Expr::Not(Box::new(self.condition(exit.guard))),
            ]));
        }
        ir::Expr::Not(Box::new(ir::Expr::Any(shut.into())))
    }

    pub fn bind_params(&mut self, declared: Declared, types: &[Type]) {
        declared.head.params.iter().zip(types).for_each(|(&(name, _), &ty)| _ = self.bind_param(name, ty));
    }

    /// Lowers what follows the `=` of each `external`.
    pub fn stand_ins(&mut self, externals: &[Declared]) {
        for (declared, &id) in externals.iter().zip(&self.schema.externals) {
            let Form::External { stand_in: Some(value), .. } = &declared.head.form else { continue };
            let signature = &self.schema.scripts[id];
            let ((body, scripted), slots) = self.in_frame(Mode::default(), |checker| {
                checker.bind_params(*declared, &signature.params);
                (checker.typed(value, signature.returns), checker.frame.scripted)
            });
            // This also keeps it from calling itself.
            if scripted {
                self.error(Code::Type, value.span, "a stand-in cannot call a `script` or an `external`")
                    .help("work it out from facts and connectors, which a test can set");
            }
            self.code.stand_ins.insert(id, (body, slots));
        }
    }

    pub fn always(&mut self, declared: Declared) {
        let Form::Always(title, condition) = &declared.head.form else { return };
        let (condition, slots) = self.in_frame(Mode::default(), |checker| checker.condition(condition));
        self.code.always.push(Always { title: title.clone(), span: declared.line.span, condition, slots });
    }
}

fn guarded_exits<'a>(mold: &MoldBody<'a>) -> impl Iterator<Item = GuardedExit<'a>> {
    mold.declared.into_iter().flat_map(|declared| &declared.line.block).filter_map(|line| match &line.item {
        Item::Trait(quirk) if let (Trait::Exits(to), Some(guard)) = &**quirk => {
            Some(GuardedExit { kind: mold.kind, members: mold.members, to, guard })
        }
        _ => None,
    })
}
