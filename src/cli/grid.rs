//! The options that say which cells to work out.

use std::path::PathBuf;

use super::assignment;
use super::files::{self, cannot};
use crate::api::{BestiaryChoice, CLASSIC, Files, GridChoice, MOST_BESTIARY_BYTES};
use crate::error::Result;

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
    /// How many creatures, or dice such as 3d4 to roll for it [default: 10]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    count: Option<String>,
    /// The most rounds [default: the rule's own limit]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    rounds: Option<String>,
    /// Play a fight of this many rounds, in which creatures come back when the rule says
    #[arg(long, value_name = "VALUES")]
    fight: Option<String>,
    /// Set an input of the rules that have it; several values make an axis
    #[arg(long, value_name = "NAME=VALUES", value_parser = assignment)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    bestiary: BestiaryArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Creatures by name")]
struct BestiaryArgs {
    /// A CSV, TSV, xlsx, ods, JSON, YAML or Markdown file, or `classic`. Its creatures replace --hd and --turn
    #[arg(long, value_name = "FILE")]
    bestiary: Option<PathBuf>,
    /// Take the rows or tiers of the rule's own table as the creatures
    #[arg(long, conflicts_with_all = ["bestiary", "filters", "column"])]
    own_rows: bool,
    /// Keep only this creature; repeat it for several
    #[arg(long, value_name = "NAME")]
    creature: Vec<String>,
    /// Keep only the rows with this value, as in type=undead
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = assignment)]
    filters: Vec<(String, String)>,
    /// Read something from a column with another heading, as in save=save_wis
    #[arg(long, value_name = "NAME=HEADING", value_parser = assignment)]
    column: Vec<(String, String)>,
    /// Stop at a row that cannot be read, instead of skipping it
    #[arg(long)]
    strict: bool,
    /// A mixed group, as in "6 skeleton, 2 wraith" or "3x4**"
    #[arg(long, value_name = "GROUP")]
    against: Option<String>,
}

impl GridArgs {
    /// Adds any bestiary to `files`.
    pub fn choice(self, files: &mut Files) -> Result<GridChoice> {
        Ok(GridChoice {
            level: self.level,
            turn: self.turn,
            hd: self.hd,
            specials: self.specials,
            count: self.count,
            rounds: self.rounds,
            fight: self.fight,
            set: self.set,
            creatures: self.bestiary.choice(files)?,
        })
    }
}

impl BestiaryArgs {
    fn choice(self, files: &mut Files) -> Result<BestiaryChoice> {
        if let Some(path) = self
            .bestiary
            .as_deref()
            .filter(|path| path.as_os_str() != CLASSIC)
        {
            let bytes = files::read(path, MOST_BESTIARY_BYTES)
                .map_err(cannot("read", path))
                .map_err(|error| error.suggest_nearest(&path.to_string_lossy(), [CLASSIC]))?;
            files.insert(path, bytes);
        }
        Ok(BestiaryChoice {
            bestiary: self.bestiary,
            own_rows_of: self.own_rows.then(String::new),
            creature: self.creature,
            filters: self.filters,
            column: self.column,
            stats: Vec::new(),
            strict: self.strict,
            against: self.against,
        })
    }
}
