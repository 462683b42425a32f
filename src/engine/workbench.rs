//! What the loaded packs say to the workbench, and what is made up for those that say nothing.

use super::{Engine, Input};
use crate::base::wording::did_you_mean;
use crate::base::{Code, Problem, closest};
use crate::model::{Procedure, Rulebook};
use crate::pack::workbench::{GalleryExample, Workbench};

impl Input {
    /// Nearer packs win, field by field.
    pub fn workbench(&self) -> Workbench {
        let all = self.layers.iter().flat_map(|layer| &layer.workbench);
        all.fold(Workbench::default(), Workbench::under)
    }

    /// A warning for each procedure that a user's `.workbench` file names and no pack has.
    pub(super) fn review_workbench(&self, book: &Rulebook, problems: &mut Vec<Problem>) {
        let own = self.layers.iter().filter(|layer| !layer.is_shipped);
        let all = own.flat_map(|layer| &layer.workbench);
        let names = all.flat_map(|workbench| &workbench.procedures);
        for name in names.filter(|name| procedure_called(book, &name.text).is_none()) {
            let problem = Problem::warning(Code::UnknownProcedure, no_procedure(&name.text));
            problems.push(
                problem
                    .at(name.span, "")
                    .help(procedure_help(book, &name.text)),
            );
        }
    }
}

impl Engine {
    /// What the packs say, without procedures that are not there.
    pub(crate) fn workbench(&self) -> Workbench {
        let mut workbench = self.rules.input.workbench();
        let is_known = |name: &String| procedure_called(self.book(), name).is_some();
        workbench.first.retain(is_known);
        workbench.match_up.take_if(|it| !is_known(&it.procedure));
        let turns = &mut workbench.turns;
        turns.take_if(|it| {
            ![&it.start, &it.next]
                .into_iter()
                .chain(&it.end)
                .all(is_known)
        });
        workbench
    }

    /// As `workbench`, with a match-up and an example even if the packs give none.
    pub(crate) fn full_workbench(&self) -> Workbench {
        let mut workbench = self.workbench();
        workbench.match_up = self.usual_match_up();
        if workbench.examples.is_empty() {
            workbench.examples.push(self.starter_example());
        }
        workbench
    }

    pub(crate) fn starter_example(&self) -> GalleryExample {
        GalleryExample {
            title: "House Edge".into(),
            about: "A first rule, to rename and make your own.".into(),
            rules: self.starter().text,
            match_up: None,
        }
    }
}

pub(super) fn procedure_called<'a>(book: &'a Rulebook, name: &str) -> Option<&'a Procedure> {
    book.procedures.iter().find(|it| it.about.name == name)
}

pub(super) fn no_procedure(name: &str) -> String {
    format!("no procedure is called `{name}`")
}

pub(super) fn procedure_help(book: &Rulebook, name: &str) -> String {
    let names = book.procedures.iter().map(|it| &*it.about.name);
    closest(name, names).map_or_else(
        || "Name one that the loaded packs declare.".into(),
        did_you_mean,
    )
}
