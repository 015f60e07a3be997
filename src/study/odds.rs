//! One encounter, taken apart.

use std::collections::BTreeMap;

use super::appearing::Appearing;
use super::cells::Cells;
use super::check::Check;
use super::first_chance::FirstChance;
use super::mixture::{Mixture, agreed};
use super::options::{Engine, Options};
use super::solutions::Solutions;
use super::stretch::{Stretch, stretches};
use super::sweep::Sweep;
use crate::dice::{Expr, ExprKind, Operator};
use crate::encounter::{Encounter, Summary, Term};
use crate::error::Result;
use crate::exact::{Budget, Moment};
use crate::metric::{Figure, Metric};
use crate::number::Number;
use crate::progress::Progress;
use crate::rule::{Rule, Setting, Situation, View};

pub struct Odds {
    /// The whole group, and then each kind of a mixed one.
    pub sweep: Sweep,
    /// In the order of the situation's foes.
    pub kinds: Vec<FirstAttempt>,
    /// The chance of removing each number of creatures.
    pub histogram: BTreeMap<i64, Figure>,
    pub first_chance: Option<FirstChance>,
}

/// The first attempt against one kind.
pub struct FirstAttempt {
    pub turn: Option<Number>,
    /// What is added up to make the Turn number, unless it was given.
    pub turn_parts: Vec<TurnPart>,
    pub check: Option<Check>,
    /// Empty if there is no check.
    pub stretches: Vec<Stretch>,
    /// The chance of each of the attempt's outcomes, then the mean creatures for each of theirs.
    pub outcomes: Vec<Figure>,
}

pub struct TurnPart {
    pub formula: Expr,
    pub is_subtracted: bool,
    /// With its sign.
    pub adds: Number,
}

impl TurnPart {
    pub fn is_constant(&self) -> bool {
        matches!(self.formula.kind, ExprKind::Number(_))
    }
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
        let appearing = cells.appearing(0);
        let opening = |(&foe, number)| {
            let number = std::slice::from_ref(number);
            FirstAttempt::of(rule, &alone(foe), number, options, progress)
        };
        let kinds = situation.foes.iter().zip(&appearing).map(opening);
        let kinds = kinds.collect::<Result<_>>()?;
        let removed =
            |encounter: &Encounter| Vec::from_iter(rule.measure(&Metric::Removed, encounter));
        let mixture =
            Mixture::new(rule, &situation, View::default(), &appearing)?.measuring(removed);
        // It is only a picture: it needs one engine, and must not fail where the figures did not.
        let lenient = Options {
            engine: options.engine.filter(|&engine| engine == Engine::Simulate),
            fractions: false,
            budget: match sweep.at(0).unsolved() {
                Some(_) => Budget::NONE,
                None => options.budget,
            },
            ..options.clone()
        };
        let spread = lenient.spread(&mixture, &Solutions::default(), progress.uncounted())?;
        let bar = |(removed, [chance, _]): (i64, [Figure; 2])| (removed, chance);
        let histogram = spread.found.into_iter().map(bar).collect();
        Ok(Self {
            first_chance: FirstChance::of(&sweep, options, progress.uncounted())?,
            sweep,
            kinds,
            histogram,
        })
    }
}

impl FirstAttempt {
    fn of(
        rule: &Rule,
        situation: &Situation,
        appearing: &[Appearing],
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        let view = View {
            outcomes: true,
            ..View::default()
        };
        let bound = rule.bind(situation, view)?;
        let kind = &bound.kinds[0];
        let measures = |encounter: &Encounter| {
            let measure = |(place, &counted): (usize, &Term)| {
                let is_of_attempt = place < rule.outcomes.len();
                let summary = if is_of_attempt {
                    Summary::Any
                } else {
                    Summary::Mean
                };
                encounter.in_first_attempt(counted).summed_up(summary)
            };
            let counted = &encounter.effect.results[rule.results().count()..];
            counted.iter().enumerate().map(measure).collect()
        };
        let mixture = Mixture::new(rule, situation, view, appearing)?.measuring(measures);
        let outcomes = options
            .figures(&mixture, &Solutions::default(), progress)?
            .found;
        let check = |situation: &Situation| {
            let bound = rule.bind(situation, view)?;
            match bound.encounter.limit {
                Some(0) => Ok(None),
                _ => Check::of(&Moment::at_start(&bound.encounter), rule, &bound.kinds[0]),
            }
        };
        let check = agreed(situation, appearing, check, Check::reads_like)?;
        let start = Moment::at_start(&bound.encounter);
        let stretches = stretches(check.as_ref(), &start, rule, kind, &bound.sites);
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
            stretches,
            outcomes,
        })
    }
}

fn parts(rule: &Rule, formula: &Expr, situation: &Situation) -> Vec<TurnPart> {
    let terms = match &formula.kind {
        ExprKind::Chain(first, rest) if matches!(rest[0].0, Operator::Add | Operator::Subtract) => {
            let rest = rest.iter().map(|(operator, part)| (*operator, part));
            [(Operator::Add, &**first)]
                .into_iter()
                .chain(rest)
                .collect()
        }
        _ => vec![(Operator::Add, formula)],
    };
    let part = |(operator, formula): (Operator, &Expr)| {
        let Setting::Number(value) = rule.fixed_value(formula, situation)? else {
            return None;
        };
        let is_subtracted = operator == Operator::Subtract;
        Some(TurnPart {
            formula: formula.clone(),
            is_subtracted,
            adds: if is_subtracted { -value } else { value },
        })
    };
    terms
        .into_iter()
        .map(part)
        .collect::<Option<_>>()
        .unwrap_or_default()
}
