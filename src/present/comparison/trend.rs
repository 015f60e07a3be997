//! The signed gap between two rules, for each value of one axis.

use crate::metric::Metric;
use crate::notes;
use crate::present::data;
use crate::present::figure::{self, scale};
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::place;
use crate::render::document::Document;
use crate::render::records::{Field, Record};
use crate::study::compare::trend::{Slice, along};
use crate::study::compare::{Lineup, Pair, precedence};
use crate::text::{capital, listed};

/// With more changes of direction than this, the table says it better than a sentence.
const MOST_STRETCHES: usize = 5;

pub fn document(lineup: &Lineup, axis: usize, metrics: &[Metric], notes: Vec<String>) -> Document {
    let mut document = Document::default();
    for pair in &Vec::from_iter(lineup.pairs()) {
        let lexicon = Lexicon::of_pair(pair);
        let trend = |metric| Trend {
            pair,
            axis,
            metric,
            slices: along(pair, axis, metric),
            lexicon: &lexicon,
        };
        let mut trends: Vec<Trend> = metrics.iter().map(trend).collect();
        trends.retain(|trend| !trend.slices.is_empty());
        let by = place::noun(&pair.base.cells.axes[axis], &lexicon);
        let title = format!("{} against {}, by {by}", lexicon.name(1), lexicon.name(0));
        document.heading(capital(&title));
        let differing = (trends.iter().enumerate())
            .filter_map(|(at, trend)| Some((precedence(trend.metric, trend.weight()?), at)));
        let lead = differing.min().map_or(0, |(_, at)| at);
        if lead < trends.len() {
            let lead = trends.remove(lead);
            document.paragraph(lead.answer());
            lead.in_full(&mut document);
            averages(&mut document, &trends);
        }
    }
    let cells = lineup.cells();
    let lexicon = Lexicon::of_sweeps(&lineup.sweeps);
    document.paragraph(format!("Compared {}.", place::whole_grid(cells, &lexicon)));
    document.list(notes);
    document
}

struct Trend<'a> {
    pair: &'a Pair,
    axis: usize,
    metric: &'a Metric,
    slices: Vec<Slice>,
    lexicon: &'a Lexicon<'a>,
}

impl Trend<'_> {
    fn words(&self) -> MetricWords {
        MetricWords::of(self.metric, self.lexicon)
    }

    /// How much its widest gap matters, if it has any that luck could not make.
    fn weight(&self) -> Option<f64> {
        let weights = self.slices.iter().filter_map(|slice| slice.weight);
        weights.reduce(f64::max)
    }

    /// Whether every gap is known, with no margin.
    fn is_known(&self) -> bool {
        self.slices.iter().all(|slice| slice.margin.is_none())
    }

    fn label(&self, place: usize) -> String {
        place::label(&self.pair.base.cells.axes[self.axis], place)
    }

    fn title(&self) -> String {
        place::title(&self.pair.base.cells.axes[self.axis], self.lexicon)
    }

    /// To no more places than the trials support.
    fn places(&self, slice: &Slice) -> i32 {
        let most = if self.metric.is_chance() { 1 } else { 2 };
        let supported = |margin| figure::supported(margin * scale(self.metric)).max(0);
        slice
            .margin
            .map_or(most, |margin| supported(margin).min(most))
    }

    fn signed(&self, gap: f64, slice: &Slice) -> String {
        let gap = if gap.abs() > slice.blur { gap } else { 0.0 };
        let about = if slice.margin.is_some() { "≈" } else { "" };
        format!(
            "{about}{}",
            figure::signed(gap * scale(self.metric), self.places(slice))
        )
    }

    /// Such as `Under the d6, the chance of success is 10 points higher at levels 1 to 3, and …`
    fn answer(&self) -> String {
        let noun = self.words().noun;
        let [base, other] = [0, 1].map(|rule| self.lexicon.name(rule));
        if self.weight().is_none() {
            return match self.is_known() {
                true => format!("The {noun} is the same under {other} as under {base} throughout."),
                false => format!(
                    "The trials cannot tell {other} from {base} in the {noun}. More trials might."
                ),
            };
        }
        let stretches: Vec<&[Slice]> = self.slices.chunk_by(|a, b| way(a) == way(b)).collect();
        if stretches.len() > MOST_STRETCHES {
            return format!(
                "The {noun} is now higher and now lower under {other} than under {base}."
            );
        }
        let clauses = stretches.iter().map(|stretch| self.clause(stretch));
        let mut clauses: Vec<String> = clauses.collect();
        if let [_, .., last] = &mut clauses[..] {
            last.insert_str(0, "and ");
        }
        format!(
            "Set beside {base}, the {noun} under {other} is on average {}.",
            clauses.join(", ")
        )
    }

    fn clause(&self, stretch: &[Slice]) -> String {
        let places = stretch.iter().map(|slice| slice.place).collect();
        let at = place::within(
            &self.pair.base.cells,
            vec![(self.axis, places)],
            self.lexicon,
        );
        let Some(is_up) = way(&stretch[0]) else {
            let is_exact = stretch.iter().all(|slice| slice.margin.is_none());
            let same = if is_exact {
                "the same"
            } else {
                "too close to call"
            };
            return format!("{same} {at}");
        };
        let sizes = || {
            stretch
                .iter()
                .map(|slice| slice.mean.abs() * scale(self.metric))
        };
        let [least, most] = [
            sizes().fold(f64::MAX, f64::min),
            sizes().fold(0.0, f64::max),
        ]
        .map(|size| {
            let whole = self.metric.is_chance() && size >= 1.0;
            figure::size(size, i32::from(!whole))
        });
        let unit = match most.as_str() {
            _ if !self.metric.is_chance() => "",
            "1" => " point",
            _ => " points",
        };
        let size = if least == most {
            most
        } else {
            format!("{least} to {most}")
        };
        let is_known = stretch.iter().all(|slice| slice.margin.is_none());
        let about = if is_known { "" } else { "about " };
        format!(
            "{about}{size}{unit} {} {at}",
            if is_up { "higher" } else { "lower" }
        )
    }

    fn in_full(&self, document: &mut Document) {
        let row = |slice: &Slice| {
            let mut row = vec![self.label(slice.place)];
            row.extend([slice.mean, slice.least, slice.most].map(|gap| self.signed(gap, slice)));
            row
        };
        let unit = if self.metric.is_chance() {
            ", in points"
        } else {
            ""
        };
        let caption = format!("Change in the {}{unit}", self.words().noun);
        let header = [&self.title(), "Average", "Least", "Most"];
        document.table(caption, &header, 1, self.slices.iter().map(row).collect());
    }
}

