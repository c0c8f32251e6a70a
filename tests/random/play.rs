//! Plays a pack with seeded answers, and writes down all that happens.

use plotwright::{EventKind, Session, Status, Story};

/// How long a run is: so many turns, or so many turns and menus.
const TURNS: u32 = 16;
const STOPS: usize = 48;
/// More steps than lie between any two of those.
const STEPS: u32 = 5000;

/// A session, and what has happened in it.
pub struct Run {
    pub session: Session,
    pub status: Status,
    /// How many turns and menus it has come to.
    pub stops: usize,
    pub budget: u32,
    /// Whether the world is changed from outside now and then.
    pub has_host: bool,
    pub log: Vec<String>,
}

impl Run {
    pub fn new(story: &Story, seed: u64) -> Self {
        Self::of(Session::new(story, seed))
    }

    pub fn of(session: Session) -> Self {
        Self { session, status: Status::Running, stops: 0, budget: STEPS, has_host: true, log: Vec::new() }
    }

    /// Plays to the end, with `meddle` called at each turn and menu, and notes how things then stand.
    pub fn play(mut self, mut meddle: impl FnMut(&mut Self)) -> Self {
        while self.go_on() && self.session.turn() < TURNS && self.stops < STOPS {
            meddle(&mut self);
            if self.has_host && self.stops.is_multiple_of(7) {
                let (who, number) = (self.stops / 7 % 4, self.stops % 4);
                // It is refused in a pack that has been cut down too far.
                _ = self.session.set(&format!("tide = {number} & c{who}.at = p{number} & !aim0(c{who})"));
                if self.status == Status::Waiting {
                    continue;
                }
            }
            self.answer(0);
        }
        let state = self.state();
        self.log.extend(state);
        self
    }

    /// Goes to the next turn or menu, and says whether there is one.
    pub fn go_on(&mut self) -> bool {
        self.status = Status::Running;
        let mut steps = 0;
        while self.status == Status::Running {
            assert!(steps < STEPS, "a turn never ends");
            steps += self.budget;
            self.status = self.session.step(self.budget);
            for event in self.session.events() {
                // The place of a fault depends on how the story is written.
                let line = match event.kind {
                    EventKind::Fault(fault) => format!(
                        "fault: {} {:?}",
                        fault.message,
                        fault.notes.first().map(|note| &note.message)
                    ),
                    _ => format!("{event:?} {:?}", event.audience().map(Vec::from_iter)),
                };
                self.log.push(line);
            }
        }
        self.stops += 1;
        self.status != Status::Ended
    }

    /// Answers what waits, by chance or by hand. Another `whim` gives another answer.
    pub fn answer(&mut self, whim: usize) {
        let (open, number) = (Vec::from_iter(self.session.open_options()), self.stops * 7 / 3 + whim);
        match self.status {
            Status::Waiting if number.is_multiple_of(3) => self.session.leave_to_chance().map(drop).unwrap(),
            Status::Waiting if open.is_empty() => self.session.input(&(number % 5).to_string()).unwrap(),
            Status::Waiting => self.session.choose(open[number % open.len()].0).unwrap(),
            _ => {}
        }
    }

    /// Has a menu that was taken back asked again, which must be just as it was.
    pub fn ask_again(&mut self) {
        if self.status == Status::Waiting {
            self.log.pop();
            self.stops -= 1;
            self.go_on();
        }
    }

    /// How things stand, and what everyone believes and pursues.
    pub fn state(&mut self) -> Vec<String> {
        let session = &mut self.session;
        let mut state = vec![format!("{:?}", session.cells(None))];
        // Only the twin's pebbles are carried, and dust is there to be swept out.
        for entity in Vec::from_iter(
            session.entities(None).filter(|entity| !["pebble", "dust"].contains(&&*entity.kinds[0])),
        ) {
            let cells = session.cells(Some(&entity.id)).unwrap();
            state.extend(cells.iter().map(|cell| format!("{}{:?} = {}", cell.state, cell.args, cell.value)));
            if entity.kinds.contains(&"character".into()) {
                let beliefs = session.beliefs(&entity.id).unwrap().into_iter();
                let beliefs = beliefs.filter(|belief| !belief.subject.to_lowercase().contains("pebble"));
                state.extend(beliefs.map(|belief| format!("{}: {belief:?}", entity.id)));
                let goals = session.goals(&entity.id).ok().into_iter().flatten();
                state.extend(goals.map(|goal| format!("{}: {goal:?}", entity.id)));
            }
        }
        state
    }

    /// Checks that just the same happened as in another run.
    pub fn assert_same(&self, expected: &[String]) {
        assert_same(&self.log, expected);
    }
}

/// Checks that two logs are the same, and shows where they part.
pub fn assert_same(found: &[String], expected: &[String]) {
    let Some(at) = (0..found.len().max(expected.len())).find(|&at| found.get(at) != expected.get(at)) else {
        return;
    };
    let lines = |log: &[String], skipped, count| {
        log.iter().skip(skipped).take(count).cloned().collect::<Vec<_>>().join("\n")
    };
    panic!(
        "the runs part after\n{}\n\nExpected:\n{}\n\nFound:\n{}",
        lines(expected, at.saturating_sub(6), at.min(6)),
        lines(expected, at, 3),
        lines(found, at, 3)
    );
}
