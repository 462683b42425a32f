//! Infers types on demand, so that declarations may come in any order.
//!
//! A type that is asked for while it is being worked out is guessed. Where a guess turns out wrong, or a handler
//! shows what a step's `none` or `[]` stands for, the whole rulebook is checked again with what was learnt.

use std::borrow::Cow;
use std::mem;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::code::no_effect::MaybeNoEffect;
use super::code::variables::Body;
use super::declare::declarations::Declarations;
use super::hints::suggester::Suggester;
use super::hints::wording::describe;
use super::names::{Definition, Meaning, Names, Namesakes, Scope, sees};
use super::types::annotation::Annotations;
use super::types::inferred::{Inferred, Task};
use super::types::{is_unknown, unknown};
use crate::base::limits::deeper;
use crate::base::{Code, Problem, Span, has_errors};
use crate::check::index::Recorder;
use crate::model::{Callable, ConstantId, Expr, KindId, RecordId, RuleId, Rulebook, Type};
use crate::syntax::ast;

/// The most times that anything is checked again. A type that still changes then, such as a list of itself, never
/// settles.
const MOST_TRIES: usize = 12;

pub struct Checker<'a> {
    pub book: Cow<'a, Rulebook>,
    pub names: &'a Names,
    /// `None` when checking a program, since all of its rulebook's types are known.
    pub declarations: Option<&'a Declarations<'a>>,
    pub recorder: Recorder<'a>,
    pub body: Body,
    /// The findings of the bodies that have been checked.
    pub findings: Findings,
    pub suggester: Suggester,
    /// The types learnt from assignments to variables that started as `none` or `[]`, by the span of the variable's
    /// name.
    pub refined: FxHashMap<Span, Type>,
    pub must_repeat: bool,
    /// The callables whose defaults are being checked, each with whether a default needs its body checked too.
    pub open_defaults: FxHashMap<Callable, bool>,
    /// For a record whose fields' types are all known and a pack that looks at it.
    pub holding_records: FxHashMap<(RecordId, usize), RuleFields>,
    started: FxHashSet<Task>,
    known: FxHashSet<Inferred>,
    guesses: FxHashMap<Inferred, Type>,
    guessed: IndexSet<Inferred>,
}

/// What `rule_fields` and `has_unknown_field` give for a record.
pub struct RuleFields {
    pub fields: Vec<(KindId, usize)>,
    pub has_unknown: bool,
}

#[derive(Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    /// Statements that do nothing, unless a function that they call does something.
    pub maybe_no_effect: Vec<MaybeNoEffect>,
    /// Types whose size is checked later, once every record is complete.
    pub maps: Vec<(Span, Type)>,
}

impl<'a> Checker<'a> {
    pub fn new(
        book: Cow<'a, Rulebook>,
        names: &'a Names,
        declarations: Option<&'a Declarations<'a>>,
        recorder: Recorder<'a>,
    ) -> Self {
        Self {
            recorder,
            book,
            names,
            declarations,
            body: Body::default(),
            findings: Findings::default(),
            suggester: Suggester::default(),
            refined: FxHashMap::default(),
            must_repeat: false,
            open_defaults: FxHashMap::default(),
            holding_records: FxHashMap::default(),
            started: FxHashSet::default(),
            known: FxHashSet::default(),
            guesses: FxHashMap::default(),
            guessed: IndexSet::new(),
        }
    }

