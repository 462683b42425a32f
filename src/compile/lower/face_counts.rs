//! `count(x for x in rolled.faces if x >= 5)` as a measure of the roll, so that odds need not keep its dice.

use super::Lowering;
use crate::compile::ir::{Func, Operand, POOL, Word};
use crate::dice::Measure;
use crate::model::{Arithmetic, Builtin, Comparison, Expr, ExprKind, Value, Var};

const SHOWING: Measure = Measure::Showing {
    takes_list: false,
    is_of_faces: true,
};

/// The faces of `roll` that a measure counts or, if `is_opposite`, that it does not.
struct FaceCount<'e> {
    roll: &'e Expr,
    measure: Measure,
    argument: Word,
    is_opposite: bool,
}

impl<'e> FaceCount<'e> {
    fn of(list: &'e Expr) -> Option<Self> {
        let ExprKind::Each {
            item,
            list,
            filter: Some(filter),
            value,
        } = &list.kind
        else {
            return None;
        };
        let (ExprKind::Builtin(Builtin::Faces, rolls), ExprKind::Compare(comparison, face, bound)) =
            (&list.kind, &filter.kind)
        else {
            return None;
        };
        let is_item =
            |expr: &Expr| matches!(expr.kind, ExprKind::Var(Var::Local(it)) if it == *item);
        let ExprKind::Value(Value::Number(bound)) = bound.kind else {
            return None;
        };
        let (measure, argument, is_opposite) = match comparison {
            Comparison::Equal => (SHOWING, bound, false),
            Comparison::NotEqual => (SHOWING, bound, true),
            Comparison::GreaterOrEqual => (Measure::Successes, bound, false),
            Comparison::Less => (Measure::Successes, bound, true),
            Comparison::Greater => (Measure::Successes, bound.checked_add(1)?, false),
            Comparison::LessOrEqual => (Measure::Successes, bound.checked_add(1)?, true),
        };
        (is_item(face) && is_item(value)).then(|| Self {
            roll: &rolls[0],
            measure,
            argument,
            is_opposite,
        })
    }
}

impl Lowering<'_> {
    /// The length of a list, if that is the faces of a roll that compare in some way with a number.
    pub(super) fn count_faces(&mut self, list: &Expr) -> Option<Operand> {
        let count = FaceCount::of(list).filter(|_| self.optimises())?;
        let pool = self.value(count.roll)[POOL];
        let mut measured = |measure, argument| {
            self.pure(Func::Measure(measure), &[pool, Operand::Const(argument)])
        };
        let counted = measured(count.measure, count.argument);
        if !count.is_opposite {
            return Some(counted);
        }
        let all = measured(Measure::Successes, Word::MIN);
        Some(self.calculate(Arithmetic::Subtract, all, counted))
    }
}
