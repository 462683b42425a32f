//! Paths: the way from one to another, and what their endings promise.

use std::path::Path;

use super::output::wrong_call;
use crate::engine::Problems;

/// The way from a folder to a path, both in full, with `/` between its parts.
pub fn relative(folder: &Path, path: &Path) -> String {
    let shared = folder
        .components()
        .zip(path.components())
        .take_while(|(a, b)| a == b)
        .count();
    // With only the root in common, or on another drive, the two will not move together.
    if shared <= 1 {
        return path.display().to_string();
    }
    let up = folder.components().skip(shared).map(|_| "..".into());
    let down = path
        .components()
        .skip(shared)
        .map(|part| part.as_os_str().to_string_lossy());
    let parts: Vec<_> = up.chain(down).collect();
    if parts.is_empty() {
        ".".into()
    } else {
        parts.join("/")
    }
}

/// A path as `-p` needs it, so that it is not taken for a shipped pack's name.
pub fn as_request(path: String) -> String {
    if crate::pack::shipped::names().contains(&path.as_str()) {
        format!("./{path}")
    } else {
        path
    }
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Refuses to make a file whose name promises another format than `endings`, of which the first is the usual one.
pub fn check_ending(path: &Path, what: &str, endings: &[&str]) -> Result<(), Problems> {
    let fits = endings.iter().any(|ending| has_ending(path, ending));
    if fits || path.extension().is_none() || path.exists() {
        return Ok(());
    }
    let message = format!("`{}` is the wrong name for {what}", path.display());
    let help = format!("Name it `{}`.", path.with_extension(endings[0]).display());
    Err(wrong_call(message, help))
}
