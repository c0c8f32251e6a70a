//! What a running script can reach, and the lending of it to Rhai's functions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use plotwright_dsl::Program;
use plotwright_dsl::ir::{KindId, Role, Shape, Side, StateId};
use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, Position, Scope};
use scoped_tls_hkt::{ReborrowMut, scoped_thread_local};
use smallvec::SmallVec;

use super::library::Library;
use super::memory::Entered;
use super::sandbox::SANDBOX;
use super::{Callee, Errand, Scripts, blame, meter};
use crate::eval::{Context, Eval, View};
use crate::fault::{Fault, Outcome};
use crate::store::Store;
use crate::turn::Ticket;
use crate::vm::Vm;

/// Scripts that call `script`s through the story, within one another.
const NESTED: usize = 8;
/// The work that calling a script counts as, and that a call of the world from one does.
const CALL_FUEL: i64 = 50;
const SERVICE_FUEL: i64 = 20;

scoped_thread_local!(static mut HOST: for<'a> Host<'a>);

/// What Rhai's functions give.
pub type Answer<T> = Result<T, Box<EvalAltResult>>;

/// All that one call of a script works with.
pub struct Host<'a> {
    pub reach: Reach<'a>,
    pub library: &'a Library,
    pub call: &'a mut Call,
}

/// How much of the story a script may touch.
pub enum Reach<'a> {
    /// A file's top level, which runs before there is a world. The context holds only its fuel.
    Nothing(&'a mut Context),
    /// A `script` function, which sees what the expression that calls it sees.
    Reads(&'a Program, &'a dyn View, &'a mut Context),
    Writes(Vm<'a>),
}

/// How one call is going.
pub struct Call {
    /// The part by which spans know the library's first file.
    pub first: u32,
    /// The file and place at which it began.
    pub start: (usize, Position),
    /// For each of Rhai's levels of call that is under way, the function or loop that it entered last.
    pub within: Vec<(usize, (usize, Position))>,
    /// The functions and loops whose memory is being followed, outermost first.
    pub entered: Vec<Entered>,
    /// What ended it, and where.
    pub stopped: Option<(Fault, (usize, Position))>,
    /// The last thing that the world refused. A script can catch it, as text.
    pub refused: Option<Fault>,
    /// What is to be done when it has returned.
    pub errands: Vec<Errand>,
    /// The tickets of the goals that it dropped, which the journal cannot bring back.
    pub dropped: Vec<Ticket>,
    /// Whether it is too late for errands.
    pub ending: bool,
}

impl Call {
    pub fn new(first: u32, start: (usize, Position)) -> Self {
        Self {
            first,
            start,
            within: Vec::new(),
            entered: Vec::new(),
            stopped: None,
            refused: None,
            errands: Vec::new(),
            dropped: Vec::new(),
            ending: false,
        }
    }

    /// As nearly as is known, where it has got to.
    pub fn place(&self) -> (usize, Position) {
        self.within.last().map_or(self.start, |&(_, place)| place)
    }
}

impl Scripts {
    /// A call of a function that has not begun.
    pub(super) fn prepare(&self, callee: Callee) -> Call {
        Call::new(self.packs[callee.pack].first, self.function(callee).start())
    }

    /// Calls a function with as many of these arguments as it takes.
    pub(super) fn call(
        &self,
        callee: Callee,
        reach: Reach,
        call: &mut Call,
        args: &mut [Dynamic],
    ) -> Outcome<Dynamic> {
        let (library, function, engine) =
            (&*self.packs[callee.pack].library, self.function(callee), &SANDBOX.engine);
        let mut host = Host { reach, library, call };
        host.context().burn(CALL_FUEL)?;
        host.lend(|| {
            let (mut global, mut caches, mut scope) =
                (engine.new_global_runtime_state(), Caches::new(), Scope::new());
            global.lib.extend(library.files[function.file].module.clone());
            let mut args: SmallVec<[_; 4]> = args.iter_mut().take(function.arity).collect();
            EvalContext::new(engine, &mut global, &mut caches, &mut scope, None)
                .call_fn_raw(&function.name, false, false, &mut args)
                .or_else(
                    |error| if let EvalAltResult::Exit(value, _) = *error { Ok(value) } else { Err(error) },
                )
        })
    }
}

impl Host<'_> {
    /// Runs Rhai code with this as its host.
    pub fn lend<T>(mut self, code: impl FnOnce() -> Answer<T>) -> Outcome<T> {
        let (outer, held) = (self.context().scripting.running, self.context().scripting.held);
        if outer.is_some_and(|(depth, _)| depth >= NESTED) {
            return Err(Fault::new(format!("`script`s call one another more than {NESTED} deep here")));
        }
        // A game's thread may have less room than scripts are allowed.
        let room = if outer.is_none() { meter::STACK + meter::STACK / 4 } else { 0 };
        let result = stacker::maybe_grow(room, room, || {
            let (depth, stack) = outer.unwrap_or((0, meter::stack_position()));
            self.context().scripting.running = Some((depth + 1, stack));
            // Some of Rhai's functions panic at odd arguments, and content must never bring the game down.
            HOST.set(self.reborrow_mut(), || catch_unwind(AssertUnwindSafe(code)))
        });
        self.context().scripting.running = outer;
        // A file's constants stay.
        if !matches!(self.reach, Reach::Nothing(_)) {
            self.context().scripting.held = held;
        }
        match result.unwrap_or_else(|_| Err("Rhai could not work this out".into())) {
            Ok(value) if self.call.stopped.is_none() => Ok(value),
            result => Err(blame::fault(result.err(), self.library, self.call)),
        }
    }

    /// Works with the host of the script that is running.
    pub fn with<T>(work: impl FnOnce(&mut Host) -> T) -> T {
        HOST.with(|mut host| work(&mut host))
    }

    /// Does what a script asks of the world, wholly or not at all.
    pub fn serve<T>(work: impl FnOnce(&mut Host) -> Outcome<T>) -> Answer<T> {
        Self::with(|host| {
            let mark = if let Reach::Writes(vm) = &host.reach { vm.world.store.mark() } else { 0 };
            host.context().burn(SERVICE_FUEL).and_then(|()| work(host)).map_err(|fault| {
                if let Reach::Writes(vm) = &mut host.reach {
                    vm.world.store.roll_back(mark);
                }
                host.call.refused.insert(fault).message().into()
            })
        })
    }

    pub fn context(&mut self) -> &mut Context {
        match &mut self.reach {
            Reach::Nothing(context) | Reach::Reads(_, _, context) => context,
            Reach::Writes(vm) => &mut vm.world.context,
        }
    }

    /// Works with an evaluator of what the script sees.
    pub fn read<T>(&mut self, work: impl FnOnce(&mut Eval<Seen>) -> Outcome<T>) -> Outcome<T> {
        let (program, view, context): (_, &dyn View, _) = match &mut self.reach {
            Reach::Nothing(_) => return Err(no_world()),
            Reach::Reads(program, view, context) => (*program, *view, &mut **context),
            Reach::Writes(vm) => (vm.program, &vm.world.store, &mut vm.world.context),
        };
        work(&mut Eval { program, view: &Seen(view), context, base: 0 })
    }

    /// The machine, for a script that may change things. `deed` is what it wants to do.
    pub fn vm(&mut self, deed: &str) -> Outcome<Vm<'_>> {
        match &mut self.reach {
            Reach::Nothing(_) => Err(no_world()),
            Reach::Reads(..) => Err(Fault::new(format!(
                "a function declared with `script` is read-only, so it cannot {deed}"
            ))
            .help("conditions and text may be worked out any number of times; call it with `run` instead")),
            Reach::Writes(vm) => Ok(vm.reborrow()),
        }
    }
}

