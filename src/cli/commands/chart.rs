use std::path::PathBuf;

use clap::ValueEnum;

use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{Format, OutputArgs, warn_of_missing};
use crate::cli::{Status, files, rules, terminal};
use crate::error::{Error, Result};
use crate::present::chart;
use crate::present::layout::{Layout, Wish};
use crate::render::{page, png};
use crate::study::compare::{Pair, comparable};
use crate::study::sweep::{Sweep, changing};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// A labelled heat map for each rule
    #[value(aliases = ["heatmap", "heat-map"])]
    Heat,
    /// A curve for each row, or for each rule
    #[value(alias = "curve")]
    Curves,
    /// Each other rule minus the first
    #[value(alias = "diff")]
    Difference,
}

/// A heat map, curves or a difference map
#[derive(clap::Args)]
#[command(
    after_help = "Formats: svg, png\n\nExample:\n  turnodds chart d6 d20 --kind difference --out gap.png"
)]
pub struct Args {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "RULE", required = true)]
    rules: Vec<String>,
    #[arg(long, default_value = "heat", ignore_case = true)]
    kind: Kind,
    #[command(flatten)]
    metrics: MetricArgs,
    /// The axis that goes down a map, or that has a curve for each value
    #[arg(long, value_name = "AXIS")]
    rows: Option<String>,
    /// The axis that goes across [default: level]
    #[arg(long, value_name = "AXIS")]
    columns: Option<String>,
    /// Your own title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A TrueType or OpenType font, for characters that a PNG would lack
    #[arg(long, value_name = "FILE")]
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
        let [metric] = &options.metrics[..] else {
            return Err(Error::new("a chart shows one metric"));
        };
        comparable(&rules, &options.metrics)?;
        if self.kind == Kind::Difference && rules.len() < 2 {
            return Err(Error::new("a difference map needs two rules"));
        }
        let (cells, wish) = (
            self.grid.cells(&rules)?,
            Wish {
                rows: self.rows,
                columns: self.columns,
            },
        );
        wish.axes(&cells)?;
        let font = self.font.as_deref().map(files::font).transpose()?;
        let output = self.output.open(&[Format::Svg, Format::Png])?;

        let sweeps = terminal::watch(rules.len() * cells.len(), &options, |it| {
            Sweep::of_each(&rules, &cells, &options, it)
        })?;
        sweeps
            .iter()
            .flat_map(Sweep::notes)
            .for_each(terminal::note);
        let each: Vec<&Sweep> = sweeps.iter().collect();
        let changing = changing(&each, &options.metrics, &options)?;
        let mut chart = match self.kind {
            Kind::Heat => chart::heat(&each, metric, &Layout::new(&cells, &changing, &wish)?),
            Kind::Difference => chart::difference(
                &Pair::each(&sweeps, 0.0),
                metric,
                &Layout::new(&cells, &changing, &wish)?,
            ),
            Kind::Curves => {
                let layout = Layout::new(&cells, &changing, &wish.along(&cells, &changing))?;
                chart::curves(&each, metric, &layout, changing.contains(&layout.rows))
            }
        };
        chart.title = self.title.unwrap_or(chart.title);
        let svg = chart.svg()?;
        if output.format == Format::Png {
            warn_of_missing(&page::missing(&svg, font.as_deref())?);
            output.bytes(png::from_svg(&svg, font.as_deref())?)?;
        } else {
            output.bytes(svg)?;
        }
        Ok(Status::Done)
    }
}
