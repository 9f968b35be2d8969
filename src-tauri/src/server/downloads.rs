//! What a command writes, as the answer to its request.

use std::{
    fs::File,
    io,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use axum::{body::Body, http::header, response::IntoResponse};
use futures::StreamExt;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tempfile::TempDir;
use tokio_util::io::ReaderStream;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    refusal::{Answer, Refusal},
    scratch::{Scratch, is_plain},
};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
const CHUNK_BYTES: usize = 256 << 10;

pub struct Download {
    folder: TempDir,
    name: String,
}

impl Download {
    pub fn new(scratch: &Scratch, name: &str) -> Answer<Self> {
        if !is_plain(name) || name.contains(['/', '\\']) {
            return Err(Refusal::bad_request(
                "a request cannot name a path on the server. Give a plain name, such as run.csv, and the answer is that file",
            ));
        }
        Ok(Self { folder: scratch.new_folder()?, name: name.to_owned() })
    }

    /// Where the command is to write.
    pub fn path(&self) -> PathBuf {
        self.folder.path().join(&self.name)
    }

    /// A command's error, which then names the file as the caller did.
    pub fn without_path(&self, message: &str) -> String {
        message.replace(&format!("{}{MAIN_SEPARATOR}", self.folder.path().display()), "")
    }

    /// A folder comes as a ZIP file.
    pub fn answer(self) -> Answer {
        let (mut path, mut name) = (self.path(), self.name);
        if path.is_dir() {
            let zipped = self.folder.path().join(format!("{name}.zip"));
            let mut archive = ZipWriter::new(File::create(&zipped)?);
            add(&mut archive, &path, &name)?;
            archive.finish().map_err(io::Error::other)?;
            (path, name) = (zipped, name + ".zip");
        }
        let file = File::open(&path)?;
        let headers = [
            (header::CONTENT_TYPE, mime_guess::from_path(&path).first_or_octet_stream().to_string()),
            (header::CONTENT_LENGTH, file.metadata()?.len().to_string()),
            (
                header::CONTENT_DISPOSITION,
                format!("attachment; filename*=UTF-8''{}", utf8_percent_encode(&name, ESCAPED)),
            ),
        ];
        let folder = self.folder;
        // The folder lives as long as the stream does.
        let chunks = ReaderStream::with_capacity(tokio::fs::File::from_std(file), CHUNK_BYTES)
            .inspect(move |_| _ = folder.path());
        Ok((headers, Body::from_stream(chunks)).into_response())
    }
}

fn add(archive: &mut ZipWriter<File>, path: &Path, name: &str) -> io::Result<()> {
    if path.is_dir() {
        return path.read_dir()?.try_for_each(|entry| {
            let entry = entry?;
            add(archive, &entry.path(), &format!("{name}/{}", entry.file_name().display()))
        });
    }
    archive.start_file(name, SimpleFileOptions::default())?;
    io::copy(&mut File::open(path)?, archive).map(drop)
}
