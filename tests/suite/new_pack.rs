//! `houserule new`

use crate::support::{Folder, entries, file_name, primer_folder, root};

/// Makes the pack, and checks that it is clean and that its rule fires in the suggested call.
#[track_caller]
fn make(folder: &Folder, name: &str, from: &[&str]) -> String {
    let made = folder
        .run(&[&["new", name, "--json"], from].concat())
        .json();
    assert_eq!(made["problems"], serde_json::json!([]), "{from:?}");
    let tested = folder.run(&["test", name]);
    assert_eq!(tested.stderr, "");
    assert!(
        tested
            .ok()
            .ends_with("1 example passed, 1 snapshot unchanged\n")
    );
    folder
        .run(&["roll", "-p", name, made["program"].as_str().unwrap()])
        .ok();
    folder.read(&format!("{name}/house.rules"))
}

#[test]
fn each_shipped_pack_gets_a_rule_on_one_of_its_own_procedures() {
    for pack in entries(&root().join("rules"))
        .iter()
        .filter(|path| path.is_dir())
    {
        let text = make(&Folder::new(), "mine", &["--from", file_name(pack)]);
        assert!(
            text.contains(&format!("use {}\n", file_name(pack))) && !text.contains("\nprocedure"),
            "{text}"
        );
    }
}

#[test]
fn a_pack_on_disk_is_used_by_its_relative_path() {
    let folder = primer_folder();
    let text = make(&folder, "my games/mine", &["--from", "primer"]);
    assert!(text.contains("use \"../../primer\""), "{text}");
    assert!(make(&folder, "more", &["--from", "my games/mine"]).contains("House Edge 2"));
}

#[test]
fn with_nothing_to_attach_to_it_brings_its_own_procedure() {
    let folder = Folder::with(&[("bare.rules", "setting x = 1")]);
    assert!(make(&folder, "alone", &[]).contains("\nprocedure attempt"));
    assert!(make(&folder, "over", &["--from", "bare.rules"]).contains("\nprocedure attempt"));
}

#[test]
fn it_leaves_existing_work_alone() {
    let folder = Folder::with(&[
        ("mine/house.rules", "# mine"),
        ("notes", "mine"),
        ("repo/README.md", "mine"),
    ]);
    assert_eq!(folder.run(&["new", "mine"]).code, 1);
    assert_eq!(folder.run(&["new", "notes"]).code, 1);
    assert_eq!(folder.run(&["new", "mine/inner", "--from", "mine"]).code, 2);
    assert_eq!(folder.run(&["new", "other", "--from", "nowhere"]).code, 1);
    assert!(!folder.path("other").exists() && !folder.path("mine/inner").exists());
    make(&folder, "repo", &[]);
    assert_eq!(
        [
            folder.read("mine/house.rules"),
            folder.read("notes"),
            folder.read("repo/README.md")
        ],
        ["# mine", "mine", "mine"]
    );
}
