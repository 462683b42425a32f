//! What a rule is worth: the odds of one step of a match-up, with it and without it.

mod examples;
mod holder;
mod match_ups;
mod readers;
mod subject;
mod trial;

use std::collections::BTreeMap;

use serde::Serialize;

use super::calls::list_items;
use super::starter::sample;
use super::workbench::{no_procedure, procedure_called, procedure_help};
use super::{Engine, Odds, Problems};
use crate::base::Code;
use crate::pack::workbench::MatchUp;
use crate::report::odds::Report;
use crate::syntax::ast::{ItemKind, Mode};
use subject::{Change, Subject};
use trial::{Scales, Trial};

/// The search for a match-up that shows a difference runs at each keystroke, so it gives up after this many.
const MOST_TRIALS: usize = 8;

pub struct Asked<'a> {
    pub file: &'a str,
    /// In UTF-16 units, as editors count.
    pub offset: usize,
    pub match_up: Option<&'a MatchUp>,
    pub holder: Option<&'a str>,
    pub ratings: &'a BTreeMap<String, String>,
    /// The rule that those three hold for, if not for any. For another, the match-up is only the first to try.
    pub chosen_for: Option<&'a str>,
}

/// Works out the odds of a program.
pub type Weigh<'a> = &'a dyn Fn(&Engine, &str) -> Result<Odds, Problems>;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Worth {
    /// Without one, only the match-up is charted.
    pub rule: Option<Weighed>,
    /// Without the rule in it. There is none if no procedure has a step to chart, or a table's own chances are given.
    pub match_up: Option<MatchUp>,
    /// The items of each of its arguments that is a list written out.
    pub lists: BTreeMap<String, Vec<String>>,
    /// The argument that has the rule, and all that could.
    pub holder: Option<String>,
    pub holders: Vec<String>,
    pub ratings: Vec<Rating>,
    /// The procedure's steps that can be charted.
    pub steps: Vec<String>,
    #[cfg_attr(
        test,
        ts(as = "Option<crate::report::odds::data::ReportData<'static>>")
    )]
    pub with: Option<Report>,
    #[cfg_attr(
        test,
        ts(as = "Option<crate::report::odds::data::ReportData<'static>>")
    )]
    pub without: Option<Report>,
    /// Why the two do not differ, or why there is only one.
    pub note: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Weighed {
    pub name: String,
    /// As it is declared, such as `quality` or `replace table`; for an entry, its record.
    pub sort: String,
    /// It is, or changes, an entry.
    pub is_entry: bool,
    /// It changes something of another pack.
    pub is_change: bool,
    /// The new table, setting or function at the cursor, if this is weighed because it reads that.
    pub reads: Option<String>,
    pub file: String,
    pub line: usize,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rating {
    pub name: String,
    /// Rule text.
    pub value: String,
}

impl Engine {
    /// An error in the match-up leaves out only the odds, so that a form can still be shown.
    pub(crate) fn worth(&self, asked: &Asked, weigh: Weigh) -> (Worth, Problems) {
        let book = self.book();
        let subject = Subject::at(self, asked.file, asked.offset);
        let subject = subject.as_ref();
        let name = subject.map_or("", |it| &it.title.name);
        let is_for_it = asked.chosen_for.is_none_or(|chosen| chosen == name);
        let ratings = is_for_it.then_some(asked.ratings);
        let mut worth = Worth {
            rule: subject.map(|subject| self.weighed(subject)),
            ratings: subject.map_or_else(Vec::new, |it| self.ratings(it, ratings)),
            ..Worth::default()
        };
        let usual = self.usual_match_up();
        let chosen = asked.match_up.filter(|_| is_for_it);
        let mut match_ups: Vec<MatchUp> = match chosen {
            None => {
                let others = match_ups::to_try(self, subject, usual.as_ref());
                asked.match_up.cloned().into_iter().chain(others).collect()
            }
            Some(given) if procedure_called(book, &given.procedure).is_none() => {
                let help = procedure_help(book, &given.procedure);
                return (
                    worth,
                    Problems::wrong_call(no_procedure(&given.procedure), help),
                );
            }
            Some(given) => vec![given.clone()],
        };
        if let Some(subject) = subject.filter(|it| it.is_needed() && chosen.is_none()) {
            let procedures = match_ups::acts_in(book, subject);
            match_ups.retain(|it| procedures.iter().any(|own| own.about.name == it.procedure));
            // The table's own chances tell more than a procedure that may seldom reach it.
            if let Some(own) = self.own_chances(subject, weigh) {
                worth.with = Some(own.report);
                return (worth, own.problems);
            }
            if match_ups.is_empty() {
                worth.note = Some(format!(
                    "No rule or procedure reads `{name}` yet, so it changes no odds."
                ));
                return (worth, Problems::default());
            }
        }
        let scales = Scales::new(self, subject, worth.ratings.clone(), usual);
        let keeps_step = chosen.is_some_and(|given| given.step.is_some());
        let holder = asked.holder.filter(|_| is_for_it);
        let mut trials = scales.trials(match_ups, holder, keeps_step);
        trials.truncate(MOST_TRIALS);
        let Some((trial, found)) = most_telling(&scales, trials, weigh) else {
            worth.note = Some("A chart needs a procedure with a step that is a number, a yes or no, or a choice, such as `step total = roll 2d6`.".into());
            return (worth, Problems::default());
        };
        let mut problems = Problems::default();
        match found {
            Err(errors) => problems = errors,
            Ok((with, without)) => {
                let differs = without.as_ref().is_some_and(|it| differ(&with, it));
                worth.note = subject
                    .filter(|it| !differs && !it.is_needed())
                    .map(|it| scales.note(it, &trial));
                problems.append(with.problems);
                worth.with = Some(with.report);
                worth.without = without.map(|it| it.report);
            }
        }
        let steps = trial
            .procedure
            .steps
            .iter()
            .filter(|it| match_ups::is_charted(it));
        worth.steps = steps.map(|it| it.about.name.clone()).collect();
        let name = |holder: &holder::Holder| holder.name(book, trial.procedure);
        worth.holders = scales.holders(trial.procedure).iter().map(name).collect();
        worth.holder = trial.holder.as_ref().map(name);
        let arguments = trial.match_up.arguments.iter();
        let lists = arguments.filter_map(|(name, text)| Some((name.clone(), list_items(text)?)));
        worth.lists = lists.collect();
        worth.match_up = Some(trial.match_up);
        (worth, problems)
    }

    /// Of a table that can be rolled on as it is.
    fn own_chances(&self, subject: &Subject, weigh: Weigh) -> Option<Odds> {
        let is_table = subject.title.keyword == "table";
        is_table.then(|| weigh(self, &format!("roll {}", subject.title.name)).ok())?
    }

    fn weighed(&self, subject: &Subject) -> Weighed {
        let verb = match subject.change {
            Change::Declared(_, item) => match (item.mode, &item.kind) {
                (_, ItemKind::Remove { .. }) => "remove ",
                (Mode::Replace, _) => "replace ",
                (Mode::Extend, _) => "extend ",
                (Mode::Declare, _) => "",
            },
            Change::Edited(..) => "change ",
            _ => "",
        };
        Weighed {
            name: subject.title.name.clone(),
            sort: format!("{verb}{}", subject.title.keyword),
            is_entry: subject.entry.is_some(),
            is_change: !verb.is_empty(),
            reads: subject.reads.clone(),
            file: self.sources().get(subject.span.file).name.clone(),
            line: self.sources().position(subject.span).line,
        }
    }

    /// Those that were chosen, or else those of its examples, or its defaults, or samples.
    fn ratings(&self, subject: &Subject, chosen: Option<&BTreeMap<String, String>>) -> Vec<Rating> {
        let book = self.book();
        let shown = subject
            .syntax(self.sources())
            .map(|it| examples::ratings(&it, self.sources()));
        let shown = shown.unwrap_or_default();
        let ratings = subject.rule.iter().flat_map(|&rule| &book[rule].ratings);
        let rating = |(at, rating): (usize, &crate::model::Variable)| {
            let chosen = chosen
                .and_then(|all| all.get(&rating.name))
                .filter(|it| !it.trim().is_empty());
            // An example's rating may be one of its own variables.
            let shown = shown.get(at).and_then(Option::as_ref);
            let value = chosen
                .or(shown.filter(|text| self.prepare(text).is_ok()))
                .cloned();
            Rating {
                name: rating.name.clone(),
                value: value
                    .or_else(|| sample(book, &rating.ty))
                    .unwrap_or_default(),
            }
        };
        ratings.enumerate().map(rating).collect()
    }
}

type Found = Result<(Odds, Option<Odds>), Problems>;

/// How much a trial tells, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Telling {
    IllFormed,
    ForbiddenEitherWay,
    NoDifference,
    /// As when a melee action is tried with a gun. Some rules do nothing else.
    Forbids,
    Enough,
}

