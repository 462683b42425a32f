//! What the named styles of an .ods say about the meaning of text, and about hidden sheets.

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use super::archive::{attribute, events};
use super::shown::Look;

/// How far a style's parents are followed. They may form a circle.
const MOST_PARENTS: usize = 16;
const LONGEST_NAME: usize = 256;

/// `None` wherever it leaves the matter to the style around it.
#[derive(Clone, Copy, Default)]
pub struct Style {
    position: Option<Look>,
    is_struck_out: Option<bool>,
    is_bold: Option<bool>,
    is_italic: Option<bool>,
    pub is_hidden: bool,
}

/// By family and name, each with its parent's name.
#[derive(Default)]
pub struct Styles(FxHashMap<String, (Style, Option<String>)>);

impl Style {
    pub fn inside(self, outer: Self) -> Self {
        Self {
            position: self.position.or(outer.position),
            is_struck_out: self.is_struck_out.or(outer.is_struck_out),
            is_bold: self.is_bold.or(outer.is_bold),
            is_italic: self.is_italic.or(outer.is_italic),
            is_hidden: self.is_hidden,
        }
    }

    pub fn look(self) -> Look {
        match self.is_struck_out {
            Some(true) => Look::StruckOut,
            _ => self.position.unwrap_or(Look::Plain),
        }
    }

    pub fn is_emphasised(self) -> bool {
        self.is_bold == Some(true) || self.is_italic == Some(true)
    }

    fn of_text(tag: &BytesStart) -> Self {
        let is_not =
            |name, plain: &[&str]| attribute(tag, name).map(|value| !plain.contains(&&*value));
        // LibreOffice may write either of these without the other.
        let lines = [
            "style:text-line-through-style",
            "style:text-line-through-type",
        ]
        .map(|name| is_not(name, &["none"]));
        Self {
            position: attribute(tag, "style:text-position").map(|value| position(&value)),
            is_struck_out: lines.into_iter().flatten().min(),
            is_bold: is_not("fo:font-weight", &["normal", "400"]),
            is_italic: is_not("fo:font-style", &["normal"]),
            is_hidden: false,
        }
    }
}

/// Such as `super 58%` or `-33% 58%`: how far it is raised, and then its size.
fn position(value: &str) -> Look {
    let height = value.split([' ', '%']).next().unwrap_or_default();
    match (height, height.parse::<f64>().unwrap_or(0.0)) {
        ("super", _) => Look::Raised,
        ("sub", _) => Look::Lowered,
        (_, percent) if percent > 0.0 => Look::Raised,
        (_, percent) if percent < 0.0 => Look::Lowered,
        _ => Look::Plain,
    }
}

impl Styles {
    /// Adds those that a part declares. `None` if it is no XML.
    pub fn read(&mut self, xml: &str) -> Option<()> {
        let (mut reader, mut open) = (events(xml), None);
        loop {
            match reader.read_event().ok()? {
                Event::Eof => return Some(()),
                Event::Start(tag) => match (tag.name().into_inner(), &mut open) {
                    ("office:body", _) => return Some(()),
                    ("style:style", open) => {
                        let family = attribute(&tag, "style:family").unwrap_or_default();
                        let named = |name| key(&family, &attribute(&tag, name)?);
                        *open = named("style:name")
                            .map(|own| (own, Style::default(), named("style:parent-style-name")));
                    }
                    ("style:text-properties", Some((_, style, _))) => *style = Style::of_text(&tag),
                    ("style:table-properties", Some((_, style, _))) => {
                        style.is_hidden =
                            attribute(&tag, "table:display").as_deref() == Some("false")
                    }
                    _ => {}
                },
                Event::End(tag) if tag.name().into_inner() == "style:style" => {
                    self.0.extend(
                        open.take()
                            .map(|(own, style, parent)| (own, (style, parent))),
                    );
                }
                _ => {}
            }
        }
    }

    /// The style that an attribute names, with what it takes from its parents.
    pub fn named(&self, family: &str, tag: &BytesStart, name: &str) -> Option<Style> {
        let first = self.0.get(&key(family, &attribute(tag, name)?)?);
        let line = std::iter::successors(first, |(_, parent)| self.0.get(parent.as_ref()?));
        let styles = line.take(MOST_PARENTS).map(|(style, _)| *style);
        Some(styles.reduce(Style::inside).unwrap_or_default())
    }
}

fn key(family: &str, name: &str) -> Option<String> {
    (family.len() + name.len() <= LONGEST_NAME).then(|| format!("{family} {name}"))
}
