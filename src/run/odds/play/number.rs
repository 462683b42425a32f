//! The numbers that best play works in: floating point, or reduced fractions. They have signs, which weights lack.

use std::cmp::Ordering;

use dashu_int::ops::{Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::compile::ir::Word;
use crate::run::odds::weight::{Arithmetic, Exact, Float, ratio};
use crate::run::odds::{Chance, cost};

pub trait Number: Clone {
    /// How the solver weighs the dice between questions.
    type Weights: Arithmetic;

    fn weights() -> Self::Weights;
    fn whole(number: Word) -> Self;
    fn from_chance(chance: Chance) -> Self;
    fn into_chance(self) -> Chance;
    fn add(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    /// `other` must be above 0.
    fn over(&self, other: &Self) -> Self;
    fn is(&self, number: Word) -> bool;
    fn approximate(&self) -> f64;
    /// `None` where there is rounding.
    fn exact_order(&self, other: &Self) -> Option<Ordering>;
    /// About how many nanoseconds a product and a sum of numbers this long take.
    fn cost(&self) -> u64;

    #[inline]
    fn add_product(&mut self, first: &Self, second: &Self) {
        self.add(&first.times(second));
    }

    #[inline]
    fn take(&mut self) -> Self {
        std::mem::replace(self, Self::whole(0))
    }
}

/// No chance is rounded down to less, so that the way out of a loop is never 0.
const LEAST_CHANCE: f64 = 1e-290;

impl Number for f64 {
    type Weights = Float;

    fn weights() -> Float {
        Float
    }

    fn whole(number: Word) -> f64 {
        number as f64
    }

    fn from_chance(chance: Chance) -> f64 {
        chance.p.max(LEAST_CHANCE)
    }

    fn into_chance(self) -> Chance {
        Float.chance(&self)
    }

    fn add(&mut self, other: &f64) {
        *self += other;
    }

    fn times(&self, other: &f64) -> f64 {
        self * other
    }

    fn over(&self, other: &f64) -> f64 {
        self / other
    }

    fn is(&self, number: Word) -> bool {
        *self == number as f64
    }

    fn approximate(&self) -> f64 {
        *self
    }

    fn exact_order(&self, _: &f64) -> Option<Ordering> {
        None
    }

    fn cost(&self) -> u64 {
        4
    }
}

#[derive(Clone)]
pub struct Ratio {
    above: IBig,
    below: UBig,
}

impl Number for Ratio {
    type Weights = Exact;

    fn weights() -> Exact {
        Exact::default()
    }

    fn whole(number: Word) -> Self {
        Self {
            above: number.into(),
            below: UBig::ONE,
        }
    }

    fn from_chance(chance: Chance) -> Self {
        let (above, below) = chance.exact.expect("exact weights give fractions");
        Self {
            above: above.into(),
            below,
        }
    }

    fn into_chance(self) -> Chance {
        Chance {
            p: self.approximate(),
            exact: Some((self.above.unsigned_abs(), self.below)),
        }
    }

    /// Only what the two denominators share can divide the sum.
    fn add(&mut self, other: &Self) {
        if other.above.is_zero() {
            return;
        }
        let shared = (&self.below).gcd(&other.below);
        let (own_part, other_part) = (&self.below / &shared, &other.below / &shared);
        let sum = &self.above * other_part + &other.above * &own_part;
        if sum.is_zero() {
            return *self = Self::whole(0);
        }
        let common = (&sum).gcd(&shared);
        self.below = own_part * (&other.below / &common);
        self.above = sum / common;
    }

    fn times(&self, other: &Self) -> Self {
        let first = (&self.above).gcd(&other.below);
        let second = (&other.above).gcd(&self.below);
        Self {
            above: (&self.above / &first) * (&other.above / &second),
            below: (&self.below / second) * (&other.below / first),
        }
    }

    fn over(&self, other: &Self) -> Self {
        self.times(&Self {
            above: other.below.clone().into(),
            below: (&other.above).unsigned_abs(),
        })
    }

    fn is(&self, number: Word) -> bool {
        self.below.is_one() && self.above == IBig::from(number)
    }

    fn approximate(&self) -> f64 {
        let (sign, digits) = self.above.as_sign_words();
        sign * ratio(digits, self.below.as_words())
    }

    fn exact_order(&self, other: &Self) -> Option<Ordering> {
        Some((&self.above * &other.below).cmp(&(&other.above * &self.below)))
    }

    fn cost(&self) -> u64 {
        let words = cost::words(&self.below);
        200 + words * (4 * words + 200)
    }
}
