//! A table as it stands without running it: the rows that can still be hit, and the chance of each.

use dashu_int::UBig;

use crate::audit::fixed_value;
use crate::base::ranges::Range;
use crate::dice::{Wanted, distribution};
use crate::model::{Expr, Keys, Rulebook, Side, Table, Value, Variable};
use crate::run::roll::evaluate_fixed;

const MOST_STATES: usize = 1_000_000;

pub struct TableChances<'a> {
    /// `None` if the table has no die, or if the die depends on its parameters.
    pub die: Option<Value>,
    pub rows: Vec<LiveRow<'a>>,
    /// Empty unless the table is a grid.
    pub columns: Vec<LiveRow<'a>>,
}

/// A row or column that other rows have not wholly covered.
pub struct LiveRow<'a> {
    /// Its position in the table's body.
    pub at: usize,
    pub written: &'a Keys,
    /// The keys that lead to it. `None` where they depend on the table's parameters.
    pub keys: Option<Vec<Range>>,
    /// From 0 to 1, where the die and the keys are both known.
    pub chance: Option<f64>,
}

impl<'a> TableChances<'a> {
    pub fn of(book: &Rulebook, table: &'a Table) -> Self {
        Self::with(book, table, evaluate_fixed)
    }

    /// From the dice and numbers that are written out. It runs nothing, so the rulebook may have errors.
    pub fn as_written(book: &Rulebook, table: &'a Table) -> Self {
        Self::with(book, table, |_, _, _| None)
    }

    fn with(
        book: &Rulebook,
        table: &'a Table,
        evaluate: fn(&Rulebook, &[Variable], &Expr) -> Option<Value>,
    ) -> Self {
        let value_of = |expr: &Expr| fixed_value(book, table, expr, evaluate);
        let die = table.die.as_ref().and_then(value_of);
        let live = |side: &Side<'a>, totals: Option<Totals>| {
            let rows = side.keys_by_row(value_of).into_iter().enumerate();
            rows.filter(|(_, keys)| keys.as_ref().is_none_or(|keys| !keys.is_empty()))
                .map(|(at, keys)| LiveRow {
                    at,
                    written: side.keys[at],
                    chance: totals
                        .as_ref()
                        .zip(keys.as_ref())
                        .map(|(totals, keys)| totals.chance_of(keys)),
                    keys,
                })
                .collect()
        };
        let sides = table.sides();
        Self {
            rows: live(&sides[0], die.as_ref().and_then(Totals::of)),
            columns: sides.get(1).map_or_else(Vec::new, |side| live(side, None)),
            die,
        }
    }
}

/// What a die can roll: each total in rising order, with the weight of rolling that or less.
struct Totals {
    totals: Vec<(i64, UBig)>,
    denominator: UBig,
}

impl Totals {
    fn of(die: &Value) -> Option<Self> {
        let Value::Dice(dice) = die else { return None };
        let wanted = Wanted {
            sum: true,
            ..Wanted::default()
        };
        let solved = distribution(dice, &wanted, 1e-12, MOST_STATES).ok()?;
        let totals = solved
            .outcomes
            .into_iter()
            .scan(UBig::ZERO, |so_far, (outcome, weight)| {
                *so_far += weight;
                Some((outcome.sum.saturating_add(dice.modifier), so_far.clone()))
            });
        Some(Self {
            totals: totals.collect(),
            denominator: solved.denominator,
        })
    }

    fn chance_of(&self, set: &[Range]) -> f64 {
        let before = |end: usize| {
            self.totals[..end]
                .last()
                .map_or(UBig::ZERO, |(_, weight)| weight.clone())
        };
        let weight = |&(low, high): &Range| {
            before(self.totals.partition_point(|total| total.0 <= high))
                - before(self.totals.partition_point(|total| total.0 < low))
        };
        // In fixed point, since the weights themselves can be too large for a float.
        let share = (set.iter().map(weight).sum::<UBig>() << 120) / &self.denominator;
        share.to_f64().value() / 2_f64.powi(120)
    }
}
