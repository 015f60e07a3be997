//! The report: asks its questions of the rules, and gives the answers as named files.

mod book;
mod charts;
mod claim;
mod explorer;
mod findings;
mod groups;
mod small_die;
mod tables;

use rayon::prelude::*;

use crate::error::Result;
use crate::metric::Metric;
use crate::notes;
use crate::progress::Progress;
use crate::render::chart::Chart;
use crate::render::colour::Palette;
use crate::render::document::{Block, Document, markdown};
use crate::render::picture::Medium;
use crate::rule::{BUILT_IN, Rule};
use crate::study::cells::Cells;
use crate::study::compare::Pair;
use crate::study::cross_check::CrossCheck;
use crate::study::grid::Grid;
use crate::study::layout::{Layout, Wish};
use crate::study::options::Options;
use crate::study::sweep::{Sweep, changing};
use crate::text::thousands;

/// A larger grid gets no web page and no PDF.
const MOST_SHOWN: usize = 50_000;

/// What a report is to cover.
pub struct Brief<'a> {
    pub rules: &'a [Rule],
    pub grid: &'a Grid,
    pub cells: &'a Cells,
    pub options: &'a Options,
    pub tolerance: f64,
    pub command: String,
}

pub struct Report {
    /// Each with its path inside the report's folder.
    pub files: Vec<(String, Vec<u8>)>,
    /// The answer, for the terminal.
    pub summary: Document,
    pub notes: Vec<String>,
    pub check: CrossCheck,
}

/// The rules' sweeps of the whole grid, from which most of the report is drawn.
struct Work<'a> {
    brief: &'a Brief<'a>,
    /// With every standard metric.
    options: Options,
    sweeps: &'a [Sweep],
    /// The first rule against each other one.
    pairs: Vec<Pair>,
    /// The map of `success`, at the first value of any further axis.
    layout: Layout,
    progress: Progress<'a>,
}

impl Brief<'_> {
    /// Some questions are about built-in rules, and are asked when those are present unchanged.
    fn built_in(&self, name: &str) -> Option<usize> {
        self.rules.iter().position(|rule| {
            rule.name == name
                && rule
                    .files
                    .last()
                    .is_some_and(|it| BUILT_IN.contains(&(name, it.text())))
        })
    }

    /// A name for each rule's files, which no other file has on any system.
    fn stems(&self) -> Vec<String> {
        const LONGEST: usize = 60;
        let mut stems: Vec<String> = tables::OTHERS.map(String::from).into();
        for rule in self.rules {
            let safe = rule.name.chars().take(LONGEST).map(|c| {
                if c.is_alphanumeric() || c == '-' {
                    c
                } else {
                    '_'
                }
            });
            let stem: String = safe.collect();
            let numbered = (2..).map(|number| format!("{stem}-{number}"));
            let is_free = |stem: &String| {
                stems
                    .iter()
                    .all(|taken| !crate::text::same_name(taken, stem))
            };
            stems.extend([stem.clone()].into_iter().chain(numbered).find(is_free));
        }
        stems.split_off(tables::OTHERS.len())
    }

    /// Every file that the report may write.
    pub fn file_names(&self) -> Vec<String> {
        let stems = self.stems();
        let tables = stems
            .iter()
            .map(String::as_str)
            .chain(tables::OTHERS)
            .map(|stem| format!("{stem}.csv"));
        let charts = charts::names(&stems)
            .into_iter()
            .chain([small_die::CHART, groups::CHART].map(String::from));
        let charts =
            charts.flat_map(|name| ["svg", "png"].map(|kind| format!("charts/{name}.{kind}")));
        ["README.md", "index.html", "odds.pdf"]
            .map(String::from)
            .into_iter()
            .chain(tables)
            .chain(charts)
            .collect()
    }

    /// About how many cells it works out.
    pub fn size(&self) -> usize {
        self.cells.len()
            * (self.rules.len()
                + if claim::is_asked(self) {
                    claim::SWEEPS
                } else {
                    0
                })
    }

    pub fn report(&self, progress: Progress) -> Result<Report> {
        let options = self.options.clone().and(Metric::STANDARD);
        let sweeps = Sweep::of_each(self.rules, self.cells, &options, progress)?;
        let changing = changing(&sweeps, &[Metric::Success], &options, progress)?;
        let layout = Layout {
            panels: vec![0],
            ..Layout::new(self.cells, &changing, &Wish::default())?
        };
        let work = Work {
            brief: self,
            options,
            sweeps: &sweeps,
            pairs: Pair::each(&sweeps, self.tolerance),
            layout,
            progress,
        };
        let (check, mut notes) = (
            CrossCheck::of(&sweeps),
            Vec::from_iter(sweeps.iter().flat_map(notes::of_sweep)),
        );

        let mut answer = findings::answer(&work)?;
        let mut summary = answer.clone();
        summary.paragraph(findings::agreement(&check, &work.options));
        claim::add(&mut answer, &work)?;
        let mut details = Document::default();
        findings::comparisons(&mut details, &work)?;
        charts::add(&mut details, &work)?;
        book::add(&mut details, &work)?;
        small_die::add(&mut details, &work)?;
        groups::add(&mut details, &work)?;
        findings::method(&mut details, &work, &check);
        let mut files = draw(&mut details, &mut notes);

        let whole = Document {
            title: answer.title.clone(),
            blocks: [&answer.blocks[..], &details.blocks].concat(),
        };
        files.push(("README.md".into(), markdown::text(&whole).into()));
        files.extend(tables::files(&work)?);
        if self.cells.len() <= MOST_SHOWN {
            let (page, pdf) = rayon::join(
                || explorer::page(&work, &answer, &details),
                || print(&work, &answer, &details),
            );
            for (name, bytes) in [("index.html", page.map(Some)), ("odds.pdf", pdf)] {
                match bytes {
                    Ok(bytes) => files.extend(bytes.map(|bytes| (name.into(), bytes))),
                    Err(error) => notes.push(format!("{name} is left out: {}", error.cause())),
                }
            }
        } else {
            notes.push(format!(
                "index.html and odds.pdf are left out past {} cells",
                thousands(MOST_SHOWN)
            ));
        }
        Ok(Report {
            files,
            summary,
            notes,
            check,
        })
    }
}

