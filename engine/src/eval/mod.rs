//! The one evaluator: works out an expression over a view.

mod context;
mod effect;
mod entity;
mod join;
mod records;
mod view;

pub use context::Context;
pub use effect::assigned;
pub use join::{Order, Resume};
use plotwright_dsl::Program;
use plotwright_dsl::base::{Number, Span};
use plotwright_dsl::ir::{
    Address, Arithmetic, Comparison, DefineId, Expr, Math, NONE, Operand, Slot, StateId, Type,
};
pub use view::{View, outwards};

use crate::dice::Dice;
use crate::fault::{Fault, Outcome};
use crate::store::Key;

/// Evaluates expressions in one frame.
pub struct Eval<'a, 'v, V> {
    pub program: &'a Program,
    pub view: &'v V,
    pub context: &'v mut Context,
    /// Where the frame starts in the context's stack.
    pub base: usize,
}

impl<V: View> Eval<'_, '_, V> {
    /// Works out a value. The commonest leaves are handled here, so that they cost no call.
    #[inline(always)]
    pub fn value(&mut self, expr: &Expr) -> Outcome<i64> {
        match expr {
            Expr::Const(cell) => Ok(*cell),
            Expr::Local(slot) => Ok(self.slot(*slot)),
            Expr::Read(Address { state, args }) => match **args {
                [] => Ok(self.view.get(*state, &[])),
                [Expr::Local(slot)] if self.slot(slot) != NONE => {
                    Ok(self.view.get(*state, &[self.slot(slot)]))
                }
                [Expr::Const(cell)] if cell != NONE => Ok(self.view.get(*state, &[cell])),
                _ => self.read(*state, args),
            },
            Expr::Arithmetic(operator, sides) => self.calculate(*operator, sides),
            _ => self.compute(expr),
        }
    }

    #[inline(always)]
    pub fn holds(&mut self, condition: &Expr) -> Outcome<bool> {
        Ok(match condition {
            Expr::Const(cell) => *cell,
            Expr::Within(value, low, high) => (*low..=*high).contains(&self.value(value)?).into(),
            Expr::Read(Address { state, args })
                if let [Expr::Local(slot)] = **args
                    && self.slot(slot) != NONE =>
            {
                self.view.get(*state, &[self.slot(slot)])
            }
            _ => self.compute(condition)?,
        } > 0)
    }

    #[inline(always)]
    pub fn slot(&self, slot: Slot) -> i64 {
        self.context.stack[self.base + slot.index()]
    }

    #[inline(always)]
    pub fn bind(&mut self, slot: Slot, value: i64) {
        self.context.stack[self.base + slot.index()] = value;
    }

    /// Works out the arguments of a cell.
    #[inline]
    pub fn key(&mut self, args: &[Expr]) -> Outcome<Key> {
        let mut key = Key::new();
        for arg in args {
            key.push(self.value(arg)?);
        }
        Ok(key)
    }

    fn read(&mut self, state: StateId, args: &[Expr]) -> Outcome<i64> {
        let key: &[i64] = match args {
            [first, second] => &[self.value(first)?, self.value(second)?],
            _ => &self.key(args)?,
        };
        if key.contains(&NONE) {
            return Ok(if self.program.schema.states[state].holds == Type::Bool { 0 } else { NONE });
        }
        Ok(self.view.get(state, key))
    }

    #[inline(never)]
    fn calculate(&mut self, operator: Arithmetic, sides: &([Expr; 2], Span)) -> Outcome<i64> {
        self.context.fuel -= 1;
        let left = self.value(&sides.0[0])?;
        let right = if let Expr::Const(cell) = sides.0[1] { cell } else { self.value(&sides.0[1])? };
        if left == NONE || right == NONE { Ok(NONE) } else { arithmetic(operator, left, right, sides.1) }
    }

    fn compute(&mut self, expr: &Expr) -> Outcome<i64> {
        Ok(match expr {
            Expr::Within(..) => self.holds(expr)?.into(),
            Expr::Compare(comparison, sides) => {
                compare(*comparison, self.value(&sides[0])?, self.value(&sides[1])?).into()
            }
            Expr::Not(condition) => (self.value(condition)? <= 0).into(),
            Expr::All(parts) | Expr::Any(parts) => {
                let deciding = matches!(expr, Expr::Any(_));
                self.context.fuel -= parts.len() as i64 / 4;
                for part in parts {
                    if self.holds(part)? == deciding {
                        return Ok(deciding.into());
                    }
                }
                (!deciding).into()
            }
            Expr::Narrow(entity, kind) => Some(self.value(entity)?)
                .filter(|&entity| self.view.store().roster.is_a(entity, *kind))
                .unwrap_or(NONE),
            Expr::Const(_) | Expr::Local(_) | Expr::Read(_) | Expr::Arithmetic(..) => self.value(expr)?,
            _ => self.compute_rest(expr)?,
        })
    }

