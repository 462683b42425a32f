//! Scopes, and what is still known where paths meet.

use std::rc::Rc;

use super::facts::{Changes, Entry, Fact, Item, List, Order, Shape};
use super::rewrite::Rewriter;
use crate::base::limits::deeper;
use crate::compile::ir::{Func, Label, Node, Op, Operand, Slot};

/// A scope that hands on a list with this many items of its own making is opened up.
const FEWEST_HANDED_ON: usize = 3;

/// A scope or loop that is being copied, and the paths that have left it so far.
pub struct Open {
    old: Label,
    new: Label,
    mark: usize,
    exits: Vec<Path>,
}

pub struct Path {
    changes: Changes,
    /// Marks its end, where copies may have to be added.
    ending: Label,
}

impl Rewriter<'_, '_> {
    fn path(&mut self, mark: usize) -> Path {
        let ending = self.fresh_label();
        self.block.push(Node::Scope {
            label: ending,
            is_reusable: false,
            body: Vec::new(),
        });
        self.work += (self.facts.mark() - mark) / 8;
        let changes = self.facts.changes(mark);
        Path { changes, ending }
    }

    /// Takes back what was learnt along a path, and returns it if its end can be reached.
    pub fn end_path(&mut self, mark: usize) -> Option<Path> {
        let path = self.is_reachable.then(|| self.path(mark));
        self.facts.undo(mark);
        self.is_reachable = true;
        path
    }

    pub fn fill_endings(&mut self, block: &mut Vec<Node>) {
        for mut node in std::mem::take(block) {
            match &node {
                Node::Scope { label, body, .. } if body.is_empty() => {
                    block.extend(self.endings.remove(label).unwrap_or_default())
                }
                _ => {
                    for inner in node.blocks_mut() {
                        deeper(|| self.fill_endings(inner));
                    }
                    block.push(node);
                }
            }
        }
    }

    pub fn leave(&mut self, label: Label) {
        if let Some(at) = self.open.iter().rposition(|open| open.old == label) {
            let path = self.path(self.open[at].mark);
            self.open[at].exits.push(path);
            self.block.push(Node::Break(self.open[at].new));
            self.is_reachable = false;
        }
    }

    /// Writes a block that `old` leaves. Returns its new label, its nodes and the paths that leave it, with its own end
    /// among them if that `goes_on` and there are others.
    pub fn labelled(
        &mut self,
        old: Label,
        goes_on: bool,
        write: impl FnOnce(&mut Self),
    ) -> (Label, Vec<Node>, Vec<Path>) {
        let (new, mark, mut exits) = (self.fresh_label(), self.facts.mark(), Vec::new());
        self.open.push(Open {
            old,
            new,
            mark,
            exits: Vec::new(),
        });
        let body = self.nested(|this| {
            write(this);
            exits = this.open.pop().map(|open| open.exits).unwrap_or_default();
            if !goes_on {
                this.is_reachable = false;
            }
            if !(goes_on && exits.is_empty()) {
                exits.extend(this.end_path(mark));
            }
        });
        (new, body, exits)
    }

    pub fn scope(&mut self, old: Label, is_reusable: bool, block: &[Node]) {
        let mut made = None;
        let shares_items = self.shares_items(block, |this| {
            made = Some(this.labelled(old, true, |this| this.nodes(block)));
        });
        let Some((label, mut body, exits)) = made else {
            return;
        };
        if exits.is_empty() && (shares_items || !is_reusable) {
            return self.block.append(&mut body);
        }
        self.block.push(Node::Scope {
            label,
            is_reusable,
            body,
        });
        if !exits.is_empty() {
            self.meet(&exits);
        }
    }

    /// Has `write` copy a block. Returns whether that goes through a list from outside it, or hands one on. Its nodes
    /// must then stand among those around it, so that making an item and reading it can be brought together.
    pub fn shares_items(&mut self, block: &[Node], write: impl FnOnce(&mut Self)) -> bool {
        let (first, lists_made) = (self.slots, self.lists_made);
        let outer = std::mem::replace(&mut self.oldest_read, Slot::MAX);
        write(self);
        let reads_outer = self.oldest_read < first;
        self.oldest_read = self.oldest_read.min(outer);
        let is_handed_on = |&slot: &Slot| {
            let (Shape::List(list) | Shape::Pool(list)) =
                self.facts.of(self.named(Operand::Slot(slot))).shape
            else {
                return false;
            };
            let is_own = |entry: &&Entry| entry.slots().any(|slot| slot >= first);
            list.entries.iter().filter(is_own).count() >= FEWEST_HANDED_ON
        };
        reads_outer
            || self.lists_made > lists_made
                && (self.accesses.written_by(block).shared.iter()).any(is_handed_on)
    }

