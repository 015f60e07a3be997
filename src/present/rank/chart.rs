//! The rules' means, overlaid by level.

use super::StandingsWriter;
use crate::metric::Figure;
use crate::present::chart::point;
use crate::present::place;
use crate::render::chart::{Chart, Curve, Curves, MOST_CURVES, Plot, Point};
use crate::rule::heading;
use crate::study::rank::Score;

/// Lines that stay within this share of the chart's height cannot be told apart.
const CROWDED: f64 = 0.08;

impl StandingsWriter<'_> {
    pub fn chart(&self) -> Chart {
        let metric = self.metric();
        let levels = &self.ranking.levels;
        let mut rules = self.ranking.in_order(self.by);
        let mut notes = Vec::new();
        if rules.len() > MOST_CURVES {
            notes.push(format!(
                "Of {} rules, only {MOST_CURVES} are drawn.",
                rules.len()
            ));
            rules.truncate(MOST_CURVES);
            if !rules.contains(&0) {
                rules[MOST_CURVES - 1] = 0;
            }
        }
        let is_relative = self.is_crowded();
        let curve = |rule: usize| {
            let points = (0..levels.len()).filter_map(|at| {
                let own = self.point(rule, at)?;
                Some(match is_relative {
                    true => minus(own, self.point(0, at)?, rule == 0),
                    false => own,
                })
            });
            Curve {
                name: match self.entrant(rule).variation {
                    Some(_) => heading(&self.name(rule)),
                    None => self.lexicon.label(rule),
                },
                points: points.collect(),
            }
        };
        let curves: Vec<Curve> = rules.into_iter().map(curve).collect();
        let mut points = curves.iter().flat_map(|curve| &curve.points);
        if points.any(|point| point.interval.is_some()) {
            notes.push("Bars show the 95% margins of simulated figures.".into());
        }
        let ticks = levels
            .iter()
            .map(|level| (*level as f64, level.to_string()));
        let panels = vec![Curves {
            title: String::new(),
            ticks: ticks.collect(),
            curves,
        }];
        let cells = self.ranking.cells();
        let others = (0..cells.axes.len()).filter(|&axis| axis != cells.level_axis());
        let others = place::extent(cells, others, &self.lexicon);
        let level = &self.lexicon.words.level;
        let top = (metric.is_chance() && !is_relative).then_some(100.0);
        let (title, unit) = match (is_relative, metric.is_chance()) {
            (false, _) => (self.words.title(), self.words.unit()),
            (true, is_chance) => (
                format!("{}, less that under {}", self.words.title(), self.name(0)),
                format!("Difference{}", if is_chance { " (points)" } else { "" }),
            ),
        };
        Chart {
            title: format!("{title}, by {level}"),
            subtitle: format!("Averaged {others}."),
            notes,
            x_title: heading(level),
            y_title: unit.clone(),
            unit,
            plot: match levels.len() {
                1 => Plot::Bars { top, panels },
                _ => Plot::Curves { top, panels },
            },
        }
    }

    /// At one of the ranking's levels.
    fn point(&self, rule: usize, at: usize) -> Option<Point> {
        let mean = &self.scores()[rule].by_level[at];
        point(self.ranking.levels[at] as f64, mean, self.metric())
    }

    /// Whether most of the other rules' lines would lie on top of the baseline's.
    fn is_crowded(&self) -> bool {
        let value = |mean: &Figure| mean.value().unwrap_or_default();
        let (base, others) = self.scores().split_at(1);
        let means = self.scores().iter().flat_map(|score| &score.by_level);
        let height = means.map(value).fold(0.0, f64::max);
        let is_near = |score: &&Score| {
            let mut means = score.by_level.iter().zip(&base[0].by_level);
            means.all(|(own, bases)| (value(own) - value(bases)).abs() < CROWDED * height)
        };
        self.ranking.has_baseline
            && self.ranking.levels.len() > 1
            && 2 * others.iter().filter(is_near).count() > others.len()
    }
}

/// The baseline less itself is 0, however it was estimated.
fn minus(own: Point, base: Point, is_base: bool) -> Point {
    let arm = |point: Point| {
        let (low, high) = point.interval?;
        Some((high - point.y).max(point.y - low))
    };
    let margin = [own, base].into_iter().filter_map(arm).reduce(f64::hypot);
    let y = own.y - base.y;
    Point {
        y,
        interval: margin
            .filter(|_| !is_base)
            .map(|margin| (y - margin, y + margin)),
        ..own
    }
}
