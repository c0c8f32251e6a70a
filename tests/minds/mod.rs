//! Sight, witnessing, beliefs and plans made from them, through the library.

mod last_sight;
mod provenance;
mod sessions;

use crate::support::{passes, story};

#[test]
fn sight_story() {
    passes(&story(include_str!("sight.story")));
}

#[test]
fn secrets_story() {
    passes(&story(include_str!("secrets.story")));
}

#[test]
fn acting_on_beliefs_story() {
    passes(&story(include_str!("acting_on_beliefs.story")));
}

#[test]
fn arrivals_story() {
    passes(&story(include_str!("arrivals.story")));
}

#[test]
fn lies_story() {
    passes(&story(include_str!("lies.story")));
}

#[test]
fn questions_story() {
    passes(&story(include_str!("questions.story")));
}
