//! Writing out, turn by turn, the loops that make lists or go through them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::facts::{Entry, Fact, Item, List, Order, Shape};
use super::lists::ADD;
use super::rewrite::Rewriter;
use super::{Liberty, MOST_ITEMS, builds_list};
use crate::compile::ir::{Action, Func, Label, Node, Op, Operand, Slot, Word};
use crate::compile::opt::access::{Written, any_op, each_access, each_op, jumps_out};
use crate::compile::opt::counted_loop::CountedLoop;
use crate::model::{Arithmetic, Comparison};

/// No code has this label, so a loop that is made here can be left by it.
const OWN_LABEL: Label = Label::MAX;

/// A way of changing a variable that gives the same whatever the order of the changes.
#[derive(Clone, Copy, PartialEq)]
enum Gathering {
    Add,
    Min,
    Max,
    Set(Word),
    /// The same items, at least.
    Append,
}

impl Rewriter<'_, '_> {
    pub fn keep_loop(&mut self, label: Label, is_bounded: bool, body: &[Node]) {
        self.repeat(label, is_bounded, body, |this| this.nodes(body));
    }

    /// A loop that changes no variables but those that `block` does.
    fn repeat(
        &mut self,
        old: Label,
        is_bounded: bool,
        block: &[Node],
        write: impl FnOnce(&mut Self),
    ) {
        each_access(block, &mut |slot, is_write| {
            if is_write {
                self.facts.set(self.names[slot as usize], Fact::default());
            }
        });
        let site = self.site;
        let (outer, own) = (self.in_loop, self.fresh_label());
        (self.depth, self.in_loop) = (self.depth + 1, Some(own));
        let (label, body, exits) = self.labelled(old, false, write);
        (self.depth, self.in_loop) = (self.depth - 1, outer);
        self.block.push(Node::Loop {
            label,
            is_bounded,
            site,
            body,
        });
        self.meet(&exits);
    }

    /// Returns false, having written nothing, if the loop is to stay one.
    pub fn unroll(&mut self, label: Label, body: &[Node]) -> bool {
        let counted = CountedLoop::of(label, body, &self.accesses);
        let Some(counted) = counted.filter(|_| !self.banned.contains(&Liberty::Unroll(label)))
        else {
            return false;
        };
        let high = self.named(counted.high);
        let low = self.facts.of(self.named(Operand::Slot(counted.counter)));
        let (Some(low), Fact { range, shape }) = (low.constant(), self.facts.of(high)) else {
            return false;
        };
        let written = self.accesses.written_by(counted.turn);
        let built = self.lists_built(counted.turn, &written);
        let liberty = match (shape, range) {
            (Shape::LastPosition(list), _) if low == 0 && list.depth >= self.depth => {
                self.go_through(label, &counted, &written, &list)
            }
            (_, Some((least, most)))
                if most.saturating_sub(low) < MOST_ITEMS as Word
                    && (!built.is_empty() || self.reads_items(counted.turn)) =>
            {
                for number in low..=most {
                    let is_due = match number <= least {
                        true => Operand::ONE,
                        false => self.pure(
                            Func::Compare(Comparison::LessOrEqual),
                            &[Operand::Const(number), high],
                        ),
                    };
                    self.turn(&counted, &written, is_due, &mut |this| {
                        let counter = this.names[counted.counter as usize];
                        this.assign(counter, &Func::Copy, &[Operand::Const(number)]);
                        this.nodes(counted.turn);
                    });
                }
                Some(Liberty::Unroll(label))
            }
            _ => None,
        };
        let Some(liberty) = liberty else { return false };
        for slot in built
            .into_iter()
            .map(|slot| self.names[slot as usize])
            .collect::<Vec<_>>()
        {
            self.claims.unwanted.push((slot, liberty));
            if let (Liberty::Permute(_), Some(list)) =
                (liberty, self.facts.of(Operand::Slot(slot)).list())
            {
                let list = self.list(list.entries.clone(), Order::Unknown, list.is_unfinished);
                self.facts.set(slot, Fact::of_shape(Shape::List(list)));
            }
        }
        true
    }

    /// The lists that outlive a turn, and that it changes.
    fn lists_built(&self, turn: &[Node], written: &Written) -> Vec<Slot> {
        let mut built = Vec::new();
        each_op(turn, &mut |op| {
            let is_shared =
                |slot: &&Slot| builds_list(op) && written.shared.binary_search(slot).is_ok();
            built.extend(op.outputs.iter().flatten().filter(is_shared));
        });
        built
    }

    /// Whether the block reads a list or pool whose items are known.
    fn reads_items(&self, block: &[Node]) -> bool {
        any_op(block, |op| {
            let first = op
                .inputs
                .first()
                .map(|&first| self.facts.of(self.named(first)).shape);
            matches!(first, Some(Shape::List(list) | Shape::Pool(list)) if list.depth >= self.depth)
        })
    }

