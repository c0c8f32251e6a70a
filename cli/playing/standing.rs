//! A guided character's values and goals, in words.

use plotwright::{GoalStanding, Number, Standing, Value};

/// A heading and what stands under it.
pub type Row = (String, String);

/// Everything, for a player who asks.
pub fn in_full(standing: &Standing) -> Vec<Row> {
    let mut rows = vec![values(standing, None), chosen_goals(standing)];
    let mut own: Vec<_> = standing.goals.iter().filter(|goal| !goal.chosen).collect();
    own.sort_by_key(|goal| std::cmp::Reverse(goal.weight.0));
    rows.push(("Own goals: ".into(), listed(own)));
    rows
}

/// The values and the chosen goals, each only if it is not as it was `before`.
pub fn news(standing: &Standing, before: Option<&Standing>) -> Vec<Row> {
    let mut rows = Vec::new();
    if before.is_none_or(|before| before.connectors != standing.connectors) {
        rows.push(values(standing, before));
    }
    if before.is_none_or(|before| chosen_goals(before) != chosen_goals(standing)) {
        rows.push(chosen_goals(standing));
    }
    rows
}

fn values(standing: &Standing, before: Option<&Standing>) -> Row {
    let shown = standing.connectors.iter().map(|(name, value)| {
        let was = before.and_then(|before| before.connectors.iter().find(|(other, _)| other == name));
        let change = match (was, value) {
            (Some((_, Value::Number(was))), Value::Number(now)) if was != now => {
                format!(" ({}{})", if now.0 > was.0 { "+" } else { "" }, Number(now.0.saturating_sub(was.0)))
            }
            _ => String::new(),
        };
        // No-break spaces keep each value on the line of its name.
        format!("{name} {value}{change}").replace(['_', ' '], "\u{a0}")
    });
    (format!("{}: ", standing.name), shown.collect::<Vec<_>>().join(", "))
}

fn chosen_goals(standing: &Standing) -> Row {
    ("Chosen goals: ".into(), listed(standing.goals.iter().filter(|goal| goal.chosen).collect()))
}

fn listed(goals: Vec<&GoalStanding>) -> String {
    let shown = goals.iter().map(|goal| format!("{} ({:.2})", goal.name, goal.weight.to_f64()));
    shown.collect::<Vec<_>>().join("; ")
}
