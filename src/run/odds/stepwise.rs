//! Solves a loop whose turns have many outcomes, as a graph of the states at every pause inside it.
//!
//! Four attacks of 25 outcomes each give a turn thousands of ways to end, but only 100 edges here. Probability is sent
//! through the graph once, in order, and each circle in it is solved exactly.

use std::ops::Range;
use std::rc::Rc;

use super::graph::components;
use super::pause_plan::{Effect, Kind};
use super::solver::{Activation, Solver};
use super::states::{Losses, States, Summary, Waiting};
use super::weight::Arithmetic;
use crate::base::{Code, Fault};
use crate::compile::ir::{Sequences, Word};

/// The work on a circle grows with the cube of its size.
const LARGEST_CIRCLE: usize = 200;
/// What a node counts for, in work and in words of memory, besides its edges.
const NODE_WORK: usize = 6;
const NODE_WORDS: usize = 12;

struct Graph<W> {
    /// The pause at which the loop goes on to its next turn.
    again: usize,
    /// The words of each state, and then its pause.
    states: Sequences,
    steps: Vec<Step<W>>,
    targets: Vec<usize>,
}

struct Step<W> {
    /// Empty where the state has left the loop.
    targets: Range<usize>,
    /// It has an outcome for each target. Without it, the one target is certain.
    summary: Option<Rc<Summary<W>>>,
}

impl<W> Graph<W> {
    fn targets(&self, node: usize) -> &[usize] {
        &self.targets[self.steps[node].targets.clone()]
    }

    fn edges<'g>(&'g self, node: usize, certain: &'g W) -> impl Iterator<Item = (usize, &'g W)> {
        let exits = self.steps[node].summary.iter().flat_map(|it| &it.exits);
        let chances = exits.flat_map(|(_, outcomes)| &outcomes.weights);
        self.targets(node)
            .iter()
            .copied()
            .zip(chances.chain([certain]))
    }

    fn losses(&self, node: usize) -> Option<&Losses<W>> {
        self.steps[node].summary.as_ref().map(|it| &it.losses)
    }

    fn add(&mut self, stop: usize, words: &mut Vec<Word>) -> usize {
        words.push(stop as Word);
        let node = self.states.insert(words);
        words.pop();
        node
    }
}

impl<'a, A: Arithmetic> Solver<'a, A> {
    /// Sends states that are about to take another turn all the way to the exits. Returns false, having changed nothing,
    /// if the graph is too large or too tangled, or has a circle with no way out.
    pub fn solve_stepwise(
        &mut self,
        active: &mut Activation<'a>,
        again: usize,
        start: &States<A::Weight>,
        exits: &mut Waiting<A::Weight>,
        losses: &mut Losses<A::Weight>,
    ) -> Result<bool, Fault> {
        let mut graph = Graph {
            again,
            states: Sequences::default(),
            steps: Vec::new(),
            targets: Vec::new(),
        };
        for (words, _) in start.iter() {
            graph.add(again, &mut words.to_vec());
        }
        match self.chart(active, &mut graph) {
            Ok(true) => {}
            Err(fault) if fault.code == Code::Interrupted => return Err(fault),
            // An error may lie where too little probability goes to matter.
            _ => return Ok(false),
        }
        let components = components(graph.steps.len(), |node| graph.targets(node));
        let mut places = vec![(0, 0); graph.steps.len()];
        for (number, component) in components.iter().enumerate() {
            (0..)
                .zip(component)
                .for_each(|(at, &node)| places[node] = (number, at));
        }
        let is_solvable = |(number, component): (usize, &Vec<usize>)| {
            let mut targets = component
                .iter()
                .flat_map(|&node| graph.targets(node))
                .peekable();
            component.len() <= LARGEST_CIRCLE
                && (targets.peek().is_none() || targets.any(|&target| places[target].0 != number))
        };
        if !components.iter().enumerate().all(is_solvable) {
            return Ok(false);
        }

        #[cfg(test)]
        super::tests::STEPWISE_LOOPS.set(super::tests::STEPWISE_LOOPS.get() + 1);

        let mut reached: Vec<Option<A::Weight>> = start.weights.iter().cloned().map(Some).collect();
        reached.resize(graph.steps.len(), None);
        let certain = self.arithmetic.one();
        for (number, component) in components.iter().enumerate() {
            if component.len() > 1 || graph.targets(component[0]).contains(&component[0]) {
                self.count_visits(&graph, component, &places, &mut reached)?;
            }
            for &node in component {
                let Some(weight) = reached[node].take() else {
                    continue;
                };
                for (target, chance) in graph.edges(node, &certain) {
                    if places[target].0 != number {
                        self.gather(&mut reached[target], &weight, chance);
                    }
                }
                match (graph.losses(node), graph.states.get(node)) {
                    (Some(lost), _) => losses.include(lost, &weight, &mut self.arithmetic),
                    (None, [words @ .., stop]) if graph.targets(node).is_empty() => exits
                        .at(*stop as usize)
                        .add(words, weight, &mut self.arithmetic),
                    _ => {}
                }
            }
        }
        Ok(true)
    }

