//! Setting brief output more closely where it would be long, with nothing left out that the table must act on.

use indexmap::IndexMap;

use crate::report::columns::{fill_lines, wrap_lines};
use crate::report::{Markup, Tone};
use crate::run::roll::trace::SummaryLine;

/// What can be taken in at a glance.
const MOST_LINES: usize = 8;
const MOST_QUESTIONS_NAMED: usize = 3;
/// What stands between two lines that are run together.
const BETWEEN: &str = " · ";

pub enum Item<'a> {
    Summary(&'a SummaryLine, Tone),
    Said(SummaryLine),
    /// A question that nobody was asked, and its line.
    UsualYes(&'a str, Markup),
    /// A record, and what became of its fields.
    Change(String, Vec<String>),
    /// It shares its line with nothing.
    Drawn(Markup),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Alone,
    /// A line of a summary that is not indented.
    Heading,
    Said,
    /// A summary's other lines, and the usual answers.
    Detail,
    Change,
}

/// How closely lines are set, the loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    Apart,
    /// Like sayings are made one, and so are the usual answers.
    Folded,
    /// The changes share lines.
    SideBySide,
    /// So do any two but the headings, where that saves a line.
    Close,
    /// All but the headings run on.
    RunOn,
    /// Everything runs on, and each line is filled to its last word.
    Solid,
}

struct Line {
    sort: Sort,
    indent: usize,
    text: Markup,
}

