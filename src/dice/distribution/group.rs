//! Chooses the quickest exact way to work out one group.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::budget::{Budget, WEIGHT_BYTES, product_work, weight_bytes};
use super::one_die::{clamped, one_die};
use super::table::{GroupWanted, Key, Table, Weighed};
use super::window::Window;
use super::{merge_neighbours, reroll_some, staged};
use crate::base::Fault;
use crate::dice::path::multisets;
use crate::dice::{Die, FaceSet, Measure, Rolled, Suffix};

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub count: usize,
    pub die: &'a Die,
    pub suffixes: &'a [Suffix],
    pub reading: GroupWanted<'a>,
    /// The probability that each exploding suffix may cut off.
    pub cutoff: f64,
}

/// A group's suffixes, in the order that they apply.
struct SuffixStages<'a> {
    /// Those that leave each die one die.
    each: &'a [Suffix],
    /// The faces on which plain dice explode.
    exploding: Option<FaceSet>,
    /// Keeps, drops, `min` and `max`, none of which changes the order of the dice.
    ranked: &'a [Suffix],
    rest: &'a [Suffix],
    /// Whether a higher face always fell at least as high, as far as that matters.
    is_orderly: bool,
}

fn clamps(suffix: &Suffix) -> bool {
    matches!(suffix, Suffix::AtLeast(_) | Suffix::AtMost(_))
}

fn split_while(suffixes: &[Suffix], holds: impl Fn(&Suffix) -> bool) -> (&[Suffix], &[Suffix]) {
    suffixes.split_at(suffixes.iter().take_while(|suffix| holds(suffix)).count())
}

impl<'a> Job<'a> {
    pub fn solve<T: Table>(self, budget: &mut Budget) -> Result<Weighed<T>, Fault> {
        let stages = self.stages();
        if self.count == 0 {
            return Ok(Weighed {
                table: T::unit(),
                denominator: UBig::ONE,
            });
        }
        if stages.rest.is_empty() {
            return match &stages.exploding {
                Some(faces) => self.exploding(faces, &stages, budget),
                None => self.fixed(&stages, budget),
            };
        }
        let is_separable = self.suffixes.iter().all(|suffix| suffix.acts_on_each());
        if is_separable && self.count > 1 && !self.reading.pool {
            let cutoff = self.cutoff / self.count as f64;
            let one = Job {
                count: 1,
                cutoff,
                ..self
            }
            .solve::<T>(budget)?;
            return Ok(Weighed {
                table: one.table.power(self.count, budget)?,
                denominator: budget.pow(&one.denominator, self.count)?,
            });
        }
        if let [each @ .., Suffix::RerollSome(wanted, most)] = self.suffixes
            && each.iter().all(|it| it.acts_on_each() && !it.explodes())
            && !self.reading.pool
        {
            return reroll_some::solve(self, each, (wanted, *most), budget);
        }
        staged::solve(self, self.suffixes.len() - stages.rest.len(), budget)
    }

