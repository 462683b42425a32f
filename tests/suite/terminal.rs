//! The REPL on a real pseudo-terminal.

use std::fs::File;
use std::process::Command;

use nix::pty::{Winsize, openpty};

use crate::live::Live;
use crate::support::{Folder, primer_folder};

/// The line editor asks for this once it is ready for keys; any typed before could be lost.
const READY: &str = "\x1b[?2004h";
const ENTERED: &str = "\x1b[?2004l";
const CTRL_C: &str = "\x03";

/// With what was printed before the first prompt.
struct Terminal(Live, String);

impl Terminal {
    fn open(folder: &Folder, args: &[&str], no_color: &str) -> Self {
        let mut live = Self::start(folder, args, no_color);
        let greeting = live.expect(READY);
        Self(live, greeting)
    }

    fn start(folder: &Folder, args: &[&str], no_color: &str) -> Live {
        let size = Winsize {
            ws_row: 50,
            ws_col: 200,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        let pty = openpty(&size, None).unwrap();
        // As the controlling terminal, it turns Ctrl-C into a signal.
        let mut command = Command::new("setsid");
        command
            .arg("--ctty")
            .arg(env!("CARGO_BIN_EXE_houserule"))
            .args(args)
            .current_dir(folder.path(""));
        command
            .env("TERM", "xterm")
            .env("NO_COLOR", no_color)
            .env("XDG_STATE_HOME", folder.path("state"))
            .env("HOUSERULE_HISTORY", folder.path("history"));
        let slave = || pty.slave.try_clone().unwrap();
        let child = command
            .stdin(slave())
            .stdout(slave())
            .stderr(slave())
            .spawn()
            .unwrap();
        let master = File::from(pty.master);
        Live::new(child, master.try_clone().unwrap(), master)
    }

    /// Types keys, and gives all that is printed until the next prompt.
    #[track_caller]
    fn keys(&mut self, keys: &str) -> String {
        self.0.send(keys);
        self.0.expect(READY)
    }

    #[track_caller]
    fn enter(&mut self, keys: &str, wanted: &str) {
        let printed = self.keys(&format!("{keys}\r"));
        let (_echo, answer) = printed.split_once(ENTERED).unwrap();
        assert!(answer.contains(wanted), "no {wanted:?} in:\n{printed}");
    }
}

fn on_primer() -> (Folder, Terminal) {
    let folder = primer_folder();
    let terminal = Terminal::open(&folder, &["-p", "primer"], "1");
    (folder, terminal)
}

#[test]
fn tab_completes_commands_names_fields_arguments_and_steps() {
    let (_folder, mut terminal) = on_primer();
    terminal.enter(":va\t", "no variables");
    terminal.enter("let brute = Ogr\t(dist\t4)", "brute = Ogre(distance: 4)");
    terminal.enter("bru\t.di\t", "= 4");
    terminal.enter("relicb\t.pe\t", "= 2");
    terminal.enter(":dice 50, 1", "to come");
    terminal.enter("woun\t(Knife, Ogre, deg\t2).sev\t", "= Unhurt");
    terminal.enter("Location.He\t", "= Head");
    terminal.enter(
        "rule Sure { on att\t.cha\t { chance = attacke\t.hea\t } }",
        "added rule Sure",
    );
    terminal.enter(
        ":vars Sure",
        "on attack.chance { chance = attacker.health }",
    );
    terminal.enter(":use focus-p\t\x01:vars ", "focus-panic");
}

#[test]
fn an_open_bracket_goes_on_and_ctrl_c_drops_the_line() {
    let (_folder, mut terminal) = on_primer();
    terminal.enter(
        "## Seven.\rtable lucky on d2 {\r1 => 7\r2 => 7\r}",
        "added table lucky",
    );
    terminal.keys(&format!("max(1,\r{CTRL_C}"));
    terminal.enter("roll lucky", "= 7");
    terminal.enter("max(1,\r\r", "unclosed");
    terminal.enter("\x1b[200~:dice 3\nlet a = 1\na + d6\x1b[201~", "= 4");
    terminal.0.send("\x04");
    assert_eq!(terminal.0.finish(), 0);
}

#[test]
fn ctrl_c_stops_a_long_line_and_keeps_the_state() {
    let (folder, mut terminal) = on_primer();
    terminal.enter("let n = 1", "n = 1");
    // The reload is announced once the line is under way.
    folder.write("primer/more.rules", "setting pace = 1");
    terminal
        .0
        .send("for a in 1..900000 { for b in 1..900000 { n += 1 } }\r");
    terminal.0.expect("reloaded");
    assert!(terminal.keys(CTRL_C).contains("interrupted"));
    terminal.enter("n + 1", "= 2");
}

#[test]
fn edits_saves_and_history_work_at_the_terminal() {
    let (folder, mut terminal) = on_primer();
    terminal.enter("let foe = Ogre(wounds: 8)", "foe = Ogre");
    folder.edit("primer/armoury.yaml", "health: 9", "health: 19");
    terminal.enter("Cultist.health", "changed Cultist\r\n= 19");
    folder.edit("primer/armoury.yaml", "health: 19", "helth: 5");
    terminal.enter("Cultist.health", "last good rules stay\r\n= 19");
    folder.edit("primer/armoury.yaml", "helth", "health");
    terminal.enter(":save tonight.json", "saved 1 variable");
    terminal.enter("foe.wounds + 1", "= 9");
    drop(terminal);

    let mut terminal = Terminal::open(&folder, &[], "1");
    terminal.enter(":load ton\t", "using primer");
    terminal.enter("\x1b[A\x1b[A", "= 9");
}

#[test]
fn real_dice_are_asked_for_one_by_one() {
    let (_folder, mut terminal) = on_primer();
    terminal.enter(":dice ask", "asked");
    terminal.keys("d6 + d1 + d10\r");
    terminal.0.expect("d6? ");
    terminal.enter("9", "a face of the d6");
    terminal.keys("5\r");
    terminal.keys("\r");
    terminal.enter("10", "= 16");
    terminal.keys("let x = roll d6\r");
    assert!(terminal.keys(CTRL_C).contains("given-dice"));
}

#[test]
fn prompts_say_whose_dice_they_are_and_take_several_faces() {
    let (_folder, mut terminal) = on_primer();
    terminal.enter(":bri\t on", "summaries");
    terminal.enter(":dice ask", "asked");
    terminal.keys("attack(Cultist, Knife, Ogre).success\r");
    terminal.0.expect("Cultist, attack, natural: d100? ");
    terminal.enter("99", "= false");
    terminal.keys("3d6\r");
    terminal.0.expect("d6 (1 of 3)? ");
    terminal.enter("1 9 2", "Not used: 9, 2.");
    terminal.0.expect("d6 (2 of 3)? ");
    terminal.enter("2, 3, 4", "Not used: 4.");
    terminal.enter(":why", "= 6");
}

#[test]
fn colour_needs_a_terminal_and_no_no_color() {
    let folder = Folder::new();
    let coloured = |no_color| Terminal::open(&folder, &[], no_color).keys("roll d6\r");
    assert!(coloured("").contains("\x1b[35mroll\x1b[0m \x1b[36md6\x1b[0m"));
    assert!(!coloured("1").contains("\x1b[0m"));
}

#[test]
fn tab_offers_only_what_fits_a_named_argument() {
    let (_folder, mut terminal) = on_primer();
    // Trooper begins with T too, and Razor Sharp with R.
    terminal.enter("Knife(qualities: [Storm, T\t]) has Tearing", "= true");
    terminal.enter(":dice 50, 1, 2", "to come");
    terminal.enter("wound(target: Ogre, weapon: R\t).pen", "= 2");
}

#[test]
fn a_session_is_resumed_however_it_ended() {
    let (folder, mut terminal) = on_primer();
    assert!(!terminal.1.contains("--resume"));
    terminal.enter("let foe = Ogre(wounds: 1)", "foe = Ogre");
    for (wounds, ending) in [(2, Some("\x04")), (3, Some(":quit\r")), (4, None)] {
        terminal.enter("foe.wounds += 1", &format!("→ {wounds}"));
        match ending {
            Some(keys) => {
                terminal.0.send(keys);
                assert_eq!(terminal.0.finish(), 0);
            }
            // Dropping it kills the process.
            None => drop(terminal),
        }
        let mut fresh = Terminal::open(&folder, &[], "1");
        assert!(
            fresh.1.contains("`houserule --resume` goes on"),
            "{}",
            fresh.1
        );
        fresh.enter("2 + 2", "= 4");
        terminal = Terminal::open(&folder, &["--resume"], "1");
        terminal.enter("foe.wounds", &format!("= {wounds}"));
    }
    terminal.enter(":save", "needs a file");
}

#[test]
fn a_resumed_session_keeps_its_modes() {
    let (folder, mut terminal) = on_primer();
    terminal.enter("let foe = Ogre", "foe = Ogre");
    terminal.enter(":dice ask", "asked for each die");
    terminal.enter(":brief on", "their summaries");
    drop(terminal);
    let mut terminal = Terminal::open(&folder, &["--resume"], "1");
    terminal.enter(":brief", "`:brief off`");
    terminal.enter(":dice", "asked for each die");
    terminal.enter(":ask", "usual answers");
}

#[test]
fn a_clash_is_told_the_first_time_that_a_run_meets_it() {
    let rules = "kind q
        procedure p(qs: [q]) { step n = 1 }
        q Add { on p.n { n += 1 } }
        q Double { on p.n { n = n * 2 } }";
    let folder = Folder::with(&[("game.rules", rules)]);
    let mut terminal = Terminal::open(&folder, &["-p", "game.rules"], "1");
    terminal.enter("p([Add, Double]).n", "Add and Double clash");
    let again = terminal.keys("p([Add, Double]).n\r");
    assert!(again.contains("= 4") && !again.contains("clash"), "{again}");
}

#[test]
fn two_repls_keep_separate_copies() {
    let (folder, mut first) = on_primer();
    let mut second = Terminal::open(&folder, &[], "1");
    first.enter("let n = 1", "n = 1");
    second.enter("let n = 2", "n = 2");
    let copies = crate::support::entries(&folder.path("state/houserule/recovery"));
    let value =
        |copy: &std::path::PathBuf| folder.pipe(&["--load", copy.to_str().unwrap()], "n").ok();
    let mut values: Vec<String> = copies.iter().map(value).collect();
    values.sort();
    assert_eq!(values, ["= 1\n", "= 2\n"]);
}

#[test]
fn a_recovery_copy_that_cannot_be_written_is_mentioned_once() {
    let folder = Folder::with(&[("state", "a file in the way")]);
    let mut terminal = Terminal::open(&folder, &[], "1");
    terminal.enter("let n = 1", "No recovery copy");
    assert!(!terminal.keys("n += 1\r").contains("recovery"));
}

#[test]
fn history_goes_on_past_a_bad_byte() {
    let folder = Folder::new();
    folder.write("history", b"#V2\n\"caf\xe9\"\n40 + 2\n");
    let mut terminal = Terminal::open(&folder, &[], "1");
    terminal.enter("\x1b[A", "= 42");
    terminal.enter("6 * 9", "= 54");
    drop(terminal);
    Terminal::open(&folder, &[], "1").enter("\x1b[A", "= 54");
}

#[test]
fn questions_are_put_with_their_options_and_asked_again_after_a_wrong_answer() {
    let (_folder, mut terminal) = on_primer();
    terminal.enter(":ask on", "you will be asked");
    terminal.enter(":dice 4", "to come");
    let line =
        r#"let r = roll d6; [may("Keep the {r}?", side: "GM"), may("Run?", usually: false)]"#;
    terminal.enter(line, "d6  4");
    terminal.0.expect("GM: Keep the 4? [Y/n] ");
    terminal.enter("perhaps", "Answer `yes` or `no`");
    terminal.keys("n\r");
    terminal.0.expect("Run? [y/N] ");
    terminal.enter("Y", "= [false, true]");

    let line = r#"choose("Where?", [Head, Body], usually: Body)"#;
    terminal.enter(line, "Where?\r\n  1. Head\r\n  2. Body\r\n");
    terminal.0.expect("1 to 2 [2]? ");
    terminal.enter("3", "There are 2 options");
    terminal.enter("1", "= Head");
    for (reply, value) in [("", "= Body"), ("head", "= Head")] {
        terminal.keys(&format!("{line}\r"));
        terminal.enter(reply, value);
    }

    // Among numbers, a number means itself.
    terminal.keys("choose(\"Face?\", [6, 1, 2])\r");
    terminal.0.expect("6, 1, 2 [6]? ");
    terminal.enter("1", "= 1");

    terminal.keys("let kept = may(\"Go?\")\r");
    assert!(terminal.keys(CTRL_C).contains("given-answers"));
    terminal.enter(":vars kept", "error");
    terminal.enter(":ask of\t", "usual answers");
    terminal.enter(line, "= Body");
}

#[test]
fn roll_asks_below_the_dice_so_far() {
    let program = r#"let r = roll d6; if may("Keep it?") then 0 else choose("Swap for?", 1..6)"#;
    let folder = Folder::new();
    let mut live = Terminal::start(&folder, &["roll", program, "--ask", "--dice", "2"], "1");
    live.expect("d6  2\r\nKeep it? [Y/n] ");
    live.ask("n", "Swap for?\r\n1 to 6 [1]? ");
    live.ask("7", "Enter takes the usual answer");
    live.ask("5", "= 5\r\nanswers no, 5");
    assert_eq!(live.finish(), 0);
}
