//! The words that the engine says by itself. A translation knows each by its English text.

use std::borrow::Cow;
use std::sync::LazyLock;

use plotwright_dsl::Program;
use plotwright_dsl::translation::{ENGINE, Message, Template};

macro_rules! own_words {
    ($($note:literal: $($name:ident $text:literal),+;)+) => {
        /// One of the engine's own texts.
        #[derive(Clone, Copy)]
        pub enum Own {
            $($($name,)+)+
        }

        /// Each one's text, with a note for translators.
        const ALL: &[(&str, &str)] = &[$($(($text, $note),)+)+];
    };
}

own_words! {
    "An option in a player's conversation.":
        Ask "Ask", Tell "Tell", Lie "Lie", More "More", Back "Back";
    "An option in a conversation, where a pack has removed the grammar for it.":
        AskForNews "Ask for news", Leave "Leave", PleadIgnorance "Plead ignorance", Refuse "Refuse";
    "An option in the guidance of a character.":
        CarryOn "Carry on", ChooseGoals "Choose goals", MovePoints "Move points",
        Chosen "{goal} (chosen, weight {weight})", LeaveIt "Leave it to {who}",
        AboveAll "Above all: {goal} (weight {weight})", Keenly "Keenly: {goal} (weight {weight})",
        Steadily "Steadily: {goal} (weight {weight})", WhenThereIsTime "When there is time: {goal} (weight {weight})",
        TakeFrom "Take from {connector}", GiveTo "Give {amount} to {connector}";
    "Why an option of guidance is locked.":
        FiveChosen "Five goals are chosen already", NoneToTake "There is none to take", NoRoom "There is no room for more";
    "Plain words for a statement or question that has no `line`. Names of state and actions stay as they are declared.":
        Stated "{statement}.", Asked "{statement}?", InTurn "{statement} in turn {turn}",
        Thinks "{who} thinks that {statement}", Who "who", What "what", Which "which",
        The "the {connector}", TheOf "the {connector} of {whose}", Whereabouts "the whereabouts of {who}", And "{one} and {other}",
        Knows "{who} knows {what}", KnowsNot "{who} does not know {what}",
        WhereIs "where is {who}", WhereIsNot "where is not {who}", IsAt "{who} is at {place}", IsNotAt "{who} is not at {place}",
        IsNowhere "{who} is nowhere to be found", IsSomewhere "{who} is somewhere",
        Nobody "nobody", Nowhere "nowhere", Nothing "nothing",
        Has "{who} has {what}", HasNot "{who} does not have {what}",
        Is "{one} is {other}", IsNot "{one} is not {other}", ItIs "it is {fact}", ItIsNot "it is not {fact}",
        NotSo "it is not so that {statement}",
        Did "{who} did {action}", DidNot "{who} did not {action}",
        Means "{who} means to {action}", MeansNot "{who} does not mean to {action}",
        Wants "{who} wants to {goal}", WantsNot "{who} does not want to {goal}";
}

impl Own {
    /// The words in the language being played, given what stands in the gaps of the English, in order.
    pub fn with(self, values: &[&str], program: &Program) -> String {
        static ENGLISH: LazyLock<Vec<Template>> =
            LazyLock::new(|| ALL.iter().map(|(text, _)| Template::new(text)).collect());
        let ((source, _), own) = (ALL[self as usize], &ENGLISH[self as usize]);
        program.translation.engine.get(source).unwrap_or(own).fill(&own.gaps, values)
    }

    /// The same, for words with no gaps.
    pub fn words(self, program: &Program) -> Cow<'static, str> {
        if program.translation.engine.is_empty() {
            ALL[self as usize].0.into()
        } else {
            self.with(&[], program).into()
        }
    }

    /// All of them, as texts of `std`.
    pub fn messages() -> impl Iterator<Item = Message> {
        ALL.iter().map(|&(text, note)| Message::new(0, ENGINE, text, note))
    }
}
