//! What the window, a browser and scripts may ask of the lab. Each command is declared once, and that gives its call,
//! its TypeScript and its OpenAPI description.

mod caller;
mod declare;
mod evaluations;
mod events;
mod files;
mod lab;
mod people;
mod predictions;
mod rater;
mod runs;
mod training;
#[cfg(test)]
mod typescript;
mod window;

pub use caller::{Caller, Opened};
pub use declare::{Access, Command};

pub fn all() -> impl Iterator<Item = &'static Command> {
    [
        lab::COMMANDS,
        people::COMMANDS,
        runs::COMMANDS,
        predictions::COMMANDS,
        evaluations::COMMANDS,
        training::COMMANDS,
        rater::COMMANDS,
        window::COMMANDS,
    ]
    .into_iter()
    .flatten()
}

pub fn named(name: &str) -> Option<&'static Command> {
    all().find(|command| command.name == name)
}
