//! Events as a host reads them. They borrow from the session, so reading one allocates nothing.

use std::hint::black_box;
use std::slice::Iter;
use std::sync::Arc;

use plotwright_dsl::Diagnostic;
use plotwright_dsl::ir::{Role, Type};

use super::{Session, Value, Who};
use crate::output::{Named, Record, Run, Str, What};
use crate::prefetch;
use crate::turn::CROWD;
use crate::vm::{Asked, Offered};

/// In a crowd, the names in so many events are looked up together.
const NAMED_AT_ONCE: usize = 64;

/// Something that the story puts out.
#[derive(Clone)]
pub struct Event<'a> {
    /// The turn in which it happened.
    pub turn: u32,
    /// What it is.
    pub kind: EventKind<'a>,
    audience: Option<Run>,
    session: &'a Session,
}

/// What an event is.
#[derive(Clone)]
#[expect(missing_docs, reason = "each field is named for what it holds")]
pub enum EventKind<'a> {
    /// Speech, or with no speaker narration.
    Line { speaker: Option<Who<'a>>, text: &'a str, tags: Tags<'a> },
    /// A scene begins.
    Scene { name: &'a str, cast: Cast<'a> },
    /// An action is performed.
    Action { name: &'a str, actor: Who<'a>, args: Values<'a> },
    /// An instruction to the host.
    Cue { name: &'a str, args: Values<'a> },
    /// A menu waits. With no player, it is for the bodiless one.
    Menu { player: Option<Who<'a>>, guidance: bool, options: Options<'a> },
    /// The story waits for a text or number.
    Input { player: Option<Who<'a>>, text: &'a str },
    /// The story is over.
    End { ending: Option<&'a str> },
    /// Something went wrong, and was undone.
    Fault(&'a Diagnostic),
}

/// An option of a menu.
#[derive(Clone)]
pub struct Choice<'a> {
    /// Its label.
    pub text: &'a str,
    /// Why it cannot be taken.
    pub locked: Option<&'a str>,
    /// Its tags.
    pub tags: Tags<'a>,
}

/// Tags, each without its `#`.
#[derive(Clone)]
pub struct Tags<'a>(Iter<'a, Arc<str>>);

/// The arguments of an action or cue.
#[derive(Clone)]
pub struct Values<'a>(Iter<'a, (i64, Type)>, &'a Session);

/// Each role of a scene, with who fills it.
#[derive(Clone)]
pub struct Cast<'a>(Iter<'a, Role>, Values<'a>);

/// The options of a menu.
#[derive(Clone)]
pub struct Options<'a>(Iter<'a, Offered>, &'a Session);

impl Event<'_> {
    /// How an ending reads in the language being played. The event itself has its name as the story writes it.
    pub fn ending_title(&self) -> Option<&str> {
        let EventKind::End { ending } = self.kind else { return None };
        self.session.world.ending_title.as_deref().or_else(|| Some(self.session.story.translate(ending?)))
    }

    /// Whether any player is shown it.
    #[inline]
    pub fn seen(&self) -> bool {
        self.audience.is_none_or(|audience| !audience.range().is_empty())
    }

    /// The identifiers of the characters whose players are shown it, or `None` if every player is.
    pub fn audience(&self) -> Option<impl Iterator<Item = &str>> {
        let Session { world, story, out, .. } = self.session;
        let seers = out.values[self.audience?.range()].iter();
        Some(seers.map(|&(seer, _)| world.store.roster.identifier(seer, story.program())))
    }

    /// The display name that the entity with this identifier has now, such as one among a cue's arguments.
    pub fn name_of(&self, id: &str) -> Option<String> {
        let (world, program) = (&self.session.world, self.session.story.program());
        Some(world.printed(world.store.roster.named_cell(id, Type::ENTITY, program)?, Type::ENTITY, program))
    }

    /// Whether the player of the character with this identifier is shown it.
    pub fn seen_by(&self, player: &str) -> bool {
        let Session { world, story, out, .. } = self.session;
        let player = world.store.roster.named_cell(player, Type::CHARACTER, story.program());
        self.audience
            .is_none_or(|audience| out.values[audience.range()].iter().any(|&(seer, _)| Some(seer) == player))
    }
}

