//! What is known about each slot at the point that lowering has reached.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::compile::ir::{Holding, Operand, Slot, Store, Word};
use crate::model::RuleId;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Known {
    #[default]
    Nothing,
    Const(Word),
    /// This rule, with ratings that are not known.
    Rule(RuleId),
    /// The same grants as `base`, but for those of the `unsure` rules.
    Grants {
        base: Word,
        unsure: Rc<[RuleId]>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlotState {
    pub known: Known,
    /// Another slot that has the same value, as long as that one keeps this version.
    same_as: Option<(Slot, u32)>,
    version: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Written once, by the operation that made it.
    Temporary,
    Variable,
    GrantsVariable,
}

#[derive(Clone, Copy)]
pub struct Mark {
    log: usize,
    slots: Slot,
}

/// The variables that differ from how they were at a mark, in order.
pub type Changes = Vec<(Slot, SlotState)>;

#[derive(Default)]
pub struct KnownValues {
    roles: Vec<Role>,
    states: Vec<SlotState>,
    /// What variables were before each change, so that a branch can be taken back.
    log: Vec<(Slot, SlotState)>,
    versions: u32,
    /// How many slots have been looked at.
    work: Cell<usize>,
}

impl Known {
    pub fn as_grants(&self) -> Option<(Word, &[RuleId])> {
        match self {
            Known::Const(base) => Some((*base, &[])),
            Known::Grants { base, unsure } => Some((*base, unsure)),
            _ => None,
        }
    }

    pub fn grants(base: Word, unsure: impl IntoIterator<Item = RuleId>) -> Self {
        let mut unsure: Vec<RuleId> = unsure.into_iter().collect();
        unsure.sort_unstable();
        unsure.dedup();
        Known::Grants {
            base,
            unsure: unsure.into(),
        }
    }
}

impl KnownValues {
    pub fn slots(&self) -> Slot {
        self.states.len() as Slot
    }

    pub fn work(&self) -> usize {
        self.work.get()
    }

    fn count(&self, slots: usize) {
        self.work.set(self.work().saturating_add(slots));
    }

    pub fn add(&mut self, role: Role, known: Known) -> Slot {
        self.roles.push(role);
        self.states.push(SlotState {
            known,
            ..SlotState::default()
        });
        self.slots() - 1
    }

    pub fn is_temporary(&self, slot: Slot) -> bool {
        self.roles[slot as usize] == Role::Temporary
    }

    pub fn known(&self, operand: Operand) -> Known {
        match operand {
            Operand::Const(word) => Known::Const(word),
            Operand::Slot(slot) => self.states[slot as usize].known.clone(),
        }
    }

    /// The best way to read the operand right now.
    pub fn resolve(&self, operand: Operand) -> Operand {
        let Operand::Slot(slot) = operand else {
            return operand;
        };
        match &self.states[slot as usize] {
            SlotState {
                known: Known::Const(word),
                ..
            } => Operand::Const(*word),
            SlotState {
                same_as: Some((source, version)),
                ..
            } if self.states[*source as usize].version == *version => Operand::Slot(*source),
            _ => operand,
        }
    }

    /// Notes that `slot` was written, perhaps as a copy of `source`.
    pub fn set(&mut self, slot: Slot, known: Known, source: Option<Slot>) {
        let same_as = source.map(|source| (source, self.states[source as usize].version));
        if self.is_temporary(slot) {
            self.states[slot as usize] = SlotState {
                known,
                same_as,
                version: 0,
            };
        } else {
            self.versions += 1;
            self.replace(
                slot,
                SlotState {
                    known,
                    same_as,
                    version: self.versions,
                },
            );
        }
    }

    fn replace(&mut self, slot: Slot, state: SlotState) {
        let old = std::mem::replace(&mut self.states[slot as usize], state);
        self.log.push((slot, old));
    }

    pub fn forget_variables(&mut self) {
        self.count(self.states.len());
        for slot in 0..self.slots() {
            if !self.is_temporary(slot) {
                self.set(slot, Known::Nothing, None);
            }
        }
    }

    pub fn mark(&self) -> Mark {
        Mark {
            log: self.log.len(),
            slots: self.slots(),
        }
    }

    pub fn changes(&self, mark: Mark) -> Changes {
        self.count(self.log.len() - mark.log);
        let mut slots: Vec<Slot> = self.log[mark.log..]
            .iter()
            .map(|(slot, _)| *slot)
            .filter(|&slot| slot < mark.slots)
            .collect();
        // They come in long runs, on which the stable sort is much the quicker.
        slots.sort();
        slots.dedup();
        slots
            .into_iter()
            .map(|slot| (slot, self.states[slot as usize].clone()))
            .collect()
    }

    pub fn undo(&mut self, mark: Mark) {
        for (slot, state) in self.log.drain(mark.log..).rev() {
            self.states[slot as usize] = state;
        }
    }

    /// Keeps what holds on all of several paths that meet. It must first be taken back to where they parted.
    pub fn meet(&mut self, paths: &[Changes], store: &Store<'_>) {
        let mut slots: Vec<Slot> = paths.iter().flatten().map(|(slot, _)| *slot).collect();
        slots.sort();
        slots.dedup();
        self.count(slots.len().saturating_mul(paths.len()));
        for slot in slots {
            let along = |path: &Changes| match path.binary_search_by_key(&slot, |(slot, _)| *slot) {
                Ok(found) => path[found].1.clone(),
                Err(_) => self.states[slot as usize].clone(),
            };
            let mut met = along(&paths[0]);
            for other in paths[1..].iter().map(along) {
                let same_as = met.same_as.filter(|_| met.same_as == other.same_as);
                met = SlotState {
                    known: self.either(slot, &met.known, &other.known, store),
                    same_as,
                    version: self.versions + 1,
                };
            }
            self.versions += 1;
            self.replace(slot, met);
        }
    }

    /// Forgets, at a loop's start, whatever a turn changes. Returns whether any had to change.
    pub fn widen(
        &mut self,
        turn: Changes,
        widened: &mut FxHashSet<Slot>,
        store: &Store<'_>,
    ) -> bool {
        let mut has_changed = false;
        for (slot, state) in turn {
            let at_head = &self.states[slot as usize].known;
            let known = self.either(slot, at_head, &state.known, store);
            if known != *at_head || !(matches!(known, Known::Const(_)) || widened.contains(&slot)) {
                self.set(slot, known, None);
                widened.insert(slot);
                has_changed = true;
            }
        }
        has_changed
    }

    fn either(&self, slot: Slot, first: &Known, second: &Known, store: &Store<'_>) -> Known {
        if first == second {
            return first.clone();
        }
        match (
            self.roles[slot as usize],
            first.as_grants(),
            second.as_grants(),
        ) {
            (Role::GrantsVariable, Some((base, unsure)), Some((other, also_unsure))) => {
                self.count(store.holdings(base).count() * store.holdings(other).count() / 4);
                // A rule may have several equal grants, and their order may matter.
                let by_rule = |held: Word| {
                    let mut rules = BTreeMap::<RuleId, Vec<Holding>>::new();
                    for holding in store.holdings(held) {
                        if let Some(rule) = store.rule_of(holding.rule) {
                            rules.entry(rule).or_default().push(holding);
                        }
                    }
                    rules
                };
                let (ours, theirs) = (by_rule(base), by_rule(other));
                let rules = ours.keys().chain(theirs.keys()).copied();
                let differing = rules.filter(|rule| ours.get(rule) != theirs.get(rule));
                Known::grants(
                    base,
                    differing.chain(unsure.iter().chain(also_unsure).copied()),
                )
            }
            _ => Known::Nothing,
        }
    }
}
