//! Reads a rule and its ratings from data: `Blast(3)`, `Blast (3)`, `blast 3`, `Blast: 3`.

use super::reader::{DataReader, expr, nothing};
use super::scalars::is_blank;
use super::written::Written;
use crate::base::wording::clipped;
use crate::base::{Code, Problem, Span};
use crate::check::hints::wording::article;
use crate::check::names::Meaning;
use crate::model::{Expr, ExprKind, KindId, RuleId, Type};
use crate::pack::yaml::{Key, Node, NodeKind};
use crate::syntax::{RatedName, RatingBrackets};

impl DataReader<'_> {
    pub(super) fn rule(&mut self, written: Written, kind: KindId) -> Option<Expr> {
        if is_blank(written.text) && self.find_rule(written.text, kind).is_none() {
            return Some(nothing(&Type::Rule(kind), written.span));
        }
        let found = RatedName::readings(written.text)
            .find_map(|reading| Some((self.find_rule(reading.name, kind)?, reading)));
        let Some((rule, reading)) = found else {
            return self.unknown_rule(self.likely_name(written, kind), kind);
        };
        let name = written.part(reading.name);
        self.recorder.meaning(name.span, Meaning::Rule(rule));
        if let RatingBrackets::Unclosed(rest) = reading.brackets {
            let problem = Problem::error(
                Code::BadRating,
                format!("{} doesn't end with its ratings", written.quoted()),
            );
            return self.report(
                problem
                    .at(written.part(rest).span, "")
                    .help("Close the bracket, and put a comma before the next name."),
            );
        }
        let rest = written.part(reading.ratings);
        let given = match self.book[rule].ratings.len() {
            1 if !rest.text.is_empty() && !rest.text.contains(", ") => vec![rest],
            _ => rest.items(),
        };
        self.rated(rule, kind, written.span, given.len(), |this, at, ty| {
            this.text(given[at], ty)
        })
    }

    pub(super) fn rule_from_pair(
        &mut self,
        (key, node): &(Key, Node),
        kind: KindId,
    ) -> Option<Expr> {
        let Some(rule) = self.find_rule(&key.text, kind) else {
            return self.unknown_rule(Written::new(&key.text, key.span, self.sources), kind);
        };
        self.recorder.meaning(key.span, Meaning::Rule(rule));
        let given = match &node.kind {
            NodeKind::Empty => &[],
            NodeKind::List(items) => &items[..],
            _ => std::slice::from_ref(node),
        };
        self.rated(rule, kind, key.span, given.len(), |this, at, ty| {
            this.value(&given[at], ty)
        })
    }

    pub(super) fn find_rule(&self, name: &str, kind: KindId) -> Option<RuleId> {
        self.names.rule(self.book, self.pack, kind, name)
    }

    /// A rule with its ratings. `read` reads the first `given` of them, and the others take their defaults.
    fn rated(
        &mut self,
        rule: RuleId,
        kind: KindId,
        span: Span,
        given: usize,
        mut read: impl FnMut(&mut Self, usize, &Type) -> Option<Expr>,
    ) -> Option<Expr> {
        let (book, names) = (self.book, self.names);
        let wanted = &book[rule].ratings;
        if given > wanted.len()
            || (given..wanted.len()).any(|at| names.rating_default(rule, at).is_none())
        {
            return self.wrong_ratings(rule, given, span);
        }
        let ratings = wanted
            .iter()
            .enumerate()
            .map(|(at, rating)| match at < given {
                true => read(self, at, &rating.ty),
                false => Some(expr(
                    ExprKind::Constant(names.rating_default(rule, at)?),
                    &rating.ty,
                    span,
                )),
            });
        let ratings = ratings.collect::<Option<_>>()?;
        Some(expr(ExprKind::Rule(rule, ratings), &Type::Rule(kind), span))
    }

    fn wrong_ratings<T>(&mut self, rule: RuleId, given: usize, span: Span) -> Option<T> {
        let rule = &self.book[rule];
        let name = &rule.about.name;
        if self.names.is_broken(name) {
            return None;
        }
        let ratings: Vec<_> = rule.ratings.iter().map(|rating| &*rating.name).collect();
        let message = match (ratings.len(), given) {
            (0, _) => format!("`{name}` takes no rating"),
            (1, 0) => format!("`{name}` needs a rating"),
            (1, _) => format!("`{name}` takes one rating, but has {given}"),
            (wanted, _) => format!("`{name}` takes {wanted} ratings, but has {given}"),
        };
        let help = match ratings.is_empty() {
            true => format!(
                "Write `{name}` alone. If what follows it is another name, put a comma between them."
            ),
            false => format!(
                "Write `{name} ({})`, with a value in place of each name in the brackets.",
                ratings.join(", ")
            ),
        };
        let problem = Problem::error(Code::BadRating, message).at(span, "");
        self.report(problem.at(rule.about.name_span, "declared here").help(help))
    }

    fn unknown_rule<T>(&mut self, name: Written, kind: KindId) -> Option<T> {
        let book = self.book;
        let kind_name = &book[kind].about.name;
        let message = format!("no {kind_name} is called {}", name.quoted());
        let problem = Problem::error(Code::UnknownName, message).at(name.span, "");
        let mut namesakes = self.names.things(name.text).iter();
        let other = namesakes.find_map(|thing| match thing.meaning {
            Meaning::Rule(id) if self.sees(&book[id].about) => {
                book[id].kind.filter(|other| *other != kind)
            }
            _ => None,
        });
        if let Some(other) = other {
            let other = article(&format!("`{}`", book[other].about.name));
            return self.report(problem.help(format!(
                "It is {other}, so it belongs in a field for that kind."
            )));
        }
        let of_kind = book.rules.iter().filter(|rule| rule.kind == Some(kind));
        let declaration = format!(
            "{kind_name} \"{}\"{} {{}}",
            clipped(name.text, 60),
            self.usual_rating(kind)
        );
        self.unknown(
            problem.help(format!(
                "To add it, write `{declaration}` in a .rules file of your own."
            )),
            name.text,
            &format!("{kind_name} rules"),
            of_kind.map(|rule| &rule.about),
        )
    }

    /// `(bonus = 0)`, if every rule of the kind has that one number as its rating.
    fn usual_rating(&self, kind: KindId) -> String {
        let of_kind = self
            .book
            .rules
            .iter()
            .filter(|rule| rule.kind == Some(kind));
        let mut names = of_kind.map(|rule| match &rule.ratings[..] {
            [rating] if rating.ty == Type::Number => Some(&*rating.name),
            _ => None,
        });
        match names.next().flatten() {
            Some(name) if names.all(|other| other == Some(name)) => format!("({name} = 0)"),
            _ => String::new(),
        }
    }

    /// For a message about an unknown rule: the text without what looks like its ratings.
    fn likely_name<'w>(&self, written: Written<'w>, kind: KindId) -> Written<'w> {
        let mut of_kind = self
            .book
            .rules
            .iter()
            .filter(|rule| rule.kind == Some(kind));
        let names_have_brackets = of_kind.any(|rule| rule.about.name.contains('('));
        let text = written.text;
        let end = match text.find(|letter: char| letter == ')' || letter.is_ascii_digit()) {
            // As in `Navigate (Warp) +10`.
            Some(at) if names_have_brackets && text[at..].starts_with(')') => Some(at + 1),
            _ => text.find(|letter: char| letter == '(' || letter.is_ascii_digit()),
        };
        match end {
            Some(end) if end > 0 => written.part(text[..end].trim_end_matches(['+', '-'])),
            _ => written,
        }
    }
}
