//! The story's numbers in Rhai: integers where they are whole, and exact decimals where they are not.

use plotwright_dsl::Number;
use rhai::{Dynamic, Engine};
use rust_decimal::prelude::ToPrimitive;
use rust_decimal::{Decimal, RoundingStrategy};

use super::host::Answer;

const PLACES: u32 = 6;

/// Makes arithmetic give the same result whether or not a number happens to be whole.
pub fn register(engine: &mut Engine) {
    engine
        // Otherwise Rhai would not look for these.
        .set_fast_operators(false)
        .register_fn("/", divide)
        .register_fn("to_string", |number: Decimal| rounded(number, PLACES).normalize().to_string())
        .register_fn("to_debug", |number: Decimal| number.normalize().to_string())
        .register_fn("round", |number: Decimal| simplest(rounded(number, 0)))
        .register_fn("floor", |number: Decimal| simplest(number.floor()))
        .register_fn("ceiling", |number: Decimal| simplest(number.ceil()));
    for name in ["round", "floor", "ceiling", "to_int"] {
        engine.register_fn(name, |whole: i64| whole);
    }
    // The quotient may be of another type than the variable, so this takes the variable itself.
    let types = [std::any::TypeId::of::<i64>(); 2];
    engine.register_raw_fn("/=", types, |_, sides| {
        if let [left, right] = sides
            && let (Ok(above), Ok(below)) = (left.as_int(), right.as_int())
        {
            **left = divide(above, below)?;
        }
        Ok(())
    });
}

fn divide(above: i64, below: i64) -> Answer<Dynamic> {
    Decimal::from(above).checked_div(below.into()).map(simplest).ok_or_else(|| "this divides by zero".into())
}

pub fn to_rhai(number: Number) -> Dynamic {
    if number.0 % Number::ONE == 0 {
        number.units().into()
    } else {
        Decimal::new(number.0, PLACES).normalize().into()
    }
}

/// A number rounded to the story's six places, if the value is one and is in range.
pub fn from_rhai(value: &Dynamic) -> Option<Number> {
    if let Ok(whole) = value.as_int() {
        return Number::whole(whole);
    }
    Number::checked(rounded(value.as_decimal().ok()?, PLACES).checked_mul(Number::ONE.into())?.to_i64()?)
}

fn rounded(number: Decimal, places: u32) -> Decimal {
    number.round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero)
}

fn simplest(number: Decimal) -> Dynamic {
    number
        .to_i64()
        .filter(|_| number.is_integer())
        .map_or_else(|| number.normalize().into(), Dynamic::from_int)
}
