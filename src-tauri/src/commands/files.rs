//! Arguments that name files. Their formats tell the server to take an upload or make a download in their place.

use std::{
    ops::Deref,
    path::{Path, PathBuf},
};

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

/// A file or folder to read. Over HTTP, it is the name that an upload was given.
#[derive(Deserialize, JsonSchema, TS)]
#[schemars(extend("format" = "path"))]
pub struct FileToRead(PathBuf);

/// A file or folder to write. Over HTTP, it is a plain name, and the answer is the file.
#[derive(Deserialize, JsonSchema, TS)]
#[schemars(extend("format" = "file-name"))]
pub struct FileToWrite(PathBuf);

impl Deref for FileToRead {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Deref for FileToWrite {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}
