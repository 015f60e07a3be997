//! The sentences that can be said of one finding.

use super::size::{self, Size};
use crate::metric::{Figure, Metric};
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::{figure, place};
use crate::rule::heading;
use crate::study::compare::sort_key;
use crate::study::contrast::{Difference, Finding, Lean};
use crate::study::region::Region;
use crate::text::{listed, only_if, thousands, with_article};

/// Two faces of a d20.
const A_LITTLE: f64 = 0.10;
const MUCH: f64 = 0.30;
const LONG_SHOT: f64 = 0.20;

/// One finding, ready to be said.
pub struct Account<'f> {
    finding: &'f Finding,
    lexicon: Lexicon<'f>,
    words: MetricWords,
}

impl<'f> Account<'f> {
    pub fn of(finding: &'f Finding) -> Self {
        let lexicon = Lexicon::of_pair(&finding.pair);
        Self {
            finding,
            words: MetricWords::of(&finding.metric, &lexicon),
            lexicon,
        }
    }

    /// A rule is called kinder or harsher only if none of the findings goes the other way, and if
    /// it does not work by some other effect altogether.
    pub fn headline(&self, findings: &[Finding]) -> String {
        let base = self.lexicon.name(0);
        let other = self.lexicon.name(1);
        if let Some(sentence) = self.under_one_rule_only() {
            return sentence;
        }
        let lean = self.finding.lean();
        let has_temper = self.finding.metric.is_kindness()
            && all_lean(findings, lean)
            && self.lexicon.only_effect().is_none();
        let temper = match lean {
            Lean::Higher if has_temper => "kinder",
            Lean::Lower if has_temper => "harsher",
            _ => {
                let clause = self.clause(&format!(" than under {base}"));
                return format!("Under {other}, {clause}.");
            }
        };

        let degree = match sort_key(self.finding.weight()) {
            weight if weight <= sort_key(A_LITTLE) => "a little ",
            weight if weight >= sort_key(MUCH) => "much ",
            _ => "",
        };
        let clause = self.by_difficulty().unwrap_or_else(|| self.clause(""));
        heading(&format!(
            "{other} is {degree}{temper} than {base}: {clause}."
        ))
    }

    pub fn clause(&self, than: &str) -> String {
        let finding = self.finding;
        let Some(widest) = finding.widest() else {
            return match finding.gaps.margin.is_none() {
                true => format!("the {} is the same", self.words.noun),
                false => format!("the trials show no difference in the {}", self.words.noun),
            };
        };
        let size = Size::of(widest.by, finding);
        let moved = self
            .words
            .moved(&self.extent(&size), widest.by > 0.0, size.is_one());
        let average = only_if(!finding.metric.is_chance(), ", on average");
        match finding.widest_against() {
            None => format!("{moved}{than}{average}"),
            Some(against) => format!(
                "{moved}{than}{average}, but {} {} in other matchups",
                Size::of(against.by, finding).bare_at_most(),
                self.words.way(against.by > 0.0),
            ),
        }
    }

    /// The widest gap, which is only the most unless it is the same throughout.
    fn extent(&self, widest: &Size) -> String {
        match self.is_constant() {
            true => widest.whole(),
            false => widest.at_most(),
        }
    }

    /// Whether the gap is the same in every cell.
    fn is_constant(&self) -> bool {
        let differences = &self.finding.differences;
        let is_like_first =
            |difference: &Difference| sort_key(difference.by) == sort_key(differences[0].by);
        differences.len() == self.finding.gaps.cells && differences.iter().all(is_like_first)
    }

    /// For a gap in success that grows steadily as the roll gets harder, or easier.
    fn by_difficulty(&self) -> Option<String> {
        let finding = self.finding;
        let differences = &finding.differences;
        let is_in_every_contest = differences.len() == finding.gaps.contested;
        if finding.metric != Metric::Success || !finding.gaps.is_exact || !is_in_every_contest {
            return None;
        }
        let ease = |difference: &Difference| {
            let chances = finding.figures(difference.cell).map(Figure::value);
            sort_key(chances.into_iter().flatten().sum::<f64>() - 1.0)
        };
        let widest = differences.first()?;
        let narrowest = differences.last()?;
        let [first, last] = if differences.is_sorted_by_key(ease) {
            ["easy rolls", "the hardest"]
        } else if differences.is_sorted_by_key(|difference| -ease(difference)) {
            ["hard rolls", "the easiest"]
        } else {
            return None;
        };
        let least = Size::of(narrowest.by, finding);
        let most = Size::of(widest.by, finding);
        let spans_even_odds = ease(widest).signum() * ease(narrowest).signum() < 0;
        let (noun, way) = (&self.words.noun, self.words.way(widest.by > 0.0));
        (spans_even_odds && least.bare() != most.bare()).then(|| {
            let (least, most) = (least.whole(), most.bare());
            format!("the {noun} is {least} {way} on {first}, and {most} {way} on {last}")
        })
    }

    /// For a result that one of the rules does not have.
    fn under_one_rule_only(&self) -> Option<String> {
        let Metric::Named(result) = &self.finding.metric else {
            return None;
        };
        let sweeps = self.finding.pair.sweeps();
        let without = sweeps
            .iter()
            .position(|sweep| !sweep.has(&self.finding.metric))?;
        let size = Size::of(self.finding.widest()?.by, self.finding);
        Some(format!(
            "Under {}, unlike {}, {} can be {}: {} in an encounter, on average.",
            self.lexicon.name(1 - without),
            self.lexicon.name(without),
            self.lexicon.words.creatures,
            self.lexicon.owner(result).noun(result),
            self.extent(&size),
        ))
    }

