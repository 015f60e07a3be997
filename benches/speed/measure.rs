//! Timing, and the check that a quick answer is also a right one.

use std::time::Instant;

use turnodds::{Engine, Error, Grid, Options, Rule, Table, sweep};

const RUNS: usize = 3;

/// Only `cargo bench` gives the flag.
pub fn is_brief() -> bool {
    !std::env::args().any(|word| word == "--bench")
}

/// So many trials or rows, or in a brief run far fewer.
pub fn amount(full: u64) -> u64 {
    if is_brief() { full / 1000 } else { full }
}

fn repeats(full: usize) -> usize {
    if is_brief() { 1 } else { full }
}

pub fn usual_trials() -> u64 {
    amount(100_000)
}

/// The least seconds of a few runs, and the answer.
pub fn best<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    (0..repeats(RUNS))
        .map(|_| timed(&mut work))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap()
}

/// The least seconds of each rival. They take turns, so that a machine's slow spells fall on all.
pub fn best_of_each(rivals: usize, mut seconds: impl FnMut(usize) -> f64) -> Vec<f64> {
    const TURNS: usize = 5;
    let mut least = vec![f64::MAX; rivals];
    for rival in (0..rivals).cycle().take(repeats(TURNS) * rivals) {
        least[rival] = least[rival].min(seconds(rival));
    }
    least
}

/// Times two jobs turn about, so that a machine's slow spells fall on both. Gives the first's
/// time over the second's: the median, and then the least and the most.
pub fn ratio(mut seconds: impl FnMut(usize) -> f64) -> [String; 2] {
    const PAIRS: usize = 7;
    let mut ratios = Vec::from_iter((0..repeats(PAIRS)).map(|_| seconds(0) / seconds(1)));
    ratios.sort_by(f64::total_cmp);
    [
        format!("{:.2}×", ratios[ratios.len() / 2]),
        format!("{:.2} to {:.2}", ratios[0], ratios[ratios.len() - 1]),
    ]
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let answer = work();
    (start.elapsed().as_secs_f64(), answer)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
        .install(work)
}

pub fn grid(axes: &[(&str, &str)]) -> Grid {
    axes.iter().fold(Grid::default(), |grid, (name, values)| {
        grid.with(name, values).unwrap()
    })
}

pub fn simulating(trials: u64) -> Options {
    Options::default()
        .engine(Engine::Simulate)
        .trials(trials)
        .unwrap()
}

/// A rule on a grid, with its exact answers.
pub struct Job {
    pub rule: Rule,
    pub grid: Grid,
    pub exact: Table,
}

impl Job {
    /// Fails if the rule is too large to solve.
    pub fn new(rule: Rule, grid: Grid) -> Result<Self, Error> {
        let exact = sweep(
            std::slice::from_ref(&rule),
            &grid,
            &Options::default().engine(Engine::Exact),
        )?;
        Ok(Self { rule, grid, exact })
    }

    pub fn built_in(name: &str, grid: Grid) -> Self {
        Self::new(Rule::built_in(name).unwrap(), grid).unwrap()
    }

    /// Each cell's level, Turn number, Hit Dice and creatures.
    pub fn cells(&self) -> impl Iterator<Item = [i32; 4]> {
        let firsts = self.exact.rows.iter().filter(|row| row.metric == "success");
        firsts.map(|row| {
            [
                row.level as i32,
                row.turn.unwrap_or_default() as i32,
                row.hd as i32,
                row.count as i32,
            ]
        })
    }

    pub fn sweep(&self, threads: usize, options: &Options) -> Table {
        on_threads(threads, || {
            sweep(std::slice::from_ref(&self.rule), &self.grid, options).unwrap()
        })
    }

    /// The seconds for the whole sweep: binding, compiling, trials and intervals.
    pub fn simulate(&self, threads: usize, options: &Options, trials: u64) -> f64 {
        (0..repeats(RUNS))
            .map(|_| self.simulate_once(threads, options, trials))
            .fold(f64::MAX, f64::min)
    }

    pub fn simulate_once(&self, threads: usize, options: &Options, trials: u64) -> f64 {
        let (seconds, table) = timed(|| self.sweep(threads, options));
        self.check(table.rows.iter().map(|row| row.estimate.unwrap()), trials);
        seconds
    }

    /// By Bernstein's bound, with a variance of at most mean × (most − mean), right answers fail
    /// this less than once in 10^12 figures.
    pub fn check(&self, estimates: impl IntoIterator<Item = f64>, trials: u64) {
        let estimates: Vec<f64> = estimates.into_iter().collect();
        assert_eq!(estimates.len(), self.exact.rows.len());
        let log = 2e12_f64.ln() / trials as f64;
        for (row, estimate) in self.exact.rows.iter().zip(estimates) {
            let truth = row.exact.unwrap();
            let most = match &*row.metric {
                "success" | "destroy" | "cleared" => 1.0,
                // Retries may have no limit, but their chance falls away by a fixed share each time.
                "attempts" => (row.count as f64).max(30.0 * truth),
                _ => row.count as f64,
            };
            let reach =
                (2.0 * (truth * (most - truth)).max(0.0) * log).sqrt() + 2.0 / 3.0 * most * log;
            assert!(
                (estimate - truth).abs() <= reach,
                "{estimate} is too far from {row:?}"
            );
        }
    }

    pub fn nanoseconds_each(&self, seconds: f64, trials: u64) -> f64 {
        seconds * 1e9 / (self.cells().count() as f64 * trials as f64)
    }
}

pub fn row<S: AsRef<str>>(cells: impl IntoIterator<Item = S>) {
    println!(
        "|{}",
        cells
            .into_iter()
            .map(|cell| format!(" {} |", cell.as_ref()))
            .collect::<String>()
    );
}

pub fn header<'a>(cells: impl IntoIterator<Item = &'a str>) {
    let cells: Vec<&str> = cells.into_iter().collect();
    row(&cells);
    println!("|{}", "---|".repeat(cells.len()));
}
