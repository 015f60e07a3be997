//! A rule as the tests hold it. The product sees only its text, so its parser is tested too.

use std::fmt::{self, Display, Write};

use super::pools::ModelDie;

pub type Ratio = num_rational::Ratio<i128>;

pub const AMOUNTS: [&str; 3] = ["destroyed", "turned", "spent"];
pub const RESULTS: [&str; 2] = ["stunned", "held"];

/// The headings of the table `t`, with the ends of their bands. Fractions can fall between them.
pub const ROWS: [(&str, i128, i128); 3] =
    [("<=1", i128::MIN, 1), ("2-3", 2, 3), ("4+", 4, i128::MAX)];
pub const COLUMNS: [(&str, i128, i128); 2] = [("<=2", i128::MIN, 2), ("3 or more", 3, i128::MAX)];

#[derive(Clone)]
pub enum Formula {
    /// A number, a truth or a quoted word.
    Literal(&'static str),
    Name(&'static str),
    Infix(&'static str, Box<[Formula; 2]>),
    Prefix(&'static str, Box<Formula>),
    Call(&'static str, Vec<Formula>),
    Dice(Box<ModelDice>),
    Pool(Box<ModelPool>),
}

#[derive(Clone)]
pub struct ModelDice {
    pub site: usize,
    pub count: Formula,
    pub sides: Formula,
    pub explodes: bool,
    /// `kh` or `kl` and how many, or a comparison and what each die is compared with.
    pub take: Option<(&'static str, Formula)>,
}

/// Like dice, and which of them are kept.
#[derive(Clone)]
pub struct ModelPool {
    pub site: usize,
    pub count: Formula,
    pub die: &'static ModelDie,
    /// `kh`, `dl` or the like, and how many.
    pub picks: Vec<(&'static str, usize)>,
}

impl Display for ModelPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}){}", self.count, self.die.written)?;
        let mut picks = self.picks.iter();
        picks.try_for_each(|(pick, number)| write!(f, "{pick}{number}"))
    }
}

/// Formulas by their keys.
pub type ModelSection = Vec<(&'static str, Formula)>;

pub fn get<'a>(section: &'a ModelSection, key: &str) -> Option<&'a Formula> {
    section
        .iter()
        .find(|(known, _)| *known == key)
        .map(|(_, formula)| formula)
}

#[derive(Default)]
pub struct Model {
    pub table: [[&'static str; 2]; 3],
    pub values: ModelSection,
    pub each_values: ModelSection,
    pub counters: ModelSection,
    pub encounter: ModelSection,
    pub every_kind: bool,
    pub outcomes: Vec<ModelSection>,
    pub each_outcomes: Vec<ModelSection>,
    pub each_counters: ModelSection,
    /// The values that are rolled afresh for each kind.
    pub each_kind: Vec<&'static str>,
    pub ends_on: &'static str,
    pub at_random: bool,
    /// For each of `RESULTS`.
    pub stops: [bool; 2],
    pub even_if_removed: [bool; 2],
    /// Whether it may deal damage or read hit points.
    pub has_wounds: bool,
    /// Whether it may go on with no limit. It then never reads `attempt`.
    pub retries: bool,
}

#[derive(Debug)]
pub struct ModelCell {
    pub level: i64,
    /// The Hit Dice in halves, and the number, of each kind.
    pub foes: Vec<(i64, i64)>,
    pub rounds: Option<i64>,
    pub fight: Option<i64>,
    /// The one kind that the metrics speak of.
    pub only: Option<usize>,
}

impl Model {
    pub fn remembers(&self) -> bool {
        self.has_wounds || !self.each_counters.is_empty()
    }
}

impl ModelDice {
    pub fn one(site: usize, sides: Formula) -> Self {
        Self {
            site,
            count: Formula::Literal("1"),
            sides,
            explodes: false,
            take: None,
        }
    }
}

impl Formula {
    fn precedence(&self) -> u8 {
        match self {
            Self::Infix("or", _) => 0,
            Self::Infix("and", _) => 1,
            Self::Prefix("not ", _) => 2,
            Self::Infix("+" | "-", _) => 4,
            Self::Infix("*" | "/", _) => 5,
            Self::Infix(..) => 3,
            Self::Prefix(..) => 6,
            _ => 7,
        }
    }

    /// With no more brackets than it needs to stand at this precedence.
    fn at(&self, precedence: u8) -> String {
        if self.precedence() < precedence {
            format!("({self})")
        } else {
            self.to_string()
        }
    }
}

impl Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = self.precedence();
        match self {
            Self::Literal(text) | Self::Name(text) => f.write_str(text),
            Self::Infix(sign, parts) => {
                write!(f, "{} {sign} {}", parts[0].at(own), parts[1].at(own + 1))
            }
            Self::Prefix(sign, part) => write!(f, "{sign}{}", part.at(own)),
            Self::Call(name, parts) => {
                write!(
                    f,
                    "{name}({})",
                    parts
                        .iter()
                        .map(Self::to_string)
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
            Self::Pool(pool) => pool.fmt(f),
            Self::Dice(dice) => {
                let part = |part: &Self| {
                    if let Self::Literal(text) = part {
                        (*text).into()
                    } else {
                        format!("({part})")
                    }
                };
                let pool = format!(
                    "{}d{}{}",
                    part(&dice.count),
                    part(&dice.sides),
                    if dice.explodes { "!" } else { "" }
                );
                match &dice.take {
                    None => f.write_str(&pool),
                    Some((keep @ ("kh" | "kl"), kept)) => write!(f, "{pool}{keep}{}", part(kept)),
                    Some((sign, target)) => write!(f, "successes({pool} {sign} {})", target.at(4)),
                }
            }
        }
    }
}

impl Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = format!("row | {} | {}", COLUMNS[0].0, COLUMNS[1].0);
        for ((heading, ..), [left, right]) in ROWS.iter().zip(self.table) {
            write!(table, "\n{heading} | {left} | {right}")?;
        }
        writeln!(f, "tables.t = '''\n{table}'''")?;
        for (at, result) in RESULTS.iter().enumerate() {
            let stops = self.stops[at];
            let even = self.even_if_removed[at];
            writeln!(
                f,
                "results.{result} = {{ about = '', stops = {stops}, even_if_removed = {even} }}"
            )?;
        }
        let mut section = |heading: &str, section: &ModelSection| {
            writeln!(f, "{heading}")?;
            section.iter().try_for_each(|(key, formula)| {
                if self.each_kind.contains(key) {
                    writeln!(f, "{key} = {{ formula = \"{formula}\", each_kind = true }}")
                } else {
                    writeln!(f, "{key} = \"{formula}\"")
                }
            })
        };
        section("[values]", &self.values)?;
        section("[counters]", &self.counters)?;
        let faces = if self.every_kind {
            "every kind"
        } else {
            "one kind"
        };
        let pick = if self.at_random {
            "at random"
        } else {
            "in order"
        };
        let ends_on = self.ends_on;
        let heading =
            format!("[encounter]\nfaces = '{faces}'\npick = '{pick}'\nends_on = '{ends_on}'");
        section(&heading, &self.encounter)?;
        section("[each.counters]", &self.each_counters)?;
        section("[each.values]", &self.each_values)?;
        for (heading, outcomes) in [
            ("each.outcome", &self.each_outcomes),
            ("outcome", &self.outcomes),
        ] {
            for (at, outcome) in outcomes.iter().enumerate() {
                section(&format!("[[{heading}]]\nname = '{at}'"), outcome)?;
            }
        }
        Ok(())
    }
}
