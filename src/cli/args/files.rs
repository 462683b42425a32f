//! The arguments of the commands that make files: `import`, `sheet` and `new`.

use std::path::{Path, PathBuf};

use super::Packs;
use crate::cli::disk;
use crate::engine::Problems;
use crate::pack::unreadable;
use crate::session::request;

#[derive(clap::Args)]
pub struct Import {
    /// A CSV, TSV, .xlsx, .ods, Markdown or Foundry VTT file, or - for standard input
    file: PathBuf,
    /// Read a list of entries of this record; without it, a roll table
    #[arg(long = "as", value_name = "RECORD")]
    record: Option<String>,
    /// Fill a field from a column of another name; COLUMN=name gives the names, and COLUMN= leaves it out
    #[arg(long = "map", value_name = "COLUMN=FIELD", requires = "record", value_parser = parse_column)]
    columns: Vec<(String, String)>,
    /// Write entries that a pack has already as changes to them
    #[arg(long, requires = "record")]
    change: bool,
    /// Read only the tables under this heading of a note, or on this sheet of a workbook
    #[arg(long, value_name = "HEADING")]
    section: Option<String>,
    /// Name the table, in place of its heading
    #[arg(long, conflicts_with = "record")]
    name: Option<String>,
    /// What to roll on the table, where the file doesn't say
    #[arg(long, value_name = "DICE", conflicts_with = "record")]
    die: Option<String>,
    /// Keep entries that can't be read as comments, or write a table that has gaps or overlaps, to mend afterwards
    #[arg(long)]
    anyway: bool,
    /// Give a rule this rating wherever a cell has none, as in "Primitive (7)"
    #[arg(long = "default", value_name = "RULE", requires = "record")]
    default_ratings: Vec<String>,
    /// In place of the entries, write an empty rule for each unknown one that they name, to fill in
    #[arg(long, requires = "record")]
    empty_rules: bool,
    /// Write to this file, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write over the file if it exists
    #[arg(long)]
    force: bool,
}

fn parse_column(text: &str) -> Result<(String, String), &'static str> {
    let (column, field) = text.rsplit_once('=').ok_or("write it as COLUMN=FIELD")?;
    Ok((column.trim().to_owned(), field.trim().to_owned()))
}

impl Import {
    /// The file is read here, since it may be standard input or a pipe.
    pub fn request(self) -> Result<request::Import, Problems> {
        let path = Some(self.file.as_path()).filter(|path| *path != "-");
        let file = path.unwrap_or(Path::new("input")).to_owned();
        let failure = |error| Problems::unplaced(*unreadable(&file.to_string_lossy(), &error));
        Ok(request::Import {
            bytes: Some(disk::read_stream(path).map_err(failure)?),
            file,
            record: self.record,
            columns: self.columns,
            change: self.change,
            section: self.section,
            name: self.name,
            die: self.die,
            anyway: self.anyway,
            default_ratings: self.default_ratings,
            empty_rules: self.empty_rules,
            output: self.output.filter(|path| path != Path::new("-")),
            force: self.force,
        })
    }
}

#[derive(clap::Args)]
pub struct Sheet {
    /// Write the page to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write over the file even if it is not an earlier sheet
    #[arg(long, requires = "output")]
    force: bool,
    /// Print only what your own packs add to the game or change in it
    #[arg(long)]
    house_only: bool,
    /// List everything that the packs hold, and not what their layout picks
    #[arg(long, conflicts_with = "house_only")]
    all: bool,
}

impl Sheet {
    pub fn request(self) -> request::Sheet {
        request::Sheet {
            name: None,
            output: self.output,
            force: self.force,
            house_only: self.house_only,
            all: self.all,
        }
    }
}

#[derive(clap::Args)]
pub struct New {
    /// The folder to make
    folder: String,
    /// The pack to build on: a shipped one, a folder or a .rules file
    #[arg(long, value_name = "PACK")]
    from: Vec<String>,
}

impl New {
    pub fn request(self, packs: &Packs) -> request::New {
        request::New {
            folder: self.folder,
            from: [packs.packs.clone(), self.from].concat(),
        }
    }
}
