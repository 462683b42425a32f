//! Removing whatever the answer does not depend on, working back from the end.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::SlotSet;
use crate::compile::ir::{Action, Label, Node, Op, Operand, Routine, Slot, bundle_of};

/// In words of slot sets copied, which is a second or two. Past this the code is left whole.
const BUDGET: u64 = 4_000_000_000;
/// What looking at an operation counts as.
const NODE_WORK: u64 = 32;

/// Which outputs of a routine some caller reads, and which inputs those need.
struct Demand {
    outputs: Vec<bool>,
    inputs: Vec<bool>,
    /// Whether it must be called even if nothing reads its outputs.
    has_effect: bool,
    loops: FxHashMap<Label, SlotSet>,
}

/// What the code after some point still needs.
#[derive(Clone)]
struct Ahead {
    live: SlotSet,
    /// Identifies the next operation that is kept. A jump is needed only if it leads to a different one.
    next: usize,
}

struct Pass<'d> {
    demands: &'d mut [Demand],
    routine: usize,
    labels: Vec<(Label, Ahead)>,
    kept: usize,
    work: u64,
    has_grown: bool,
    /// Only the last pass removes anything, once the demands have settled.
    prunes: bool,
    keeps_dice: bool,
    bundles: Vec<Range<Slot>>,
}

/// Returns whether it could be done within the budget. If not, nothing has changed.
pub fn slice(routines: &mut [Routine]) -> bool {
    slice_all(routines, false)
}

/// As `slice`, but every die is still drawn, and so bundles can be taken apart.
pub fn slice_keeping_dice(routines: &mut [Routine]) -> bool {
    slice_all(routines, true)
}

fn slice_all(routines: &mut [Routine], keeps_dice: bool) -> bool {
    let demand = |(number, routine): (usize, &Routine)| Demand {
        outputs: vec![number == 0; routine.outputs.len()],
        inputs: vec![false; routine.inputs.len()],
        has_effect: false,
        loops: FxHashMap::default(),
    };
    let mut demands: Vec<Demand> = routines.iter().enumerate().map(demand).collect();
    let mut work = 0;
    let mut run = |prunes: bool| {
        let mut has_grown = false;
        // Demands for outputs flow to later routines, and needs for inputs to earlier ones.
        let back = if prunes { 0 } else { routines.len() - 1 };
        for routine in (0..routines.len()).chain((0..back).rev()) {
            let mut pass = Pass {
                demands: &mut demands,
                routine,
                labels: Vec::new(),
                kept: 0,
                work,
                has_grown: false,
                prunes,
                keeps_dice,
                bundles: Vec::new(),
            };
            pass.routine(&mut routines[routine]);
            has_grown |= pass.has_grown;
            work = pass.work;
            if pass.is_over_budget() {
                return None;
            }
        }
        Some(has_grown)
    };
    loop {
        match run(false) {
            Some(true) => {}
            Some(false) => return run(true).is_some(),
            None => return false,
        }
    }
}

fn draws(action: &Action) -> bool {
    match action {
        Action::Script(script) => script.rolls,
        _ => matches!(action, Action::Roll(_) | Action::Redraw(_)),
    }
}

fn need(flag: &mut bool, has_grown: &mut bool) {
    *has_grown |= !std::mem::replace(flag, true);
}

