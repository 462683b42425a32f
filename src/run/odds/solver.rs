//! Follows every state through a routine with its probability, remembering the results of calls and regions.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::countdown::HeldBack;
use super::pause_plan::{Kind, PausePlan, Region, Stop};
use super::refusal::Excess;
use super::states::{Loss, Losses, Summary, Waiting};
use super::weight::Arithmetic;
use super::{cost, refusal};
use crate::base::limits::{ODDS_STATES, deeper};
use crate::base::{Fault, Monitor, Progress};
use crate::compile::executable::{Code, Executable};
use crate::compile::ir::{Site, Slot, Word};
use crate::dice::Faces;
use crate::run::eval::{Machine, Warnings};

/// Units of work allowed for each state of the state limit.
const WORK_PER_STATE: u64 = 24;
/// The cost between two reports of progress.
const REPORT_EVERY: u64 = cost::STEP << 15;
/// Words of memory allowed for each state of the limit: for states that wait, and for remembered results of calls.
const WORDS_PER_STATE: u64 = 8;
const REMEMBERED_WORDS_PER_STATE: usize = 2;
/// Words of memory allowed for each state of the limit, counting denominators and all the regions that are under way.
const ALL_WORDS_PER_STATE: u64 = 18;
/// The fixed cost of visiting a pause.
const VISIT_WORK: u64 = 8;

/// How far one attempt follows explosions, loops and recursion, and how large it may grow.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub cutoff: f64,
    pub depth: i64,
    pub most_states: usize,
    /// The cost of the attempts before this one.
    pub spent: u64,
}

pub struct Solver<'a, A: Arithmetic> {
    pub machine: Machine<'a, Warnings>,
    pub arithmetic: A,
    pub bounds: Bounds,
    /// The first loop that was found never to end.
    pub endless_loop: Option<Site>,
    pub work: u64,
    /// The cost of all that `work` and the arithmetic do not count.
    pub other_cost: u64,
    /// The words of the states that wait outside the region that is being solved.
    pub outer_words: usize,
    /// How many states the last refusal was about. A place around it that has more takes the blame.
    pub blamed: usize,
    next_report: u64,
    plans: &'a [PausePlan],
    monitor: &'a Monitor,
    /// By routine, pause, call depth (or 0 where that makes no difference) and the words read.
    summaries: FxHashMap<Box<[Word]>, Rc<Summary<A::Weight>>>,
    remembered_words: usize,
    /// Scratch for the words of one state.
    pub words: Vec<Word>,
}

/// A routine that is being solved.
pub struct Activation<'a> {
    pub routine: usize,
    pub code: &'a Code,
    pub stops: &'a [Stop],
    /// Scratch: a state is unpacked into it each time that it is taken up.
    pub frame: Vec<Word>,
}

impl Activation<'_> {
    #[inline]
    pub fn unpack(&mut self, slots: &[Slot], words: &[Word]) {
        slots
            .iter()
            .zip(words)
            .for_each(|(&slot, &word)| self.frame[slot as usize] = word);
    }

    #[inline]
    pub fn pack(&self, slots: &[Slot], words: &mut Vec<Word>) {
        words.extend(slots.iter().map(|&slot| self.frame[slot as usize]));
    }
}

impl<'a, A: Arithmetic> Solver<'a, A> {
    pub fn new(
        executable: &'a Executable<'a>,
        plans: &'a [PausePlan],
        arithmetic: A,
        bounds: Bounds,
        monitor: &'a Monitor,
    ) -> Self {
        let machine = Machine::new(executable, Faces::default(), Warnings::default(), monitor);
        let (summaries, words) = Default::default();
        Self {
            machine,
            arithmetic,
            bounds,
            endless_loop: None,
            work: 0,
            other_cost: bounds.spent,
            outer_words: 0,
            blamed: 0,
            next_report: bounds.spent + REPORT_EVERY,
            plans,
            monitor,
            summaries,
            remembered_words: 0,
            words,
        }
    }

    pub fn routine(
        &mut self,
        routine: usize,
        inputs: &[Word],
    ) -> Result<Summary<A::Weight>, Fault> {
        let code = &self.machine.executable.routines[routine];
        self.explore(
            &mut Activation {
                routine,
                code,
                stops: &self.plans[routine].stops,
                frame: code.frame_with(inputs),
            },
            0,
        )
    }

