//! One encounter, taken apart.

use std::collections::BTreeMap;

use super::cells::Cells;
use super::check::Check;
use super::options::Options;
use super::sweep::Sweep;
use crate::dice::{Expr, Operator, Shape};
use crate::error::Result;
use crate::exact;
use crate::metric::{Figure, Metric};
use crate::number::Number;
use crate::progress::Progress;
use crate::rule::{Kind, Rule, Setting, Situation, View};
use crate::simulate::Simulation;

pub struct Odds {
    /// The whole group, and then each kind of a mixed one.
    pub sweep: Sweep,
    /// In the order of the situation's foes.
    pub kinds: Vec<Opening>,
    /// The chance of removing each number of creatures.
    pub histogram: BTreeMap<i64, Figure>,
}

/// The first attempt against one kind.
pub struct Opening {
    pub turn: Option<Number>,
    /// The parts of the Turn number's formula and their signed values, unless it was given.
    pub turn_parts: Vec<(String, Number)>,
    pub check: Option<Check>,
    /// The chance of each of the attempt's outcomes, then the mean creatures for each of theirs.
    pub outcomes: Vec<Figure>,
}

impl Odds {
    pub fn of(rule: &Rule, cells: &Cells, options: &Options, progress: Progress) -> Result<Self> {
        let sweep = Sweep::run(rule, cells, options, progress)?;
        let (situation, _) = cells.situation(0);
        let alone = |foe| Situation {
            foes: vec![foe],
            rounds: Some(1),
            ..situation.clone()
        };
        let kinds = situation
            .foes
            .iter()
            .map(|&foe| Opening::of(rule, &alone(foe), options, progress))
            .collect::<Result<_>>()?;
        let encounter = rule.bind(&situation, View::default())?.encounter;
        let lenient = Options {
            engine: options.engine.filter(|_| options.always_simulates()),
            fractions: false,
            ..options.clone()
        };
        let histogram = match lenient.try_exact(|_| exact::histogram(&encounter))?.0 {
            Some(bars) => bars
                .into_iter()
                .map(|(removed, it)| {
                    (
                        removed,
                        Figure {
                            exact: Some(it),
                            estimate: None,
                        },
                    )
                })
                .collect(),
            None => {
                let tally = Simulation {
                    histogram: true,
                    ..options.simulation
                }
                .run(&encounter, &|_| ())?;
                tally
                    .histogram()
                    .map(|(removed, it)| {
                        (
                            removed,
                            Figure {
                                exact: None,
                                estimate: Some(it.into()),
                            },
                        )
                    })
                    .collect()
            }
        };
        Ok(Self {
            sweep,
            kinds,
            histogram,
        })
    }
}

impl Opening {
    fn of(
        rule: &Rule,
        situation: &Situation,
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        let bound = rule.bind(
            situation,
            View {
                outcomes: true,
                ..View::default()
            },
        )?;
        let (encounter, kind) = (&bound.encounter, &bound.kinds[0]);
        let options = Options {
            metrics: Metric::STANDARD.into(),
            ..options.clone()
        };
        let mut figures = options.figures(encounter, progress)?.0;
        let mut outcomes = figures.split_off(rule.metrics().len());
        // An outcome's chance is counted as a mean, which knows nothing of certainty.
        let attempts = &mut outcomes[..rule.outcomes.len()];
        if attempts.iter().filter(|it| !it.is_impossible()).count() == 1 {
            attempts
                .iter_mut()
                .filter_map(|it| it.exact.as_mut())
                .for_each(|it| it.certain = it.possible());
        }
        let check = match encounter.limit {
            Some(0) => None,
            _ => Check::at_start(encounter, kind, held(rule, kind))?,
        };
        let formula = rule
            .value("turn")
            .filter(|_| kind.reads_turn && situation.foes[0].turn.is_none());
        let turn_parts = formula
            .map(|formula| parts(rule, formula, situation))
            .unwrap_or_default();
        Ok(Self {
            turn: kind.turn.filter(|_| kind.reads_turn),
            turn_parts,
            check,
            outcomes,
        })
    }
}

/// For each of the attempt's outcomes, whether it held. The view must count outcomes.
pub fn held<'k>(rule: &Rule, kind: &'k Kind) -> &'k [crate::encounter::Term] {
    &kind.effect.results[rule.results().count()..][..rule.outcomes.len()]
}

fn parts(rule: &Rule, formula: &Expr, situation: &Situation) -> Vec<(String, Number)> {
    let terms = match &formula.shape {
        Shape::Chain(first, rest) if matches!(rest[0].0, Operator::Add | Operator::Subtract) => {
            let rest = rest.iter().map(|(operator, part)| (*operator, part));
            [(Operator::Add, &**first)]
                .into_iter()
                .chain(rest)
                .collect()
        }
        _ => vec![(Operator::Add, formula)],
    };
    let part = |(operator, part): (Operator, &Expr)| match rule.fixed_value(part, situation)? {
        Setting::Number(value) if operator == Operator::Add => {
            Some((part.place.text().into(), value))
        }
        Setting::Number(value) => Some((format!("−({})", part.place.text()), -value)),
        _ => None,
    };
    terms
        .into_iter()
        .map(part)
        .collect::<Option<_>>()
        .unwrap_or_default()
}
