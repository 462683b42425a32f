//! What follows `:odds` and `:sim`: programs with `vs` between them, and the command line's options.

use super::unquoted;
use crate::engine::Problems;
use crate::session::refusal;
use crate::session::request::{Odds, Sim, Whose, parse_count};
use crate::syntax::split_outside_brackets;

const USAGE: &str = "The program comes first, then the options: `:sim 2d6 -n 1000`.";

pub fn parse(text: &str, is_sim: bool) -> Result<Odds, Problems> {
    let mut odds = Odds {
        sim: is_sim.then(Sim::default),
        ..Odds::default()
    };
    let words = split_outside_brackets(text, |letter| letter == ' ');
    let mut words = words.into_iter().filter(|word| !word.is_empty());
    let mut program = Vec::new();
    while let Some(word) = words.next() {
        let option = option(word, program.is_empty() && !odds.programs.is_empty());
        // A program may also stand in single quotes, as in a shell.
        let is_quoted = word.starts_with('\'');
        if option.is_none() && word != "vs" && !is_quoted {
            program.push(word);
            continue;
        }
        odds.end_program(&mut program);
        match option {
            // A side is only ever joined on, so that a program may follow.
            Some(("--highest", side)) if !is_sim => odds.highest = Whose::given(side.map(unquoted)),
            Some(("--lowest", side)) if !is_sim => odds.lowest = Whose::given(side.map(unquoted)),
            Some((name, value)) => {
                odds.set(name, || value.or_else(|| words.next()).map(unquoted))?
            }
            None => odds
                .programs
                .extend(is_quoted.then(|| unquoted(word).to_owned())),
        }
    }
    // The file after `--csv` may be in double quotes, though it is no text.
    if let [file] = &mut program[..]
        && odds.csv
        && !odds.programs.is_empty()
    {
        *file = unquoted(file);
    }
    odds.end_program(&mut program);
    // Whoever sets the limit wants to wait for the answer.
    odds.or_sim |= !is_sim && odds.max_states.is_none();
    match odds.programs.is_empty() {
        true => Err(refusal("no program was given", USAGE)),
        false => Ok(odds),
    }
}

/// An option's name, and the value that is joined to it. Inside a program, `-n5` is a subtraction.
fn option(word: &str, is_after_program: bool) -> Option<(&str, Option<&str>)> {
    if let Some(long) = word.strip_prefix("--") {
        let joined = word
            .split_once('=')
            .map(|(name, value)| (name, Some(value)));
        return long
            .starts_with(char::is_alphabetic)
            .then(|| joined.unwrap_or((word, None)));
    }
    match word.strip_prefix("-n")? {
        "" => Some(("-n", None)),
        runs => is_after_program.then(|| ("-n", Some(runs.trim_start_matches('=')))),
    }
}

impl Odds {
    fn end_program(&mut self, words: &mut Vec<&str>) {
        if !words.is_empty() {
            self.programs.push(std::mem::take(words).join(" "));
        }
    }

    fn set<'a>(
        &mut self,
        name: &str,
        value: impl FnOnce() -> Option<&'a str>,
    ) -> Result<(), Problems> {
        let value = || value().ok_or_else(|| refusal(format!("`{name}` needs a value"), USAGE));
        let wrong = |help: String| refusal(format!("`{name}` can't take that value"), help);
        let not_whole = |_| wrong("Give a whole number.".into());
        match (name, &mut self.sim) {
            ("--all", _) => self.all = true,
            ("--csv", _) => self.csv = true,
            ("--force", _) => self.force = true,
            ("--svg", _) => self.svg = Some(value()?.into()),
            ("--for", _) => self.sweeps.push(value()?.parse().map_err(wrong)?),
            ("--exact", None) => self.exact = true,
            ("--or-sim", None) => self.or_sim = true,
            ("--max-states", None) => self.max_states = Some(parse_count(value()?).map_err(wrong)?),
            ("-n" | "--runs", Some(sim)) => sim.runs = Some(parse_count(value()?).map_err(wrong)?),
            ("--seed", Some(sim)) => sim.seed = Some(value()?.parse().map_err(not_whole)?),
            ("--threads", Some(sim)) => sim.threads = Some(value()?.parse().map_err(not_whole)?),
            // Whether replies are JSON is settled when the REPL starts.
            ("--json", _) => {}
            ("--pack" | "--set", _) => {
                let help = "Load a pack with `:use`, or type `setting name = value`.";
                return Err(refusal(format!("`{name}` has no effect here"), help));
            }
            (_, sim) => {
                let own = if sim.is_some() {
                    "-n, --seed, --threads"
                } else {
                    "--exact, --highest, --lowest, --max-states"
                };
                let help =
                    format!("The options are {own}, --for, --all, --svg, --csv and --force.");
                return Err(refusal(
                    format!("`{name}` is no option of this command"),
                    help,
                ));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn programs_part_at_vs_and_end_at_options() {
        let odds = parse("f(a, b) + 1 vs \"a vs b\" --for x=1..3", false).unwrap();
        assert_eq!(odds.programs, ["f(a, b) + 1", "\"a vs b\""]);
        assert_eq!(odds.sweeps, ["x=1..3".parse().unwrap()]);

        let odds = parse("'d6 + 1' 'd8' --exact --csv \"my odds.csv\"", false).unwrap();
        assert_eq!(odds.programs, ["d6 + 1", "d8", "my odds.csv"]);
        assert!(odds.exact && odds.csv);
    }

    #[test]
    fn options_may_come_first_or_have_their_values_joined() {
        for text in ["-n 10 d6 - 1", "d6 - 1 --runs=10", "d6 - 1 --all -n10"] {
            let odds = parse(text, true).unwrap();
            assert_eq!(odds.programs, ["d6 - 1"]);
            assert_eq!(odds.sim.unwrap().runs, Some(10));
        }
    }

    #[test]
    fn a_wrong_option_is_named() {
        for (text, message) in [
            ("d6 --exact", "`--exact` is no option of this command"),
            ("d6 -n", "`-n` needs a value"),
            ("d6 -n many", "`-n` can't take that value"),
            ("--all", "no program was given"),
        ] {
            let problems = parse(text, true).unwrap_err();
            assert_eq!(problems.iter().next().unwrap().message(), message);
        }
    }
}
