use crate::{
    diag::Sources,
    model::Rulebook,
    roll::trace::{Change, Event},
};
use serde_json::Value as Json;

pub fn events(book: &Rulebook, sources: &Sources, events: &[Event]) -> Json {
    todo!()
}
pub fn changes(book: &Rulebook, changes: &[Change]) -> Json {
    todo!()
}
