//! `-p` and `--set`: which rules a command works with.

use super::files::Disk;
use crate::engine::{Engine, Loader, Problems};

#[derive(Clone, Default, clap::Args)]
pub struct Packs {
    /// A shipped pack, a folder or a .rules file; repeat it to build one on another
    #[arg(
        short,
        long = "pack",
        value_name = "PACK",
        global = true,
        display_order = 100
    )]
    pub packs: Vec<String>,
    /// Change a setting
    #[arg(long = "set", value_name = "NAME=VALUE", global = true, display_order = 101, value_parser = parse_setting)]
    pub settings: Vec<(String, String)>,
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl Packs {
    pub fn loader(&self) -> Loader {
        Loader {
            packs: self.packs.clone(),
            settings: self.settings.clone(),
        }
    }

    pub fn load(&self) -> Result<Engine, Problems> {
        self.loader().load_from(&Disk)
    }
}
