//! The warning for a `let` that is changed and then never read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Copies;
use super::body::{Body, Setting};
use super::sources::offer_be;
use crate::base::{Code, Problem, Span};
use crate::model::{Block, Call, Change, ChangeKind, Expr, ExprKind, Stmt, StmtKind, Use, Var};

/// One local made by a `let`. Times count the statements met, in the order of the text.
struct LocalCopy<'a> {
    made: usize,
    span: Span,
    value: &'a Expr,
    /// The stored record that it is a plain copy of.
    original: Option<&'a Expr>,
    /// Whether a statement has changed it. A call that is given it after that is meant to work on a variant.
    is_adjusted: bool,
    last_read: usize,
    /// The first change that nothing has read since.
    unread: Option<Span>,
}

struct CopyTracker<'a, 'b> {
    body: &'b Body<'a>,
    time: usize,
    copies: FxHashMap<usize, LocalCopy<'a>>,
    /// When each variable, copy or not, was last read.
    last_reads: FxHashMap<Var, usize>,
    /// The locals changed so far, in order.
    changed: Vec<usize>,
}

pub fn check(body: &Body<'_>, found: &mut Copies) {
    let mut tracker = CopyTracker {
        body,
        time: 0,
        copies: FxHashMap::default(),
        last_reads: FxHashMap::default(),
        changed: Vec::new(),
    };
    tracker.block(body.block);
    for &result in &body.results {
        tracker.time += 1;
        tracker.read(result.uses());
        tracker.calls(&[result], None);
    }
    tracker.report(found);
}

/// Whether the writer may think that this change reaches the original. Nobody expects that of `copy = ...`, and a
/// Rhai block may be reading what it changes.
fn is_in_place(change: Change<'_>) -> bool {
    match change.kind {
        ChangeKind::Assign => !change.is_of_whole(),
        ChangeKind::Grant | ChangeKind::PassRound => true,
        ChangeKind::Script => false,
    }
}

