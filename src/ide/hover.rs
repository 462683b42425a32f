//! What to say of the name, the dice or the table row under the pointer.

use dashu_int::{IBig, UBig};

use super::built_ins::BuiltIn;
use super::describe::thing;
use super::markdown::Markdown;
use super::navigate::around;
use crate::audit::totals::totals;
use crate::base::{Span, ranges};
use crate::check::{Callee, Meaning, Symbol};
use crate::dice::{Dice, Wanted, distribution};
use crate::engine::analysis::{Analysis, Cursor};
use crate::model::{Keys, Table, Type, Value};
use crate::report::show::{Attached, Thing, View, percent};
use crate::run::table_chances::TableChances;
use crate::syntax::{self, TokenClass};

/// Enough for any dice on a table, and few enough for an answer at once.
const MOST_TOTALS: usize = 20_000;
/// A longer expression is not tried as dice.
const MOST_DICE_BYTES: usize = 200;

pub struct Hover {
    pub span: Span,
    pub markdown: String,
}

impl Analysis<'_> {
    /// It needs a full analysis.
    pub(crate) fn hover(&self, cursor: Cursor) -> Option<Hover> {
        let mut page = Markdown::default();
        let value = (self.describe_name(cursor, &mut page))
            .or_else(|| self.describe_dice(cursor, &mut page))
            .or_else(|| self.describe_built_in(cursor, &mut page));
        let row = self.describe_row(cursor, &mut page);
        let span = value
            .or(row)
            .or_else(|| self.describe_type(cursor, &mut page))?;
        let markdown = page.finish()?;
        Some(Hover { span, markdown })
    }

    fn describe_name(&self, cursor: Cursor, page: &mut Markdown) -> Option<Span> {
        let (span, symbol) = self.name_at(cursor)?;
        page.code(&self.heading(symbol));
        page.text(self.description_of(symbol));
        match thing(symbol) {
            // Showing these runs their formulas.
            Some(Thing::View(_)) => {}
            Some(Thing::Table(_)) if !self.is_sound => {}
            Some(thing) => details(&self.catalogue().view(thing), page),
            None => {}
        }
        match symbol {
            Symbol::Declared(Meaning::Record(id)) => {
                let fields = self.slots(Callee::NewRecord(id));
                page.bullets("Fields", fields.into_iter().map(|it| it.heading));
            }
            Symbol::Declared(Meaning::Constant(id)) => {
                if let Some(Value::Dice(dice)) = &self.book[id].value {
                    page.text(&spread(dice));
                }
            }
            _ => {}
        }
        if let Some(about) = symbol.about(&self.book)
            && about.name_span.file != cursor.file
            && let Some(pack) = self.pack_of(about.name_span.file)
        {
            let file = &self.sources.get(about.name_span.file).name;
            let file = file.rsplit(['/', '\\']).next().unwrap_or(file);
            let pack = &self.book.packs[pack].name;
            page.text(&format!("From {pack}, in {file}."));
        }
        Some(span)
    }

    /// The longest expression there that is dice made of numbers alone.
    fn describe_dice(&self, cursor: Cursor, page: &mut Markdown) -> Option<Span> {
        let spans = around(&self.index.types, cursor).map(|(span, _)| *span);
        let short = spans.filter(|span| span.range().len() <= MOST_DICE_BYTES);
        let dice = short.filter_map(|span| {
            let text = self.sources.text(span);
            let dice = syntax::parse_dice(text.strip_prefix("roll ").unwrap_or(text)).ok()?;
            (!dice.groups.is_empty()).then_some((span, dice))
        });
        let (span, dice) = dice.max_by_key(|(span, _)| span.range().len())?;
        page.code(&dice.to_string());
        page.text(&spread(&dice));
        Some(span)
    }

    fn describe_built_in(&self, cursor: Cursor, page: &mut Markdown) -> Option<Span> {
        let (expression, _) = self.expression_at(cursor)?;
        let word = self.word_at(cursor);
        let built_in = BuiltIn::named(self.sources.text(word))?;
        let text = &self.sources.get(word.file).text;
        let is_called = text[word.range().end..].starts_with('(');
        let follows_dot = text[..word.range().start].ends_with('.');
        if !(is_called || follows_dot) || self.is_prose(expression, cursor) {
            return None;
        }
        page.code(&built_in.heading());
        page.text(built_in.description);
        Some(word)
    }

    fn describe_type(&self, cursor: Cursor, page: &mut Markdown) -> Option<Span> {
        let (span, ty) = self.expression_at(cursor)?;
        if *ty == Type::Unknown || self.is_prose(span, cursor) {
            return None;
        }
        page.code(&self.book.show_type(ty));
        Some(span)
    }

    /// Whether the cursor is in a comment inside this expression.
    fn is_prose(&self, expression: Span, cursor: Cursor) -> bool {
        let at = cursor.offset - expression.range().start;
        let classes = syntax::highlight(self.sources.text(expression));
        (classes.iter()).any(|(range, class)| *class == TokenClass::Comment && range.contains(&at))
    }

    /// The row whose keys are the last to start on this line, up to the cursor.
    fn describe_row(&self, cursor: Cursor, page: &mut Markdown) -> Option<Span> {
        let text = &self.sources.get(cursor.file).text;
        let leads_here = |keys: &Keys| {
            let between = text.get(keys.span.range().start..cursor.offset);
            keys.span.file == cursor.file && between.is_some_and(|it| !it.contains('\n'))
        };
        let row_in = |table: &Table| {
            let rows = table.sides().swap_remove(0).keys;
            let at = rows.iter().rposition(|keys| leads_here(keys))?;
            Some((rows[at].span, at))
        };
        let rows = (self.book.tables.iter()).filter_map(|table| Some((table, row_in(table)?)));
        let (table, (span, at)) = rows.max_by_key(|(_, (span, _))| *span)?;
        let chances = match self.is_sound {
            true => TableChances::of(&self.book, table),
            false => TableChances::as_written(&self.book, table),
        };
        match chances.rows.iter().find(|row| row.at == at) {
            Some(row) => {
                let (chance, die) = (percent(row.chance?), self.book.show(chances.die.as_ref()?));
                page.text(&format!("The chance of this row is {chance} on {die}."));
            }
            None if self.is_sound => page.text("Other rows take all of this row's keys."),
            None => return None,
        }
        Some(match span.range().end >= cursor.offset {
            true => span,
            false => self.word_at(cursor),
        })
    }
}

