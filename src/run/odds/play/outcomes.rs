//! The chance of each value under one play.
//!
//! Probability is moved forwards one total at a time. Edges without a gain keep it at that total, and their circles are
//! solved outright. An edge with a gain sets it aside for the total that it leads to.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::course::{Course, Shape};
use super::game::{Game, Kind, START};
use super::meter::Meter;
use super::number::Number;
use crate::base::Fault;
use crate::compile::ir::Word;
use crate::compile::operations::overflow;

/// A circle that gains something is followed until this little is left, and this little of the mean.
const NEGLIGIBLE_CHANCE: f64 = 5e-13;
const NEGLIGIBLE_MEAN: f64 = 1e-10;
/// Setting probability aside for another total.
const SETTING_ASIDE_COST: u64 = 30;

pub struct Outcomes<N> {
    pub values: BTreeMap<Word, N>,
    /// The chance of each state in which the program ends, or goes on for ever.
    pub ended: BTreeMap<usize, f64>,
    pub endless: BTreeMap<usize, f64>,
    pub cut: f64,
}

/// What waits at one total.
struct Waiting<N> {
    amounts: FxHashMap<usize, N>,
    sum: f64,
}

struct Mover<'c, 'g, N> {
    whole: &'c Course<'g, N>,
    /// By the edges without a gain.
    level: Course<'g, N>,
    totals: BTreeMap<Word, Waiting<N>>,
    waiting: usize,
    /// Of the total that is being moved: what is at each state, and a bit for each stage that has some.
    amounts: Vec<N>,
    occupied: Vec<u64>,
    found: Outcomes<N>,
}

pub fn outcomes<N: Number>(
    game: &Game<N>,
    answers: &[u32],
    meter: &mut Meter<'_>,
) -> Result<Outcomes<N>, Fault> {
    let whole = Course::new(game, answers, |_| true, meter)?;
    let level = Course::new(game, answers, |edge| game.gains[edge] == 0, meter)?;
    let (mut rises, mut falls, mut gains_for_ever) = (false, false, false);
    for (number, stage) in whole.stages.iter().enumerate().skip(1) {
        for edge in stage.states.iter().flat_map(|&state| whole.edges(state)) {
            let gain = game.gains[edge];
            if gain != 0 && !game.kinds[game.targets[edge]].is_final() {
                (rises, falls) = (rises || gain > 0, falls || gain < 0);
                gains_for_ever |= matches!(stage.shape, Shape::Circle(_))
                    && whole.position_in(number, edge).is_some();
            }
        }
    }
    let mut mover = Mover {
        whole: &whole,
        totals: BTreeMap::new(),
        waiting: 0,
        amounts: vec![N::whole(0); game.len()],
        occupied: vec![0; level.stages.len().div_ceil(64)],
        level,
        found: Outcomes {
            values: BTreeMap::new(),
            ended: BTreeMap::new(),
            endless: BTreeMap::new(),
            cut: 0.0,
        },
    };
    mover.set_aside(0, START, N::whole(1));
    while !mover.totals.is_empty() {
        if gains_for_ever && mover.cut_if_negligible(meter)? {
            break;
        }
        // Where totals go only one way, each is complete when its turn comes.
        let due = match (rises, falls) {
            (true, true) => Vec::from_iter(std::mem::take(&mut mover.totals)),
            (_, false) => Vec::from_iter(mover.totals.pop_first()),
            (false, true) => Vec::from_iter(mover.totals.pop_last()),
        };
        for (total, waiting) in due {
            mover.move_on(total, waiting, meter)?;
        }
    }
    meter.held = 0;
    Ok(mover.found)
}

impl<N: Number> Mover<'_, '_, N> {
    fn cut_if_negligible(&mut self, meter: &mut Meter<'_>) -> Result<bool, Fault> {
        let (mut chance, mut mean) = (0.0, 0.0);
        for (total, waiting) in &self.totals {
            chance += waiting.sum;
            mean += waiting.sum * total.unsigned_abs() as f64;
            meter.spend(4)?;
            if chance > NEGLIGIBLE_CHANCE || mean > NEGLIGIBLE_MEAN {
                return Ok(false);
            }
        }
        self.found.cut += chance;
        Ok(true)
    }

    fn set_aside(&mut self, total: Word, state: usize, amount: N) {
        let waiting = self.totals.entry(total).or_insert_with(|| Waiting {
            amounts: FxHashMap::default(),
            sum: 0.0,
        });
        waiting.sum += amount.approximate();
        let sum = waiting.amounts.entry(state).or_insert_with(|| {
            self.waiting += 1;
            N::whole(0)
        });
        sum.add(&amount);
    }

    #[inline]
    fn put(&mut self, state: usize, amount: &N) {
        let stage = self.level.places[state].0;
        self.occupied[stage / 64] |= 1 << (stage % 64);
        self.amounts[state].add(amount);
    }

    fn move_on(
        &mut self,
        total: Word,
        waiting: Waiting<N>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Fault> {
        self.waiting -= waiting.amounts.len();
        for (state, amount) in &waiting.amounts {
            self.put(*state, amount);
        }
        meter.spend(100 + self.occupied.len() as u64)?;
        for chunk in 0..self.occupied.len() {
            while self.occupied[chunk] != 0 {
                let bit = self.occupied[chunk].trailing_zeros() as usize;
                self.occupied[chunk] &= !(1 << bit);
                self.leave(total, chunk * 64 + bit, meter)?;
            }
        }
        let entries = self.waiting + 8 * self.totals.len() + 2 * self.found.values.len();
        meter.held = entries * size_of::<(usize, N)>() / 4;
        Ok(())
    }

    fn leave(&mut self, total: Word, stage: usize, meter: &mut Meter<'_>) -> Result<(), Fault> {
        let (game, first) = (self.level.game, self.level.stages[stage].states[0]);
        let is_endless = self.whole.is_endless(first);
        if !is_endless {
            self.level.go_round(stage, &mut self.amounts, meter)?;
        }
        for at in 0..self.level.stages[stage].states.len() {
            let state = self.level.stages[stage].states[at];
            let amount = self.amounts[state].take();
            if is_endless {
                *self.found.endless.entry(state).or_default() += amount.approximate();
                continue;
            }
            if game.kinds[state].is_final() {
                self.finish(total, state, amount);
                continue;
            }
            let mut cost = 0;
            for edge in self.level.edges(state) {
                let (target, gain) = (game.targets[edge], game.gains[edge]);
                if gain == 0 && self.level.position_in(stage, edge).is_some() {
                    continue;
                }
                let share = amount.times(&game.chances[edge]);
                cost += share.cost();
                if gain == 0 {
                    self.put(target, &share);
                    continue;
                }
                cost += SETTING_ASIDE_COST;
                let total = total.checked_add(gain).ok_or_else(overflow)?;
                match game.kinds[target].is_final() {
                    true => self.finish(total, target, share),
                    false => self.set_aside(total, target, share),
                }
            }
            meter.spend(cost)?;
        }
        Ok(())
    }

    fn finish(&mut self, total: Word, state: usize, amount: N) {
        if self.level.game.kinds[state] != Kind::End {
            return self.found.cut += amount.approximate();
        }
        *self.found.ended.entry(state).or_default() += amount.approximate();
        let sum = self.found.values.entry(total);
        sum.or_insert_with(|| N::whole(0)).add(&amount);
    }
}
