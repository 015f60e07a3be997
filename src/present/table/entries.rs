//! What a table prints in each cell of a grid, under one rule.

use dashu_ratio::RBig;

use super::Request;
use crate::error::Result;
use crate::metric::{Figure, Metric};
use crate::present::{figure, legend, target};
use crate::rule::Rule;
use crate::study::cells::Cells;
use crate::study::check::{Target, targets};
use crate::study::options::{Engine, Options};
use crate::study::sweep::{Progress, Sweep, changing};
use crate::text::{capital, thousands};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Target,
    Percent,
    Fraction,
}

pub struct Entries<'a> {
    pub rule: &'a Rule,
    pub sweep: Sweep<'a>,
    /// The style that the rule allows.
    pub style: Style,
    /// For each metric, or just for the targets, the text of each cell.
    pub texts: Vec<Vec<String>>,
    pub changing: Vec<usize>,
    pub notes: Vec<String>,
    targets: Vec<Target>,
    /// The trials in each cell, if any is only simulated.
    pub trials: Option<u64>,
}

impl<'a> Entries<'a> {
    pub fn of(
        rule: &'a Rule,
        cells: &'a Cells,
        options: &Options,
        request: &Request,
        progress: Progress,
    ) -> Result<Self> {
        // Trying every face takes longer than solving a cell, so it is then the measure of progress.
        let (silent, tries_faces): (Progress, _) = (&|_| (), request.style != Style::Percent);
        let [solving, trying] = if tries_faces && !options.always_simulates() {
            [silent, progress]
        } else {
            [progress, silent]
        };
        let checks = if tries_faces {
            targets(rule, cells, trying)?
        } else {
            Vec::new()
        };
        let sweep = Sweep::run(rule, cells, options, solving)?;
        let mut notes = sweep.notes();
        let mut style = request.style;
        if style == Style::Target && checks.contains(&None) {
            notes.push(format!(
                "{}: no single roll decides success, so the table gives percentages.",
                rule.name
            ));
            style = Style::Percent;
        }
        let targets: Vec<Target> = checks
            .iter()
            .flatten()
            .copied()
            .filter(|_| style == Style::Target)
            .collect();
        if style == Style::Target {
            let (texts, changing) = (
                targets.iter().copied().map(target::cell).collect(),
                cells.changing(|a, b| targets[a] == targets[b]),
            );
            return Ok(Self {
                rule,
                sweep,
                style,
                texts: vec![texts],
                changing,
                notes,
                targets,
                trials: None,
            });
        }
        let text = |metric: &Metric, cell: usize| {
            let (figure, is_chance) = (sweep.figure(cell, metric), metric.is_chance());
            let die = checks
                .get(cell)
                .and_then(|&target| target?.die)
                .filter(|_| is_chance && metric.is_of_first_attempt());
            let unit = if is_chance && style == Style::Fraction {
                "%"
            } else {
                ""
            };
            let places = if is_chance {
                request.places
            } else {
                request.places.max(2)
            };
            fraction(figure, die).unwrap_or_else(|| figure::shown(figure, is_chance, places) + unit)
        };
        let texts = options
            .metrics
            .iter()
            .map(|metric| (0..cells.len()).map(|cell| text(metric, cell)).collect())
            .collect();
        let figures = (0..cells.len()).flat_map(|cell| &sweep.answer(cell).figures);
        let trials = figures
            .filter(|it| it.exact.is_none())
            .find_map(|it| Some(it.estimate.as_ref()?.trials));
        if let (Some(trials), Some(Engine::Simulate)) = (trials, options.engine) {
            notes.push(format!(
                "{}: the figures are simulated, with {} trials a cell.",
                rule.name,
                thousands(trials)
            ));
        }
        let changing = changing(&[&sweep], &options.metrics, options)?;
        Ok(Self {
            rule,
            sweep,
            style,
            texts,
            changing,
            notes,
            targets,
            trials,
        })
    }

    pub fn legend(&self, cells: &Cells) -> Vec<(String, String)> {
        let mut legend = Vec::new();
        if self.style == Style::Target {
            let roll = legend::spell(self.rule, cells, |speller| speller.about("roll"));
            legend.push((
                "Roll".into(),
                format!("{roll}. The table already counts everything else."),
            ));
            legend.extend(target::key(&self.targets, self.rule));
        } else {
            legend.extend(self.sweep.metrics.iter().map(|metric| {
                let unit = if metric.is_chance() && self.style == Style::Percent {
                    ", in percent"
                } else {
                    ""
                };
                let doubt = self.doubt(metric).unwrap_or_default();
                (
                    metric.name().into(),
                    format!("{}{unit}.{doubt}", capital(&metric.meaning())),
                )
            }));
        }
        legend.extend(legend::results(
            self.rule,
            cells,
            self.style == Style::Target,
        ));
        legend
    }

    /// How far off a metric's simulated figures may be.
    fn doubt(&self, metric: &Metric) -> Option<String> {
        let figures = self
            .sweep
            .range
            .clone()
            .map(|cell| self.sweep.figure(cell, metric));
        let estimates = figures
            .filter(|it| it.exact.is_none())
            .filter_map(|it| it.estimate.as_ref());
        let reach = estimates
            .map(|it| it.half_width() * figure::scale(metric))
            .reduce(f64::max)?;
        let (_, reach) = figure::outward(0.0, reach, figure::supported(reach));
        Some(format!(
            " Simulated: before rounding, each is within ±{reach}, 19 times in 20."
        ))
    }
}

/// `4-in-6` where one die of these sides decides, and else in lowest terms.
fn fraction(figure: &Figure, die: Option<usize>) -> Option<String> {
    let fraction: &RBig = figure.exact.as_ref()?.fraction.as_ref()?;
    Some(
        match die.map(|sides| (fraction * RBig::from(sides), sides)) {
            Some((faces, sides)) if faces.denominator().is_one() => format!("{faces}-in-{sides}"),
            _ => fraction.to_string(),
        },
    )
}
