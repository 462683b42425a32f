//! Probabilities, as floating point or as fractions.

use dashu_int::ops::Gcd;
use dashu_int::{UBig, Word};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::digits::{DIGITS_PER_64_BITS, Digits, length};
use super::reduce::{reduced_by, with_primes_of};
use super::{Chance, cost};

/// In units of 64 bits. Bringing longer denominators to a common one costs more than it saves.
const LONGEST_ALIGNED: usize = 8;
/// The memory of an entry in a table, besides its digits.
const ENTRY_WORDS: usize = 6;

pub trait Arithmetic {
    type Weight: Clone;
    const IS_EXACT: bool;

    fn one(&self) -> Self::Weight;
    fn fractions(
        &mut self,
        numerators: impl Iterator<Item = UBig>,
        denominator: &UBig,
    ) -> Vec<Self::Weight>;
    fn product(&mut self, first: &Self::Weight, second: &Self::Weight) -> Self::Weight;
    fn quotient(&mut self, part: &Self::Weight, whole: &Self::Weight) -> Self::Weight;
    fn add(&mut self, sum: &mut Self::Weight, other: &Self::Weight);
    fn add_product(&mut self, sum: &mut Self::Weight, first: &Self::Weight, second: &Self::Weight);
    /// Readies weights that will be used together many times.
    fn align<'w>(&mut self, _weights: impl Iterator<Item = &'w mut Self::Weight>)
    where
        Self::Weight: 'w,
    {
    }
    /// Readies weights that will be multiplied in again and again.
    fn shrink(&mut self, _weights: &mut [Self::Weight]) {}
    fn approximate(&self, weight: &Self::Weight) -> f64;
    fn chance(&mut self, weight: &Self::Weight) -> Chance;
    /// Whole numbers in the same proportions as the weights, if these are exact.
    fn proportions(&mut self, _weights: &[&Self::Weight]) -> Option<Vec<UBig>> {
        None
    }
    /// Counts the cost of work on such whole numbers.
    fn charge(&mut self, _cost: u64) {}
    /// The nanoseconds that have gone into those and into denominators, and the words that denominators take.
    fn overhead(&self) -> (u64, usize) {
        (0, 0)
    }
    /// Its memory, in words.
    fn size(weight: &Self::Weight) -> usize;

    fn sum<'w>(
        &mut self,
        mut weights: impl Iterator<Item = &'w Self::Weight>,
    ) -> Option<Self::Weight>
    where
        Self::Weight: 'w,
    {
        let mut sum = weights.next()?.clone();
        weights.for_each(|weight| self.add(&mut sum, weight));
        Some(sum)
    }
}

/// A tiny probability underflows to 0 here, so a weight of 0 does not mean impossible.
pub struct Float;

impl Arithmetic for Float {
    type Weight = f64;
    const IS_EXACT: bool = false;

    fn one(&self) -> f64 {
        1.0
    }

    fn fractions(
        &mut self,
        numerators: impl Iterator<Item = UBig>,
        denominator: &UBig,
    ) -> Vec<f64> {
        numerators
            .map(|numerator| ratio(numerator.as_words(), denominator.as_words()))
            .collect()
    }

    fn product(&mut self, first: &f64, second: &f64) -> f64 {
        first * second
    }

    fn quotient(&mut self, part: &f64, whole: &f64) -> f64 {
        part / whole
    }

    fn add(&mut self, sum: &mut f64, other: &f64) {
        *sum += other;
    }

    #[inline]
    fn add_product(&mut self, sum: &mut f64, first: &f64, second: &f64) {
        *sum += first * second;
    }

    fn approximate(&self, weight: &f64) -> f64 {
        *weight
    }

    fn chance(&mut self, weight: &f64) -> Chance {
        Chance {
            p: weight.clamp(0.0, 1.0),
            exact: None,
        }
    }

    fn size(_: &f64) -> usize {
        1
    }
}

/// Few denominators occur, so each is stored once and fractions are reduced only at the end.
pub struct Exact {
    denominators: IndexSet<UBig, FxBuildHasher>,
    products: FxHashMap<(u32, u32), u32>,
    last_product: ((u32, u32), u32),
    /// The least common multiple of two denominators, and what each is multiplied by to reach it.
    multiples: FxHashMap<(u32, u32), (u32, UBig, UBig)>,
    /// A multiple of every prime in any denominator, while there is a small one.
    primes: Option<UBig>,
    cost: u64,
    size: usize,
}

#[derive(Clone)]
pub struct Fraction {
    numerator: Digits,
    denominator: u32,
}

