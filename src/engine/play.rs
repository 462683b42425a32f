//! Best play: the odds when questions are answered for the highest or the lowest mean.

use std::sync::Arc;

use super::odds::{filled, too_many_values};
use super::{Comparison, Engine, Odds, Problems};
use crate::report::odds::{Play, Series};
use crate::run::odds::Options;
use crate::run::odds::play::{self, Goal};

impl Engine {
    pub(crate) fn play(
        &self,
        comparison: Comparison,
        goal: &Goal,
        options: Options,
    ) -> Result<Odds, Problems> {
        let (whole, mut held) = (
            Comparison {
                by_steps: false,
                ..comparison
            },
            0,
        );
        self.compare(whole, |prepared, mut parts| {
            if held > options.most_states {
                return Err(too_many_values());
            }
            let mut played = play::solve(prepared.query(), goal, options)?;
            held += played.best.outcomes.len() + played.usual.outcomes.len();
            let warnings = std::mem::take(&mut played.best.warnings);
            let (_, empty) = parts.swap_remove(0);
            let play = Play {
                usual: filled(empty.clone(), played.usual),
                advice: played.advice,
            };
            let best = Series {
                play: Some(Arc::new(play)),
                ..filled(empty, played.best)
            };
            Ok((vec![best], warnings))
        })
    }
}