    /// Checks every definition and rule, and repeats that until no inferred type changes.
    pub fn check_all(&mut self, declarations: &'a Declarations<'a>, had_errors: bool) {
        let mut unsettled = Vec::new();
        for _ in 0..MOST_TRIES {
            self.findings = Findings::default();
            self.suggester = Suggester::default();
            self.started.clear();
            self.guessed.clear();
            self.holding_records.clear();
            self.known.clone_from(&declarations.stated);
            self.must_repeat = false;
            (0..self.book.constants.len()).for_each(|id| self.run(Task::Constant(ConstantId(id))));
            self.settle_fields();
            declarations
                .callables()
                .for_each(|callable| self.run(Task::Body(callable)));
            self.rules(declarations);
            unsettled = self.revise_guesses();
            if unsettled.is_empty() && !self.must_repeat {
                break;
            }
        }
        // Report only the first: writing that type out usually settles the others.
        unsettled.truncate(1);
        if unsettled.is_empty() && !had_errors && !has_errors(&self.findings.problems) {
            unsettled.extend(
                self.guessed
                    .iter()
                    .filter(|inferred| is_unknown(&inferred.get(&self.book))),
            );
        }
        let circles = unsettled
            .into_iter()
            .map(|inferred| depends_on_itself(&self.book, inferred));
        self.findings.problems.extend(circles);
    }

    /// Updates the guesses, and gives those that were wrong.
    fn revise_guesses(&mut self) -> Vec<Inferred> {
        let mut wrong = Vec::new();
        for &inferred in &self.guessed {
            let (guess, found) = (
                self.guesses.entry(inferred).or_insert(Type::Unknown),
                inferred.get(&self.book),
            );
            // A right guess can expose an error that makes the type unknown. Keep the guess in that case.
            if *guess != found && (!is_unknown(&found) || *guess == Type::Unknown) {
                *guess = found;
                wrong.push(inferred);
            }
        }
        wrong
    }

    pub fn run(&mut self, task: Task) {
        let Some(declarations) = self.declarations else {
            return;
        };
        if self.started.insert(task) {
            deeper(|| match task {
                Task::Constant(id) => self.constant(declarations, id),
                Task::Defaults(callable) => self.defaults(declarations, callable),
                Task::Body(callable) => self.callable_body(declarations, callable),
            });
        }
    }

    pub fn type_of(&mut self, inferred: Inferred) -> Type {
        if self.declarations.is_some() && !self.known.contains(&inferred) {
            self.run(inferred.task());
            if !self.known.contains(&inferred) {
                self.guessed.insert(inferred);
                return self
                    .guesses
                    .get(&inferred)
                    .cloned()
                    .unwrap_or(Type::Unknown);
            }
        }
        inferred.get(&self.book)
    }

    pub fn stated(&self, inferred: Inferred) -> Option<Type> {
        self.declarations?
            .stated
            .contains(&inferred)
            .then(|| inferred.get(&self.book))
    }

    pub fn settle(&mut self, inferred: Inferred, ty: Type) {
        // A body that is checked a second time may change a type that others have read.
        self.must_repeat |= !self.known.insert(inferred) && inferred.get(&self.book) != ty;
        inferred.set(self.book.to_mut(), ty);
        if matches!(inferred, Inferred::Constant(_)) && !self.holding_records.is_empty() {
            self.holding_records.clear();
        }
    }

    /// Whether no field's type is only guessed.
    pub fn knows_fields(&self, record: RecordId) -> bool {
        let mut defaults = self.book[record].fields.iter().filter_map(|it| it.default);
        defaults.all(|default| self.known.contains(&Inferred::Constant(default)))
    }

    pub fn field_type(&mut self, record: RecordId, field: usize) -> Type {
        match self.book[record].fields[field].default {
            Some(default) => super::types::as_field(self.type_of(Inferred::Constant(default))),
            None => self.book[record].fields[field].ty.clone(),
        }
    }

    pub fn rating_type(&mut self, rule: RuleId, rating: usize) -> Type {
        match self.names.rating_default(rule, rating) {
            Some(default) => self.type_of(Inferred::Constant(default)),
            None => self.book[rule].ratings[rating].ty.clone(),
        }
    }

