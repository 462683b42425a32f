//! A problem as markup for people and as data for scripts.

use serde::Serialize;

use super::snippet::Snippet;
use super::style::printable;
use super::{Markup, Tone};
use crate::base::wording::{clipped, counted};
use crate::base::{Label, Problem, Sources};

const MOST_LABELS: usize = 12;
/// How many links are shown at each end of a long chain.
const CHAIN_ENDS: usize = 4;
/// In characters. Only users' text makes a line longer.
const LONGEST_LINE: usize = 1_000;

/// The code and the message, each marked place, the chain of calls, and what to try.
pub fn render(problem: &Problem, sources: &Sources) -> Markup {
    let tone = if problem.is_error() {
        Tone::Error
    } else {
        Tone::Warning
    };
    let code = format!("{}[{}]", severity(problem), problem.code.as_str());
    let message = lines(&problem.message, Tone::Strong);
    let mut text = tone.mark(&code) + ": " + Markup::join(message, "\n  ") + "\n";
    let (shown, hidden) = problem
        .labels
        .split_at(problem.labels.len().min(MOST_LABELS));
    for snippet in Snippet::gather(shown, sources) {
        text += snippet.draw();
    }
    if !hidden.is_empty() {
        text += Tone::Plain.line(&format!("  and {}", counted(hidden.len(), "more place")));
    }
    for line in chain(&problem.chain, sources) {
        text = text + "  " + Tone::Faint.line(&line);
    }
    if let Some(help) = &problem.help {
        let help = Markup::join(lines(help, Tone::Plain), "\n        ");
        text = text + "  " + Tone::Dice.mark("help:") + " " + help;
    }
    text.trim_end() + "\n"
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Problem"))]
pub struct ProblemData<'a> {
    #[cfg_attr(test, ts(type = r#""error" | "warning""#))]
    severity: &'a str,
    code: &'a str,
    message: &'a str,
    help: Option<&'a str>,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    labels: Vec<LabelData<'a>>,
    chain: Vec<LabelData<'a>>,
    /// Each is one way to send the request again, as the help says.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<RetryData<'static>>>", optional))]
    retry_with: Vec<RetryData<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Retry"))]
struct RetryData<'a> {
    field: &'a str,
    /// Empty for a field that is to be `true`.
    value: &'a str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Label"))]
struct LabelData<'a> {
    text: &'a str,
    file: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

pub fn data<'a>(problem: &'a Problem, sources: &'a Sources) -> ProblemData<'a> {
    let placed = |labels: &'a [Label]| -> Vec<LabelData<'a>> {
        labels
            .iter()
            .map(|label| label_data(label, sources))
            .collect()
    };
    let labels = placed(&problem.labels);
    let retries = problem.fixes.iter().filter_map(|fix| {
        let (field, value) = (fix.request_field()?, &*fix.text);
        Some(RetryData { field, value })
    });
    ProblemData {
        severity: severity(problem),
        code: problem.code.as_str(),
        message: &problem.message,
        help: problem.help.as_deref(),
        file: labels.first().map(|label| label.file),
        line: labels.first().map(|label| label.line),
        column: labels.first().map(|label| label.column),
        labels,
        chain: placed(&problem.chain),
        retry_with: retries.collect(),
    }
}

fn label_data<'a>(label: &'a Label, sources: &'a Sources) -> LabelData<'a> {
    let source = sources.get(label.span.file);
    let [start, end] = [label.span.start, label.span.end].map(|at| source.position(at as usize));
    LabelData {
        text: &label.text,
        file: &source.name,
        line: start.line,
        column: start.column,
        end_line: end.line,
        end_column: end.column,
    }
}

fn severity(problem: &Problem) -> &'static str {
    if problem.is_error() {
        "error"
    } else {
        "warning"
    }
}

fn lines(text: &str, tone: Tone) -> impl Iterator<Item = Markup> {
    text.lines().map(move |line| tone.mark(&showable(line)))
}

/// Printable, and cut to a length that a terminal can show.
pub(super) fn showable(text: &str) -> String {
    printable(&clipped(text, LONGEST_LINE)).into_owned()
}

