//! Reads a `.workbench` file: what a pack says to the workbench. A mistake in one is only a warning.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::yaml::{self, Key, Node, NodeKind};
use crate::base::wording::{did_you_mean, listed};
use crate::base::{Code, FileId, Problem, Severity, closest};
use crate::syntax::ast::Name;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Workbench {
    pub title: Option<String>,
    /// One line.
    pub about: Option<String>,
    /// The first is what a new project opens with.
    pub examples: Vec<GalleryExample>,
    pub match_up: Option<MatchUp>,
    /// First programs to ask the odds of.
    pub questions: Vec<String>,
    /// The procedures that the Table offers first.
    pub first: Vec<String>,
    /// Procedures and fields that only the game's own rules use.
    pub hidden: Vec<String>,
    /// The field that says whose side a fighter is on.
    pub side: Option<String>,
    /// A procedure that counts down the durations of the record that it is given.
    pub end_turn: Option<String>,
    pub turns: Option<Turns>,
    /// Wherever it names a procedure.
    #[serde(skip)]
    pub procedures: Vec<Name>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GalleryExample {
    pub title: String,
    pub about: String,
    /// The text of its `house.rules`.
    pub rules: String,
    pub match_up: Option<MatchUp>,
}

/// A call in which to weigh a rule.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct MatchUp {
    pub procedure: String,
    /// Rule text, by parameter.
    pub arguments: BTreeMap<String, String>,
    /// The step to chart.
    pub step: Option<String>,
}

/// Procedures that take the list of fighters, and expressions of `it`, a fighter.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Turns {
    pub start: String,
    pub next: String,
    pub end: Option<String>,
    /// A key, as after `by`: the lowest acts first.
    pub order: Option<String>,
    pub acting: Option<String>,
    pub fallen: Option<String>,
    /// The field that holds the round of a fighter's turn.
    pub round: Option<String>,
}

impl Workbench {
    /// Each field of `nearer`, or else our own.
    pub fn under(self, nearer: &Self) -> Self {
        fn list<T: Clone>(nearer: &[T], own: Vec<T>) -> Vec<T> {
            match nearer {
                [] => own,
                _ => nearer.to_vec(),
            }
        }
        Self {
            title: nearer.title.clone().or(self.title),
            about: nearer.about.clone().or(self.about),
            examples: list(&nearer.examples, self.examples),
            match_up: nearer.match_up.clone().or(self.match_up),
            questions: list(&nearer.questions, self.questions),
            first: list(&nearer.first, self.first),
            hidden: list(&nearer.hidden, self.hidden),
            side: nearer.side.clone().or(self.side),
            end_turn: nearer.end_turn.clone().or(self.end_turn),
            turns: nearer.turns.clone().or(self.turns),
            procedures: Vec::new(),
        }
    }
}

/// One for each YAML document.
pub(super) fn parse(file: FileId, text: &str, problems: &mut Vec<Problem>) -> Vec<Workbench> {
    let mut reader = Reader::default();
    let documents = yaml::parse(file, text, &mut yaml::Size::default(), &mut reader.problems);
    let read = documents.iter().map(|it| reader.workbench(it)).collect();
    problems.extend(reader.problems.into_iter().map(as_warning));
    read
}

pub(super) fn as_warning(problem: Problem) -> Problem {
    Problem {
        severity: Severity::Warning,
        ..problem
    }
}

#[derive(Default)]
struct Reader {
    problems: Vec<Problem>,
    procedures: Vec<Name>,
}

impl Reader {
    fn workbench(&mut self, node: &Node) -> Workbench {
        let keys = [
            "title",
            "about",
            "examples",
            "match_up",
            "questions",
            "first",
            "hidden",
            "side",
            "end_turn",
            "turns",
        ];
        let [
            title,
            about,
            examples,
            match_up,
            questions,
            first,
            hidden,
            side,
            end_turn,
            turns,
        ] = self.fields(node, keys, &[]);
        Workbench {
            title: self.text(title),
            about: self.text(about),
            examples: self.list(examples, Self::example),
            match_up: self.match_up(match_up),
            questions: self.list(questions, Self::text),
            first: self.list(first, Self::procedure),
            hidden: self.list(hidden, Self::text),
            side: self.text(side),
            end_turn: self.procedure(end_turn),
            turns: self.turns(turns),
            procedures: std::mem::take(&mut self.procedures),
        }
    }

