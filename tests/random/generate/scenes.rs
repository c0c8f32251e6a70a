//! Scenes, and the plots, tickets and rules that run them.

use super::Type::{Character, Number, Thing, Word};
use super::{AIMS, CHARACTERS, RULES, Scope, TICKETS, Writer, block, only, opaque};

impl Writer {
    pub(super) fn scenes(&self) -> String {
        (0..self.scenes.len()).map(|number| self.scene(number)).collect()
    }

    fn scene(&self, number: usize) -> String {
        let mut scope = Scope::of_self();
        let lead = self.bind(&mut scope, Character);
        let mut body = format!("cast {lead}: character\n");
        for &ty in &self.scenes[number] {
            let (head, filter) = self.role(&mut scope, ty, 0);
            // Any character may be given for it.
            let head = head.replace("guard", "character");
            let filter = self.maybe(2, || format!(" where {filter}"));
            let best = self.maybe(5, || format!(" best {}", self.amount(&scope, 0)));
            body += &format!("cast {}{head}{filter}{best}\n", self.pick(&["", "", "", "maybe "]));
        }
        body += &self.maybe(2, || format!("when {}\n", self.condition(&scope, 1)));
        let guard = self.maybe(4, || format!(" if {}", self.condition(&scope, 0)));
        body += &format!("offers event, pitch = {}{guard}\n", self.value(&scope, Word, 1));
        body += &(self.odds(&scope) + &self.limit(true) + &self.prompt(&scope));
        let inner = scope.for_steps(Some(number + 1));
        body += &self.steps(&inner, 2);
        block(format!("scene scene{number}"), body + &self.maybe(2, || self.interactions(&scope)))
    }

    fn interactions(&self, scope: &Scope) -> String {
        let inner = scope.for_steps(Some(self.scenes.len()));
        let later = (1..4).map(|number| {
            let after =
                self.pick(&[&format!("beat{}", self.below(number)), "tension", "beat0, tension"]).to_owned();
            let header =
                self.maybe(2, || format!(": {} > {}", self.condition(scope, 1), self.effects(scope)));
            let signal = self.maybe(3, || "if raised(tension)\n  retract tension\n".into());
            let body = self.odds(scope) + &self.limit(true) + &signal + &self.steps(&inner, 1);
            block(format!("interaction beat{number} after {after}{header}"), body)
        });
        let first = block("interaction beat0", self.steps(&inner, 1) + "signal tension");
        let aside = block("interaction aside", format!("offers aside\nrepeats\n{}", self.steps(&inner, 1)));
        format!(
            "do beat0\n{}{first}{aside}{}",
            self.maybe(2, || "find aside\n".into()),
            later.collect::<String>()
        )
    }

    fn odds(&self, scope: &Scope) -> String {
        self.maybe(3, || format!("weight {}\n", self.value(scope, Number, 1)))
            + &self.maybe(6, || format!("priority {}\n", self.value(scope, Number, 1)))
    }

    /// Perhaps a `once` or `cooldown`.
    pub(super) fn limit(&self, has_lead: bool) -> String {
        let per = if has_lead { self.pick(&["", " per lead"]) } else { "" };
        self.maybe(4, || format!("{}{per}\n", self.pick(&["once", "cooldown 2", "cooldown 4"])))
    }

    /// Perhaps a `prompt`, which may show the last role.
    pub(super) fn prompt(&self, scope: &Scope) -> String {
        let shown = self.maybe(2, || format!(" {{{}}}", scope.locals.last().unwrap().0));
        self.maybe(2, || format!("prompt \"Prompt {}{shown}\"\n", self.number()))
    }

    /// Scenes that gates rule out. No two have one priority and the lead is given, so finding one draws nothing, and the
    /// twin must find the same without gates.
    pub(super) fn chores(&self) -> String {
        let count = if self.has.many_chores { 135 } else { 6 };
        let chore = |number: usize| {
            // One with no cast can be settled by its gates alone.
            let (scope, cast) = match self.one_in(3) {
                true => (Scope::default(), ""),
                false => (Scope::of_self(), "cast lead: character\n"),
            };
            let gate = || match self.below(8) {
                0 => self.condition(&scope, 1),
                1 => format!("times(chore{number}) < {}", 1 + self.below(2)),
                2 => format!("!({})", self.literal(&scope, 0).0),
                _ => self.literal(&scope, 0).0,
            };
            let when = opaque(&format!("{} & {}", gate(), self.several(2, " & ", gate)));
            let prompt = self.maybe(4, || format!("prompt \"Chore {number}\"\n"));
            let priority = number * 31 % count;
            let body = format!(
                "{cast}when {when}\noffers chore\npriority {priority}\n{prompt}{}{}",
                self.limit(scope.has_self()),
                self.effects(&scope)
            );
            block(format!("scene chore{number}"), body)
        };
        (0..count).map(chore).collect()
    }

