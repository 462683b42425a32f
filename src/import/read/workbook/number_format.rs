//! What an .xlsx number format adds to a number's meaning, as `0"d6"` does. Rounding, separators and currency signs add nothing.

use super::shown::rounded;

/// The part of a format for positive numbers, for negative ones or for zero.
#[derive(Default)]
struct Section {
    before: String,
    digits: String,
    after: String,
    is_percentage: bool,
    /// It has a fraction, or text among its digits.
    is_involved: bool,
}

/// `None` if the format says something that can't be put into the text.
pub fn formatted(number: f64, format: &str) -> Option<String> {
    let (sections, has_conditions) = sections(format);
    let plain = rounded(number).to_string();
    if has_conditions {
        return (!sections.iter().any(Section::adds_meaning)).then_some(plain);
    }
    let place = usize::from(number < 0.0) + 2 * usize::from(number == 0.0);
    let section = sections.get(place).unwrap_or(&sections[0]);
    // A dash that is shown for zero would be read as no value, and a comma after the digits counts in thousands.
    if section.digits.is_empty() || section.digits.ends_with(',') {
        return Some(plain);
    }
    let digits = match &*section.digits {
        _ if section.is_involved => return None,
        _ if section.is_percentage => format!("{}%", rounded(number * 100.0)),
        zeros @ ("00" | "000") => format!("{:01$}", rounded(number), zeros.len()),
        _ => plain,
    };
    let [before, after] = [&section.before, &section.after]
        .map(|text| if has_meaning(text) { text.as_str() } else { "" });
    // The section for negative numbers has their sign in its own text.
    (number >= 0.0 || before.is_empty()).then(|| format!("{before}{digits}{after}"))
}

/// Also whether conditions such as `[>9]` choose among them.
fn sections(format: &str) -> (Vec<Section>, bool) {
    let format = format.replace("General", "#");
    let (mut letters, mut has_conditions) = (format.chars(), false);
    let (mut all, mut section) = (Vec::new(), Section::default());
    while let Some(letter) = letters.next() {
        let mut until = |end| {
            letters
                .by_ref()
                .take_while(|&next| next != end)
                .collect::<String>()
        };
        match letter {
            ';' => all.push(std::mem::take(&mut section)),
            '"' => section.add_text(&until('"')),
            '[' => has_conditions |= until(']').starts_with(['<', '=', '>']),
            '\\' => section.add_text(&String::from_iter(letters.next())),
            // These pad the cell with the next letter, or with its width.
            '_' | '*' => _ = letters.next(),
            'E' | 'e' if letters.as_str().starts_with(['+', '-']) => _ = letters.next(),
            '%' => section.is_percentage = true,
            '/' => section.is_involved = true,
            '0' | '#' | '?' | '.' | ',' => {
                section.is_involved |= !section.after.trim().is_empty();
                section.digits.push(letter);
            }
            _ => section.add_text(&letter.to_string()),
        }
    }
    all.push(section);
    (all, has_conditions)
}

impl Section {
    fn add_text(&mut self, text: &str) {
        match self.digits.is_empty() {
            true => self.before += text,
            false => self.after += text,
        }
    }

    fn adds_meaning(&self) -> bool {
        self.is_involved
            || self.is_percentage
            || has_meaning(&self.before)
            || has_meaning(&self.after)
    }
}

fn has_meaning(text: &str) -> bool {
    text.contains(|letter: char| letter.is_alphanumeric() || matches!(letter, '+' | '%'))
}
