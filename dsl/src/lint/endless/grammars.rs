//! Grammars that never stop expanding.

use rustc_hash::FxHashSet;

use crate::base::Code;
use crate::ir::{GrammarId, Operand, Piece, Text};
use crate::lint::circles::circles;
use crate::lint::mentions::Owner;
use crate::lint::reason::Budget;
use crate::lint::{Findings, Study};

/// Reports the grammars whose every alternative expands them again, sooner or later.
pub fn check(study: &Study, findings: &mut Findings) {
    let (program, budget) = (study.program, Budget::new(study.program));
    let users = |grammar: GrammarId| {
        study.mentions.expansions[grammar].iter().filter_map(|site| match site.owner {
            Owner::Alternative(user, index) => Some((user, index)),
            _ => None,
        })
    };
    let uses = |grammar: GrammarId| users(grammar).map(move |(user, _)| (user, grammar));
    for circle in circles((0..program.code.grammars.len()).map(GrammarId::at).flat_map(uses)) {
        let mut stuck: FxHashSet<_> = circle.iter().copied().collect();
        let own =
            |&id: &GrammarId| (0..program.code.grammars[id].alternatives.len()).map(move |index| (id, index));
        let mut waiting: Vec<_> = circle.iter().flat_map(own).collect();
        while let Some((id, index)) = waiting.pop() {
            if stuck.contains(&id)
                && ends(&program.code.grammars[id].alternatives[index].text, &stuck, &budget)
            {
                stuck.remove(&id);
                waiting.extend(users(id));
            }
        }
        let within = circle
            .iter()
            .flat_map(|&id| uses(id))
            .filter(|(user, id)| stuck.contains(user) && stuck.contains(id));
        for circle in circles(within) {
            let signature = &program.schema.grammars[circle[0]];
            let message = format!(
                "every alternative of the grammar `{}` leads back to it, so it never ends",
                signature.name
            );
            findings.warn(Code::Endless, signature.span, message).help("add an alternative that does not");
        }
    }
}

/// Whether a text can be worded with none of these grammars.
fn ends(text: &Text, stuck: &FxHashSet<GrammarId>, budget: &Budget) -> bool {
    let Text::Pieces(pieces) = text else { return true };
    let any = |texts: &[Text]| texts.iter().any(|text| ends(text, stuck, budget));
    let given = |arg: &Operand| !matches!(arg, Operand::Text(text) if !ends(text, stuck, budget));
    !budget.spend(pieces.len())
        || pieces.iter().all(|piece| match piece {
            Piece::Expand(grammar, args) => !stuck.contains(grammar) && args.iter().all(given),
            Piece::OneOf(texts) | Piece::Plural(_, texts, _) | Piece::Gendered(_, texts) => any(texts),
            Piece::Either(_, texts) => any(&texts[..]),
            Piece::Article(text) | Piece::Capital(text) | Piece::Inflected(_, text) => {
                ends(text, stuck, budget)
            }
            _ => true,
        })
}
