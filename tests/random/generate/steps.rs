//! Steps and menus.

use super::Type::{Character, Number, Place, Thing, Word};
use super::{Scope, TICKETS, Writer, block, only};

impl Writer {
    /// A few steps, with blocks within them to some depth.
    pub(super) fn steps(&self, scope: &Scope, depth: usize) -> String {
        let mut scope = scope.clone();
        self.several(depth + 1, "", || match self.below(10) {
            0..=2 if depth > 0 => self.compound(&mut scope, depth - 1),
            3..=5 if let Some(call) = self.call(&scope) => call,
            _ => self.simple(&mut scope) + "\n",
        })
    }

    fn simple(&self, scope: &mut Scope) -> String {
        let who = self.operand(scope, Character);
        match self.below(24) {
            0..=2 => self.text(scope),
            3 | 4 => format!("{who} {}{}", self.text(scope), self.maybe(4, || " #aside".into())),
            5 => {
                let ty = self.pick(&[Number, Character, Place]);
                let value = self.value(scope, ty, 1);
                format!("let {} = {value}", self.bind(scope, ty))
            }
            6 => format!("cue note({who}, {})", self.amount(scope, 1)),
            7 | 8 if scope.waits => match self.below(4) {
                0 => format!(
                    "wait until {} | {}« | unheard_of»",
                    self.condition(&Scope { draws: false, ..scope.clone() }, 1),
                    ["turn % 5 is 0", "tide is 3"][self.numbered.get() % 2]
                ),
                turns => format!("wait {turns}"),
            },
            9 if self.one_in(3) => format!("input {who}.purse {}", self.text(scope)),
            10 if self.has.scripts => {
                let functions = ["stir", "stumble", "stage"];
                let may_play = scope.calls.is_some_and(|first| first < self.scenes.len());
                format!("run {}({who})", self.pick(&functions[..2 + usize::from(may_play)]))
            }
            11..=14 if self.has.minds => self.talk(scope),
            15 if self.has.missions && scope.calls.is_some() => {
                format!("{who} briefs {}", self.constant(Character))
            }
            16 if self.has.map => match self.one_in(2) {
                true => format!("{who} walks to {}, {}", self.below(9), self.below(9)),
                false => format!("{who} walks to {}", self.operand(scope, Thing)),
            },
            18 if self.one_in(2) => format!("input {who}.name {}", self.text(scope)),
            17 if self.has.spawning => self.spawn_or_remove(scope).trim_end().into(),
            _ => self.effects(scope),
        }
    }

    fn spawn_or_remove(&self, scope: &Scope) -> String {
        if self.one_in(3) {
            let removed = self.operand(scope, self.pick(&[Character, Thing]));
            return block(format!("if turn >= {}", self.below(12)), format!("remove {removed}"));
        }
        let (mut inner, (kind, ty)) =
            (scope.clone(), self.pick(&[("guard", Character), ("guard", Character), ("tool", Thing)]));
        let head = format!("spawn {}: {kind} at {}", self.bind(&mut inner, ty), self.constant(Place));
        let lines = self.maybe(2, || "name = \"a {chatter} one\"\n".into())
            + &only(ty == Character, || self.maybe(2, || "purse = random(0..3)\n".into()));
        block("if spawned < 4", format!("spawned += 1\n{}{}", block(head, lines), self.effects(&inner)))
    }

