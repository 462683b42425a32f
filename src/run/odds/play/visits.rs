//! How often one play comes to each state, and with what total.

use super::course::{Course, Shape};
use super::equations::Equations;
use super::game::START;
use super::meter::Meter;
use crate::base::Fault;

pub struct Visits<'g> {
    course: Course<'g, f64>,
    /// The mean number of visits to each state. Those from which nothing ends have none.
    pub counts: Vec<f64>,
    /// The total so far, summed over those visits.
    pub totals: Vec<f64>,
    /// Scratch, and 1 between uses: the chance of never coming to any of some states.
    misses: Vec<f64>,
}

impl<'g> Visits<'g> {
    pub fn new(course: Course<'g, f64>, meter: &mut Meter<'_>) -> Result<Self, Fault> {
        let game = course.game;
        let (mut counts, mut totals) = (vec![0.0; game.len()], vec![0.0; game.len()]);
        counts[START] = 1.0;
        for (number, stage) in course.stages.iter().enumerate() {
            if matches!(stage.shape, Shape::Endless) {
                stage.states.iter().for_each(|&state| counts[state] = 0.0);
                continue;
            }
            let edges = || {
                let of = |&state: &usize| course.edges(state).map(move |edge| (state, edge));
                stage.states.iter().flat_map(of)
            };
            course.go_round(number, &mut counts, meter)?;
            for (state, edge) in edges() {
                let gained = counts[state] * game.gains[edge] as f64;
                totals[game.targets[edge]] += gained * game.chances[edge];
            }
            course.go_round(number, &mut totals, meter)?;
            for (state, edge) in
                edges().filter(|(_, edge)| course.position_in(number, *edge).is_none())
            {
                counts[game.targets[edge]] += counts[state] * game.chances[edge];
                totals[game.targets[edge]] += totals[state] * game.chances[edge];
            }
        }
        Ok(Self {
            misses: vec![1.0; game.len()],
            course,
            counts,
            totals,
        })
    }

    /// The stages from the first of some states to the last.
    fn span(&self, states: &[usize]) -> std::ops::Range<usize> {
        let stages = || states.iter().map(|&state| self.course.places[state].0);
        stages().min().unwrap_or(0)..stages().max().map_or(0, |last| last + 1)
    }

    /// How many states `chance_of_any` would go through.
    pub fn states_between(&self, states: &[usize]) -> usize {
        let stages = self.course.stages[self.span(states)].iter();
        stages.map(|stage| stage.states.len()).sum()
    }

    /// The chance of coming to at least one of some states, which is that of a visit that is the last.
    pub fn chance_of_any(&mut self, states: &[usize], meter: &mut Meter<'_>) -> Result<f64, Fault> {
        let span = self.span(states);
        let (course, game, misses) = (&self.course, self.course.game, &mut self.misses);
        states.iter().for_each(|&state| misses[state] = 0.0);
        let ahead = |state: usize, misses: &[f64]| -> f64 {
            let by = |edge: usize| game.chances[edge] * misses[game.targets[edge]];
            course.edges(state).map(by).sum()
        };
        for number in span.clone().rev() {
            let own = &course.stages[number].states;
            let edges: usize = own.iter().map(|&state| course.edges(state).len()).sum();
            meter.spend(2 * (edges + 4) as u64)?;
            match course.stages[number].shape {
                Shape::Single if misses[own[0]] != 0.0 && !game.kinds[own[0]].is_final() => {
                    misses[own[0]] = ahead(own[0], misses)
                }
                Shape::Circle(_) => {
                    let goes_on: Vec<bool> =
                        own.iter().map(|&state| misses[state] != 0.0).collect();
                    let edges = |at: usize| {
                        let edges = if goes_on[at] {
                            course.edges(own[at])
                        } else {
                            0..0
                        };
                        edges.map(|edge| (course.position_in(number, edge), &game.chances[edge]))
                    };
                    let equations = Equations::new(own.len(), edges, meter)?;
                    own.iter().for_each(|&state| misses[state] = 0.0);
                    let step = |at: usize| f64::from(goes_on[at]) * ahead(own[at], misses);
                    let mut sums: Vec<f64> = (0..own.len()).map(step).collect();
                    equations.sum_ahead(&mut sums, meter)?;
                    (own.iter().zip(sums)).for_each(|(&state, sum)| misses[state] = sum);
                }
                _ => {}
            }
        }
        let last_visits = states
            .iter()
            .map(|&state| self.counts[state] * ahead(state, misses));
        let chance = last_visits.sum::<f64>().min(1.0);
        for stage in &course.stages[span] {
            stage.states.iter().for_each(|&state| misses[state] = 1.0);
        }
        Ok(chance)
    }
}
