//! How the figures were made, and where to find them.

use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::{comparison, figure, legend, place};
use crate::render::document::{Block, Document, Rich, StyledText};
use crate::render::explorer::ReportSection;
use crate::report::names;
use crate::report::section::section;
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

    let meaning = |metric| {
        let words = MetricWords::of(metric, &lexicon);
        defined(words.heading(), &heading(&format!("{}.", words.meaning)))
    };
    let meanings = survey.compared.iter().map(meaning).collect();
    add_list(&mut document, "What is measured", meanings);

    let mut readings = Vec::new();
    for (index, rule) in brief.rules.iter().enumerate() {
        let parts = [
            legend::credit(rule),
            legend::how_it_is_read(rule, brief.cells, true),
        ];
        let small_print = Vec::from_iter(parts.into_iter().flatten()).join(" — ");
        if !small_print.is_empty() {
            readings.push(defined(heading(lexicon.name(index)), &small_print));
        }
    }
    add_list(&mut document, "How the rules were read", readings);
    add_list(
        &mut document,
        "The files",
        files(survey, &lexicon, has_page),
    );
    let seed = match brief.options.engine {
        Some(Engine::Exact) => String::new(),
        _ => format!(" (seed {})", brief.options.simulation.seed),
    };
    if !brief.command.is_empty() {
        document.paragraph(format!("To make it again: {}{seed}", brief.command));
    }
    section("method", document)
}

fn add_list(document: &mut Document, subheading: &str, items: Vec<Rich>) {
    if !items.is_empty() {
        document.blocks.push(Block::Subheading(subheading.into()));
        document.list(items);
    }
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
    let mut add = |name: &str, holds: &str| {
        let holds = StyledText::plain(format!(": {holds}."));
        files.push(Rich::from_iter([StyledText::link(name, name), holds]));
    };
    if has_page {
        add(names::PAGE, "these findings, and every figure to explore");
    }
    if has_page && cfg!(feature = "pdf") {
        add(names::PDF, "these findings, and a sheet for each rule");
    }
    for (rule, stem) in names::stems(survey.brief.rules).iter().enumerate() {
        let holds = format!("every figure under {}", lexicon.name(rule));
        add(&names::csv(stem), &holds);
    }
    if !survey.contrasts.is_empty() {
        add(&names::csv(names::VERDICTS), "a summary of each comparison");
        add(&names::csv(names::DIFFERENCES), "every gap in a chance");
    }
    if !survey.contrasts.is_empty() && has_page {
        let holds = "the chance of success under every rule, in one picture";
        add(&names::svg(names::SIDE_BY_SIDE), holds);
    }
    files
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
