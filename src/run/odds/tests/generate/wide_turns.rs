//! `while` loops that can come back to a state, and whose turns are several rolls with many outcomes between them.

use super::{Generator, Spelling};

/// Each changes `X`, and may leave it as it is.
const STEPS: &[&str] = &[
    "X = max(0, X - (d4 - 1))",
    "if d3 > 1 { X = max(0, X - d3) }",
    "X = drain(X).left",
    "for i in 1..3 { X = max(0, X - (d2 - 1)) }",
    "X = max(0, X - (d4 - 1)); if X == 1 and d4 == 1 { X = 2 }",
    "X = max(0, X - (d4 - 1)); if X == 2 and d6 == 1 { break }",
];

impl Generator {
    pub fn wide_turn_program(seed: u64) -> String {
        let mut this = Self::new(seed, Spelling::Plain);
        let steps = ["a", "b", "c"].map(|name| this.pick(STEPS).replace('X', name));
        format!(
            "procedure drain(from: number) {{ step left = max(0, from - (d4 - 1)) }}
let a = {}; let b = 3; let c = 3
while {} {{\n{}\n}}
{}",
            this.pick(&["3", "4", "roll(d2 + 2).total"]),
            this.pick(&[
                "a > 0 and b > 0 and c > 0",
                "a > 0 and b + c > 0",
                "a + b + c > 1"
            ]),
            steps.join("\n"),
            this.pick(&["a", "[a, b, c]", "b > c"]),
        )
    }
}
