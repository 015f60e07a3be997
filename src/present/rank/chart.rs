//! The rules' means, overlaid by level.

use super::StandingsWriter;
use crate::present::chart::point;
use crate::present::place;
use crate::render::chart::{Chart, Curve, Curves, MOST_CURVES, Plot};
use crate::rule::heading;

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
        let curve = |rule: usize| {
            let means = levels.iter().zip(&self.scores()[rule].by_level);
            let points = means.filter_map(|(&level, mean)| point(level as f64, mean, metric));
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
        let top = metric.is_chance().then_some(100.0);
        Chart {
            title: format!("{}, by {level}", self.words.title()),
            subtitle: format!("Averaged {others}."),
            notes,
            x_title: heading(level),
            y_title: self.words.unit(),
            unit: self.words.unit(),
            plot: match levels.len() {
                1 => Plot::Bars { top, panels },
                _ => Plot::Curves { top, panels },
            },
        }
    }
}
