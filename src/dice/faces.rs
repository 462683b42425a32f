//! Where faces come from.

use super::generator::Generator;
use super::path::Path;
use super::{Die, Fault, Rolled, Test, fault};
use crate::base::limits;

/// An enumeration takes smaller groups in every order, and so stays a plain check on the quicker algorithms.
const FEWEST_SORTED: u32 = 5;

/// A seeded generator, a list given in advance, or one path of an enumeration.
/// The default is an empty list.
#[derive(Default)]
pub struct Faces {
    source: Source,
    record: Option<Vec<i64>>,
    count: u64,
    may_be_left_over: bool,
    /// The die for which the given faces ran out.
    pub lacking: Option<LackingDie>,
    /// Room to roll a group in, so that sampling allocates nothing.
    pub(super) spare: Vec<Rolled>,
}

#[derive(Clone, Debug)]
pub struct LackingDie {
    pub die: Die,
    /// Its number from 1 among the like dice that are rolled with it, and how many those are.
    pub among: (u32, u32),
    /// Why it follows dice that have already fallen, if it does.
    pub sequel: Option<Sequel>,
}

#[derive(Clone, Copy, Debug)]
pub enum Sequel {
    Reroll,
    Explosion,
}

enum Source {
    Seeded(Generator),
    Given(Vec<i64>),
    Path(Box<Path>),
}

impl Default for Source {
    fn default() -> Self {
        Source::Given(Vec::new())
    }
}

impl Faces {
    fn new(source: Source) -> Self {
        Self {
            source,
            ..Self::default()
        }
    }

    pub fn seeded(seed: u64) -> Self {
        Self::new(Source::Seeded(Generator::new(seed)))
    }

    /// One of a seed's independent streams, for sampling in chunks.
    pub fn stream(seed: u64, index: u64) -> Self {
        Self::new(Source::Seeded(Generator::stream(seed, index)))
    }

    pub fn given(faces: Vec<i64>) -> Self {
        Self::new(Source::Given(faces))
    }

    /// As `given`, but faces may be left over.
    pub fn offered(faces: Vec<i64>) -> Self {
        Self {
            may_be_left_over: true,
            ..Self::given(faces)
        }
    }

    pub(super) fn following(path: Path) -> Self {
        Self::new(Source::Path(Box::new(path)))
    }

    /// Remembers every face from now on.
    pub fn recorded(mut self) -> Self {
        self.record.get_or_insert_default();
        self
    }

    pub fn drawn(&self) -> &[i64] {
        self.record.as_deref().unwrap_or_default()
    }

    /// How many faces have been drawn, recorded or not; the evaluator counts them as operations.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Fails if given faces are left over.
    pub fn finish(&self) -> Result<(), Fault> {
        match &self.source {
            Source::Given(given) if given.len() as u64 > self.count && !self.may_be_left_over => {
                Err(fault::left_over(given, self.count as usize))
            }
            _ => Ok(()),
        }
    }

    /// One plain die with faces 1 to `sides`. The hot path of sampling.
    #[inline]
    pub fn plain(&mut self, sides: u32) -> Result<i64, Fault> {
        if let (Source::Seeded(generator), None) = (&mut self.source, &self.record) {
            self.count += 1;
            return Ok(i64::from(generator.below(sides)) + 1);
        }
        self.draw_from_any(&Die::Sides(sides))
    }

    /// As two calls of `plain`, but the generator is loaded and stored once.
    #[inline(always)]
    pub(super) fn plain_pair(&mut self, sides: u32) -> Result<(i64, i64), Fault> {
        if let (Source::Seeded(generator), None) = (&mut self.source, &self.record) {
            self.count += 2;
            let (first, second) = (generator.below(sides), generator.below(sides));
            return Ok((i64::from(first) + 1, i64::from(second) + 1));
        }
        Ok((self.plain(sides)?, self.plain(sides)?))
    }

    #[inline]
    pub(super) fn draw(&mut self, die: &Die) -> Result<i64, Fault> {
        match die {
            Die::Sides(sides) => self.plain(*sides),
            _ => self.draw_from_any(die),
        }
    }

    /// Adds `count` like dice to `dice`.
    #[inline]
    pub(super) fn draw_group(
        &mut self,
        die: &Die,
        count: u32,
        dice: &mut Vec<Rolled>,
    ) -> Result<(), Fault> {
        if count >= FEWEST_SORTED
            && !matches!(die, Die::Listed(_))
            && let Some(path) = self.path()
        {
            for face in path.draw_sorted(die.bounds(), count)? {
                dice.push(Rolled::new(self.note(face)?));
            }
            return Ok(());
        }
        for drawn in 0..count {
            let face = self.draw(die).inspect_err(|_| {
                if let Some(lacking) = &mut self.lacking {
                    lacking.among = (drawn + 1, count);
                }
            })?;
            dice.push(Rolled::new(face));
        }
        Ok(())
    }

    /// Draws until the face does not match. An enumeration goes straight to the faces that end it.
    pub(super) fn draw_except(&mut self, die: &Die, test: Test) -> Result<i64, Fault> {
        if let Some(path) = self.path() {
            let face = path.draw(die, Some(test))?;
            return self.note(face);
        }
        for _ in 0..limits::REPEATS {
            let face = self.draw(die)?;
            if !test.matches(face) {
                return Ok(face);
            }
        }
        Err(fault::too_many_repeats(die, "was rerolled"))
    }

    /// The next die of an explosion, where an enumeration may be cut off.
    pub(super) fn draw_exploded(&mut self, die: &Die) -> Result<i64, Fault> {
        if let Some(path) = self.path() {
            path.cut_if_unlikely()?;
        }
        self.draw(die)
    }

    pub(super) fn path(&mut self) -> Option<&mut Path> {
        match &mut self.source {
            Source::Path(path) => Some(path),
            _ => None,
        }
    }

    /// Forgets what was drawn, before the next path of an enumeration.
    pub(super) fn restart(&mut self) {
        self.count = 0;
        self.record = None;
    }

    #[inline(never)]
    fn draw_from_any(&mut self, die: &Die) -> Result<i64, Fault> {
        let number = self.count as usize + 1;
        let possible = |face: i64| match die.has_face(face) {
            true => Ok(face),
            false => Err(fault::impossible_face(die, face, number)),
        };
        let face = match &mut self.source {
            Source::Seeded(generator) => die.face(generator.below(die.sides())),
            Source::Given(given) => match given.get(number - 1) {
                Some(&face) => possible(face)?,
                None => {
                    self.lacking = Some(LackingDie {
                        die: die.clone(),
                        among: (1, 1),
                        sequel: None,
                    });
                    return Err(fault::too_few(die, given.len()));
                }
            },
            Source::Path(path) => path.draw(die, None)?,
        };
        self.note(face)
    }

    fn note(&mut self, face: i64) -> Result<i64, Fault> {
        self.count += 1;
        if let Some(record) = &mut self.record {
            if record.len() as u64 >= limits::DRAWS {
                return Err(fault::too_many_draws("one run"));
            }
            record.push(face);
        }
        Ok(face)
    }
}
