//! Where a value is stored, so that a record can be changed in place.
//!
//! There are no pointers at run time. The form of a place is fixed while lowering, and the run works out only
//! which item or which option it means.

use std::ops::Range;
use std::rc::Rc;

use smallvec::smallvec;

use super::Lowering;
use crate::compile::ir::{Func, Operand, Operands, Slot, as_index};
use crate::model::{Arithmetic, Comparison, Type};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A value that nothing can change.
    Fixed(Operands),
    Slots(Range<Slot>),
    /// Some of the words of a list's item; `words` is `None` where the item is a single word.
    Item {
        list: Rc<Place>,
        position: Operand,
        words: Option<Range<usize>>,
    },
    /// One of several, counting from 0.
    Either {
        selector: Operand,
        options: Vec<Place>,
    },
    /// A list of records that live elsewhere: `[a, b]`.
    Gathered(Vec<Place>),
    /// Some items of a list of records, by their positions: `[x for x in xs if ...]`.
    Picked {
        source: Rc<Place>,
        positions: Operand,
        /// Whether a position may come up twice.
        may_repeat: bool,
    },
    /// Two lists of records, one after the other.
    Joined(Rc<Place>, Rc<Place>),
}

impl Place {
    pub fn word(operand: Operand) -> Self {
        Place::Fixed(smallvec![operand])
    }

    /// The variables that it is, if it is no more than that.
    pub fn slots(&self) -> Range<Slot> {
        if let Place::Slots(slots) = self {
            slots.clone()
        } else {
            0..0
        }
    }

    /// Whether it is a list of records that live elsewhere.
    pub fn is_gathered(&self) -> bool {
        matches!(
            self,
            Place::Gathered(_) | Place::Picked { .. } | Place::Joined(..)
        )
    }

    /// Whether it could be, or gather, an item of a stored list.
    pub fn is_by_position(&self) -> bool {
        match self {
            Place::Fixed(_) | Place::Slots(_) => false,
            Place::Item { .. } | Place::Picked { .. } | Place::Joined(..) => true,
            Place::Either {
                options: places, ..
            }
            | Place::Gathered(places) => places.iter().any(Place::is_by_position),
        }
    }

    /// The slots that hold it, as often as it names them.
    pub fn data_slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.map_slots(&mut |slot, is_data| (slot, slots.extend(is_data.then_some(slot))).0);
        slots
    }

    /// Some of its words: a field, a step or a member's value.
    pub fn part(&self, offset: usize, width: usize) -> Place {
        match self {
            Place::Fixed(words) => Place::Fixed(words[offset..offset + width].into()),
            Place::Slots(slots) => {
                Place::Slots(slots.start + offset as Slot..slots.start + (offset + width) as Slot)
            }
            Place::Item {
                list,
                position,
                words: Some(words),
            } => Place::Item {
                list: list.clone(),
                position: *position,
                words: Some(words.start + offset..words.start + offset + width),
            },
            Place::Either { selector, options } => Place::Either {
                selector: *selector,
                options: options
                    .iter()
                    .map(|option| option.part(offset, width))
                    .collect(),
            },
            single_word => single_word.clone(),
        }
    }

    /// Whether it may list a record twice that its form names only once.
    pub fn hides_repeats(&self) -> bool {
        match self {
            Place::Picked {
                source, may_repeat, ..
            } => *may_repeat || source.hides_repeats(),
            Place::Either {
                options: places, ..
            }
            | Place::Gathered(places) => places.iter().any(Place::hides_repeats),
            Place::Joined(first, second) => first.hides_repeats() || second.hides_repeats(),
            Place::Fixed(_) | Place::Slots(_) | Place::Item { .. } => false,
        }
    }

    /// The same place with each slot replaced. `change` is told whether the slot holds data, rather than a position or selector.
    pub fn map_slots(&self, change: &mut impl FnMut(Slot, bool) -> Slot) -> Place {
        let mut steer = |operand: &Operand| {
            operand
                .slot()
                .map_or(*operand, |slot| Operand::Slot(change(slot, false)))
        };
        match self {
            Place::Fixed(words) => Place::Fixed(words.iter().map(steer).collect()),
            Place::Slots(slots) => {
                let start = slots
                    .clone()
                    .map(|slot| change(slot, true))
                    .min()
                    .unwrap_or(0);
                Place::Slots(start..start + slots.len() as Slot)
            }
            Place::Item {
                list,
                position,
                words,
            } => Place::Item {
                position: steer(position),
                list: list.map_slots(change).into(),
                words: words.clone(),
            },
            Place::Either { selector, options } => Place::Either {
                selector: steer(selector),
                options: options
                    .iter()
                    .map(|option| option.map_slots(change))
                    .collect(),
            },
            Place::Gathered(items) => {
                Place::Gathered(items.iter().map(|item| item.map_slots(change)).collect())
            }
            Place::Picked {
                source,
                positions,
                may_repeat,
            } => Place::Picked {
                positions: steer(positions),
                may_repeat: *may_repeat,
                source: source.map_slots(change).into(),
            },
            Place::Joined(first, second) => Place::Joined(
                first.map_slots(change).into(),
                second.map_slots(change).into(),
            ),
        }
    }
}

