//! A sheet's legend: how to read a cell, and what each outcome does.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::bands;
use super::layer::Layer;
use super::rolls::{DASH, Printed, entry, has_number, long, own_mark, short};
use crate::metric::Metric;
use crate::present::{figure, legend};
use crate::render::document::Tone;
use crate::rule::{ABILITIES, Describer, Rule, Scope, Told, lead_into, sentence};
use crate::study::axis::AxisName;
use crate::study::faces::{Follows, Needs, Surely};
use crate::study::table::{Entries, Play, Rolls, Style, Thrower, is_listable};
use crate::text::{capital, listed};

pub type Lines = Vec<(String, String)>;

/// How to read a layer's cells.
pub fn cells(layer: &Layer) -> Lines {
    let entries = layer.entries;
    let Some(rolls) = entries.shown_rolls() else {
        return Vec::from_iter(layer.metric().map(|metric| figures(layer, metric)));
    };
    let key = Key { entries, rolls };
    let mut lines = Vec::from_iter(key.roll());
    let is_plain = |play: &&Play| layer.bands().is_none_or(|bands| !bands.is_listed(play));
    lines.extend(layer.bands().into_iter().flat_map(|bands| bands.key()));
    lines.extend(key.marks(&Vec::from_iter(rolls.plays().filter(is_plain))));
    lines.extend(key.own_marks());
    lines
}

/// What each outcome does, and the limits on attempts.
pub fn outcomes(layer: &Layer) -> Lines {
    let entries = layer.entries;
    match entries.shown_rolls() {
        Some(rolls) => Key { entries, rolls }.outcomes(),
        None => legend::results(entries.rule(), &entries.cells, false),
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
    let reach = layer.sides().filter_map(reach).reduce(f64::hypot)? * figure::scale(metric);
    let (_, reach) = figure::outward(0.0, reach, figure::supported(reach));
    Some(format!(
        " Simulated: before rounding, each is within ±{reach}, 19 times in 20."
    ))
}

struct Key<'a> {
    entries: &'a Entries,
    rolls: &'a Rolls,
}

