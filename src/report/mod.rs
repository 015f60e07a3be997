//! The report: a `survey` runs the engines, `text` words what it found, `questions` adds those of
//! the house rules' sources, and the rest makes files.

mod brief;
mod clearing;
mod names;
mod page;
mod questions;
mod records;
mod section;
mod steps;
mod survey;
mod text;

use rayon::prelude::*;

use crate::error::Result;
use crate::progress::Progress;
use crate::render::chart::Chart;
use crate::render::colour::Palette;
use crate::render::document::{Block, Document, markdown};
use crate::render::page::{Setup, print};
use crate::render::picture::Medium;
use crate::study::cross_check::CrossCheck;
use crate::text::thousands;
pub use brief::Brief;
use questions::SourceQuestions;
use survey::Survey;
use text::ReportText;

/// A larger grid gets no web page and no PDF.
const MOST_SHOWN: usize = 50_000;

/// A path inside the report's folder, and what it holds.
type File = (String, Vec<u8>);

pub struct Report {
    pub files: Vec<File>,
    /// The answer, for the terminal.
    pub summary: Document,
    pub notes: Vec<String>,
    pub check: CrossCheck,
}

impl Brief<'_> {
    /// Every file that the report may write.
    pub fn file_names(&self) -> Vec<String> {
        names::all(self.rules)
    }

    pub fn report(&self, progress: Progress) -> Result<Report> {
        let is_shown = self.cells.len() <= MOST_SHOWN;
        let survey = Survey::of(self, is_shown, progress)?;
        let questions = SourceQuestions::ask(&survey, progress.uncounted())?;
        let mut text = ReportText::of(&survey, questions, is_shown);
        let mut notes = text::notes(&survey);

        let mut files = draw_charts(&mut text, &mut notes);
        let readme = markdown::text(&text.whole(Vec::new()));
        files.push((names::README.into(), readme.into()));
        files.extend(records::files(&survey)?);
        if is_shown {
            let (page, pdf) = rayon::join(|| page::html(&survey, &text), || pdf(&survey, &text));
            for (name, bytes) in [(names::PAGE, page), (names::PDF, pdf)] {
                match bytes {
                    Ok(bytes) => files.push((name.into(), bytes)),
                    Err(error) => notes.push(format!("{name} is left out: {}", error.cause())),
                }
            }
        } else {
            let (page, pdf, most) = (names::PAGE, names::PDF, thousands(MOST_SHOWN));
            notes.push(format!("{page} and {pdf} are left out past {most} cells"));
        }
        Ok(Report {
            files,
            summary: text::summary(&survey),
            notes,
            check: survey.check,
        })
    }
}

/// A chart that cannot be drawn gives way to the reason. Its PNG is only a copy, so the text
/// stays whole without that.
fn draw_charts(text: &mut ReportText, notes: &mut Vec<String>) -> Vec<File> {
    let draw = |block: &mut Block| {
        let Block::Chart { file, chart } = &*block else {
            return Vec::new();
        };
        let svg = match chart_file(file.clone(), chart, Medium::Svg) {
            Ok(svg) => svg,
            Err(reason) => {
                *block = Block::Paragraph(reason.as_str().into());
                return vec![Err(reason)];
            }
        };
        let png = || chart_file(names::png_beside(file), chart, Medium::Png);
        Vec::from_iter(cfg!(feature = "png").then(png).into_iter().chain([Ok(svg)]))
    };
    let blocks: Vec<&mut Block> = text.blocks_mut().collect();
    let drawn: Vec<_> = blocks.into_par_iter().with_max_len(1).map(draw).collect();
    let mut files = Vec::new();
    for file in drawn.into_iter().flatten() {
        match file {
            Ok(file) => files.push(file),
            Err(reason) => notes.push(reason),
        }
    }
    files
}

/// Or else why it is left out.
fn chart_file(name: String, chart: &Chart, medium: Medium) -> Result<File, String> {
    match chart.print(medium, Palette::Colour, None) {
        Ok(printed) => Ok((name, printed.bytes)),
        Err(error) => Err(format!("{name} is left out: {}.", error.cause())),
    }
}

/// All the findings, and then a sheet for each rule.
fn pdf(survey: &Survey, text: &ReportText) -> Result<Vec<u8>> {
    let document = text.whole(text::sheets(survey));
    Ok(print(&document, Medium::Pdf, &Setup::default())?.bytes)
}
