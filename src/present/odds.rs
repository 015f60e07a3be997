//! One encounter, explained.

use super::builder::TableBuilder;
use super::comparison::caveats;
use super::figure::{self, NONE};
use super::legend::led_by;
use super::lexicon::Lexicon;
use super::metrics::MetricWords;
use super::needs::Needed;
use super::{legend, place};
use crate::metric::{Figure, Metric};
use crate::notes;
use crate::number::{Number, exactly, printed};
use crate::render::document::Document;
use crate::rule::{Foe, heading, sentence};
use crate::study::check::Check;
use crate::study::odds::{FirstAttempt, Odds, TurnPart};
use crate::text::{joined, thousands};

pub fn document(all: &[Odds]) -> Document {
    let mut document = Document::default();
    let lexicon = Lexicon::of_sweeps(all.iter().map(|odds| &odds.sweep));
    if all[0].kinds.len() > 1
        && let Some(facing) = caveats::facing(&lexicon)
    {
        document.paragraph(facing);
    }
    for odds in all {
        Explanation::of(odds).add_to(&mut document);
    }
    document
}

struct Explanation<'a> {
    odds: &'a Odds,
    lexicon: Lexicon<'a>,
}

impl<'a> Explanation<'a> {
    fn of(odds: &'a Odds) -> Self {
        Self {
            odds,
            lexicon: Lexicon::of_sweeps([&odds.sweep]),
        }
    }

    fn add_to(&self, document: &mut Document) {
        let sweep = &self.odds.sweep;
        document.heading(place::encounter(&sweep.cells, &self.lexicon));
        if sweep.at(0).limit == Some(0) {
            document.paragraph("No attempt is allowed, so nothing happens.");
            return document.list(notes::of_sweep(sweep));
        }
        document.paragraph(self.answer().join(" "));
        let foes = sweep.cells.situation(0).0.foes;
        for (foe, opening) in foes.iter().zip(&self.odds.kinds) {
            self.first_attempt(document, opening, (foes.len() > 1).then_some(foe));
        }
        self.figures(document);
        self.histogram(document);
        let term = |(term, meaning): (String, String)| led_by(&(term + ":"), &meaning);
        let has_target =
            |opening: &FirstAttempt| opening.check.as_ref().and_then(Check::target).is_some();
        let has_targets = self.odds.kinds.iter().all(has_target);
        let terms = legend::results(&sweep.rule, &sweep.cells, has_targets, None).lines;
        document.list(terms.into_iter().map(term).collect());
        document.list(notes::of_sweep(sweep));
    }

    /// The figure for the whole group, if it was asked for.
    fn figure(&self, metric: &Metric) -> Option<&Figure> {
        Some(self.odds.sweep.figure(0, metric)).filter(|figure| figure.value().is_some())
    }

    fn answer(&self) -> Vec<String> {
        let removed = self.lexicon.removed();
        let mut sentences = Vec::from_iter(self.rounds_lost());
        for metric in &self.odds.sweep.metrics {
            if let (Metric::Named(name), Some(mean)) = (metric, self.figure(metric))
                && mean.is_possible()
            {
                let mean = figure::briefly(mean, metric, 1);
                let verb = if mean == "1" { "is" } else { "are" };
                let state = self.odds.sweep.rule.noun(name);
                sentences.push(format!("On average, {mean} {verb} {state}."));
            }
        }
        let is = |metric, test: fn(&Figure) -> bool| self.figure(metric).is_some_and(test);
        if is(&Metric::Removed, Figure::is_impossible) {
            // In a fight, those that were turned may all have come back.
            sentences.push(match is(&Metric::Success, Figure::is_possible) {
                true => "All are back by the last round.".into(),
                false => format!("Nothing is {removed}."),
            });
            sentences.extend(self.what_it_would_take());
            return sentences;
        }
        let removal = self.first_try().into_iter().chain(self.in_all());
        sentences.splice(0..0, removal);
        sentences.extend(self.what_it_would_take());
        if sentences.is_empty() {
            let metrics = self.odds.sweep.metrics.iter();
            sentences.extend(metrics.filter_map(|metric| self.plainly(metric)).take(1));
        }
        sentences
    }

    /// Such as `The creature's tier is master, and it takes level 9 to have a chance…`
    fn what_it_would_take(&self) -> Option<String> {
        let first = self.odds.first_chance.as_ref()?;
        let rule = &self.odds.sweep.rule;
        let words = &rule.words;
        let creature = &words.creature;
        let is = |(name, word): &(String, String)| {
            format!("the {creature}'s {} is {word}, and ", rule.noun(name))
        };
        let traits: String = first.traits.iter().map(is).collect();
        Some(heading(&format!(
            "{traits}it takes {} {} to have a chance at the first attempt.",
            words.level, first.level
        )))
    }