/// The parts of what `show` says that the heading lacks.
fn details(view: &View, page: &mut Markdown) {
    let detail = &view.detail;
    if let Some(value) = &detail.value {
        page.text(&format!("Its value is {}.", value.text));
    }
    let given = detail.fields.iter().filter_map(|field| {
        let value = &field.value.as_ref()?.text;
        (field.default.as_ref() != Some(value)).then(|| format!("{}: {value}", field.name))
    });
    page.bullets("Fields that differ from their defaults", given);
    match (view.listed.sort, &detail.steps[..]) {
        ("step", [step]) if step.instead.is_empty() && step.on.is_empty() => {
            page.text("No rule attaches to it.")
        }
        ("step", [step]) => {
            let instead = step.instead.iter().map(|it| attached(it, true));
            let on = step.on.iter().map(|it| attached(it, false));
            page.numbered("Rules, in the order that they run", instead.chain(on));
        }
        (_, steps) => {
            let before = detail.before.iter().flatten();
            page.numbered("Rules before it", before.map(|it| attached(it, false)));
            page.numbered(
                "Steps",
                steps.iter().map(|it| format!("{}: {}", it.name, it.ty)),
            );
            let after = detail.after.iter().flatten();
            page.numbered("Rules after it", after.map(|it| attached(it, false)));
        }
    }
    let rows = detail
        .table
        .iter()
        .flat_map(|table| &table.rows)
        .map(|row| {
            let chance = row.percent().map(|it| format!(" ({it})"));
            let mut results = row.results.join(", ");
            if results.is_empty() {
                results.clone_from(&row.effect);
            }
            format!("{}{}: {results}", row.keys, chance.unwrap_or_default())
        });
    page.bullets("Rows", rows);
    let title = if view.listed.sort == "kind" {
        "Rules"
    } else {
        "Members"
    };
    page.bullets(title, detail.members.iter().map(|it| it.name.to_owned()));
}

fn attached(handler: &Attached, is_instead: bool) -> String {
    match handler.terms(is_instead) {
        terms if terms.is_empty() => handler.rule.to_owned(),
        terms => format!("{}, {terms}", handler.rule),
    }
}

/// The mean and the range, or whichever can be worked out at once.
fn spread(dice: &Dice) -> String {
    let mean = mean(dice).map(|mean| {
        let digits = format!("{mean:.2}");
        match digits.trim_end_matches('0').trim_end_matches('.') {
            "-0" => "Mean 0.".to_owned(),
            digits => format!("Mean {digits}."),
        }
    });
    let range = totals(dice).and_then(|totals| ranges::hull(&totals).pop());
    let range = range.map(|range| match range {
        (i64::MIN, i64::MAX) => "Any total.".to_owned(),
        (low, i64::MAX) => format!("Range {low} or more."),
        (i64::MIN, high) => format!("Range {high} or less."),
        (low, high) => format!("Range {low} to {high}."),
    });
    let known: Vec<String> = mean.into_iter().chain(range).collect();
    known.join(" ")
}

fn mean(dice: &Dice) -> Option<f64> {
    const BITS: usize = 64;
    let wanted = Wanted {
        sum: true,
        ..Wanted::default()
    };
    let solved = distribution(dice, &wanted, 1e-12, MOST_TOTALS).ok()?;
    let weighed = |(sum, weight): (i64, UBig)| IBig::from(sum) * IBig::from(weight);
    let outcomes = solved.outcomes.into_iter();
    let total: IBig = outcomes.map(|(it, weight)| weighed((it.sum, weight))).sum();
    // In fixed point, since the weights themselves can be too large for a float.
    let scaled = (total << BITS) / IBig::from(solved.denominator);
    Some(scaled.to_f64().value() / 2_f64.powi(BITS as i32) + dice.modifier as f64)
}