/// The loosest setting that fits. Where none does, running lines on would only make them harder to read.
pub fn packed(items: &[Item<'_>], width: usize) -> Markup {
    use Closeness::*;
    loosest(items, &[Apart, Folded], width).unwrap_or_else(|| {
        let usual = set(items, SideBySide, width);
        let is_worth_trying =
            (MOST_LINES + 1..=4 * MOST_LINES).contains(&usual.as_str().lines().count());
        let closer = is_worth_trying.then(|| loosest(items, &[Close, RunOn, Solid], width));
        closer.flatten().unwrap_or(usual)
    })
}

/// For a page, which has room to give each item a line.
pub fn listed(items: &[Item<'_>], width: usize) -> Markup {
    loosest(items, &[Closeness::Apart], width)
        .unwrap_or_else(|| set(items, Closeness::Folded, width))
}

fn loosest(items: &[Item<'_>], settings: &[Closeness], width: usize) -> Option<Markup> {
    let mut texts = settings
        .iter()
        .map(|&closeness| set(items, closeness, width));
    texts.find(|text| text.as_str().lines().count() <= MOST_LINES)
}

fn set(items: &[Item<'_>], closeness: Closeness, width: usize) -> Markup {
    let lines = match closeness {
        Closeness::Apart => items.iter().map(|item| line(item, closeness)).collect(),
        _ => folded(items, closeness),
    };
    let rows = |text: &Markup| wrap_lines(text, width).as_str().lines().count();
    let (mut paragraphs, mut last) = (Vec::<Markup>::new(), Sort::Alone);
    for Line { sort, indent, text } in lines {
        let apart = Markup::spaces(indent) + text.clone();
        let (joint, before) = (joint(last, sort, closeness), paragraphs.last_mut());
        last = sort;
        match (joint, before) {
            (Some(Joint::Always(separator)), Some(before)) => {
                *before += Tone::Plain.mark(separator) + text
            }
            (Some(Joint::ToSaveALine), Some(before)) => {
                let joined = before.clone() + BETWEEN + text;
                match rows(&joined) < rows(before) + rows(&apart) {
                    true => *before = joined,
                    false => paragraphs.push(apart),
                }
            }
            _ => paragraphs.push(apart),
        }
    }
    let text = Markup::from_iter(paragraphs.into_iter().map(|it| it + "\n"));
    match closeness {
        Closeness::Solid => fill_lines(&text, width),
        _ => wrap_lines(&text, width),
    }
}

/// When a line goes on from the one before it.
enum Joint {
    Always(&'static str),
    ToSaveALine,
}

fn joint(before: Sort, after: Sort, closeness: Closeness) -> Option<Joint> {
    let (least, joint) = match (before, after) {
        (Sort::Alone, _) | (_, Sort::Alone) => return None,
        (Sort::Change, Sort::Change) => (Closeness::SideBySide, Joint::Always("; ")),
        (Sort::Heading, _) | (_, Sort::Heading) => (Closeness::Solid, Joint::Always(BETWEEN)),
        _ if closeness == Closeness::Close => (Closeness::Close, Joint::ToSaveALine),
        (_, Sort::Said) => (Closeness::RunOn, Joint::Always(" ")),
        _ => (Closeness::RunOn, Joint::Always(BETWEEN)),
    };
    (closeness >= least).then_some(joint)
}

fn line(item: &Item<'_>, closeness: Closeness) -> Line {
    let (sort, indent, text) = match item {
        Item::Summary(line, tone) if line.indent == 0 => (Sort::Heading, 0, tone.mark(&line.text)),
        Item::Summary(line, tone) => (Sort::Detail, line.indent, tone.mark(&line.text)),
        Item::Said(line) => return said(line.indent, &line.text),
        Item::Change(record, fields) => (Sort::Change, 0, change(record, fields, closeness)),
        Item::UsualYes(_, text) | Item::Drawn(text) => (Sort::Alone, 0, text.clone().trim_end()),
    };
    Line { sort, indent, text }
}

/// Once folded, rules that are gained in a row share the word. Closer still, arrows lose their spaces.
fn change(record: &str, fields: &[String], closeness: Closeness) -> Markup {
    let mut is_gaining = false;
    let fields = fields.iter().map(|field| {
        let gained = field.strip_prefix("gains ");
        let follows = std::mem::replace(&mut is_gaining, gained.is_some());
        gained
            .filter(|_| follows && closeness >= Closeness::Folded)
            .unwrap_or(field)
    });
    let mut fields = Vec::from_iter(fields).join(", ");
    if closeness >= Closeness::Close {
        fields = fields.replace(" → ", "→");
    }
    Tone::Strong.mark(&format!("{record}:")) + " " + Tone::Plain.mark(&fields)
}

fn said(indent: usize, text: &str) -> Line {
    Line {
        sort: Sort::Said,
        indent,
        text: Tone::Said.mark(&format!("» {text}")),
    }
}

/// With like sayings made one, and all the usual answers in a line above the changes.
fn folded(items: &[Item<'_>], closeness: Closeness) -> Vec<Line> {
    let (mut questions, mut others) = (Vec::new(), Vec::new());
    for item in items {
        match item {
            Item::UsualYes(question, _) => questions.push(last_sentence(question)),
            other => others.push(other),
        }
    }
    let runs = others.chunk_by(|a, b| {
        matches!((a, b), (Item::Said(a), Item::Said(b)) if a.indent == b.indent && a.opening() == b.opening())
    });
    let mut lines = Vec::new();
    for run in runs {
        let [Item::Said(first), _, ..] = run else {
            lines.push(line(run[0], closeness));
            continue;
        };
        let mut by_start = IndexMap::<_, Vec<_>>::new();
        for item in run {
            if let Item::Said(SummaryLine { text, .. }) = item {
                let opening = first.opening().len();
                let comma = text[opening..].find(", ").map_or(0, |at| at + 1);
                let (start, rest) = text.split_at(opening + comma);
                by_start.entry(start).or_default().push(rest);
            }
        }
        let made_one = by_start.iter().map(|(start, rests)| as_one(start, rests));
        lines.extend(made_one.map(|text| said(first.indent, &text)));
    }
    if !questions.is_empty() {
        let at = lines.partition_point(|line| line.sort != Sort::Change);
        lines.insert(at, usual_answers(questions));
    }
    lines
}

/// `Wound: Fire, Arm, 1, 4; Leg, 2 ×2 (page 9)`, of sayings that all start `Wound: Fire,`. Each next part is said once, and so
/// is a last bracket that all have.
fn as_one(start: &str, rests: &[&str]) -> String {
    let first = rests[0];
    let end = first.rfind(" (").map(|at| &first[at..]);
    let end = end.filter(|end| end.ends_with(')') && rests.iter().all(|rest| rest.ends_with(end)));
    let end = end.unwrap_or_default();
    let middles = rests.iter().map(|rest| &rest[..rest.len() - end.len()]);
    let mut parts = IndexMap::<_, String>::new();
    for (text, count) in tally(middles) {
        let part = text.find(", ").map_or(text, |at| &text[..=at]);
        match parts.get_mut(part) {
            Some(told) => *told += times(&format!(",{}", &text[part.len()..]), count).as_str(),
            None => _ = parts.insert(part, times(text, count)),
        }
    }
    format!(
        "{start}{}{end}",
        Vec::from_iter(parts.into_values()).join(";")
    )
}

/// `Dodge? yes ×12; Reroll? yes`, the commonest first.
fn usual_answers(questions: Vec<&str>) -> Line {
    let mut counts = tally(questions);
    counts.sort_by(|_, a, _, b| b.cmp(a));
    let named = counts.iter().take(MOST_QUESTIONS_NAMED);
    let mut told =
        Vec::from_iter(named.map(|(question, &count)| times(&format!("{question} yes"), count)));
    let more: usize = counts.values().skip(MOST_QUESTIONS_NAMED).sum();
    if more > 0 {
        told.push(format!("yes to {more} more"));
    }
    Line {
        sort: Sort::Detail,
        indent: 0,
        text: Tone::Said.mark(&told.join("; ")),
    }
}

/// What a question asks, without the facts that lead up to it.
fn last_sentence(question: &str) -> &str {
    question.rsplit(". ").next().unwrap_or(question)
}

fn tally<'a>(texts: impl IntoIterator<Item = &'a str>) -> IndexMap<&'a str, usize> {
    let mut counts = IndexMap::new();
    for text in texts {
        *counts.entry(text).or_default() += 1;
    }
    counts
}

fn times(text: &str, count: usize) -> String {
    match count {
        1 => text.to_owned(),
        _ => format!("{text} ×{count}"),
    }
}
