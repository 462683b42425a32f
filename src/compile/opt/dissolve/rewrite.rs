//! Copies a routine node by node, working out what it can from what is known.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Fact, Facts, Item, List, Shape};
use super::meet::{Open, Path};
use super::{Claims, FEWEST_ITEMS, Liberty};
use crate::base::limits::deeper;
use crate::compile::ir::{
    Action, Func, Label, Node, Op, Operand, Operands, Routine, Site, Slot, Store, Word, as_index,
};
use crate::compile::operations::apply;
use crate::compile::opt::access::Accesses;
use crate::model::{Arithmetic, Comparison};

/// In nodes made and facts looked at. Past this the routine is left as it was.
const BUDGET: usize = 150_000;

pub struct Rewriter<'r, 'a> {
    pub store: &'r mut Store<'a>,
    pub banned: &'r FxHashSet<Liberty>,
    /// Of the routine as it was.
    pub accesses: Accesses,
    /// What each of its slots is called in the present turn of the loops that are being written out.
    pub names: Vec<Slot>,
    pub facts: Facts,
    pub claims: Claims,
    pub block: Vec<Node>,
    pub is_reachable: bool,
    pub open: Vec<Open>,
    /// The copies that go at the end of a path, by the empty scope that marks the spot.
    pub endings: FxHashMap<Label, Vec<Node>>,
    /// How many loops that stay loops are open.
    pub depth: usize,
    /// Tells the innermost of them from any other.
    pub in_loop: Option<Label>,
    /// The totals that a pool already stands in for.
    pub regrouped: FxHashSet<Slot>,
    /// Whether a loop's turns are being taken in another order.
    pub is_permuting: bool,
    /// The first slot among the items of the lists that the present scope has gone through.
    pub oldest_read: Slot,
    pub lists_made: usize,
    pub slots: Slot,
    pub labels: Label,
    pub site: Site,
    pub work: usize,
}

impl<'r, 'a> Rewriter<'r, 'a> {
    pub(super) fn rewrite(
        routine: &Routine,
        store: &'r mut Store<'a>,
        banned: &'r FxHashSet<Liberty>,
    ) -> Option<(Routine, Claims)> {
        let mut this = Self {
            store,
            banned,
            accesses: Accesses::of(routine),
            names: (0..routine.slots).collect(),
            facts: Facts::default(),
            claims: Claims::default(),
            block: Vec::new(),
            is_reachable: true,
            open: Vec::new(),
            endings: FxHashMap::default(),
            depth: 0,
            in_loop: None,
            regrouped: FxHashSet::default(),
            is_permuting: false,
            oldest_read: Slot::MAX,
            lists_made: 0,
            slots: routine.slots,
            labels: 0,
            site: Site::default(),
            work: 0,
        };
        let mut body = this.nested(|this| this.nodes(&routine.body));
        if this.is_over_budget() {
            return None;
        }
        this.fill_endings(&mut body);
        let rewritten = Routine {
            body,
            slots: this.slots,
            inputs: routine.inputs.clone(),
            outputs: routine.outputs.clone(),
            names: routine.names.clone(),
            bundles: Vec::new(),
        };
        Some((rewritten, this.claims))
    }

    pub fn is_over_budget(&self) -> bool {
        self.work > BUDGET
    }

