//! Completion for an editor: all that could stand at the cursor, described, with the likeliest first.
//!
//! The editor picks among them by what has been typed.

use rustc_hash::FxHashSet;

use super::built_ins::BuiltIn;
use super::candidates::{Candidate, Candidates, Offer, words};
use super::complete::ends_in_prose;
use super::describe::Sort;
use super::navigate::{is_in_word, word_start};
use super::yaml_place::YamlPlace;
use crate::base::Span;
use crate::check::{Expected, Meaning, Symbol};
use crate::engine::analysis::{Analysis, Cursor};
use crate::model::{Callable, Type, ViewId};
use crate::pack::{FileKind, shipped};
use crate::syntax::quote;

/// Too short to be worth completing at a prompt. An editor that lacks one would put a longer word in its place.
const SHORT_KEYWORDS: &[&str] = &[
    "and", "answers", "as", "dice", "down", "else", "for", "from", "has", "if", "in", "let", "mod",
    "not", "now", "of", "on", "or", "rhai", "rounds", "say", "then", "to", "up", "use", "with",
];

#[derive(Default)]
pub struct Suggestions {
    /// What each would take the place of.
    pub replaced: Span,
    pub items: Vec<Suggestion>,
}

pub struct Suggestion {
    /// As it is to be written.
    pub text: String,
    pub sort: Sort,
    /// Its sort and type, in one line, without its name.
    pub detail: String,
    pub description: String,
}

