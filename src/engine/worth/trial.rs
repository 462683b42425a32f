//! One match-up as two programs, and why they may not differ.

use super::holder::Holder;
use super::subject::{self, Change, Subject};
use super::{Found, Rating, Weigh, match_ups};
use crate::base::wording::{listed, one_line};
use crate::engine::workbench::procedure_called;
use crate::engine::{Draw, Engine, literal};
use crate::model::{Procedure, RuleId, Type};
use crate::pack::workbench::MatchUp;

/// Rolls in which to look for the rule, when it makes no difference.
const ROLLS: u64 = 60;

/// A match-up with its step, and the argument that gets the rule.
pub(super) struct Trial<'a> {
    pub procedure: &'a Procedure,
    pub match_up: MatchUp,
    pub holder: Option<Holder>,
}

/// What is being weighed, and the rules on each side.
pub(super) struct Scales<'a> {
    engine: &'a Engine,
    /// `None` if there is no subject, or the packs don't load without it.
    other: Option<Engine>,
    subject: Option<&'a Subject<'a>>,
    ratings: Vec<Rating>,
    usual: Option<MatchUp>,
}

impl<'a> Scales<'a> {
    pub fn new(
        engine: &'a Engine,
        subject: Option<&'a Subject<'a>>,
        ratings: Vec<Rating>,
        usual: Option<MatchUp>,
    ) -> Self {
        let other = subject.and_then(|subject| match subject.change {
            Change::Declared(layer, item) => {
                let input = subject::without(engine.rules.input.clone(), layer, item);
                Some(engine.with_rules(input).ok()?.0)
            }
            Change::Edited(layer, key) => {
                let input = subject::without_entry(engine.rules.input.clone(), layer, key);
                Some(engine.with_rules(input).ok()?.0)
            }
            Change::Needed => None,
            Change::Held(_) | Change::Entry => Some(engine.clone()),
        });
        Self {
            engine,
            other,
            subject,
            ratings,
            usual,
        }
    }

    pub fn has_nothing_to_compare(&self) -> bool {
        self.other.is_none()
    }

    /// The rule, if it is one that something must hold.
    fn held(&self) -> Option<RuleId> {
        let rule = self.subject?.rule?;
        self.engine.book()[rule].kind.and(Some(rule))
    }

    pub fn holders(&self, procedure: &Procedure) -> Vec<Holder> {
        let book = self.engine.book();
        if let Some((record, _)) = self.subject.and_then(|it| it.entry) {
            let parameters = procedure.signature.parameters.iter().enumerate();
            let able = parameters.filter(|(_, it)| it.ty == Type::Record(record));
            return able.map(|(at, _)| Holder::whole(at)).collect();
        }
        let rule = self.held().map(|rule| &book[rule]);
        let holders = rule.and_then(|rule| Some(Holder::all(book, procedure, rule, rule.kind?)));
        holders.unwrap_or_default()
    }