impl Session {
    /// The events of the last step, in order. A menu or input that waits comes last.
    #[inline]
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        let (records, is_crowd) =
            (&self.out.records[self.out.shown.clone()], self.world.store.roster.len() >= CROWD);
        records.iter().enumerate().filter_map(move |(index, record)| {
            if is_crowd && index % NAMED_AT_ONCE == 0 {
                self.read_names(&records[index..]);
            }
            self.event(record)
        })
    }

    /// Looks up the names in the first few records. In a loop this short, the processor's misses overlap.
    #[inline(never)]
    fn read_names(&self, records: &[Record]) {
        let (program, named) = (self.story.program(), |record: &Record| match record.what {
            What::Line { speaker, .. } => speaker,
            What::Action { actor, .. } => Some(actor),
            _ => None,
        });
        let all = records.iter().take(NAMED_AT_ONCE).filter_map(named);
        all.clone().for_each(|named| prefetch::at(&program.schema.entities, named.entity as usize));
        all.clone().for_each(|named| _ = black_box(self.world.context.texts.get(named.name, program)));
        all.for_each(|named| _ = black_box(self.world.store.roster.identifier(named.entity.into(), program)));
    }

    /// The event that ended the story, if it has ended. Loading a save of an ended story does not send it again.
    pub fn ending(&self) -> Option<Event<'_>> {
        let kind = EventKind::End { ending: self.world.ended.as_ref()?.as_deref() };
        Some(Event { turn: self.turn(), kind, audience: None, session: self })
    }

    #[inline]
    pub(super) fn event(&self, record: &Record) -> Option<Event<'_>> {
        let (program, question) = (self.story.program(), &self.world.question);
        let values = |run: Run| Values(self.out.values[run.range()].iter(), self);
        let kind = match record.what {
            What::Line { speaker, text, tags } => EventKind::Line {
                speaker: speaker.map(|speaker| self.who(speaker)),
                text: self.str(text),
                tags: self.tags(tags),
            },
            What::Scene { unit, cast } => EventKind::Scene {
                name: &program.schema.units[unit].name,
                cast: Cast(program.code.units[unit].join.roles.iter(), values(cast)),
            },
            What::Action { unit, actor, args } => EventKind::Action {
                name: &program.schema.units[unit].name,
                actor: self.who(actor),
                args: values(args),
            },
            What::Cue { name, args } => EventKind::Cue { name: self.str(name), args: values(args) },
            What::Question => {
                let player = question.player.map(|player| self.who(player));
                match question.asked.as_ref()? {
                    Asked::Input { prompt, .. } => EventKind::Input { player, text: self.str(*prompt) },
                    asked => EventKind::Menu {
                        player,
                        guidance: matches!(asked, Asked::Guidance),
                        options: Options(question.options.iter(), self),
                    },
                }
            }
            What::End => EventKind::End { ending: self.world.ended.as_ref()?.as_deref() },
            What::Fault(index) => EventKind::Fault(&self.out.faults[index as usize]),
            What::Said { .. } => return None,
        };
        Some(Event { turn: record.turn, kind, audience: record.audience, session: self })
    }

    #[inline]
    pub(super) fn str(&self, text: Str) -> &str {
        self.out.str(text, self.story.program())
    }

    #[inline]
    fn tags(&self, tags: Run) -> Tags<'_> {
        Tags(self.out.tags[tags.range()].iter())
    }

    fn who(&self, named: Named) -> Who<'_> {
        let (entity, program) = (named.entity.into(), self.story.program());
        Who {
            id: self.world.store.roster.identifier(entity, program),
            name: self.world.display_name(entity, named.name, program),
        }
    }
}

impl<'a> Iterator for Tags<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        self.0.next().map(|tag| &**tag)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl Iterator for Values<'_> {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        self.0.next().map(|&(cell, ty)| Value::of(cell, ty, &self.1.world, self.1.story.program()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<'a> Iterator for Cast<'a> {
    type Item = (&'a str, Value);

    fn next(&mut self) -> Option<Self::Item> {
        Some((&self.0.next()?.name, self.1.next()?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.0.size_hint().1)
    }
}

impl<'a> Iterator for Options<'a> {
    type Item = Choice<'a>;

    #[inline]
    fn next(&mut self) -> Option<Choice<'a>> {
        let (option, session) = (self.0.next()?, self.1);
        Some(Choice {
            text: session.str(option.label),
            locked: option.locked.map(|reason| session.str(reason)),
            tags: session.tags(option.tags),
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Options<'_> {}

impl std::fmt::Debug for Event<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        fn all<T>(items: &(impl Iterator<Item = T> + Clone)) -> Vec<T> {
            items.clone().collect()
        }
        write!(f, "turn {}{}: ", self.turn, if self.seen() { "" } else { " (unseen)" })?;
        match &self.kind {
            EventKind::Line { speaker, text, tags } => write!(f, "line {speaker:?} {text:?} {:?}", all(tags)),
            EventKind::Scene { name, cast } => write!(f, "scene {name} {:?}", all(cast)),
            EventKind::Action { name, actor, args } => write!(f, "action {name} {actor:?} {:?}", all(args)),
            EventKind::Cue { name, args } => write!(f, "cue {name} {:?}", all(args)),
            EventKind::Menu { player, options, .. } => write!(
                f,
                "menu {player:?} {:?}",
                all(&options.clone().map(|option| (option.text, option.locked, all(&option.tags))))
            ),
            EventKind::Input { player, text } => write!(f, "input {player:?} {text:?}"),
            EventKind::End { ending } => write!(f, "end {ending:?}"),
            EventKind::Fault(diagnostic) => write!(f, "{diagnostic}"),
        }
    }
}
