//! Like rolls that are only sorted are one pool, whose dice are worked out face by face and not roll by roll.
//!
//! The middle one of seven `2d8` is the one die that is kept from seven, each with the 64 results of `2d8` as its faces.

use std::rc::Rc;

use smallvec::smallvec;

use super::Liberty;
use super::facts::{Entry, Fact, Item, List, Shape};
use super::lists::ADD;
use super::rewrite::Rewriter;
use crate::compile::ir::{Action, Func, Op, Operand, Routine, Slot, Store, Word};
use crate::compile::opt::access::each_op;
use crate::compile::opt::fuse::change_ops;
use crate::dice::{Dice, Die, Verb, Wanted, distribution};

/// The most ways to fall that one roll may have, to be taken as a die.
const MOST_FACES: usize = 10_000;

/// A pool that stands in for some rolls.
pub struct Regrouped {
    pub pool: Slot,
    faces: Slot,
    count: Word,
    /// The totals of those rolls. If the pool is read, none of them may be.
    pub totals: Vec<Slot>,
}

impl Rewriter<'_, '_> {
    /// The items in rising order, from a pool that is rolled here.
    pub fn regroup(&mut self, list: &Rc<List>) -> Option<Vec<Entry>> {
        let (mut totals, mut like) = (Vec::new(), None);
        for entry in &list.entries {
            let Shape::Total {
                slot,
                roll,
                in_loop,
            } = entry.item.fact.shape
            else {
                return None;
            };
            // A roll from outside this loop is the same in each of its turns, and one that is used twice is not two.
            let is_free = in_loop == self.in_loop
                && !totals.contains(&slot)
                && !self.regrouped.contains(&slot);
            if !entry.is_sure() || !is_free || *like.get_or_insert(roll) != roll {
                return None;
            }
            totals.push(slot);
        }
        let (modifier, one) = like.filter(|_| !self.banned.contains(&Liberty::Regroup))?;
        let count = totals.len() as Word;
        let dice = many(self.store.heap.dice(one), count)?;
        let (dice, pool) = (self.store.heap.add_dice(dice), self.fresh());
        self.push(Op {
            action: Action::Roll(Vec::new()),
            inputs: smallvec![Operand::ZERO, Operand::Const(dice)],
            outputs: smallvec![None, Some(pool)],
            site: self.site,
        });
        let faces = self.pure(Func::Faces { natural: false }, &[Operand::Slot(pool)]);
        let mut ranks = Vec::new();
        for position in 0..count {
            let face = self.pure(Func::At, &[faces, Operand::Const(position)]);
            let word = self.pure(ADD, &[face, Operand::Const(modifier)]);
            let (range, shape) = (list.entries[0].item.fact.range, Shape::Unknown);
            ranks.push(Entry::sure(Item {
                word,
                fact: Fact { range, shape },
            }));
        }
        self.note_reading(list);
        self.regrouped.extend(&totals);
        self.claims.regrouped.push(Regrouped {
            pool,
            faces: faces.slot()?,
            count,
            totals,
        });
        Some(ranks)
    }
}

/// So many dice, each of which falls as the sum of `one` does.
fn many(one: &Dice, count: Word) -> Option<Dice> {
    if let Some([(die, 1)]) = one.one_by_one().as_deref()
        && !die.adds_dice()
    {
        return die.apply(Verb::Extra, count - 1).ok();
    }
    let (dice, _, _) = one.limits()?;
    let sides = one.groups.iter().map(|group| group.die.sides()).max()?;
    let ways = (sides as usize).checked_pow(u32::try_from(dice).ok()?);
    ways.filter(|&ways| ways <= MOST_FACES)?;
    let wanted = Wanted {
        sum: true,
        ..Wanted::default()
    };
    let sums = distribution(one, &wanted, 0.0, MOST_FACES).ok()?;
    let sides = usize::try_from(&sums.denominator)
        .ok()
        .filter(|&sides| sides <= MOST_FACES)?;
    let mut faces = Vec::with_capacity(sides);
    for (outcome, weight) in &sums.outcomes {
        faces.extend(std::iter::repeat_n(
            outcome.sum,
            usize::try_from(weight).ok()?,
        ));
    }
    let die = Die::with_faces(&faces)
        .ok()
        .filter(|_| faces.len() == sides)?;
    Dice::new(count, die, &[]).ok()
}

impl Regrouped {
    /// Drops the dice below and above those that the sliced routine reads. `None` if too many are left for a pool to be
    /// the quicker way.
    pub fn narrow(&self, routine: &mut Routine, store: &mut Store<'_>) -> Option<()> {
        let reads = |op: &Op| op.inputs.first() == Some(&Operand::Slot(self.faces));
        let (mut positions, mut dice) = (Vec::new(), None);
        each_op(&routine.body, &mut |op| {
            if reads(op) {
                positions.extend(op.inputs[1].constant());
            } else if op.outputs.contains(&Some(self.pool)) {
                dice = op.inputs[1].constant();
            }
        });
        let (low, high) = (*positions.iter().min()?, *positions.iter().max()?);
        if high - low > self.count / 2 {
            return None;
        }
        let dice = store.heap.dice(dice?).apply(Verb::DropLowest, low).ok()?;
        let dice = dice.apply(Verb::DropHighest, self.count - 1 - high).ok()?;
        let dice = Operand::Const(store.heap.add_dice(dice));
        change_ops(&mut routine.body, &mut |op| {
            if op.outputs.contains(&Some(self.pool)) {
                op.inputs[1] = dice;
            } else if let (true, Some(Operand::Const(position))) = (reads(op), op.inputs.get_mut(1))
            {
                *position -= low;
            }
        });
        Some(())
    }
}
