//! Exact and sampled odds, with their charts and spreadsheets.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::base::{Code, Problem, limits};
use crate::engine::{Comparison, Engine, Odds, Problems, Sampling};
use crate::report::Markup;
use crate::report::odds::{self, Report};
use crate::run::odds::Options;
use crate::run::odds::play::{Aim, Goal};
use crate::run::sim::CHUNK_RUNS;
use crate::session::files::paths::has_ending;
use crate::session::request::Whose;
use crate::session::{Answer, Platform, Reply, Session, request};

#[derive(Serialize)]
pub struct OddsAnswer {
    #[serde(flatten)]
    report: Report,
    #[serde(skip)]
    form: Form,
}

enum Form {
    Text { width: usize, lists_all: bool },
    Csv,
}

/// How odds are found.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Solve(Options),
    Sample {
        runs: u64,
        seed: u64,
        threads: Option<NonZero<usize>>,
    },
}

impl Method {
    pub fn apply(
        self,
        platform: &dyn Platform,
        engine: &Engine,
        comparison: Comparison,
    ) -> Result<Odds, Problems> {
        match self {
            Self::Solve(options) => engine.solve(comparison, options),
            Self::Sample {
                runs,
                seed,
                threads,
            } => {
                let chunks = saturated(runs.div_ceil(CHUNK_RUNS));
                let sampling = Sampling {
                    runs,
                    seed,
                    on_threads: &|work| platform.on_threads(threads, chunks, work),
                };
                engine.sample(comparison, sampling)
            }
        }
    }
}

impl OddsAnswer {
    pub fn markup(&self) -> Markup {
        let report = self.report.beside_usual();
        let report = report.by_steps();
        match self.form {
            Form::Text { width, lists_all } => report.text(width, lists_all),
            Form::Csv => Markup::verbatim(report.csv()),
        }
    }
}

impl Session {
    pub(in crate::session) fn odds(
        &mut self,
        mut request: request::Odds,
    ) -> Result<Reply, Problems> {
        if request.whole_outcomes && request.csv {
            return Err(Problems::wrong_call(
                "`--csv` and `--json` can't be used together",
                "choose one",
            ));
        }
        if request.programs.is_empty() {
            return Err(Problems::wrong_call(
                "no program was given",
                "Give one, such as '2d6 + 1'.",
            ));
        }
        // The REPL parts programs with `vs`, and the habit carries over.
        if request.programs.len() > 2 && request.programs[0] != "vs" {
            request.programs.retain(|program| program != "vs");
        }
        let csv_file = take_csv_file(&mut request);
        if let Some(path) = request.svg.as_ref().filter(|_| !request.force) {
            self.check_replaceable(path, "chart", odds::is_our_svg)?;
            self.platform.check_ending(path, "an SVG chart", &["svg"])?;
        }
        if let Some(path) = csv_file.as_ref().filter(|_| !request.force) {
            self.check_replaceable(path, "table of odds", odds::is_our_csv)?;
        }
        let Odds {
            report,
            mut problems,
        } = self.work_out(&request)?;
        let chart = request
            .svg
            .map(|path| (path, report.beside_usual().by_steps().svg()));
        let form = match request.csv && csv_file.is_none() {
            true => Form::Csv,
            false => Form::Text {
                width: self.width,
                lists_all: request.all,
            },
        };
        for (path, text) in chart
            .into_iter()
            .chain(csv_file.map(|path| (path, report.beside_usual().csv())))
        {
            let failure = self.platform.write_unless(&path, &text, None).err();
            problems.append(failure.unwrap_or_default());
        }
        Ok(Reply::from(problems).with(Answer::Odds(OddsAnswer { report, form })))
    }

