//! One encounter, taken apart.

use std::collections::BTreeMap;

use super::cells::Cells;
use super::check::Check;
use super::options::{Engine, Options};
use super::solutions::Solutions;
use super::sweep::Sweep;
use crate::dice::{Expr, Operator, Shape};
use crate::encounter::{Summary, Term};
use crate::error::Result;
use crate::metric::{Figure, Metric};
use crate::number::Number;
use crate::progress::Progress;
use crate::rule::{Kind, Rule, Setting, Situation, View};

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
            fight: None,
            ..situation.clone()
        };
        let kinds = situation
            .foes
            .iter()
            .map(|&foe| Opening::of(rule, &alone(foe), options, progress))
            .collect::<Result<_>>()?;
        let encounter = rule.bind(&situation, View::default())?.encounter;
        // It is only a picture: it needs one engine, and must not fail where the figures did not.
        let lenient = Options {
            engine: options.engine.filter(|&engine| engine == Engine::Simulate),
            fractions: false,
            ..options.clone()
        };
        let removed = rule.measure(&Metric::Removed, &encounter);
        let removed = removed.expect("every rule has it").quantity;
        let spread = lenient.spread(&encounter, removed, progress.uncounted())?;
        let bar = |(removed, [chance, _]): (i64, [Figure; 2])| (removed, chance);
        let histogram = spread.found.into_iter().map(bar).collect();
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
        let view = View {
            outcomes: true,
            ..View::default()
        };
        let bound = rule.bind(situation, view)?;
        let kind = &bound.kinds[0];
        let measure = |(place, &counted): (usize, &Term)| {
            let is_of_attempt = place < rule.outcomes.len();
            let summary = if is_of_attempt {
                Summary::Any
            } else {
                Summary::Mean
            };
            bound.encounter.in_first_attempt(counted).summed_up(summary)
        };
        let counted = &bound.encounter.effect.results[rule.results().count()..];
        let measures = counted.iter().enumerate().map(measure).collect();
        let encounter = &bound.encounter.clone().measuring(measures);
        let outcomes = options
            .figures(encounter, &Solutions::default(), progress)?
            .found;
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
pub fn held<'k>(rule: &Rule, kind: &'k Kind) -> &'k [Term] {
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
