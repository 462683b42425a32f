//! Programs for best play: questions whose answers matter, and a value that has a mean.

use super::{Feature, Generator, Scope};

pub const FEATURE: Feature = Feature {
    declarations: r#"
procedure press(u: Unit, left: number) {
  let face = roll d2
  u.hp -= face
  step won = face + (if left > 0 and may("Press on?", side: Left) then 2 * press(u, left - 1).won - 3 else 0)
}"#,
    statements: &[reroll_later, gamble, gamble],
    numbers: &[second_chance, guess, press],
    ..Feature::NOTHING
};

/// A die is shown, or not yet rolled, when it is guessed.
fn guess(g: &mut Generator, scope: &mut Scope) -> Option<String> {
    g.spend_die(scope)?;
    let (die, guess) = ("(roll d2).total", r#"choose("Guess?", [1, 2], side: Left)"#);
    Some(g.pick(&[
        format!("abs({die} - {guess})"),
        format!("abs({guess} - {die})"),
    ]))
}

fn second_chance(g: &mut Generator, scope: &mut Scope) -> Option<String> {
    let sure = g.operand(scope)?;
    g.spend_die(scope)?;
    Some(format!(
        r#"(if may("Risk it?", usually: false) then (roll d{{0, 4}}).total else {sure})"#
    ))
}

/// Deep enough that some calls are not expanded in place.
fn press(g: &mut Generator, scope: &mut Scope) -> Option<String> {
    g.spend_die(scope)?;
    Some(format!(
        "press({}, {}).won",
        g.unit(scope),
        g.pick(&["1", "3"])
    ))
}

/// The reroll would be folded into the roll, but for the question between them.
fn reroll_later(g: &mut Generator, scope: &mut Scope) -> Option<String> {
    let total = g.any(&scope.settable)?;
    g.spend_die(scope)?;
    let (roll, bet) = (g.fresh(), g.fresh());
    Some(format!(
        "let {roll} = roll d3\nlet {bet} = may(\"Bet?\", side: Left)\n{total} += abs({roll}.reroll([1, 2]).total - (if {bet} then 3 else 1))"
    ))
}

fn gamble(g: &mut Generator, scope: &mut Scope) -> Option<String> {
    let total = g.any(&scope.settable)?;
    g.spend_die(scope)?;
    let (turn, loss) = (g.fresh(), g.pick(&["= 0", "-= 1", "+= 0"]));
    Some(format!(
        "for {turn} in 1..{} {{ if may(\"Gamble?\", side: Left) {{ if d2 == 1 {{ {total} {loss} }} else {{ {total} += 3 }} }} else {{ {total} += 1 }} }}",
        g.pick(&["2", "3"])
    ))
}

impl Generator {
    /// A running total is worth a fixed multiple in some, and meets a threshold or a cap in others.
    pub(super) fn ending_of_game(&mut self, scope: &mut Scope) -> String {
        self.dice_left = 2;
        let (last, bar) = (gamble(self, scope).unwrap_or_default(), 3 + self.below(4));
        let value = match self.below(6) {
            0 => format!("n >= {bar}"),
            1 => format!("min(n, {bar}) + a.hp"),
            2 => format!("3 * n - a.hp + {}", self.number(scope, 1)),
            3 => format!("n + {}.last - b.hp >= {bar}", self.call(scope, 1)),
            4 => "n * n - team[1].hp".to_owned(),
            _ => format!("{}.last + b.hp - n", self.call(scope, 1)),
        };
        format!("{last}\n{value}")
    }
}
