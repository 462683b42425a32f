//! The checks that need a whole checked rulebook: what code reads and changes (`effects`), the order of rules and
//! their clashes (`order`), gaps in tables (`tables`), and code that cannot do what was meant (`lints`).

mod details;
mod effects;
mod lints;
mod order;
mod prompts;
mod tables;

use crate::base::{Problem, has_errors};
use crate::model::Rulebook;
use crate::model::effects::Effects;

pub use lints::copies::{Copies, review_program};
pub use lints::lost_dice::lost_dice;
pub use lints::questions::misplaced_questions;
pub use order::clash::clash;
pub use tables::fixed_value;
pub use tables::totals;

/// Puts each point's handlers in running order. Safe on a rulebook with errors.
pub fn arrange(book: &mut Rulebook, problems: &mut Vec<Problem>) {
    order::arrange(book, problems);
    order::ignoring::check(book, problems);
    book.effects = Effects::of(book);
    prompts::find(book);
}

/// The checks of arranged code. Safe on a rulebook with errors.
pub fn lint(book: &mut Rulebook, problems: &mut Vec<Problem>) {
    effects::work_out_all(book);
    lints::summaries::check(book, problems);
    lints::conditions::check(book, problems);
    lints::questions::check(book, problems);
    lints::views::check(book, problems);
    lints::lost_dice::check(book, problems);
    lints::changed_steps::check(book, problems);
    tables::check(book, tables::Pass::Literals, problems);
    lints::copies::check(book, problems);
}

/// The checks that need the values of constants: tables against their dice, and the rules that entries hold.
pub fn review(book: &Rulebook, evaluate: tables::Evaluate, problems: &mut Vec<Problem>) {
    if !has_errors(problems) {
        tables::check(book, tables::Pass::Constants(evaluate), problems);
    }
    order::entry_clashes::check(book, problems);
    if !has_errors(problems) {
        lints::never_fires::check(book, problems);
    }
}
