//! Putting the nodes of a block in the order that keeps the fewest values waiting.
//!
//! What draws no dice is done as soon as its inputs are known, so that they can be forgotten. A roll is made when it is first
//! needed. A stretch that needs nothing from the rolls before it becomes a region, which is solved once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::access::{Accesses, draws, each_access, each_op, first_free_label, jumps_out};
use super::order::{Task, best_order};
use super::slots::walk;
use crate::base::limits::deeper;
use crate::compile::ir::{Action, Func, Label, Node, Op, Routine, Slot};
use crate::model::Arithmetic;

/// With fewer nodes that draw, the order of a block matters little. Lists that were dissolved need fewer.
const FEWEST_DRAWS: usize = 4;
const FEWEST_DRAWS_OF_LISTS: usize = 2;
/// Fewer nodes than this are not worth taking out of a branch.
const FEWEST_LIFTED: usize = 4;

struct Scheduler<'t> {
    accesses: Accesses,
    turns: Option<&'t FxHashSet<Label>>,
    labels: Label,
    has_changed: bool,
}

/// `turns` are the scopes that read an item of a dissolved list, which move up to that item even if they draw dice.
/// Returns whether anything was moved.
pub fn schedule(routine: &mut Routine, turns: Option<&FxHashSet<Label>>) -> bool {
    let mut scheduler = Scheduler {
        accesses: Accesses::of(routine),
        turns,
        labels: first_free_label(routine),
        has_changed: false,
    };
    scheduler.block(&mut routine.body);
    scheduler.has_changed
}

/// For each node of a block in turn, finds the earlier ones that it must follow.
#[derive(Default)]
struct Dependencies(FxHashMap<Slot, (Option<usize>, Vec<usize>)>);

impl Dependencies {
    /// Gives them all, and then those whose results it looks at. Adding to a total does not look at it.
    fn of(&mut self, at: usize, node: &Node) -> [Vec<usize>; 2] {
        let (mut after, mut needs, block) = (Vec::new(), Vec::new(), std::slice::from_ref(node));
        let mut totals = Vec::new();
        each_op(block, &mut |op| {
            if let Action::Pure(Func::Arithmetic(Arithmetic::Add | Arithmetic::Subtract)) =
                op.action
            {
                totals.extend(op.outputs[0].filter(|&total| op.inputs[0].slot() == Some(total)));
            }
        });
        each_access(block, &mut |slot, is_write| {
            let (writer, readers) = self.0.entry(slot).or_default();
            after.extend(*writer);
            needs.extend(writer.filter(|_| !is_write && !totals.contains(&slot)));
            if is_write {
                after.append(readers);
                *writer = Some(at);
            } else if readers.last() != Some(&at) {
                readers.push(at);
            }
        });
        [after, needs].map(|mut nodes| {
            nodes.retain(|&earlier| earlier != at);
            nodes.sort_unstable();
            nodes.dedup();
            nodes
        })
    }
}

