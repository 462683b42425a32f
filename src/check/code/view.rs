//! Views: which are in force after `replace` and `remove`, and their columns.

use std::mem;

use super::variables::{Body, Origin, Site};
use crate::base::wording::listed;
use crate::base::{Code, Fix, Help, Problem, Span};
use crate::check::checker::Checker;
use crate::check::declare::capitals::not_lower_snake;
use crate::check::declare::declarations::{Declarations, Edition};
use crate::check::index::Symbol;
use crate::check::names::declared_twice;
use crate::check::types::ANY;
use crate::model::{Column, Declared, Expr, NameHome, Program, RecordId, Type, View, ViewId};
use crate::syntax::ast::{self, ItemKind, Mode};
use crate::syntax::{quote, spelled};

/// A view whose columns are not checked yet, with the declaration that gives them.
struct Draft<'a> {
    view: View,
    author: usize,
    written: &'a ast::View,
}

impl Checker<'_> {
    pub fn views(&mut self, declarations: &Declarations) -> Vec<View> {
        let mut drafts = Vec::new();
        for &edition in &declarations.views {
            let problem = match &edition.item.kind {
                ItemKind::View(written) => self.declare_view(&mut drafts, edition, written),
                ItemKind::Remove { name, of, .. } => {
                    self.remove_view(&mut drafts, edition.pack, name, of.as_ref())
                }
                _ => None,
            };
            self.findings.problems.extend(problem);
        }
        drafts
            .into_iter()
            .map(|draft| self.with_columns(draft))
            .collect()
    }

    fn declare_view<'d>(
        &mut self,
        drafts: &mut Vec<Draft<'d>>,
        Edition { pack, item }: Edition<'d>,
        written: &'d ast::View,
    ) -> Option<Problem> {
        let title = &written.title;
        if item.mode == Mode::Extend {
            let problem = Problem::error(Code::CannotChange, "a view can't be extended");
            let help = "Write `replace view` with all its columns. `houserule show` prints those that it has.";
            return Some(problem.at(title.span, "").help(help));
        }
        let record = self.viewed_record(pack, &written.record)?;
        let mut draft = Draft {
            view: View {
                about: Declared {
                    name: title.text.clone(),
                    description: item.description.clone(),
                    name_span: title.span,
                    span: item.span,
                    pack,
                    ..Declared::default()
                },
                record,
                condition: None,
                columns: Vec::new(),
                is_removed: false,
            },
            author: pack,
            written,
        };
        let is_typed = self.book.packs[pack].is_typed;
        let Some(at) = self.views_meant(drafts, pack, title, Some(record)).pop() else {
            if item.mode == Mode::Replace {
                return self.no_such_view(drafts, pack, title, "replace");
            }
            self.record_view(title, drafts.len());
            drafts.push(draft);
            return None;
        };
        let old = &drafts[at];
        if old.author == pack && !is_typed {
            let problem = declared_twice(&title.text, title.span, old.view.about.name_span);
            return Some(problem.help("Give one of them another title, or take one out."));
        }
        if item.mode == Mode::Declare && !is_typed {
            let warning = self.hides_view(pack, item.span, title, &old.view.about);
            self.record_view(title, drafts.len());
            drafts.push(draft);
            return warning;
        }
        let rival =
            (!self.book.sees(pack, old.author)).then(|| self.view_replaced_twice(pack, title, old));
        let about = &mut draft.view.about;
        (about.pack, about.changed_by) = (old.view.about.pack, old.view.about.changed_by.clone());
        note_change(about, pack);
        self.record_view(title, at);
        drafts[at] = draft;
        rival
    }

    fn record_view(&self, title: &ast::Name, at: usize) {
        self.recorder.symbol(title.span, Symbol::View(ViewId(at)));
    }

    fn remove_view(
        &mut self,
        drafts: &mut [Draft],
        pack: usize,
        title: &ast::Name,
        of: Option<&ast::Name>,
    ) -> Option<Problem> {
        let record = match of {
            Some(name) => Some(self.viewed_record(pack, name)?),
            None => None,
        };
        let meant = self.views_meant(drafts, pack, title, record);
        let Some(&first) = meant.first() else {
            return self.no_such_view(drafts, pack, title, "remove");
        };
        if meant
            .iter()
            .any(|&at| drafts[at].view.record != drafts[first].view.record)
        {
            let spelling =
                |&at: &usize| format!("remove view {}", self.spelled_view(pack, &drafts[at].view));
            let spellings: Vec<String> = meant.iter().map(spelling).collect();
            let message = format!("more than one record has a view called `{}`", title.text);
            let problem = Problem::error(Code::AmbiguousName, message).at(title.span, "");
            return Some(problem.help(format!("Write {}.", listed(&spellings, "or"))));
        }
        if drafts[first].view.about.pack == pack && !self.book.packs[pack].is_typed {
            let message = "a pack can remove only what comes from a pack that it uses";
            let problem = Problem::error(Code::NothingToChange, message)
                .at(title.span, "")
                .at(
                    drafts[first].view.about.name_span,
                    "this is in the same pack",
                );
            return Some(problem.help("Make the change where it is declared."));
        }
        self.record_view(title, first);
        for at in meant {
            drafts[at].view.is_removed = true;
            note_change(&mut drafts[at].view.about, pack);
        }
        None
    }

    /// The views of this title that `pack` sees, without those that a nearer one of the same record hides.
    fn views_meant(
        &self,
        drafts: &[Draft],
        pack: usize,
        title: &ast::Name,
        record: Option<RecordId>,
    ) -> Vec<usize> {
        let view = |at: usize| &drafts[at].view;
        let fits = |&at: &usize| {
            record.is_none_or(|id| id == view(at).record) && view(at).is_titled(&title.text)
        };
        let titled: Vec<usize> = (0..drafts.len()).filter(fits).collect();
        let is_nearest = |at: &usize| {
            let alike = titled
                .iter()
                .copied()
                .filter(|&other| view(other).record == view(*at).record);
            let home = |&other: &usize| NameHome {
                pack: view(other).about.pack,
                is_late: false,
            };
            self.book.nearest(pack, alike, home).contains(at)
        };
        titled.iter().copied().filter(is_nearest).collect()
    }

    fn viewed_record(&mut self, pack: usize, name: &ast::Name) -> Option<RecordId> {
        let written = ast::TypeName::Named(name.clone());
        let fresh = || Body::new(pack, Site::Value);
        match self.within(fresh, |this| this.written_type(&written, name.span)) {
            Type::Record(id) => return Some(id),
            Type::Unknown => {}
            _ => {
                let message = format!("a view shows records, and `{}` is not a record", name.text);
                let problem = Problem::error(Code::TypeMismatch, message).at(name.span, "");
                let help = "Name something that is declared with `record`. For anything else, write a `table`.";
                self.findings.problems.push(problem.help(help));
            }
        }
        None
    }

    fn with_columns(&mut self, draft: Draft) -> View {
        let Draft {
            mut view,
            author,
            written,
        } = draft;
        let record = Type::Record(view.record);
        self.findings
            .problems
            .extend(not_lower_snake(&written.subject, "a view's record"));
        let mut program = |check: &dyn Fn(&mut Self) -> Expr| {
            self.within(
                || Body::new(author, Site::Value),
                |this| {
                    this.declare_variable(&written.subject, record.clone(), Origin::Key);
                    Program {
                        value: Some(check(this)),
                        inputs: 1,
                        first_own: 1,
                        locals: mem::take(&mut this.body.locals),
                        ..Program::default()
                    }
                },
            )
        };
        view.condition = written
            .condition
            .as_ref()
            .map(|condition| program(&|this| this.flag(condition)));
        for (heading, value) in &written.columns {
            view.columns.push(Column {
                heading: heading.text.clone(),
                cell: program(&|this| this.expr(value, ANY)),
            });
        }
        view
    }

    /// `"Status" of Fighter`
    fn spelled_view(&self, pack: usize, view: &View) -> String {
        let record = self.book.name_in(pack, &self.book[view.record].about);
        format!("{} of {}", quote(&view.about.name), spelled(&record))
    }

    fn no_such_view(
        &self,
        drafts: &[Draft],
        pack: usize,
        title: &ast::Name,
        verb: &str,
    ) -> Option<Problem> {
        if self.names.is_broken(&title.text) {
            return None;
        }
        let views = drafts.iter().map(|draft| &draft.view);
        let seen = views.filter(|view| self.book.sees(pack, view.about.pack));
        let seen: Vec<String> = seen.map(|view| self.spelled_view(pack, view)).collect();
        let help = match &seen[..] {
            [] => "The packs that this one uses have no views.".to_owned(),
            [only] => format!("The only view is `{only}`."),
            _ => format!("The views are {}.", listed(&seen, "and")),
        };
        let message = format!("there is no such view to {verb}");
        Some(
            Problem::error(Code::NothingToChange, message)
                .at(title.span, "")
                .help(help),
        )
    }

    fn hides_view(
        &self,
        pack: usize,
        whole: Span,
        title: &ast::Name,
        old: &Declared,
    ) -> Option<Problem> {
        // A shipped pack that follows a house pack on the command line does not know of it.
        if self.book.is_shipped(pack) && !self.book.is_shipped(old.pack) {
            return None;
        }
        let used = &self.book.packs[old.pack].name;
        let message = format!("`{}` hides a view of the pack `{used}`", title.text);
        let problem = Problem::warning(Code::Hides, message)
            .at(title.span, "from this pack up, the title means this")
            .at(old.name_span, format!("`{used}` still uses this"));
        let help = "To put this one in its place, write `replace` before it. To have both, give it another title.";
        Some(problem.help(Help::from(help).with([Fix::word_before(whole, "replace")])))
    }

    fn view_replaced_twice(&self, pack: usize, title: &ast::Name, old: &Draft) -> Problem {
        let (loser, winner) = (
            &self.book.packs[old.author].name,
            &self.book.packs[pack].name,
        );
        let message = format!(
            "the packs `{loser}` and `{winner}` both replace `{}`, and `{winner}` wins",
            title.text
        );
        Problem::warning(Code::ReplacedTwice, message)
            .at(title.span, "this one is used")
            .at(old.view.about.name_span, "in place of this one")
            .help(format!("The pack that loads last wins. For the other, put the `use` of `{loser}` after that of `{winner}`."))
    }
}

fn note_change(about: &mut Declared, pack: usize) {
    if *about.changed_by.last().unwrap_or(&about.pack) != pack {
        about.changed_by.push(pack);
    }
}
