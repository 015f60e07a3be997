//! Random rules with creatures that remember, effects that last, and targets that kinds share.
//!
//! Their formulas are plain and their dice tiny, so that brute force can follow whole fights.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::model::Formula::{Call, Literal, Name};
use super::model::{Formula, Model, ModelCell, ModelDice, ModelSection, RESULTS, get};

pub fn case(seed: u64) -> (Model, ModelCell) {
    generate(seed, false)
}

/// Creatures that are only counted, and are turned for most of the fight.
pub fn long_absence(seed: u64) -> (Model, ModelCell) {
    generate(seed, true)
}

fn generate(seed: u64, is_long_absence: bool) -> (Model, ModelCell) {
    let mut generator = FightGenerator {
        random: Pcg64Mcg::seed_from_u64(seed),
        sites: 0,
        is_long_absence,
        numbers: vec!["level", "fresh", "remaining"],
    };
    let model = generator.model();
    let cell = generator.cell(&model);
    (model, cell)
}

struct FightGenerator {
    random: Pcg64Mcg,
    sites: usize,
    is_long_absence: bool,
    /// What a formula may read. All are whole, and none is negative.
    numbers: Vec<&'static str>,
}

fn infix(sign: &'static str, left: Formula, right: Formula) -> Formula {
    Formula::Infix(sign, [left, right].into())
}