    pub(super) fn plots(&self) -> String {
        let world = Scope { waits: true, directs: true, ..Scope::default().for_steps(Some(0)) };
        let again = if self.has.winding_down { "repeat 2" } else { "repeat" };
        let looping = |name: &str, steps: String| block(format!("plot {name}"), block(again, steps + "wait"));
        let calls = || self.several(3, "", || self.call(&world).unwrap());
        let mut text = looping("director", calls() + &self.steps(&world, 2));
        text += &looping("producer", calls());
        // This one cannot go wrong, and keeps undoing what the characters have done.
        let undo = format!("if chance(0.4)\n  !aim{}(c)\n", self.below(AIMS));
        let round = block("for c: character", undo + &self.maybe(2, || "c.purse = random(0..4)".into()));
        let chore = format!("c{} finds chore\nelse\n  alarm = (!alarm)\n", self.below(CHARACTERS));
        text += &looping("weather", format!("tide = random(0..4)\n{round}{chore}"));
        text += &only(self.has.minds, || looping("rumour", self.rumours()));
        text += &only(self.has.scripts, || looping("scripted", "run stir(c2)\nwait\n".into()));
        text += &only(self.has.missions, || {
            looping("agency", format!("c3 briefs c{}\nwait 2\n", self.below(CHARACTERS - 1)))
        });
        let mut scope = Scope::default();
        let head = format!(
            "plot side{}",
            self.declare(&mut scope, &[if self.has.crowd { Thing } else { Character }])
        );
        let steps = self.steps(&Scope { locals: scope.locals.clone(), directs: false, ..world.clone() }, 2);
        text += &block(head, format!("when «(»{}« | unheard_of)»\n{steps}", self.condition(&scope, 1)));
        text += &block("on start", self.steps(&Scope::default().for_steps(None), 1));
        text += &only(self.has.faults, || {
            format!("always \"it holds\": «(»{}« | unheard_of)»\n", self.condition(&Scope::default(), 1))
        });
        text + &(0..TICKETS).map(|number| self.ticket(number)).collect::<String>()
    }

    fn ticket(&self, number: usize) -> String {
        let mut scope = Scope::of_self();
        let head = format!("ticket ticket{number}{}", self.declare(&mut scope, &[Number]));
        let steps = self.steps(&Scope { waits: true, ..scope.for_steps(Some(0)) }, 2);
        block(head, format!("offers errand\n{}{}{steps}", self.odds(&scope), self.limit(true)))
    }

    /// In the twin, every binding of a rule is checked in every pass, since its condition may call the game.
    pub(super) fn rules(&self) -> String {
        let rule = |number: usize| {
            let (mut scope, mut heads, mut parts) = (Scope::default(), Vec::new(), Vec::new());
            // In a crowd, more than one character would make thousands of bindings.
            let second = if self.has.crowd { Thing } else { self.pick(&[Character, Character, Thing, Word]) };
            for ty in [Character, second, Word].into_iter().take([0, 1, 1, 2, 2, self.below(4)][number]) {
                let (head, filter) = self.role(&mut scope, ty, 0);
                heads.push(head);
                parts.extend(self.one_in(2).then_some(filter));
            }
            // A condition drawn at random often never holds, so every other one has a second way to.
            let other = only(number % 2 == 1, || format!(" | tide is {}", self.below(5)));
            parts.push(format!("({}{other})", self.condition(&scope, 2)));
            // It reads no parameter, but all that stands before it guards it.
            let faulty = only(self.has.faults, || self.maybe(8, || " & 4 / tide >= 1".into()));
            let (every, condition) = (self.maybe(6, || " every 3".into()), parts.join(" & ") + &faulty);
            let head = format!(
                "rule rule{number}{}{every}: «(»{condition}« | unheard_of)» > {}",
                super::bracketed(heads.into_iter()),
                self.effects(&scope)
            );
            let names = super::bracketed(scope.locals.iter().map(|local| local.0.clone()));
            let inner = scope.for_steps((number < 2 && !self.has.crowd).then_some(0));
            block(
                head,
                format!(
                    "{}cue rule{number}{names}\n{}",
                    // Only the twin tests a limit first, which would hide a division, or have an idle story wait on it.
                    Some(self.limit(false))
                        .filter(|_| faulty.is_empty() && !self.has.winding_down)
                        .unwrap_or_default(),
                    self.maybe(2, || self.steps(&inner, 1))
                ),
            )
        };
        let muster = block(
            "for c: character",
            "if chance(0.4)\n  c finds chore\n  c does act4\n  else\n    c.purse += 1",
        );
        (0..RULES).map(rule).collect::<String>()
            + "«external unheard_of: fact = false»\n"
            + &only(self.has.crowd, || block("rule muster every 4", muster))
    }
}
