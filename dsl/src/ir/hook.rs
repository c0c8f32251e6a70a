//! The Rhai functions that the engine calls by their names.

/// A moment at which scripts are called unasked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the hook of that name")]
pub enum Hook {
    Start,
    Turn,
    Scene,
    Action,
    End,
}

/// Each hook's name and parameters. A script may leave out the last ones.
pub const HOOKS: [(Hook, &str, &[&str]); 5] = [
    (Hook::Start, "on_start", &[]),
    (Hook::Turn, "on_turn", &["turn"]),
    (Hook::Scene, "on_scene", &["name", "cast"]),
    (Hook::Action, "on_action", &["name", "actor", "args"]),
    (Hook::End, "on_end", &["ending"]),
];
