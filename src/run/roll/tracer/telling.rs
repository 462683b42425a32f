//! What the table hears of a run: its sayings and its summaries.

use super::{Tracer, inner_summaries};
use crate::run::roll::trace::{Event, SummaryLine, Told, Worded};

const MOST_SAID_BYTES: usize = 8 << 20;
/// The bytes that each `say`, and each line of a summary, counts for besides its text.
const SAYING_OVERHEAD: usize = 24;

impl Tracer {
    /// Counts a text of so many bytes, and cuts the trace if there is no room for it.
    pub(super) fn may_say(&mut self, bytes: usize) -> bool {
        self.said_bytes = self.said_bytes.saturating_add(bytes + SAYING_OVERHEAD);
        self.trace.is_cut |= self.said_bytes > MOST_SAID_BYTES;
        self.said_bytes <= MOST_SAID_BYTES
    }

    pub(super) fn say(&mut self, text: Worded) {
        self.tell(Told::Said {
            text: text.clone(),
            is_in_summary: false,
        });
        self.trace.said.push(text.plain.clone());
        self.add(|| Some(Event::Said(text)));
    }

    pub(super) fn tell(&mut self, told: Told) {
        self.trace.told.push((self.trace.events.len(), told));
    }

    /// Puts the summary of the innermost call in place of those inside it.
    pub(super) fn summarise(&mut self, text: String, is_forbidden: bool) {
        let call = self.open.iter().rposition(|open| open.is_call);
        let Some(call) = call.filter(|_| self.whens == 0) else {
            return;
        };
        let mut within = self.trace.told.split_off(self.open[call].told);
        for (_, told) in &within {
            if let Told::Summary { lines, .. } = told {
                self.summary_bytes -= bytes(lines);
            }
        }
        let has_room = self.summary_bytes < MOST_SAID_BYTES;
        let embeds = has_room && inner_summaries::has_place(&text);
        let mut inner = Vec::new();
        within.retain_mut(|(_, told)| match told {
            Told::Summary { lines, .. } => {
                inner.push(std::mem::take(lines));
                false
            }
            Told::Said {
                text,
                is_in_summary,
            } => {
                if embeds && !*is_in_summary {
                    inner.push(SummaryLine::split(&text.named, true));
                }
                *is_in_summary = embeds;
                true
            }
            Told::Question(_) => true,
        });
        if has_room {
            let lines = inner_summaries::embed(&text, inner);
            self.summary_bytes += bytes(&lines);
            self.tell(Told::Summary {
                lines,
                is_forbidden,
                is_whole: call == 0,
            });
        } else {
            self.trace.is_cut = true;
        }
        self.trace.told.append(&mut within);
    }
}

fn bytes(lines: &[SummaryLine]) -> usize {
    let each = lines
        .iter()
        .map(|line| line.indent + line.text.len() + SAYING_OVERHEAD);
    SAYING_OVERHEAD + each.sum::<usize>()
}
