//! Colours as semantic tokens. Only the protocol's own types are used, since themes know no others.

use gen_lsp_types::Position;
use serde_json::{Value, json};

use super::requests::InFile;
use super::{Refusal, Server};
use crate::base::Span;
use crate::ide::colours::Colour;

const TYPES: [&str; 15] = [
    "comment",
    "keyword",
    "number",
    "regexp",
    "string",
    "macro",
    "type",
    "struct",
    "enum",
    "enumMember",
    "class",
    "variable",
    "function",
    "property",
    "parameter",
];
const MODIFIERS: [&str; 2] = ["documentation", "readonly"];
const DOCUMENTATION: u32 = 1;
const READ_ONLY: u32 = 2;

pub(super) fn legend() -> Value {
    json!({"tokenTypes": TYPES, "tokenModifiers": MODIFIERS})
}

fn type_and_modifiers(colour: Colour) -> [u32; 2] {
    let (name, modifiers) = match colour {
        Colour::Comment => ("comment", 0),
        Colour::Description => ("comment", DOCUMENTATION),
        Colour::Keyword => ("keyword", 0),
        Colour::Number => ("number", 0),
        // Like a pattern, dice are a literal with a notation of their own.
        Colour::Dice => ("regexp", 0),
        Colour::Text => ("string", 0),
        Colour::Hole => ("macro", 0),
        Colour::Type => ("type", 0),
        Colour::Record => ("struct", 0),
        Colour::Choice => ("enum", 0),
        Colour::Member => ("enumMember", 0),
        Colour::Rule => ("class", 0),
        Colour::Constant => ("variable", READ_ONLY),
        Colour::Callable => ("function", 0),
        Colour::Part => ("property", 0),
        Colour::Parameter => ("parameter", 0),
        Colour::Variable => ("variable", 0),
    };
    let position = TYPES.iter().position(|other| *other == name);
    [position.unwrap_or_default() as u32, modifiers]
}

impl Server {
    /// Editors colour YAML, Rhai and Markdown themselves.
    pub(super) fn semantic_tokens(&mut self, file: InFile) -> Result<Option<Value>, Refusal> {
        let view = self.view(&file.text_document.uri);
        Ok(view.filter(|view| view.is_rule_text()).map(|view| {
            let (mut data, mut last) = (Vec::new(), Position::default());
            for (range, colour) in view.pack.analysis().colours(view.file) {
                let range = view.places.range(Span::new(view.file, range));
                let (start, lines) = (range.start, range.start.line - last.line);
                let columns = start.character - if lines == 0 { last.character } else { 0 };
                data.extend([
                    lines,
                    columns,
                    range.end.character.saturating_sub(start.character),
                ]);
                data.extend(type_and_modifiers(colour));
                last = start;
            }
            json!({"data": data})
        }))
    }
}
