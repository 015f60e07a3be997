//! A file's comments, which TOML ties to keys, but which are to outlast them.

use toml_edit::DocumentMut;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// Each from its `#` to the end of its line.
pub fn comments(text: &str) -> Vec<String> {
    let tokens = Source::new(text).lex();
    let spans = tokens
        .filter(|token| token.kind() == TokenKind::Comment)
        .map(|token| token.span());
    spans
        .map(|span| text[span.start()..span.end()].trim().into())
        .collect()
}

/// Puts those of `wanted` that the file has lost where it first differs from `before`.
pub fn restore(file: &mut DocumentMut, wanted: &[String], before: &str) {
    let lost = missing(file, wanted);
    if lost.is_empty() {
        return;
    }
    let text = file.to_string();
    let pairs = std::iter::zip(before.split_inclusive('\n'), text.split_inclusive('\n'));
    let alike = pairs.take_while(|(old, new)| old == new);
    let change: usize = alike.map(|(line, _)| line.len()).sum();
    let (head, tail) = text.split_at(change);
    // The change may start within a text of several lines, where a comment cannot stand.
    let places = [format!("{head}{lost}{tail}"), format!("{text}\n{lost}")];
    let mut files = places.iter().filter_map(|text| text.parse().ok());
    if let Some(restored) = files.find(|restored| missing(restored, wanted).is_empty()) {
        *file = restored;
    }
}

fn missing(file: &DocumentMut, wanted: &[String]) -> String {
    let mut kept = comments(&file.to_string());
    let lost = wanted.iter().filter(|comment| {
        let at = kept.iter().position(|kept| kept == *comment);
        at.map(|at| kept.swap_remove(at)).is_none()
    });
    lost.flat_map(|comment| [comment, "\n"]).collect()
}
