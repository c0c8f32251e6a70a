//! The state of checking one body after another, and the frame of the one in hand.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::command::Spawned;
use super::declare::Bodies;
use super::define::Defines;
use super::reuse::Lowered;
use super::scene::SceneScope;
use super::translation::Translator;
use super::worded::Flows;
use crate::base::{Code, Names, Problem, Sources, Span, Sym};
use crate::ir::{self, KindId, Local, LocalUse, Pc, Reference, ReferenceId, Schema, Slot, Type, UnitId};
use crate::syntax::Parts;
use crate::syntax::tree::Name;
use crate::translation::Grammars;

/// Checks bodies against a schema and lowers them to code.
pub struct Checker<'a> {
    pub schema: &'a Schema,
    /// The schema's names, and for a command those that only it has.
    pub names: &'a Names,
    pub sources: &'a Sources,
    pub problems: &'a mut Vec<Problem>,
    pub code: ir::Code,
    /// Where the values are kept as they are checked, if that is wanted.
    pub quotes: Option<&'a mut ir::Quotes>,
    pub frame: Frame,
    pub defines: Defines<'a>,
    pub references: FxHashMap<Reference, ReferenceId>,
    /// Names that an unreadable line may have declared.
    pub excused: FxHashSet<Sym>,
    /// Names that are declared twice, so that their uses cannot be judged.
    pub doubled: FxHashSet<Sym>,
    pub unrooted: Vec<KindId>,
    pub likeliest: super::name::Likeliest,
    /// The maps of the `map` lines so far.
    pub charts: Vec<ir::Chart>,
    /// How deep the expression in hand is, and the deepest that it has been.
    pub depth: usize,
    pub deepest: usize,
    pub translator: Translator<'a>,
    pub flows: Flows,
    /// The names of the locals that have been bound after the first [`FEW_LOCALS`] of a scope.
    pub late_locals: FxHashSet<Sym>,
    /// For a line that is given to a running story, its spawned entities.
    pub spawned: Option<Spawned<'a>>,
}

/// So many locals are searched for any name. In a body with thousands, the rest are not searched in vain.
pub const FEW_LOCALS: usize = 64;

/// The names and circumstances of one body.
#[derive(Default)]
pub struct Frame {
    /// How many slots are taken. None is used twice, so a slot only ever holds one type.
    pub slots: u32,
    pub scope: Vec<Binding>,
    /// What `self` is.
    pub myself: Option<(Slot, Type)>,
    pub mode: Mode,
    pub unit: Option<UnitId>,
    /// The named slots so far that a save has to keep.
    pub locals: Vec<Local>,
    /// The step whose block is in hand, and the innermost loop.
    pub parent: Option<Pc>,
    pub within: Option<Pc>,
    pub scene: Option<Box<SceneScope>>,
    /// The `#id`s so far.
    pub ids: FxHashMap<u64, Span>,
    /// Names that an unreadable line of this body may have bound.
    pub excused: Vec<Sym>,
    /// The values that the `expect` in hand compares.
    pub watched: Option<Vec<(Span, ir::Expr, Type)>>,
    /// Whether a script is called.
    pub scripted: bool,
    /// Whether what is in hand only chooses words, and whether it is part of a translation.
    pub cosmetic: bool,
    pub translated: bool,
}

#[derive(Clone, Copy)]
pub struct Binding {
    pub name: Name,
    pub slot: Slot,
    pub ty: Type,
    /// Whether `let` made it, so that an effect may change it.
    pub changes: bool,
    /// Whether it holds a display name or generated text.
    pub worded: bool,
}

/// What may be written in the place in hand.
#[derive(Clone, Copy, Default)]
pub struct Mode {
    /// `random` and `chance`.
    pub draws: bool,
    /// `speaker` and `listener`.
    pub wording: bool,
    /// A bare connector for `self`'s own.
    pub own: bool,
    /// No script, as the planner reads this.
    pub planned: bool,
}

impl<'a> Checker<'a> {
    pub fn new(schema: &'a Schema, sources: &'a Sources, problems: &'a mut Vec<Problem>) -> Self {
        let (code, frame, defines, references, excused, doubled, unrooted) = Default::default();
        Self {
            schema,
            names: &schema.names,
            sources,
            problems,
            code,
            quotes: None,
            frame,
            defines,
            references,
            excused,
            doubled,
            unrooted,
            charts: Vec::new(),
            likeliest: FxHashMap::default(),
            depth: 0,
            deepest: 0,
            translator: Translator::default(),
            flows: Flows::default(),
            late_locals: FxHashSet::default(),
            spawned: None,
        }
    }