    /// Kept apart so that the common cases run in a small stack frame.
    #[inline(never)]
    fn compute_rest(&mut self, expr: &Expr) -> Outcome<i64> {
        let (program, roster) = (self.program, &self.view.store().roster);
        Ok(match expr {
            Expr::Between(values) => {
                let [value, low, high] =
                    [self.value(&values[0])?, self.value(&values[1])?, self.value(&values[2])?];
                (compare(Comparison::AtLeast, value, low) && compare(Comparison::AtMost, value, high)).into()
            }
            Expr::Among(values) => {
                let values = self.key(values)?;
                self.context.fuel -= values.len() as i64 / 4;
                values[1..].contains(&values[0]).into()
            }
            Expr::Is(entity, kind) => roster.is_a(self.value(entity)?, *kind).into(),
            Expr::Math(math, args) => {
                self.context.fuel -= args.len() as i64 / 2;
                math_of(*math, &self.key(args)?)
            }
            Expr::Band(bands, value) => match self.value(value)? {
                NONE => NONE,
                value => program.schema.bands[*bands].starts.partition_point(|&start| start <= value) as i64,
            },
            Expr::Exists(entity) => {
                let entity = self.value(entity)?;
                self.exists(entity).into()
            }
            Expr::Some(role) if let Some(count) = self.view.counted(role) => (count > 0).into(),
            Expr::Count(role) if let Some(count) = self.view.counted(role) => count * Number::ONE,
            Expr::Some(role) => self.each(role, |_| Ok(Resume::STOP))?.into(),
            Expr::Count(role) => {
                let mut count = 0;
                self.each(role, |_| {
                    count += Number::ONE;
                    Ok(Resume::MORE)
                })?;
                count
            }
            Expr::Define(define, args) => {
                let args = self.key(args)?;
                self.call(*define, &args)?
            }
            Expr::Script(call, args) => self.script(call.0, call.1, args)?,
            Expr::Place(entity) => {
                let entity = self.value(entity)?;
                self.place(entity)
            }
            Expr::Ambiance(who, quality) => {
                let who = self.value(who)?;
                self.ambiance(who, *quality)?
            }
            Expr::Social(social, args) => {
                let args = self.key(args)?;
                self.social(*social, &args)?
            }
            Expr::Space(function, args) => self.spatial(*function, args)?,
            Expr::Turn | Expr::Since(..) => {
                self.context.waits_on_time = true;
                self.clock(expr)?
            }
            Expr::Clock(comparison, sides) => {
                let (time, other) = (self.clock(&sides[0])?, self.value(&sides[1])?);
                // Time only goes up, so once it has passed the other side the answer stays as it is.
                self.context.waits_on_time |= time <= other;
                compare(*comparison, time, other).into()
            }
            Expr::Times(unit, who) => self.tally(*unit, who)?.times() * Number::ONE,
            Expr::Goal(test, goal, key) => {
                let key = self.key(key)?;
                self.goal_test(*test, *goal, &key).into()
            }
            Expr::Random(whole, ends) => {
                let (low, high) = (self.value(&ends[0])?, self.value(&ends[1])?);
                random(self.context.dice(), *whole, low, high)?
            }
            Expr::Chance(probability) => {
                (self.value(probability)? > self.context.dice().below(Number::ONE as u64) as i64).into()
            }
            Expr::Belief(test, shape, args) => self.belief(*test, *shape, args)?,
            Expr::Supposes(parts) => self.supposes(parts)?,
            Expr::Sure(value) => self.is_sure(value)?.into(),
            Expr::Speaker => self.context.speaker,
            Expr::Listener => self.context.listener,
            Expr::Spelling(ty, value) => match (ty, self.value(value)?) {
                (_, NONE) => NONE,
                (Type::Word(scale), word) => program.schema.scales[*scale].spellings[word as usize],
                (_, entity) => roster.spelling(entity, program),
            },
            _ => self.compute(expr)?,
        })
    }

    /// Works in a new frame whose first slots hold these values.
    #[inline]
    pub fn in_frame<T>(
        &mut self,
        slots: u32,
        first: &[i64],
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.context.burn(1)?;
        Context::lend_frame(self, |eval| (eval.context, &mut eval.base), slots, first, work)
    }

    /// The value of a `define` that makes no text.
    pub fn call(&mut self, define: DefineId, args: &[i64]) -> Outcome<i64> {
        let define = &self.program.code.defines[define];
        let Operand::Cell(body) = &define.body else { return Ok(NONE) };
        self.in_frame(define.slots, args, |eval| eval.value(body))
    }
}

#[inline]
fn compare(comparison: Comparison, left: i64, right: i64) -> bool {
    match comparison {
        Comparison::Is => left == right,
        Comparison::IsNot => left != right,
        _ if left == NONE || right == NONE => false,
        Comparison::Less => left < right,
        Comparison::AtMost => left <= right,
        Comparison::Greater => left > right,
        Comparison::AtLeast => left >= right,
    }
}

#[inline(always)]
pub fn arithmetic(operator: Arithmetic, left: i64, right: i64, span: Span) -> Outcome<i64> {
    operator.apply(left, right).ok_or_else(|| miscalculation(right, span))
}

#[cold]
fn miscalculation(right: i64, span: Span) -> Fault {
    match right {
        0 => Fault::new("this divides by zero").at(span),
        _ => Fault::new("this number is too large")
            .help("numbers run from -9000000000000 to 9000000000000")
            .at(span),
    }
}

fn math_of(math: Math, values: &[i64]) -> i64 {
    match math {
        _ if values.contains(&NONE) => NONE,
        Math::Min => values.iter().copied().fold(i64::MAX, i64::min),
        Math::Max => values.iter().copied().fold(NONE, i64::max),
        Math::Abs => values[0].abs(),
        Math::Round => Number(values[0]).round().0,
        Math::Floor => Number(values[0]).floor().0,
    }
}

/// A number between two others, both included. It is whole if that is asked for and both ends are.
pub fn random(dice: &mut Dice, whole: bool, low: i64, high: i64) -> Outcome<i64> {
    if low == NONE || high == NONE {
        return Ok(NONE);
    }
    if low > high {
        return Err(Fault::new(format!("there is no number from {} up to {}", Number(low), Number(high))));
    }
    let step =
        if whole && low % Number::ONE == 0 && high % Number::ONE == 0 { Number::ONE as u64 } else { 1 };
    Ok(low.wrapping_add_unsigned(dice.below(high.abs_diff(low) / step + 1) * step))
}
