//! A grid and its axes, in words.

use crate::study::axis::{Axis, AxisName};
use crate::study::layout::Layout;
use crate::text::{listed, thousands};

impl Axis {
    pub fn title(&self) -> &str {
        match &self.name {
            AxisName::Creature => "Creature",
            AxisName::Level => "Level",
            AxisName::Turn => "Turn number",
            AxisName::Hd => "HD",
            AxisName::Specials => "Asterisks",
            AxisName::Count => "Creatures",
            AxisName::Rounds => "Rounds",
            AxisName::Fight => "Rounds of the fight",
            AxisName::Input(name) => name,
        }
    }

    /// Every value, such as `1 to 12 HD`.
    pub fn extent(&self) -> String {
        const MOST_LISTED: usize = 6;
        let ends = format!("{} to {}", self.label(0), self.label(self.len() - 1));
        match self.len() {
            3.. if self.is_run() => self.name.phrase(&ends),
            ..=MOST_LISTED => self.name.phrase(&listed(self.labels())),
            values => format!("{} ({} values)", self.name.phrase(&ends), thousands(values)),
        }
    }
}

/// Names the axes that are shown once, such as `the same for 1 to 12 HD`.
pub fn alike(layout: &Layout) -> Option<String> {
    let extents: Vec<String> = layout
        .alike()
        .map(|axis| layout.cells.axes[axis].extent())
        .collect();
    (!extents.is_empty()).then(|| format!("the same for {}", listed(extents)))
}
