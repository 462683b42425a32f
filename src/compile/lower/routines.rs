//! Calls that are not expanded in place, each of which gets a routine of its own.
//!
//! A callee can reach nothing but its arguments, so copying them in and back out is the same as changing them in
//! place, unless two arguments share a record. So a callee gets one routine for each pattern of sharing.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::call::{Arguments, is_in_place, result_type};
use super::known_values::{Known, Role};
use super::place::Place;
use super::{Draft, Lowering};
use crate::base::{Code, Fault};
use crate::compile::ir::{Action, Func, Operand, Routine, Site, Slot};
use crate::compile::operations::fault;
use crate::model::{Callable, Type};

/// Once a callee has this many routines, its shared arguments are compacted, so that later calls are alike.
const FEW_PATTERNS: usize = 16;
/// Only a recursion that shares a new record at each level has more patterns than this, or makes more operations.
const MOST_PATTERNS: usize = 256;
const MOST_OPERATIONS: usize = 2_000_000;

#[derive(Default)]
pub struct Routines {
    /// Routine `n + 1` is for the nth of these.
    wanted: IndexSet<CallPattern, FxBuildHasher>,
    counts: FxHashMap<Callable, usize>,
    /// The operations in the routines of callees that have more than a few.
    repeated_operations: usize,
}

impl Routines {
    pub fn has_many_for(&self, callable: Callable) -> bool {
        self.counts
            .get(&callable)
            .is_some_and(|&count| count >= FEW_PATTERNS)
    }
}

/// A call as its routine sees it. Slot 0 is the owner of what is gained for now, and the inputs follow.
#[derive(Clone, PartialEq, Eq, Hash)]
struct CallPattern {
    callable: Callable,
    handed: Arguments,
    inputs: Slot,
    /// The slots that go back to the caller, after the result.
    returned: Vec<Slot>,
    /// For a call that the program itself makes, where the reason goes if it is forbidden.
    forbidden: Option<Slot>,
    /// The first slots of records and lists, each with the input that holds its origin.
    origins: Vec<(Slot, Slot)>,
    is_naming: bool,
}

