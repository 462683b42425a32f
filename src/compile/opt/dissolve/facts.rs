//! What is known of each slot's value, and above all which items a list is made of.

use std::rc::Rc;

use crate::compile::ir::{Label, Operand, Slot, Word};

#[derive(Clone, Default)]
pub struct Fact {
    /// The least and the most that it can be.
    pub range: Option<(Word, Word)>,
    pub shape: Shape,
}

#[derive(Clone, Default)]
pub enum Shape {
    #[default]
    Unknown,
    /// A list, or the words of a record that is in one.
    List(Rc<List>),
    /// A roll whose dice are drawn one at a time.
    Pool(Rc<List>),
    /// `count` dice like `one`, and at most `most`.
    Dice {
        count: Operand,
        most: Word,
        one: Word,
    },
    /// The total of a roll of which nothing else is read: where it was put, its modifier and dice, and the loop around it.
    Total {
        slot: Slot,
        roll: (Word, Word),
        in_loop: Option<Label>,
    },
    Length(Rc<List>),
    /// One less than the length.
    LastPosition(Rc<List>),
    /// The position of this item in that list.
    Position(Rc<List>, Rc<Item>),
}

/// The operands in here are never written again, so they stay true whatever is assigned later.
#[derive(Clone)]
pub struct List {
    pub entries: Vec<Entry>,
    pub order: Order,
    /// Whether it is still waiting for its `Finish`.
    pub is_unfinished: bool,
    /// How many loops, that stay loops, are around the place where it was made.
    pub depth: usize,
}

#[derive(Clone)]
pub enum Order {
    /// That of the entries.
    AsEntered,
    /// Rising. These are the same items again, in that order.
    Sorted(Vec<Entry>),
    /// Only what does not depend on the order may be worked out from the entries.
    Unknown,
}

#[derive(Clone)]
pub struct Entry {
    /// 1 if the item is in the list, and 0 if not.
    pub is_there: Operand,
    pub item: Item,
    /// Whether the word is the pool of one exploding die, and stands for all its faces.
    pub is_exploded: bool,
}

#[derive(Clone)]
pub struct Item {
    pub word: Operand,
    pub fact: Fact,
}

impl Fact {
    pub fn between(least: Word, most: Word) -> Self {
        Self {
            range: Some((least, most)),
            shape: Shape::Unknown,
        }
    }

    pub fn of_shape(shape: Shape) -> Self {
        Self { range: None, shape }
    }

    pub fn constant(&self) -> Option<Word> {
        let (least, most) = self.range?;
        (least == most).then_some(least)
    }

    pub fn list(&self) -> Option<&Rc<List>> {
        match &self.shape {
            Shape::List(list) => Some(list),
            _ => None,
        }
    }
}

impl Item {
    pub fn constant(word: Word) -> Self {
        Self {
            word: Operand::Const(word),
            fact: Fact::between(word, word),
        }
    }
}

impl Entry {
    pub fn sure(item: Item) -> Self {
        Self::when(Operand::ONE, item)
    }

    pub fn when(is_there: Operand, item: Item) -> Self {
        Self {
            is_there,
            item,
            is_exploded: false,
        }
    }

    pub fn is_sure(&self) -> bool {
        self.is_there == Operand::ONE && !self.is_exploded
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let operands = [self.is_there, self.item.word];
        operands.into_iter().filter_map(Operand::slot)
    }
}

impl List {
    /// The entries in the list's own order, if that is known.
    pub fn in_order(&self) -> Option<&[Entry]> {
        match &self.order {
            Order::AsEntered => Some(&self.entries),
            Order::Sorted(ranks) => Some(ranks),
            Order::Unknown => None,
        }
    }

    /// The entries in order, if each is sure to be there.
    pub fn fixed(&self) -> Option<&[Entry]> {
        let entries = self.in_order()?;
        entries.iter().all(Entry::is_sure).then_some(entries)
    }

    pub fn has_exploded(&self) -> bool {
        self.entries.iter().any(|entry| entry.is_exploded)
    }
}

/// The slots that differ from how they were at a mark, in order.
pub type Changes = Vec<(Slot, Fact)>;

/// With a log, so that what was learnt along one branch can be taken back.
#[derive(Default)]
pub struct Facts {
    facts: Vec<Fact>,
    log: Vec<(Slot, Fact)>,
}

impl Facts {
    pub fn of(&self, operand: Operand) -> Fact {
        match operand {
            Operand::Const(word) => Fact::between(word, word),
            Operand::Slot(slot) => self.facts.get(slot as usize).cloned().unwrap_or_default(),
        }
    }

    pub fn set(&mut self, slot: Slot, fact: Fact) {
        if self.facts.len() <= slot as usize {
            self.facts.resize(slot as usize + 1, Fact::default());
        }
        let old = std::mem::replace(&mut self.facts[slot as usize], fact);
        let is_blank = |fact: &Fact| fact.range.is_none() && matches!(fact.shape, Shape::Unknown);
        if !(is_blank(&old) && is_blank(&self.facts[slot as usize])) {
            self.log.push((slot, old));
        }
    }

    pub fn mark(&self) -> usize {
        self.log.len()
    }

    pub fn changes(&self, mark: usize) -> Changes {
        let mut slots: Vec<Slot> = self.log[mark..].iter().map(|(slot, _)| *slot).collect();
        slots.sort_unstable();
        slots.dedup();
        let now = |slot: Slot| (slot, self.facts[slot as usize].clone());
        slots.into_iter().map(now).collect()
    }

    pub fn undo(&mut self, mark: usize) {
        for (slot, fact) in self.log.drain(mark..).rev() {
            self.facts[slot as usize] = fact;
        }
    }
}