    /// Where the gap is widest, and what it does to the figure there.
    pub fn where_widest(&self) -> Option<String> {
        let finding = self.finding;
        let patch = finding.widest_patch()?;
        let first = patch.cells[0];
        let cells = &finding.pair.base.cells;
        let change = self.change(first);
        if finding.gaps.cells == 1 || finding.changing.is_empty() {
            return Some(format!("The {} {change}.", self.words.short_noun));
        }
        if patch.region.as_ref().is_some_and(Region::is_everywhere) {
            return None;
        }
        let place = place::patch(&patch, cells, &finding.changing, &self.lexicon);
        let noun = self.words.short_noun;
        let example = || {
            let place = place::at(cells, first, &finding.changing, &self.lexicon);
            format!("For example, {place} the {noun} {change}.")
        };
        Some(match self.lost_at_widest() {
            _ if !finding.has_clear_widest() => example(),
            Some(lost) => format!("The gap is widest {place}: there, {lost}."),
            None if patch.is_uniform => {
                format!("The gap is widest {place}, where the {noun} {change}.")
            }
            None if patch.region.is_some() => format!("The gap is widest {place}."),
            None => example(),
        })
    }

    /// From the base to the other: `falls from 10% to 0%`.
    fn change(&self, cell: usize) -> String {
        let figures = self.finding.figures(cell);
        let [from, to] = figure::told_apart(figures, &self.finding.metric, figure::briefly);
        let is_up = figures[1].value() > figures[0].value();
        let verb = if is_up { "rises" } else { "falls" };
        format!("{verb} from {from} to {to}")
    }

    /// If the widest gap in success is a long shot that one rule takes away.
    pub fn lost_at_widest(&self) -> Option<String> {
        let finding = self.finding;
        let patch = finding.widest_patch()?;
        let loser = self.loser(patch.cells[0])?;
        let is_uniform = patch
            .cells
            .iter()
            .all(|&cell| self.loser(cell) == Some(loser));
        let chance = finding.figures(patch.cells[0])[1 - loser];
        let is_long_shot = (0.01..=LONG_SHOT).contains(&chance.value()?) && chance.exact.is_some();
        (finding.metric == Metric::Success && is_uniform && is_long_shot).then(|| {
            format!(
                "{} long shot under {} has no chance under {}",
                with_article(&figure::percent(chance, 0)),
                self.lexicon.name(1 - loser),
                self.lexicon.name(loser),
            )
        })
    }

    /// The rule under which a cell is impossible, if it is possible under the other.
    fn loser(&self, cell: usize) -> Option<usize> {
        let figures = self.finding.figures(cell);
        (0..2).find(|&rule| figures[rule].is_impossible() && figures[1 - rule].is_possible())
    }

    /// The best chance that either rule takes away altogether.
    pub fn lost_chance(&self) -> Option<String> {
        let finding = self.finding;
        let mut cells = finding.differences.iter().map(|difference| difference.cell);
        let (cell, loser) = cells.find_map(|cell| Some((cell, self.loser(cell)?)))?;
        let is_widest = finding.widest()?.cell == cell;
        let chance: &Figure = finding.figures(cell)[1 - loser];
        (finding.gaps.cells > 1 && !is_widest && !finding.is_of_mixed_group()).then(|| {
            format!(
                "Some attempts with a chance as good as {} under {} have none under {}.",
                figure::briefly(chance, &Metric::Success, 0),
                self.lexicon.name(1 - loser),
                self.lexicon.name(loser),
            )
        })
    }

    /// In how many matchups an exact gap in a chance is beyond the tolerance, and its average.
    pub fn how_often(&self) -> Option<String> {
        let finding = self.finding;
        let gaps = &finding.gaps;
        let varies = !self.is_constant() && !finding.is_of_mixed_group();
        if !(finding.metric.is_chance() && gaps.is_exact && varies) {
            return None;
        }
        let mean = Size::finely(gaps.mean, finding).whole();
        let mut average = format!("averages {mean}");
        if gaps.contested < gaps.cells {
            let contested = Size::finely(gaps.contested_mean, finding).bare();
            average += &format!(", or {contested} where the roll matters");
        }
        if gaps.beyond == 0 || finding.pair.tolerance == 0.0 {
            return Some(format!("The gap {average}."));
        }
        let axes = &finding.pair.base.cells.axes;
        let nouns = finding.changing.iter();
        let nouns = nouns.map(|&axis| place::noun(&axes[axis], &self.lexicon));
        let matchups = match finding.changing.len() {
            1 => "matchups".into(),
            _ => format!("matchups of {}", listed(nouns)),
        };
        let beyond = match gaps.beyond == gaps.cells {
            true => "all".into(),
            false => format!("{} of the", thousands(gaps.beyond)),
        };
        Some(format!(
            "The gap is over {} in {beyond} {} {matchups}, and {average}.",
            size::tolerance(finding),
            thousands(gaps.cells),
        ))
    }
}

/// Whether no finding that is good or bad for the priest goes against this.
pub fn all_lean(findings: &[Finding], lean: Lean) -> bool {
    let mut telling = findings.iter().filter(|it| it.metric.is_kindness());
    telling.all(|finding| [lean, Lean::Neither].contains(&finding.lean()))
}
