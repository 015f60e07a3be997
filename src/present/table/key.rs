//! A sheet's legend: how to read a cell, and what each outcome does.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::inputs;
use super::layer::Layer;
use super::rolls::{CellPrint, DASH, entry, has_number, long, own_mark, short};
use crate::metric::Metric;
use crate::present::figure;
use crate::present::legend::{self, Explained, LegendLine, Lines};
use crate::present::repeats::OwnText;
use crate::render::document::Tone;
use crate::rule::{Describer, LiveOutcome, Rule, Scope, lead_into, sentence};
use crate::study::faces::{Follows, Needs, Surely};
use crate::study::table::{Entries, Play, Rolls, Style, Thrower, is_listable};
use crate::text::{capital, listed};

/// How to read a layer's cells.
pub fn cells(layer: &Layer) -> Lines {
    let entries = layer.entries;
    let Some(rolls) = entries.shown_rolls() else {
        return Vec::from_iter(layer.metric().map(|metric| figures(layer, metric)));
    };
    let key = Key::new(entries, rolls);
    let mut lines = Vec::from_iter(key.roll());
    let is_plain = |play: &&Play| layer.bands().is_none_or(|bands| !bands.is_listed(play));
    lines.extend(layer.bands().into_iter().flat_map(|bands| bands.key()));
    lines.extend(key.marks(&Vec::from_iter(rolls.plays().filter(is_plain))));
    lines.extend(key.own_marks());
    lines
}

/// What each outcome does, and the limits on attempts.
pub fn outcomes(layer: &Layer, text: Option<&OwnText>) -> Explained {
    let entries = layer.entries;
    match entries.shown_rolls() {
        Some(rolls) => Key::new(entries, rolls).outcomes(text),
        None => legend::results(entries.rule(), &entries.cells, false, text),
    }
}

fn figures(layer: &Layer, metric: &Metric) -> (String, String) {
    let words = layer.words(metric);
    let in_percent = metric.is_chance() && layer.entries.style != Style::Fraction;
    let meaning = match layer.base {
        None if in_percent => format!("{}, in percent.", capital(&words.meaning)),
        None => sentence(&words.meaning),
        Some(base) => format!(
            "How much higher it is under {} than under {}{}. It is {}.",
            layer.entries.rule().called(),
            base.rule().called(),
            if in_percent {
                ", in percentage points"
            } else {
                ""
            },
            words.meaning,
        ),
    };
    let doubt = doubt(layer, metric).unwrap_or_default();
    (words.heading(), meaning + &doubt)
}

/// How far off a metric's simulated figures may be.
fn doubt(layer: &Layer, metric: &Metric) -> Option<String> {
    let reach = |entries: &Entries| {
        let sweep = &entries.sweep;
        let figures = sweep.range.clone().map(|cell| sweep.figure(cell, metric));
        let estimates = figures.filter(|figure| figure.exact.is_none());
        let reaches = estimates.filter_map(|figure| Some(figure.estimate.as_ref()?.half_width()));
        reaches.reduce(f64::max)
    };
    let reach = layer.sides().filter_map(reach).reduce(f64::hypot)? * metric.scale();
    let (_, reach) = figure::outward(0.0, reach, figure::supported(reach));
    Some(format!(
        " Simulated: before rounding, each is within ±{reach}, 19 times in 20."
    ))
}

struct Key<'a> {
    entries: &'a Entries,
    rolls: &'a Rolls,
    describer: Describer<'a>,
}

impl<'a> Key<'a> {
    fn new(entries: &'a Entries, rolls: &'a Rolls) -> Self {
        let describer = entries.rule().describe_within(entries.cells.scope());
        Self {
            entries,
            rolls,
            describer,
        }
    }

