//! How two rules differ, in a paragraph and a few small tables.

use super::figure::{self, scale};
use super::{asterisks, milestones};
use crate::metric::Metric;
use crate::render::document::Document;
use crate::study::cells::Cells;
use crate::study::compare::{Pair, Verdict};
use crate::study::contrast::{Contrast, Finding};
use crate::study::cross_check::Disagreement;
use crate::study::sweep::Sweep;
use crate::text::{counted, listed, thousands};

impl Finding {
    pub fn names(&self) -> [&str; 2] {
        self.pair.sweeps().map(|sweep| sweep.rule.name())
    }

    /// In points for a chance. The worst gap, if it is near the tolerance, shows which side of it it is on.
    pub fn size(&self, gap: f64) -> String {
        let is_near = gap == self.gaps.max && (gap - self.pair.tolerance).abs() < 0.005;
        let places = match (self.metric.is_chance(), self.gaps.margin) {
            (is_chance, Some(margin)) => {
                figure::supported(margin * scale(&self.metric)).min(if is_chance { 1 } else { 2 })
            }
            (true, None) if is_near => {
                figure::supported((gap - self.pair.tolerance).abs() * 100.0).clamp(3, 9)
            }
            (true, None) => 1,
            (false, None) => 2,
        };
        let size = figure::size(gap * scale(&self.metric), places);
        if self.gaps.is_exact || size.starts_with('<') {
            size
        } else {
            format!("≈{size}")
        }
    }

    pub fn with_unit(&self, gap: f64) -> String {
        match (self.size(gap), self.metric.is_chance()) {
            (one, true) if one == "1" => "1 point".into(),
            (size, true) => format!("{size} points"),
            (size, false) => size,
        }
    }

    pub fn tolerance(&self) -> String {
        let points = figure::plain(self.pair.tolerance * 100.0, 9);
        format!("{points} point{}", if points == "1" { "" } else { "s" })
    }

    pub fn place(&self, cell: usize) -> String {
        match self
            .pair
            .base
            .cells
            .describe(cell, self.changing.iter().copied())
        {
            anywhere if anywhere.is_empty() => "every cell".into(),
            place => place,
        }
    }

    pub fn figures(&self, cell: usize) -> [String; 2] {
        let places = if self.metric.is_chance() { 1 } else { 2 };
        self.pair
            .figures(cell, &self.metric)
            .map(|it| figure::with_unit(it, &self.metric, places))
    }

    /// Which rule is ever ahead, and by how much.
    pub fn leaders(&self) -> String {
        let sides = self
            .gaps
            .sides
            .iter()
            .zip(self.names())
            .filter(|(side, _)| side.ahead > 0);
        let leaders: Vec<_> = sides
            .map(|(side, name)| format!("{name} by {}", self.size(side.lead)))
            .collect();
        if leaders.is_empty() {
            "neither".into()
        } else {
            leaders.join("; ")
        }
    }

    pub fn verdict(&self) -> String {
        let ([base, other], metric, tolerance) =
            (self.names(), self.metric.name(), self.tolerance());
        match self.gaps.verdict {
            Some(Verdict::Identical) => format!("{other} and {base} are identical in {metric}."),
            Some(Verdict::Equivalent) => {
                format!(
                    "{other} is equivalent to {base} in {metric}: every cell is within {tolerance}."
                )
            }
            Some(Verdict::Different) => {
                format!(
                    "{other} is different from {base} in {metric}: not every cell is within {tolerance}."
                )
            }
            Some(Verdict::Undecided) => format!(
                "It is undecided whether {other} is within {tolerance} of {base} in {metric}: more trials may tell."
            ),
            None if self.gaps.worst.is_empty() => {
                format!("{other} and {base} show no gap in {metric}.")
            }
            None => format!(
                "{other} and {base} differ in {metric}, the {}.",
                self.metric.meaning()
            ),
        }
    }

    /// Such as ` (at any one HD)`.
    fn counted_once(&self) -> String {
        let cells = &self.pair.base.cells;
        let idle = (0..cells.axes.len())
            .filter(|axis| cells.axes[*axis].len() > 1 && !self.changing.contains(axis));
        match self.gaps.cells < cells.len() && idle.clone().next().is_some() {
            true => format!(
                " (at any one {})",
                listed(idle.map(|axis| cells.axes[axis].title()))
            ),
            false => String::new(),
        }
    }

