//! Finds the best answer to each question, working back from the end.
//!
//! The chance of ending counts first, and then the mean. Inside a circle of states, a play that ends is improved
//! answer by answer until nothing is better (policy iteration). If an improvement leaves no way out, going round
//! gains something every time, and the mean has no bound.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::Aim;
use super::equations::Equations;
use super::game::{CUT, Game, Kind};
use super::meter::Meter;
use super::number::Number;
use crate::base::Fault;
use crate::run::odds::graph::components;

/// Figures this close, as a share of their size, are equal. What is cut off from explosions calls for the wider margin.
const ROUNDING: f64 = 1e-13;
const CUTTING: f64 = 1e-11;
/// Putting an edge in order, with the states at its ends.
pub const ORDERING_COST: u64 = 60;

/// What a state leads to under some play.
#[derive(Clone)]
pub struct Worth<N> {
    /// The chance that the program ends.
    pub ends: N,
    /// The mean of what is still to be gained, with 0 where it never ends.
    pub value: N,
    /// About how large the gains are that add up to it. Rounding is in proportion to this.
    size: f64,
}

pub struct Best<'g, N> {
    pub answers: Vec<u32>,
    game: &'g Game<N>,
    worths: Vec<Worth<N>>,
    aim: Aim,
    is_cut: bool,
    is_in_circle: Vec<bool>,
    /// Of the states in the circle that is being solved.
    positions: Vec<Option<usize>>,
}

/// A question whose answer can raise the mean for ever.
pub struct Unbounded(pub usize);

/// The edges that lead out of a circle and those that lead to each of its states, with the positions of their sources.
struct Ways {
    out: Vec<(usize, usize)>,
    to: Vec<Vec<(usize, usize)>>,
}

impl<'g, N: Number> Best<'g, N> {
    pub fn find(
        game: &'g Game<N>,
        aim: Aim,
        meter: &mut Meter<'_>,
    ) -> Result<Result<Self, Unbounded>, Fault> {
        let start = |kind: &Kind| Worth {
            ends: N::whole(kind.is_final().into()),
            value: N::whole(0),
            size: 0.0,
        };
        let mut best = Self {
            answers: game.usual_answers(),
            game,
            worths: game.kinds.iter().map(start).collect(),
            aim,
            is_cut: game.targets.contains(&CUT),
            is_in_circle: vec![false; game.len()],
            positions: vec![None; game.len()],
        };
        meter.spend(ORDERING_COST * game.targets.len() as u64)?;
        let targets = |state: usize| &game.targets[game.edges(state)];
        for mut states in components(game.len(), targets).into_iter().rev() {
            match states[..] {
                [only] if game.kinds[only].is_final() => {}
                [only] if !targets(only).contains(&only) => best.solve_alone(only, meter)?,
                _ => {
                    states.reverse();
                    let positions = states.iter().enumerate();
                    positions.for_each(|(at, &state)| best.positions[state] = Some(at));
                    if let Some(unbounded) = best.solve_circle(&states, meter)? {
                        return Ok(Err(unbounded));
                    }
                    states
                        .iter()
                        .for_each(|&state| best.positions[state] = None);
                }
            }
        }
        Ok(Ok(best))
    }

    /// What taking an edge leads to.
    pub fn through(&self, edge: usize) -> Worth<N> {
        let (mut worth, gain) = (
            self.worths[self.game.targets[edge]].clone(),
            self.game.gains[edge],
        );
        if gain != 0 {
            worth.value.add_product(&N::whole(gain), &worth.ends);
            worth.size += gain.unsigned_abs() as f64 * worth.ends.approximate();
        }
        worth
    }

    /// Whether some answers to a question are better than others. In a circle, even an equal one may keep play from ending.
    pub fn matters(&self, state: usize) -> bool {
        self.is_in_circle[state] || self.best_edges(state).len() < self.game.edges(state).len()
    }

