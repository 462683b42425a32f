//! The items of the lists that operations make, and reading those items in place of the lists.

use std::rc::Rc;

use super::MOST_ITEMS;
use super::facts::{Entry, Fact, Item, List, Order, Shape};
use super::rewrite::Rewriter;
use crate::compile::ir::{Func, Operand, Word, as_index};
use crate::compile::operations::apply;
use crate::model::{Arithmetic, Builtin, Comparison, Type};

pub const ADD: Func = Func::Arithmetic(Arithmetic::Add);

impl Rewriter<'_, '_> {
    pub fn list(&mut self, entries: Vec<Entry>, order: Order, is_unfinished: bool) -> Rc<List> {
        self.lists_made += 1;
        self.work += entries.len() / 16;
        Rc::new(List {
            entries,
            order,
            is_unfinished,
            depth: self.depth,
        })
    }

    /// The items of a value that is known to be a list.
    pub fn as_list(&mut self, fact: &Fact, is_unfinished: bool) -> Option<Rc<List>> {
        if let Some(list) = fact.list() {
            return (list.is_unfinished == is_unfinished).then(|| list.clone());
        }
        let mut handle = fact.constant()?;
        if is_unfinished {
            handle = apply(&Func::Finish, &[handle], self.store).ok()?;
        }
        // Where paths meet, one rule's rating may be a list and another's a number.
        if !self.store.heap.is_whole(handle) || self.store.heap.length(handle) > MOST_ITEMS {
            return None;
        }
        let items = self.store.heap.items(handle);
        let entries = items.iter().map(|&word| Entry::sure(Item::constant(word)));
        let entries = entries.collect();
        Some(self.list(entries, Order::AsEntered, is_unfinished))
    }

    /// What is known of the result of an operation that stays.
    pub fn shape(&mut self, func: &Func, inputs: &[Operand], facts: &[Fact]) -> Shape {
        match (func, facts.first().map(|first| &first.shape)) {
            (Func::Arithmetic(Arithmetic::Subtract), Some(Shape::Length(list)))
                if inputs[1] == Operand::ONE =>
            {
                Shape::LastPosition(list.clone())
            }
            (Func::MakeDice { .. } | Func::JoinPools { .. } | Func::Faces { .. }, _) => {
                self.shape_of_dice(func, inputs, facts).unwrap_or_default()
            }
            _ => (self.made_list(func, inputs, facts))
                .filter(|list| list.entries.len() <= MOST_ITEMS)
                .map_or(Shape::Unknown, Shape::List),
        }
    }

    fn made_list(&mut self, func: &Func, inputs: &[Operand], facts: &[Fact]) -> Option<Rc<List>> {
        let (entries, order) = match func {
            Func::Pack if inputs.len() <= MOST_ITEMS => (self.entries(inputs), Order::AsEntered),
            Func::Push | Func::Finish => {
                let earlier = self.as_list(&facts[0], true)?;
                let entries = [earlier.entries.clone(), self.entries(&inputs[1..])].concat();
                (entries, joined_order(&[&earlier]))
            }
            Func::Concatenate => {
                let first = self.as_list(&facts[0], false)?;
                let second = self.as_list(&facts[1], false)?;
                let entries = [&first.entries[..], &second.entries[..]].concat();
                (entries, joined_order(&[&first, &second]))
            }
            Func::Put => {
                let mut entries = self.as_list(&facts[0], false)?.fixed()?.to_vec();
                let start = as_index(inputs[1].constant()?);
                let replaced = entries.get_mut(start..)?.get_mut(..inputs.len() - 2)?;
                replaced.clone_from_slice(&self.entries(&inputs[2..]));
                (entries, Order::AsEntered)
            }
            Func::Reduce(Builtin::Sorted, Type::Number) => return self.sorted(facts[0].list()?),
            Func::Reduce(Builtin::Distinct, Type::Number | Type::Choice(_)) => {
                (self.ranks(facts[0].list()?, true)?, Order::Unknown)
            }
            _ => return None,
        };
        Some(self.list(entries, order, matches!(func, Func::Push)))
    }

    fn entries(&mut self, words: &[Operand]) -> Vec<Entry> {
        let entry = |&word: &Operand| Entry::sure(self.capture(word));
        words.iter().map(entry).collect()
    }

