//! State, entities and grammars.

use super::Type::{Character, Fact, Number, Place, Text, Thing, Word};
use super::{AIMS, CHARACTERS, PLACES, Scope, Signature, THINGS, WORDS, Writer, block, bracketed, only};

/// The functions and hooks of a pack with scripts.
pub const SCRIPT: &str = r#"
fn worth(who) { if exists(who) { who.purse + times("act0", who) } else { 0 } }
fn stir(who) {
    if !exists(who) { return; }
    who.purse = random(0, 4);
    set("aim1", [pick(all("character")) ?? who], chance(0.5));
    narrate(`${who} stirs: ${expand("chatter")}`);
}
fn stage(who) { if exists(who) { perform(who, "scene4"); play("scene4"); } }
fn stumble(who) { set("tide", 4); if turn() % 2 == 0 { throw "a stumble"; } }
fn on_turn(turn) { if turn % 4 == 0 { set("tide", random(0, 4)); } }
fn on_action(name, actor) { if name == "act2" { actor.purse += 1; } }
"#;

/// The map of the first place, in a pack with one.
pub const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="9" height="9" tilewidth="1" tileheight="1">
<objectgroup><object name="p1" type="door" x="8" y="8" width="1" height="1"/></objectgroup>
</map>
"#;

impl Writer {
    pub(super) fn lay_out_states(&self) -> Vec<Signature> {
        let aims = (0..AIMS).map(|number| (format!("aim{number}"), vec![Character], Fact));
        let fixed = [
            ("purse", vec![Character], Number),
            ("tide", vec![], Number),
            ("alarm", vec![], Fact),
            ("owes", vec![Character, Character], Fact),
            ("keeper", vec![Thing], Character),
        ];
        let drawn = (0..7).map(|number| {
            let holds = self.pick(&[Fact, Fact, Number, Number, Word, Text, Character, Thing, Place]);
            (format!("s{number}"), self.parameters(if number < 2 { 3 } else { 1 }), holds)
        });
        let all = aims.chain(fixed.map(|(name, args, holds)| (name.into(), args, holds))).chain(drawn);
        let veiled = |(name, args, holds): (String, Vec<_>, _)| {
            let has_subject = args.first().is_some_and(|&first| first != Word);
            let veil = match self.below(5) {
                _ if !self.has.minds || holds == Text || name.starts_with("aim") && !self.one_in(4) => None,
                0 | 1 if has_subject => Some("seen"),
                _ if name == "keeper" => Some("hidden"),
                2 => Some("hidden"),
                _ => None,
            };
            Signature { name, args, holds, veil }
        };
        all.map(veiled).collect()
    }

    pub(super) fn world(&self) -> String {
        let mut text =
            format!("scale level: {}\nfact never\nconnector spare, spawned: 0..9\n", WORDS.join(", "));
        text.extend(self.states.iter().map(|state| self.state(state)));
        for (number, define) in self.defines.iter().enumerate() {
            let mut scope = Scope::default().for_planner();
            let head = format!("define {}{}", define.name, self.declare(&mut scope, &define.args));
            // One that leads back to itself is a mistake, so the draw is made again.
            let bodies = std::iter::repeat_with(|| self.value(&scope, define.holds, 2));
            let calls_later = |body: &String| self.defines[number..].iter().any(|it| body.contains(&it.name));
            let body = bodies.into_iter().find(|body| !calls_later(body)).unwrap();
            text += &format!("{head}: {body}\n");
        }
        text += &only(self.has.scripts, || "script worth(c: character): number\n".into());
        text += &only(self.has.sleep, || {
            "replace define active(c: character): !(c.purse is 4 & tide < 2)\n".into()
        });
        text + &self.places() + &self.things() + &self.characters() + &self.grammars()
    }

    fn state(&self, Signature { name, args, holds, .. }: &Signature) -> String {
        let head = format!("{name}{}", bracketed(args.iter().map(|arg| arg.name().into())));
        let may_roll = matches!(args[..], [] | [Character | Thing | Place]);
        let first = self.maybe(2, || match holds {
            Number if may_roll && self.one_in(2) => " = random(0..3)".into(),
            _ => format!(" = {}", self.constant(*holds)),
        });
        match holds {
            Fact => format!("fact {head}\n"),
            Number => format!("connector {head}: 0..4 as level{first}\n"),
            _ => format!("connector {head}: {}{first}\n", holds.name()),
        }
    }

