use std::path::PathBuf;

use clap::ValueEnum;

use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{Format, OutputArgs, PROSE};
use crate::cli::{Status, command_line, files, rules, terminal};
use crate::error::{Error, Result};
use crate::present::layout::Wish;
use crate::present::table::{self, Request, Style};
use crate::render::document::{Block, Document};
use crate::render::page::{self, Setup};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Cells {
    /// The roll needed, as books print it
    Target,
    /// Any metric; a chance is in percent
    Percent,
    /// Exact fractions, such as 4-in-6
    Fraction,
}

#[derive(Clone, Copy, ValueEnum)]
enum Paper {
    A4,
    Letter,
    A5,
    HalfLetter,
}

/// A matrix for people: a terminal, a forum, a spreadsheet or a rulebook
#[derive(clap::Args)]
#[command(
    after_help = "Formats: text, markdown, bbcode, html, csv, pdf, svg, png\n\nExamples:\n  turnodds table acks --bestiary classic\n  turnodds table d6 --merge --paper a5 --out screen.pdf"
)]
pub struct Args {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "RULE", required = true)]
    rules: Vec<String>,
    /// What each cell shows [default: target, or percent when --metric is given]
    #[arg(long, ignore_case = true)]
    cells: Option<Cells>,
    #[command(flatten)]
    metrics: MetricArgs,
    /// The most decimal places in a percentage
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(i32).range(0..=8))]
    decimals: i32,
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
        let rules = rules::load(&self.rules)?;
        let options = self
            .metrics
            .choose(self.engine.options(None)?.metrics(["success"]), &rules)?;
        let is_of_target = self
            .metrics
            .metric
            .iter()
            .all(|name| name == "success" || name == "destroy");
        let style = match self.cells {
            Some(Cells::Target) if !is_of_target => {
                return Err(Error::new("targets show only success and destruction")
                    .help("give --cells percent for another metric"));
            }
            Some(Cells::Target) => Style::Target,
            Some(Cells::Fraction) => Style::Fraction,
            None if self.metrics.metric.is_empty() => Style::Target,
            _ => Style::Percent,
        };
        let options = options.with_fractions(style == Style::Fraction)?;
        let (cells, setup) = (self.grid.cells(&rules)?, self.setup()?);
        let output = self.output.open(
            &[
                &PROSE[..],
                &[Format::Csv, Format::Pdf, Format::Svg, Format::Png],
            ]
            .concat(),
        )?;

        let Self {
            decimals: places,
            rows,
            columns,
            merge,
            title,
            credit,
            bare,
            ..
        } = self;
        let request = Request {
            style,
            places,
            wish: Wish { rows, columns },
            merge,
            title,
            credit,
            bare,
            command: command_line(),
        };
        let (sheet, notes) = terminal::watch(rules.len() * cells.len(), &options, |it| {
            table::sheet(&rules, &cells, &options, &request, it)
        })?;
        if bare || output.is_file() || output.format != Format::Text {
            notes.iter().for_each(terminal::note);
        }
        output.page(
            &Document {
                title: String::new(),
                blocks: vec![Block::Sheet(sheet)],
            },
            &setup,
        )?;
        Ok(Status::Done)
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
            font: self.font.as_deref().map(files::font).transpose()?,
        })
    }
}
