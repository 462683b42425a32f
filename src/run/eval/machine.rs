//! The loop that runs instructions.

use rustc_hash::FxHashMap;

use super::frame::Frame;
use super::remembered::Entry;
use super::{OnDemand, Question, Remembered};
use crate::base::limits::{LOOP_TURNS, OPERATIONS, RUN_BYTES};
use crate::base::{self, Fault, Monitor, Problem, Progress};
use crate::compile::executable::{Code, Executable, Instruction, NO_CELL, Sum};
use crate::compile::ir::{Note, Site, Store, Word, as_index};
use crate::compile::operations::{calculate, fault, overflow, too_many_turns};
use crate::dice::{Dice, Faces, Pool, Roll, Verb};
use crate::model::Arithmetic;

/// How many operations a die counts as.
pub(super) const DIE_COST: i64 = 2;
/// Operations between two reports of progress: about a millisecond of work.
const REPORT_EVERY: i64 = 100_000;

const MOST_WARNINGS: usize = 50;

/// Hears what happens in a run. Only explained code tells it more than warnings.
pub trait Listener {
    fn note(&mut self, note: &Note, words: &[Word], store: &mut Store<'_>);
    fn rolled(&mut self, _rolled: impl FnOnce() -> (Dice, Roll)) {}
    fn redrew(&mut self, _verb: Verb, _faces: &[i64]) {}
    fn said(&mut self, _text: &str) {}
    /// The position of the option that is picked.
    fn ask(&mut self, question: Question) -> Result<usize, Fault> {
        Ok(question.usual)
    }
}

/// A listener that keeps each warning once.
#[derive(Default)]
pub struct Warnings(pub Vec<Problem>);

impl Listener for Warnings {
    fn note(&mut self, note: &Note, _: &[Word], _: &mut Store<'_>) {
        if let Note::Warn(warning) = note
            && self.0.len() < MOST_WARNINGS
            && !self.0.contains(warning)
        {
            self.0.push((**warning).clone());
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Paused(u32),
    Ended,
}

pub struct Machine<'a, L> {
    pub executable: &'a Executable<'a>,
    /// Where the executable has only the program's own routine, all the others.
    pub on_demand: Option<Box<OnDemand<'a>>>,
    pub store: Store<'a>,
    pub faces: Faces,
    pub listener: L,
    /// The operations that this run has left.
    pub fuel: i64,
    pub depth: i64,
    /// The level of `fuel` below which the monitor is called.
    next_report: i64,
    pub(super) monitor: &'a Monitor,
    pub(super) pool: Pool,
    pub remembered: Remembered,
    /// For each routine, the frames of its linked calls that have ended.
    pub(super) spare_frames: Vec<Vec<Vec<Word>>>,
    /// Room for the inputs of an operation.
    pub(super) inputs: Vec<Word>,
    /// The outputs of Rhai blocks that roll nothing, by the block's address and its inputs.
    pub(super) script_results: FxHashMap<Vec<Word>, Vec<Word>>,
}

impl<'a, L: Listener> Machine<'a, L> {
    pub fn new(
        executable: &'a Executable<'a>,
        faces: Faces,
        listener: L,
        monitor: &'a Monitor,
    ) -> Self {
        let mut store = executable.store.clone();
        store.heap.work = 0;
        let (pool, script_results) = Default::default();
        Self {
            executable,
            on_demand: None,
            store,
            faces,
            listener,
            fuel: OPERATIONS,
            depth: 0,
            next_report: OPERATIONS - REPORT_EVERY,
            monitor,
            pool,
            remembered: Remembered::default(),
            spare_frames: Vec::new(),
            inputs: Vec::new(),
            script_results,
        }
    }

    /// Frees what earlier runs left on the heap. Their handles mean nothing afterwards.
    pub fn forget(&mut self) {
        self.store.heap = self.executable.store.heap.clone();
        self.store.heap.work = 0;
        self.script_results.clear();
        self.remembered.clear();
        self.spare_frames.clear();
    }

