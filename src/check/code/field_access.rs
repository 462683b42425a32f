//! The parts of a value: fields, steps, items, and what a table gives for a key.

use super::arguments::{Given, given};
use super::builtin::built_in_names;
use super::resolve::{Want, last_word};
use crate::base::wording::counted_or_no;
use crate::base::{Code, Help, Problem, Span};
use crate::check::checker::Checker;
use crate::check::hints::suggester::no_such_step;
use crate::check::index::{Expected, Symbol};
use crate::check::names::{Definition, Meaning, Scope};
use crate::check::types::inferred::Inferred;
use crate::check::types::{is_numeric, is_unknown, typed, unknown};
use crate::model::{Callable, Expr, ExprKind, ProcedureId, ROLL_PARTS, RecordId, TableId, Type};
use crate::syntax::ast;

/// A table's name, with its arguments if it has any.
pub struct TableUse<'w> {
    id: TableId,
    arguments: Vec<Given<'w>>,
    span: Span,
}

impl Checker<'_> {
    pub fn field(&mut self, whole: &ast::Expr, name: &ast::Name, span: Span) -> Expr {
        // `weapon.alice.heat`, unless `alice` is a field or a step.
        if let ast::ExprKind::Field(owner, prefix) = &whole.kind
            && self.is_pack(&prefix.text)
        {
            if let Some(named) = self.named(whole, Want::Record) {
                let whole = self.value_of(named, whole.span);
                return self.field_of(whole, name, span);
            }
            let owner = self.subject(owner);
            let scope = match owner.ty {
                Type::Record(id) => Some(Scope::Fields(id)),
                Type::Outcome(id) => Some(Scope::Steps(id)),
                _ => None,
            };
            if scope.is_some_and(|scope| self.nearest(&[scope], &prefix.text, |_| true).is_empty())
            {
                return self.field_of(owner, &prefix.dot(name), span);
            }
            let whole = self.field_of(owner, prefix, whole.span);
            return self.field_of(whole, name, span);
        }
        let whole = self.subject(whole);
        self.field_of(whole, name, span)
    }

    pub fn field_of(&mut self, whole: Expr, name: &ast::Name, span: Span) -> Expr {
        self.record_cursor(&name.text, || Expected::AfterDot(whole.ty.clone()));
        let (at, ty) = match whole.ty {
            Type::Record(record) => match self.position(Scope::Fields(record), &name.text) {
                Some(at) => {
                    self.recorder.symbol(name.span, Symbol::Field(record, at));
                    (at, self.field_type(record, at))
                }
                None => return self.unknown_field(record, name, span),
            },
            Type::Outcome(_) if name.text == "allowed" => {
                return typed(ExprKind::Allowed(Box::new(whole)), Type::Flag, span);
            }
            Type::Outcome(procedure) => match self.position(Scope::Steps(procedure), &name.text) {
                Some(at) => {
                    self.recorder.symbol(name.span, Symbol::Step(procedure, at));
                    (at, self.type_of(Inferred::Step(procedure, at)))
                }
                None => {
                    self.unknown_step(procedure, name);
                    return unknown(span);
                }
            },
            ref ty if is_numeric(ty) && ROLL_PARTS.contains(&&*name.text) => {
                let roll = self.with_dice(whole, &name.text, &Type::Roll);
                return self.part_of_roll(roll, &name.text, span);
            }
            _ => return self.has_no_fields(&whole, name, span),
        };
        typed(ExprKind::Field(Box::new(whole), at), ty, span)
    }

    pub fn unknown_field(&mut self, record: RecordId, name: &ast::Name, span: Span) -> Expr {
        if self.reports_tie(Scope::Fields(record), name) {
            return unknown(span);
        }
        let record_name = &self.book[record].about.name;
        if self.names.is_broken(record_name) {
            return unknown(span);
        }
        let message = format!("`{record_name}` has no field called `{}`", name.text);
        let problem = Problem::error(Code::UnknownField, message).at(name.span, "");
        let help = if let Some(hidden) = self.names.anywhere(Scope::Fields(record), &name.text) {
            Some(
                format!(
                    "The pack `{}` adds it, but this pack doesn't `use` that one.",
                    self.book.packs[hidden.pack].name
                )
                .into(),
            )
        } else if let Some(Meaning::Callable(Callable::Function(_))) =
            self.find(Scope::Words, &name.text)
        {
            Some(format!("To call the function, add brackets: `.{}()`.", name.text).into())
        } else {
            let fields = self.book[record]
                .fields
                .iter()
                .filter(|field| self.sees(field.about.pack));
            self.suggester.or_list(
                &name.text,
                "Its fields are",
                fields.map(|field| field.about.name.clone()),
            )
        };
        self.report(problem.maybe_help(help));
        unknown(span)
    }

    pub fn unknown_step(&mut self, id: ProcedureId, name: &ast::Name) {
        if self.reports_tie(Scope::Steps(id), name)
            || self.names.is_broken(&name.text)
            || self.names.is_broken(&self.book[id].about.name)
        {
            return;
        }
        let procedure = &self.book[id];
        let steps = procedure
            .steps
            .iter()
            .filter(|step| self.sees(step.about.pack));
        let mut problem = no_such_step(
            &self.suggester,
            &procedure.about.name,
            name,
            steps.map(|step| step.about.name.clone()),
        );
        let has_it = |other: &usize| {
            self.position(Scope::Steps(ProcedureId(*other)), &name.text)
                .is_some()
        };
        let addition = if self
            .position(Scope::Parameters(Callable::Procedure(id)), &name.text)
            .is_some()
        {
            Some(format!(
                "`{}` is a parameter: a rule can set it in `before {}`, and a caller that passes a `let` finds the changes there.",
                name.text, procedure.about.name
            ))
        } else {
            let other = problem
                .help
                .is_some()
                .then(|| (0..self.book.procedures.len()).find(has_it))
                .flatten();
            other.map(|other| {
                format!(
                    "There is a step `{}.{}`.",
                    self.book.procedures[other].about.name, name.text
                )
            })
        };
        if let (Some(help), Some(addition)) = (&mut problem.help, addition) {
            *help = format!(
                "{addition} {}",
                help.replace(
                    "Its steps",
                    &format!("The steps of `{}`", procedure.about.name)
                )
            );
        }
        self.report(problem);
    }

    fn has_no_fields(&mut self, whole: &Expr, name: &ast::Name, span: Span) -> Expr {
        if is_unknown(&whole.ty) {
            return unknown(span);
        }
        let (field, it) = (
            &name.text,
            self.spell(whole).unwrap_or_else(|| "...".to_owned()),
        );
        let is_function = built_in_names().any(|known| known == field)
            || matches!(self.find(Scope::Words, field), Some(Meaning::Callable(_)));
        let help = match &whole.ty {
            Type::List(item)
                if matches!(**item, Type::Record(_) | Type::Outcome(_)) && field != "count" =>
            {
                Some(format!(
                    "Pick one item, `{it}[1].{field}`, or take it from each: `[x.{field} for x in {it}]`."
                ))
            }
            _ if is_function => Some(format!("To call it, add brackets: `.{field}()`.")),
            Type::List(_) | Type::Held(_) if ["length", "len", "size"].contains(&&**field) => {
                Some(format!("Write `count({it})`."))
            }
            Type::Map(..) => Some(format!("Write `{it}[{field}]`.")),
            Type::Rule(_) => Some("To read a rating, write `rating(holder, Rule)`.".to_owned()),
            _ => None,
        };
        let help = help.map(Help::from).or_else(|| {
            let parts = ROLL_PARTS.into_iter().map(String::from);
            let is_roll = matches!(whole.ty, Type::Roll | Type::Dice);
            is_roll.then(|| self.suggester.or_list(field, "A roll has", parts))?
        });
        let message = format!("there is no `{field}` in {}", self.describe(&whole.ty));
        self.report(
            Problem::error(Code::UnknownField, message)
                .at(name.span, "")
                .maybe_help(help),
        );
        unknown(span)
    }

    pub fn index(&mut self, whole: &ast::Expr, keys: &[ast::Expr], span: Span) -> Expr {
        let can_be_indexed =
            |ty: &Type| matches!(ty, Type::List(_) | Type::Held(_) | Type::Map(..));
        if let Some(table) = self.table_use(whole, can_be_indexed) {
            return self.lookup(table, Some(keys), span);
        }
        let whole = self.subject(whole);
        let (whole, key, item) = match whole.ty.clone() {
            Type::Map(choice, item) => (whole, Type::Choice(choice), (*item).clone()),
            Type::List(_) | Type::Held(_) | Type::Roll => {
                let (list, item) = self.require_list(whole);
                (list, Type::Number, item)
            }
            _ => (
                self.unfit(&whole, "a list or a table"),
                Type::Unknown,
                Type::Unknown,
            ),
        };
        let [only] = keys else {
            let problem = Problem::error(
                Code::TableKey,
                format!("this takes 1 key, but has {}", keys.len()),
            )
            .at(span, "")
            .help("Only a grid takes two. For a list in a list, write `xs[1][2]`.");
            return if key == Type::Unknown {
                unknown(span)
            } else {
                self.fail(problem)
            };
        };
        let key = self.key(only, &key);
        typed(ExprKind::Index(Box::new(whole), Box::new(key)), item, span)
    }

    fn key(&mut self, written: &ast::Expr, ty: &Type) -> Expr {
        if matches!(written.kind, ast::ExprKind::None) {
            let problem = Problem::error(Code::TypeMismatch, "nothing is kept under `none`");
            return self.fail(problem.at(written.span, ""));
        }
        self.expect(written, ty)
    }

    /// Recognises a table's name, with or without arguments. A variable of that name wins only if `suits` accepts its
    /// type.
    pub fn table_use<'w>(
        &mut self,
        written: &'w ast::Expr,
        suits: impl Fn(&Type) -> bool,
    ) -> Option<TableUse<'w>> {
        let (callee, arguments) = match &written.kind {
            ast::ExprKind::Call(callee, arguments) => (&**callee, Some(arguments)),
            _ => (written, None),
        };
        let (written_name, name_span) = (self.written_name(callee), last_word(callee));
        let (name, receiver) = match (written_name.as_deref(), &callee.kind) {
            (Some(name), _) => (name, None),
            (None, ast::ExprKind::Field(receiver, name)) if arguments.is_some() => {
                (&*name.text, Some(&**receiver))
            }
            _ => return None,
        };
        // With brackets it could be a call instead, and without them a constant.
        let could_stand = |it: &Definition| match it.meaning {
            Meaning::Callable(Callable::Table(_)) => true,
            Meaning::Callable(_) => arguments.is_some(),
            _ => arguments.is_none(),
        };
        let [
            Definition {
                meaning: Meaning::Callable(Callable::Table(id)),
                ..
            },
        ] = self.nearest(&[Scope::Words], name, could_stand)[..]
        else {
            return None;
        };
        if arguments.is_none()
            && self
                .variable(name)
                .is_some_and(|var| suits(&self.variable_type(var)))
        {
            return None;
        }
        self.recorder
            .meaning(name_span, Meaning::Callable(Callable::Table(id)));
        let arguments = given(receiver, arguments.map_or(&[], |arguments| arguments));
        Some(TableUse {
            id,
            arguments,
            span: written.span,
        })
    }

    pub fn table_rolls(&self, id: TableId) -> bool {
        match self.declarations {
            Some(declarations) => declarations.tables[id.0]
                .current()
                .table()
                .is_some_and(|table| table.die.is_some()),
            None => self.book[id].die.is_some(),
        }
    }

    /// Without keys, the table is rolled.
    pub fn lookup(&mut self, table: TableUse, keys: Option<&[ast::Expr]>, span: Span) -> Expr {
        let TableUse { id, .. } = table;
        let arguments = self.arguments(Callable::Table(id), &table.arguments, table.span);
        let (types, about) = (self.book[id].keys.clone(), self.book[id].about.clone());
        let name = &about.name;
        let form = if types.len() == 1 {
            "..."
        } else {
            "row, column"
        };
        let message = match keys {
            None if !self.table_rolls(id) => Some(format!("the table `{name}` has no die to roll")),
            Some(keys) if keys.len() != types.len() => Some(format!(
                "the table `{name}` takes {}, but this gives {}",
                counted_or_no(types.len(), "key"),
                keys.len()
            )),
            _ => None,
        };
        let is_right = message.is_none();
        if let Some(message) = message {
            let problem = Problem::error(Code::TableKey, message)
                .at(span, "")
                .at(about.name_span, "the table");
            self.report(problem.help(format!("Look it up with `{name}[{form}]`.")));
        }
        let keys = keys
            .filter(|_| is_right)
            .unwrap_or_default()
            .iter()
            .zip(&types);
        let keys = keys.map(|(key, ty)| self.expect(key, ty)).collect();
        let ty = self.type_of(Inferred::Result(Callable::Table(id)));
        typed(
            ExprKind::Lookup {
                table: id,
                arguments,
                keys,
            },
            ty,
            span,
        )
    }
}
