//! The loaded rules as one printable HTML page, which needs no other file and has no script.

mod entries;
mod layout;
mod markdown;
mod others;
mod plain;
mod rules;
mod size;
mod tables;
mod views;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use rustc_hash::FxHashSet;

use super::show::Catalogue;
use super::style::printable;
use crate::base::{Monitor, Problem, Span};
use crate::model::{Declared, Pack, SheetLayout};

/// How every sheet begins, so that an earlier one can be told from a file of someone's own.
pub const OPENING: &str = "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"houserule\">\n";

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    /// What the packs' layouts hold or, if they have none, everything.
    LaidOut,
    All,
    HouseOnly,
}

struct Sheet<'a> {
    catalogue: Catalogue<'a>,
    monitor: &'a Monitor,
    is_house_only: bool,
    /// What the user calls the last pack.
    name: Option<&'a str>,
    /// Empty where everything is listed.
    layouts: Vec<&'a SheetLayout>,
    /// Where the name of each thing that the layouts have shown is declared.
    shown: FxHashSet<Span>,
    failures: Vec<Problem>,
}

/// A table with its title.
#[derive(Default)]
struct Card {
    /// Its own title, as text.
    name: String,
    title: Markup,
    /// What follows any title: its mark and its die.
    tail: Markup,
    body: Markup,
    size: size::Size,
}

impl Card {
    fn html(&self) -> Markup {
        html! {
            section.card.long[self.size.is_long].halved[self.size.is_halved] {
                @if !self.title.0.is_empty() { h3 { (self.title) (self.tail) } }
                (self.body)
            }
        }
    }
}

/// The page, and a warning for each cell of a view that failed.
pub fn page(
    catalogue: Catalogue<'_>,
    contents: Contents,
    name: Option<&str>,
    monitor: &Monitor,
) -> (String, Vec<Problem>) {
    let mut sheet = Sheet {
        catalogue,
        monitor,
        name,
        is_house_only: contents == Contents::HouseOnly,
        layouts: match contents {
            Contents::LaidOut => layout::in_force(catalogue.book),
            Contents::All | Contents::HouseOnly => Vec::new(),
        },
        shown: FxHashSet::default(),
        failures: Vec::new(),
    };
    let (parts, style) = match sheet.layouts.is_empty() {
        true => (sheet.listing(), include_str!("listing.css")),
        false => (sheet.laid_out(), include_str!("layout.css")),
    };
    let page = html! {
        (DOCTYPE) "\n"
        html lang="en" { "\n"
            head { "\n"
                meta charset="utf-8"; "\n"
                meta name="generator" content="houserule"; "\n"
                meta name="viewport" content="width=device-width, initial-scale=1"; "\n"
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"; "\n"
                (line(html! { title { (sheet.pack_names(false)) ": reference sheet" } }))
                style { "\n" (PreEscaped(include_str!("sheet.css"))) (PreEscaped(style)) } "\n"
            } "\n"
            body { "\n" @for part in parts { (line(part)) } }
        } "\n"
    };
    (page.into_string(), sheet.failures)
}

/// maud escapes users' text but lets control characters through, so all HTML that holds such text passes through here.
fn line(part: Markup) -> Markup {
    html! { (PreEscaped(printable(&part.0))) "\n" }
}

/// A pack of someone's own that builds on another.
pub fn is_house(pack: &Pack) -> bool {
    !pack.is_shipped && !pack.uses.is_empty()
}

