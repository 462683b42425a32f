//! What each name means, and which packs can see it.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::index::Symbol;
use super::released::Released;
use crate::base::names::{name_key, starts_lower};
use crate::base::wording::listed;
use crate::base::{Code, Problem, Span};
use crate::model::{
    Callable, ChoiceId, Constant, ConstantId, Declared, FunctionId, KindId, NameHome, ProcedureId,
    Program, RecordId, Role, RuleId, Rulebook, Type,
};
use crate::syntax::spelled;

pub use crate::model::EVERY_PACK;

/// Whether text in `pack` can see what `origin` declared.
pub fn sees(book: &Rulebook, pack: usize, origin: usize) -> bool {
    book.sees(pack, origin)
}

/// A set of names. No two that one pack declares may match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// Choices and records.
    Types,
    Members(ChoiceId),
    Rules(Option<KindId>),
    /// Entries from YAML. An entry declared by `let` is among the `Constants`, because its record is inferred later.
    Entries(RecordId),
    /// Capitalised top-level `let`s.
    Constants,
    Kinds,
    /// Functions, procedures, tables, settings and the other top-level `let`s.
    Words,
    Fields(RecordId),
    Parameters(Callable),
    Steps(ProcedureId),
}

impl Scope {
    /// Things match whatever their case, spaces and punctuation; all other names match exactly.
    pub fn holds_things(self) -> bool {
        use Scope::*;
        matches!(self, Types | Members(_) | Rules(_) | Entries(_) | Constants)
    }

    pub(super) fn key(self, name: &str) -> Cow<'_, str> {
        if self.holds_things() {
            name_key(name).into()
        } else {
            name.into()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Choice(ChoiceId),
    Record(RecordId),
    Member(ChoiceId, usize),
    Rule(RuleId),
    Constant(ConstantId),
    Kind(KindId),
    Callable(Callable),
    /// Of a field, a parameter or a step.
    Position(usize),
}

impl Meaning {
    pub fn about(self, book: &Rulebook) -> Option<&Declared> {
        Some(match self {
            Meaning::Choice(id) => &book[id].about,
            Meaning::Record(id) => &book[id].about,
            Meaning::Member(id, member) => &book[id].members[member],
            Meaning::Rule(id) => &book[id].about,
            Meaning::Constant(id) => &book[id].about,
            Meaning::Kind(id) => &book[id].about,
            Meaning::Callable(callable) => book.callable(callable).0,
            Meaning::Position(_) => return None,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub scope: Scope,
    pub meaning: Meaning,
    pub pack: usize,
    pub span: Span,
    /// See `NameHome`.
    pub is_late: bool,
}

impl Definition {
    pub fn home(&self) -> NameHome {
        NameHome {
            pack: self.pack,
            is_late: self.is_late,
        }
    }

    pub fn about<'a>(&self, book: &'a Rulebook) -> Option<&'a Declared> {
        Some(match (self.scope, self.meaning) {
            (Scope::Fields(id), Meaning::Position(at)) => &book[id].fields.get(at)?.about,
            (Scope::Steps(id), Meaning::Position(at)) => &book[id].steps.get(at)?.about,
            (Scope::Parameters(id), Meaning::Position(at)) => {
                &book.callable(id).1.parameters.get(at)?.about
            }
            (_, meaning) => meaning.about(book)?,
        })
    }
}

/// Definitions of one name. There is nearly always just one.
pub type Namesakes = SmallVec<[Definition; 2]>;

/// What a name means to each pack; kept so that programs can be checked later.
#[derive(Clone, Debug, Default)]
pub struct Names {
    scoped: FxHashMap<Scope, FxHashMap<String, SmallVec<[Definition; 1]>>>,
    pub(super) released: Released,
    /// The members, fields, parameters and steps that are late, by position.
    late_parts: FxHashSet<(Scope, usize)>,
    things: FxHashMap<String, SmallVec<[Definition; 1]>>,
    /// The keys of declarations that could not be read. Their uses raise no further errors.
    broken: FxHashSet<String>,
    /// Those of them that did not parse, each with the first pack in which one did not.
    unparsed: FxHashMap<String, usize>,
    pub(super) has_broken_choice: bool,
    /// For a replaced constant, each replacing pack and the unlisted constant that keeps the definition before it.
    pub(super) superseded: FxHashMap<ConstantId, Vec<(usize, ConstantId)>>,
    /// Where the name of each rating is declared.
    pub(super) rating_spans: FxHashMap<(RuleId, usize), Span>,
    pub(super) rating_defaults: FxHashMap<(RuleId, usize), ConstantId>,
    /// The functions that call a procedure or a table, or change a record.
    pub(super) acting: FxHashSet<FunctionId>,
    pub(super) sizes: super::types::size::Sizes,
}

impl Names {
    /// Gives back the earlier definition if the same pack has taken the name.
    pub fn define(
        &mut self,
        book: &Rulebook,
        scope: Scope,
        meaning: Meaning,
        about: &Declared,
    ) -> Result<Definition, Definition> {
        let definition = Definition {
            scope,
            meaning,
            pack: about.pack,
            span: about.name_span,
            is_late: self.released.lacks(book, about.pack, scope, &about.name),
        };
        let key = scope.key(&about.name).into_owned();
        let namesakes = self
            .scoped
            .entry(scope)
            .or_default()
            .entry(key.clone())
            .or_default();
        if let Some(earlier) = namesakes.iter().find(|other| other.pack == about.pack) {
            return Err(*earlier);
        }
        namesakes.push(definition);
        if scope.holds_things() {
            self.things.entry(key).or_default().push(definition);
        }
        if let (true, Meaning::Position(at) | Meaning::Member(_, at)) =
            (definition.is_late, meaning)
        {
            self.late_parts.insert((scope, at));
        }
        Ok(definition)
    }

