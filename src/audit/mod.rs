//! What can be judged only of a whole checked rulebook: order, effects, clashes and the coverage of tables.

use crate::diag::{Problem, Sources};
use crate::model::{HandlerId, Program, Rulebook};

/// Puts each point's handlers in running order, and works out what each reads and changes.
/// Safe on a rulebook with errors.
pub fn arrange(book: &mut Rulebook, sources: &Sources, problems: &mut Vec<Problem>) {}

/// The checks that need the values of constants: tables against their dice, and clashes within entries.
pub fn review(book: &Rulebook, sources: &Sources, problems: &mut Vec<Problem>) {}

/// The warning for two handlers at one point that both fire, if they clash. Cheap when they don't.
pub fn clash(book: &Rulebook, earlier: HandlerId, later: HandlerId) -> Option<Problem> {
    None
}
