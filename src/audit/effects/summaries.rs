//! Sums up what a call does, by passing each fact on from callees to their callers.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::bodies;
use crate::model::effects::{Access, AccessKind, Body, CallSite, PathStep, Summaries, Summary};
use crate::model::{Callable, Rulebook, Var};

/// How many accesses a summary holds in full detail. Past that it records "some rule" in place of each rule, and
/// past four times that, only whole fields. Each call copies its callee's summary, so the number shrinks as calls
/// grow in number, which keeps the total work linear.
const DETAIL: RangeInclusive<usize> = 50..=1_000;
const DETAIL_OF_ALL_CALLS: usize = 300_000;

#[derive(Clone)]
enum Fact {
    Access(Access),
    OnCopy(Access),
    Rolls,
    Says,
    Asks,
}

impl Fact {
    /// What it means for the code that makes this call.
    fn for_caller(&self, call: &CallSite) -> SmallVec<[Fact; 1]> {
        match self {
            Fact::Access(access) => carried(call, access).map(Fact::Access).collect(),
            Fact::OnCopy(access) => carried(call, access).map(Fact::OnCopy).collect(),
            other => smallvec![other.clone()],
        }
    }

    fn among(rolls: bool, says: bool, asks: bool) -> impl Iterator<Item = Fact> {
        let all = [(rolls, Fact::Rolls), (says, Fact::Says), (asks, Fact::Asks)];
        all.into_iter()
            .filter_map(|(holds, fact)| holds.then_some(fact))
    }
}

/// `None` for a body that does nothing that a caller could notice.
pub fn of(book: &Rulebook, (callable, parameter): Body) -> Option<&Summary> {
    let cell = book.effects.summaries.get(&callable)?;
    if cell.get().is_none() {
        work_out(book, [callable]);
    }
    cell.get()?.get(&parameter)
}

/// Fills in the summaries of some callables, and of all that they call.
pub fn work_out(book: &Rulebook, wanted: impl IntoIterator<Item = Callable>) {
    let cells = &book.effects.summaries;
    let finished = |callable: Callable| cells.get(&callable)?.get();
    let mut summaries = FxHashMap::<Callable, Summaries>::default();
    let mut callers = FxHashMap::<Body, Vec<(Body, CallSite)>>::default();
    let (mut pending, mut news, mut calls) = (VecDeque::from_iter(wanted), VecDeque::new(), 1);
    while let Some(callable) = pending.pop_front() {
        if finished(callable).is_some() || summaries.insert(callable, Default::default()).is_some()
        {
            continue;
        }
        for (at, own) in bodies::of(book, callable) {
            calls += own.procedure_calls;
            let acts = Fact::among(own.rolls.is_some(), own.says.is_some(), own.asks.is_some());
            let facts = own.accesses.into_keys().map(Fact::Access).chain(acts);
            news.extend(facts.map(|fact| (at, fact)));
            for call in own.calls.into_keys() {
                pending.push_back(call.callee);
                for callee in bodies::run_by(&call) {
                    let known = finished(callee.0).and_then(|all| all.get(&callee.1));
                    let facts = known.into_iter().flat_map(Summary::facts);
                    news.extend(facts.flat_map(|it| it.for_caller(&call)).map(|it| (at, it)));
                    callers.entry(callee).or_default().push((at, call.clone()));
                }
            }
        }
    }
    let detail = (DETAIL_OF_ALL_CALLS / calls).clamp(*DETAIL.start(), *DETAIL.end());
    // A fact is passed on to callers only when it is new, so this ends even where calls are recursive.
    while let Some((at, fact)) = news.pop_front() {
        let summary = summaries.entry(at.0).or_default().entry(at.1).or_default();
        let Some(fact) = summary.learn(fact, at.0, detail) else {
            continue;
        };
        for (caller, call) in callers.get(&at).into_iter().flatten() {
            news.extend(fact.for_caller(call).into_iter().map(|it| (*caller, it)));
        }
    }
    for (callable, mut own) in summaries {
        own.values_mut().for_each(Summary::prune);
        cells[&callable].get_or_init(|| own);
    }
}

impl Summary {
    fn facts(&self) -> impl Iterator<Item = Fact> {
        let accesses = self.accesses.iter().cloned().map(Fact::Access);
        let on_copies = self.on_copies.iter().cloned().map(Fact::OnCopy);
        (accesses.chain(on_copies)).chain(Fact::among(self.rolls, self.says, self.asks))
    }

    /// Gives the fact back, as the summary holds it, if it is new.
    fn learn(&mut self, fact: Fact, callable: Callable, detail: usize) -> Option<Fact> {
        let is_function = matches!(callable, Callable::Function(_));
        let mut access = match fact {
            Fact::Rolls => return (!std::mem::replace(&mut self.rolls, true)).then_some(fact),
            Fact::Says => return (!std::mem::replace(&mut self.says, true)).then_some(fact),
            Fact::Asks => return (!std::mem::replace(&mut self.asks, true)).then_some(fact),
            Fact::OnCopy(_) if !is_function => return None,
            Fact::Access(access) | Fact::OnCopy(access) => access,
        };
        if !matches!(access.place.root, Var::Parameter(_))
            || !(access.is_lasting || access.kind.is_read())
        {
            return None;
        }
        if is_function && !access.kind.is_read() {
            let is_new = self.on_copies.len() < detail && self.on_copies.insert(access.clone());
            return is_new.then_some(Fact::OnCopy(access));
        }
        if self.accesses.len() > detail && !self.accesses.contains(&access) {
            self.blur(&mut access, detail);
        }
        self.accesses
            .insert(access.clone())
            .then_some(Fact::Access(access))
    }

    /// Drops the single rules that an access to any rule already stands for.
    fn prune(&mut self) {
        let is_any = |access: &&Access| access.place.path.last() == Some(&PathStep::AnyRule);
        let blanket: FxHashSet<Access> = self.accesses.iter().filter(is_any).cloned().collect();
        self.accesses.retain(|access| {
            let mut wider = access.clone();
            let Some(last @ PathStep::Rule(_)) = wider.place.path.last_mut() else {
                return true;
            };
            *last = PathStep::AnyRule;
            !blanket.contains(&wider)
        });
    }

    fn blur(&self, access: &mut Access, detail: usize) {
        if let Some(last @ PathStep::Rule(_)) = access.place.path.last_mut() {
            *last = PathStep::AnyRule;
        }
        let is_cut = self.accesses.len() > 4 * detail && access.place.path.len() > 1;
        if is_cut {
            access.place.path.truncate(1);
        }
        if matches!(access.kind, AccessKind::SetTo(_) | AccessKind::Verb { .. })
            || is_cut && !access.kind.is_read()
        {
            access.kind = AccessKind::Set;
        }
    }
}

pub fn carried<'a>(call: &'a CallSite, access: &'a Access) -> impl Iterator<Item = Access> {
    let passed = call
        .arguments
        .iter()
        .filter(|(parameter, _)| access.place.root == Var::Parameter(*parameter));
    passed.filter_map(|(_, alias)| alias.carry(access))
}
