//! The code that is searched for copies, and which variables hold the records that it names.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::audit::effects;
use crate::model::effects::{Access, PathStep};
use crate::model::{
    Block, Call, Callable, Expr, ExprKind, Program, Rulebook, Stmt, StmtKind, Type, Use, Var,
    Variable, statements,
};

#[derive(Clone, Copy)]
pub enum Setting<'a> {
    /// A procedure, one of its handlers, or a table's row.
    Pack(Callable),
    Example,
    /// `lasts` is whether the kept variables outlive the program.
    Program {
        kept: &'a [usize],
        lasts: bool,
    },
}

pub struct Body<'a> {
    pub book: &'a Rulebook,
    pub block: &'a Block,
    /// A program's value and its `given`.
    pub results: Vec<&'a Expr>,
    pub locals: &'a [Variable],
    pub setting: Setting<'a>,
    /// For the item of a `for` and a name made with `be`, where its records come from.
    stands_for: FxHashMap<usize, &'a Expr>,
    /// The locals that the REPL goes on with.
    lasting: FxHashSet<usize>,
}

impl<'a> Body<'a> {
    pub fn new(
        book: &'a Rulebook,
        block: &'a Block,
        results: Vec<&'a Expr>,
        locals: &'a [Variable],
        setting: Setting<'a>,
    ) -> Self {
        let stands_for = statements(block).filter_map(|statement| match &statement.kind {
            StmtKind::For {
                item: local,
                list: records,
                ..
            }
            | StmtKind::Alias(local, records) => Some((*local, records)),
            _ => None,
        });
        let latest: FxHashMap<&str, usize> = match setting {
            Setting::Program { kept, lasts: true } => kept
                .iter()
                .map(|&local| (&*locals[local].name, local))
                .collect(),
            _ => FxHashMap::default(),
        };
        Self {
            book,
            block,
            results,
            locals,
            setting,
            stands_for: stands_for.collect(),
            lasting: latest.into_values().collect(),
        }
    }

    pub fn of(book: &'a Rulebook, program: &'a Program, setting: Setting<'a>) -> Self {
        let results = program.value.iter().chain(&program.given).collect();
        Self::new(book, &program.body, results, &program.locals, setting)
    }

    pub fn uses(&self) -> impl Iterator<Item = Use<'a>> {
        let results = self.results.iter().flat_map(|&result| result.uses());
        statements(self.block).flat_map(Stmt::uses).chain(results)
    }

    /// Every expression, at any depth.
    pub fn expressions(&self) -> impl Iterator<Item = &'a Expr> {
        let values = statements(self.block).flat_map(|statement| statement.children().0);
        values
            .chain(self.results.iter().copied())
            .flat_map(Expr::walk)
    }

    /// The variables in which the records of a value are stored.
    pub fn owners(&self, records: &Expr) -> Vec<Var> {
        self.owners_of(records.holders().into_iter().filter_map(Expr::root))
    }

    /// Follows loop items and names made with `be` back to variables of their own.
    pub fn owners_of(&self, names: impl IntoIterator<Item = Var>) -> Vec<Var> {
        let (mut owners, mut seen) = (Vec::new(), FxHashSet::default());
        let mut waiting = Vec::from_iter(names);
        while let Some(var) = waiting.pop() {
            match var {
                _ if !seen.insert(var) => {}
                Var::Local(local) if let Some(records) = self.stands_for.get(&local) => {
                    if records.ty.is_passed_in_place() {
                        waiting.extend(records.holders().into_iter().filter_map(Expr::root));
                    }
                }
                _ => owners.push(var),
            }
        }
        owners
    }

    /// Whether the variable is still there, to be looked at, once this code has ended.
    pub fn outlives(&self, var: Var) -> bool {
        match var {
            Var::Parameter(_) => true,
            Var::Step(_) => false,
            Var::Local(local) => self.lasting.contains(&local),
        }
    }

    /// A variable or a part of one, as rule text writes it.
    pub fn spell(&self, stored: &Expr) -> String {
        let (mut part, mut path) = (stored, String::new());
        while let ExprKind::Field(whole, _) | ExprKind::Index(whole, _) = &part.kind {
            let step = match (&part.kind, &whole.ty) {
                (ExprKind::Field(_, at), Type::Record(id)) => {
                    format!(".{}", self.book[*id].fields[*at].about.name)
                }
                (ExprKind::Index(_, index), _) if let ExprKind::Value(key) = &index.kind => {
                    format!("[{}]", self.book.show(key))
                }
                _ => "[...]".to_owned(),
            };
            path.insert_str(0, &step);
            part = whole;
        }
        let name = match (stored.root(), self.setting) {
            (Some(Var::Local(local)), _) => self.locals.get(local).map(|local| &local.name),
            (Some(Var::Parameter(at)), Setting::Pack(owner)) => {
                Some(&self.book.callable(owner).1.parameters[at].about.name)
            }
            (Some(Var::Step(at)), Setting::Pack(Callable::Procedure(id))) => {
                Some(&self.book[id].steps[at].about.name)
            }
            _ => None,
        };
        format!("{}{path}", name.map_or("", String::as_str))
    }

    /// The fields of one argument's records that the call may change for good.
    pub fn changed_fields(&self, call: Call<'_>, parameter: usize) -> FxHashSet<usize> {
        // A footprint names only parameters, so each argument is replaced by one.
        let stand_in = |(at, argument): &(usize, Expr)| {
            let (kind, ty, span) = (
                ExprKind::Var(Var::Parameter(*at)),
                argument.ty.clone(),
                argument.span,
            );
            (*at, Expr { kind, ty, span })
        };
        let kind = ExprKind::Call(call.callee, call.arguments.iter().map(stand_in).collect());
        let (ty, span) = (call.expr.ty.clone(), call.expr.span);
        let footprint = effects::of_expression(self.book, &Expr { kind, ty, span });
        let changes = footprint.accesses.keys().filter(|access| {
            access.place.root == Var::Parameter(parameter)
                && access.is_lasting
                && !access.kind.is_read()
        });
        changes.filter_map(outer_field).collect()
    }

    /// The fields that a function changes in its own copy of one argument.
    pub fn dropped_fields(&self, call: Call<'_>, parameter: usize) -> FxHashSet<usize> {
        let is_function = matches!(call.callee, Callable::Function(_));
        let summary = is_function.then(|| effects::of_body(self.book, (call.callee, None)));
        let summary = summary.flatten();
        let changes = summary.into_iter().flat_map(|summary| &summary.on_copies);
        changes
            .filter(|access| access.place.root == Var::Parameter(parameter))
            .filter_map(outer_field)
            .collect()
    }
}

fn outer_field(access: &Access) -> Option<usize> {
    access.place.path.iter().find_map(|step| match step {
        PathStep::Field(field) => Some(*field),
        _ => None,
    })
}
