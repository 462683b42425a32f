//! Checked statements and expressions. Every conversion is spelled out, so an operand has exactly the type stated.

use std::sync::Arc;

use super::script::Script;
use super::{Callable, ConstantId, RuleId, TableId, Type, Value};
use crate::base::Span;
use crate::dice::{Measure, Suffix, Verb};

/// Statements and a value: a command's program, an example, or a constant's definition.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The first `inputs` are handed in: the REPL's variables, or a swept name.
    pub locals: Vec<Variable>,
    pub inputs: usize,
    /// The locals after the inputs and before this one are names that earlier lines of the REPL made with `be`.
    pub first_own: usize,
    /// The inputs and the top-level `let`s, which the REPL keeps. Of two with one name, the later counts.
    pub kept: Vec<usize>,
    /// The top-level names made with `be`, which the REPL keeps too. Those of earlier lines come first.
    pub aliases: Vec<usize>,
    pub body: Block,
    /// The last statement, where it is an expression. In a command's program, dice are already wrapped in `Roll`.
    pub value: Option<Expr>,
    /// Worked out after the value.
    pub given: Option<Expr>,
    /// Set for a run that is told in plain words.
    pub labels: Option<Labels>,
}

/// What people call each variable, by its name.
pub type Labels = std::collections::BTreeMap<String, String>;

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
}