    fn compound(&self, scope: &mut Scope, depth: usize) -> String {
        let (mut inner, looping) = (scope.clone(), Scope { in_loop: true, ..scope.clone() });
        match self.below(14) {
            0..=2 => {
                let branch =
                    |word| block(format!("{word} {}", self.condition(scope, 2)), self.steps(scope, depth));
                branch("if") + &self.maybe(4, || branch("elif")) + &self.otherwise(scope, 2)
            }
            3 | 4 => {
                // In a crowd, a block that calls on others for each would take too long.
                inner.calls = inner.calls.filter(|_| !self.has.crowd);
                let head = format!("for {}", self.selector(&mut inner, 1, true));
                block(head, self.steps(&inner, if self.has.crowd { 0 } else { depth }))
            }
            5 => {
                let selector = self.selector(&mut inner, 1, false);
                let best = self.maybe(2, || {
                    format!(" best {}", self.amount(&Scope { draws: false, ..inner.clone() }, 0))
                });
                let found = format!("if {} is not none", inner.locals.last().unwrap().0);
                format!("pick {selector}{best}\n{}", block(found, self.steps(&inner, depth)))
            }
            6 => block(self.pick(&["repeat 2", "shuffle"]), self.steps(&looping, 0) + &self.text(scope)),
            7 => {
                let count = format!("count{}", self.number());
                let body = format!("{count} += 1\n{}", self.steps(&looping, depth));
                format!("let {count} = 0\n{}", block(format!("while {count} < 2"), body))
            }
            8 if self.one_in(2) => {
                let option = || block(format!("* {} once", self.text(scope)), self.steps(&looping, 0));
                let rising = || block(format!("* {} if tide < 4", self.text(scope)), "tide += 1");
                block("repeat", if self.one_in(2) { self.several(3, "", option) } else { rising() })
            }
            8 => {
                let leave = block(format!("* {} weight 2", self.text(scope)), "break");
                block("repeat", self.options(&looping, 0) + &leave)
            }
            9 => {
                let exit = match self.below(8) {
                    0 => format!("if turn >= 12\n  end \"ending {}\"", self.below(2)),
                    _ if scope.in_loop => "break".into(),
                    _ => "stop".into(),
                };
                block(format!("if {}", self.condition(scope, 1)), exit)
            }
            10 => {
                let chooser = if self.one_in(2) { "none".into() } else { self.constant(Character) };
                block(format!("{chooser} chooses"), self.options(scope, depth))
            }
            _ => self.options(scope, depth) + &self.otherwise(scope, 3) + &self.text(scope) + "\n",
        }
    }

    fn options(&self, scope: &Scope, depth: usize) -> String {
        self.several(3, "", || {
            let mut inner = Scope { draws: false, ..scope.clone() };
            let each = self.maybe(4, || format!(" for {}", self.selector(&mut inner, 0, true)));
            let guard = self.maybe(3, || {
                format!(" if {}{}", self.condition(&inner, 1), self.maybe(2, || " else \"Not now\"".into()))
            });
            let once = self.pick(&["", "", " once", if scope.has_self() { " once per lead" } else { "" }]);
            let head = format!("* {}{once}{}{each}{guard}", self.text(&inner), self.pick(&["", " weight 3"]));
            block(head, self.steps(&inner.for_steps(scope.calls), depth))
        })
    }

    /// An `else` block, one time in so many.
    pub(super) fn otherwise(&self, scope: &Scope, odds: usize) -> String {
        self.maybe(odds, || block("else", self.effects(scope)))
    }

    /// A step that runs another unit, if any may be run here.
    pub(super) fn call(&self, scope: &Scope) -> Option<String> {
        let (first, who) = (scope.calls?, self.operand(scope, Character));
        let (does, finds) = match scope.has_self() && self.one_in(2) {
            true => ("do".into(), "find".into()),
            false => (format!("{who} does"), format!("{who} finds")),
        };
        let step = match self.below(12) {
            0..=2 if first < self.scenes.len() => {
                let scene = first + self.below(self.scenes.len() - first);
                let roles = [&[Character], &self.scenes[scene][..]].concat();
                let verb = self.pick(&["do", "do", "do", if scope.directs { "do" } else { "goto" }]);
                format!("{verb} scene{scene}{}", self.arguments(scope, &roles[..self.below(roles.len() + 1)]))
            }
            3..=5 if first == 0 => {
                let [one, other] = [(); 2].map(|()| self.value(scope, Word, 1));
                let pitch =
                    [String::new(), format!(", pitch = {one}"), format!(", pitch in [{one}, {other}]")];
                let with = self.maybe(4, || format!(" with {}", self.operand(scope, Character)));
                format!("{} event{}{with}", self.pick(&[&finds, "find"]), self.pick(&pitch.each_ref()))
            }
            6 if scope.directs => {
                format!("{does} ticket{}({})", self.below(TICKETS), self.operand(scope, Number))
            }
            7 if scope.directs => format!("{finds} errand with {}", self.operand(scope, Number)),
            // Played through at once, a plan whose steps undo its aim would never end.
            8 if scope.has_self() && (scope.waits || self.has.routine) => {
                format!("achieve {}", self.aim(scope))
            }
            9 => format!("{finds} chore"),
            _ => {
                let action = self.below(self.actions.len());
                let given = self.below(self.actions[action].len() + 1);
                format!("{does} act{action}{}", self.arguments(scope, &self.actions[action][..given]))
            }
        };
        // With no `else`, a step that cannot run holds its ticket or is a fault.
        let may_fail = !scope.directs && (scope.waits || self.has.faults) && self.one_in(3);
        Some(format!("{step}\n{}", only(!may_fail, || self.otherwise(scope, 1))))
    }
}
