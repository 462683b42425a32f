//! The report as data: what `--json` prints.

use dashu_int::UBig;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json};

use super::advice::AdviceData;
use super::number::exact_mean;
use super::{Binding, Report, Series};
use crate::report::value;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "OddsReport"))]
pub struct ReportData<'a> {
    results: Vec<ResultData<'a>>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    simulation: Option<SimulationData>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Simulation"))]
pub struct SimulationData {
    runs: u64,
    seed: u64,
    interrupted: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    estimate: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "OddsResult"))]
pub struct ResultData<'a> {
    program: &'a str,
    #[serde(rename = "for", skip_serializing_if = "Map::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    bindings: Map<String, Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    step: Option<&'a str>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    statistics: Option<StatisticsData>,
    #[serde(serialize_with = "zero_as_whole")]
    unresolved: f64,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    sample: Option<SampleData>,
    #[serde(serialize_with = "outcomes")]
    #[cfg_attr(test, ts(as = "Vec<OutcomeData>"))]
    outcomes: &'a Series,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    play: Option<PlayData<'a>>,
}

/// What a result of best play has besides.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BestPlay"))]
pub struct PlayData<'a> {
    /// Null if the usual play never ends.
    usual_mean: Option<f64>,
    #[serde(serialize_with = "outcomes")]
    #[cfg_attr(test, ts(as = "Vec<OutcomeData>"))]
    usual_outcomes: &'a Series,
    /// The likeliest question first.
    advice: Vec<AdviceData<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Statistics"))]
pub struct StatisticsData {
    mean: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    mean_interval: Option<[f64; 2]>,
    spread: f64,
    median: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Sample"))]
pub struct SampleData {
    runs: u64,
    counted: u64,
    seed: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Outcome"))]
pub struct OutcomeData {
    value: Json,
    p: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    exact: Option<String>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    count: Option<CountData>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Count"))]
pub struct CountData {
    count: u64,
    interval: (f64, f64),
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut results = Vec::new();
        for case in &self.cases {
            for (program, answer) in self.programs.iter().zip(&case.answers) {
                let result = |series| self.result(program, &case.bindings, series);
                results.extend(answer.iter().map(result));
            }
        }
        let simulation = self.seed.map(|seed| SimulationData {
            runs: self.fewest_runs(),
            seed,
            interrupted: self.is_interrupted,
            estimate: self.is_estimate,
        });
        ReportData {
            results,
            simulation,
        }
        .serialize(serializer)
    }
}

impl Report {
    fn result<'a>(
        &self,
        program: &'a str,
        bindings: &[Binding],
        series: &'a Series,
    ) -> ResultData<'a> {
        let pair = |binding: &Binding| (binding.name.clone(), binding.json.clone());
        let statistics = series.statistics().map(|found| StatisticsData {
            mean: exact_mean(&series.entries).unwrap_or(found.mean),
            mean_interval: found
                .margin
                .map(|margin| [found.mean - margin, found.mean + margin]),
            spread: found.spread,
            median: found.median,
        });
        let sample = series.sample.zip(self.seed);
        ResultData {
            program,
            bindings: bindings.iter().map(pair).collect(),
            step: series.step.as_deref(),
            statistics,
            unresolved: series.unresolved,
            sample: sample.map(|(sample, seed)| SampleData {
                runs: sample.runs,
                counted: sample.counted,
                seed,
            }),
            outcomes: series,
            play: series.play.as_ref().map(|play| PlayData {
                usual_mean: (play.usual.statistics())
                    .map(|found| exact_mean(&play.usual.entries).unwrap_or(found.mean)),
                usual_outcomes: &play.usual,
                advice: (play.advice.iter())
                    .map(|advice| AdviceData::new(series.book(), advice))
                    .collect(),
            }),
        }
    }
}

/// Scripts have always been given `0` here, and not `0.0`.
fn zero_as_whole<S: Serializer>(chance: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    match *chance {
        0.0 => serializer.serialize_u8(0),
        chance => serializer.serialize_f64(chance),
    }
}

/// One at a time, since there can be millions.
fn outcomes<S: Serializer>(series: &&Series, serializer: S) -> Result<S::Ok, S::Error> {
    // Long numbers are slow to write out, and denominators repeat.
    let mut known: FxHashMap<&UBig, String> = FxHashMap::default();
    let mut digits = |number| match u64::try_from(number) {
        Ok(short) => short.to_string(),
        Err(_) => known
            .entry(number)
            .or_insert_with(|| number.to_string())
            .clone(),
    };
    serializer.collect_seq(series.entries.iter().map(|entry| {
        let (exact, interval) = (entry.exact.as_ref(), series.share([entry]).interval());
        OutcomeData {
            value: value::json(series.book(), &entry.value),
            p: entry.p,
            exact: exact.map(|(above, below)| format!("{}/{}", digits(above), digits(below))),
            count: interval.map(|interval| CountData {
                count: entry.count,
                interval,
            }),
        }
    }))
}
