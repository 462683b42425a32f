//! Warnings for a copy that is made on the spot and then changed, by a call, a loop or `pass_round`.
//! A function makes such a copy of each of its arguments.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Copies;
use super::body::{Body, Setting};
use super::sources::Source;
use crate::base::{Code, Problem, Span};
use crate::model::{
    Call, ChangeKind, ConstantId, Expr, ExprKind, RecordId, Stmt, StmtKind, Type, Use, Var,
    statements, unconverted,
};
use crate::syntax::spelled;

/// What a copy was made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Original {
    Entry(ConstantId),
    Variable(Var),
}

/// Where each field of each original is last read.
type LastReads = FxHashMap<(Original, RecordId, usize), Span>;

pub fn check(body: &Body<'_>, found: &mut Copies) {
    for statement in statements(body.block) {
        if let StmtKind::For {
            item,
            list,
            body: turn,
        } = &statement.kind
            && let Some((copy, source)) = unnoticed_copy(body, list)
            && let Some(change) =
                statements(turn).find(|line| changes(body, line, Var::Local(*item)))
        {
            found
                .warnings
                .push(picked_copies(body, copy, source, change.span));
        }
    }
    let last_reads = last_reads(body);
    for used in body.uses() {
        match used {
            Use::Call(call) => {
                for (parameter, argument) in call.arguments {
                    let passed = Passed {
                        body,
                        call,
                        parameter: *parameter,
                        argument,
                        last_reads: &last_reads,
                    };
                    passed.check(found);
                    found.warnings.extend(passed.dropped_by_function());
                }
            }
            Use::Change(change) if change.kind == ChangeKind::PassRound => {
                if let Some((copy, source)) = unnoticed_copy(body, change.target) {
                    found
                        .warnings
                        .push(picked_copies(body, copy, source, copy.span));
                }
            }
            _ => {}
        }
    }
}

/// The parts of a value that are made on the spot.
fn made(records: &Expr) -> impl Iterator<Item = &Expr> {
    let holders = records.holders().into_iter();
    holders.filter(|holder| holder.root().is_none() && holder.ty.is_passed_in_place())
}

/// A part of the value that looks as if it only picked stored records, but copies them.
fn unnoticed_copy<'a>(body: &Body<'a>, records: &'a Expr) -> Option<(&'a Expr, Source<'a>)> {
    made(records).find_map(|copy| Some((copy, *body.plain_sources(copy).first()?)))
}

/// Whether the statement changes the item, itself or through a call.
fn changes(body: &Body<'_>, statement: &Stmt, item: Var) -> bool {
    let has_item = |records: &Expr| {
        records
            .holders()
            .iter()
            .any(|holder| holder.root() == Some(item))
    };
    statement.uses().any(|found| match found {
        Use::Read(_) => false,
        Use::Change(change) => change.kind != ChangeKind::Script && has_item(change.target),
        Use::Call(call) => call.arguments.iter().any(|(parameter, argument)| {
            has_item(argument) && !body.changed_fields(call, *parameter).is_empty()
        }),
    })
}

fn last_reads(body: &Body<'_>) -> LastReads {
    let mut last_reads = LastReads::default();
    let mut read = |records: &Expr, record: RecordId, field: usize, span: Span| {
        let originals = match unconverted(records).kind {
            ExprKind::Constant(id) => vec![Original::Entry(id)],
            _ => body
                .owners(records)
                .into_iter()
                .map(Original::Variable)
                .collect(),
        };
        for original in originals {
            let last = last_reads.entry((original, record, field)).or_insert(span);
            *last = span.max(*last);
        }
    };
    for expr in body.expressions() {
        if let ExprKind::Field(whole, field) = &expr.kind
            && let Type::Record(record) = whole.ty
        {
            read(whole, record, *field, expr.span);
        }
    }
    for shown in &body.results {
        if let Some(record) = record_in(&shown.ty) {
            (0..body.book[record].fields.len())
                .for_each(|field| read(shown, record, field, shown.span));
        }
    }
    last_reads
}

fn record_in(ty: &Type) -> Option<RecordId> {
    match ty {
        Type::Record(record) => Some(*record),
        Type::List(item) => record_in(item),
        _ => None,
    }
}

/// One argument of a call.
struct Passed<'a, 'b> {
    body: &'b Body<'a>,
    call: Call<'a>,
    parameter: usize,
    argument: &'a Expr,
    last_reads: &'b LastReads,
}

impl Passed<'_, '_> {
    fn check(&self, found: &mut Copies) {
        let body = self.body;
        let is_program = matches!(body.setting, Setting::Program { .. });
        let cell = std::cell::OnceCell::new();
        let fields = || cell.get_or_init(|| body.changed_fields(self.call, self.parameter));
        for copy in made(self.argument) {
            let sources = body.sources(copy);
            let plain = sources.iter().find(|source| !source.is_altered);
            let (warning, is_due) = match (plain, sources.first(), entry_of(copy)) {
                (Some(source), ..) if !fields().is_empty() => {
                    (picked_copies(body, copy, *source, self.callee_span()), true)
                }
                (None, Some(source), _)
                    if !matches!(body.setting, Setting::Example) && !fields().is_empty() =>
                {
                    (
                        self.changed_copy(copy, *source),
                        self.is_missed(source.stored, fields()),
                    )
                }
                (.., Some(entry))
                    if is_program
                        && self.is_read_later(Original::Entry(entry))
                        && let Some(read) = self.later_read(Original::Entry(entry), fields()) =>
                {
                    (self.fresh_entry(copy, entry, read), true)
                }
                _ => continue,
            };
            found
                .passed
                .push((copy.span, (!is_due).then(|| warning.clone())));
            found.warnings.extend(is_due.then_some(warning));
        }
    }

