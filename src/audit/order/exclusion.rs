//! Proves from their conditions that two handlers cannot both fire, so that they cannot clash.

use std::collections::BTreeMap;

use crate::audit::effects;
use crate::base::Span;
use crate::base::ranges::{self, Range};
use crate::model::effects::Fingerprint;
use crate::model::{
    Arithmetic, Comparison, Expr, ExprKind, HandlerId, Rulebook, Stmt, StmtKind, Type, Value,
    unconverted,
};

/// What is known of some expressions. A comparison of two is known as its sign: -1, 0 or 1.
type Knowledge<'a> = BTreeMap<Fingerprint, Known<'a>>;

struct Known<'a> {
    /// An expression that reads all that this one does.
    within: &'a Expr,
    values: Vec<Range>,
}

/// Opposite conditions prove nothing if either handler changes what they test, or if they roll dice or ask.
pub fn exclude_each_other(book: &Rulebook, first: HandlerId, second: HandlerId) -> bool {
    let (ours, theirs) = (needed_to_fire(book, first), needed_to_fire(book, second));
    let footprints = [first, second].map(|id| effects::of_handler(book, id));
    let is_steady = |known: &Known<'_>| {
        let asked = effects::of_expression(book, known.within);
        let mut done = footprints
            .iter()
            .flat_map(|footprint| footprint.accesses.keys());
        asked.rolls.or(asked.asks).is_none()
            && !done.any(|done| {
                asked
                    .accesses
                    .keys()
                    .any(|asked| asked.conflicts_with(done))
            })
    };
    ours.iter().any(|(fingerprint, known)| {
        theirs.get(fingerprint).is_some_and(|other| {
            ranges::intersection(&known.values, &other.values).is_empty() && is_steady(known)
        })
    })
}

fn needed_to_fire(book: &Rulebook, id: HandlerId) -> Knowledge<'_> {
    let handler = book.handler(id);
    let reasoner = Reasoner {
        book,
        owner: handler.header,
    };
    let sole_test = match &handler.body[..] {
        [
            Stmt {
                kind:
                    StmtKind::If {
                        condition,
                        otherwise,
                        ..
                    },
                ..
            },
        ] if otherwise.is_empty() => Some(condition),
        _ => None,
    };
    let single = handler
        .holder
        .as_ref()
        .filter(|holder| matches!(holder.ty, Type::Rule(_)));
    let number = id.rule.0 as i64 + 1;
    let held = single.map(|holder| reasoner.about(holder, holder, vec![(number, number)], true));
    let tests = handler
        .when
        .iter()
        .chain(sole_test)
        .map(|test| reasoner.given(test, true));
    tests.fold(held.unwrap_or_default(), both)
}

struct Reasoner<'a> {
    book: &'a Rulebook,
    owner: Span,
}