    pub fn nested(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Node> {
        let outer = std::mem::take(&mut self.block);
        deeper(|| write(self));
        std::mem::replace(&mut self.block, outer)
    }

    pub fn nodes(&mut self, block: &[Node]) {
        for node in block {
            if !self.is_reachable || self.is_over_budget() {
                return;
            }
            self.work += 1;
            match node {
                Node::Op(op) => self.op(op),
                Node::If {
                    condition,
                    then,
                    otherwise,
                } => self.branch(self.named(*condition), &mut |this, holds| {
                    this.nodes(if holds { then } else { otherwise })
                }),
                Node::Scope {
                    label,
                    is_reusable,
                    body,
                } => self.scope(*label, *is_reusable, body),
                Node::Loop {
                    label,
                    is_bounded,
                    site,
                    body,
                } => {
                    self.site = *site;
                    if !(*is_bounded && self.unroll(*label, body)) {
                        self.keep_loop(*label, *is_bounded, body);
                    }
                }
                Node::Break(label) => self.leave(*label),
            }
        }
    }

    pub fn named(&self, operand: Operand) -> Operand {
        let renamed = |slot: Slot| Operand::Slot(self.names[slot as usize]);
        operand.slot().map_or(operand, renamed)
    }

    /// As a constant, if it is known to be one.
    pub fn known(&self, operand: Operand) -> Operand {
        let constant = self.facts.of(operand).constant();
        constant.map_or(operand, Operand::Const)
    }

    pub fn fresh(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    pub fn fresh_label(&mut self) -> Label {
        self.labels += 1;
        self.labels - 1
    }

    pub fn branch(&mut self, condition: Operand, arm: &mut dyn FnMut(&mut Self, bool)) {
        if let Operand::Const(word) = self.known(condition) {
            return deeper(|| arm(self, word != 0));
        }
        let (mark, mut paths) = (self.facts.mark(), Vec::<Path>::new());
        let [then, otherwise] = [true, false].map(|holds| {
            self.nested(|this| {
                arm(this, holds);
                paths.extend(this.end_path(mark));
            })
        });
        self.block.push(Node::If {
            condition,
            then,
            otherwise,
        });
        self.meet(&paths);
    }

    pub fn op(&mut self, op: &Op) {
        let renamed = |output: &Option<Slot>| output.map(|slot| self.names[slot as usize]);
        let mut copy = Op {
            action: op.action.clone(),
            inputs: op.inputs.iter().map(|&input| self.named(input)).collect(),
            outputs: op.outputs.iter().map(renamed).collect(),
            site: op.site,
        };
        self.site = op.site;
        match (&op.action, &copy.outputs[..]) {
            (Action::Pure(func), &[Some(output)]) => self.assign(output, func, &copy.inputs),
            (Action::Roll(_), _) => self.roll(copy, op.outputs[1]),
            _ => {
                for input in &mut copy.inputs {
                    *input = self.known(*input);
                }
                self.push(copy);
            }
        }
    }

    /// Writes an operation as it is, knowing nothing of its outputs.
    pub fn push(&mut self, op: Op) {
        for &output in op.outputs.iter().flatten() {
            self.facts.set(output, Fact::default());
        }
        self.block.push(Node::Op(op));
    }

    pub fn assign(&mut self, output: Slot, func: &Func, inputs: &[Operand]) {
        self.work += 1;
        let facts: Vec<Fact> = inputs.iter().map(|&input| self.facts.of(input)).collect();
        let inputs: Operands = inputs.iter().map(|&input| self.known(input)).collect();
        let (op, fact) = match self.answer(func, &inputs, &facts) {
            Some(Item { word, fact }) => (Op::pure(Func::Copy, &[word], output, self.site), fact),
            None => {
                let (shape, range) = (self.shape(func, &inputs, &facts), range(func, &facts));
                let op = Op::pure(func.clone(), &inputs, output, self.site);
                (op, Fact { range, shape })
            }
        };
        self.block.push(Node::Op(op));
        self.facts.set(output, fact);
    }

    /// Writes an operation into a slot of its own.
    pub fn pure(&mut self, func: Func, inputs: &[Operand]) -> Operand {
        let output = self.fresh();
        self.assign(output, &func, inputs);
        self.known(Operand::Slot(output))
    }

    pub fn item(&self, word: Operand) -> Item {
        let fact = self.facts.of(word);
        Item { word, fact }
    }

    /// The operand's present value, where nothing will change it.
    pub fn capture(&mut self, operand: Operand) -> Item {
        if operand.constant().is_some() {
            return self.item(operand);
        }
        let word = self.pure(Func::Copy, &[operand]);
        if self.is_permuting {
            self.claims.fragile.extend(word.slot());
        }
        self.item(word)
    }

    /// The result, where it can be had without the operation.
    fn answer(&mut self, func: &Func, inputs: &[Operand], facts: &[Fact]) -> Option<Item> {
        let input = |at: usize| {
            Some(Item {
                word: *inputs.get(at)?,
                fact: facts[at].clone(),
            })
        };
        match (func, &facts.first()?.shape) {
            (Func::Copy, _) => input(0),
            (Func::Select, _) => input(as_index(inputs[0].constant()?).checked_add(1)?),
            // A list that is worked out here would lose its shape, and might be in the wrong order unnoticed.
            (Func::Push | Func::Concatenate, _) => None,
            (_, Shape::List(list)) => self.read_list(func, list, inputs, facts),
            (_, Shape::Pool(pool)) => self.read_pool(func, pool, inputs),
            (Func::Arithmetic(Arithmetic::Subtract), Shape::Length(_)) => None,
            // A loop checks after each turn that its list is as long as it was.
            (Func::Compare(Comparison::NotEqual), Shape::Length(list)) if matches!(&facts[1].shape, Shape::Length(same) if Rc::ptr_eq(list, same)) => {
                Some(Item::constant(0))
            }
            _ => {
                let words: Option<Vec<Word>> = inputs.iter().map(|it| it.constant()).collect();
                let before = self.store.heap.work;
                let result = apply(func, &words?, self.store);
                self.work += (self.store.heap.work - before) / 8;
                result.ok().map(Item::constant)
            }
        }
    }

    /// Notes that all the items of a list are gone through.
    pub fn note_reading(&mut self, list: &Rc<List>) {
        let unknown = list.entries.iter().filter_map(|entry| entry.slots().min());
        let is_long = unknown.clone().count() >= FEWEST_ITEMS;
        self.claims.dissolved.readings += usize::from(is_long);
        self.oldest_read = unknown.fold(self.oldest_read, Slot::min);
    }
}

/// The least and the most that an operation can give.
fn range(func: &Func, inputs: &[Fact]) -> Option<(Word, Word)> {
    if let Func::Compare(_) | Func::Contains = func {
        return Some((0, 1));
    }
    if let Func::Select = func {
        let mut options = inputs[1..].iter().map(|option| option.range);
        return options.try_fold((0, 0), |(least, most), own| {
            Some((own?.0.min(least), own?.1.max(most)))
        });
    }
    let [first, second] = inputs else { return None };
    let ((a, b), (c, d)) = (first.range?, second.range?);
    Some(match func {
        Func::Arithmetic(Arithmetic::Add) => (a.checked_add(c)?, b.checked_add(d)?),
        Func::Arithmetic(Arithmetic::Subtract) => (a.checked_sub(d)?, b.checked_sub(c)?),
        Func::Arithmetic(Arithmetic::Multiply) if a >= 0 && c >= 0 => {
            (a.checked_mul(c)?, b.checked_mul(d)?)
        }
        Func::Arithmetic(Arithmetic::Divide { .. }) if a >= 0 && c > 0 => {
            (a / d, (b / c).checked_add(1)?)
        }
        Func::Min => (a.min(c), b.min(d)),
        Func::Max => (a.max(c), b.max(d)),
        _ => return None,
    })
}
