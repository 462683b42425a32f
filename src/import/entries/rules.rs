//! The rules that cells name: ratings that they lack, and rules that no pack has.

use super::EntryImporter;
use crate::base::names::{name_key, written_name};
use crate::base::{Code, Fix, Problem, Span, closest};
use crate::check::{EVERY_PACK, is_blank};
use crate::import::Draft;
use crate::model::{KindId, RuleId, Type};
use crate::pack::yaml::{Node, NodeKind};
use crate::syntax::{self, BracketDepth, RatedName};

/// From `--default`.
pub struct DefaultRating {
    rule: RuleId,
    written: String,
}

pub struct UnknownRule {
    name: String,
    kind: KindId,
    /// As each cell gives it, and empty where one gives none.
    ratings: Vec<String>,
}

/// The kind of rule that a field holds.
pub fn kind_of(ty: &Type) -> Option<KindId> {
    match ty {
        Type::Held(kind) | Type::Rule(kind) => Some(*kind),
        Type::List(item) => kind_of(item),
        _ => None,
    }
}

impl EntryImporter<'_> {
    pub(super) fn read_default_ratings(&mut self) -> Result<(), Box<Problem>> {
        let job = self.job;
        let record = &job.book[self.record];
        for written in &job.options.default_ratings {
            let mut kinds = record.fields.iter().filter_map(|field| kind_of(&field.ty));
            let found = kinds.find_map(|kind| Some((kind, self.known_rule(written, kind)?.0)));
            let why = match found {
                None => format!("it names no rule that {} can hold", record.about.name),
                Some((kind, rule)) => {
                    let node = Node {
                        kind: NodeKind::Text(written.clone()),
                        span: Span::new(job.file, 0..0),
                    };
                    self.reader.value(&node, &Type::Rule(kind));
                    let Some(problem) = self.reader.problems.pop() else {
                        self.default_ratings.push(DefaultRating {
                            rule,
                            written: written.clone(),
                        });
                        continue;
                    };
                    problem.message
                }
            };
            let problem = Problem::error(
                Code::WrongCall,
                format!("`--default \"{written}\"` can't be used: {why}"),
            );
            return Err(Box::new(
                problem.help("Write a rule's name, then its rating in brackets."),
            ));
        }
        Ok(())
    }

    fn known_rule<'t>(&self, text: &'t str, kind: KindId) -> Option<(RuleId, &'t str)> {
        let rule = |name| self.job.names.rule(self.job.book, EVERY_PACK, kind, name);
        RatedName::readings(text).find_map(|reading| Some((rule(reading.name)?, reading.ratings)))
    }

    /// The cell with the ratings from `--default`. `unrated` takes the rules that still have none.
    pub(super) fn with_default_ratings(
        &mut self,
        text: &str,
        kind: KindId,
        unrated: &mut Vec<RuleId>,
    ) -> String {
        let inside = text
            .strip_prefix('[')
            .and_then(|text| text.strip_suffix(']'))
            .unwrap_or(text);
        let mut depth = BracketDepth::default();
        let items =
            inside.split(|letter| depth.after(letter) == 0 && matches!(letter, ',' | ';' | '\n'));
        let mut items: Vec<String> = items.map(|item| item.trim().into()).collect();
        let mut is_changed = false;
        for item in items.iter_mut().filter(|item| !is_blank(item)) {
            let Some((rule, rating)) = self.known_rule(item, kind) else {
                self.note_unknown(item, kind);
                continue;
            };
            // Books print `Blast (X)` for a number that is given elsewhere.
            let declared = &self.job.book[rule];
            let is_blank_to_fill = rating.eq_ignore_ascii_case("x")
                && matches!(&declared.ratings[..], [only] if only.ty == Type::Number)
                && self.job.names.rating_default(rule, 0).is_none();
            if !rating.is_empty() && !is_blank_to_fill {
                continue;
            }
            if let Some(default) = self
                .default_ratings
                .iter()
                .rfind(|default| default.rule == rule)
            {
                (*item, is_changed) = (default.written.clone(), true);
                continue;
            }
            if is_blank_to_fill {
                (*item, is_changed) = (declared.about.name.clone(), true);
            }
            unrated.push(rule);
        }
        if is_changed {
            items.join(", ")
        } else {
            text.into()
        }
    }

    fn note_unknown(&mut self, item: &str, kind: KindId) {
        let mut readings =
            RatedName::readings(item).filter(|reading| syntax::parse_dice(reading.ratings).is_ok());
        let (name, rating) = readings
            .next()
            .map_or((item, ""), |reading| (reading.name, reading.ratings));
        if name.contains(char::is_alphabetic) {
            let unknown = UnknownRule {
                name: name.into(),
                kind,
                ratings: Vec::new(),
            };
            self.unknown_rules
                .entry(name_key(name))
                .or_insert(unknown)
                .ratings
                .push(rating.into());
        }
    }

    /// Adds what the importer can do about the problems of a cell of rules, which are those from `first` on.
    pub(super) fn advise_on_rules(&mut self, first: usize, kind: KindId, unrated: &[RuleId]) {
        let book = self.job.book;
        for problem in &mut self.reader.problems[first..] {
            let declared = problem.labels.get(1).map(|label| label.span);
            let mut rules = unrated.iter().map(|&rule| &book[rule]);
            if let Some(rule) =
                rules.find(|rule| Some(rule.about.name_span) == declared && rule.ratings.len() == 1)
            {
                let name = &rule.about.name;
                problem.labels.truncate(1);
                problem.message = format!("`{name}` has no rating");
                problem.help = Some(format!(
                    "Write one in the cell, or give all such cells the same with `--default \"{name} (RATING)\"`."
                ));
            } else if problem.code == Code::UnknownName
                && problem
                    .message
                    .starts_with(&format!("no {} ", book[kind].about.name))
            {
                let offer = "If it is new, `--empty-rules -o new.rules` writes it as a rule to fill in. Import again once that is loaded.";
                problem.fixes = [Fix::retry_with("empty_rules", "")].into();
                problem.help = Some(
                    problem
                        .help
                        .take()
                        .map_or(offer.into(), |help| format!("{help} {offer}")),
                );
            }
        }
    }

    pub(super) fn empty_rules(&self, problems: &mut Vec<Problem>) -> Draft {
        let (book, mut draft) = (self.job.book, Draft::default());
        for UnknownRule {
            name,
            kind,
            ratings,
        } in self.unknown_rules.values()
        {
            let given = ratings.iter().filter(|rating| !rating.is_empty());
            let has_dice = given.clone().any(|rating| rating.parse::<i64>().is_err());
            let rating = match (given.count(), has_dice) {
                (0, _) => "",
                (count, false) if count == ratings.len() => "(x)",
                (count, true) if count == ratings.len() => "(x: dice)",
                (_, false) => "(x = 0)",
                (_, true) => "(x: dice = 0)",
            };
            let known = book.rules.iter().filter(|rule| rule.kind == Some(*kind));
            draft.text += if draft.text.is_empty() { "" } else { "\n" };
            if let Some(near) = closest(name, known.map(|rule| &*rule.about.name)) {
                draft.text += &format!(
                    "# If this is a misspelling of {near}, mend the list and take this rule out.\n"
                );
            }
            let spelled = written_name(name)
                .filter(|written| written == name && !syntax::is_reserved(written));
            let spelled = spelled.unwrap_or_else(|| syntax::quote(name));
            draft.text += &format!(
                "## To fill in: it does nothing yet.\n{} {spelled}{rating} {{}}\n",
                book[*kind].about.name
            );
            draft.names.push(name.clone());
        }
        if draft.names.is_empty() && problems.is_empty() {
            let problem = Problem::error(
                Code::Import,
                "the packs have every rule that this list names",
            );
            problems.push(problem.help("Leave out `--empty-rules`."));
        }
        draft
    }
}
