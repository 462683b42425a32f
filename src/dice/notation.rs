//! Dice that are not rolled yet.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::verbs::check_joint_count;
use super::{FaceSet, Fault, JointVerb, fault};
use crate::base::limits;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Die {
    /// Faces 1 to n; `d%` is `Sides(100)`.
    Sides(u32),
    Fudge,
    Listed(Arc<[i64]>),
}

/// Which faces a reroll takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Test {
    Equal(i64),
    AtMost(i64),
    AtLeast(i64),
}

/// One thing done to a group of dice after they fall.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
    // Only verbs make the rest, so no syntax tree holds them.
    #[serde(skip)]
    Reroll(FaceSet),
    /// At most so many dice, the lowest first.
    #[serde(skip)]
    RerollSome(FaceSet, u32),
    /// `starts` leaves out the faces that have exploded before, on which the further dice explode too.
    #[serde(skip)]
    ExplodeOn {
        starts: FaceSet,
        goes_on: FaceSet,
    },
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
    /// In the order that they apply. Most dice have none.
    pub joint: Vec<JointVerb>,
}

impl Die {
    pub fn with_sides(sides: i64) -> Result<Self, Fault> {
        match sides {
            ..=0 => Err(fault::no_sides(sides)),
            1..=limits::SIDES => Ok(Die::Sides(sides as u32)),
            _ => Err(fault::too_many_sides(sides)),
        }
    }

    pub fn with_faces(faces: &[i64]) -> Result<Self, Fault> {
        Self::with_sides(faces.len() as i64)?;
        Ok(Die::Listed(faces.into()))
    }

    pub fn sides(&self) -> u32 {
        match self {
            Die::Sides(sides) => *sides,
            Die::Fudge => 3,
            Die::Listed(faces) => faces.len() as u32,
        }
    }

    /// Sides count from 0.
    pub fn face(&self, side: u32) -> i64 {
        match self {
            Die::Sides(_) => i64::from(side) + 1,
            Die::Fudge => i64::from(side) - 1,
            Die::Listed(faces) => faces[side as usize],
        }
    }

    /// The lowest face and the top one.
    pub fn bounds(&self) -> (i64, i64) {
        match self {
            Die::Sides(sides) => (1, i64::from(*sides)),
            Die::Fudge => (-1, 1),
            Die::Listed(faces) => faces
                .iter()
                .fold((i64::MAX, i64::MIN), |(low, top), &face| {
                    (low.min(face), top.max(face))
                }),
        }
    }

    pub fn has_face(&self, face: i64) -> bool {
        if let Die::Listed(faces) = self {
            return faces.contains(&face);
        }
        let (low, top) = self.bounds();
        (low..=top).contains(&face)
    }

