//! The sheet's tables, each a card.

use super::{Sheet, title};
use crate::model::Table;
use crate::report::show::TableView;

/// A grid with more letters across than this takes the page's whole width.
const WIDEST_CARD: usize = 56;

impl Sheet<'_> {
    pub(super) fn tables(&mut self) {
        let catalogue = self.catalogue;
        let tables = catalogue.book.tables.iter();
        let mut tables: Vec<_> = tables.filter(|table| self.includes(&table.about)).collect();
        // Those that are rolled on are the ones that players reach for.
        tables.sort_by_key(|table| table.die.is_none());
        let tables = tables
            .into_iter()
            .map(|table| (table, catalogue.table(table)));
        let (wide, narrow): (Vec<_>, Vec<_>) = tables.partition(|(_, view)| is_wide(view));
        if wide.is_empty() && narrow.is_empty() {
            return;
        }
        self.heading("Tables", "");
        for (opening, tables) in [
            ("<div class=\"flow\">\n", narrow),
            ("<div class=\"wide\">\n", wide),
        ] {
            self.html.markup(opening);
            tables
                .iter()
                .for_each(|(table, view)| self.card(table, view));
            self.html.markup("</div>\n");
        }
    }

    fn card(&mut self, table: &Table, view: &TableView) {
        self.html
            .markup("<section class=\"card\">\n<h3>")
            .text(&title(&table.about.name));
        self.mark(&table.about);
        if let Some(die) = &view.die {
            self.html
                .markup(" <span class=\"die\">")
                .text(die)
                .markup("</span>");
        }
        let html = &mut self.html;
        html.markup("</h3>\n<p>")
            .prose(&table.about.description)
            .markup("</p>\n");
        if view.columns.is_empty() {
            html.markup("<table class=\"rows\">\n");
        } else {
            html.markup("<table class=\"grid\">\n<thead><tr><td></td>");
            for column in &view.columns {
                html.markup("<th scope=\"col\">")
                    .text(&printed_keys(column))
                    .markup("</th>");
            }
            html.markup("</tr></thead>\n");
        }
        let mut results = view.rows.iter().flat_map(|row| &row.results);
        let is_signed = results.any(|result| sign(result) < 0);
        for row in &view.rows {
            html.markup(if row.added {
                "<tr class=\"added\">"
            } else {
                "<tr>"
            });
            html.markup("<th scope=\"row\">")
                .text(&printed_keys(&row.keys))
                .markup("</th>");
            for result in &row.results {
                let is_plus = is_signed && sign(result) > 0;
                html.markup(if is_plus { "<td>+" } else { "<td>" })
                    .text(result);
                if !row.effect.is_empty() {
                    html.markup("<small>").text(&row.effect).markup("</small>");
                }
                html.markup("</td>");
            }
            if let Some(percent) = row.percent() {
                html.markup("<td class=\"chance\">")
                    .text(&percent)
                    .markup("</td>");
            }
            html.markup("</tr>\n");
        }
        html.markup("</table>\n</section>\n");
    }
}

/// 0 for a result that is no plain number.
fn sign(result: &str) -> i64 {
    let number = result.parse().ok().filter(|_| !result.starts_with('+'));
    number.map_or(0, i64::signum)
}

fn is_wide(view: &TableView) -> bool {
    let longest_word = |text: &String| {
        text.split(' ')
            .map(|word| word.chars().count())
            .max()
            .unwrap_or(0)
    };
    let width = |(at, heading)| {
        view.rows
            .iter()
            .map(|row| longest_word(&row.results[at]))
            .fold(longest_word(heading), usize::max)
    };
    view.columns
        .iter()
        .enumerate()
        .map(|column| width(column) + 2)
        .sum::<usize>()
        > WIDEST_CARD
}

/// Keys as print has them: `1–10`.
fn printed_keys(keys: &str) -> String {
    if keys == "else" {
        return "Otherwise".into();
    }
    let is_numbers = keys
        .chars()
        .all(|letter| letter.is_ascii_digit() || "-+, ".contains(letter));
    if is_numbers {
        keys.replace('-', "–")
    } else {
        keys.into()
    }
}
