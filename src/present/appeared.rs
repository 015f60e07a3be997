//! The numbers appearing that were rolled before a story began.

use serde_json::{Value, json};

use super::place::kind;
use crate::render::document::{Block, Document};
use crate::study::appeared::Appeared;
use crate::study::cells::Cells;
use crate::text::listed;

/// Tells of them before all else.
pub fn open(story: &mut Document, cells: &Cells, appeared: &[Appeared]) {
    let (situation, _) = cells.situation(0);
    let told = |one: &Appeared| match &situation.foes[..] {
        [_] => format!("{} comes to {}", one.dice, one.total),
        foes => format!(
            "{} comes to {} for {}",
            one.dice,
            one.total,
            kind(&foes[one.foe])
        ),
    };
    if !appeared.is_empty() {
        let sentence = format!("Number appearing: {}.", listed(appeared.iter().map(told)));
        story.blocks.insert(0, Block::Paragraph(sentence.into()));
    }
}

pub fn add_to_json(story: &mut Value, cells: &Cells, appeared: &[Appeared]) {
    let (situation, _) = cells.situation(0);
    let told = |one: &Appeared| json!({ "creature": kind(&situation.foes[one.foe]), "dice": one.dice, "total": one.total });
    story["appearing"] = appeared.iter().map(told).collect();
}
