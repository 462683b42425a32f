//! Solves a loop that may never end, as a Markov chain of the states at its start.
//!
//! All states take their turns together until one state comes up again. After that, one turn from each state is
//! solved once and remembered. If the loop keeps no running total, the chain is then solved exactly. Otherwise it is
//! followed turn by turn until the probability that is left is too small to matter.

use super::graph::components;
use super::pause_plan::{Effect, Region};
use super::solver::{Activation, Solver};
use super::states::{Loss, Losses, States, Summary, Waiting};
use super::weight::Arithmetic;
use crate::base::limits::LOOP_TURNS;
use crate::base::{Code, Fault};
use crate::compile::ir::{Sequences, Word};
use crate::compile::operations::too_many_turns;

/// A loop that has never come back to a state may well end by itself, so it is not cut before this many turns.
const PATIENCE: i64 = 1000;
/// Listing all the states of a chain stops at this many, since there may be infinitely many.
const MOST_FORESEEN: usize = 20_000;
/// A turn with this many outcomes is probably several rolls, one after the other.
const WIDE_TURN: usize = 48;

pub struct Chain<'r, W> {
    pub stop: usize,
    turn: &'r Region,
    /// The exit that goes on to the next turn.
    again: usize,
    keys: Sequences,
    pub turns: Vec<Option<Turn<W>>>,
    size: usize,
    /// The states before this one have been taken up.
    taken_up: usize,
    /// Whether some turn has led to one of those.
    has_returned: bool,
    has_cycle: bool,
    is_endless: Vec<bool>,
}

/// One turn from one state.
pub struct Turn<W> {
    pub targets: Vec<usize>,
    pub chances: Vec<W>,
    /// For each target in turn, what each total gains.
    gains: Vec<Word>,
    pub leaving: Summary<W>,
}

impl<W> Chain<'_, W> {
    pub fn components(&self) -> Vec<Vec<usize>> {
        components(self.keys.len(), |node| {
            self.turns[node].as_ref().map_or(&[], |turn| &turn.targets)
        })
    }

    /// Finds cycles, and the states from which the loop can never end, among those taken up so far.
    fn find_endless_states(&mut self) {
        self.is_endless = vec![true; self.keys.len()];
        for component in self.components().into_iter().rev() {
            let can_end = |&node: &usize| {
                self.turns[node].as_ref().is_none_or(|turn| {
                    // Probability that was cut from an explosion does not count as leaving the loop.
                    let leaves = !turn.leaving.exits.is_empty()
                        || turn.leaving.losses.get(Loss::TooDeep).is_some();
                    leaves
                        || turn.targets.is_empty()
                        || turn.targets.iter().any(|&target| !self.is_endless[target])
                })
            };
            let is_endless = !component.iter().any(can_end);
            component
                .iter()
                .for_each(|&node| self.is_endless[node] = is_endless);
            self.has_cycle |= component.len() > 1
                || self.turns[component[0]]
                    .as_ref()
                    .is_some_and(|turn| turn.targets.contains(&component[0]));
        }
    }

    pub fn is_endless(&self, node: usize) -> bool {
        self.is_endless.get(node) == Some(&true)
    }

    fn node(&mut self, key: &[Word]) -> usize {
        let node = self.keys.insert(key);
        self.turns.resize_with(self.keys.len(), || None);
        self.has_returned |= node < self.taken_up;
        node
    }

    /// The node of a state that goes on to the next turn, and then its totals.
    fn enter(&mut self, active: &mut Activation<'_>, carried: &[Word], words: &mut Vec<Word>) {
        active.unpack(&active.stops[self.again].carried, carried);
        words.clear();
        active.pack(&self.turn.key, words);
        let node = self.node(words);
        words.clear();
        words.push(node as Word);
        active.pack(&self.turn.totals, words);
    }
}

impl<'a, A: Arithmetic> Solver<'a, A> {
    /// The whole loop, from the key in the frame.
    pub fn repeat(
        &mut self,
        active: &mut Activation<'a>,
        stop: usize,
        turn: &Region,
        again: usize,
    ) -> Result<Summary<A::Weight>, Fault> {
        let (keys, turns, is_endless) = Default::default();
        let mut chain = Chain {
            stop,
            turn,
            again,
            keys,
            turns,
            size: 0,
            taken_up: 0,
            has_returned: false,
            has_cycle: false,
            is_endless,
        };
        let mut start = Vec::new();
        active.pack(&turn.key, &mut start);
        chain.node(&start);
        match self.follow(active, &mut chain) {
            Err(fault) if self.deserves_blame(&fault, chain.keys.len()) => {
                Err(self.too_long_a_chain(active, &chain))
            }
            followed => followed,
        }
    }

