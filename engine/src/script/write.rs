//! The functions that change the world, draw on its dice or put something out. A `script` function has none of them.

use plotwright_dsl::Number;
use plotwright_dsl::base::Names;
use plotwright_dsl::ir::{
    Assignment, Case, Effect, Expr, MoldId, NONE, Operand, Piece, StateId, Symbol, Text, Tongue, Type,
    UnitKind, spelling,
};
use rhai::{Array, Dynamic, ImmutableString};

use super::Errand;
use super::host::{Host, Reach};
use super::read::{constants, entity};
use super::sandbox::{Args, Entry};
use super::value::{Entity, list_in, name_in};
use crate::eval::random;
use crate::fault::{Fault, OPTIONS, Outcome};
use crate::output::{Run, What};
use crate::store::Key;
use crate::vm::Request;

pub const FUNCTIONS: &[Entry] = &[
    ("set", 2, 3, set),
    ("spawn", 1, 2, spawn),
    ("remove", 1, 1, remove),
    ("wants", 2, 4, wants),
    ("drops", 2, 3, drops),
    ("emit", 4, 4, emit),
    ("narrate", 1, 2, |host, [text, tags, ..]| host.line(None, text, tags)),
    ("say", 2, 3, |host, [who, text, tags, _]| host.line(Some(who), text, tags)),
    ("cue", 1, 2, cue),
    ("expand", 1, 3, expand),
    ("they", 1, 1, |host, [who, ..]| host.about(who, |who| Piece::Pronoun(Case::Subject, who))),
    ("them", 1, 1, |host, [who, ..]| host.about(who, |who| Piece::Pronoun(Case::Object, who))),
    ("their", 1, 1, |host, [who, ..]| host.about(who, |who| Piece::Pronoun(Case::Possessive, who))),
    ("alias", 1, 1, |host, [who, ..]| host.about(who, Piece::Alias)),
    ("a", 1, 1, |host, [noun, ..]| host.text(noun).and_then(|noun| host.worded(Piece::Article(noun), NONE))),
    ("cap", 1, 1, |host, [words, ..]| {
        host.text(words).and_then(|words| host.worded(Piece::Capital(words), NONE))
    }),
    ("plural", 2, 2, plural),
    ("random", 2, 2, between),
    ("chance", 1, 1, chance),
    ("pick", 1, 1, pick),
    ("shuffled", 1, 1, shuffled),
    ("play", 1, 2, |host, [name, args, ..]| {
        host.summons(None, name, args).and_then(|errand| host.queue(errand))
    }),
    ("perform", 2, 3, |host, [who, name, args, _]| {
        host.summons(Some(who), name, args).and_then(|errand| host.queue(errand))
    }),
    ("can_play", 1, 2, can_play),
    ("end", 0, 1, end),
];

const CHANGE: &str = "change the world";
const DRAW: &str = "draw at random";
const DONE: Outcome<Dynamic> = Ok(Dynamic::UNIT);

/// The work that putting out a line or cue counts as, besides its text.
const LINE_FUEL: i64 = 50;

