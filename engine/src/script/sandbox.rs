//! The Rhai engine, with no files, clock or entropy, and with every limit set. It is built when a story first has a script.

use std::sync::{Arc, LazyLock};

use rhai::packages::{
    BasicArrayPackage, BasicMapPackage, BasicMathPackage, BitFieldPackage, CorePackage, LogicPackage,
    MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, EvalAltResult, Module, ModuleResolver, OptimizationLevel, Position, Token};
use rustc_hash::FxHashMap;

use super::host::{Answer, Host};
use super::{arrays, meter, numbers, probes, read, social, value, write};
use crate::fault::{FUEL, Outcome, TEXT_LENGTH};

/// Functions within one another.
pub const CALLS: usize = 32;
/// Blocks and expressions within one another.
const NESTING: usize = 64;
/// Items in one array or map, with those inside it.
pub const ITEMS: usize = 100_000;
/// Variables in one function.
pub const VARIABLES: usize = 256;
/// Functions in one file, and `import`s that one call carries out.
const FUNCTIONS: usize = 10_000;

pub static SANDBOX: LazyLock<Sandbox> = LazyLock::new(Sandbox::new);

pub struct Sandbox {
    pub engine: Engine,
    /// How many arguments each built-in function can take.
    pub functions: FxHashMap<String, Vec<usize>>,
}

/// A function of the world: its name, the fewest and most arguments that it takes, and what it does with them.
pub type Entry = (&'static str, usize, usize, fn(&mut Host, &Args) -> Outcome<Dynamic>);

/// A function's arguments, with `()` for those left out.
pub type Args = [Dynamic; 4];

impl Sandbox {
    fn new() -> Self {
        let mut engine = Engine::new_raw();
        // All of the standard packages but that of BLOBs.
        CorePackage::new().register_into_engine(&mut engine);
        BitFieldPackage::new().register_into_engine(&mut engine);
        LogicPackage::new().register_into_engine(&mut engine);
        BasicMathPackage::new().register_into_engine(&mut engine);
        BasicArrayPackage::new().register_into_engine(&mut engine);
        BasicMapPackage::new().register_into_engine(&mut engine);
        MoreStringPackage::new().register_into_engine(&mut engine);
        confine(&mut engine);
        watch(&mut engine);
        arrays::register(&mut engine);
        numbers::register(&mut engine);
        value::register(&mut engine);
        [
            read::FUNCTIONS,
            write::FUNCTIONS,
            social::FUNCTIONS,
            super::minds::FUNCTIONS,
            super::talk::FUNCTIONS,
        ]
        .into_iter()
        .flatten()
        .for_each(|entry| register(&mut engine, entry));

        let keywords = [
            ("Fn", 1),
            ("type_of", 1),
            ("is_shared", 1),
            ("is_def_var", 1),
            ("is_def_fn", 2),
            ("is_def_fn", 3),
        ];
        let registered = engine.collect_fn_metadata(
            None,
            |info| Some((info.metadata.name.to_string(), info.metadata.num_params)),
            true,
        );
        let mut functions = FxHashMap::<_, Vec<_>>::default();
        for (name, arity) in registered.into_iter().chain(keywords.map(|(name, arity)| (name.into(), arity)))
        {
            functions.entry(name).or_default().push(arity);
        }
        Self { engine, functions }
    }
}

fn confine(engine: &mut Engine) {
    engine
        .set_module_resolver(Imports)
        // The optimiser would drop dead code unchecked, and call functions while no host is lent.
        .set_optimization_level(OptimizationLevel::None)
        .set_max_operations(FUEL as u64)
        // Rhai counts the way in, and a built-in function at the end, as levels too.
        .set_max_call_levels(CALLS + 2)
        .set_max_expr_depths(NESTING, NESTING)
        .set_max_string_size(TEXT_LENGTH)
        .set_max_array_size(ITEMS)
        .set_max_map_size(ITEMS)
        .set_max_variables(VARIABLES)
        .set_max_functions(FUNCTIONS)
        .set_max_modules(FUNCTIONS)
        .disable_symbol("eval")
        // Rhai does not count curried values towards the size of an array.
        .disable_symbol("curry")
        .register_fn("sleep", |_: i64| -> Answer<()> { Err(ASLEEP.into()) })
        .register_fn("sleep", |_: Dynamic| -> Answer<()> { Err(ASLEEP.into()) })
        .on_print(|text| Host::with(|host| host.print(text)))
        .on_debug(|text, _, _| Host::with(|host| host.print(text)));
}

const ASLEEP: &str = "a script cannot sleep; to pause the stage, use `cue(\"hold\", [seconds])`";

#[expect(deprecated, reason = "Rhai marks these as deprecated to say that they may change")]
fn watch(engine: &mut Engine) {
    engine
        .on_progress(|_| Host::with(meter::operation).err().map(|_| Dynamic::UNIT))
        .on_var(|name, index, context| meter::variable(name, index, &context))
        // Rhai reserves this word, and has no use for it.
        .on_parse_token(|token, _, _| match token {
            Token::Reserved(word) if *word == "spawn" => Token::Identifier(word),
            token => token,
        })
        .register_fn(probes::WEIGHED, |value: Dynamic| meter::charge(&value).map(|_| value));
}

fn register(engine: &mut Engine, &(name, fewest, most, work): &Entry) {
    const NO: Dynamic = Dynamic::UNIT;
    let call = move |args: Args| Host::serve(|host| work(host, &args));
    for arity in fewest..=most {
        match arity {
            0 => engine.register_fn(name, move || call([NO; 4])),
            1 => engine.register_fn(name, move |a| call([a, NO, NO, NO])),
            2 => engine.register_fn(name, move |a, b| call([a, b, NO, NO])),
            3 => engine.register_fn(name, move |a, b, c| call([a, b, c, NO])),
            _ => engine.register_fn(name, move |a, b, c, d| call([a, b, c, d])),
        };
    }
}

/// Gives an `import` the file that it was linked to.
struct Imports;

impl ModuleResolver for Imports {
    fn resolve(&self, _: &Engine, source: Option<&str>, path: &str, at: Position) -> Answer<Arc<Module>> {
        let module = Host::with(|host| {
            let files = &host.library.files;
            files[*files.get(source?.parse::<usize>().ok()?)?.imports.get(path)?].module.clone()
        });
        module.ok_or_else(|| EvalAltResult::ErrorModuleNotFound(path.into(), at).into())
    }
}
