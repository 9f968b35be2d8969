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

#[test]
fn the_generated_types_are_current() {
    let text = typescript::generated(|bindings| all().for_each(|command| (command.typescript)(bindings)));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/src/api/generated.ts");
    if std::env::var_os("KITH_UPDATE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == text,
        "run the tests with KITH_UPDATE=1 to write it anew"
    );
}
