//! Routines that are compiled when a run first calls them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::compile::executable::Code;
use crate::compile::ir::{Context, Store};
use crate::compile::lower::Callees;
use crate::compile::opt::assemble_callee;

pub struct OnDemand<'a> {
    callees: Callees<'a>,
    compiled: FxHashMap<usize, Rc<Code>>,
}

impl<'a> OnDemand<'a> {
    pub fn new(callees: Callees<'a>) -> Box<Self> {
        let compiled = FxHashMap::default();
        Box::new(Self { callees, compiled })
    }

    pub(super) fn routine(&mut self, number: usize, store: &mut Store<'_>) -> Rc<Code> {
        let compile = || {
            let routine = self.callees.lower(number, &mut store.heap);
            Rc::new(assemble_callee(number, routine, store))
        };
        self.compiled.entry(number).or_insert_with(compile).clone()
    }

    pub(super) fn contexts(&self) -> &[Context] {
        self.callees.contexts()
    }
}
