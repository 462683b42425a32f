//! Best play as a player would be told it: for each question, a few rules that say when to answer what.

mod facts;
mod fold;
mod template;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use self::facts::Fact;
use self::template::Template;
use super::best::Best;
use super::course::Course;
use super::explore::Explorer;
use super::game::Kind;
use super::meter::Meter;
use super::number::Number;
use super::visits::Visits;
use crate::base::{Fault, Span};
use crate::compile::ir::{Action, Scene, Word};
use crate::model::Value;
use crate::run::eval::Question;

/// Where the states past a frontier were left out, the answers near it are unsound, and they are rarer than this.
const RAREST_NEAR_FRONTIER: f64 = 1e-10;
/// How many states may be gone through for the chances of rules, over all questions.
const MOST_PASSED: usize = 20_000_000;

/// One question of the rule text, in one wording but for its numbers.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The words around its numbers, and the range of each number.
    pub text: Text,
    pub side: Option<String>,
    /// That it arises at least once.
    pub chance: f64,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub words: Vec<String>,
    pub numbers: Vec<Vec<(Word, Word)>>,
}

/// Situations that have the same answer.
#[derive(Clone, Debug)]
pub struct Rule {
    pub text: Text,
    pub answer: String,
    pub when: Vec<Condition>,
    /// False where the answer also depends on something that has no name.
    pub is_complete: bool,
    /// False where every option is as good.
    pub matters: bool,
    /// That one of them arises. `None` where there are too many rules to work it out for all.
    pub chance: Option<f64>,
    pub prospects: Vec<Prospect>,
}

/// What an option leads to, with best play from then on.
#[derive(Clone, Debug)]
pub struct Prospect {
    pub answer: String,
    /// The chance that the program ends.
    pub ends: f64,
    /// Its mean if it does.
    pub mean: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub subject: Subject,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Variable(String),
    /// Which call of this procedure or function it is, from 1.
    Call(String),
    /// A number of the question, by its position from 0, with the variable that it is if there is one.
    InQuestion(usize, Option<String>),
}

#[derive(Clone, Debug)]
pub enum Values {
    /// They may take in numbers that never arise.
    Ranges(Vec<(Word, Word)>),
    Listed(Vec<Value>),
}

/// A question as it is put.
struct Put {
    template: Template,
    side: Option<String>,
    options: Vec<String>,
}

/// A state in which a question is put.
struct Situation {
    state: usize,
    put: usize,
    scene: usize,
}

struct Adviser<'r, 'a, N: Number> {
    explorer: &'r Explorer<'a, N>,
    scenes: &'r [Scene],
    best: &'r Best<'r, N>,
    visits: Visits<'r>,
    puts: Vec<Put>,
    states_left: usize,
}

/// The likeliest question first.
pub(super) fn advise<N: Number>(
    explorer: &Explorer<'_, N>,
    scenes: &[Scene],
    best: &Best<'_, N>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Advice>, Fault> {
    let game = explorer.game.approximate();
    let course = Course::new(&game, &best.answers, |_| true, meter)?;
    let mut adviser = Adviser {
        explorer,
        scenes,
        best,
        visits: Visits::new(course, meter)?,
        puts: Vec::new(),
        states_left: MOST_PASSED,
    };
    let mut advice = Vec::new();
    for situations in adviser.questions(meter)? {
        advice.push(adviser.advise(&situations, meter)?);
    }
    // Rounding must not reorder questions that are as likely.
    advice.sort_by_key(|advice| std::cmp::Reverse((advice.chance as f32).to_bits()));
    Ok(advice)
}

impl<N: Number> Adviser<'_, '_, N> {
    /// The situations that arise, question by question.
    fn questions(&mut self, meter: &mut Meter<'_>) -> Result<Vec<Vec<Situation>>, Fault> {
        let (game, counts) = (&self.explorer.game, &self.visits.counts);
        let is_near = |state: usize| game.kinds[state] == Kind::Frontier && counts[state] > 0.0;
        let rarest = match (0..game.len()).any(is_near) {
            true => RAREST_NEAR_FRONTIER,
            false => 0.0,
        };
        let mut known = FxHashMap::<(Span, [Word; 3]), (usize, usize)>::default();
        let mut questions = IndexMap::<_, Vec<Situation>>::new();
        for state in (0..game.len()).filter(|&state| counts[state] > rarest) {
            let is_question = matches!(game.kinds[state], Kind::Question { .. });
            let paused = self.explorer.paused(state).filter(|_| is_question);
            let Some((op, paused)) = paused.and_then(|paused| Some((paused.op()?, paused))) else {
                continue;
            };
            let Action::Ask(asking) = op.action else {
                continue;
            };
            let inputs = [0, 1, 2, 3, 4].map(|at| paused.word(op.inputs[at]));
            let [_, text, side, options, scene] = inputs;
            let mut cost = 200;
            let key = (op.site.span, [text, side, options]);
            let (put, question) = *known.entry(key).or_insert_with(|| {
                let question =
                    Question::read(asking, &inputs, &self.explorer.solver.machine.store.heap);
                cost += 1000 + 200 * question.options.len() as u64;
                let put = Put {
                    template: Template::of(&question.text),
                    options: labels(&question),
                    side: question.side,
                };
                let entry = questions.entry((op.site.span, side, put.template.words.clone()));
                let number = entry.index();
                entry.or_default();
                self.puts.push(put);
                (self.puts.len() - 1, number)
            });
            meter.spend(cost)?;
            let scene = scene as usize;
            questions[question].push(Situation { state, put, scene });
        }
        Ok(questions.into_values().collect())
    }

