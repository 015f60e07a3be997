//! The answers to the questions that the house rules' sources raise.

use std::slice::from_ref;

use super::section::{picture, section};
use crate::present::comparison::size::points;
use crate::present::lexicon::Lexicon;
use crate::present::{asterisks, chart, figure, place};
use crate::render::chart::{Chart, HeatMap, Plot, Scale, Tile};
use crate::render::document::Document;
use crate::render::explorer::ReportSection;
use crate::report::names;
use crate::report::survey::house_questions::{Book, GroupChoice, GroupSizes, SmallDice};
use crate::study::axis::AxisName;
use crate::study::fit::Candidate;
use crate::text::with_article;

pub fn book(Book(asterisks): &Book) -> ReportSection {
    let lexicon = Lexicon::of_sweeps([&asterisks.formula, &asterisks.book]);
    let cells = &asterisks.book.cells;
    let levels = place::extent(cells, [cells.level_axis()], &lexicon);
    let needs = || {
        asterisks
            .adjustments
            .iter()
            .map(|adjustment| adjustment.needed.as_ref())
    };
    let answer = if needs().all(|needed| needed.is_some_and(|needed| needed.destroy_matches)) {
        "Yes, once the asterisks are adjusted"
    } else if needs().all(|needed| needed.is_some()) {
        "For success, yes, once the asterisks are adjusted; for destruction, no"
    } else {
        "Not for every creature"
    };
    let mut document = Document::titled("Does the d20 give the book's results?");
    document.paragraph(format!(
        "{answer}. The d20 comes from the ACKS turning table, and counts the asterisks that mark a \
         creature's special abilities. Here the two meet the classic undead, {levels}."
    ));
    asterisks::add(&mut document, asterisks);
    section("book", document)
}

pub fn small_dice(dice: &SmallDice) -> ReportSection {
    const SIDES: usize = 0;
    const BONUS: usize = 1;
    let variants = &dice.search.variants;
    let die = |candidate: &Candidate| format!("d{}", variants.label(SIDES, candidate.variant));
    let variant = |candidate: &Candidate| {
        let bonus = variants.axes[BONUS].number(variants.along(BONUS, candidate.variant));
        let die = with_article(&die(candidate));
        match bonus.map_or(0, |bonus| bonus.to_integer()) {
            0 => format!("{die} with no bonus"),
            bonus => format!("{die} at {}", figure::signed(bonus as f64, 0)),
        }
    };
    let gap = |candidate: &Candidate| figure::size(candidate.max_gap * 100.0, 1);
    let best = &dice.candidates[0];
    let mut text = format!(
        "{}. The closest is {}, whose chance of success is never more than {} from the d20's.",
        if die(best) == "d6" { "No" } else { "Yes" },
        variant(best),
        points(&gap(best)),
    );
    if let Some(next) = dice.candidates.iter().find(|other| die(other) != die(best)) {
        text += &format!(
            " The best that another die can do is {}, by {}.",
            gap(next),
            variant(next)
        );
    }

    let mut in_order: Vec<&Candidate> = dice.candidates.iter().collect();
    in_order.sort_by_key(|candidate| candidate.variant);
    let tile = |candidate: &&Candidate| {
        Some(Tile {
            value: candidate.max_gap * 100.0,
            label: gap(candidate),
            margin: None,
            marked: candidate.variant == best.variant,
        })
    };
    let rows = in_order.chunks(variants.axes[BONUS].len());
    let panels = vec![HeatMap {
        title: String::new(),
        columns: place::labels(&variants.axes[BONUS]),
        rows: rows.clone().map(|row| die(row[0])).collect(),
        tiles: rows.map(|row| row.iter().map(tile).collect()).collect(),
    }];
    let varying = (0..dice.cells.axes.len()).filter(|&axis| dice.cells.axes[axis].len() > 1);
    let grid = place::extent(&dice.cells, varying, &Lexicon::new([&dice.search.rule]));
    let chart = Chart {
        title: "How far each small die is from the d20".into(),
        subtitle: format!("The widest gap in the chance of success, {grid}."),
        notes: vec!["Lower is closer. The closest is outlined.".into()],
        x_title: "Bonus on the roll".into(),
        y_title: "Die".into(),
        unit: "Widest gap (points)".into(),
        plot: Plot::Heat {
            scale: Scale::Rising(chart::widest(&panels)),
            panels,
        },
    };
    let mut document = Document::titled("Would another small die match the d20 better?");
    document.paragraph(text);
    document.blocks.push(picture(names::SMALL_DIE, chart));
    section("small-die", document)
}

pub fn group_sizes(sizes: &GroupSizes) -> ReportSection {
    let GroupSizes {
        sweep,
        layout,
        choices,
    } = sizes;
    let cells = &layout.cells;
    let lexicon = Lexicon::of_sweeps([sweep]);
    let metric = &GroupSizes::METRIC;
    let rounds = |choice: &GroupChoice| cells.label(layout.rows, choice.best);
    let group = |choice: &GroupChoice| cells.label(layout.columns, choice.best);
    let removed = |cell| figure::shown(sweep.figure(cell, metric), false, 1);
    let label = |name: AxisName| {
        cells
            .axis(&name)
            .map(|axis| cells.label(axis, 0))
            .unwrap_or_default()
    };
    let level = label(AxisName::Level);
    let foes = format!(
        "{} {} undead",
        label(AxisName::Count),
        label(AxisName::of("tier"))
    );
    let typical = &choices[(choices.len() - 1) / 2];

    let mut document =
        Document::titled("Under the percentile rule, how many should a priest target?");
    document.paragraph(format!(
        "At level {level}, with {} rounds to face {foes}, target {} at a time: that turns or destroys \
         {} on average, against {} for targeting them all at once. Those that are targeted and stay \
         cannot be targeted again, so the best number depends on the rounds to hand.",
        rounds(typical),
        group(typical),
        removed(typical.best),
        removed(typical.all_at_once),
    ));
    let row = |choice: &GroupChoice| {
        vec![
            rounds(choice),
            group(choice),
            removed(choice.best),
            removed(choice.all_at_once),
        ]
    };
    document.table(
        format!(
            "How many of the {foes} are {}, on average",
            lexicon.removed()
        ),
        &["Rounds", "Best to target", "That way", "All at once"],
        1,
        choices.iter().map(row).collect(),
    );
    let chart = Chart {
        title: "How many to target under the percentile rule".into(),
        subtitle: format!(
            "The average number {}, at level {level} against {foes}.",
            lexicon.removed()
        ),
        x_title: "Number targeted in each attempt".into(),
        ..chart::curves(from_ref(sweep), metric, layout, true)
    };
    document.blocks.push(picture(names::GROUP_SIZE, chart));
    section("group-size", document)
}
