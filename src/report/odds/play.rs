//! Best play beside the usual play, and its advice as text.

use std::borrow::Cow;

use super::advice::{Wording, question, reply};
use super::number::{decimal, exact_sum, percent};
use super::{Case, Entry, Report, Series, Sort, distinct, grid};
use crate::base::wording::{clipped, counted};
use crate::report::columns::{left, right};
use crate::report::{Markup, Tone};
use crate::run::odds::play::advice::{Advice, Prospect, Rule};

/// Unless all are asked for, only the likeliest questions and rules are listed.
const MOST_QUESTIONS: usize = 10;
const MOST_RULES: usize = 30;
/// With more options than this, only the mean after the best one is shown.
const MOST_OPTIONS: usize = 6;
const LONGEST_OPTION: usize = 20;
const LONGEST_FRACTION: usize = 60;
/// The chances here are long sums, so one within rounding of 1 is taken to be 1.
const CERTAIN: f64 = 1.0 - 1e-12;

/// What comes with a series that is of best play.
pub struct Play {
    pub usual: Series,
    pub advice: Vec<Advice>,
}

impl Report {
    /// With each usual play as a program of its own. One program is compared with its usual play, and several with
    /// the first.
    pub fn beside_usual(&self) -> Cow<'_, Self> {
        if self.all_series().all(|series| series.play.is_none()) {
            return Cow::Borrowed(self);
        }
        let named = |play: &str| {
            let name = |program: &String| format!("{}, {play} play", program.trim());
            self.programs.iter().map(name).collect()
        };
        let case = |case: &Case| {
            let plays = case
                .answers
                .iter()
                .flatten()
                .flat_map(|series| &series.play);
            let usual = plays.map(|play| vec![play.usual.clone()]).collect();
            Case {
                bindings: case.bindings.clone(),
                answers: in_order(usual, case.answers.clone()),
            }
        };
        Cow::Owned(Self {
            programs: in_order(named("usual"), named("best")),
            cases: self.cases.iter().map(case).collect(),
            ..*self
        })
    }

    pub(super) fn advice_text(&self, lists_all: bool, notes: &mut Vec<String>) -> Vec<Markup> {
        let mut plays = Vec::new();
        for case in &self.cases {
            for (program, series) in self.programs.iter().zip(case.answers.iter().flatten()) {
                let bindings = case.bindings.iter().map(|binding| format!(", {binding}"));
                let title = format!("{}{}", program.trim(), bindings.collect::<String>());
                plays.extend(series.play.as_ref().map(|play| (title, series, play)));
            }
        }
        if self.cases.len() > 1 && !plays.is_empty() && !lists_all {
            notes.push("--all lists the advice for each case.".to_owned());
            return Vec::new();
        }
        let (mut parts, mut is_shortened) = (Vec::new(), false);
        for (title, series, play) in &plays {
            if plays.len() > 1 {
                parts.push(Tone::Strong.line(title));
            }
            parts.extend(exact_line(series, lists_all));
            let most = if lists_all {
                usize::MAX
            } else {
                MOST_QUESTIONS
            };
            for advice in play.advice.iter().take(most) {
                is_shortened |= advice.rules.len() > MOST_RULES;
                parts.push(advice_table(advice, series, lists_all));
            }
            if let Some(more @ 1..) = play.advice.len().checked_sub(most) {
                is_shortened = true;
                parts.push(Tone::Faint.line(&format!("and {}", counted(more, "rarer question"))));
            }
        }
        if is_shortened && !lists_all {
            notes.push("Only the likeliest advice is shown; --all lists the rest.".to_owned());
        }
        parts
    }
}

fn in_order<T>(mut usual: Vec<T>, mut best: Vec<T>) -> Vec<T> {
    if best.len() == 1 {
        std::mem::swap(&mut usual, &mut best);
    }
    best.append(&mut usual);
    best
}

fn advice_table(advice: &Advice, series: &Series, lists_all: bool) -> Markup {
    let (book, sort) = (series.book(), series.sort);
    let wording = Wording {
        stands_alone: true,
        lists_all,
    };
    let mut kept: Vec<usize> = (0..advice.rules.len()).collect();
    let chance_of = |at: &usize| advice.rules[*at].chance.unwrap_or(0.0) as f32;
    kept.sort_by(|first, second| chance_of(second).total_cmp(&chance_of(first)));
    kept.truncate(if lists_all { usize::MAX } else { MOST_RULES });
    kept.sort_unstable();
    let rules: Vec<&Rule> = kept.iter().map(|&at| &advice.rules[at]).collect();

    let options = distinct(
        rules
            .iter()
            .flat_map(|rule| &rule.prospects)
            .map(|prospect| Some(&prospect.answer)),
    );
    let options = if options.len() > MOST_OPTIONS {
        vec![None]
    } else {
        options
    };
    let heading = |option: &Option<&String>| {
        right(option.map_or("after it".into(), |option| {
            format!("after {}", clipped(option, LONGEST_OPTION))
        }))
    };
    let mut headings = vec![right("arises")];
    headings.extend(options.iter().map(heading).chain([left("best answer")]));
    let row = |rule: &&Rule| {
        let mean = |option: &Option<&String>| {
            let option = option.unwrap_or(&rule.answer);
            let found = rule.prospects.iter().find(|own| own.answer == *option);
            right(found.map_or(String::new(), |found| prospect(found, sort)))
        };
        let mut cells = vec![right(rule.chance.map(chance).unwrap_or_default())];
        cells.extend(
            options
                .iter()
                .map(mean)
                .chain([left(reply(book, rule, wording))]),
        );
        cells
    };

    let side = advice
        .side
        .as_ref()
        .map(|side| format!("asked of {side}, "));
    let about = format!(
        "  {}arises {}",
        side.unwrap_or_default(),
        chance(advice.chance)
    );
    let mut table = Tone::Strong.mark(&question(&advice.text)) + Tone::Faint.line(&about);
    table += grid::draw(vec![headings], rules.iter().map(row).collect());
    if let more @ 1.. = advice.rules.len() - rules.len() {
        table += Tone::Faint.line(&format!("and {}", counted(more, "rarer case")));
    }
    table
}

fn prospect(prospect: &Prospect, sort: Sort) -> String {
    let mean = match (prospect.mean, sort) {
        (None, _) => return "never ends".into(),
        (Some(mean), Sort::Flag) => chance(mean),
        (Some(mean), _) => decimal(mean, mean),
    };
    match prospect.ends < CERTAIN {
        true => format!("{mean} if it ends"),
        false => mean,
    }
}

/// The mean under best play as a fraction, if nothing was cut off.
fn exact_line(series: &Series, lists_all: bool) -> Option<Markup> {
    let is_wanted = series.sort == Sort::Number && series.unresolved == 0.0;
    let mean = exact_sum(&series.entries, Entry::number).filter(|_| is_wanted)?;
    let mean = mean.strip_suffix("/1").unwrap_or(&mean);
    (lists_all || mean.len() <= LONGEST_FRACTION)
        .then(|| Tone::Plain.line(&format!("The mean of best play is exactly {mean}.")))
}

fn chance(p: f64) -> String {
    match p {
        0.0 => "0%".to_owned(),
        _ if p >= CERTAIN => "100%".to_owned(),
        _ => percent(p),
    }
}
