//! Running a pack's examples.

pub mod snapshot_format;

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::Engine;
use crate::base::wording::counted;
use crate::base::{Code, Problem, Progress, Span, has_errors};
use crate::compile::query::Query;
use crate::dice::Faces;
use crate::model::{Example, Rule, RuleId};
use crate::report::trace::{Detail, TraceWriter};
use crate::report::{Markup, Tone, USUAL_WIDTH};
use crate::run::roll::{self, Answers, Run};
use snapshot_format::Snapshot;

/// Rules without an example that get a warning each; one more counts the rest.
const MOST_UNTESTED: usize = 10;

/// What came of a pack's examples.
#[derive(Default)]
pub struct Tested {
    pub passed: usize,
    pub failed: usize,
    /// Rules that none of their examples fires.
    pub unfired: usize,
    pub is_cut_short: bool,
    /// The traces of the examples that failed.
    pub traces: Markup,
    /// One for each rule that has examples.
    pub snapshots: Vec<Snapshot>,
    /// Each once, though many examples may meet one clash.
    pub problems: IndexSet<Problem>,
}

/// What the examples inside one rule have shown so far.
#[derive(Default)]
struct Evidence {
    traces: Vec<String>,
    has_fired: bool,
    has_failed: bool,
}

impl Engine {
    /// Runs the examples of the pack that the engine was loaded to test.
    pub(crate) fn run_examples(&self, width: usize) -> Tested {
        let mut tested = Tested::default();
        let mut rules: BTreeMap<RuleId, Evidence> = BTreeMap::new();
        for example in &self.book().examples {
            let run = self.run_example(example);
            let has_failed = has_errors(&run.problems);
            if has_failed {
                tested.failed += 1;
                tested.traces += self.example_trace(example, &run, width) + "\n";
            } else {
                tested.passed += 1;
            }
            if let Some(rule) = example.rule {
                let evidence = rules.entry(rule).or_default();
                evidence
                    .traces
                    .push(self.example_trace(example, &run, USUAL_WIDTH).to_string());
                evidence.has_fired |= run.trace.fired.contains(&rule);
                evidence.has_failed |= has_failed;
            }
            let placed = run
                .problems
                .into_iter()
                .map(|found| self.blame(example, found));
            tested.problems.extend(placed);
            let done = (tested.passed + tested.failed) as u64;
            let total = self.book().examples.len() as u64;
            if self
                .monitor
                .report(Progress::Testing { done, total })
                .is_err()
            {
                tested.is_cut_short = true;
                return tested;
            }
        }
        tested.problems.extend(self.untested(&rules));
        for (id, evidence) in rules {
            let rule = &self.book()[id];
            let is_unfired =
                !(evidence.has_fired || evidence.has_failed || rule.handlers.is_empty());
            if is_unfired {
                tested.unfired += 1;
                tested.problems.insert(unfired(rule));
            }
            let text = (!is_unfired && !evidence.has_failed).then(|| evidence.traces.join("\n"));
            tested
                .snapshots
                .push(Snapshot::new(self.book(), rule, text));
        }
        tested
    }

    pub(crate) fn run_example(&self, example: &Example) -> Run {
        let query = Query {
            book: self.book(),
            program: &example.program,
            inputs: &[],
            monitor: &self.monitor,
        };
        let answers = Answers::new(example.answers.clone());
        roll::run(query, Faces::given(example.dice.clone()), answers)
    }

    pub(crate) fn example_trace(&self, example: &Example, run: &Run, width: usize) -> Markup {
        let writer = TraceWriter {
            book: self.book(),
            sources: self.sources(),
            width,
            detail: example.rule.map_or(Detail::Usual, Detail::Rule),
            // A snapshot should not change because a variable is renamed.
            names_variables: false,
            follows_prompts: false,
            labels: None,
        };
        let answers = example.answers.as_deref().unwrap_or_default();
        let heading =
            example_heading(&example.title, &example.dice) + with_answers(answers).as_str();
        Tone::Strong.line(&heading) + writer.run(run)
    }