    /// Whether text in `pack` may have been written before this member, field, parameter or step was there.
    pub fn is_late_for(&self, book: &Rulebook, pack: usize, scope: Scope, at: usize) -> bool {
        self.late_parts.contains(&(scope, at)) && !book.is_shipped(pack)
    }

    /// What every pack declares under this name, in the order of their declarations.
    pub fn all(&self, scope: Scope, name: &str) -> &[Definition] {
        let found = self
            .scoped
            .get(&scope)
            .and_then(|names| names.get(&*scope.key(name)));
        found.map_or(&[], |all| all)
    }

    /// Finds a name, even one that the asking pack cannot see.
    pub fn anywhere(&self, scope: Scope, name: &str) -> Option<Definition> {
        self.all(scope, name).first().copied()
    }

    pub(super) fn late(&self) -> impl Iterator<Item = &Definition> {
        let all = self.scoped.values().flat_map(|names| names.values());
        all.flatten().filter(|it| it.is_late)
    }

    /// Each name that several packs declare.
    pub(super) fn shared(&self) -> impl Iterator<Item = &[Definition]> {
        let all = self.scoped.values().flat_map(|names| names.values());
        all.map(|namesakes| &namesakes[..])
            .filter(|all| all.len() > 1)
    }

    /// The pack that a name is looked up from, and the name without its prefix: `alice.half` is `half` as `alice` means it.
    pub fn viewpoint<'n>(&self, book: &Rulebook, pack: usize, name: &'n str) -> (usize, &'n str) {
        let prefixed = || {
            let dot = name.bytes().position(|byte| byte == b'.')?;
            let (prefix, rest) = (&name[..dot], &name[dot + 1..]);
            let other = book.pack_called(pack, prefix.trim())?;
            let mut things = self.things(name).iter().filter_map(|it| it.about(book));
            (!things.any(|about| about.own_name() == name)).then_some((other, rest))
        };
        prefixed().unwrap_or((pack, name))
    }

    /// What a name could mean in `pack`, among the definitions that `is_wanted` accepts. More than one is a tie.
    pub fn nearest(
        &self,
        book: &Rulebook,
        pack: usize,
        scopes: &[Scope],
        name: &str,
        is_wanted: impl Fn(&Definition) -> bool,
    ) -> Namesakes {
        let (pack, name) = self.viewpoint(book, pack, name);
        let mut all = Namesakes::new();
        for &scope in scopes {
            for definition in self.all(scope, name) {
                if is_wanted(definition) && sees(book, pack, definition.pack) {
                    all.push(*definition);
                }
            }
        }
        match all.len() {
            0 | 1 => all,
            _ => book.nearest(pack, all, Definition::home),
        }
    }

