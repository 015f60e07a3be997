//! Where a command's result goes, and in what format.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::draft::{self, Draft};
use super::files::cannot;
use super::terminal;
use crate::api::{Command, Files, Question, Reply};
use crate::error::{Error, Result};
use crate::render::format::{self, Form, Format};
use crate::render::page::Setup;
use crate::render::picture::font_lacks;
use crate::render::printer::{Content, Printer, WriteError};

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

/// The end of a command's help.
pub fn help(forms: &[Form], examples: &[&str]) -> String {
    let formats = Vec::from_iter(Format::suiting(forms).map(|format| format.to_string()));
    let heading = match examples {
        [_] => "Example",
        _ => "Examples",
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
    pub fn answer(self, files: Files, command: Command) -> Result<ExitCode> {
        self.open(command.forms())?.answer(files, command)
    }

    /// Settles the format, and sees that it can be written.
    pub fn open(self, forms: &[Form]) -> Result<Output> {
        let path = self.out.filter(|path| path.as_os_str() != "-");
        let extension = path.as_deref().and_then(Path::extension);
        let format = match (&self.format, extension.map(OsStr::to_string_lossy)) {
            (Some(name), _) => (name.parse()).map_err(|_| format!("there is no format `{name}`")),
            (None, Some(ending)) => (ending.parse())
                .map_err(|_| format!("`.{ending}` implies no format; give --format")),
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

    pub fn answer(&self, files: Files, command: Command) -> Result<ExitCode> {
        let question = Question { files, command };
        let answer = terminal::watch(|shell| question.ask(self.form, shell))?;
        self.deliver(answer.reply())
    }

    /// Exits with 1 if the user asked for a test, and it failed.
    pub fn deliver(&self, reply: &dyn Reply) -> Result<ExitCode> {
        let is_on_screen = self.path.is_none() && self.printer.format == Format::Text;
        if !(is_on_screen && reply.states_notes()) {
            reply.notes().iter().for_each(terminal::note);
        }
        self.print(reply.content(self.form))?;
        Ok(ExitCode::from(u8::from(!reply.passes())))
    }

    /// A file is replaced only if all is written. A closed pipe ends the writing quietly.
    pub fn print(&self, content: Content) -> Result<()> {
        match self.write(content) {
            Ok(missing) if missing.is_empty() => {}
            Ok(missing) => terminal::warn(format!(
                "{}, so the reader's own fonts will draw them; --font FILE supplies a font that has them",
                font_lacks(&missing)
            )),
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
