//! Charges a script's work to the story's fuel, and notes where it has got to.
//!
//! Rhai counts copying or searching a large value as one operation, so values are weighed whenever they are used.

use rhai::{
    ASTNode, Array, Blob, Dynamic, EvalAltResult, EvalContext, Expr, FnPtr, ImmutableString, Map, Position,
    Stmt,
};

use super::host::{Answer, Host, Reach};
use super::sandbox::ITEMS;
use crate::fault::{FUEL, Fault, Outcome};

/// The work that one of Rhai's operations counts as.
const OPERATION_FUEL: i64 = 5;
/// The items that count as one unit of work, and the bytes of text that count as one item.
const ITEMS_PER_FUEL: usize = 4;
const ITEM_BYTES: usize = 16;
/// The items that an entry of a map counts as.
const ENTRY: usize = 4;
/// Arrays, maps and closures within one another. Rhai copies and drops them by recursion.
const DEPTH: usize = 64;
/// The bytes of the machine's stack that scripts may take. Only the most tangled reach this before the limit on calls.
pub const STACK: usize = if cfg!(debug_assertions) { 4096 } else { 512 } * 1024;

/// Where the machine's stack stands.
#[inline]
pub fn stack_position() -> usize {
    let here = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&here)).addr()
}

/// Charges for one operation.
pub fn operation(host: &mut Host) -> Answer<()> {
    host.or_stop(|host| {
        let context = host.context();
        match context.scripting.running {
            Some((_, start)) if start.abs_diff(stack_position()) > STACK => Err(super::blame::too_deep()),
            _ => context.burn(OPERATION_FUEL),
        }
    })
}

/// Charges for using a variable, and gives a function the constants of its file.
pub fn variable(name: &str, index: usize, context: &EvalContext) -> Answer<Option<Dynamic>> {
    if let Some(value) = context.scope().get(name) {
        return charge(value).map(|()| None);
    }
    let constant = constant(name, context).filter(|_| index == 0);
    constant.iter().try_for_each(charge)?;
    Ok(constant)
}

fn constant(name: &str, context: &EvalContext) -> Option<Dynamic> {
    context.global_runtime_state().constants.as_ref()?.read().ok()?.get(name).cloned()
}

/// Notes the place of a statement or expression, and charges for the values that it uses other than variables.
pub fn node(node: ASTNode, source: Option<&str>, at: Position, context: &EvalContext) -> Answer<()> {
    let items = match node {
        // Rhai makes these up for the start and end of a function.
        ASTNode::Stmt(Stmt::Noop(_)) => return Ok(()),
        ASTNode::Expr(Expr::StringConstant(text, _)) => text.len() / ITEM_BYTES,
        ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _))
        | ASTNode::Stmt(Stmt::FnCall(call, _))
            if matches!(call.name.as_str(), "pad" | "blob") =>
        {
            ITEMS
        }
        ASTNode::Expr(Expr::Variable(variable, ..)) if !variable.2.is_empty() => {
            let exported = context.iter_imports().find(|(alias, _)| *alias == variable.2.root());
            let value = exported
                .map_or_else(|| constant(&variable.1, context), |(_, module)| module.get_var(&variable.1));
            value.iter().try_for_each(charge)?;
            0
        }
        _ => 0,
    };
    context.this_ptr().into_iter().try_for_each(charge)?;
    Host::with(|host| {
        if let Some(file) = source.and_then(|source| source.parse().ok()).filter(|_| !at.is_none()) {
            host.call.at = (file, at);
        }
        host.call.property = if let ASTNode::Expr(Expr::Property(property, _)) = node {
            Some(property.2.clone())
        } else {
            None
        };
        host.or_stop(|host| match node {
            // What it captured would outlast the call, unseen by saves and shared by every session.
            ASTNode::Stmt(Stmt::Share(shared))
                if matches!(host.reach, Reach::Nothing(_))
                    && shared.iter().any(|(name, _)| context.scope().contains(&name.name)) =>
            {
                Err(Fault::new(
                    "a closure cannot use a variable from outside it while its file is being loaded",
                )
                .help("make it a function, and keep what changes in a connector"))
            }
            _ => host.burn_items(items),
        })
    })
}

fn charge(value: &Dynamic) -> Answer<()> {
    let mut items = 0;
    match weigh(value, 0, &mut items) {
        Ok(()) if items < ITEMS_PER_FUEL => Ok(()),
        weighed => Host::with(|host| host.or_stop(|host| weighed.and_then(|()| host.burn_items(items)))),
    }
}

/// Adds up the items in a value.
fn weigh(value: &Dynamic, depth: usize, items: &mut usize) -> Outcome<()> {
    if depth > DEPTH {
        return Err(Fault::new(format!("arrays, maps and closures are nested more than {DEPTH} deep here")));
    }
    if *items > FUEL as usize {
        return Err(Fault::out_of_fuel());
    }
    let mut inside = |values: &mut dyn Iterator<Item = &Dynamic>, each| {
        for value in values {
            *items += each;
            weigh(value, depth + 1, items)?;
        }
        Ok(())
    };
    if value.is_shared() {
        match value.read_lock::<Dynamic>() {
            Some(value) => return inside(&mut std::iter::once(&*value), 1),
            // Rhai has waited for a lock that this same script holds.
            None => *items += FUEL as usize / ITEMS_PER_FUEL,
        }
    } else if value.is_int() {
    } else if let Some(array) = value.read_lock::<Array>() {
        return inside(&mut array.iter(), 1);
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        *items += text.len() / ITEM_BYTES;
    } else if let Some(map) = value.read_lock::<Map>() {
        return inside(&mut map.values(), ENTRY);
    } else if let Some(closure) = value.read_lock::<FnPtr>() {
        return inside(&mut closure.iter_curry(), 1);
    } else if let Some(blob) = value.read_lock::<Blob>() {
        *items += blob.len() / ITEM_BYTES;
    }
    Ok(())
}

impl Host<'_> {
    /// Charges for making or going through so many items.
    pub fn burn_items(&mut self, items: usize) -> Outcome<()> {
        self.context().burn((items / ITEMS_PER_FUEL) as i64)
    }

    /// Does some work whose failure ends the script, whatever `try` it is in.
    fn or_stop(&mut self, work: impl FnOnce(&mut Self) -> Outcome<()>) -> Answer<()> {
        work(self).map_err(|fault| {
            self.call.stopped.get_or_insert((fault, self.call.at));
            EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
        })
    }
}
