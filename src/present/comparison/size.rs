//! The size of a gap, to no more digits than change the conclusion.

use crate::present::figure;
use crate::study::contrast::Finding;
use crate::text::only_if;

/// A gap as it is shown.
pub struct Size {
    number: String,
    kind: Precision,
    is_points: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Precision {
    Rounded,
    /// From trials.
    About,
    /// Too small to show.
    Under,
    /// A hair short of all.
    Nearly,
}

/// Such as `5 points`.
pub fn tolerance(finding: &Finding) -> String {
    figure::points(&figure::plain(finding.pair.tolerance * 100.0, 9))
}

impl Size {
    /// In whole points, or in tenths of a creature.
    pub fn of(gap: f64, finding: &Finding) -> Self {
        Self::to_places(gap, finding, finding.metric.places())
    }

    /// With one more digit, for an average or for a table.
    pub fn finely(gap: f64, finding: &Finding) -> Self {
        Self::to_places(gap, finding, finding.metric.fine_places())
    }

    fn to_places(gap: f64, finding: &Finding, places: i32) -> Self {
        let is_points = finding.metric.is_chance();
        let size = gap.abs() * finding.metric.scale();
        let finest = finding.metric.fine_places();
        let mut places = if size < 1.0 { finest } else { places };
        let mut kind = Precision::Rounded;
        if let Some(margin) = finding.gaps.margin {
            places = places.min(figure::supported(margin * finding.metric.scale()).max(0));
            kind = Precision::About;
        } else if is_points {
            // Rounding must not carry a gap to the tolerance, or across it.
            let tolerance = finding.pair.tolerance * 100.0;
            let side = |size: f64| figure::round(size - tolerance, 9).total_cmp(&0.0);
            let keeps_side = |places: &i32| side(figure::round(size, *places)) == side(size);
            if tolerance > 0.0 && tolerance < 100.0 {
                places = (places..9).find(keeps_side).unwrap_or(9);
            }
        }
        let mut rounded = figure::round(size, places);
        if rounded == 0.0 && size > 0.0 {
            rounded = 10_f64.powi(-places);
            kind = Precision::Under;
        } else if is_points && rounded == 100.0 && kind == Precision::Rounded && size < 100.0 - 1e-9
        {
            kind = Precision::Nearly;
        }
        Self {
            number: figure::plain(rounded, places),
            kind,
            is_points,
        }
    }

    /// With no unit: `about 10`.
    pub fn bare(&self) -> String {
        format!("{}{}", self.hedge(), self.number)
    }

    /// `about 10 points`.
    pub fn whole(&self) -> String {
        match self.is_points {
            true => format!("{}{}", self.hedge(), figure::points(&self.number)),
            false => self.bare(),
        }
    }

    /// As the widest of several: `up to 10 points`.
    pub fn at_most(&self) -> String {
        format!("{}{}", self.up_to(), self.whole())
    }

    /// The same with no unit.
    pub fn bare_at_most(&self) -> String {
        format!("{}{}", self.up_to(), self.bare())
    }

    /// For a column of figures: `−1.9`.
    pub fn signed(&self, difference: f64) -> String {
        let sign = if difference < 0.0 { "−" } else { "+" };
        match self.kind {
            _ if self.number == "0" => "0".into(),
            Precision::Under => "≈0".into(),
            Precision::Rounded => format!("{sign}{}", self.number),
            Precision::About | Precision::Nearly => format!("≈{sign}{}", self.number),
        }
    }

    pub fn is_one(&self) -> bool {
        self.number == "1"
    }

    fn hedge(&self) -> &'static str {
        match self.kind {
            Precision::Rounded => "",
            Precision::About => "about ",
            Precision::Under => "less than ",
            Precision::Nearly => "nearly ",
        }
    }

    fn up_to(&self) -> &'static str {
        only_if(self.kind != Precision::Under, "up to ")
    }
}
