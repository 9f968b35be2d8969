//! The command line: parses, calls the lab, prints.

mod arguments;
mod models;
mod output;
mod people;
mod runs;
mod watch;

use std::{io, process::ExitCode};

pub use arguments::Arguments;
use arguments::{Command, Common};
use kith_lab::{Lab, LabError};
use output::Output;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Lab(#[from] LabError),
    #[error("{0}")]
    Failed(String),
    #[error("{0}")]
    Interrupted(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error(
        "cannot open the window: {0}. `kith --help` lists the commands, and `kith example` plays a thread here"
    )]
    Window(String),
}

pub fn execute(command: Command, common: &Common) -> Result {
    let (output, lab) = (Output { json: common.json }, || Lab::open(common.lab_options()));
    match command {
        Command::Profile(command) => people::profile(command, output),
        Command::People { command } => people::people(&lab()?, command, output),
        Command::Posts => people::posts(output),
        Command::React { profile, thread } => runs::react(&lab()?, &profile, &thread, output),
        Command::Run { profiles, people, rounds, thread } => {
            runs::run(&lab()?, &profiles, people, rounds, &thread, output)
        }
        Command::Example { language } => runs::example(&lab()?, language, output),
        Command::Resume { run } => runs::resume(&lab()?, run, common.model.as_deref(), output),
        Command::Runs => runs::list(&lab()?, output),
        Command::Export { run } => runs::export(&lab()?, run, output),
        Command::Inspect { run, turn } => runs::inspect(&lab()?, run, turn, output),
        Command::Models { command } => models::models(&lab()?, command, output),
        Command::Bench => models::bench(&lab()?, output),
        Command::Perplexity { text, context, chunks } => {
            let result = lab()?.perplexity(&text, context, chunks.unwrap_or(usize::MAX))?;
            output.item(&result, || {
                format!("perplexity {:.4} over {} tokens", result.perplexity, result.tokens)
            })
        }
    }
}

impl Error {
    /// Exits as shells expect of a closed pipe and of Ctrl-C.
    pub fn report(self) -> ExitCode {
        match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::from(141),
            Self::Interrupted(message) => {
                output::note(&message);
                ExitCode::from(130)
            }
            error => {
                output::note(&format!("error: {error}"));
                ExitCode::FAILURE
            }
        }
    }
}
