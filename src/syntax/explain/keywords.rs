//! Keywords that are misspelt, misplaced, or used as names.

use super::{Mistake, shortened};
use crate::base::{Code, Help, Problem, Span, closest};
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::Token;
use crate::syntax::words::{DECLARING, RESERVED};

pub fn reserved_name(word: &str, span: Span) -> Problem {
    let (message, help) = if RESERVED.contains(&word) {
        let message = format!("`{word}` is a word of the language, so it cannot be a name");
        (
            message,
            format!(
                "Choose another name, such as `the_{word}`. Only a record's fields may have such names."
            ),
        )
    } else {
        let word = shortened(word);
        let message = format!("`{word}` reads as dice, so it cannot be a name");
        (
            message,
            format!(
                "Choose another name, such as `{word}_result`. The name of a thing may go in quotes."
            ),
        )
    };
    Problem::error(Code::ReservedWord, message)
        .at(span, "")
        .help(help)
}

/// The keyword that a broken declaration probably meant to start with.
pub fn meant_declaration(tokens: &[Token]) -> Option<&'static str> {
    let word = tokens.first().filter(|word| word.is_name())?.text;
    // Any word may be a kind of rule, and handlers show that it is one.
    let mut body = tokens.iter().skip_while(|token| token.text != "{").skip(1);
    let has_handler = body
        .next()
        .is_some_and(|first| MEMBERS.contains(&first.text));
    if DECLARING.contains(&word) || has_handler {
        return None;
    }
    match word {
        "def" | "fn" | "func" | "function" => Some("define"),
        "proc" => Some("procedure"),
        "enum" => Some("choice"),
        "struct" => Some("record"),
        "const" | "var" => Some("let"),
        "import" | "include" => Some("use"),
        _ => closest(word, DECLARING),
    }
}

const MEMBERS: [&str; 7] = [
    "before", "after", "on", "instead", "runs", "stacks", "example",
];
const STATEMENTS: [&str; 11] = [
    "let", "step", "if", "for", "while", "stop", "forbid", "say", "expect", "roll", "rhai",
];
const JOINING: [&str; 8] = [
    "and", "or", "mod", "has", "gains", "loses", "given", "rounded",
];

