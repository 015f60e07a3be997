//! A matrix for people.

use serde::Deserialize;

use super::Reply;
use super::bestiary::CLASSIC;
use super::context::Context;
use super::engine::{EngineChoice, MetricChoice};
use super::grid::GridChoice;
use super::roll::totals;
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::present::table::{self, Parts, SheetOptions};
use crate::render::document::{Block, Document};
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::rule::Rule;
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::compare::all_meet_turn_numbers;
use crate::study::layout::AxisChoice;
use crate::study::rule_needs::own_rows::with_own_rows;
use crate::study::table::{ExampleChoice, Request, Style, Tabulation};

pub const FORMS: &[Form] = &[Form::Sheet];

/// The heading, in the help, of the choices for what is set in type.
pub const PAGE: &str = "The page";

const MOST_DECIMALS: u8 = 8;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableQuestion {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[cfg_attr(feature = "cli", arg(value_name = "RULE", required = true))]
    pub rules: Vec<String>,
    /// What each cell shows [default: target, or percent when --metric is given]
    #[cfg_attr(feature = "cli", arg(long))]
    pub cells: Option<Shown>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub metric: MetricChoice,
    /// The most decimal places in a percentage
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 0))]
    pub decimals: u8,
    /// The axis that goes down, which may be `rule` [default: the creature or the Turn number]
    #[cfg_attr(feature = "cli", arg(long, value_name = "AXIS"))]
    pub rows: Option<String>,
    /// The axis that goes across [default: level]
    #[cfg_attr(feature = "cli", arg(long, value_name = "AXIS"))]
    pub columns: Option<String>,
    /// Merge neighbouring columns and rows that play the same, as in 5–7 and 11+
    #[cfg_attr(feature = "cli", arg(long))]
    pub merge: bool,
    /// With --cells turn: a column of the bestiary to group the list by, or `turn`
    #[cfg_attr(feature = "cli", arg(long, value_name = "HEADING"))]
    pub group_by: Option<String>,
    /// Add these parts to the sheet
    #[cfg_attr(feature = "cli", arg(long, value_name = "PARTS", value_delimiter = ',', help_heading = PAGE))]
    pub with: Vec<Extra>,
    /// Leave these parts off
    #[cfg_attr(feature = "cli", arg(long, value_name = "PARTS", value_delimiter = ',', help_heading = PAGE))]
    pub without: Vec<Usual>,
    /// The priest's level in the worked example
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = PAGE))]
    pub example_level: Option<String>,
    /// The row of the table that the example faces: a name, Hit Dice or a Turn number
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROW", help_heading = PAGE))]
    pub example_creature: Option<String>,
    /// The total of each of the example's rolls, in order: 4,7
    #[cfg_attr(feature = "cli", arg(long, value_name = "TOTALS", help_heading = PAGE))]
    pub example_dice: Option<String>,
    /// Your own title
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = PAGE))]
    pub title: Option<String>,
    /// A line of your own for the footer
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = PAGE))]
    pub credit: Option<String>,
    /// Only the table and its legend
    #[cfg_attr(feature = "cli", arg(long, help_heading = PAGE))]
    pub bare: bool,
    /// Whether rolls are shaded by their chances, as percentages are.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub shaded: bool,
    /// The command that would make it again.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub made_with: Option<String>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

