//! Dissolving lists and pools into one slot for each item, so that an item can be counted and forgotten.
//!
//! The code is copied with its loops over lists written out. Whatever makes a list stays, and notes what its items are.
//! Whatever reads one reads those items instead, if it can. Slicing then removes the lists that nothing reads any more.
//! Where one is left, the attempt is thrown away, and made again without what led to that list.

mod facts;
mod lists;
mod loops;
mod meet;
mod pools;
mod regroup;
mod rewrite;
mod sorting;

use rustc_hash::FxHashSet;

use self::regroup::Regrouped;
use self::rewrite::Rewriter;
use super::access::{any_op, draws, each_access, each_op};
use super::schedule::schedule;
use super::slice::slice;
use super::slots::walk;
use crate::compile::ir::{Action, Func, Label, Node, Op, Routine, Slot, Store};
use crate::model::Builtin;

/// The longest list that is dissolved.
const MOST_ITEMS: usize = 200;
/// Dissolving is not worth its cost unless some list has this many items.
const FEWEST_ITEMS: usize = 4;
const MOST_ATTEMPTS: usize = 8;
/// How many fragile slots may wait while a die is drawn.
const MOST_WAITING: usize = 3;

/// Something that the rewriting may do, and that a later attempt may have to leave out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Liberty {
    /// Drawing the dice of the roll with this pool one at a time.
    Split(Slot),
    Unroll(Label),
    /// Taking the turns of a loop in another order.
    Permute(Label),
    /// Making one pool of like rolls.
    Regroup,
}

/// What one routine's rewriting leaves to be checked.
#[derive(Default)]
struct Claims {
    /// Slots that no code may be left to write. A pool here is not the one that its dice are read from, and a list may be
    /// in the wrong order.
    unwanted: Vec<(Slot, Liberty)>,
    /// Slots that say more than the list did, such as which die showed what. Many of these at once make more states
    /// than there were.
    fragile: FxHashSet<Slot>,
    /// The scopes that are each one turn of a loop over a list.
    turns: FxHashSet<Label>,
    regrouped: Vec<Regrouped>,
    dissolved: Dissolved,
}

/// How often each sort of thing was done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dissolved {
    /// Readings of a list or a pool that were worth dissolving.
    pub readings: usize,
    pub pools: usize,
    pub sorts: usize,
    pub regroupings: usize,
}

/// Gives the routines sliced and scheduled, or `None` if there is nothing to gain.
pub fn dissolve(routines: &[Routine], store: &mut Store<'_>) -> Option<(Vec<Routine>, Dissolved)> {
    let chosen: Vec<usize> = (0..routines.len())
        .filter(|&number| is_promising(&routines[number]))
        .collect();
    let mut banned = vec![FxHashSet::default(); chosen.len()];
    for _ in 0..MOST_ATTEMPTS {
        let mut rewritten = Vec::new();
        for (at, &number) in chosen.iter().enumerate() {
            let made = Rewriter::rewrite(&routines[number], store, &banned[at]);
            let made = made.filter(|(_, claims)| claims.dissolved.readings > 0);
            rewritten.extend(made.map(|(routine, claims)| (at, routine, claims)));
        }
        if rewritten.is_empty() {
            return None;
        }
        let (mut attempt, mut all_claims) = (routines.to_vec(), Vec::new());
        for (at, routine, claims) in rewritten {
            attempt[chosen[at]] = routine;
            all_claims.push((at, claims));
        }
        if !slice(&mut attempt) {
            return None;
        }
        let (mut is_sound, mut all) = (true, Dissolved::default());
        for (at, mut claims) in all_claims {
            let routine = &mut attempt[chosen[at]];
            let mut failed = claims.settle(routine, store);
            if failed.is_empty() {
                schedule(routine, Some(&claims.turns));
                if claims.is_crowded(routine) {
                    failed = claims.suspects()?;
                }
            }
            is_sound &= failed.is_empty();
            banned[at].extend(failed);
            all.readings += claims.dissolved.readings;
            all.pools += claims.dissolved.pools;
            all.regroupings += claims.regrouped.len();
            all.sorts += claims.dissolved.sorts;
        }
        if is_sound {
            return Some((attempt, all));
        }
    }
    None
}

