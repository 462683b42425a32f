//! The distribution of anything that draws faces, by replaying it down every path.

use std::hash::Hash;

use dashu_int::UBig;

use super::mixture::Mixture;
use super::{Die, Distribution, Faces, Fault, Test, fault};

/// From this many draws on, a path is taken for an endless loop and may be cut off like an explosion.
const LONG_PATH: usize = 128;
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
    let mut faces = Faces::following(Path {
        forks: Vec::new(),
        depth: 0,
        least_chance,
        is_cut: false,
    });
    let (mut found, mut cut, mut long_paths) = (Mixture::new(), 0.0, 0);
    for followed in 1.. {
        faces.restart();
        let result = run(&mut faces);
        let path = faces.path().expect("a run leaves its faces in place");
        if path.is_cut {
            cut += path.chance();
            long_paths += usize::from(path.depth >= LONG_PATH);
        } else {
            let (weight, denominator) = fraction(path.forks.last());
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

/// The choices that one run is to make. Past the last of them it takes each die's first face.
pub(super) struct Path {
    forks: Vec<Fork>,
    depth: usize,
    least_chance: f64,
    is_cut: bool,
}

/// One draw, with the chance of the path up to and including it.
struct Fork {
    choices: Choices,
    taken: u64,
    weight: UBig,
    denominator: UBig,
    chance: f64,
}

enum Choices {
    /// `count` faces from `first` up, stepping over `skipped`.
    Run {
        first: i64,
        count: u64,
        skipped: i64,
    },
    /// Each face with the number of sides that show it, and the number of sides.
    Weighted(Vec<(i64, u64)>, u64),
}

impl Path {
    pub(super) fn draw(&mut self, die: &Die, except: Option<Test>) -> Result<i64, Fault> {
        if self.depth >= LONG_PATH || self.is_cut {
            self.cut_if_unlikely()?;
        }
        if self.depth == self.forks.len() {
            self.fork(Choices::new(die, except), 0);
        }
        let fork = &self.forks[self.depth];
        self.depth += 1;
        Ok(fork.choices.get(fork.taken).0)
    }

    pub(super) fn cut_if_unlikely(&mut self) -> Result<(), Fault> {
        self.is_cut |= self.depth == self.forks.len() && self.chance() < self.least_chance;
        match self.is_cut {
            true => Err(fault::cut_off()),
            false => Ok(()),
        }
    }

    fn chance(&self) -> f64 {
        self.forks.last().map_or(1.0, |fork| fork.chance)
    }

    fn fork(&mut self, choices: Choices, taken: u64) {
        let (weight, sides) = (choices.get(taken).1, choices.sides());
        let (weight_before, denominator_before) = fraction(self.forks.last());
        self.forks.push(Fork {
            weight: weight_before * weight,
            denominator: denominator_before * sides,
            chance: self.chance() * weight as f64 / sides as f64,
            choices,
            taken,
        });
    }

    /// Moves on to the next path, if there is one.
    fn advance(&mut self) -> bool {
        (self.depth, self.is_cut) = (0, false);
        while let Some(Fork { choices, taken, .. }) = self.forks.pop() {
            if taken + 1 < choices.count() {
                self.fork(choices, taken + 1);
                return true;
            }
        }
        false
    }

    /// At least this many paths are still to be followed.
    fn paths_in_sight(&self) -> usize {
        let untaken = |fork: &Fork| fork.choices.count() - fork.taken - 1;
        usize::try_from(1 + self.forks.iter().map(untaken).sum::<u64>()).unwrap_or(usize::MAX / 2)
    }
}

fn fraction(fork: Option<&Fork>) -> (&UBig, &UBig) {
    static ONE: UBig = UBig::ONE;
    fork.map_or((&ONE, &ONE), |fork| (&fork.weight, &fork.denominator))
}

impl Choices {
    fn new(die: &Die, except: Option<Test>) -> Self {
        if let Die::Listed(faces) = die {
            let mut faces = faces.to_vec();
            faces.retain(|&face| !except.is_some_and(|test| test.matches(face)));
            faces.sort_unstable();
            let runs = faces.chunk_by(i64::eq);
            let weighted = runs.map(|run| (run[0], run.len() as u64)).collect();
            return Choices::Weighted(weighted, faces.len() as u64);
        }
        let (mut first, mut last) = die.bounds();
        let mut skipped = i64::MAX;
        match except {
            Some(Test::AtMost(face)) => first = first.max(face + 1),
            Some(Test::AtLeast(face)) => last = last.min(face - 1),
            Some(Test::Equal(face)) if die.has_face(face) => (skipped, last) = (face, last - 1),
            _ => {}
        }
        Choices::Run {
            first,
            count: (last - first + 1) as u64,
            skipped,
        }
    }

    fn count(&self) -> u64 {
        match self {
            Choices::Run { count, .. } => *count,
            Choices::Weighted(faces, _) => faces.len() as u64,
        }
    }

    fn sides(&self) -> u64 {
        match self {
            Choices::Run { count: sides, .. } | Choices::Weighted(_, sides) => *sides,
        }
    }

    /// A face and its weight.
    fn get(&self, index: u64) -> (i64, u64) {
        match self {
            Choices::Run { first, skipped, .. } => {
                let face = first + index as i64;
                (face + i64::from(face >= *skipped), 1)
            }
            Choices::Weighted(faces, _) => faces[index as usize],
        }
    }
}
