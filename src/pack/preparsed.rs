//! The shipped packs' files as `build.rs` parsed them. Parsing would be more than half of a command's time.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use crate::base::FileId;

static FILES: LazyLock<FxHashMap<&str, &[u8]>> = LazyLock::new(|| {
    let packed = include_bytes!(concat!(env!("OUT_DIR"), "/preparsed"));
    postcard::from_bytes(packed).expect("build.rs writes this")
});

/// What parsing a file gives, by a path that starts with its pack's name. `None` if it has problems.
pub fn contents<T: DeserializeOwned>(path: &str, file: FileId) -> Option<T> {
    let packed = FILES.get(path)?;
    file.unpacking(|| postcard::from_bytes(packed).ok())
}
