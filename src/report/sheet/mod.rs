//! The loaded rules as one printable HTML page, which needs no other file and has no script.

mod entries;
mod html;
mod rules;
mod tables;

use super::show::Catalogue;
use crate::model::{Declared, Pack};
use html::Html;

/// How every sheet begins, so that an earlier one can be told from a file of someone's own.
pub const OPENING: &str = "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"houserule\">\n";

struct Sheet<'a> {
    catalogue: Catalogue<'a>,
    is_house_only: bool,
    html: Html,
}

pub fn page(catalogue: Catalogue<'_>, is_house_only: bool) -> String {
    let mut sheet = Sheet {
        catalogue,
        is_house_only,
        html: Html::default(),
    };
    sheet.head();
    sheet.tables();
    sheet.rules();
    sheet.entries();
    sheet.procedures();
    sheet.settings();
    sheet.html.markup("</body>\n</html>\n");
    sheet.html.finish()
}

/// A pack of someone's own that builds on another.
pub fn is_house(pack: &Pack) -> bool {
    !pack.is_shipped && !pack.uses.is_empty()
}

impl Sheet<'_> {
    fn head(&mut self) {
        let packs = &self.catalogue.book.packs;
        let names = |house: bool| {
            let packs = packs.iter().filter(|pack| is_house(pack) == house);
            packs
                .map(|pack| title(&pack.name))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let (game, house) = (names(false), names(true));
        let html = &mut self.html;
        html.markup(OPENING)
            .markup("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
        html.markup("<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
        html.markup("<title>")
            .text(&game)
            .markup(": reference sheet</title>\n<style>\n")
            .markup(include_str!("sheet.css"));
        html.markup("</style>\n</head>\n<body>\n<header>\n<h1>")
            .text(&game)
            .markup("</h1>\n<p>Reference sheet");
        if self.is_house_only {
            html.markup(", with only the house rules from ")
                .text(&house);
        } else if !house.is_empty() {
            html.markup(", with each <mark>house rule</mark> from ")
                .text(&house)
                .markup(" marked");
        }
        html.markup("</p>\n</header>\n");
    }

    fn includes(&self, about: &Declared) -> bool {
        let packs = &self.catalogue.book.packs;
        let mut authors = about.changed_by.iter().chain([&about.pack]);
        !self.is_house_only || authors.any(|pack| is_house(&packs[*pack]))
    }

    /// The mark for something that a house pack declared or changed.
    fn mark(&mut self, about: &Declared) {
        let packs = &self.catalogue.book.packs;
        if is_house(&packs[about.pack]) {
            if !self.is_house_only {
                self.html.markup(" <mark>house rule</mark>");
            }
        } else if about.changed_by.iter().any(|pack| is_house(&packs[*pack])) {
            self.html.markup(" <mark>house rule: changed</mark>");
        }
    }

    fn heading(&mut self, title: &str, note: &str) {
        self.html
            .markup("<h2>")
            .text(title)
            .markup(" <small>")
            .prose(note)
            .markup("</small></h2>\n");
    }
}

/// `hit_location` as `Hit location`. Two letters are taken for initials.
fn title(name: &str) -> String {
    if name.len() == 2 {
        return name.to_uppercase();
    }
    let name = name.trim_end_matches(".rules").replace(['_', '-'], " ");
    let mut letters = name.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
