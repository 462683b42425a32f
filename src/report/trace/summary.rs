//! A run in a few lines, for the table: its summaries, questions and sayings in order, and what changed.

use super::layout::Lines;
use super::packing::{self, Item};
use super::{TraceWriter, is_shown_by};
use crate::base::wording::clipped_at_word;
use crate::model::Value;
use crate::report::style::width;
use crate::report::{Markup, Tone};
use crate::run::roll::trace::{Event, SummaryLine, Told, Trace};

impl TraceWriter<'_> {
    pub(super) fn summary(&self, trace: &Trace) -> Markup {
        let (mut items, mut told) = (Vec::new(), trace.told.iter().peekable());
        for at in 0..=trace.events.len() {
            let (mut within, mut is_summarised) = (Vec::new(), false);
            while let Some((_, line)) = told.next_if(|(event, _)| *event == at) {
                is_summarised |= matches!(line, Told::Summary { is_whole: true, .. });
                within.extend(self.items(line));
            }
            if let Some(event) = trace.events.get(at).filter(|_| !is_summarised) {
                items.push(Item::Drawn(self.outline(event)));
            }
            items.append(&mut within);
        }
        if trace.is_cut {
            items.push(Item::Drawn(
                Tone::Faint.line("… parts of this long run are left out"),
            ));
        }
        // A line that sets such a field by hand has no summary, and must not seem to do nothing.
        let has_summary = (trace.told.iter()).any(|(_, told)| matches!(told, Told::Summary { .. }));
        for change in &trace.changes {
            let records = self.changed_records(change, !has_summary).into_iter();
            items.extend(records.map(|(record, fields)| Item::Change(record, fields)));
        }
        items.retain(|item| !matches!(item, Item::Drawn(text) if text.is_empty()));
        match self.labels {
            Some(_) => packing::listed(&items, self.width),
            None => packing::packed(&items, self.width),
        }
    }

    /// Whether a summary, or the line that stands in for one, has told of this outcome.
    pub(super) fn is_summarised(&self, trace: &Trace, value: &Value) -> bool {
        let is_whole =
            |(_, told): &(usize, Told)| matches!(told, Told::Summary { is_whole: true, .. });
        let is_outcome = matches!(value, Value::Outcome { .. });
        is_shown_by(trace, value) || is_outcome && trace.is_cut && trace.told.iter().any(is_whole)
    }

    fn items<'t>(&self, told: &'t Told) -> Vec<Item<'t>> {
        match told {
            Told::Summary {
                lines,
                is_forbidden,
                ..
            } => {
                let tone = if *is_forbidden {
                    Tone::Bad
                } else {
                    Tone::Strong
                };
                let item = |line: &'t SummaryLine| match line.is_said {
                    true => Item::Said(line.clone()),
                    false => Item::Summary(line, tone),
                };
                lines.iter().map(item).collect()
            }
            Told::Question(event) if self.hides_question(event) => Vec::new(),
            Told::Question(
                event @ Event::Question {
                    question,
                    was_asked: false,
                    ..
                },
            ) => {
                vec![Item::UsualYes(&question.text, self.drawn(event))]
            }
            Told::Question(_) if self.follows_prompts => Vec::new(),
            Told::Question(event) => vec![Item::Drawn(self.drawn(event))],
            Told::Said {
                is_in_summary: true,
                ..
            } => Vec::new(),
            Told::Said { text, .. } => {
                let lines = SummaryLine::split(self.wording(text), true);
                lines.into_iter().map(Item::Said).collect()
            }
        }
    }

    fn drawn(&self, event: &Event) -> Markup {
        let mut lines = Lines::default();
        self.top_level(std::slice::from_ref(event), &mut lines);
        lines.draw()
    }

    /// One line for something that the program itself did, and that has no summary.
    fn outline(&self, event: &Event) -> Markup {
        match event {
            Event::Rolled { .. } | Event::Rerolled { .. } => self.drawn(event),
            Event::Lookup {
                table,
                keys,
                result,
                events,
            } => {
                let die = events
                    .first()
                    .filter(|first| matches!(first, Event::Rolled { .. }));
                self.drawn(&Event::Lookup {
                    table: *table,
                    keys: keys.clone(),
                    result: result.clone(),
                    events: die.into_iter().cloned().collect(),
                })
            }
            Event::Call {
                procedure,
                arguments,
                variables,
                events,
            } => {
                let procedure = &self.book[*procedure];
                let arguments = self.arguments((procedure, arguments), variables, None);
                let heading = format!("{} {arguments}", self.name(&procedure.about.name));
                let heading = clipped_at_word(heading.trim_end(), self.width / 2);
                let steps = events.iter().filter_map(|event| match event {
                    Event::Step {
                        step,
                        value: Some(value),
                        ..
                    } => Some(format!(
                        "{} {}",
                        self.name(&procedure.steps[*step].about.name),
                        self.brief(value)
                    )),
                    _ => None,
                });
                let room = self.width.saturating_sub(width(&heading));
                Tone::Strong.mark(&heading)
                    + Tone::Plain.line(&last_that_fit(steps.collect(), room))
            }
            _ => Markup::default(),
        }
    }
}

/// `: …, hits 2, damage 9`. The last steps are the ones kept, since they hold the result.
fn last_that_fit(steps: Vec<String>, room: usize) -> String {
    let mut used = width(": …");
    let fits = |step: &&String| {
        used += width(step) + width(", ");
        used <= room
    };
    let kept = steps.iter().rev().take_while(fits).count().max(1);
    match steps.len().checked_sub(kept) {
        None => String::new(),
        Some(0) => format!(": {}", steps.join(", ")),
        Some(first) => format!(": …, {}", steps[first..].join(", ")),
    }
}
