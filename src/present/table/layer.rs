//! One kind of entry over the whole grid: a rule's rolls, one of its metrics, or a difference.

use dashu_ratio::RBig;

use super::bands::Bands;
use super::rolls;
use crate::metric::{Figure, Metric, ROUNDING};
use crate::present::figure;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::render::document::Entry;
use crate::rule::sentence;
use crate::study::axis::AxisName;
use crate::study::table::{Entries, Style, Tabulation};
use crate::text::{capital, only_if};

pub struct Layer<'a> {
    pub entries: &'a Entries,
    /// The rule whose figures are taken away, in a table of differences.
    pub base: Option<&'a Entries>,
    pub index: usize,
    bands: Option<Bands<'a>>,
    places: i32,
    is_shaded: bool,
    /// The size that gets the strongest colour.
    widest: f64,
}

impl<'a> Layer<'a> {
    /// `places` are those of a percentage.
    pub fn all(tabulation: &'a Tabulation, places: i32, shades_rolls: bool) -> Vec<Self> {
        let (base, shown) = match (tabulation.request.style, &tabulation.entries[..]) {
            (Style::Difference, [base, others @ ..]) => (Some(base), others),
            (_, all) => (None, all),
        };
        let mut layers = Vec::new();
        for entries in shown {
            for index in 0..entries.layers() {
                let rolls = entries
                    .shown_rolls()
                    .filter(|_| entries.style == Style::Bands);
                let mut layer = Self {
                    entries,
                    base,
                    index,
                    bands: rolls.map(|rolls| Bands::new(entries.rule(), rolls)),
                    places,
                    is_shaded: shades_rolls || entries.shown_rolls().is_none(),
                    widest: 1.0,
                };
                if base.is_some() || layer.metric().is_some_and(|metric| !metric.is_chance()) {
                    let cells = entries.sweep.range.clone();
                    let values = cells.filter_map(|cell| layer.value(cell));
                    layer.widest = values.map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
                }
                layers.push(layer);
            }
        }
        layers
    }

    /// `None` for rolls.
    pub fn metric(&self) -> Option<&'a Metric> {
        self.entries.sweep.metrics.get(self.index)
    }

    pub fn words(&self, metric: &Metric) -> MetricWords {
        let lexicon = Lexicon::new(self.sides().map(Entries::rule)).over(&self.entries.cells);
        let mut words = MetricWords::of(metric, &lexicon);
        if self.entries.is_of_all_attempts
            && !lexicon.is_of_fight
            && self.entries.cells.creatures(0) == 1.0
            && !self.entries.cells.varies(&AxisName::Count)
        {
            let (creature, removed) = (&lexicon.words.creature, lexicon.removed());
            words.noun = "chance that it falls".into();
            words.meaning =
                format!("the chance that the {creature} is {removed} before the attempts run out");
        }
        words
    }

    /// What its figures mean, for the legend.
    pub fn key(&self, metric: &Metric) -> (String, String) {
        let words = self.words(metric);
        let in_percent = metric.is_chance() && self.entries.style != Style::Fraction;
        let meaning = match self.base {
            None if in_percent => format!("{}, in percent.", capital(&words.meaning)),
            None => sentence(&words.meaning),
            Some(base) => format!(
                "How much higher it is under {} than under {}{}. It is {}.",
                self.entries.rule().called(),
                base.rule().called(),
                only_if(in_percent, ", in percentage points"),
                words.meaning,
            ),
        };
        let doubt = self.doubt(metric).unwrap_or_default();
        (words.heading(), meaning + &doubt)
    }

    /// How far off its simulated figures may be.
    fn doubt(&self, metric: &Metric) -> Option<String> {
        let reach = |entries: &Entries| {
            let estimates = entries
                .sweep
                .figures(metric)
                .filter_map(Figure::only_estimate);
            estimates.map(|it| it.half_width()).reduce(f64::max)
        };
        let reach = self.sides().filter_map(reach).reduce(f64::hypot)? * metric.scale();
        let (_, reach) = figure::outward(0.0, reach, figure::supported(reach));
        Some(format!(
            " Simulated: before rounding, each is within ±{reach}, 19 times in 20."
        ))
    }

    pub fn bands(&self) -> Option<&Bands<'a>> {
        self.bands.as_ref()
    }

    pub fn sides(&self) -> impl Iterator<Item = &'a Entries> {
        [self.entries].into_iter().chain(self.base)
    }

    pub fn is_same(&self, one: usize, other: usize) -> bool {
        let gaps = self.base.and(self.value(one).zip(self.value(other)));
        self.sides()
            .all(|side| side.is_same(self.index, one, other))
            || self.sides().all(|side| side.trials().is_none())
                && gaps.is_some_and(|(one, other)| (one - other).abs() < ROUNDING)
    }

    /// Whether a panel's last column holds at every higher level.
    pub fn is_open_ended(&self, panel: usize) -> bool {
        self.sides()
            .all(|side| side.open_ended[self.index].contains(&panel))
    }

    fn value(&self, cell: usize) -> Option<f64> {
        if let Some(rolls) = self.entries.shown_rolls() {
            return Some(rolls.chance(self.entries.worked(cell)));
        }
        let figure = |side: &'a Entries| &side.sweep.at(cell).figures[self.index];
        let ours = figure(self.entries);
        match self.base.map(figure) {
            Some(theirs) if ours.equals(theirs) => ours.value().map(|_| 0.0),
            Some(theirs) => Some(ours.value()? - theirs.value()?),
            None => ours.value(),
        }
    }

    pub fn entry(&self, cell: usize) -> Entry {
        let worked = self.entries.worked(cell);
        let value = self.value(cell);
        let mut entry = match (&self.bands, self.entries.shown_rolls(), self.metric()) {
            (Some(bands), ..) => bands.entry(worked, self.places),
            (_, Some(rolls), _) => rolls::entry(rolls, worked, self.places),
            (.., Some(metric)) => self.figure(cell, metric),
            (.., None) => Entry::default(),
        };
        entry.share = value.filter(|_| self.is_shaded).map(|it| it / self.widest);
        entry.cell = Some(cell);
        entry
    }

    fn figure(&self, cell: usize, metric: &Metric) -> Entry {
        let entries = self.entries;
        let is_chance = metric.is_chance();
        let places = self.places.max(if is_chance { 0 } else { 2 });
        let Some(number) = self.value(cell).map(|value| value * metric.scale()) else {
            return figure::NONE.into();
        };
        if self.base.is_some() {
            return Entry::figure(figure::signed(number, places), number);
        }
        let figure = entries.sweep.figure(cell, metric);
        let shown = figure::shown(figure, is_chance, places);
        if entries.style != Style::Fraction {
            return Entry::figure(shown, number);
        }
        let die = entries.rolls.as_ref().and_then(|rolls| {
            let play = rolls.play(cell);
            let is_decided = rolls.target(play).is_some() && !rolls.is_of_saves();
            play.die
                .filter(|_| is_decided && is_chance && metric.is_of_first_attempt())
        });
        fraction(figure, die)
            .unwrap_or(shown + metric.unit())
            .into()
    }
}

/// `4-in-6` where one die of these sides decides, and else in lowest terms.
fn fraction(figure: &Figure, die: Option<i64>) -> Option<String> {
    let fraction: &RBig = figure.exact.as_ref()?.fraction.as_ref()?;
    let in_faces = die.map(|sides| (fraction * RBig::from(sides), sides));
    Some(match in_faces {
        Some((faces, sides)) if faces.denominator().is_one() => format!("{faces}-in-{sides}"),
        _ => fraction.to_string(),
    })
}
