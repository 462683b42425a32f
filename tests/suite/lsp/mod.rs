//! The language server, spoken to as an editor does: through the pipes of the real binary.

mod client;
mod colours;
mod examples;
mod fixes;
mod names;
mod packs;
mod problems;
mod protocol;

/// A small game for the tests' own files to build on.
const GAME: &str = "\
kind quality
choice Location { Head, Body }
record Weapon { damage: dice; pen = 0; qualities: [quality] = [] }
procedure strike(weapon: Weapon) {
  step damage = roll weapon.damage + weapon.pen
}
";