impl Default for Exact {
    fn default() -> Self {
        Self {
            denominators: IndexSet::from_iter([UBig::ONE]),
            products: FxHashMap::default(),
            last_product: ((0, 0), 0),
            multiples: FxHashMap::default(),
            primes: Some(UBig::from(2u8 * 3 * 5 * 7)),
            cost: 0,
            size: 0,
        }
    }
}

impl Exact {
    fn store(&mut self, denominator: UBig) -> u32 {
        self.primes = self
            .primes
            .take()
            .and_then(|primes| with_primes_of(primes, &denominator));
        self.number(denominator)
    }

    fn number(&mut self, denominator: UBig) -> u32 {
        let size = ENTRY_WORDS + length(denominator.as_words());
        let (number, is_new) = self.denominators.insert_full(denominator);
        self.size += usize::from(is_new) * size;
        number as u32
    }

    fn reduce(&mut self, numerator: &UBig, denominator: &UBig) -> (UBig, UBig) {
        let shared = numerator.gcd(denominator);
        self.cost += cost::common_divisor(numerator, denominator, &shared);
        (numerator / &shared, denominator / &shared)
    }

    fn denominator(&self, number: u32) -> &UBig {
        &self.denominators[number as usize]
    }

    #[inline]
    fn multiplied(&mut self, pair: (u32, u32)) -> u32 {
        if self.last_product.0 != pair {
            self.multiply(pair);
        }
        self.last_product.1
    }

    #[inline(never)]
    fn multiply(&mut self, pair: (u32, u32)) {
        let product = self.products.get(&pair).copied().unwrap_or_else(|| {
            let (first, second) = (self.denominator(pair.0), self.denominator(pair.1));
            let (product, work) = (
                first * second,
                cost::product(cost::words(first), cost::words(second)),
            );
            self.cost += work;
            self.size += ENTRY_WORDS / 2;
            let product = self.number(product);
            self.products.insert(pair, product);
            product
        });
        self.last_product = (pair, product);
    }

    #[inline(never)]
    fn add_unlike_product(&mut self, sum: &mut Fraction, first: &Fraction, second: &Fraction) {
        let product = self.product(first, second);
        self.add(sum, &product);
    }

    fn common(&mut self, first: u32, second: u32) -> &(u32, UBig, UBig) {
        let Self {
            denominators,
            multiples,
            cost,
            size,
            ..
        } = self;
        multiples.entry((first, second)).or_insert_with(|| {
            let (first, second) = (
                &denominators[first as usize],
                &denominators[second as usize],
            );
            let shared = first.gcd(second);
            let (to_first, to_second) = (second / &shared, first / &shared);
            let multiple = first * &to_first;
            *cost += cost::common_divisor(first, second, &shared)
                + cost::product(cost::words(first), cost::words(&to_first));
            let own_size = ENTRY_WORDS + length(multiple.as_words());
            let (number, is_new) = denominators.insert_full(multiple);
            *size += ENTRY_WORDS
                + length(to_first.as_words())
                + length(to_second.as_words())
                + usize::from(is_new) * own_size;
            (number as u32, to_first, to_second)
        })
    }
}

impl Arithmetic for Exact {
    type Weight = Fraction;
    const IS_EXACT: bool = true;

    fn one(&self) -> Fraction {
        Fraction {
            numerator: Digits::new(&UBig::ONE),
            denominator: 0,
        }
    }

    fn fractions(
        &mut self,
        numerators: impl Iterator<Item = UBig>,
        denominator: &UBig,
    ) -> Vec<Fraction> {
        let denominator = self.store(denominator.clone());
        numerators
            .map(|numerator| Fraction {
                numerator: Digits::new(&numerator),
                denominator,
            })
            .collect()
    }

    #[inline]
    fn product(&mut self, first: &Fraction, second: &Fraction) -> Fraction {
        Fraction {
            numerator: Digits::product(first.numerator.words(), second.numerator.words()),
            denominator: self.multiplied((first.denominator, second.denominator)),
        }
    }

    fn quotient(&mut self, part: &Fraction, whole: &Fraction) -> Fraction {
        let (_, to_part, to_whole) = self.common(part.denominator, whole.denominator);
        let (part, whole) = (
            part.numerator.to_big() * to_part,
            whole.numerator.to_big() * to_whole,
        );
        let (numerator, denominator) = self.reduce(&part, &whole);
        Fraction {
            numerator: Digits::new(&numerator),
            denominator: self.store(denominator),
        }
    }

