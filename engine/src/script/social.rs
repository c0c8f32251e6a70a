//! The functions for moods, opinions, influence and missions.

use plotwright_dsl::ir::{
    AXES, Effect, Expr, Feeling, Social, Space, Sway, Symbol, Type, UnitKind, spelling,
};
use rhai::{Dynamic, Map};

use super::Errand;
use super::host::{Host, Seen};
use super::read::constants;
use super::sandbox::{Args, Entry};
use super::value::list_in;
use crate::eval::Eval;
use crate::fault::{Fault, Outcome};

pub const FUNCTIONS: &[Entry] = &[
    ("mood", 1, 1, |host, args| host.read(|eval| eval.emotion("mood", &args[..1]))),
    ("opinion", 2, 2, |host, args| host.read(|eval| eval.emotion("opinion", &args[..2]))),
    ("feels", 2, 4, feels),
    ("sway", 3, 3, sway),
    ("briefs", 2, 4, briefs),
];

impl Eval<'_, '_, Seen<'_>> {
    /// The value of `mood`, `opinion`, or one axis of either.
    pub(super) fn emotion(&mut self, name: &str, args: &[Dynamic]) -> Outcome<Dynamic> {
        let args = constants(&self.cells(name, args, &[Type::CHARACTER, Type::ENTITY][..args.len()])?);
        if AXES.contains(&name) {
            return self.worked_out(&Social::axis(&args, name), Type::NUMBER);
        }
        let octant =
            self.value(&Expr::Social(Social::Octant, AXES.map(|axis| Social::axis(&args, axis)).into()))?;
        let schema = &self.program.schema;
        match schema.recall(Space::Types, name, true) {
            Some(Symbol::Type(ty @ Type::Word(scale)))
                if octant < schema.scales[scale].words.len() as i64 =>
            {
                Ok(self.shown(octant, ty))
            }
            _ => Err(Fault::new(format!("`{name}` needs the scale `{name}` of `std`, with all its words"))),
        }
    }
}

fn feels(host: &mut Host, [who, shift, turns, about]: &Args) -> Outcome<Dynamic> {
    let Some(shift) = shift.read_lock::<Map>() else {
        return Err(Fault::new("`feels` takes a map of axes, as in `feels(who, #{ pleasure: -0.5 })`"));
    };
    let values = host.read(|eval| {
        let turns = if turns.is_unit() { Feeling::TURNS } else { eval.cell(turns, Type::NUMBER)? };
        let mut values = vec![eval.some(who, Type::CHARACTER)?, turns];
        for amount in shift.values() {
            values.push(eval.cell(amount, Type::NUMBER)?);
        }
        values.extend((!about.is_unit()).then(|| eval.cell(about, Type::ENTITY)).transpose()?);
        Ok(constants(&values))
    })?;
    host.apply(Effect::Feels(Box::new(Feeling {
        axes: shift.keys().map(|axis| spelling(axis)).collect(),
        values,
    })))
}

/// Takes what the attitudes are to, the characters, and one direct effect for all of them or one for each.
fn sway(host: &mut Host, [target, swayed, amounts, _]: &Args) -> Outcome<Dynamic> {
    let (swayed, amounts) = (list_in(swayed), list_in(amounts));
    if ![1, swayed.len()].contains(&amounts.len()) {
        return Err(Fault::new("`sway` takes one amount for all its characters, or one for each"));
    }
    let values = host.read(|eval| {
        let mut values = vec![eval.some(target, Type::ENTITY)?];
        for (who, amount) in swayed.iter().zip(amounts.iter().cycle()) {
            values.extend([eval.some(who, Type::CHARACTER)?, eval.cell(amount, Type::NUMBER)?]);
        }
        Ok(constants(&values))
    })?;
    host.apply(Effect::Sway(Box::new(Sway { values, each: None })))
}

fn briefs(host: &mut Host, [giver, taker, name, args]: &Args) -> Outcome<Dynamic> {
    let mut vm = host.vm("offer missions")?;
    let (program, mut eval) = (vm.program, vm.eval());
    let (giver, taker) = (eval.some(giver, Type::CHARACTER)?, eval.some(taker, Type::CHARACTER)?);
    if name.is_unit() {
        return host.queue(Errand::Brief([taker, giver]));
    }
    let (goal, args) = (eval.unit_named(name, &[UnitKind::Goal])?, list_in(args));
    let signature = &program.schema.units[goal];
    let mission = program.code.units[goal].mission();
    let mission = mission.ok_or_else(|| Fault::new(format!("`{name}` is a goal, not a mission")))?;
    // Those that are left out are cast.
    let mut args =
        eval.cells(&signature.name, &args, signature.params.get(..args.len()).unwrap_or(&signature.params))?;
    args.insert(0, giver);
    let unit = mission.briefing;
    host.queue(Errand::Run { unit, runner: taker, args })
}