impl Mistake<'_> {
    pub(super) fn misspelt_declaration(&self) -> Option<Problem> {
        let start = match self.stuck.missing {
            Rule::no_declaration => self.stuck.at,
            _ => self.stuck.start_of(Rule::named_rule)?,
        };
        let rest = &self.tokens[self.tokens.partition_point(|token| token.start < start)..];
        let is_named = rest.get(1).is_some_and(|name| name.rule != Rule::symbol);
        let meant = meant_declaration(rest).filter(|_| is_named)?;
        Some(self.did_you_mean(&rest[0], meant))
    }

    /// A reserved word that is used as if it were a name.
    pub(super) fn reserved_word(&self) -> Option<Problem> {
        let is_reserved = |token: &&Token| token.rule == Rule::word && !token.is_name();
        let assigns = |text: &str| matches!(text, "=" | "+=" | "-=" | "*=" | ".");
        let is_assigned = self
            .found()
            .filter(is_reserved)
            .filter(|_| assigns(self.text_ahead(1)));
        let is_field = self.back(2).is_some_and(|dot| dot.text == ".");
        let was_assigned = self.back(1).filter(is_reserved).filter(|last| {
            let is_value = matches!(last.text, "true" | "false" | "none");
            let is_declared = self.stuck.missing == Rule::no_equals;
            assigns(self.text_ahead(0)) && !is_field && !is_value && !is_declared
        });
        let word = is_assigned.or(was_assigned)?;
        Some(reserved_name(word.text, self.span(word.range())))
    }

    pub(super) fn misplaced_word(&self) -> Option<Problem> {
        let found = self.found()?;
        let (missing, parent) = (self.stuck.missing, self.stuck.parent());
        let in_header = missing == Rule::no_brace && self.is_block_of(Rule::handler);
        let (message, help) = match (found.text, missing) {
            ("once" | "as", _)
                if in_header && (found.text == "once" || self.back(1)?.text == "round") =>
            {
                (
                    "`once per round` comes after `as` and before `when`",
                    "Write `on PROCEDURE.STEP as holder once per round when condition { ... }`.",
                )
            }
            (_, Rule::no_handler) if self.text_ahead(1) == ":" => (
                "these braces hold a rule, and a rule has no fields",
                "A thing with fields, such as a weapon, is an entry. Write it in a .yaml file, or here as `let Axe = Weapon(damage: 1d8)`.",
            ),
            ("once", Rule::no_handler) => (
                "`once per round` belongs in the line that says when the rule acts, before its `{`",
                "Write `on PROCEDURE.STEP once per round { ... }`.",
            ),
            ("as", _) if in_header => (
                "`as` comes once, before `when`",
                "Write `on PROCEDURE.STEP as holder when condition { ... }`.",
            ),
            ("when", _) if in_header => (
                "this line has a `when` already",
                "Join the conditions with `and`.",
            ),
            ("if" | "unless", _) if in_header => (
                "here a condition starts with `when`",
                "Write `when condition` or `when not condition`.",
            ),
            ("when" | "as", Rule::no_brace | Rule::no_handler | Rule::no_end)
                if parent != Some(Rule::block)
                    && self.stuck.start_of(Rule::named_rule).is_some() =>
            {
                (
                    "`as` and `when` belong in the line that says when the rule acts, before its `{`",
                    "Write `on PROCEDURE.STEP as holder when condition { ... }`.",
                )
            }
            ("as", Rule::no_end | Rule::no_closer | Rule::no_then | Rule::no_brace) => (
                "`as` stands only in the line that says when a rule acts",
                "There it names who holds the rule: `on PROCEDURE.STEP as holder { ... }`. To name a value, write `let name = ...`.",
            ),
            ("when", Rule::no_end) if self.back(1)?.text == "stop" => (
                "`stop` takes `if` or `unless`",
                "Write `stop if condition`.",
            ),
            ("if" | "when" | "unless", Rule::no_end) => (
                "a condition comes before what it guards",
                "Write `if condition { ... }`, or for a value `if condition then a else b`.",
            ),
            ("be", Rule::no_equals) if parent == Some(Rule::let_statement) => (
                "a name made with `be` takes no type",
                "Write `let name be record`.",
            ),
            ("be", Rule::no_equals) => (
                "`be` stands only in a `let` inside a block or a program",
                "Write `=`. What is declared here is a value of its own.",
            ),
            ("if", Rule::no_brace | Rule::no_closer) if self.follows_by() => (
                "`if` comes before `by`",
                "Write `for x in xs if condition by key`.",
            ),
            ("then", Rule::no_brace) => (
                "this `if` has blocks, so it takes no `then`",
                "Write `else if condition { ... }`.",
            ),
            ("else", Rule::no_statement) => (
                "this `else` follows no `if`",
                "Write `if condition { ... } else { ... }`.",
            ),
            ("elif" | "elsif" | "elseif", _) => return Some(self.did_you_mean(found, "else if")),
            ("is", _) if !found.starts_line() => (
                "`is` does not compare",
                "Write `==` or `!=`. To look for a rule, write `has`.",
            ),
            ("not", _) if self.text_ahead(1) == "has" => {
                ("`not` goes before the whole test", "Write `not x has R`.")
            }
            ("for", Rule::no_closer) => (
                "a list built with `for` needs brackets of its own here",
                "Write `[e for x in xs]`, with one `for`. Only a lone argument can do without the brackets.",
            ),
            ("for", Rule::no_end) if !found.starts_line() && self.is_duration() => (
                "only `gains` and `loses` take a duration",
                "Write `x gains R for 2 rounds`. To change a number for a while, make `R` a rule that changes it.",
            ),
            ("vs", Rule::no_end) => (
                "`vs` is no part of a program",
                "To compare programs, give `odds` each in its own quotes: `'2d6' 'd12'`. In the REPL, start with `:odds`.",
            ),
            ("drop" | "keep", Rule::no_end | Rule::no_closer)
                if self.back(1)?.rule == Rule::loose_dice =>
            {
                (
                    "keeping and dropping are written right after the dice",
                    "Write `4d6dl1` to drop the lowest, or `2d20kh1` to keep the highest.",
                )
            }
            ("given", _) if missing != Rule::no_end_after_given => (
                "`given` can only end a program",
                "Write it last in a program for `odds` or `sim`: `d6 given true`.",
            ),
            _ => return self.misplaced_line(),
        };
        Some(self.error(found, message).help(help))
    }

    /// Whether the nearest `for` before the mistake already has its `by`.
    fn follows_by(&self) -> bool {
        let earlier = self.tokens[..self.at].iter().rev().map(|token| token.text);
        let mut keywords = earlier.filter(|word| matches!(*word, "by" | "for" | "{"));
        keywords.next() == Some("by") && keywords.next() == Some("for")
    }

    /// Whether the `for` that was found starts `for now` or `for 2 rounds`.
    fn is_duration(&self) -> bool {
        self.text_ahead(1) == "now" || self.text_ahead(2).starts_with("round")
    }

    /// A line that would be sound somewhere else.
    fn misplaced_line(&self) -> Option<Problem> {
        let first = match self.stuck.missing {
            Rule::no_end => self.statement_word()?,
            Rule::no_declaration => self.found()?,
            _ => {
                let start = self.stuck.start_of(Rule::named_rule)?;
                self.tokens.iter().find(|token| token.start == start)?
            }
        };
        let is_statement = self.stuck.missing == Rule::no_end;
        let (message, help) = match first.text {
            "on" | "before" | "after" | "instead" | "runs" => (
                "this says when a rule acts, so it stands directly inside one",
                "Write `rule Name { on PROCEDURE.STEP { ... } }`. If it is inside one, look for a `}` too many or too few above.",
            ),
            "step" => (
                "a step stands inside a procedure",
                "Write `procedure name() { step x = ... }`.",
            ),
            "when" if is_statement => (
                "`when` belongs in the line that says when a rule acts, before its `{`",
                "Inside a block, write `if condition { ... }`.",
            ),
            "return" => (
                "there is no `return`",
                "A procedure gives back its steps: write `step result = ...`. `stop` ends it early.",
            ),
            word if is_statement && DECLARING.contains(&word) => (
                "this cannot stand between the braces of something else",
                "Move it out, or look for a missing `}` above.",
            ),
            _ => return None,
        };
        Some(self.error(first, message).help(help))
    }

    pub(super) fn misspelt_keyword(&self) -> Option<Problem> {
        let meant = |token: &Token, words: &[&'static str]| {
            let meant = closest(token.text, words.iter().copied())?;
            (token.is_name() && meant != token.text).then(|| self.did_you_mean(token, meant))
        };
        if let Some(first) = self.statement_word() {
            let problem = match first.text {
                "var" | "const" | "set" => Some(self.did_you_mean(first, "let")),
                "print" => Some(self.did_you_mean(first, "say")),
                "assert" => Some(self.did_you_mean(first, "expect")),
                _ => meant(first, &STATEMENTS).or_else(|| meant(first, &DECLARING)),
            };
            if problem.is_some() {
                return problem;
            }
        }
        let wanted: &[&str] = match self.stuck.missing {
            Rule::no_handler => &MEMBERS,
            Rule::no_brace if self.is_block_of(Rule::handler) => &["when", "as"],
            Rule::no_brace => &["with", "then", "on"],
            Rule::no_then => &["then"],
            Rule::no_else => &["else"],
            Rule::no_in => &["in"],
            Rule::no_order => &["before", "after"],
            Rule::no_rounds => &["rounds"],
            Rule::no_faces => &["dice"],
            Rule::no_end => &["unless", "else", "for"],
            Rule::no_closer => &["for", "if"],
            Rule::no_arrow => return meant(self.back(1)?, &["from", "else"]),
            _ => return None,
        };
        let found = self
            .found()
            .filter(|found| !found.starts_line() || self.starts_something())?;
        let is_miscased = wanted
            .iter()
            .chain(&JOINING)
            .any(|word| word.eq_ignore_ascii_case(found.text));
        if found.text.starts_with(char::is_uppercase) && !is_miscased {
            return None;
        }
        meant(found, wanted).or_else(|| meant(found, &JOINING))
    }

    /// The name before the mistake, where that name is all there is of a statement.
    fn statement_word(&self) -> Option<&Token<'_>> {
        let last = self.back(1).filter(|last| last.is_name())?;
        let is_first = last.starts_line() || matches!(self.back(2)?.text, "{" | ";");
        let is_followed = self.found()?.rule != Rule::symbol || self.text_ahead(0) == "{";
        let in_block = matches!(self.stuck.parent(), None | Some(Rule::block));
        (self.stuck.missing == Rule::no_end && in_block && is_first && is_followed).then_some(last)
    }

    pub(super) fn is_block_of(&self, owner: Rule) -> bool {
        matches!(self.stuck.within[..], [.., (rule, _), (Rule::block, _)] if rule == owner)
    }

    fn did_you_mean(&self, token: &Token, meant: &str) -> Problem {
        let message = format!("`{}` is not a word of the language", shortened(token.text));
        self.error(token, message)
            .help(Help::did_you_mean(token.text, meant))
    }
}
