//! The sheet's lists of descriptions: rules by kind, procedures and settings.

use indexmap::IndexMap;

use super::{Sheet, title};
use crate::model::{Constant, Role, Rule};

impl Sheet<'_> {
    pub(super) fn rules(&mut self) {
        let book = self.catalogue.book;
        let mut kinds = IndexMap::<_, Vec<&Rule>>::new();
        for rule in book.rules.iter().filter(|rule| self.includes(&rule.about)) {
            kinds.entry(rule.kind).or_default().push(rule);
        }
        kinds.sort_by_key(|kind, _| (kind.is_none(), *kind));
        for (kind, mut rules) in kinds {
            match kind.map(|kind| &book[kind].about) {
                Some(kind) => self.heading(&title(&kind.name), &kind.description),
                None => self.heading("Always in force", ""),
            }
            rules.sort_by_cached_key(|rule| rule.about.name.to_lowercase());
            self.html.markup("<div class=\"flow\">\n");
            rules.into_iter().for_each(|rule| self.rule(rule));
            self.html.markup("</div>\n");
        }
    }

    fn rule(&mut self, rule: &Rule) {
        if rule.is_removed {
            self.html
                .markup("<p class=\"item\"><b><s>")
                .text(&rule.about.name)
                .markup("</s></b> <mark>house rule: removed</mark></p>\n");
            return;
        }
        self.html
            .markup("<p class=\"item\"><b>")
            .text(&rule.about.name);
        if !rule.ratings.is_empty() {
            let ratings: Vec<String> = rule
                .ratings
                .iter()
                .map(|rating| title(&rating.name))
                .collect();
            self.html.text(&format!(" ({})", ratings.join(", ")));
        }
        self.html.markup("</b>");
        self.mark(&rule.about);
        self.html
            .markup(" ")
            .prose(&rule.about.description)
            .markup("</p>\n");
    }

    pub(super) fn procedures(&mut self) {
        let procedures = self.catalogue.book.procedures.iter();
        let procedures: Vec<_> = procedures
            .filter(|procedure| self.includes(&procedure.about))
            .collect();
        if procedures.is_empty() {
            return;
        }
        self.heading(
            "Procedures",
            "What can be rolled, with the arguments that each needs.",
        );
        self.html.markup("<div class=\"flow\">\n");
        for procedure in procedures {
            let needed = procedure
                .signature
                .parameters
                .iter()
                .filter(|parameter| parameter.default.is_none());
            let needed: Vec<&str> = needed
                .map(|parameter| parameter.about.name.as_str())
                .collect();
            self.html
                .markup("<p class=\"item\"><b>")
                .text(&procedure.about.name)
                .markup("</b><i>(")
                .text(&needed.join(", "))
                .markup(")</i>");
            self.mark(&procedure.about);
            self.html
                .markup(" ")
                .prose(&procedure.about.description)
                .markup("</p>\n");
        }
        self.html.markup("</div>\n");
    }

    pub(super) fn settings(&mut self) {
        let book = self.catalogue.book;
        let settings: Vec<&Constant> = book
            .constants
            .iter()
            .filter(|constant| constant.role == Role::Setting)
            .filter(|setting| self.includes(&setting.about) || is_set(setting))
            .collect();
        if settings.is_empty() {
            return;
        }
        self.heading("Settings", "The rulings in force.");
        self.html.markup("<div class=\"flow\">\n");
        for setting @ Constant { about, value, .. } in settings {
            let value = value
                .as_ref()
                .map(|value| book.show(value))
                .unwrap_or_default();
            self.html
                .markup("<p class=\"item\"><b>")
                .text(&about.name)
                .markup("</b> <span class=\"value\">")
                .text(&value)
                .markup("</span>");
            if is_set(setting) {
                self.html.markup(" <mark>house rule: changed</mark>");
            } else {
                self.mark(about);
            }
            self.html
                .markup(" ")
                .prose(&about.description)
                .markup("</p>\n");
        }
        self.html.markup("</div>\n");
    }
}

/// Only `--set` gives a setting a value from outside its own file.
fn is_set(setting: &Constant) -> bool {
    let value = setting.definition.value.as_ref();
    value.is_some_and(|value| value.span.file != setting.about.span.file)
}
