//! Random programs that pass the checker and use most of the language, with few enough dice to enumerate.
//!
//! To add a part of the language, write a file with a [`Feature`] and name it in [`FEATURES`].

mod calls;
mod changing_lists;
mod control;
mod decisions;
mod dice;
mod durations;
mod gathering;
mod meeting;
mod numbers;
mod outline;
mod picking;
mod questions;
mod records;
mod rhai;
mod rules;
mod wide_turns;

use crate::dice::Faces;

/// Each program uses those marked `true`, and about half of the others, so that no feature crowds out the rest.
const FEATURES: [(&Feature, bool); 12] = [
    (&numbers::FEATURE, true),
    (&control::FEATURE, true),
    (&dice::FEATURE, true),
    (&records::FEATURE, true),
    (&rules::FEATURE, true),
    (&calls::FEATURE, true),
    (&durations::FEATURE, false),
    (&changing_lists::FEATURE, false),
    (&meeting::FEATURE, false),
    (&picking::FEATURE, false),
    (&questions::FEATURE, false),
    (&rhai::FEATURE, false),
];

/// Writes one piece of code, or gives `None` if that does not fit here.
type Make<T = String> = fn(&mut Generator, &mut Scope) -> Option<T>;

/// Writes a handler's point, with `P` for its procedure, and its body.
type MakeHandler = Make<(&'static str, String)>;

/// What a part of the language adds to programs. A piece that is listed twice comes twice as often.
struct Feature {
    declarations: &'static str,
    statements: &'static [Make],
    numbers: &'static [Make],
    flags: &'static [Make],
    handlers: &'static [MakeHandler],
}

impl Feature {
    const NOTHING: Self = Self {
        declarations: "",
        statements: &[],
        numbers: &[],
        flags: &[],
        handlers: &[],
    };
}

/// Some pieces have two spellings that must mean the same, such as rule text and Rhai. Comparing them finds the faults
/// that `roll`, `odds` and `sim` share.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Plain,
    Roundabout,
}

pub struct Generator {
    faces: Faces,
    spelling: Spelling,
    features: Vec<&'static Feature>,
    dice_left: usize,
    names: usize,
}

/// What the code in one place may use.
#[derive(Clone, Default)]
struct Scope {
    numbers: Vec<String>,
    settable: Vec<String>,
    units: Vec<String>,
    /// Stored lists of units.
    lists: Vec<String>,
    rolls: Vec<String>,
    /// The procedures `p0` up to this one may be called.
    callable: usize,
    /// How much deeper pieces may nest.
    depth: usize,
    is_program: bool,
    may_stop: bool,
    may_replace_step: bool,
    is_pure: bool,
}

impl Scope {
    fn at_depth(&self, depth: usize) -> Self {
        Self {
            depth,
            ..self.clone()
        }
    }

    /// The scope of a piece's own parts, if it may have any.
    fn inner(&self) -> Option<Self> {
        Some(self.at_depth(self.depth.checked_sub(1)?))
    }
}

impl Generator {
    pub fn program(seed: u64, spelling: Spelling) -> String {
        Self::new(seed, spelling).outline(Self::ending)
    }

    /// A program for best play. Its questions are of the side `Left`, or of none.
    pub fn game(seed: u64) -> String {
        let mut this = Self::new(seed, Spelling::Roundabout);
        this.features.push(&decisions::FEATURE);
        this.outline(Self::ending_of_game)
    }

    fn new(seed: u64, spelling: Spelling) -> Self {
        let mut this = Self {
            faces: Faces::seeded(seed),
            spelling,
            features: Vec::new(),
            dice_left: 0,
            names: 0,
        };
        for (feature, is_always) in FEATURES {
            if is_always || this.below(2) == 0 {
                this.features.push(feature);
            }
        }
        this
    }

    fn below(&mut self, count: usize) -> usize {
        self.faces.plain(count as u32).unwrap() as usize - 1
    }

    fn pick(&mut self, options: &[impl AsRef<str>]) -> String {
        options[self.below(options.len())].as_ref().to_owned()
    }

    /// `None` if there is nothing to pick.
    fn any(&mut self, options: &[String]) -> Option<String> {
        (!options.is_empty()).then(|| self.pick(options))
    }

    fn fresh(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    /// Spends one of the dice that the program may still roll.
    fn spend_die(&mut self, scope: &Scope) -> Option<()> {
        self.dice_left = self.dice_left.checked_sub(1).filter(|_| !scope.is_pure)?;
        Some(())
    }

    fn spelled(&self, plain: String, roundabout: String) -> Option<String> {
        Some(match self.spelling {
            Spelling::Plain => plain,
            Spelling::Roundabout => roundabout,
        })
    }

    /// Tries the features' pieces of one sort until one fits.
    fn make<T>(&mut self, scope: &mut Scope, sort: fn(&Feature) -> &'static [Make<T>]) -> T {
        let pieces: Vec<_> = self
            .features
            .iter()
            .flat_map(|&feature| sort(feature))
            .collect();
        loop {
            let piece = pieces[self.below(pieces.len())];
            if let Some(made) = piece(self, scope) {
                return made;
            }
        }
    }

    fn statement(&mut self, scope: &mut Scope, depth: usize) -> String {
        scope.depth = depth;
        self.make(scope, |feature| feature.statements)
    }

    fn block(&mut self, mut scope: Scope) -> String {
        let depth = scope.depth;
        let statements: Vec<String> = (0..1 + self.below(2))
            .map(|_| self.statement(&mut scope, depth))
            .collect();
        format!("{{\n{}\n}}", statements.join("\n"))
    }

    fn number(&mut self, scope: &Scope, depth: usize) -> String {
        self.make(&mut scope.at_depth(depth), |feature| feature.numbers)
    }

    /// A number that is part of another piece.
    fn operand(&mut self, scope: &Scope) -> Option<String> {
        Some(self.number(scope, scope.depth.checked_sub(1)?))
    }

    fn flag(&mut self, scope: &Scope, depth: usize) -> String {
        self.make(&mut scope.at_depth(depth), |feature| feature.flags)
    }

    fn unit(&mut self, scope: &Scope) -> String {
        self.pick(&scope.units)
    }
}
