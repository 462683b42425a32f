//! Which files belong to a pack, judged by their names.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Rules,
    Yaml,
    Rhai,
    Sheet,
    Workbench,
}

impl FileKind {
    pub fn of(path: &str) -> Option<Self> {
        let (stem, extension) = path.rsplit_once('.')?;
        match extension.to_ascii_lowercase().as_str() {
            "rules" => Some(Self::Rules),
            "yaml" | "yml" => Some(Self::Yaml),
            "rhai" => Some(Self::Rhai),
            "workbench" => Some(Self::Workbench),
            "md" if stem.to_ascii_lowercase().ends_with(".sheet") => Some(Self::Sheet),
            _ => None,
        }
    }
}

/// For `x.rules.txt`, as Notepad and TextEdit save it, the name that was meant.
pub(super) fn meant_name(path: &str) -> Option<&str> {
    let (meant, added) = path.rsplit_once('.')?;
    let is_added = ["txt", "rtf"]
        .iter()
        .any(|one| added.eq_ignore_ascii_case(one));
    (is_added && FileKind::of(meant).is_some()).then_some(meant)
}

/// Whether a file or folder of this name is hidden, or left behind by an editor or an archiver.
pub fn is_passed_over(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || name == "__MACOSX"
}

/// Whether loading a pack reads the file at this path inside it, or warns that it doesn't.
pub fn belongs_to_pack(path: &str) -> bool {
    !path.split('/').any(is_passed_over)
        && (FileKind::of(path).is_some() || meant_name(path).is_some())
}
