//! The options that say which cells to work out.

use super::bestiary::BestiaryArgs;
use super::{assignment, terminal};
use crate::error::{Error, Result};
use crate::rule::Rule;
use crate::study::cells::Cells;
use crate::study::grid::{AXES, Foes, Grid};

#[derive(clap::Args)]
#[command(next_help_heading = "The grid (VALUES are 3, 1..14, 0..20:5, or a comma list of these)")]
pub struct GridArgs {
    /// The priest's level [default: 1..14]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    level: Option<String>,
    /// The Turn number [default: 3..16, or each rule's own formula when --hd is given]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    turn: Option<String>,
    /// Hit Dice, also as books spell them: 2*, 5+1***, 1/2 [default: 1..12]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    hd: Option<String>,
    /// Special abilities [default: the asterisks of --hd]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    specials: Option<String>,
    /// How many creatures [default: 10]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    count: Option<String>,
    /// The most rounds [default: the rule's own limit]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    rounds: Option<String>,
    /// Set an input of the rules that have it; several values make an axis
    #[arg(long, value_name = "NAME=VALUES", value_parser = assignment)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    bestiary: BestiaryArgs,
}

impl GridArgs {
    pub fn grid(&self, rules: &[Rule]) -> Result<Grid> {
        let options = [
            &self.level,
            &self.turn,
            &self.hd,
            &self.specials,
            &self.count,
            &self.rounds,
        ];
        let options = AXES
            .into_iter()
            .zip(options)
            .filter_map(|(name, values)| Some((name, values.as_ref()?, "--")));
        let mut grid = Grid::default();
        for (name, values, option) in options.chain(
            self.set
                .iter()
                .map(|(name, values)| (name.as_str(), values, "--set ")),
        ) {
            if grid.has(name) {
                return Err(Error::new(format!("`{name}` is set twice"))
                    .help(format!("several values are written as {name}=1,2")));
            }
            grid = grid
                .with(name, values)
                .map_err(|error| error.prefixed(option))?;
        }
        grid.foes = self.bestiary.foes(rules, &grid)?;
        Ok(grid)
    }

    pub fn cells(&self, rules: &[Rule]) -> Result<Cells> {
        settle(&self.grid(rules)?, rules)
    }

    /// For `odds` and `roll`.
    pub fn encounter(&self, rules: &[Rule]) -> Result<Cells> {
        let mut grid = self.grid(rules)?;
        if !grid.has("level") {
            return Err(Error::new("one encounter needs the priest's level")
                .help("give --level, as in --level 3"));
        }
        if matches!(grid.foes, Foes::Unnamed) && !grid.has("hd") {
            if !grid.has("turn") {
                return Err(Error::new("one encounter needs a creature")
                    .help("give --hd, --turn, --creature or --against, as in --hd '2*'"));
            }
            grid = grid.with("hd", "1")?;
        }
        let cells = settle(&grid, rules)?;
        let is_group = matches!(grid.foes, Foes::Group(_));
        match cells
            .axes
            .iter()
            .skip(usize::from(is_group))
            .find(|axis| axis.len() > 1)
        {
            Some(axis) if axis.name == "creature" => Err(Error::new(format!(
                "one encounter takes one creature, but there are {}",
                axis.len()
            ))
            .help(format!(
                "choose with --creature NAME, or as in --against \"10 {}\"",
                axis.label(0)
            ))),
            Some(axis) => Err(Error::new(format!(
                "one encounter takes one value of {}, but there are {}",
                axis.name,
                axis.len()
            ))
            .help("`table` and `sweep` take several")),
            None => Ok(cells),
        }
    }
}

pub fn settle(grid: &Grid, rules: &[Rule]) -> Result<Cells> {
    let cells = grid.cells(rules)?;
    grid.warnings(rules).iter().for_each(terminal::warn);
    Ok(cells)
}
