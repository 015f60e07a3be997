//! The signed gap between two rules, for each value of one axis.

use crate::metric::Metric;
use crate::notes;
use crate::present::builder::TableBuilder;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::{data, figure, place};
use crate::render::document::Document;
use crate::render::records::{Field, Record};
use crate::study::cells::Cells;
use crate::study::compare::trend::{Slice, along};
use crate::study::compare::{Lineup, Pair, precedence};
use crate::text::{capital, listed, only_if};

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

    fn cells(&self) -> &Cells {
        &self.pair.base.cells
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

    /// To no more places than the trials support.
    fn signed(&self, gap: f64, slice: &Slice) -> String {
        let (scale, most) = (self.metric.scale(), self.metric.fine_places());
        let supported = |margin| figure::supported(margin * scale).clamp(0, most);
        let places = slice.margin.map_or(most, supported);
        let gap = if gap.abs() > slice.blur { gap } else { 0.0 };
        let about = only_if(slice.margin.is_some(), "≈");
        format!("{about}{}", figure::signed(gap * scale, places))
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
        let at = place::within(self.cells(), vec![(self.axis, places)], self.lexicon);
        let is_known = stretch.iter().all(|slice| slice.margin.is_none());
        let way = match way(&stretch[0]) {
            None if is_known => return format!("the same {at}"),
            None => return format!("too close to call {at}"),
            Some(true) => "higher",
            Some(false) => "lower",
        };
        let sizes = || stretch.iter().map(|it| it.mean.abs() * self.metric.scale());
        let shown = |size: f64| figure::size(size, self.metric.places().max(i32::from(size < 1.0)));
        let least = shown(sizes().fold(f64::MAX, f64::min));
        let most = shown(sizes().fold(0.0, f64::max));
        let from = format!("{least} to ");
        let (about, from) = (only_if(!is_known, "about "), only_if(least != most, &from));
        format!("{about}{from}{} {way} {at}", self.metric.gap(&most))
    }

    fn in_full(&self, document: &mut Document) {
        let axis = &self.cells().axes[self.axis];
        let mut table = TableBuilder::new(&self.slices);
        table.labels(&place::title(axis, self.lexicon), |slice| {
            place::label(axis, slice.place)
        });
        table.figures("Average", |slice| self.signed(slice.mean, slice));
        table.figures("Least", |slice| self.signed(slice.least, slice));
        table.figures("Most", |slice| self.signed(slice.most, slice));
        let unit = only_if(self.metric.is_chance(), ", in points");
        let noun = self.words().noun;
        table.add_to(document, &format!("Change in the {noun}{unit}"));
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
        let axis = &first.cells().axes[first.axis];
        let places = Vec::from_iter(0..axis.len());
        let mut table = TableBuilder::new(&places);
        table.labels(&place::title(axis, first.lexicon), |&place| {
            place::label(axis, place)
        });
        for trend in &changed {
            let average = |place: &usize| {
                let slices = &trend.slices;
                match slices.binary_search_by_key(place, |slice| slice.place) {
                    Ok(at) => trend.signed(slices[at].mean, &slices[at]),
                    Err(_) => figure::NONE.into(),
                }
            };
            table.figures(&MetricWords::column(trend.metric, trend.lexicon), average);
        }
        let caption = "Average change in the rest, with chances in points";
        table.add_to(document, caption);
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
    let first = ["base_rule", "other_rule", cells.axes[axis].name.as_str()];
    let mut header = Vec::from(first.map(String::from));
    data::add_columns(&mut header, ["metric", "mean_difference", "least", "most"]);
    data::add_columns(&mut header, ["assumed", "estimated"]);
    let mut records = Vec::new();
    for pair in &Vec::from_iter(lineup.pairs()) {
        let assumed = data::assumed_of_pair(pair, notes::brief_of_sweep);
        let mut slices = Vec::new();
        for metric in metrics {
            let own = along(pair, axis, metric).into_iter();
            slices.extend(own.map(|slice| (metric, slice)));
        }
        slices.sort_by_key(|(_, slice)| slice.place);
        for (metric, slice) in slices {
            let cell = slice.place * cells.stride(axis);
            let mut record = data::rule_fields(pair);
            record.push(data::axis_field(cells, axis, cell));
            record.push(Field::text(metric.name()));
            record.extend([slice.mean, slice.least, slice.most].map(|gap| data::number(Some(gap))));
            record.extend([assumed.clone(), Field::of(slice.is_estimated)]);
            records.push(record);
        }
    }
    data::without_unused_assumed(header, records)
}
