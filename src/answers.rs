//! The library's questions, and the plain records that answer them.

use crate::error::{Error, Result};
use crate::metric::Exact;
use crate::notes;
use crate::number::to_f64;
use crate::progress::Progress;
use crate::study::compare::{self, Lineup};
use crate::study::rank::{self, Ranking};
use crate::study::sweep::Sweep;
use crate::{Grid, Options, Rule, Verdict};

/// The answers of a sweep.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// One for each rule, cell and metric, in that order.
    pub rows: Vec<Row>,
    /// What a reader of these figures must know, such as a guess that they rest on.
    pub notes: Vec<String>,
}

/// One metric in one cell, under one rule.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The rule's name.
    pub rule: String,
    /// The priest's level.
    pub level: i64,
    /// The Turn number, if the grid or the rule has one.
    pub turn: Option<f64>,
    /// The creatures' Hit Dice.
    pub hd: f64,
    /// Their asterisks.
    pub specials: i64,
    /// Their number.
    pub count: i64,
    /// The name and the value of each further axis.
    pub axes: Vec<(String, String)>,
    /// The metric's name.
    pub metric: String,
    /// The exact value. A chance below about 1e-308 is 0 here.
    pub exact: Option<f64>,
    /// The simulated value.
    pub estimate: Option<f64>,
    /// The ends of its 95% interval.
    pub interval: Option<(f64, f64)>,
}

/// How two rules differ in one metric. Gaps are absolute, and exact where the exact engine ran.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The metric's name.
    pub metric: String,
    /// `None` for a mean.
    pub verdict: Option<Verdict>,
    /// The cells compared.
    pub cells: usize,
    /// Those beyond the tolerance. `None` for a mean.
    pub cells_beyond: Option<usize>,
    /// The widest gap, from 0 to 1 for a chance.
    pub max_gap: f64,
    /// The mean gap.
    pub mean_gap: f64,
    /// What a reader of these figures must know.
    pub notes: Vec<String>,
}

/// Where one rule stands in one metric, among others and beside the first of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankedRule {
    /// The rule's name.
    pub rule: String,
    /// The metric's name.
    pub metric: String,
    /// The metric's mean over the grid's cells.
    pub mean: f64,
    /// The mean of this rule minus the first, cell by cell.
    pub difference: f64,
    /// The lowest of those differences.
    pub least: f64,
    /// The highest of them.
    pub most: f64,
    /// How many more levels it takes to do as well under the first rule, where that can be told.
    pub levels: Option<f64>,
    /// 1 more than the number of rules with a higher mean.
    pub rank: usize,
    /// Whether any of these figures rests on trials.
    pub estimated: bool,
    /// What a reader of these figures must know.
    pub notes: Vec<String>,
}

/// Works every cell of a grid out under each rule, on rayon's current thread pool.
///
/// ```
/// use turnodds::{Grid, Options, Rule, sweep};
///
/// let grid = Grid::default().with("level", "3")?.with("hd", "2*")?;
/// let table = sweep(&[Rule::built_in("d6")?], &grid, &Options::default().metrics(["success"]))?;
/// assert_eq!(table.rows[0].turn, Some(6.0));
/// assert!((table.rows[0].exact.unwrap() - 4.0 / 6.0).abs() < 1e-12);
/// # Ok::<(), turnodds::Error>(())
/// ```
pub fn sweep(rules: &[Rule], grid: &Grid, options: &Options) -> Result<Table> {
    let options = &options.for_rules(rules)?;
    let cells = grid.cells(rules)?;
    let mut table = Table {
        rows: Vec::with_capacity(rules.len() * cells.len() * options.metrics.len()),
        notes: Vec::new(),
    };
    let further_axes = cells.further_axes();
    for rule in rules {
        let sweep = Sweep::run(rule, &cells, options, Progress::UNWATCHED)?;
        table.notes.extend(notes_on(&sweep));
        for cell in 0..cells.len() {
            let (situation, _) = cells.situation(cell);
            let answer = sweep.at(cell);
            let foe = situation.foes[0];
            let hit_dice = foe.hit_dice.expect("the library has no bestiaries");
            let further =
                |axis: usize| (cells.axes[axis].name.to_string(), cells.label(axis, cell));
            let axes: Vec<_> = further_axes.iter().copied().map(further).collect();
            let turn = answer.turn.map(to_f64);
            let hd = to_f64(hit_dice.hd);
            table.rows.extend(
                sweep
                    .metrics
                    .iter()
                    .zip(&answer.figures)
                    .map(|(metric, figure)| Row {
                        rule: rule.name.clone(),
                        level: situation.level,
                        turn,
                        hd,
                        specials: hit_dice.specials,
                        count: foe.count,
                        axes: axes.clone(),
                        metric: metric.name().into(),
                        exact: figure.exact.as_ref().map(Exact::value),
                        estimate: figure.estimate.as_ref().map(|estimate| estimate.mean),
                        interval: figure
                            .estimate
                            .as_ref()
                            .map(|estimate| (estimate.low, estimate.high)),
                    }),
            );
        }
    }
    Ok(table)
}

