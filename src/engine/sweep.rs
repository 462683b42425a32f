//! `--for name=values`: the same rules, once for each value of some names.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use super::{Draw, Engine, Problems};
use crate::base::limits::SWEEP_CASES;
use crate::base::wording::with_commas;
use crate::base::{Code, Severity, Sources, Span, has_errors};
use crate::model::{Role, Type, Value};
use crate::report::odds::Binding;
use crate::syntax::{self, ast};

/// A name, and the text of its values: a range, or expressions with commas between.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Sweep {
    name: String,
    values: String,
}

type Visit<'a> = dyn FnMut(&Engine, &[Binding]) -> Result<(), Problems> + 'a;

/// One value of a sweep.
struct Point {
    text: String,
    ty: Type,
    value: Value,
}

impl std::str::FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, values) = text.split_once('=').unwrap_or_default();
        let (name, values) = (name.trim().to_owned(), values.trim().to_owned());
        match !values.is_empty() && words(&name).eq([&*name]) {
            true => Ok(Self { name, values }),
            false => Err("give a name and its values, such as n=0..8 or die=d6,d8".to_owned()),
        }
    }
}

impl TryFrom<String> for Sweep {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    parts.filter(|word| !word.is_empty())
}

impl Engine {
    /// Calls `visit` with an engine for each way to bind the names. The last name changes fastest.
    pub(crate) fn each_case(
        &self,
        sweeps: &[Sweep],
        programs: &[String],
        visit: &mut Visit,
    ) -> Result<(), Problems> {
        let axes = self.axes(sweeps, programs)?;
        self.visit_cases(&axes, &mut Vec::new(), visit)
    }

    pub(crate) fn count_cases(
        &self,
        sweeps: &[Sweep],
        programs: &[String],
    ) -> Result<usize, Problems> {
        let axes = self.axes(sweeps, programs)?;
        Ok(axes.iter().map(|(_, points)| points.len()).product())
    }