    /// By how much, where, and who gains.
    pub fn details(&self) -> Vec<String> {
        let (gaps, names @ [base, other]) = (&self.gaps, self.names());
        let Some(&worst) = gaps.worst.first() else {
            return Vec::new();
        };
        let [of_base, of_other] = self.figures(worst);
        let (widest, place) = (self.with_unit(gaps.max), self.place(worst));
        let mut sentences = vec![format!(
            "The widest gap is {widest}, at {place}: {of_base} under {base} and {of_other} under {other}."
        )];
        if self.metric.is_chance() && gaps.is_exact {
            let (beyond, cells, tolerance) = (
                thousands(gaps.beyond),
                counted(gaps.cells, "cell"),
                self.tolerance(),
            );
            let exactly =
                Some(gaps.at_tolerance).filter(|&cells| cells > 0 && self.pair.tolerance > 0.0);
            let exactly = exactly
                .map(|cells| format!(", and in {} it is exactly that", thousands(cells)))
                .unwrap_or_default();
            sentences.push(format!(
                "The gap is more than {tolerance} in {beyond} of {cells}{}{exactly}.",
                self.counted_once()
            ));
        }
        let mean = format!("The mean gap is {}", self.with_unit(gaps.mean));
        sentences.push(match gaps.contested {
            all if all == gaps.cells => format!("{mean}."),
            some => format!(
                "{mean}, but {} over the {} where the roll matters.",
                self.size(gaps.contested_mean),
                counted(some, "cell")
            ),
        });
        if let Some(margin) = gaps.margin {
            let margin = figure::outward(
                0.0,
                margin * scale(&self.metric),
                figure::supported(margin * scale(&self.metric)),
            )
            .1;
            sentences.push(format!(
                "These figures are simulated, and chance alone can make a gap of {margin} or a little more."
            ));
            return sentences;
        }
        let is_kindness = self.metric != Metric::Attempts;
        let gains = gaps.sides.iter().zip(names).map(|(side, name)| {
            match (side.ahead, if is_kindness { "kinder" } else { "higher" }) {
                (0, ahead) => format!("{name} is never the {ahead}"),
                (cells, ahead) => format!(
                    "{name} is the {ahead} in {}, by up to {}",
                    counted(cells, "cell"),
                    self.with_unit(side.lead)
                ),
            }
        });
        sentences.push(gains.collect::<Vec<_>>().join("; ") + ".");
        for (side, (name, allows)) in gaps
            .sides
            .iter()
            .zip([(base, other), (other, base)])
            .filter(|(it, _)| it.impossible > 0)
        {
            sentences.push(format!(
                "In {}, {name} makes impossible what {allows} allows.",
                counted(side.impossible, "cell")
            ));
        }
        sentences
    }

    /// The few widest gaps, leaving out cells that only repeat others.
    pub fn worst_cells(&self, document: &mut Document) {
        const SHOWN: usize = 5;
        let cells = &self.pair.base.cells;
        let is_distinct = |cell: &&usize| {
            (0..cells.axes.len())
                .all(|it| self.changing.contains(&it) || cells.along(it, **cell) == 0)
        };
        let rows = self
            .gaps
            .worst
            .iter()
            .filter(is_distinct)
            .take(SHOWN)
            .map(|&cell| {
                let gap = self
                    .pair
                    .difference(cell, &self.metric)
                    .unwrap_or_default()
                    .abs();
                [self.place(cell)]
                    .into_iter()
                    .chain(self.figures(cell))
                    .chain([self.size(gap)])
                    .collect()
            });
        let ([base, other], rows) = (self.names(), rows.collect::<Vec<_>>());
        if !rows.is_empty() {
            document.table(
                format!("The worst cells in {}", self.metric.name()),
                &["Cell", base, other, "Gap"],
                1,
                rows,
            );
        }
    }
}