impl Scheduler<'_> {
    /// Returns whether it draws dice.
    fn block(&mut self, block: &mut Vec<Node>) -> bool {
        let mut drawing = 0;
        for node in block.iter_mut() {
            let mut has_draws = matches!(node, Node::Op(op) if draws(op));
            for inner in node.blocks_mut() {
                has_draws |= deeper(|| self.block(inner));
            }
            drawing += usize::from(has_draws);
        }
        if drawing >= self.turns.map_or(FEWEST_DRAWS, |_| FEWEST_DRAWS_OF_LISTS) {
            self.lift_from_branches(block);
            self.reorder(block);
        }
        drawing > 0
    }

    /// In `a and count(...) > 2`, the counting could not otherwise move up to what it counts.
    fn lift_from_branches(&mut self, block: &mut Vec<Node>) {
        for mut node in std::mem::take(block) {
            if let Node::If { .. } = node {
                for branch in node.blocks_mut() {
                    block.append(&mut deeper(|| self.lift(branch)));
                }
            }
            block.push(node);
        }
    }

    /// Takes out the nodes that could just as well run before the branch, whether it is taken or not.
    fn lift(&mut self, branch: &mut Vec<Node>) -> Vec<Node> {
        self.lift_from_branches(branch);
        if branch.len() < FEWEST_LIFTED {
            return Vec::new();
        }
        let local = self.accesses.written_by(branch).local;
        let (mut dependencies, mut is_lifted) = (Dependencies::default(), Vec::<bool>::new());
        for (at, node) in branch.iter().enumerate() {
            let is_free = (dependencies.of(at, node)[0].iter()).all(|&earlier| is_lifted[earlier]);
            is_lifted.push(is_free && is_harmless(node, &local));
        }
        if is_lifted.iter().filter(|&&is_lifted| is_lifted).count() < FEWEST_LIFTED {
            return Vec::new();
        }
        self.has_changed = true;
        let mut is_lifted = is_lifted.into_iter();
        branch
            .extract_if(.., |_| is_lifted.next() == Some(true))
            .collect()
    }

    fn reorder(&mut self, block: &mut Vec<Node>) {
        let local = self.accesses.written_by(block).local;
        let (mut dependencies, mut tasks) = (Dependencies::default(), Vec::new());
        // The last node that may leave the block. Only what is harmless may pass it, and only upwards.
        let mut last_exit = None;
        for (at, node) in block.iter().enumerate() {
            let [mut after, needs] = dependencies.of(at, node);
            let may_leave = !jumps_out(std::slice::from_ref(node)).is_empty();
            if may_leave {
                after.extend(last_exit.unwrap_or(0)..at);
                last_exit = Some(at);
            } else if let Some(exit) = last_exit.filter(|_| !is_harmless(node, &local)) {
                after.push(exit);
            }
            let is_turn = |label| self.turns.is_some_and(|turns| turns.contains(label));
            let is_calculation = is_calculation(node);
            tasks.push(Task {
                after,
                needs,
                draws: !is_calculation,
                is_eager: !may_leave
                    && (is_calculation
                        || matches!(node, Node::Scope { label, .. } if is_turn(label))),
                may_leave,
            });
        }
        let Some(order) = best_order(&tasks, self.turns.is_some()) else {
            return;
        };
        self.has_changed = true;
        let mut nodes: Vec<Option<Node>> = std::mem::take(block).into_iter().map(Some).collect();
        let mut rest = &order.tasks[..];
        for region in order.regions {
            let done = order.tasks.len() - rest.len();
            let (before, own) = rest[..region.end - done].split_at(region.start - done);
            block.extend(before.iter().filter_map(|&task| nodes[task].take()));
            block.push(Node::Scope {
                label: self.labels,
                is_reusable: true,
                body: own.iter().filter_map(|&task| nodes[task].take()).collect(),
            });
            self.labels += 1;
            rest = &order.tasks[region.end..];
        }
        block.extend(rest.iter().filter_map(|&task| nodes[task].take()));
    }
}

/// Whether it only works out values, and is sure to end.
fn is_calculation(node: &Node) -> bool {
    let mut is_calculation = true;
    walk(std::slice::from_ref(node), &mut |node| match node {
        Node::Op(op) => is_calculation &= matches!(op.action, Action::Pure(_)),
        Node::Loop { is_bounded, .. } => is_calculation &= is_bounded,
        _ => {}
    });
    is_calculation
}

/// Whether running it where it would not have run changes nothing but `local` slots, unless a number overflows.
fn is_harmless(node: &Node, local: &[Slot]) -> bool {
    let block = std::slice::from_ref(node);
    let mut is_harmless = true;
    walk(block, &mut |node| match node {
        Node::Op(op) => {
            let is_local = |slot| local.binary_search(slot).is_ok();
            is_harmless &= cannot_fail(op) && op.outputs.iter().flatten().all(is_local);
        }
        Node::Loop { .. } => is_harmless = false,
        _ => {}
    });
    is_harmless && jumps_out(block).is_empty()
}

/// On any words at all. That rules out the operations that follow a handle.
fn cannot_fail(op: &Op) -> bool {
    match op.action {
        Action::Pure(Func::Arithmetic(Arithmetic::Divide { .. } | Arithmetic::Mod)) => {
            op.inputs[1].constant().is_some_and(|divisor| divisor != 0)
        }
        Action::Pure(
            Func::Copy
            | Func::Arithmetic(_)
            | Func::Compare(_)
            | Func::Min
            | Func::Max
            | Func::Abs
            | Func::Select,
        ) => true,
        _ => false,
    }
}
