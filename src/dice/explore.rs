//! The distribution of anything that draws faces, by replaying it down every path.

use std::hash::Hash;

use super::mixture::Mixture;
use super::path::Path;
use super::{Distribution, Faces, Fault, fault};

/// A loop that branches as it goes has more long paths than could ever be followed.
const MOST_LONG_PATHS: usize = 10_000;
/// Even when nothing may be cut off, an endless explosion has to be.
pub(super) const LEAST_CUTOFF: f64 = 1e-100;

/// Cuts off at most `cutoff` of the probability. A cut reaches `run` as an error, which it must pass on.
pub fn explore<T: Eq + Hash>(
    cutoff: f64,
    most_paths: usize,
    mut run: impl FnMut(&mut Faces) -> Result<T, Fault>,
) -> Result<Distribution<T>, Fault> {
    let cutoff = cutoff.max(LEAST_CUTOFF);
    let mut least_chance = cutoff / 4.0;
    loop {
        let (found, cut) = follow_all(least_chance, most_paths, &mut run)?;
        if cut <= cutoff {
            return Ok(found.into_distribution());
        }
        least_chance *= cutoff / cut / 8.0;
    }
}

/// What was found, and the probability that was cut off.
fn follow_all<T: Eq + Hash>(
    least_chance: f64,
    most_paths: usize,
    run: &mut impl FnMut(&mut Faces) -> Result<T, Fault>,
) -> Result<(Mixture<T>, f64), Fault> {
    let mut faces = Faces::following(Path::new(least_chance, most_paths));
    let (mut found, mut cut, mut long_paths) = (Mixture::new(), 0.0, 0);
    for followed in 1.. {
        faces.restart();
        let result = run(&mut faces);
        let path = faces.path().expect("a run leaves its faces in place");
        if path.is_cut() {
            cut += path.chance();
            long_paths += usize::from(path.is_long());
        } else {
            let (weight, denominator) = path.fraction();
            found.add(result?, weight.clone(), denominator);
        }
        if !path.advance() {
            break;
        }
        if followed + path.paths_in_sight() > most_paths || long_paths > MOST_LONG_PATHS {
            return Err(fault::too_large(None));
        }
    }
    Ok((found, cut))
}