impl Host<'_> {
    /// Does `entity.name = value`.
    pub fn set_property(&mut self, entity: Entity, name: &str, value: &Dynamic) -> Outcome<()> {
        self.set(name, &[Dynamic::from(entity)], value).or_else(|fault| {
            // After `a.b.c = x` or `a.b.f()`, Rhai writes `a.b` back as it was, even where that cannot be written.
            if !(self.library.has_methods || value.is::<Entity>() || value.is_string()) {
                return Err(fault);
            }
            let old = self.property(entity, name);
            let unchanged = old.and_then(|old| self.read(|eval| Ok(eval.typed(&old)? == eval.typed(value)?)));
            if matches!(unchanged, Ok(true)) { Ok(()) } else { Err(fault) }
        })
    }

    fn set(&mut self, name: &str, args: &[Dynamic], value: &Dynamic) -> Outcome<()> {
        let mut vm = self.vm(CHANGE)?;
        let (schema, mut eval) = (&vm.program.schema, vm.eval());
        let Symbol::State(state) = eval.symbol(name)? else {
            return Err(Fault::new(format!("`{name}` is not a fact or connector, so it cannot be set")));
        };
        let key = eval.cells(name, args, &schema.states[state].args)?;
        let value = eval
            .cell(value, schema.states[state].holds)
            .map_err(|fault| fault.about(&format!("`{name}` cannot hold this")))?;
        vm.write_cell(state, &key, Assignment::Set, value)
    }

    pub fn apply(&mut self, effect: Effect) -> Outcome<Dynamic> {
        let effects = [effect];
        self.vm(CHANGE)?.apply(&effects).and(DONE)
    }

    fn line(&mut self, speaker: Option<&Dynamic>, text: &Dynamic, tags: &Dynamic) -> Outcome<Dynamic> {
        let (text, mut vm) = (self.printed(text)?, self.vm("put out lines")?);
        let speaker = speaker.map(|who| vm.eval().some(who, Type::ENTITY)).transpose()?;
        let tags = list_in(tags).iter().map(name_in).collect::<Outcome<Vec<_>>>()?;
        let bytes = text.len() + tags.iter().map(|tag| tag.len() + size_of::<String>()).sum::<usize>();
        vm.world.context.burn(LINE_FUEL + bytes as i64 / 4)?;
        let start = vm.out.tags.len();
        vm.out.tags.extend(tags.iter().map(|tag| tag.trim_start_matches('#').into()));
        let translated = vm.story.script_lines.translate(&text, vm.program);
        let (text, tags) =
            (vm.out.make(translated.as_deref().unwrap_or(&text)), Run::new(start, vm.out.tags.len()));
        vm.emit(What::Line { speaker: speaker.map(|speaker| vm.named(speaker)), text, tags });
        DONE
    }

    /// Passes what `print` and `debug` write to the host, as a cue. It is no happening of the story.
    pub fn print(&mut self, text: &str) {
        self.context().fuel -= LINE_FUEL + text.len() as i64 / 4;
        if let Reach::Writes(vm) = &mut self.reach {
            let args = vm.out.push_values([(vm.world.context.texts.intern(text), Type::Text)]);
            let name = vm.out.make("print");
            vm.record(What::Cue { name, args }, None);
        }
    }

    /// A value as it reads in a line.
    fn printed(&mut self, value: &Dynamic) -> Outcome<ImmutableString> {
        if value.is_string() {
            return name_in(value);
        }
        let mut vm = self.vm("make text")?;
        let (cell, ty) = vm.eval().typed(value)?;
        Ok(vm.world.printed(cell, ty, vm.program).into())
    }

    fn text(&mut self, value: &Dynamic) -> Outcome<Text> {
        Ok(Text::Plain(self.printed(value)?.as_str().into()))
    }

    /// Makes a text as the story would, in a speaker's voice if there is one.
    pub fn worded(&mut self, piece: Piece, speaker: i64) -> Outcome<Dynamic> {
        let text = Operand::Text(Text::Pieces([piece].into()));
        let mut vm = self.vm("make text from grammars or pronouns")?;
        let listener = if speaker == NONE { NONE } else { vm.listener(speaker) };
        (vm.world.context.speaker, vm.world.context.listener) = (speaker, listener);
        let cell = vm.operand(&text);
        (vm.world.context.speaker, vm.world.context.listener) = (NONE, NONE);
        Ok(vm.eval().shown(cell?, Type::Text))
    }

    fn about(&mut self, who: &Dynamic, piece: fn(Expr) -> Piece) -> Outcome<Dynamic> {
        let who = self.read(|eval| eval.cell(who, Type::ENTITY))?;
        self.worded(piece(Expr::Const(who)), NONE)
    }

    /// The errand of running a unit, as `do` or `does` would.
    fn summons(&mut self, who: Option<&Dynamic>, name: &Dynamic, args: &Dynamic) -> Outcome<Errand> {
        let (mut vm, args) = (self.vm("play scenes")?, list_in(args));
        let myself = if vm.world.thread.frames.is_empty() { NONE } else { vm.myself() };
        let (schema, mut eval) = (&vm.program.schema, vm.eval());
        let runner = who.map_or(Ok(myself), |who| eval.some(who, Type::CHARACTER))?;
        let sorts = [UnitKind::Scene, UnitKind::Ticket, UnitKind::Action];
        let unit = eval.unit_named(name, &sorts)?;
        let signature = &schema.units[unit];
        // Those that are left out are cast, where they can be.
        let needed = signature.params.iter().rposition(|ty| !ty.can_be_cast()).map_or(0, |last| last + 1);
        let params = &signature.params[..args.len().clamp(needed, signature.params.len())];
        Ok(Errand::Run { unit, runner, args: eval.cells(&signature.name, &args, params)? })
    }

    pub fn queue(&mut self, errand: Errand) -> Outcome<Dynamic> {
        if self.call.ending {
            return Err(Fault::new("the story is ending, so nothing more can be played")
                .help("`narrate`, `say` and `cue` still work in `on_end`"));
        }
        if self.call.errands.len() >= OPTIONS {
            return Err(Fault::new(format!("this script plays more than {OPTIONS} scenes")));
        }
        self.call.errands.push(errand);
        DONE
    }
}

