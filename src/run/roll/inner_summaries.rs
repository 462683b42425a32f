//! Putting the summaries of the procedures that a call ran into its own, where that has a line `[...]`.

const PLACE: &str = "[...]";
/// Lines that are run together stay within this, which leaves room to indent them on a terminal.
const LONGEST_JOINED: usize = 78;

pub fn embed(summary: String, inner: &[String]) -> String {
    let mut lines: Vec<String> = summary.lines().map(str::to_owned).collect();
    let Some(at) = lines.iter().position(|line| line.trim() == PLACE) else {
        return summary;
    };
    let indent = " ".repeat(lines[at].len() - lines[at].trim_start().len());
    let told = run_together(inner.iter().flat_map(|text| text.lines()));
    let indented: Vec<String> = told.iter().map(|line| format!("{indent}{line}")).collect();
    lines.splice(at..=at, indented);
    lines.join("\n")
}

/// Lines in a row that are the same up to their first colon say that part once.
fn run_together<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut told: Vec<String> = Vec::new();
    let mut last_opening = None;
    for line in lines {
        let halves = line.split_once(": ");
        match (halves, told.last_mut()) {
            (Some((opening, rest)), Some(last)) if last_opening == Some(opening) => {
                if last.chars().count() + "; ".len() + rest.chars().count() <= LONGEST_JOINED {
                    last.push_str("; ");
                    last.push_str(rest);
                } else {
                    told.push(format!("  {rest}"));
                }
            }
            _ => told.push(line.to_owned()),
        }
        last_opening = halves.map(|(opening, _)| opening);
    }
    told
}