fn no_world() -> Fault {
    Fault::new("the top level of a script runs when it is loaded, before there is a world")
        .help("move this into a function, such as `fn on_start()`")
}

impl<'a, 'b: 'a> ReborrowMut<'a> for Host<'b> {
    type Result = Host<'a>;

    fn reborrow_mut(&'a mut self) -> Host<'a> {
        let reach = match &mut self.reach {
            Reach::Nothing(context) => Reach::Nothing(context),
            Reach::Reads(program, view, context) => Reach::Reads(program, *view, context),
            Reach::Writes(vm) => Reach::Writes(vm.reborrow()),
        };
        Host { reach, library: self.library, call: self.call }
    }
}

impl Vm<'_> {
    /// The same machine, for a shorter time.
    pub(super) fn reborrow(&mut self) -> Vm<'_> {
        Vm { world: self.world, out: self.out, cache: self.cache, ..*self }
    }
}

/// Any view, so that the world's functions are compiled once for all of them.
pub struct Seen<'a>(&'a dyn View);

#[deny(clippy::missing_trait_methods)]
impl View for Seen<'_> {
    fn get_common(&self, state: StateId, key: &[i64]) -> i64 {
        self.0.get_common(state, key)
    }

    fn is_truth(&self) -> bool {
        self.0.is_truth()
    }

    fn store(&self) -> &Store {
        self.0.store()
    }

    fn get(&self, state: StateId, key: &[i64]) -> i64 {
        self.0.get(state, key)
    }

    fn members(&self, kind: KindId) -> &[u32] {
        self.0.members(kind)
    }

    fn related(&self, state: StateId, side: Side, other: i64) -> Option<&[u32]> {
        self.0.related(state, side, other)
    }

    fn is_common(&self, state: StateId) -> bool {
        self.0.is_common(state)
    }

    fn counted(&self, selector: &Role) -> Option<i64> {
        self.0.counted(selector)
    }

    fn consult(&self, who: i64, statement: Option<(Shape, &[i64])>) {
        self.0.consult(who, statement);
    }

    fn believers(&self) -> &[i64] {
        self.0.believers()
    }

    fn doubts(&self) -> u32 {
        self.0.doubts()
    }

    fn stamp(&self, state: StateId) -> u64 {
        self.0.stamp(state)
    }
}
