//! A program made ready to run.

use std::sync::{Arc, OnceLock};

use plotwright_dsl::graph::Node;
use plotwright_dsl::ir::{MoldId, Quotes, ReferenceId, StateId, Trait, UnitId, UnitKind};
use plotwright_dsl::translation::{self, Message};
use plotwright_dsl::{Diagnostic, Program};

use crate::choose::Pool;
use crate::mind::{Prompts, Vision};
use crate::script::{ScriptLines, Scripts};
use crate::text::{Language, Own};
use crate::turn::{GoalReads, Move, Rulebook, personal_states};

/// A compiled pack with its mods. It never changes, is cheap to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Story(pub(crate) Arc<Prepared>);

/// A program and what the engine works out from it once.
pub struct Prepared {
    pub program: Program,
    pub rulebook: Rulebook,
    pub vision: Vision,
    pub prompts: Prompts,
    /// The rules of its own language, and those of its translation.
    pub languages: [Language; 2],
    pub script_lines: ScriptLines,
    /// None unless a pack has a `.rhai` file.
    pub scripts: Option<Arc<Scripts>>,
    pub personal_states: Vec<StateId>,
    pub moves: Vec<Move>,
    pub starts: Vec<UnitId>,
    pub plots: Vec<UnitId>,
    /// Whether each mold, with those under it, can make a player.
    pub player_molds: Vec<bool>,
    /// Whether there is no `player` at all.
    pub bodiless: bool,
    /// One for each reference, then the player's menu. Each is built when first needed, to keep reloading quick.
    pools: Vec<OnceLock<Pool>>,
    quotes: OnceLock<Quotes>,
    goal_reads: OnceLock<GoalReads>,
}

impl Story {
    /// Makes a program ready to run, or gives the mistakes in its scripts and in its calls of them.
    pub fn new(program: Program) -> Result<Self, Vec<Diagnostic>> {
        let code = &program.code;
        let of_kind = |kind| {
            (0..code.units.len()).map(UnitId::at).filter(|&unit| code.units[unit].kind == kind).collect()
        };
        let plays = |mold| {
            code.traits(MoldId::at(mold)).any(|(quirk, ..)| matches!(quirk, Trait::Player | Trait::Guided(_)))
        };
        let player_molds: Vec<_> = (0..code.molds.len()).map(plays).collect();
        Ok(Self(Arc::new(Prepared {
            scripts: Scripts::new(&program)?,
            rulebook: Rulebook::new(&program, of_kind(UnitKind::Rule)),
            vision: Vision::new(&program),
            prompts: Prompts::new(&program),
            languages: [
                Language::new(
                    program.sources.packs.get(program.main).and_then(|pack| pack.language.as_deref()),
                ),
                Language::new(program.translation.language.as_deref()),
            ],
            script_lines: ScriptLines::new(&program),
            personal_states: personal_states(&program),
            moves: Move::of_each(&program),
            starts: of_kind(UnitKind::Start),
            plots: of_kind(UnitKind::Plot),
            bodiless: !player_molds.contains(&true),
            player_molds,
            pools: (0..=code.references.len()).map(|_| OnceLock::new()).collect(),
            goal_reads: OnceLock::new(),
            quotes: OnceLock::new(),
            program,
        })))
    }

    /// The program that it runs.
    pub fn program(&self) -> &Program {
        &self.0.program
    }

    /// The name of the pack being played.
    pub fn name(&self) -> &str {
        self.0.pack().map_or("", |pack| &pack.name)
    }

    /// Its title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.0.pack()?.title.as_deref().map(|title| self.translate(title))
    }

    /// The code of the language that it is played in.
    pub fn language(&self) -> &str {
        self.program()
            .translation
            .language
            .as_deref()
            .or(self.0.pack().and_then(|pack| pack.language.as_deref()))
            .unwrap_or("en")
    }

    /// How an ending's name or another plain text reads in that language. Events and values give them as they are written.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.program().translation.of(text)
    }

    /// What is wrong with its translation, as far as is known before it runs. The story's own words stand in for those texts.
    pub fn translation_warnings(&self) -> &[Diagnostic] {
        &self.program().translation.warnings
    }

    /// Every text that a player can come to read, pack by pack in reading order.
    pub fn messages(&self) -> Vec<Message> {
        let mut messages = translation::messages(self.program());
        messages.extend(self.0.scripts.iter().flat_map(|scripts| scripts.messages(self.program())));
        messages.extend(Own::messages());
        messages.sort_by_key(|message| message.pack);
        messages
    }
}

impl std::fmt::Debug for Story {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Story").field(&self.name()).finish()
    }
}

impl Prepared {
    fn pack(&self) -> Option<&plotwright_dsl::Pack> {
        self.program.sources.packs.get(self.program.main)
    }

    #[inline]
    pub fn goal_reads(&self) -> &GoalReads {
        self.goal_reads.get_or_init(|| GoalReads::new(&self.program))
    }

    /// Its conditions as they were written, which are worked out when someone first asks why.
    pub fn quotes(&self) -> &Quotes {
        self.quotes.get_or_init(|| self.program.quotes())
    }

    /// The candidates of a reference, or with `None` those of a player's menu.
    #[inline]
    pub fn pool(&self, reference: Option<ReferenceId>) -> &Pool {
        let index = reference.map_or(self.pools.len() - 1, ReferenceId::index);
        self.pools[index]
            .get_or_init(|| Pool::new(&self.program, reference.map_or(Node::Prompts, Node::Reference), index))
    }
}
