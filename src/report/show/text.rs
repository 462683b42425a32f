//! Views as text.

use indexmap::IndexMap;

use super::TableView;
use super::contents::{Contents, Listed};
use super::layout::TextBuilder;
use super::view::{Attached, Origin, Slot, StepView, View};
use crate::report::columns::{Cell, left};
use crate::report::{Markup, Tone};

pub fn contents_text(contents: &Contents<'_>, width: usize) -> Markup {
    let mut page = TextBuilder::new(width);
    if contents.packs.is_empty() {
        let shipped = crate::pack::shipped::names().join(", ");
        page.paragraph(0, Tone::Plain, &format!("No pack is loaded. Name one with `-p PACK`: a folder, a .rules file, or one of {shipped}."));
        return page.text;
    }
    page.line(0, &[(Tone::Strong, &contents.packs.join(" + "))]);
    let mut groups = IndexMap::<_, Vec<&Listed<'_>>>::new();
    for thing in &contents.things {
        groups
            .entry((thing.sort, thing.of))
            .or_default()
            .push(thing);
    }
    for ((sort, of), things) in groups {
        let title = match (sort, of) {
            ("rule", Some(kind)) => format!("Rules of the kind {kind}"),
            ("rule", None) => "Rules that always apply".into(),
            ("view", Some(record)) => format!("Views of {record}"),
            (_, Some(record)) => format!("Entries of {record}"),
            (_, None) => format!("{}{}s", sort[..1].to_uppercase(), &sort[1..]),
        };
        page.heading(&format!("{title} ({})", things.len()));
        if sort == "procedure" {
            page.columns(2, &things.into_iter().map(summary).collect::<Vec<_>>());
        } else {
            page.names(&things.iter().map(|thing| thing.name).collect::<Vec<_>>());
        }
    }
    page.gap();
    page.line(
        0,
        &[(Tone::Faint, "`show NAME` gives any of these in full.")],
    );
    page.text
}

/// The name, and the first sentence of the description.
fn summary(thing: &Listed<'_>) -> Vec<Cell> {
    let text = thing.description.replace('\n', " ");
    let sentence = text.split_inclusive(". ").next().unwrap_or_default();
    vec![left(thing.name), left(sentence).toned(Tone::Faint)]
}

pub fn view_text(view: &View<'_>, width: usize) -> Markup {
    let (mut page, detail) = (TextBuilder::new(width), &view.detail);
    title(&mut page, view);
    slots(&mut page, "Parameters", &detail.parameters);
    slots(&mut page, "Fields", &detail.fields);
    if detail.before.is_some() || !detail.steps.is_empty() {
        points(&mut page, view);
    }
    if let Some(view) = &detail.table {
        table(&mut page, view);
    }
    if !detail.members.is_empty() {
        page.gap();
        page.columns(2, &detail.members.iter().map(summary).collect::<Vec<_>>());
    }
    for text in detail.source.iter().chain(&detail.extensions) {
        source(&mut page, text);
    }
    match &detail.held_by {
        Some(holders) if holders.is_empty() => page.heading("No entry holds it."),
        Some(holders) => names(&mut page, "Held by", holders),
        None => names(&mut page, "Entries", &detail.entries),
    }
    page.text
}

fn title(page: &mut TextBuilder, view: &View<'_>) {
    let Listed {
        name,
        sort,
        of,
        description,
        ..
    } = view.listed;
    let (word, name) = match (sort, of) {
        ("rule" | "entry", Some(owner)) => (owner, name.to_owned()),
        (_, Some(owner)) => (sort, format!("{owner}.{name}")),
        (_, None) => (sort, name.to_owned()),
    };
    let tail = match (&view.detail.value, &view.detail.ty) {
        (Some(value), _) => format!("= {}", value.text),
        (None, Some(ty)) if sort != "entry" => format!("-> {ty}"),
        _ => String::new(),
    };
    page.line(
        0,
        &[
            (Tone::Plain, word),
            (Tone::Strong, &name),
            (Tone::Plain, &tail),
        ],
    );
    page.paragraph(2, Tone::Plain, description);
    let Origin {
        pack,
        file,
        line,
        changed_by,
        removed,
    } = &view.origin;
    let change = match changed_by.last() {
        Some(last) if *removed => format!(", removed by {last}"),
        Some(_) => format!(", changed by {}", changed_by.join(", then ")),
        None => String::new(),
    };
    page.line(
        2,
        &[(Tone::Faint, &format!("From {pack}{change}: {file}:{line}"))],
    );
}

