//! Drawing the dice of a roll one at a time, where each falls on its own.

use std::rc::Rc;

use smallvec::smallvec;

use super::facts::Item;
use super::facts::{Entry, Fact, List, Order, Shape};
use super::lists::ADD;
use super::rewrite::Rewriter;
use super::{Liberty, MOST_ITEMS};
use crate::compile::ir::{Action, Func, Op, Operand, Slot, Word};
use crate::compile::operations::apply;
use crate::dice::Measure;
use crate::model::Comparison;

/// Like dice of a roll.
struct Batch {
    one: Word,
    count: Operand,
    most: Word,
}

impl Rewriter<'_, '_> {
    /// `pool` is the slot that the pool had before any renaming.
    pub fn roll(&mut self, mut op: Op, pool: Option<Slot>) {
        for input in &mut op.inputs {
            *input = self.known(*input);
        }
        let liberty = pool.map(Liberty::Split);
        let liberty = liberty.filter(|it| op.outputs.len() == 2 && !self.banned.contains(it));
        let (Some(liberty), Some(pool), Some(batches)) =
            (liberty, op.outputs[1], self.batches(op.inputs[1]))
        else {
            return self.roll_whole(op);
        };
        let mut entries = Vec::new();
        for Batch { one, count, most } in batches {
            for at in 0..most as usize {
                let is_there = self.is_within(at, count);
                entries.push(self.draw_one(one, is_there));
            }
        }
        let dice = self.list(entries, Order::Unknown, false);
        if let Some(total) = op.outputs[0].take() {
            // This is no reason to split the roll, so it does not count as a reading.
            let readings = self.claims.dissolved.readings;
            let sum = self.sum(&dice);
            self.claims.dissolved.readings = readings;
            self.assign(total, &ADD, &[sum, op.inputs[0]]);
        }
        self.push(op);
        self.facts.set(pool, Fact::of_shape(Shape::Pool(dice)));
        self.claims.unwanted.push((pool, liberty));
        self.claims.dissolved.pools += 1;
    }

    fn roll_whole(&mut self, op: Op) {
        let (dice, modifier) = (self.facts.of(op.inputs[1]), self.facts.of(op.inputs[0]));
        let limits = match (dice.constant(), dice.shape) {
            (Some(dice), _) => self.store.heap.dice(dice).limits(),
            (_, Shape::Dice { most, one, .. }) => (self.store.heap.dice(one).limits())
                .and_then(|(_, _, top)| Some((most, 0, top.checked_mul(most)?))),
            _ => None,
        };
        let mut known = Vec::new();
        if let (Some((count, least, most)), Action::Roll(measures)) = (limits, &op.action) {
            let shifted = |(low, high): (Word, Word)| {
                Some(Fact::between(
                    least.checked_add(low)?,
                    most.checked_add(high)?,
                ))
            };
            known.extend(op.outputs[0].zip(modifier.range.and_then(shifted)));
            for (measure, output) in measures.iter().zip(&op.outputs[2..]) {
                if let Measure::Successes | Measure::Showing { .. } = measure {
                    known.extend(output.map(|slot| (slot, Fact::between(0, count))));
                }
            }
        }
        let roll = op.inputs[0].constant().zip(op.inputs[1].constant());
        let only_total = op.outputs[0].filter(|_| op.outputs.iter().flatten().count() == 1);
        self.push(op);
        for (slot, fact) in known {
            self.facts.set(slot, fact);
        }
        if let (Some(slot), Some(roll)) = (only_total, roll) {
            let (range, in_loop) = (self.facts.of(Operand::Slot(slot)).range, self.in_loop);
            let shape = Shape::Total {
                slot,
                roll,
                in_loop,
            };
            self.facts.set(slot, Fact { range, shape });
        }
    }

