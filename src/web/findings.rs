//! A review, with the places in the grid that each finding is about.

use serde::Serialize;
use serde_json::{Value, json};

use super::page::Page;
use crate::api::{Answer, Question};
use crate::error::{Error, Result};
use crate::render::document::Block;
use crate::render::format::Form;
use crate::render::printer::Content;

/// A cell's value along each axis.
type Place = Vec<(String, String)>;

#[derive(Serialize)]
pub struct Findings {
    /// The document's first paragraph.
    verdict: Value,
    /// As `review` gives it in JSON.
    review: Value,
    /// For each finding.
    places: Vec<Vec<Place>>,
}

pub fn of(question: &Question, page: &Page) -> Result<Findings> {
    let not_a_review = || Error::new("only a review has findings");
    let answer = question.ask(Form::Prose, page)?;
    let Answer::Review(reviewed) = &answer else {
        return Err(not_a_review());
    };
    let Content::Document(document) = answer.reply().content(Form::Prose) else {
        return Err(not_a_review());
    };
    let Content::Tree(review) = answer.reply().content(Form::Tree) else {
        return Err(not_a_review());
    };
    let cells = &reviewed.review.sweep.cells;
    let place = |cell| -> Place {
        let axes = cells.axes.iter().enumerate();
        axes.map(|(at, axis)| (axis.name.to_string(), cells.label(at, cell)))
            .collect()
    };
    let oddities = reviewed.review.oddities.iter();
    let mut blocks = document.blocks.iter();
    Ok(Findings {
        verdict: json!(blocks.find(|block| matches!(block, Block::Paragraph(_)))),
        review,
        places: oddities
            .map(|oddity| oddity.cells().into_iter().map(place).collect())
            .collect(),
    })
}