    /// `Greater` if the first is better.
    fn order(&self, first: &Worth<N>, second: &Worth<N>) -> Ordering {
        let order = |first: &N, second: &N, size: f64| {
            let exact = (!self.is_cut).then(|| first.exact_order(second)).flatten();
            exact.unwrap_or_else(|| {
                let (first, second) = (first.approximate(), second.approximate());
                let share = if self.is_cut { CUTTING } else { ROUNDING };
                match (first - second).abs() <= share * size.max(first.abs()).max(second.abs()) {
                    true => Ordering::Equal,
                    false => first.total_cmp(&second),
                }
            })
        };
        order(&first.ends, &second.ends, 0.0).then_with(|| {
            let higher = order(&first.value, &second.value, first.size.max(second.size));
            match self.aim {
                Aim::Highest => higher,
                Aim::Lowest => higher.reverse(),
            }
        })
    }

    /// The options of a question that none is better than, in order.
    fn best_edges(&self, state: usize) -> Vec<usize> {
        let (mut edges, mut best) = (Vec::new(), None);
        for edge in self.game.edges(state) {
            let worth = self.through(edge);
            match best.as_ref().map(|best| self.order(&worth, best)) {
                Some(Ordering::Less) => continue,
                Some(Ordering::Equal) => {}
                None | Some(Ordering::Greater) => {
                    edges.clear();
                    best = Some(worth);
                }
            }
            edges.push(edge);
        }
        edges
    }

    /// Takes the `preferred` answer if it is among the best edges, or else the first of them. Returns whether it was.
    fn answer(&mut self, state: usize, best: &[usize], preferred: u32) -> bool {
        let first = self.game.edges(state).start;
        let is_best = best.contains(&(first + preferred as usize));
        self.answers[state] = if is_best {
            preferred
        } else {
            (best[0] - first) as u32
        };
        is_best
    }

    fn can_end_by(&self, edge: usize) -> bool {
        let target = self.game.targets[edge];
        target != CUT && !self.worths[target].ends.is(0)
    }

    fn is_sure_to_end_by(&self, edge: usize) -> bool {
        self.worths[self.game.targets[edge]].ends.is(1)
    }

    fn solve_alone(&mut self, state: usize, meter: &mut Meter<'_>) -> Result<(), Fault> {
        let game = self.game;
        if let Kind::Question { usual } = game.kinds[state] {
            self.answer(state, &self.best_edges(state), usual);
        }
        let edges = game.played(state, &self.answers);
        if !edges.clone().any(|edge| self.can_end_by(edge)) {
            return Ok(());
        }
        let is_sure = edges.clone().all(|edge| self.is_sure_to_end_by(edge));
        let mut sum = Worth {
            ends: N::whole(is_sure.into()),
            value: N::whole(0),
            size: 0.0,
        };
        for edge in edges {
            let (chance, worth) = (&game.chances[edge], self.through(edge));
            if !is_sure {
                sum.ends.add_product(chance, &worth.ends);
            }
            sum.value.add_product(chance, &worth.value);
            sum.size += chance.approximate() * worth.size;
        }
        meter.spend(3 * game.edges(state).len() as u64 * sum.value.cost())?;
        self.worths[state] = sum;
        Ok(())
    }

