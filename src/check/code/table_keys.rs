//! The keys of a table: their type, and the values that each matches.

use crate::base::wording::listed;
use crate::base::{Code, Problem, Span};
use crate::check::checker::Checker;
use crate::check::declare::Declarer;
use crate::check::hints::suggester::Suggester;
use crate::check::hints::wording::{article, sort_of_meaning};
use crate::check::names::{Meaning, Names, Scope, sees};
use crate::model::{ChoiceId, Keys, NameHome, Rulebook, TableId, Takes, Type};
use crate::syntax::ast::{self, Key};

/// The keys down the side of a table and, for a grid, along its top.
pub fn sides(table: &ast::Table) -> Vec<Vec<&ast::Keys>> {
    match &table.body {
        ast::TableBody::Rows(rows) => vec![rows.iter().map(|row| &row.keys).collect()],
        ast::TableBody::Grid { columns, rows } => vec![
            rows.iter().map(|(keys, _)| keys).collect(),
            columns.iter().collect(),
        ],
    }
}

impl Declarer<'_, '_> {
    pub fn key_types(&mut self, id: TableId) {
        let edition = self.declarations.tables[id.0].current();
        let Some(table) = edition.table() else { return };
        for side in sides(table) {
            let keys = || side.iter().flat_map(|keys| &keys.keys);
            let named = |name: &ast::Name| match self.names.find(
                &self.book,
                edition.pack,
                Scope::Types,
                &name.text,
            ) {
                Some(Meaning::Choice(choice)) if table.die.is_none() => Some(choice),
                _ => None,
            };
            let ty = match keys().find(|key| !matches!(key, Key::Else | Key::None)) {
                _ if let Some(choice) =
                    side.iter().flat_map(|keys| &keys.choices).find_map(named) =>
                {
                    Type::Choice(choice)
                }
                _ if table.die.is_some() && matches!(table.body, ast::TableBody::Rows(_)) => {
                    Type::Number
                }
                Some(Key::Flag(_)) => Type::Flag,
                Some(Key::Member(first)) => {
                    let members: Vec<&ast::Name> = keys()
                        .filter_map(|key| {
                            if let Key::Member(name) = key {
                                Some(name)
                            } else {
                                None
                            }
                        })
                        .collect();
                    match choice_with(
                        &self.book,
                        &self.names,
                        &self.suggester,
                        edition.pack,
                        &members,
                        first.span,
                    ) {
                        Ok(choice) => choice.map_or(Type::Unknown, Type::Choice),
                        Err(problem) => {
                            self.problems.push(*problem);
                            Type::Unknown
                        }
                    }
                }
                _ => Type::Number,
            };
            self.book[id].keys.push(ty);
        }
    }
}

/// The choice that has most of these members; in a tie, the one with no other members. `None` if an earlier error is
/// the cause.
pub fn choice_with(
    book: &Rulebook,
    names: &Names,
    suggester: &Suggester,
    pack: usize,
    members: &[&ast::Name],
    span: Span,
) -> Result<Option<ChoiceId>, Box<Problem>> {
    let mut votes: indexmap::IndexMap<ChoiceId, usize> = indexmap::IndexMap::new();
    for thing in members
        .iter()
        .flat_map(|member| names.things_seen(book, pack, &member.text))
    {
        if let Scope::Members(choice) = thing.scope {
            *votes.entry(choice).or_default() += 1;
        }
    }
    let home = |choice: &ChoiceId| {
        let about = &book[*choice].about;
        let is_late_member = |member: &&ast::Name| {
            names
                .all(Scope::Members(*choice), &member.text)
                .iter()
                .all(|it| it.is_late)
        };
        NameHome {
            pack: about.pack,
            is_late: members.iter().any(is_late_member),
        }
    };
    // Members that a shipped pack has gained don't draw an older table to their choice.
    let is_old_match =
        |choice: &ChoiceId, count: usize| count >= members.len() && !home(choice).is_late;
    if !book.is_shipped(pack)
        && votes
            .iter()
            .any(|(choice, &count)| is_old_match(choice, count))
    {
        votes.retain(|choice, count| is_old_match(choice, *count));
    }
    let size = |choice: ChoiceId| {
        book[choice]
            .members
            .iter()
            .filter(|member| sees(book, pack, member.pack))
            .count()
    };
    let score = |(&choice, &count): (&ChoiceId, &usize)| (count, size(choice) <= count);
    let best = votes.iter().map(score).max();
    let leaders: Vec<ChoiceId> = votes
        .iter()
        .filter(|vote| Some(score(*vote)) == best)
        .map(|(choice, _)| *choice)
        .collect();
    let nearest = book.nearest(pack, leaders.iter().copied(), home);
    let leaders = if nearest.len() == 1 {
        nearest.to_vec()
    } else {
        leaders
    };
    let problem = match (&leaders[..], members.first()) {
        ([only], _) => return Ok(Some(*only)),
        (_, None) => Problem::error(Code::NeedsType, "nothing says which choice this is for")
            .at(span, "")
            .help("Name one of its members, or write the type: `{SomeChoice: number}`."),
        ([], Some(first)) if names.may_be_broken(&first.text) => return Ok(None),
        ([], Some(first)) => no_such_member(book, names, suggester, pack, first),
        _ => {
            let choices: Vec<String> = leaders
                .iter()
                .map(|&choice| book[choice].about.name.clone())
                .collect();
            Problem::error(
                Code::AmbiguousName,
                format!("these could be members of {}", listed(&choices, "or")),
            )
            .at(span, "")
            .help("Name a member that only one of them has.")
        }
    };
    Err(Box::new(problem))
}

