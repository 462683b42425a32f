//! Which stored records a value is a copy of.

use super::body::Body;
use crate::base::{Fix, Help, Span};
use crate::model::{Callable, Expr, ExprKind, Rulebook, StmtKind, Type, Var};

/// How many expressions are followed for one value. Functions may call each other without end.
const MOST_FOLLOWED: usize = 200;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// A variable, or a part of one.
    pub stored: &'a Expr,
    /// Whether the copy was changed as it was made, as in `x + Rule` or `x(size: 2)`, and so was made knowingly.
    pub is_altered: bool,
    /// The outermost function that it came through.
    pub function: Option<Callable>,
}

impl<'a> Body<'a> {
    /// Leaves out what only stands for fresh records, such as the item of a loop over entries.
    pub fn sources(&self, value: &'a Expr) -> Vec<Source<'a>> {
        let mut search = Search {
            book: self.book,
            budget: MOST_FOLLOWED,
        };
        let mut sources = search.of(value);
        sources.retain(|source| !self.owners(source.stored).is_empty());
        sources
    }

    /// Those that the writer may not know to be copied.
    pub fn plain_sources(&self, value: &'a Expr) -> Vec<Source<'a>> {
        let mut sources = self.sources(value);
        sources.retain(|source| !source.is_altered);
        sources
    }
}

struct Search<'a> {
    book: &'a Rulebook,
    budget: usize,
}

impl<'a> Search<'a> {
    fn of(&mut self, value: &'a Expr) -> Vec<Source<'a>> {
        if self.budget == 0 || !value.ty.is_passed_in_place() {
            return Vec::new();
        }
        self.budget -= 1;
        let holders = value.holders().into_iter();
        holders
            .flat_map(|holder| crate::base::limits::deeper(|| self.of_holder(holder)))
            .collect()
    }

    fn of_holder(&mut self, holder: &'a Expr) -> Vec<Source<'a>> {
        match &holder.kind {
            _ if is_in_outcome(holder) => Vec::new(),
            _ if holder.root().is_some() => vec![Source {
                stored: holder,
                is_altered: false,
                function: None,
            }],
            ExprKind::Record {
                base: Some(base), ..
            }
            | ExprKind::With { subject: base, .. } => {
                let altered = |source| Source {
                    is_altered: true,
                    ..source
                };
                self.of(base).into_iter().map(altered).collect()
            }
            // `[soldier for n in 1..10]` is meant to make ten.
            ExprKind::Each { item, value, .. } if matches!(value.kind, ExprKind::Var(var) if var != Var::Local(*item)) => {
                Vec::new()
            }
            ExprKind::Each {
                item, list, value, ..
            } => {
                let sources = self.of(value);
                self.through(sources, Var::Local(*item), list)
            }
            ExprKind::Lets(lets, value) => {
                let mut sources = self.of(value);
                for line in lets.iter().rev() {
                    if let StmtKind::Let(local, value) | StmtKind::Alias(local, value) = &line.kind
                    {
                        sources = self.through(sources, Var::Local(*local), value);
                    }
                }
                sources
            }
            ExprKind::Call(function @ Callable::Function(id), arguments) => {
                let mut sources = Vec::new();
                for inner in self.of(&self.book[*id].body) {
                    let is_its =
                        |(at, _): &&(usize, Expr)| inner.stored.root() == Some(Var::Parameter(*at));
                    if let Some((_, argument)) = arguments.iter().find(is_its) {
                        let function = Some(*function);
                        sources.extend(self.beyond(Source { function, ..inner }, argument));
                    }
                }
                sources
            }
            _ => Vec::new(),
        }
    }

    /// Follows the sources that are in `var` on to the value that it was given.
    fn through(&mut self, sources: Vec<Source<'a>>, var: Var, value: &'a Expr) -> Vec<Source<'a>> {
        let follow = |source: Source<'a>| match source.stored.root() == Some(var) {
            true => self.beyond(source, value),
            false => vec![source],
        };
        sources.into_iter().flat_map(follow).collect()
    }

    fn beyond(&mut self, near: Source<'a>, value: &'a Expr) -> Vec<Source<'a>> {
        let joined = |far: Source<'a>| Source {
            stored: far.stored,
            is_altered: near.is_altered || far.is_altered,
            function: near.function.or(far.function),
        };
        self.of(value).into_iter().map(joined).collect()
    }
}

/// An outcome can't be changed, so a copy is the only way to work with its records.
fn is_in_outcome(mut part: &Expr) -> bool {
    while let ExprKind::Field(whole, _) | ExprKind::Index(whole, _) = &part.kind {
        part = whole;
    }
    matches!(part.ty, Type::Outcome(_))
}

/// What to write so that `name` is no copy of `value`, in the `let` at `statement`.
pub fn offer_be(name: &str, value: &Expr, statement: Span) -> Help {
    let is_stored = value.holders().iter().all(|holder| holder.root().is_some());
    match (is_stored, &value.ty) {
        (true, _) => {
            let help = format!(
                "Write `let {name} be ...`, with `be` in place of `=`, to name the original."
            );
            let head = Span {
                end: value.span.start,
                ..statement
            };
            let fix = Fix::replace(
                "Name the original with `be`",
                head,
                format!("let {name} be "),
            );
            Help::from(help).with([fix])
        }
        (false, Type::List(_)) => {
            format!("Name the originals with `be`, as in `let {name} be [x for x in xs if ...]`.")
                .into()
        }
        (false, _) => format!(
            "Name the original with `be`, as in `let {name} be first([x for x in xs if ...])`."
        )
        .into(),
    }
}
