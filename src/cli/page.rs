//! The options for what is set in type: PDF, SVG, PNG and DOCX.

use std::path::PathBuf;

use super::files;
use crate::api::table::PAGE;
use crate::error::Result;
use crate::render::colour::Palette;
use crate::render::page::Setup;

/// For a chart or a sheet.
#[derive(clap::Args)]
pub struct InkArgs {
    /// The inks of a PDF, SVG or PNG
    #[arg(long, default_value = "colour", help_heading = PAGE)]
    style: Palette,
    /// A TrueType or OpenType font for PDF, SVG and PNG
    #[arg(long, value_name = "FILE", help_heading = PAGE)]
    font: Option<PathBuf>,
}

/// For a sheet.
#[derive(clap::Args)]
pub struct PageArgs {
    /// A size such as 6x9in or 148x210mm, or a3, a4, a5, a6, b5, letter, half-letter, legal or tabloid
    #[arg(long, value_name = "SIZE", default_value = "a4", help_heading = PAGE)]
    paper: String,
    /// Turn the page [default: only a named paper, and only if the table needs it]
    #[arg(long, help_heading = PAGE)]
    landscape: bool,
    /// Never turn the page
    #[arg(long, conflicts_with = "landscape", help_heading = PAGE)]
    portrait: bool,
    /// Give an SVG or PNG the paper's size and margins, rather than crop it
    #[arg(long, help_heading = PAGE)]
    whole_page: bool,
    #[command(flatten)]
    inks: InkArgs,
}

impl InkArgs {
    pub fn setup(&self) -> Result<Setup> {
        Ok(Setup {
            style: self.style,
            font: self.font.as_deref().map(files::font).transpose()?,
            ..Setup::default()
        })
    }
}

impl PageArgs {
    pub fn setup(&self) -> Result<Setup> {
        Ok(Setup {
            paper: self.paper.parse()?,
            landscape: (self.landscape || self.portrait).then_some(self.landscape),
            whole_page: self.whole_page,
            ..self.inks.setup()?
        })
    }
}