    fn axes<'a>(
        &self,
        sweeps: &'a [Sweep],
        programs: &[String],
    ) -> Result<Vec<(&'a str, Vec<Point>)>, Problems> {
        let (mut axes, mut cases) = (Vec::new(), 1);
        for Sweep { name, values } in sweeps {
            if axes.iter().any(|(other, _)| other == name) {
                return Err(Problems::wrong_call(
                    format!("`{name}` is swept twice"),
                    "give all its values in one `--for`",
                ));
            }
            if !self.is_setting(name)
                && !programs
                    .iter()
                    .flat_map(|text| words(text))
                    .any(|word| word == name)
            {
                let message =
                    format!("nothing that is asked has `{name}` in it, and it is not a setting");
                return Err(Problems::wrong_call(
                    message,
                    format!(
                        "write `{name}` where its values should go, or name something else with `--for`"
                    ),
                ));
            }
            let points = self.points(name, values)?;
            cases *= points.len();
            if cases == 0 {
                return Err(Problems::wrong_call(
                    format!("`{name}={values}` has no values"),
                    "a range goes upward, as in 0..8",
                ));
            } else if cases > SWEEP_CASES {
                let message = format!(
                    "`--for` is past the limit of {} cases",
                    with_commas(SWEEP_CASES)
                );
                return Err(Problems::wrong_call(
                    message,
                    "sweep fewer values, such as n=0,10,20",
                ));
            }
            axes.push((&**name, points));
        }
        Ok(axes)
    }

    fn visit_cases(
        &self,
        axes: &[(&str, Vec<Point>)],
        bindings: &mut Vec<Binding>,
        visit: &mut Visit,
    ) -> Result<(), Problems> {
        let Some(((name, points), later)) = axes.split_first() else {
            return visit(self, bindings);
        };
        for point in points {
            bindings.push(point.binding(name));
            self.with_point(name, point)?
                .visit_cases(later, bindings, visit)?;
            bindings.pop();
        }
        Ok(())
    }

    fn is_setting(&self, name: &str) -> bool {
        let mut constants = self.book().constants.iter();
        constants.any(|constant| constant.role == Role::Setting && constant.about.name == name)
    }

    /// A setting has to change inside the rules too, so they are checked again.
    fn with_point(&self, name: &str, point: &Point) -> Result<Engine, Problems> {
        if !self.is_setting(name) {
            return Ok(self
                .clone()
                .with_variable(name, point.ty.clone(), point.value.clone()));
        }
        let mut input = self.rules.input.clone();
        let file = Arc::make_mut(&mut input.sources).add("--for", &point.text);
        let value = syntax::parse_expression(file, &point.text, &mut input.problems);
        let (text, span) = (name.to_owned(), Span::new(file, 0..point.text.len()));
        let settings = &mut input.options.settings;
        settings.retain(|(set, _)| set.text != name);
        settings.extend(value.map(|value| (ast::Name { text, span }, value)));
        Ok(Engine {
            rules: input.check()?.rules,
            ..self.clone()
        })
    }

    /// A range, or a list that stands alone, gives each of its items.
    fn points(&self, name: &str, values: &str) -> Result<Vec<Point>, Problems> {
        let bracketed = format!("[{values}]");
        let mut sources = Sources::clone(self.sources());
        let file = sources.add("--for", &bracketed);
        let mut problems = Vec::new();
        let parsed = syntax::parse_expression(file, &bracketed, &mut problems);
        for problem in problems
            .iter_mut()
            .filter(|problem| problem.code == Code::DashedRange)
        {
            problem.severity = Severity::Error;
        }
        let Some(mut list) = parsed.as_ref().filter(|_| !has_errors(&problems)) else {
            return Err(Problems::new(problems, &Arc::new(sources)));
        };
        let mut is_bare = true;
        if let ast::ExprKind::List(items) = &list.kind
            && let [
                only @ ast::Expr {
                    kind: ast::ExprKind::List(_),
                    ..
                },
            ] = &items[..]
        {
            (list, is_bare) = (only, false);
        }
        let ast::ExprKind::List(items) = &list.kind else {
            return Ok(self.items_of(self.point(name, &bracketed)?));
        };
        let mut points = Vec::new();
        for item in items {
            let point = self.point(name, sources.text(item.span))?;
            let is_range = matches!(item.kind, ast::ExprKind::Binary(ast::Operator::Range, ..));
            match is_range || (is_bare && items.len() == 1) {
                true => points.extend(self.items_of(point)),
                false => points.push(point),
            }
            points.truncate(SWEEP_CASES + 1);
        }
        Ok(points)
    }

    fn items_of(&self, point: Point) -> Vec<Point> {
        let (Type::List(ty), Value::List(items)) = (&point.ty, &point.value) else {
            return vec![point];
        };
        let item = |value: &Value| Point {
            text: self.book().show(value),
            ty: Type::clone(ty),
            value: value.clone(),
        };
        items.iter().take(SWEEP_CASES + 1).map(item).collect()
    }

    /// Goes through a `let`, which leaves dice unrolled.
    fn point(&self, name: &str, text: &str) -> Result<Point, Problems> {
        let rolled = self
            .prepare(&format!("let {name} = {text}"))?
            .roll(Draw::Faces(Vec::new()));
        let problems = rolled.problems();
        if problems
            .iter()
            .any(|problem| problem.code() == Code::GivenDice.as_str())
        {
            let help = "sweep the dice themselves, as in die=d6,d8, and write `roll die` where they are rolled";
            return Err(Problems::wrong_call(
                format!("`--for` can't roll dice, but `{text}` does"),
                help,
            ));
        }
        let program = &rolled.prepared.program;
        match program.kept.last().zip(rolled.run.kept.last()) {
            Some((&local, value)) => Ok(Point {
                text: text.to_owned(),
                ty: program.locals[local].ty.clone(),
                value: value.clone(),
            }),
            None => Err(problems),
        }
    }
}

impl Point {
    fn binding(&self, name: &str) -> Binding {
        Binding {
            name: name.to_owned(),
            text: self.text.clone(),
            json: match self.value {
                Value::Number(number) => json!(number),
                Value::Flag(flag) => json!(flag),
                Value::Text(ref text) => json!(**text),
                Value::None => json!(null),
                _ => json!(self.text),
            },
        }
    }
}