    /// Runs from `at` to the next pause or the end.
    pub fn run(&mut self, code: &Code, frame: &mut [Word], at: usize) -> Result<Halt, Fault> {
        self.run_on(code, frame, at)
    }

    pub fn run_on(
        &mut self,
        code: &Code,
        frame: &mut (impl Frame + ?Sized),
        mut at: usize,
    ) -> Result<Halt, Fault> {
        let instructions = &code.instructions[..];
        loop {
            macro_rules! get {
                ($slot:expr) => {
                    *frame.word($slot)
                };
            }
            // Tries the quick form. If that fails, the general operation is run to produce the error.
            macro_rules! attempt {
                ($to:expr, $result:expr) => {
                    match $result {
                        Some(word) => get!($to) = word,
                        None => self.perform_in(code, at - 1, frame.words())?,
                    }
                };
            }
            macro_rules! jump_if {
                ($holds:expr, $to:expr) => {
                    if $holds {
                        at = $to as usize;
                    }
                };
            }
            at += 1;
            match instructions[at - 1] {
                Instruction::Copy(to, from) => get!(to) = get!(from),
                Instruction::Add(to, a, b) => {
                    attempt!(to, calculate(Arithmetic::Add, get!(a), get!(b)))
                }
                Instruction::Subtract(to, a, b) => {
                    attempt!(to, calculate(Arithmetic::Subtract, get!(a), get!(b)))
                }
                Instruction::Multiply(to, a, b) => {
                    attempt!(to, calculate(Arithmetic::Multiply, get!(a), get!(b)))
                }
                Instruction::Divide(to, a, b) => attempt!(
                    to,
                    calculate(Arithmetic::Divide { up: false }, get!(a), get!(b))
                ),
                Instruction::Mod(to, a, b) => {
                    attempt!(to, calculate(Arithmetic::Mod, get!(a), get!(b)))
                }
                Instruction::Min(to, a, b) => get!(to) = get!(a).min(get!(b)),
                Instruction::Max(to, a, b) => get!(to) = get!(a).max(get!(b)),
                Instruction::Equal(to, a, b) => get!(to) = Word::from(get!(a) == get!(b)),
                Instruction::NotEqual(to, a, b) => get!(to) = Word::from(get!(a) != get!(b)),
                Instruction::Less(to, a, b) => get!(to) = Word::from(get!(a) < get!(b)),
                Instruction::LessOrEqual(to, a, b) => get!(to) = Word::from(get!(a) <= get!(b)),
                Instruction::Member(to, from) => {
                    attempt!(to, Some(get!(from)).filter(|&member| member != 0))
                }
                Instruction::At(to, list, position) => {
                    let item = self.store.heap.item(get!(list), as_index(get!(position)));
                    get!(to) = item.unwrap_or(0);
                }
                Instruction::Length(to, list) => {
                    get!(to) = self.store.heap.length(get!(list)) as Word
                }
                Instruction::Position(to, length, position) => attempt!(
                    to,
                    (1..=get!(length))
                        .contains(&get!(position))
                        .then(|| get!(position) - 1)
                ),
                Instruction::Select {
                    to,
                    position,
                    first,
                    count,
                } => {
                    let options = &code.options[first as usize..][..count as usize];
                    attempt!(
                        to,
                        options
                            .get(as_index(get!(position)))
                            .map(|&slot| get!(slot))
                    );
                }
                Instruction::Row {
                    to,
                    key,
                    column,
                    finder,
                } => attempt!(
                    to,
                    code.finders[finder as usize].find(get!(key), get!(column))
                ),
                Instruction::Plain {
                    total,
                    modifier,
                    dice,
                } => {
                    let sum = dice.roll_sum(&mut self.faces);
                    get!(total) = self.total(sum, get!(modifier), code, at - 1)?;
                }
                Instruction::Total {
                    total,
                    modifier,
                    dice,
                } => {
                    let drawn = self.faces.count();
                    let sum = self.store.heap.dice(get!(dice)).roll_sum(&mut self.faces);
                    self.spend(DIE_COST * (self.faces.count() - drawn) as i64, code, at - 1)?;
                    get!(total) = self.total(sum, get!(modifier), code, at - 1)?;
                }
                Instruction::Perform => self.perform_in(code, at - 1, frame.words())?,
                Instruction::Sum(ref sum) => match add_up(sum, frame) {
                    Some(word) => {
                        get!(sum.to.into()) = word;
                        at += usize::from(sum.skipped);
                    }
                    None => self.perform_in(code, at - 1, frame.words())?,
                },
                Instruction::Copies { ref pairs, skipped } => {
                    for &[to, from] in pairs {
                        get!(to.into()) = get!(from.into());
                    }
                    at += usize::from(skipped);
                }
                Instruction::Cell {
                    to,
                    key,
                    column,
                    first,
                    height,
                    width,
                    skipped,
                } => {
                    let (key, column) = (get!(key.into()) as u64, get!(column.into()) as u64);
                    let word = match key < height.into() && column < width.into() {
                        true => get!(u32::from(first) + (key * u64::from(width) + column) as u32),
                        false => NO_CELL,
                    };
                    if word == NO_CELL {
                        self.perform_in(code, at - 1, frame.words())?;
                    } else {
                        get!(to.into()) = word;
                        at += usize::from(skipped);
                    }
                }
                Instruction::Remembered {
                    to,
                    inputs: [a, b, c],
                    number,
                } => {
                    let inputs = [get!(a), get!(b), get!(c)];
                    let entry = self.remembered.place(number, inputs);
                    let [x, y, z] = entry.inputs;
                    if entry.number == number && (x, y, z) == (inputs[0], inputs[1], inputs[2]) {
                        let cost = entry.cost;
                        get!(to) = entry.result;
                        self.spend(cost.into(), code, at - 1)?;
                    } else {
                        let fuel = self.fuel;
                        self.perform_in(code, at - 1, frame.words())?;
                        let (result, cost) = (get!(to), (fuel - self.fuel) as i32);
                        *self.remembered.place(number, inputs) = Entry {
                            number,
                            inputs,
                            result,
                            cost,
                        };
                    }
                }
                Instruction::Field {
                    to,
                    from,
                    position,
                    more,
                } => {
                    let word_at = self.store.heap.reader(get!(from));
                    get!(to) = word_at(position as usize);
                    for next in &instructions[at..at + more as usize] {
                        if let Instruction::Field { to, position, .. } = *next {
                            get!(to) = word_at(position as usize);
                        }
                    }
                    at += more as usize;
                }
                Instruction::Pick {
                    to,
                    from_one,
                    from_zero,
                    first,
                    count,
                    skipped,
                } => {
                    let position = get!(from_one).wrapping_sub(1);
                    if (0..Word::from(count)).contains(&position) {
                        get!(from_zero) = position;
                        get!(to) = get!(code.options[first as usize + position as usize]);
                        at += usize::from(skipped);
                    } else {
                        self.perform_in(code, at - 1, frame.words())?;
                    }
                }
                Instruction::NextTurn {
                    counter,
                    last,
                    turns,
                    head,
                    cost,
                } => {
                    attempt!(counter, get!(counter).checked_add(1));
                    if get!(turns) < LOOP_TURNS {
                        get!(turns) += 1;
                        self.spend(cost.into(), code, at)?;
                        at = head as usize + 1;
                        if get!(last) < get!(counter)
                            && let Instruction::JumpIfLess(_, _, exit) = instructions[at - 1]
                        {
                            at = exit as usize;
                        }
                    }
                }
                Instruction::Call(link) => self.call_linked(code, at - 1, link, frame.words())?,
                Instruction::Jump(to) => at = to as usize,
                Instruction::JumpIfEqual(a, b, to) => jump_if!(get!(a) == get!(b), to),
                Instruction::JumpIfNotEqual(a, b, to) => jump_if!(get!(a) != get!(b), to),
                Instruction::JumpIfLess(a, b, to) => jump_if!(get!(a) < get!(b), to),
                Instruction::JumpIfLessOrEqual(a, b, to) => jump_if!(get!(a) <= get!(b), to),
                Instruction::StartLoop(turns) => get!(turns) = 0,
                Instruction::Repeat { turns, head, cost } => {
                    get!(turns) += 1;
                    if get!(turns) > LOOP_TURNS {
                        return Err(self.fail(too_many_turns(), code, at - 1));
                    }
                    self.spend(cost.into(), code, at - 1)?;
                    at = head as usize;
                }
                Instruction::Pause(stop) => return Ok(Halt::Paused(stop)),
                Instruction::End => return Ok(Halt::Ended),
            }
        }
    }