    /// Lowers every body, and returns the code with the type of each `define` and the translation's grammars.
    pub fn lower(
        mut self,
        mut bodies: Bodies<'a>,
        parts: &Parts,
        lowered: &mut Lowered,
    ) -> (ir::Code, Vec<Type>, Grammars) {
        self.excused = std::mem::take(&mut bodies.excused);
        self.doubled = std::mem::take(&mut bodies.doubled);
        self.unrooted = std::mem::take(&mut bodies.unrooted);
        self.code.texts = std::mem::take(&mut bodies.texts);
        self.code.excesses = std::mem::take(&mut bodies.excesses);
        self.translator = std::mem::take(&mut bodies.translator);
        let returns = self.lower_defines(&bodies);
        bodies.grammars.iter().enumerate().for_each(|(index, &declared)| self.grammar(index, declared));
        self.stand_ins(&bodies.externals);
        self.settle_talk();
        self.molds(&bodies);
        self.units(&bodies.units, parts, lowered);
        bodies.known.iter().for_each(|&declared| self.known(declared));
        self.code.minded |= self.schema.states.iter().any(|state| state.veil != ir::Veil::Common);
        bodies.always.iter().for_each(|&declared| self.always(declared));
        self.code.index_traits();
        self.settle_space();
        self.settle_worded();
        self.keep_owners(&bodies);
        let grammars = self.translated_grammars();
        (self.code, returns, grammars)
    }

    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Problem {
        self.problems.push_mut(Problem::new(code, span, message))
    }

    /// The source text of a span, as a writer would quote it.
    pub fn quote(&self, span: Span) -> String {
        const LONGEST: usize = 60;
        let text = self.sources.text(span);
        match text.char_indices().find(|&(at, c)| at >= LONGEST || c == '\n') {
            Some((cut, _)) => format!("`{}...`", text[..cut].trim_end()),
            None => format!("`{text}`"),
        }
    }

    pub fn spelt(&self, name: Name) -> Arc<str> {
        self.sources.text(name.span).into()
    }

    pub fn folded(&self, name: Name) -> &'a str {
        self.names.folded(name.sym)
    }

    /// The cell of a word that needs no declaration.
    pub fn spelling(&self, name: Name) -> i64 {
        self.schema.note_use(name.span, ir::Meaning::Label(name.sym));
        ir::spelling(self.folded(name))
    }

    /// Works in a frame of its own, and returns the result with that frame's size.
    pub fn in_frame<T>(&mut self, mode: Mode, work: impl FnOnce(&mut Self) -> T) -> (T, u32) {
        let outer = std::mem::replace(&mut self.frame, Frame { mode, ..Frame::default() });
        let result = work(self);
        (result, std::mem::replace(&mut self.frame, outer).slots)
    }

    /// Works with what may be written changed.
    pub fn in_mode<T>(&mut self, change: impl FnOnce(&mut Mode), work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.frame.mode;
        change(&mut self.frame.mode);
        let result = work(self);
        self.frame.mode = outer;
        result
    }

    /// Works with names that are forgotten afterwards.
    pub fn in_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.frame.scope.len();
        let result = work(self);
        self.frame.scope.truncate(outer);
        result
    }

    pub fn new_slot(&mut self) -> Slot {
        self.frame.slots += 1;
        Slot(self.frame.slots - 1)
    }

    pub fn bind(&mut self, name: Name, ty: Type) -> Slot {
        let slot = self.new_slot();
        let binding = Binding { name, slot, ty, changes: false, worded: false };
        self.late_locals.extend((self.frame.scope.len() >= FEW_LOCALS).then_some(name.sym));
        self.frame.scope.push(binding);
        self.note_local(name, binding);
        slot
    }

    /// Binds a role or parameter, which must differ in name from the others.
    pub fn bind_param(&mut self, name: Name, ty: Type) -> Slot {
        if let Some(first) =
            self.frame.scope.iter().find(|other| other.name.sym == name.sym).map(|other| other.name.span)
        {
            self.error(
                Code::Duplicate,
                name.span,
                format!("{} is already a role or parameter here", self.quote(name.span)),
            )
            .help("give it another name; in an `extend`, `replace cast` changes a role")
            .note("the first is here", first);
        }
        self.bind(name, ty)
    }

    /// Has saves keep the slot that was bound last.
    pub fn keep_last(&mut self, bound: Option<Pc>) {
        if let Some(&Binding { name, slot, ty, .. }) = self.frame.scope.last() {
            self.frame.locals.push(Local { name: name.sym, usage: LocalUse::Value, slot, ty, bound });
        }
    }

    /// Makes the next slot `self`.
    pub fn bind_self(&mut self, ty: Type) {
        self.frame.myself = Some((self.new_slot(), ty));
    }
}
