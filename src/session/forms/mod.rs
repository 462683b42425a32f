//! What a front needs in order to offer forms in place of rule text. Each thing comes with a label for people, and with its
//! spelling, so that the front only puts pieces together.

mod catalogue;
mod labels;
mod new_names;
mod present;
mod roster;
mod slots;

pub use catalogue::FormCatalogue;
pub use labels::in_plain_words;
pub use present::Present;
pub use roster::RosterTable;

/// `hit_location` as `Hit location`. Two letters alone are taken for initials.
fn label(name: &str) -> String {
    let words = name.replace('_', " ");
    match words.trim() {
        initials if initials.chars().count() <= 2 => initials.to_uppercase(),
        words => capitalised(words),
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