/// In a handler, parameters and steps are those of its procedure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Var {
    Parameter(usize),
    Step(usize),
    /// Each `let`, loop item and rating has a local of its own.
    Local(usize),
}

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// A target or holder is a `Var`, perhaps under `Field` and `Index`.
#[derive(Clone, Debug)]
pub enum StmtKind {
    Let(usize, Expr),
    /// `let name be ...`: the local stands for the records themselves. All the value's `holders` are stored.
    Alias(usize, Expr),
    Step(usize, Expr),
    Assign {
        target: Expr,
        value: Expr,
    },
    /// `+=`, `-=` and `*=`: the value is worked out first, then combined as by `Arithmetic`, or by `Join` where
    /// the target is no number. Both have one type, except that a roll is multiplied by a number.
    Update {
        target: Expr,
        operator: Arithmetic,
        value: Expr,
    },
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    /// A filter has become an `If` in the body. The list's type is `List`.
    For {
        item: usize,
        list: Expr,
        body: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    Break,
    /// A condition has become an `If` around it.
    Stop,
    Forbid(Expr),
    /// In a handler: the rule does not fire again in this run of the procedure.
    Ignore(RuleId),
    Say(Expr),
    /// The holder's type is `Held`, or it is a variable that is a list of rules, and then the duration is ignored.
    Grant {
        holder: Expr,
        gains: bool,
        rule: Expr,
        duration: Duration,
    },
    /// One expression for each of the script's bindings, in order; each has the form of a target or is a constant.
    Rhai {
        script: Arc<Script>,
        bindings: Vec<Expr>,
    },
    Expect(Expr),
    Expr(Expr),
}

#[derive(Clone, Debug)]
pub enum Duration {
    Lasting,
    Rounds(Expr),
    Now,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Value(Value),
    Constant(ConstantId),
    Var(Var),
    /// A record's field or an outcome's step.
    Field(Box<Expr>, usize),
    Allowed(Box<Expr>),
    /// A `List` by a number, or a `Map` by a member.
    Index(Box<Expr>, Box<Expr>),
    /// The index of a list's last item. It stands only as the index of an `Index`.
    LastPosition,
    May(Box<Question>),
    /// The position that is picked in a list. `choose` is an `Index` with this as its index.
    Chosen(Box<Question>),
    List(Vec<Expr>),
    /// Each value with the members that it fills, in the order written; together they fill all.
    Map(Vec<(Vec<usize>, Expr)>),
    /// Fields are in the order written. The others come from `base`, or else from their defaults.
    Record {
        base: Option<Box<Expr>>,
        name: Option<Arc<str>>,
        fields: Vec<(usize, Expr)>,
    },
    /// With every rating, or with none as the pattern of a `Has`, `Without`, `loses` or `rating`.
    Rule(RuleId, Vec<Expr>),
    /// Values of any type, printed and joined.
    Text(Vec<Expr>),
    Dice {
        count: Box<Expr>,
        die: DieExpr,
        suffixes: Vec<Suffix>,
    },
    /// From `dice` to `roll`.
    Roll(Box<Expr>),
    /// To this expression's type: a number to dice or a roll, a roll to a number, `None` to anything, a list of rules
    /// to `Held` and back, a list or map item by item. It never rolls.
    Convert(Box<Expr>),
    /// On two numbers. Unary minus subtracts from 0.
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    /// Two of this type: dice or rolls added or subtracted, or lists or texts added.
    Join {
        subtract: bool,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// Two of one type, which is not `Held` or `roll` (nor a list of rolls). Numbers, choices, text and lists of them have an order.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Range(Box<Expr>, Box<Expr>),
    /// An item, and a `List` of its type.
    In(Box<Expr>, Box<Expr>),
    Each {
        item: usize,
        list: Box<Expr>,
        filter: Option<Box<Expr>>,
        value: Box<Expr>,
    },
    /// The items that pass the filter, in rising order of their keys. It stands only as the list of a `For` or an `Each`.
    Ordered {
        item: usize,
        list: Box<Expr>,
        filter: Option<Box<Expr>>,
        key: Box<Expr>,
    },
    /// A function's body: statements that are all `Let` or `Alias`, and its value.
    Lets(Block, Box<Expr>),
    Builtin(Builtin, Vec<Expr>),
    /// On dice or a roll, with a number: 0 for `explode()`. A verb with faces has a list of them, and then its limit.
    Verb(Verb, Box<Expr>, Box<Expr>),
    /// On a roll, with a number, which is 0 if it takes none, or with the faces of `showing`.
    Measure(Measure, Box<Expr>, Box<Expr>),
    /// A holder (`Held`, a rule, or a list of rules) and a rule.
    Has(Box<Expr>, Box<Expr>),
    /// `+` and `-` of a rule, on a `Held`, a list of rules, or a record whose `field` is `Held` or a rule.
    With {
        subject: Box<Expr>,
        field: Option<usize>,
        adds: bool,
        rule: Box<Expr>,
    },
    /// A function or procedure. Arguments are in the order written, each with its parameter's position.
    Call(Callable, Vec<(usize, Expr)>),
    /// Without keys, the table's die is rolled.
    Lookup {
        table: TableId,
        arguments: Vec<(usize, Expr)>,
        keys: Vec<Expr>,
    },
}

/// What `may` and `choose` are given.
#[derive(Clone, Debug)]
pub struct Question {
    pub text: Expr,
    /// A flag, or of the type of the options.
    pub usually: Option<Expr>,
    /// A member of a choice, a text or a number.
    pub side: Option<Expr>,
    /// Only where a `Chosen` has been taken out of its `Index`: the list that it picks from.
    pub options: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum DieExpr {
    Sides(Box<Expr>),
    Fudge,
    Listed(Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide { up: bool },
    Percent { up: bool },
    Mod,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    /// The one that says the same with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            Self::Equal | Self::NotEqual => self,
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Builtin {
    Abs,
    Clamp,
    /// One `List` of numbers or of a choice; several arguments have become a list.
    Min,
    Max,
    /// A `List` of numbers.
    Sum,
    Count,
    Any,
    All,
    /// A `List` of anything that has an order.
    Sorted,
    Distinct,
    /// A holder, as for `Has`, and a rule whose first rating is a number.
    Rating,
    /// A record or a list of records, changed in place.
    PassRound,
    /// Of a roll.
    Faces,
    Natural,
}

impl Expr {
    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Value(_) | Constant(_) | Var(_) | LastPosition => Vec::new(),
            Field(only, _) | Allowed(only) | Roll(only) | Convert(only) | Not(only) => vec![only],
            Index(left, right)
            | Arithmetic(_, left, right)
            | Join { left, right, .. }
            | Compare(_, left, right)
            | And(left, right)
            | Or(left, right)
            | Range(left, right)
            | In(left, right)
            | Verb(_, left, right)
            | Measure(_, left, right)
            | Has(left, right)
            | With {
                subject: left,
                rule: right,
                ..
            } => vec![left, right],
            If(condition, then, otherwise) => vec![condition, then, otherwise],
            May(question) | Chosen(question) => {
                let others = [&question.options, &question.usually, &question.side];
                let others = others.into_iter().flatten();
                std::iter::once(&question.text).chain(others).collect()
            }
            List(items) | Rule(_, items) | Text(items) | Builtin(_, items) => {
                items.iter().collect()
            }
            Map(entries) => entries.iter().map(|(_, value)| value).collect(),
            Record { base, fields, .. } => base
                .as_deref()
                .into_iter()
                .chain(fields.iter().map(|(_, value)| value))
                .collect(),
            Dice { count, die, .. } => match die {
                DieExpr::Sides(sides) => vec![count, sides],
                DieExpr::Fudge => vec![count],
                DieExpr::Listed(faces) => std::iter::once(&**count).chain(faces).collect(),
            },
            Each {
                list,
                filter,
                value,
                ..
            }
            | Ordered {
                list,
                filter,
                key: value,
                ..
            } => [Some(&**list), filter.as_deref(), Some(value)]
                .into_iter()
                .flatten()
                .collect(),
            Lets(lets, value) => {
                let values = lets.iter().flat_map(|line| line.children().0);
                values.chain([&**value]).collect()
            }
            Call(_, arguments) => arguments.iter().map(|(_, value)| value).collect(),
            Lookup {
                arguments, keys, ..
            } => arguments
                .iter()
                .map(|(_, value)| value)
                .chain(keys)
                .collect(),
        }
    }

    /// This expression and all inside it, outermost first and left to right.
    pub fn walk(&self) -> impl Iterator<Item = &Expr> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children().into_iter().rev());
            Some(next)
        })
    }

    /// Whether it is a whole `may(...)` or `choose(...)`.
    pub fn is_question(&self) -> bool {
        match &self.kind {
            ExprKind::May(_) => true,
            ExprKind::Chosen(question) => question.options.is_some(),
            ExprKind::Index(_, index) => matches!(index.kind, ExprKind::Chosen(_)),
            _ => false,
        }
    }

    /// The variable that a target is part of.
    pub fn root(&self) -> Option<Var> {
        match &self.kind {
            ExprKind::Var(var) => Some(*var),
            ExprKind::Field(whole, _) | ExprKind::Index(whole, _) => whole.root(),
            _ => None,
        }
    }
}

