//! No rule text makes the parser, the checker or the drawing of their problems panic.
#![no_main]

use houserule::{Engine, MemoryPacks};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let packs = MemoryPacks::new().with("pack/a.rules", bytes);
    let loaded = Engine::loader().pack("pack").load_from(&packs);
    let problems = loaded.map_or_else(|problems| problems, |engine| engine.warnings());
    std::hint::black_box(problems.to_string());
});
