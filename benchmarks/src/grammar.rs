//! Workload C: sentences from a grammar four levels deep.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use rand::rngs::SmallRng;

use crate::bench::Bench;
use crate::ours::Ours;
use crate::prose::chance;
use crate::reader::{Reader, Teller, ensure_alike};
use crate::report::{Row, Target, Unit};

/// Each rule's alternatives, in Tracery's notation. A clause always has seven words.
const RULES: [(&str, &str); 7] = [
    (
        "sentence",
        "#clause.capitalize#; #clause#.|#clause.capitalize#, #clause#!|#clause.capitalize#: #clause#.",
    ),
    (
        "clause",
        "#phrase# #verb# #phrase#|#phrase# #adverb# #verb# the #noun#|#phrase# #verb# #noun.a# #adverb#",
    ),
    ("phrase", "#adjective.a# #noun#|the #adjective# #noun#|every #adjective# #noun#"),
    ("adjective", "amber|brave|crooked|eager|faded|gentle|idle|lonely|old|silent"),
    ("noun", "anchor|baker|crow|engine|ferry|goat|island|lantern|otter|tailor"),
    ("verb", "admires|blames|chases|follows|greets|hides|mends|paints|trusts|wakes"),
    ("adverb", "boldly|calmly|dimly|gladly|kindly|loudly|often|rarely|slowly|warily"),
];

/// Times making sentences.
pub fn play(bench: &Bench) -> Result<Vec<Row>> {
    let mut ours = Ours::start(bench, story())?;
    let said = audit(&mut ours).context("Plotwright")?;
    let mut peer = bench.peer(Tracery::start)?;
    if let Some(peer) = &mut peer {
        ensure_alike(&said, &audit(peer).context("the peer")?)?;
    }
    let (ours, peer) = bench.rates(&mut ours, peer)?;
    Ok(vec![Row {
        title: "C: grammar".to_owned(),
        unit: Unit::PerSecond("sentences"),
        ours,
        peer: peer.map(|rate| ("tracery", rate)),
        target: Some(Target::Times(10.0)),
    }])
}

/// A sample of sentences, checked to differ and to have 14 words, a capital and the right articles.
fn audit(teller: &mut impl Teller) -> Result<Vec<String>> {
    let sentences = teller.sample(1_000)?;
    for sentence in &sentences {
        let words: Vec<_> = sentence.split(' ').collect();
        let articles_fit = words.windows(2).all(|pair| {
            let wrong = if pair[1].starts_with(['a', 'e', 'i', 'o', 'u']) { "a" } else { "an" };
            !pair[0].eq_ignore_ascii_case(wrong)
        });
        let right = words.len() == 14 && sentence.starts_with(char::is_uppercase) && articles_fit;
        ensure!(right, "{sentence:?} is malformed");
    }
    ensure!(BTreeSet::from_iter(&sentences).len() > 990, "the sentences repeat themselves");
    Ok(sentences)
}

fn story() -> String {
    let mut text = "plot main\n  repeat\n    repeat 100\n      \"{sentence}\"\n    wait\n".to_owned();
    for (name, alternatives) in RULES {
        text += &format!("\ngrammar {name}\n");
        text.extend(alternatives.split('|').map(|alternative| format!("  \"{}\"\n", translate(alternative))));
    }
    text
}

/// Tracery's notation in Plotwright's, where a value that begins a sentence gets its capital unasked.
fn translate(alternative: &str) -> String {
    let piece = |(position, piece): (usize, &str)| match piece.strip_suffix(".a") {
        _ if position % 2 == 0 => piece.to_owned(),
        Some(rule) => format!("{{a({rule})}}"),
        None => format!("{{{}}}", piece.trim_end_matches(".capitalize")),
    };
    alternative.split('#').enumerate().map(piece).collect()
}

struct Tracery {
    grammar: tracery::Grammar,
    origin: String,
    chance: SmallRng,
}

impl Tracery {
    fn start() -> Result<Self> {
        let grammar = tracery::Grammar::from_map(RULES.map(|(name, rule)| (name, rule.split('|'))))?;
        Ok(Self { grammar, origin: "sentence".to_owned(), chance: chance() })
    }
}

impl Teller for Tracery {
    fn tell(&mut self, reader: &mut Reader) -> Result<()> {
        // `flatten` would copy the whole grammar for each sentence.
        reader.line(&self.grammar.execute(&self.origin, &mut self.chance)?);
        Ok(())
    }
}