/// Compares two rules cell by cell, with a tolerance in percentage points.
///
/// ```
/// use turnodds::{Grid, Options, Rule, Verdict, compare};
///
/// let (d20, d6) = (Rule::built_in("d20")?, Rule::built_in("d6")?);
/// let options = Options::default().metrics(["success"]);
/// let within = |points| compare(&d20, &d6, &Grid::default(), &options, points);
/// assert_eq!(within(5.0)?[0].verdict, Some(Verdict::Different));
/// assert_eq!(within(10.0)?[0].verdict, Some(Verdict::Equivalent));
/// # Ok::<(), turnodds::Error>(())
/// ```
pub fn compare(
    base: &Rule,
    other: &Rule,
    grid: &Grid,
    options: &Options,
    tolerance: f64,
) -> Result<Vec<Comparison>> {
    let rules = [base.clone(), other.clone()];
    let options = &options.for_rules(&rules)?;
    compare::comparable(&rules, &options.metrics)?;
    let cells = grid.cells(&rules)?;
    let tolerance = compare::tolerance(tolerance)?;
    let pair = Lineup::run(&rules, &cells, tolerance, options, Progress::UNWATCHED)?.pair(0, 1);
    let notes = pair.sweeps().map(notes_on).concat();
    let compared = options.metrics.iter().map(|metric| {
        let gaps = pair.gaps(metric);
        Comparison {
            metric: metric.name().into(),
            verdict: gaps.verdict,
            cells: gaps.cells,
            cells_beyond: gaps.verdict.map(|_| gaps.beyond),
            max_gap: gaps.max,
            mean_gap: gaps.mean,
            notes: notes.clone(),
        }
    });
    Ok(compared.collect())
}

/// Ranks up to 200 rules, of which the first is the baseline. There is an answer for each rule and
/// metric, in that order.
///
/// ```
/// use turnodds::{Grid, Options, Rule, rank};
///
/// let d6 = Rule::built_in("d6")?;
/// let rules = [d6.clone(), d6.with("bonus", "1")?];
/// let grid = Grid::default().with("level", "1..6")?.with("turn", "5..10")?.with("hd", "2")?;
/// let ranks = rank(&rules, &grid, &Options::default().metrics(["success"]))?;
/// assert_eq!((ranks[1].rank, ranks[1].levels), (1, Some(1.0)));
/// # Ok::<(), turnodds::Error>(())
/// ```
pub fn rank(rules: &[Rule], grid: &Grid, options: &Options) -> Result<Vec<RankedRule>> {
    if rules.is_empty() {
        return Err(Error::new("a ranking needs a rule"));
    }
    let options = &options.for_rules(rules)?;
    compare::comparable(rules, &options.metrics)?;
    let cells = grid.cells(rules)?;
    rank::few_enough_cells(rules.len(), &cells)?;
    let lineup = Lineup::run(rules, &cells, 0.0, options, Progress::UNWATCHED)?;
    let ranking = Ranking::of(lineup.sweeps, true, &options.metrics);
    let ranking = ranking.with_worth(options, Progress::UNWATCHED)?;
    let mut ranked = Vec::new();
    for (at, sweep) in ranking.sweeps.iter().enumerate() {
        let notes = notes_on(sweep);
        for (metric, scores) in ranking.metrics.iter().zip(&ranking.scores) {
            let score = &scores[at];
            let both = score.mean.value().zip(score.advantage);
            ranked.extend(both.map(|(mean, advantage)| RankedRule {
                rule: sweep.rule.name.clone(),
                metric: metric.name().into(),
                mean,
                difference: advantage.mean,
                least: advantage.least,
                most: advantage.most,
                levels: score.worth,
                rank: score.rank,
                estimated: score.is_estimated,
                notes: notes.clone(),
            }));
        }
    }
    Ok(ranked)
}

/// The warnings about its rule, and then the notes on its figures.
fn notes_on(sweep: &Sweep) -> Vec<String> {
    let warnings = sweep.rule.warnings();
    let warnings = warnings.iter().map(ToString::to_string);
    warnings.chain(notes::of_sweep(sweep)).collect()
}
