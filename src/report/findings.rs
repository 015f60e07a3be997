//! What any report says: the answer, each comparison, and how the figures were made.

use super::Work;
use crate::error::Result;
use crate::metric::Metric;
use crate::notes;
use crate::present::comparison;
use crate::present::lexicon::Lexicon;
use crate::present::{figure, legend};
use crate::render::document::Document;
use crate::study::contrast::{Contrast, Finding};
use crate::study::cross_check::{CrossCheck, FALSE_ALARM};
use crate::study::options::{Engine, Options};

use crate::text::{counted, listed, thousands};

/// Whether the first two rules are close, in plain words.
pub fn answer(work: &Work) -> Result<Document> {
    let Some(pair) = work.pairs.first() else {
        let mut document = Document::titled(format!("The odds under {}", work.brief.rules[0].name));
        document.paragraph(format!(
            "This report works out {}. Give it a second rule for a comparison.",
            work.brief.cells.extent()
        ));
        return Ok(document);
    };
    let findings = Metric::STANDARD
        .iter()
        .filter(|it| it.is_chance())
        .map(|metric| Finding::new(pair, metric, &work.options, work.progress));
    let findings = findings.collect::<Result<Vec<_>>>()?;
    let lexicon = Lexicon::of_pair(pair);
    let title = format!("Is {} close to {}?", lexicon.name(0), lexicon.name(1));
    let mut document = Document::titled(title);
    let mut sentences = comparison::answer(&findings, &lexicon);
    sentences.extend(comparison::caveats::hidden_turn(pair));
    document.paragraph(sentences.join(" "));
    Ok(document)
}

pub fn comparisons(document: &mut Document, work: &Work) -> Result<()> {
    for pair in &work.pairs {
        let contrast = Contrast::of(pair, &work.shared_metrics(), &work.options, work.progress)?;
        document.heading(format!(
            "{} against {}, over the whole grid",
            pair.other.rule.name, pair.base.rule.name
        ));
        comparison::describe(document, &contrast);
        document.list(pair.sweeps().map(notes::of_sweep).concat());
    }
    Ok(())
}

impl Work<'_> {
    /// Those that were asked for and that every rule has, or else the standard ones.
    pub fn shared_metrics(&self) -> Vec<Metric> {
        let is_shared = |metric: &&Metric| {
            self.brief
                .rules
                .iter()
                .all(|rule| rule.metrics().contains(metric))
        };
        let shared: Vec<Metric> = self
            .brief
            .options
            .metrics
            .iter()
            .filter(is_shared)
            .cloned()
            .collect();
        if shared.is_empty() {
            Metric::STANDARD.into()
        } else {
            shared
        }
    }
}

pub fn agreement(check: &CrossCheck, options: &Options) -> String {
    if check.checked == 0 {
        return "No figure came from both engines, so they did not check each other.".into();
    }
    let verdict = match check.disagreements.len() {
        0 => "The two engines agree".into(),
        figures => format!(
            "THE ENGINES DISAGREE on {}, by more than chance explains. Do not rely on this report",
            counted(figures, "figure")
        ),
    };
    let share = figure::plain(
        check.covered as f64 / check.uncertain.max(1) as f64 * 100.0,
        1,
    );
    let [checked, trials, covered, uncertain] = [
        check.checked,
        options.simulation.trials as usize,
        check.covered,
        check.uncertain,
    ]
    .map(thousands);
    format!(
        "{verdict}. {checked} figures were solved exactly and also simulated with {trials} trials. Of the {uncertain} that \
         the dice have a say in, {covered} ({share}%) have the exact value inside their 95% interval."
    )
}

pub fn method(document: &mut Document, work: &Work, check: &CrossCheck) {
    const SHOWN: usize = 20;
    let (brief, options) = (work.brief, &work.options);
    document.heading("How this was worked out");
    let seed = if options.engine == Some(Engine::Exact) {
        String::new()
    } else {
        format!(" The seed is {}.", options.simulation.seed)
    };
    let (cells, extent) = (counted(brief.cells.len(), "cell"), brief.cells.extent());
    document.paragraph(format!(
        "The grid has {cells}: {extent}. Made with: {}.{seed}",
        brief.command
    ));
    let risk = format!(
        "Sound engines would be found to disagree in at most one report in {}.",
        thousands(1.0 / FALSE_ALARM)
    );
    document.paragraph(format!(
        "{} {}",
        agreement(check, options),
        if check.checked > 0 { &risk } else { "" }
    ));
    document.list(
        check
            .disagreements
            .iter()
            .take(SHOWN)
            .map(comparison::disagreement)
            .collect(),
    );
    document.paragraph(
        "A gap is the difference between two rules in one cell. The roll matters in a cell unless the result is certain \
         under both rules or impossible under both. A verdict from trials alone is equivalent only if every cell's \
         interval lies within the tolerance, at 95% for all cells at once.",
    );
    let metrics = options
        .metrics
        .iter()
        .map(|metric| format!("{}: the {}.", metric.name(), metric.meaning()));
    document.list(metrics.collect());
    let rules = brief.rules.iter().map(|rule| {
        format!(
            "{}, {}. {}",
            rule.name,
            rule.title,
            legend::small_print(rule, brief.cells).join(" — ")
        )
    });
    document.list(rules.collect());
    let files = listed(brief.stems().iter().map(|stem| format!("{stem}.csv")));
    let compared = if work.pairs.is_empty() {
        ""
    } else {
        " equivalence.csv has the verdicts, and differences.csv each cell's gap in each chance."
    };
    document.paragraph(format!("Every figure is in {files}.{compared}"));
}
