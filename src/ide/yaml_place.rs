//! Which keys of a YAML file lead to the cursor.
//!
//! YAML that is being typed seldom parses, so this goes by the indentation and the brackets before the cursor.

#[derive(Debug)]
pub struct YamlPlace<'t> {
    /// Outermost first. Lists add nothing.
    pub keys: Vec<&'t str>,
    pub may_be_key: bool,
    pub may_be_value: bool,
    /// Where the key or the value that is being typed starts.
    pub start: usize,
}

#[derive(Default)]
struct Scanner<'t> {
    /// The open keys outside brackets, each with its column.
    indented: Vec<(usize, &'t str)>,
    /// The open brackets, each with the key whose value is being read in it.
    brackets: Vec<(char, Option<&'t str>)>,
    /// Of the present line, outside brackets.
    has_key: bool,
    has_dash: bool,
}

impl<'t> YamlPlace<'t> {
    /// The place at the end of this text; `None` in a comment or in a rule's ratings.
    pub fn after(text: &'t str) -> Option<Self> {
        let mut scanner = Scanner::default();
        let (above, last) = text.rsplit_once('\n').unwrap_or(("", text));
        for line in above.lines() {
            if line.starts_with("---") {
                scanner = Scanner::default();
            } else if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
                scanner.line(line);
            }
        }
        let typed = scanner.line(last)?;
        // A name straight after a colon would be part of the key.
        if last.ends_with(':') {
            return None;
        }
        let (may_be_key, may_be_value) = match scanner.brackets.last() {
            Some(('{', None)) => (true, false),
            Some(_) => (false, true),
            None => (!scanner.has_key, scanner.has_key || scanner.has_dash),
        };
        let indented = scanner.indented.iter().map(|it| it.1);
        Some(Self {
            keys: indented
                .chain(scanner.brackets.iter().filter_map(|it| it.1))
                .collect(),
            may_be_key,
            may_be_value,
            start: text.len() - typed.len(),
        })
    }
}

impl<'t> Scanner<'t> {
    /// Gives the key or value that the line ends in.
    fn line(&mut self, line: &'t str) -> Option<&'t str> {
        let mut rest = line.trim_start();
        let indent = line.len() - rest.len();
        // A bracket that was left open further up ends with its entry.
        let is_outside = self.indented.last().is_some_and(|it| indent <= it.0);
        if is_outside && !rest.starts_with(['}', ']']) {
            self.brackets.clear();
        }
        if self.brackets.is_empty() {
            (self.has_key, self.has_dash) = (false, rest.starts_with("- "));
            // The dashes of a list may stand right below its key.
            let deepest = indent + usize::from(self.has_dash);
            self.indented.retain(|it| it.0 < deepest);
            rest = rest.strip_prefix("- ").unwrap_or(rest).trim_start();
        }
        let column = line.len() - rest.len();
        while let Some((at, mark)) = self.next_mark(rest) {
            match (mark, self.brackets.last_mut()) {
                ('#' | '(' | '"', _) => return None,
                ('{' | '[', _) => self.brackets.push((mark, None)),
                ('}' | ']', _) => drop(self.brackets.pop()),
                (',', Some(inner)) => inner.1 = None,
                (':', inner) => {
                    let key = rest[..at].trim().trim_matches(['"', '\'']);
                    match inner {
                        Some(inner) => inner.1 = Some(key),
                        None if !self.has_key => self.indented.push((column, key)),
                        None => {}
                    }
                    self.has_key = true;
                }
                _ => {}
            }
            rest = rest[at + 1..].trim_start();
        }
        Some(rest)
    }

    /// What ends the key or value that starts this text. A `(` or a `"` says that one of those is never closed.
    fn next_mark(&self, text: &str) -> Option<(usize, char)> {
        let quoted = match text.chars().next()? {
            first @ ('{' | '[' | '#') => return Some((0, first)),
            quote @ ('"' | '\'') => match text[1..].find(quote) {
                Some(length) => length + 2,
                None => return Some((0, '"')),
            },
            _ => 0,
        };
        let mut depth = 0_usize;
        for (at, letter) in text.char_indices().skip_while(|it| it.0 < quoted) {
            let is_mark = match letter {
                '(' | ')' => {
                    depth = depth.saturating_add_signed(if letter == '(' { 1 } else { -1 });
                    false
                }
                '#' => text[..at].ends_with(char::is_whitespace),
                ':' => text[at + 1..]
                    .chars()
                    .next()
                    .is_none_or(char::is_whitespace),
                ',' => depth == 0,
                '}' | ']' => !self.brackets.is_empty(),
                _ => false,
            };
            if is_mark {
                return Some((at, letter));
            }
        }
        (depth > 0).then_some((0, '('))
    }
}
