//! The linear equations of a circle: states that can all reach each other, each with one way to go on.
//!
//! States are taken out one at a time, and the steps are kept, so that the circle can be solved in both directions
//! and for many right-hand sides. Nothing is ever subtracted, which keeps floating point accurate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::meter::Meter;
use super::number::Number;
use crate::base::Fault;

/// The cost of changing an entry, besides its arithmetic.
const ENTRY_COST: u64 = 2;

pub struct Equations<N> {
    rows: Vec<Row<N>>,
}

struct Row<N> {
    /// How often each earlier state is visited on the way from this one.
    earlier: Vec<(usize, N)>,
    /// The chance of each later state being the next, of those not yet taken out.
    later: Vec<(usize, N)>,
    /// The chance of leaving the circle first.
    leaves: N,
    /// The chance of any of those, as against a return to this state.
    moves_on: N,
}

impl<N: Number> Equations<N> {
    /// `edges` gives a state's targets by their positions, or `None` outside the circle, each with its chance.
    /// A state with no edges leaves.
    pub fn new<'g, Edges>(
        count: usize,
        edges: impl Fn(usize) -> Edges,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Fault>
    where
        N: 'g,
        Edges: Iterator<Item = (Option<usize>, &'g N)>,
    {
        let mut rows: Vec<Row<N>> = Vec::with_capacity(count);
        let (mut sums, mut pending) = (vec![None; count], BinaryHeap::new());
        let held = meter.held;
        for own in 0..count {
            let (mut earlier, mut later, mut leaves) = (Vec::new(), Vec::new(), N::whole(0));
            let mut has_edges = false;
            for (target, chance) in edges(own) {
                has_edges = true;
                match target {
                    Some(target) => pour(&mut sums, &mut pending, target, chance.clone()),
                    None => leaves.add(chance),
                }
            }
            while let Some(Reverse(target)) = pending.pop() {
                let Some(chance): Option<N> = sums[target].take() else {
                    continue;
                };
                let Some(through) = rows.get(target) else {
                    later.extend((target != own).then_some((target, chance)));
                    continue;
                };
                let visits = chance.over(&through.moves_on);
                leaves.add_product(&visits, &through.leaves);
                for (onward, chance) in &through.later {
                    pour(&mut sums, &mut pending, *onward, visits.times(chance));
                }
                meter.spend((through.later.len() as u64 + 2) * (visits.cost() + ENTRY_COST))?;
                earlier.push((target, visits));
            }
            if !has_edges {
                leaves = N::whole(1);
            }
            let mut moves_on = leaves.clone();
            later.iter().for_each(|(_, chance)| moves_on.add(chance));
            meter.held += (earlier.len() + later.len()) * size_of::<(usize, N)>() / 8;
            rows.push(Row {
                earlier,
                later,
                leaves,
                moves_on,
            });
        }
        meter.held = held;
        Ok(Self { rows })
    }

    /// From what each state gets in one step, to all that it gets before the circle is left.
    pub fn sum_ahead(&self, sums: &mut [N], meter: &mut Meter<'_>) -> Result<(), Fault> {
        for (own, row) in self.rows.iter().enumerate() {
            gather(sums, own, &row.earlier, meter)?;
        }
        for (own, row) in self.rows.iter().enumerate().rev() {
            gather(sums, own, &row.later, meter)?;
            sums[own] = sums[own].over(&row.moves_on);
        }
        Ok(())
    }

    /// From what enters the circle at each state, to the mean number of visits there.
    pub fn count_visits(&self, sums: &mut [N], meter: &mut Meter<'_>) -> Result<(), Fault> {
        for (own, row) in self.rows.iter().enumerate() {
            sums[own] = sums[own].over(&row.moves_on);
            scatter(sums, own, &row.later, meter)?;
        }
        for (own, row) in self.rows.iter().enumerate().rev() {
            scatter(sums, own, &row.earlier, meter)?;
        }
        Ok(())
    }
}

#[inline]
fn pour<N: Number>(
    sums: &mut [Option<N>],
    pending: &mut BinaryHeap<Reverse<usize>>,
    target: usize,
    chance: N,
) {
    match &mut sums[target] {
        Some(sum) => sum.add(&chance),
        empty => {
            *empty = Some(chance);
            pending.push(Reverse(target));
        }
    }
}

fn gather<N: Number>(
    sums: &mut [N],
    own: usize,
    entries: &[(usize, N)],
    meter: &mut Meter<'_>,
) -> Result<(), Fault> {
    let mut sum = sums[own].take();
    for (other, factor) in entries {
        sum.add_product(factor, &sums[*other]);
    }
    meter.spend((entries.len() as u64 + 1) * sum.cost())?;
    sums[own] = sum;
    Ok(())
}

fn scatter<N: Number>(
    sums: &mut [N],
    own: usize,
    entries: &[(usize, N)],
    meter: &mut Meter<'_>,
) -> Result<(), Fault> {
    let amount = sums[own].clone();
    for (other, factor) in entries {
        sums[*other].add_product(factor, &amount);
    }
    meter.spend((entries.len() as u64 + 1) * amount.cost())
}
