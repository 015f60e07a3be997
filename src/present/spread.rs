//! How often none, how often all, and everything between.

use std::collections::BTreeSet;

use super::builder::TableBuilder;
use super::data::{self, ChanceColumns, cell_fields, cell_header};
use super::lexicon::Lexicon;
use super::{figure, place};
use crate::metric::{Figure, Metric};
use crate::render::chart::{Chart, Curve, Curves, Plot};
use crate::render::document::Document;
use crate::render::records::{Field, Record};
use crate::study::cells::Cells;
use crate::study::spread::Spread;
use crate::text::{capital, joined, listed, thousands};

/// More encounters than this get a line each, in place of a table each.
const MOST_IN_FULL: usize = 6;

/// Some rules' spreads of one thing, over one grid.
pub struct Spreads<'a> {
    rules: &'a [Spread],
    /// The axes along which any of them changes.
    changing: &'a [usize],
    lexicon: Lexicon<'a>,
}

impl<'a> Spreads<'a> {
    pub fn new(rules: &'a [Spread], changing: &'a [usize]) -> Self {
        Self {
            rules,
            changing,
            lexicon: Lexicon::of_sweeps(rules.iter().map(|spread| &spread.sweep)),
        }
    }

    fn cells(&self) -> &Cells {
        &self.rules[0].sweep.cells
    }

    fn metric(&self) -> &Metric {
        &self.rules[0].metric
    }

    /// For every value of every encounter, its chance and the chance of at least that.
    fn chances(&self) -> impl Iterator<Item = &[Figure; 2]> {
        let cells = 0..self.cells().len();
        let spreads = self.rules.iter();
        spreads.flat_map(move |spread| cells.clone().flat_map(|cell| spread.at(cell).values()))
    }

    /// What happens to the creatures that are counted.
    fn fate(&self) -> String {
        let lexicon = &self.lexicon;
        match self.metric() {
            Metric::Removed if lexicon.is_of_fight => lexicon.in_last_round(),
            Metric::Removed => lexicon.removed(),
            Metric::Affected => format!("{} by the first attempt", lexicon.removed()),
            Metric::Destroyed => lexicon.words.destroyed.clone(),
            other => lexicon.owner(other.name()).noun(other.name()),
        }
    }

    fn title(&self) -> String {
        match self.metric() {
            Metric::Attempts => "Attempts made".into(),
            _ => capital(&format!("{} {}", self.lexicon.words.creatures, self.fate())),
        }
    }

    /// Each encounter that differs from the others, and has such a number at all.
    fn shown(&self) -> Vec<usize> {
        let mut shown = self.cells().across(self.changing);
        shown.retain(|&cell| !self.rules[0].at(cell).is_empty());
        shown
    }

    /// Every value that some rule can give.
    fn values(&self, cell: usize) -> Vec<i64> {
        let values = self.rules.iter().flat_map(|spread| spread.at(cell).keys());
        Vec::from_iter(BTreeSet::from_iter(values.copied()))
    }

    fn place(&self, cell: usize) -> String {
        let tag = place::tag(self.cells(), cell, self.changing, &self.lexicon);
        capital(&tag)
    }

    /// What all the encounters have in common, and how the figures were made.
    fn scope(&self) -> String {
        let cells = self.cells();
        let is_idle = |axis: &usize| cells.axes[*axis].len() > 1 && !self.changing.contains(axis);
        let alike = place::alike(cells, (0..cells.axes.len()).filter(is_idle), &self.lexicon);
        let fixed = place::extent(cells, cells.fixed(), &self.lexicon);
        let scope = capital(&joined([&fixed, &alike], "; "));
        let scope = joined([&scope, &self.estimated().unwrap_or_default()], ". ");
        if scope.is_empty() { scope } else { scope + "." }
    }

