//! Builds the graph by running the machine from each state, down every face and every option.
//!
//! A state is a pause, the words that are still to be looked at, and the calls that wait for it. Whatever lies between
//! questions and asks none itself, such as a roll, a call or a whole loop, is one step that the odds solver works out.

use std::rc::Rc;

use indexmap::IndexMap;

use super::game::{CUT, ENDLESS, Game, Kind, START, TOO_DEEP};
use super::meter::Meter;
use super::number::Number;
use super::sides::Sides;
use super::totals::{self, AtPause, Split, Use};
use crate::base::limits::CALL_DEPTH;
use crate::base::{Fault, Monitor};
use crate::compile::executable::{Code, Stored};
use crate::compile::ir::{Action, Asking, Sequences, Site, Slot, Word};
use crate::compile::operations::overflow;
use crate::run::eval::Halt;
use crate::run::odds::pause_plan::{self, Effect, PausePlan};
use crate::run::odds::solver::{Activation, Solver};
use crate::run::odds::states::Loss;
use crate::run::odds::weight::Arithmetic;

/// Going round a loop makes a state only after this many turns in a row, which is enough to find a circle.
const TURNS_WITHOUT_STATE: usize = 64;
/// The work of following one edge, in the solver's units.
const EDGE_WORK: usize = 4;
/// A state or a waiting call starts with its caller, its variant and its pause.
const HEAD: usize = 3;
/// The first word of a state in which the program has ended. The second is why a call was forbidden.
const ENDED: Word = -1;
const NO_CALLER: usize = 0;
/// The program's outputs start with whether `given` held and that reason.
const FIRST_VALUE_WORD: usize = 2;

pub struct Explorer<'a, N: Number> {
    pub solver: Solver<'a, N::Weights>,
    pub game: Game<N>,
    pub sides: Sides<'a>,
    /// The most probability that a call without questions has lost to deep recursion.
    pub too_deep: f64,
    monitor: &'a Monitor,
    actives: Vec<Activation<'a>>,
    /// A routine has a variant for each way in which its outputs are used.
    variants: IndexMap<(usize, Vec<Use>), Rc<[AtPause]>>,
    states: Sequences,
    callers: Sequences,
    depths: Vec<i64>,
    /// Scratch: a state's words, and the edges from one state.
    words: Vec<Word>,
    edges: Vec<(usize, Word, N)>,
}

/// Where a run is.
#[derive(Clone, Copy)]
struct Spot {
    caller: usize,
    variant: usize,
    routine: usize,
}

/// A state that waits at a pause.
pub struct Paused<'s, 'a> {
    pub code: &'a Code,
    pub at: usize,
    pub slots: &'s [Slot],
    pub words: &'s [Word],
}

impl<'a> Paused<'_, 'a> {
    pub fn op(&self) -> Option<&'a Stored> {
        self.code.ops[self.at + 1].as_ref()
    }

    pub fn column(&self, slot: Slot) -> Option<usize> {
        self.slots.iter().position(|&own| own == slot)
    }

    /// Of a slot that the operation reads.
    pub fn word(&self, slot: Slot) -> Word {
        let column = self.column(slot);
        column.map_or(self.code.frame[slot as usize], |column| self.words[column])
    }
}

