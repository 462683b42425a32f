//! Which rules any record could come to hold in a run. A pack has hundreds, and a program meets a few dozen.
//!
//! A rule gets into a run only by being written in code that can be reached, or by being in a value that such code
//! names. A rule's handlers can be reached only once it is possible itself.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compile::ir::Layout;
use crate::compile::query::Query;
use crate::model::script::Binding;
use crate::model::{
    Block, Builtin, Callable, ConstantId, Expr, ExprKind, HandlerId, RuleId, Rulebook, StmtKind,
    TableBody, Type, Value, statements,
};

pub enum PossibleRules {
    Only(FxHashSet<RuleId>),
    All,
}

impl PossibleRules {
    pub fn of(query: Query<'_>, layout: &Layout<'_>, has_summaries: bool) -> Self {
        let mut search = Search {
            book: query.book,
            layout,
            has_summaries,
            pending: Vec::new(),
            rules: FxHashSet::default(),
            waiting: FxHashMap::default(),
            seen: FxHashSet::default(),
        };
        let program = query.program;
        search.pending.extend(query.inputs.iter().map(Found::Value));
        search.pending.push(Found::Block(&program.body));
        search.made(program.value.iter().chain(&program.given));
        while let Some(found) = search.pending.pop() {
            match found {
                Found::Made(expr) => search.expr(expr),
                Found::Compared(expr) => search.compared(expr),
                Found::Value(value) => search.value(value),
                Found::Block(block) => search.block(block),
                Found::AnyRule => return Self::All,
            }
        }
        Self::Only(search.rules)
    }

    pub fn contains(&self, rule: RuleId) -> bool {
        match self {
            Self::Only(rules) => rules.contains(&rule),
            Self::All => true,
        }
    }
}

