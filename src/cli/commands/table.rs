use crate::api::table::{self, Extra, Shown, Usual};
use crate::api::{Command, Question};
use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::page::PageArgs;
use crate::cli::{rule_files, typed};
use crate::error::Result;
use crate::render::format::Format;

/// A matrix for people: a terminal, a forum, a spreadsheet or a rulebook
#[derive(clap::Args)]
#[command(after_help = help(table::FORMS, &["table acks --bestiary classic", "table d6 --merge --paper a5 --out screen.pdf", "table percentile --cells bands --with all --out handout.pdf", "table d20 d6 --cells difference"]))]
pub struct TableArgs {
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
    /// The axis that goes down, which may be `rule` [default: the creature or the Turn number]
    #[arg(long, value_name = "AXIS")]
    rows: Option<String>,
    /// The axis that goes across [default: level]
    #[arg(long, value_name = "AXIS")]
    columns: Option<String>,
    /// Merge neighbouring columns and rows that play the same, as in 5–7 and 11+
    #[arg(long)]
    merge: bool,
    /// With --cells turn: a column of the bestiary to group the list by, or `turn`
    #[arg(long, value_name = "HEADING")]
    group_by: Option<String>,
    /// Add these parts to the sheet
    #[arg(
        long,
        value_name = "PARTS",
        value_delimiter = ',',
        ignore_case = true,
        help_heading = "The page"
    )]
    with: Vec<Extra>,
    /// Leave these parts off
    #[arg(
        long,
        value_name = "PARTS",
        value_delimiter = ',',
        ignore_case = true,
        help_heading = "The page"
    )]
    without: Vec<Usual>,
    /// The priest's level in the worked example
    #[arg(long, value_name = "N", help_heading = "The page")]
    example_level: Option<String>,
    /// The row of the table that the example faces: a name, Hit Dice or a Turn number
    #[arg(long, value_name = "ROW", help_heading = "The page")]
    example_creature: Option<String>,
    /// The total of each of the example's rolls, in order: 4,7
    #[arg(
        long,
        value_name = "TOTALS",
        allow_hyphen_values = true,
        help_heading = "The page"
    )]
    example_dice: Option<String>,
    /// Columns of the bestiary to print beside each creature: "AC,Move"
    #[arg(
        long,
        value_name = "HEADINGS",
        value_delimiter = ',',
        help_heading = "The page"
    )]
    stats: Vec<String>,
    /// Your own title
    #[arg(long, value_name = "TEXT", help_heading = "The page")]
    title: Option<String>,
    /// A line of your own for the footer
    #[arg(long, value_name = "TEXT", help_heading = "The page")]
    credit: Option<String>,
    /// Only the table and its legend
    #[arg(long, help_heading = "The page")]
    bare: bool,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl TableArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let setup = self.page.setup()?;
        let mut files = rule_files::gather(&self.rules)?;
        let mut grid = self.grid.choice(&mut files)?;
        grid.creatures.stats = self.stats;
        let output = self.output.open(table::FORMS, setup)?;
        let is_print = matches!(
            output.format(),
            Format::Pdf | Format::Svg | Format::Png | Format::Docx | Format::Homebrewery
        );
        let shows_command = !is_print || self.with.contains(&Extra::Command);
        let command = Command::Table(table::TableQuestion {
            rules: self.rules,
            metric: self.metrics.metric,
            cells: self.cells,
            decimals: self.decimals,
            rows: self.rows,
            columns: self.columns,
            merge: self.merge,
            group_by: self.group_by,
            title: self.title,
            credit: self.credit,
            bare: self.bare,
            shaded: false,
            with: self.with,
            without: self.without,
            example_level: self.example_level,
            example_creature: self.example_creature,
            example_dice: self.example_dice,
            made_with: shows_command.then(typed::command_line),
            grid,
            engine: self.engine.choice(),
        });
        output.answer(&Question { files, command })
    }
}
