//! Dice that have been rolled.

use super::notation::check_count;
use super::{
    Argument, Die, FaceSet, Faces, Fault, JointVerb, Measure, Suffix, Verb, fault, roller,
};

/// A roll that keeps gaining dice forgets its dropped ones past this many, or a loop would grow it without end.
pub const MOST_DROPPED: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rolled {
    /// The face that counts, after `min`, `max` and the like.
    pub face: i64,
    /// The face that came up, after rerolls.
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

impl Rolled {
    pub(super) fn new(face: i64) -> Self {
        Self {
            face,
            natural: face,
            dropped: false,
        }
    }
}

impl RolledGroup {
    fn kept(&self) -> impl Iterator<Item = &Rolled> {
        self.dice.iter().filter(|die| !die.dropped)
    }

    pub fn dropped(&self) -> usize {
        self.dice.len() - self.kept().count()
    }

    fn add_dice(&mut self, count: u32, faces: &mut Faces) -> Result<(), Fault> {
        let mut added = Vec::new();
        roller::roll(&mut added, count, &self.die, &self.each, faces)?;
        self.join(added);
        Ok(())
    }

    fn join(&mut self, mut added: Vec<Rolled>) {
        if self.dropped() > MOST_DROPPED {
            self.dice.retain(|die| !die.dropped);
        }
        self.dice.append(&mut added);
    }

    pub fn is_like(&self, other: &RolledGroup) -> bool {
        (self.subtracted, &self.die, &self.each) == (other.subtracted, &other.die, &other.each)
    }
}

impl Pool {
    /// Applies a verb in place and returns by how much the total changes.
    pub fn apply(
        &mut self,
        verb: Verb,
        argument: impl Into<Argument>,
        faces: &mut Faces,
    ) -> Result<i64, Fault> {
        let (argument, before) = (argument.into(), self.sum());
        if let Some(suffix) = verb.suffix(&argument)? {
            apply(verb, &suffix, &mut self.groups, faces)?;
        } else if !self.groups.is_empty() {
            check_count(self.count().saturating_add(argument.number))?;
            self.groups[0].add_dice(argument.number as u32, faces)?;
        }
        fault::narrow(self.sum() - before)
    }

    pub fn combine(&self, other: &Pool, subtract: bool) -> Result<Pool, Fault> {
        if !self.groups.is_empty() && !other.groups.is_empty() {
            check_count(self.count() + other.count())?;
            check_count((self.groups.len() + other.groups.len()) as i64)?;
        }
        let mut groups = self.groups.clone();
        for mut group in other.groups.iter().cloned() {
            group.subtracted ^= subtract;
            // No verb tells later groups apart, and joining them keeps a long sum of rolls small.
            match groups.as_mut_slice() {
                [_, .., last] if last.is_like(&group) => last.join(group.dice),
                _ => groups.push(group),
            }
        }
        Ok(Pool { groups })
    }

    pub fn measure(&self, measure: Measure, argument: impl Into<Argument>) -> i64 {
        let argument = argument.into();
        let counts = |face: &i64| measure.counts(&argument, *face);
        let faces = self.counted().map(|die| die.face);
        let measured = match measure {
            Measure::Highest => faces.max(),
            Measure::Lowest => faces.min(),
            Measure::HighestNatural => self.counted().map(|die| die.natural).max(),
            Measure::Successes
            | Measure::Showing {
                is_of_faces: true, ..
            } => Some(faces.filter(counts).count() as i64),
            Measure::Showing { .. } => {
                let kept = self.groups.iter().flat_map(RolledGroup::kept);
                Some(kept.map(|die| die.face).filter(counts).count() as i64)
            }
            Measure::Sides => self.groups.first().map(|group| group.die.sides().into()),
        };
        measured.unwrap_or(0)
    }

    /// Kept dice as they count, low to high.
    pub fn faces(&self) -> Vec<i64> {
        sorted(self.counted().map(|die| die.face).collect())
    }

    /// Kept dice as they fell, low to high.
    pub fn naturals(&self) -> Vec<i64> {
        sorted(self.counted().map(|die| die.natural).collect())
    }

    /// Forgets what only a trace shows (order, dropped dice), so that pools which behave alike are equal.
    pub fn simplify(&mut self) {
        for group in &mut self.groups {
            roller::simplify(&mut group.dice);
        }
    }

    /// Wide enough that no order of adding overflows.
    pub fn sum(&self) -> i128 {
        let signed =
            |group: &RolledGroup| roller::signed(roller::sum(&group.dice), group.subtracted);
        self.groups.iter().map(signed).sum()
    }

    /// How many dice are kept.
    pub fn count(&self) -> i64 {
        self.groups.iter().flat_map(RolledGroup::kept).count() as i64
    }

    fn counted(&self) -> impl Iterator<Item = &Rolled> {
        let added = self.groups.iter().filter(|group| !group.subtracted);
        added.flat_map(RolledGroup::kept)
    }
}

impl JointVerb {
    pub(super) fn apply(&self, pool: &mut Pool, faces: &mut Faces) -> Result<(), Fault> {
        let groups = &mut pool.groups[self.first..self.end];
        let suffix = self.verb.suffix(&self.argument)?;
        suffix.map_or(Ok(()), |suffix| apply(self.verb, &suffix, groups, faces))
    }
}

fn apply(
    verb: Verb,
    suffix: &Suffix,
    groups: &mut [RolledGroup],
    faces: &mut Faces,
) -> Result<(), Fault> {
    if let Suffix::RerollSome(wanted, most) = suffix {
        return reroll_some(wanted, *most, groups, faces);
    }
    for group in groups.iter_mut().take(verb.reach()) {
        let left = match suffix.acts_on_each() {
            true => suffix.append_to(&mut group.each, &group.die)?,
            false => Some(suffix.clone()),
        };
        if let Some(left) = left {
            roller::apply(&left, &mut group.dice, &group.die, faces)?;
        }
    }
    Ok(())
}

/// The limit is for all the groups together. Among equal dice, those of an earlier group go first.
fn reroll_some(
    wanted: &FaceSet,
    most: u32,
    groups: &mut [RolledGroup],
    faces: &mut Faces,
) -> Result<(), Fault> {
    let mut showing = Vec::new();
    for (place, group) in groups.iter().enumerate() {
        let dice = group.kept().filter(|die| wanted.contains(die.face));
        showing.extend(dice.map(|&die| (die, place)));
    }
    showing.sort_unstable();
    let mut shares = vec![0; groups.len()];
    for (_, place) in showing.into_iter().take(most as usize) {
        shares[place] += 1;
    }
    for (group, share) in groups.iter_mut().zip(shares) {
        let suffix = Suffix::RerollSome(wanted.clone(), share);
        roller::apply(&suffix, &mut group.dice, &group.die, faces)?;
    }
    Ok(())
}

fn sorted(mut faces: Vec<i64>) -> Vec<i64> {
    faces.sort_unstable();
    faces
}
