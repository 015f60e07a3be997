//! Documents as Discord's messages, which have no tables and take 2,000 characters.

use std::mem::take;

use super::markdown::Markdown;
use super::{Align, Document, Tabular, markup, monospace, typed};

const LONGEST_MESSAGE: usize = 2000;
/// Leaves room in a message for the headings above a part.
const LONGEST_PART: usize = 1700;
/// Any longer line is broken, so that a few always fit in a part.
const LONGEST_LINE: usize = 400;
/// A code block wraps at about this width in a usual window, which would wreck a table.
const WIDTH: usize = 80;

/// A line between messages says where to cut.
pub fn text(document: &Document) -> String {
    let messages = messages(document);
    let mut text = String::new();
    for (message, number) in messages.iter().zip(1..) {
        if number > 1 {
            let count = messages.len();
            text += &format!("\n-------- cut here: message {number} of {count} --------\n\n");
        }
        text += &format!("{message}\n");
    }
    text
}

fn messages(document: &Document) -> Vec<String> {
    let mut pieces = Vec::new();
    // A heading or a caption goes in the same message as what follows it.
    for run in markup::parts(&Markdown::Discord, document).split_inclusive(|part| !part.leads) {
        let texts = run.iter().flat_map(|part| match length(&part.text) {
            ..=LONGEST_MESSAGE => vec![part.text.clone()],
            _ => packed(part.text.lines().flat_map(short_lines), "\n", LONGEST_PART),
        });
        pieces.extend(packed(texts, "\n", LONGEST_MESSAGE));
    }
    packed(pieces, "\n\n", LONGEST_MESSAGE)
}

/// As Discord may count it.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Joins neighbours for as long as they stay within the limit.
fn packed(texts: impl IntoIterator<Item = String>, joint: &str, limit: usize) -> Vec<String> {
    let mut packs: Vec<String> = Vec::new();
    for text in texts {
        match packs.last_mut() {
            Some(pack) if length(pack) + joint.len() + length(&text) <= limit => {
                pack.extend([joint, &text]);
            }
            _ => packs.push(text),
        }
    }
    packs
}

fn short_lines(line: &str) -> Vec<String> {
    match length(line) {
        ..=LONGEST_LINE => vec![line.trim_end().into()],
        _ => monospace::wrap(line, LONGEST_LINE),
    }
}

/// Each fits in a message, and has the table's head.
pub fn code_blocks(table: &Tabular, figures: Align) -> Vec<String> {
    // A zero-width space keeps a name from closing the block, or calling on anybody.
    let safe = |line: &str| line.replace('`', "`\u{200b}").replace('@', "@\u{200b}");
    let lines = |stanza: &[String]| -> Vec<String> {
        stanza
            .iter()
            .flat_map(|line| short_lines(&safe(line)))
            .collect()
    };
    let mut blocks = Vec::new();
    for part in typed::parts(table, figures, WIDTH) {
        let mut head = lines(&part.head);
        let mut body = lines(&part.body);
        if body.is_empty() || length(&head.concat()) > LONGEST_PART / 2 {
            body.splice(0..0, take(&mut head));
        }
        let head: String = head.into_iter().map(|line| line + "\n").collect();
        let rows = packed(body, "\n", LONGEST_PART.saturating_sub(length(&head)));
        blocks.extend(rows.iter().map(|rows| format!("```\n{head}{rows}\n```")));
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::super::Block;
    use super::*;

    #[test]
    fn each_message_fits_and_has_whole_tables_under_their_head() {
        let mut lines = vec!["Name;1;2".to_string()];
        lines.extend((0..400).map(|row| format!("Ghoul{row}x ```💀;4+;T")));
        let table = Tabular {
            caption: "Caption".into(),
            ..Tabular::sample(1, &lines)
        };
        let prose = Block::Paragraph("word ".repeat(900).into());
        let messages = messages(&Document::sample([prose, Block::Table(table)]));
        for message in &messages {
            assert!(length(message) <= 2000);
            let blocks = message.matches("```\nName ").count();
            assert_eq!(message.matches("```").count(), 2 * blocks);
            assert_eq!(blocks > 0, message.contains("Ghoul"));
            assert_eq!(message.contains("Caption"), message.contains("Ghoul0x"));
        }
        let all = messages.concat();
        assert_eq!(all.matches("word").count(), 900);
        assert!((0..400).all(|row| all.contains(&format!("Ghoul{row}x"))));
    }

    #[test]
    fn a_name_calls_on_nobody_and_hides_nothing() {
        let document = Document::sample([Block::Paragraph("@everyone ||a||".into())]);
        assert_eq!(text(&document), "@\u{200b}everyone \\|\\|a\\|\\|\n");
    }
}
