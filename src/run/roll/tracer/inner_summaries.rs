//! Putting what was told within a call into its summary, where that has a line `[...]`.

use indexmap::IndexMap;

use crate::run::roll::trace::SummaryLine;

const PLACE: &str = "[...]";

pub fn has_place(summary: &str) -> bool {
    summary.lines().any(|line| line.trim() == PLACE)
}

/// `inner` has the lines of each inner summary and saying.
pub fn embed(summary: &str, mut inner: Vec<Vec<SummaryLine>>) -> Vec<SummaryLine> {
    let mut lines = SummaryLine::split(summary, false);
    let Some(at) = lines.iter().position(|line| line.text.trim() == PLACE) else {
        return lines;
    };
    inner.retain(|told| !told.is_empty());
    let indent = lines[at].indent;
    let told = inner
        .chunk_by(|a, b| are_alike(a, b))
        .flat_map(run_together);
    let indented = told.map(|line| SummaryLine {
        indent: indent + line.indent,
        ..line
    });
    lines.splice(at..=at, indented);
    lines
}

/// Summaries with indented lines stay apart, since those lines belong to the one above them.
fn are_alike(a: &[SummaryLine], b: &[SummaryLine]) -> bool {
    let is_flat = a.iter().chain(b).all(|line| line.indent == 0);
    is_flat && a[0].opening() == b[0].opening()
}

/// Lines that are the same up to their first colon say that part once. Sayings are only brought side by side.
fn run_together(alike: &[Vec<SummaryLine>]) -> Vec<SummaryLine> {
    if let [only] = alike {
        return only.clone();
    }
    let mut by_opening = IndexMap::<_, Vec<SummaryLine>>::new();
    for line in alike.iter().flatten() {
        let told = by_opening
            .entry((line.opening(), line.is_said))
            .or_default();
        match (told.last_mut(), line.text.split_once(": ")) {
            (Some(last), Some((_, rest))) if !line.is_said => {
                last.text.push_str("; ");
                last.text.push_str(rest);
            }
            _ => told.push(line.clone()),
        }
    }
    by_opening.into_values().flatten().collect()
}