    fn solve_circle(
        &mut self,
        states: &[usize],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Unbounded>, Fault> {
        let game = self.game;
        let mut ways = Ways {
            out: Vec::new(),
            to: vec![Vec::new(); states.len()],
        };
        let (mut is_sure, mut questions) = (true, Vec::new());
        for (source, &state) in states.iter().enumerate() {
            for edge in game.edges(state).rev() {
                match self.positions[game.targets[edge]] {
                    Some(target) => ways.to[target].push((source, edge)),
                    None => {
                        ways.out
                            .extend(self.can_end_by(edge).then_some((source, edge)));
                        is_sure &= self.is_sure_to_end_by(edge);
                    }
                }
            }
            if let Kind::Question { usual } = game.kinds[state] {
                self.is_in_circle[state] = true;
                questions.push((state, usual));
            }
        }
        if ways.out.is_empty() {
            return Ok(None);
        }
        self.lead_out(states, &ways, |_, _| true);
        loop {
            self.evaluate(states, is_sure, meter)?;
            let mut improved = Vec::new();
            for &(state, _) in &questions {
                if !self.answer(state, &self.best_edges(state), self.answers[state]) {
                    improved.push(state);
                }
            }
            if improved.is_empty() {
                break;
            }
            let is_out = self.lead_out(states, &ways, |_, _| false);
            let is_stuck = |state: &usize| self.positions[*state].is_some_and(|at| !is_out[at]);
            if let Some(state) = improved.into_iter().find(is_stuck) {
                return Ok(Some(Unbounded(state)));
            }
        }
        let mut equal = vec![Vec::new(); states.len()];
        for (state, usual) in questions {
            let best = self.best_edges(state);
            self.answer(state, &best, usual);
            equal[self.positions[state].unwrap_or_default()] = best;
        }
        self.lead_out(states, &ways, |source, edge| equal[source].contains(&edge));
        Ok(None)
    }

    /// Works back from the ways out, changing an answer only where that is allowed and nothing else leads on.
    /// Returns which states have a way out.
    fn lead_out(
        &mut self,
        states: &[usize],
        ways: &Ways,
        is_allowed: impl Fn(usize, usize) -> bool,
    ) -> Vec<bool> {
        let mut is_out = vec![false; states.len()];
        let (mut ready, mut changes) = (ways.out.clone(), VecDeque::new());
        loop {
            let (source, edge) = match ready.pop() {
                Some((source, edge))
                    if !self
                        .game
                        .played(states[source], &self.answers)
                        .contains(&edge) =>
                {
                    changes.extend(is_allowed(source, edge).then_some((source, edge)));
                    continue;
                }
                Some(way) => way,
                None => match changes.pop_front() {
                    Some(way) => way,
                    None => return is_out,
                },
            };
            if !std::mem::replace(&mut is_out[source], true) {
                let state = states[source];
                self.answers[state] = (edge - self.game.edges(state).start) as u32;
                ready.extend(&ways.to[source]);
            }
        }
    }

    /// Works out the worth of each state of a circle under the present answers.
    fn evaluate(
        &mut self,
        states: &[usize],
        is_sure: bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Fault> {
        let (game, answers, positions) = (self.game, &self.answers, &self.positions);
        let edges = |at: usize| {
            let edge = |edge: usize| (positions[game.targets[edge]], &game.chances[edge]);
            game.played(states[at], answers).map(edge)
        };
        let equations = Equations::new(states.len(), edges, meter)?;
        for &state in states {
            self.worths[state] = Worth {
                ends: N::whole(is_sure.into()),
                value: N::whole(0),
                size: 0.0,
            };
        }
        if !is_sure {
            let mut ends = self.one_step(states, |worth| worth.ends);
            equations.sum_ahead(&mut ends, meter)?;
            (states.iter().zip(ends)).for_each(|(&state, ends)| self.worths[state].ends = ends);
        }
        let mut values = self.one_step(states, |worth| worth.value);
        equations.sum_ahead(&mut values, meter)?;
        for (&state, value) in states.iter().zip(values) {
            let sizes = game.played(state, &self.answers).map(|edge| {
                let ahead = &self.worths[game.targets[edge]];
                let gain = game.gains[edge].unsigned_abs() as f64 * ahead.ends.approximate();
                game.chances[edge].approximate() * (ahead.size + gain)
            });
            self.worths[state].size = sizes.sum::<f64>().max(value.approximate().abs());
            meter.spend(game.edges(state).len() as u64 * (20 + 2 * value.cost()))?;
            self.worths[state].value = value;
        }
        Ok(())
    }

    fn one_step(&self, states: &[usize], part: impl Fn(Worth<N>) -> N) -> Vec<N> {
        let mean = |&state: &usize| {
            let mut sum = N::whole(0);
            for edge in self.game.played(state, &self.answers) {
                sum.add_product(&self.game.chances[edge], &part(self.through(edge)));
            }
            sum
        };
        states.iter().map(mean).collect()
    }
}