impl<'a> Key<'a> {
    fn rule(&self) -> &'a Rule {
        self.entries.rule()
    }

    /// Speaks only of the cells that show the same sort of entry in the rule's own table.
    fn spell<T>(&self, like: Option<&Play>, with: impl FnOnce(&mut Describer<'a, '_>) -> T) -> T {
        let entry = like.and_then(|play| play.entry.as_deref());
        let scope = Scope {
            entry: self.rule().book_table().zip(entry),
            ..self.entries.cells.scope()
        };
        self.rule().spell_within(&scope, with)
    }

    fn roll(&self) -> Option<(String, String)> {
        let words = &self.rule().words;
        let (term, mut meaning) = match &self.rolls.thrower {
            Thrower::Nobody => return None,
            Thrower::Priest => (
                "Roll",
                sentence(&self.spell(None, |describer| describer.roll())?),
            ),
            Thrower::PriestWith(dice) => ("Roll", sentence(dice)),
            Thrower::Creature(dice) => {
                let meaning = format!("Each {} rolls {dice}.", words.creature);
                ("Save", meaning)
            }
        };
        self.spell(None, |describer| {
            let read = describer.read_by_the_check();
            if self.rolls.is_of_saves() {
                meaning += " The table is for the dice alone.";
            } else if read.contains("level") {
                meaning += &format!(" Your {} is already counted.", words.level);
            }
            meaning += &self.assumptions(&read).unwrap_or_default();
            if describer.conditions_drift() {
                meaning += " The table is for the first attempt.";
            }
        });
        Some((term.into(), meaning))
    }

    /// The abilities and saves that differ from one character to the next, but not in the table.
    fn assumptions(&self, read: &HashSet<&str>) -> Option<String> {
        let rule = self.rule();
        let cells = &self.entries.cells;
        let is_listed = cells.axis(&AxisName::Creature).is_some();
        let assumed = rule.inputs().filter(|(name, input)| {
            let is_personal = ABILITIES.contains(name) || input.creature && !is_listed;
            is_personal && !input.fixed && read.contains(name) && cells.axis_called(name).is_none()
        });
        let said = assumed
            .filter_map(|(name, input)| Some(rule.setting_in_words(name, &input.plain_default()?)));
        let said = listed(said);
        (!said.is_empty()).then(|| format!(" It assumes {said}."))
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
        self.spell(None, |describer| {
            for &outcome in lesser {
                let own = describer.states(&bands::outcomes(self.rule())[outcome]);
                let turned = own.iter().find(|state| **state == words.turned);
                let state = turned
                    .or(own.first())
                    .filter(|state| !states.contains(state));
                states.extend(state.cloned());
            }
        });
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
            match Printed::of(self.rolls, play) {
                Printed::Rolled(needs, destroy) => {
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
                Printed::SaveOrDie(needs) => {
                    let meaning = format!(
                        "it saves on {}, or else is {}",
                        long(needs),
                        words.destroyed
                    );
                    say(2, format!("{} (D)", short(needs)), meaning);
                }
                Printed::Certain(Tone::Turns) => say(3, "T".into(), format!("{state}, {unless}")),
                Printed::Certain(Tone::Destroys) => {
                    say(4, "D".into(), format!("{}, {unless}", words.destroyed));
                }
                Printed::Certain(_) => say(5, DASH.into(), no_chance.clone()),
                Printed::Chance => {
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
        let dashes =
            dashes.filter(|play| Printed::of(self.rolls, play) == Printed::Certain(Tone::Cannot));
        let barred: Vec<bool> = dashes.map(|play| play.bands.is_empty()).collect();
        let hopeless = match self.rolls.thrower {
            Thrower::Creature(_) => format!("the {} is sure to be unaffected", words.creature),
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
                samples.entry((has_number(play), mark)).or_insert(cell);
            }
        }
        samples.sort_unstable_by(|one, _, other, _| (!one.0, one.1).cmp(&(!other.0, other.1)));
        let line = |&cell| {
            let play = self.rolls.play(cell);
            (entry(self.rolls, cell, 0).text, self.own_mark(play))
        };
        samples.values().map(line).collect()
    }

    fn own_mark(&self, play: &Play) -> String {
        let affecting = play
            .bands
            .iter()
            .filter(|band| band.follows.affects != Surely::No);
        let happening: Vec<_> = affecting.flat_map(|band| &band.follows.outcomes).collect();
        let does = self.spell(Some(play), |describer| {
            let mut told = describer.outcomes();
            told.retain(|told| self.is_decided(told) && happening.contains(&&told.index));
            let said = told.iter().map(|told| match self.sample_of(told) {
                Some(_) => describer.amounts(told).join(" "),
                None => describer.does(told),
            });
            Vec::from_iter(said).join(" ")
        });
        match Printed::of(self.rolls, play) {
            Printed::Certain(Tone::Cannot) => "No roll succeeds.".into(),
            Printed::Certain(_) => lead_into("Whatever the roll", &does),
            Printed::Rolled(needs, None) => lead_into(&format!("On {}", long(needs)), &does),
            _ => does,
        }
    }

    /// Whether it is one of the outcomes that the table's roll decides between.
    fn is_decided(&self, told: &Told) -> bool {
        told.is_each != self.rule().each_outcomes.is_empty()
    }

    /// A cell with no mark of the rule's own, in which an outcome can happen.
    fn sample_of(&self, told: &Told) -> Option<&'a Play> {
        let mut plays = self
            .rolls
            .plays()
            .filter(|play| own_mark(play).is_none_or(|mark| mark == "+"));
        plays.find(|play| play.outcomes().any(|outcome| outcome == told.index))
    }

    /// Whether the table leaves it unclear when an outcome happens.
    fn needs_condition(&self, told: &Told) -> bool {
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
        let ours = bands().filter(|follows| follows.outcomes.contains(&told.index));
        let ours: HashSet<_> = ours.map(class).collect();
        let destroys = ours.iter().any(|&(_, destroys)| destroys);
        let has_rival = bands()
            .filter(|other| ours.contains(&class(other)))
            .any(|other| other.outcomes.iter().any(|&outcome| outcome != told.index));
        destroys && self.rolls.scatters_destruction || has_rival && !told.is_fallback()
    }

    fn outcomes(&self) -> Lines {
        let rule = self.rule();
        let happening = self.rolls.outcomes();
        let has_marks = !self.own_marks().is_empty();
        self.spell(None, |describer| {
            let drifts = describer.conditions_drift();
            let has_chances = self
                .rolls
                .plays()
                .any(|play| self.rolls.target(play).is_none());
            let mut lines = Vec::new();
            for told in describer.outcomes() {
                if !self.is_decided(&told) {
                    lines.extend(
                        (!describer.is_idle(&told))
                            .then(|| legend::outcome(rule, describer, &told, true)),
                    );
                    continue;
                }
                let can_happen = drifts || happening.contains(&told.index);
                if !can_happen || told.is_fallback() && describer.is_idle(&told) {
                    continue;
                }
                let is_unclear = drifts || has_chances || self.needs_condition(&told);
                let states_condition = is_unclear && !told.is_fallback();
                // "The creature is turned" adds nothing to the key.
                let is_bare = told.is_each && describer.amounts(&told) == [describer.does(&told)];
                if is_bare && !states_condition && self.entries.style == Style::Target {
                    continue;
                }
                match self.sample_of(&told) {
                    // What the marks change is said beside them.
                    Some(sample) if has_marks && !states_condition => {
                        let does = self.spell(Some(sample), |plain| plain.does(&told));
                        lines.push((rule.outcome_title(told.outcome), does));
                    }
                    None if has_marks && !drifts => {}
                    _ => lines.push(legend::outcome(rule, describer, &told, states_condition)),
                }
            }
            lines.extend(legend::limits(describer));
            lines
        })
    }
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
