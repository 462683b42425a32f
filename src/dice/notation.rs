//! Dice that are not rolled yet.

use std::fmt;
use std::sync::Arc;

use super::Fault;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Die {
    /// Faces 1 to n; `d%` is `Sides(100)`.
    Sides(u32),
    Fudge,
    Listed(Arc<[i64]>),
}

/// Which faces a reroll takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Test {
    Equal(i64),
    AtMost(i64),
    AtLeast(i64),
}

/// One thing done to a group of dice after they fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suffix {
    KeepHighest(u32),
    KeepLowest(u32),
    DropHighest(u32),
    DropLowest(u32),
    RerollOnce(Test),
    RerollAlways(Test),
    /// `!`
    Explode,
    /// `!!`
    Compound,
    AtLeast(i64),
    AtMost(i64),
    RerollLowest(u32),
    RerollHighest(u32),
    SetLowest(i64),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group {
    pub subtracted: bool,
    pub count: u32,
    pub die: Die,
    pub suffixes: Vec<Suffix>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dice {
    pub groups: Vec<Group>,
    pub modifier: i64,
}

/// Works on dice and on rolls alike. All but `Explode` take a number.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Verb {
    Extra,
    KeepHighest,
    KeepLowest,
    DropHighest,
    DropLowest,
    RerollLowest,
    RerollHighest,
    SetLowest,
    AtLeast,
    AtMost,
    Explode,
}

/// A number read from the dice of a roll. Only `Successes` takes a number.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    Highest,
    Lowest,
    HighestNatural,
    Successes,
    Sides,
}

impl Die {
    pub fn with_sides(sides: i64) -> Result<Self, Fault> {
        todo!()
    }

    pub fn with_faces(faces: &[i64]) -> Result<Self, Fault> {
        todo!()
    }
}

impl Dice {
    /// One group. Refuses a negative count, too many dice, and suffixes that would never end.
    pub fn new(count: i64, die: Die, suffixes: &[Suffix]) -> Result<Self, Fault> {
        todo!()
    }

    pub fn combine(&self, other: &Dice, subtract: bool) -> Result<Self, Fault> {
        todo!()
    }

    pub fn apply(&self, verb: Verb, argument: i64) -> Result<Self, Fault> {
        todo!()
    }

    /// Rule text that reads back as these dice, with verbs where no suffix exists.
    pub fn to_source(&self) -> String {
        todo!()
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        todo!()
    }
}