    /// `None` also in a tie, which `tie` words.
    pub fn find(&self, book: &Rulebook, pack: usize, scope: Scope, name: &str) -> Option<Meaning> {
        match self.nearest(book, pack, &[scope], name, |_| true)[..] {
            [only] => Some(only.meaning),
            _ => None,
        }
    }

    /// The error for a name that packs which don't use each other both declare.
    pub fn tie(
        &self,
        book: &Rulebook,
        pack: usize,
        scope: Scope,
        name: &str,
        span: Span,
    ) -> Option<Problem> {
        let found = self.nearest(book, pack, &[scope], name, |_| true);
        (found.len() > 1).then(|| {
            tie(
                book,
                pack,
                name,
                span,
                found.iter().filter_map(|it| it.about(book)),
            )
        })
    }

    /// The things of this name that `pack` sees, without those that another of their scope hides.
    pub fn things_seen(&self, book: &Rulebook, pack: usize, name: &str) -> Namesakes {
        let (pack, name) = self.viewpoint(book, pack, name);
        let all = self.things(name);
        let is_seen = |thing: &Definition| {
            let alike = all.iter().filter(|other| other.scope == thing.scope);
            let nearest = book.nearest(pack, alike, |it| it.home());
            nearest.iter().any(|other| other.pack == thing.pack)
        };
        all.iter().copied().filter(is_seen).collect()
    }

    /// Every choice, record, member, rule and entry of this name, whichever pack declared it.
    pub fn things(&self, name: &str) -> &[Definition] {
        self.things.get(&name_key(name)).map_or(&[], |all| all)
    }

