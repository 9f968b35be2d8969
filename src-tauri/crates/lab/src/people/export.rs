//! People for other tools.

use std::path::{Path, PathBuf};

use kith_core::persona::profile::Profile;
use kith_formats::{
    FormatError,
    foreign::{card, oasis, png, spreadsheet},
    write_atomically,
};
use serde_json::json;

use super::{PeopleService, files::file_stem, first_free};
use crate::{
    LabError, Result,
    api::ExportFormat,
    runtime::files::{Replace, create_folder},
};

impl PeopleService {
    /// Returns the files that were written. Cards go into `path` as a folder, without replacing any file there,
    /// unless there is one person and the path has an extension.
    pub fn export_people(
        &self,
        people: &[Profile],
        format: ExportFormat,
        path: &Path,
    ) -> Result<Vec<PathBuf>> {
        if people.is_empty() {
            return Err(LabError::input("there is nobody to export"));
        }
        let failed = |error: Box<dyn std::error::Error + Send + Sync>| FormatError::Write {
            path: path.to_owned(),
            source: std::io::Error::other(error),
        };
        let bytes = |people: &[Profile]| {
            let card =
                || people.iter().map(|profile| format!("{:#}\n", card::write(profile))).collect::<String>();
            Ok::<_, FormatError>(match format {
                ExportFormat::Kith => format!("{:#}\n", json!(people)).into_bytes(),
                ExportFormat::Csv => spreadsheet::write(people).map_err(|error| failed(error.into()))?,
                ExportFormat::Oasis => oasis::reddit(people).into_bytes(),
                ExportFormat::OasisTwitter => oasis::twitter(people).map_err(|error| failed(error.into()))?,
                ExportFormat::Card => card().into_bytes(),
                ExportFormat::CardPng => png::with_card(&card()).map_err(|error| failed(error.into()))?,
            })
        };
        let extension = match format {
            ExportFormat::Card => Some("json"),
            ExportFormat::CardPng => Some("png"),
            _ => None,
        };
        let is_one_file = people.len() == 1 && path.extension().is_some() && !path.is_dir();
        let Some(extension) = extension.filter(|_| !is_one_file) else {
            self.files.write_file(path, &bytes(people)?, Replace::Nothing)?;
            return Ok(vec![path.to_owned()]);
        };
        create_folder(path)?;
        let file = |stem: &str| path.join(format!("{stem}.{extension}"));
        let written = people.chunks(1).zip(people).map(|(one, profile)| {
            let free = file(&first_free(&file_stem(profile.name()), |stem| file(stem).exists()));
            write_atomically(&free, &bytes(one)?)?;
            Ok(free)
        });
        written.collect()
    }
}
