//! The shipped packs are embedded, so an edit to one must rebuild the crate.
//!
//! For the command line, which loads a pack at every start, they are also parsed here, by the crate's own parsers. A
//! browser parses them itself, since there the size of the download counts for more.

#![allow(dead_code, unused_imports, clippy::disallowed_methods)]

#[cfg(feature = "cli")]
#[path = "src/base/mod.rs"]
mod base;
#[cfg(feature = "cli")]
#[path = "src/pack/decode.rs"]
mod decode;
#[cfg(feature = "cli")]
#[path = "src/dice/mod.rs"]
mod dice;
#[cfg(feature = "cli")]
#[path = "src/syntax/mod.rs"]
mod syntax;
#[cfg(feature = "cli")]
#[path = "src/pack/yaml/mod.rs"]
mod yaml;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rustc-check-cfg=cfg(fuzzing)");
    #[cfg(feature = "cli")]
    write_preparsed()?;
    Ok(())
}

/// Writes what `src/pack/preparsed.rs` reads.
#[cfg(feature = "cli")]
fn write_preparsed() -> Result<(), Box<dyn std::error::Error>> {
    let mut files = std::collections::BTreeMap::new();
    for entry in walkdir::WalkDir::new("rules") {
        let path = entry?.into_path();
        if let Some(packed) = preparse(&path) {
            let name = path.strip_prefix("rules")?.to_string_lossy();
            files.insert(name.replace('\\', "/"), packed);
        }
    }
    let target = std::path::Path::new(&std::env::var("OUT_DIR")?).join("preparsed");
    Ok(std::fs::write(
        target,
        postcard::to_extend(&files, Vec::new())?,
    )?)
}

/// A file with problems is left to the load, which reports them.
#[cfg(feature = "cli")]
fn preparse(path: &std::path::Path) -> Option<Vec<u8>> {
    let text = || decode::decode("", &std::fs::read(path).ok()?).ok();
    let (file, mut problems) = (base::FileId::default(), Vec::new());
    let packed = match path.extension()?.to_str()? {
        "rules" => {
            let items = syntax::parse_without_examples(file, &text()?, &mut problems);
            postcard::to_extend(&items, Vec::new())
        }
        "yaml" => {
            let mut size = yaml::Size::default();
            let documents = yaml::parse(file, &text()?, &mut size, &mut problems);
            postcard::to_extend(&(documents, size), Vec::new())
        }
        _ => return None,
    };
    packed.ok().filter(|_| problems.is_empty())
}
