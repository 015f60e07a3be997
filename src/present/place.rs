//! Cells in words: `at level 3 against Ghoul`. A reader knows a cell as a matchup.

use std::ops::RangeInclusive;

use super::figure::grouped;
use super::lexicon::Lexicon;
use crate::rule::{Foe, Setting, heading};
use crate::study::axis::{Axis, AxisName, Points};
use crate::study::cells::Cells;
use crate::study::contrast::Patch;
use crate::study::region::{Region, is_run};
use crate::text::{counted, listed, thousands};

pub const MOST_LISTED: usize = 6;

impl Axis {
    /// In the terms of no one rule.
    pub fn title(&self) -> &str {
        match &self.name {
            AxisName::Creature => "Creature",
            AxisName::Level => "Level",
            AxisName::Turn => "Turn number",
            AxisName::Hd => "HD",
            AxisName::Specials => "Asterisks",
            AxisName::Count => "Creatures",
            AxisName::Rounds => "Rounds",
            AxisName::Fight => "Rounds of the fight",
            AxisName::Input(name) => name,
        }
    }
}

/// What heads an axis: `Turn number`.
pub fn title(axis: &Axis, lexicon: &Lexicon) -> String {
    heading(&noun(axis, lexicon))
}

/// The same in a sentence: `level`.
pub fn noun(axis: &Axis, lexicon: &Lexicon) -> String {
    let words = &lexicon.words;
    match &axis.name {
        AxisName::Creature => words.creature.clone(),
        AxisName::Level => words.level.clone(),
        AxisName::Turn => words.turn.clone(),
        AxisName::Hd => "Hit Dice".into(),
        AxisName::Specials => "asterisks".into(),
        AxisName::Count => "group size".into(),
        AxisName::Rounds => "rounds".into(),
        AxisName::Fight => "length of the fight".into(),
        AxisName::Input(name) => lexicon.owner(name).noun(name),
    }
}

/// A value of an axis, as it heads a row or a column.
pub fn label(axis: &Axis, place: usize) -> String {
    match &axis.points {
        Points::Settings(settings) if let Setting::Truth(truth) = settings[place] => {
            if truth { "yes" } else { "no" }.into()
        }
        _ if axis.number(place).is_some() => axis.label(place).replace('-', "−"),
        _ => axis.label(place),
    }
}

pub fn labels(axis: &Axis) -> Vec<String> {
    (0..axis.len()).map(|place| label(axis, place)).collect()
}

/// Where a cell is along some axes. Empty if there are none.
pub fn at(cells: &Cells, cell: usize, axes: &[usize], lexicon: &Lexicon) -> String {
    let bounds = axes
        .iter()
        .map(|&axis| (axis, vec![cells.along(axis, cell)]));
    within(cells, bounds.collect(), lexicon)
}

/// The same with no words between, for a panel's title or a key: `level 3, Ghoul`.
pub fn tag(cells: &Cells, cell: usize, axes: &[usize], lexicon: &Lexicon) -> String {
    let value = |&axis: &usize| values(&cells.axes[axis], &[cells.along(axis, cell)], lexicon);
    axes.iter().map(value).collect::<Vec<_>>().join(", ")
}

/// All the values of some axes: `at levels 1 to 14 against Turn numbers 3 to 16`.
pub fn extent(cells: &Cells, axes: impl IntoIterator<Item = usize>, lexicon: &Lexicon) -> String {
    let whole = |axis: usize| (axis, (0..cells.axes[axis].len()).collect());
    within(cells, axes.into_iter().map(whole).collect(), lexicon)
}

pub fn whole_grid(cells: &Cells, lexicon: &Lexicon) -> String {
    extent(cells, 0..cells.axes.len(), lexicon)
}

/// All the values of an axis, with no word to lead in: `1 to 12 HD`.
pub fn span(axis: &Axis, lexicon: &Lexicon) -> String {
    values(axis, &Vec::from_iter(0..axis.len()), lexicon)
}

