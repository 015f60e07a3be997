//! Answers as files, and for the clipboard.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::page::{Page, diagnostic};
use crate::api::{Answer, Diagnostic, Question};
use crate::error::{Error, Result, Severity};
use crate::render::document::csv;
use crate::render::format::{Form, Format};
use crate::render::page::Setup;
use crate::render::picture::{font_lacks, no_font_has};
use crate::render::printer::{Content, Printer, WriteError};

pub fn format(name: &str) -> Result<Format> {
    name.parse()
        .map_err(|_| Error::new(format!("there is no format `{name}`")))
}

/// Gives the warnings and notes. A report is a folder, so it is written as a zip file.
pub fn file(
    question: &Question,
    format: Format,
    setup: Setup,
    page: &Page,
    out: &mut Vec<u8>,
) -> Result<Vec<Diagnostic>> {
    let form = format.form_among(question.command.forms())?;
    let answer = question.ask(form, page)?;
    let mut messages = page.told();
    if let Answer::Report(answer) = &answer {
        *out = zipped(&answer.report.files).map_err(|cause| Error::new(cause.to_string()))?;
        return Ok(messages);
    }
    let missing = print(answer.reply().content(form), format, setup, out)?;
    if !missing.is_empty() {
        let lack = font_lacks(&missing);
        let warning = Error::new(format!("{lack}, so the reader's own fonts will draw them"));
        messages.push(diagnostic(&warning.with_severity(Severity::Warning)));
    }
    Ok(messages)
}

/// An SVG that shows what the PDF would, and is refused if that would be.
pub fn preview(question: &Question, setup: Setup, page: &Page) -> Result<String> {
    let form = Format::Svg.form_among(question.command.forms())?;
    let answer = question.ask(form, page)?;
    let mut svg = Vec::new();
    let missing = print(answer.reply().content(form), Format::Svg, setup, &mut svg)?;
    if form == Form::Sheet && !missing.is_empty() {
        return Err(no_font_has(&missing));
    }
    Ok(String::from_utf8_lossy(&svg).into())
}

pub fn with_tabs(question: &Question, page: &Page) -> Result<String> {
    let answer = question.ask(Form::Sheet, page)?;
    match answer.reply().content(Form::Sheet) {
        Content::Document(document) => csv::with_tabs(&document),
        _ => Err(Error::new("only a table can be copied for a spreadsheet")),
    }
}

fn print(content: Content, format: Format, setup: Setup, out: &mut Vec<u8>) -> Result<Vec<char>> {
    let printer = Printer {
        format,
        setup,
        width: usize::MAX,
        to_file: true,
    };
    printer.print(content, out).map_err(|error| match error {
        WriteError::Refused(error) => error,
        WriteError::Io(cause) => Error::new(cause.to_string()),
    })
}

fn zipped(files: &[(String, Vec<u8>)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::DEFAULT)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