    fn add(&mut self, sum: &mut Fraction, other: &Fraction) {
        if sum.denominator == other.denominator {
            return sum.numerator.add_product(other.numerator.words(), &[1]);
        }
        let (denominator, to_sum, to_other) = self.common(sum.denominator, other.denominator);
        if *denominator != sum.denominator {
            *sum = Fraction {
                numerator: Digits::product(sum.numerator.words(), to_sum.as_words()),
                denominator: *denominator,
            };
        }
        sum.numerator
            .add_product(other.numerator.words(), to_other.as_words());
    }

    #[inline(always)]
    fn add_product(&mut self, sum: &mut Fraction, first: &Fraction, second: &Fraction) {
        if sum.denominator == self.multiplied((first.denominator, second.denominator)) {
            return sum
                .numerator
                .add_product(first.numerator.words(), second.numerator.words());
        }
        self.add_unlike_product(sum, first, second);
    }

    fn align<'w>(&mut self, weights: impl Iterator<Item = &'w mut Fraction>) {
        let mut weights: Vec<&mut Fraction> = weights.collect();
        let Some(mut common) = weights.first().map(|weight| weight.denominator) else {
            return;
        };
        if weights
            .iter()
            .any(|weight| length(self.denominator(weight.denominator).as_words()) > LONGEST_ALIGNED)
        {
            return;
        }
        for weight in &weights {
            if weight.denominator != common {
                common = self.common(common, weight.denominator).0;
            }
        }
        for weight in weights
            .iter_mut()
            .filter(|weight| weight.denominator != common)
        {
            let factor = self.common(weight.denominator, common).1.as_words();
            **weight = Fraction {
                numerator: Digits::product(weight.numerator.words(), factor),
                denominator: common,
            };
        }
    }

    fn shrink(&mut self, weights: &mut [Fraction]) {
        self.align(weights.iter_mut());
        let Some(common) = weights.first().map(|weight| weight.denominator) else {
            return;
        };
        if weights.iter().any(|weight| weight.denominator != common) {
            return;
        }
        let shared = weights
            .iter()
            .fold(self.denominator(common).clone(), |shared, weight| {
                shared.gcd(weight.numerator.to_big())
            });
        let denominator = self.store(self.denominator(common) / &shared);
        for weight in weights {
            *weight = Fraction {
                numerator: Digits::new(&(weight.numerator.to_big() / &shared)),
                denominator,
            };
        }
    }

    fn approximate(&self, weight: &Fraction) -> f64 {
        ratio(
            weight.numerator.words(),
            self.denominator(weight.denominator).as_words(),
        )
    }

    fn chance(&mut self, weight: &Fraction) -> Chance {
        let (numerator, denominator) = (
            weight.numerator.to_big(),
            self.denominator(weight.denominator).clone(),
        );
        let (numerator, denominator) = match &self.primes {
            Some(primes) if length(denominator.as_words()) > LONGEST_ALIGNED => {
                reduced_by(primes, numerator, denominator)
            }
            _ => self.reduce(&numerator, &denominator),
        };
        Chance {
            p: ratio(numerator.as_words(), denominator.as_words()),
            exact: Some((numerator, denominator)),
        }
    }

    fn proportions(&mut self, weights: &[&Fraction]) -> Option<Vec<UBig>> {
        let denominators = weights.iter().map(|weight| weight.denominator);
        let common = denominators.fold(0, |common, own| self.common(common, own).0);
        let scale = |weight: &&Fraction| {
            weight.numerator.to_big() * &self.common(weight.denominator, common).1
        };
        Some(weights.iter().map(scale).collect())
    }

    fn charge(&mut self, cost: u64) {
        self.cost += cost;
    }

    #[inline]
    fn overhead(&self) -> (u64, usize) {
        (self.cost, self.size)
    }

    #[inline]
    fn size(weight: &Fraction) -> usize {
        4 + length(weight.numerator.words())
    }
}

/// Works where both are far beyond what floating point holds.
pub fn ratio(numerator: &[Word], denominator: &[Word]) -> f64 {
    let leading = |digits: &[Word]| {
        // Taken 64 bits at a time whatever the size of a digit, so that every machine rounds alike.
        let left_out = length(digits).saturating_sub(3);
        let parts = digits.chunks(DIGITS_PER_64_BITS).skip(left_out);
        let value = parts.rfold(0.0, |higher, part| {
            let join = |higher: u128, &digit: &Word| higher << Word::BITS | u128::from(digit);
            higher * 2f64.powi(64) + part.iter().rfold(0, join) as u64 as f64
        });
        (value, left_out as i64 * 64)
    };
    let ((top, top_shift), (bottom, bottom_shift)) = (leading(numerator), leading(denominator));
    // In two halves, since the power alone could underflow where the result does not.
    let exponent = (top_shift - bottom_shift).clamp(-2000, 2000) as i32;
    top / bottom * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
}
