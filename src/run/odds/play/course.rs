//! The states that one play can reach, in the order in which it goes through them.

use std::ops::Range;

use super::best::ORDERING_COST;
use super::equations::Equations;
use super::game::{CUT, Game, START};
use super::meter::Meter;
use super::number::Number;
use crate::base::Fault;
use crate::run::odds::graph::components;

pub struct Course<'g, N> {
    pub game: &'g Game<N>,
    answers: &'g [u32],
    /// No edge that counts leads to an earlier one.
    pub stages: Vec<Stage<N>>,
    /// The stage of each state that is reached, and its position there.
    pub places: Vec<(usize, usize)>,
}

/// States that can all reach each other.
pub struct Stage<N> {
    pub states: Vec<usize>,
    pub shape: Shape<N>,
}

pub enum Shape<N> {
    /// One state, to which nothing returns.
    Single,
    Circle(Equations<N>),
    /// There is no way out.
    Endless,
}

impl<'g, N: Number> Course<'g, N> {
    /// Edges that don't count are taken, but may lead anywhere: they are ways out of a stage, and order nothing.
    pub fn new(
        game: &'g Game<N>,
        answers: &'g [u32],
        counts: impl Fn(usize) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Fault> {
        let (mut reached, mut numbers) = (vec![START], vec![None; game.len()]);
        numbers[START] = Some(0);
        let (mut targets, mut starts) = (Vec::new(), vec![0]);
        while let Some(&state) = reached.get(starts.len() - 1) {
            for edge in game.played(state, answers) {
                let number = *numbers[game.targets[edge]].get_or_insert_with(|| {
                    reached.push(game.targets[edge]);
                    reached.len() - 1
                });
                targets.extend(counts(edge).then_some(number));
            }
            starts.push(targets.len());
        }
        meter.spend(ORDERING_COST * (targets.len() + reached.len()) as u64)?;
        let mut course = Self {
            game,
            answers,
            stages: Vec::new(),
            places: vec![(usize::MAX, 0); game.len()],
        };
        for mut states in components(reached.len(), |at| &targets[starts[at]..starts[at + 1]]) {
            let stage = course.stages.len();
            states.reverse();
            for (at, state) in states.iter_mut().enumerate() {
                *state = reached[*state];
                course.places[*state] = (stage, at);
            }
            let within = |edge: usize| course.position_in(stage, edge).filter(|_| counts(edge));
            let edges = || states.iter().flat_map(|&state| course.edges(state));
            let leaves = |edge: usize| within(edge).is_none() && game.targets[edge] != CUT;
            let shape = if !game.kinds[states[0]].is_final() && !edges().any(leaves) {
                Shape::Endless
            } else if edges().all(|edge| within(edge).is_none()) {
                Shape::Single
            } else {
                let edge = |edge: usize| (within(edge), &game.chances[edge]);
                let edges = |at: usize| course.edges(states[at]).map(edge);
                Shape::Circle(Equations::new(states.len(), edges, meter)?)
            };
            course.stages.push(Stage { states, shape });
        }
        Ok(course)
    }

    #[inline]
    pub fn edges(&self, state: usize) -> Range<usize> {
        self.game.played(state, self.answers)
    }

    /// The position of an edge's target, if that is in this stage.
    #[inline]
    pub fn position_in(&self, stage: usize, edge: usize) -> Option<usize> {
        let (own, position) = self.places[self.game.targets[edge]];
        (own == stage).then_some(position)
    }

    pub fn is_endless(&self, state: usize) -> bool {
        matches!(self.stages[self.places[state].0].shape, Shape::Endless)
    }

    /// Turns what has arrived at each state of a stage into the number of visits there.
    #[inline]
    pub fn go_round(
        &self,
        stage: usize,
        amounts: &mut [N],
        meter: &mut Meter<'_>,
    ) -> Result<(), Fault> {
        let Stage { states, shape } = &self.stages[stage];
        if let Shape::Circle(equations) = shape {
            let mut own: Vec<N> = states.iter().map(|&state| amounts[state].take()).collect();
            equations.count_visits(&mut own, meter)?;
            (states.iter().zip(own)).for_each(|(&state, visits)| amounts[state] = visits);
        }
        Ok(())
    }
}
