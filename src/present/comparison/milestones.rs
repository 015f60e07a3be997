//! The levels at which turning becomes possible, certain, and certain to destroy.

use crate::metric::{Figure, Metric};
use crate::present::builder::TableBuilder;
use crate::present::figure::DASH;
use crate::present::lexicon::Lexicon;
use crate::render::document::Document;
use crate::rule::heading;
use crate::study::contrast::Contrast;
use crate::study::sweep::Sweep;

const MOST_ROWS: usize = 50;

struct Milestone {
    heading: &'static str,
    metric: Metric,
    is_reached: fn(&Figure) -> bool,
}

const MILESTONES: [Milestone; 3] = [
    Milestone {
        heading: "To have a chance",
        metric: Metric::Success,
        is_reached: Figure::is_possible,
    },
    Milestone {
        heading: "To be sure",
        metric: Metric::Success,
        is_reached: Figure::is_certain,
    },
    Milestone {
        heading: "To be sure to destroy",
        metric: Metric::Destroy,
        is_reached: Figure::is_certain,
    },
];

/// Adds the milestones that the rules reach at different levels. Trials cannot show certainty, so
/// without exact figures there are none.
pub fn add(document: &mut Document, contrast: &Contrast) {
    let sweeps = contrast.pair.sweeps();
    let cells = &sweeps[0].cells;
    let level = cells.level_axis();
    let is_exact = |sweep: &&Sweep| sweep.figures(&Metric::Success).all(|it| it.exact.is_some());
    let mut axes = contrast.changing.clone();
    axes.retain(|&axis| axis != level);
    let mut starts = cells.across(&axes);
    if cells.axes[level].len() == 1 || starts.len() > MOST_ROWS || !sweeps.iter().all(is_exact) {
        return;
    }
    let needed = |milestone: &Milestone, start| sweeps.map(|sweep| milestone.level(sweep, start));
    let differs = |milestone: &Milestone, start| {
        let [base, other] = needed(milestone, start);
        base != other
    };
    starts.retain(|&start| MILESTONES.iter().any(|it| differs(it, start)));

    let lexicon = Lexicon::of_pair(&contrast.pair);
    let mut table = TableBuilder::new(&starts);
    table.places(cells, &axes, &lexicon, |&start| start);
    for milestone in &MILESTONES {
        if starts.iter().any(|&start| differs(milestone, start)) {
            table.figures(milestone.heading, |&start| {
                needed(milestone, start).join(" / ")
            });
        }
    }
    let (level, base, other) = (&lexicon.words.level, lexicon.label(0), lexicon.label(1));
    let caption = format!("{level} needed ({base} / {other}), where it differs");
    table.add_to(document, &heading(&caption));
}

impl Milestone {
    /// The first level that reaches it, along the line of levels from `start`.
    fn level(&self, sweep: &Sweep, start: usize) -> String {
        let cells = &sweep.cells;
        let line = cells.line(cells.level_axis(), start);
        let level = |cell| cells.situation(cell).0.level;
        let reached = line.clone();
        let reached = reached.filter(|&cell| (self.is_reached)(sweep.figure(cell, &self.metric)));
        match reached.map(level).min() {
            Some(first) if first == 1 || line.map(level).any(|tried| tried == first - 1) => {
                first.to_string()
            }
            Some(first) => format!("≤{first}"),
            None => DASH.into(),
        }
    }
}