impl Pass<'_> {
    fn is_over_budget(&self) -> bool {
        !self.prunes && self.work > BUDGET
    }

    /// A bundle is live as a whole, or not at all.
    fn read(&self, slot: Slot, ahead: &mut Ahead) {
        if !ahead.live.contains(slot) {
            let slots = bundle_of(&self.bundles, slot).unwrap_or(slot..slot + 1);
            slots.for_each(|slot| ahead.live.insert(slot));
        }
    }

    fn written(&self, slot: Slot, ahead: &mut Ahead) {
        if bundle_of(&self.bundles, slot).is_none() {
            ahead.live.remove(slot);
        }
    }

    fn routine(&mut self, routine: &mut Routine) {
        if !self.keeps_dice {
            self.bundles.clone_from(&routine.bundles);
        }
        let mut ahead = Ahead {
            live: SlotSet::new(routine.slots as usize),
            next: 0,
        };
        for (output, &is_read) in routine
            .outputs
            .iter_mut()
            .zip(&self.demands[self.routine].outputs)
        {
            match output.slot() {
                Some(slot) if is_read => self.read(slot, &mut ahead),
                _ if self.prunes && !is_read => *output = Operand::ZERO,
                _ => {}
            }
        }
        self.block(&mut routine.body, &mut ahead);
        for (&slot, is_needed) in routine
            .inputs
            .iter()
            .zip(&mut self.demands[self.routine].inputs)
        {
            if ahead.live.contains(slot) {
                need(is_needed, &mut self.has_grown);
            }
        }
    }

    /// Returns whether anything in it is kept.
    fn block(&mut self, block: &mut Vec<Node>, ahead: &mut Ahead) -> bool {
        let mut is_kept = Vec::with_capacity(if self.prunes { block.len() } else { 0 });
        let mut keeps_any = false;
        self.work += NODE_WORK * block.len() as u64;
        for node in block.iter_mut().rev() {
            let keeps = match node {
                Node::Op(op) => self.op(op, ahead),
                _ => crate::base::limits::deeper(|| self.control(node, ahead)),
            };
            keeps_any |= keeps;
            is_kept.extend(self.prunes.then_some(keeps));
        }
        if self.prunes {
            block.retain(|_| is_kept.pop().unwrap_or(true));
        }
        keeps_any
    }

    fn keep(&mut self, ahead: &mut Ahead) -> bool {
        self.kept += 1;
        ahead.next = self.kept;
        true
    }

    fn has_effect(&mut self) {
        need(
            &mut self.demands[self.routine].has_effect,
            &mut self.has_grown,
        );
    }

    fn control(&mut self, node: &mut Node, ahead: &mut Ahead) -> bool {
        self.work += ahead.live.capacity() as u64 / 32;
        match node {
            _ if self.is_over_budget() => true,
            Node::Op(_) => true,
            Node::Break(label) => match self.labels.iter().rfind(|(open, _)| open == label) {
                Some((_, after)) if after.next != ahead.next => {
                    *ahead = after.clone();
                    true
                }
                _ => false,
            },
            Node::If {
                condition,
                then,
                otherwise,
            } => {
                let mut other = ahead.clone();
                let keeps = self.block(then, ahead) | self.block(otherwise, &mut other);
                if keeps {
                    ahead.live.include(&other.live);
                    condition
                        .slot()
                        .into_iter()
                        .for_each(|slot| self.read(slot, ahead));
                }
                keeps && self.keep(ahead)
            }
            Node::Scope { label, body, .. } => self.labelled(*label, ahead.clone(), body, ahead),
            Node::Loop {
                label,
                is_bounded,
                body,
                ..
            } => self.repeat(*label, *is_bounded, body, ahead),
        }
    }

    fn labelled(
        &mut self,
        label: Label,
        after: Ahead,
        body: &mut Vec<Node>,
        ahead: &mut Ahead,
    ) -> bool {
        self.labels.push((label, after));
        let keeps = self.block(body, ahead);
        self.labels.pop();
        keeps
    }

    /// A loop that may never end is always kept: the chance that it never ends is part of the answer.
    fn repeat(
        &mut self,
        label: Label,
        is_bounded: bool,
        body: &mut Vec<Node>,
        ahead: &mut Ahead,
    ) -> bool {
        let after = ahead.clone();
        if !self.demands[self.routine].loops.contains_key(&label) {
            // Tried as if it ran once and its own exit did nothing.
            if is_bounded && !self.labelled(label, after.clone(), body, &mut after.clone()) {
                return false;
            }
            self.demands[self.routine]
                .loops
                .insert(label, SlotSet::new(ahead.live.capacity()));
            self.has_grown = true;
        }
        if !is_bounded {
            self.has_effect();
        }
        ahead.live = self.demands[self.routine].loops[&label].clone();
        self.keep(ahead);
        self.labelled(label, after, body, ahead);
        self.has_grown |= self.demands[self.routine]
            .loops
            .get_mut(&label)
            .is_some_and(|at_head| at_head.include(&ahead.live));
        self.keep(ahead)
    }

    fn op(&mut self, op: &mut Op, ahead: &mut Ahead) -> bool {
        let is_live = |output: &Option<u32>| output.is_some_and(|slot| ahead.live.contains(slot));
        let callee = match op.action {
            Action::Call { routine, .. } => Some(routine),
            _ => None,
        };
        if matches!(
            op.action,
            Action::Ask(_) | Action::Note(_) | Action::Fail(_)
        ) || self.keeps_dice && draws(&op.action)
            || callee.is_some_and(|callee| self.demands[callee].has_effect)
        {
            self.has_effect();
        } else if !op.outputs.iter().any(is_live) {
            return false;
        }
        if let Some(callee) = callee {
            for (_, is_read) in op
                .outputs
                .iter()
                .zip(&mut self.demands[callee].outputs)
                .filter(|(output, _)| is_live(output))
            {
                need(is_read, &mut self.has_grown);
            }
        }
        for output in &mut op.outputs {
            match *output {
                Some(slot) if ahead.live.contains(slot) => self.written(slot, ahead),
                _ if self.prunes => *output = None,
                _ => {}
            }
        }
        for (at, input) in op.inputs.iter_mut().enumerate() {
            match callee.is_none_or(|callee| self.demands[callee].inputs[at]) {
                true => input
                    .slot()
                    .into_iter()
                    .for_each(|slot| self.read(slot, ahead)),
                false if self.prunes => *input = Operand::ZERO,
                false => {}
            }
        }
        self.keep(ahead)
    }
}