    fn stages(&self) -> SuffixStages<'a> {
        let only_sum = !self.reading.pool && self.reading.measures().next().is_none();
        let (each, explosion, rest) = match self.suffixes {
            [first, rest @ ..] if first.adds_dice() => (&[][..], Some(first), rest),
            // The sums are the same, and one cut for all the dice leaves a shorter tail than one for each.
            [only @ Suffix::Compound] if only_sum => (&[][..], Some(only), &[][..]),
            all => {
                let (each, rest) =
                    split_while(all, |suffix| suffix.acts_on_each() && !suffix.adds_dice());
                (each, None, rest)
            }
        };
        let (_, from_clamp) = split_while(each, |suffix| !clamps(suffix));
        let is_orderly = !self.reading.naturals || from_clamp.iter().all(clamps);
        let exploding = explosion.and_then(|suffix| suffix.exploding_faces(self.die));
        let can_rank = exploding
            .as_ref()
            .is_none_or(|faces| faces.is_top_of(self.die));
        let (ranked, rest) = split_while(rest, |suffix| {
            (can_rank && suffix.drops(0).is_some()) || (is_orderly && clamps(suffix))
        });
        SuffixStages {
            each,
            exploding,
            ranked,
            rest,
            is_orderly,
        }
    }

    /// A fixed number of like dice.
    fn fixed<T: Table>(
        self,
        stages: &SuffixStages,
        budget: &mut Budget,
    ) -> Result<Weighed<T>, Fault> {
        let one = one_die(
            self.die,
            stages.each,
            self.cutoff / self.count as f64,
            budget,
        )?;
        let faces = self.keyed::<T>(one.outcomes, stages, budget)?;
        let window = Window::new(self.count, stages.ranked);
        Ok(Weighed {
            table: self.kept(faces, window, stages, budget)?,
            denominator: budget.pow(&one.denominator, self.count)?,
        })
    }

    /// Each die ends on a face that does not explode, and how many top faces came first does not depend on which.
    /// Here a top face is any that explodes.
    fn exploding<T: Table>(
        self,
        exploding: &FaceSet,
        stages: &SuffixStages,
        budget: &mut Budget,
    ) -> Result<Weighed<T>, Fault> {
        let all = one_die(self.die, &[], self.cutoff, budget)?
            .outcomes
            .into_iter();
        let (top_faces, faces): (Vec<_>, _) =
            all.partition(|(die, _)| exploding.contains(die.face));
        let top_sides: UBig = top_faces.iter().map(|(_, weight)| weight).sum();
        let top_keys = self.keyed::<T>(top_faces, stages, budget)?;
        let faces = self.keyed::<T>(faces, stages, budget)?;
        let (weights, denominator) = self.top_faces(&top_sides, top_keys.len(), stages, budget)?;
        let mut cases = Vec::new();
        for (tops, weight) in weights.into_iter().enumerate() {
            let all = Window::new(self.count + tops, stages.ranked);
            cases.push((
                all.among_lowest(self.count),
                all.above_lowest(self.count),
                weight,
            ));
        }
        let mut table = T::default();
        for alike in cases.chunk_by(|a, b| a.0 == b.0) {
            let mut tops = T::default();
            for (_, window, weight) in alike {
                if let [(only, _)] = &top_keys[..] {
                    tops.put(only.repeat(window.kept), weight.clone(), budget)?;
                    continue;
                }
                let count = window.count();
                let ways: T =
                    Job { count, ..self }.kept(top_keys.clone(), *window, stages, budget)?;
                let each_way = weight / budget.pow(&top_sides, count)?;
                tops.add(&ways, &T::Key::default(), &each_way, budget)?;
            }
            let others: T = self.kept(faces.clone(), alike[0].0, stages, budget)?;
            let both = others.convolve(&tops, budget)?;
            table.add(&both, &T::Key::default(), &UBig::ONE, budget)?;
        }
        Ok(Weighed { table, denominator })
    }

    /// For 0, 1, 2… top faces, the weight of any one way for the other dice to fall; and the denominator.
    fn top_faces(
        self,
        top_sides: &UBig,
        top_keys: usize,
        stages: &SuffixStages,
        budget: &mut Budget,
    ) -> Result<(Vec<UBig>, UBig), Fault> {
        let sides = UBig::from(self.die.sides());
        let endings = budget.pow(&(&sides - top_sides), self.count)?;
        // After a keep, more like top faces than it keeps change nothing, so nothing need be cut off.
        let enough = match stages.ranked.iter().find(|suffix| !clamps(suffix)) {
            Some(Suffix::KeepHighest(kept) | Suffix::KeepLowest(kept)) if top_keys == 1 => {
                *kept as usize
            }
            _ => usize::MAX,
        };
        let precision = (-self.cutoff.log2()).ceil() as usize;
        let mut denominator = budget.pow(&sides, self.count)?;
        let mut left = &denominator - &endings;
        let mut weights = vec![UBig::ONE];
        while weights.len() < enough && (&left << precision) > denominator {
            let tops = weights.len();
            budget.spend(4.0 * product_work(denominator.bit_len(), endings.bit_len()))?;
            budget.allocate(3.0 * weight_bytes(denominator.bit_len()))?;
            weights.push(&weights[tops - 1] * top_sides * (self.count + tops - 1) / tops);
            left = left * &sides - &weights[tops] * &endings;
            denominator *= &sides;
        }
        let is_whole = weights.len() >= enough;
        let mut scale = if is_whole { endings } else { UBig::ONE };
        denominator *= &scale;
        for weight in weights.iter_mut().rev() {
            budget.spend(product_work(weight.bit_len(), scale.bit_len()))?;
            *weight *= &scale;
            scale *= &sides;
        }
        weights.extend(is_whole.then_some(left));
        Ok((weights, denominator))
    }

    fn keyed<T: Table>(
        self,
        faces: Vec<(Rolled, UBig)>,
        stages: &SuffixStages,
        budget: &mut Budget,
    ) -> Result<Vec<(T::Key, UBig)>, Fault> {
        budget.allocate(faces.len() as f64 * (T::Key::BYTES + WEIGHT_BYTES) as f64)?;
        let key = |die| T::Key::of(clamped(die, stages.ranked), &self.reading);
        let mut keyed = faces
            .into_iter()
            .map(|(die, weight)| (key(die), weight))
            .collect();
        merge_neighbours(&mut keyed);
        Ok(keyed)
    }

    fn kept<T: Table>(
        self,
        faces: Vec<(T::Key, UBig)>,
        mut window: Window,
        stages: &SuffixStages,
        budget: &mut Budget,
    ) -> Result<T, Fault> {
        if stages.is_orderly
            && self
                .reading
                .reads_only(&[Measure::Highest, Measure::HighestNatural])
        {
            window = window.after(&Suffix::KeepHighest(1));
        } else if self.reading.reads_only(&[Measure::Lowest]) {
            window = window.after(&Suffix::KeepLowest(1));
        }
        let mut table = T::default();
        if window.kept == 0 {
            let sides = faces.iter().map(|(_, weight)| weight).sum();
            table.put(T::Key::default(), budget.pow(&sides, self.count)?, budget)?;
            return Ok(table);
        }
        if self.reading.pool {
            budget.hold(multisets(faces.len(), window.kept))?;
        } else if window.kept == self.count {
            for (key, weight) in faces {
                table.put(key, weight, budget)?;
            }
            return table.power(self.count, budget);
        }
        if self.reading.sum {
            budget.foresee(window.least_work_of_sums(faces.len()))?;
        }
        window.solve(faces, budget)
    }
}
