//! How the figures were made, and where to find them.

use super::section::section;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::{comparison, figure, legend, place};
use crate::render::document::{Block, Document, Rich, StyledText};
use crate::render::explorer::ReportSection;
use crate::report::names;
use crate::report::survey::Survey;
use crate::rule::heading;
use crate::study::cross_check::FALSE_ALARM;
use crate::study::options::Engine;
use crate::text::{counted, thousands};

const MOST_DISAGREEMENTS: usize = 20;

pub fn tell(survey: &Survey, has_page: bool) -> ReportSection {
    let brief = survey.brief;
    let lexicon = Lexicon::of_sweeps(&survey.sweeps);
    let mut document = Document::titled("How this was worked out");
    document.paragraph(format!(
        "Each rule was worked out {}: {} in all. The roll matters in a matchup unless the result is \
         certain under both rules, or impossible under both.",
        place::whole_grid(brief.cells, &lexicon),
        counted(brief.cells.len(), "matchup"),
    ));
    document.paragraph([agreement(survey), coverage(survey)].join(" ").trim_end());
    let disagreements = survey.check.disagreements.iter().take(MOST_DISAGREEMENTS);
    document.list(disagreements.map(comparison::disagreement).collect());

    document
        .blocks
        .push(Block::Subheading("What is measured".into()));
    let meaning = |metric| {
        let words = MetricWords::of(metric, &lexicon);
        defined(words.heading(), &heading(&format!("{}.", words.meaning)))
    };
    document.list(survey.compared.iter().map(meaning).collect());

    document
        .blocks
        .push(Block::Subheading("How the rules were read".into()));
    let mut readings = Vec::new();
    for (index, rule) in brief.rules.iter().enumerate() {
        let small_print = legend::small_print(rule, brief.cells).join(" — ");
        if !small_print.is_empty() {
            readings.push(defined(heading(lexicon.name(index)), &small_print));
        }
    }
    if readings.is_empty() {
        document.blocks.pop();
    }
    document.list(readings);

    document.blocks.push(Block::Subheading("The files".into()));
    document.list(files(survey, &lexicon, has_page));
    let seed = match brief.options.engine {
        Some(Engine::Exact) => String::new(),
        _ => format!(" (seed {})", brief.options.simulation.seed),
    };
    if !brief.command.is_empty() {
        document.paragraph(format!("To make it again: {}{seed}", brief.command));
    }
    section("method", document)
}

/// Whether the two engines agree.
pub fn agreement(survey: &Survey) -> String {
    let check = &survey.check;
    let trials = thousands(survey.brief.options.simulation.trials);
    if check.checked == 0 {
        return match survey.brief.options.engine {
            Some(Engine::Exact) => {
                "The figures are exact. No dice were rolled to check them.".into()
            }
            _ => format!(
                "The figures come from {trials} trials each, with no exact figures to check them."
            ),
        };
    }
    let verdict = match check.disagreements.len() {
        0 => "The two engines agree".into(),
        figures => format!(
            "THE ENGINES DISAGREE on {}, by more than chance explains, so do not rely on this report",
            counted(figures, "figure")
        ),
    };
    let checked = counted(check.checked, "figure");
    format!(
        "{verdict}: {checked} were solved exactly, and checked by rolling {trials} trials of each."
    )
}

fn coverage(survey: &Survey) -> String {
    let check = &survey.check;
    if check.uncertain == 0 {
        return String::new();
    }
    format!(
        "Of the {} that the dice have a say in, {}% fall within the trials' 95% interval. A false \
         alarm would come in at most one report in {}.",
        thousands(check.uncertain),
        figure::plain(check.covered as f64 / check.uncertain as f64 * 100.0, 1),
        thousands(1.0 / FALSE_ALARM),
    )
}

fn files(survey: &Survey, lexicon: &Lexicon, has_page: bool) -> Vec<Rich> {
    let mut files = Vec::new();
    if has_page {
        files.push((
            names::PAGE.into(),
            "these findings, and every figure to explore".into(),
        ));
    }
    if has_page && cfg!(feature = "pdf") {
        files.push((
            names::PDF.into(),
            "these findings, and a sheet for each rule".into(),
        ));
    }
    for (rule, stem) in names::stems(survey.brief.rules).iter().enumerate() {
        files.push((
            names::csv(stem),
            format!("every figure under {}", lexicon.name(rule)),
        ));
    }
    if !survey.contrasts.is_empty() {
        files.push((
            names::csv(names::VERDICTS),
            "a summary of each comparison".into(),
        ));
        files.push((
            names::csv(names::DIFFERENCES),
            "every gap in a chance".into(),
        ));
    }
    if !survey.contrasts.is_empty() && has_page {
        files.push((
            names::svg(names::SIDE_BY_SIDE),
            "the chance of success under every rule, in one picture".into(),
        ));
    }
    let line = |(name, holds): (String, String)| {
        Rich::from_iter([
            StyledText::link(&name, &name),
            StyledText::plain(format!(": {holds}.")),
        ])
    };
    files.into_iter().map(line).collect()
}

/// A term in bold, and then some text whose web addresses are links.
fn defined(term: String, text: &str) -> Rich {
    let mut rich = Rich::from_iter([StyledText::bold(term + ".")]);
    for word in text.split(' ') {
        rich.push(StyledText::plain(" "));
        let address = word.trim_end_matches(['.', ',', ';', ')']);
        if address.starts_with("https://") || address.starts_with("http://") {
            rich.push(StyledText::link(address, address));
            rich.push(StyledText::plain(&word[address.len()..]));
        } else {
            rich.push(StyledText::plain(word));
        }
    }
    rich
}
