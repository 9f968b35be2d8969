//! Which of a folder's files are read.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{FormatError, Read};

const EXTENSIONS: [&str; 12] =
    ["json", "json5", "jsonl", "ndjson", "csv", "tsv", "xlsx", "png", "txt", "zst", "gz", "md"];
/// Every Polis export has these, computed from its votes, so leaving them out is worth no warning.
const POLIS_DERIVED: [&str; 4] =
    ["participants-votes.csv", "summary.csv", "stats-history.csv", "comment-groups.csv"];

/// A file itself, or a folder's files in the order of their names. A warning names those that are passed over.
pub fn files(path: &Path) -> Result<Read<Vec<PathBuf>>, FormatError> {
    if !path.is_dir() {
        return Ok(Read { value: vec![path.to_owned()], warnings: Vec::new() });
    }
    let listed = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut all: Vec<PathBuf> = listed.map_err(FormatError::reading(path))?;
    all.retain(|file| !name(file).starts_with('.'));
    all.sort();
    let first_of = |names: &[&'static str]| {
        names.iter().copied().find(|wanted| all.iter().any(|file| name(file) == *wanted))
    };
    // ConvoKit's other files describe its speakers, and Polis has its votes twice.
    let chosen = match (
        first_of(&["utterances.jsonl", "utterances.json"]),
        first_of(&["votes.csv", "participants-votes.csv"]),
    ) {
        (Some(utterances), _) => Some(vec![utterances]),
        (None, Some(votes)) => first_of(&["comments.csv"]).map(|comments| vec![comments, votes]),
        (None, None) => None,
    };
    let is_read = |file: &PathBuf| match &chosen {
        Some(names) => names.contains(&name(file).as_str()),
        None => {
            file.is_file()
                && has_extension(file, &EXTENSIONS)
                && !name(file).starts_with("readme")
                && !name(file).starts_with("licen")
        }
    };
    let (value, passed): (Vec<_>, Vec<_>) = all.iter().cloned().partition(is_read);
    let is_derived = |file: &PathBuf| chosen.is_some() && POLIS_DERIVED.contains(&name(file).as_str());
    let passed = passed.iter().filter(|file| !is_derived(file));
    let passed: Vec<_> =
        passed.filter_map(|file| file.file_name()).map(|name| name.to_string_lossy()).collect();
    let warning = (!passed.is_empty())
        .then(|| format!("{}: not read: {}", path.display(), super::report::listed(&passed)));
    Ok(Read { value, warnings: warning.into_iter().collect() })
}

/// A packed file counts by the extension beneath too.
pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    let name = name(file);
    let beneath = name.trim_end_matches(".gz").trim_end_matches(".zst");
    [name.as_str(), beneath]
        .iter()
        .filter_map(|name| name.rsplit_once('.'))
        .any(|(_, found)| extensions.contains(&found))
}

fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