    /// Refuses a suffix that would go on for ever.
    pub(super) fn check_ends(&self, suffix: &Suffix) -> Result<(), Fault> {
        match *suffix {
            Suffix::ExplodeOn { ref goes_on, .. }
                if FaceSet::of_die(self).without(goes_on).is_empty() =>
            {
                Err(fault::explodes_on_every_face(self))
            }
            Suffix::Explode | Suffix::Compound => match self.bounds() {
                (low, top) if low == top => Err(fault::explodes_for_ever(self)),
                _ => Ok(()),
            },
            Suffix::RerollAlways(test) => match self.bounds() {
                (low, top) if test.matches(low) && test.matches(top) => {
                    Err(fault::rerolls_for_ever(self, test))
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }
}

impl Test {
    pub fn matches(self, face: i64) -> bool {
        match self {
            Test::Equal(value) => face == value,
            Test::AtMost(value) => face <= value,
            Test::AtLeast(value) => face >= value,
        }
    }
}

impl Suffix {
    /// Whether what it does to one die does not depend on the others.
    pub(super) fn acts_on_each(&self) -> bool {
        use Suffix::*;
        self.explodes()
            || matches!(
                self,
                RerollOnce(_) | RerollAlways(_) | Reroll(_) | AtLeast(_) | AtMost(_)
            )
    }

    pub(super) fn explodes(&self) -> bool {
        self.adds_dice() || *self == Suffix::Compound
    }

    pub(super) fn adds_dice(&self) -> bool {
        matches!(self, Suffix::Explode | Suffix::ExplodeOn { .. })
    }

    /// For a keep or drop among `count` dice: how many go from the low end, and how many from the high end.
    pub(super) fn drops(&self, count: usize) -> Option<(usize, usize)> {
        let some = |number: u32| count.min(number as usize);
        match *self {
            Suffix::KeepHighest(kept) => Some((count - some(kept), 0)),
            Suffix::KeepLowest(kept) => Some((0, count - some(kept))),
            Suffix::DropHighest(dropped) => Some((0, some(dropped))),
            Suffix::DropLowest(dropped) => Some((some(dropped), 0)),
            _ => None,
        }
    }

    /// The one suffix that does the work of this and the next.
    fn merged(&self, next: &Suffix) -> Option<Suffix> {
        use Suffix::*;
        match (self, next) {
            (KeepHighest(a), KeepHighest(b)) => Some(KeepHighest(*a.min(b))),
            (KeepLowest(a), KeepLowest(b)) => Some(KeepLowest(*a.min(b))),
            (DropHighest(a), DropHighest(b)) => Some(DropHighest(a.saturating_add(*b))),
            (DropLowest(a), DropLowest(b)) => Some(DropLowest(a.saturating_add(*b))),
            (AtLeast(a), AtLeast(b)) => Some(AtLeast(*a.max(b))),
            (AtMost(a), AtMost(b)) => Some(AtMost(*a.min(b))),
            _ => None,
        }
    }

    pub(super) fn explode_on(faces: FaceSet) -> Self {
        Suffix::ExplodeOn {
            starts: faces.clone(),
            goes_on: faces,
        }
    }

    /// The faces on which it makes a die explode, if it is an explosion.
    pub(super) fn exploding_faces(&self, die: &Die) -> Option<FaceSet> {
        match self {
            Suffix::Explode | Suffix::Compound => Some(FaceSet::of(&[die.bounds().1])),
            Suffix::ExplodeOn { starts, .. } => Some(starts.clone()),
            _ => None,
        }
    }

    /// What is left for it to do after these suffixes, since a die explodes only once.
    fn left_after(&self, earlier: &[Suffix], die: &Die) -> Option<Suffix> {
        let Some(faces) = self.exploding_faces(die) else {
            return Some(self.clone());
        };
        let earlier = earlier
            .iter()
            .filter_map(|suffix| suffix.exploding_faces(die));
        let exploded = earlier.fold(FaceSet::of(&[]), |all, faces| all.with(&faces));
        let (starts, goes_on) = (faces.without(&exploded), faces.with(&exploded));
        match goes_on.runs() {
            _ if starts.is_empty() => None,
            &[(low, high)] if low == high && high == die.bounds().1 => Some(Suffix::Explode),
            _ => Some(Suffix::ExplodeOn { starts, goes_on }),
        }
    }

    /// Adds a verb's suffix to a group's, and gives what is then to be done to dice that have fallen.
    pub(super) fn append_to(
        &self,
        suffixes: &mut Vec<Suffix>,
        die: &Die,
    ) -> Result<Option<Suffix>, Fault> {
        let Some(suffix) = self.left_after(suffixes, die) else {
            return Ok(None);
        };
        die.check_ends(&suffix)?;
        if let Some(last) = suffixes.last_mut()
            && let Some(merged) = last.merged(&suffix)
        {
            *last = merged;
        } else if suffixes.len() < limits::OPERATORS {
            suffixes.push(suffix.clone());
        } else {
            return Err(fault::too_many_suffixes());
        }
        Ok(Some(suffix))
    }

    /// Roughly the memory that it takes, in words.
    fn size(&self) -> usize {
        3 + match self {
            Suffix::Reroll(faces) | Suffix::RerollSome(faces, _) => 2 * faces.runs().len(),
            Suffix::ExplodeOn { goes_on, .. } => 4 * goes_on.runs().len(),
            _ => 0,
        }
    }
}

impl Dice {
    /// One group. Refuses a negative count, too many dice, and suffixes that would never end.
    pub fn new(count: i64, die: Die, suffixes: &[Suffix]) -> Result<Self, Fault> {
        if count < 0 {
            return Err(fault::negative_count(count));
        }
        check_count(count)?;
        if suffixes.len() > limits::OPERATORS {
            return Err(fault::too_many_suffixes());
        }
        for suffix in suffixes {
            die.check_ends(suffix)?;
        }
        let group = Group {
            subtracted: false,
            count: count as u32,
            die,
            suffixes: suffixes.to_vec(),
        };
        Ok(Dice {
            groups: vec![group],
            ..Dice::default()
        })
    }

    pub fn combine(&self, other: &Dice, subtract: bool) -> Result<Self, Fault> {
        check_count(self.count() + other.count())?;
        check_count((self.groups.len() + other.groups.len()) as i64)?;
        check_joint_count(self.joint.len() + other.joint.len())?;
        let modifier = match subtract {
            true => self.modifier.checked_sub(other.modifier),
            false => self.modifier.checked_add(other.modifier),
        };
        let added = other.groups.iter().map(|group| Group {
            subtracted: group.subtracted != subtract,
            ..group.clone()
        });
        let moved = other.joint.iter().map(|joint| JointVerb {
            first: joint.first + self.groups.len(),
            end: joint.end + self.groups.len(),
            ..joint.clone()
        });
        Ok(Dice {
            joint: self.joint.iter().cloned().chain(moved).collect(),
            groups: self.groups.iter().cloned().chain(added).collect(),
            modifier: modifier.ok_or_else(fault::overflow)?,
        })
    }

    /// One die of each group with how many there are, if all are added and each falls without regard to the others.
    pub fn one_by_one(&self) -> Option<Vec<(Dice, u32)>> {
        let one = |group: &Group| {
            let is_apart = self.joint.is_empty() && group.suffixes.iter().all(Suffix::acts_on_each);
            let groups = vec![Group {
                count: 1,
                ..group.clone()
            }];
            let one = Dice {
                groups,
                ..Dice::default()
            };
            (is_apart && !group.subtracted).then_some((one, group.count))
        };
        self.groups.iter().map(one).collect()
    }

    /// Whether an explosion may give it further dice.
    pub fn adds_dice(&self) -> bool {
        let mut suffixes = self.groups.iter().flat_map(|group| &group.suffixes);
        suffixes.any(Suffix::adds_dice)
    }

    /// The most dice that it keeps, and bounds on their sum, where those are easy to tell. None is negative.
    pub fn limits(&self) -> Option<(i64, i64, i64)> {
        let (mut least, mut most) = (0i64, 0i64);
        for group in &self.groups {
            let ((low, top), count) = (group.die.bounds(), i64::from(group.count));
            let leaves_faces = |suffix: &Suffix| {
                use Suffix::{AtLeast, AtMost, SetLowest};
                !suffix.explodes() && !matches!(suffix, AtLeast(_) | AtMost(_) | SetLowest(_))
            };
            if group.subtracted || low < 0 || !group.suffixes.iter().all(leaves_faces) {
                return None;
            }
            most = most.checked_add(top.checked_mul(count)?)?;
            least += if group.suffixes.is_empty() {
                low * count
            } else {
                0
            };
        }
        self.joint.is_empty().then(|| (self.count(), least, most))
    }

    /// Roughly the memory that its suffixes and verbs take, in words.
    pub fn size_of_verbs(&self) -> usize {
        let suffixes = self.groups.iter().flat_map(|group| &group.suffixes);
        let faces = self.joint.iter().map(|joint| joint.argument.faces.as_ref());
        let joint = faces.map(|faces| 6 + faces.map_or(0, |faces| 2 * faces.runs().len()));
        suffixes.map(Suffix::size).chain(joint).sum()
    }

    pub(super) fn count(&self) -> i64 {
        self.groups.iter().map(|group| i64::from(group.count)).sum()
    }
}

pub(super) fn check_count(count: i64) -> Result<(), Fault> {
    match count {
        ..=limits::DICE => Ok(()),
        _ => Err(fault::too_many_dice(count)),
    }
}
