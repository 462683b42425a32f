//! Folds the situations of a question into a few groups, each with one answer, told apart by as few facts as will do.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Subject;
use super::facts::Fact;
use crate::base::Fault;
use crate::run::odds::play::meter::Meter;

/// Stands for the answer where situations that are alike in every fact have different ones.
const MIXED: usize = usize::MAX;
/// Looking a situation up by its facts.
const LOOK_COST: u64 = 15;

/// Facts by their numbers, each with the runs of its values that are allowed.
type When = Vec<(usize, Vec<(u32, u32)>)>;

pub struct Group {
    pub members: Vec<usize>,
    pub when: When,
    pub is_complete: bool,
}

struct Folder<'f, 'm> {
    facts: &'f [Fact],
    answers: &'f [usize],
    scenes: &'f [usize],
    /// The answers, with `MIXED` in place of some.
    told: Vec<usize>,
    /// For each situation, a hash of the facts that are being looked at.
    keys: Vec<u64>,
    groups: Vec<Group>,
    meter: &'f mut Meter<'m>,
}

pub fn fold(
    facts: &[Fact],
    answers: &[usize],
    scenes: &[usize],
    meter: &mut Meter<'_>,
) -> Result<Vec<Group>, Fault> {
    let mut folder = Folder {
        facts,
        answers,
        scenes,
        told: answers.to_vec(),
        keys: vec![0; answers.len()],
        groups: Vec::new(),
        meter,
    };
    folder.explain((0..answers.len()).collect(), Vec::new())?;
    Ok(folder.groups)
}

impl Folder<'_, '_> {
    /// Picks the facts that the answers depend on, and groups by them.
    fn explain(&mut self, members: Vec<usize>, when: When) -> Result<(), Fault> {
        let facts = self.facts;
        let is_usable = |&fact: &usize| {
            let mut values = members.iter().map(|&member| facts[fact].of[member]);
            let first = facts[fact].of[members[0]];
            values.clone().all(|value| value.is_some()) && values.any(|value| value != first)
        };
        let mut usable: Vec<usize> = (0..facts.len()).filter(is_usable).collect();
        self.set_keys(&members, &usable)?;
        if !self.is_determined(&members, self.answers) {
            // The variables in scope may differ between the places that ask, so each is looked at alone.
            let is_of_scene = |&fact: &usize| {
                let pairs = members
                    .iter()
                    .map(|&it| (self.scenes[it] as u64, facts[fact].of[it]));
                is_function(pairs)
            };
            if let Some(fact) = usable.iter().copied().find(is_of_scene) {
                for (value, own) in self.by_value(&members, fact) {
                    self.explain(own, [&when[..], &[(fact, vec![(value, value)])]].concat())?;
                }
                return Ok(());
            }
            self.mark_mixed(&members);
        }

        // The facts that a player would least like to be told are the first to go.
        usable.sort_by_key(|&fact| {
            let fact = &facts[fact];
            let is_elsewhere = !matches!(fact.subject, Subject::InQuestion(..));
            (is_elsewhere, !fact.is_brief(), fact.values.len())
        });
        for at in (0..usable.len()).rev() {
            self.toggle(&members, usable[at])?;
            match self.is_determined(&members, &self.told) {
                true => drop(usable.remove(at)),
                false => self.toggle(&members, usable[at])?,
            }
        }
        // The circumstances first, and then what is asked about.
        usable.sort_by_key(|&fact| {
            let fact = &facts[fact];
            (
                !fact.is_brief(),
                matches!(fact.subject, Subject::InQuestion(..)),
            )
        });
        self.group(members, &usable, when)
    }

