//! Sequences of words. A long one is a tree that is filled from the left; its root is its length and its top node.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::Heap;
use crate::compile::ir::Word;

/// A longer sequence is a tree.
const SHORT: usize = 64;
/// Each node holds two to the power of this many items, or nodes.
const NODE_BITS: u32 = 4;
const NODE: usize = 1 << NODE_BITS;

type Node = SmallVec<[Word; NODE]>;

/// How far a position is shifted to find its place in the top node of a tree of this length. At the leaves it is 0.
fn top_shift(length: usize) -> u32 {
    (length.max(2) - 1).ilog2() / NODE_BITS * NODE_BITS
}

impl Heap {
    /// The items of a list that is still being built.
    pub fn pushed(&self, mut unfinished: Word) -> Vec<Word> {
        let mut items = Vec::new();
        while let [earlier, item] = *self.whole(unfinished) {
            items.push(item);
            unfinished = earlier;
        }
        items.reverse();
        items
    }

    #[inline]
    pub fn add_items(&mut self, items: &[Word]) -> Word {
        match items.len() {
            ..=SHORT => self.add_whole(items),
            _ => self.grow_tree((0, 0), items),
        }
    }

    /// All the items. Those of a long sequence are copied, so ask for its `length` or an `item` where that will do.
    #[inline]
    pub fn items(&self, handle: Word) -> Cow<'_, [Word]> {
        if handle >= 0 {
            return Cow::Borrowed(self.whole(handle));
        }
        let (length, top) = self.tree(handle);
        let mut items = Vec::with_capacity(length);
        self.gather(top, top_shift(length), &mut items);
        Cow::Owned(items)
    }

    /// The items, for a caller that goes through all of them.
    pub fn scan(&mut self, handle: Word) -> Cow<'_, [Word]> {
        self.work += self.length(handle);
        self.items(handle)
    }

    #[inline]
    pub fn length(&self, handle: Word) -> usize {
        match handle {
            0.. => self.whole(handle).len(),
            _ => self.tree(handle).0,
        }
    }

    #[inline]
    pub fn item(&self, handle: Word, position: usize) -> Option<Word> {
        match handle {
            0.. => self.whole(handle).get(position).copied(),
            _ => self.item_of_tree(handle, position),
        }
    }

    /// The sequence with `words` in place of those from `position` on. If they don't fit, it is unchanged.
    pub fn put(&mut self, handle: Word, position: usize, words: &[Word]) -> Word {
        if position.saturating_add(words.len()) > self.length(handle) {
            return handle;
        }
        if handle < 0 {
            let (length, old) = self.tree(handle);
            let top = self.put_below(old, top_shift(length), position, words);
            return match top == old {
                true => handle,
                false => self.add_root(&[length as Word, top]),
            };
        }
        if self.whole(handle)[position..].starts_with(words) {
            return handle;
        }
        let mut items = SmallVec::<[Word; SHORT]>::from_slice(self.whole(handle));
        items[position..][..words.len()].copy_from_slice(words);
        self.add_whole(&items)
    }

    /// Gives the word at each position, and 0 past the end. It is quicker than `item` for several of one sequence.
    #[inline(always)]
    pub fn reader(&self, handle: Word) -> impl Fn(usize) -> Word {
        let (length, top, shift) = match handle {
            0.. => (0, self.whole(handle), 0),
            _ => {
                let (length, top) = self.tree(handle);
                (length, self.whole(top), top_shift(length))
            }
        };
        move |position| {
            if shift == 0 || position >= length {
                return top
                    .get(position)
                    .copied()
                    .filter(|_| shift == 0)
                    .unwrap_or(0);
            }
            let (mut word, mut shift) = (top[position >> shift], shift);
            while shift > 0 {
                shift -= NODE_BITS;
                word = self.whole(word)[(position >> shift) % NODE];
            }
            word
        }
    }

    /// The sequence with a word at each of some positions, which rise. If they don't fit, it is unchanged.
    pub fn put_each(&mut self, handle: Word, positions: &[usize], words: &[Word]) -> Word {
        let (mut changed, length) = (SmallVec::<[(usize, Word); 8]>::new(), self.length(handle));
        if positions.last().is_some_and(|&last| last < length) {
            let old = self.reader(handle);
            for (&position, &word) in positions.iter().zip(words) {
                if old(position) != word {
                    changed.push((position, word));
                }
            }
        }
        match changed[..] {
            [] => handle,
            [(position, word)] => self.put(handle, position, &[word]),
            _ => {
                let mut items = self.items(handle).into_owned();
                changed.into_iter().for_each(|(at, word)| items[at] = word);
                self.put(handle, 0, &items)
            }
        }
    }

    /// The sequence with more items at its end.
    pub fn append(&mut self, handle: Word, added: &[Word]) -> Word {
        if handle < 0 {
            return self.grow_tree(self.tree(handle), added);
        }
        let items = [self.whole(handle), added].concat();
        self.add_items(&items)
    }

    #[inline]
    fn tree(&self, handle: Word) -> (usize, Word) {
        let [length, top] = self.root(handle);
        (length as usize, top)
    }

    fn gather(&self, node: Word, shift: u32, items: &mut Vec<Word>) {
        if shift == 0 {
            return items.extend_from_slice(self.whole(node));
        }
        for &child in self.whole(node) {
            self.gather(child, shift - NODE_BITS, items);
        }
    }

    fn item_of_tree(&self, handle: Word, position: usize) -> Option<Word> {
        let (length, top) = self.tree(handle);
        let levels = (0..=top_shift(length) / NODE_BITS).rev();
        let descend = |node, level| self.whole(node)[(position >> (level * NODE_BITS)) % NODE];
        (position < length).then(|| levels.fold(top, descend))
    }

    /// `position` counts from the first item below the node.
    fn put_below(
        &mut self,
        node: Word,
        shift: u32,
        mut position: usize,
        mut words: &[Word],
    ) -> Word {
        let (mut children, span) = (Node::from_slice(self.whole(node)), 1 << shift);
        while !words.is_empty() {
            let (child, within) = (&mut children[position / span], position % span);
            let (own, later) = words.split_at(words.len().min(span - within));
            *child = match shift {
                0 => own[0],
                _ => self.put_below(*child, shift - NODE_BITS, within, own),
            };
            (position, words) = (position + own.len(), later);
        }
        match self.whole(node) == &children[..] {
            true => node,
            false => self.sequences.insert(&children) as Word,
        }
    }

    fn grow_tree(&mut self, (held, mut top): (usize, Word), added: &[Word]) -> Word {
        let length = held + added.len();
        if held > 0 {
            for _ in 0..(top_shift(length) - top_shift(held)) / NODE_BITS {
                top = self.sequences.insert(&[top]) as Word;
            }
        }
        self.work += added.len();
        let top = self.fill(top, top_shift(length), held, added);
        self.add_root(&[length as Word, top])
    }

    /// Adds items after the `held` ones that are below a node. There must be room for them.
    fn fill(&mut self, node: Word, shift: u32, held: usize, mut added: &[Word]) -> Word {
        let (mut children, span) = (Node::from_slice(self.whole(node)), 1 << shift);
        if shift == 0 {
            children.extend_from_slice(std::mem::take(&mut added));
        }
        let mut in_last = held % span;
        while !added.is_empty() {
            let unfilled = if in_last > 0 { children.pop() } else { None };
            let (own, later) = added.split_at(added.len().min(span - in_last));
            children.push(self.fill(unfilled.unwrap_or(0), shift - NODE_BITS, in_last, own));
            (in_last, added) = (0, later);
        }
        self.sequences.insert(&children) as Word
    }
}
