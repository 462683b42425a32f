//! The list of all that the packs hold.

use serde::Serialize;

use super::{Catalogue, Thing};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Contents<'a> {
    pub packs: Vec<&'a str>,
    pub things: Vec<Listed<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listed<'a> {
    pub name: &'a str,
    pub sort: &'static str,
    /// The kind of a rule, the record of an entry, and so on.
    pub of: Option<&'a str>,
    pub description: &'a str,
    /// Whether a pack of the user's own made or changed it.
    pub house: bool,
    /// Whether it is a table with a die.
    pub is_rolled: bool,
}

impl<'a> Catalogue<'a> {
    pub fn contents(self) -> Contents<'a> {
        let things = self.things().filter(|thing| !self.is_removed(*thing));
        Contents {
            packs: self
                .book
                .packs
                .iter()
                .map(|pack| pack.name.as_str())
                .collect(),
            things: things.map(|thing| self.listed(thing)).collect(),
        }
    }

    pub(super) fn listed(self, thing: Thing) -> Listed<'a> {
        let (about, (sort, of)) = (self.about(thing), self.sort(thing));
        Listed {
            name: &about.name,
            sort,
            of,
            description: &about.description,
            house: self.book.is_house(about),
            is_rolled: matches!(thing, Thing::Table(id) if self.book[id].die.is_some()),
        }
    }
}
