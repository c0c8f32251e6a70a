//! `plotwright plan`.

use std::time::Instant;

use clap::Args;
use plotwright::{EventKind, Finding, Inquiry, Session, Status};
use serde::Serialize;
use serde_json::value::RawValue;

use super::OnePack;
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output::{FAINT, Output, counted, json_line};

const EXAMPLES: &str = "\
Examples:
  plotwright plan my-story --who jory --goal eat
  plotwright plan my-story --who jory --goal 'fetch(axe)' --set 'jory.at = mill'
  plotwright plan my-story --json --repeat 1000";

/// Show one character's plan for a goal, as the story stands once it is set up
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Plan {
    /// The character; needed only where there are several
    #[arg(long, value_name = "NAME")]
    who: Option<String>,
    /// The goal, with any arguments; needed only where there are several
    #[arg(long, value_name = "NAME")]
    goal: Option<String>,
    /// Apply these effects after set-up; may be repeated
    #[arg(long, value_name = "EFFECTS")]
    set: Vec<String>,
    /// The seed for whatever set-up leaves to chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Search this many times, and report the median time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    repeat: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pack: OnePack,
}

#[derive(Serialize)]
struct Report {
    /// Exact, as a float would not be.
    cost: Option<Box<RawValue>>,
    steps: Vec<String>,
    nodes: u64,
    search_us: f64,
}

impl Plan {
    pub fn execute(self) -> Outcome {
        let mut session = Session::new(&self.pack.loader().load()?, self.seed);
        set_up(&mut session)?;
        for effects in &self.set {
            session.set(effects).map_err(|error| Failure::Unable(format!("--set '{effects}': {error}")))?;
        }
        let mut inquiry = session.inquire(self.who.as_deref(), self.goal.as_deref())?;
        let mut times = Vec::with_capacity(self.repeat as usize);
        let finding = loop {
            let start = Instant::now();
            let finding = inquiry.search();
            times.push(start.elapsed());
            if finding.is_err() || times.len() == self.repeat as usize {
                break finding?;
            }
        };
        if finding.verdict == plotwright::Verdict::GaveUp {
            let searched = counted(finding.nodes as usize, "state");
            return Err(Failure::Unable(format!(
                "the search reached its limit of memory after {searched}, and cannot tell whether there is a plan"
            )));
        }
        times.sort_unstable();
        let search_us = times[times.len() / 2].as_nanos() as f64 / 1e3;
        let mut out = Output::new();
        if self.json {
            let cost = finding.cost.and_then(|cost| RawValue::from_string(cost.to_string()).ok());
            let report = Report {
                cost,
                steps: inquiry.steps().map(|step| step.action).collect(),
                nodes: finding.nodes,
                search_us,
            };
            out.raw(&json_line(&report)?);
        } else {
            if finding.cost.is_none() {
                inquiry.search_by_truth()?;
            }
            show(&inquiry, finding, &mut out);
            out.styled(
                FAINT,
                &format!("searched {} in {search_us:.1} µs", counted(finding.nodes as usize, "state")),
            )
            .raw("\n");
            if finding.cost.is_some() && inquiry.verdict_in_play()? == plotwright::Verdict::GaveUp {
                out.text("In play this search passes its budget, and finds no plan. Split the goal into smaller ones.\n");
            }
        }
        out.flush()?;
        Ok(Verdict::of(finding.cost.is_none()))
    }
}

/// Runs the `on start` blocks, leaving any menus to chance.
fn set_up(session: &mut Session) -> Result<(), Failure> {
    loop {
        let status = session.step(u32::MAX);
        let fault = |event: plotwright::Event| {
            if let EventKind::Fault(fault) = event.kind { Some(fault.clone()) } else { None }
        };
        let faults: Vec<_> = session.events().filter_map(fault).collect();
        match status {
            _ if !faults.is_empty() => return Err(Failure::Content(faults)),
            Status::Waiting => _ = session.leave_to_chance()?,
            Status::Running => {}
            Status::TurnOver | Status::Ended => return Ok(()),
        }
    }
}

fn show(inquiry: &Inquiry, finding: Finding, out: &mut Output) {
    let (who, goal, steps) = (inquiry.who(), inquiry.goal(), inquiry.steps().collect::<Vec<_>>());
    out.text(&match finding.cost {
        None if !steps.is_empty() => format!(
            "{who} has no plan for {goal}, for lack of knowledge; `plotwright why` says of what. One who knew the truth would plan:\n"
        ),
        None => format!("{who} has no plan for {goal}: no chain of actions achieves it\n"),
        Some(_) if steps.is_empty() => format!("{who} needs no plan for {goal}: it holds already\n"),
        Some(cost) => {
            format!("{who} plans {} for {goal}, at a cost of {cost}\n", counted(steps.len(), "step"))
        }
    });
    let (digits, width) = (
        steps.len().to_string().len(),
        steps.iter().map(|step| step.action.chars().count()).max().unwrap_or(0),
    );
    for (number, step) in (1..).zip(&steps) {
        out.text(&format!("  {number:digits$}. {:width$}  {}\n", step.action, step.cost));
    }
}