    fn advise(&mut self, situations: &[Situation], meter: &mut Meter<'_>) -> Result<Advice, Fault> {
        let states: Vec<usize> = situations.iter().map(|it| it.state).collect();
        let chance = self.visits.chance_of_any(&states, meter)?;
        let visits: f64 = states.iter().map(|&state| self.visits.counts[state]).sum();
        let may_recur = visits > chance * (1.0 + 1e-12);

        let facts = facts::gather(self.explorer, self.scenes, situations, &self.puts, meter)?;
        let mut labels = IndexSet::new();
        let answer = |it: &Situation| labels.insert_full(self.answer(it).to_owned()).0;
        let answers: Vec<usize> = situations.iter().map(answer).collect();
        let scenes: Vec<usize> = situations.iter().map(|it| it.scene).collect();
        let mut rules = Vec::new();
        for group in fold::fold(&facts, &answers, &scenes, meter)? {
            let own: Vec<&Situation> = group.members.iter().map(|&at| &situations[at]).collect();
            let condition =
                |(fact, runs): &(usize, Vec<(u32, u32)>)| condition(&facts[*fact], runs);
            let when: Vec<Condition> = group.when.iter().map(condition).collect();
            rules.push(Rule {
                text: self.text(own.iter().copied(), &when),
                answer: self.answer(own[0]).to_owned(),
                when,
                is_complete: group.is_complete,
                matters: own.iter().any(|it| self.best.matters(it.state)),
                chance: self.chance(&own, may_recur, meter)?,
                prospects: self.prospects(&own),
            });
        }
        Ok(Advice {
            text: self.text(situations.iter(), &[]),
            side: self.puts[situations[0].put].side.clone(),
            chance,
            rules,
        })
    }

    fn answer(&self, situation: &Situation) -> &str {
        &self.puts[situation.put].options[self.best.answers[situation.state] as usize]
    }

    /// Each number as a condition has it, or else from its lowest to its highest.
    fn text<'s>(
        &self,
        situations: impl Iterator<Item = &'s Situation>,
        when: &[Condition],
    ) -> Text {
        let templates: Vec<&Template> = situations.map(|it| &self.puts[it.put].template).collect();
        let ranges = |position: usize| {
            let fixed = when.iter().find_map(|condition| match condition {
                Condition {
                    subject: Subject::InQuestion(own, _),
                    values: Values::Ranges(ranges),
                } if *own == position => Some(ranges.clone()),
                _ => None,
            });
            let all = || templates.iter().map(|template| template.numbers[position]);
            fixed.unwrap_or_else(|| Vec::from_iter(all().min().zip(all().max())))
        };
        Text {
            words: templates[0].words.clone(),
            numbers: (0..templates[0].numbers.len()).map(ranges).collect(),
        }
    }

    fn chance(
        &mut self,
        situations: &[&Situation],
        may_recur: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<f64>, Fault> {
        let states: Vec<usize> = situations.iter().map(|it| it.state).collect();
        if !may_recur {
            let visits = states.iter().map(|&state| self.visits.counts[state]);
            return Ok(Some(visits.sum::<f64>().min(1.0)));
        }
        if self.states_left == 0 {
            return Ok(None);
        }
        self.states_left = self
            .states_left
            .saturating_sub(self.visits.states_between(&states));
        self.visits.chance_of_any(&states, meter).map(Some)
    }

    /// Each situation counts as often as it arises.
    fn prospects(&self, situations: &[&Situation]) -> Vec<Prospect> {
        let mut sums = IndexMap::<&str, [f64; 3]>::new();
        for &&Situation { state, put, .. } in situations {
            let (count, total) = (self.visits.counts[state], self.visits.totals[state]);
            let edges = self.explorer.game.edges(state);
            for (option, edge) in self.puts[put].options.iter().zip(edges) {
                let worth = self.best.through(edge);
                let [visits, endings, sum] = sums.entry(option).or_default();
                *visits += count;
                *endings += count * worth.ends.approximate();
                *sum += total * worth.ends.approximate() + count * worth.value.approximate();
            }
        }
        let prospect = |(option, [visits, endings, sum]): (&str, [f64; 3])| Prospect {
            answer: option.to_owned(),
            ends: endings / visits,
            mean: (endings > 0.0).then(|| sum / endings),
        };
        sums.into_iter().map(prospect).collect()
    }
}

/// Each option as it prints, unless different ones print alike.
fn labels(question: &Question) -> Vec<String> {
    let numbered = |number| format!("option {number}");
    match question.has_plain_options() {
        true => question.options.clone(),
        false => (1..=question.options.len()).map(numbered).collect(),
    }
}

/// `runs` are of positions among the fact's values.
fn condition(fact: &Fact, runs: &[(u32, u32)]) -> Condition {
    let value = |at: u32| &fact.values[at as usize];
    let number = |at: u32| value(at).as_number().unwrap_or_default();
    let ranges = runs.iter().map(|&(low, high)| (number(low), number(high)));
    Condition {
        subject: fact.subject.clone(),
        values: match fact.is_number() {
            true => Values::Ranges(ranges.collect()),
            false => Values::Listed(runs.iter().map(|&(only, _)| value(only).clone()).collect()),
        },
    }
}