/// Such as `the same for 1 to 12 HD`, or nothing if there are no such axes.
pub fn alike(cells: &Cells, axes: impl IntoIterator<Item = usize>, lexicon: &Lexicon) -> String {
    match listed(
        axes.into_iter()
            .map(|axis| span(&cells.axes[axis], lexicon)),
    ) {
        spans if spans.is_empty() => spans,
        spans => format!("the same for {spans}"),
    }
}

/// A patch by its shape, or else by its first cell. `axes` are those that tell cells apart.
pub fn patch(patch: &Patch, cells: &Cells, axes: &[usize], lexicon: &Lexicon) -> String {
    match &patch.region {
        Some(shape) => region(shape, cells, lexicon),
        None => first_of(patch, cells, axes, lexicon),
    }
}

pub fn first_of(patch: &Patch, cells: &Cells, axes: &[usize], lexicon: &Lexicon) -> String {
    let first = at(cells, patch.cells[0], axes, lexicon);
    match patch.cells.len() - 1 {
        0 => first,
        others => format!("{first} (and in {})", counted(others, "other matchup")),
    }
}

fn region(region: &Region, cells: &Cells, lexicon: &Lexicon) -> String {
    let bounds = within(cells, region.bounds.clone(), lexicon);
    match &region.steps {
        None if bounds.is_empty() => "in every matchup".into(),
        None => bounds,
        Some(band) if bounds.is_empty() => steps(band, lexicon),
        Some(band) => format!("{bounds}, {}", steps(band, lexicon)),
    }
}

fn steps(band: &RangeInclusive<i64>, lexicon: &Lexicon) -> String {
    let turn = &lexicon.words.turn;
    let level = &lexicon.words.level;
    let distance = match (*band.start(), *band.end()) {
        (0, 0) => return format!("when the {turn} equals the {level}"),
        (low, high) if low == high && low > 0 => format!("{low} above"),
        (low, high) if low == high => format!("{} below", -low),
        (low @ 0.., high) => format!("{low} to {high} above"),
        (low, high @ ..=0) => format!("{} to {} below", -high, -low),
        (low, high) => format!("from {} below to {high} above", -low),
    };
    format!("when the {turn} is {distance} the {level}")
}

/// The priest first, then the foe, then the rest.
pub fn within(cells: &Cells, mut bounds: Vec<(usize, Vec<usize>)>, lexicon: &Lexicon) -> String {
    bounds.sort_by_key(|(axis, _)| cells.axes[*axis].name != AxisName::Level);
    let mut phrases: Vec<(&str, Vec<String>)> = Vec::new();
    let mut has_foe = false;
    for (axis, places) in &bounds {
        let axis = &cells.axes[*axis];
        let is_foe = matches!(
            axis.name,
            AxisName::Creature | AxisName::Turn | AxisName::Hd
        );
        let lead = match axis.name {
            AxisName::Level => "at",
            AxisName::Count | AxisName::Rounds | AxisName::Fight => "in",
            _ if is_foe && !has_foe => "against",
            _ => "with",
        };
        has_foe |= is_foe;
        let said = values(axis, places, lexicon);
        match phrases.last_mut() {
            Some((last, others)) if *last == lead && lead == "with" => others.push(said),
            _ => phrases.push((lead, vec![said])),
        }
    }
    let mut text = String::new();
    for (index, (lead, said)) in phrases.iter().enumerate() {
        let joint = match (index, *lead) {
            (0, _) => "",
            (1, _) | (_, "against" | "in") => " ",
            _ => ", ",
        };
        text += &format!("{joint}{lead} {}", listed(said));
    }
    text
}