    fn rounds_lost(&self) -> Option<String> {
        let share = figure::briefly(self.figure(&Metric::Denied)?, &Metric::Denied, 0);
        let words = &self.lexicon.words;
        Some(if self.odds.sweep.cells.creatures(0) == 1.0 {
            format!("The {} loses {share} of its rounds.", words.creature)
        } else {
            format!("The {} lose {share} of their rounds.", words.creatures)
        })
    }

    fn first_try(&self) -> Option<String> {
        Some(match self.figure(&Metric::Success)? {
            success if success.is_certain() => "The first attempt cannot fail.".into(),
            success if success.is_impossible() => "The first attempt cannot succeed.".into(),
            success => format!("The first attempt succeeds {}.", how_often(success)),
        })
    }

    fn in_all(&self) -> Option<String> {
        let mean = self.figure(&Metric::Removed)?;
        let cleared = self.figure(&Metric::Cleared)?;
        let (when, removed) = match self.lexicon.is_of_fight {
            true => ("In the last round", self.lexicon.still_removed().into()),
            false => ("In the end", self.lexicon.removed()),
        };
        let count = self.odds.sweep.cells.creatures(0);
        let foes = self.odds.sweep.cells.situation(0).0.foes;
        let is_rolled = foes.iter().any(|foe| foe.appearing.is_some());
        if count == 1.0 {
            let is_told = self.figure(&Metric::Success).is_some_and(|success| {
                success.value() == cleared.value() || success.equals(cleared)
            });
            let creature = &self.lexicon.words.creature;
            let sentence = format!(
                "{when}, the {creature} is {removed} {}.",
                how_often(cleared)
            );
            return (!is_told).then_some(sentence);
        }
        if cleared.is_certain() {
            return Some(format!("{when}, every one is {removed}."));
        }
        let out_of = match is_rolled {
            true => String::new(),
            false => format!(" of the {}", thousands(count)),
        };
        let all = match cleared.is_impossible() {
            true => "but never all of them".into(),
            false => format!("and all of them {}", how_often(cleared)),
        };
        // A tenth of a creature is nothing among hundreds.
        let places = i32::from(mean.value() < Some(100.0));
        let total = (!is_rolled).then_some(count);
        let mean = figure::briefly_below(total, mean, &Metric::Removed, places);
        let verb = if mean == "1" { "is" } else { "are" };
        Some(format!(
            "{when}, {mean}{out_of} {verb} {removed} on average, {all}."
        ))
    }

    fn plainly(&self, metric: &Metric) -> Option<String> {
        let shown = figure::briefly(self.figure(metric)?, metric, metric.places());
        let meaning = MetricWords::of(metric, &self.lexicon).meaning;
        Some(heading(&format!("{meaning} is {shown}.")))
    }

    /// `foe` is given if the group has several kinds.
    fn first_attempt(&self, document: &mut Document, opening: &FirstAttempt, foe: Option<&Foe>) {
        let sweep = &self.odds.sweep;
        let needed = opening.check.as_ref().map(|check| Needed {
            rule: &sweep.rule,
            cells: &sweep.cells,
            check,
            stretches: &opening.stretches,
        });
        let mut sentences = Vec::from_iter(self.turn_number(opening));
        if let Some(needed) = &needed {
            sentences.extend(needed.sentences());
            sentences.extend(needed.unsettled());
        }
        let whom = foe.map(|foe| format!("against {} alone", place::kind(foe)));
        let whom = whom.unwrap_or_default();
        match (sentences.join(" "), foe) {
            (told, _) if told.is_empty() => {}
            (told, None) => document.paragraph(told),
            (told, Some(_)) => document.paragraph(led_by(&sentence(&whom), &told)),
        }
        self.outcomes(document, opening, needed.as_ref(), &whom);
    }

    /// Such as `The Turn number is 6: 3 to start, plus 2 (1 for each whole HD, up to 6).`
    fn turn_number(&self, opening: &FirstAttempt) -> Option<String> {
        let rule = &self.odds.sweep.rule;
        let parts = opening.turn_parts.iter();
        let parts: Vec<&TurnPart> = parts.filter(|part| part.adds != Number::ZERO).collect();
        let turn = printed(opening.turn.filter(|_| !parts.is_empty())?);
        let reason = |part: &TurnPart| {
            let said = rule.describe().formula(&part.formula);
            (!part.is_constant()).then_some(said)
        };
        let is = format!("The {} is {turn}", rule.words.turn);
        if let [only] = parts[..] {
            let reason = reason(only).filter(|_| !only.is_subtracted);
            return Some(reason.map_or(format!("{is}."), |reason| format!("{is}: {reason}.")));
        }
        let step = |(index, part): (usize, &&TurnPart)| {
            let amount = match (index, part.adds < Number::ZERO) {
                (0, _) => printed(part.adds),
                (_, true) => format!("less {}", exactly(-part.adds)),
                (_, false) => format!("plus {}", exactly(part.adds)),
            };
            match reason(part) {
                Some(reason) => format!("{amount} ({reason})"),
                None if index == 0 => format!("{amount} to start"),
                None => amount,
            }
        };
        let steps: Vec<String> = parts.iter().enumerate().map(step).collect();
        Some(format!("{is}: {}.", steps.join(", ")))
    }

