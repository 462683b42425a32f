//! Finding packs, and reading their files however they were saved.

use houserule::{Engine, MemoryPacks, Problems};
use serde_json::json;

use crate::support::{Folder, codes, load_packs, roll_on};

fn load(files: &[(&str, &str)], packs: &[&str]) -> Result<Engine, Problems> {
    load_packs(packs, files)
}

fn codes_of_check(folder: &Folder, pack: &str) -> Vec<String> {
    let answer = folder.run(&["check", pack, "--json"]).json();
    let problems = answer["problems"].as_array().unwrap().iter();
    problems
        .map(|problem| problem["code"].as_str().unwrap().into())
        .collect()
}

#[test]
fn every_encoding_and_line_end_gives_the_same_pack() {
    let files = [
        (
            "a.rules",
            "record Item { note = \"\" }\nprocedure p() {\n  step said = \"\"\n}\nrule R {\n  on p.said { rhai { said = word(); } }\n}\nlet Own = Item(note: \"é–\")\n",
        ),
        ("b.yaml", "Item:\n  Épée:\n    note: é–\n"),
        ("c.rhai", "// é\nfn word() {\n  \"é–\"\n}\n"),
    ];
    let windows = |letter| match letter {
        '–' => 0x96,
        _ => letter as u8,
    };
    type Saving<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let savings: [Saving; 8] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.chars().map(windows).collect(),
        &|text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        &|text| {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        &|text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for (number, save) in savings.iter().enumerate() {
        let source = files
            .iter()
            .fold(MemoryPacks::new(), |source, (path, text)| {
                source.with(path, save(text))
            });
        let engine = Engine::loader().pack(".").load_from(&source).unwrap();
        let rolled = roll_on(&engine, "[Own.note, Épée.note, p().said]", &[]);
        assert_eq!(
            rolled["value"],
            json!(["é–", "é–", "é–"]),
            "saving {number}"
        );
    }
}

#[test]
fn a_pack_reached_twice_loads_once_and_before_its_users() {
    let rule = |name: &str| {
        format!("use \"../base\"\nrule {name} {{ on p.order {{ order = \"{{order}}{name}\" }} }}")
    };
    let files = [
        ("base/a.rules", "procedure p() { step order = \"\" }"),
        ("left/a.rules", &rule("L")),
        ("right/a.rules", &rule("R")),
        ("top.rules", "use \"right\"\nuse \"./left/\""),
    ];
    let engine = load(&files, &["top.rules", "base"]).unwrap();
    assert_eq!(roll_on(&engine, "p().order", &[])["value"], "RL");
}

#[test]
fn files_load_in_the_byte_order_of_their_paths() {
    let folder = Folder::with(&[("my pack/p.rules", "procedure p() { step order = \"\" }")]);
    for (path, name) in [
        ("b.RULES", "D"),
        ("a/z.rules", "C"),
        ("a.rules", "B"),
        ("Z.Rules", "A"),
    ] {
        folder.write(
            &format!("my pack/{path}"),
            format!("rule {name} {{ on p.order {{ order = \"{{order}}{name}\" }} }}"),
        );
    }
    assert_eq!(
        folder
            .run(&["roll", "-p", "my pack", "p().order", "--json"])
            .json()["value"],
        "ABCD"
    );
}

#[test]
fn a_used_pack_does_not_see_the_packs_requested_before_it() {
    let files = [
        ("a.rules", "setting x = 1"),
        ("b.rules", "setting y = x\nuse \"c.rules\""),
        ("c.rules", "setting z = x"),
    ];
    let problems = load(&files, &["a.rules", "b.rules"]).unwrap_err();
    let places: Vec<_> = problems.iter().map(|problem| problem.file()).collect();
    assert_eq!(places, [Some("c.rules")]);
}

#[test]
fn an_earlier_pack_of_the_name_stands_in_for_the_shipped_one() {
    let files = [
        ("copy/dark-heresy/a.rules", "record Weapon { own = 7 }"),
        ("top.rules", "use dark-heresy"),
    ];
    let engine = load(&files, &["copy/dark-heresy", "top.rules"]).unwrap();
    assert_eq!(roll_on(&engine, "Weapon().own", &[])["value"], 7);
}

#[test]
fn hidden_and_backup_files_are_passed_over() {
    let folder = Folder::with(&[
        ("p/a.rules", "record Item {}"),
        ("p/deep/b.YML", "Item:\n  Axe:"),
        ("p/notes.txt", "{"),
    ]);
    for name in [
        ".#a.rules",
        "#a.rules#",
        "a.rules~",
        "~$a.rules",
        "._a.rules",
        "a.rules.bak",
        ".a.rules.swp",
        "__MACOSX/a.rules",
        ".git/a.yaml",
    ] {
        folder.write(&format!("p/{name}"), "{ broken");
    }
    assert_eq!(codes_of_check(&folder, "p"), [""; 0]);
    folder.run(&["roll", "-p", "p", "Axe"]).ok();
}

#[test]
fn a_file_that_notepad_renamed_loads_when_it_is_named() {
    let folder = Folder::with(&[("a.rules.txt", "setting x = 4")]);
    assert_eq!(
        folder
            .run(&["roll", "-p", "a.rules.txt", "x", "--json"])
            .json()["value"],
        4
    );
    assert_eq!(codes_of_check(&folder, "."), ["not-loaded", "empty-pack"]);
}

#[test]
fn sizes_past_the_limits_are_refused_unread() {
    let folder = Folder::new();
    let sparse = |name: &str, size: u64| {
        folder.write(name, "");
        std::fs::File::create(folder.path(name))
            .unwrap()
            .set_len(size)
            .unwrap();
    };
    sparse("file/a.rules", 1 << 32);
    (0..9).for_each(|n| sparse(&format!("pack/{n}.rules"), 8 << 20));
    assert!(
        folder
            .run(&["check", "file"])
            .stderr
            .contains("limit of 8 MiB")
    );
    assert!(
        folder
            .run(&["check", "pack"])
            .stderr
            .contains("limit of 64 MiB")
    );
    // Exactly 64 MiB is within the limit: only its contents are wrong.
    std::fs::remove_file(folder.path("pack/8.rules")).unwrap();
    assert!(!folder.run(&["check", "pack"]).stderr.contains("limit of"));
    let many = (0..=10_000).fold(MemoryPacks::new(), |source, n| {
        source.with(&format!("{n}.rules"), "")
    });
    assert_eq!(
        codes(&Engine::loader().pack(".").load_from(&many).unwrap_err()),
        ["limit"]
    );
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_never_round_a_loop() {
    let folder = Folder::with(&[
        ("p/sub/a.rules", "setting x = y"),
        ("other/b.rules", "setting y = 2"),
        ("above.rules", "{"),
    ]);
    for (target, link) in [
        (".", "p/again"),
        ("../..", "p/sub/up"),
        ("sub", "p/twin"),
        ("../other", "p/out"),
        ("sub/a.rules", "p/copy.rules"),
        ("knot", "p/knot"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    assert_eq!(
        folder.run(&["roll", "-p", "p", "x", "--json"]).json()["value"],
        2
    );
    std::os::unix::fs::symlink("self.rules", folder.path("p/self.rules")).unwrap();
    assert_eq!(codes_of_check(&folder, "p"), ["unreadable-file"]);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_refused_and_not_waited_for() {
    let folder = Folder::with(&[("p/a.rules", "")]);
    let made = std::process::Command::new("mkfifo")
        .arg(folder.path("p/b.yaml"))
        .status();
    assert!(made.unwrap().success());
    assert_eq!(codes_of_check(&folder, "p"), ["unreadable-file"]);
    assert_eq!(codes_of_check(&folder, "p/b.yaml"), ["unreadable-file"]);
}
