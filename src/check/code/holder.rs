//! Who holds a handler's rule: a parameter, a record inside one, or each item of a list.

use crate::base::wording::listed;
use crate::base::{Code, Fix, Help, Problem, Span};
use crate::check::checker::{Checker, RuleFields};
use crate::check::hints::wording::article;
use crate::check::index::Expected;
use crate::check::names::Scope;
use crate::check::types::inferred::Inferred;
use crate::check::types::{ANY, is_unknown, typed, unknown};
use crate::model::{
    Callable, Declared, Expr, ExprKind, Handler, KindId, ProcedureId, RecordId, RuleId, Type, Var,
};
use crate::syntax::ast::{self, Holder};

impl Checker<'_> {
    /// A handler's `holder` and `among`.
    pub fn holder(
        &mut self,
        id: RuleId,
        procedure: ProcedureId,
        written: &ast::Handler,
    ) -> (Option<Expr>, Option<(usize, Expr)>) {
        let Some(kind) = self.book[id].kind else {
            self.refuse_holder(written);
            return (None, None);
        };
        let (holder, among) = match &written.holder {
            None => (self.holding_parameter(kind, procedure, written, None), None),
            Some(Holder::Parameter(name)) => {
                let scope = Scope::Parameters(Callable::Procedure(procedure));
                self.record_cursor(&name.text, || Expected::NameIn(scope));
                if let Some(at) = self.position(scope, &name.text) {
                    self.record_variable(name.span, Var::Parameter(at));
                }
                let holder = self.holding_parameter(kind, procedure, written, Some(name));
                (holder, None)
            }
            Some(Holder::Inside(path)) => {
                let part = self.expr(path, ANY);
                (
                    self.inner_holder(kind, procedure, written, &part, None),
                    None,
                )
            }
            Some(Holder::Each { item, list }) => {
                let (local, list) = self.open_loop(item, list);
                let ty = self.body.locals[local].ty.clone();
                let item = typed(ExprKind::Var(Var::Local(local)), ty, item.span);
                let holder = self.inner_holder(kind, procedure, written, &list, Some(item));
                (holder, Some((local, list)))
            }
        };
        (Some(holder.unwrap_or(unknown(written.header))), among)
    }

    fn refuse_holder(&mut self, written: &ast::Handler) {
        let Some(holder) = &written.holder else {
            return;
        };
        let message = "a plain `rule` is always active, so nothing holds it";
        let problem = Problem::error(Code::NoHolder, message)
            .at(holder.span(), "")
            .help("Leave out the `as`, and say when it applies with `when`.");
        self.report(problem);
        if let Holder::Each { item, list } = holder {
            self.open_loop(item, list);
        }
    }

    /// Reports a `once per round` that has no record to keep its mark.
    pub fn check_once(&mut self, id: RuleId, handler: &Handler, written: &ast::Handler) {
        let Some(once) = written.once.filter(|_| handler.holding_record().is_none()) else {
            return;
        };
        let cause = match &handler.holder {
            Some(holder) if holder.ty == Type::Unknown => return,
            Some(holder) => format!("`{}` is not one", self.spell(holder).unwrap_or_default()),
            None => "nothing holds a plain `rule`".to_owned(),
        };
        let help = match self.book[id].kind {
            Some(_) => "Give the rule to a record, and name that with `as`.",
            None => "Start the rule with a kind, and give it to each record that may use it.",
        };
        let message =
            format!("`once per round` counts for the record that holds the rule, but {cause}");
        self.report(
            Problem::error(Code::NoHolder, message)
                .at(once, "")
                .help(help),
        );
    }

    /// Where a value keeps rules of a kind. The error says whether it is sure to keep none, despite earlier errors.
    fn rules_in(&mut self, value: Expr, kind: KindId) -> Result<Expr, bool> {
        let Type::Record(record) = value.ty else {
            let is_sure = !is_unknown(&value.ty);
            return (value.ty.held_kind() == Some(kind))
                .then_some(value)
                .ok_or(is_sure);
        };
        let field = self.field_for_kind(record, kind)?;
        let (ty, span) = (self.field_type(record, field), value.span);
        Ok(typed(ExprKind::Field(Box::new(value), field), ty, span))
    }

    /// As `rules_in`. Each handler asks this of each parameter, so the answers are kept.
    fn field_for_kind(&mut self, record: RecordId, kind: KindId) -> Result<usize, bool> {
        let find = |fields: &[(KindId, usize)]| {
            let found = fields.iter().find(|(held, _)| *held == kind);
            found.map(|&(_, field)| field)
        };
        let key = (record, self.body.pack);
        if !self.holding_records.contains_key(&key) {
            let fields = self.rule_fields(record);
            if !self.knows_fields(record) {
                return find(&fields).ok_or_else(|| !self.has_unknown_field(record));
            }
            let has_unknown = self.has_unknown_field(record);
            self.holding_records.insert(
                key,
                RuleFields {
                    fields,
                    has_unknown,
                },
            );
        }
        let known = &self.holding_records[&key];
        find(&known.fields).ok_or(!known.has_unknown)
    }

    /// The holder at `path`, or in the `item` that goes through it.
    fn inner_holder(
        &mut self,
        kind: KindId,
        procedure: ProcedureId,
        written: &ast::Handler,
        path: &Expr,
        item: Option<Expr>,
    ) -> Option<Expr> {
        if path.walk().any(|part| is_unknown(&part.ty)) {
            return None;
        }
        let is_by_fields = path.walk().all(|part| match &part.kind {
            ExprKind::Field(whole, _) => matches!(whole.ty, Type::Record(_)),
            other => matches!(other, ExprKind::Var(Var::Parameter(_))),
        });
        let (name, one) = (self.spell(path).unwrap_or_default(), self.one_of(kind));
        let message = match item {
            Some(item) if !matches!(item.ty, Type::Record(_)) => {
                "`as ... in` goes through a list of records".to_owned()
            }
            _ if !is_by_fields => "`as` takes a parameter, or a field inside one".to_owned(),
            _ => {
                let whose = if item.is_some() { "the items of " } else { "" };
                match self.rules_in(item.unwrap_or_else(|| path.clone()), kind) {
                    Ok(holder) => return Some(holder),
                    Err(false) => return None,
                    Err(true) => format!("{whose}`{name}` can't hold {one}"),
                }
            }
        };
        let help = self.ways_to_hold(kind, procedure, written, &[]);
        let problem = Problem::error(Code::NoHolder, message).at(path.span, "");
        self.report(problem.maybe_help(help));
        None
    }

    /// The parameter that is `named`, or else the only one that could hold a rule of this kind.
    fn holding_parameter(
        &mut self,
        kind: KindId,
        id: ProcedureId,
        written: &ast::Handler,
        named: Option<&ast::Name>,
    ) -> Option<Expr> {
        let span = named.map_or(written.header, |name| name.span);
        let (mut names, mut holders, mut is_sure) = (Vec::new(), Vec::new(), true);
        for at in 0..self.book[id].signature.parameters.len() {
            if !self.sees(self.book[id].signature.parameters[at].about.pack) {
                continue;
            }
            let ty = self.type_of(Inferred::Parameter(Callable::Procedure(id), at));
            match self.rules_in(typed(ExprKind::Var(Var::Parameter(at)), ty, span), kind) {
                Ok(holder) => {
                    let about = &self.book[id].signature.parameters[at].about;
                    names.push(self.book.name_in(self.body.pack, about).into_owned());
                    holders.push(holder);
                }
                Err(is_known) => is_sure &= is_known,
            }
        }
        let chosen = match named {
            Some(named) => names.iter().position(|name| *name == named.text),
            None => self.only_holder(id, &holders),
        };
        if chosen.is_none() && is_sure {
            self.report(self.holder_problem(kind, id, named, written, &names));
        }
        Some(holders.swap_remove(chosen?))
    }

    /// The one that could hold the rule. A late parameter or field counts only if nothing else could.
    fn only_holder(&self, id: ProcedureId, holders: &[Expr]) -> Option<usize> {
        let is_late = |part: &Expr| match &part.kind {
            ExprKind::Field(whole, at) if let Type::Record(record) = whole.ty => {
                self.is_late(Scope::Fields(record), *at)
            }
            ExprKind::Var(Var::Parameter(at)) => {
                self.is_late(Scope::Parameters(Callable::Procedure(id)), *at)
            }
            _ => false,
        };
        let older: Vec<usize> = (0..holders.len())
            .filter(|&at| !holders[at].walk().any(is_late))
            .collect();
        match older[..] {
            [only] => Some(only),
            _ => (holders.len() == 1).then_some(0),
        }
    }

    fn one_of(&self, kind: KindId) -> String {
        article(&format!("`{}`", self.book[kind].about.name))
    }

    /// Advice that lists each `as` that would work: for these parameters, and for records at any depth.
    fn ways_to_hold(
        &self,
        kind: KindId,
        id: ProcedureId,
        written: &ast::Handler,
        parameters: &[String],
    ) -> Option<Help> {
        let is_seen = |about: &Declared| self.sees(about.pack);
        let could_hold = |record: RecordId| {
            let mut fields = self.book[record].fields.iter();
            fields.any(|field| field.ty.held_kind() == Some(kind) && is_seen(&field.about))
        };
        let mut inner = self.book.ways_to_holders(id, is_seen, could_hold);
        inner.retain(|way| !parameters.contains(way));
        let ways = parameters.iter().chain(&inner);
        let forms: Vec<String> = ways.clone().map(|way| format!("as {way}")).collect();
        let fixes = ways.map(|way| naming_holder(written, way));
        (!forms.is_empty())
            .then(|| Help::from(format!("Write {}.", listed(&forms, "or"))).with(fixes))
    }

    fn holder_problem(
        &self,
        kind: KindId,
        id: ProcedureId,
        named: Option<&ast::Name>,
        written: &ast::Handler,
        holders: &[String],
    ) -> Problem {
        let (attached_to, header) = (written.procedure.span, written.header);
        let (procedure, one) = (&self.book[id].about, self.one_of(kind));
        let name = &procedure.name;
        match (named, self.ways_to_hold(kind, id, written, holders)) {
            (_, None) => Problem::error(Code::NoHolder, format!("nothing in `{name}` could hold {one}"))
                .at(attached_to, "so this would never run")
                .at(procedure.name_span, format!("no parameter has a field for {one}, or is one"))
                .help("Attach it to a procedure that is given the holder, or make it a plain `rule` with a `when`."),
            (Some(named), Some(ways)) => {
                let message = match self.position(Scope::Parameters(Callable::Procedure(id)), &named.text) {
                    Some(_) => format!("`{}` can't hold {one}", named.text),
                    None => format!("`{name}` has no parameter called `{}`", named.text),
                };
                Problem::error(Code::NoHolder, message).at(named.span, "").help(ways)
            }
            (None, Some(ways)) if holders.is_empty() => {
                Problem::error(Code::NoHolder, format!("in `{name}`, only a record inside a parameter could hold {one}"))
                    .at(header, "which is meant?")
                    .help(ways)
            }
            (None, Some(_)) => {
                let forms: Vec<String> = holders.iter().map(|holder| format!("as {holder}")).collect();
                let help = Help::from(format!("Add {}, before any `when`.", listed(&forms, "or")));
                let kind = &self.book[kind].about.name;
                Problem::error(Code::AmbiguousHolder, format!("in `{name}`, {} could hold this {kind}", listed(holders, "or")))
                    .at(header, "whose is meant?")
                    .help(help.with(holders.iter().map(|holder| naming_holder(written, holder))))
            }
        }
    }
}

/// Gives a handler `as way`, in place of any `as` that it has.
fn naming_holder(written: &ast::Handler, way: &str) -> Fix {
    let title = format!("Write `as {way}`");
    let point = match &written.timing {
        ast::Timing::On(step) | ast::Timing::InsteadOf(step) => step.span,
        ast::Timing::Before | ast::Timing::After => written.procedure.span,
    };
    match &written.holder {
        Some(holder) => Fix::replace(title, holder.span(), way),
        None => {
            let start = point.end;
            Fix::replace(title, Span { start, ..point }, format!(" as {way}"))
        }
    }
}