    /// From the chain's first state.
    fn follow(
        &mut self,
        active: &mut Activation<'a>,
        chain: &mut Chain<'_, A::Weight>,
    ) -> Result<Summary<A::Weight>, Fault> {
        let (turn, again) = (chain.turn, chain.again);
        // A state is its node, and then the totals.
        let mut current = States::default();
        current.add(
            &vec![0; 1 + turn.totals.len()],
            self.arithmetic.one(),
            &mut self.arithmetic,
        );

        let (mut exits, mut losses, site) = (
            Waiting::default(),
            Losses::default(),
            active.code.site(active.stops[again].at + 1),
        );
        let (mut may_solve, mut was_slight, first_work) =
            (turn.totals.is_empty(), false, self.work);
        for count in 1.. {
            if may_solve && chain.has_returned {
                may_solve = false;
                if self.has_wide_turns(active, chain)? {
                    let start = self.at_end_of_turn(active, chain, &current);
                    if self.solve_stepwise(active, again, &start, &mut exits, &mut losses)? {
                        break;
                    }
                }
                if self.foresee(active, chain)?
                    && self.eliminate(active, chain, &current, &mut exits, &mut losses)?
                {
                    break;
                }
            }
            let is_slight = current
                .weights
                .iter()
                .map(|weight| self.arithmetic.approximate(weight))
                .sum::<f64>()
                < self.bounds.cutoff;
            if chain.has_returned && ((count as u64).is_power_of_two() || is_slight != was_slight) {
                chain.find_endless_states();
            }
            was_slight = is_slight;
            chain.taken_up = chain.keys.len();
            if !chain.has_returned && !is_slight && count <= PATIENCE {
                current =
                    self.take_turn_together(active, chain, &current, &mut exits, &mut losses)?;
                if current.len() == 0 {
                    break;
                }
                continue;
            }
            let gives_up = is_slight
                && (chain.has_cycle
                    || count > PATIENCE
                    || self.work - first_work > self.most_work() / 16);
            // If only a negligible probability is left, an error such as an overflow is ignored and that probability cut off.
            let ready = if gives_up {
                Ok(())
            } else {
                current
                    .iter()
                    .try_for_each(|(state, _)| self.solve_turn(active, chain, state[0] as usize))
            };
            if gives_up
                || (is_slight
                    && ready
                        .as_ref()
                        .is_err_and(|fault| fault.code != Code::Interrupted))
            {
                self.arithmetic
                    .sum(current.weights.iter())
                    .into_iter()
                    .for_each(|left| losses.add(Loss::Cut, left, &mut self.arithmetic));
                break;
            }
            ready?;
            if count > LOOP_TURNS + 1 {
                return Err(self.machine.executable.locate(too_many_turns(), site));
            }
            current = self.take_turn(active, chain, &current, &mut exits, &mut losses)?;
            if current.len() == 0 {
                break;
            }
        }
        if losses.get(Loss::Endless).is_some() {
            self.endless_loop.get_or_insert(site);
        }
        Ok(Summary {
            exits: exits.0,
            losses,
        }
        .aligned(&mut self.arithmetic))
    }

    /// Whether the first turn has so many outcomes that the loop is better solved a step at a time.
    fn has_wide_turns(
        &mut self,
        active: &mut Activation<'a>,
        chain: &mut Chain<'_, A::Weight>,
    ) -> Result<bool, Fault> {
        // Fractions grow long when each small circle is divided out on its own.
        if A::IS_EXACT {
            return Ok(false);
        }
        self.solve_turn(active, chain, 0)?;
        let first = chain.turns[0].as_ref();
        Ok(first.is_some_and(|turn| turn.targets.len() >= WIDE_TURN))
    }

    /// The states of a loop without totals, in the words that they have at the end of a turn.
    fn at_end_of_turn(
        &mut self,
        active: &mut Activation<'a>,
        chain: &Chain<'_, A::Weight>,
        current: &States<A::Weight>,
    ) -> States<A::Weight> {
        let (mut states, mut words) = (States::default(), Vec::new());
        for (state, weight) in current.iter() {
            active.unpack(&chain.turn.key, chain.keys.get(state[0] as usize));
            words.clear();
            active.pack(&active.stops[chain.again].carried, &mut words);
            states.add(&words, weight.clone(), &mut self.arithmetic);
        }
        states
    }

    fn solve_turn(
        &mut self,
        active: &mut Activation<'a>,
        chain: &mut Chain<'_, A::Weight>,
        node: usize,
    ) -> Result<(), Fault> {
        if chain.turns[node].is_some() {
            return Ok(());
        }
        active.unpack(&chain.turn.key, chain.keys.get(node));
        let mut leaving = self.region(active, chain.stop, chain.turn)?;
        chain.size += leaving.size();
        let mut onward = leaving
            .exits
            .iter()
            .position(|(exit, _)| *exit == chain.again)
            .map(|at| leaving.exits.remove(at).1)
            .unwrap_or_default();
        let (mut targets, mut gains, mut words) =
            (Vec::with_capacity(onward.len()), Vec::new(), Vec::new());
        for (carried, _) in onward.iter() {
            chain.enter(active, carried, &mut words);
            targets.push(words[0] as usize);
            gains.extend_from_slice(&words[1..]);
        }
        self.arithmetic.shrink(&mut onward.weights);
        chain.turns[node] = Some(Turn {
            targets,
            chances: onward.weights,
            gains,
            leaving,
        });
        self.check_chain(active, chain, 0, (0, 0))
    }

