//! From URIs to the paths that name loaded files, and back.
//!
//! A file on disk has its full path, with `/` between its parts. A shipped pack's file has a path that starts with the
//! pack's name. A buffer that is no file has its URI, with `.rules` added so that it is read as rule text.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::pack::shipped;

const SHIPPED_SCHEME: &str = "houserule:";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

pub(super) struct Uris {
    shipped_copies: Option<String>,
}

impl Uris {
    pub fn new(shipped_copies: Option<String>) -> Self {
        let tidy = |folder: String| with_small_drive(folder.replace('\\', "/"));
        Self {
            shipped_copies: shipped_copies.map(tidy),
        }
    }

    pub fn path(&self, uri: &str) -> String {
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy();
        if let Some(rest) = uri.strip_prefix(SHIPPED_SCHEME) {
            return decoded(rest).trim_start_matches('/').to_owned();
        }
        let Some(rest) = uri.strip_prefix("file:") else {
            return format!("{}.rules", uri.replace('/', "%2F"));
        };
        let rest = decoded(rest);
        // Any other host stays, as in the Windows path `//server/share`.
        let hostless = |host| rest.strip_prefix(host).filter(|path| path.starts_with('/'));
        let path = hostless("//").or(hostless("//localhost")).unwrap_or(&rest);
        let on_drive = path.strip_prefix('/').filter(|path| has_drive(path));
        let path = with_small_drive(on_drive.unwrap_or(path).to_owned());
        let copies = self.shipped_copies.as_ref();
        let shipped = copies.and_then(|folder| inside(folder, &path));
        shipped.unwrap_or(&path).to_owned()
    }

    /// `None` for a text that is no file, such as that of `--set`.
    pub fn uri(&self, path: &str) -> Option<String> {
        let encoded = |path| utf8_percent_encode(path, ESCAPED);
        Some(match (shipped_pack(path), &self.shipped_copies) {
            (Some(_), Some(folder)) => return self.uri(&format!("{folder}/{path}")),
            (Some(_), None) => format!("{SHIPPED_SCHEME}///{}", encoded(path)),
            _ if path.starts_with("//") => format!("file:{}", encoded(path)),
            _ if path.starts_with('/') => format!("file://{}", encoded(path)),
            _ if has_drive(path) => format!("file:///{}{}", &path[..2], encoded(&path[2..])),
            _ => return None,
        })
    }
}

/// The shipped pack that a file is in.
pub(super) fn shipped_pack(path: &str) -> Option<&'static str> {
    let (first, _) = path.split_once('/')?;
    shipped::names().into_iter().find(|name| *name == first)
}

/// The rest of a path that is below a folder.
pub(super) fn inside<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(folder)?.strip_prefix('/')
}

/// Whether a file is the pack at `root`, or is below it.
pub(super) fn is_at_or_inside(root: &str, path: &str) -> bool {
    root == path || inside(root, path).is_some()
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

/// Editors differ on the case of a drive's letter.
fn with_small_drive(mut path: String) -> String {
    if has_drive(&path) {
        path[..1].make_ascii_lowercase();
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_file_gives_one_path() {
        let uris = Uris::new(Some(r"C:\Cache\packs".into()));
        for (uri, path) in [
            (
                "file:///home/zo%C3%AB/my%20pack/a.rules",
                "/home/zoë/my pack/a.rules",
            ),
            ("file://localhost/a.rules", "/a.rules"),
            ("file:/a.rules", "/a.rules"),
            ("file:///c%3A/Games/a.rules", "c:/Games/a.rules"),
            ("file:///C:/Games/a.rules", "c:/Games/a.rules"),
            ("file://server/share/a%23.rules", "//server/share/a#.rules"),
            (
                "file:///c%3A/Cache/packs/astartes/a.rules",
                "astartes/a.rules",
            ),
            ("houserule:/astartes/a.rules", "astartes/a.rules"),
        ] {
            assert_eq!(uris.path(uri), path);
            assert_eq!(uris.path(&uris.uri(path).unwrap()), path);
        }
        assert_eq!(
            uris.uri("c:/My Games/a.rules").unwrap(),
            "file:///c:/My%20Games/a.rules"
        );
    }
}