    /// The result of an operation on a list, from its items alone.
    pub fn read_list(
        &mut self,
        func: &Func,
        list: &Rc<List>,
        inputs: &[Operand],
        facts: &[Fact],
    ) -> Option<Item> {
        let word = match func {
            _ if list.is_unfinished => return None,
            Func::At => return self.at(list, inputs[1], &facts[1]),
            Func::Length => {
                let length = self.length(list);
                let mut length = self.item(length);
                length.fact.shape = Shape::Length(list.clone());
                return Some(length);
            }
            Func::Reduce(Builtin::Sorted, Type::Number) => return self.sorted_anew(list),
            Func::Contains => {
                self.fold(
                    list,
                    Func::Max,
                    0,
                    |this, word, is_exploded| match is_exploded {
                        true => this.of_faces(Func::Contains, word, &inputs[1..]),
                        false => this.pure(Func::Compare(Comparison::Equal), &[word, inputs[1]]),
                    },
                )
            }
            Func::Reduce(Builtin::Sum, _) => self.sum(list),
            Func::Reduce(Builtin::Any, _) => self.fold(list, Func::Max, 0, |_, word, _| word),
            Func::Reduce(Builtin::All, _) => self.fold(list, Func::Min, 1, |_, word, _| word),
            Func::Reduce(end @ (Builtin::Min | Builtin::Max), Type::Number) => {
                // The operation itself says what is wrong with an empty list.
                self.extreme(list, *end == Builtin::Max, func.clone())
            }
            _ => return None,
        };
        Some(self.item(word))
    }

    fn at(&mut self, list: &Rc<List>, position: Operand, fact: &Fact) -> Option<Item> {
        if let Shape::Position(own, item) = &fact.shape
            && Rc::ptr_eq(own, list)
        {
            return Some((**item).clone());
        }
        if let Order::Sorted(_) = list.order {
            self.note_reading(list);
        }
        if let (Some(entries), Some(position)) = (list.fixed(), position.constant()) {
            let entry = entries.get(as_index(position));
            self.claims.dissolved.readings += usize::from(is_squad(entries));
            return Some(entry.map_or(Item::constant(0), |entry| entry.item.clone()));
        }
        let Order::Sorted(ranks) = &list.order else {
            return None;
        };
        // The ranks that are not there come last, so each of the others is at its own position.
        let mut inputs = vec![position];
        for rank in ranks {
            inputs.push(self.unless_absent(rank, rank.item.word, 0));
        }
        let word = self.pure(Func::Select, &inputs);
        Some(self.item(word))
    }

    pub fn unless_absent(&mut self, entry: &Entry, word: Operand, instead: Word) -> Operand {
        match entry.is_there {
            Operand::ONE => word,
            is_there => self.pure(Func::Select, &[is_there, Operand::Const(instead), word]),
        }
    }

    /// Joins what `read` gives for each item that is there. `neutral` is what `join` ignores.
    pub fn fold(
        &mut self,
        list: &Rc<List>,
        join: Func,
        neutral: Word,
        mut read: impl FnMut(&mut Self, Operand, bool) -> Operand,
    ) -> Operand {
        self.note_reading(list);
        let mut so_far = Operand::Const(neutral);
        for entry in &list.entries {
            let own = read(self, entry.item.word, entry.is_exploded);
            let own = self.unless_absent(entry, own, neutral);
            so_far = self.pure(join.clone(), &[so_far, own]);
        }
        so_far
    }

    pub fn length(&mut self, list: &Rc<List>) -> Operand {
        if list.entries.iter().all(Entry::is_sure) {
            return Operand::Const(list.entries.len() as Word);
        }
        self.fold(list, ADD, 0, |this, word, is_exploded| match is_exploded {
            true => this.of_faces(Func::Length, word, &[]),
            false => Operand::ONE,
        })
    }

    pub fn sum(&mut self, list: &Rc<List>) -> Operand {
        self.fold(list, ADD, 0, |this, word, is_exploded| match is_exploded {
            true => this.pure(Func::PoolSum, &[word]),
            false => word,
        })
    }

    /// The highest or the lowest item. With none, it is what `if_empty` makes of 0.
    pub fn extreme(&mut self, list: &Rc<List>, is_highest: bool, if_empty: Func) -> Operand {
        use crate::dice::Measure::{Highest, Lowest};
        let (join, neutral, measure) = match is_highest {
            true => (Func::Max, Word::MIN, Highest),
            false => (Func::Min, Word::MAX, Lowest),
        };
        let extreme = self.fold(
            list,
            join,
            neutral,
            |this, word, is_exploded| match is_exploded {
                true => this.pure(Func::Measure(measure), &[word, Operand::ZERO]),
                false => word,
            },
        );
        if list.entries.iter().any(|it| it.is_there == Operand::ONE) {
            return extreme;
        }
        let has_items = self.fold(list, Func::Max, 0, |_, _, _| Operand::ONE);
        let result = self.fresh();
        self.branch(has_items, &mut |this, has_items| match has_items {
            true => this.assign(result, &Func::Copy, &[extreme]),
            false => this.assign(result, &if_empty, &[Operand::ZERO]),
        });
        Operand::Slot(result)
    }
}

fn joined_order(parts: &[&List]) -> Order {
    match parts.iter().all(|it| matches!(it.order, Order::AsEntered)) {
        true => Order::AsEntered,
        false => Order::Unknown,
    }
}

/// Whether these are enough records or lists, with parts that only the run knows, to be worth dissolving.
fn is_squad(entries: &[Entry]) -> bool {
    let changed = entries.iter().filter(|it| it.item.fact.list().is_some());
    changed.count() >= super::FEWEST_ITEMS
}
