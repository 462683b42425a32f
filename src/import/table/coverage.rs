//! The gaps and overlaps of a table, marked in the file that it came from.

use super::Table;
use super::die::TableDie;
use super::range::Range;
use crate::diag::{Code, Problem, Span};

/// Gives the gaps and overlaps. `problems` takes the warnings of rows that can't come up.
pub fn faults(table: &Table, die: &TableDie, problems: &mut Vec<Problem>) -> Vec<Problem> {
    let rows = table.lines.iter().flat_map(|line| line.ranges.iter().map(|&range| (range, line.span)));
    let mut rows: Vec<(Range, Span)> = rows.collect();
    rows.sort_unstable();
    let mut faults = Vec::new();
    let first = die.rolls.first().map_or(rows[0].0.0, |rolls| rolls.0);
    // The highest number that has a row so far, and that row.
    let mut reached: Option<(i64, Span)> = None;
    for &(Range(low, high), span) in &rows {
        match reached {
            Some((end, other)) if low <= end => {
                let message = format!("there are two rows for {}", words(Range(low, end.min(high))));
                faults.push(Problem::error(Code::TableOverlap, message).at(span, "this one").at(other, "and this one"));
            }
            Some((end, _)) => faults.extend(gap(table, die, Range(end + 1, low - 1), span)),
            None => faults.extend(gap(table, die, Range(first, low.saturating_sub(1)), span).filter(|_| low > first)),
        }
        reached = reached.filter(|&(end, _)| end >= high).or(Some((high, span)));
    }
    if let (Some((end, span)), Some(rolls)) = (reached, die.rolls.last()) {
        faults.extend(gap(table, die, Range(end.saturating_add(1), rolls.1), span));
    }
    let is_rolled = |range: Range| die.rolls.is_empty() || die.rolls.iter().any(|rolls| range.0 <= rolls.1 && rolls.0 <= range.1);
    if let (Some((range, span)), Some(written)) = (rows.iter().find(|(range, _)| !is_rolled(*range)), &die.written) {
        let message = format!("{written} can't roll {}", words(*range));
        let help = "The row is kept, for rolls with a modifier. If the die is wrong, give the right one with `--die`.";
        problems.push(Problem::warning(Code::GuessedDie, message).at(*span, "").help(help));
    }
    faults
}

fn gap(table: &Table, die: &TableDie, gap: Range, span: Span) -> Option<Problem> {
    let within = |rolls: &Range| Range(gap.0.max(rolls.0), gap.1.min(rolls.1));
    let parts = if die.skips { die.rolls.iter().map(within).collect() } else { vec![gap] };
    let parts: Vec<_> = parts.into_iter().filter(|part| part.0 <= part.1).map(words).collect();
    let message = format!("there is no row for {}", parts.join(", "));
    (!parts.is_empty() && !table.has_lost_rows).then(|| Problem::error(Code::TableGap, message).at(span, "the row next to the gap"))
}

fn words(range: Range) -> String {
    range.written(1)
}
