//! Where a command's result goes, and in what format.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::draft::{self, Draft};
use super::files::cannot;
use super::terminal;
use crate::api::{Command, Files, Question, Reply};
use crate::error::{Error, Result};
use crate::render::format::{self, Form, Format};
use crate::render::page::Setup;
use crate::render::printer::{Content, Printer, WriteError};
use crate::text::listed;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// One of this command's formats, which are listed below
    #[arg(long, value_name = "FORMAT")]
    format: Option<String>,
    /// Write to this file; its extension implies the format
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
    #[arg(skip)]
    setup: Setup,
}

pub struct Output {
    form: Form,
    printer: Printer,
    path: Option<PathBuf>,
}

/// How a run ends, unless in an error.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Done,
    Failed,
}

/// The end of a command's help.
pub fn help(forms: &[Form], examples: &[&str]) -> String {
    let formats: Vec<String> = Format::suiting(forms)
        .map(|format| format.to_string())
        .collect();
    let heading = if examples.len() == 1 {
        "Example"
    } else {
        "Examples"
    };
    let examples: String = examples
        .iter()
        .map(|example| format!("\n  turnodds {example}"))
        .collect();
    format!("Formats: {}\n\n{heading}:{examples}", formats.join(", "))
}

impl OutputArgs {
    /// For the formats that are set in type.
    pub fn set_as(self, setup: Setup) -> Self {
        Self { setup, ..self }
    }

    /// Asks a question, and writes its answer.
    pub fn answer(self, files: Files, command: Command) -> Result<Status> {
        self.open(command.forms())?.answer(files, command)
    }

    /// Settles the format, and sees that it can be written.
    pub fn open(self, forms: &[Form]) -> Result<Output> {
        let path = self.out.filter(|path| path.as_os_str() != "-");
        let format = match (&self.format, path.as_deref().and_then(Path::extension)) {
            (Some(name), _) => name
                .parse()
                .map_err(|_| format!("there is no format `{name}`")),
            (None, Some(extension)) => {
                let extension = extension.to_string_lossy();
                extension
                    .parse()
                    .map_err(|_| format!("`.{extension}` implies no format; give --format"))
            }
            (None, None) => Ok(Format::suiting(forms)
                .next()
                .expect("every answer has a format")),
        };
        let format = format.map_err(|cause| Error::new(cause).help(format::choices(forms)))?;
        let form = format.form_among(forms)?;
        match &path {
            None if format.is_binary() && io::stdout().is_terminal() => {
                return Err(Error::new(format!("a terminal cannot show {format}"))
                    .help("give --out with a file's name"));
            }
            Some(path) if !is_device(path) => draft::vet_new(path, true)?,
            _ => {}
        }
        let width = if path.is_none() {
            terminal::width()
        } else {
            usize::MAX
        };
        Ok(Output {
            form,
            printer: Printer {
                format,
                setup: self.setup,
                width,
                to_file: path.is_some(),
            },
            path,
        })
    }
}

/// Such as a named pipe, which is written to and not replaced.
fn is_device(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|found| !found.is_file() && !found.is_dir())
}

impl Output {
    pub fn format(&self) -> Format {
        self.printer.format
    }

    pub fn answer(&self, files: Files, command: Command) -> Result<Status> {
        let question = Question { files, command };
        let answer = terminal::watch(|shell| question.ask(self.form, shell))?;
        self.deliver(answer.reply())
    }

    pub fn deliver(&self, reply: &dyn Reply) -> Result<Status> {
        let is_on_screen = self.path.is_none() && self.printer.format == Format::Text;
        if !(is_on_screen && reply.states_notes()) {
            reply.notes().iter().for_each(terminal::note);
        }
        self.print(reply.content(self.form))?;
        Ok(if reply.passes() {
            Status::Done
        } else {
            Status::Failed
        })
    }

    /// A file is replaced only if all is written. A closed pipe ends the writing quietly.
    pub fn print(&self, content: Content) -> Result<()> {
        match self.write(content) {
            Ok(missing) => warn_of_missing(&missing),
            Err(WriteError::Io(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {}
            Err(WriteError::Io(cause)) => {
                let path = self.path.as_deref().unwrap_or("the output".as_ref());
                return Err(cannot("write", path)(cause));
            }
            Err(WriteError::Refused(error)) => return Err(error),
        }
        Ok(())
    }

    fn write(&self, content: Content) -> Result<Vec<char>, WriteError> {
        match &self.path {
            None => {
                let missing = self.printer.print(content, &mut io::stdout().lock())?;
                io::stdout().flush()?;
                Ok(missing)
            }
            Some(path) if is_device(path) => self.printer.print(content, &mut File::create(path)?),
            Some(path) => {
                let draft = Draft::new(path)?;
                let missing = self.printer.print(content, &mut draft.file())?;
                draft.close()?.replace()?;
                Ok(missing)
            }
        }
    }
}

fn warn_of_missing(characters: &[char]) {
    const SHOWN: usize = 10;
    if characters.is_empty() {
        return;
    }
    let name = |&character: &char| format!("{character} (U+{:04X})", u32::from(character));
    let mut named: Vec<String> = characters.iter().take(SHOWN).map(name).collect();
    if characters.len() > SHOWN {
        named.push("more".into());
    }
    terminal::warn(format!(
        "the font lacks {}, so the reader's own fonts will draw them; --font FILE supplies a font that has them",
        listed(named)
    ));
}