impl<'a, N: Number> Explorer<'a, N> {
    pub fn new(
        solver: Solver<'a, N::Weights>,
        plans: &'a [PausePlan],
        sides: Sides<'a>,
        monitor: &'a Monitor,
    ) -> Result<Self, Fault> {
        let codes = &solver.machine.executable.routines;
        let activate = |(routine, code): (usize, &'a Code)| Activation {
            routine,
            code,
            stops: &plans[routine].stops,
            frame: code.frame.clone(),
        };
        let mut this = Self {
            actives: codes.iter().enumerate().map(activate).collect(),
            solver,
            game: Game {
                kinds: vec![Kind::Chance, Kind::Cut, Kind::Chance, Kind::Frontier],
                ends: Vec::new(),
                targets: Vec::new(),
                gains: Vec::new(),
                chances: Vec::new(),
            },
            sides,
            too_deep: 0.0,
            monitor,
            variants: IndexMap::new(),
            states: Sequences::default(),
            callers: Sequences::default(),
            depths: vec![0],
            words: Vec::new(),
            edges: Vec::new(),
        };
        this.callers.insert(&[]);
        for fixed in [START, CUT, ENDLESS, TOO_DEEP] {
            this.states.insert(&[fixed as Word]);
        }
        let mut outputs = vec![Use::Times(1); codes[0].outputs.len()];
        outputs[..FIRST_VALUE_WORD].fill(Use::Inspected);
        let spot = this.enter(NO_CALLER, 0, outputs)?;
        this.follow(spot, 0, 0, N::whole(1))?;
        this.add_edges();
        this.game.ends.resize(TOO_DEEP + 1, this.game.targets.len());
        Ok(this)
    }

    /// Follows states, nearest first, until there are no more or `most` have been followed. Returns whether there are none.
    pub fn explore(&mut self, most: usize) -> Result<bool, Fault> {
        let mut own = Vec::new();
        while self.game.ends.len() < self.game.len().min(most) {
            let state = self.game.ends.len();
            own.clear();
            own.extend_from_slice(self.states.get(state));
            if self.game.kinds[state] != Kind::End {
                self.game.kinds[state] = self.take_up(&own)?;
            }
            let work = self.edges.len() * (EDGE_WORK + own.len() / 8);
            if self.game.kinds[state] == Kind::Chance {
                self.merge_edges();
            }
            self.add_edges();
            let extent = (self.game.len(), self.size());
            if self.solver.is_past_limits(work, extent)? {
                return Err(self.too_large());
            }
        }
        Ok(self.game.ends.len() == self.game.len())
    }