    /// Groups the values of the first fact so that the other facts decide within each group, and so on.
    fn group(&mut self, members: Vec<usize>, facts: &[usize], when: When) -> Result<(), Fault> {
        let is_alike = members
            .iter()
            .all(|&it| self.told[it] == self.told[members[0]]);
        let Some((&fact, rest)) = facts.split_first().filter(|_| !is_alike) else {
            self.finish(members, when);
            return Ok(());
        };
        self.set_keys(&members, rest)?;
        let is_number = self.facts[fact].is_number();
        let mut parts = Vec::<Part>::new();
        let mut previous = None;
        for (value, own) in self.by_value(&members, fact) {
            // Numbers stay in unbroken ranges, except for the last fact.
            let first = match is_number && !rest.is_empty() {
                true => parts.len().saturating_sub(1),
                false => 0,
            };
            self.meter
                .spend(LOOK_COST * (2 * own.len() + parts.len() - first) as u64)?;
            let fits = |part: &Part| {
                let agrees = |&it: &usize| {
                    part.answers
                        .get(&self.keys[it])
                        .is_none_or(|&told| told == self.told[it])
                };
                own.iter().all(agrees)
            };
            let at = (first..parts.len()).find(|&at| fits(&parts[at]));
            let at = at.unwrap_or(parts.len());
            parts.resize_with(parts.len().max(at + 1), Part::default);
            let part = &mut parts[at];
            match part.runs.last_mut() {
                Some((_, high)) if is_number && previous == Some(*high) => *high = value,
                _ => part.runs.push((value, value)),
            }
            part.answers
                .extend(own.iter().map(|&it| (self.keys[it], self.told[it])));
            part.members.extend(own);
            previous = Some(value);
        }
        let divides = parts.len() > 1;
        for part in parts {
            let mut when = when.clone();
            when.extend(divides.then_some((fact, part.runs)));
            self.group(part.members, rest, when)?;
        }
        Ok(())
    }

    fn finish(&mut self, members: Vec<usize>, when: When) {
        let is_complete = self.told[members[0]] != MIXED;
        let mut by_answer = BTreeMap::<usize, Vec<usize>>::new();
        for member in members {
            by_answer
                .entry(self.answers[member])
                .or_default()
                .push(member);
        }
        self.groups
            .extend(by_answer.into_values().map(|members| Group {
                members,
                when: when.clone(),
                is_complete,
            }));
    }

    fn by_value(&self, members: &[usize], fact: usize) -> BTreeMap<u32, Vec<usize>> {
        let mut by_value = BTreeMap::<u32, Vec<usize>>::new();
        for &member in members {
            let value = self.facts[fact].of[member].unwrap_or_default();
            by_value.entry(value).or_default().push(member);
        }
        by_value
    }

    fn set_keys(&mut self, members: &[usize], facts: &[usize]) -> Result<(), Fault> {
        members.iter().for_each(|&member| self.keys[member] = 0);
        facts
            .iter()
            .try_for_each(|&fact| self.toggle(members, fact))
    }

    /// Puts a fact into the keys, or takes it out again.
    fn toggle(&mut self, members: &[usize], fact: usize) -> Result<(), Fault> {
        for &member in members {
            let value = self.facts[fact].of[member].unwrap_or_default();
            self.keys[member] ^= scrambled((fact as u64) << 32 | u64::from(value));
        }
        self.meter.spend(LOOK_COST * members.len() as u64)
    }

    fn is_determined(&self, members: &[usize], answers: &[usize]) -> bool {
        is_function(members.iter().map(|&it| (self.keys[it], answers[it])))
    }

    fn mark_mixed(&mut self, members: &[usize]) {
        let (mut first, mut mixed) = (FxHashMap::default(), FxHashSet::default());
        for &member in members {
            let (key, answer) = (self.keys[member], self.answers[member]);
            mixed.extend((*first.entry(key).or_insert(answer) != answer).then_some(key));
        }
        for &member in members.iter().filter(|&&it| mixed.contains(&self.keys[it])) {
            self.told[member] = MIXED;
        }
    }
}

/// Values of one fact that belong together.
#[derive(Default)]
struct Part {
    runs: Vec<(u32, u32)>,
    members: Vec<usize>,
    /// By the key of the other facts.
    answers: FxHashMap<u64, usize>,
}

/// Whether each key comes with only one value.
fn is_function<T: PartialEq>(mut pairs: impl Iterator<Item = (u64, T)>) -> bool {
    let mut known = FxHashMap::default();
    pairs.all(|(key, value)| match known.entry(key) {
        Entry::Occupied(earlier) => *earlier.get() == value,
        Entry::Vacant(empty) => {
            empty.insert(value);
            true
        }
    })
}

/// SplitMix64. Keys are combined by exclusive or, so every bit must depend on every other.
fn scrambled(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
