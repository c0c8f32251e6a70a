//! The setting of a story's units: all that lowering one reads outside its own text.
//!
//! Places in the source are no part of it, since only mistakes mention those of other declarations.

use std::hash::{Hash, Hasher};

use super::checker::Checker;
use super::function::FUNCTIONS;
use crate::ir::{Schema, Signature};

impl Checker<'_> {
    /// A hash of the setting, once the `define`s and entity lines are lowered.
    pub fn setting(&self) -> u64 {
        let mut bytes = Bytes::default();
        hash_schema(self.schema, &mut bytes);
        (&self.defines, &self.unrooted, Vec::from_iter(&self.doubled)).hash(&mut bytes);
        let kinds = self.code.molds.iter().take(self.schema.kinds.len());
        kinds.for_each(|kind| kind.beliefs.is_empty().hash(&mut bytes));
        self.charts.iter().for_each(|chart| chart.map.hash.hash(&mut bytes));
        // Other names that are excused matter only where there would be a mistake.
        for function in FUNCTIONS {
            self.names.find(function).is_some_and(|sym| self.excused.contains(&sym)).hash(&mut bytes);
        }
        bytes.finish()
    }
}

fn hash_schema(schema: &Schema, hasher: &mut impl Hasher) {
    let Schema {
        // A name keeps its symbol for as long as the compiler lasts.
        names: _,
        kinds,
        scales,
        bands,
        states,
        networks,
        axes,
        entities,
        defines,
        scripts,
        externals,
        grammars,
        units,
        identifiers,
        symbols,
        former,
        words,
        sees,
        log: _,
    } = schema;
    (kinds, scales, bands, states, networks, axes, externals, identifiers, sees).hash(hasher);
    for crowd in entities.chunk_by(|a, b| a.mold == b.mold) {
        (&crowd[0], crowd.len()).hash(hasher);
    }
    for signatures in [defines, scripts, grammars, units] {
        signatures.len().hash(hasher);
        for Signature { name, span: _, built_in, params, returns, kind, records } in signatures {
            (name, built_in, params, returns, kind, records).hash(hasher);
        }
    }
    // Equal maps that were filled in the same order list their entries in the same order.
    (Vec::from_iter(former), Vec::from_iter(words)).hash(hasher);
    for (name, meanings) in symbols {
        let own = meanings.own.map(|(symbol, _, pack)| (symbol, pack));
        (name, own, meanings.built_in.map(|(symbol, _)| symbol)).hash(hasher);
    }
}

/// Gathers what it is given and hashes that at once, which is several times quicker than a field at a time.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        twox_hash::XxHash3_64::oneshot(&self.0)
    }
}
