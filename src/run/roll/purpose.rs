//! Follows what a run is in the middle of, so that a person who is asked for a die can be told what it is for.

use crate::base::wording::{clipped, one_line};
use crate::compile::ir::{Note, Store, Word, Worded};
use crate::compile::operations::{record_name, variable};
use crate::model::{ProcedureId, RuleId, TableId};

const LONGEST_PURPOSE: usize = 200;

enum Activity {
    Call {
        procedure: ProcedureId,
        /// The origin and the name of its first record.
        roller: Option<[Word; 2]>,
    },
    Step {
        step: usize,
        prompt: Option<Word>,
    },
    Rule(RuleId),
    Table(TableId),
}

pub struct Purpose {
    /// Who rolls and for what. It is empty for a die of the program's own.
    pub text: String,
    /// The variable that rolls, or its item.
    pub roller: Option<String>,
}

/// Outermost first.
#[derive(Default)]
pub struct Activities(Vec<Activity>);

impl Activities {
    pub fn follow(&mut self, note: &Note, words: &[Word]) {
        let open = &mut self.0;
        match (note, open.last_mut()) {
            (Note::Roller, Some(Activity::Call { roller, .. })) => *roller = words.try_into().ok(),
            (Note::Prompt, Some(Activity::Step { prompt, .. })) => *prompt = words.first().copied(),
            (&Note::Call(procedure, _), _) => open.push(Activity::Call {
                procedure,
                roller: None,
            }),
            (&Note::Step(step), _) => open.push(Activity::Step { step, prompt: None }),
            (Note::Fire(handler, _) | Note::When(handler), _) => {
                open.push(Activity::Rule(handler.rule))
            }
            (Note::Lookup(table), _) => open.push(Activity::Table(*table)),
            (Note::EndStep(_) | Note::EndFire | Note::EndWhen | Note::EndLookup(_), _) => {
                open.pop();
            }
            // A `forbid` leaves its handler open.
            (Note::EndCall, _) => open.truncate(open.iter().rposition(is_call).unwrap_or(0)),
            _ => {}
        }
    }

    pub fn purpose(&self, store: &Store<'_>) -> Purpose {
        let roller = self.0.iter().rev().find_map(|activity| match activity {
            Activity::Call { roller, .. } => variable(&store.heap, (*roller)?[0]),
            _ => None,
        });
        Purpose {
            text: self.in_words(store),
            roller,
        }
    }

    fn in_words(&self, store: &Store<'_>) -> String {
        let book = store.layout.book;
        let (mut who, mut what, mut steps) = (None, Vec::new(), &[][..]);
        // Whether `what` is a step's prompt and no more. It then covers the helpers that the step calls.
        let mut is_prompted = false;
        let mut roller_name = None;
        for activity in &self.0 {
            match *activity {
                Activity::Call { procedure, roller } => {
                    steps = &book[procedure].steps;
                    let own = roller.and_then(|[origin, entry]| {
                        let entry = store.heap.text(entry).to_string();
                        record_name(&store.heap, origin, &entry)
                            .or((!entry.is_empty()).then_some(entry))
                    });
                    // A helper that is given no record rolls for its caller.
                    if roller.is_some() {
                        roller_name = own;
                    }
                    if !is_prompted {
                        who.clone_from(&roller_name);
                        what.drain(..what.len() - usize::from(roller.is_none()).min(what.len()));
                        what.push(spaced(&book[procedure].about.name));
                    }
                }
                Activity::Step {
                    prompt: Some(prompt),
                    ..
                } => {
                    let prompt = Worded::read(&store.heap.text(prompt)).named;
                    let prompt = prompt.trim_end_matches(['.', ':']).to_owned();
                    (who, what, is_prompted) = (None, vec![prompt], true);
                }
                Activity::Step { .. } if is_prompted => {}
                Activity::Step { step, .. } => what.push(spaced(&steps[step].about.name)),
                Activity::Rule(rule) => {
                    what.push(book[rule].about.name.clone());
                    is_prompted = false;
                }
                Activity::Table(table) => {
                    what.push(spaced(&book[table].about.name));
                    is_prompted = false;
                }
            }
        }
        what.dedup();
        let parts: Vec<String> = who.into_iter().chain(what).collect();
        one_line(&clipped(&parts.join(", "), LONGEST_PURPOSE))
    }
}

fn is_call(activity: &Activity) -> bool {
    matches!(activity, Activity::Call { .. })
}

fn spaced(name: &str) -> String {
    name.replace('_', " ")
}
