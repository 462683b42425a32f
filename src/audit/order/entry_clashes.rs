//! Clashes that can be seen at load: between rules that one entry holds, a plain rule counting as held by all.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::clash::clash;
use crate::audit::effects;
use crate::base::{Code, Help, Problem};
use crate::model::effects::{Access, Fingerprint};
use crate::model::{Constant, HandlerId, Point, RecordId, Role, RuleId, Rulebook, Type, Value};

const MOST_WARNINGS: usize = 50;
/// Comparisons of two accesses; one of two handlers counts as `PAIR_COST`. A run still warns of what this leaves out.
const MOST_WORK: usize = 20_000_000;
const PAIR_COST: usize = 200;

/// A handler, and its place in the running order.
type Ranked = (usize, HandlerId);

struct Search<'a> {
    book: &'a Rulebook,
    work: usize,
    compared: FxHashSet<(HandlerId, HandlerId)>,
    warnings: IndexMap<BTreeSet<RuleId>, Problem>,
}

pub fn check(book: &Rulebook, problems: &mut Vec<Problem>) {
    let mut turns = FxHashMap::default();
    let mut points = Vec::new();
    for (point, handlers) in book
        .procedures
        .iter()
        .flat_map(|procedure| procedure.points())
    {
        if handlers.len() > 1 && !matches!(point, Point::InsteadOf(_)) {
            turns.extend(
                handlers
                    .iter()
                    .enumerate()
                    .map(|(turn, id)| (*id, (points.len(), turn))),
            );
            points.push(handlers);
        }
    }
    let mut search = Search {
        book,
        work: 0,
        compared: FxHashSet::default(),
        warnings: IndexMap::new(),
    };
    let mut holders: FxHashMap<HandlerId, &Constant> = FxHashMap::default();
    let mut own_holders = holders.clone();
    for ((record, rules), entry) in holdings(book) {
        let mut groups = BTreeMap::<_, Vec<Ranked>>::new();
        for id in rules.into_iter().flat_map(|rule| {
            (0..book[rule].handlers.len()).map(move |index| HandlerId { rule, index })
        }) {
            if let (Some(&(point, turn)), Some(place)) =
                (turns.get(&id), holding_place(book, id, record))
            {
                groups.entry((point, place)).or_default().push((turn, id));
                holders.entry(id).or_insert(entry);
                if !book.is_shipped(entry.about.pack) {
                    own_holders.entry(id).or_insert(entry);
                }
            }
        }
        for group in groups.values().filter(|group| group.len() > 1) {
            search.among(group, group, &|_| {
                Some(format!("{} holds both.", entry.about.name))
            });
        }
    }
    for handlers in points {
        let is_plain = |id: &HandlerId| book[id.rule].kind.is_none();
        let all = || handlers.iter().copied().enumerate();
        let is_shipped = |id: &HandlerId| book.is_shipped(book[id.rule].about.pack);
        // Most of a shipped pack never reaches a given table, so what it has against a plain house rule waits for a
        // run in which both fire.
        for (of_shipped, holders) in [(true, &holders), (false, &own_holders)] {
            let is_at_hand = |id: &HandlerId| is_plain(id) && is_shipped(id) == of_shipped;
            let plain: Vec<Ranked> = all().filter(|(_, id)| is_at_hand(id)).collect();
            let active: Vec<Ranked> = all()
                .filter(|(_, id)| is_at_hand(id) || holders.contains_key(id))
                .collect();
            if !plain.is_empty() && active.len() > 1 {
                search.among(&plain, &active, &|id| {
                    Some(format!(
                        "{} holds {}.",
                        holders.get(&id)?.about.name,
                        book[id.rule].about.name
                    ))
                });
            }
        }
    }
    let is_cut = search.warnings.len() > MOST_WARNINGS;
    problems.extend(search.warnings.into_values().take(MOST_WARNINGS));
    if is_cut {
        let message = format!("more rules clash than the {MOST_WARNINGS} pairs that are shown");
        problems
            .push(Problem::warning(Code::Clash, message).help("Settle these, and check again."));
    }
}