enum Found<'a> {
    /// Its value may be kept.
    Made(&'a Expr),
    /// Its value is only compared with another, as the rule in `weapon has Tearing` is.
    Compared(&'a Expr),
    Value(&'a Value),
    Block(&'a Block),
    AnyRule,
}

#[derive(PartialEq, Eq, Hash)]
enum Seen {
    Constant(ConstantId),
    Callable(Callable),
    Default(Callable, usize),
}

struct Search<'a, 'l> {
    book: &'a Rulebook,
    layout: &'l Layout<'l>,
    has_summaries: bool,
    pending: Vec<Found<'a>>,
    rules: FxHashSet<RuleId>,
    /// The handlers on procedures that are called, of rules that are not possible so far.
    waiting: FxHashMap<RuleId, Vec<HandlerId>>,
    seen: FxHashSet<Seen>,
}

impl<'a> Search<'a, '_> {
    fn made(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        self.pending.extend(exprs.into_iter().map(Found::Made));
    }

    fn block(&mut self, block: &'a Block) {
        for statement in statements(block) {
            match &statement.kind {
                StmtKind::Grant {
                    gains: false, rule, ..
                } => {
                    let others = statement.children().0.into_iter();
                    self.made(others.filter(|&other| !std::ptr::eq(other, rule)));
                    self.pending.push(Found::Compared(rule));
                }
                // Rhai makes rules from their names, which it may have put together itself.
                StmtKind::Rhai { script, .. }
                    if script.bindings.iter().any(|it| self.may_get_rules(it)) =>
                {
                    self.pending.push(Found::AnyRule)
                }
                _ => self.made(statement.children().0),
            }
        }
    }

    fn may_get_rules(&self, binding: &Binding) -> bool {
        let has_room = |ty: &Type| {
            !self.layout.grant_leaves(ty).is_empty() || !self.layout.rule_leaves(ty).is_empty()
        };
        binding.is_written && has_room(&binding.ty)
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Value(value) => self.value(value),
            ExprKind::Constant(id) => self.constant(*id),
            ExprKind::Rule(rule, _) => self.rule(*rule),
            ExprKind::Call(callable, arguments) => self.call(*callable, arguments),
            ExprKind::Lookup {
                table, arguments, ..
            } => self.call(Callable::Table(*table), arguments),
            ExprKind::Record { base: None, .. } => self.defaults_of(&expr.ty),
            ExprKind::Compare(_, left, right) | ExprKind::In(left, right) => {
                return (self.pending).extend([Found::Compared(left), Found::Compared(right)]);
            }
            ExprKind::Has(holder, rule)
            | ExprKind::With {
                subject: holder,
                adds: false,
                rule,
                ..
            } => return (self.pending).extend([Found::Made(holder), Found::Compared(rule)]),
            ExprKind::Builtin(Builtin::Rating, both) if let [holder, rule] = &both[..] => {
                return (self.pending).extend([Found::Made(holder), Found::Compared(rule)]);
            }
            _ => {}
        }
        self.made(expr.children());
    }

    fn compared(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Value(_) | ExprKind::Constant(_) => {}
            ExprKind::Rule(..) | ExprKind::List(_) | ExprKind::Convert(_) => {
                (self.pending).extend(expr.children().into_iter().map(Found::Compared))
            }
            _ => self.expr(expr),
        }
    }

    fn value(&mut self, value: &'a Value) {
        for held in value.rules_held() {
            self.rule(held.rule);
            self.pending.extend(held.ratings.iter().map(Found::Value));
        }
        self.pending.extend(value.parts().iter().map(Found::Value));
    }

    fn constant(&mut self, id: ConstantId) {
        if self.seen.insert(Seen::Constant(id)) {
            (self.pending).extend(self.book[id].value.iter().map(Found::Value));
        }
    }

    fn defaults_of(&mut self, ty: &Type) {
        if let Type::Record(record) = ty {
            let fields = self.book[*record].fields.iter();
            (fields.filter_map(|field| field.default)).for_each(|id| self.constant(id));
        }
    }

    fn rule(&mut self, rule: RuleId) {
        if self.rules.insert(rule) {
            let handlers = self.waiting.remove(&rule).into_iter().flatten();
            handlers.for_each(|id| self.handler(id));
        }
    }

    fn handler(&mut self, id: HandlerId) {
        let handler = self.book.handler(id);
        if handler.holder.is_some() && !self.rules.contains(&id.rule) {
            return self.waiting.entry(id.rule).or_default().push(id);
        }
        let among = handler.among.iter().map(|(_, list)| list);
        self.made(among.chain(&handler.holder).chain(&handler.when));
        self.pending.push(Found::Block(&handler.body));
    }

    fn call(&mut self, callable: Callable, arguments: &[(usize, Expr)]) {
        let book = self.book;
        for (at, parameter) in book.callable(callable).1.parameters.iter().enumerate() {
            let is_given = arguments.iter().any(|(given, _)| *given == at);
            if !is_given && self.seen.insert(Seen::Default(callable, at)) {
                self.made(&parameter.default);
            }
        }
        if !self.seen.insert(Seen::Callable(callable)) {
            return;
        }
        match callable {
            Callable::Function(id) => self.made([&book[id].body]),
            Callable::Procedure(id) => {
                self.pending.push(Found::Block(&book[id].body));
                let summary = book[id].summary.as_ref().filter(|_| self.has_summaries);
                self.made(summary.map(|summary| &summary.text));
                let handlers = book[id].points().flat_map(|(_, handlers)| handlers);
                handlers.for_each(|&id| self.handler(id));
            }
            Callable::Table(id) => {
                let table = &book[id];
                let keys = table.sides().into_iter().flat_map(|side| side.keys);
                self.made(keys.filter_map(|keys| keys.threshold()).chain(&table.die));
                match &table.body {
                    TableBody::Grid { cells, .. } => self.made(cells.iter().flatten()),
                    TableBody::Rows(rows) => {
                        self.made(rows.iter().map(|row| &row.value));
                        (self.pending).extend(rows.iter().map(|row| Found::Block(&row.block)));
                    }
                }
            }
        }
    }
}