    /// Copies the types of defaults to their fields and ratings.
    pub fn settle_fields(&mut self) {
        for record in (0..self.book.records.len()).map(RecordId) {
            for field in 0..self.book[record].fields.len() {
                self.book.to_mut()[record].fields[field].ty = self.field_type(record, field);
            }
        }
        for &(rule, rating) in self.names.rating_defaults.keys() {
            self.book.to_mut()[rule].ratings[rating].ty = self.rating_type(rule, rating);
        }
    }

    /// Checks one body, and repeats that while its assignments reveal more about its variables' types.
    pub fn within<T>(
        &mut self,
        fresh: impl Fn() -> Body,
        mut check: impl FnMut(&mut Self) -> T,
    ) -> T {
        let outer = mem::replace(&mut self.body, fresh());
        let mut result = check(self);
        for _ in 1..MOST_TRIES {
            if !self.body.must_repeat {
                break;
            }
            self.body = fresh();
            result = check(self);
        }
        let mut found = mem::replace(&mut self.body, outer).findings;
        self.findings.problems.append(&mut found.problems);
        self.findings
            .maybe_no_effect
            .append(&mut found.maybe_no_effect);
        self.findings.maps.append(&mut found.maps);
        result
    }

    pub fn report(&mut self, problem: Problem) {
        self.body.findings.problems.push(problem);
    }

    /// Reports a problem, and gives a value of unknown type to use in place of the faulty one.
    pub fn fail(&mut self, problem: Problem) -> Expr {
        let span = problem
            .labels
            .first()
            .map(|label| label.span)
            .unwrap_or_default();
        self.report(problem);
        unknown(span)
    }

    pub fn sees(&self, origin: usize) -> bool {
        sees(&self.book, self.body.pack, origin)
    }

    pub fn find(&self, scope: Scope, name: &str) -> Option<Meaning> {
        self.names.find(&self.book, self.body.pack, scope, name)
    }

    pub fn position(&self, scope: Scope, name: &str) -> Option<usize> {
        self.names.position(&self.book, self.body.pack, scope, name)
    }

    pub fn nearest(
        &self,
        scopes: &[Scope],
        name: &str,
        is_wanted: impl Fn(&Definition) -> bool,
    ) -> Namesakes {
        self.names
            .nearest(&self.book, self.body.pack, scopes, name, is_wanted)
    }

    /// Whether the text being checked may be older than this member, field, parameter or step.
    pub fn is_late(&self, scope: Scope, at: usize) -> bool {
        self.names
            .is_late_for(&self.book, self.body.pack, scope, at)
    }

    pub fn describe(&self, ty: &Type) -> String {
        describe(&self.book, ty)
    }

    pub fn written_type(&mut self, ty: &ast::TypeName, span: Span) -> Type {
        let annotations = Annotations {
            book: &self.book,
            names: self.names,
            suggester: &self.suggester,
            recorder: self.recorder,
            pack: self.body.pack,
        };
        let ty = annotations.resolve(ty, &mut self.body.findings.problems);
        self.body.findings.maps.push((span, ty.clone()));
        ty
    }
}

fn depends_on_itself(book: &Rulebook, inferred: Inferred) -> Problem {
    let about = inferred.about(book);
    let name = &about.name;
    let help = match inferred {
        Inferred::Constant(_) => "Give it a value that doesn't lead back to it.".to_owned(),
        Inferred::Parameter(..) => format!("Say what it is, as in `{name}: number`."),
        Inferred::Result(Callable::Table(_)) => {
            "Say what it gives before the `{`, as in `-> number`.".to_owned()
        }
        Inferred::Result(_) => {
            "Give it a case that ends, or say what it gives before the `=`, as in `-> number`."
                .to_owned()
        }
        Inferred::Step(..) => format!(
            "Give it a case that ends, or say what it is, as in `step {name}: number = ...`."
        ),
    };
    Problem::error(
        Code::DependsOnItself,
        format!("`{name}` depends on itself, and nothing says what it is"),
    )
    .at(about.name_span, "")
    .help(help)
}