    fn places(&self) -> String {
        let place = |number: usize| {
            let guard = || format!(" if {}", self.pick(&["alarm", "!alarm", "tide < 3"]));
            let lines = [
                only(number > 0, || format!("exits p{}\n", self.below(number))),
                only(number > 1, || self.maybe(2, || format!("exits p0{}\n", self.maybe(2, guard)))),
                self.maybe(2, || format!("ambiance quiet {}\n", 1 + self.below(3))),
                only(self.has.map && number == 0, || "map \"first.tmx\"\n".into()),
            ];
            block(format!("place p{number} \"room {number}\""), lines.concat())
        };
        (0..PLACES).map(place).collect()
    }

    fn things(&self) -> String {
        let thing = |number| {
            let head = format!("{} t{number} \"thing {number}\"", self.pick(&["thing", "tool"]));
            let [at, keeper] = [Place, Character].map(|ty| self.constant(ty));
            block(head, format!("at = {at}\nkeeper = {keeper}\n"))
        };
        block("kind tool is thing", "ambiance quiet 1 if alarm") + &(0..THINGS).map(thing).collect::<String>()
    }

    fn characters(&self) -> String {
        let character = |number| {
            let head = format!("{} c{number} \"Person {number}\"", self.pick(&["character", "guard"]));
            let player = match (self.has.players, number) {
                (1 | 3, 0) => "player\n",
                (2, 0) => "player guided purse, nerve\n",
                (3, 1) => self.pick(&["player\n", "player guided purse, nerve\n"]),
                _ => "",
            };
            let wants = || format!("wants {} {}\n", self.goal(&Scope::default()), self.weight());
            let count = if self.has.many_goals { 25 } else { 1 + self.below(3) };
            let traits = [
                format!("at = {}\n{player}", self.constant(Place)),
                // Without first debts, few of the roles that are drawn from them would ever be filled.
                format!("owes(self, c{}) & owes(self, c{})\n", (number + 1) % CHARACTERS, number / 2),
                (0..count).map(|_| wants()).collect(),
                self.maybe(2, || format!("purse = {}\n", self.pick(&["2", "random(0..3)"]))),
                self.maybe(2, || format!("voice <pleasure={}, warm={}>\n", self.signed(), self.signed())),
                self.maybe(3, || format!("pronouns {}\nalso \"the other\"\n", self.pick(&["he", "she"]))),
                self.maybe(6, || format!("motives <duty={}>\n", self.signed())),
                self.maybe(6, || "watches step\n".into()),
                self.maybe(6, || format!("thinks {}\n", 2 + self.below(6))),
                only(self.has.map, || format!("sight = {} & pace = 2\n", 2 + self.below(12))),
                only(self.has.social, || {
                    format!("attitude(self, c{}) = {}\n", self.below(CHARACTERS), self.signed())
                }),
                only(self.has.minds, || self.mind_traits()),
            ];
            block(head, traits.concat())
        };
        let guard = format!("purse = 1\nwants {}\n", self.goal(&Scope::default()))
            + &only(self.has.social, || "heeds <self=0.5, kin=2>\n".into());
        let tie = |number| format!("c{number}: c{} {}\n", (number + 1) % CHARACTERS, self.signed());
        [
            "connector nerve(character): 0..4 = 2\nconnector depth(character): 0..24\n".into(),
            block("kind guard is character", guard),
            (0..CHARACTERS).map(character).collect(),
            only(self.has.crowd, || block("character extra * 36", "at = p1\npurse = random(0..3)")),
            only(self.has.routine, || block("guard sentry * 3", "at = p2")),
            only(self.has.social, || block("network kin", (0..CHARACTERS).map(tie).collect::<String>())),
        ]
        .concat()
    }

    fn grammars(&self) -> String {
        let order = self.pick(&["", " best", " in order", " cycle"]);
        let mut scope = Scope::default();
        let head = format!("grammar remark{}", self.declare(&mut scope, &[Character]));
        let who = &scope.locals[0].0;
        let remarks = format!(
            "\"{{{who}}} is {{chatter}}\" <warm=1>\n\"so {{they({who})}} say\" <warm=-1>\n\"odd\" if {}\n",
            self.condition(&scope, 1)
        );
        block(format!("grammar chatter{order}"), "\"well\"\n\"{~fine|poorly}\"\n\"late\" if alarm")
            + &block(head, remarks)
    }
}
