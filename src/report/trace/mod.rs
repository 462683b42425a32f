//! A run's trace, for a player and for a script.

pub mod changes;
pub mod data;
mod events;
mod layout;
mod notes;
mod packing;
mod plain_words;
mod rules;
mod summary;
mod values;

use crate::base::wording::one_line;
use crate::base::{Sources, Span};
use crate::model::{Labels, RuleId, Rulebook, Value};
use crate::report::{Markup, Tone};
use crate::run::roll::Run;
use crate::run::roll::trace::{Event, Told, Trace, Worded};
use layout::Lines;

/// How much a trace tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Only summaries, questions, what was said and what changed.
    Summary,
    /// What a player needs.
    Usual,
    /// Also why this one rule did not fire, where it did not.
    Rule(RuleId),
    /// Also each rule's file and line, the rules that did not fire, and every change as it happens.
    Full,
}

#[derive(Clone, Copy)]
pub struct TraceWriter<'a> {
    pub book: &'a Rulebook,
    pub sources: &'a Sources,
    /// Columns to fit into.
    pub width: usize,
    pub detail: Detail,
    /// Whether questions and sayings name the program's variables, and its calls do even where no two arguments look alike.
    pub names_variables: bool,
    /// Whether the questions that were asked are still on the screen, so that a summary need not repeat them.
    pub follows_prompts: bool,
    /// With these it is written in plain words, for those who never see rule text.
    pub labels: Option<&'a Labels>,
}

impl TraceWriter<'_> {
    /// What happened, what was said, what changed, and the value.
    pub fn run(&self, run: &Run) -> Markup {
        self.story(run) + self.result(run)
    }

    /// All but the value.
    pub fn story(&self, run: &Run) -> Markup {
        if self.detail == Detail::Summary {
            return self.summary(&run.trace);
        }
        let mut lines = Lines::default();
        self.top_level(&run.trace.events, &mut lines);
        let mut text = lines.draw();
        if run.trace.is_cut {
            text += Tone::Faint.line("… the rest of this long run is left out");
        }
        for (_, told) in &run.trace.told {
            if let Told::Said { text: said, .. } = told {
                text += self.said(said);
            }
        }
        for change in &run.trace.changes {
            text += self.change(change);
        }
        text
    }

    pub fn result(&self, run: &Run) -> Markup {
        let value = run.value.as_ref().filter(|value| match self.detail {
            _ if self.repeats_table(&run.trace, value) => false,
            Detail::Summary => !self.is_summarised(&run.trace, value),
            _ => !is_shown_by(&run.trace, value),
        });
        value
            .map(|value| self.value("=", value, &run.trace.events))
            .unwrap_or_default()
    }

    fn said(&self, said: &Worded) -> Markup {
        let lines = self.wording(said).lines();
        lines
            .map(|line| Tone::Said.line(&format!("» {line}")))
            .collect()
    }

    fn wording<'w>(&self, text: &'w Worded) -> &'w str {
        match self.names_variables {
            true => &text.named,
            false => &text.plain,
        }
    }

    /// Rule text on one line.
    fn quoted(&self, span: Span) -> String {
        one_line(self.sources.text(span))
    }
}

/// An outcome needs no line of its own where the trace has just listed its steps.
fn is_shown_by(trace: &Trace, value: &Value) -> bool {
    let Value::Outcome {
        procedure, steps, ..
    } = value
    else {
        return false;
    };
    let agrees = |event: &Event| match event {
        Event::Step { step, value, .. } => value.as_ref().is_some_and(|value| {
            let kept = &steps[*step];
            value == kept
                || value
                    .as_number()
                    .is_some_and(|n| Some(n) == kept.as_number())
        }),
        _ => true,
    };
    !trace.is_cut
        && matches!(trace.events.last(), Some(Event::Call { procedure: called, events, .. })
            if called == procedure && events.iter().all(agrees))
}
