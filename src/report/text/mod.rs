//! What the report says. Nothing here runs an engine.

mod charts;
mod method;
mod notices;
mod opening;
mod review;

pub use opening::summary;

use super::names;
use super::questions::SourceQuestions;
use super::section::{picture, section};
use super::survey::Survey;
use crate::metric::Metric;
use crate::notes;
use crate::present::lexicon::Lexicon;
use crate::present::table::{SheetOptions, sheet};
use crate::present::{chart, comparison};
use crate::render::document::{Block, Document, Sheet};
use crate::render::explorer::ReportSection;
use crate::rule::heading;

/// Among more rules than this, each comparison is told in a line or two.
const MOST_IN_FULL: usize = 4;

pub struct ReportText {
    pub title: String,
    /// What turning is, each rule in a line, and the answer.
    pub opening: Vec<Block>,
    /// The chart that shows the answer.
    pub picture: Block,
    pub findings: Vec<ReportSection>,
    pub method: ReportSection,
    pub notices: Option<ReportSection>,
    /// It only repeats other charts, so it is a file that the report links to.
    side_by_side: Option<Block>,
}

impl ReportText {
    /// `has_page` tells whether the web page and the PDF will be there to point to.
    pub fn of(survey: &Survey, questions: SourceQuestions, has_page: bool) -> Self {
        let notices = notices::tell(survey, questions.book.is_some());
        let mut findings = comparisons(survey);
        if let Some(claim) = questions.claim {
            findings.insert(1, claim);
        }
        findings.extend(questions.book);
        findings.extend(questions.small_dice);
        findings.extend(questions.group_sizes);
        findings.extend(each_rule(survey));
        findings.extend(charts::more(survey));
        Self {
            title: opening::title(survey),
            opening: opening::blocks(survey),
            picture: picture(names::ANSWER, charts::answer(survey)),
            findings,
            side_by_side: charts::side_by_side(survey)
                .map(|chart| picture(names::SIDE_BY_SIDE, chart)),
            method: method::tell(survey, has_page),
            notices,
        }
    }

    /// As one document, with any `sheets` before the notices.
    pub fn whole(&self, sheets: Vec<Block>) -> Document {
        let mut document = Document::titled(&self.title);
        document.blocks.extend(self.opening.clone());
        document.blocks.push(self.picture.clone());
        let blocks = |section: &ReportSection| {
            let heading = Block::Heading(section.title.clone());
            [vec![heading], section.blocks.clone()].concat()
        };
        let sections = self.findings.iter().chain([&self.method]);
        document.blocks.extend(sections.flat_map(blocks));
        document.blocks.extend(sheets);
        document.blocks.extend(self.notices.iter().flat_map(blocks));
        document
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let findings = self.findings.iter_mut();
        let findings = findings.flat_map(|section| &mut section.blocks);
        [&mut self.picture]
            .into_iter()
            .chain(findings)
            .chain(&mut self.side_by_side)
    }
}

/// What a reader of any of the figures must know.
pub fn notes(survey: &Survey) -> Vec<String> {
    survey.sweeps.iter().flat_map(notes::of_sweep).collect()
}

/// A sheet for each rule, to play from.
pub fn sheets(survey: &Survey) -> Vec<Block> {
    let tabulations = survey.tabulations.iter();
    let sheets = tabulations.map(|tabulation| sheet(tabulation, &SheetOptions::default()));
    without_repeated_legends(sheets).map(Block::Sheet).collect()
}

fn without_repeated_legends(sheets: impl Iterator<Item = Sheet>) -> impl Iterator<Item = Sheet> {
    let mut last = Vec::new();
    sheets.map(move |mut sheet| {
        let before = std::mem::replace(&mut last, sheet.legend.clone());
        if !before.is_empty() && sheet.legend == before {
            sheet.legend = vec![("Key".into(), "As on the sheet before.".into())];
        }
        sheet
    })
}

fn comparisons(survey: &Survey) -> Vec<ReportSection> {
    let stems = names::stems(survey.brief.rules);
    let mut sections = Vec::new();
    for (contrast, stem) in survey.contrasts.iter().zip(&stems[1..]) {
        let mut document = Document::titled(comparison::title(contrast));
        match stems.len() {
            ..=MOST_IN_FULL => comparison::describe(&mut document, contrast),
            _ => document.paragraph(comparison::in_brief(contrast)),
        }
        let pair = contrast.pair.sweeps().map(Clone::clone);
        let chart = chart::difference(&pair, &Metric::Success, &survey.layout);
        document
            .blocks
            .push(picture(&names::difference(stem), chart));
        sections.push(section(&format!("compare-{stem}"), document));
    }
    sections
}

fn each_rule(survey: &Survey) -> Vec<ReportSection> {
    let lexicon = Lexicon::of_sweeps(&survey.sweeps);
    let mut sections = Vec::new();
    for (rule, stem) in names::stems(survey.brief.rules).iter().enumerate() {
        let mut document = Document::titled(heading(&format!("{} by itself", lexicon.name(rule))));
        if let Some(found) = &survey.reviews[rule] {
            review::add(&mut document, found);
        }
        let chart = charts::success(survey, rule);
        document.blocks.push(picture(&names::success(stem), chart));
        document.list(notes::for_reader(&survey.sweeps[rule]));
        sections.push(section(&format!("rule-{stem}"), document));
    }
    sections
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legend_that_sheets_share_is_printed_once() {
        let sheets = ["T", "T", "T", "D"].map(|term| Sheet {
            legend: vec![(term.into(), "No roll".into())],
            ..Sheet::default()
        });
        let printed = without_repeated_legends(sheets.into_iter());
        let terms = Vec::from_iter(printed.map(|sheet| sheet.legend[0].0.clone()));
        assert_eq!(terms, ["T", "Key", "Key", "D"]);
    }
}