    /// Whose figures come from trials, if any do.
    fn estimated(&self) -> Option<String> {
        let trials_of = |rule: usize, cell: usize| {
            let mut chances = self.rules[rule].at(cell).values();
            chances.find_map(|[chance, _]| Some(chance.only_estimate()?.trials))
        };
        let shown = self.shown();
        let trials = |rule: usize| shown.iter().find_map(|&cell| trials_of(rule, cell));
        let rules = Vec::from_iter((0..self.rules.len()).filter(|&rule| trials(rule).is_some()));
        let from = format!("from {} trials", thousands(trials(*rules.first()?)?));
        let is_throughout =
            (rules.iter()).all(|&rule| shown.iter().all(|&cell| trials_of(rule, cell).is_some()));
        if is_throughout && rules.len() == self.rules.len() {
            return Some(format!("Estimated {from}"));
        }
        let which = if is_throughout { "The" } else { "Some" };
        let names = listed(rules.iter().map(|&rule| self.lexicon.name(rule)));
        Some(format!(
            "{which} figures for {names} are estimated {from}, and the rest are exact"
        ))
    }

    pub fn document(&self, notes: Vec<String>) -> Document {
        let mut document = Document::titled(self.title());
        let shown = self.shown();
        if shown.len() > MOST_IN_FULL {
            self.in_brief(&mut document, &shown);
        } else {
            for &cell in &shown {
                if shown.len() > 1 {
                    document.heading(self.place(cell));
                }
                self.in_full(&mut document, cell);
            }
        }
        let scope = self.scope();
        if !scope.is_empty() {
            document.paragraph(scope);
        }
        document.list(notes);
        document
    }

    fn in_full(&self, document: &mut Document, cell: usize) {
        let is_alone = self.rules.len() == 1;
        let values = self.values(cell);
        let mut table = TableBuilder::new(&values);
        table.figures("Number", thousands);
        for (rule, spread) in self.rules.iter().enumerate() {
            let summary = summary(spread, cell, &self.fate());
            document.paragraph(format!("Under {}, {summary}", self.lexicon.name(rule)));
            let chances = |value: &i64| spread.of_value(cell, *value);
            let label = self.lexicon.label(rule);
            let heading = if is_alone { "Chance" } else { &label };
            table.figures(heading, |value| figure::percent(&chances(value)[0], 1));
            table.figures("At least", |value| figure::percent(&chances(value)[1], 1));
            table.optional("Fraction", "", |value| figure::fraction(&chances(value)[0]));
            if is_alone {
                table.bars(|value| chances(value)[0].value());
            }
        }
        table.add_to(document, "");
    }

    fn in_brief(&self, document: &mut Document, shown: &[usize]) {
        document.paragraph(format!(
            "Here are {} encounters in brief. Choose {MOST_IN_FULL} or fewer to see each in full.",
            thousands(shown.len())
        ));
        let has_all = (shown.iter()).all(|&cell| self.rules[0].of_all(cell).is_some());
        let is_attempts = *self.metric() == Metric::Attempts;
        let rules = || self.rules.iter().enumerate();
        let rows = shown
            .iter()
            .flat_map(|&cell| rules().map(move |(rule, spread)| (cell, rule, spread)));
        let rows = Vec::from_iter(rows);
        let mut table = TableBuilder::new(&rows);
        table.places(self.cells(), self.changing, &self.lexicon, |&(cell, ..)| {
            cell
        });
        if self.rules.len() > 1 {
            table.labels("Rule", |&(_, rule, _)| self.lexicon.label(rule));
        }
        let least = if is_attempts { "Just one" } else { "None" };
        table.figures(least, |&(cell, _, spread)| {
            figure::percent(&spread.of_value(cell, is_attempts.into())[0], 0)
        });
        table.optional("All", "", |&(cell, _, spread)| {
            Some(figure::percent(
                &spread.of_all(cell).filter(|_| has_all)?,
                0,
            ))
        });
        table.figures("Most often", |&(cell, _, spread)| likeliest(spread, cell));
        table.figures("Average", |&(cell, _, spread)| average(spread, cell));
        table.add_to(document, "");
    }