    /// One pass through the region that begins at a pause, from the key in the frame.
    pub fn region(
        &mut self,
        active: &mut Activation<'a>,
        stop: usize,
        region: &Region,
    ) -> Result<Summary<A::Weight>, Fault> {
        region
            .totals
            .iter()
            .for_each(|&total| active.frame[total as usize] = 0);
        self.explore(active, active.stops[stop].at + 1)
    }

    /// Follows the state in the frame from `start` until all its branches have left the region.
    fn explore(
        &mut self,
        active: &mut Activation<'a>,
        start: usize,
    ) -> Result<Summary<A::Weight>, Fault> {
        let mut waiting = Waiting::default();
        self.advance(active, start, self.arithmetic.one(), &mut waiting)?;
        Ok(self.settle(active, waiting)?.aligned(&mut self.arithmetic))
    }

    /// Taking up the earliest pause first lets every state that can reach a pause merge there before any goes on.
    pub fn settle(
        &mut self,
        active: &mut Activation<'a>,
        mut waiting: Waiting<A::Weight>,
    ) -> Result<Summary<A::Weight>, Fault> {
        let (mut losses, stops) = (Losses::default(), active.stops);
        let mut held_back = HeldBack::new();
        while let Some((stop, states)) = held_back.next(&mut waiting, stops, &mut self.arithmetic) {
            self.work += VISIT_WORK;
            let held = states.size() + waiting.extent().1 + held_back.size();
            self.outer_words += held;
            let taken = deeper(|| self.take_up(active, stop, &states, &mut waiting, &mut losses));
            self.outer_words -= held;
            taken?;
        }
        Ok(Summary {
            exits: waiting.0,
            losses,
        })
    }

    /// What follows from a pause, for the state in the frame.
    pub fn summary(
        &mut self,
        active: &mut Activation<'a>,
        number: usize,
    ) -> Result<Rc<Summary<A::Weight>>, Fault> {
        const DEPTH: usize = 2;
        let stop = &active.stops[number];
        let read = match (&stop.kind, &active.code.ops[stop.at + 1]) {
            (Kind::Region(region) | Kind::Loop { turn: region, .. }, _) => &region.key[..],
            (_, op) => op.as_ref().map_or(&[][..], |op| &op.inputs),
        };
        self.words.clear();
        self.words
            .extend([active.routine as Word, number as Word, 0]);
        active.pack(read, &mut self.words);
        for depth in
            std::iter::once(0).chain((self.machine.depth > 0).then_some(self.machine.depth))
        {
            self.words[DEPTH] = depth;
            if let Some(summary) = self.summaries.get(&self.words[..]) {
                return Ok(summary.clone());
            }
        }

        let mut key: Box<[Word]> = self.words[..].into();
        let summary = Rc::new(match &stop.kind {
            Kind::Region(region) => self.region(active, number, region)?,
            Kind::Loop { turn, again } => self.repeat(active, number, turn, *again)?,
            _ => self.draw(active, number, &key[DEPTH + 1..])?,
        });
        if summary.losses.get(Loss::TooDeep).is_none() {
            key[DEPTH] = 0;
        }
        self.remembered_words += key.len() + summary.size();
        if self.remembered_words
            > self
                .bounds
                .most_states
                .saturating_mul(REMEMBERED_WORDS_PER_STATE)
        {
            self.summaries.clear();
            self.remembered_words = 0;
        }
        self.summaries.insert(key, summary.clone());
        Ok(summary)
    }

    /// What one multiplication of these weights counts as.
    #[inline]
    pub fn effort(first: &A::Weight, second: &A::Weight) -> usize {
        1 + A::size(first) * A::size(second) / 128
    }

    pub fn most_work(&self) -> u64 {
        (self.bounds.most_states as u64).saturating_mul(WORK_PER_STATE)
    }

