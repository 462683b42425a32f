//! Loops that count up to a bound, and two changes that let more of their states merge.

use super::access::{Accesses, any_op, draws, each_access, jumps_out};
use crate::base::limits::deeper;
use crate::compile::ir::{Action, Func, Label, Node, Op, Operand, Routine, Slot};
use crate::model::{Arithmetic, Comparison};

/// A loop as lowering writes it: leave if `counter > high`, take a turn, add 1 to `counter`.
pub struct CountedLoop<'n> {
    pub counter: Slot,
    /// The loop does not change it.
    pub high: Operand,
    /// It neither changes the counter nor leaves by the loop's own label.
    pub turn: &'n [Node],
    pub increase: &'n Op,
}

impl<'n> CountedLoop<'n> {
    pub fn of(label: Label, body: &'n [Node], accesses: &Accesses) -> Option<Self> {
        let [
            Node::Op(test),
            Node::If {
                condition,
                then,
                otherwise,
            },
            turn @ ..,
            Node::Op(increase),
        ] = body
        else {
            return None;
        };
        let (&[Operand::Slot(counter), high], flag) = (&test.inputs[..], condition.slot()?) else {
            return None;
        };
        let has_form = matches!(
            test.action,
            Action::Pure(Func::Compare(Comparison::Greater))
        ) && test.outputs[..] == [Some(flag)]
            && accesses.count(flag) == 2
            && matches!(then[..], [Node::Break(left)] if left == label)
            && otherwise.is_empty()
            && matches!(
                increase.action,
                Action::Pure(Func::Arithmetic(Arithmetic::Add))
            )
            && increase.inputs[..] == [Operand::Slot(counter), Operand::ONE]
            && increase.outputs[..] == [Some(counter)]
            && high != Operand::Slot(counter);
        let mut is_disturbed = !has_form || jumps_out(turn).contains(&label);
        each_access(turn, &mut |slot, is_write| {
            is_disturbed |= is_write && (slot == counter || Some(slot) == high.slot());
        });
        (!is_disturbed).then_some(Self {
            counter,
            high,
            turn,
            increase,
        })
    }
}

/// Returns how many loops now count down.
pub fn tidy_loops(routine: &mut Routine) -> usize {
    let mut tidier = Tidier {
        accesses: Accesses::of(routine),
        slots: routine.slots,
        counted_down: 0,
    };
    tidier.block(&mut routine.body);
    routine.slots = tidier.slots;
    tidier.counted_down
}

struct Tidier {
    accesses: Accesses,
    slots: Slot,
    counted_down: usize,
}

impl Tidier {
    fn block(&mut self, block: &mut Vec<Node>) {
        let mut at = 0;
        while at < block.len() {
            let start = match &mut block[at] {
                Node::Loop {
                    label,
                    is_bounded: true,
                    body,
                    ..
                } if any_op(body, draws) => self.tidy(*label, body),
                _ => None,
            };
            for inner in block[at].blocks_mut() {
                deeper(|| self.block(inner));
            }
            if let Some(start) = start {
                block.insert(at, Node::Op(start));
                at += 1;
            }
            at += 1;
        }
    }

    /// Returns an operation that must now come before the loop.
    fn tidy(&mut self, label: Label, body: &mut Vec<Node>) -> Option<Op> {
        let CountedLoop { counter, high, .. } = CountedLoop::of(label, body, &self.accesses)?;
        // Its start, the test and the increase use the counter four times.
        match (self.accesses.count(counter), high) {
            (4, Operand::Slot(_)) => self.count_down(body, high),
            (5, _) => {
                pick_item_first(body, counter);
                None
            }
            _ => None,
        }
    }

    /// Where nothing reads the counter, only the number of turns left matters: turn 3 of 5 is like turn 8 of 10.
    fn count_down(&mut self, body: &mut [Node], high: Operand) -> Option<Op> {
        let [Node::Op(test), .., Node::Op(increase)] = body else {
            return None;
        };
        let left = self.slots;
        self.slots += 1;
        self.counted_down += 1;
        test.inputs[1] = Operand::Slot(left);
        let decrease = Func::Arithmetic(Arithmetic::Subtract);
        *increase = Op::pure(
            decrease,
            &[Operand::Slot(left), Operand::ONE],
            left,
            test.site,
        );
        Some(Op::pure(Func::Copy, &[high], left, test.site))
    }
}

/// Takes the item from its list before the turn's region begins. The region is then solved once for each item, and not
/// for each list and position.
fn pick_item_first(body: &mut Vec<Node>, counter: Slot) {
    if let Node::Scope { body: turn, .. } = &mut body[2]
        && let Some(Node::Op(first)) = turn.first()
        && matches!(first.action, Action::Pure(Func::At))
        && first.inputs[1] == Operand::Slot(counter)
    {
        let first = turn.remove(0);
        body.insert(2, first);
    }
}
