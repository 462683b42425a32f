//! Works out which words a state must keep at each pause. The fewer it keeps, the more states merge.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::base::Fault;
use crate::compile::executable::{Code, Instruction};
use crate::compile::ir::{Slot, Word};
use crate::compile::operations::overflow;
use crate::compile::opt::{Pause, SlotSet};

/// The pauses of one routine, and last of all its end.
pub struct PausePlan {
    pub stops: Vec<Stop>,
}

pub struct Stop {
    pub at: usize,
    pub kind: Kind,
    /// The words of a state that waits here.
    pub carried: Vec<Slot>,
    /// How a summary that goes on from here changes the frame, word by word.
    pub effects: Vec<Effect>,
    /// Where the code up to the next pause never looks at what the effects change: the same effects on that
    /// pause's words. The code then runs once for all of a summary's outcomes.
    pub passed_on: Option<Vec<Effect>>,
    /// At the end of a turn of a loop that counts down: which of the carried words does that.
    pub turns_left: Option<usize>,
}

pub enum Kind {
    Draw,
    Region(Region),
    /// A loop that may never end. `again` is the exit to its next turn.
    Loop {
        turn: Region,
        again: usize,
    },
    Again,
    Exit,
}

pub struct Region {
    /// All that it reads from outside.
    pub key: Vec<Slot>,
    /// Slots that it only adds to. They start at 0 inside it, so that one summary serves whatever they were.
    pub totals: Vec<Slot>,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Set(Slot),
    Add(Slot),
    Ignore,
}

/// How a stretch of code uses slots.
struct Uses {
    end: usize,
    touched: SlotSet,
    written: SlotSet,
    /// Used in some way other than being added to.
    is_inspected: SlotSet,
}

impl PausePlan {
    /// Planning keeps a set of slots for each pause and each jump.
    pub fn bytes_needed(code: &Code, pauses: &[(usize, Pause)]) -> u64 {
        let jumps = code
            .instructions
            .iter()
            .copied()
            .filter_map(|mut instruction| instruction.target().copied());
        (jumps.count() + pauses.len()) as u64 * code.frame.len() as u64 / 8
    }

    pub fn new(code: &Code, pauses: &[(usize, Pause)]) -> Self {
        let live = liveness(code, pauses);
        let whole = Uses::of(code, 0..code.instructions.len());
        let mut everything = whole.written;
        code.inputs
            .iter()
            .flatten()
            .for_each(|&input| everything.insert(input));
        let (mut regions, mut stops) = (Vec::<Uses>::new(), Vec::new());
        for (&(at, pause), live) in pauses.iter().zip(&live) {
            regions.retain(|region| at < region.end);
            let among = |set: &SlotSet| {
                live.shared_with(set)
                    .filter(|&slot| everything.contains(slot))
                    .collect::<Vec<Slot>>()
            };
            let mut carried = among(regions.last().map_or(&everything, |region| &region.touched));
            let mut effects = Vec::new();
            let kind = match pause {
                Pause::Draw => {
                    let outputs = code.ops[at + 1].iter().flat_map(|op| &op.outputs);
                    effects = outputs
                        .map(|output| output.map_or(Effect::Ignore, Effect::Set))
                        .collect();
                    Kind::Draw
                }
                Pause::Again => Kind::Again,
                Pause::Exit { outward } => {
                    let left = &regions[regions.len() - 1 - outward];
                    let goes_back = matches!(code.instructions[at + 1], Instruction::Jump(to) if to as usize <= at);
                    carried = among(if goes_back {
                        &left.touched
                    } else {
                        &left.written
                    });
                    effects = carried
                        .iter()
                        .map(|&slot| {
                            if left.is_inspected.contains(slot) {
                                Effect::Set(slot)
                            } else {
                                Effect::Add(slot)
                            }
                        })
                        .collect();
                    Kind::Exit
                }
                Pause::Region { end } | Pause::Turn { end } => {
                    let uses = Uses::of(code, at..end);
                    let (key, totals) = among(&uses.touched)
                        .into_iter()
                        .partition(|&slot| uses.is_inspected.contains(slot));
                    regions.push(uses);
                    match pause {
                        Pause::Turn { .. } => Kind::Loop {
                            turn: Region { key, totals },
                            again: pauses.partition_point(|(at, _)| *at < end) - 1,
                        },
                        _ => Kind::Region(Region { key, totals }),
                    }
                }
            };
            let turns_left = match (&kind, code.instructions[at.saturating_sub(1)]) {
                (Kind::Again, Instruction::Subtract(left, ..)) => {
                    carried.iter().position(|&slot| slot == left)
                }
                _ => None,
            };
            stops.push(Stop {
                at,
                turns_left,
                kind,
                carried,
                effects,
                passed_on: None,
            });
        }
        stops.push(Stop {
            at: code.instructions.len() - 1,
            kind: Kind::Exit,
            carried: code.outputs.clone(),
            effects: Vec::new(),
            passed_on: None,
            turns_left: None,
        });
        for number in 0..pauses.len() {
            stops[number].passed_on = pass_on(code, &stops, number);
        }
        Self { stops }
    }
}