impl Stmt {
    /// The expressions and the blocks directly inside this statement.
    pub fn children(&self) -> (Vec<&Expr>, Vec<&Block>) {
        use StmtKind::*;
        match &self.kind {
            Break | Stop | Ignore(_) => (Vec::new(), Vec::new()),
            Let(_, only)
            | Alias(_, only)
            | Step(_, only)
            | Forbid(only)
            | Say(only)
            | Expect(only)
            | Expr(only) => (vec![only], Vec::new()),
            Assign { target, value } | Update { target, value, .. } => {
                (vec![target, value], Vec::new())
            }
            If {
                condition,
                then,
                otherwise,
            } => (vec![condition], vec![then, otherwise]),
            For {
                list: head, body, ..
            }
            | While {
                condition: head,
                body,
            } => (vec![head], vec![body]),
            Grant {
                holder,
                rule,
                duration: Duration::Rounds(rounds),
                ..
            } => (vec![holder, rule, rounds], Vec::new()),
            Grant { holder, rule, .. } => (vec![holder, rule], Vec::new()),
            Rhai { bindings, .. } => (bindings.iter().collect(), Vec::new()),
        }
    }
}

/// The expression as it was written, without the conversions that the checker put around it.
pub fn unconverted(mut expr: &Expr) -> &Expr {
    while let ExprKind::Convert(inner) = &expr.kind {
        expr = inner;
    }
    expr
}

/// The statements of a block, and of all the blocks inside it.
pub fn statements(block: &Block) -> impl Iterator<Item = &Stmt> {
    let mut waiting: Vec<&Stmt> = block.iter().rev().collect();
    std::iter::from_fn(move || {
        let next = waiting.pop()?;
        waiting.extend(next.children().1.into_iter().flatten().rev());
        Some(next)
    })
}
