//! Every keyword that can start a line: where it may stand, what follows it, and what its block holds.

use std::ops::BitOr;

use super::reader::{RESERVED, Reader, Rule};
use super::tree::{Clause, Form, Item, Step, Trait, UnitKind, Verb};
use super::verbs::form_help;

/// The sorts of line that a block takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Within(u32);

/// The clauses of any declaration.
const DECLARED: u32 = 1 << 1;
const STEPS: u32 = 1 << 2;
const ENTITY: u32 = 1 << 3;
const GRAMMAR: u32 = 1 << 4;
const SCENE: u32 = 1 << 5;
const INTERACTION: u32 = 1 << 6;
const TICKET: u32 = 1 << 7;
const GOAL: u32 = 1 << 8;
const ACTION: u32 = 1 << 9;
/// Plots and rules.
const LAW: u32 = 1 << 10;
const TEST: u32 = 1 << 11;
const TEST_STEPS: u32 = 1 << 12;
const NETWORK: u32 = 1 << 20;
const MISSION: u32 = 1 << 21;
const PHRASING: u32 = 1 << 25;
const TOP: u32 = Within::TOP.0;
const FOUND: u32 = SCENE | INTERACTION | TICKET | ACTION;
/// The blocks whose lines give first values.
pub const FIRST_VALUES: Within = Within(ENTITY | NETWORK);

impl Within {
    pub const TOP: Self = Self(1);
    /// The block of an entity or kind.
    pub const ENTITY: Self = Self(DECLARED | ENTITY);
    /// The block of an `extend`.
    pub const EXTENSION: Self = Self(1 << 13);
    /// The block of a `replace step` or `extend step`.
    pub const STEP_CHANGE: Self = Self(STEPS | TEST_STEPS);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// What these lines are, for an error about a keyword that stands elsewhere.
    pub fn describe(self) -> String {
        let words = [
            (TOP, "the start of a line, outside any block"),
            (STEPS, "a block of steps"),
            (TEST | TEST_STEPS, "a test"),
            (ENTITY, "an entity or kind"),
            (SCENE, "a scene"),
            (INTERACTION, "an interaction"),
            (TICKET, "a ticket"),
            (GOAL, "a goal"),
            (MISSION, "a mission"),
            (ACTION, "an action"),
            (LAW, "a plot or rule"),
            (DECLARED, "a declaration"),
        ];
        let words: Vec<_> =
            words.iter().filter(|(bits, _)| self.0 & bits != 0).map(|(_, word)| *word).collect();
        match &words[..] {
            [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
            _ => words.concat(),
        }
    }
}

impl BitOr for Within {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One way for a line to be written.
pub struct Shape {
    /// A line of this shape, which starts with its keyword.
    pub example: &'static str,
    pub keyword: &'static str,
    pub within: Within,
    /// The rule for what follows the keyword.
    pub rule: Rule,
    block: u32,
    pub read: fn(&mut Reader) -> Option<Item>,
}

impl Shape {
    /// What the block under such a line takes, if it takes one.
    pub fn block(&self, outer: Within) -> Option<Within> {
        (self.block != 0).then_some(Within(self.block | outer.0 & TEST_STEPS))
    }