    /// In the order in which to try them: the first holder of every match-up, and then the others.
    pub fn trials(
        &self,
        match_ups: Vec<MatchUp>,
        chosen: Option<&str>,
        keeps_step: bool,
    ) -> Vec<Trial<'a>> {
        let (book, usual) = (self.engine.book(), self.usual.as_ref());
        let needs_holder =
            self.held().is_some() || self.subject.is_some_and(|it| it.entry.is_some());
        let mut ranked = Vec::new();
        for match_up in match_ups {
            let Some(procedure) = procedure_called(book, &match_up.procedure) else {
                continue;
            };
            let match_up = match_ups::completed(book, procedure, match_up, usual);
            let usual_step = usual
                .filter(|it| it.procedure == match_up.procedure)
                .and_then(|it| it.step.as_deref());
            let own_step = match_up.step.as_deref().or(usual_step);
            let mut steps = match_ups::steps_to_try(book, procedure, self.subject, own_step);
            if keeps_step {
                steps.truncate(1);
            }
            let mut holders: Vec<_> = self.holders(procedure).into_iter().map(Some).collect();
            let is_chosen = |it: &Option<Holder>| {
                it.as_ref().map(|it| it.name(book, procedure)).as_deref() == chosen
            };
            if holders.iter().any(is_chosen) {
                holders.retain(is_chosen);
            }
            if holders.is_empty() {
                holders.push(None);
            }
            for (rank, holder) in holders.into_iter().enumerate() {
                let rank = if needs_holder && holder.is_none() {
                    usize::MAX
                } else {
                    rank
                };
                for step in &steps {
                    let mut match_up = match_up.clone();
                    match_up.step = Some(step.clone());
                    if let Some(at) = holder.as_ref().map(|it| it.parameter)
                        && procedure.signature.parameters[at].ty.has_records()
                    {
                        match_ups::fill(book, procedure, at, &mut match_up, usual);
                    }
                    let holder = holder.clone();
                    ranked.push((
                        rank,
                        Trial {
                            procedure,
                            match_up,
                            holder,
                        },
                    ));
                }
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, trial)| trial).collect()
    }

    pub fn weigh(&self, trial: &Trial, weigh: Weigh) -> Found {
        let with = weigh(self.engine, &self.program(trial, true))?;
        let program = self.program(trial, false);
        // The step, or an argument, may be one that only the declaration adds.
        let other = self
            .other
            .as_ref()
            .filter(|it| it.prepare(&program).is_ok());
        Ok((with, other.map(|it| weigh(it, &program)).transpose()?))
    }

    pub fn is_well_formed(&self, trial: &Trial) -> bool {
        self.engine.prepare(&self.program(trial, true)).is_ok()
    }

    fn program(&self, trial: &Trial, is_with: bool) -> String {
        let mut left = trial.match_up.arguments.clone();
        let mut arguments = Vec::new();
        for (at, parameter) in trial.procedure.signature.parameters.iter().enumerate() {
            let name = &parameter.about.name;
            let mut text = left.remove(name).map(|text| text.trim().to_owned());
            if let Some(holder) = trial.holder.as_ref().filter(|it| it.parameter == at) {
                text = self.holding(holder, &parameter.ty, text, is_with);
            }
            arguments.extend(text.map(|text| format!("{name}: {text}")));
        }
        // The checker has the best words for arguments that the procedure lacks.
        arguments.extend(left.iter().map(|(name, text)| format!("{name}: {text}")));
        let MatchUp {
            procedure, step, ..
        } = &trial.match_up;
        let step = step.as_deref().unwrap_or_default();
        format!("{procedure}({}).{step}", arguments.join(", "))
    }

    /// The holder's argument on one side of the scales.
    fn holding(
        &self,
        holder: &Holder,
        ty: &Type,
        given: Option<String>,
        is_with: bool,
    ) -> Option<String> {
        let (book, change) = (self.engine.book(), self.subject?.change);
        if let Some((record, entry)) = self.subject?.entry {
            let entry = literal::thing(
                book,
                &crate::syntax::spelled_thing(&book[record].about.name),
                &book[entry].about.name,
            );
            // A changed entry is the argument on both sides.
            let is_new = matches!(change, Change::Entry);
            return if is_new && !is_with {
                given
            } else {
                Some(entry)
            };
        }
        let rule = &book[self.held()?];
        let name = literal::thing(book, &book[rule.kind?].about.name, &rule.about.name);
        let ratings: Vec<&str> = self.ratings.iter().map(|it| &*it.value).collect();
        let rated = match ratings.is_empty() {
            true => name.clone(),
            false => format!("{name}({})", ratings.join(", ")),
        };
        // A changed rule is held on both sides, and the change is what differs.
        let holds = is_with || matches!(change, Change::Declared(..));
        match (ty, given, holds) {
            (Type::Rule(_), _, true) => Some(rated),
            (_, None, true) => Some(format!("[{rated}]")),
            (_, Some(text), true) => Some(holder.changed(book, ty, &text, &format!(" + {rated}"))),
            (Type::Rule(_), given, false) | (_, given @ None, false) => given,
            (_, Some(text), false) => Some(holder.changed(book, ty, &text, &format!(" - {name}"))),
        }
    }

    /// Why a trial shows no difference.
    pub fn note(&self, subject: &Subject, trial: &Trial) -> String {
        let (book, name) = (self.engine.book(), &subject.title.name);
        let called = &trial.procedure.about.name;
        let step = trial.match_up.step.as_deref().unwrap_or_default();
        let is_comparable = |other: &Engine| other.prepare(&self.program(trial, false)).is_ok();
        if !self.other.as_ref().is_some_and(is_comparable) {
            return format!(
                "Your other rules or this match-up rely on {name}, so there is nothing to compare it with."
            );
        }
        let is_entry = matches!(subject.change, Change::Entry);
        if trial.holder.is_none() && (is_entry || self.held().is_some()) {
            return format!(
                "`{called}` has no place for {name}, so this match-up can't show what it is worth."
            );
        }
        let Some(id) = subject.rule.filter(|&id| !book[id].is_removed) else {
            return format!(
                "It makes no difference to `{step}` in this match-up, which may never reach it. Try another step or match-up."
            );
        };
        if book[id].handlers.is_empty() {
            return format!(
                "{name} does nothing in this match-up. To give it an effect of its own, add a line such as `on {called}.{step} {{ … }}`."
            );
        }
        if self.fires(id, trial) {
            return format!(
                "{name} fires here, but the odds of `{step}` stay the same. It may have nothing to work on in this match-up, or change something else."
            );
        }
        let headers = book[id].handlers.iter().map(|it| it.header);
        let texts = headers.map(|span| self.engine.sources().text(span));
        let headers = texts.map(|text| one_line(text.trim_end_matches('{').trim()));
        format!(
            "{name} never fired in {ROLLS} trial rolls, so this match-up may not show what it is worth. It acts {}.",
            listed(&headers.collect::<Vec<_>>(), "and")
        )
    }

    fn fires(&self, rule: RuleId, trial: &Trial) -> bool {
        // One run for them all, since preparing takes far longer than rolling.
        let call = self.program(trial, true);
        let program = format!("for trial_roll in 1..{ROLLS} {{ let trial_result = {call} }}");
        let rolled = self
            .engine
            .prepare(&program)
            .map(|it| it.roll(Draw::Seed(0)));
        rolled.is_ok_and(|rolled| rolled.run.trace.fired.contains(&rule))
    }
}
