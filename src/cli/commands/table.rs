use std::path::PathBuf;

use clap::ValueEnum;

use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::{files, rule_files, typed};
use crate::door::table::{self, Shown};
use crate::door::{Command, Question};
use crate::error::Result;
use crate::render::page::{self, Setup};

#[derive(Clone, Copy, ValueEnum)]
enum Paper {
    A4,
    Letter,
    A5,
    HalfLetter,
}

/// A matrix for people: a terminal, a forum, a spreadsheet or a rulebook
#[derive(clap::Args)]
#[command(after_help = help(table::FORMS, &["table acks --bestiary classic", "table d6 --merge --paper a5 --out screen.pdf"]))]
pub struct Args {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "RULE", required = true)]
    rules: Vec<String>,
    /// What each cell shows [default: target, or percent when --metric is given]
    #[arg(long, ignore_case = true)]
    cells: Option<Shown>,
    #[command(flatten)]
    metrics: MetricArgs,
    /// The most decimal places in a percentage
    #[arg(long, value_name = "N", default_value_t = 0)]
    decimals: u8,
    /// The axis that goes down [default: the creature or the Turn number]
    #[arg(long, value_name = "AXIS")]
    rows: Option<String>,
    /// The axis that goes across [default: level]
    #[arg(long, value_name = "AXIS")]
    columns: Option<String>,
    /// Merge identical columns at the end, as in 11+
    #[arg(long)]
    merge: bool,
    /// Your own title
    #[arg(long, value_name = "TEXT", help_heading = "The page")]
    title: Option<String>,
    /// A line of your own for the footer
    #[arg(long, value_name = "TEXT", help_heading = "The page")]
    credit: Option<String>,
    /// Only the table and its legend
    #[arg(long, help_heading = "The page")]
    bare: bool,
    #[arg(
        long,
        default_value = "a4",
        ignore_case = true,
        help_heading = "The page"
    )]
    paper: Paper,
    /// Turn the page [default: only if the table needs it]
    #[arg(long, help_heading = "The page")]
    landscape: bool,
    /// Never turn the page
    #[arg(long, conflicts_with = "landscape", help_heading = "The page")]
    portrait: bool,
    /// A TrueType or OpenType font for PDF, SVG and PNG
    #[arg(long, value_name = "FILE", help_heading = "The page")]
    font: Option<PathBuf>,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let setup = self.setup()?;
        let mut files = rule_files::gather(&self.rules)?;
        let command = Command::Table(table::Question {
            rules: self.rules,
            metric: self.metrics.metric,
            cells: self.cells,
            decimals: self.decimals,
            rows: self.rows,
            columns: self.columns,
            merge: self.merge,
            title: self.title,
            credit: self.credit,
            bare: self.bare,
            made_with: Some(typed::command_line()),
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        });
        self.output.answer(&Question { files, command }, setup)
    }

    fn setup(&self) -> Result<Setup> {
        let paper = match self.paper {
            Paper::A4 => page::Paper::A4,
            Paper::Letter => page::Paper::Letter,
            Paper::A5 => page::Paper::A5,
            Paper::HalfLetter => page::Paper::HalfLetter,
        };
        let landscape = (self.landscape || self.portrait).then_some(self.landscape);
        Ok(Setup {
            paper,
            landscape,
            style: Default::default(),
            font: self.font.as_deref().map(files::font).transpose()?,
        })
    }
}
