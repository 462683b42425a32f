//! Noticing that the files of loaded packs have changed.

use super::files::{Disk, fingerprint};
use crate::engine::{Input, Loader};
use crate::pack::{self, FoundPack};

/// How often to read again while the files keep changing under us.
const MOST_READS: usize = 3;

pub struct Watch {
    loader: Loader,
    packs: Vec<FoundPack>,
    fingerprint: Option<u64>,
    /// What could not be found or read. No fingerprint covers it, so it is looked for again.
    missing: Option<Vec<String>>,
}

impl Watch {
    /// Reads the packs, and watches them as they were read.
    pub fn start(loader: Loader) -> (Self, Input) {
        let mut input = loader.read(&Disk);
        let mut settled = None;
        // Only a read tells which packs to watch, and only a fingerprint from before a read can vouch for it.
        for _ in 0..MOST_READS {
            let packs = found(&input);
            let before = fingerprint(&packs);
            if !packs.is_empty() {
                input = loader.read(&Disk);
            }
            if found(&input) == packs {
                settled = Some(before);
                break;
            }
        }
        let watch = Self {
            packs: found(&input),
            fingerprint: settled,
            missing: missing(&input),
            loader,
        };
        (watch, input)
    }

    pub fn is_of(&self, loader: &Loader) -> bool {
        self.loader == *loader
    }

    pub fn has_changed(&self) -> bool {
        self.fingerprint != Some(fingerprint(&self.packs))
            || self.missing.is_some() && self.missing != missing(&self.loader.read(&Disk))
    }
}

fn found(input: &Input) -> Vec<FoundPack> {
    input
        .layers
        .iter()
        .filter_map(|layer| layer.found.clone())
        .collect()
}

fn missing(input: &Input) -> Option<Vec<String>> {
    let messages = input.problems.iter().map(|problem| problem.message.clone());
    pack::is_missing_parts(&input.problems).then(|| messages.collect())
}
