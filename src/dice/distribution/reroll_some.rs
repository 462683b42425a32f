//! A reroll of at most so many dice, by how many show a face that it takes.

use dashu_int::UBig;

use super::budget::Budget;
use super::group::Job;
use super::merge_neighbours;
use super::one_die::one_die;
use super::table::{Key, Table, Weighed};
use super::window::Window;
use crate::base::Fault;
use crate::dice::{FaceSet, Rolled, Suffix};

/// The dice have fallen through the suffixes `each`, which leave each one die and cut nothing off.
pub fn solve<T: Table>(
    job: Job,
    each: &[Suffix],
    (wanted, most): (&FaceSet, u32),
    budget: &mut Budget,
) -> Result<Weighed<T>, Fault> {
    let keyed = |faces: Vec<(Rolled, UBig)>| {
        let key = |(die, weight)| (T::Key::of(die, &job.reading), weight);
        let mut keyed: Vec<_> = faces.into_iter().map(key).collect();
        merge_neighbours(&mut keyed);
        keyed
    };
    let (one, fresh) = (
        one_die(job.die, each, 0.0, budget)?,
        one_die(job.die, &[], 0.0, budget)?,
    );
    let (taken, others) =
        (one.outcomes.into_iter()).partition(|(die, _)| wanted.contains(die.face));
    let (taken, mut tables) = (keyed(taken), [T::default(), T::default()]);
    for (table, faces) in tables.iter_mut().zip([others, fresh.outcomes]) {
        for (key, weight) in keyed(faces) {
            table.put(key, weight, budget)?;
        }
    }
    let [other, fresh_die] = tables;
    let taken_sides: UBig = taken.iter().map(|(_, weight)| weight).sum();
    let most_rerolled = job.count.min(most as usize);

    // Horner's rule: each step gives one more of the other dice to all the cases so far.
    let (mut all, mut rerolled, mut ways) = (T::default(), T::unit(), UBig::ONE);
    for showing in 0..=job.count {
        if showing > 0 {
            all = all.convolve(&other, budget)?;
            ways = ways * (job.count - showing + 1) / showing;
        }
        if (1..=most_rerolled).contains(&showing) {
            rerolled = rerolled.convolve(&fresh_die, budget)?;
        }
        let (case, weight) = match showing.checked_sub(most_rerolled) {
            _ if showing > 0 && taken.is_empty() => continue,
            Some(1..) => {
                let window = Window::new(showing, &[Suffix::DropLowest(most)]);
                let left: T = window.solve(taken.clone(), budget)?;
                (left.convolve(&rerolled, budget)?, UBig::ONE)
            }
            _ => {
                let unused = budget.pow(&fresh.denominator, most_rerolled - showing)?;
                (
                    rerolled.clone(),
                    unused * budget.pow(&taken_sides, showing)?,
                )
            }
        };
        all.add(&case, &T::Key::default(), &(weight * &ways), budget)?;
    }
    Ok(Weighed {
        table: all,
        denominator: budget.pow(&one.denominator, job.count)?
            * budget.pow(&fresh.denominator, most_rerolled)?,
    })
}
