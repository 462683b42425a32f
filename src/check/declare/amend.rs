//! `replace`, `extend`, `remove` and `--set`.

use super::declarations::{ConstantSource, Edition, History};
use super::sharing::about_mut;
use super::{Declarer, sort_of};
use crate::base::wording::listed;
use crate::base::{Code, Problem};
use crate::check::hints::wording::sort_of_meaning;
use crate::check::index::Expected;
use crate::check::names::{
    Definition, EVERY_PACK, Meaning, Namesakes, Scope, declared_twice, sees, tie,
};
use crate::model::{Callable, Constant, ConstantId, Declared, Role};
use crate::syntax::ast::{self, ItemKind, Mode};
use crate::syntax::spelled;

impl<'a> Declarer<'a, '_> {
    /// A declaration that says `replace` or `extend`, or whose name is taken.
    pub fn amend(&mut self, edition: Edition<'a>, scope: Scope, name: &ast::Name) {
        let is_typed = self.typed_layer == Some(edition.pack);
        let verb = match edition.item.mode {
            Mode::Declare if !is_typed => return self.duplicate(edition, scope, name),
            Mode::Declare | Mode::Replace => "replace",
            Mode::Extend => "extend",
        };
        let Some(found) = self.amended(edition, scope, name, verb) else {
            return;
        };
        if let Some(problem) = self.refusal(edition, found, name, verb) {
            return self.problems.push(problem);
        }
        if edition.is_extension() {
            self.history(found.meaning)
                .into_iter()
                .for_each(|history| history.editions.push(edition));
        } else {
            self.replace(edition, found.meaning, name);
        }
        self.note_change(found.meaning, edition.pack);
    }

    fn duplicate(&mut self, edition: Edition<'a>, scope: Scope, name: &ast::Name) {
        let mut namesakes = self.names.all(scope, &name.text).iter();
        if let Some(first) = namesakes.find(|first| first.pack == edition.pack) {
            let problem = declared_twice(&name.text, name.span, first.span);
            self.problems
                .push(problem.help("Rename one of them, or take one out."));
        }
    }

    /// Finds what this declaration changes, which must come from a pack that this one uses.
    fn amended(
        &mut self,
        edition: Edition<'a>,
        scope: Scope,
        name: &ast::Name,
        verb: &str,
    ) -> Option<Definition> {
        let pack = edition.pack;
        let nearest = self.targets(edition, scope, name);
        if nearest.iter().any(|other| other.pack != nearest[0].pack) {
            let tied = nearest.iter().filter_map(|it| it.about(&self.book));
            self.problems
                .push(tie(&self.book, pack, &name.text, name.span, tied));
            return None;
        }
        let found = nearest.first().copied();
        match found {
            Some(found) => self.recorder.meaning(name.span, found.meaning),
            // `replace let` may mean a name of several scopes.
            None if matches!(
                edition.item.kind,
                ItemKind::Constant {
                    is_setting: false,
                    ..
                }
            ) => {}
            None => self
                .recorder
                .expects(&name.text, pack, Expected::NameIn(scope)),
        }
        let problem = match found {
            Some(found) if found.pack != pack || self.typed_layer == Some(pack) => {
                return Some(found);
            }
            Some(found) => {
                let message = format!("a pack can {verb} only what comes from a pack that it uses");
                Problem::error(Code::NothingToChange, message)
                    .at(name.span, "")
                    .at(found.span, "this is in the same pack")
                    .help("Make the change where it is declared.")
            }
            None if self.names.is_broken(&name.text) => return None,
            None => self.nothing_to_change(edition, scope, name, verb),
        };
        self.problems.push(problem);
        if found.is_none() {
            self.names.mark_broken(&name.text);
        }
        None
    }

    /// The nearest things of this name, and of this sort if there are any.
    fn targets(&self, edition: Edition<'a>, scope: Scope, name: &ast::Name) -> Namesakes {
        let mut scopes = vec![scope];
        if scope == Scope::Constants {
            scopes.extend(self.data_entries(edition, name));
        }
        let nearest = |is_wanted: &dyn Fn(&Definition) -> bool| {
            self.names
                .nearest(&self.book, edition.pack, &scopes, &name.text, is_wanted)
        };
        let alike = nearest(&|it| {
            scope == Scope::Constants
                || sort_of_meaning(&self.book, it.meaning) == sort_of(edition.item)
        });
        if alike.is_empty() {
            nearest(&|_| true)
        } else {
            alike
        }
    }

    /// The scope of the entries from YAML that a `replace let` could mean.
    fn data_entries(&self, edition: Edition<'a>, name: &ast::Name) -> Option<Scope> {
        let ItemKind::Constant { ty, value, .. } = &edition.item.kind else {
            return None;
        };
        let record_name = match (ty, &value.kind) {
            (Some(ast::TypeName::Named(ty)), _) => Some(&ty.text),
            (_, ast::ExprKind::Call(callee, _)) => match &callee.kind {
                ast::ExprKind::Name(name) => Some(name),
                _ => None,
            },
            _ => None,
        };
        let record = record_name.and_then(|name| self.names.record(&self.book, edition.pack, name));
        let things = self.names.things_seen(&self.book, edition.pack, &name.text);
        let named = record.map(Scope::Entries);
        // A `let` of the name is meant rather than an entry of some other record.
        let has_let = things
            .iter()
            .any(|it| it.scope == Scope::Constants && !it.is_late);
        let is_meant = |it: &&Definition| {
            matches!(it.scope, Scope::Entries(_)) && (!has_let || Some(it.scope) == named)
        };
        let entry = things
            .iter()
            .filter(is_meant)
            .min_by_key(|it| (Some(it.scope) != named, it.is_late));
        entry.map(|it| it.scope)
    }

    fn nothing_to_change(
        &self,
        edition: Edition<'a>,
        scope: Scope,
        name: &ast::Name,
        verb: &str,
    ) -> Problem {
        let sort = match (&edition.item.kind, scope) {
            (_, Scope::Rules(Some(kind))) => &self.book[kind].about.name,
            (_, Scope::Constants) => "entry",
            _ => sort_of(edition.item),
        };
        let suggestion = self.suggester.among(&name.text, || {
            let wanted = |other| {
                other == scope || matches!((scope, other), (Scope::Constants, Scope::Entries(_)))
            };
            self.names
                .listed(&self.book, edition.pack, wanted)
                .collect()
        });
        let namesake = self
            .names
            .things(&name.text)
            .iter()
            .find(|found| sees(&self.book, edition.pack, found.pack));
        let help = match (namesake, suggestion) {
            (
                Some(Definition {
                    scope: Scope::Rules(kind),
                    ..
                }),
                _,
            ) => {
                let kind = kind.map_or("rule", |kind| &self.book[kind].about.name);
                format!("Write `{verb} {kind} {}`.", spelled(&name.text)).into()
            }
            (_, Some(suggestion)) => suggestion,
            _ if self.book.packs[edition.pack].uses.is_empty() => {
                "This pack builds on no other: add a `use` line for the pack that has it.".into()
            }
            _ if verb == "remove" => "`houserule show` lists what the packs hold.".into(),
            _ => format!("To declare a new one, leave out `{verb}`.").into(),
        };
        let message = format!("there is no {sort} called `{}` to {verb}", name.text);
        Problem::error(Code::NothingToChange, message)
            .at(name.span, "")
            .help(help)
    }

    fn refusal(
        &self,
        edition: Edition<'a>,
        found: Definition,
        name: &ast::Name,
        verb: &str,
    ) -> Option<Problem> {
        let (old, new) = (
            sort_of_meaning(&self.book, found.meaning),
            sort_of(edition.item),
        );
        let about = found.meaning.about(&self.book)?;
        let is_typed = self.typed_layer == Some(edition.pack);
        let (message, help) = if old != new && (old, new) != ("entry", "named value") {
            let message = format!("a {new} can't {verb} the {old} `{}`", name.text);
            (
                message,
                format!("Write it as a {old}, or give it another name."),
            )
        } else if edition.is_extension()
            && !["choice", "record", "table", "procedure", "rule"].contains(&new)
        {
            let help = "`extend` works on a record, a choice, a table, a procedure or a rule. Use `replace` for the rest.";
            (format!("a {new} can't be extended"), help.to_owned())
        } else if edition.is_extension() && new == "rule" && !edition.parameters().is_empty() {
            let help =
                "Leave out the brackets: the new lines can use the ratings that the rule has.";
            (
                "`extend` can't give a rule other ratings".to_owned(),
                help.to_owned(),
            )
        } else if !edition.is_extension()
            && !is_typed
            && about.changed_by.last() == Some(&edition.pack)
        {
            let problem = Problem::error(
                Code::Duplicate,
                format!("`{}` is replaced twice", name.text),
            )
            .at(name.span, "replaced again here")
            .at(about.name_span, "first replaced here");
            return Some(problem.help("Take one of them out."));
        } else {
            return None;
        };
        let problem = Problem::error(Code::CannotChange, message).at(name.span, "");
        Some(problem.at(about.name_span, "declared here").help(help))
    }

    /// A replaced rule keeps its id, and so its place in the running order.
    fn replace(&mut self, edition: Edition<'a>, meaning: Meaning, name: &ast::Name) {
        let rival = self.replacers.insert(meaning, edition.pack);
        if let Some(rival) = rival.filter(|&rival| !sees(&self.book, edition.pack, rival)) {
            self.problems
                .extend(self.replaced_twice(meaning, name, rival, edition.pack));
        }
        let used = self.book.packs[edition.pack].uses.clone();
        if let Some(history) = self.history(meaning) {
            // What a pack that this one doesn't know of has added to a rule is not for this one to discard.
            let stays = |old: &Edition| {
                matches!(meaning, Meaning::Rule(_))
                    && old.is_extension()
                    && old.pack != edition.pack
                    && !used.contains(&old.pack)
            };
            for old in std::mem::replace(&mut history.editions, vec![edition]) {
                match stays(&old) {
                    true => history.editions.push(old),
                    false => history.replaced.push(old),
                }
            }
        }
        match (meaning, &edition.item.kind) {
            (Meaning::Rule(id), _) => self.book[id].is_removed = false,
            (Meaning::Constant(id), ItemKind::Constant { ty, value, .. }) => {
                self.supersede(id, ConstantSource::new(edition.pack, ty.as_ref(), value));
            }
            _ => {}
        }
        if let Some(about) = self.about_mut(meaning) {
            about.name_span = name.span;
            about.span = edition.item.span;
            // A new value without a description of its own keeps the old description.
            if !edition.item.description.is_empty() || !matches!(meaning, Meaning::Constant(_)) {
                about.description = edition.item.description.clone();
            }
        }
    }

    fn replaced_twice(
        &self,
        meaning: Meaning,
        name: &ast::Name,
        loser: usize,
        winner: usize,
    ) -> Option<Problem> {
        let (loser, winner) = (&self.book.packs[loser].name, &self.book.packs[winner].name);
        let message = format!(
            "the packs `{loser}` and `{winner}` both replace `{}`, and `{winner}` wins",
            name.text
        );
        let problem = Problem::warning(Code::ReplacedTwice, message)
            .at(name.span, "this one is used")
            .at(meaning.about(&self.book)?.name_span, "in place of this one");
        Some(problem.help(format!("The pack that loads last wins. For the other, put the `use` of `{loser}` after that of `{winner}`.")))
    }

    /// Keeps the old definition as a hidden constant, so that `replace let x = x + 1` can read it.
    fn supersede(&mut self, id: ConstantId, formula: ConstantSource<'a>) {
        let earlier = ConstantId(self.book.constants.len());
        self.book.constants.push(Constant {
            role: Role::FieldDefault,
            ..self.book[id].clone()
        });
        let formula = ConstantSource {
            replaces: Some((id, earlier)),
            ..formula
        };
        if let Some(old) = self.declarations.constants.insert(id, formula) {
            self.declarations.constants.insert(earlier, old);
        }
        self.names
            .superseded
            .entry(id)
            .or_default()
            .push((formula.pack, earlier));
    }

    pub fn remove(&mut self, edition: Edition<'a>, keyword: &ast::Name, name: &ast::Name) {
        let keywords = [
            "choice",
            "record",
            "table",
            "procedure",
            "define",
            "setting",
            "let",
            "kind",
        ];
        if keywords.contains(&keyword.text.as_str()) {
            let problem = Problem::error(Code::CannotChange, "only a rule can be removed")
                .at(keyword.span.to(name.span), "")
                .help("Other text may depend on this. Use `replace` to change what it does.");
            return self.problems.push(problem);
        }
        let scope = self.rules_of_kind(edition.pack, keyword);
        let found = scope.and_then(|scope| self.amended(edition, scope, name, "remove"));
        if let Some(meaning @ Meaning::Rule(id)) = found.map(|found| found.meaning) {
            self.book[id].is_removed = true;
            self.note_change(meaning, edition.pack);
        }
    }

    pub fn set(&mut self, name: &ast::Name, value: &'a ast::Expr) {
        let is_setting = |it: &Definition| matches!(it.meaning, Meaning::Constant(id) if self.book[id].role == Role::Setting);
        let found = self.names.nearest(
            &self.book,
            EVERY_PACK,
            &[Scope::Words],
            &name.text,
            is_setting,
        );
        match found.first().map(|found| found.meaning) {
            _ if found.len() > 1 => {
                let tied = found.iter().filter_map(|it| it.about(&self.book));
                return self
                    .problems
                    .push(tie(&self.book, EVERY_PACK, &name.text, name.span, tied));
            }
            Some(Meaning::Constant(id)) => {
                let formula = ConstantSource::new(EVERY_PACK, None, value);
                return self.supersede(
                    id,
                    ConstantSource {
                        is_override: true,
                        ..formula
                    },
                );
            }
            _ if self.names.is_broken(&name.text) => return,
            _ => {}
        }
        let settings = self
            .book
            .constants
            .iter()
            .filter(|constant| constant.role == Role::Setting);
        let settings: Vec<String> = settings.map(|setting| setting.about.name.clone()).collect();
        let help = match self.suggester.among(&name.text, || settings.clone()) {
            Some(suggestion) => suggestion,
            None if settings.is_empty() => "The loaded packs have no settings.".into(),
            None => format!("The settings are {}.", listed(&settings, "and")).into(),
        };
        let message = format!("there is no setting called `{}`", name.text);
        self.problems.push(
            Problem::error(Code::UnknownSetting, message)
                .at(name.span, "")
                .help(help),
        );
    }

    fn note_change(&mut self, meaning: Meaning, pack: usize) {
        if let Some(about) = self.about_mut(meaning)
            && about.changed_by.last().unwrap_or(&about.pack) != &pack
        {
            about.changed_by.push(pack);
        }
    }

    fn history(&mut self, meaning: Meaning) -> Option<&mut History<'a>> {
        Some(match meaning {
            Meaning::Choice(id) => &mut self.declarations.choices[id.0],
            Meaning::Record(id) => &mut self.declarations.records[id.0],
            Meaning::Rule(id) => &mut self.declarations.rules[id.0],
            Meaning::Callable(Callable::Function(id)) => &mut self.declarations.functions[id.0],
            Meaning::Callable(Callable::Procedure(id)) => &mut self.declarations.procedures[id.0],
            Meaning::Callable(Callable::Table(id)) => &mut self.declarations.tables[id.0],
            _ => return None,
        })
    }

    fn about_mut(&mut self, meaning: Meaning) -> Option<&mut Declared> {
        about_mut(&mut self.book, Scope::Words, meaning)
            .filter(|_| !matches!(meaning, Meaning::Kind(_)))
    }
}