fn names(page: &mut TextBuilder, title: &str, names: &[&str]) {
    if !names.is_empty() {
        page.heading(title);
        page.names(names);
    }
}

fn slots(page: &mut TextBuilder, title: &str, slots: &[Slot<'_>]) {
    let row = |slot: &Slot<'_>| {
        let Slot {
            name,
            ty,
            description,
            ..
        } = slot;
        let (tone, text) = match (&slot.value, &slot.default) {
            (Some(value), default) if default.as_ref() == Some(&value.text) => {
                (Tone::Faint, format!("{name}: {}", value.text))
            }
            (Some(value), _) => (Tone::Plain, format!("{name}: {}", value.text)),
            (None, Some(default)) => (Tone::Plain, format!("{name}: {ty} = {default}")),
            (None, None) => (Tone::Plain, format!("{name}: {ty}")),
        };
        vec![
            left(text).toned(tone),
            left(*description).toned(Tone::Faint),
        ]
    };
    if !slots.is_empty() {
        page.heading(title);
        page.columns(2, &slots.iter().map(row).collect::<Vec<_>>());
    }
}

fn points(page: &mut TextBuilder, view: &View<'_>) {
    let procedure = view.listed.of.unwrap_or(view.listed.name);
    let end = |page: &mut TextBuilder, word: &str, handlers: &Option<Vec<Attached<'_>>>| {
        if let Some(handlers) = handlers {
            page.line(2, &[(Tone::Strong, &format!("{word} {procedure}"))]);
            attached(page, &[], handlers);
        }
    };
    page.heading("Steps, each with its rules in the order that they run");
    end(page, "before", &view.detail.before);
    for StepView {
        name,
        ty,
        description,
        instead,
        on,
    } in &view.detail.steps
    {
        page.line(
            2,
            &[
                (Tone::Strong, &format!("{procedure}.{name}:")),
                (Tone::Plain, ty),
            ],
        );
        if view.listed.sort != "step" {
            page.paragraph(4, Tone::Faint, description);
        }
        attached(page, instead, on);
    }
    end(page, "after", &view.detail.after);
}

fn attached(page: &mut TextBuilder, instead: &[Attached<'_>], others: &[Attached<'_>]) {
    let row = |handler: &Attached<'_>, is_instead: bool| {
        vec![
            left(format!("- {}", handler.rule)).toned(Tone::Rule),
            left(handler.terms(is_instead)),
        ]
    };
    let instead = instead.iter().map(|handler| row(handler, true));
    let others = others.iter().map(|handler| row(handler, false));
    page.columns(4, &instead.chain(others).collect::<Vec<_>>());
}

fn table(page: &mut TextBuilder, table: &TableView) {
    let blank = || left("");
    let mut lines: Vec<Vec<Cell>> = Vec::new();
    if table.die.is_some() || !table.columns.is_empty() {
        let die = left(table.die.clone().unwrap_or_default()).toned(Tone::Dice);
        let headings = table
            .columns
            .iter()
            .map(|column| left(column).toned(Tone::Strong));
        lines.push([die, blank()].into_iter().chain(headings).collect());
    }
    for row in &table.rows {
        let chance = row.percent().map(|percent| format!("{percent:>5}"));
        let leading = [
            left(&row.keys).toned(Tone::Strong),
            left(chance.unwrap_or_default()).toned(Tone::Dice),
        ];
        let results = row.results.iter().map(left);
        lines.push(leading.into_iter().chain(results).collect());
        if !row.effect.is_empty() {
            lines.push(vec![blank(), blank(), left(&row.effect).toned(Tone::Faint)]);
        }
    }
    page.gap();
    page.columns(2, &lines);
}

fn source(page: &mut TextBuilder, text: &str) {
    page.gap();
    for line in text
        .lines()
        .skip_while(|line| line.trim_start().starts_with("##"))
    {
        page.line(2, &[(Tone::Plain, &line.replace('\t', "  "))]);
    }
}