fn picture(name: &str, chart: Chart) -> Block {
    Block::Chart {
        file: format!("charts/{name}.svg"),
        chart,
    }
}

/// The charts' files. A chart that cannot be drawn gives way to the reason.
fn draw(document: &mut Document, notes: &mut Vec<String>) -> Vec<(String, Vec<u8>)> {
    let drawn = document.blocks.par_iter_mut().filter_map(|block| {
        let Block::Chart { file, chart } = &*block else {
            return None;
        };
        let files = chart.svg().and_then(|svg| {
            Ok([
                (
                    file.replace(".svg", ".png"),
                    chart.print(Medium::Png, Palette::Colour, None)?.bytes,
                ),
                (file.clone(), svg.into()),
            ])
        });
        let files = files.map_err(|error| format!("{file} is left out: {}.", error.cause()));
        Some(files.inspect_err(|reason| *block = Block::Paragraph(reason.into())))
    });
    let drawn: Vec<_> = drawn.collect();
    drawn
        .into_iter()
        .filter_map(|files| files.map_err(|reason| notes.push(reason)).ok())
        .flatten()
        .collect()
}

/// The finding, then a sheet for each rule, then the charts.
#[cfg(feature = "pdf")]
fn print(work: &Work, answer: &Document, details: &Document) -> Result<Option<Vec<u8>>> {
    use crate::present::table::{Trimmings, sheet};
    use crate::study::table::{Request, Tabulation};
    let mut document = answer.clone();
    let trimmings = Trimmings {
        made_with: Some(work.brief.command.clone()),
        ..Trimmings::default()
    };
    let options = work.options.solving(&[Metric::Success]);
    for rule in work.brief.rules.chunks(1) {
        let tabulation = Tabulation::of(
            rule,
            work.brief.cells,
            &options,
            Request::default(),
            work.progress.uncounted(),
        )?;
        document
            .blocks
            .push(Block::Sheet(sheet(&tabulation, &trimmings)));
    }
    // Side by side, the maps would be too small to read on paper.
    let is_printed = |block: &&Block| matches!(block, Block::Chart { file, .. } if !file.contains(charts::SIDE_BY_SIDE));
    document
        .blocks
        .extend(details.blocks.iter().filter(is_printed).cloned());
    Ok(Some(
        crate::render::page::print(&document, Medium::Pdf, &Default::default())?.bytes,
    ))
}

#[cfg(not(feature = "pdf"))]
fn print(_: &Work, _: &Document, _: &Document) -> Result<Option<Vec<u8>>> {
    Ok(None)
}
