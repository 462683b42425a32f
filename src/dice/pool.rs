//! Dice that have been rolled.

use super::{Dice, Die, Faces, Fault, Measure, Suffix, Verb};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rolled {
    /// As it counts.
    pub face: i64,
    /// As it fell, after rerolls.
    pub natural: i64,
    pub dropped: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RolledGroup {
    pub subtracted: bool,
    pub die: Die,
    /// The suffixes that act on each die alone, which `extra` dice get too.
    pub each: Vec<Suffix>,
    pub dice: Vec<Rolled>,
}

/// The dice of a roll, without its modifier.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pool {
    pub groups: Vec<RolledGroup>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Roll {
    /// The kept dice and the modifier.
    pub total: i64,
    pub pool: Pool,
}

impl Dice {
    pub fn roll(&self, faces: &mut Faces) -> Result<Roll, Fault> {
        todo!()
    }

    /// Rolls the groups into `pool`, reusing its memory, and returns their sum without the modifier.
    pub fn roll_into(&self, pool: &mut Pool, faces: &mut Faces) -> Result<i64, Fault> {
        todo!()
    }

    /// The sum of the groups without the modifier. Draws as `roll` does, but keeps no dice.
    pub fn roll_sum(&self, faces: &mut Faces) -> Result<i64, Fault> {
        todo!()
    }
}

impl Verb {
    /// Whether applying it to a roll draws faces.
    pub fn draws(self) -> bool {
        matches!(
            self,
            Verb::Extra | Verb::RerollLowest | Verb::RerollHighest | Verb::Explode
        )
    }
}

impl Pool {
    /// Applies a verb in place and returns by how much the total changes.
    pub fn apply(&mut self, verb: Verb, argument: i64, faces: &mut Faces) -> Result<i64, Fault> {
        todo!()
    }

    pub fn combine(&self, other: &Pool, subtract: bool) -> Result<Pool, Fault> {
        todo!()
    }

    pub fn measure(&self, measure: Measure, argument: i64) -> i64 {
        todo!()
    }

    /// Kept dice as they count, low to high.
    pub fn faces(&self) -> Vec<i64> {
        todo!()
    }

    /// Kept dice as they fell, low to high.
    pub fn naturals(&self) -> Vec<i64> {
        todo!()
    }

    /// Forgets what only a trace shows (order, dropped dice), so that pools which behave alike are equal.
    pub fn simplify(&mut self) {
        todo!()
    }
}

impl Roll {
    /// The dice as a player reads them: `(2) 9 +2`, with dropped dice in brackets and changed ones as `1→3`.
    pub fn explain(&self) -> String {
        todo!()
    }
}
