//! What a table prints in each cell of a grid, under one rule.

use dashu_ratio::RBig;

use crate::metric::{Figure, Metric};
use crate::notes;
use crate::present::{figure, legend, target};
use crate::study::check::Target;
use crate::study::table::{Entries, Style};
use crate::text::{capital, thousands};

/// `places` are those of a percentage.
pub fn text(entries: &Entries, layer: usize, cell: usize, places: i32) -> String {
    let target = entries.targets.get(cell).copied().flatten();
    if let (Style::Target, Some(target)) = (entries.style, target) {
        return target::cell(target);
    }
    let metric = &entries.sweep.metrics[layer];
    let figure = entries.sweep.figure(cell, metric);
    let is_chance = metric.is_chance();
    let die = target
        .and_then(|target| target.die)
        .filter(|_| is_chance && metric.is_of_first_attempt());
    let unit = if is_chance && entries.style == Style::Fraction {
        "%"
    } else {
        ""
    };
    let places = if is_chance { places } else { places.max(2) };
    fraction(figure, die).unwrap_or_else(|| figure::shown(figure, is_chance, places) + unit)
}

/// `asked` is the style that the user wanted.
pub fn notes(entries: &Entries, asked: Style) -> Vec<String> {
    let name = &entries.sweep.rule.name;
    let mut notes = notes::of_sweep(&entries.sweep);
    if entries.style != asked {
        notes.push(format!(
            "{name}: no single roll decides success, so the table gives percentages."
        ));
    }
    if let Some(trials) = entries.trials() {
        notes.push(format!(
            "{name}: the figures are simulated, with {} trials a cell.",
            thousands(trials)
        ));
    }
    notes
}

pub fn legend(entries: &Entries) -> Vec<(String, String)> {
    let rule = &entries.sweep.rule;
    let cells = &entries.sweep.cells;
    let mut legend = Vec::new();
    if entries.style == Style::Target {
        let roll = legend::spell(rule, cells, |speller| speller.about("roll"));
        let targets: Vec<Target> = entries.targets.iter().flatten().copied().collect();
        legend.push((
            "Roll".into(),
            format!("{roll}. The table already counts everything else."),
        ));
        legend.extend(target::key(&targets, rule));
    } else {
        for metric in &entries.sweep.metrics {
            let unit = if metric.is_chance() && entries.style == Style::Percent {
                ", in percent"
            } else {
                ""
            };
            let doubt = doubt(entries, metric).unwrap_or_default();
            legend.push((
                metric.name().into(),
                format!("{}{unit}.{doubt}", capital(&metric.meaning())),
            ));
        }
    }
    legend.extend(legend::results(rule, cells, entries.style == Style::Target));
    legend
}

/// How far off a metric's simulated figures may be.
fn doubt(entries: &Entries, metric: &Metric) -> Option<String> {
    let sweep = &entries.sweep;
    let reach = sweep
        .range
        .clone()
        .map(|cell| sweep.figure(cell, metric))
        .filter(|figure| figure.exact.is_none())
        .filter_map(|figure| figure.estimate.as_ref())
        .map(|estimate| estimate.half_width() * figure::scale(metric))
        .reduce(f64::max)?;
    let (_, reach) = figure::outward(0.0, reach, figure::supported(reach));
    Some(format!(
        " Simulated: before rounding, each is within ±{reach}, 19 times in 20."
    ))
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
