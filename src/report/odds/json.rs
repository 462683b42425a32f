//! The report as `--json` prints it. It is written straight to text, since there can be millions of outcomes.

use std::fmt::{Display, Write};

use dashu_int::UBig;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value as Json, json};

use super::number::exact_mean;
use super::{Binding, Entry, Report, Series};
use crate::report::value;

impl Report {
    /// The object without `problems`.
    pub fn json(&self) -> String {
        let mut out = String::from("{\"results\":[");
        for case in &self.cases {
            for (program, answer) in self.programs.iter().zip(&case.answers) {
                for series in answer {
                    self.write_result(&mut out, program, &case.bindings, series);
                }
            }
        }
        close(&mut out, "],");
        if let Some(seed) = self.seed {
            let runs = self
                .all_series()
                .filter_map(|series| Some(series.sample?.runs));
            field(&mut out, "runs", runs.min().unwrap_or(0));
            field(&mut out, "seed", seed);
            field(&mut out, "interrupted", self.is_interrupted);
        }
        close(&mut out, "}");
        out
    }

    fn write_result(&self, out: &mut String, program: &str, bindings: &[Binding], series: &Series) {
        out.push('{');
        field(out, "program", json!(program));
        if !bindings.is_empty() {
            let pairs = bindings
                .iter()
                .map(|binding| (binding.name.clone(), binding.json.clone()));
            field(out, "for", Json::Object(pairs.collect::<Map<_, _>>()));
        }
        if let Some(found) = series.statistics() {
            let mean = exact_mean(&series.entries).unwrap_or(found.mean);
            field(out, "mean", json!(mean));
            if let Some(margin) = found.margin {
                field(
                    out,
                    "mean_interval",
                    json!([found.mean - margin, found.mean + margin]),
                );
            }
            field(out, "spread", json!(found.spread));
            field(out, "median", found.median);
        }
        match series.unresolved {
            0.0 => field(out, "unresolved", 0),
            unresolved => field(out, "unresolved", json!(unresolved)),
        }
        if let Some((sample, seed)) = series.sample.zip(self.seed) {
            field(out, "runs", sample.runs);
            field(out, "counted", sample.counted);
            field(out, "seed", seed);
        }
        out.push_str("\"outcomes\":[");
        let mut digits = Digits::default();
        for entry in &series.entries {
            write_outcome(out, series, entry, &mut digits);
        }
        close(out, "]},");
    }
}

fn write_outcome<'a>(out: &mut String, series: &Series, entry: &'a Entry, digits: &mut Digits<'a>) {
    out.push('{');
    field(out, "value", value::json(series.book(), &entry.value));
    field(out, "p", json!(entry.p));
    if let Some((numerator, denominator)) = &entry.exact {
        out.push_str("\"exact\":\"");
        digits.write(out, numerator);
        out.push('/');
        digits.write(out, denominator);
        out.push_str("\",");
    }
    if let Some((low, high)) = series.share([entry]).interval() {
        field(out, "count", entry.count);
        field(out, "interval", json!([low, high]));
    }
    close(out, "},");
}

fn field(out: &mut String, name: &str, value: impl Display) {
    // Writing to a string can't fail.
    let _ = write!(out, "\"{name}\":{value},");
}

/// Ends a list or an object, taking back its last comma.
fn close(out: &mut String, ending: &str) {
    if out.ends_with(',') {
        out.pop();
    }
    out.push_str(ending);
}

/// Where each long number was first written. Denominators repeat, and so do the two halves of a symmetric sum.
#[derive(Default)]
struct Digits<'a>(FxHashMap<&'a UBig, std::ops::Range<usize>>);

impl<'a> Digits<'a> {
    fn write(&mut self, out: &mut String, number: &'a UBig) {
        if let Ok(short) = u64::try_from(number) {
            let _ = write!(out, "{short}");
        } else if let Some(known) = self.0.get(number) {
            out.extend_from_within(known.clone());
        } else {
            let start = out.len();
            let _ = write!(out, "{number}");
            self.0.insert(number, start..out.len());
        }
    }
}
