//! Words that a call hands back just as it got them need not go through it.
//!
//! A callee gives back the whole of each record, and changes few of its fields. Once the others pass it by, slicing
//! can see which of them it reads at all.

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::base::limits::deeper;
use crate::compile::ir::{Action, Func, Node, Op, Operand, Routine, Slot};
use crate::compile::opt::slots::{SlotSet, walk};

/// For each output of a routine, the position of the input that it is, if it is one.
type Sources = Vec<Option<usize>>;

/// Returns whether there was any such word.
pub fn pass_by(routines: &mut [Routine]) -> bool {
    let sources = unchanged_outputs(routines);
    if sources.iter().flatten().all(Option::is_none) {
        return false;
    }
    for routine in routines {
        let mut passed_by = SlotSet::new(routine.slots as usize);
        rewrite(&mut routine.body, &sources, &mut passed_by);
    }
    true
}

/// Takes each input as unchanged until it finds a write, so that recursion is no obstacle.
fn unchanged_outputs(routines: &[Routine]) -> Vec<Sources> {
    let sources = |routine: &Routine| {
        let positions: FxHashMap<Slot, usize> = routine.inputs.iter().copied().zip(0..).collect();
        let source = |output: &Operand| positions.get(&output.slot()?).copied();
        routine.outputs.iter().map(source).collect()
    };
    let mut sources: Vec<Sources> = routines.iter().map(sources).collect();
    let mut written = Vec::new();
    // For a routine and a slot, the slots of callers that change if it does.
    let mut followers = FxHashMap::<(usize, Slot), Vec<(usize, Slot)>>::default();
    for (number, routine) in routines.iter().enumerate() {
        walk(&routine.body, &mut |node| {
            let Node::Op(op) = node else { return };
            for (at, output) in op.outputs.iter().enumerate() {
                let Some(slot) = *output else { continue };
                if let Action::Call { routine, .. } = op.action
                    && let Some(input) = sources[routine][at]
                    && op.inputs[input] == Operand::Slot(slot)
                {
                    let theirs = (routine, routines[routine].inputs[input]);
                    followers.entry(theirs).or_default().push((number, slot));
                } else {
                    written.push((number, slot));
                }
            }
        });
    }
    let empty = |routine: &Routine| SlotSet::new(routine.slots as usize);
    let mut changed: Vec<SlotSet> = routines.iter().map(empty).collect();
    while let Some((number, slot)) = written.pop() {
        changed[number].insert(slot);
        written.extend(followers.remove(&(number, slot)).into_iter().flatten());
    }
    for ((sources, routine), changed) in sources.iter_mut().zip(routines).zip(changed) {
        for source in sources {
            source.take_if(|input| changed.contains(routine.inputs[*input]));
        }
    }
    sources
}

/// `passed_by` gathers the outputs of calls that are found unchanged.
fn rewrite(block: &mut Vec<Node>, sources: &[Sources], passed_by: &mut SlotSet) {
    for mut node in std::mem::take(block) {
        for inner in node.blocks_mut() {
            deeper(|| rewrite(inner, sources, passed_by));
        }
        if let Node::Op(op) = &mut node {
            match &mut op.action {
                Action::Call { routine, .. } => {
                    for (output, source) in op.outputs.iter_mut().zip(&sources[*routine]) {
                        let Some(input) = source.map(|input| op.inputs[input]) else {
                            continue;
                        };
                        let Some(slot) = output.take() else { continue };
                        passed_by.insert(slot);
                        // Before the call, which may write over the input. The slot is new, or has this value already.
                        if input != Operand::Slot(slot) {
                            block.push(Node::Op(Op {
                                action: Action::Pure(Func::Copy),
                                inputs: smallvec![input],
                                outputs: smallvec![Some(slot)],
                                site: op.site,
                            }));
                        }
                    }
                }
                Action::Pure(Func::PutBack(positions)) => {
                    let words = positions.iter().copied().zip(op.inputs.drain(1..));
                    let (kept, words): (Vec<usize>, Vec<Operand>) = words
                        .filter(|(_, word)| !word.slot().is_some_and(|it| passed_by.contains(it)))
                        .unzip();
                    *positions = kept;
                    op.inputs.extend(words);
                }
                _ => {}
            }
        }
        block.push(node);
    }
}
