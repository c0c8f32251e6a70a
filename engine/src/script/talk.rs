//! The functions for talk.

use plotwright_dsl::ir::{NONE, Type, Verb};
use rhai::Dynamic;

use super::host::Host;
use super::sandbox::Entry;
use crate::fault::{Fault, Outcome};
use crate::talk::{Pair, Query};

pub const FUNCTIONS: &[Entry] = &[
    ("tell", 3, 3, |host, [who, hearer, what, _]| talk(host, Verb::Tells, who, Some(hearer), Some(what))),
    ("announce", 2, 2, |host, [who, what, ..]| talk(host, Verb::Says, who, None, Some(what))),
    ("ask", 3, 3, |host, [who, hearer, what, _]| talk(host, Verb::Asks, who, Some(hearer), Some(what))),
    ("gossip", 2, 2, |host, [who, hearer, ..]| talk(host, Verb::Gossips, who, Some(hearer), None)),
];

fn talk(
    host: &mut Host,
    verb: Verb,
    speaker: &Dynamic,
    hearer: Option<&Dynamic>,
    statement: Option<&Dynamic>,
) -> Outcome<Dynamic> {
    let (pair, query) = host.read(|eval| {
        let listener = hearer.map_or(Ok(NONE), |hearer| eval.some(hearer, Type::CHARACTER))?;
        let query = statement.map(|statement| eval.statement_in(statement)).transpose()?.map(|statement| {
            // In a question, `()` stands for the `?`.
            let open = statement.cells.iter().position(|&cell| cell == NONE).filter(|_| verb == Verb::Asks);
            Query { statement, open }
        });
        Ok((Pair { speaker: eval.some(speaker, Type::CHARACTER)?, listener }, query))
    })?;
    let mut vm = host.vm("talk")?;
    if verb == Verb::Asks && vm.is_driven(pair.listener)? {
        return Err(Fault::new("a script cannot wait for a player's answer")
            .help("`play` a scene that asks the question"));
    }
    vm.converse(pair, verb, query).map(|_| Dynamic::UNIT)
}