    /// The printed names that a pack sees in some scopes, in no order. It reads every name, so it is for suggestions.
    pub fn listed<'a>(
        &'a self,
        book: &'a Rulebook,
        pack: usize,
        wanted: impl Fn(Scope) -> bool + 'a,
    ) -> impl Iterator<Item = String> + 'a {
        self.symbols(book, pack, wanted)
            .filter_map(move |found| Some(book.name_in(pack, found.about(book)?).into_owned()))
    }

    /// As `listed`, but what the names stand for.
    pub fn symbols<'a>(
        &'a self,
        book: &'a Rulebook,
        pack: usize,
        wanted: impl Fn(Scope) -> bool + 'a,
    ) -> impl Iterator<Item = Symbol> + 'a {
        self.scoped
            .iter()
            .filter(move |(scope, _)| wanted(**scope))
            .flat_map(|(_, names)| names)
            .flat_map(|(_, namesakes)| namesakes)
            .filter(move |found| sees(book, pack, found.pack))
            .map(|found| Symbol::new(found.scope, found.meaning))
    }

    pub fn is_empty(&self) -> bool {
        self.scoped.is_empty()
    }

    /// Whether the name belongs to a broken declaration, or could be a member of a broken choice.
    pub fn may_be_broken(&self, name: &str) -> bool {
        self.is_broken(name) || (self.has_broken_choice && !starts_lower(name))
    }

    pub fn mark_broken(&mut self, name: &str) {
        self.broken.insert(name_key(name));
    }

    /// As `mark_broken`, for a declaration that might have been meant where another of its name is found.
    pub fn mark_unparsed(&mut self, name: &str, pack: usize) {
        self.mark_broken(name);
        self.unparsed.entry(name_key(name)).or_insert(pack);
    }

    /// Whether text in `pack` could mean a declaration that did not parse. It never means one of a later pack.
    pub fn is_unparsed(&self, name: &str, pack: usize) -> bool {
        !self.unparsed.is_empty()
            && self
                .unparsed
                .get(&name_key(name))
                .is_some_and(|&origin| origin <= pack)
    }

    /// Whether a declaration of this name is broken, and has been reported already.
    pub fn is_broken(&self, name: &str) -> bool {
        !self.broken.is_empty() && self.broken.contains(&name_key(name))
    }

    pub fn record(&self, book: &Rulebook, pack: usize, name: &str) -> Option<RecordId> {
        match self.find(book, pack, Scope::Types, name)? {
            Meaning::Record(id) => Some(id),
            _ => None,
        }
    }

    pub fn member(
        &self,
        book: &Rulebook,
        pack: usize,
        choice: ChoiceId,
        name: &str,
    ) -> Option<usize> {
        match self.find(book, pack, Scope::Members(choice), name)? {
            Meaning::Member(_, member) => Some(member),
            _ => None,
        }
    }

    pub fn rule(&self, book: &Rulebook, pack: usize, kind: KindId, name: &str) -> Option<RuleId> {
        match self.find(book, pack, Scope::Rules(Some(kind)), name)? {
            Meaning::Rule(id) => Some(id),
            _ => None,
        }
    }

    /// Of a field, a parameter or a step.
    pub fn position(
        &self,
        book: &Rulebook,
        pack: usize,
        scope: Scope,
        name: &str,
    ) -> Option<usize> {
        match self.find(book, pack, scope, name)? {
            Meaning::Position(position) => Some(position),
            _ => None,
        }
    }

    /// An entry from YAML or from a `let`. Until types are inferred, a `let` of any type is found.
    pub fn entry(
        &self,
        book: &Rulebook,
        pack: usize,
        record: RecordId,
        name: &str,
    ) -> Option<ConstantId> {
        let scopes = [Scope::Entries(record), Scope::Constants];
        let fits = |found: &Definition| matches!(found.meaning, Meaning::Constant(id) if [Type::Record(record), Type::Unknown].contains(&book[id].ty));
        let found = self.nearest(book, pack, &scopes, name, fits);
        // One pack that has both is an error of its own.
        match found.first()?.meaning {
            Meaning::Constant(id) if found.iter().all(|it| it.pack == found[0].pack) => Some(id),
            _ => None,
        }
    }

    /// Adds an entry, without its definition yet.
    pub fn declare_entry(
        &mut self,
        book: &mut Rulebook,
        record: RecordId,
        about: Declared,
    ) -> Result<ConstantId, Box<Problem>> {
        let id = ConstantId(book.constants.len());
        if let Err(earlier) =
            self.define(book, Scope::Entries(record), Meaning::Constant(id), &about)
        {
            let problem = declared_twice(&about.name, about.name_span, earlier.span);
            return Err(Box::new(
                problem.help("Rename one of them, or take one out."),
            ));
        }
        book.constants.push(Constant {
            about,
            role: Role::Entry(record),
            ty: Type::Record(record),
            definition: Program::default(),
            value: None,
        });
        Ok(id)
    }

    /// The constant that takes a pack's YAML for an entry: the entry itself, or its hidden earlier definition if a
    /// later pack says `replace let`.
    pub fn edition(&self, entry: ConstantId, pack: usize) -> ConstantId {
        let mut editions = self.superseded.get(&entry).into_iter().flatten();
        editions
            .find(|(replacer, _)| *replacer > pack)
            .map_or(entry, |(_, earlier)| *earlier)
    }

    /// The rating whose name is declared there.
    pub fn rating_at(&self, name: Span) -> Option<(RuleId, usize)> {
        let mut ratings = self.rating_spans.iter();
        ratings.find_map(|(rating, span)| (*span == name).then_some(*rating))
    }

    pub fn rating_default(&self, rule: RuleId, rating: usize) -> Option<ConstantId> {
        self.rating_defaults.get(&(rule, rating)).copied()
    }
}

pub fn declared_twice(name: &str, again: Span, first: Span) -> Problem {
    Problem::error(Code::Duplicate, format!("`{name}` is declared twice"))
        .at(again, "declared again here")
        .at(first, "first declared here")
}

/// The error for a name, written in `pack`, that could mean any of these.
pub fn tie<'a>(
    book: &Rulebook,
    pack: usize,
    name: &str,
    span: Span,
    tied: impl Iterator<Item = &'a Declared>,
) -> Problem {
    let message = format!("more than one pack declares `{name}`");
    let mut problem =
        Problem::error(Code::AmbiguousName, message).at(span, "nothing here says whose");
    let mut spellings = Vec::new();
    for about in tied.take(4) {
        let spelling = format!(
            "{}.{}",
            book.prefix_in(pack, about.pack),
            spelled(about.own_name())
        );
        problem = problem.at(about.name_span, format!("`{spelling}`"));
        spellings.push(spelling);
    }
    problem.help(format!("Write {}.", listed(&spellings, "or")))
}
