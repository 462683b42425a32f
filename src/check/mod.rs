//! Names and types: from layers of syntax to a rulebook.
//!
//! A `Declarer` first names everything and its parts. A `Checker` then checks the bodies, inferring types on demand.

mod checker;
mod code;
mod data;
mod declare;
mod embeds;
mod hints;
mod index;
mod names;
mod released;
mod types;

use std::borrow::Cow;

use crate::base::{Problem, Sources, has_errors};
use crate::model::{Program, Rulebook};
use crate::pack::Layer;
use crate::syntax::ast;
use checker::{Checker, Findings};
pub use code::arguments::Callee;
pub use code::list_ends::LIST_ENDS;
use code::no_effect;
pub use code::program::Inputs;
pub use code::question::{QUESTION_EXTRAS, QUESTIONS};
pub use data::{DataReader, is_blank};
use declare::declarations::Declarations;
use declare::{Declarer, record_conflicts, sharing};
use hints::suggester::Suggester;
pub use index::{AtCursor, Expected, Index, Recorder, Symbol};
pub use names::{EVERY_PACK, Meaning, Names, Scope, declared_twice};
pub use types::annotation::built_in_type_names;
use types::size::Sizes;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `--set NAME=VALUE`, in order.
    pub settings: Vec<(ast::Name, ast::Expr)>,
    /// Check this layer's examples and put them in the rulebook.
    pub examples_of: Option<usize>,
    /// In this layer, typed at the REPL, a second declaration replaces the first without `replace`.
    pub typed_layer: Option<usize>,
}

/// Checks packs. Handlers stay in the order of their declarations, and constants have no values yet: later stages see
/// to both.
pub fn check(
    layers: &[Layer],
    sources: &Sources,
    options: &Options,
    problems: &mut Vec<Problem>,
) -> (Rulebook, Names) {
    check_recording(layers, sources, options, Recorder::default(), problems)
}

/// As `check`, and notes what it finds. Unless the options pick one pack, the examples of all are noted.
pub fn check_recording(
    layers: &[Layer],
    sources: &Sources,
    options: &Options,
    recorder: Recorder,
    problems: &mut Vec<Problem>,
) -> (Rulebook, Names) {
    let earlier = problems.len();
    let mut declarer = Declarer {
        book: Rulebook::default(),
        names: Names::default(),
        declarations: Declarations::default(),
        sources,
        problems,
        suggester: Suggester::default(),
        typed_layer: options.typed_layer,
        replacers: Default::default(),
        recorder,
    };
    let mut entries = data::Entries::new(recorder);
    for (pack, layer) in layers.iter().enumerate() {
        declarer.layer(pack, layer);
        let Declarer {
            book,
            names,
            problems,
            ..
        } = &mut declarer;
        entries.declare(pack, layer, book, names, sources, problems);
    }
    options
        .settings
        .iter()
        .for_each(|(name, value)| declarer.set(name, value));
    declarer.declare_parts();
    sharing::settle_all(&mut declarer.book, &declarer.names, declarer.problems);
    let Declarer {
        book,
        mut names,
        declarations,
        ..
    } = declarer;

    let mut checker = Checker::new(Cow::Owned(book), &names, Some(&declarations), recorder);
    checker.check_all(&declarations, has_errors(problems));
    let views = checker.views(&declarations);
    let examples = options
        .examples_of
        .and_then(|pack| Some(checker.examples(&declarations, pack, layers.get(pack)?)));
    if recorder.is_on() && examples.is_none() {
        for (pack, layer) in layers.iter().enumerate() {
            checker.examples(&declarations, pack, layer);
        }
    }
    let (mut book, findings) = (checker.book.into_owned(), checker.findings);
    book.examples = examples.unwrap_or_default();
    book.views = views;

    names.acting = no_effect::acting_functions(&book);
    names.sizes = Sizes::of_book(&book, problems);
    conclude(findings, &book, &names, problems);
    record_conflicts::one_field_for_each_kind(&book, &names, problems);
    record_conflicts::entries_declared_once(&mut book, &names, problems);
    entries.define(&mut book, &names, sources, problems);
    book.layouts = embeds::layouts(&book, &names, layers, sources, recorder, problems);
    tidy(&mut problems[earlier..]);
    (book, names)
}

/// Checks the statements and `given` of a program, which sees every pack.
pub fn check_program(
    book: &Rulebook,
    names: &Names,
    program: &ast::Program,
    inputs: &Inputs,
    problems: &mut Vec<Problem>,
) -> Program {
    check_program_recording(book, names, program, inputs, Recorder::default(), problems)
}

/// As `check_program`, and notes what it finds.
pub fn check_program_recording(
    book: &Rulebook,
    names: &Names,
    program: &ast::Program,
    inputs: &Inputs,
    recorder: Recorder,
    problems: &mut Vec<Problem>,
) -> Program {
    let earlier = problems.len();
    let mut checker = Checker::new(Cow::Borrowed(book), names, None, recorder);
    let program = checker.program(program, inputs);
    conclude(checker.findings, book, names, problems);
    tidy(&mut problems[earlier..]);
    program
}

fn conclude(findings: Findings, book: &Rulebook, names: &Names, problems: &mut Vec<Problem>) {
    problems.extend(findings.problems);
    problems.extend(no_effect::confirm_no_effect(
        findings.maybe_no_effect,
        &names.acting,
    ));
    problems.extend(
        findings
            .maps
            .iter()
            .find_map(|(span, ty)| names.sizes.too_wide(book, ty, *span)),
    );
}

/// Sorts problems into reading order. Where one marks several places, the faulty place gets the label "here".
fn tidy(problems: &mut [Problem]) {
    for problem in problems.iter_mut() {
        if let [first, _, ..] = &mut problem.labels[..]
            && first.text.is_empty()
        {
            first.text = "here".to_owned();
        }
    }
    problems.sort_by_key(|problem| {
        problem
            .labels
            .first()
            .map(|label| (label.span.file, label.span.start))
    });
}