    fn rule(&self) -> &'a Rule {
        self.entries.rule()
    }

    /// Speaks only of the cells that show the same sort of entry in the rule's own table.
    fn like(&self, play: &'a Play) -> Describer<'a> {
        self.rule().describe_within(Scope {
            entry: play.entry.as_deref(),
            ..self.entries.cells.scope()
        })
    }

    /// Who rolls what, and what the table's numbers have in them.
    fn roll(&self) -> Option<(String, String)> {
        let (rule, describer, rolls) = (self.rule(), &self.describer, self.rolls);
        let creature = &rule.words.creature;
        let (term, rolling) = match &rolls.thrower {
            Thrower::Nobody => return None,
            Thrower::Priest if rule.value("roll").is_some_and(|roll| roll.is_dice()) => (
                "Roll",
                format!("roll {} and add nothing", describer.roll()?),
            ),
            Thrower::Priest => (
                "Roll",
                format!("roll {}, and add nothing more", describer.roll()?),
            ),
            Thrower::PriestWith(dice) => (
                "Roll",
                format!("roll {dice} once for them all, and add nothing"),
            ),
            Thrower::Creature(dice) if rolls.is_of_saves() => (
                "Save",
                format!("each {creature} rolls {dice} and adds nothing"),
            ),
            Thrower::Creature(dice) => (
                "Roll",
                format!("roll {dice} for each {creature}, and add nothing"),
            ),
        };
        let counted = inputs::counted(rule, &self.entries.cells, describer);
        let mut meaning = match counted {
            Some(counted) => format!("For the table, {rolling}: {counted}."),
            None => sentence(&rolling),
        };
        let first = format!(" The table is for the first {creature} that is tried.");
        let caveats = [
            (
                describer.conditions_drift(),
                " The table is for the first attempt.",
            ),
            (rolls.is_of_each && describer.heeds_order(), &first),
            (
                rolls.has_second_chances,
                " A roll that misses may still succeed by another die.",
            ),
            (
                rolls.may_fall_short,
                " A success affects none if its amount is too small.",
            ),
        ];
        meaning.extend(
            caveats
                .iter()
                .filter(|(holds, _)| *holds)
                .map(|(_, caveat)| *caveat),
        );
        Some((term.into(), meaning))
    }

    /// What creatures are, on the faces that succeed and do not surely destroy.
    fn lesser_state(&self) -> String {
        let unmarked = self.rolls.plays().filter(|play| own_mark(play).is_none());
        let bands = unmarked.flat_map(|play| &play.bands);
        let lesser = bands.map(|band| &band.follows).filter(|follows| {
            self.rolls.succeeds(follows) == Surely::Yes && follows.destroys != Surely::Yes
        });
        let lesser: IndexSet<_> = lesser.flat_map(|follows| &follows.outcomes).collect();
        let words = &self.rule().words;
        let mut states: Vec<String> = Vec::new();
        let steps = self.describer.steps();
        for step in steps
            .iter()
            .filter(|step| self.is_decided(step) && lesser.contains(&step.index))
        {
            let own = self.describer.states(step);
            let turned = own.iter().find(|state| **state == words.turned);
            let state = turned.or(own.first());
            states.extend(state.filter(|state| !states.contains(state)).cloned());
        }
        if self.rolls.scatters_destruction && !states.contains(&words.destroyed) {
            states.push(words.destroyed.clone());
        }
        if states.is_empty() {
            return words.destroyed.clone();
        }
        states.join(" or ")
    }

    /// The sorts of cell that these plays print, each with one of them as the example.
    fn marks(&self, plays: &[&Play]) -> Lines {
        let words = &self.rule().words;
        let state = self.lesser_state();
        let no_chance = self.no_chance();
        let is_of_saves = self.rolls.is_of_saves();
        let mut lines: [Option<(String, String)>; 7] = Default::default();
        for play in plays.iter().filter(|play| own_mark(play).is_none()) {
            let mut say = |place: usize, term: String, meaning: String| {
                lines[place].get_or_insert((term, sentence(&meaning)));
            };
            let unless = if is_of_saves {
                "with no save"
            } else {
                "whatever the roll"
            };
            let unless = match self.rolls.thrower {
                Thrower::Nobody => "with no roll",
                _ => unless,
            };
            match CellPrint::of(self.rolls, play) {
                CellPrint::Rolled(needs, destroy) => {
                    match needs {
                        Needs::Always => say(3, "T".into(), format!("{state}, {unless}")),
                        _ if is_of_saves => {
                            let meaning =
                                format!("it saves on {}, or else is {state}", long(needs));
                            say(0, short(needs), meaning);
                        }
                        _ => say(0, short(needs), format!("{state} on {}", long(needs))),
                    }
                    if let Some(destroy) = destroy {
                        let meaning = format!("{} on {}", words.destroyed, long(destroy));
                        say(1, format!("({})", short(destroy)), meaning);
                    }
                }
                CellPrint::SaveOrDie(needs) => {
                    let meaning = format!(
                        "it saves on {}, or else is {}",
                        long(needs),
                        words.destroyed
                    );
                    say(2, format!("{} (D)", short(needs)), meaning);
                }
                CellPrint::Deadly(needs) => {
                    let meaning = format!("{} on {}", words.destroyed, long(needs));
                    say(2, format!("{} D", short(needs)), meaning);
                }
                CellPrint::Certain(Tone::Turns) => say(3, "T".into(), format!("{state}, {unless}")),
                CellPrint::Certain(Tone::Destroys) => {
                    say(4, "D".into(), format!("{}, {unless}", words.destroyed));
                }
                CellPrint::Certain(_) => say(5, DASH.into(), no_chance.clone()),
                CellPrint::Chance => {
                    let meaning = "the chance of success, where it hangs on more than the one roll";
                    say(6, "%".into(), meaning.into());
                }
            }
        }
        lines.into_iter().flatten().collect()
    }

    fn no_chance(&self) -> String {
        let words = &self.rule().words;
        let dashes = self.rolls.plays();
        let dashes = dashes
            .filter(|play| CellPrint::of(self.rolls, play) == CellPrint::Certain(Tone::Cannot));
        let barred: Vec<bool> = dashes.map(|play| play.bands.is_empty()).collect();
        let hopeless = match self.rolls.thrower {
            _ if self.rolls.is_of_saves() => {
                format!("the {} is sure to be unaffected", words.creature)
            }
            Thrower::Nobody => "no effect".into(),
            _ => "no roll succeeds".into(),
        };
        match (barred.contains(&true), barred.contains(&false)) {
            (true, false) => format!("the {} has no attempt", words.priest),
            (true, true) => format!("the {} has no attempt, or {hopeless}", words.priest),
            (false, _) => hopeless,
        }
    }

    /// The marks of the rule's own table, such as `D+` and `7*`.
    fn own_marks(&self) -> Lines {
        let mut samples = IndexMap::new();
        for (cell, play) in self.rolls.plays().enumerate() {
            if let Some(mark) = own_mark(play).filter(|mark| *mark != "+") {
                let sample = samples.entry((has_number(play), mark)).or_insert(cell);
                if play.bands.len() > self.rolls.play(*sample).bands.len() {
                    *sample = cell;
                }
            }
        }
        samples.sort_unstable_by(|one, _, other, _| (!one.0, one.1).cmp(&(!other.0, other.1)));
        let line = |&cell| {
            let play = self.rolls.play(cell);
            (entry(self.rolls, cell, 0).text, self.own_mark(play))
        };
        samples.values().map(line).collect()
    }

    fn own_mark(&self, play: &'a Play) -> String {
        let affecting = play
            .bands
            .iter()
            .filter(|band| band.follows.affects != Surely::No);
        let happening: Vec<_> = affecting.flat_map(|band| &band.follows.outcomes).collect();
        let describer = self.like(play);
        let mut steps = describer.steps();
        steps.retain(|step| self.is_decided(step) && happening.contains(&&step.index));
        let runs = play.outcome_runs();
        let said = steps.iter().map(|step| {
            // The rest of what it does has a line of its own.
            let does = match self.sample_of(step) {
                Some(_) => describer.amounts(step),
                None => describer.does(step),
            };
            let own = runs
                .iter()
                .flatten()
                .filter(|(outcome, ..)| *outcome == step.index);
            let when = match (play.needs(|follows| follows.has(step.index)), &runs) {
                (Some(Needs::Always), _) => Some("Whatever the roll".into()),
                (Some(needs), _) => Some(format!("On {}", long(needs))),
                (None, Some(_)) => {
                    let faces = own.map(|&(_, low, high)| long(Needs::Between(low, high)));
                    Some(format!("On {}", crate::text::either(faces)))
                }
                (None, None) => describer.when(step),
            };
            when.map_or(does.join(" "), |when| lead_into(&when, &does.join(" ")))
        });
        match steps.is_empty() {
            true => "No roll succeeds.".into(),
            false => with_terms(said.collect(), &describer).join(" "),
        }
    }

    /// Whether it is one of the outcomes that the table's roll decides between.
    fn is_decided(&self, step: &LiveOutcome) -> bool {
        step.is_each == self.rolls.is_of_each
    }

    /// A cell with no mark of the rule's own, in which an outcome can happen.
    fn sample_of(&self, step: &LiveOutcome) -> Option<&'a Play> {
        let mut plays = self
            .rolls
            .plays()
            .filter(|play| own_mark(play).is_none_or(|mark| mark == "+"));
        plays.find(|play| play.outcomes().any(|outcome| outcome == step.index))
    }

    /// Whether the table leaves it unclear when an outcome happens.
    fn needs_condition(&self, step: &LiveOutcome) -> bool {
        let bands = || {
            self.rolls
                .plays()
                .filter(|play| own_mark(play).is_none())
                .flat_map(|play| &play.bands)
                .map(|band| &band.follows)
        };
        let class = |follows: &Follows| {
            (
                self.rolls.succeeds(follows) != Surely::No,
                follows.destroys != Surely::No,
            )
        };
        if self.entries.style == Style::Bands {
            return self.rolls.plays().any(|play| !is_listable(play));
        }
        let ours = bands().filter(|follows| follows.outcomes.contains(&step.index));
        let ours: HashSet<_> = ours.map(class).collect();
        let destroys = ours.iter().any(|&(_, destroys)| destroys);
        let has_rival = bands()
            .filter(|other| ours.contains(&class(other)))
            .any(|other| other.outcomes.iter().any(|&outcome| outcome != step.index));
        destroys && self.rolls.scatters_destruction || has_rival && !step.is_fallback()
    }

    fn outcomes(&self, text: Option<&OwnText>) -> Explained {
        let (rule, describer, rolls) = (self.rule(), &self.describer, self.rolls);
        let happening = rolls.outcomes();
        let has_marks = !self.own_marks().is_empty();
        let drifts = describer.conditions_drift() || rolls.is_of_each && describer.heeds_order();
        let has_chances = rolls.plays().any(|play| rolls.target(play).is_none());
        let mut lines = Vec::new();
        for step in describer.steps() {
            let does = describer.does(&step);
            if !self.is_decided(&step) {
                lines.extend(
                    (!does.is_empty()).then(|| LegendLine::outcome(rule, describer, &step, true)),
                );
                continue;
            }
            let can_happen = drifts || happening.contains(&step.index);
            if !can_happen || step.is_fallback() && does.is_empty() {
                continue;
            }
            let is_unclear =
                drifts || has_chances || rolls.has_second_chances || self.needs_condition(&step);
            let states_condition = is_unclear && !step.is_fallback();
            // "The creature is turned" adds nothing to the key.
            let is_bare = step.is_each && does.len() == 1 && describer.states(&step).len() == 1;
            if is_bare && !states_condition && self.entries.style == Style::Target {
                continue;
            }
            let mut line = LegendLine::outcome(rule, describer, &step, states_condition);
            match self.sample_of(&step) {
                // What the marks change is said beside them.
                Some(sample) if has_marks && !states_condition => {
                    let plain = self.like(sample);
                    line.sentences = plain
                        .step(step.outcome)
                        .map_or(does, |step| with_terms(plain.does(&step), &plain));
                }
                None if has_marks && !drifts => continue,
                _ => {}
            }
            lines.push(line);
        }
        lines.extend(legend::limits(describer));
        Explained::of(describer, lines, text)
    }
}

/// Some sentences, and then a definition of each term in them.
fn with_terms(mut sentences: Vec<String>, describer: &Describer) -> Vec<String> {
    let glossary = describer.glossary(|words| sentences.iter().any(|said| said.contains(words)));
    sentences.extend(
        glossary
            .lines
            .iter()
            .map(|(term, meaning)| format!("{term}: {meaning}")),
    );
    sentences
}

/// One legend for several rules. What they all say is said once.
pub fn shared(legends: Vec<(String, Lines)>) -> Lines {
    let mut owners: IndexMap<(String, String), Vec<&str>> = IndexMap::new();
    for (rule, lines) in &legends {
        for line in lines {
            owners.entry(line.clone()).or_default().push(rule);
        }
    }
    let mut terms = IndexSet::new();
    terms.extend(owners.keys().map(|(term, _)| term.clone()));
    owners.sort_by_cached_key(|(term, _), _| terms.get_index_of(term));
    let line = |((term, meaning), rules): ((String, String), Vec<&str>)| match rules.len()
        >= legends.len()
    {
        true => (term, meaning),
        false => (term, format!("{}: {meaning}", capital(&listed(rules)))),
    };
    owners.into_iter().map(line).collect()
}