/// A row for each finding, under its label.
pub fn summary<'a>(
    document: &mut Document,
    heading: &str,
    findings: impl IntoIterator<Item = (&'a str, &'a Finding)>,
) {
    let (mut rows, mut tolerance) = (Vec::new(), String::new());
    for (label, finding) in findings {
        let gaps = &finding.gaps;
        let verdict = match (gaps.verdict, gaps.simulated_verdict) {
            (Some(verdict), Some(simulated)) if gaps.is_exact => {
                format!("{} ({})", verdict.name(), simulated.name())
            }
            (verdict, _) => verdict.map_or("", Verdict::name).into(),
        };
        let beyond = gaps
            .verdict
            .filter(|_| gaps.is_exact)
            .map(|_| format!("{} of {}", thousands(gaps.beyond), thousands(gaps.cells)));
        let sizes = [gaps.max, gaps.mean].map(|gap| finding.size(gap));
        rows.push(
            [
                [label.into(), verdict, finding.leaders()].as_slice(),
                &sizes,
                &[beyond.unwrap_or_default()],
            ]
            .concat(),
        );
        tolerance = finding.tolerance();
    }
    let has_both = rows.iter().any(|row| row[1].contains('('));
    let verdict = if has_both {
        "Verdict (by trials alone)"
    } else {
        "Verdict"
    };
    let header = [
        heading,
        verdict,
        "Ahead, at most",
        "Worst gap",
        "Mean gap",
        "Cells beyond",
    ];
    document.table(
        format!("Gaps in chances are in percentage points; the tolerance is {tolerance}"),
        &header,
        3,
        rows,
    );
}

pub fn document(contrasts: &[Contrast], cells: &Cells, notes: Vec<String>) -> Document {
    let mut document = Document::default();
    for contrast in contrasts {
        let [base, other] = contrast.pair.sweeps().map(|sweep| sweep.rule.name());
        document.heading(format!("{other} against {base}"));
        describe(&mut document, contrast);
    }
    document.paragraph(format!("The grid: {}.", cells.extent()));
    document.list(notes);
    document
}

/// The findings of one pair. The first leads.
pub fn describe(document: &mut Document, contrast: &Contrast) {
    let findings = &contrast.findings;
    let lead = &findings[0];
    let notes = turn_note(&lead.pair)
        .into_iter()
        .chain(attempts_note(&lead.pair))
        .collect();
    document.paragraph(
        [vec![lead.verdict()], lead.details(), notes]
            .concat()
            .join(" "),
    );
    summary(
        document,
        "Metric",
        findings.iter().map(|it| (it.metric.name(), it)),
    );
    lead.worst_cells(document);
    milestones::add(document, contrast);
    if let Some(adjusted) = &contrast.asterisks {
        asterisks::add(document, &contrast.pair, adjusted);
    }
}

fn attempts_note(pair: &Pair) -> Option<String> {
    let allowed = |sweep: &Sweep| {
        let limits = || sweep.range.clone().map(|cell| sweep.at(cell).limit);
        let outcomes = sweep
            .rule
            .outcomes
            .iter()
            .filter(|outcome| outcome.ends.is_some());
        let ends = outcomes
            .map(|outcome| format!("“{}”", outcome.name))
            .collect::<Vec<_>>()
            .join(" or ");
        let until = if ends.is_empty() {
            ends
        } else {
            format!(" until the outcome is {ends}")
        };
        match (limits().min().flatten(), limits().max().flatten()) {
            (Some(1), Some(1)) => "one attempt".into(),
            (Some(least), Some(most)) if least == most => format!("up to {most} attempts{until}"),
            (Some(least), Some(most)) => format!("from {least} to {most} attempts{until}"),
            _ if until.is_empty() => "attempts while any creature can still be targeted".into(),
            _ => format!("attempts{until}"),
        }
    };
    let [base, other] = pair.sweeps();
    let may_end = |sweep: &Sweep| {
        sweep
            .rule
            .outcomes
            .iter()
            .any(|outcome| outcome.ends.is_some())
    };
    let same_limits = base
        .range
        .clone()
        .all(|cell| base.at(cell).limit == other.at(cell).limit);
    let differ =
        !same_limits || (may_end(base) != may_end(other) && allowed(base) != allowed(other));
    differ.then(|| {
        let [base, other] = [base, other].map(|sweep| format!("{} allows {}", sweep.rule.name, allowed(sweep)));
        format!("The rules allow different numbers of attempts, which bears on whole encounters: {base}, and {other}.")
    })
}

pub fn turn_note(pair: &Pair) -> Option<String> {
    let is_hidden = pair.base.ignores_own_turn() || pair.other.ignores_own_turn();
    (is_hidden && pair.base.rule.turn_formula() != pair.other.rule.turn_formula()).then(|| {
        "But this compares them at equal Turn numbers, and their formulas for the Turn number differ. \
         To compare them for equal creatures, choose Hit Dice and no Turn numbers."
            .into()
    })
}

pub fn disagreement(disagreement: &Disagreement) -> String {
    let Disagreement {
        rule,
        place,
        metric,
        exact,
        estimate,
    } = disagreement;
    format!(
        "{rule} at {place}: {} is {exact}, but the trials gave {estimate}",
        metric.name()
    )
}
