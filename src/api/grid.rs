//! The choices that say which cells to work out.

use serde::Deserialize;

use super::bestiary::BestiaryChoice;
use super::context::Context;
use super::spec::pair;
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::rule::Rule;
use crate::study::axis::{AxisName, Points};
use crate::study::cells::Cells;
use crate::study::grid::{Foes, Grid};
use crate::text::thousands;

const HEADING: &str = "The grid (VALUES are 3, 1..14, 0..20:5, or a comma list of these)";

/// Each axis has its VALUES as they were typed.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = HEADING))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridChoice {
    /// The priest's level [default: 1..14]
    #[cfg_attr(feature = "cli", arg(long, value_name = "VALUES"))]
    pub level: Option<String>,
    /// The Turn number [default: 3..16, or each rule's own formula when --hd is given]
    #[cfg_attr(feature = "cli", arg(long, value_name = "VALUES"))]
    pub turn: Option<String>,
    /// Hit Dice, also as books spell them: 2*, 5+1***, 1/2 [default: 1..12]
    #[cfg_attr(feature = "cli", arg(long, value_name = "VALUES"))]
    pub hd: Option<String>,
    /// Special abilities [default: the asterisks of --hd]
    #[cfg_attr(feature = "cli", arg(long, value_name = "VALUES"))]
    pub specials: Option<String>,
    /// How many creatures, or dice such as 3d4 to roll for it [default: 10]
    #[cfg_attr(feature = "cli", arg(long, value_name = "VALUES"))]
    pub count: Option<String>,
    /// The most rounds [default: the rule's own limit]
    #[cfg_attr(feature = "cli", arg(long, value_name = "VALUES"))]
    pub rounds: Option<String>,
    /// Play a fight of this many rounds, in which creatures come back when the rule says
    #[cfg_attr(feature = "cli", arg(long, value_name = "VALUES"))]
    pub fight: Option<String>,
    /// Set an input of the rules that have it; several values make an axis
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME=VALUES", value_parser = pair))]
    pub set: Vec<(String, String)>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub creatures: BestiaryChoice,
}

impl GridChoice {
    pub(super) fn grid(&self, rules: &[Rule], context: &Context) -> Result<Grid> {
        let standard = [
            (AxisName::Level, &self.level),
            (AxisName::Turn, &self.turn),
            (AxisName::Hd, &self.hd),
            (AxisName::Specials, &self.specials),
            (AxisName::Count, &self.count),
            (AxisName::Rounds, &self.rounds),
            (AxisName::Fight, &self.fight),
        ];
        let mut grid = Grid::default();
        for (name, values) in standard {
            if let Some(values) = values {
                let subject = control(name.as_str());
                grid = grid
                    .with_axis(name, values)
                    .map_err(|error| error.about(subject))?;
            }
        }
        for (name, values) in &self.set {
            let axis = AxisName::of(name);
            if grid.has(&axis) {
                return Err(Error::new(format!("`{name}` is set twice"))
                    .help(format!("several values are written as {name}=1,2")));
            }
            grid = grid
                .with_axis(axis, values)
                .map_err(|error| error.about(control("set").set_to(name)))?;
        }
        grid.foes = self.creatures.foes(rules, &grid, context)?;
        Ok(grid)
    }

    pub(super) fn cells(&self, rules: &[Rule], context: &Context) -> Result<Cells> {
        settle(&self.grid(rules, context)?, rules, context)
    }

    /// For a question about one encounter.
    pub(super) fn encounter(&self, rules: &[Rule], context: &Context) -> Result<Cells> {
        let mut grid = self.grid(rules, context)?;
        if !grid.has(&AxisName::Level) {
            return Err(Error::new("one encounter needs the priest's level")
                .help(phrase!["give one, as with ", control("level").set_to("3")]));
        }
        if matches!(grid.foes, Foes::Unnamed) && !grid.has(&AxisName::Hd) {
            if !grid.has(&AxisName::Turn) {
                return Err(Error::new("one encounter needs a creature").help(phrase![
                    "give ",
                    control("hd"),
                    ", ",
                    control("turn"),
                    ", ",
                    control("creature"),
                    " or ",
                    control("against"),
                    ", as in ",
                    control("hd").set_to("2*")
                ]));
            }
            grid = grid.with_axis(AxisName::Hd, "1")?;
        }
        let cells = settle(&grid, rules, context)?;
        let mut axes = cells
            .axes
            .iter()
            .filter(|axis| !matches!(axis.points, Points::Group(_)));
        match axes.find(|axis| axis.len() > 1) {
            Some(axis) if axis.name == AxisName::Creature => {
                let group = control("against").set_to(format!("10 {}", axis.label(0)));
                Err(Error::new(format!(
                    "one encounter takes one creature, but there are {}",
                    axis.len()
                ))
                .help(phrase![
                    "choose with ",
                    control("creature"),
                    ", or as in ",
                    group
                ]))
            }
            Some(axis) => Err(Error::new(phrase![
                "one encounter takes one value of ",
                match &axis.name {
                    AxisName::Input(name) => phrase![name],
                    name => phrase![control(name.as_str())],
                },
                format!(", but there are {}", axis.len())
            ])
            .help(match axis.name {
                AxisName::Count => "give one number, or dice such as 2d6 for one that is rolled",
                _ => "give one value; a table can show several",
            })),
            None => Ok(cells),
        }
    }
}

pub(super) fn settle(grid: &Grid, rules: &[Rule], context: &Context) -> Result<Cells> {
    let cells = grid.cells(rules)?;
    let most = context.shell.most_cells();
    if cells.len() > most {
        let cause = format!(
            "the grid has {} cells, past the limit here of {}",
            thousands(cells.len()),
            thousands(most)
        );
        return Err(Error::new(cause).help("give fewer values for an axis"));
    }
    context.warn_of_each(grid.warnings(rules));
    Ok(cells)
}