impl Stop {
    /// Where the run goes on after a summary has been applied.
    pub fn resume(&self) -> usize {
        self.at
            + if matches!(self.kind, Kind::Draw) {
                2
            } else {
                1
            }
    }
}

impl Effect {
    fn slot(self) -> Option<Slot> {
        if let Effect::Set(slot) | Effect::Add(slot) = self {
            Some(slot)
        } else {
            None
        }
    }

    #[inline]
    pub fn apply_all(
        effects: &[Effect],
        written: &[Word],
        words: &mut [Word],
    ) -> Result<(), Fault> {
        for (effect, &word) in effects.iter().zip(written) {
            match *effect {
                Effect::Set(at) => words[at as usize] = word,
                Effect::Add(at) => {
                    words[at as usize] =
                        words[at as usize].checked_add(word).ok_or_else(overflow)?
                }
                Effect::Ignore => {}
            }
        }
        Ok(())
    }
}

fn pass_on(code: &Code, stops: &[Stop], number: usize) -> Option<Vec<Effect>> {
    let (effects, mut at) = (&stops[number].effects, stops[number].resume());
    let is_changed = |slot: Slot| effects.iter().any(|effect| effect.slot() == Some(slot));
    let next = loop {
        at = match code.instructions[at] {
            _ if effects.is_empty() || reads(code, at).chain(writes(code, at)).any(is_changed) => {
                return None;
            }
            Instruction::Pause(next) => break &stops[next as usize],
            Instruction::Jump(to) if to as usize > at => to as usize,
            mut other => other
                .target()
                .is_none()
                .then_some(at + 1)
                .filter(|&next| next < code.instructions.len())?,
        };
    };
    let column = |slot: Slot| {
        next.carried
            .iter()
            .position(|&carried| carried == slot)
            .map(|column| column as Slot)
    };
    let moved = |effect: &Effect| match *effect {
        Effect::Set(slot) => column(slot).map_or(Effect::Ignore, Effect::Set),
        Effect::Add(slot) => column(slot).map_or(Effect::Ignore, Effect::Add),
        Effect::Ignore => Effect::Ignore,
    };
    Some(effects.iter().map(moved).collect())
}

impl Uses {
    fn of(code: &Code, range: Range<usize>) -> Self {
        let empty = SlotSet::new(code.frame.len());
        let mut uses = Self {
            end: range.end,
            touched: empty.clone(),
            written: empty.clone(),
            is_inspected: empty,
        };
        for at in range {
            let total = match code.instructions[at] {
                Instruction::Add(to, left, right) if (to == left) != (to == right) => Some(to),
                Instruction::Subtract(to, left, right) if to == left && to != right => Some(to),
                _ => None,
            };
            writes(code, at).for_each(|slot| uses.written.insert(slot));
            for slot in reads(code, at).chain(writes(code, at)) {
                uses.touched.insert(slot);
                if Some(slot) != total {
                    uses.is_inspected.insert(slot);
                }
            }
        }
        uses
    }
}

fn reads(code: &Code, at: usize) -> impl Iterator<Item = Slot> {
    code.ops[at]
        .iter()
        .flat_map(|op| op.inputs.iter().copied())
        .chain(code.instructions[at].compared().into_iter().flatten())
}

fn writes(code: &Code, at: usize) -> impl Iterator<Item = Slot> {
    code.ops[at]
        .iter()
        .flat_map(|op| op.outputs.iter().flatten().copied())
}

/// The slots that are read later, at each pause.
fn liveness(code: &Code, pauses: &[(usize, Pause)]) -> Vec<SlotSet> {
    let empty = SlotSet::new(code.frame.len());
    let target = |at: usize| {
        code.instructions[at]
            .clone()
            .target()
            .map(|target| *target as usize)
    };
    let mut at_targets: FxHashMap<usize, SlotSet> = (0..code.instructions.len())
        .filter_map(target)
        .map(|at| (at, empty.clone()))
        .collect();
    let mut at_pauses = vec![empty.clone(); pauses.len()];
    let mut has_grown = !pauses.is_empty();
    while std::mem::take(&mut has_grown) {
        let mut live = empty.clone();
        code.outputs.iter().for_each(|&output| live.insert(output));
        for (at, instruction) in code.instructions.iter().enumerate().rev() {
            match (instruction, target(at)) {
                (Instruction::Jump(_) | Instruction::Repeat { .. }, Some(to)) => {
                    live.clone_from(&at_targets[&to])
                }
                (_, Some(to)) => drop(live.include(&at_targets[&to])),
                (Instruction::Pause(number), _) => at_pauses[*number as usize].clone_from(&live),
                _ => {}
            }
            writes(code, at).for_each(|slot| live.remove(slot));
            reads(code, at).for_each(|slot| live.insert(slot));
            has_grown |= at_targets
                .get_mut(&at)
                .is_some_and(|known| known.include(&live));
        }
    }
    at_pauses
}