    fn batches(&mut self, dice: Operand) -> Option<Vec<Batch>> {
        if let Shape::Dice { count, most, one } = self.facts.of(dice).shape {
            let is_separable = self.store.heap.dice(one).one_by_one().is_some();
            return is_separable.then(|| vec![Batch { one, count, most }]);
        }
        let groups = self.store.heap.dice(dice.constant()?).one_by_one()?;
        if groups
            .iter()
            .map(|(_, count)| *count as usize)
            .sum::<usize>()
            > MOST_ITEMS
        {
            return None;
        }
        let batch = |(one, count): (_, u32)| Batch {
            one: self.store.heap.add_dice(one),
            count: Operand::Const(count.into()),
            most: count.into(),
        };
        Some(groups.into_iter().map(batch).collect())
    }

    fn draw_one(&mut self, die: Word, is_there: Operand) -> Entry {
        let (slot, is_exploded) = (self.fresh(), self.store.heap.dice(die).adds_dice());
        self.branch(is_there, &mut |this, is_there| match is_there {
            true => this.roll_whole(Op {
                action: Action::Roll(Vec::new()),
                inputs: smallvec![Operand::ZERO, Operand::Const(die)],
                outputs: smallvec![(!is_exploded).then_some(slot), is_exploded.then_some(slot)],
                site: this.site,
            }),
            false => this.assign(slot, &Func::Copy, &[Operand::ZERO]),
        });
        self.claims.fragile.insert(slot);
        Entry {
            is_there,
            item: self.item(Operand::Slot(slot)),
            is_exploded,
        }
    }

    pub fn shape_of_dice(
        &mut self,
        func: &Func,
        inputs: &[Operand],
        facts: &[Fact],
    ) -> Option<Shape> {
        match (func, &facts[0].shape) {
            (Func::MakeDice { .. }, _) => {
                // A negative count is an error, which only the roll itself would report.
                let is_modest =
                    |&(least, most): &(Word, Word)| least >= 0 && most <= MOST_ITEMS as Word;
                let (_, most) = facts[0].range.filter(is_modest)?;
                let one = [Operand::ONE]
                    .into_iter()
                    .chain(inputs[1..].iter().copied());
                let one: Vec<Word> = one.map(Operand::constant).collect::<Option<_>>()?;
                let one = apply(func, &one, self.store).ok()?;
                let count = self.pure(Func::Copy, &inputs[..1]);
                Some(Shape::Dice { count, most, one })
            }
            (Func::JoinPools { subtract: false }, _) => {
                let mut entries = Vec::new();
                for fact in facts {
                    match &fact.shape {
                        Shape::Pool(dice) => entries.extend_from_slice(&dice.entries),
                        _ if fact.constant() == Some(0) => {}
                        _ => return None,
                    }
                }
                (entries.len() <= MOST_ITEMS)
                    .then(|| Shape::Pool(self.list(entries, Order::Unknown, false)))
            }
            (Func::Faces { natural: false }, Shape::Pool(dice)) => {
                self.sorted(dice).map(Shape::List)
            }
            _ => None,
        }
    }

    /// The result of an operation on a pool, from its dice alone.
    pub fn read_pool(&mut self, func: &Func, dice: &Rc<List>, inputs: &[Operand]) -> Option<Item> {
        let test = match func {
            Func::PoolSum => {
                let sum = self.sum(dice);
                return Some(self.item(sum));
            }
            Func::Measure(end @ (Measure::Highest | Measure::Lowest)) => {
                let extreme = self.extreme(dice, *end == Measure::Highest, Func::Copy);
                return Some(self.item(extreme));
            }
            Func::Measure(Measure::Successes) => Func::Compare(Comparison::LessOrEqual),
            Func::Measure(Measure::Showing {
                takes_list: false, ..
            }) => Func::Compare(Comparison::Equal),
            Func::Measure(Measure::Showing {
                takes_list: true, ..
            }) => Func::Contains,
            _ => return None,
        };
        let count = self.fold(dice, ADD, 0, |this, word, is_exploded| match is_exploded {
            true => this.pure(func.clone(), &[word, inputs[1]]),
            false => this.pure(test.clone(), &[inputs[1], word]),
        });
        Some(self.item(count))
    }

    /// An operation on the faces of one exploded die.
    pub fn of_faces(&mut self, func: Func, pool: Operand, others: &[Operand]) -> Operand {
        let faces = self.pure(Func::Faces { natural: false }, &[pool]);
        self.pure(func, &[&[faces], others].concat())
    }
}
