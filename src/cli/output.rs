//! Where a command's result goes, and in what format.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::ValueEnum;

use super::files::{self, Draft, cannot};
use super::terminal;
use crate::error::{Error, Result};
use crate::render::document::{self, Document};
use crate::render::page::{self, Printed, Setup};
use crate::render::records::Records;
use crate::text::listed;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Format {
    #[value(aliases = ["terminal", "txt"])]
    Text,
    Csv,
    Json,
    #[value(alias = "md")]
    Markdown,
    Bbcode,
    #[value(alias = "htm")]
    Html,
    Pdf,
    Svg,
    Png,
}

/// For answers in words. The first is the default.
pub const PROSE: [Format; 4] = [Format::Text, Format::Markdown, Format::Bbcode, Format::Html];
pub const PROSE_OR_DATA: [Format; 6] = [
    Format::Text,
    Format::Markdown,
    Format::Bbcode,
    Format::Html,
    Format::Csv,
    Format::Json,
];

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// One of this command's formats, which are listed below
    #[arg(
        long,
        value_name = "FORMAT",
        ignore_case = true,
        hide_possible_values = true
    )]
    format: Option<Format>,
    /// Write to this file; its extension implies the format
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
}

pub struct Output {
    pub format: Format,
    path: Option<PathBuf>,
}

impl Format {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn is_data(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }
}

impl OutputArgs {
    /// Settles the format, of which the first is the default, and sees that it can be written.
    pub fn open(&self, formats: &[Format]) -> Result<Output> {
        let choices = format!(
            "the formats here are {}",
            listed(formats.iter().map(|it| it.name()))
        );
        let path = self.out.clone().filter(|path| path.as_os_str() != "-");
        let implied = path
            .as_ref()
            .and_then(|path| path.extension())
            .filter(|_| self.format.is_none())
            .map(|extension| {
                let extension = extension.to_string_lossy();
                Format::from_str(&extension, true).map_err(|_| {
                    Error::new(format!("`.{extension}` implies no format; give --format"))
                        .help(&choices)
                })
            });
        let format = self.format.or(implied.transpose()?).unwrap_or(formats[0]);
        if !formats.contains(&format) {
            return Err(
                Error::new(format!("this command cannot write {}", format.name())).help(choices),
            );
        }
        if format == Format::Pdf && !cfg!(feature = "pdf") {
            return Err(Error::new(
                "this turnodds was built without its `pdf` feature",
            ));
        }
        if matches!(format, Format::Pdf | Format::Png)
            && path.is_none()
            && io::stdout().is_terminal()
        {
            return Err(
                Error::new(format!("a terminal cannot show {}", format.name()))
                    .help("give --out with a file's name"),
            );
        }
        let output = Output { format, path };
        output
            .path
            .iter()
            .filter(|_| !output.is_device())
            .try_for_each(|path| files::check_new(path, true))?;
        Ok(output)
    }
}

impl Output {
    pub fn stdout() -> Self {
        Self {
            format: Format::Text,
            path: None,
        }
    }

    pub fn is_file(&self) -> bool {
        self.path.is_some()
    }

    /// Such as a named pipe, which is written to and not replaced.
    fn is_device(&self) -> bool {
        self.path
            .as_ref()
            .and_then(|path| path.metadata().ok())
            .is_some_and(|it| !it.is_file() && !it.is_dir())
    }

    /// A file is replaced only if `write` succeeds. A closed pipe ends the writing quietly.
    pub fn stream(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<io::Result<()>>,
    ) -> Result<()> {
        let written = match &self.path {
            None => write(&mut io::stdout().lock())?.and_then(|()| io::stdout().flush()),
            Some(path) if self.is_device() => {
                write(&mut File::create(path).map_err(cannot("write", path))?)?
            }
            Some(path) => {
                let draft = Draft::new(path)?;
                write(&mut draft.file())?.map_err(cannot("write", path))?;
                return draft.close()?.replace();
            }
        };
        match written {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other.map_err(cannot(
                "write",
                self.path.as_deref().unwrap_or("the output".as_ref()),
            )),
        }
    }

    pub fn bytes(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.stream(|out| Ok(out.write_all(bytes.as_ref())))
    }

    pub fn json(&self, value: &serde_json::Value) -> Result<()> {
        self.bytes(format!("{value:#}\n"))
    }

    /// As CSV or JSON.
    pub fn records(
        &self,
        header: &[&str],
        write: impl FnOnce(&mut Records<&mut dyn Write>) -> Result<io::Result<()>>,
    ) -> Result<()> {
        self.stream(|out| {
            let mut records = if self.format == Format::Json {
                Records::json(out, header)
            } else {
                Records::csv(out, header)
            };
            Ok(write(&mut records)?.and_then(|()| records.finish().map(drop)))
        })
    }

    pub fn document(&self, document: &Document) -> Result<()> {
        self.page(document, &Setup::default())
    }

    pub fn page(&self, document: &Document, setup: &Setup) -> Result<()> {
        self.bytes(match self.format {
            Format::Markdown => document::markdown::text(document).into(),
            Format::Bbcode => document::bbcode::text(document).into(),
            Format::Html => document::html::page(document)?.into(),
            Format::Csv => document::csv::text(document)?.into(),
            Format::Svg => printed(page::svg(document, setup)?),
            Format::Png => printed(page::png(document, setup)?),
            #[cfg(feature = "pdf")]
            Format::Pdf => printed(page::pdf(document, setup)?),
            _ => document::terminal::text(document, terminal::width(self.path.is_none())).into(),
        })
    }
}

fn printed(printed: Printed) -> Vec<u8> {
    warn_of_missing(&printed.missing);
    printed.bytes
}

pub fn warn_of_missing(characters: &[char]) {
    const SHOWN: usize = 10;
    if !characters.is_empty() {
        let named = characters
            .iter()
            .take(SHOWN)
            .map(|&it| format!("{it} (U+{:04X})", u32::from(it)));
        let named = listed(named.chain((characters.len() > SHOWN).then(|| "more".into())));
        terminal::warn(format!(
            "the font lacks {named}, which will show as boxes; --font FILE supplies a font that has them"
        ));
    }
}