    /// Finds every state and its step. Returns whether they were few enough.
    fn chart(
        &mut self,
        active: &mut Activation<'a>,
        graph: &mut Graph<A::Weight>,
    ) -> Result<bool, Fault> {
        let (most_work, mut state) = (self.work + self.most_work() / 4, Vec::new());
        while graph.steps.len() < graph.states.len() {
            state.clear();
            state.extend_from_slice(graph.states.get(graph.steps.len()));
            let (stop, first) = (state.pop().unwrap_or(0) as usize, graph.targets.len());
            let summary = self.step(active, graph, stop, &state)?;
            let targets = first..graph.targets.len();
            let work = NODE_WORK + targets.len();
            graph.steps.push(Step { targets, summary });
            let nodes = graph.states.len();
            let words = graph.states.size() + graph.targets.len() + NODE_WORDS * nodes;
            if self.is_past_limits(work, (nodes, words))? || self.work > most_work {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds the targets of one state.
    fn step(
        &mut self,
        active: &mut Activation<'a>,
        graph: &mut Graph<A::Weight>,
        stop: usize,
        state: &[Word],
    ) -> Result<Option<Rc<Summary<A::Weight>>>, Fault> {
        let (stops, from) = (active.stops, &active.stops[stop]);
        active.unpack(&from.carried, state);
        match from.kind {
            Kind::Exit if stop != graph.again => return Ok(None),
            Kind::Exit | Kind::Again => {
                let next = self.run(active, from.resume())?;
                let target = graph.add(next, &mut self.words);
                graph.targets.push(target);
                return Ok(None);
            }
            _ => {}
        }
        let summary = self.summary(active, stop)?;
        for (exit, outcomes) in &summary.exits {
            let exit = &stops[*exit];
            let Some(effects) = &exit.passed_on else {
                for (written, _) in outcomes.iter() {
                    active.unpack(&from.carried, state);
                    Effect::apply_all(&exit.effects, written, &mut active.frame)?;
                    let next = self.run(active, exit.resume())?;
                    let target = graph.add(next, &mut self.words);
                    graph.targets.push(target);
                }
                continue;
            };
            active.unpack(&from.carried, state);
            let next = self.run(active, exit.resume())?;
            let unchanged = smallvec::SmallVec::<[Word; 16]>::from_slice(&self.words);
            for (written, _) in outcomes.iter() {
                self.words.copy_from_slice(&unchanged);
                Effect::apply_all(effects, written, &mut self.words)?;
                let target = graph.add(next, &mut self.words);
                graph.targets.push(target);
            }
        }
        Ok(Some(summary))
    }

    /// Turns the probability that enters each state of a circle into how often that state is visited, on average.
    fn count_visits(
        &mut self,
        graph: &Graph<A::Weight>,
        circle: &[usize],
        places: &[(usize, usize)],
        reached: &mut [Option<A::Weight>],
    ) -> Result<(), Fault> {
        // Row and column 0 are the world outside. Adding up the ways out, rather than subtracting from 1, keeps floating
        // point accurate.
        let (size, certain) = (circle.len() + 1, self.arithmetic.one());
        let mut flows: Vec<Option<A::Weight>> = vec![None; size * size];
        for (row, &node) in (1..).zip(circle) {
            flows[row] = reached[node].take();
            for (target, chance) in graph.edges(node, &certain) {
                let (number, at) = places[target];
                let column = if number == places[node].0 { at + 1 } else { 0 };
                self.gather(&mut flows[row * size + column], chance, &certain);
            }
            for lost in graph.losses(node).into_iter().flat_map(Losses::iter) {
                self.gather(&mut flows[row * size], lost, &certain);
            }
        }
        let mut work = size * size / 8;
        for last in (1..size).rev() {
            let (rows, own) = flows.split_at_mut(last * size);
            let Some(onward) = self.arithmetic.sum(own[..last].iter().flatten()) else {
                continue;
            };
            for row in rows.chunks_mut(size) {
                let Some(inflow) = &row[last] else { continue };
                let visits = self.arithmetic.quotient(inflow, &onward);
                for (sum, chance) in row.iter_mut().zip(&own[..last]) {
                    chance
                        .iter()
                        .for_each(|chance| self.gather(sum, &visits, chance));
                }
                row[last] = Some(visits);
                work += 1 + last / 8;
            }
        }
        for (column, &node) in (1..).zip(circle) {
            let mut visits = flows[column].take();
            for (row, &earlier) in (1..column).zip(circle) {
                if let (Some(own), Some(each)) = (&reached[earlier], &flows[row * size + column]) {
                    self.gather(&mut visits, own, each);
                }
            }
            reached[node] = visits;
        }
        self.check_work(work)
    }

    #[inline]
    fn gather(&mut self, sum: &mut Option<A::Weight>, first: &A::Weight, second: &A::Weight) {
        match sum {
            Some(sum) => self.arithmetic.add_product(sum, first, second),
            None => *sum = Some(self.arithmetic.product(first, second)),
        }
    }
}
