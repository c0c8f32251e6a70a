//! Saves, reloads, undo and replay, through the library.

mod edits;
mod format;
mod history;
mod random_edits;
mod returns;

use plotwright::{Session, Status};

use crate::support::{play, session, step, story};

/// A session, with why it last stopped.
struct Game {
    session: Session,
    status: Status,
}

impl Game {
    fn new(text: &str) -> Self {
        Self { session: session(text), status: Status::Running }
    }

    /// Starts a story, and goes to its first menu.
    fn at_menu(text: &str) -> Self {
        let mut game = Self::new(text);
        game.go();
        game
    }

    fn step(&mut self) -> Vec<String> {
        let shown;
        (self.status, shown) = step(&mut self.session);
        shown
    }

    /// Goes to the next menu or the end.
    fn go(&mut self) -> String {
        let shown;
        (self.status, shown) = play(&mut self.session);
        shown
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
