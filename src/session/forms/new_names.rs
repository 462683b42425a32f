//! Names for new variables, from whatever a person calls them.

use unicode_normalization::char::is_combining_mark;

use crate::base::Sources;
use crate::engine::{Engine, Problems};
use crate::session::{Answer, Reply, Session};
use crate::syntax::{self, plain_word};

const MOST_AT_ONCE: usize = 100;

impl Session {
    /// Several of one name are numbered, and so is one whose name is in use.
    pub(in crate::session) fn new_names(
        &self,
        wanted: &str,
        count: Option<usize>,
    ) -> Result<Reply, Problems> {
        let (engine, count) = (self.engine(), count.unwrap_or(1));
        if count > MOST_AT_ONCE {
            return Err(Problems::wrong_call(
                format!("{count} are too many to add at once"),
                format!("Add up to {MOST_AT_ONCE} at a time."),
            ));
        }
        let words = lower_snake(wanted);
        let stem = [words.clone(), format!("_{words}")]
            .into_iter()
            .find(|stem| !words.is_empty() && can_be_variable(engine, &format!("{stem}_1")))
            .unwrap_or_else(|| "unnamed".to_owned());
        let is_free = |name: &String| !is_variable(engine, name) && !is_declared(engine, name);
        let is_alone = count == 1 && !is_variable(engine, &format!("{stem}_1"));
        let unused = if is_alone && is_free(&stem) && can_be_variable(engine, &stem) {
            vec![stem]
        } else {
            let first = if is_variable(engine, &stem) { 2 } else { 1 };
            let numbered = (first..).map(|number| format!("{stem}_{number}"));
            numbered.filter(is_free).take(count).collect()
        };
        Ok(Reply::default().with(Answer::Names { unused }))
    }
}

fn lower_snake(wanted: &str) -> String {
    let plain = plain_word(&wanted.to_lowercase().replace(['\'', '’'], ""));
    let words = plain.split(|letter: char| !letter.is_alphanumeric() && !is_combining_mark(letter));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join("_")
}

/// The parser says whether it is a keyword where a statement starts, and the checker whether it suits a variable.
fn can_be_variable(engine: &Engine, name: &str) -> bool {
    let (text, mut problems) = (format!("{name} gains X; {name}.x = 1"), Vec::new());
    let file = Sources::default().add("name", &*text);
    let parsed = syntax::parse_program(file, &text, &mut problems);
    let is_variable = |made: crate::engine::Prepared| made.declared.is_empty();
    problems.is_empty()
        && parsed.statements.len() == 2
        && (engine.prepare(&format!("let {name} = 0; {name} = 1"))).is_ok_and(is_variable)
}

fn is_variable(engine: &Engine, name: &str) -> bool {
    let variables = &engine.variables;
    variables.get(name).is_some()
        || variables.alias(name).is_some()
        || variables.aside.iter().any(|(aside, _)| aside.name == name)
}

/// A variable would hide it from the lines that follow.
fn is_declared(engine: &Engine, name: &str) -> bool {
    let catalogue = engine.catalogue();
    let mut things = catalogue.things();
    things.any(|thing| catalogue.about(thing).own_name() == name)
}