/// Innermost first, since that is the one that the marked text is in.
fn chain(links: &[Label], sources: &Sources) -> Vec<String> {
    let runs: Vec<&[Label]> = links.chunk_by(|a, b| a == b).rev().collect();
    let line = |run: &&[Label]| {
        let link = &run[0];
        let file = &sources.get(link.span.file).name;
        let place = format!("{file}:{}", sources.position(link.span).line);
        let times = match run.len() {
            1 => String::new(),
            count => format!(", {count} times"),
        };
        showable(&format!("in {}, from {place}{times}", link.text))
    };
    if runs.len() <= 2 * CHAIN_ENDS + 1 {
        return runs.iter().map(line).collect();
    }
    let (inner, rest) = runs.split_at(CHAIN_ENDS);
    let (folded, outer) = rest.split_at(rest.len() - CHAIN_ENDS);
    let folded = format!(
        "… {} more …",
        folded.iter().map(|run| run.len()).sum::<usize>()
    );
    inner
        .iter()
        .map(line)
        .chain([folded])
        .chain(outer.iter().map(line))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Code, Span};

    fn marked(text: &str, range: std::ops::Range<usize>) -> String {
        let mut sources = Sources::default();
        let file = sources.add("a.rules", text);
        let problem = Problem::error(Code::Syntax, "wrong").at(Span::new(file, range), "here");
        render(&problem, &sources).to_string()
    }

    #[test]
    fn a_very_long_line_is_cut_around_the_mark() {
        let text = format!("{}oops{}", "é ".repeat(70_000), " 1".repeat(70_000));
        let shown = marked(&text, 210_000..210_004);
        assert!(
            shown.contains("a.rules:1:140001") && shown.contains("oops"),
            "{shown}"
        );
        assert!(shown.len() < 1_000, "{shown}");
        assert!(marked(&text, 0..text.len()).len() < 1_500);
    }

    #[test]
    fn the_end_of_a_file_can_be_marked() {
        for text in ["", "let x =", "let x =\n"] {
            let shown = marked(text, text.len()..text.len());
            assert!(shown.contains('┬') && shown.contains("here"), "{shown}");
        }
    }

    #[test]
    fn a_place_that_is_marked_twice_is_drawn_once() {
        let mut sources = Sources::default();
        let span = Span::new(sources.add("a.rules", "one two"), 0..3);
        let problem = Problem::error(Code::Syntax, "wrong")
            .at(span, "")
            .at(span, "here");
        assert_eq!(
            render(&problem, &sources).to_string(),
            marked("one two", 0..3)
        );
    }

    #[test]
    fn every_sort_of_line_end_counts_once() {
        assert!(marked("a\rb\r\nc\nd", 7..8).contains("a.rules:4:1"));
    }

    #[test]
    fn nothing_reaches_the_terminal_that_would_steer_it() {
        let odd = "\u{1b}[2J\u{202e}\u{9b}";
        let mut sources = Sources::default();
        let span = Span::new(sources.add(odd, odd), 1..3);
        let mut problem = Problem::error(Code::Syntax, odd).at(span, odd).help(odd);
        problem.chain = problem.labels.clone();
        let shown = render(&problem, &sources).to_string();
        assert!(
            !shown.contains(['\u{1b}', '\u{202e}', '\u{9b}']),
            "{shown:?}"
        );
    }

    #[test]
    fn other_files_are_shown_after_the_first_place() {
        let mut sources = Sources::default();
        let base = Span::new(sources.add("base.rules", "one\ntwo"), 4..7);
        let mine = Span::new(sources.add("mine.rules", "two"), 0..3);
        let problem = Problem::error(Code::Duplicate, "twice")
            .at(mine, "again")
            .at(base, "first");
        let shown = render(&problem, &sources).to_string();
        assert!(shown.find("mine.rules:1:1").unwrap() < shown.find("base.rules:2:1").unwrap());
    }

    #[test]
    fn a_long_chain_is_folded() {
        let mut sources = Sources::default();
        let span = Span::new(sources.add("a.rules", "x"), 0..1);
        let link = |text: &str| Label {
            span,
            text: text.into(),
        };
        assert_eq!(
            chain(&vec![link("f"); 200], &sources),
            ["in f, from a.rules:1, 200 times"]
        );
        let turns: Vec<Label> = (0..200).map(|n| link(["f", "g"][n % 2])).collect();
        assert_eq!(
            chain(&turns, &sources)[3..6],
            [
                "in f, from a.rules:1",
                "… 192 more …",
                "in g, from a.rules:1"
            ]
        );
    }
}
