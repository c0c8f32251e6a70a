//! All that a story's future depends on. A save holds this, and nothing else.

use std::sync::Arc;

use plotwright_dsl::ir::{NONE, UnitId};

use crate::dice::Dice;
use crate::eval::Context;
use crate::persist::{Part, Sweeps};
use crate::script::Scripting;
use crate::store::Store;
use crate::story::Prepared;
use crate::talk::Conversation;
use crate::turn::Clock;
use crate::vm::{Question, Runner, Thread};

/// The state of one playing of a story.
#[derive(Clone)]
pub struct World {
    pub seed: u64,
    pub store: Store,
    /// The turn, the story's dice, and the running thread's slots.
    pub context: Context,
    /// The stream that answers a player's menus by chance, so that giving the same answers gives the same story.
    pub answers: Dice,
    /// How far the turn has got, and the threads that wait for later ones.
    pub clock: Clock,
    /// The thread that is running, if `runner` says that one is.
    pub thread: Thread,
    pub runner: Option<Runner>,
    /// Whether the runner has used up its turn.
    pub spent: bool,
    pub question: Question,
    pub conversation: Conversation,
    /// The entity that text named last in this scene.
    pub last_named: i64,
    /// Once the story is over, its ending's name, if it has one.
    pub ended: Option<Option<Arc<str>>>,
    /// How that ending was worded, if it has `{...}` in it.
    pub ending_title: Option<Arc<str>>,
    /// The places of the faults that have been reported.
    pub reported: Vec<(u32, u32, u32)>,
    /// The goals, plots and rules that used up a whole budget. They rest until the story is edited.
    pub stalled: Vec<UnitId>,
    /// The same for the scripts' hooks, by their place in load order.
    pub stalled_hooks: Vec<usize>,
    /// Saved state that fits nothing in the story as it is now, such as that of a mod which has been taken out.
    pub carried: Vec<Arc<Part>>,
    pub sweeps: Sweeps,
}

impl World {
    /// A world whose entities exist, but have no state yet.
    pub fn new(story: &Prepared, seed: u64) -> Self {
        let mut context = Context::new(Dice::new(seed, 0), Dice::new(seed, 1));
        context.scripting = Scripting::new(story.scripts.clone());
        Self {
            seed,
            store: Store::new(story),
            context,
            answers: Dice::new(seed, 2),
            clock: Clock::default(),
            thread: Thread::default(),
            runner: None,
            spent: false,
            question: Question::default(),
            conversation: Conversation::default(),
            last_named: NONE,
            ended: None,
            ending_title: None,
            reported: Vec::new(),
            stalled: Vec::new(),
            stalled_hooks: Vec::new(),
            carried: Vec::new(),
            sweeps: Sweeps::default(),
        }
    }
}