    /// Those of the attempt, and then those of each creature.
    fn outcomes(
        &self,
        document: &mut Document,
        opening: &FirstAttempt,
        needed: Option<&Needed>,
        whom: &str,
    ) {
        let rule = &self.odds.sweep.rule;
        let mut possible =
            Vec::from_iter(opening.outcomes[..rule.outcomes.len()].iter().enumerate());
        possible.retain(|(_, chance)| chance.is_possible());
        let mut table = TableBuilder::new(&possible);
        table.labels("Result", |&(index, _)| {
            rule.outcome_title(&rule.outcomes[index])
        });
        table.optional("Roll", "", |&(index, _)| needed?.totals(index));
        table.figures("Chance", |(_, chance)| figure::percent(chance, 1));
        table.optional("Fraction", "", |(_, chance)| figure::fraction(chance));
        if possible.len() > 1 {
            table.add_to(document, &joined(["The first attempt", whom], " "));
        }

        let means = &opening.outcomes[rule.outcomes.len()..];
        let mut possible = Vec::from_iter(rule.each_outcomes.iter().zip(means));
        possible.retain(|(_, mean)| mean.is_possible());
        let mut table = TableBuilder::new(&possible);
        table.labels("Result", |(outcome, _)| rule.outcome_title(outcome));
        table.figures("Average number", |(_, mean)| {
            figure::grouped(&figure::shown(mean, false, 2))
        });
        let caption = format!("How the {} fare in the first attempt", rule.words.creatures);
        table.add_to(document, &joined([&caption, whom], " "));
    }

    /// A column for the whole group, then one for each kind of a mixed one.
    fn figures(&self, document: &mut Document) {
        let sweep = &self.odds.sweep;
        let cells = &sweep.cells;
        let can_happen = |metric: &&Metric| {
            let mut figures = sweep.range.clone().map(|cell| sweep.figure(cell, metric));
            figures.any(|figure| figure.value().is_some() && !figure.is_impossible())
        };
        let metrics: Vec<&Metric> = sweep.metrics.iter().filter(can_happen).collect();
        let title = |metric: &Metric| MetricWords::of(metric, &self.lexicon).title();
        let shown = |figure: &Figure, metric: &Metric| {
            figure.value()?;
            Some(figure::with_unit(figure, metric, metric.fine_places()))
        };
        let is_exact = sweep
            .at(0)
            .figures
            .iter()
            .any(|figure| figure.exact.is_some());
        let source = if is_exact { "Exact" } else { "Simulated" };
        let whole = match cells.len() {
            1 => source.into(),
            _ => format!("All ({})", source.to_lowercase()),
        };
        let mut table = TableBuilder::new(&metrics);
        table.labels("", |metric| title(metric));
        table.optional(&whole, NONE, |metric| {
            shown(sweep.figure(0, metric), metric)
        });
        table.optional("Simulated", NONE, |metric| {
            let figure = sweep.figure(0, metric);
            shown(&figure::trials_alone(figure), metric).filter(|_| figure.exact.is_some())
        });
        table.optional("95% interval", NONE, |metric| {
            let estimate = sweep.figure(0, metric).estimate.as_ref()?;
            Some(figure::interval(estimate, metric.is_chance()))
        });
        for cell in 1..cells.len() {
            table.optional(&cells.label(0, cell), NONE, |metric| {
                shown(sweep.figure(cell, metric), metric)
            });
        }
        table.add_to(document, "The odds");

        // A fraction can be far too long for a column.
        let fraction = |metric: &&Metric| {
            let fraction = figure::fraction(sweep.figure(0, metric))?;
            Some(format!("{}: {fraction}", title(metric)))
        };
        document.list(metrics.iter().filter_map(fraction).collect());
    }

    fn histogram(&self, document: &mut Document) {
        let bars = Vec::from_iter(&self.odds.histogram);
        let mut table = TableBuilder::new(&bars);
        table.figures("Number", |(removed, _)| thousands(removed));
        table.figures("Chance", |(_, chance)| figure::percent(chance, 1));
        table.bars(|(_, chance)| chance.value());
        if bars.len() > 1 {
            let caption = match self.lexicon.is_of_fight {
                true => format!("How many are {}", self.lexicon.in_last_round()),
                false => format!("How many are {} in the end", self.lexicon.removed()),
            };
            table.add_to(document, &caption);
        }
    }
}

fn how_often(chance: &Figure) -> String {
    let percent = figure::briefly(chance, &Metric::Success, 0);
    match chance.is_certain() {
        true => "every time".into(),
        false => format!("{percent} of the time"),
    }
}
