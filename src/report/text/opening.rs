//! The report's first screen, for a reader who knows nothing of it.

use super::{MOST_IN_FULL, method};
use crate::metric::{Figure, Metric};
use crate::present::comparison::{self, caveats};
use crate::present::legend::led_by;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::rank::{Entrant, StandingsWriter};
use crate::present::{figure, place};
use crate::render::document::{Block, Document, Rich, StyledText};
use crate::report::survey::Survey;
use crate::rule::heading;
use crate::study::contrast::most_important;
use crate::study::rank::ordering_metric;
use crate::study::sweep::Sweep;
use crate::text::{joined, listed, with_article};

pub fn title(survey: &Survey) -> String {
    let lexicon = Lexicon::of_sweeps(&survey.sweeps);
    match survey.sweeps.len() {
        1 => format!("Turning undead: the odds under {}", lexicon.name(0)),
        2..=3 => format!("Turning undead: {} compared", lexicon.all()),
        rules => format!("Turning undead: {rules} rules compared"),
    }
}

pub fn blocks(survey: &Survey) -> Vec<Block> {
    let lexicon = Lexicon::of_sweeps(&survey.sweeps);
    let mut document = Document::default();
    document.paragraph(what_turning_is(survey, &lexicon));
    let line = |(rule, sweep): (usize, &Sweep)| {
        let summary = sweep.rule.describe_within(sweep.cells.scope()).summary();
        led_by(&(heading(lexicon.name(rule)) + "."), &summary)
    };
    // Among many rules, the standings say what each variant of the first changes.
    let first = &survey.sweeps[0].rule;
    let needs_line = |(rule, sweep): &(usize, &Sweep)| {
        *rule == 0
            || survey.sweeps.len() <= MOST_IN_FULL
            || sweep.rule.changes_from(first).is_none()
    };
    let rules = survey.sweeps.iter().enumerate().filter(needs_line);
    document.list(rules.map(line).collect());
    answers(&mut document, survey);
    document.blocks
}

/// For the terminal.
pub fn summary(survey: &Survey) -> Document {
    let mut document = Document::titled(title(survey));
    answers(&mut document, survey);
    document.paragraph(method::agreement(survey));
    document
}

fn what_turning_is(survey: &Survey, lexicon: &Lexicon) -> String {
    let words = &lexicon.words;
    let reads_turn = |sweep: &Sweep| sweep.range.clone().any(|cell| sweep.at(cell).reads_turn);
    let mut text = format!(
        "In many fantasy games, {} can try to turn undead: to drive them off, or even destroy them.",
        with_article(&words.priest),
    );
    if survey.sweeps.iter().any(reads_turn) {
        text += &format!(
            " It is a contest between the {}'s {} and the {}'s {}, which measures its strength.",
            words.priest, words.level, words.creature, words.turn,
        );
    }
    text
}

/// Any standings, and then, among a few rules, the first pair's answer in bold and the others'.
fn answers(document: &mut Document, survey: &Survey) {
    let bold = |text| Rich::from_iter([StyledText::bold(text)]);
    let Some((first, others)) = survey.contrasts.split_first() else {
        return document.paragraph(bold(alone(&survey.sweeps[0])));
    };
    if let Some(ranking) = &survey.ranking {
        let by = ordering_metric(&ranking.metrics, survey.brief.has_chosen_metrics);
        let entrants = Entrant::each_of(ranking);
        let standings = StandingsWriter::new(ranking, &entrants, &by).standings();
        document.paragraph(standings.conclusion);
        document.blocks.push(Block::Table(standings.table));
        document.blocks.extend(standings.remarks);
    }
    if survey.sweeps.len() > MOST_IN_FULL {
        return;
    }
    let caveat = caveats::hidden_turn(&first.pair).unwrap_or_default();
    document.paragraph(bold(joined([&comparison::verdict(first), &caveat], " ")));
    let mut rest = Vec::from_iter(comparison::instance(first));
    let contrasts = survey.contrasts.iter();
    let mut leads = contrasts.filter_map(|it| most_important(&it.findings));
    if leads.any(|lead| lead.metric.is_chance()) {
        rest.push("(Gaps are in percentage points: 5 make one face of a d20.)".into());
    }

    if !rest.is_empty() {
        document.paragraph(rest.join(" "));
    }
    for other in others {
        document.paragraph(comparison::in_brief(other));
    }
}

/// The range of one rule's chance of success.
fn alone(sweep: &Sweep) -> String {
    let lexicon = Lexicon::of_sweeps([sweep]);
    let metric = &Metric::Success;
    let mut chances = Vec::from_iter(sweep.figures(metric));
    let value = |chance: &Figure| chance.value().unwrap_or_default();
    chances.sort_by(|one, other| value(one).total_cmp(&value(other)));
    let mut ends = vec![chances[0], chances[chances.len() - 1]];
    ends.dedup_by(|one, other| one.equals(other) || one.value() == other.value());
    let between = if ends.len() > 1 { "between " } else { "" };
    let ends = listed(ends.iter().map(|end| figure::briefly(end, metric, 0)));
    let grid = place::whole_grid(&sweep.cells, &lexicon);
    let noun = MetricWords::of(metric, &lexicon).noun;
    heading(&format!("{grid}, the {noun} is {between}{ends}."))
}
