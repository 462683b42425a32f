//! What can be understood of packs or of a program, whatever errors they have.
//!
//! An analysis reads broken text as `syntax` repairs it, so it gives no problems: those come from a load.

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::Arc;

use super::{Engine, Input};
use crate::audit;
use crate::base::{FileId, Sources, Span, has_errors};
use crate::check::{self, Index, Names, Recorder, Symbol};
use crate::model::{Callable, ProcedureId, PromptPart, Rulebook, Step, Type, Var, Variable};
use crate::pack::Layer;
use crate::run::roll;
use crate::syntax;

pub struct Analysis<'a> {
    /// It may hold `Type::Unknown`, and may be run only if `is_sound`.
    pub book: Cow<'a, Rulebook>,
    pub names: Cow<'a, Names>,
    pub sources: Arc<Sources>,
    pub index: Index,
    pub cursor: Option<Cursor>,
    /// As repaired. Empty for a program that declares nothing.
    pub layers: Vec<Layer>,
    /// Whether the text was read as it stands, and has no errors.
    pub is_sound: bool,
}

/// A place between two letters of a source.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub file: FileId,
    /// In bytes.
    pub offset: usize,
}

impl Input {
    /// With a cursor, it notes what fits there in place of the name that is there.
    pub(crate) fn analyse(mut self, cursor: Option<Cursor>) -> Analysis<'static> {
        let labels = self.problems.iter().flat_map(|problem| &problem.labels);
        let mut to_mend: Vec<FileId> = labels.map(|label| label.span.file).collect();
        to_mend.extend(cursor.map(|cursor| cursor.file));
        to_mend.sort_unstable();
        for layer in &mut self.layers {
            for (position, &file) in layer.rule_files.iter().enumerate() {
                if to_mend.binary_search(&file).is_ok() {
                    let text = &self.sources.get(file).text;
                    let cursor = cursor.filter(|cursor| cursor.file == file);
                    let offset = cursor.map(|cursor| text.floor_char_boundary(cursor.offset));
                    layer
                        .items
                        .replace_file(position, syntax::mend_file(file, text, offset));
                }
            }
        }
        // What fits at a cursor depends on no other pack's examples.
        let has_cursor = |layer: &Layer| {
            layer
                .files
                .iter()
                .any(|file| Some(file.0) == cursor.map(|it| it.file))
        };
        if let Some(pack) = self.layers.iter().position(has_cursor) {
            self.options.examples_of = Some(pack);
        }
        let index = RefCell::default();
        let (book, names) = check::check_recording(
            &self.layers,
            &self.sources,
            &self.options,
            Recorder::to(&index),
            &mut self.problems,
        );
        Analysis {
            book: Cow::Owned(book),
            names: Cow::Owned(names),
            sources: self.sources,
            index: index.into_inner(),
            cursor,
            layers: self.layers,
            is_sound: cursor.is_none() && !has_errors(&self.problems),
        }
    }

    /// An analysis that also has what a load works out: the order of handlers, the names in prompts and, if it is
    /// sound, the values of constants.
    pub(crate) fn analyse_fully(self) -> Analysis<'static> {
        let mut analysis = self.analyse(None);
        let (book, mut problems) = (analysis.book.to_mut(), Vec::new());
        audit::arrange(book, &mut problems);
        if analysis.is_sound {
            audit::lint(book, &mut problems);
        }
        if analysis.is_sound && !has_errors(&problems) {
            roll::evaluate_constants(book, &mut problems);
        }
        analysis.is_sound &= !has_errors(&problems);
        for (id, procedure) in book.procedures.iter().enumerate() {
            for step in &procedure.steps {
                note_prompt(
                    ProcedureId(id),
                    step,
                    &analysis.sources,
                    &mut analysis.index,
                );
            }
        }
        analysis
    }
}

/// Notes the names in braces in the first line of a step's description.
fn note_prompt(id: ProcedureId, step: &Step, sources: &Sources, index: &mut Index) -> Option<()> {
    step.prompt.first()?;
    let Span { file, start, .. } = step.about.span;
    let text = &sources.get(file).text;
    let mut at = text.get(..start as usize)?.rfind(&step.first_line)?;
    for part in &step.prompt {
        let (var, mut whole, fields) = match part {
            PromptPart::Words(words) => {
                at += words.len();
                continue;
            }
            PromptPart::Value { var, ty, fields } => (var, ty, fields),
        };
        let mut symbols = vec![match *var {
            Var::Parameter(at) => Symbol::Parameter(Callable::Procedure(id), at),
            Var::Step(at) => Symbol::Step(id, at),
            Var::Local(_) => return None,
        }];
        for (field, ty) in fields {
            symbols.push(match *std::mem::replace(&mut whole, ty) {
                Type::Record(record) => Symbol::Field(record, *field),
                Type::Outcome(procedure) => Symbol::Step(procedure, *field),
                _ => return None,
            });
        }
        let (inside, _) = text.get(at + 1..)?.split_once('}')?;
        at += inside.len() + "{}".len();
        let mut start = at - 1 - inside.trim_start().len();
        for (name, symbol) in inside.trim().split('.').zip(symbols) {
            let span = Span::new(file, start..start + name.len());
            index.symbols.insert(span, symbol);
            start += name.len() + 1;
        }
    }
    Some(())
}

impl Engine {
    /// A program on top of the loaded rules and the variables, with a cursor this many bytes into it.
    pub(crate) fn analyse_program(&self, text: &str, cursor: Option<usize>) -> Analysis<'_> {
        let mut sources = Sources::clone(self.sources());
        let file = sources.add("program", text);
        let sources = Arc::new(sources);
        let cursor = cursor.map(|offset| text.floor_char_boundary(offset));
        let mut program = syntax::mend_program(file, text, cursor);
        let cursor = cursor.map(|offset| Cursor { file, offset });
        let mut analysis = if program.items.is_empty() {
            Analysis {
                book: Cow::Borrowed(self.book()),
                names: Cow::Borrowed(&self.rules.names),
                sources,
                index: Index::default(),
                cursor,
                layers: Vec::new(),
                is_sound: false,
            }
        } else {
            // New declarations come after the old, so the ids in the variables' types stay right.
            let mut input = self.rules.input.clone();
            input.sources = sources;
            input.add_typed(std::mem::take(&mut program.items));
            input.analyse(cursor)
        };
        let index = RefCell::new(std::mem::take(&mut analysis.index));
        check::check_program_recording(
            &analysis.book,
            &analysis.names,
            &program,
            &self.variables.all_inputs(self.book()),
            Recorder::to(&index),
            &mut Vec::new(),
        );
        analysis.index = index.into_inner();
        analysis
    }

    /// The type of an expression that has no errors, in which these variables can be read.
    pub(crate) fn type_of(&self, expression: &str, variables: &[Variable]) -> Option<Type> {
        // As the value of a `let`, dice stay unrolled.
        let text = format!("let asked = {expression}");
        let mut problems = Vec::new();
        let syntax = syntax::parse_program(FileId::default(), &text, &mut problems);
        let program = check::check_program(
            self.book(),
            &self.rules.names,
            &syntax,
            &check::Inputs {
                variables: variables.to_vec(),
                ..Default::default()
            },
            &mut problems,
        );
        let local = program.kept.last().filter(|_| !has_errors(&problems))?;
        Some(program.locals[*local].ty.clone())
    }
}
