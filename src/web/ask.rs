//! Questions put to the API, and their answers for the screen or as files.

use std::io::{Cursor, Write};

use serde::Serialize;
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::page::{Page, diagnostic};
use crate::api::{Answer, Diagnostic, Question};
use crate::error::{Error, Result, Severity};
use crate::render::chart::Chart;
use crate::render::document::Block;
use crate::render::format::Format;
use crate::render::page::Setup;
use crate::render::printer::{Content, Printer, WriteError};
use crate::study::axis::{Axis, Points};
use crate::study::cells::Cells;
use crate::text::listed;

/// How many of a search's results the page offers to apply.
const OFFERED: usize = 5;

#[derive(Serialize)]
pub struct Shown {
    title: String,
    /// A document's blocks, with each chart drawn.
    blocks: Vec<Value>,
    messages: Vec<Diagnostic>,
    /// For a table: each axis of its grid with its values, so that a cell can be asked about.
    axes: Vec<(String, Vec<String>)>,
    /// For a search: the settings that came closest, the best first.
    best: Vec<Vec<(String, String)>>,
    /// An answer that is data, and no document.
    data: Value,
}

pub fn show(question: &Question, page: &Page) -> Result<Shown> {
    let form = question.command.forms()[0];
    let answer = question.ask(form, page)?;
    let reply = answer.reply();
    let mut title = String::new();
    let mut data = Value::Null;
    let blocks = match reply.content(form) {
        Content::Document(document) => {
            title = document.title;
            let blocks = document.blocks.into_iter().map(|block| match block {
                Block::Chart { chart, .. } => picture(chart),
                other => Ok(json!(other)),
            });
            blocks.collect::<Result<_>>()?
        }
        Content::Chart(chart) => vec![picture(chart)?],
        Content::Verbatim(text) => vec![json!({"block": "verbatim", "content": text})],
        Content::Tree(tree) => {
            data = tree;
            Vec::new()
        }
        Content::Records(_) => {
            return Err(Error::new("this answer is data, which can only be saved"));
        }
    };
    let unstated = reply.notes().into_iter().filter(|_| !reply.states_notes());
    let notes = unstated.map(|note| diagnostic(&Error::new(note).with_severity(Severity::Note)));
    Ok(Shown {
        title,
        blocks,
        messages: page.told().into_iter().chain(notes).collect(),
        axes: axes(&answer),
        best: best(&answer),
        data,
    })
}

/// Gives the warnings and notes. A report is a folder, so it is written as a zip file.
pub fn write(
    question: &Question,
    format: &str,
    setup: Setup,
    page: &Page,
    out: &mut Vec<u8>,
) -> Result<Vec<Diagnostic>> {
    let format: Format = format
        .parse()
        .map_err(|_| Error::new(format!("there is no format `{format}`")))?;
    let form = format.form_among(question.command.forms())?;
    let answer = question.ask(form, page)?;
    let mut messages = page.told();
    if let Answer::Report(answer) = &answer {
        *out = zipped(&answer.report.files).map_err(|cause| Error::new(cause.to_string()))?;
        return Ok(messages);
    }
    let missing = print(answer.reply().content(form), format, setup, out)?;
    if !missing.is_empty() {
        let characters = listed(missing.iter().map(char::to_string));
        let warning = Error::new(format!("the sheet's type has no {characters}"));
        messages.push(diagnostic(&warning.with_severity(Severity::Warning)));
    }
    Ok(messages)
}

/// The CSV already keeps a spreadsheet from taking an entry for a date or a formula.
pub fn with_tabs(commas: &[u8]) -> csv::Result<String> {
    let mut tabs = Vec::new();
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(commas);
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b'\t')
        .flexible(true)
        .from_writer(&mut tabs);
    for row in reader.records() {
        writer.write_record(&row?)?;
    }
    drop(writer);
    Ok(String::from_utf8_lossy(&tabs).into())
}

fn print(content: Content, format: Format, setup: Setup, out: &mut Vec<u8>) -> Result<Vec<char>> {
    let printer = Printer {
        format,
        setup,
        width: usize::MAX,
        to_file: true,
    };
    printer
        .print(content, out)
        .map_err(|unwritten| match unwritten {
            WriteError::Refused(error) => error,
            WriteError::Io(cause) => Error::new(cause.to_string()),
        })
}

fn picture(chart: Chart) -> Result<Value> {
    let title = chart.title.clone();
    let mut svg = Vec::new();
    print(
        Content::Chart(chart),
        Format::Svg,
        Setup::default(),
        &mut svg,
    )?;
    let svg = String::from_utf8_lossy(&svg);
    Ok(json!({"block": "picture", "content": {"title": title, "svg": svg}}))
}

fn axes(answer: &Answer) -> Vec<(String, Vec<String>)> {
    let Answer::Table(table) = answer else {
        return Vec::new();
    };
    let cells: &Cells = &table.tabulation.layout.cells;
    let values = |axis: &Axis| (0..axis.len()).map(|at| typed(axis, at)).collect();
    let axes = cells.axes.iter();
    axes.map(|axis| (axis.name.to_string(), values(axis)))
        .collect()
}

/// A value as text that reads back the same, which a label's decimal may not.
fn typed(axis: &Axis, at: usize) -> String {
    match &axis.points {
        Points::Settings(settings) => settings[at].exactly(),
        _ => axis.label(at),
    }
}

fn best(answer: &Answer) -> Vec<Vec<(String, String)>> {
    let Some(fit) = answer.fitted() else {
        return Vec::new();
    };
    let variants = &fit.search.variants;
    let settings = |variant| {
        let axes = variants.axes.iter().enumerate();
        axes.map(|(at, axis)| {
            (
                axis.name.to_string(),
                typed(axis, variants.along(at, variant)),
            )
        })
        .collect()
    };
    let candidates = fit.candidates.iter().take(OFFERED);
    candidates
        .map(|candidate| settings(candidate.variant))
        .collect()
}

fn zipped(files: &[(String, Vec<u8>)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::DEFAULT)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
