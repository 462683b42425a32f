//! Branches, scopes and loops, and what is still known after them.

use rustc_hash::FxHashSet;

use super::Lowering;
use super::known_values::{Changes, Mark};
use crate::compile::ir::{Label, Node, Operand};

/// A loop is lowered again until what is known at its start stops changing, so each level of nesting multiplies the work.
const DEEPEST_SETTLED_LOOP: usize = 4;

/// A scope or loop that is being lowered, and the paths that have left it so far.
pub struct OpenLabel {
    label: Label,
    mark: Mark,
    exits: Vec<Changes>,
}

impl Lowering<'_> {
    /// Whether code that is made here will be used.
    pub(super) fn is_wanted(&self) -> bool {
        self.draft.is_reachable && !self.is_over_budget()
    }

    fn nested(&mut self, lower: impl FnOnce(&mut Self)) -> Vec<Node> {
        let outer = std::mem::take(&mut self.draft.block);
        let in_scope = self.draft.in_scope.len();
        crate::base::limits::deeper(|| lower(self));
        self.draft.in_scope.truncate(in_scope);
        std::mem::replace(&mut self.draft.block, outer)
    }

    /// Undoes what was learnt along a path, and returns it if the path's end can be reached.
    fn end_path(&mut self, mark: Mark) -> Option<Changes> {
        let changes = self
            .draft
            .is_reachable
            .then(|| self.draft.known_values.changes(mark));
        self.draft.known_values.undo(mark);
        self.draft.is_reachable = true;
        changes
    }

    fn meet(&mut self, paths: &[Changes]) {
        self.draft.known_values.meet(paths, &self.store);
        self.draft.is_reachable = !paths.is_empty();
    }

    /// `arm` is told whether the condition holds.
    pub(super) fn branch(&mut self, condition: Operand, mut arm: impl FnMut(&mut Self, bool)) {
        let condition = self.draft.known_values.resolve(condition);
        if let Some(word) = condition.constant() {
            return crate::base::limits::deeper(|| arm(self, word != 0));
        }
        if !self.is_wanted() {
            return;
        }
        let (mark, mut paths) = (self.draft.known_values.mark(), Vec::new());
        let [then, otherwise] = [true, false].map(|holds| {
            let block = self.nested(|this| arm(this, holds));
            paths.extend(self.end_path(mark));
            block
        });
        self.push(Node::If {
            condition,
            then,
            otherwise,
        });
        self.meet(&paths);
    }

    pub(super) fn when(&mut self, condition: Operand, mut then: impl FnMut(&mut Self)) {
        self.branch(condition, |this, holds| {
            if holds {
                then(this);
            }
        });
    }

    pub(super) fn unless(&mut self, condition: Operand, mut then: impl FnMut(&mut Self)) {
        self.branch(condition, |this, holds| {
            if !holds {
                then(this);
            }
        });
    }

    /// Lowers `arm` for each number that `selector` could be, halving the range at each branch.
    pub(super) fn switch(
        &mut self,
        selector: Operand,
        range: std::ops::Range<usize>,
        arm: &mut dyn FnMut(&mut Self, usize),
    ) {
        match range.len() {
            0 => {}
            1 => arm(self, range.start),
            count => {
                let middle = range.start + count / 2;
                let is_low = self.compare(
                    crate::model::Comparison::Less,
                    selector,
                    Operand::Const(middle as i64),
                );
                self.branch(is_low, |this, is_low| {
                    this.switch(
                        selector,
                        if is_low {
                            range.start..middle
                        } else {
                            middle..range.end
                        },
                        arm,
                    );
                });
            }
        }
    }

    fn open_label(&mut self) -> (Label, Mark) {
        let (label, mark) = (self.draft.next_label, self.draft.known_values.mark());
        self.draft.next_label += 1;
        self.draft.labels.push(OpenLabel {
            label,
            mark,
            exits: Vec::new(),
        });
        (label, mark)
    }

    fn close_label(&mut self) -> Vec<Changes> {
        self.draft
            .labels
            .pop()
            .map(|open| open.exits)
            .unwrap_or_default()
    }

    pub(super) fn leave(&mut self, label: Label) {
        let draft = &mut self.draft;
        if let Some(open) = draft
            .labels
            .iter_mut()
            .rfind(|open| open.label == label)
            .filter(|_| draft.is_reachable)
        {
            open.exits.push(draft.known_values.changes(open.mark));
            self.push(Node::Break(label));
            self.draft.is_reachable = false;
        }
    }

    pub(super) fn scope(&mut self, is_reusable: bool, lower: impl FnOnce(&mut Self, Label)) {
        if !self.is_wanted() {
            return;
        }
        let (label, mark) = self.open_label();
        let body = self.nested(|this| lower(this, label));
        let mut exits = self.close_label();
        if exits.is_empty() {
            return self.draft.block.push(Node::Scope {
                label,
                is_reusable,
                body,
            });
        }
        exits.extend(self.end_path(mark));
        self.push(Node::Scope {
            label,
            is_reusable,
            body,
        });
        self.meet(&exits);
    }

    /// A loop, which `turn` ends by leaving the label.
    pub(super) fn repeat(&mut self, is_bounded: bool, mut turn: impl FnMut(&mut Self, Label)) {
        if !self.is_wanted() {
            return;
        }
        let settles = self.may_expand() && self.draft.open_loops < DEEPEST_SETTLED_LOOP;
        if self.optimises() && !settles {
            self.draft.known_values.forget_variables();
        }
        let outer_exits: Vec<usize> = self
            .draft
            .labels
            .iter()
            .map(|open| open.exits.len())
            .collect();
        let (site, mut widened) = (self.site, FxHashSet::default());
        self.draft.open_loops += 1;
        loop {
            let (label, mark) = self.open_label();
            let body = self.nested(|this| turn(this, label));
            let (exits, next_turn) = (self.close_label(), self.end_path(mark));
            if settles
                && !self.is_over_budget()
                && next_turn.is_some_and(|changes| {
                    self.draft
                        .known_values
                        .widen(changes, &mut widened, &self.store)
                })
            {
                self.draft
                    .labels
                    .iter_mut()
                    .zip(&outer_exits)
                    .for_each(|(open, &count)| open.exits.truncate(count));
                continue;
            }
            self.draft.open_loops -= 1;
            self.push(Node::Loop {
                label,
                is_bounded,
                site,
                body,
            });
            return self.meet(&exits);
        }
    }
}
