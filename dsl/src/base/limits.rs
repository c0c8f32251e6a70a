//! The sizes past which content is refused. `docs/limits.md` lists them for writers.

/// Bytes in one story, script or translation.
pub const FILE_BYTES: u64 = 32 << 20;
/// Top-level declarations in all of a story's packs.
pub const DECLARATIONS: usize = 250_000;
/// Lines in them, not counting blank ones and comments.
pub const LINES: usize = 1_000_000;
/// Names, numbers, texts and other terms in them.
pub const TERMS: usize = 3_000_000;
/// Ties in their networks' tables.
pub const TIES: usize = 3_500_000;
/// Bytes in one line, with the lines that it goes on to.
pub const LINE: usize = 250_000;
/// Bytes in one name. A crowd has a copy of its name for each member.
pub const NAME: usize = 200;
/// Blocks within blocks, and brackets or texts within one another.
pub const NESTING: usize = 40;
/// Operators and dots in one chain, such as `a + b + c`. `&` and `|` have no limit.
pub const CHAIN: usize = 100;
/// How deep an expression goes, counting the `define`s that it calls.
pub const DEPTH: usize = 128;
/// Parameters or roles of one declaration.
pub const ROLES: usize = 32;
/// Entities in a story, removed ones included.
pub const ENTITIES: usize = 2_000_000;
/// How far a tile of a map can be from its origin, across or down.
pub const COORDINATE: i32 = 1_000_000_000;
/// Errors reported in one run.
pub const ERRORS: usize = 500;
/// Completions that an editor is given at once.
pub const SUGGESTIONS: usize = 500;

/// Whether there is time to look among so many names for what was meant, after so many other searches.
pub fn may_suggest(searches: usize, names: usize) -> bool {
    searches <= ERRORS && searches * names <= 2_000_000
}
