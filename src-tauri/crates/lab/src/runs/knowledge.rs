//! Folders that people consult. The lab keeps each file's passages, so a run outlasts changes to its folder.

use std::{path::Path, sync::Arc};

use kith_core::{
    base::limits,
    record::{
        knowledge::{Document, KnowledgeSource},
        options::Knowledge,
    },
};
use kith_formats::document;
use kith_store::Store;

use crate::{
    LabError, Result,
    api::{FolderContents, FolderFile},
    support::{digest, service},
};

/// Of one folder. Each must be embedded before a run can start.
const MAX_PASSAGES: usize = 200_000;

service! {
    /// Reads folders of documents into the lab.
    pub struct KnowledgeService {
        store: Arc<Store>,
    }
}

impl KnowledgeService {
    /// Reads the files that the lab has not read before. One that cannot be read holds up no other.
    pub fn read_folder(&self, folder: &Path) -> Result<FolderContents> {
        let listed = document::list(folder)?;
        let mut contents = FolderContents { files: Vec::new(), problems: listed.warnings };
        let mut total = 0;
        for path in listed.value {
            let within = path.strip_prefix(folder).ok().filter(|within| !within.as_os_str().is_empty());
            let file = within.or(path.file_name().map(Path::new)).unwrap_or(&path).display().to_string();
            match self.read_document(&path, &mut contents.problems) {
                Ok((document, passages)) => {
                    contents.files.push(FolderFile { file, passages, document });
                    total += passages as usize;
                    limits::check_count(
                        &folder.display().to_string(),
                        total,
                        "passages or more",
                        MAX_PASSAGES,
                    )?;
                }
                Err(LabError::Format(error)) => contents.problems.push(error.to_string()),
                Err(error) => return Err(error),
            }
        }
        if contents.files.is_empty() {
            let causes: String =
                contents.problems.iter().take(3).map(|problem| format!("; {problem}")).collect();
            return Err(LabError::input(format!(
                "{} holds no text, Markdown or PDF file that can be read{causes}",
                folder.display()
            )));
        }
        Ok(contents)
    }

    pub(crate) fn source(&self, Knowledge { folder, people }: Knowledge) -> Result<KnowledgeSource> {
        let folder =
            std::path::absolute(&folder).map_err(|_| LabError::input("the knowledge folder has no name"))?;
        let files = self.read_folder(&folder)?.files.into_iter();
        let documents =
            files.map(|FolderFile { file, document, .. }| Document { id: document, file }).collect();
        Ok(KnowledgeSource { folder: folder.display().to_string(), query: None, people, documents })
    }

    /// The document's number, and how many passages it has.
    fn read_document(&self, path: &Path, problems: &mut Vec<String>) -> Result<(u32, u32)> {
        let bytes = kith_formats::read_bytes(path)?;
        let digest = digest(&bytes);
        if let Some(known) = self.store.find_document(&digest)? {
            return Ok(known);
        }
        let read = document::parse(&bytes, path)?;
        problems.extend(read.warnings);
        Ok((self.store.add_document(&digest, &read.value)?, read.value.len() as u32))
    }
}