impl FightGenerator {
    fn one_in(&mut self, times: u32) -> bool {
        self.random.random_ratio(1, times)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len() as u32) as usize].clone()
    }

    fn cell(&mut self, model: &Model) -> ModelCell {
        let counts: &[i64] =
            self.pick(&[&[1][..], &[2], &[3], &[1, 1], &[2, 1], &[1, 2], &[1, 1, 1]]);
        let has_usual_hit_points =
            model.has_wounds && get(&model.encounter, "hit_points").is_none();
        let halves: &[i64] = if has_usual_hit_points {
            &[1, 1, 2]
        } else {
            &[1, 2, 4, 6]
        };
        let fight = (!model.retries && !self.one_in(4)).then(|| self.pick(&[1, 2, 3, 4, 4, 5]));
        let fight = if self.is_long_absence {
            Some(self.pick(&[5, 6]))
        } else {
            fight
        };
        let is_limited = !model.retries && (fight.is_none() || self.one_in(3));
        ModelCell {
            level: self.pick(&[1, 2, 3]),
            foes: counts
                .iter()
                .map(|&count| (self.pick(halves), count))
                .collect(),
            rounds: is_limited.then(|| self.pick(&[1, 2, 3])),
            fight,
            only: self.one_in(5).then_some(counts.len() - 1),
        }
    }

    fn model(&mut self) -> Model {
        let mut model = Model {
            table: [["1"; 2]; 3],
            every_kind: !self.one_in(4),
            ends_on: self.pick(&["every kind", "any kind", "any kind, at once"]),
            retries: self.one_in(6),
            has_wounds: self.one_in(3),
            stops: [self.one_in(2), self.one_in(4)],
            even_if_removed: [self.one_in(4), self.one_in(2)],
            ..Model::default()
        };
        if self.is_long_absence {
            model.retries = false;
            model.has_wounds = false;
            model.stops = [false; 2];
        }
        if !model.retries {
            self.numbers.push("attempt");
        }
        if self.one_in(3) {
            model.counters.push(("uses", Literal("0")));
            self.numbers.extend(["uses"; 2]);
        }
        model.values.push(("roll", self.die()));
        if self.one_in(2) {
            model.each_kind.push("roll");
        }
        self.encounter(&mut model);
        let lasting = self.numbers.clone();
        self.numbers.extend(["roll", "roll", "roll", "targets"]);
        let mut own = Vec::new();
        if model.has_wounds && self.one_in(2) {
            own.extend(["hp_left", "wounds", "max_hp"]);
        }
        let has_each = self.one_in(2) && !self.is_long_absence;
        if has_each && self.one_in(2) {
            let die = self.die();
            let start = self.pick(&[Literal("0"), Literal("0"), Name("level"), die]);
            model.each_counters.push(("marks", start));
            own.extend(["marks"; 3]);
        }
        model.each_values.push(("x", self.die()));
        own.extend(["x"; 2]);
        let saving = [&lasting[..], &own].concat();
        if has_each {
            let shared = self.numbers.clone();
            self.numbers.extend(&own);
            if self.one_in(3) {
                self.numbers.extend(["position", "fallen"]);
            }
            model.each_outcomes = self.outcomes(&model, true, &saving);
            self.numbers = shared;
        }
        if has_each || model.every_kind {
            self.numbers.push("fallen");
        }
        if !has_each || self.one_in(2) {
            model.outcomes = self.outcomes(&model, false, &saving);
        }
        model
    }

    fn encounter(&mut self, model: &mut Model) {
        let terms = &mut model.encounter;
        let die = self.die();
        let few = self.pick(&[Literal("1"), Literal("2"), infix("-", die, Literal("1"))]);
        let sharing = self.pick(&["", "", "", "targets", "total_targets", "budget", "both"]);
        match sharing {
            "targets" => terms.push(("targets", few)),
            "total_targets" | "both" if model.every_kind => terms.push(("total_targets", few)),
            _ => {}
        }
        model.at_random = model.every_kind && sharing.ends_with("targets") && self.one_in(2);
        if ["budget", "both"].contains(&sharing) {
            terms.push(("budget", infix("+", self.die(), Literal("0.5"))));
            let charged = Call("floor", vec![Name("charged")]);
            model.values.push(("bill", charged));
        }
        for key in ["order", "cost"] {
            if self.one_in(2) {
                terms.push((key, Name("hd")));
            }
        }
        if model.has_wounds && !self.one_in(4) {
            let die = self.die();
            let points = self.pick(&[Literal("3"), die.clone(), infix("-", die, Literal("1"))]);
            terms.push(("hit_points", points));
        }
    }

    /// `saving` is what a creature may read at the end of a round.
    fn outcomes(
        &mut self,
        model: &Model,
        each: bool,
        saving: &[&'static str],
    ) -> Vec<ModelSection> {
        let count = self.pick(&[1, 2, 2, 3]);
        let outcome = |at| {
            let mut outcome = ModelSection::new();
            if at < count {
                outcome.push(("when", self.truth()));
            }
            self.effects(&mut outcome, model, each, saving);
            let counters = if each {
                &model.each_counters
            } else {
                &model.counters
            };
            for &(name, _) in counters
                .iter()
                .filter(|_| !self.one_in(3))
                .collect::<Vec<_>>()
            {
                let has_budget = get(&model.values, "bill").is_some();
                let more = if has_budget {
                    Name("bill")
                } else {
                    self.number()
                };
                let raised = infix("+", Name(name), more);
                outcome.push((name, Call("mod", vec![raised, Literal("3")])));
            }
            if !each && self.one_in(4) {
                outcome.push(("ends", self.truth()));
            }
            outcome
        };
        (1..=count).map(outcome).collect()
    }

    fn effects(
        &mut self,
        outcome: &mut ModelSection,
        model: &Model,
        each: bool,
        saving: &[&'static str],
    ) {
        let mut affects = false;
        let keys = [
            ("destroyed", 7),
            ("turned", 2),
            ("spent", 8),
            (RESULTS[0], 4),
            (RESULTS[1], 8),
        ];
        for (key, rarity) in keys {
            if self.one_in(rarity) {
                outcome.push((key, self.amount(each)));
                affects |= !["destroyed", "spent"].contains(&key);
            }
        }
        if model.has_wounds && !self.one_in(3) {
            outcome.push(("damage", self.number()));
            let is_plain = outcome
                .iter()
                .all(|(key, _)| ["when", "damage"].contains(key));
            if !each && (!is_plain || self.one_in(2)) {
                outcome.push(("damaged", self.amount(false)));
            }
        }
        if affects && self.is_long_absence {
            let rolled = infix("+", self.die(), Literal("2"));
            let rounds = self.pick(&[Literal("4"), Literal("4"), Literal("5"), rolled]);
            outcome.push(("for_rounds", rounds));
            return;
        }
        if affects && !self.one_in(4) {
            let die = self.die();
            let rolled = infix("+", self.number(), Literal("1"));
            let rounds = self.pick(&[Literal("1"), Literal("2"), Literal("3"), die, rolled]);
            outcome.push(("for_rounds", rounds));
        }
        if affects && self.one_in(3) {
            let numbers = std::mem::replace(&mut self.numbers, saving.into());
            outcome.push(("until", self.truth()));
            self.numbers = numbers;
        }
    }

    fn amount(&mut self, each: bool) -> Formula {
        let choices = match each {
            true => [Literal("true"), Literal("true"), self.truth()],
            false => [Name("targets"), Literal("1"), self.number()],
        };
        self.pick(&choices)
    }

    fn truth(&mut self) -> Formula {
        let sign = self.pick(&["<", ">=", ">=", "==", "!="]);
        let bound = Literal(self.pick(&["1", "2", "2", "3"]));
        infix(sign, self.number(), bound)
    }

    fn number(&mut self) -> Formula {
        let numbers = self.numbers.clone();
        let name = Name(self.pick(&numbers));
        match self.pick(&[0, 0, 0, 1, 2]) {
            0 => name,
            1 => self.die(),
            _ => Call(
                "mod",
                vec![infix("+", name, Name(self.pick(&numbers))), Literal("4")],
            ),
        }
    }

    fn die(&mut self) -> Formula {
        self.sites += 1;
        let sides = Literal(self.pick(&["2", "2", "3"]));
        Formula::Dice(ModelDice::one(self.sites, sides).into())
    }
}