    /// How such a line is written, for one who gave its keyword a value.
    pub fn help(&self) -> String {
        match self.keyword {
            // Their examples show parts that are seldom wanted.
            "player" | "once" => format!("write `{}` on a line by itself", self.keyword),
            _ => form_help(self.example),
        }
    }
}

const fn shape(
    keyword: &'static str,
    example: &'static str,
    within: u32,
    rule: Rule,
    block: u32,
    read: fn(&mut Reader) -> Option<Item>,
) -> Shape {
    Shape { example, keyword, within: Within(within), rule, block, read }
}

fn step(step: Step) -> Option<Item> {
    Some(Item::Step(step))
}

fn clause(clause: Clause) -> Option<Item> {
    Some(Item::Clause(Box::new(clause)))
}

fn quirk(quirk: Trait, reader: &mut Reader) -> Option<Item> {
    Some(Item::Trait(Box::new((quirk, reader.guard()?))))
}

const BODY: u32 = DECLARED | STEPS;

// The shapes that no keyword picks.
#[rustfmt::skip]
pub static WORDING: Shape = shape("", "\"Some text.\" <polite=1> weight 2 if raining #tag", STEPS | GRAMMAR, Rule::wording, 0, |r| step(r.wording(None)?));
pub static OPTION: Shape = shape(
    "*",
    "* \"Buy {w}\" once weight 2 for w: thing if rich else \"Too dear\"",
    STEPS,
    Rule::option,
    STEPS,
    |r| step(r.option()?),
);
pub static PLAIN: Shape =
    shape("", "ann.bank -= 5 & !raining", STEPS | ENTITY, Rule::plain, 0, |r| step(r.plain()?));
pub static TIES: Shape = shape("", "jory: edda 1, ulf -0.5", NETWORK, Rule::ties, 0, |r| clause(r.ties()?));
pub static MEMBER: Shape =
    shape("", "character ann \"Ann\"", TOP, Rule::entity, DECLARED | ENTITY, |r| r.entity());

#[rustfmt::skip]
static SHAPES: &[Shape] = &[
    shape("scale", "scale level: low, medium, high", TOP, Rule::scale, DECLARED, |r| r.named(Reader::scale)),
    shape("fact", "fact owns(character, thing)", TOP, Rule::fact, DECLARED, |r| r.state()),
    shape("connector", "connector savvy(character): 0..100 as level = 20", TOP, Rule::connector, DECLARED, |r| r.state()),
    shape("network", "network family", TOP, Rule::network, DECLARED | NETWORK, |r| r.named(|_| Some(Form::Network))),
    shape("define", "define tired(c: character): c.strength < 20", TOP, Rule::define, DECLARED, |r| r.named(|r| r.expr().map(Form::Define))),
    shape("script", "script price(t: thing): number", TOP, Rule::script, DECLARED, |r| r.named(|r| Some(Form::Script { returns: r.name()? }))),
    shape("external", "external carried(t: thing): number = 0", TOP, Rule::external, DECLARED, |r| r.named(Reader::external)),
    shape("kind", "kind dealer is character", TOP, Rule::kind, DECLARED | ENTITY, |r| r.named(|r| Some(Form::Kind { parent: r.after(Rule::is, Reader::name)? }))),
    shape("grammar", "grammar title(c: character) best", TOP, Rule::grammar, DECLARED | GRAMMAR, |r| r.named(Reader::grammar)),
    shape("seen", "seen at fades 20", TOP, Rule::veil, 0, |r| r.veil(true)),
    shape("hidden", "hidden owner, poisoned", TOP, Rule::veil, 0, |r| r.veil(false)),
    shape("known", "known at(t: monster) to c: soldier if c.knowledge > 50", TOP, Rule::known, 0, |r| r.known()),
    shape("line", "line owner(t: thing) is c: character", TOP, Rule::phrasing, GRAMMAR | PHRASING, |r| r.phrasing()),
    shape("scene", "scene car_lot", TOP, Rule::signature, BODY | SCENE, |r| r.unit(UnitKind::Scene)),
    shape("ticket", "ticket errand(t: thing)", TOP, Rule::signature, BODY | TICKET, |r| r.unit(UnitKind::Ticket)),
    shape("plot", "plot main", TOP, Rule::signature, BODY | LAW, |r| r.unit(UnitKind::Plot)),
    shape("goal", "goal get_fit", TOP, Rule::signature, BODY | GOAL, |r| r.unit(UnitKind::Goal)),
    shape("mission", "mission clear_out(t: thing)", TOP, Rule::signature, DECLARED | MISSION, |r| r.unit(UnitKind::Goal)),
    shape("action", "action take(t: thing): t.at is self.at > t.at = self", TOP, Rule::action, BODY | ACTION, |r| r.unit(UnitKind::Action)),
    shape("rule", "rule rent(c: character) every 30: lodger(c) > c.bank -= 200", TOP, Rule::law, BODY | LAW, |r| r.unit(UnitKind::Rule)),
    shape("interaction", "interaction deal after greet: condition > effects", TOP | SCENE, Rule::interaction, BODY | INTERACTION, |r| r.interaction()),
    shape("test", "test \"a naive buyer overpays\"", TOP, Rule::one_text, BODY | TEST | TEST_STEPS, |r| r.titled()),
    shape("always", "always \"nobody is in debt\": !any(c: character where c.bank < 0)", TOP, Rule::always, DECLARED, |r| r.titled()),
    shape("on", "on start", TOP, Rule::one_name, STEPS, |r| r.hook(&["start"], UnitKind::Start)),
    shape("on", "on achieved", GOAL, Rule::one_name, STEPS, |r| r.hook(&["achieved"], UnitKind::On)),
    shape("on", "on accepted", MISSION, Rule::one_name, STEPS, |r| r.hook(&["accepted", "declined", "achieved", "failed"], UnitKind::On)),
    shape("extend", "extend scene car_lot", TOP, Rule::change, 0, |r| r.change(Verb::Extend)),
    shape("replace", "replace step shop.intro", TOP, Rule::change, 0, |r| r.change(Verb::Replace)),
    shape("remove", "remove rule broke", TOP | Within::EXTENSION.0, Rule::change, 0, |r| r.change(Verb::Remove)),

    shape("was", "was old_name", DECLARED, Rule::names, 0, |r| clause(Clause::Was(r.name_list()?))),
    shape("cast", "cast maybe coach: character where coach.at is gym best coach.strength", SCENE, Rule::cast, 0, |r| clause(r.cast()?)),
    shape("when", "when hour in 9..17", FOUND | GOAL | MISSION | LAW, Rule::one_value, 0, |r| clause(Clause::When(r.expr()?))),
    shape("offers", "offers drill, focus = running", FOUND, Rule::offers, 0, |r| clause(r.offers()?)),
    shape("weight", "weight 3", FOUND | MISSION, Rule::one_value, 0, |r| clause(Clause::Weight(r.expr()?))),
    shape("priority", "priority 1", PHRASING | FOUND | MISSION, Rule::one_value, 0, |r| clause(Clause::Priority(r.expr()?))),
    shape("once", "once per lead", FOUND | MISSION | LAW, Rule::once, 0, |r| clause(Clause::Once { per_lead: r.eat(Rule::per_lead) })),
    shape("cooldown", "cooldown 5 per lead", FOUND | MISSION | LAW, Rule::cooldown, 0, |r| clause(Clause::Cooldown { turns: r.expr()?, per_lead: r.eat(Rule::per_lead) })),
    shape("prompt", "prompt \"Take {t}\"", SCENE | ACTION | GOAL | MISSION | PHRASING, Rule::one_text, 0, |r| clause(Clause::Prompt(r.text()?))),
    shape("by", "by dwarf", ACTION, Rule::names, 0, |r| clause(Clause::By(r.name_list()?))),
    shape("cost", "cost 2", ACTION, Rule::one_value, 0, |r| clause(Clause::Cost(r.expr()?))),
    shape("motives", "motives <desire=0.6, obligation=-0.4>", ACTION, Rule::voice, 0, |r| clause(Clause::Motives(r.vector()?))),
    shape("needs", "needs learn_basics", GOAL | MISSION, Rule::needs, 0, |r| clause(Clause::Needs(r.list(|r| r.sees(Rule::path), Reader::path)?))),
    shape("until", "until self.strength is high", GOAL, Rule::one_value, 0, |r| clause(Clause::Until(r.expr()?))),
    shape("measure", "measure self.strength / 80", GOAL | MISSION, Rule::one_value, 0, |r| clause(Clause::Measure(r.expr()?))),
    shape("repeats", "repeats", GOAL | INTERACTION, Rule::nothing, 0, |_| clause(Clause::Repeats)),
    shape("from", "from soldier", MISSION, Rule::names, 0, |r| clause(Clause::From(r.name_list()?))),
    shape("let", "let deadline = turn + 20", MISSION, Rule::binding, 0, |r| clause(Clause::Kept(r.name()?, r.expr()?))),
    shape("offer", "offer \"Deal with {t}.\" <polite=-1> #tag", MISSION, Rule::spoken, 0, |r| clause(Clause::Offer(r.text()?, r.vector()?))),
    shape("until", "until !exists(t) \"Get rid of {t}\"", MISSION, Rule::stage, 0, |r| clause(Clause::Stage(r.expr()?, r.maybe(Rule::text, Reader::text)?))),
    shape("fails", "fails turn > deadline", MISSION, Rule::one_value, 0, |r| clause(Clause::Fails(r.expr()?))),
    shape("runs", "runs 20", TEST, Rule::one_value, 0, |r| clause(Clause::Runs(r.expr()?))),

    shape("also", "also \"the old homestead\"", ENTITY, Rule::aliases, 0, |r| quirk(Trait::Also(r.list(|r| r.sees(Rule::text), Reader::text)?), r)),
    shape("exits", "exits lane, yard", ENTITY, Rule::names, 0, |r| quirk(Trait::Exits(r.name_list()?), r)),
    shape("pronouns", "pronouns she", ENTITY, Rule::names, 0, |r| quirk(Trait::Pronouns(r.name()?), r)),
    shape("voice", "voice liked <friendly=0.5>", ENTITY, Rule::voice, 0, |r| quirk(Trait::Voice(r.maybe(Rule::name, Reader::name)?, r.vector()?), r)),
    shape("player", "player guided loyalty, duty", ENTITY, Rule::player, 0, |r| quirk(r.after(Rule::kw_guided, Reader::name_list)?.map_or(Trait::Player, Trait::Guided), r)),
    shape("motives", "motives <desire=1, obligation=-0.5>", ENTITY, Rule::voice, 0, |r| quirk(Trait::Motives(r.vector()?), r)),
    shape("watches", "watches step", ENTITY, Rule::names, 0, |r| quirk(Trait::Watches(r.name()?), r)),
    shape("thinks", "thinks 50", ENTITY, Rule::amount, 0, |r| quirk(Trait::Thinks(r.expr()?), r)),
    shape("heeds", "heeds <self=0.6, family=0.3>", ENTITY, Rule::heeds, 0, |r| quirk(r.heeds()?, r)),
    shape("remembers", "remembers 50", ENTITY, Rule::amount, 0, |r| quirk(Trait::Remembers(r.expr()?), r)),
    shape("secret", "secret axe.owner except jory", ENTITY, Rule::secret, 0, |r| r.discretion(false)),
    shape("lies", "lies axe.owner is brock to edda if guilty(self)", ENTITY, Rule::lies, 0, |r| r.discretion(true)),
    shape("ambiance", "ambiance quiet 2", ENTITY, Rule::ambiance, 0, |r| quirk(Trait::Ambiance(r.name()?, r.expr()?, r.after(Rule::kw_within, Reader::expr)?), r)),
    shape("map", "map \"hall.tmx\"", ENTITY, Rule::file, 0, |r| quirk(Trait::Map(r.plain_text()?), r)),

    shape("if", "if hour < 12", STEPS, Rule::one_value, STEPS, |r| step(Step::If(r.expr()?))),
    shape("elif", "elif hour < 18", STEPS, Rule::one_value, STEPS, |r| step(Step::Elif(r.expr()?))),
    shape("else", "else", STEPS, Rule::otherwise, STEPS, |r| step(r.guard()?.map_or(Step::Else, Step::Elif))),
    shape("input", "input hero.name \"Your name?\"", STEPS, Rule::input, 0, |r| step(Step::Input(Box::new(r.path()?), r.text()?))),
    shape("let", "let price = 5", STEPS, Rule::binding, 0, |r| step(Step::Let(r.name()?, Box::new(r.expr()?)))),
    shape("pick", "pick t: thing where t.at is self best t.price", STEPS, Rule::pick, 0, |r| step(r.pick()?)),
    shape("for", "for t: thing where t.at is self", STEPS, Rule::each, STEPS, |r| step(Step::For(Box::new(r.selector()?)))),
    shape("repeat", "repeat 3", STEPS, Rule::maybe_value, STEPS, |r| step(Step::Repeat(r.maybe(Rule::expr, Reader::expr)?))),
    shape("while", "while raining", STEPS, Rule::one_value, STEPS, |r| step(Step::While(r.expr()?))),
    shape("shuffle", "shuffle", STEPS, Rule::nothing, STEPS, |_| step(Step::Shuffle)),
    shape("break", "break", STEPS, Rule::nothing, 0, |_| step(Step::Break)),
    shape("do", "do car_lot(ann, bob)", STEPS, Rule::one_call, 0, |r| step(Step::Do { who: None, call: r.path()? })),
    shape("goto", "goto car_lot", STEPS, Rule::one_call, 0, |r| step(Step::Goto(r.path()?))),
    shape("find", "find drill, focus in [running, maps] with ann", STEPS, Rule::find, 0, |r| step(r.find(None)?)),
    shape("achieve", "achieve self.at is town", STEPS, Rule::one_value, 0, |r| step(Step::Achieve(r.expr()?))),
    shape("signal", "signal done", STEPS, Rule::one_name, 0, |r| step(Step::Signal(r.name()?))),
    shape("retract", "retract done", STEPS, Rule::one_name, 0, |r| step(Step::Retract(r.name()?))),
    shape("wait", "wait until hour is 9", STEPS, Rule::wait, 0, |r| step(r.wait()?)),
    shape("spawn", "spawn wolf: monster at forest", STEPS, Rule::spawn, ENTITY, |r| step(r.spawn()?)),
    shape("cue", "cue sound(\"door.ogg\")", STEPS, Rule::one_call, 0, |r| step(Step::Cue(r.path()?))),
    shape("run", "run storm(jory, 3)", STEPS, Rule::one_call, 0, |r| step(Step::Run(r.path()?))),
    shape("stop", "stop", STEPS, Rule::nothing, 0, |_| step(Step::Stop)),
    shape("end", "end \"sold\"", STEPS, Rule::maybe_text, 0, |r| step(Step::End(r.maybe(Rule::text, Reader::text)?))),
    shape("advance", "advance 3", TEST_STEPS, Rule::one_value, 0, |r| step(Step::Advance(r.expr()?))),
    shape("choose", "choose \"Buy\"", TEST_STEPS, Rule::one_text, 0, |r| step(Step::Choose(r.text()?))),
    shape("expect", "expect ann said \"Morning\"", TEST_STEPS, Rule::expect, 0, |r| step(r.expectation()?)),
];

/// The shapes that this word starts, wherever they stand.
pub fn shapes_of(word: &str) -> impl Iterator<Item = &'static Shape> {
    SHAPES.iter().filter(move |shape| shape.keyword.eq_ignore_ascii_case(word))
}

/// Says where a keyword belongs, if the word is one.
pub fn home_of(word: &str) -> Option<String> {
    let homes = shapes_of(word).map(|shape| shape.within).reduce(|a, b| a | b)?;
    Some(format!(
        "it belongs {} {}",
        if homes.has(Within::TOP) { "at" } else { "directly in" },
        homes.describe()
    ))
}

/// The shape that this word starts in such a block.
pub fn shape_of(word: &str, within: Within) -> Option<&'static Shape> {
    shapes_of(word).find(|shape| shape.within.has(within))
}

/// The keywords that can start a line in such a block.
pub fn keywords(within: Within) -> impl Iterator<Item = &'static str> {
    SHAPES.iter().filter(move |shape| shape.within.has(within)).map(|shape| shape.keyword)
}

/// The declaration keywords, which no kind may be named after.
pub fn declaration_keywords() -> impl Iterator<Item = &'static str> {
    keywords(Within::TOP)
}

/// Whether a word is reserved or can start a line somewhere, so that a tool that writes stories had better avoid it.
pub fn is_keyword(word: &str) -> bool {
    const IN_EFFECTS: [&str; 3] = ["emit", "wants", "drops"];
    shapes_of(word).next().is_some()
        || RESERVED.iter().chain(&IN_EFFECTS).any(|it| it.eq_ignore_ascii_case(word))
}