    pub fn check_chain(
        &mut self,
        active: &Activation<'a>,
        chain: &Chain<'_, A::Weight>,
        work: usize,
        (states, words): (usize, usize),
    ) -> Result<(), Fault> {
        match self.is_past_limits(
            work,
            (
                states + chain.keys.len(),
                words + chain.size + 24 * chain.keys.len(),
            ),
        )? {
            true => Err(self.too_long_a_chain(active, chain)),
            false => Ok(()),
        }
    }

    fn too_long_a_chain(&mut self, active: &Activation<'a>, chain: &Chain<'_, A::Weight>) -> Fault {
        let keys = (0..chain.keys.len()).map(|node| chain.keys.get(node));
        self.too_large(active, chain.stop, (chain.stop, &chain.turn.key), keys)
    }

    /// Solves a turn from every state that the loop can reach. Returns whether that could be done.
    fn foresee(
        &mut self,
        active: &mut Activation<'a>,
        chain: &mut Chain<'_, A::Weight>,
    ) -> Result<bool, Fault> {
        let most_work = self.work + self.most_work() / 4;
        let mut node = 0;
        while node < chain.keys.len() {
            match self.solve_turn(active, chain, node) {
                Err(fault) if fault.code == Code::Interrupted => return Err(fault),
                Ok(()) if chain.keys.len() <= MOST_FORESEEN && self.work <= most_work => node += 1,
                _ => return Ok(false),
            }
        }
        chain.find_endless_states();
        Ok(true)
    }

    /// One turn for all the states at once, remembering nothing.
    fn take_turn_together(
        &mut self,
        active: &mut Activation<'a>,
        chain: &mut Chain<'_, A::Weight>,
        current: &States<A::Weight>,
        exits: &mut Waiting<A::Weight>,
        losses: &mut Losses<A::Weight>,
    ) -> Result<States<A::Weight>, Fault> {
        let (mut waiting, mut next, mut words) =
            (Waiting::default(), States::default(), Vec::new());
        for (state, weight) in current.iter() {
            active.unpack(&chain.turn.key, chain.keys.get(state[0] as usize));
            active.unpack(&chain.turn.totals, &state[1..]);
            self.advance(
                active,
                active.stops[chain.stop].resume(),
                weight.clone(),
                &mut waiting,
            )?;
            self.check_chain(active, chain, 4, waiting.extent())?;
        }
        let turn = self.settle(active, waiting)?;
        losses.include(&turn.losses, &self.arithmetic.one(), &mut self.arithmetic);
        for (exit, states) in &turn.exits {
            for (carried, weight) in states.iter() {
                if *exit == chain.again {
                    chain.enter(active, carried, &mut words);
                    next.add(&words, weight.clone(), &mut self.arithmetic);
                } else {
                    exits
                        .at(*exit)
                        .add(carried, weight.clone(), &mut self.arithmetic);
                }
            }
        }
        self.check_chain(active, chain, 0, exits.extent())?;
        Ok(next)
    }

    fn take_turn(
        &mut self,
        active: &mut Activation<'a>,
        chain: &Chain<'_, A::Weight>,
        current: &States<A::Weight>,
        exits: &mut Waiting<A::Weight>,
        losses: &mut Losses<A::Weight>,
    ) -> Result<States<A::Weight>, Fault> {
        let (mut next, mut words, width) = (States::default(), Vec::new(), chain.turn.totals.len());
        for (state, weight) in current.iter() {
            let (node, totals) = (state[0] as usize, &state[1..]);
            let Some(turn) = chain.turns[node]
                .as_ref()
                .filter(|_| !chain.is_endless(node))
            else {
                losses.add(Loss::Endless, weight.clone(), &mut self.arithmetic);
                continue;
            };
            for (at, (&target, chance)) in turn.targets.iter().zip(&turn.chances).enumerate() {
                words.clear();
                words.push(target as Word);
                for (total, gain) in totals.iter().zip(&turn.gains[at * width..]) {
                    words.push(
                        total
                            .checked_add(*gain)
                            .ok_or_else(crate::compile::operations::overflow)?,
                    );
                }
                next.add_product(&words, weight, chance, &mut self.arithmetic);
            }
            for (exit, outcomes) in &turn.leaving.exits {
                let stop = &active.stops[*exit];
                for (written, chance) in outcomes.iter() {
                    active.unpack(&chain.turn.totals, totals);
                    Effect::apply_all(&stop.effects, written, &mut active.frame)?;
                    words.clear();
                    active.pack(&stop.carried, &mut words);
                    exits
                        .at(*exit)
                        .add_product(&words, weight, chance, &mut self.arithmetic);
                }
            }
            losses.include(&turn.leaving.losses, weight, &mut self.arithmetic);
            let effort = turn
                .chances
                .first()
                .map_or(1, |chance| Self::effort(weight, chance));
            let (ended, size) = exits.extent();
            self.check_chain(
                active,
                chain,
                4 + effort * (turn.targets.len() + turn.leaving.size() / 8) / 2,
                (next.len() + ended, next.size() + size),
            )?;
        }
        Ok(next)
    }
}