impl Lowering<'_> {
    pub(super) fn call_routine(&mut self, callable: Callable, handed: Arguments) -> Place {
        let parameters = &self.book.callable(callable).1.parameters;
        let shares = sharing(handed.arguments.iter().map(Option::as_ref));
        let mut inputs = vec![self.draft.owner];
        let keys = handed
            .keys
            .iter()
            .map(|&key| (Operand::Slot(inputs.len() as Slot), inputs.push(key)).0)
            .collect();
        let (mut arguments, mut returned, mut destinations) = (Vec::new(), Vec::new(), Vec::new());

        // Where the routine keeps each of the destinations.
        let mut copies = Vec::new();
        let mut shared = BTreeMap::new();
        for place in handed
            .arguments
            .iter()
            .zip(&shares)
            .filter_map(|(place, &shares)| place.as_ref().filter(|_| shares))
        {
            place.map_slots(&mut |slot, is_data| {
                (slot, *shared.entry(slot).or_insert(false) |= is_data).0
            });
        }
        let (mut renumbered, mut origins) = (BTreeMap::new(), Vec::new());
        for (slot, is_data) in shared {
            renumbered.insert(slot, inputs.len() as Slot);
            if let Some(&origin) = self.draft.origins.get(&slot) {
                origins.push((inputs.len() as Slot, Operand::Slot(origin)));
            }
            if is_data {
                returned.push(inputs.len() as Slot);
                copies.push(Place::Slots(inputs.len() as Slot..inputs.len() as Slot + 1));
                destinations.push((Place::Slots(slot..slot + 1), &Type::Number));
            }
            inputs.push(Operand::Slot(slot));
        }
        for ((argument, parameter), shares) in
            handed.arguments.into_iter().zip(parameters).zip(shares)
        {
            arguments.push(argument.map(|place| {
                if shares {
                    return place.map_slots(&mut |slot, _| renumbered[&slot]);
                }
                let start = inputs.len() as Slot;
                if self.has_origin(&parameter.ty) {
                    origins.push((start, self.origin(&place, &parameter.ty)));
                }
                match &place {
                    // Nothing is assigned between here and the call, so variables need no copy.
                    Place::Slots(slots) => inputs.extend(slots.clone().map(Operand::Slot)),
                    _ => inputs.extend(self.read(&place, &parameter.ty)),
                }
                if is_in_place(callable, &parameter.ty) {
                    returned.extend(start..inputs.len() as Slot);
                    copies.push(Place::Slots(start..inputs.len() as Slot));
                    destinations.push((place, &parameter.ty));
                }
                Place::Slots(start..inputs.len() as Slot)
            }));
        }

        let is_own_call =
            self.draft.expanding.is_empty() && matches!(callable, Callable::Procedure(_));
        let forbidden = self.draft.forbidden.filter(|_| is_own_call).map(|slot| {
            returned.push(inputs.len() as Slot);
            destinations.push((Place::Slots(slot..slot + 1), &Type::Number));
            inputs.push(Operand::Slot(slot));
            inputs.len() as Slot - 1
        });

        let origins = origins.into_iter().map(|(start, origin)| {
            inputs.push(origin);
            (start, inputs.len() as Slot - 1)
        });
        let origins = origins.collect();

        let ty = result_type(self.book, callable);
        let action = self.routine_for(CallPattern {
            callable,
            handed: Arguments { arguments, keys },
            inputs: inputs.len() as Slot,
            returned,
            forbidden,
            origins,
            is_naming: self.is_naming,
        });
        let (result, mut indirect) = (self.empty_place(&ty), Vec::new());
        let mut outputs: Vec<Slot> = result.slots().collect();
        for &(ref place, ty) in &destinations {
            if place.slots().is_empty() {
                let stand_in = self.empty_place(ty);
                outputs.extend(stand_in.slots());
                indirect.push((stand_in, place, ty));
            } else {
                outputs.extend(place.slots());
            }
        }
        let displaced = self
            .reports_displaced(callable)
            .then(|| self.variable(Operand::ZERO));
        outputs.extend(displaced);
        self.emit_into(action, &inputs, &outputs);
        for (stand_in, place, ty) in indirect {
            let words = self.read(&stand_in, ty);
            self.put_back(place, ty, &words);
        }
        if let Some(displaced) = displaced
            && (!self.draft.holds.is_empty() || self.draft.displaced.is_some())
        {
            let displaced = self.get(displaced);
            self.when(displaced, |this| {
                for (copy, (original, ty)) in copies.iter().zip(&destinations) {
                    this.displace_as(displaced, copy, original, ty);
                }
            });
        }
        self.draft.has_grants_for_now |=
            matches!(callable, Callable::Table(_) | Callable::Function(_));
        result
    }

    /// Writes what a call handed back for an argument, in a form from which `sim` can drop the words that it left alone.
    fn put_back(&mut self, place: &Place, ty: &Type, value: &[Operand]) {
        match place {
            Place::Item {
                list,
                position,
                words: Some(words),
            } if self.is_for_sampling => {
                let old_list = self.read_word(list);
                let old = self.pure(Func::At, &[old_list, *position]);
                let item = self.pure(
                    Func::PutBack(words.clone().collect()),
                    &[&[old], value].concat(),
                );
                let new_list = self.pure(Func::Put, &[old_list, *position, item]);
                self.write(list, &Type::Number, &[new_list]);
            }
            _ => self.write(place, ty, value),
        }
    }

    fn routine_for(&mut self, pattern: CallPattern) -> Action {
        let routines = &mut self.routines;
        let count = routines.counts.entry(pattern.callable).or_default();
        if !routines.wanted.contains(&pattern) {
            *count += 1;
            if *count > MOST_PATTERNS {
                return Action::Fail(too_tangled());
            }
        }
        let is_in_routine = self.draft.routine.inputs.len().min(1);
        let deeper = (self.draft.expanding.len() + 1 - is_in_routine) as i64;
        Action::Call {
            routine: routines.wanted.insert_full(pattern).0 + 1,
            deeper,
        }
    }

    /// Lowers every routine that has been called, and those that they call.
    pub(super) fn add_routines(&mut self, routines: &mut Vec<Routine>) {
        while routines.len() <= self.routines.wanted.len() && !self.is_over_budget() {
            routines.push(self.routine(routines.len()));
        }
    }

    /// Lowers the routine that a call names by this number.
    pub(super) fn routine(&mut self, number: usize) -> Routine {
        let pattern = self.routines.wanted[number - 1].clone();
        let emitted = self.emitted;
        self.draft = Draft::new();
        self.draft.forbidden = pattern.forbidden;
        self.draft.origins.extend(pattern.origins);
        (self.draft.is_for_people, self.is_naming) = (pattern.is_naming, pattern.is_naming);
        self.site = Site {
            span: self.book.callable(pattern.callable).0.name_span,
            context: None,
        };
        self.draft.routine.inputs = (0..pattern.inputs)
            .map(|_| self.draft.known_values.add(Role::Variable, Known::Nothing))
            .collect();
        self.draft.owner = self.get(0);
        self.draft.displaced = self
            .reports_displaced(pattern.callable)
            .then(|| self.variable(Operand::ZERO));
        let is_repeated = self.routines.has_many_for(pattern.callable);
        let result = if is_repeated && self.routines.repeated_operations > MOST_OPERATIONS {
            self.emit(Action::Fail(too_tangled()), &[], 0);
            Place::Fixed(self.zeros(&result_type(self.book, pattern.callable)))
        } else {
            self.expand(pattern.callable, pattern.handed)
        };
        if is_repeated {
            self.routines.repeated_operations += self.emitted - emitted;
        }
        let mut outputs = self
            .read(&result, &result_type(self.book, pattern.callable))
            .into_vec();
        outputs.extend(pattern.returned.into_iter().map(Operand::Slot));
        outputs.extend(self.draft.displaced.map(Operand::Slot));
        self.finish_routine(outputs)
    }

    pub(super) fn finish_routine(&mut self, outputs: Vec<Operand>) -> Routine {
        self.budget.spend(self.draft.known_values.work());
        self.draft.routine.outputs = outputs
            .into_iter()
            .map(|output| self.draft.known_values.resolve(output))
            .collect();
        std::mem::replace(&mut self.draft, Draft::new()).finish()
    }
}

fn too_tangled() -> Fault {
    fault(
        Code::Limit,
        "these calls are past the limit on the ways in which arguments may share records",
        "at each level they pass on a new record under two names: keep all the records in one list, and pass that list and positions in it",
    )
}

/// For each argument, whether some word of it is also in another, or in itself twice.
pub fn sharing<'p>(arguments: impl Iterator<Item = Option<&'p Place>>) -> Vec<bool> {
    let data_of = |place: &Place| {
        place
            .data_slots()
            .repeat(1 + usize::from(place.hides_repeats()))
    };
    let data: Vec<Vec<Slot>> = arguments
        .map(|place| place.map(data_of).unwrap_or_default())
        .collect();
    let mut all = data.concat();
    // The stable sort is quick on slots that come in runs.
    all.sort();
    let twice = all.windows(2).filter(|pair| pair[0] == pair[1]);
    let repeated: Vec<Slot> = twice.map(|pair| pair[0]).collect();
    data.iter()
        .map(|slots| {
            slots
                .iter()
                .any(|slot| repeated.binary_search(slot).is_ok())
        })
        .collect()
}
