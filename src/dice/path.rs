//! One way for a run's dice to fall, and the step to the next way.

use dashu_int::UBig;

use super::{Die, Fault, Test, fault};

/// From this many draws on, a path is taken for an endless loop and may be cut off like an explosion.
const LONG_PATH: usize = 128;

/// The choices that one run is to make. Past the last of them it takes each die's first face.
pub(super) struct Path {
    forks: Vec<Fork>,
    depth: usize,
    least_chance: f64,
    most_paths: usize,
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
    /// The `place`th of some like dice, drawn in rising order: `count` faces from `first` up, of which the first has
    /// just shown `run` times. Together the weights count the orders in which the dice could have fallen.
    Rising {
        first: i64,
        count: u64,
        sides: u64,
        place: u64,
        run: u64,
    },
    /// Each face with the number of sides that show it, and the number of sides.
    Weighted(Vec<(i64, u64)>, u64),
}

impl Path {
    pub fn new(least_chance: f64, most_paths: usize) -> Self {
        Self {
            forks: Vec::new(),
            depth: 0,
            least_chance,
            most_paths,
            is_cut: false,
        }
    }

    pub fn draw(&mut self, die: &Die, except: Option<Test>) -> Result<i64, Fault> {
        self.cut_if_long()?;
        Ok(self.follow(|| Choices::new(die, except)))
    }

    /// Dice with the faces `low` to `top`, in rising order only: nothing can tell their order, and it saves most paths.
    pub fn draw_sorted(&mut self, (low, top): (i64, i64), dice: u32) -> Result<Vec<i64>, Fault> {
        self.cut_if_long()?;
        let sides = (top - low + 1) as u64;
        if multisets(sides as usize, dice as usize) > self.most_paths as f64 {
            return Err(fault::too_large(None));
        }
        let (mut first, mut run) = (low, 0);
        let draw = |place| {
            let count = (top - first + 1) as u64;
            let face = self.follow(|| Choices::Rising {
                first,
                count,
                sides,
                place,
                run,
            });
            (first, run) = (face, if face == first { run + 1 } else { 1 });
            face
        };
        Ok((1..=u64::from(dice)).map(draw).collect())
    }

    fn follow(&mut self, choices: impl FnOnce() -> Choices) -> i64 {
        if self.depth == self.forks.len() {
            self.fork(choices(), 0);
        }
        let fork = &self.forks[self.depth];
        self.depth += 1;
        fork.choices.face(fork.taken)
    }

    fn cut_if_long(&mut self) -> Result<(), Fault> {
        match self.is_long() || self.is_cut {
            true => self.cut_if_unlikely(),
            false => Ok(()),
        }
    }

    pub fn is_long(&self) -> bool {
        self.depth >= LONG_PATH
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// Its exact chance.
    pub fn fraction(&self) -> (&UBig, &UBig) {
        static ONE: UBig = UBig::ONE;
        self.forks
            .last()
            .map_or((&ONE, &ONE), |fork| (&fork.weight, &fork.denominator))
    }

    pub fn cut_if_unlikely(&mut self) -> Result<(), Fault> {
        self.is_cut |= self.depth == self.forks.len() && self.chance() < self.least_chance;
        match self.is_cut {
            true => Err(fault::cut_off()),
            false => Ok(()),
        }
    }

    pub fn chance(&self) -> f64 {
        self.forks.last().map_or(1.0, |fork| fork.chance)
    }

    fn fork(&mut self, choices: Choices, taken: u64) {
        let (weight, sides) = choices.fraction(taken);
        let (weight_before, denominator_before) = self.fraction();
        self.forks.push(Fork {
            weight: weight_before * weight,
            denominator: denominator_before * sides,
            chance: self.chance() * weight as f64 / sides as f64,
            choices,
            taken,
        });
    }

    /// Moves on to the next path, if there is one.
    pub fn advance(&mut self) -> bool {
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
    pub fn paths_in_sight(&self) -> usize {
        let untaken = |fork: &Fork| fork.choices.count() - fork.taken - 1;
        usize::try_from(1 + self.forks.iter().map(untaken).sum::<u64>()).unwrap_or(usize::MAX / 2)
    }
}

/// In how many ways some dice can fall, whatever their order.
pub fn multisets(faces: usize, dice: usize) -> f64 {
    (1..=dice).fold(1.0, |ways, die| {
        ways * (faces - 1 + die) as f64 / die as f64
    })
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
            Choices::Run { count, .. } | Choices::Rising { count, .. } => *count,
            Choices::Weighted(faces, _) => faces.len() as u64,
        }
    }

    fn face(&self, index: u64) -> i64 {
        match *self {
            Choices::Run { first, skipped, .. } => {
                let face = first + index as i64;
                face + i64::from(face >= skipped)
            }
            Choices::Rising { first, .. } => first + index as i64,
            Choices::Weighted(ref faces, _) => faces[index as usize].0,
        }
    }

    fn fraction(&self, index: u64) -> (u64, u64) {
        match *self {
            Choices::Run { count, .. } => (1, count),
            Choices::Rising {
                sides, place, run, ..
            } if index == 0 => (place, sides * (run + 1)),
            Choices::Rising { sides, place, .. } => (place, sides),
            Choices::Weighted(ref faces, sides) => (faces[index as usize].1, sides),
        }
    }
}
