//! Where a call's arguments can hold a rule, and their text with it and without it.

use crate::model::{Expr, ExprKind, Handler, KindId, Procedure, Rule, Rulebook, Type, Var};

/// A parameter, and the fields that lead from it to what holds the rule.
#[derive(Clone, PartialEq)]
pub(super) struct Holder {
    pub parameter: usize,
    fields: Vec<usize>,
}

impl Holder {
    pub fn whole(parameter: usize) -> Self {
        let fields = Vec::new();
        Self { parameter, fields }
    }

    /// Those that the rule's handlers name come first.
    pub fn all(book: &Rulebook, procedure: &Procedure, rule: &Rule, kind: KindId) -> Vec<Self> {
        let parameters = &procedure.signature.parameters;
        let named = rule.handlers.iter().filter_map(|handler| {
            let (at, fields) = path_of(handler)?;
            let theirs = &book[handler.procedure].signature.parameters[at];
            let alike = || (0..parameters.len()).filter(|&at| parameters[at].ty == theirs.ty);
            let parameter = alike()
                .find(|&at| parameters[at].about.name == theirs.about.name)
                .or_else(|| alike().next().filter(|_| !fields.is_empty()))?;
            Some(Self { parameter, fields })
        });
        let able = (0..parameters.len()).filter(|&at| can_hold(book, &parameters[at].ty, kind));
        let mut all = Vec::new();
        for holder in named.chain(able.map(Self::whole)) {
            if !all.contains(&holder) {
                all.push(holder);
            }
        }
        all
    }

    /// `defender.shield`
    pub fn name(&self, book: &Rulebook, procedure: &Procedure) -> String {
        let parameter = &procedure.signature.parameters[self.parameter];
        let (mut name, mut ty) = (parameter.about.name.clone(), &parameter.ty);
        for &at in &self.fields {
            if let Type::Record(record) = ty {
                let field = &book[*record].fields[at];
                name += &format!(".{}", field.about.name);
                ty = &field.ty;
            }
        }
        name
    }

    /// The argument's text, with `change` after the holder's: ` + Tearing` or ` - Tearing`.
    pub fn changed(&self, book: &Rulebook, ty: &Type, argument: &str, change: &str) -> String {
        changed(book, ty, &self.fields, argument, change)
    }
}

fn changed(book: &Rulebook, ty: &Type, fields: &[usize], text: &str, change: &str) -> String {
    let whole = bracketed(text);
    match (ty, fields) {
        (Type::Record(record), [at, inner @ ..]) => {
            let field = &book[*record].fields[*at];
            let name = &field.about.name;
            let inner = changed(book, &field.ty, inner, &format!("{whole}.{name}"), change);
            format!("{whole}({name}: {inner})")
        }
        // The items of an empty list have no type.
        (Type::List(item), _)
            if text == "[]" && (item.has_records() || change.starts_with(" -")) =>
        {
            text.into()
        }
        (Type::List(item), _) if item.has_records() => format!("[it{change} for it in {whole}]"),
        _ => whole + change,
    }
}

fn bracketed(text: &str) -> String {
    let mut depth = 0;
    let is_one_term = text.chars().all(|letter| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        depth > 0 || letter.is_alphanumeric() || "_.)]".contains(letter)
    });
    match is_one_term {
        true => text.to_owned(),
        false => format!("({text})"),
    }
}

fn can_hold(book: &Rulebook, ty: &Type, kind: KindId) -> bool {
    let is_of_kind = |ty: &Type| ty.held_kind() == Some(kind);
    match ty {
        Type::Record(record) => book[*record].fields.iter().any(|it| is_of_kind(&it.ty)),
        Type::List(item) if matches!(**item, Type::Record(_)) => can_hold(book, item, kind),
        _ => is_of_kind(ty),
    }
}

/// The parameter and fields that a handler's `as` names, or would.
fn path_of(handler: &Handler) -> Option<(usize, Vec<usize>)> {
    let among = handler.among.as_ref().map(|(_, list)| list);
    let record = among.or(handler.holding_record());
    let mut expr: &Expr = record.or(handler.holder.as_ref())?;
    let mut fields = Vec::new();
    loop {
        match &expr.kind {
            ExprKind::Var(Var::Parameter(at)) => return Some((*at, fields)),
            ExprKind::Field(whole, at) => {
                fields.insert(0, *at);
                expr = whole;
            }
            _ => return None,
        }
    }
}