fn set(host: &mut Host, [name, second, third, _]: &Args) -> Outcome<Dynamic> {
    // No state holds an array, so `set("hour", 9)` cannot be mistaken for a list of arguments and `none`.
    let (args, value) =
        if second.is_array() || !third.is_unit() { (list_in(second), third) } else { (Array::new(), second) };
    host.set(&name_in(name)?, &args, value).and(DONE)
}

fn spawn(host: &mut Host, [kind, at, ..]: &Args) -> Outcome<Dynamic> {
    let (kind, at) = host.read(|eval| Ok((eval.kind_named(kind)?, eval.cell(at, Type::ENTITY)?)))?;
    let mut vm = host.vm(CHANGE)?;
    let spawned = vm.make_entity(MoldId::at(kind.index()))?;
    if at != NONE {
        vm.write_cell(StateId::AT, &[spawned], Assignment::Set, at)?;
    }
    vm.first_beliefs(spawned)?;
    Ok(entity(spawned))
}

fn remove(host: &mut Host, [who, ..]: &Args) -> Outcome<Dynamic> {
    let who = host.read(|eval| eval.some(who, Type::ENTITY))?;
    host.apply(Effect::Remove(Expr::Const(who)))
}

fn wants(host: &mut Host, [who, goal, third, fourth]: &Args) -> Outcome<Dynamic> {
    // The weight may follow the goal directly, where that has no arguments.
    let bare = fourth.is_unit() && (third.is_int() || third.is_decimal());
    let (args, weight) = if bare { (fourth, third) } else { (third, fourth) };
    let effect = host.read(|eval| {
        let (goal, key) = eval.goal_key(&[who.clone(), goal.clone(), args.clone(), Dynamic::UNIT], false)?;
        let weight = if weight.is_unit() { Number::ONE } else { eval.cell(weight, Type::NUMBER)? };
        Ok(Effect::Wants(goal, constants(&key), Expr::Const(weight)))
    })?;
    host.apply(effect)
}

fn drops(host: &mut Host, args: &Args) -> Outcome<Dynamic> {
    let (goal, key) = host.read(|eval| eval.goal_key(args, true))?;
    let tickets = host.vm(CHANGE)?.world.clock.tickets.of(key[0]).to_vec();
    host.call
        .dropped
        .extend(tickets.into_iter().filter(|ticket| ticket.goal == goal && ticket.key.starts_with(&key)));
    host.apply(Effect::Drops(goal, constants(&key)))
}

fn emit(host: &mut Host, [source, quality, amount, turns]: &Args) -> Outcome<Dynamic> {
    let cells = host.read(|eval| {
        Ok([
            eval.some(source, Type::ENTITY)?,
            eval.cell(amount, Type::NUMBER)?,
            eval.cell(turns, Type::NUMBER)?,
        ])
    })?;
    host.apply(Effect::Emit(spelling(&name_in(quality)?), Box::new(cells.map(Expr::Const))))
}

