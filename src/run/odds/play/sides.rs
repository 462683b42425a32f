//! Which questions best play answers, and the errors that keep one side from playing for another.

use indexmap::IndexMap;

use crate::base::names::name_key;
use crate::base::wording::{a_few, clipped};
use crate::base::{Code, Fault, Fix, Help, Problem};
use crate::compile::ir::{Heap, NO_SIDE_SET, Site, Word};

const LONGEST_NAME: usize = 60;

pub struct Sides<'a> {
    /// The option that asked for best play, such as `--highest`.
    flag: &'static str,
    wanted: Option<&'a str>,
    /// By the text of each side that has been met.
    met: IndexMap<Word, Side>,
}

struct Side {
    /// Empty for questions with no `side:`.
    name: String,
    decides: bool,
    first_asked: Site,
}

impl<'a> Sides<'a> {
    pub fn new(flag: &'static str, wanted: Option<&'a str>) -> Self {
        let met = IndexMap::new();
        Self { flag, wanted, met }
    }

    /// Whether a question for this side is answered for the best, and not as usual.
    pub fn decides(&mut self, side: Word, site: Site, heap: &Heap) -> Result<bool, Fault> {
        if let Some(known) = self.met.get(&side) {
            return Ok(known.decides);
        }
        if side == NO_SIDE_SET {
            let message = "this question's side is `none`, so best play can't tell who decides";
            let help = "set the side of whoever is asked, as in `Fighter(side: Players)`, with a side that the pack has";
            return Err(Problem::error(Code::WhichSide, message).help(help).into());
        }
        let name = heap.text(side).to_string();
        let is_meant = |wanted: &str| {
            let key = name_key(wanted);
            wanted == name || (wanted.starts_with(char::is_alphabetic) && key == name_key(&name))
        };
        let own = Side {
            decides: self.wanted.is_none_or(is_meant),
            name,
            first_asked: site,
        };
        if let (None, Some((_, other))) = (self.wanted, self.met.first()) {
            return Err(self.two_sides(other, &own));
        }
        Ok(self.met.entry(side).or_insert(own).decides)
    }

    fn two_sides(&self, first: &Side, second: &Side) -> Fault {
        let message = format!(
            "questions of two sides arise, {} and {}, and one must not be made to help the other",
            first.called(),
            second.called()
        );
        let named = [first, second]
            .into_iter()
            .filter(|side| !side.name.is_empty());
        let field = self.flag.trim_start_matches('-');
        let retries = named.clone().map(|side| Fix::retry_with(field, &side.name));
        let flags: Vec<String> = named
            .map(|side| format!("`{}={}`", self.flag, side.as_argument()))
            .collect();
        let mut help = format!(
            "say whose play it is, with {}; the others then answer as usual",
            flags.join(" or ")
        );
        if first.name.is_empty() || second.name.is_empty() {
            help += ". Give a question `side:` if that side should answer it too";
        }
        let help = Help::from(help).with(retries);
        let problem = Problem::error(Code::WhichSide, message).help(help);
        let label = |problem: Problem, side: &Side| {
            problem.at(side.first_asked.span, format!("asked of {}", side.called()))
        };
        match first.first_asked.span == second.first_asked.span {
            true => problem.at(first.first_asked.span, "asked of both").into(),
            false => [second, first].into_iter().fold(problem, label).into(),
        }
    }

    /// A warning, if there was nothing to decide.
    pub fn nothing_asked(&self) -> Option<Problem> {
        if self.met.values().any(|side| side.decides) {
            return None;
        }
        let whose = self.wanted.map(|name| format!(" for `{name}`"));
        let message = format!(
            "no question arises{}, so best play is the usual play",
            whose.unwrap_or_default()
        );
        let others: Vec<String> = self.met.values().map(Side::called).collect();
        let help = match others.is_empty() {
            true => {
                "best play answers `may` and `choose`: check that the rule which asks can fire here"
                    .into()
            }
            false => format!("the questions here are asked of {}", a_few(&others)),
        };
        Some(Problem::warning(Code::NothingAsked, message).help(help))
    }
}

impl Side {
    fn called(&self) -> String {
        match &*self.name {
            "" => "whoever answers those with no `side:`".into(),
            name => format!("`{}`", clipped(name, LONGEST_NAME)),
        }
    }

    fn as_argument(&self) -> String {
        match self.name.chars().all(char::is_alphanumeric) {
            true => self.name.clone(),
            false => format!("\"{}\"", clipped(&self.name, LONGEST_NAME)),
        }
    }
}