    /// Whether anyone could look for a change to these fields in the stored records, once the call is over.
    fn is_missed(&self, stored: &Expr, fields: &FxHashSet<usize>) -> bool {
        self.body.owners(stored).into_iter().any(|owner| {
            self.body.outlives(owner)
                || self.later_read(Original::Variable(owner), fields).is_some()
        })
    }

    fn dropped_by_function(&self) -> Option<Problem> {
        let fields = self.body.dropped_fields(self.call, self.parameter);
        let mut stored = self
            .argument
            .holders()
            .into_iter()
            .filter(|_| !fields.is_empty());
        let stored = stored.find(|stored| self.is_missed(stored, &fields))?;
        let name = self.body.spell(stored);
        let function = &self.body.book.callable(self.call.callee).0.name;
        let help = format!(
            "A function changes nothing outside itself. To keep what happens, make `{function}` a procedure. If it is only a trial, pass `{name}()`."
        );
        Some(self.warning(stored, &name).help(help))
    }

    /// Much quicker than asking what the call changes.
    fn is_read_later(&self, original: Original) -> bool {
        let Some(record) = record_in(&self.argument.ty) else {
            return false;
        };
        let fields = (0..self.body.book[record].fields.len()).collect();
        self.later_read(original, &fields).is_some()
    }

    /// Where the code, after this call, looks for one of these fields in the original.
    fn later_read(&self, original: Original, fields: &FxHashSet<usize>) -> Option<Span> {
        let record = record_in(&self.argument.ty)?;
        let reads = fields
            .iter()
            .filter_map(|&field| self.last_reads.get(&(original, record, field)));
        reads
            .copied()
            .filter(|read| read.start >= self.call.expr.span.end)
            .min()
    }

    /// The call up to this argument.
    fn callee_span(&self) -> Span {
        let whole = self.call.expr.span;
        match whole.start < self.argument.span.start {
            true => Span {
                end: self.argument.span.start,
                ..whole
            },
            false => whole,
        }
    }

    fn warning(&self, copy: &Expr, name: &str) -> Problem {
        let callee = &self.body.book.callable(self.call.callee).0.name;
        let message =
            format!("`{callee}` gets a copy of `{name}`, so `{name}` itself stays as it was");
        Problem::warning(Code::ChangedCopy, message).at(copy.span, "this is a copy")
    }

    fn changed_copy(&self, copy: &Expr, source: Source<'_>) -> Problem {
        let name = self.body.spell(source.stored);
        let change = match source.stored.ty {
            Type::List(_) => format!("`for x in {name} {{ x.field = ... }}`"),
            _ => format!("`{name} gains ...` or `{name}.field = ...`"),
        };
        let help = format!(
            "To keep what happens to it, change it first, with {change}, and pass `{name}` itself."
        );
        self.warning(copy, &name).help(help)
    }

    fn fresh_entry(&self, copy: &Expr, entry: ConstantId, read: Span) -> Problem {
        let name = spelled(&self.body.book[entry].about.name);
        self.warning(copy, &name)
            .at(read, "and this a fresh one")
            .help(format!(
                "Start with `let mine = {name}`, and write `mine` in both places."
            ))
    }
}

/// The entry that a value is, perhaps with changes.
fn entry_of(mut value: &Expr) -> Option<ConstantId> {
    while let ExprKind::Record {
        base: Some(inner), ..
    }
    | ExprKind::With { subject: inner, .. } = &value.kind
    {
        value = inner;
    }
    match (&unconverted(value).kind, &value.ty) {
        (ExprKind::Constant(id), Type::Record(_)) => Some(*id),
        _ => None,
    }
}

fn picked_copies(body: &Body<'_>, copy: &Expr, source: Source<'_>, change: Span) -> Problem {
    let maker = match (source.function, &copy.kind) {
        (Some(function), ExprKind::Call(..)) => {
            format!("`{}` gives", body.book.callable(function).0.name)
        }
        _ => "this list holds".to_owned(),
    };
    let mut whole = source.stored;
    while let ExprKind::Index(list, _) = &whole.kind {
        whole = list;
    }
    let name = body.spell(whole);
    let (what, label, help) = match copy.ty {
        Type::List(_) => (
            "copies of the records",
            "these are copies",
            "Pick the records right here: `for x in xs if ...`, or `[x for x in xs if ...]`. To name them, write `let picked be ...`.",
        ),
        _ => (
            "a copy of the record",
            "this is a copy",
            "Pick the record right here, as in `first([x for x in xs if ... by ...])`. To name it, write `let picked be ...`.",
        ),
    };
    let problem = Problem::warning(
        Code::ChangedCopy,
        format!("{maker} {what}, so `{name}` stays as it was"),
    )
    .at(copy.span, label)
    .help(help);
    match change == copy.span {
        true => problem,
        false => problem.at(change, "this does not reach the original"),
    }
}