/// Some values of an axis, with their unit: `levels 1 to 3`.
fn values(axis: &Axis, places: &[usize], lexicon: &Lexicon) -> String {
    let labels = some_labels(axis, places);
    let is_single = places.len() == 1;
    let plural = if is_single { "" } else { "s" };
    let unit = |noun: &str| match labels.as_str() {
        "1" => format!("1 {noun}"),
        _ => format!("{labels} {noun}s"),
    };
    match (&axis.name, &axis.points) {
        (_, Points::Group(members)) if places.len() == axis.len() => {
            let kinds = members.iter();
            let kinds = kinds.map(|kind| (grouped(&kind.count.to_string()), &kind.creature.name));
            listed(kinds.map(|(count, name)| format!("{count} × {name}")))
        }
        (_, Points::Group(_)) if places.contains(&0) => "the whole group".into(),
        (_, Points::Group(_)) => {
            let kinds = listed(places.iter().map(|&place| axis.label(place)));
            format!("{kinds} within the group")
        }
        (AxisName::Creature, _) if places.len() > MOST_LISTED => {
            let first = axis.label(places[0]);
            let last = axis.label(places[places.len() - 1]);
            format!("{} kinds ({first} to {last})", thousands(places.len()))
        }
        (AxisName::Creature, _) => listed(places.iter().map(|&place| axis.label(place))),
        (AxisName::Level | AxisName::Turn, _) => {
            format!("{}{plural} {labels}", noun(axis, lexicon))
        }
        (AxisName::Hd, _) => format!("{labels} HD"),
        (AxisName::Specials, _) => unit("asterisk"),
        (_, Points::Listed(_)) => "their usual numbers".into(),
        (AxisName::Count, _) if is_single => format!("a group of {labels}"),
        (AxisName::Count, _) => format!("groups of {labels}"),
        (AxisName::Rounds, _) => unit("round"),
        (AxisName::Fight, _) => format!("a fight of {}", unit("round")),
        (AxisName::Input(name), Points::Settings(settings)) if is_single => {
            let rule = lexicon.owner(name);
            rule.setting_in_words(name, &settings[places[0]])
        }
        (AxisName::Input(_), Points::Settings(settings))
            if matches!(settings[0], Setting::Truth(_)) =>
        {
            format!("or without {}", noun(axis, lexicon))
        }
        (AxisName::Input(_), _) => format!("{} {labels}", noun(axis, lexicon)),
    }
}

fn some_labels(axis: &Axis, places: &[usize]) -> String {
    let label = |place| grouped(&label(axis, place));
    let [first, last] = [places[0], places[places.len() - 1]].map(label);
    match places.len() {
        3.. if axis.is_run() && is_run(places) => format!("{first} to {last}"),
        ..=MOST_LISTED => listed(places.iter().copied().map(label)),
        values => format!("{first} to {last} ({} values)", thousands(values)),
    }
}

/// A kind of creature by its name, or else by its Hit Dice.
pub fn kind(foe: &Foe) -> String {
    match (foe.name, foe.hit_dice) {
        (None, Some(hit_dice)) => format!("{hit_dice} HD"),
        (name, _) => name.unwrap_or_default().into(),
    }
}

/// `7 × Skeleton`, or `10 creatures of 2* HD`. The number is as it is to be shown.
pub fn group(foe: &Foe, number: &str, lexicon: &Lexicon) -> String {
    let kind = kind(foe);
    match foe
        .hit_dice
        .is_some_and(|hit_dice| kind == format!("{hit_dice} HD"))
    {
        true => format!("{} of {kind}", lexicon.creatures(number)),
        false => format!("{number} × {kind}"),
    }
}

/// The title of a grid of one encounter: `Turning on a d6: level 3 against 7 × Skeleton`.
pub fn encounter(cells: &Cells, lexicon: &Lexicon) -> String {
    let (situation, _) = cells.situation(0);
    let foes = situation.foes.iter();
    let foes = listed(foes.map(|foe| group(foe, &grouped(&foe.number()), lexicon)));
    let is_further = |axis: &usize| {
        let name = &cells.axes[*axis].name;
        matches!(
            name,
            AxisName::Turn | AxisName::Rounds | AxisName::Fight | AxisName::Input(_)
        )
    };
    let further: Vec<usize> = cells.fixed().filter(is_further).collect();
    let mut title = format!(
        "{}: {} {} against {foes}",
        lexicon.rules[0].full_title(),
        lexicon.words.level,
        situation.level,
    );
    if !further.is_empty() {
        title += &format!(" ({})", tag(cells, 0, &further, lexicon));
    }
    title
}