    /// Counts work, and the machine's own since the last count.
    #[inline]
    pub fn is_past_limits(
        &mut self,
        work: usize,
        (states, words): (usize, usize),
    ) -> Result<bool, Fault> {
        self.work += work as u64 + self.machine.refuel() as u64 / 4;
        self.report(states)?;
        let most_states = self.bounds.most_states;
        // A small limit on states still leaves room for a long calculation with few of them.
        let roomy = |limit: u64| limit.max(1 << 20);
        let words = words + self.machine.store.heap.size();
        Ok(states > most_states
            || words as u64 > roomy((most_states as u64).saturating_mul(WORDS_PER_STATE))
            || self.work > roomy(self.most_work())
            || self.is_too_costly()
            || (words.max(self.outer_words) + self.arithmetic.overhead().1) as u64
                > self.scaled(ALL_WORDS_PER_STATE))
    }

    /// In nanoseconds, since the first attempt began.
    #[inline]
    pub fn cost(&self) -> u64 {
        cost::STEP * self.work + self.other_cost + self.arithmetic.overhead().0
    }

    #[inline]
    pub fn is_report_due(&self) -> bool {
        self.cost() >= self.next_report
    }

    #[inline]
    fn is_too_costly(&self) -> bool {
        self.cost() > self.scaled(cost::PER_STATE)
    }

    /// A limit that `--max-states` raises, but does not lower.
    #[inline]
    fn scaled(&self, per_state: u64) -> u64 {
        (self.bounds.most_states.max(ODDS_STATES) as u64).saturating_mul(per_state)
    }

    /// Counts work that belongs to no states, and fails if it is too much.
    pub fn check_work(&mut self, work: usize) -> Result<(), Fault> {
        match self.is_past_limits(work, (0, 0))? {
            true => {
                self.blamed = 0;
                Err(self.refusal(&[], None))
            }
            false => Ok(()),
        }
    }

    /// For work after the states have all been followed.
    pub fn check_cost(&mut self) -> Result<(), Fault> {
        self.report(0)?;
        match self.is_too_costly() {
            true => Err(self.refusal(&[], None)),
            false => Ok(()),
        }
    }

    #[inline]
    fn report(&mut self, states: usize) -> Result<(), Fault> {
        if !self.is_report_due() {
            return Ok(());
        }
        self.next_report = self.cost() + REPORT_EVERY;
        let states = states as u64;
        self.monitor.report(Progress::Solving { states })
    }

    fn refusal(&self, widest: &[refusal::Wide], loop_states: Option<usize>) -> Fault {
        let (digits_cost, digits_size) = self.arithmetic.overhead();
        let excess = if digits_cost > self.scaled(cost::PER_STATE) / 3
            || digits_size as u64 > self.scaled(ALL_WORDS_PER_STATE) / 2
        {
            Excess::Digits
        } else if self.work > self.most_work() || self.is_too_costly() {
            Excess::Work
        } else {
            Excess::States
        };
        refusal::too_large(self.bounds.most_states, excess, widest, loop_states)
    }

    /// Whether a fault from inside a place is a refusal, and that place has more states than the one that it blames.
    pub fn deserves_blame(&self, fault: &Fault, states: usize) -> bool {
        fault.code == crate::base::Code::StateLimit && states > self.blamed.max(1)
    }

    #[cold]
    pub fn too_large<'w>(
        &mut self,
        active: &Activation<'a>,
        at: usize,
        (waiting_at, slots): (usize, &[Slot]),
        states: impl Iterator<Item = &'w [Word]>,
    ) -> Fault {
        let position = active.stops[waiting_at].at;
        let states: Vec<&[Word]> = states.collect();
        let widest = refusal::widest(active.code, position, slots, &states);
        self.blamed = states.len();
        // The words of a loop's own states are its key. Those that merely wait at its start are what its pause carries.
        if let Kind::Loop { turn, again } = &active.stops[waiting_at].kind
            && std::ptr::eq(slots, &turn.key[..])
        {
            let site = active.code.site(active.stops[*again].at + 1);
            let mut fault =
                (self.machine.executable).locate(self.refusal(&widest, Some(states.len())), site);
            fault.labels[0].text = refusal::loop_label(states.len());
            return fault;
        }
        let fault = self.refusal(&widest, None);
        let next_op = active.code.ops[active.stops[at].at..]
            .iter()
            .flatten()
            .next();
        self.machine.executable.locate(
            fault,
            next_op
                .map(|op| op.site)
                .unwrap_or_else(|| active.code.site(active.stops[at].at + 1)),
        )
    }
}
