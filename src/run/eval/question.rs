//! A question as a run puts it, and the words in which it is answered.

use crate::base::names::name_key;
use crate::base::wording::{a_few, clipped, counted, one_line};
use crate::compile::ir::{Asking, Heap, Word, Worded, as_index};

/// An option that prints longer than this is answered by its number.
const LONGEST_ANSWER: usize = 40;
/// A list can hold one huge text many times over at no cost, so its copies here are cut short.
const LONGEST_OPTION: usize = 500;

#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    /// As they print.
    pub options: Vec<String>,
    /// A position among the options, from 0.
    pub usual: usize,
    pub side: Option<String>,
    asking: Asking,
    /// The text and the options without the names of variables.
    plain: (String, Vec<String>),
}

impl Question {
    /// From the inputs of an `Action::Ask`.
    pub fn read(asking: Asking, inputs: &[Word], heap: &Heap) -> Self {
        let text = Worded::read(&one_line(&heap.text(inputs[1])));
        let option = |&handle: &Word| {
            let Worded { named, plain } = Worded::read(&heap.text(handle));
            let short = |text: &str| one_line(&clipped(text, LONGEST_OPTION));
            (short(&named), short(&plain))
        };
        let (options, plain_options) = match asking {
            Asking::YesOrNo => ["yes", "no"]
                .iter()
                .map(|&it| (it.into(), it.into()))
                .unzip(),
            _ => heap.items(inputs[3]).iter().map(option).unzip(),
        };
        Self {
            usual: as_index(inputs[0]),
            text: text.named,
            side: Some(one_line(&heap.text(inputs[2]))).filter(|side| !side.is_empty()),
            options,
            asking,
            plain: (text.plain, plain_options),
        }
    }

    pub fn without_names(&self) -> Self {
        let (text, options) = self.plain.clone();
        Self {
            text,
            options,
            ..self.clone()
        }
    }

    /// The option as it prints, and then each half of `gangers[4] (Ganger)`.
    fn names_of(&self, position: usize) -> [&str; 3] {
        let (whole, plain) = (&self.options[position], &self.plain.1[position]);
        let variable = whole.strip_suffix(&format!(" ({plain})"));
        [whole, variable.unwrap_or(whole), plain]
    }

    /// How much room it takes, in words of eight bytes.
    pub fn size(&self) -> usize {
        let texts = self.options.iter().chain([&self.text]).chain(&self.side);
        texts.map(|text| 3 + text.len() / 8).sum()
    }

    pub fn is_yes_or_no(&self) -> bool {
        self.asking == Asking::YesOrNo
    }

    /// Whether the option at this position is the yes of a `may`.
    pub fn is_yes(&self, position: usize) -> bool {
        self.is_yes_or_no() && position == 0
    }

    /// Whether each option can be answered as it prints.
    pub fn has_plain_options(&self) -> bool {
        let mut seen = rustc_hash::FxHashSet::default();
        self.asking == Asking::Value || self.options.iter().all(|option| seen.insert(option))
    }

    /// The position of the option that an answer means, or else what to answer instead.
    pub fn position_of(&self, answer: &str) -> Result<usize, String> {
        let (answer, count) = (one_line(answer), self.options.len());
        let lower = answer.to_lowercase();
        if let Some(Ok(number)) = lower.strip_prefix("option ").map(str::parse::<usize>) {
            return match (1..=count).contains(&number) {
                true => Ok(number - 1),
                false => Err(format!(
                    "There are {}, numbered from 1.",
                    counted(count, "option")
                )),
            };
        }
        let matching = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let by = |name: usize| (0..count).filter(move |&at| fits(self.names_of(at)[name]));
            let mut found = (0..3).map(|name| by(name).collect::<Vec<_>>());
            found.find(|found| !found.is_empty()).unwrap_or_default()
        };
        let mut found = matching(&|option| option == answer);
        // As elsewhere, a name may be written `LeftArm` or `left arm`.
        if found.is_empty() && answer.starts_with(char::is_alphabetic) {
            let key = name_key(&answer);
            found = matching(&|option| name_key(option) == key);
        }
        let is_same = |&one: &usize, &other: &usize| {
            self.asking == Asking::Value && self.options[one] == self.options[other]
        };
        match &found[..] {
            [first, others @ ..] if others.iter().all(|other| is_same(first, other)) => Ok(*first),
            [first, second, ..] => Err(format!(
                "More than one option is called that. Give its number, such as `option {}` or `option {}`.",
                first + 1,
                second + 1
            )),
            _ if self.is_yes_or_no() => Err("Answer `yes` or `no`.".into()),
            _ => {
                let short = |option: &String| clipped(option, LONGEST_ANSWER);
                let options: Vec<String> = self.options.iter().map(short).collect();
                Err(format!(
                    "The options are {}. Answer with one of those, or with `option 1` to `option {count}`.",
                    a_few(&options)
                ))
            }
        }
    }

    /// An answer that means the option at this position, and can stand in a list with commas.
    pub fn answer_for(&self, position: usize) -> String {
        let option = &self.options[position];
        let is_handy = (1..=LONGEST_ANSWER).contains(&option.len()) && !option.contains(',');
        match is_handy && self.position_of(option) == Ok(position) {
            true => option.clone(),
            false => format!("option {}", position + 1),
        }
    }
}