    #[inline(always)]
    fn total(
        &self,
        sum: Result<Word, Fault>,
        modifier: Word,
        code: &Code,
        at: usize,
    ) -> Result<Word, Fault> {
        sum.and_then(|sum| sum.checked_add(modifier).ok_or_else(overflow))
            .map_err(|fault| self.fail(fault, code, at))
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, operations: i64, code: &Code, at: usize) -> Result<(), Fault> {
        self.fuel -= operations;
        if self.fuel < self.next_report {
            return self.report(code, at);
        }
        Ok(())
    }

    /// Gives the next run a full allowance, and returns how many operations the last one used.
    #[inline]
    pub fn refuel(&mut self) -> i64 {
        let used = OPERATIONS - std::mem::replace(&mut self.fuel, OPERATIONS);
        self.next_report = (self.next_report + used).min(OPERATIONS);
        used
    }

    #[cold]
    fn report(&mut self, code: &Code, at: usize) -> Result<(), Fault> {
        if self.fuel < 0 {
            return Err(self.out_of_fuel(code, at));
        }
        self.next_report = (self.fuel - REPORT_EVERY).max(0);
        self.monitor.report(Progress::Running)
    }

    fn out_of_fuel(&self, code: &Code, at: usize) -> Fault {
        let message = format!(
            "this run goes past the limit of {} operations",
            crate::base::wording::with_commas(OPERATIONS)
        );
        self.fail(
            fault(
                base::Code::Limit,
                message,
                "check for loops or calls that repeat far more often than you meant",
            ),
            code,
            at,
        )
    }