impl Analysis<'_> {
    /// It needs an analysis with a cursor.
    pub(crate) fn suggestions(&self) -> Suggestions {
        let found = self
            .cursor
            .and_then(|cursor| Some((cursor, self.tiers(cursor)?)));
        let Some((cursor, (start, tiers))) = found else {
            return Suggestions::default();
        };
        let (text, end) = (
            &self.sources.get(cursor.file).text,
            self.text_before(cursor).len(),
        );
        // A name in quotes brings the closing one, which the editor may have put there already.
        let is_closed = text[start..end].starts_with('"') && text[end..].starts_with('"');
        let replaced = Span::new(cursor.file, start..end + usize::from(is_closed));
        let (mut items, mut seen) = (Vec::new(), FxHashSet::default());
        for tier in tiers {
            let mut tier: Vec<Suggestion> = tier.into_iter().map(|it| self.described(it)).collect();
            tier.sort_by_cached_key(|it| (it.text.to_lowercase(), it.detail.clone()));
            tier.retain(|it| seen.insert((it.text.clone(), it.detail.clone())));
            items.append(&mut tier);
        }
        Suggestions { replaced, items }
    }

    /// Where the word starts, and the candidates in groups of falling likelihood.
    fn tiers(&self, cursor: Cursor) -> Option<(usize, Vec<Vec<Candidate>>)> {
        let before = self.text_before(cursor);
        let line = before.rsplit('\n').next()?;
        let candidates = Candidates {
            analysis: self,
            pack: self.pack_of(cursor.file)?,
        };
        match self.kind_of(cursor.file)? {
            FileKind::Rules if !self.is_in_rhai(cursor) => {}
            FileKind::Rules | FileKind::Rhai | FileKind::Workbench => return None,
            FileKind::Yaml => {
                let place = YamlPlace::after(before)?;
                return Some((place.start, vec![candidates.in_yaml(&place)?]));
            }
            FileKind::Sheet => {
                let name = line
                    .trim_start()
                    .strip_prefix("![[")
                    .filter(|it| !it.contains(']'))?;
                return Some((
                    before.len() - name.len(),
                    vec![self.embeddable(&candidates)],
                ));
            }
        }
        if let Some(name) = line.trim_start().strip_prefix("use ").map(str::trim_start)
            && name
                .chars()
                .all(|letter| is_in_word(letter) || letter == '-')
        {
            return Some((
                before.len() - name.len(),
                vec![words(&shipped::names(), Offer::Pack)],
            ));
        }
        let start = word_start(before);
        if before[start..].starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        let short = || words(SHORT_KEYWORDS, Offer::Keyword);
        let Some(at) = &self.index.cursor else {
            if ends_in_prose(before) || before[..start].ends_with('.') {
                return None;
            }
            let leads = |it: &Candidate| {
                matches!(
                    it.offer,
                    Offer::Keyword | Offer::Symbol(Symbol::Declared(Meaning::Kind(_)))
                )
            };
            let (mut leading, rest): (Vec<_>, _) = candidates
                .any_word()
                .into_iter()
                .chain(short())
                .partition(leads);
            let is_opening = |it: &mut Candidate| {
                !matches!(it.offer, Offer::Keyword) || opening(&it.text).is_some()
            };
            let openings = leading.extract_if(.., is_opening).collect();
            return Some((start, vec![openings, leading, rest]));
        };
        if let Some((_, name)) = line.rsplit_once('"')
            && matches!(
                at.expected,
                Expected::NameIn(_) | Expected::AnyRule | Expected::TypeName
            )
            && !name.contains(['{', ')'])
            && ends_in_prose(line)
        {
            let quoted = candidates.printed(candidates.likely(at), quote);
            return Some((before.len() - name.len() - 1, vec![quoted]));
        }
        let mut tiers = vec![Vec::new(); 4];
        for candidate in candidates.likely(at) {
            let tier = match (&candidate.offer, &at.expected) {
                _ if candidate.text.ends_with(": ") => 1,
                (_, Expected::Value(wanted)) if self.fits(&candidate.offer, wanted) => 0,
                (Offer::Symbol(_), Expected::HeldRule(_)) => 0,
                (Offer::Symbol(Symbol::Field(..) | Symbol::Step(..)), _) => 0,
                (Offer::Variable(_), _) => 2,
                _ => 3,
            };
            tiers[tier].push(candidate);
        }
        tiers.push(candidates.possible(at));
        if matches!(at.expected, Expected::Value(_)) {
            tiers.push(short());
        }
        Some((start, tiers))
    }

    fn fits(&self, offer: &Offer, wanted: &Type) -> bool {
        let ty = match offer {
            Offer::Symbol(symbol) => self.type_of(*symbol),
            Offer::Variable(ty) => Some(ty.clone()),
            _ => None,
        };
        ty.is_some_and(|ty| match (wanted, &ty) {
            (Type::Unknown, _) => false,
            (Type::List(item), _) if **item == ty => true,
            (Type::Held(wanted), Type::Rule(kind)) => wanted == kind,
            (Type::Number, Type::Roll) => true,
            _ => *wanted == ty,
        })
    }

    fn embeddable(&self, candidates: &Candidates) -> Vec<Candidate> {
        let is_embeddable = |it| {
            matches!(
                it,
                Meaning::Rule(_) | Meaning::Kind(_) | Meaning::Callable(Callable::Table(_))
            )
        };
        let mut found = candidates.printed(candidates.declared(is_embeddable), str::to_owned);
        for (id, view) in self.book.views.iter().enumerate() {
            if !view.is_removed && self.book.sees(candidates.pack, view.about.pack) {
                found.push(Candidate {
                    text: view.about.name.clone(),
                    offer: Offer::Symbol(Symbol::View(ViewId(id))),
                });
            }
        }
        found
    }

    fn described(&self, Candidate { text, offer }: Candidate) -> Suggestion {
        let name = text.trim_end_matches(": ");
        let typed =
            |sort: Sort, ty: &Type| (sort, format!("{sort}: {}", self.book.show_type(ty)), "");
        let plain = |sort: Sort| (sort, sort.to_string(), "");
        let of_symbol = |symbol| {
            (
                self.sort_of(symbol),
                self.detail(symbol),
                self.description_of(symbol),
            )
        };
        let (sort, detail, description) = match &offer {
            Offer::Symbol(symbol) => of_symbol(*symbol),
            Offer::Variable(ty) => self
                .part_called(name)
                .map_or_else(|| typed(Sort::Variable, ty), of_symbol),
            Offer::Argument(Some(ty)) => typed(Sort::Parameter, ty),
            Offer::Argument(None) => plain(Sort::Parameter),
            Offer::BuiltIn => BuiltIn::named(name).map_or_else(
                || plain(Sort::Function),
                |it| {
                    (
                        Sort::Function,
                        it.heading().replacen(it.name, "function", 1),
                        it.description,
                    )
                },
            ),
            Offer::Keyword => {
                let (sort, detail, _) = plain(Sort::Keyword);
                (sort, detail, opening(name).unwrap_or_default())
            }
            Offer::Pack => plain(Sort::Pack),
        };
        Suggestion {
            description: description.to_owned(),
            text,
            sort,
            detail,
        }
    }

    /// The parameter or step that a variable at the cursor is.
    fn part_called(&self, name: &str) -> Option<Symbol> {
        let mut parts = self.index.cursor.as_ref()?.parts.iter();
        parts.find(|(other, _)| other == name).map(|it| it.1)
    }
}

/// What a keyword is for, if a declaration or a part of a rule starts with it.
fn opening(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "on" => "Changes a step of a procedure: on PROCEDURE.STEP { … }",
        "before" => "Acts before a procedure's first step.",
        "after" => "Acts after a procedure's last step.",
        "example" => "A test: example \"title\" with dice 3, 5 { expect … }",
        "procedure" => "Something done in the game, as a row of named steps.",
        "table" => "Results to roll for, or to look up.",
        "record" => "The fields that every thing of one sort has.",
        "rule" => "A rule that is always on.",
        "setting" => "A value that can be changed without editing the rules.",
        "define" => "A formula with a name.",
        "replace" => "Your own version of something that the game has.",
        "extend" => "Adds to something that the game has.",
        "use" => "Builds on another pack.",
        _ => return None,
    })
}
