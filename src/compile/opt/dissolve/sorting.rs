//! Sorting a list as its items come, with a slot for each rank.
//!
//! States then differ only in which values have come up, and not in their order. Slicing removes the ranks that can no
//! longer affect those that are read.

use std::rc::Rc;

use super::facts::{Entry, Item, List, Order, Shape};
use super::lists::ADD;
use super::rewrite::Rewriter;
use crate::compile::ir::{Func, Operand, Word};
use crate::model::Comparison;

/// The code grows with the square of the length.
const MOST_SORTED: usize = 50;

impl Rewriter<'_, '_> {
    pub fn sorted(&mut self, list: &Rc<List>) -> Option<Rc<List>> {
        let order = match &list.order {
            Order::Sorted(_) => return Some(list.clone()),
            _ => (self.regroup(list).or_else(|| self.ranks(list, false)))
                .map_or(Order::Unknown, Order::Sorted),
        };
        Some(self.list(list.entries.clone(), order, false))
    }

    /// The sorted list itself, made from the ranks, so that the unsorted one is not needed even where it is kept whole.
    pub fn sorted_anew(&mut self, list: &Rc<List>) -> Option<Item> {
        let is_fixed = list.entries.iter().all(Entry::is_sure);
        if !is_fixed {
            return None;
        }
        let sorted = self.sorted(list)?;
        let ranks: Vec<Operand> = sorted.fixed()?.iter().map(|it| it.item.word).collect();
        let word = self.pure(Func::Pack, &ranks);
        let mut item = self.item(word);
        item.fact.shape = Shape::List(sorted);
        Some(item)
    }

    /// The items in rising order, with those that are not there last.
    pub fn ranks(&mut self, list: &Rc<List>, is_distinct: bool) -> Option<Vec<Entry>> {
        if list.entries.len() > MOST_SORTED || list.has_exploded() {
            return None;
        }
        self.note_reading(list);
        self.claims.dissolved.sorts += 1;
        let (mut ranks, mut length) = (Vec::<Operand>::new(), Operand::ZERO);
        for entry in &list.entries {
            let mut entry = entry.clone();
            if is_distinct {
                entry.is_there = self.is_new(&entry, &ranks, length);
            }
            length = self.pure(ADD, &[length, entry.is_there]);
            let new = self.unless_absent(&entry, entry.item.word, Word::MAX);
            // Each rank is made from only two old ones, so that slicing can tell which are needed.
            let mut next = Vec::with_capacity(ranks.len() + 1);
            for at in 0..=ranks.len() {
                let below = at.checked_sub(1).map(|below| ranks[below]);
                let raised = below.map_or(new, |below| self.pure(Func::Max, &[below, new]));
                let own = ranks.get(at);
                next.push(own.map_or(raised, |&own| self.pure(Func::Min, &[own, raised])));
            }
            ranks = next;
        }
        let entry =
            |(at, rank): (usize, Operand)| Entry::when(self.is_within(at, length), self.item(rank));
        Some(ranks.into_iter().enumerate().map(entry).collect())
    }

    pub fn is_within(&mut self, position: usize, length: Operand) -> Operand {
        let position = position as Word;
        match self.facts.of(length).range {
            Some((least, _)) if position < least => Operand::ONE,
            _ => self.pure(
                Func::Compare(Comparison::Less),
                &[Operand::Const(position), length],
            ),
        }
    }

    /// Whether the entry is there, and equal to none of the first `length` ranks.
    fn is_new(&mut self, entry: &Entry, ranks: &[Operand], length: Operand) -> Operand {
        // The ranks that are not there hold the highest number, which an item is seldom able to be.
        let may_be_highest = (entry.item.fact.range).is_none_or(|(_, most)| most == Word::MAX);
        let mut is_new = entry.is_there;
        for (at, &rank) in ranks.iter().enumerate() {
            let mut differs = self.pure(
                Func::Compare(Comparison::NotEqual),
                &[rank, entry.item.word],
            );
            if may_be_highest {
                let is_there = self.is_within(at, length);
                differs = self.pure(Func::Select, &[is_there, Operand::ONE, differs]);
            }
            is_new = self.pure(Func::Min, &[is_new, differs]);
        }
        is_new
    }
}
