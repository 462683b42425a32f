//! Semantic tokens.

use serde_json::{Value, json};

use super::GAME;
use super::client::{Editor, bytes_of};

/// Each token of a file on top of the game, as `text=type`, with its modifiers after dots.
fn coloured(text: &str) -> String {
    let mut editor = Editor::started(&[("game.rules", GAME)], &[]);
    let legend = editor.initialize()["capabilities"]["semanticTokensProvider"]["legend"].take();
    editor.open("game.rules");
    editor.open_with("a.rules", text);
    let data = editor.ask_about("textDocument/semanticTokens/full", "a.rules")["data"].take();
    let data: Vec<usize> = serde_json::from_value(data).unwrap();
    let (mut line, mut column, mut tokens) = (0, 0, Vec::new());
    for token in data.chunks(5) {
        line += token[0];
        column = token[1] + if token[0] == 0 { column } else { 0 };
        let at = |column| json!({"line": line, "character": column});
        let range = json!({"start": at(column), "end": at(column + token[2])});
        let bits = (0..8).filter(|bit| token[4] & (1 << bit) != 0);
        let modifiers = bits.map(|bit| &legend["tokenModifiers"][bit]);
        let names = [&legend["tokenTypes"][token[3]]]
            .into_iter()
            .chain(modifiers);
        let names: Vec<&str> = names.filter_map(Value::as_str).collect();
        tokens.push(format!(
            "{}={}",
            &text[bytes_of(text, &range)],
            names.join(".")
        ));
    }
    tokens.join(" ")
}

#[test]
fn names_are_coloured_by_what_they_mean() {
    assert_eq!(
        coloured(
            "quality Keen { on strike.damage { let more = max(weapon.pen, 1); damage += more } }"
        ),
        "quality=keyword Keen=class on=keyword strike=function damage=property let=keyword more=variable \
         max=function weapon=parameter pen=property 1=number damage=property more=variable"
    );
    assert_eq!(
        coloured("define f(w: Weapon, q: quality, n: number) = Location.Head"),
        "define=keyword f=function w=parameter Weapon=struct q=parameter quality=type n=parameter number=type \
         Location=enum Head=enumMember"
    );
}

#[test]
fn comments_dice_and_the_holes_in_texts() {
    assert_eq!(
        coloured("# é\r\n## 🎲\r\ndefine cry() = \"🎲\\{ {roll 2d6kh1} {\"}\"}!\" # end"),
        "# é=comment ## 🎲=comment.documentation define=keyword cry=function \"🎲\\{ =string {=macro roll=keyword \
         2d6kh1=regexp }=macro  =string {=macro \"}\"=string }=macro !\"=string # end=comment"
    );
}

#[test]
fn half_typed_text_keeps_its_colours() {
    assert_eq!(
        coloured("quality Keen { on strike.damage { damage += weapon."),
        "quality=keyword Keen=class on=keyword strike=function damage=property damage=property weapon=parameter"
    );
}