    /// Keeps what holds on all the paths. The facts must have been taken back to where they parted.
    pub fn meet(&mut self, paths: &[Path]) {
        self.is_reachable = !paths.is_empty();
        let changes = paths.iter().flat_map(|path| &path.changes);
        let mut slots: Vec<Slot> = changes.map(|(slot, _)| *slot).collect();
        slots.sort_unstable();
        slots.dedup();
        self.work += slots.len() * paths.len() / 8;
        for slot in slots {
            let along = |path: &Path| match path.changes.binary_search_by_key(&slot, |it| it.0) {
                Ok(found) => path.changes[found].1.clone(),
                Err(_) => self.facts.of(Operand::Slot(slot)),
            };
            let facts: Vec<Fact> = paths.iter().map(along).collect();
            let met = self.either(paths, &facts);
            self.facts.set(slot, met);
        }
    }

    /// From a fact for each path.
    fn either(&mut self, paths: &[Path], facts: &[Fact]) -> Fact {
        if let [only] = facts {
            return only.clone();
        }
        let ranges = facts.iter().map(|fact| fact.range);
        let range = ranges.reduce(|a, b| Some((a?.0.min(b?.0), a?.1.max(b?.1))));
        let list = deeper(|| self.either_list(paths, facts));
        Fact {
            range: range.flatten(),
            shape: list.map_or(Shape::Unknown, Shape::List),
        }
    }

    /// Entry by entry. A shorter list is made up with entries that are not there.
    fn either_list(&mut self, paths: &[Path], facts: &[Fact]) -> Option<Rc<List>> {
        let is_unfinished = facts.iter().find_map(Fact::list)?.is_unfinished;
        let lists = facts.iter().map(|fact| self.as_list(fact, is_unfinished));
        let lists: Vec<Rc<List>> = lists.collect::<Option<_>>()?;
        if lists.iter().all(|list| Rc::ptr_eq(list, &lists[0])) {
            return Some(lists[0].clone());
        }
        if lists.iter().any(|list| list.has_exploded()) {
            return None;
        }
        let mut entries = Vec::new();
        for at in 0..lists.iter().map(|list| list.entries.len()).max()? {
            self.work += 1;
            let along = || lists.iter().map(|list| list.entries.get(at));
            let is_there = along().map(|entry| entry.map_or(Operand::ZERO, |it| it.is_there));
            let is_there = self.either_word(paths, &is_there.collect::<Vec<_>>());
            self.claims.fragile.extend(is_there.slot());
            let absent = blank(&along().flatten().next()?.item);
            let items = along().map(|entry| entry.map_or(&absent, |it| &it.item));
            let (words, facts): (Vec<_>, Vec<_>) =
                items.map(|it| (it.word, it.fact.clone())).unzip();
            let (word, fact) = (self.either_word(paths, &words), self.either(paths, &facts));
            entries.push(Entry::when(is_there, Item { word, fact }));
        }
        let is_ordered = lists.iter().all(|it| matches!(it.order, Order::AsEntered));
        let order = if is_ordered {
            Order::AsEntered
        } else {
            Order::Unknown
        };
        Some(self.list(entries, order, is_unfinished))
    }

    /// An operand that has the word of whichever path was taken.
    fn either_word(&mut self, paths: &[Path], words: &[Operand]) -> Operand {
        if words.iter().all(|word| *word == words[0]) {
            return words[0];
        }
        let slot = self.fresh();
        for (path, &word) in paths.iter().zip(words) {
            let copy = Node::Op(Op::pure(Func::Copy, &[word], slot, self.site));
            self.endings.entry(path.ending).or_default().push(copy);
        }
        self.work += paths.len();
        Operand::Slot(slot)
    }
}

/// Stands for an item that is not there, and so is never read. It has the same parts, so that they stay known.
fn blank(like: &Item) -> Item {
    let Some(list) = like.fact.list() else {
        return Item::constant(0);
    };
    let entries = list.entries.iter();
    let entries = entries.map(|entry| Entry::sure(deeper(|| blank(&entry.item))));
    let list = List {
        entries: entries.collect(),
        order: Order::AsEntered,
        ..**list
    };
    Item {
        word: Operand::ZERO,
        fact: Fact::of_shape(Shape::List(Rc::new(list))),
    }
}
