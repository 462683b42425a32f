//! Rule text as written, with names unresolved.

use serde::{Deserialize, Serialize};

use crate::base::Span;
use crate::dice::Suffix;

/// A bare or quoted name, without its quotes. A prefix is part of its text: `alice.Spent`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl Name {
    /// This as the prefix of another name.
    pub fn dot(&self, name: &Name) -> Name {
        Name {
            text: format!("{}.{}", self.text, name.text),
            span: self.span.to(name.span),
        }
    }

    /// What stands before and after its first dot.
    pub fn split(&self) -> Option<(Name, Name)> {
        let (head, tail) = self.text.split_once('.')?;
        let Span { start, end, .. } = self.span;
        let part = |text: &str, start: u32, end: u32| Name {
            text: text.to_owned(),
            span: Span {
                start,
                end,
                ..self.span
            },
        };
        let head_end = end.min(start + head.len() as u32);
        let tail_start = head_end.max(end.saturating_sub(tail.len() as u32));
        Some((part(head, start, head_end), part(tail, tail_start, end)))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Declarations typed among the statements. A `let` here is always a statement.
    pub items: Vec<Item>,
    pub statements: Vec<Stmt>,
    pub given: Option<Expr>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    pub mode: Mode,
    /// Its `##` lines, joined.
    pub description: String,
    pub kind: ItemKind,
    /// Without the description.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Declare,
    Replace,
    Extend,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ItemKind {
    /// `use some-pack`, or a quoted path.
    Use {
        target: Name,
        is_path: bool,
        /// From `as`.
        prefix: Option<Name>,
    },
    Kind(Name),
    Choice {
        name: Name,
        members: Vec<Name>,
    },
    Record {
        name: Name,
        fields: Vec<Parameter>,
    },
    Function {
        name: Name,
        parameters: Vec<Parameter>,
        result: Option<TypeName>,
        /// The `Let` and `Alias` statements before its value.
        lets: Block,
        body: Expr,
    },
    /// With `extend`, the body holds only steps, each perhaps with `after`.
    Procedure {
        name: Name,
        parameters: Vec<Parameter>,
        body: Block,
    },
    Table(Table),
    Rule(Rule),
    /// A top-level `let`, or a `setting`.
    Constant {
        is_setting: bool,
        name: Name,
        ty: Option<TypeName>,
        value: Expr,
    },
    Example(Example),
    View(View),
    /// `remove rule Bonus`
    Remove {
        keyword: Name,
        name: Name,
        /// The record in `remove view "Status" of Fighter`.
        of: Option<Name>,
    },
    /// A declaration that did not parse. Its name is kept so that uses of it raise no further errors.
    Broken {
        keyword: Name,
        name: Name,
    },
}

/// `view "Title" of subject: Record if condition { "Heading": value }`
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct View {
    pub title: Name,
    pub subject: Name,
    pub record: Name,
    pub condition: Option<Expr>,
    pub columns: Vec<(Name, Expr)>,
}

/// A parameter, a record's field or a rule's rating.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parameter {
    pub name: Name,
    /// What data may call a field instead: `strength or S`.
    pub other_names: Vec<Name>,
    pub description: String,
    pub ty: Option<TypeName>,
    pub default: Option<Expr>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TypeName {
    Named(Name),
    List(Box<TypeName>),
    Map(Name, Box<TypeName>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub die: Option<Expr>,
    pub result: Option<TypeName>,
    pub body: TableBody,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TableBody {
    Rows(Vec<Row>),
    /// The corner cell is left out. Rows may be too short or too long: the checker says so.
    Grid {
        columns: Vec<Keys>,
        rows: Vec<(Keys, Vec<Expr>)>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub keys: Keys,
    /// Missing where the row has only a block.
    pub value: Option<Expr>,
    pub block: Option<Block>,
    pub span: Span,
}

/// One or more keys, split by commas.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Keys {
    pub keys: Vec<Key>,
    /// The `Size` of each `Size.Large` among them.
    pub choices: Vec<Name>,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Key {
    /// Inclusive; an open end is `i64::MIN` or `i64::MAX`, and `00` is already 100.
    Range(i64, i64),
    Member(Name),
    Flag(bool),
    None,
    From(Expr),
    UpTo(Expr),
    Else,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    /// A declared kind, or `rule`.
    pub kind: Name,
    pub name: Name,
    pub ratings: Vec<Parameter>,
    pub handlers: Vec<Handler>,
    pub runs: Vec<Runs>,
    pub stacks: Vec<Stacks>,
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Runs {
    pub before: bool,
    /// The `tag` of `tag.Heavy`.
    pub kind: Option<Name>,
    pub other: Name,
    pub span: Span,
}

/// `stacks lowest`
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stacks {
    pub way: Option<Name>,
    pub span: Span,
}

/// What follows `as`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Holder {
    Parameter(Name),
    /// `defender.shield`
    Inside(Expr),
    /// `piece in defender.armour`
    Each {
        item: Name,
        list: Expr,
    },
}

impl Holder {
    pub fn span(&self) -> Span {
        match self {
            Holder::Parameter(name) => name.span,
            Holder::Inside(record) => record.span,
            Holder::Each { item, list } => item.span.to(list.span),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Handler {
    pub timing: Timing,
    pub procedure: Name,
    pub holder: Option<Holder>,
    /// Where it says `once per round`.
    pub once: Option<Span>,
    pub when: Option<Expr>,
    pub body: Block,
    /// Up to the opening brace.
    pub header: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Timing {
    Before,
    InsteadOf(Name),
    On(Name),
    After,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Example {
    pub title: Name,
    pub dice: Vec<i64>,
    pub answers: Option<Vec<String>>,
    pub body: Block,
    pub span: Span,
}

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum StmtKind {
    Let {
        name: Name,
        ty: Option<TypeName>,
        value: Expr,
    },
    /// `let name be value`
    Alias {
        name: Name,
        value: Expr,
    },
    /// `after` comes from `after pen: step ...` in an extension.
    Step {
        /// Of its description, as written.
        first_line: String,
        name: Name,
        description: String,
        ty: Option<TypeName>,
        value: Expr,
        after: Option<Name>,
    },
    /// `operator` is `Add`, `Subtract` or `Multiply` for `+=`, `-=` and `*=`.
    Assign {
        target: Expr,
        operator: Option<Operator>,
        value: Expr,
    },
    /// An `else if` is an `otherwise` of one statement.
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    For {
        head: Box<ForHead>,
        body: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    Stop {
        condition: Option<Expr>,
        unless: bool,
    },
    Forbid(Expr),
    /// Each rule, perhaps after its kind.
    Ignore(Vec<(Option<Name>, Name)>),
    Say(Expr),
    Summary(Expr),
    Grant {
        holder: Expr,
        gains: bool,
        rule: Expr,
        duration: Duration,
    },
    /// The text between the braces, and where it is.
    Rhai {
        code: String,
        span: Span,
    },
    Expect(Expr),
    Expr(Expr),
}

/// `for item in list if filter by key`
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ForHead {
    pub item: Name,
    pub list: Expr,
    pub filter: Option<Expr>,
    pub key: Option<Expr>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Duration {
    Lasting,
    Rounds(Expr),
    Now,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ExprKind {
    Number(i64),
    Flag(bool),
    None,
    Text(Vec<TextPart>),
    /// A missing count is the number 1.
    Dice {
        count: Box<Expr>,
        die: DieExpr,
        suffixes: Vec<Suffix>,
    },
    Name(String),
    /// `a.b` and `Item."10-Foot Pole"`. `x.f(a)` is a `Call` of this.
    Field(Box<Expr>, Name),
    Call(Box<Expr>, Vec<Argument>),
    Index(Box<Expr>, Vec<Expr>),
    List(Vec<Expr>),
    /// `[value for item in list]`, also without brackets as an only argument.
    Each {
        value: Box<Expr>,
        head: Box<ForHead>,
    },
    /// A missing member is `else`.
    Map(Vec<(Option<Name>, Expr)>),
    Roll(Box<Expr>),
    /// A minus before a literal number is part of the `Number`.
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TextPart {
    Literal(String),
    Value(Expr),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DieExpr {
    /// `d%` has 100.
    Sides(Box<Expr>),
    Fudge,
    Listed(Vec<Expr>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide { up: bool },
    Percent { up: bool },
    Mod,
    Range,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    Has,
    And,
    Or,
}
