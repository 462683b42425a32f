//! Renames a thing everywhere that the loaded packs name it, or says why not.
//!
//! The index gives the places. The edits are then tried out, and given only if every name means what it did.

mod rhai;
mod spelling;
#[cfg(test)]
mod tests;
mod trial;

use std::collections::BTreeSet;

use crate::base::names::name_key;
use crate::base::{Sources, Span};
use crate::check::Symbol;
use crate::engine::analysis::{Analysis, Cursor};
use crate::engine::{Input, Loader};
use crate::ide::navigate::is_in_word;
use crate::pack::{FileKind, PackSource};
use trial::Stage;

#[derive(Debug)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Analysis<'_> {
    /// The name at the cursor and its printed form, or why it can't be renamed. It needs a full analysis.
    pub(crate) fn renamable(&self, cursor: Cursor) -> Result<(Span, &str), String> {
        let (span, symbol) = self.name_at(cursor).ok_or(NO_NAME)?;
        let name = self.name_of(symbol);
        let origin = symbol.about(&self.book).map(|about| about.pack);
        let users = self
            .uses(symbol)
            .into_iter()
            .filter_map(|it| self.pack_of(it.file));
        if let Some(pack) = origin
            .into_iter()
            .chain(users)
            .find(|it| self.book.is_shipped(*it))
        {
            let pack = &self.book.packs[pack].name;
            return Err(format!(
                "`{name}` belongs to the shipped pack `{pack}`, so it can't be renamed."
            ));
        }
        match self.name_within(span, name) {
            Some(span) => Ok((span, name)),
            None => Err(format!(
                "This stands for `{name}`. Rename that where it is declared."
            )),
        }
    }

    /// The rule text in a `.workbench` file is checked only when the workbench uses it, so the index lacks it.
    fn refuse_workbench(&self, symbol: Symbol) -> Result<(), String> {
        let name = self.name_of(symbol);
        let is_name = |word: &str| {
            word == name
                || self.is_thing(symbol)
                    && word.starts_with(char::is_uppercase)
                    && name_key(word) == name_key(name)
        };
        let is_prose = |line: &str| {
            ["#", "title:", "about:"]
                .iter()
                .any(|it| line.trim_start_matches([' ', '-']).starts_with(it))
        };
        let names_it = |line: &str| {
            line.split(|letter| !is_in_word(letter))
                .chain(line.split('"'))
                .any(is_name)
        };
        let own = self.layers.iter().filter(|layer| !layer.is_shipped);
        for &(file, kind) in own.flat_map(|layer| &layer.files) {
            let source = self.sources.get(file);
            if kind == FileKind::Workbench
                && !matches!(symbol, Symbol::Local(_))
                && let Some(line) = source
                    .text
                    .lines()
                    .position(|it| !is_prose(it) && names_it(it))
            {
                let place = place(&self.sources, Span::new(file, source.line(line + 1)));
                return Err(format!(
                    "`{name}` also stands on {place}, where a rename can't tell what it means. Change it there first."
                ));
            }
        }
        Ok(())
    }

    /// The part of a use that spells the name, without a pack's prefix. `None` for a field's other name.
    fn name_within(&self, span: Span, name: &str) -> Option<Span> {
        let (text, key) = (self.sources.text(span), name_key(name));
        let tail = text.split_once('.').map(|(_, tail)| tail.trim_start());
        let own = [Some(text), tail]
            .into_iter()
            .flatten()
            .find(|it| name_key(it) == key)?;
        Some(Span::new(
            span.file,
            span.range().end - own.len()..span.range().end,
        ))
    }
}

const NO_NAME: &str = "There is no declared name here to rename.";

/// `input` is what `loader` read from `source`. The edits are in reading order.
pub fn rename(
    loader: &Loader,
    source: &dyn PackSource,
    input: &Input,
    cursor: Cursor,
    typed: &str,
) -> Result<Vec<Edit>, String> {
    let stages = Stage::all(input).map_err(|error| {
        format!("Renaming is safe only while the pack has no errors. Mend this first: {error}")
    })?;
    let naming = |stage: &&Stage| stage.analysis.name_at(cursor).is_some();
    let analysis = match stages.iter().rfind(naming) {
        Some(stage) => &stage.analysis,
        // It is in a shipped pack, if it is a name at all.
        None => &input.clone().analyse_fully(),
    };
    let (_, old) = analysis.renamable(cursor)?;
    let (span, symbol) = analysis.name_at(cursor).ok_or(NO_NAME)?;
    let new = analysis.new_name(symbol, typed)?;
    let mut edits = Vec::new();
    for (analysis, symbol) in editions(&stages, span) {
        let mut found = analysis.respelled(symbol, &new);
        analysis.refuse_doubtful_rhai(symbol, &new, &found)?;
        analysis.refuse_workbench(symbol)?;
        edits.append(&mut found);
    }
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by_key(|edit| edit.span);
    trial::confirm(loader, source, input, &stages, &edits)
        .map_err(|reason| format!("`{old}` can't become `{new}`: {reason}"))?;
    Ok(edits)
}

/// What the name at `span` is in each stage. Two symbols are one thing if some place names both.
fn editions(stages: &[Stage], span: Span) -> Vec<(&Analysis<'static>, Symbol)> {
    let mut places = BTreeSet::from([span]);
    let mut found: Vec<(usize, Symbol)> = Vec::new();
    let mut settled = None;
    while settled.replace(found.len()) != Some(found.len()) {
        for (at, Stage { analysis, .. }) in stages.iter().enumerate() {
            for (span, &symbol) in &analysis.index.symbols {
                if places.contains(&analysis.without_brackets(*span))
                    && !found.contains(&(at, symbol))
                {
                    found.push((at, symbol));
                    places.extend(analysis.uses(symbol));
                }
            }
        }
    }
    (found.into_iter())
        .map(|(at, symbol)| (&stages[at].analysis, symbol))
        .collect()
}

/// `line 3 of gear.yaml`
fn place(sources: &Sources, span: Span) -> String {
    let path = &sources.get(span.file).name;
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    format!("line {} of {file}", sources.position(span).line)
}