    /// Does some work on the graph, which counts towards the limits.
    pub fn measured<T>(
        &mut self,
        work: impl FnOnce(&Self, &mut Meter<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (spent, most_states) = (self.solver.cost(), self.solver.bounds.most_states);
        let mut meter = Meter::new(spent, self.game.len(), most_states, self.monitor);
        let done = work(self, &mut meter);
        self.solver.other_cost += meter.spent - spent;
        done
    }

    /// Roughly the memory in use, in words.
    fn size(&self) -> usize {
        self.game.size() + self.states.size() + self.callers.size()
    }

    pub fn paused(&self, state: usize) -> Option<Paused<'_, 'a>> {
        let (head, words) = self.states.get(state).split_at_checked(HEAD)?;
        let ((routine, _), pauses) = self.variants.get_index(head[1] as usize)?;
        let (active, stop) = (&self.actives[*routine], head[2] as usize);
        Some(Paused {
            code: active.code,
            at: active.stops[stop].at,
            slots: &pauses[stop].before.kept,
            words,
        })
    }

    pub fn site(&self, state: usize) -> Site {
        match self.paused(state) {
            Some(paused) => paused.code.site(paused.at + 1),
            None => self.solver.endless_loop.unwrap_or_default(),
        }
    }

    /// For a state in which the program has ended, the text that says why a call was forbidden, or 0.
    pub fn reason(&self, state: usize) -> Word {
        self.states.get(state)[1]
    }

    /// Blames the pause at which most states wait.
    fn too_large(&mut self) -> Fault {
        let all = || (0..self.states.len()).map(|state| self.states.get(state));
        let mut counts = IndexMap::<&[Word], usize>::new();
        for place in all().filter_map(|state| state.get(1..HEAD)) {
            *counts.entry(place).or_default() += 1;
        }
        let Some((&place, _)) = counts.iter().max_by_key(|(_, count)| **count) else {
            return crate::run::odds::refusal::too_long();
        };
        let (spot, stop) = (self.spot(0, place[0]), place[1] as usize);
        let there = all().filter(|state| state.get(1..HEAD) == Some(place));
        self.solver.too_large(
            &self.actives[spot.routine],
            stop,
            (stop, &self.variants[spot.variant][stop].before.kept),
            there.map(|state| &state[HEAD..]),
        )
    }

    fn spot(&self, caller: Word, variant: Word) -> Spot {
        let variant = variant as usize;
        Spot {
            caller: caller as usize,
            variant,
            routine: self.variants.get_index(variant).map_or(0, |(key, _)| key.0),
        }
    }

    fn enter(&mut self, caller: usize, routine: usize, outputs: Vec<Use>) -> Result<Spot, Fault> {
        let (active, known) = (&self.actives[routine], self.variants.len());
        let entry = self.variants.entry((routine, outputs));
        let variant = entry.index();
        entry.or_insert_with_key(|(_, outputs)| {
            totals::find(active.code, active.stops, outputs).into()
        });
        if variant == known {
            self.solver.check_work(8 * active.code.instructions.len())?;
        }
        Ok(Spot {
            caller,
            variant,
            routine,
        })
    }

    /// Finds the edges from a state.
    fn take_up(&mut self, state: &[Word]) -> Result<Kind, Fault> {
        let (spot, number) = (self.spot(state[0], state[1]), state[2] as usize);
        let pauses = self.variants[spot.variant].clone();
        let (pause, words) = (&pauses[number], &state[HEAD..]);
        let active = &mut self.actives[spot.routine];
        unpack(active, &pause.before, words);
        let (stops, stop) = (active.stops, &active.stops[number]);
        let is_draw = matches!(stop.kind, pause_plan::Kind::Draw);
        let op = active.code.ops[stop.at + 1].as_ref().filter(|_| is_draw);
        let routines = &self.solver.machine.executable.routines;
        match op.map(|op| (op, &op.action)) {
            Some((op, Action::Ask(asking))) => {
                let [usual, _, side, texts] =
                    [0, 1, 2, 3].map(|at| active.frame[op.inputs[at] as usize]);
                let machine = &self.solver.machine;
                let decides = (self.sides.decides(side, op.site, &machine.store.heap))
                    .map_err(|fault| machine.executable.locate(fault, op.site))?;
                let options = match asking {
                    _ if !decides => usual..usual + 1,
                    Asking::YesOrNo => 0..2,
                    _ => 0..machine.store.heap.length(texts) as Word,
                };
                for option in options {
                    let active = &mut self.actives[spot.routine];
                    unpack(active, &pause.before, words);
                    Effect::apply_all(&stop.effects, &[option], &mut active.frame)?;
                    self.follow(spot, stop.resume(), 0, N::whole(1))?;
                }
                if decides {
                    return Ok(Kind::Question {
                        usual: usual as u32,
                    });
                }
            }
            Some((op, &Action::Call { routine, deeper }))
                if routines[routine].renumbered.is_some() =>
            {
                let depth = self.depths[spot.caller] + deeper;
                if depth > CALL_DEPTH {
                    self.edges.push((TOO_DEEP, 0, N::whole(1)));
                    return Ok(Kind::Chance);
                }
                let mut inputs = Vec::new();
                active.pack(&op.inputs, &mut inputs);
                let gain = self.pack(spot, number, &pause.across)?;
                let caller = self.callers.insert(&self.words);
                self.depths.resize(self.callers.len(), depth);
                let callee = self.enter(caller, routine, pause.outputs.clone())?;
                self.actives[routine].frame = routines[routine].frame_with(&inputs);
                self.follow(callee, 0, gain, N::whole(1))?;
            }
            _ if matches!(stop.kind, pause_plan::Kind::Again) => {
                self.follow(spot, stop.resume(), 0, N::whole(1))?
            }
            _ => {
                let summary = self.solver.summary(active, number)?;
                for (exit, outcomes) in &summary.exits {
                    for (written, weight) in outcomes.iter() {
                        let active = &mut self.actives[spot.routine];
                        unpack(active, &pause.before, words);
                        Effect::apply_all(&stops[*exit].effects, written, &mut active.frame)?;
                        let chance = N::from_chance(self.solver.arithmetic.chance(weight));
                        self.follow(spot, stops[*exit].resume(), 0, chance)?;
                    }
                }
                for (loss, weight) in summary.losses.each() {
                    let chance = self.solver.arithmetic.chance(weight);
                    if loss == Loss::TooDeep {
                        self.too_deep = self.too_deep.max(chance.p);
                    }
                    let target = if loss == Loss::Endless { ENDLESS } else { CUT };
                    self.edges.push((target, 0, N::from_chance(chance)));
                }
            }
        }
        Ok(Kind::Chance)
    }

    /// Runs the frame to the next state, and adds an edge to that.
    fn follow(
        &mut self,
        mut spot: Spot,
        mut at: usize,
        gain: Word,
        chance: N,
    ) -> Result<(), Fault> {
        let mut turns = 0;
        let (kind, more) = loop {
            let active = &mut self.actives[spot.routine];
            match self
                .solver
                .machine
                .run(active.code, &mut active.frame, at)?
            {
                Halt::Paused(number) => {
                    let (number, stop) = (number as usize, &active.stops[number as usize]);
                    if matches!(stop.kind, pause_plan::Kind::Again) && turns < TURNS_WITHOUT_STATE {
                        (at, turns) = (stop.resume(), turns + 1);
                        continue;
                    }
                    let pauses = self.variants[spot.variant].clone();
                    break (
                        Kind::Frontier,
                        self.pack(spot, number, &pauses[number].before)?,
                    );
                }
                Halt::Ended => {
                    self.words.clear();
                    active.pack(&active.code.outputs, &mut self.words);
                    if spot.caller == NO_CALLER {
                        // Of a roll, only the total is not 0.
                        let value = self.words.drain(FIRST_VALUE_WORD..).sum();
                        self.words[0] = ENDED;
                        break (Kind::End, value);
                    }
                    let (head, words) = self.callers.get(spot.caller).split_at(HEAD);
                    spot = self.spot(head[0], head[1]);
                    let (active, number) = (&mut self.actives[spot.routine], head[2] as usize);
                    unpack(active, &self.variants[spot.variant][number].across, words);
                    let stop = &active.stops[number];
                    Effect::apply_all(&stop.effects, &self.words, &mut active.frame)?;
                    at = stop.resume();
                }
            }
        };
        self.solver.work += turns as u64;
        let target = self.states.insert(&self.words);
        self.game.kinds.resize(self.states.len(), kind);
        let gain = gain.checked_add(more).ok_or_else(overflow)?;
        self.edges.push((target, gain, chance));
        Ok(())
    }

    /// Puts the frame's state in `self.words`, and returns what its running totals add to the value.
    fn pack(&mut self, spot: Spot, pause: usize, split: &Split) -> Result<Word, Fault> {
        let active = &self.actives[spot.routine];
        self.words.clear();
        (self.words).extend([spot.caller, spot.variant, pause].map(|number| number as Word));
        active.pack(&split.kept, &mut self.words);
        let add = |gain: Word, &(slot, times): &(Slot, Word)| {
            gain.checked_add(active.frame[slot as usize].checked_mul(times)?)
        };
        split.shed.iter().try_fold(0, add).ok_or_else(overflow)
    }

    fn merge_edges(&mut self) {
        self.edges.sort_by_key(|&(target, gain, _)| (target, gain));
        self.edges.dedup_by(|(target, gain, chance), earlier| {
            let is_same = (*target, *gain) == (earlier.0, earlier.1);
            is_same.then(|| earlier.2.add(chance)).is_some()
        });
    }

    fn add_edges(&mut self) {
        for (target, gain, chance) in self.edges.drain(..) {
            self.game.targets.push(target);
            self.game.gains.push(gain);
            self.game.chances.push(chance);
        }
        self.game.ends.push(self.game.targets.len());
    }
}

fn unpack(active: &mut Activation<'_>, split: &Split, words: &[Word]) {
    active.unpack(&split.kept, words);
    for &(slot, _) in &split.shed {
        active.frame[slot as usize] = 0;
    }
}
