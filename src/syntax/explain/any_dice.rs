//! What AnyDice's users write from habit.

use super::{Mistake, shortened};
use crate::base::{Code, Fix, Help, Problem};
use crate::syntax::grammar::Rule;

impl Mistake<'_> {
    pub(super) fn any_dice_habit(&self) -> Option<Problem> {
        self.any_dice_function().or_else(|| self.any_dice_word())
    }

    /// `[highest 3 of 4d6]`, and the other functions that AnyDice has built in.
    fn any_dice_function(&self) -> Option<Problem> {
        let opener = self.brackets.around(self.at.min(self.tokens.len()))?;
        let closer = self.brackets.partner(opener)?;
        let [first, inner @ .., last] = self.tokens.get(opener..=closer)? else {
            return None;
        };
        if first.text != "[" || self.at > opener + 3 {
            return None;
        }
        let words: Vec<&str> = inner.iter().map(|token| token.text).collect();
        let is_at = |at: usize, rule| inner.get(at).is_some_and(|token| token.rule == rule);
        let ends_in_dice = is_at(inner.len().checked_sub(1)?, Rule::loose_dice);
        let (has_count, whole) = (
            is_at(1, Rule::loose_number),
            self.span(first.start..last.end()),
        );
        let exactly = |ours: String| {
            let shown = shortened(&ours);
            Help::from(format!("Write `{shown}`.")).with([Fix::replace(
                format!("Change to `{shown}`"),
                whole,
                ours,
            )])
        };
        let help = match words[..] {
            ["highest", count, "of", dice] if has_count && ends_in_dice => {
                exactly(format!("{dice}kh{count}"))
            }
            ["lowest", count, "of", dice] if has_count && ends_in_dice => {
                exactly(format!("{dice}kl{count}"))
            }
            ["highest" | "lowest", "of", ..] => {
                "Write `max(a, b)` for the higher of two, or `min(a, b)` for the lower.".into()
            }
            ["highest" | "lowest", _, "of", ..] => {
                "Write `4d6kh3` to keep the highest 3, or `2d20kl1` for the lowest.".into()
            }
            ["middle", _, "of", ..] => "Drop dice from both ends: `3d20dl1dh1`.".into(),
            ["explode", _] if ends_in_dice => {
                "Put `!` right after the dice: `d6!` rolls again on a 6.".into()
            }
            ["count", faces, .., "in", _] if faces == "{" || has_count => {
                "Write `roll(4d6).showing([5, 6])`, or `roll(4d6).successes(5)` for 5 or more."
                    .into()
            }
            ["absolute", _, ..] if !is_at(1, Rule::symbol) => "Write `abs(x)`.".into(),
            _ => return None,
        };
        let message = format!("`[{} …]` is AnyDice's way to write this", words[0]);
        Some(
            Problem::error(Code::Syntax, message)
                .at(whole, "")
                .help(help),
        )
    }

    fn any_dice_word(&self) -> Option<Problem> {
        let (found, last) = (self.found()?, self.back(1)?);
        if self.stuck.missing != Rule::no_end {
            return None;
        }
        let is_first = last.starts_line() || self.at == 1;
        let (token, help) = match (last.text, found.text) {
            ("output", _) if is_first && found.rule != Rule::symbol => (
                last,
                "Leave it out: the dice alone are enough, as in `3d6`.",
            ),
            ("loop", _) if is_first && self.text_ahead(1) == "over" => (
                last,
                "To see the odds for each of several values, write a name such as `n` in their place, and give the values with `--for`.",
            ),
            ("function", ":") if is_first => (last, "Write `define half(n: number) = n / 2`."),
            (_, "named") if self.text_ahead(1).starts_with('"') => {
                (found, "Leave it out, with the name.")
            }
            (_, "@") => (
                found,
                "Write `3d6kh1` for the highest die, or `roll(3d6).faces[2]` for the second lowest.",
            ),
            _ => return None,
        };
        let message = format!(
            "`{}` is AnyDice's, and is not part of the language",
            token.text
        );
        Some(self.error(token, message).help(help))
    }
}