impl Reasoner<'_> {
    /// What follows from a condition being true, or false.
    fn given<'e>(&self, test: &'e Expr, holds: bool) -> Knowledge<'e> {
        crate::base::limits::deeper(|| match &test.kind {
            ExprKind::Not(inner) => self.given(inner, !holds),
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                let needs_both = matches!(test.kind, ExprKind::And(..)) == holds;
                let (left, right) = (self.given(left, holds), self.given(right, holds));
                if needs_both {
                    both(left, right)
                } else {
                    either(left, right)
                }
            }
            ExprKind::Compare(comparison, left, right) => {
                self.comparing(test, *comparison, left, right, holds)
            }
            ExprKind::In(item, list) if let Some(values) = self.constants(list) => {
                self.about(item, test, values, holds)
            }
            ExprKind::Has(holder, rule) if matches!(holder.ty, Type::Rule(_)) => {
                self.comparing(test, Comparison::Equal, holder, rule, holds)
            }
            _ => self.about(test, test, vec![(0, 0)], !holds),
        })
    }

    fn comparing<'e>(
        &self,
        test: &'e Expr,
        comparison: Comparison,
        left: &Expr,
        right: &Expr,
        holds: bool,
    ) -> Knowledge<'e> {
        if let Some(bound) = self.constant(right) {
            return self.about(left, test, passing(comparison, bound), holds);
        }
        if let Some(bound) = self.constant(left) {
            return self.about(right, test, passing(comparison.mirrored(), bound), holds);
        }
        let [left, right] =
            [left, right].map(|side| Fingerprint::of(unconverted(side), self.owner));
        let comparison = if left <= right {
            comparison
        } else {
            comparison.mirrored()
        };
        knowing(
            left.min(right).pair(left.max(right)),
            test,
            passing(comparison, 0),
            holds,
        )
    }

    fn about<'e>(
        &self,
        subject: &Expr,
        within: &'e Expr,
        values: Vec<Range>,
        holds: bool,
    ) -> Knowledge<'e> {
        let mut knowledge = knowing(
            Fingerprint::of(unconverted(subject), self.owner),
            within,
            values,
            holds,
        );
        if subject.ty == Type::Flag {
            knowledge
                .values_mut()
                .for_each(|known| known.values = ranges::intersection(&known.values, &[(0, 1)]));
        }
        knowledge
    }

    fn constant(&self, expr: &Expr) -> Option<i64> {
        match &unconverted(expr).kind {
            ExprKind::Value(value) => self.number(value),
            ExprKind::Constant(id) => self.number(self.book[*id].value.as_ref()?),
            ExprKind::Rule(rule, _) if self.book[*rule].ratings.is_empty() => {
                Some(rule.0 as i64 + 1)
            }
            ExprKind::Arithmetic(Arithmetic::Subtract, left, right)
                if matches!(left.kind, ExprKind::Value(_)) =>
            {
                self.constant(left)?.checked_sub(self.constant(right)?)
            }
            _ => None,
        }
    }

    fn number(&self, value: &Value) -> Option<i64> {
        match value {
            Value::Rule(rule) => self.book[rule.rule]
                .ratings
                .is_empty()
                .then_some(rule.rule.0 as i64 + 1),
            other => other.as_key(),
        }
    }

    fn constants(&self, list: &Expr) -> Option<Vec<Range>> {
        let numbers: Option<Vec<i64>> = match &unconverted(list).kind {
            ExprKind::Range(low, high) => {
                return Some(ranges::merged([(
                    self.constant(low)?,
                    self.constant(high)?,
                )]));
            }
            ExprKind::List(items) => items.iter().map(|item| self.constant(item)).collect(),
            ExprKind::Value(Value::List(items)) => {
                items.iter().map(|item| self.number(item)).collect()
            }
            _ => None,
        };
        Some(ranges::merged(
            numbers?.into_iter().map(|number| (number, number)),
        ))
    }
}

fn knowing(
    fingerprint: Fingerprint,
    within: &Expr,
    values: Vec<Range>,
    holds: bool,
) -> Knowledge<'_> {
    let values = if holds {
        values
    } else {
        ranges::complement(&values)
    };
    Knowledge::from([(fingerprint, Known { within, values })])
}

fn passing(comparison: Comparison, bound: i64) -> Vec<Range> {
    match comparison {
        Comparison::Equal => vec![(bound, bound)],
        Comparison::NotEqual => ranges::complement(&[(bound, bound)]),
        Comparison::Less => ranges::complement(&[(bound, i64::MAX)]),
        Comparison::LessOrEqual => vec![(i64::MIN, bound)],
        Comparison::Greater => ranges::complement(&[(i64::MIN, bound)]),
        Comparison::GreaterOrEqual => vec![(bound, i64::MAX)],
    }
}

fn both<'a>(mut all: Knowledge<'a>, more: Knowledge<'a>) -> Knowledge<'a> {
    for (fingerprint, mut known) in more {
        if let Some(earlier) = all.get(&fingerprint) {
            known.values = ranges::intersection(&known.values, &earlier.values);
        }
        all.insert(fingerprint, known);
    }
    all
}

fn either<'a>(left: Knowledge<'a>, mut right: Knowledge<'a>) -> Knowledge<'a> {
    let shared = left.into_iter().filter_map(|(fingerprint, known)| {
        let values = ranges::merged(
            known
                .values
                .into_iter()
                .chain(right.remove(&fingerprint)?.values),
        );
        Some((fingerprint, Known { values, ..known }))
    });
    shared.collect()
}
