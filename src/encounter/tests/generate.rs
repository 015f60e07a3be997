//! Random rules that use the whole language, and small cells to try them in.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::model::Formula::{Call, Literal, Name};
use super::model::{
    AMOUNTS, Formula, Model, ModelCell, ModelDice, ModelPool, ModelSection, RESULTS,
};
use super::pools::DICE;

pub fn case(seed: u64) -> (Model, ModelCell) {
    let mut generator = Generator {
        random: Pcg64Mcg::seed_from_u64(seed),
        sites: 0,
        names: Readable::default(),
    };
    let is_bounded = generator.one_in(5);
    let model = generator.model(is_bounded);
    let cell = generator.cell(is_bounded, model.each_outcomes.is_empty());
    (model, cell)
}

/// What a formula may read.
#[derive(Clone, Default)]
struct Readable {
    numbers: Vec<&'static str>,
    truths: Vec<&'static str>,
    cells: Vec<&'static str>,
    pools: Vec<&'static str>,
}

struct Generator {
    random: Pcg64Mcg,
    sites: usize,
    names: Readable,
}

fn infix(sign: &'static str, left: Formula, right: Formula) -> Formula {
    Formula::Infix(sign, [left, right].into())
}

fn floor(number: Formula) -> Formula {
    Call("floor", vec![number])
}

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        self.random.random_range(0..limit)
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn cell(&mut self, is_bounded: bool, may_be_many: bool) -> ModelCell {
        let kinds = self.pick(&[1, 1, 2, 2, 3]);
        let most = if may_be_many && self.one_in(10) {
            300
        } else {
            6 / kinds
        };
        ModelCell {
            level: self.pick(&[1, 2, 3]),
            foes: (0..kinds)
                .map(|_| (self.pick(&[1, 2, 2, 3, 4, 6]), 1 + self.below(most) as i64))
                .collect(),
            rounds: (!is_bounded || most > 6).then(|| self.pick(&[1, 2, 3, 3, 4, 7])),
            fight: None,
            only: self.one_in(4).then(|| self.below(kinds)),
        }
    }

    /// A bounded rule comes to an end with no limit on its attempts.
    fn model(&mut self, is_bounded: bool) -> Model {
        let mut model = Model {
            every_kind: self.one_in(2),
            ends_on: "every kind",
            ..Model::default()
        };
        let marks = if self.one_in(2) { 4 } else { 8 };
        model.table = model.table.map(|row| {
            row.map(|_| self.pick(&["1", "3", "4*", "1/2", "-2", "T", "D+", "-"][..marks]))
        });
        let of_group = self.pick(&["highest_hd", "lowest_hd", "total_hd"]);
        self.names.numbers = vec![
            "level",
            "hd",
            "count",
            "attempt",
            "fresh",
            "remaining",
            of_group,
        ];
        if self.one_in(3) {
            model.counters.push((
                "uses",
                self.pick(&[Literal("0"), Literal("2"), Name("level")]),
            ));
            self.names.numbers.extend(["uses"; 3]);
        }
        if self.one_in(5) {
            model.counters.push(("tired", Literal("false")));
            self.names.truths.push("tired");
        }
        self.define_pool(&mut model.values, "hand");
        self.define(&mut model.values, ["roll", "a", "b"]);
        self.encounter(&mut model.encounter, is_bounded);
        self.names.numbers.push("targets");
        let has_each = self.one_in(3);
        if has_each {
            let shared = self.names.clone();
            self.names.numbers.extend(["position", "fallen", "paid"]);
            self.define_pool(&mut model.each_values, "own_hand");
            self.define(&mut model.each_values, ["x", "y"]);
            model.each_outcomes = self.outcomes(true);
            self.names = shared;
        }
        if has_each || model.every_kind {
            self.names.numbers.extend(["fallen", "paid"]);
        }
        self.define(&mut model.values, ["c"]);
        if !has_each || is_bounded || self.one_in(2) {
            model.outcomes = self.outcomes(false);
        }
        for outcome in &mut model.outcomes {
            self.consequences(outcome, &model.counters, is_bounded);
        }
        model
    }

    fn define<const N: usize>(&mut self, section: &mut ModelSection, names: [&'static str; N]) {
        for name in names {
            let (formula, names) = match self.below(8) {
                0 => (self.truth(2), &mut self.names.truths),
                1 if name != "roll" => (self.table_cell(1), &mut self.names.cells),
                2..5 => (self.dice(), &mut self.names.numbers),
                _ => (self.number(2), &mut self.names.numbers),
            };
            names.extend([name; 3]);
            section.push((name, formula));
        }
    }

    fn encounter(&mut self, section: &mut ModelSection, is_bounded: bool) {
        if self.one_in(4) {
            section.push((
                "attempts",
                self.pick(&[
                    Literal("2"),
                    Name("level"),
                    infix("-", Name("level"), Literal("1")),
                ]),
            ));
        }
        if self.one_in(3) {
            section.push((
                "targets",
                if is_bounded {
                    Literal("2")
                } else {
                    self.amount()
                },
            ));
        }
        for key in ["order", "cost"] {
            if self.one_in(2) {
                section.push((
                    key,
                    self.pick(&[
                        Name("hd"),
                        Name("count"),
                        infix("/", Literal("3"), Name("hd")),
                    ]),
                ));
            }
        }
    }

    fn outcomes(&mut self, each: bool) -> Vec<ModelSection> {
        let count = 1 + self.below(3);
        let outcome = |at| {
            let mut outcome = ModelSection::new();
            if at < count || self.one_in(20) {
                outcome.push(("when", self.truth(2)));
            }
            for (key, rarity) in AMOUNTS.into_iter().chain(RESULTS).zip([3, 2, 5, 4, 10]) {
                if self.one_in(rarity) {
                    outcome.push((
                        key,
                        if each && !self.one_in(4) {
                            self.truth(0)
                        } else {
                            self.amount()
                        },
                    ));
                }
            }
            outcome
        };
        (1..=count).map(outcome).collect()
    }

    fn consequences(
        &mut self,
        outcome: &mut ModelSection,
        counters: &ModelSection,
        is_bounded: bool,
    ) {
        if is_bounded && !self.one_in(3) {
            let key = self.pick(&AMOUNTS);
            outcome.retain(|(known, _)| *known != key);
            outcome.push((key, infix("+", self.amount(), Literal("1"))));
        } else if is_bounded || self.one_in(4) {
            outcome.push((
                "ends",
                if is_bounded {
                    Literal("true")
                } else {
                    self.truth(0)
                },
            ));
        }
        for &(name, _) in counters {
            match (name, self.below(3)) {
                (_, 0) => {}
                ("tired", _) => outcome.push((name, self.truth(1))),
                _ => outcome.push((
                    name,
                    infix(self.pick(&["+", "-"]), Name(name), self.amount()),
                )),
            }
        }
    }

    /// Now and then it is one that the rule must be refused for.
    fn amount(&mut self) -> Formula {
        let depth = self.below(3);
        let number = self.number(depth);
        match self.below(40) {
            0 => number,
            1..4 => self.pick(&[
                Literal("1"),
                Name("fresh"),
                Name(if self.names.numbers.contains(&"targets") {
                    "targets"
                } else {
                    "count"
                }),
            ]),
            4..20 => Call("mod", vec![floor(number), Literal("3")]),
            _ => Call("max", vec![Literal("0"), floor(number)]),
        }
    }

    fn number(&mut self, depth: usize) -> Formula {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.below(40) {
                0 => Literal("20000"),
                1..8 => Literal(self.pick(&["0", "1", "2", "3", "0.5", "1.25"])),
                8..16 => self.dice(),
                _ => Name(self.pick(&self.names.numbers.clone())),
            };
        };
        let first = self.number(depth);
        let second = self.shallower(depth);
        match self.below(16) {
            0..6 => infix(self.pick(&["+", "+", "-", "-", "*"]), first, second),
            6 => infix("/", first, self.divisor(second)),
            7 => Call("mod", vec![first, self.divisor(second)]),
            8 => Formula::Prefix("-", first.into()),
            9 => Call(
                self.pick(&["floor", "ceil", "round", "abs"]),
                vec![infix("-", first, second)],
            ),
            10 => Call(self.pick(&["min", "max"]), vec![first, second]),
            11 => Call(
                self.pick(&["min", "max", "clamp"]),
                vec![first, second, self.number(0)],
            ),
            12 => {
                let cell = self.table_cell(0);
                let is_numeric = infix("==", Call("mark", vec![cell.clone()]), Literal("''"));
                Call(
                    "if",
                    vec![is_numeric, infix("+", cell, Literal("0")), first],
                )
            }
            13 => {
                let is_zero = infix("==", second.clone(), Literal("0"));
                Call("if", vec![is_zero, Literal("1"), infix("/", first, second)])
            }
            _ => Call("if", vec![self.truth(depth), first, second]),
        }
        .with_sites_from(&mut self.sites)
    }

    fn shallower(&mut self, depth: usize) -> Formula {
        let depth = self.below(depth + 1);
        self.number(depth)
    }

    fn divisor(&mut self, any: Formula) -> Formula {
        match self.below(4) {
            0 => any,
            1 => infix("-", Literal("2.5"), floor(any)),
            _ => self.pick(&[Name("hd"), Literal("2"), Literal("3")]),
        }
    }

    fn truth(&mut self, depth: usize) -> Formula {
        match (self.below(12), depth.checked_sub(1)) {
            (0..3, Some(depth)) => infix(
                self.pick(&["and", "or"]),
                self.truth(depth),
                self.truth(depth),
            ),
            (3, Some(depth)) => Formula::Prefix("not ", self.truth(depth).into()),
            (4, Some(depth)) => Call("beats", vec![self.number(depth), self.table_cell(depth)]),
            (5, Some(depth)) => {
                let other =
                    self.pick(&[Literal("'t'"), Literal("'-'"), Literal("4"), Name("level")]);
                infix(self.pick(&["==", "!="]), self.table_cell(depth), other)
            }
            (0..3, None) => Literal("true"),
            (6 | 7, _) if !self.names.truths.is_empty() => {
                Name(self.pick(&self.names.truths.clone()))
            }
            _ => infix(
                self.pick(&["<", "<=", ">", ">=", "==", "!="]),
                self.shallower(depth),
                self.number(0),
            ),
        }
    }

    fn table_cell(&mut self, depth: usize) -> Formula {
        match self.below(4) {
            0 if depth > 0 => Call(
                "if",
                vec![self.truth(0), self.table_cell(0), self.table_cell(0)],
            ),
            1 if !self.names.cells.is_empty() => Name(self.pick(&self.names.cells.clone())),
            _ => Call(
                "t",
                [(); 2]
                    .map(|()| {
                        if self.one_in(15) {
                            self.number(0)
                        } else {
                            floor(self.number(0))
                        }
                    })
                    .into(),
            ),
        }
    }

    fn pool(&mut self) -> Formula {
        let picks = (0..self.pick(&[0, 0, 0, 1, 1, 2])).map(|_| {
            (
                self.pick(&["k", "kh", "kl", "dh", "dl"]),
                self.pick(&[1, 1, 2]),
            )
        });
        let picks = picks.collect();
        let count = self.pick(&[
            Literal("1"),
            Literal("2"),
            Literal("3"),
            Name("level"),
            infix(
                "-",
                Call("min", vec![Name("attempt"), Literal("3")]),
                Literal("1"),
            ),
        ]);
        let pool = ModelPool {
            site: 0,
            count,
            die: &DICE[self.below(DICE.len())],
            picks,
        };
        Formula::Pool(pool.into()).with_sites_from(&mut self.sites)
    }

    fn define_pool(&mut self, section: &mut ModelSection, name: &'static str) {
        if self.one_in(4) {
            let pool = if self.one_in(3) {
                infix("+", self.pool(), self.pool())
            } else {
                self.pool()
            };
            section.push((name, pool));
            self.names.pools.push(name);
        }
    }

    /// A named pool or a new one, read in some way.
    fn pool_reading(&mut self) -> Formula {
        let mut pool = if self.names.pools.is_empty() {
            self.pool()
        } else {
            Name(self.pick(&self.names.pools.clone()))
        };
        if self.one_in(6) {
            pool = Call(
                self.pick(&["keep_highest", "keep_lowest"]),
                vec![pool, Literal("2")],
            );
        }
        match self.below(4) {
            0 => pool,
            1 => {
                let rolled = Formula::Dice(ModelDice::one(0, Literal("3")).into())
                    .with_sites_from(&mut self.sites);
                let target = self.pick(&[Literal("1"), Literal("1.5"), Literal("2"), rolled]);
                let sign = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
                Call("successes", vec![infix(sign, pool, target)])
            }
            _ => Call(
                self.pick(&["highest", "lowest", "middle", "matches"]),
                vec![pool],
            ),
        }
    }

    fn dice(&mut self) -> Formula {
        let rarity = if self.names.pools.is_empty() { 8 } else { 2 };
        if self.one_in(rarity) {
            return self.pool_reading();
        }
        let count = if self.one_in(4) {
            self.dice_part()
        } else {
            Literal(self.pick(&["1", "1", "1", "2", "2", "3"]))
        };
        let sides = match self.below(20) {
            0 => infix("+", self.dice_part(), Literal("2")),
            1 => Literal(self.pick(&["1", "20", "100"])),
            _ => Literal(self.pick(&["2", "3", "4", "6"])),
        };
        let take = match self.below(8) {
            0 => Some((
                self.pick(&["kh", "kl"]),
                if self.one_in(4) {
                    self.dice_part()
                } else {
                    Literal(self.pick(&["1", "2"]))
                },
            )),
            1 => Some((
                self.pick(&["<", "<=", ">", ">=", "=="]),
                if self.one_in(2) {
                    self.dice_part()
                } else {
                    Literal(self.pick(&["2", "2.5", "7"]))
                },
            )),
            _ => None,
        };
        let explodes =
            self.one_in(12) && take.as_ref().is_none_or(|(take, _)| take.starts_with('k'));
        Formula::Dice(
            ModelDice {
                site: 0,
                count,
                sides,
                explodes,
                take,
            }
            .into(),
        )
        .with_sites_from(&mut self.sites)
    }

    fn dice_part(&mut self) -> Formula {
        let die = ModelDice {
            site: 0,
            count: Literal("1"),
            sides: Literal("3"),
            explodes: false,
            take: None,
        };
        let at_most_two = |name| Call("min", vec![Name(name), Literal("2")]);
        let fewer = Literal(if self.one_in(15) { "2" } else { "1" });
        self.pick(&[
            Literal("0"),
            Name("level"),
            Call("ceil", vec![Name("hd")]),
            at_most_two("attempt"),
            at_most_two("fresh"),
            infix("-", Formula::Dice(die.into()), fewer),
        ])
    }
}

impl Formula {
    /// Dice that are written twice are rolled twice, so a copy needs sites of its own.
    fn with_sites_from(mut self, next: &mut usize) -> Self {
        let parts: Vec<&mut Self> = match &mut self {
            Literal(_) | Name(_) => Vec::new(),
            Self::Infix(_, parts) => parts.iter_mut().collect(),
            Self::Prefix(_, part) => vec![part],
            Call(_, parts) => parts.iter_mut().collect(),
            Self::Pool(pool) => {
                pool.site = *next;
                *next += 1;
                vec![&mut pool.count]
            }
            Self::Dice(dice) => {
                (dice.site, *next) = (*next, *next + 1);
                [&mut dice.count, &mut dice.sides]
                    .into_iter()
                    .chain(dice.take.as_mut().map(|take| &mut take.1))
                    .collect()
            }
        };
        parts
            .into_iter()
            .for_each(|part| *part = std::mem::replace(part, Literal("")).with_sites_from(next));
        self
    }
}
