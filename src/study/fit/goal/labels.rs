//! What the heading of a row or a column of a goal stands for.

use crate::error::Result;
use crate::rule::Rule;
use crate::study::axis::{Axis, AxisName, Points};
use crate::study::grid::Grid;
use crate::text::same_name;

/// Where an open heading such as `11+` ends, unless the grid was chosen: as the default grid does.
const USUAL_LAST_LEVEL: i64 = 14;
const USUAL_LAST_TURN: i64 = 16;

pub struct GoalLabel {
    pub written: String,
    /// The values that it stands for, each as its axis spells it.
    pub values: Vec<String>,
    /// If it is such as `11+`, the least of the numbers that it stands for.
    open_from: Option<i64>,
    /// Tells creatures of one name apart.
    pub hit_dice: Option<String>,
}

impl GoalLabel {
    pub fn read(written: &str, axis: &AxisName, rules: &[Rule]) -> Result<Self> {
        let bare = &without_words(written, axis, &rules[0]);
        let open_from = (bare.strip_suffix('+'))
            .filter(|_| matches!(axis, AxisName::Level | AxisName::Turn))
            .and_then(|least| least.parse().ok());
        let grid = match (axis, open_from) {
            (AxisName::Creature, _) => None,
            (AxisName::Input(_), _) => Some(Grid::default().with_each(axis.clone(), [written])),
            (_, None) => Some(Grid::default().with_axis(axis.clone(), bare)?),
            (_, Some(least)) => {
                let is_level = *axis == AxisName::Level;
                let last = if is_level {
                    USUAL_LAST_LEVEL
                } else {
                    USUAL_LAST_TURN
                };
                let range = format!("{least}..{}", last.max(least));
                Some(Grid::default().with_axis(axis.clone(), &range)?)
            }
        };
        let values = match grid {
            Some(grid) => {
                let cells = grid.cells(rules)?;
                cells.axes[cells.axis(axis).expect("it was just given")].labels()
            }
            None => vec![written.into()],
        };
        Ok(Self {
            written: written.into(),
            values,
            open_from,
            hit_dice: None,
        })
    }

    /// The places along an axis that it stands for.
    pub fn places(&self, axis: &Axis) -> Vec<usize> {
        let places = 0..axis.len();
        if let Points::Creatures(creatures) = &axis.points {
            let is_named = |&place: &usize| {
                same_name(&creatures[place].name, &self.written)
                    || same_name(&axis.label(place), &self.written)
            };
            let mut named: Vec<usize> = places.filter(is_named).collect();
            if let (2.., Some(hit_dice)) = (named.len(), &self.hit_dice) {
                let stat_line = |place: usize| Some(creatures[place].hit_dice?.stat_line());
                named.retain(|&place| stat_line(place).as_ref() == Some(hit_dice));
            }
            return named;
        }
        let is_meant = |&place: &usize| match (self.open_from, axis.number(place)) {
            (Some(least), Some(number)) => number >= least.into(),
            _ => self.values.contains(&axis.label(place)),
        };
        places.filter(is_meant).collect()
    }
}

/// `Level 1`, `1st` and `1st level` as `1`.
fn without_words(written: &str, axis: &AxisName, rule: &Rule) -> String {
    const ORDINALS: [&str; 4] = ["st", "nd", "rd", "th"];
    let words: &[&str] = match axis {
        AxisName::Level => &[&rule.words.level, "level", "lvl", "lv", "l"],
        AxisName::Turn => &[&rule.words.turn, "turn number", "turn"],
        AxisName::Hd => &["hit dice", "hd"],
        _ => return written.into(),
    };
    let text = written.to_lowercase();
    let without = |word: &&str| {
        let word = word.to_lowercase();
        let after = text.strip_prefix(&word);
        let after = after.map(|rest| rest.trim_start_matches(['s', '.', ':']));
        after.or(text.strip_suffix(&word))
    };
    let mut bare = words.iter().find_map(without).unwrap_or(&text).to_string();
    if *axis == AxisName::Level {
        for (digit, ending) in (0..10).flat_map(|digit| ORDINALS.map(|ending| (digit, ending))) {
            bare = bare.replace(&format!("{digit}{ending}"), &digit.to_string());
        }
    }
    match bare.contains(char::is_numeric) {
        true => bare.trim().into(),
        false => written.into(),
    }
}
