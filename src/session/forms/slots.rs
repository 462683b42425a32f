//! Parameters, fields, ratings and steps, with types that a form can follow.

use serde::Serialize;

use super::{Present, label};
use crate::engine::literal::Speller;
use crate::model::{
    ConstantId, Expr, ExprKind, Field, Parameter, Procedure, RuleValue, Rulebook, Type, Use, Value,
    Var, Variable, unconverted,
};

/// A type. `at` is a place in the catalogue's `choices`, `kinds` or `records`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "sort", rename_all = "snake_case")]
enum Shape {
    Number,
    Flag,
    Text,
    Dice,
    Choice {
        at: usize,
    },
    Rule {
        at: usize,
    },
    Rules {
        at: usize,
    },
    Record {
        at: usize,
    },
    List {
        item: Box<Shape>,
    },
    Map {
        at: usize,
        item: Box<Shape>,
    },
    /// Only a run can make one.
    Other,
}

/// A parameter, a field or a rating.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormSlot {
    /// As rule text.
    name: String,
    label: String,
    description: String,
    shape: Shape,
    required: bool,
    /// Its default, where that is always the same.
    default: Option<Present>,
    /// Where the default is a field of an earlier parameter: the places of both.
    default_from: Option<(usize, usize)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormStep {
    name: String,
    label: String,
    description: String,
    shape: Shape,
    /// Whether the procedure's summary reads it, which marks the steps that matter most.
    in_summary: bool,
}

impl Shape {
    fn of(ty: &Type) -> Self {
        match ty {
            Type::Number | Type::Roll => Self::Number,
            Type::Flag => Self::Flag,
            Type::Text => Self::Text,
            Type::Dice => Self::Dice,
            Type::Choice(id) => Self::Choice { at: id.0 },
            Type::Rule(id) => Self::Rule { at: id.0 },
            Type::Held(id) => Self::Rules { at: id.0 },
            Type::Record(id) => Self::Record { at: id.0 },
            Type::List(item) => match Self::of(item) {
                Self::Rule { at } => Self::Rules { at },
                item => Self::List { item: item.into() },
            },
            Type::Map(id, item) => Self::Map {
                at: id.0,
                item: Self::of(item).into(),
            },
            Type::Outcome(_) | Type::None | Type::Nothing | Type::Unknown => Self::Other,
        }
    }
}

impl FormSlot {
    fn new(speller: &Speller, name: &str, ty: &Type, default: Option<ConstantId>) -> Self {
        let value = default.and_then(|id| speller.book[id].value.as_ref());
        Self {
            name: name.to_owned(),
            label: label(name),
            description: String::new(),
            shape: Shape::of(ty),
            required: default.is_none(),
            default: value.map(|value| Present::whole(speller, value)),
            default_from: None,
        }
    }

    pub fn rating(speller: &Speller, rating: &Variable, default: Option<ConstantId>) -> Self {
        Self::new(speller, &rating.name, &rating.ty, default)
    }

    pub fn field(speller: &Speller, field: &Field) -> Self {
        Self {
            label: field_label(field),
            description: field.about.description.clone(),
            ..Self::new(speller, &field.about.name, &field.ty, field.default)
        }
    }

    pub fn parameter(speller: &Speller, parameter: &Parameter) -> Self {
        let default = parameter.default.as_ref().map(unconverted);
        let value = default.and_then(|default| fixed(speller.book, default));
        Self {
            description: parameter.about.description.clone(),
            required: default.is_none(),
            default: value.map(|value| Present::whole(speller, &value)),
            default_from: default.and_then(field_of_parameter),
            ..Self::new(speller, &parameter.about.name, &parameter.ty, None)
        }
    }
}

/// Initials give way to a longer name of the same field: `ws or "Weapon Skill"`.
pub fn field_label(field: &Field) -> String {
    let (name, others) = (&field.about.name, field.other_names.iter());
    let is_short = |name: &str| name.chars().count() <= 3;
    let longest = others.max_by_key(|other| other.len());
    label(
        longest
            .filter(|longest| is_short(name) && !is_short(longest))
            .unwrap_or(name),
    )
}

fn fixed(book: &Rulebook, expr: &Expr) -> Option<Value> {
    let all = |items: &[Expr]| -> Option<Vec<Value>> {
        items.iter().map(|item| fixed(book, item)).collect()
    };
    match &unconverted(expr).kind {
        ExprKind::Value(value) => Some(value.clone()),
        ExprKind::Constant(id) => book[*id].value.clone(),
        ExprKind::List(items) => all(items).map(Value::List),
        ExprKind::Rule(rule, ratings) => Some(Value::Rule(RuleValue {
            rule: *rule,
            ratings: all(ratings)?,
        })),
        _ => None,
    }
}

fn field_of_parameter(expr: &Expr) -> Option<(usize, usize)> {
    match &expr.kind {
        ExprKind::Field(whole, field) => match (&whole.kind, &whole.ty) {
            (ExprKind::Var(Var::Parameter(at)), Type::Record(_)) => Some((*at, *field)),
            _ => None,
        },
        _ => None,
    }
}

impl FormStep {
    pub fn all_of(procedure: &Procedure) -> Vec<Self> {
        let uses = procedure.summary.iter().flat_map(|line| line.text.uses());
        let told: Vec<Var> = uses.filter_map(Use::variable).collect();
        let steps = procedure.steps.iter().enumerate();
        steps
            .map(|(at, step)| Self {
                name: step.about.name.clone(),
                label: label(&step.about.name),
                description: step.about.description.clone(),
                shape: Shape::of(&step.ty),
                in_summary: told.contains(&Var::Step(at)),
            })
            .collect()
    }
}
