//! Tests that what a load skips for a shipped pack would have changed nothing.

use super::Loader;
use crate::pack::{FileKind, Layer, MemoryPacks, shipped, yaml};
use crate::syntax::ast::ItemKind;

/// Each item in full detail, spans included, but for examples.
fn without_examples(layer: &Layer) -> Vec<String> {
    let items = layer.items.iter().cloned();
    let kept = items.filter_map(|mut item| {
        match &mut item.kind {
            ItemKind::Example(_) => return None,
            ItemKind::Rule(rule) => rule.examples.clear(),
            _ => {}
        }
        Some(format!("{item:?}"))
    });
    kept.collect()
}

#[test]
fn the_quick_reading_is_the_full_one_without_examples() {
    for name in shipped::names() {
        let quick = Loader::default().pack(name).read(&MemoryPacks::new());
        let full = quick.clone().for_examples();
        let [quick, full] = [quick, full].map(|it| without_examples(it.layers.last().unwrap()));
        assert_eq!(quick.len(), full.len(), "{name}");
        for (quick, full) in quick.iter().zip(&full) {
            assert_eq!(quick, full, "{name}");
        }
    }
}

#[test]
fn data_that_was_parsed_in_advance_is_what_its_text_gives() {
    for name in shipped::names() {
        let input = Loader::default().pack(name).read(&MemoryPacks::new());
        let layer = input.layers.last().unwrap();
        let files = layer.files.iter().filter(|it| it.1 == FileKind::Yaml);
        let parse = |&(file, _): &_| {
            let text = &input.sources.get(file).text;
            yaml::parse(file, text, &mut Default::default(), &mut Vec::new())
        };
        let (fresh, loaded) = (files.flat_map(parse), layer.data.iter());
        let (fresh, loaded) = (Vec::from_iter(fresh), Vec::from_iter(loaded));
        assert_eq!(format!("{fresh:?}"), format!("{loaded:?}"), "{name}");
    }
}

#[test]
fn the_audits_find_nothing_in_a_shipped_pack() {
    let packs = MemoryPacks::new().with("house/a.rules", "# Nothing.");
    for name in shipped::names() {
        let loaded = Loader::default().pack(name).pack("house").load_from(&packs);
        let warnings = &loaded.unwrap().rules.warnings;
        assert!(warnings.is_empty(), "{name}: {warnings:?}");
    }
}
