//! Gives every declaration its name and its place, layer by layer.

mod amend;
pub mod capitals;
pub mod declarations;
mod late_parts;
mod parts;
pub mod record_conflicts;
pub mod sharing;
mod step_order;

use rustc_hash::FxHashMap;

use crate::base::{Code, Problem, Sources};
use crate::check::hints::suggester::Suggester;
use crate::check::index::Recorder;
use crate::check::names::{Meaning, Names, Scope};
use crate::check::types::unknown;
use crate::model::*;
use crate::pack::Layer;
use crate::syntax::ast::{self, ItemKind, Mode};
use capitals::{is_thing_name, not_capitalised, not_lower_snake};
use declarations::{ConstantSource, Declarations, Edition, History};

pub struct Declarer<'a, 'p> {
    pub book: Rulebook,
    pub names: Names,
    pub declarations: Declarations<'a>,
    pub sources: &'a Sources,
    pub problems: &'p mut Vec<Problem>,
    pub suggester: Suggester,
    pub recorder: Recorder<'a>,
    /// The layer typed at the REPL, which may change its own declarations.
    pub typed_layer: Option<usize>,
    /// The last pack to replace each thing.
    pub replacers: FxHashMap<Meaning, usize>,
}

impl<'a> Declarer<'a, '_> {
    pub fn layer(&mut self, pack: usize, layer: &'a Layer) {
        self.add_pack(layer);
        self.book
            .scripts
            .add(pack, &layer.scripts, self.sources, self.problems);
        let is_typed = self.typed_layer == Some(pack);
        let mut items: Vec<&ast::Item> = layer.items.iter().collect();
        // Kinds go first, because rules need them. Extensions go last, so that a `replace` in the same pack doesn't
        // discard them.
        items.sort_by_key(|item| match (&item.kind, item.mode) {
            (ItemKind::Kind(_) | ItemKind::Broken { .. }, _) => 0,
            (ItemKind::Remove { .. }, _) | (_, Mode::Extend) if !is_typed => 2,
            _ => 1,
        });
        for item in items {
            self.item(Edition { pack, item });
        }
    }

    fn item(&mut self, edition: Edition<'a>) {
        let (scope, name) = match &edition.item.kind {
            ItemKind::Use { .. } | ItemKind::Example(_) => return,
            ItemKind::Broken { keyword, name } => {
                self.names.has_broken_choice |= keyword.text == "choice";
                return self.names.mark_unparsed(&name.text, edition.pack);
            }
            ItemKind::View(_) => return self.declarations.views.push(edition),
            ItemKind::Remove { keyword, name, of }
                if keyword.text == "view"
                    && (of.is_some() || !self.is_rule(edition.pack, keyword, name)) =>
            {
                return self.declarations.views.push(edition);
            }
            ItemKind::Remove { keyword, name, .. } => return self.remove(edition, keyword, name),
            ItemKind::Kind(name) => (Scope::Kinds, name),
            ItemKind::Choice { name, .. } | ItemKind::Record { name, .. } => (Scope::Types, name),
            ItemKind::Function { name, .. } | ItemKind::Procedure { name, .. } => {
                (Scope::Words, name)
            }
            ItemKind::Table(table) => (Scope::Words, &table.name),
            ItemKind::Constant {
                is_setting: false,
                name,
                ..
            } if is_thing_name(&name.text) => (Scope::Constants, name),
            ItemKind::Constant { name, .. } => (Scope::Words, name),
            ItemKind::Rule(rule) => match self.rules_of_kind(edition.pack, &rule.kind) {
                Some(scope) => (scope, &rule.name),
                None => return self.names.mark_unparsed(&rule.name.text, edition.pack),
            },
        };
        match edition.item.mode {
            Mode::Declare if self.is_new(edition.pack, scope, name) => {
                self.declare(edition, scope, name)
            }
            _ => self.amend(edition, scope, name),
        }
    }

    /// A typed declaration replaces what has its name, unless that is late: a saved session may be older than it.
    fn is_new(&self, pack: usize, scope: Scope, name: &ast::Name) -> bool {
        let is_typed = self.typed_layer == Some(pack);
        let mut namesakes = self.names.all(scope, &name.text).iter();
        namesakes.all(|other| other.pack != pack && (!is_typed || other.is_late))
    }

    fn is_rule(&self, pack: usize, kind: &ast::Name, name: &ast::Name) -> bool {
        let kinds = self
            .names
            .nearest(&self.book, pack, &[Scope::Kinds], &kind.text, |_| true);
        kinds.iter().any(|kind| {
            let Meaning::Kind(id) = kind.meaning else {
                return false;
            };
            let scopes = [Scope::Rules(Some(id))];
            !self
                .names
                .nearest(&self.book, pack, &scopes, &name.text, |_| true)
                .is_empty()
        })
    }

    pub fn rules_of_kind(&mut self, pack: usize, kind: &ast::Name) -> Option<Scope> {
        match self.names.find(&self.book, pack, Scope::Kinds, &kind.text) {
            Some(meaning @ Meaning::Kind(id)) => {
                self.recorder.meaning(kind.span, meaning);
                return Some(Scope::Rules(Some(id)));
            }
            _ if kind.text == "rule" => return Some(Scope::Rules(None)),
            _ if self.names.is_broken(&kind.text) => return None,
            _ => {}
        }
        if let Some(tie) = self
            .names
            .tie(&self.book, pack, Scope::Kinds, &kind.text, kind.span)
        {
            self.problems.push(tie);
            return None;
        }
        let keywords = [
            "rule",
            "choice",
            "record",
            "table",
            "procedure",
            "define",
            "example",
        ];
        let help = self.suggester.among(&kind.text, || {
            let kinds = self
                .names
                .listed(&self.book, pack, |scope| scope == Scope::Kinds);
            kinds.chain(keywords.map(String::from)).collect()
        });
        let view = "For a view, write `view \"Title\" of x: Record { \"Heading\": x.field }`.";
        let help = (kind.text == "view").then(|| view.into()).or(help);
        let help = help.unwrap_or_else(|| {
            format!(
                "Declare it with `kind {}`, or `use` the pack that has it.",
                kind.text
            )
            .into()
        });
        let message = format!("there is no kind of rule called `{}`", kind.text);
        let problem = Problem::error(Code::UnknownKind, message).at(kind.span, "");
        self.problems.push(problem.help(help));
        None
    }

    fn declare(&mut self, edition: Edition<'a>, scope: Scope, name: &ast::Name) {
        let what = format!("a {}", sort_of(edition.item));
        self.problems.extend(if scope.holds_things() {
            not_capitalised(name, &what, self.sources)
        } else {
            not_lower_snake(name, &what)
        });
        if scope == Scope::Kinds && is_built_in_kind(&name.text) {
            let message = format!(
                "`{}` already has a meaning, so no kind may be called that",
                name.text
            );
            let problem = Problem::error(Code::Naming, message).at(name.span, "");
            return self
                .problems
                .push(problem.help("Give the kind another name."));
        }
        let about = Declared {
            name: name.text.clone(),
            shared: None,
            is_late: false,
            description: edition.item.description.clone(),
            name_span: name.span,
            span: edition.item.span,
            pack: edition.pack,
            changed_by: Vec::new(),
        };
        let meaning = self.add(edition, scope, about.clone());
        self.recorder.meaning(name.span, meaning);
        // The caller has checked that the name is free.
        let _ = self.names.define(&self.book, scope, meaning, &about);
    }

    /// Adds an empty thing to the rulebook, and keeps its declaration to be checked later.
    fn add(&mut self, edition: Edition<'a>, scope: Scope, about: Declared) -> Meaning {
        let (book, declarations) = (&mut self.book, &mut self.declarations);
        let history = History::new(edition);
        let signature = Signature::default();
        match (&edition.item.kind, scope) {
            (ItemKind::Choice { .. }, _) => {
                declarations.choices.push(history);
                let members = Vec::new();
                Meaning::Choice(ChoiceId(push(&mut book.choices, Choice { about, members })))
            }
            (ItemKind::Record { .. }, _) => {
                declarations.records.push(history);
                let fields = Vec::new();
                Meaning::Record(RecordId(push(&mut book.records, Record { about, fields })))
            }
            (ItemKind::Function { body, .. }, _) => {
                declarations.functions.push(history);
                let body = unknown(body.span);
                let id = push(
                    &mut book.functions,
                    Function {
                        about,
                        signature,
                        body,
                    },
                );
                Meaning::Callable(Callable::Function(FunctionId(id)))
            }
            (ItemKind::Procedure { .. }, _) => {
                declarations.procedures.push(history);
                let id = push(&mut book.procedures, empty_procedure(about));
                Meaning::Callable(Callable::Procedure(ProcedureId(id)))
            }
            (ItemKind::Table(_), _) => {
                declarations.tables.push(history);
                let id = push(&mut book.tables, empty_table(about));
                Meaning::Callable(Callable::Table(TableId(id)))
            }
            (_, Scope::Rules(kind)) => {
                declarations.rules.push(history);
                Meaning::Rule(RuleId(push(&mut book.rules, empty_rule(about, kind))))
            }
            (
                ItemKind::Constant {
                    is_setting,
                    ty,
                    value,
                    ..
                },
                _,
            ) => {
                let role = if *is_setting {
                    Role::Setting
                } else {
                    Role::Named
                };
                let formula = ConstantSource::new(edition.pack, ty.as_ref(), value);
                Meaning::Constant(self.add_constant(about, role, formula))
            }
            _ => Meaning::Kind(KindId(push(&mut book.kinds, Kind { about }))),
        }
    }

    pub fn add_constant(
        &mut self,
        about: Declared,
        role: Role,
        formula: ConstantSource<'a>,
    ) -> ConstantId {
        let constant = Constant {
            about,
            role,
            ty: Type::Unknown,
            definition: Program::default(),
            value: None,
        };
        let id = ConstantId(push(&mut self.book.constants, constant));
        self.declarations.constants.insert(id, formula);
        id
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

fn is_built_in_kind(name: &str) -> bool {
    name == "rule" || crate::check::types::annotation::built_in_type(name).is_some()
}

/// What a homebrewer calls a declaration.
pub fn sort_of(item: &ast::Item) -> &'static str {
    match &item.kind {
        ItemKind::Kind(_) => "kind",
        ItemKind::Choice { .. } => "choice",
        ItemKind::Record { .. } => "record",
        ItemKind::Function { .. } => "function",
        ItemKind::Procedure { .. } => "procedure",
        ItemKind::Table(_) => "table",
        ItemKind::Constant {
            is_setting: true, ..
        } => "setting",
        ItemKind::Constant { .. } => "named value",
        _ => "rule",
    }
}

fn empty_procedure(about: Declared) -> Procedure {
    Procedure {
        about,
        signature: Signature::default(),
        steps: Vec::new(),
        body: Vec::new(),
        before: Vec::new(),
        after: Vec::new(),
        summary: None,
    }
}

fn empty_table(about: Declared) -> Table {
    Table {
        about,
        signature: Signature::default(),
        die: None,
        keys: Vec::new(),
        result: Type::Unknown,
        body: TableBody::Rows(Vec::new()),
    }
}

fn empty_rule(about: Declared, kind: Option<KindId>) -> Rule {
    Rule {
        author: about.pack,
        extensions: Vec::new(),
        about,
        kind,
        ratings: Vec::new(),
        handlers: Vec::new(),
        runs: Vec::new(),
        stacks: None,
        is_removed: false,
    }
}
