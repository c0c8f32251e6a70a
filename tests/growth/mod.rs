//! What must not grow faster than its job: the checking of rules, the roster, and the history.

mod effort;
mod removed;
mod rules;
mod spawned;