fn no_such_member(
    book: &Rulebook,
    names: &Names,
    suggester: &Suggester,
    pack: usize,
    name: &ast::Name,
) -> Problem {
    let problem = Problem::error(
        Code::UnknownName,
        format!("no choice has a member called `{}`", name.text),
    );
    let general = "A key is a number, a range or a member of a choice.";
    match names
        .things(&name.text)
        .first()
        .copied()
        .or_else(|| names.anywhere(Scope::Words, &name.text))
    {
        Some(other) => problem
            .at(
                name.span,
                format!("this is {}", article(sort_of_meaning(book, other.meaning))),
            )
            .help(general),
        None => {
            let members = || {
                names
                    .listed(book, pack, |scope| matches!(scope, Scope::Members(_)))
                    .collect()
            };
            problem.at(name.span, "").help(
                suggester
                    .among(&name.text, members)
                    .unwrap_or(general.into()),
            )
        }
    }
}

impl Checker<'_> {
    /// Checks the keys of a row or column. Faulty keys match nothing.
    pub fn keys(&mut self, written: &ast::Keys, ty: &Type, edition: usize) -> Keys {
        let written = &*self.prefixed_keys(written);
        let span = written.span;
        for name in &written.choices {
            let named = self.written_type(&ast::TypeName::Named(name.clone()), name.span);
            if named != *ty && ![&named, ty].contains(&&Type::Unknown) {
                self.report(self.odd_key(ty, span));
                return Keys {
                    takes: Takes::Ranges(Vec::new()),
                    span,
                    edition,
                };
            }
        }
        let takes = match &written.keys[..] {
            [Key::Else] => Takes::Else,
            [Key::From(least)] if *ty == Type::Number => Takes::From(self.number(least)),
            [Key::UpTo(most)] if *ty == Type::Number => Takes::UpTo(self.number(most)),
            keys => Takes::Ranges(
                keys.iter()
                    .filter_map(|key| self.fixed_key(key, ty, span))
                    .collect(),
            ),
        };
        Keys {
            takes,
            span,
            edition,
        }
    }

    fn fixed_key(&mut self, key: &Key, ty: &Type, span: Span) -> Option<(i64, i64)> {
        let only = |value: i64| Some((value, value));
        let problem = match (key, ty) {
            (_, Type::Unknown) => return None,
            (&Key::Range(low, high), Type::Number) => return (low <= high).then_some((low, high)),
            (Key::Flag(flag), Type::Flag) => return only(i64::from(*flag)),
            (Key::None, Type::Choice(_)) => return only(0),
            (Key::Member(name), &Type::Choice(choice)) => {
                let member = self
                    .names
                    .member(&self.book, self.body.pack, choice, &name.text);
                match member {
                    Some(at) => self
                        .recorder
                        .meaning(name.span, Meaning::Member(choice, at)),
                    None => self.unknown_within(Scope::Members(choice), name),
                }
                return only(member? as i64 + 1);
            }
            (Key::Else, _) | (Key::From(_) | Key::UpTo(_), Type::Number) => Problem::error(
                Code::TableKey,
                "`else`, `from` and `up to` can't share a row with other keys",
            )
            .at(span, "")
            .help("Give it a row of its own."),
            _ => self.odd_key(ty, span),
        };
        self.report(problem);
        None
    }

    fn odd_key(&self, ty: &Type, span: Span) -> Problem {
        Problem::error(Code::TableKey, format!("this key should be {}, like the table's others", self.describe(ty)))
                .at(span, "")
                .help("A table is looked up by numbers or by the members of one choice. A table with a die takes numbers.")
    }

    /// `else` comes last in each declaration, and thresholds are all of one sort.
    pub fn check_order<'k>(&mut self, side: impl Iterator<Item = &'k Keys>) {
        let (mut from, mut up_to) = (None, None);
        let mut last_else: Option<&Keys> = None;
        for keys in side {
            if let Some(early) = last_else
                .take()
                .filter(|early| early.edition == keys.edition && !matches!(keys.takes, Takes::Else))
            {
                let problem = Problem::error(Code::TableShape, "`else` must come last")
                    .at(early.span, "this takes all that is left")
                    .at(keys.span, "but this follows it");
                self.report(problem.help("Move the `else` to the end."));
            }
            match keys.takes {
                Takes::From(_) => from = from.or(Some(keys.span)),
                Takes::UpTo(_) => up_to = up_to.or(Some(keys.span)),
                Takes::Else => last_else = Some(keys),
                Takes::Ranges(_) => {}
            }
        }
        if let (Some(from), Some(up_to)) = (from, up_to) {
            let problem = Problem::error(
                Code::TableShape,
                "a table can't have both `from` and `up to` rows",
            )
            .at(from.max(up_to), "this is of the other sort")
            .at(from.min(up_to), "the first threshold");
            self.report(
                problem.help(
                    "Write them all one way. A fixed key such as `0 or less` goes with either.",
                ),
            );
        }
    }
}
