//! A shorter copy of a rules file, without its examples, comment lines and indents: nearly half of a shipped pack.
//!
//! It goes by the layout of lines, not by the grammar, so it is only for text that tests hold to the full reading.

/// The lines that are kept, and where each came from.
pub struct Abridged {
    pub text: String,
    /// Where each line starts in the copy and in the source, and then where both end.
    starts: Vec<(usize, usize)>,
}

impl Abridged {
    pub fn of(source: &str) -> Self {
        let (mut text, mut starts) = (String::with_capacity(source.len()), Vec::new());
        let mut at = 0;
        while let Some(line) = source[at..].split_inclusive('\n').next() {
            if let Some(length) = example_length(&source[at..]) {
                at += length;
                continue;
            }
            let code = line.trim_ascii_start();
            at += line.len();
            if !code.is_empty() && !code.starts_with("# ") && !code.starts_with("##") {
                starts.push((text.len(), at - code.len()));
                text.push_str(code);
            }
        }
        starts.push((text.len(), source.len()));
        Self { text, starts }
    }

    /// Where a place in the copy is in the source.
    pub fn in_source(&self, at: usize) -> usize {
        let line = self.starts.partition_point(|&(start, _)| start <= at) - 1;
        let (in_copy, in_source) = self.starts[line];
        in_source + at - in_copy
    }
}

/// If the first line starts an example, the length of the lines up to the one at whose end its braces are closed.
fn example_length(text: &str) -> Option<usize> {
    let indent = text.bytes().take_while(|&byte| byte == b' ').count();
    text[indent..].strip_prefix("example \"")?;
    let (mut length, mut depth) = (0, 0);
    for line in text.split_inclusive('\n') {
        length += line.len();
        let count = |brace| line.bytes().filter(|&byte| byte == brace).count() as isize;
        depth += count(b'{') - count(b'}');
        if depth <= 0 && line.trim_ascii_end().ends_with('}') {
            return (depth == 0).then_some(length);
        }
    }
    None
}