fn builds_list(op: &Op) -> bool {
    matches!(
        op.action,
        Action::Pure(Func::Push | Func::Concatenate | Func::Put)
    )
}

/// A quick look, which spares most programs the rest.
fn is_promising(routine: &Routine) -> bool {
    let (mut is_promising, mut has_draws, mut pools) = (false, false, FxHashSet::default());
    walk(&routine.body, &mut |node| match node {
        _ if is_promising && has_draws => {}
        Node::Loop {
            is_bounded: true,
            body,
            ..
        } => is_promising |= any_op(body, builds_list) && any_op(body, draws),
        Node::Op(op) => {
            has_draws |= draws(op);
            let mut slots = op.inputs.iter().filter_map(|input| input.slot());
            match &op.action {
                Action::Roll(_) => pools.extend(op.outputs[1]),
                Action::Pure(Func::JoinPools { .. }) => pools.extend(op.outputs[0]),
                Action::Pure(Func::Measure(_)) => {
                    is_promising |= slots.any(|slot| pools.contains(&slot))
                }
                Action::Pure(Func::Pack) => is_promising |= slots.count() >= FEWEST_ITEMS,
                Action::Pure(
                    Func::Faces { .. }
                    | Func::Concatenate
                    | Func::Finish
                    | Func::Put
                    | Func::Reduce(Builtin::Sorted | Builtin::Distinct, _),
                ) => is_promising = true,
                _ => {}
            }
        }
        _ => {}
    });
    is_promising && has_draws
}

impl Claims {
    /// Finishes the sliced routine. Returns the liberties that turn out not to be allowed.
    fn settle(&mut self, routine: &mut Routine, store: &mut Store<'_>) -> Vec<Liberty> {
        let mut written = FxHashSet::<Slot>::default();
        each_op(&routine.body, &mut |op| {
            written.extend(op.outputs.iter().flatten())
        });
        self.regrouped.retain(|pool| written.contains(&pool.pool));
        for pool in &self.regrouped {
            let is_rolled_twice = pool.totals.iter().any(|total| written.contains(total));
            if is_rolled_twice || pool.narrow(routine, store).is_none() {
                return vec![Liberty::Regroup];
            }
        }
        let left = self.unwanted.iter().filter(|(s, _)| written.contains(s));
        let left: Vec<Liberty> = left.map(|&(_, liberty)| liberty).collect();
        // A loop that is taken in order may be all that the others need.
        let permuted = left.iter().filter(|it| matches!(it, Liberty::Permute(_)));
        match permuted.copied().collect::<Vec<_>>() {
            permuted if permuted.is_empty() => left,
            permuted => permuted,
        }
    }

    /// What to leave out of a crowded routine: its pools, or failing that its loops.
    fn suspects(&self) -> Option<Vec<Liberty>> {
        let all = self.unwanted.iter().map(|&(_, liberty)| liberty);
        let (pools, loops): (Vec<_>, _) = all.partition(|it| matches!(it, Liberty::Split(_)));
        [pools, loops].into_iter().find(|some| !some.is_empty())
    }

    /// Whether too many fragile slots are waiting to be read when some die is drawn.
    fn is_crowded(&self, routine: &Routine) -> bool {
        // For each slot, how many draws come before its first use and before its last.
        let (mut spans, mut drawn) = (vec![None; routine.slots as usize], 0);
        walk(&routine.body, &mut |node| {
            let mut touch = |slot: Slot, drawn: usize| {
                if self.fragile.contains(&slot) {
                    spans[slot as usize].get_or_insert((drawn, drawn)).1 = drawn;
                }
            };
            match node {
                Node::Op(op) => {
                    drawn += usize::from(draws(op));
                    each_access(std::slice::from_ref(node), &mut |s, _| touch(s, drawn));
                }
                Node::If { condition, .. } => {
                    condition.slot().into_iter().for_each(|s| touch(s, drawn))
                }
                _ => {}
            }
        });
        let mut waiting = vec![0; drawn];
        for (first, last) in spans.into_iter().flatten() {
            waiting[first..last].iter_mut().for_each(|n| *n += 1);
        }
        waiting.into_iter().any(|count| count > MOST_WAITING)
    }
}