    /// Takes a turn for each item of the list.
    fn go_through(
        &mut self,
        label: Label,
        counted: &CountedLoop<'_>,
        written: &Written,
        list: &Rc<List>,
    ) -> Option<Liberty> {
        let permutes = !matches!(list.order, Order::AsEntered)
            && !self.banned.contains(&Liberty::Permute(label))
            && self.ignores_order(counted, written, list);
        let entries = match permutes {
            true => &list.entries[..],
            false => list.in_order()?,
        };
        self.note_reading(list);
        let was_permuting = self.is_permuting;
        self.is_permuting |= permutes;
        for entry in entries {
            let visit = |this: &mut Self, item: Item| {
                let counter = this.names[counted.counter as usize];
                let range = this.facts.of(Operand::Slot(counter)).range;
                let shape = Shape::Position(list.clone(), Rc::new(item));
                this.facts.set(counter, Fact { range, shape });
                this.nodes(counted.turn);
            };
            let turn = self.turn(counted, written, entry.is_there, &mut |this| match entry {
                Entry {
                    is_exploded: true, ..
                } => this.each_face(entry.item.word, counted.turn, visit),
                _ => visit(this, entry.item.clone()),
            });
            self.claims.turns.extend(turn);
        }
        self.is_permuting = was_permuting;
        Some(match permutes {
            true => Liberty::Permute(label),
            false => Liberty::Unroll(label),
        })
    }

    /// Writes one turn, with local slots of its own. Returns the label of the scope around it, if it has one.
    fn turn(
        &mut self,
        counted: &CountedLoop<'_>,
        written: &Written,
        is_due: Operand,
        write: &mut dyn FnMut(&mut Self),
    ) -> Option<Label> {
        if !self.is_reachable || self.is_over_budget() {
            return None;
        }
        self.work += written.local.len() / 8;
        for &local in &written.local {
            self.names[local as usize] = self.fresh();
        }
        let mut body = Vec::new();
        let shares_items = self.shares_items(counted.turn, |this| {
            body = this.nested(|this| {
                this.branch(is_due, &mut |this, is_due| {
                    if is_due {
                        write(this);
                    }
                    if is_due && this.is_reachable {
                        this.op(counted.increase);
                    }
                })
            });
        });
        if shares_items {
            self.block.append(&mut body);
            return None;
        }
        let label = self.fresh_label();
        self.block.push(Node::Scope {
            label,
            is_reusable: false,
            body,
        });
        Some(label)
    }

    /// A loop over the faces of one exploded die.
    fn each_face(&mut self, pool: Operand, turn: &[Node], visit: impl FnOnce(&mut Self, Item)) {
        let faces = self.pure(Func::Faces { natural: false }, &[pool]);
        let (length, position) = (self.pure(Func::Length, &[faces]), self.fresh());
        self.push(Op::pure(Func::Copy, &[Operand::ZERO], position, self.site));
        self.repeat(OWN_LABEL, true, turn, |this| {
            let at = Operand::Slot(position);
            let is_past = this.pure(Func::Compare(Comparison::GreaterOrEqual), &[at, length]);
            this.branch(is_past, &mut |this, is_past| {
                if is_past {
                    this.leave(OWN_LABEL);
                }
            });
            let face = this.pure(Func::At, &[faces, at]);
            this.assign(position, &ADD, &[at, Operand::ONE]);
            visit(this, this.item(face));
        });
    }

    /// Whether the loop leaves the same behind in whatever order it takes the items, but for the order of lists that it
    /// adds to. It must use its counter only to get the item, and only gather into variables that it does not read.
    fn ignores_order(&self, counted: &CountedLoop<'_>, written: &Written, list: &Rc<List>) -> bool {
        let is_the_list = |operand: Operand| {
            let is_written = |slot| written.shared.contains(&slot) || written.local.contains(&slot);
            let fact = self.facts.of(self.named(operand));
            !operand.slot().is_some_and(is_written)
                && fact.list().is_some_and(|own| Rc::ptr_eq(own, list))
        };
        let (mut ways, mut harmless) = (FxHashMap::<Slot, Gathering>::default(), 0);
        each_op(counted.turn, &mut |op| match (gathering(op), &op.action) {
            (Some((slot, way)), _) if written.shared.contains(&slot) => {
                let uses = if let Gathering::Set(_) = way { 1 } else { 2 };
                harmless += uses * usize::from(*ways.entry(slot).or_insert(way) == way);
            }
            (_, Action::Pure(Func::At)) if op.inputs[1] == Operand::Slot(counted.counter) => {
                harmless += usize::from(is_the_list(op.inputs[0]))
            }
            _ => {}
        });
        let mut all = 0;
        each_access(counted.turn, &mut |slot, _| {
            all += usize::from(slot == counted.counter || written.shared.contains(&slot));
        });
        all == harmless && jumps_out(counted.turn).is_empty()
    }
}

fn gathering(op: &Op) -> Option<(Slot, Gathering)> {
    let (Action::Pure(func), &[Some(slot)]) = (&op.action, &op.outputs[..]) else {
        return None;
    };
    let is_own = |at: usize| op.inputs.get(at) == Some(&Operand::Slot(slot));
    let way = match func {
        Func::Copy => Gathering::Set(op.inputs[0].constant()?),
        _ if is_own(0) == is_own(1) => return None,
        Func::Arithmetic(Arithmetic::Add) => Gathering::Add,
        Func::Arithmetic(Arithmetic::Subtract) if is_own(0) => Gathering::Add,
        Func::Min => Gathering::Min,
        Func::Max => Gathering::Max,
        Func::Push | Func::Concatenate if is_own(0) => Gathering::Append,
        _ => return None,
    };
    Some((slot, way))
}