impl Sheet<'_> {
    fn listing(&mut self) -> Vec<Markup> {
        vec![
            self.header(None),
            self.tables(),
            self.rules(),
            self.views(),
            self.entries(),
            self.procedures(),
            self.settings(),
            self.others(),
        ]
    }

    fn pack_names(&self, of_house: bool) -> String {
        let packs = &self.catalogue.book.packs;
        let own = packs.iter().rposition(|pack| !pack.is_shipped);
        let chosen = packs
            .iter()
            .enumerate()
            .filter(|(_, pack)| is_house(pack) == of_house);
        chosen
            .map(|(at, pack)| match self.name {
                Some(name) if Some(at) == own => name.to_owned(),
                _ => title(&pack.name),
            })
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn header(&self, own_title: Option<Markup>) -> Markup {
        let house = self.pack_names(true);
        html! {
            header {
                @match own_title {
                    Some(own) => h1 { (own) },
                    None => h1.named { (self.pack_names(false)) },
                }
                p {
                    "Reference sheet"
                    @if self.is_house_only {
                        ", with only the house rules from " (house)
                    } @else if !house.is_empty() {
                        ", with each " mark { "house rule" } " from " (house) " marked"
                    }
                }
            }
        }
    }

    /// Whether the lists hold it. After a layout, they hold only what may not be left out.
    fn includes(&self, about: &Declared) -> bool {
        if self.layouts.is_empty() {
            return !self.is_house_only || self.is_by_house(about);
        }
        !self.shown.contains(&about.name_span)
            && (self.is_by_house(about) || !self.is_laid_out(about.pack))
    }

    fn note_shown(&mut self, about: &Declared) {
        self.shown.insert(about.name_span);
    }

    fn is_by_house(&self, about: &Declared) -> bool {
        let mut authors = about.changed_by.iter().chain([&about.pack]);
        authors.any(|pack| is_house(&self.catalogue.book.packs[*pack]))
    }

    /// Whether whoever wrote a layout knew of this pack.
    fn is_laid_out(&self, pack: usize) -> bool {
        self.layouts
            .iter()
            .any(|layout| self.catalogue.book.sees(layout.pack, pack))
    }

    fn called(&self, about: &Declared) -> String {
        if self.layouts.is_empty() {
            about.name.clone()
        } else {
            title(&about.name)
        }
    }

    /// A laid-out sheet has a description's first paragraph, or all of a house rule's.
    fn described(&self, about: &Declared) -> Markup {
        match self.layouts.is_empty() || self.is_by_house(about) {
            true => self.worded(&about.description),
            false => self.worded(&plain::for_players(&about.description)),
        }
    }

    fn worded(&self, text: &str) -> Markup {
        if self.layouts.is_empty() {
            return prose(text);
        }
        let pieces = text.split('`').enumerate();
        html! { @for (at, piece) in pieces { @if at % 2 == 1 { (plain::words(piece)) } @else { (piece) } } }
    }

    /// A table's description. A layout has its own words for any that is no house rule.
    fn card_note(&self, about: &Declared) -> Markup {
        let is_shown = self.layouts.is_empty() || self.is_by_house(about);
        html! { @if is_shown && !about.description.is_empty() { p { (self.described(about)) } } }
    }

    /// The mark for something that a house pack declared or changed.
    fn mark(&self, about: &Declared) -> Markup {
        let by_house = |pack: &usize| is_house(&self.catalogue.book.packs[*pack]);
        html! {
            @if by_house(&about.pack) {
                @if !self.is_house_only { " " mark { "house rule" } }
            } @else if about.changed_by.iter().any(by_house) {
                (changed_mark())
            }
        }
    }
}

fn changed_mark() -> Markup {
    html! { " " mark { "house rule: changed" } }
}

fn heading(title: &str, note: &str) -> Markup {
    html! { h2 { (title) " " small { (prose(note)) } } }
}

/// A description, in which a pair of backticks marks rule text.
fn prose(text: &str) -> Markup {
    let pieces: Vec<&str> = text.split('`').collect();
    html! {
        (pieces[0])
        @for pair in pieces[1..].chunks(2) {
            @if let [code, after] = pair { code { (code) } (after) } @else { "`" (pair[0]) }
        }
    }
}

/// `hit_location` as `Hit location`. A name of two letters is taken for initials: `bs` as `BS`.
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
