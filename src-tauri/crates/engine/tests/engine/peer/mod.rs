//! Kith beside llama.cpp: `KITH_PEER` names its source folder, and `KITH_LLAMA_SERVER` its server.

mod server;
mod text;

use std::path::PathBuf;

fn path_in(variable: &str) -> PathBuf {
    let path = PathBuf::from(std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")));
    assert!(path.exists(), "{variable} names {}, which does not exist", path.display());
    path
}