    pub fn chart(&self, notes: Vec<String>) -> Chart {
        let panel = |cell| {
            let values = self.values(cell);
            let least = values.first().copied().unwrap_or_default();
            let most = values.last().copied().unwrap_or_default();
            let bars = |(rule, spread): (usize, &Spread)| {
                let bar = |(&value, [chance, _]): (&i64, &[Figure; 2])| {
                    super::chart::point(value as f64, chance, &Metric::Success)
                };
                Curve {
                    name: self.lexicon.label(rule),
                    points: spread.at(cell).iter().filter_map(bar).collect(),
                }
            };
            Curves {
                title: self.place(cell),
                ticks: (least..=most)
                    .map(|value| (value as f64, thousands(value)))
                    .collect(),
                curves: self.rules.iter().enumerate().map(bars).collect(),
            }
        };
        let thing = self.title();
        let title = match self.rules {
            [_] => format!("{thing}: {}", self.lexicon.label(0)),
            _ => thing.clone(),
        };
        Chart {
            title,
            subtitle: self.scope(),
            notes,
            x_title: thing,
            y_title: "Chance (%)".into(),
            unit: "Chance (%)".into(),
            plot: Plot::Bars {
                top: None,
                panels: self.shown().into_iter().map(panel).collect(),
            },
        }
    }

    pub fn records(&self, fractions: bool) -> (Vec<String>, Vec<Record>) {
        let cells = self.cells();
        let columns = ChanceColumns::of(self.chances(), fractions);
        let own = [vec!["of"], columns.header(), vec!["assumed"]].concat();
        let mut header = vec!["rule".to_string()];
        header.extend(cell_header(cells).map(String::from));
        data::add_columns(&mut header, own);
        let mut records = Vec::new();
        for spread in self.rules {
            for cell in 0..cells.len() {
                let mut place = vec![Field::text(&spread.sweep.rule.name)];
                place.extend(cell_fields(&[&spread.sweep], cell));
                place.push(Field::text(spread.metric.name()));
                let assumed = data::assumed_field(&spread.sweep.assumed(cell));
                for (value, chances) in spread.at(cell) {
                    let mut record = place.clone();
                    record.extend(columns.fields(Field::of(value), chances));
                    record.push(assumed.clone());
                    records.push(record);
                }
            }
        }
        data::without_unused_assumed(header, records)
    }
}

fn average(spread: &Spread, cell: usize) -> String {
    let may_fall_short = spread.of_all(cell).is_some_and(|all| !all.is_certain());
    let total = spread.creatures(cell).filter(|_| may_fall_short);
    figure::shown_below(total.map(|all| all as f64), spread.mean(cell), false, 1)
}

fn likeliest(spread: &Spread, cell: usize) -> String {
    const MOST_NAMED: usize = 2;
    match &spread.likeliest(cell)[..] {
        [] => figure::NONE.into(),
        values if values.len() > MOST_NAMED => "too close to call".into(),
        values => Vec::from_iter(values.iter().map(thousands)).join(" or "),
    }
}

/// Such as `none are removed 33% of the time, and all 10 are 25% of the time. The average is 4.3.`
fn summary(spread: &Spread, cell: usize, done: &str) -> String {
    let chance = |value| spread.of_value(cell, value);
    let often = |figure: &Figure| format!("{} of the time", figure::percent(figure, 0));
    let mean = average(spread, cell);
    let is_attempts = spread.metric == Metric::Attempts;
    let certain = (spread.at(cell).iter()).find(|(_, [chance, _])| chance.is_certain());
    match certain.map(|(value, _)| *value) {
        Some(0) if is_attempts => return "no attempt can be made.".into(),
        Some(1) if is_attempts => return "there is always just one attempt.".into(),
        Some(value) if is_attempts => return format!("there are always {value} attempts."),
        Some(0) => return format!("none are ever {done}."),
        Some(1) => return format!("one is {done} every time."),
        Some(value) => return format!("{} are {done} every time.", thousands(value)),
        None => {}
    }
    if is_attempts {
        let [_, more] = chance(2);
        return format!(
            "there is a second attempt {}. The average is {mean} attempts.",
            often(&more)
        );
    }
    let [none, _] = chance(0);
    let none = if none.is_impossible() {
        format!("at least one is always {done}")
    } else {
        format!("none are {done} {}", often(&none))
    };
    let all = spread
        .of_all(cell)
        .filter(|_| spread.creatures(cell) != Some(1))
        .map(|all| match all.is_impossible() {
            true => ", and never all of them".into(),
            false => format!(", and all of them {}", often(&all)),
        });
    format!("{none}{}. The average is {mean}.", all.unwrap_or_default())
}
