//! Which of several things of one name a pack means, and how it writes the others.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{Declared, Rulebook};

/// Stands in for the pack of a program, which can see every pack.
pub const EVERY_PACK: usize = usize::MAX;

/// Where a name comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameHome {
    pub pack: usize,
    /// A shipped pack gained it after the first release, so older text may use the name for something else.
    pub is_late: bool,
}

/// What a thing knows of its name, where several packs declare that name.
#[derive(Clone, Debug)]
pub struct Shared {
    /// Without a prefix.
    pub name: String,
    pub home: NameHome,
    /// Of each thing of this name, itself included.
    pub homes: Vec<NameHome>,
}

impl Declared {
    /// As it was declared, without a prefix.
    pub fn own_name(&self) -> &str {
        self.shared.as_ref().map_or(&self.name, |it| &it.name)
    }

    /// Whether it had its name before any namesake did, as far as the packs can tell.
    pub fn is_oldest(&self) -> bool {
        let age = |home: &NameHome| (home.is_late, home.pack);
        let is_oldest = |it: &Shared| it.homes.iter().all(|other| age(&it.home) <= age(other));
        self.shared.as_deref().is_none_or(is_oldest)
    }
}

impl Rulebook {
    /// Whether text in `pack` can see what `origin` declared.
    pub fn sees(&self, pack: usize, origin: usize) -> bool {
        pack == origin || pack == EVERY_PACK || self.packs[pack].uses.contains(&origin)
    }

    pub fn is_shipped(&self, pack: usize) -> bool {
        self.packs.get(pack).is_some_and(|pack| pack.is_shipped)
    }

    /// Whether a pack of the user's own made or changed it.
    pub fn is_house(&self, about: &Declared) -> bool {
        let mut packs = about.changed_by.iter().chain([&about.pack]);
        packs.any(|&pack| !self.is_shipped(pack))
    }

    /// Those of some namesakes that `pack` sees and that no nearer one hides.
    pub fn nearest<T: Copy>(
        &self,
        pack: usize,
        namesakes: impl IntoIterator<Item = T>,
        home: impl Fn(&T) -> NameHome,
    ) -> SmallVec<[T; 2]> {
        let is_seen = |it: &T| self.sees(pack, home(it).pack);
        let mut found: SmallVec<[T; 2]> = namesakes.into_iter().filter(is_seen).collect();
        if found.len() < 2 {
            return found;
        }
        // A shipped pack was written without any house pack in mind, and a house pack perhaps without the late names.
        let gives_way = |it: &T| match self.is_shipped(pack) {
            true => !self.is_shipped(home(it).pack),
            false => home(it).is_late,
        };
        if !found.iter().all(gives_way) {
            found.retain(|it| !gives_way(it));
        }
        let packs: SmallVec<[usize; 4]> = found.iter().map(|it| home(it).pack).collect();
        found.retain(|it| {
            let hides = |&other: &usize| self.packs[other].uses.contains(&home(it).pack);
            !packs.iter().any(hides)
        });
        found
    }

    /// The pack that a prefix names for text in `pack`.
    pub fn pack_called(&self, pack: usize, prefix: &str) -> Option<usize> {
        let mut seen = (0..self.packs.len()).filter(|&other| self.sees(pack, other));
        let renamed = |by: usize| {
            let mut renamed = self.packs.get(by)?.renamed.iter();
            renamed.find(|(name, _)| name == prefix).map(|it| it.1)
        };
        // A program may also use the prefixes that the packs chose with `as`.
        let is_program = self.packs.get(pack).is_none_or(|it| it.is_typed);
        let by_any = || (0..self.packs.len()).rev().find_map(renamed);
        renamed(pack)
            .or_else(|| seen.find(|&other| self.prefix_in(pack, other) == prefix))
            .or_else(|| is_program.then(by_any)?)
    }

    /// How text in `pack` writes the prefix of `other`.
    pub fn prefix_in(&self, pack: usize, other: usize) -> &str {
        let mut renamed = self.packs.get(pack).into_iter().flat_map(|it| &it.renamed);
        let renamed = renamed.find(|(_, used)| *used == other);
        renamed.map_or(&self.packs[other].prefix, |(name, _)| name)
    }

    /// The name by which text in `pack` means this thing. It has a prefix only where it needs one.
    pub fn name_in<'a>(&self, pack: usize, about: &'a Declared) -> Cow<'a, str> {
        let Some(shared) = &about.shared else {
            return Cow::Borrowed(&about.name);
        };
        let meant = self.nearest(pack, shared.homes.iter().copied(), |home| *home);
        match meant[..] == [shared.home] {
            true => Cow::Borrowed(&shared.name),
            false => format!("{}.{}", self.prefix_in(pack, about.pack), shared.name).into(),
        }
    }

    /// A shared name is always saved with its prefix. So a bare one was not shared when it was saved.
    pub fn saved_name(&self, about: &Declared) -> String {
        match about.shared {
            Some(_) => self.full_name(about),
            None => about.name.clone(),
        }
    }

    /// With its prefix even where none is needed.
    pub fn full_name(&self, about: &Declared) -> String {
        format!("{}.{}", self.packs[about.pack].prefix, about.own_name())
    }
}