    /// Names the example in an error, and marks it if the error marks nothing in it.
    fn blame(&self, example: &Example, mut problem: Problem) -> Problem {
        if !problem.is_error() {
            return problem;
        }
        problem.message = format!("example \"{}\" fails: {}", example.title, problem.message);
        let whole = example.span;
        let is_inside =
            |span: Span| span.file == whole.file && whole.range().contains(&span.range().start);
        if problem.labels.iter().any(|label| is_inside(label.span)) {
            return problem;
        }
        let first_line = self.sources().text(whole).lines().next().unwrap_or("");
        let end = whole.start + first_line.trim_end_matches([' ', '{']).len() as u32;
        problem.at(Span { end, ..whole }, "in this example")
    }

    fn untested(&self, tested: &BTreeMap<RuleId, Evidence>) -> Vec<Problem> {
        let pack = self.rules.input.options.examples_of;
        let is_untested = |(at, rule): &(usize, &Rule)| {
            Some(rule.author) == pack && !rule.is_removed && !tested.contains_key(&RuleId(*at))
        };
        let mut rules = self.book().rules.iter().enumerate().filter(is_untested);
        let warn = |(_, rule): (usize, &Rule)| {
            Problem::warning(
                Code::NoExample,
                format!("{} has no example", rule.about.name),
            )
            .at(rule.about.name_span, "")
            .help(
                "Add one inside the rule: `example \"what it shows\" with dice 3, 4 { expect ... }`.",
            )
        };
        let mut warnings: Vec<Problem> = rules.by_ref().take(MOST_UNTESTED).map(warn).collect();
        let more = rules.count();
        if more > 0 {
            let message = format!("no example either in {}", counted(more, "more rule"));
            warnings.push(Problem::warning(Code::NoExample, message));
        }
        warnings
    }
}

fn unfired(rule: &Rule) -> Problem {
    let name = &rule.about.name;
    Problem::error(
        Code::RuleNotFired,
        format!("{name} fires in none of its examples"),
    )
    .at(rule.about.name_span, "")
    .help("Add an example in which something holds the rule and its `when` is true.")
}

/// `example "title" with dice 3, 4`
pub fn example_heading(title: &str, dice: &[i64]) -> String {
    let faces: Vec<String> = dice.iter().map(i64::to_string).collect();
    let with = if dice.is_empty() { "" } else { " with dice " };
    format!(
        "example {}{with}{}",
        crate::syntax::quote(title),
        faces.join(", ")
    )
}

/// What follows an example's heading, if it has any answers.
pub fn with_answers(answers: &[String]) -> String {
    let is_bare = |word: &str| {
        let is_plain = |letter: char| letter.is_alphanumeric() || "+-".contains(letter);
        !word.is_empty() && !word.starts_with("with") && word.chars().all(is_plain)
    };
    let written = |answer: &String| match answer.split(' ').all(is_bare) {
        true => answer.clone(),
        false => crate::syntax::quote(answer),
    };
    let with = if answers.is_empty() {
        ""
    } else {
        " with answers "
    };
    format!(
        "{with}{}",
        Vec::from_iter(answers.iter().map(written)).join(", ")
    )
}

impl Tested {
    /// `9 examples passed, 1 failed`
    pub fn summary(&self) -> Markup {
        let is_good = self.failed + self.unfired == 0;
        let tone = if is_good { Tone::Good } else { Tone::Plain };
        let mut parts = vec![tone.mark(&format!("{} passed", counted(self.passed, "example")))];
        if self.failed > 0 {
            parts.push(Tone::Bad.mark(&format!("{} failed", self.failed)));
        }
        if self.unfired > 0 {
            parts.push(Tone::Bad.mark(&format!("{} never fired", counted(self.unfired, "rule"))));
        }
        Markup::join(parts, ", ")
    }
}
