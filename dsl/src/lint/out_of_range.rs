//! `out-of-range`: a constant outside the range that it is held to.

use super::{Explanation, Findings, Lint, Study};
use crate::base::{Code, Number};
use crate::ir::{Excess, Ranged};

pub const LINT: Lint = Lint {
    explanation: Explanation {
        code: Code::OutOfRange,
        summary: "a constant outside the range that it is held to",
        text: r#"A number is written where it will be clamped without a word. Most often it is a percentage in place of a fraction.

```story
plot main
  if chance(50)
    "Heads."
```

| Number | Range |
| --- | --- |
| what a connector starts at or is set to | its declared range; -1 to 1 for an attitude or a network's tie |
| what is added to it or taken from it | the width of that range, either way |
| `chance`, `sure`, `measure`, the weight after `wants` | 0 to 1 |
| `pleasure`, `arousal` and `dominance` | -1 to 1 in a plain `voice` line, and -2 to 2 after `feels` |
| the `self` of `heeds` | 0.05 to 1 |
| its other weights, and the amounts of `sway` | -1000 to 1000 |

Write a number within the range, or widen the connector's. Only numbers and arithmetic on them are judged, and not what
is read, drawn or passed.
"#,
    },
    check,
};

fn check(study: &Study, findings: &mut Findings) {
    let schema = &study.program.schema;
    for &Excess { span, value, ranged } in &study.program.code.excesses {
        let what = match ranged {
            Ranged::State(state) => format!("`{}`", schema.states[state].name),
            Ranged::Change(state) => format!("a change to `{}`", schema.states[state].name),
            Ranged::Want => "the weight after `wants`".into(),
            Ranged::Certainty => "the certainty after `sure`".into(),
            Ranged::Chance => "a `chance`".into(),
            Ranged::Measure => "a `measure`".into(),
            Ranged::Temperament => "an axis of mood".into(),
            Ranged::Feeling => "a change of mood".into(),
            Ranged::OwnHeed => "the `self` of `heeds`".into(),
            Ranged::Influence => "an amount of influence".into(),
        };
        let (low, high) = ranged.range(schema);
        let [written, least, most, held, fraction] =
            [value, low, high, value.clamp(low, high), value / 100].map(Number);
        let is_percentage = high <= 2 * Number::ONE
            && (10..=100).contains(&written.units().abs())
            && (low..=high).contains(&fraction.0);
        let help = match is_percentage {
            true => format!("for {written} in a hundred, write `{fraction}`"),
            false => format!("write a number from {least} to {most}"),
        };
        let message = format!("{what} runs from {least} to {most}, so {written} goes no further than {held}");
        findings.warn(Code::OutOfRange, span, message).help(help);
    }
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::check;

    #[test]
    fn constants_that_are_clamped_are_found() {
        check(
            r#"
connector hour: 0..23 = 24 //! out-of-range: `hour` runs from 0 to 23, so 24 goes no further than 23 => from 0 to 23
connector nerve(character): 1..9 = 5 * 2 //! out-of-range: `nerve` runs from 1 to 9, so 10
fact guilty
hidden guilty
network kin
  ann: bob 3 //! out-of-range: `kin` runs from -1 to 1
character bob
character ann
  wants rest 5 //! out-of-range: the weight after `wants` => from 0 to 1
  attitude(self, bob) = -30 //! out-of-range: `attitude` runs from -1 to 1 => write `-0.3`
  believes guilty sure 90 //! out-of-range: `sure` => write `0.9`
  nerve = 0 //! out-of-range: no further than 1
  voice <pleasure=2> //! out-of-range: an axis of mood
  heeds <self=0, kin=2000> //! out-of-range: `heeds` runs from 0.05 to 1 //! out-of-range: influence
goal rest
  measure 50 //! out-of-range: `measure`
  wait
rule tick every 1: > hour += 30 //! out-of-range: a change to `hour` runs from -23 to 23
plot main
  "{? chance(50) : Heads | Tails}" //! out-of-range: `chance` => write `0.5`
  ann feels <arousal=-5> //! out-of-range: a change of mood runs from -2 to 2
  attitude(bob, ann) -= 10 //! out-of-range: a change to `attitude` => write `0.1`
  sway bob by ann 5000 //! out-of-range: influence
  sway bob by 5000 for c: character //! out-of-range: influence
"#,
        );
    }

    #[test]
    fn ends_of_ranges_and_numbers_with_no_range_are_not() {
        check(
            r#"
connector hour: 1..24
connector gold: number = 5000
network kin
  ann: bob -1
character bob
character ann
  voice <pleasure=-1, loud=5>
  heeds <self=1, kin=3>
plot main
  hour = 24 & gold -= 9000
  hour -= 23
  hour = gold
  attitude(ann, bob) += 2
  ann feels <pleasure=2, loud=-7>
  sway bob by ann 3
  // allow(out-of-range)
  hour = 99
  if chance(1) & chance(0)
    "Never."
"#,
        );
    }
}