fn cue(host: &mut Host, [name, args, ..]: &Args) -> Outcome<Dynamic> {
    let (mut vm, name) = (host.vm("put out cues")?, name_in(name)?);
    let args = list_in(args).iter().map(|arg| vm.eval().typed(arg)).collect::<Outcome<Vec<_>>>()?;
    vm.world.context.burn(LINE_FUEL + (name.len() / 4 + args.len() * 4) as i64)?;
    let (name, args) = (vm.out.make(&Names::fold(&name)), vm.out.push_values(args));
    vm.emit(What::Cue { name, args });
    DONE
}

fn expand(host: &mut Host, [name, args, speaker, _]: &Args) -> Outcome<Dynamic> {
    let (name, args) = (name_in(name)?, list_in(args));
    let (piece, speaker) = host.read(|eval| {
        let Symbol::Grammar(grammar) = eval.symbol(&name)? else {
            return Err(Fault::new(format!("`{name}` is not a grammar")));
        };
        let key: Key = eval.cells(&name, &args, &eval.program.schema.grammars[grammar].params)?;
        Ok((
            Piece::Expand(grammar, constants(&key).into_iter().map(Operand::Cell).collect()),
            eval.cell(speaker, Type::ENTITY)?,
        ))
    })?;
    host.worded(piece, speaker)
}

fn plural(host: &mut Host, [count, forms, ..]: &Args) -> Outcome<Dynamic> {
    let count = host.read(|eval| eval.cell(count, Type::NUMBER))?;
    let forms: Box<[_]> = list_in(forms).iter().map(|form| host.text(form)).collect::<Outcome<_>>()?;
    if forms.is_empty() {
        return Err(Fault::new(
            "`plural` takes a number and the noun's forms, as in `plural(n, [\"wolf\", \"wolves\"])`",
        ));
    }
    host.worded(Piece::Plural(Expr::Const(count), forms, Tongue::Own), NONE)
}

fn between(host: &mut Host, [low, high, ..]: &Args) -> Outcome<Dynamic> {
    let mut vm = host.vm(DRAW)?;
    let mut eval = vm.eval();
    let ends = (eval.cell(low, Type::NUMBER)?, eval.cell(high, Type::NUMBER)?);
    let drawn = random(eval.context.dice(), low.is_int() && high.is_int(), ends.0, ends.1)?;
    Ok(eval.shown(drawn, Type::NUMBER))
}

fn chance(host: &mut Host, [probability, ..]: &Args) -> Outcome<Dynamic> {
    let mut vm = host.vm(DRAW)?;
    let probability = Expr::Const(vm.eval().cell(probability, Type::NUMBER)?);
    Ok(vm.eval().holds(&Expr::Chance(Box::new(probability)))?.into())
}

fn pick(host: &mut Host, [items, ..]: &Args) -> Outcome<Dynamic> {
    let items = list_in(items);
    Ok(items.get(host.vm(DRAW)?.world.context.dice().index(items.len())).cloned().unwrap_or_default())
}

fn shuffled(host: &mut Host, [items, ..]: &Args) -> Outcome<Dynamic> {
    let mut items = list_in(items);
    host.burn_items(items.len())?;
    host.vm(DRAW)?.world.context.dice().shuffle(&mut items);
    Ok(items.into())
}

fn can_play(host: &mut Host, [name, args, ..]: &Args) -> Outcome<Dynamic> {
    let Errand::Run { unit, runner, args } = host.summons(None, name, args)? else { return Ok(false.into()) };
    let mut vm = host.vm(DRAW)?;
    let slots = vm.world.context.stack.len();
    let filled = vm.fill(unit, Request::new(runner, &args));
    vm.world.context.stack.truncate(slots);
    Ok(filled?.is_some().into())
}

fn end(host: &mut Host, [ending, ..]: &Args) -> Outcome<Dynamic> {
    host.vm("end the story")?;
    let ending = (!ending.is_unit()).then(|| name_in(ending)).transpose()?;
    host.queue(Errand::End(ending.map(|ending| ending.as_str().into())))
}