impl<'a> CopyTracker<'a, '_> {
    fn block(&mut self, block: &'a Block) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &'a Stmt) {
        self.time += 1;
        let (span, (values, blocks)) = (statement.span, statement.children());
        match &statement.kind {
            StmtKind::For { list: records, .. } | StmtKind::Alias(_, records)
                if records.ty.is_passed_in_place() =>
            {
                // The records themselves are read only where their new name is.
                let holders = records.holders().into_iter();
                let named: Vec<Var> = holders.filter_map(Expr::root).collect();
                self.read(
                    records
                        .uses()
                        .filter(|used| used.variable().is_none_or(|var| !named.contains(&var))),
                );
                blocks.into_iter().for_each(|body| self.repeat(None, body));
            }
            StmtKind::For { list, body, .. } => {
                self.read(list.uses());
                self.repeat(None, body);
            }
            StmtKind::While { condition, body } => self.repeat(Some(condition), body),
            kind => {
                let read_before = self.last_reads_of(statement.uses());
                for found in statement.uses() {
                    match found {
                        Use::Change(change) if is_in_place(change) => {
                            self.adjust(change.target, span)
                        }
                        other => self.read([other]),
                    }
                }
                self.calls(
                    &values,
                    matches!(kind, StmtKind::Expr(_)).then_some(&read_before),
                );
                if let StmtKind::Let(local, value) = kind {
                    self.declare(*local, value, span);
                }
                blocks.into_iter().for_each(|block| self.block(block));
            }
        }
    }

    fn declare(&mut self, local: usize, value: &'a Expr, span: Span) {
        let copy = LocalCopy {
            made: self.time,
            span,
            value,
            original: self
                .body
                .plain_sources(value)
                .first()
                .map(|source| source.stored),
            is_adjusted: false,
            last_read: 0,
            unread: None,
        };
        self.copies.insert(local, copy);
    }

    /// A change late in a loop is read by what stands earlier in it.
    fn repeat(&mut self, condition: Option<&Expr>, body: &'a Block) {
        self.time += 1;
        let (start, changed_before) = (self.time, self.changed.len());
        self.read(condition.into_iter().flat_map(Expr::uses));
        self.block(body);
        for local in &self.changed[changed_before..] {
            if let Some(copy) = self
                .copies
                .get_mut(local)
                .filter(|copy| copy.made < start && copy.last_read >= start)
            {
                copy.unread = None;
            }
        }
    }

    /// The copies among some variables.
    fn copies_in(&self, variables: Vec<Var>) -> Vec<usize> {
        let copy = |var| match var {
            Var::Local(local) if self.copies.contains_key(&local) => Some(local),
            _ => None,
        };
        variables.into_iter().filter_map(copy).collect()
    }

    fn last_reads_of<'u>(&self, uses: impl Iterator<Item = Use<'u>>) -> FxHashMap<usize, usize> {
        let copies = self.copies_in(self.body.owners_of(uses.filter_map(Use::variable)));
        copies
            .into_iter()
            .map(|local| (local, self.copies[&local].last_read))
            .collect()
    }

    fn change(&mut self, local: usize, span: Span) -> &mut LocalCopy<'a> {
        self.changed.push(local);
        let copy = self
            .copies
            .get_mut(&local)
            .expect("only copies are followed");
        copy.unread = copy.unread.or(Some(span));
        copy
    }

    fn adjust(&mut self, target: &Expr, span: Span) {
        for local in self.copies_in(self.body.owners(target)) {
            self.change(local, span).is_adjusted = true;
        }
    }

    /// Notes the changes that calls in these values make to plain copies. Where the calls' results are dropped, being
    /// passed is no read, and `read_before` has each copy's last real one.
    fn calls(&mut self, values: &[&'a Expr], read_before: Option<&FxHashMap<usize, usize>>) {
        for call in values
            .iter()
            .flat_map(|value| value.uses())
            .filter_map(Use::call)
        {
            for (parameter, argument) in call.arguments {
                for local in self.copies_in(self.body.owners(argument)) {
                    let copy = &self.copies[&local];
                    if copy.original.is_none()
                        || copy.is_adjusted
                        || self.body.changed_fields(call, *parameter).is_empty()
                        || self.is_read_after(call, local, values)
                    {
                        continue;
                    }
                    let copy = self.change(local, call.expr.span);
                    if let Some(&earlier) = read_before.and_then(|reads| reads.get(&local)) {
                        copy.last_read = earlier;
                    }
                }
            }
        }
    }

    fn is_read_after(&self, call: Call<'_>, local: usize, values: &[&Expr]) -> bool {
        let parts = values.iter().flat_map(|value| value.walk());
        let mut later = parts.filter(|part| part.span.start >= call.expr.span.end);
        later.any(|part| matches!(part.kind, ExprKind::Var(var) if self.body.owners_of([var]).contains(&Var::Local(local))))
    }

    /// Counts each of these uses as a read.
    fn read<'u>(&mut self, uses: impl IntoIterator<Item = Use<'u>>) {
        for var in self
            .body
            .owners_of(uses.into_iter().filter_map(Use::variable))
        {
            self.last_reads.insert(var, self.time);
            if let Var::Local(local) = var
                && let Some(copy) = self.copies.get_mut(&local)
            {
                (copy.last_read, copy.unread) = (self.time, None);
            }
        }
    }

    /// A program shows what happens to its own variables, so a change to one is lost only if it was meant for another
    /// record. `let b = a` may just make a second of the same, unless `a` is then looked at.
    fn may_be_meant(&self, copy: &LocalCopy<'_>) -> bool {
        let since = copy.last_read.max(copy.made);
        let is_looked_at = |var| {
            self.body.outlives(var) || self.last_reads.get(&var).is_some_and(|&time| time > since)
        };
        match copy.value.kind {
            _ if copy.original.is_none() => true,
            ExprKind::Var(var) => self.body.owners_of([var]) == [var] && !is_looked_at(var),
            _ => false,
        }
    }

    fn report(self, found: &mut Copies) {
        let (kept, lasts): (FxHashSet<usize>, bool) = match self.body.setting {
            Setting::Program { kept, lasts } => (kept.iter().copied().collect(), lasts),
            _ => Default::default(),
        };
        let is_program = matches!(self.body.setting, Setting::Program { .. });
        for (&local, copy) in &self.copies {
            let Some(change) = copy.unread else { continue };
            let is_shown = kept.contains(&local) || is_program && !copy.is_adjusted;
            if lasts && kept.contains(&local) || is_shown && self.may_be_meant(copy) {
                continue;
            }
            let name = &self.body.locals[local].name;
            let help = match copy.original {
                Some(_) => offer_be(name, copy.value, copy.span),
                None => "To change the original, name the original here.".into(),
            };
            let message = format!("`{name}` is a copy, and nothing reads it after this change");
            let problem = Problem::warning(Code::UnreadCopy, message)
                .at(change, "this changes only the copy")
                .at(copy.span, "`let` makes a copy");
            found.warnings.push(problem.help(help));
            found.named.push(local);
        }
    }
}
