//! Kith's three fronts: the window, the command line and the server.

mod bundle;
mod cli;
mod commands;
#[cfg(feature = "window")]
mod desktop;
mod error;
mod server;

use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::EnvFilter;

fn main() -> ExitCode {
    let filter = EnvFilter::try_from_env("KITH_LOG").unwrap_or_else(|_| EnvFilter::new("kith=warn"));
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).with_ansi(false).init();
    let cli::Arguments { command, common } = cli::Arguments::parse();
    let result = match command {
        Some(command) => cli::execute(command, &common),
        #[cfg(feature = "window")]
        None => desktop::open(common.lab_options()),
        #[cfg(not(feature = "window"))]
        None => Err(error::Error::Window("this Kith was built without it".into())),
    };
    result.map_or_else(cli::report, |()| ExitCode::SUCCESS)
}