    fn example(&mut self, node: Option<&Node>) -> Option<GalleryExample> {
        let keys = ["title", "about", "rules", "match_up"];
        let [title, about, rules, match_up] = self.fields(node?, keys, &["title", "rules"]);
        // Its procedure may be one that its own rules declare.
        let named = self.procedures.len();
        let match_up = self.match_up(match_up);
        self.procedures.truncate(named);
        Some(GalleryExample {
            title: self.text(title)?,
            about: self.text(about).unwrap_or_default(),
            rules: self.text(rules)? + "\n",
            match_up,
        })
    }

    fn match_up(&mut self, node: Option<&Node>) -> Option<MatchUp> {
        let keys = ["procedure", "arguments", "step"];
        let [procedure, arguments, step] = self.fields(node?, keys, &["procedure"]);
        let arguments = arguments.map_or(&[][..], |node| self.pairs(node)).iter();
        Some(MatchUp {
            arguments: arguments
                .filter_map(|(key, value)| Some((key.text.clone(), self.text(Some(value))?)))
                .collect(),
            step: self.text(step),
            procedure: self.procedure(procedure)?,
        })
    }

    fn turns(&mut self, node: Option<&Node>) -> Option<Turns> {
        let keys = ["start", "next", "end", "order", "acting", "fallen", "round"];
        let [start, next, end, order, acting, fallen, round] =
            self.fields(node?, keys, &["start", "next"]);
        Some(Turns {
            end: self.procedure(end),
            order: self.text(order),
            acting: self.text(acting),
            fallen: self.text(fallen),
            round: self.text(round),
            start: self.procedure(start)?,
            next: self.procedure(next)?,
        })
    }

    fn procedure(&mut self, node: Option<&Node>) -> Option<String> {
        let (text, span) = (self.text(node)?, node?.span);
        self.procedures.push(Name {
            text: text.clone(),
            span,
        });
        Some(text)
    }

    /// The value of each key that has one.
    fn fields<'a, const N: usize>(
        &mut self,
        node: &'a Node,
        keys: [&str; N],
        needed: &[&str],
    ) -> [Option<&'a Node>; N] {
        let (mut values, earlier) = ([None; N], self.problems.len());
        for (key, value) in self.pairs(node) {
            match keys.iter().position(|known| *known == key.text) {
                Some(at) => {
                    values[at] = Some(value).filter(|it| !matches!(it.kind, NodeKind::Empty))
                }
                None => self.problems.push(unknown_key(key, &keys)),
            }
        }
        let mut given = keys.iter().zip(&values);
        let missing = given.find(|(key, value)| value.is_none() && needed.contains(key));
        if let Some((key, _)) = missing.filter(|_| self.problems.len() == earlier) {
            let problem = Problem::warning(
                Code::MissingKey,
                format!("this has no `{key}`, so it is left out"),
            );
            self.problems
                .push(problem.at(node.span, "").help(format!("Add `{key}: …`.")));
        }
        values
    }

    fn pairs<'a>(&mut self, node: &'a Node) -> &'a [(Key, Node)] {
        match &node.kind {
            NodeKind::Map(pairs) => return pairs,
            _ => self.mismatch(node, "keys and values", "Write each as `key: value`."),
        }
        &[]
    }

    fn list<T>(
        &mut self,
        node: Option<&Node>,
        read: fn(&mut Self, Option<&Node>) -> Option<T>,
    ) -> Vec<T> {
        let Some(node) = node else {
            return Vec::new();
        };
        let NodeKind::List(items) = &node.kind else {
            self.mismatch(node, "a list", "Start a line with `- ` for each item.");
            return Vec::new();
        };
        items.iter().filter_map(|it| read(self, Some(it))).collect()
    }

    fn text(&mut self, node: Option<&Node>) -> Option<String> {
        let node = node?;
        let NodeKind::Text(text) = &node.kind else {
            let help = "Put it in single quotes: YAML gives `[`, `{` and `: ` meanings of its own.";
            self.mismatch(node, "a text", help);
            return None;
        };
        Some(text.trim().to_owned())
    }

    fn mismatch(&mut self, node: &Node, wanted: &str, help: &str) {
        if !matches!(node.kind, NodeKind::Empty | NodeKind::Broken(_)) {
            let message = format!("the workbench needs {wanted} here, so this is left out");
            let problem = Problem::warning(Code::TypeMismatch, message);
            self.problems.push(problem.at(node.span, "").help(help));
        }
    }
}

fn unknown_key(key: &Key, known: &[&str]) -> Problem {
    let help = match closest(&key.text, known.iter().copied()) {
        Some(meant) => did_you_mean(meant),
        None => format!("The keys here are {}.", listed(known, "and")),
    };
    let message = format!("the workbench does not know `{}`", key.text);
    Problem::warning(Code::UnknownKey, message)
        .at(key.span, "")
        .help(help)
}