pub fn item_type(list: &Type) -> &Type {
    if let Type::List(item) = list {
        item
    } else {
        &Type::None
    }
}

impl Lowering<'_> {
    /// A new place, not yet written.
    pub(super) fn empty_place(&mut self, ty: &Type) -> Place {
        let start = self.allocate(ty);
        Place::Slots(start..self.draft.known_values.slots())
    }

    pub(super) fn new_place(&mut self, words: &[Operand], ty: &Type) -> Place {
        let place = self.empty_place(ty);
        self.write(&place, ty, words);
        place
    }

    /// A place for a value that is never assigned.
    pub(super) fn keep(&mut self, words: Operands, ty: &Type) -> Place {
        if ty.has_records() {
            self.new_place(&words, ty)
        } else {
            Place::Fixed(words)
        }
    }

    /// Names a variable, and the temporaries that it starts as and that may stand in for it.
    pub(super) fn name(
        &mut self,
        place: &Place,
        words: &[Operand],
        name: impl FnOnce(&Self) -> String,
    ) {
        if let (Place::Slots(slots), true) = (place, self.optimises()) {
            let slots = slots
                .clone()
                .chain(words.iter().filter_map(|word| word.slot()))
                .collect();
            let name = name(self);
            self.draft.routine.names.push((slots, name));
        }
    }

    pub(super) fn zeros(&self, ty: &Type) -> Operands {
        smallvec![Operand::ZERO; self.store.layout.width(ty)]
    }

    pub(super) fn field(&self, whole: &Place, ty: &Type, field: usize, field_type: &Type) -> Place {
        whole.part(
            self.store.layout.offset(ty, field),
            self.store.layout.width(field_type),
        )
    }

    pub(super) fn either(&mut self, selector: Operand, mut options: Vec<Place>) -> Place {
        match self
            .draft
            .known_values
            .resolve(selector)
            .constant()
            .filter(|&chosen| as_index(chosen) < options.len())
        {
            Some(chosen) => options.swap_remove(as_index(chosen)),
            None => Place::Either { selector, options },
        }
    }

    pub(super) fn read(&mut self, place: &Place, ty: &Type) -> Operands {
        match place {
            Place::Fixed(words) => words.clone(),
            Place::Slots(slots) => slots.clone().map(|slot| self.get(slot)).collect(),
            Place::Item {
                list,
                position,
                words,
            } => {
                let list = self.read_word(list);
                let item = self.pure(Func::At, &[list, *position]);
                match words {
                    Some(words) => words
                        .clone()
                        .map(|at| self.pure(Func::At, &[item, Operand::Const(at as i64)]))
                        .collect(),
                    None => smallvec![item],
                }
            }
            Place::Either { selector, options } => {
                let options: Vec<Operands> =
                    options.iter().map(|option| self.read(option, ty)).collect();
                let inputs = |at: usize| {
                    [*selector]
                        .into_iter()
                        .chain(options.iter().map(|words| words[at]))
                        .collect::<Vec<_>>()
                };
                (0..self.store.layout.width(ty))
                    .map(|at| self.pure(Func::Select, &inputs(at)))
                    .collect()
            }
            Place::Gathered(_) | Place::Picked { .. } | Place::Joined(..) => {
                let list = self.variable(Operand::ZERO);
                self.each_item(place, ty, &mut |this, item, _| {
                    let words = this.read(&item, item_type(ty));
                    this.append(list, &words);
                });
                smallvec![self.finish_list(list)]
            }
        }
    }

    /// As `read`, for words that a note or a text takes before anything is assigned. Variables then need no copy.
    pub(super) fn read_to_show(&mut self, place: &Place, ty: &Type) -> Operands {
        match place {
            Place::Slots(slots) if self.explains() => slots.clone().map(Operand::Slot).collect(),
            _ => self.read(place, ty),
        }
    }

    /// Where it starts, as [an address](crate::compile::operations::addresses) that the run can compare.
    pub(super) fn address(&mut self, place: &Place) -> Operand {
        match place {
            Place::Slots(slots) => Operand::Const(self.store.heap.add_items(&[slots.start.into()])),
            Place::Item {
                list,
                position,
                words,
            } => {
                let list = self.address(list);
                if list == Operand::ZERO {
                    return list;
                }
                let word = words.as_ref().map_or(0, |words| words.start as i64);
                let within = self.pure(Func::Pack, &[*position, Operand::Const(word)]);
                self.pure(Func::Concatenate, &[list, within])
            }
            Place::Either { selector, options } => {
                let mut inputs = vec![*selector];
                inputs.extend(options.iter().map(|option| self.address(option)));
                self.pure(Func::Select, &inputs)
            }
            _ => Operand::ZERO,
        }
    }

    /// Reads a place of one word that is stored, rather than gathered from elsewhere.
    pub(super) fn read_word(&mut self, place: &Place) -> Operand {
        self.read(place, &Type::Number)[0]
    }

    pub(super) fn write(&mut self, place: &Place, ty: &Type, value: &[Operand]) {
        match place {
            Place::Fixed(_) => {}
            Place::Slots(slots) => slots
                .clone()
                .zip(value)
                .for_each(|(slot, &word)| self.set(slot, word)),
            Place::Item {
                list: holder,
                position,
                words,
            } => {
                let list = self.read_word(holder);
                let item = match words {
                    None => value[0],
                    Some(words) => {
                        let old = self.pure(Func::At, &[list, *position]);
                        let start = Operand::Const(words.start as i64);
                        self.pure(Func::Put, &[&[old, start], value].concat())
                    }
                };
                let list = self.pure(Func::Put, &[list, *position, item]);
                self.write(holder, &Type::Number, &[list]);
            }
            Place::Either { selector, options } => {
                self.switch(*selector, 0..options.len(), &mut |this, chosen| {
                    this.write(&options[chosen], ty, value)
                });
            }
            Place::Gathered(_) | Place::Picked { .. } | Place::Joined(..) => {
                let source = Place::word(value[0]);
                let length = self.length(&source);
                self.each_item(place, ty, &mut |this, item, position| {
                    let is_there = this.compare(Comparison::Less, position, length);
                    this.when(is_there, |this| {
                        let new = this.item(&source, ty, position);
                        let words = this.read(&new, item_type(ty));
                        this.write(&item, item_type(ty), &words);
                    });
                });
            }
        }
    }

    pub(super) fn length(&mut self, list: &Place) -> Operand {
        match list {
            Place::Gathered(items) => Operand::Const(items.len() as i64),
            Place::Picked { positions, .. } => self.pure(Func::Length, &[*positions]),
            Place::Joined(first, second) => {
                let (first, second) = (self.length(first), self.length(second));
                self.calculate(Arithmetic::Add, first, second)
            }
            Place::Either { selector, options } => {
                let inputs: Vec<Operand> = [*selector]
                    .into_iter()
                    .chain(options.iter().map(|option| self.length(option)))
                    .collect();
                self.pure(Func::Select, &inputs)
            }
            _ => {
                let list = self.read_word(list);
                self.pure(Func::Length, &[list])
            }
        }
    }

    /// The item at a position from 0. Outside the list it reads as empty, so options that aren't chosen do no harm.
    pub(super) fn item(&mut self, list: &Place, ty: &Type, position: Operand) -> Place {
        match list {
            Place::Gathered(items) if items.is_empty() => Place::Fixed(self.zeros(item_type(ty))),
            Place::Gathered(items) => self.either(position, items.clone()),
            Place::Picked {
                source, positions, ..
            } => {
                let position = self.pure(Func::At, &[*positions, position]);
                self.item(source, ty, position)
            }
            Place::Joined(first, second) => {
                let length = self.length(first);
                let is_later = self.compare(Comparison::GreaterOrEqual, position, length);
                let later = self.calculate(Arithmetic::Subtract, position, length);
                let options = vec![self.item(first, ty, position), self.item(second, ty, later)];
                self.either(is_later, options)
            }
            Place::Either { selector, options } => {
                let options = options
                    .iter()
                    .map(|option| self.item(option, ty, position))
                    .collect();
                self.either(*selector, options)
            }
            _ => {
                let width = self.store.layout.width(item_type(ty));
                Place::Item {
                    list: Rc::new(list.clone()),
                    position,
                    words: (width != 1).then_some(0..width),
                }
            }
        }
    }

    /// Applies `func` to every word of the place that has grants in it.
    pub(super) fn change_grants(
        &mut self,
        place: &Place,
        ty: &Type,
        func: fn(Type) -> Func,
        argument: &[Operand],
    ) {
        if place.is_gathered() {
            return self.each_item(place, ty, &mut |this, item, _| {
                this.change_grants(&item, item_type(ty), func, argument)
            });
        }
        for (offset, leaf) in self.store.layout.grant_leaves(ty) {
            let part = place.part(offset, 1);
            let mut inputs = self.read(&part, leaf);
            inputs.extend_from_slice(argument);
            let changed = self.pure(func(leaf.clone()), &inputs);
            self.write(&part, leaf, &[changed]);
        }
    }
}