/// The first of those that tell most.
fn most_telling<'a>(
    scales: &Scales,
    trials: Vec<Trial<'a>>,
    weigh: Weigh,
) -> Option<(Trial<'a>, Found)> {
    let mut best: Option<(Telling, Trial, Found)> = None;
    for trial in trials {
        let found = scales.weigh(&trial, weigh);
        let telling = telling(scales, &trial, &found);
        if telling == Telling::Enough {
            return Some((trial, found));
        }
        if best.as_ref().is_none_or(|(best, ..)| telling > *best) {
            best = Some((telling, trial, found));
        }
    }
    best.map(|(_, trial, found)| (trial, found))
}

fn telling(scales: &Scales, trial: &Trial, found: &Found) -> Telling {
    let (with, without) = match found {
        Ok(both) => both,
        // A mistake that only a run finds must not be hidden by a match-up that avoids it.
        Err(_) if scales.is_well_formed(trial) => return Telling::Enough,
        Err(_) => return Telling::IllFormed,
    };
    let mut warnings = with.problems.iter();
    let is_forbidden = warnings.any(|it| it.code() == Code::Forbidden.as_str());
    let differs = without.as_ref().map(|it| differ(with, it));
    match (
        differs.unwrap_or(scales.has_nothing_to_compare()),
        is_forbidden,
    ) {
        (true, false) => Telling::Enough,
        (true, true) => Telling::Forbids,
        (false, false) => Telling::NoDifference,
        (false, true) => Telling::ForbiddenEitherWay,
    }
}

fn differ(one: &Odds, other: &Odds) -> bool {
    /// Far above the rounding of a sum of chances.
    const NOISE: f64 = 1e-9;
    let mut chances: BTreeMap<String, f64> = one.outcomes().collect();
    for (value, chance) in other.outcomes() {
        *chances.entry(value).or_default() -= chance;
    }
    chances.values().any(|gap| gap.abs() > NOISE)
}
