//! Saves, reloads, undo and replay, through the library.

mod edits;
mod format;
mod history;
mod random_edits;

use plotwright::{EventKind, Session, Status, Story};

fn story(text: &str) -> Story {
    plotwright::compile(text).unwrap_or_else(|errors| panic!("{}\nin:\n{text}", errors[0]))
}

/// A session, with what it has put out since it was last asked.
struct Game {
    session: Session,
    status: Status,
}

impl Game {
    fn new(text: &str) -> Self {
        let mut session = Session::new(&story(text), 1);
        session.keep_history();
        Self { session, status: Status::Running }
    }

    /// Starts a story, and goes to its first menu.
    fn at_menu(text: &str) -> Self {
        let mut game = Self::new(text);
        game.go();
        game
    }

    /// Takes one step, and returns its lines, faults, and any menu as `[a|b]`.
    fn step(&mut self) -> Vec<String> {
        self.status = self.session.step(u32::MAX);
        let shown = self.session.events().filter_map(|event| match event.kind {
            EventKind::Line { text, .. } => Some(text.into()),
            EventKind::Menu { options, .. } => {
                Some(format!("[{}]", options.map(|option| option.text).collect::<Vec<_>>().join("|")))
            }
            EventKind::Input { text, .. } => Some(format!("[{text}]")),
            EventKind::Fault(fault) => Some(format!("FAULT {}", fault.message)),
            _ => None,
        });
        shown.collect()
    }

    /// Goes to the next menu or the end.
    fn go(&mut self) -> String {
        let mut shown = self.step();
        while self.status == Status::TurnOver && self.session.turn() < 100 {
            shown.extend(self.step());
        }
        shown.join(" ")
    }

    fn choose(&mut self, option: usize) -> String {
        self.session.choose(option).unwrap();
        self.go()
    }

    /// Reloads an edit that must carry everything over, and goes on.
    fn edit(&mut self, text: &str) -> String {
        assert_eq!(self.session.reload(&story(text)).unwrap(), [""; 0]);
        self.go()
    }

    fn eval(&mut self, expression: &str) -> String {
        self.session.eval(expression).unwrap().to_string()
    }
}

/// Seeded draws for the property tests.
struct Draws(u64);

impl Draws {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }
}