/// What each cell shows.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Shown {
    /// The roll needed, as books print it
    Target,
    /// The rolls that give each outcome, such as critical, normal and marginal
    Bands,
    /// Any metric; a chance is in percent
    Percent,
    /// Exact fractions, such as 4-in-6
    Fraction,
    /// How much higher a metric is under the second rule than under the first
    Difference,
    /// A list of the creatures and their Turn numbers, with no levels
    Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Extra {
    /// The rule in words, even if it has no text of its own
    Rule,
    /// A worked example
    Example,
    /// The rule's own tables, and how a Turn number is found
    Tables,
    /// The rule, the example and the tables
    All,
    /// The command that made the sheet, even in print
    Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Usual {
    Title,
    /// The rule's own text
    Rule,
    Legend,
    Notes,
    Command,
}

pub struct TableAnswer {
    pub tabulation: Tabulation,
    pub sheet_options: SheetOptions,
}

impl TableQuestion {
    pub fn ask(&self, context: &Context) -> Result<TableAnswer> {
        let rules = context.rules(&self.rules)?;
        Ok(TableAnswer {
            sheet_options: self.sheet_options()?,
            tabulation: self.tabulate(&rules, context)?,
        })
    }

    pub(super) fn tabulate(&self, rules: &[Rule], context: &Context) -> Result<Tabulation> {
        let request = Request {
            style: self.style()?,
            axis_choice: AxisChoice {
                rows: self.rows.clone(),
                columns: self.columns.clone(),
            },
            merge: self.merge,
            merge_rows: false,
            is_list: self.is_list(),
            has_default_hd: self.grid.hd.is_none(),
            has_default_metric: !self.metric.is_given(),
            has_default_count: self.grid.count.is_none(),
            example: self.example()?,
        };
        if request.style == Style::Difference && rules.len() < 2 {
            return Err(Error::new("a difference needs two rules")
                .help("give the rule to compare with first, and then your own"));
        }
        let options = self.engine.options(None)?.metrics(["success"]);
        let options = self
            .metric
            .over(options, rules)?
            .with_fractions(request.style == Style::Fraction)?;
        let cells = self.cells(rules, context)?;
        if request.style == Style::Difference {
            all_meet_turn_numbers(rules, &cells)?;
        }
        let progress = context.start(rules.len() * cells.len(), &options);
        Tabulation::of(rules, &cells, &options, request, progress)
    }

    fn is_list(&self) -> bool {
        matches!(self.cells, Some(Shown::Turn))
    }

    fn cells(&self, rules: &[Rule], context: &Context) -> Result<Cells> {
        let mut grid = self.grid.clone();
        let is_described = grid.turn.is_some() || grid.hd.is_some() || grid.specials.is_some();
        let creatures = &mut grid.creatures;
        if self.is_list() && !is_described && creatures.own_rows_of.is_none() {
            creatures.bestiary.get_or_insert(CLASSIC.into());
        }
        let group_by = self.group_by.clone();
        creatures
            .stats
            .extend(group_by.filter(|heading| !table::is_turn(heading)));
        let cells = grid.cells(rules, context)?;
        let has_creatures = cells.axis(&AxisName::Creature).is_some();
        if !grid.creatures.stats.is_empty() && !has_creatures {
            let asked = match self.grid.creatures.stats.is_empty() {
                true => control("group-by"),
                false => control("stats"),
            };
            return Err(Error::new(phrase![asked, " needs ", control("bestiary")]));
        }
        let describes_creature = |name: &str| ["turn", "hd", "specials"].contains(&name);
        let laid_out = self.rows.iter().chain(&self.columns);
        let mut named = laid_out.chain(grid.set.iter().map(|(name, _)| name));
        if has_creatures || is_described || named.any(|name| describes_creature(name)) {
            return Ok(cells);
        }
        Ok(with_own_rows(rules, &cells).unwrap_or(cells))
    }

    fn example(&self) -> Result<Option<ExampleChoice>> {
        let dice = self
            .example_dice
            .as_deref()
            .map(|dice| totals(dice, "example-dice"));
        let choice = ExampleChoice {
            level: self.example_level.clone(),
            creature: self.example_creature.clone(),
            dice: dice.transpose()?,
        };
        Ok((self.has(Extra::Example) || choice != ExampleChoice::default()).then_some(choice))
    }

    fn has(&self, extra: Extra) -> bool {
        self.with.contains(&extra) || self.with.contains(&Extra::All)
    }

    /// A sheet of several rules is for comparing them, and their texts would crowd it.
    fn shows_own_text(&self) -> bool {
        self.rules.len() == 1 && self.keeps(Usual::Rule)
    }

    fn keeps(&self, part: Usual) -> bool {
        !self.without.contains(&part) && (!self.bare || part == Usual::Legend)
    }

    fn style(&self) -> Result<Style> {
        let is_of_target = self
            .metric
            .names
            .iter()
            .all(|name| name == "success" || name == "destroy");
        match self.cells {
            Some(Shown::Target | Shown::Bands | Shown::Turn) if !is_of_target => Err(Error::new(
                "targets show only success and destruction",
            )
            .help(phrase![
                "give ",
                control("cells").set_to("percent"),
                " for another metric"
            ])),
            Some(Shown::Target | Shown::Turn) => Ok(Style::Target),
            Some(Shown::Bands) => Ok(Style::Bands),
            Some(Shown::Difference) => Ok(Style::Difference),
            Some(Shown::Fraction) => Ok(Style::Fraction),
            None if !self.metric.is_given() => Ok(Style::Target),
            Some(Shown::Percent) | None => Ok(Style::Percent),
        }
    }

    pub(super) fn sheet_options(&self) -> Result<SheetOptions> {
        if self.group_by.is_some() && !self.is_list() {
            let list = control("cells").set_to("turn");
            return Err(Error::new(phrase![control("group-by"), " needs ", list]));
        }
        if self.decimals > MOST_DECIMALS {
            return Err(
                Error::new(format!("the limit is 0 to {MOST_DECIMALS} places"))
                    .about(control("decimals")),
            );
        }
        Ok(SheetOptions {
            places: self.decimals.into(),
            title: self.title.clone(),
            credit: self.credit.clone(),
            shades_rolls: self.shaded,
            parts: Parts {
                title: self.keeps(Usual::Title),
                text: self.has(Extra::Rule) || self.shows_own_text(),
                // A list has no key, so only the rule says what to do with its numbers.
                rule: self.has(Extra::Rule) || self.is_list() && self.shows_own_text(),
                legend: self.keeps(Usual::Legend),
                tables: self.has(Extra::Tables),
                notes: self.keeps(Usual::Notes),
                credits: !self.bare,
            },
            stats: self.grid.creatures.stats.clone(),
            group_by: self.group_by.clone(),
            made_with: self
                .made_with
                .clone()
                .filter(|_| self.with.contains(&Extra::Command) || self.keeps(Usual::Command)),
        })
    }
}

impl Reply for TableAnswer {
    fn content(&self, _: Form) -> Content<'_> {
        let mut document = Document::default();
        document.blocks.push(Block::Sheet(table::sheet(
            &self.tabulation,
            &self.sheet_options,
        )));
        Content::Document(document)
    }

    fn notes(&self) -> Vec<String> {
        table::notes(&self.tabulation, self.sheet_options.parts)
    }

    fn states_notes(&self) -> bool {
        table::states_notes(&self.tabulation, self.sheet_options.parts)
    }
}
