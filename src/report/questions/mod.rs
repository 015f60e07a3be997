//! Questions that the built-in house rules' sources raise. Each is asked of the engines and
//! answered in a section of its own, if its rules are in the report.

mod book;
mod claim;
mod group_sizes;
mod small_dice;

use super::survey::Survey;
use crate::error::Result;
use crate::progress::Progress;
use crate::render::explorer::ReportSection;

pub struct SourceQuestions {
    pub claim: Option<ReportSection>,
    /// It brings in a book's rule and creatures, whose notices the report must then have.
    pub book: Option<ReportSection>,
    pub small_dice: Option<ReportSection>,
    pub group_sizes: Option<ReportSection>,
}

impl SourceQuestions {
    pub fn ask(survey: &Survey, progress: Progress) -> Result<Self> {
        let brief = survey.brief;
        Ok(Self {
            claim: claim::ask(brief, &survey.sweeps, progress)?,
            book: book::ask(brief, progress)?,
            small_dice: small_dice::ask(brief, progress)?,
            group_sizes: group_sizes::ask(brief, progress)?,
        })
    }
}
