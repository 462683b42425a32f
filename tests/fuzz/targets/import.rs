//! No file makes the importer panic. The first byte picks its format, and whether it holds entries or a table.
#![no_main]

use std::sync::LazyLock;

use houserule::{Engine, MemoryPacks};

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let packs = MemoryPacks::new().with("pack/records.rules", include_str!("records.rules"));
    Engine::loader().pack("pack").load_from(&packs).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else {
        return;
    };
    let name = ["a.csv", "a.tsv", "a.md", "a.json"][usize::from(choice % 4)];
    let record = (choice & 4 != 0).then_some("Weapon");
    std::hint::black_box(ENGINE.fuzz_import(name, bytes, record));
});
