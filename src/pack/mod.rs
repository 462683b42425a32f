//! Finds, reads and parses packs. Their files come from a [`PackSource`], so this module never touches a disk.

mod decode;
mod file_kind;
mod load;
mod memory;
mod parsed;
mod per_file;
#[cfg(feature = "cli")]
mod preparsed;
mod read;
pub mod sheet;
pub mod shipped;
mod source;
mod words;
pub mod workbench;
pub mod yaml;

pub use decode::{LineDecoder, check_size, decode};
pub use file_kind::{FileKind, belongs_to_pack, is_passed_over};
pub use load::{is_missing_parts, load};
pub use memory::MemoryPacks;
pub use parsed::ParsedFiles;
pub use per_file::PerFile;
pub use read::unreadable;
pub use source::{FoundPack, PackFile, PackSource, tidy_path};

use crate::base::{FileId, Problem, Sources, Span};
use crate::syntax::{self, ast};

/// One pack, read and parsed. Clones share the parsed files.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub name: String,
    pub is_shipped: bool,
    /// Where the source found it; `None` for a shipped pack.
    pub found: Option<FoundPack>,
    /// The position of the last request that names it; `None` if it is only used.
    pub request: Option<usize>,
    /// Every earlier layer that it builds on, directly or not.
    pub uses: Vec<usize>,
    /// The prefixes that it gives to other layers with `use … as`.
    pub renamed: Vec<(ast::Name, usize)>,
    /// The pack's name or path in each `use`, and the layer that it leads to.
    pub followed: Vec<(Span, usize)>,
    /// Of every kind.
    pub files: Vec<(FileId, FileKind)>,
    /// Of a shipped pack that was in the first release, the list of the names that it had then.
    pub released: Option<&'static str>,
    /// From its `.rules` files, in the order of their paths. A shipped pack's lack their examples until `read_examples`.
    pub items: PerFile<ast::Item>,
    /// One node for each YAML document.
    pub data: PerFile<yaml::Node>,
    /// The `.rules` files themselves, in the same order as in `items`.
    pub rule_files: Vec<FileId>,
    pub scripts: Vec<FileId>,
    /// From its `.sheet.md` files.
    pub sheet: PerFile<sheet::Piece>,
    /// From its `.workbench` files.
    pub workbench: PerFile<workbench::Workbench>,
}

impl Layer {
    /// Parses a shipped pack in full. Any other has its examples already.
    pub fn read_examples(&mut self, sources: &Sources, problems: &mut Vec<Problem>) {
        if !self.is_shipped {
            return;
        }
        for (position, &file) in self.rule_files.iter().enumerate() {
            let items = syntax::parse_file(file, &sources.get(file).text, problems);
            self.items.replace_file(position, items);
        }
    }
}
