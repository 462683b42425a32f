//! The parameters of the call that the cursor is in, and which of them is being given.

use super::built_ins::BuiltIn;
use super::describe::Slot;
use super::navigate::{around, word_start};
use crate::check::{Callee, Meaning, Symbol};
use crate::engine::analysis::{Analysis, Cursor};
use crate::pack::FileKind;
use crate::syntax::{self, OpenCall, spelled};

pub struct Signature {
    pub name: String,
    pub description: String,
    pub parameters: Vec<Slot>,
    /// `None` where the argument at the cursor fills none.
    pub active: Option<usize>,
}

impl Analysis<'_> {
    /// It needs an analysis with a cursor.
    pub(crate) fn signature(&self) -> Option<Signature> {
        let cursor = self
            .cursor
            .filter(|it| self.kind_of(it.file) == Some(FileKind::Rules))?;
        let before = self.text_before(cursor);
        let open = syntax::open_calls(before).into_iter().next()?;
        self.declared_signature(&open, cursor)
            .or_else(|| built_in_signature(&open, before))
    }

    fn declared_signature(&self, open: &OpenCall, cursor: Cursor) -> Option<Signature> {
        let bracket = Cursor {
            offset: open.start,
            ..cursor
        };
        let calls = around(&self.index.calls, bracket)
            .filter(|(span, _)| span.range().contains(&open.start));
        let (_, call) = calls.min_by_key(|(span, _)| span.range().len())?;
        // The bracket may be that of something built in, inside an argument.
        if call
            .arguments
            .iter()
            .any(|(span, _)| span.range().contains(&open.start))
        {
            return None;
        }
        let symbol = Symbol::Declared(match call.callee {
            Callee::Callable(callable) => Meaning::Callable(callable),
            Callee::NewRecord(id) | Callee::Copy(id) => Meaning::Record(id),
            Callee::Rule(id) => Meaning::Rule(id),
        });
        let mut in_brackets =
            (call.arguments.iter()).filter(|(span, _)| span.range().start > open.start);
        Some(Signature {
            name: spelled(self.name_of(symbol)),
            description: self.description_of(symbol).to_owned(),
            parameters: self.slots(call.callee),
            active: in_brackets.nth(open.commas).and_then(|(_, filled)| *filled),
        })
    }
}

fn built_in_signature(open: &OpenCall, before: &str) -> Option<Signature> {
    let built_in = BuiltIn::named(open.word)?;
    let head = before[..open.start].trim_end();
    let follows_dot = head[..word_start(head)].trim_end().ends_with('.');
    // `x.f(a)` is `f(x, a)`.
    let position = match (built_in.is_verb, follows_dot) {
        (false, true) => Some(open.commas + 1),
        (true, false) => open.commas.checked_sub(1),
        _ => Some(open.commas),
    };
    let argument = before[open.start + 1..].rsplit(',').next()?;
    let name = argument.split_once(':').map(|(name, _)| name.trim());
    let named = built_in.parameters.iter().position(|it| Some(*it) == name);
    let count = built_in.parameters.len();
    let slot = |name: &&str| Slot {
        heading: name.to_string(),
        description: String::new(),
    };
    Some(Signature {
        name: built_in.name.to_owned(),
        description: built_in.description.to_owned(),
        parameters: built_in.parameters.iter().map(slot).collect(),
        active: named.or(position).filter(|at| *at < count),
    })
}
