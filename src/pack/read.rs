//! Choosing and reading the files of one pack.

use std::io;

use super::decode::check_size;
use super::file_kind::{FileKind, belongs_to_pack, meant_name};
use super::parsed::FileParser;
use super::{FoundPack, Layer, PackFile, PackSource, workbench, yaml};
use crate::base::wording::{plain_reason, with_commas};
use crate::base::{Code, Problem, limits};

/// Fails if the whole pack can't be read. A problem with a single file goes to the parser's problems.
pub(super) fn read_pack(
    source: &dyn PackSource,
    pack: &FoundPack,
    is_shipped: bool,
    parser: &mut FileParser,
) -> Result<Layer, Box<Problem>> {
    let mut layer = Layer {
        name: pack.name().into(),
        is_shipped,
        ..Layer::default()
    };
    let mut yaml_size = yaml::Size::default();
    for (file, kind) in choose_files(source, pack, parser.problems)? {
        if parser.has_given_up() {
            break;
        }
        let name = pack.path_of(&file);
        let added = check_size(&name, file.size)
            .and_then(|()| {
                source
                    .read(pack, &file)
                    .map_err(|error| unreadable(&name, &error))
            })
            .and_then(|bytes| parser.add((name, kind), bytes, &mut layer, &mut yaml_size));
        parser
            .problems
            .extend(added.err().map(|problem| match kind {
                FileKind::Workbench => workbench::as_warning(*problem),
                _ => *problem,
            }));
    }
    parser.sources.leave_gap();
    Ok(layer)
}

/// The files to read, in the byte order of their paths.
fn choose_files(
    source: &dyn PackSource,
    pack: &FoundPack,
    problems: &mut Vec<Problem>,
) -> Result<Vec<(PackFile, FileKind)>, Box<Problem>> {
    let mut files = source
        .list(pack)
        .map_err(|error| unreadable(&pack.path, &error))?;
    files.retain(|file| pack.is_file || belongs_to_pack(&file.path));
    files.sort_by(|a, b| a.path.cmp(&b.path));
    if !pack.is_file {
        check_pack_size(pack, &files)?;
    }
    let mut chosen = Vec::new();
    for file in files {
        let name = pack.path_of(&file);
        match (FileKind::of(&name), meant_name(&name)) {
            (Some(kind), _) => chosen.push((file, kind)),
            // A file that the user named is loaded even if Notepad added `.txt` to it.
            (None, Some(meant)) if pack.is_file => chosen.extend(FileKind::of(meant).map(|kind| (file, kind))),
            (None, Some(meant)) => problems.push(
                Problem::warning(Code::NotLoaded, format!("{name} is not loaded, because of the end of its name"))
                    .help(format!("Save it as plain text named {meant}. Some editors add an ending of their own, and hide it.")),
            ),
            (None, None) => {}
        }
    }
    if chosen.is_empty() {
        return Err(Box::new(empty(pack)));
    }
    Ok(chosen)
}

fn check_pack_size(pack: &FoundPack, files: &[PackFile]) -> Result<(), Box<Problem>> {
    // A file that is too large by itself is refused by name, and never read.
    let sizes = files.iter().map(|file| file.size);
    let bytes: u64 = sizes
        .filter(|&size| size <= limits::FILE_BYTES as u64)
        .sum();
    let limit = if files.len() > limits::PACK_FILES {
        format!("{} files", with_commas(limits::PACK_FILES))
    } else if bytes > limits::PACK_BYTES as u64 {
        format!("{} MiB", limits::PACK_BYTES >> 20)
    } else {
        return Ok(());
    };
    let message = format!(
        "{} holds more than the limit of {limit} for a pack",
        pack.path
    );
    let help = "Check that this is the pack's own folder, or split it into several packs.";
    Err(Box::new(Problem::error(Code::Limit, message).help(help)))
}

fn empty(pack: &FoundPack) -> Problem {
    let message = match pack.is_file {
        true => format!("{} is not a .rules, .yaml or .rhai file", pack.path),
        false => format!(
            "the folder `{}` holds no .rules, .yaml or .rhai file",
            pack.path
        ),
    };
    Problem::error(Code::EmptyPack, message)
        .help("A pack is a folder of such files, or one of them. `houserule new` makes one to start from, and `houserule import` reads lists and tables.")
}

pub fn unreadable(name: &str, error: &io::Error) -> Box<Problem> {
    let why = plain_reason(error);
    let code = match error.kind() {
        io::ErrorKind::QuotaExceeded => Code::Limit,
        _ => Code::UnreadableFile,
    };
    Box::new(Problem::error(code, format!("{name} can't be read: {why}")))
}
