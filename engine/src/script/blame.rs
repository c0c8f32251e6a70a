//! Turns Rhai's errors into faults, at the line of the script and in a writer's words.

use std::fmt::Display;

use rhai::{EvalAltResult, ParseErrorType, Position};

use super::host::Call;
use super::library::Library;
use super::sandbox::{CALLS, ITEMS, VARIABLES};
use crate::fault::{Fault, TEXT_LENGTH};

/// How many of the functions that led to an error are named.
const CALLERS: usize = 4;

/// The fault of a call that failed.
pub fn fault(error: Option<Box<EvalAltResult>>, library: &Library, call: &mut Call) -> Fault {
    let span = |(file, at): (usize, Position)| library.files[file].span(at, call.first);
    let written = |file: usize, at: Position| {
        (!at.is_none()).then(|| (file, library.files[file].additions.written(at)))
    };
    let (mut error, mut file, mut callers) = (error, call.start.0, Vec::new());
    let mut innermost = None;
    while let Some(outer) = error.take() {
        match *outer {
            EvalAltResult::ErrorInFunctionCall(_, source, inner, at) => {
                callers.extend(written(file, at));
                (error, file) = (
                    Some(inner),
                    source.parse().ok().filter(|&own| own < library.files.len()).unwrap_or(file),
                );
            }
            other => innermost = Some(other),
        }
    }
    let (fault, place) = match (call.stopped.take(), innermost) {
        (Some(stopped), _) => stopped,
        (None, Some(mut error)) => {
            // A limit's error has by now been given the place of the outermost call.
            let place = written(file, error.take_position()).filter(|_| !error.is_system_exception());
            (reworded(&error, call.refused.take()), place.unwrap_or(call.place()))
        }
        (None, None) => (Fault::new("this script failed"), call.place()),
    };
    callers.dedup();
    let callers = callers.into_iter().rev().filter(|&caller| caller != place).take(CALLERS);
    callers.fold(fault.called_at(span(place)), |fault, caller| fault.called_at(span(caller)))
}

fn reworded(error: &EvalAltResult, refused: Option<Fault>) -> Fault {
    match error {
        EvalAltResult::ErrorRuntime(thrown, _) => match (thrown.to_string(), refused) {
            (message, Some(fault)) if fault.message() == message => fault,
            (message, _) if message.is_empty() => Fault::new("this script gave up with `throw`"),
            (message, _) => Fault::new(message),
        },
        EvalAltResult::ErrorStackOverflow(_) => too_deep(),
        EvalAltResult::ErrorTooManyOperations(_) => Fault::out_of_fuel(),
        EvalAltResult::ErrorTooManyVariables(_) => {
            Fault::new(format!("this function has more than {VARIABLES} variables"))
        }
        EvalAltResult::ErrorDataTooLarge(..) => Fault::new("this value has grown too large")
            .help(format!("one value can hold {ITEMS} items and {TEXT_LENGTH} bytes of text")),
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            Fault::new(format!("there is no function or operator for these types: {call}"))
                .help("`()` is the story's `none`")
        }
        EvalAltResult::ErrorDotExpr(message, _) if message.ends_with("'()'") => {
            Fault::new("this asks for a property of `()`, which is the story's `none`")
                .help("test for it with `!= ()`, or write `?.`")
        }
        _ => Fault::new(lowered(error)),
    }
}

/// The likely fix for a mistake of syntax.
pub fn hint(error: &ParseErrorType) -> Option<String> {
    Some(match error {
        ParseErrorType::AssignmentToInvalidLHS(_) => {
            "give it a name first, as in `let ann = entity(\"ann\"); ann.bank = 5;`".into()
        }
        ParseErrorType::Reserved(word) => {
            format!("Rhai keeps this word for itself; a connector of that name is `who[\"{word}\"]`")
        }
        _ => return None,
    })
}

pub fn too_deep() -> Fault {
    Fault::new("functions call one another too deeply here")
        .help(format!("the limit is {CALLS}; look for a function that calls itself with no way out"))
}

/// One of Rhai's messages, without the capital that the engine's own do not have.
pub fn lowered(message: &impl Display) -> String {
    let mut message = message.to_string();
    message.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    message
}
