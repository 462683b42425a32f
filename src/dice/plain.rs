//! The commonest dice, summed without keeping them. The hot path of sampling.

use super::{Dice, Die, Faces, Fault, Group};

/// The most dice that count as plain, so that they fit on the stack and cost a run little.
const MOST_DICE: usize = 16;

/// A few like dice, less some from one end. They draw just as the general roller does.
#[derive(Clone, Copy, Debug)]
pub struct PlainDice {
    sides: u32,
    count: u8,
    dropped_low: u8,
    dropped_high: u8,
}

impl PlainDice {
    pub fn of(dice: &Dice) -> Option<Self> {
        match &dice.groups[..] {
            [only] if !only.subtracted => Self::of_group(only),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn of_group(group: &Group) -> Option<Self> {
        let (Die::Sides(sides), count @ 1..=MOST_DICE) = (&group.die, group.count as usize) else {
            return None;
        };
        let (low, high) = match &group.suffixes[..] {
            [] => (0, 0),
            [only] => only.drops(count)?,
            _ => return None,
        };
        Some(Self {
            sides: *sides,
            count: count as u8,
            dropped_low: low as u8,
            dropped_high: high as u8,
        })
    }

    #[inline(always)]
    pub fn roll_sum(self, faces: &mut Faces) -> Result<i64, Fault> {
        let (sides, dropped) = (self.sides, (self.dropped_low, self.dropped_high));
        if let (1, (0, 0)) = (self.count, dropped) {
            return faces.plain(sides);
        }
        if let (2, (1, 0) | (0, 1)) = (self.count, dropped) {
            let (first, second) = faces.plain_pair(sides)?;
            return Ok(if dropped.0 == 1 {
                first.max(second)
            } else {
                first.min(second)
            });
        }
        self.sum_of_several(faces)
    }

    #[inline(never)]
    fn sum_of_several(self, faces: &mut Faces) -> Result<i64, Fault> {
        let dropped = self.dropped_low + self.dropped_high;
        if dropped > 1 && dropped + 1 != self.count {
            return self.sorted_sum(faces);
        }
        let (mut sum, mut lowest, mut highest) = (0, i64::MAX, 0);
        for _ in 0..self.count {
            let face = faces.plain(self.sides)?;
            (sum, lowest, highest) = (sum + face, lowest.min(face), highest.max(face));
        }
        Ok(match (self.dropped_low, self.dropped_high) {
            (0, 0) => sum,
            (1, _) => sum - lowest,
            (_, 1) => sum - highest,
            (_, 0) => highest,
            _ => lowest,
        })
    }

    fn sorted_sum(self, faces: &mut Faces) -> Result<i64, Fault> {
        let mut room = [0; MOST_DICE];
        let fallen = &mut room[..self.count.into()];
        for face in fallen.iter_mut() {
            *face = faces.plain(self.sides)?;
        }
        fallen.sort_unstable();
        Ok(
            fallen[self.dropped_low.into()..(self.count - self.dropped_high).into()]
                .iter()
                .sum(),
        )
    }
}
