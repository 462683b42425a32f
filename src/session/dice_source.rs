//! Where a session's faces come from: a seed, a list given ahead, or a person who is asked for each.

use super::request::DiceMode;
use super::{Needed, NeededFace, Reply, Session, remark};
use crate::base::wording::counted;
use crate::dice::{Faces, LackingDie, Sequel};
use crate::engine::{Draw, Prepared, Rolled};
use crate::report::Markup;
use crate::run::roll::{Answers, Run};

/// The seeds that we pick have nine digits at most: quick to type again, and exact in JSON.
const SEEDS: u32 = 1_000_000_000;

/// Seeds for what was given none.
#[derive(Clone)]
pub struct Seeds {
    source: u64,
    picked: u64,
}

impl Seeds {
    pub fn new(source: u64) -> Self {
        Self { source, picked: 0 }
    }

    pub fn fresh(&mut self) -> u64 {
        self.picked += 1;
        nth_seed(self.source, self.picked)
    }
}

fn nth_seed(source: u64, number: u64) -> u64 {
    let drawn = Faces::stream(source, number).plain(SEEDS);
    drawn.map_or(number, i64::unsigned_abs) - 1
}

#[derive(Clone)]
pub struct DiceSource {
    first_seed: u64,
    /// How many lines have rolled dice since that seed was set.
    lines: u64,
    /// Whether the user chose the seed.
    is_pinned: bool,
    given: Vec<i64>,
    pub(super) asks: bool,
}

impl DiceSource {
    pub fn new(seed: u64) -> Self {
        Self {
            first_seed: seed,
            lines: 0,
            is_pinned: false,
            given: Vec::new(),
            asks: false,
        }
    }

    /// Each line has a seed of its own, so that `roll --seed` replays it.
    fn seed(&self) -> u64 {
        match self.lines {
            0 => self.first_seed,
            lines => nth_seed(self.first_seed, lines),
        }
    }

    /// The seed of the next roll, if the user has fixed it.
    pub fn pinned_seed(&self) -> Option<u64> {
        self.is_pinned.then(|| self.seed())
    }

    /// Faces that were given ahead come before those that were `asked` for. Any left over wait for the next line.
    pub fn roll(&mut self, prepared: Prepared, asked: &[i64], answers: Answers) -> Rolled {
        self.given.extend(asked);
        if self.given.is_empty() && !self.asks {
            let rolled = prepared.roll_answering(Draw::Seed(self.seed()), answers);
            self.lines += u64::from(!rolled.run.dice.is_empty());
            return rolled;
        }
        let rolled = prepared.roll_with(Faces::offered(self.given.clone()), None, answers);
        self.given.drain(..rolled.run.dice.len());
        rolled
    }

    pub fn faces_left(&self) -> Markup {
        if self.given.is_empty() {
            return Markup::default();
        }
        let faces: Vec<String> = self.given.iter().map(i64::to_string).collect();
        let count = counted(faces.len(), "given face");
        remark(&format!("{count} to come: {}", faces.join(", ")))
    }
}

impl Session {
    /// What to ask the user, if the run ended for want of a face and they want to be asked.
    pub(super) fn needed_face(&mut self, run: &Run, is_plain: bool) -> Option<Needed> {
        let (lacking, purpose) = run.lacking.as_ref().filter(|_| self.state.dice.asks)?;
        let (die, text) = (
            lacking.die.clone(),
            prompt(lacking, &purpose.text, is_plain),
        );
        let drawn = Faces::seeded(self.seeds.fresh()).plain(die.sides()).ok()?;
        let rolled = die.face(drawn as u32 - 1);
        Some(Needed::Face(NeededFace {
            die,
            rolled,
            text,
            roller: purpose.roller.clone(),
        }))
    }

    pub(super) fn seed(&mut self, seed: Option<u64>) -> Reply {
        if let Some(seed) = seed {
            let mut next = self.state.clone();
            next.dice = DiceSource {
                is_pinned: true,
                ..DiceSource::new(seed)
            };
            self.advance(&format!(":seed {seed}"), next);
        }
        remark(&format!(
            "the next roll has seed {}",
            self.state.dice.seed()
        ))
        .into()
    }

    pub(super) fn dice(&mut self, mode: Option<DiceMode>) -> Reply {
        if let Some(mode) = mode {
            let mut next = self.state.clone();
            let line = match mode {
                DiceMode::Ask => {
                    next.dice.asks = true;
                    "ask".into()
                }
                DiceMode::Auto => {
                    (next.dice.asks, next.dice.given) = (false, Vec::new());
                    "auto".into()
                }
                DiceMode::Faces(faces) => {
                    next.dice.given = faces;
                    Vec::from_iter(next.dice.given.iter().map(i64::to_string)).join(", ")
                }
            };
            self.advance(&format!(":dice {line}"), next);
        }
        let mut text = self.state.dice.faces_left();
        if self.state.dice.asks {
            text += remark("you will be asked for each die; `:dice auto` ends that");
        } else if text.is_empty() {
            text = remark("dice are rolled for you; `:dice 23, 3, 9` or `:dice ask` uses your own");
        }
        text.into()
    }
}

/// `Dask, damage: d10 (reroll, 1 of 2)?`. In plain words it leaves the die to the front.
fn prompt(LackingDie { die, among, sequel }: &LackingDie, purpose: &str, is_plain: bool) -> String {
    let purpose = if purpose.is_empty() {
        "Your roll"
    } else {
        purpose
    };
    let sequel = sequel.map(|sequel| match sequel {
        Sequel::Reroll => "reroll".to_owned(),
        Sequel::Explosion => "exploding".to_owned(),
    });
    let place = (among.1 > 1).then(|| format!("{} of {}", among.0, among.1));
    let notes = match Vec::from_iter(sequel.into_iter().chain(place)).join(", ") {
        notes if notes.is_empty() => notes,
        notes => format!(" ({notes})"),
    };
    match is_plain {
        true => format!("{purpose}{notes}"),
        false => format!("{purpose}: {die}{notes}?"),
    }
}

/// Faces as a person lists them: `23,3,9` or `23 3 9`. As on a percentile die, `00` is 100.
pub fn parse_faces(text: &str) -> Result<Vec<i64>, String> {
    let words = text.split(|letter: char| letter == ',' || letter.is_whitespace());
    let face = |word: &str| match word {
        "00" => Ok(100),
        _ => word
            .replace('−', "-")
            .parse()
            .map_err(|_| format!("`{word}` is not a face; give whole numbers, such as 23,3,9")),
    };
    words.filter(|word| !word.is_empty()).map(face).collect()
}