    fn work_out(&mut self, request: &request::Odds) -> Result<Odds, Problems> {
        let comparison = Comparison {
            programs: &request.programs,
            sweeps: &request.sweeps,
            by_steps: !request.whole_outcomes,
        };
        if let Some(goal) = goal(request)? {
            let most_states = request.max_states.map_or(limits::ODDS_STATES, saturated);
            let exact = request.exact;
            return self
                .engine()
                .play(comparison, &goal, Options { exact, most_states });
        }
        let method = self.method(request.sim.as_ref(), request.max_states, request.exact);
        match method {
            Method::Solve(options) if request.or_sim && !request.exact => {
                self.solve_or_estimate(comparison, options)
            }
            _ => method.apply(&*self.platform, self.engine(), comparison),
        }
    }

    pub(super) fn method(
        &mut self,
        sim: Option<&request::Sim>,
        max_states: Option<u64>,
        exact: bool,
    ) -> Method {
        let Some(sim) = sim else {
            let most_states = max_states.map_or(limits::ODDS_STATES, saturated);
            return Method::Solve(Options { exact, most_states });
        };
        let seed = sim.seed.or(self.state.dice.pinned_seed());
        Method::Sample {
            runs: sim.runs.unwrap_or(request::USUAL_RUNS),
            seed: seed.unwrap_or_else(|| self.seeds.fresh()),
            threads: sim.threads,
        }
    }

    fn solve_or_estimate(
        &mut self,
        comparison: Comparison,
        options: Options,
    ) -> Result<Odds, Problems> {
        if let Some(solved) = self
            .engine()
            .solve_soon(comparison, options, self.clock.as_ref())
        {
            return solved;
        }
        let seed = self
            .state
            .dice
            .pinned_seed()
            .unwrap_or_else(|| self.seeds.fresh());
        let threads = |runs: u64, work: &(dyn Fn() + Sync)| {
            self.platform
                .on_threads(None, saturated(runs.div_ceil(CHUNK_RUNS)), work)
        };
        self.engine()
            .estimate(comparison, seed, &threads, self.clock.as_ref())
    }

    fn check_replaceable(
        &self,
        path: &Path,
        what: &str,
        is_ours: fn(&[u8]) -> bool,
    ) -> Result<(), Problems> {
        if self.platform.is_replaceable(path, is_ours) {
            return Ok(());
        }
        let message = format!(
            "`{}` is not a {what} that houserule made, so it is not written over",
            path.display()
        );
        let help = "Give another name, or add `--force` to write over it.";
        Err(Problems::unplaced(
            Problem::error(Code::CannotWrite, message).help(help),
        ))
    }
}

/// What best play is to aim at, if it is asked for.
fn goal(request: &request::Odds) -> Result<Option<Goal>, Problems> {
    let goal = |aim, whose: &Whose| match whose {
        Whose::Anyone(is_asked) => is_asked.then_some(Goal { aim, side: None }),
        Whose::Side(side) => Some(Goal {
            aim,
            side: Some(side.trim().to_owned()),
        }),
    };
    let (message, help) = match (
        goal(Aim::Highest, &request.highest),
        goal(Aim::Lowest, &request.lowest),
    ) {
        (Some(_), Some(_)) => (
            "`--highest` and `--lowest` can't be used together",
            "Choose one. The other sides answer as usual.",
        ),
        (goal @ Some(_), None) | (None, goal) => match goal {
            Some(_) if request.sim.is_some() => {
                ("best play can't be sampled", "Use `odds` for it.")
            }
            Some(Goal {
                side: Some(side), ..
            }) if side.is_empty() => (
                "no side follows the `=`",
                "Name one, as in `--highest=Players`, or leave out the `=`.",
            ),
            _ => return Ok(goal),
        },
    };
    Err(Problems::wrong_call(message, help))
}

fn saturated(count: u64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}

/// `--csv` takes no value, so that a program may follow it; a file is known by its ending.
fn take_csv_file(request: &mut request::Odds) -> Option<PathBuf> {
    let mut words = request.programs.iter();
    let place = words.position(|word| has_ending(Path::new(word), "csv"));
    let place = place.filter(|_| request.csv && request.programs.len() > 1)?;
    Some(request.programs.remove(place).into())
}
