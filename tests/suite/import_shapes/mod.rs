//! `houserule import` of the shapes that GMs' own files have.

mod cells;
mod dark_heresy;
mod formatting;
mod foundry;
mod long_lists;
mod notes;
mod preview;
mod workbooks;

use serde_json::Value as Json;

use crate::support::Folder;

const WARE: &str = r#"record Ware { cost = 0; note = ""; dam: dice = 0 }"#;
const WARES: &[&str] = &["-p", "ware.rules", "--as", "Ware"];
const WEAPONS: &[&str] = &["-p", "dark-heresy", "--as", "Weapon"];

#[derive(Debug)]
struct Imported {
    code: i32,
    text: String,
    problems: Vec<Json>,
}

fn import(name: &str, content: impl AsRef<[u8]>, flags: &[&str]) -> Imported {
    let folder = Folder::with(&[("ware.rules", WARE)]);
    folder.write(name, content);
    let ended = folder.run(&[&["import", name, "--json"], flags].concat());
    let answer = ended.json();
    Imported {
        code: ended.code,
        text: answer["text"].as_str().unwrap_or_default().into(),
        problems: answer["problems"].as_array().unwrap().clone(),
    }
}

impl Imported {
    /// There is one problem for each of these, and its message holds it.
    #[track_caller]
    fn says(self, code: i32, parts: &[&str]) -> Self {
        let holds =
            |(problem, part): (&Json, &&str)| problem["message"].as_str().unwrap().contains(part);
        let all_hold =
            self.problems.len() == parts.len() && self.problems.iter().zip(parts).all(holds);
        assert!(self.code == code && all_hold, "{self:#?}");
        self
    }

    fn help(&self, problem: usize) -> &str {
        self.problems[problem]["help"].as_str().unwrap()
    }

    /// The YAML below its record's name, on one line.
    fn entries(&self) -> String {
        let lines: Vec<_> = self.text.lines().skip(1).map(str::trim).collect();
        lines.join(" ")
    }
}