/// Each set of rules that a record's entries hold, with the first entry that does: a user's own, if there is one.
fn holdings(book: &Rulebook) -> IndexMap<(RecordId, BTreeSet<RuleId>), &Constant> {
    let mut holdings = IndexMap::<_, &Constant>::new();
    for entry in &book.constants {
        let (Role::Entry(_), Some(Value::Record { record, fields, .. })) =
            (entry.role, &entry.value)
        else {
            continue;
        };
        let rules = fields
            .iter()
            .flat_map(Value::rules_held)
            .map(|rule| rule.rule)
            .collect();
        let holder = holdings.entry((*record, rules)).or_insert(entry);
        if book.is_shipped(holder.about.pack) && !book.is_shipped(entry.about.pack) {
            *holder = entry;
        }
    }
    holdings
}

/// Tells apart the places where a handler could find its rule on this sort of record.
fn holding_place(book: &Rulebook, id: HandlerId, record: RecordId) -> Option<Fingerprint> {
    let handler = book.handler(id);
    let holder = handler.holding_record()?;
    let place = handler.among.as_ref().map_or(holder, |(_, list)| list);
    (holder.ty == Type::Record(record)).then(|| Fingerprint::of(place, handler.header))
}

impl<'a> Search<'a> {
    fn is_over(&self) -> bool {
        self.work > MOST_WORK || self.warnings.len() > MOST_WARNINGS
    }

    /// Compares handlers of `some` with those of `all`, which includes them. It goes by what they do, so that
    /// thousands of rules that all add to one step are never taken pair by pair.
    fn among(
        &mut self,
        some: &[Ranked],
        all: &[Ranked],
        note: &dyn Fn(HandlerId) -> Option<String>,
    ) {
        if self.is_over() {
            return;
        }
        let (some, all) = (self.by_act(some), self.by_act(all));
        let is_change = |act: &Option<&Access>| act.is_none_or(|access| !access.kind.is_read());
        let changes: Vec<_> = all.iter().filter(|(act, _)| is_change(act)).collect();
        let everything: Vec<_> = all.iter().collect();
        for (act, doers) in &some {
            for (other, others) in if is_change(act) {
                &everything
            } else {
                &changes
            } {
                self.work += 1;
                let conflicts = match (act, other) {
                    (Some(act), Some(other)) => act.conflicts_with(other),
                    (Some(change), None) | (None, Some(change)) => change.is_lasting,
                    (None, None) => false,
                };
                for (&a, &b) in doers
                    .iter()
                    .take_while(|_| conflicts)
                    .flat_map(|a| others.iter().map(move |b| (a, b)))
                {
                    self.compare(a, b, note);
                    if self.is_over() {
                        return;
                    }
                }
            }
            if self.is_over() {
                return;
            }
        }
    }

    /// `None` stands for `forbid`.
    fn by_act(&self, turns: &[Ranked]) -> IndexMap<Option<&'a Access>, Vec<Ranked>> {
        let mut by_act = IndexMap::<_, Vec<Ranked>>::new();
        for &turn in turns {
            let footprint = effects::of_handler(self.book, turn.1);
            for act in footprint
                .accesses
                .keys()
                .map(Some)
                .chain(footprint.forbids.map(|_| None))
            {
                by_act.entry(act).or_default().push(turn);
            }
        }
        by_act
    }

    fn compare(&mut self, a: Ranked, b: Ranked, note: &dyn Fn(HandlerId) -> Option<String>) {
        let (earlier, later) = (a.min(b).1, a.max(b).1);
        let rules = BTreeSet::from([earlier.rule, later.rule]);
        self.work += 1;
        if self.warnings.contains_key(&rules)
            || !self.compared.insert((earlier, later))
            || effects::waits_for_a_yes(self.book, earlier)
            || effects::waits_for_a_yes(self.book, later)
        {
            return;
        }
        self.work += PAIR_COST;
        if let Some(mut warning) = clash(self.book, earlier, later) {
            let sentences: Vec<String> = note(b.1).into_iter().chain(warning.help.take()).collect();
            let help = Help::from(sentences.join(" ")).with(std::mem::take(&mut warning.fixes));
            self.warnings.insert(rules, warning.help(help));
        }
    }
}
