//! Decimal numbers with six places.

use std::fmt;
use std::str::FromStr;

/// A decimal with six places, held as a count of millionths, so that every machine agrees on every sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub i64);

impl Number {
    /// Millionths in one.
    pub const ONE: i64 = 1_000_000;
    /// The largest number, in millionths. The cells beyond it are left for `none` and other marks.
    pub const MAX: i64 = 9_000_000_000_000 * Self::ONE;

    /// A whole number, if it is in range.
    pub fn whole(value: i64) -> Option<Self> {
        Self::checked(value.checked_mul(Self::ONE)?)
    }

    /// The nearest number to a float, if it is in range.
    pub fn from_f64(value: f64) -> Option<Self> {
        value.is_finite().then(|| Self::checked((value * Self::ONE as f64).round() as i64))?
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE as f64
    }

    /// So many millionths, if that is in range.
    #[inline]
    pub fn checked(millionths: i64) -> Option<Self> {
        (-Self::MAX..=Self::MAX).contains(&millionths).then_some(Self(millionths))
    }

    /// The product, rounded to six places.
    pub fn times(self, other: Self) -> Option<Self> {
        Self::ratio(i128::from(self.0) * i128::from(other.0), Self::ONE)
    }

    /// The quotient, rounded to six places.
    pub fn over(self, other: Self) -> Option<Self> {
        Self::ratio(i128::from(self.0) * i128::from(Self::ONE), other.0)
    }

    /// The remainder, which has the sign of the divisor, so that `(hour - 1) % 24` wraps round.
    #[inline]
    pub fn modulo(self, other: Self) -> Option<Self> {
        let rest = self.0.checked_rem(other.0)?;
        Some(Self(if rest != 0 && (rest < 0) != (other.0 < 0) { rest + other.0 } else { rest }))
    }

    /// The nearest whole number; halves go away from zero.
    pub fn round(self) -> Self {
        Self((self.0 + self.0.signum() * (Self::ONE / 2)) / Self::ONE * Self::ONE)
    }

    /// The greatest whole number that is not above this one.
    pub fn floor(self) -> Self {
        Self(self.units() * Self::ONE)
    }

    /// The same as [`floor`](Self::floor), as an integer.
    pub fn units(self) -> i64 {
        self.0.div_euclid(Self::ONE)
    }

    /// Appends the number without trailing zeros.
    pub fn write(self, out: &mut String) {
        let (units, part) = (self.0.abs() / Self::ONE, self.0.abs() % Self::ONE);
        let mut digits = itoa::Buffer::new();
        if self.0 < 0 {
            out.push('-');
        }
        out.push_str(digits.format(units));
        if part != 0 {
            out.push('.');
            out.push_str(digits.format(Self::ONE + part)[1..].trim_end_matches('0'));
        }
    }

    fn ratio(above: i128, below: i64) -> Option<Self> {
        let rounded = above + above.signum() * i128::from(below.abs() / 2);
        // Dividing 128 bits is several times slower, and seldom needed.
        Self::checked(match i64::try_from(rounded) {
            Ok(rounded) => rounded.checked_div(below)?,
            Err(_) => rounded.checked_div(below.into())?.try_into().ok()?,
        })
    }
}

impl From<i32> for Number {
    fn from(value: i32) -> Self {
        Self(i64::from(value) * Self::ONE)
    }
}

impl FromStr for Number {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
        let (units, places) = digits.split_once('.').unwrap_or((digits, ""));
        if digits.trim_matches('.').is_empty()
            || !units.bytes().chain(places.bytes()).all(|b| b.is_ascii_digit())
        {
            return Err("this is not a number");
        }
        let places = places.trim_end_matches('0');
        if places.len() > 6 {
            return Err("a number has at most six decimal places");
        }
        let mut digits = units.bytes().chain(places.bytes().chain([b'0'; 6]).take(6));
        digits
            .try_fold(0_i64, |sum, digit| sum.checked_mul(10)?.checked_add(i64::from(digit - b'0')))
            .and_then(|millionths| Self::checked(sign * millionths))
            .ok_or("this number is too large: the largest is 9000000000000")
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.pad(&text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_games_float_becomes_the_nearest_number() {
        assert_eq!(Number::from_f64(0.1 + 0.2).map(|number| number.to_string()).as_deref(), Some("0.3"));
        assert_eq!([f64::NAN, f64::INFINITY, 1e30].map(Number::from_f64), [None; 3]);
    }

    fn n(text: &str) -> Number {
        text.parse().unwrap()
    }

    #[test]
    fn prints_what_was_read() {
        for text in ["0", "12", "-0.5", "0.000001", "-9000000000000", "1.05"] {
            assert_eq!(n(text).to_string(), text);
        }
        assert_eq!(n("1.500000000").to_string(), "1.5");
    }

    #[test]
    fn refuses_what_it_cannot_hold() {
        for text in ["", "-", ".", "1,5", "1.2.3", "0.0000001", "9000000000001", "99999999999999999999"] {
            assert!(text.parse::<Number>().is_err(), "{text}");
        }
    }

    #[test]
    fn arithmetic_rounds_to_nearest() {
        assert_eq!(n("2").over(n("3")), Some(n("0.666667")));
        assert_eq!(n("2").over(n("-3")), Some(n("-0.666667")));
        assert_eq!(n("3000000").times(n("-3000000")), Some(n("-9000000000000")));
        assert_eq!(n("3000001").times(n("3000000")), None);
        assert_eq!(n("1").over(n("0")), None);
        assert_eq!(n("-1").modulo(n("24")), Some(n("23")));
        assert_eq!((n("-2.5").round(), n("-2.1").floor()), (n("-3"), n("-3")));
    }
}
