//! The verbs and measures that rule text names, and what a verb does to dice that are not rolled yet.

use super::notation::check_count;
use super::{Dice, FaceSet, Fault, Suffix, fault};
use crate::base::limits;

/// All but `Times` work on dice and on rolls alike.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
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
    /// Without faces, on each die's top face.
    Explode,
    /// Takes faces, and the most dice to reroll.
    Reroll,
    Times,
}

/// A number read from the dice of a roll. Only `Successes` and `Showing` take an argument.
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
    /// Takes a list of faces, or one face as a number.
    Showing {
        takes_list: bool,
        /// Whether it looks only at the roll's `faces`, which leave out the dice that are subtracted.
        is_of_faces: bool,
    },
}

/// What a verb or a measure is given.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Argument {
    pub number: i64,
    pub faces: Option<FaceSet>,
}

/// A verb that acts on the groups `first..end` together, once they have all fallen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointVerb {
    pub first: usize,
    pub end: usize,
    pub verb: Verb,
    pub argument: Argument,
}

impl Argument {
    /// The number of a `reroll` with no `at_most`.
    pub const NO_LIMIT: i64 = i64::MAX;

    pub fn with_faces(faces: FaceSet, number: i64) -> Self {
        let faces = Some(faces);
        Self { number, faces }
    }
}

impl From<i64> for Argument {
    fn from(number: i64) -> Self {
        Self {
            number,
            faces: None,
        }
    }
}

impl Measure {
    /// As rule text and Rhai mean it.
    pub fn showing(takes_list: bool) -> Self {
        Measure::Showing {
            takes_list,
            is_of_faces: false,
        }
    }

    /// Whether it is a count of dice.
    pub(super) fn is_count(self) -> bool {
        matches!(self, Measure::Successes | Measure::Showing { .. })
    }

    /// For a count of dice, whether a die with this face is one of them.
    pub(super) fn counts(self, argument: &Argument, face: i64) -> bool {
        match (self, &argument.faces) {
            (Measure::Successes, _) => face >= argument.number,
            (_, Some(faces)) => faces.contains(face),
            (_, None) => face == argument.number,
        }
    }

    pub(super) fn reads_subtracted_dice(self) -> bool {
        matches!(
            self,
            Measure::Showing {
                is_of_faces: false,
                ..
            }
        )
    }
}

impl Verb {
    /// Whether applying it to a roll draws faces.
    pub fn draws(self) -> bool {
        use Verb::*;
        matches!(
            self,
            Extra | RerollLowest | RerollHighest | Explode | Reroll
        )
    }

    pub fn takes_faces(self) -> bool {
        matches!(self, Verb::Explode | Verb::Reroll)
    }

    pub fn keeps_or_drops(self) -> bool {
        use Verb::*;
        matches!(self, KeepHighest | KeepLowest | DropHighest | DropLowest)
    }

    /// The others act on the first group alone.
    pub fn reaches_every_group(self) -> bool {
        use Verb::*;
        matches!(self, AtLeast | AtMost | Explode | Reroll | Times)
    }

    /// How many groups it acts on, from the first.
    pub(super) fn reach(self) -> usize {
        if self.reaches_every_group() {
            usize::MAX
        } else {
            1
        }
    }

    /// What it does to a group; `None` for `extra` and `times`. Refuses a negative count.
    pub(super) fn suffix(self, argument: &Argument) -> Result<Option<Suffix>, Fault> {
        let Argument { number, faces } = argument.clone();
        let count = || match number {
            ..0 => Err(fault::negative_argument(self, number)),
            _ => Ok(u32::try_from(number).unwrap_or(u32::MAX)),
        };
        Ok(Some(match self {
            Verb::Extra | Verb::Times => return count().map(|_| None),
            Verb::KeepHighest => Suffix::KeepHighest(count()?),
            Verb::KeepLowest => Suffix::KeepLowest(count()?),
            Verb::DropHighest => Suffix::DropHighest(count()?),
            Verb::DropLowest => Suffix::DropLowest(count()?),
            Verb::RerollLowest => Suffix::RerollLowest(count()?),
            Verb::RerollHighest => Suffix::RerollHighest(count()?),
            Verb::SetLowest => Suffix::SetLowest(number),
            Verb::AtLeast => Suffix::AtLeast(number),
            Verb::AtMost => Suffix::AtMost(number),
            Verb::Explode => faces.map_or(Suffix::Explode, Suffix::explode_on),
            Verb::Reroll => {
                let faces = faces.unwrap_or_else(|| FaceSet::of(&[]));
                match number {
                    Argument::NO_LIMIT => Suffix::Reroll(faces),
                    _ => Suffix::RerollSome(faces, count()?),
                }
            }
        }))
    }
}

impl Dice {
    pub fn apply(&self, verb: Verb, argument: impl Into<Argument>) -> Result<Self, Fault> {
        let argument = argument.into();
        let Some(suffix) = verb.suffix(&argument)? else {
            return match verb {
                Verb::Times => self.times(argument.number),
                _ => self.extra(argument.number),
            };
        };
        let mut dice = self.clone();
        // The groups share a reroll's limit, and every verb after that has to wait for it.
        let is_shared = matches!(suffix, Suffix::RerollSome(..)) && self.groups.len() > 1;
        let is_joint = is_shared || !self.joint.is_empty();
        for group in dice.groups.iter_mut().take(verb.reach()) {
            if is_joint {
                group.die.check_ends(&suffix)?;
            } else {
                suffix.append_to(&mut group.suffixes, &group.die)?;
            }
        }
        if is_joint {
            check_joint_count(self.joint.len() + 1)?;
            dice.joint.push(JointVerb {
                first: 0,
                end: self.groups.len(),
                verb,
                argument,
            });
        }
        Ok(dice)
    }

    fn extra(&self, count: i64) -> Result<Self, Fault> {
        let mut dice = self.clone();
        if let Some(first) = dice.groups.first_mut() {
            check_count(self.count().saturating_add(count))?;
            first.count += count as u32;
        }
        Ok(dice)
    }

    fn times(&self, factor: i64) -> Result<Self, Fault> {
        let mut suffixes = self.groups.iter().flat_map(|group| &group.suffixes);
        if suffixes.any(|suffix| suffix.drops(0).is_some())
            || self.joint.iter().any(|joint| joint.verb.keeps_or_drops())
        {
            return Err(fault::times_after_keep(self));
        }
        check_count(self.count().saturating_mul(factor))?;
        let mut dice = self.clone();
        for group in &mut dice.groups {
            group.count = (i64::from(group.count) * factor) as u32;
        }
        Ok(dice)
    }
}

pub(super) fn check_joint_count(count: usize) -> Result<(), Fault> {
    match count {
        ..=limits::OPERATORS => Ok(()),
        _ => Err(fault::too_many_suffixes()),
    }
}
