//! No data file makes the YAML reader panic.
#![no_main]

use houserule::{Engine, MemoryPacks};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let packs = MemoryPacks::new()
        .with("pack/records.rules", include_str!("records.rules"))
        .with("pack/a.yaml", bytes);
    let loaded = Engine::loader().pack("pack").load_from(&packs);
    let problems = loaded.map_or_else(|problems| problems, |engine| engine.warnings());
    std::hint::black_box(problems.to_string());
});
