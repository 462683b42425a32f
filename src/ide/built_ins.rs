//! What an editor says of the built-in functions, verbs and parts of a roll.

pub struct BuiltIn {
    pub name: &'static str,
    /// It follows dice or a roll, and a dot. That value is not among its parameters.
    pub is_verb: bool,
    pub parameters: &'static [&'static str],
    pub description: &'static str,
}

const fn function(
    name: &'static str,
    parameters: &'static [&'static str],
    description: &'static str,
) -> BuiltIn {
    BuiltIn {
        name,
        is_verb: false,
        parameters,
        description,
    }
}

const fn verb(
    name: &'static str,
    parameters: &'static [&'static str],
    description: &'static str,
) -> BuiltIn {
    BuiltIn {
        name,
        is_verb: true,
        parameters,
        description,
    }
}

#[rustfmt::skip]
static BUILT_INS: &[BuiltIn] = &[
    function("abs", &["x"], "The number without its sign."),
    function("clamp", &["x", "low", "high"], "The number, but no less than low and no more than high."),
    function("min", &["values"], "The lowest of a list, or of several values."),
    function("max", &["values"], "The highest of a list, or of several values."),
    function("sum", &["list"], "The total of a list of numbers."),
    function("count", &["list"], "How many items a list has."),
    function("any", &["flags"], "Whether one or more of a list of flags is true."),
    function("all", &["flags"], "Whether every one of a list of flags is true."),
    function("sorted", &["list"], "A new list, from low to high."),
    function("distinct", &["list"], "A new list that has each item once."),
    function("first", &["list"], "The first item of a list."),
    function("last", &["list"], "The last item of a list."),
    function("rating", &["holder", "rule"], "The first rating with which the rule is held, or 0."),
    function("pass_round", &["holder"], "Ends a round for a record or a list of them, so that the rules that they hold for a time run out."),
    function("may", &["question", "usually", "side"], "Asks for a yes or a no. If nobody is asked, the answer is the usual one, or else yes."),
    function("choose", &["question", "options", "usually", "side"], "Asks for one item of a list. If nobody is asked, the answer is the usual one, or else the first."),
    verb("extra", &["n"], "Adds n dice to the first group."),
    verb("keep_highest", &["n"], "Keeps the n highest dice of the first group."),
    verb("keep_lowest", &["n"], "Keeps the n lowest dice of the first group."),
    verb("drop_highest", &["n"], "Drops the n highest dice of the first group."),
    verb("drop_lowest", &["n"], "Drops the n lowest dice of the first group."),
    verb("reroll_lowest", &["n"], "Rerolls the n lowest kept dice of the first group."),
    verb("reroll_highest", &["n"], "Rerolls the n highest kept dice of the first group."),
    verb("set_lowest", &["x"], "Turns the lowest kept die of the first group to x."),
    verb("at_least", &["x"], "Every die counts as at least x."),
    verb("at_most", &["x"], "Every die counts as at most x."),
    verb("explode", &["faces"], "A die that shows its top face, or one of these faces, adds another die."),
    verb("reroll", &["faces", "at_most"], "Rerolls, once, every die that shows one of the faces, or up to at_most of them."),
    verb("times", &["n"], "n times as many dice, and the same modifier."),
    verb("successes", &["x"], "How many faces are x or more."),
    verb("showing", &["faces"], "How many kept dice show one of the faces."),
    verb("total", &[], "What the roll comes to."),
    verb("faces", &[], "What each kept die counts as, low to high."),
    verb("natural", &[], "The face that each kept die showed, low to high."),
    verb("highest", &[], "The highest of the roll's faces."),
    verb("lowest", &[], "The lowest of the roll's faces."),
    verb("highest_natural", &[], "The highest face that a kept die showed."),
    verb("sides", &[], "How many sides the first group's die has."),
    verb("allowed", &[], "False if a rule forbade the procedure."),
];

impl BuiltIn {
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILT_INS.iter().find(|it| it.name == name)
    }

    /// `clamp(x, low, high)`
    pub fn heading(&self) -> String {
        match self.parameters {
            [] => self.name.to_owned(),
            all => format!("{}({})", self.name, all.join(", ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantNames;

    use super::BuiltIn;
    use crate::check::{LIST_ENDS, QUESTIONS};
    use crate::dice::{Measure, Verb};
    use crate::model::{Builtin, ROLL_PARTS};

    #[test]
    fn every_built_in_is_described() {
        let all = [
            Builtin::VARIANTS,
            Verb::VARIANTS,
            Measure::VARIANTS,
            &LIST_ENDS,
            &QUESTIONS,
            &ROLL_PARTS,
        ];
        for name in all.concat() {
            assert!(BuiltIn::named(name).is_some(), "{name}");
        }
    }
}