/// Whether the other rule's figure is the higher, unless the gap is none or may be chance.
fn way(slice: &Slice) -> Option<bool> {
    (slice.mean.abs() > slice.blur).then_some(slice.mean > 0.0)
}

fn averages(document: &mut Document, trends: &[Trend]) {
    let (changed, same): (Vec<&Trend>, Vec<&Trend>) =
        trends.iter().partition(|trend| trend.weight().is_some());
    if let Some(first) = changed.first() {
        let mut header = vec![first.title()];
        header.extend(
            changed
                .iter()
                .map(|trend| MetricWords::column(trend.metric, trend.lexicon)),
        );
        let row = |place| {
            let average = |trend: &&Trend| {
                let at = trend
                    .slices
                    .binary_search_by_key(&place, |slice| slice.place);
                let shown = |slice: &Slice| trend.signed(slice.mean, slice);
                at.map_or(figure::NONE.into(), |at| shown(&trend.slices[at]))
            };
            let mut row = vec![first.label(place)];
            row.extend(changed.iter().map(average));
            row
        };
        let rows = (0..first.pair.base.cells.axes[first.axis].len()).map(row);
        let caption = "Average change in the rest, with chances in points";
        document.table(caption, &header, 1, rows.collect());
    }
    let nouns = |is_known: bool| {
        let trends = same.iter().filter(|trend| trend.is_known() == is_known);
        let nouns = listed(trends.map(|trend| format!("the {}", trend.words().noun)));
        (!nouns.is_empty()).then_some(nouns)
    };
    if let Some(nouns) = nouns(true) {
        document.paragraph(format!("There is no change in {nouns}."));
    }
    if let Some(nouns) = nouns(false) {
        document.paragraph(format!(
            "The trials cannot tell the rules apart in {nouns}."
        ));
    }
}

pub fn records(lineup: &Lineup, axis: usize, metrics: &[Metric]) -> (Vec<String>, Vec<Record>) {
    let cells = lineup.cells();
    let mut header =
        Vec::from(["base_rule", "other_rule", cells.axes[axis].name.as_str()].map(String::from));
    data::add_columns(
        &mut header,
        [
            "metric",
            "mean_difference",
            "least",
            "most",
            "assumed",
            "estimated",
        ],
    );
    let mut records = Vec::new();
    for pair in &Vec::from_iter(lineup.pairs()) {
        let assumed = data::assumed_of_pair(pair, notes::brief_of_sweep);
        let mut slices = Vec::new();
        for metric in metrics {
            slices.extend(
                along(pair, axis, metric)
                    .into_iter()
                    .map(|slice| (metric, slice)),
            );
        }
        slices.sort_by_key(|(_, slice)| slice.place);
        for (metric, slice) in slices {
            let mut record = Vec::from(pair.sweeps().map(|sweep| Field::text(&sweep.rule.name)));
            record.push(data::axis_field(
                cells,
                axis,
                slice.place * cells.stride(axis),
            ));
            record.push(Field::text(metric.name()));
            record.extend([slice.mean, slice.least, slice.most].map(|gap| data::number(Some(gap))));
            record.extend([assumed.clone(), Field::of(slice.is_estimated)]);
            records.push(record);
        }
    }
    data::drop_unused_assumed(&mut header, &mut records);
    (header, records)
}