    pub(super) fn check_memory(&self, site: Site) -> Result<(), Fault> {
        if self.store.heap.size() * size_of::<Word>() <= RUN_BYTES {
            return Ok(());
        }
        let message = format!(
            "the lists, texts and rolls of this run go past the limit of {} MiB",
            RUN_BYTES >> 20
        );
        let help = "all that a run makes is kept until it ends: check for a loop that makes a whole new list, text or roll at each turn, and change one item or add to the end instead";
        Err(self.locate(fault(base::Code::Limit, message, help), site))
    }

    #[cold]
    fn fail(&self, fault: Fault, code: &Code, at: usize) -> Fault {
        self.locate(fault, code.site(at))
    }
}

/// `None` unless the terms are so small that no order of adding them could overflow.
#[inline(always)]
fn add_up(sum: &Sum, frame: &mut (impl Frame + ?Sized)) -> Option<Word> {
    const LARGE: Word = 1 << 60;
    let a = *frame.word(sum.plus[0].into());
    let b = *frame.word(sum.plus[1].into());
    let c = *frame.word(sum.minus[0].into());
    let d = *frame.word(sum.minus[1].into());
    let bits = a.wrapping_add(LARGE)
        | b.wrapping_add(LARGE)
        | c.wrapping_add(LARGE)
        | d.wrapping_add(LARGE);
    if !(0..2 * LARGE).contains(&bits) {
        return None;
    }
    let at_least = (a + b - c - d).max(*frame.word(sum.least.into()));
    let clamped = at_least.min(*frame.word(sum.most.into()));
    clamped.checked_add(*frame.word(sum.onto.into()))
}
