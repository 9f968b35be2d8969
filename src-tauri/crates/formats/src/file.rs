//! Text in whatever encoding it was saved, and writes that never leave half a file.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::FormatError;

const MAX_BYTES: u64 = 64 << 20;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|source| FormatError::Read { path: path.to_owned(), source })? as u64 {
        0..=MAX_BYTES => Ok(bytes),
        _ => Err(FormatError::TooLarge { path: path.to_owned(), limit: MAX_BYTES }),
    }
}

pub fn read_text(path: &Path) -> Result<String, FormatError> {
    read_bytes(path).map(|bytes| decode(&bytes).value)
}

/// Follows a byte-order mark, and otherwise tells UTF-8, UTF-16 and the legacy encodings apart by their
/// bytes. A legacy encoding is a guess, so it comes with a warning. Lines end in `\n` afterwards.
pub fn decode(bytes: &[u8]) -> crate::Read<String> {
    let zeros = |parity: usize| bytes.iter().skip(parity).step_by(2).filter(|byte| **byte == 0).count();
    let guess = if zeros(0).max(zeros(1)) > bytes.len() / 16 {
        if zeros(1) > zeros(0) { UTF_16LE } else { UTF_16BE }
    } else if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    };
    let (text, encoding, had_errors) = guess.decode(bytes);
    let doubtful = had_errors || ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding);
    let warning = doubtful
        .then(|| format!("it was read as {}; save it as UTF-8 if any text looks wrong", encoding.name()));
    crate::Read {
        value: text.replace("\r\n", "\n").replace('\r', "\n"),
        warnings: warning.into_iter().collect(),
    }
}

/// The file holds either its old contents or all of the new ones, whenever the program dies.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FormatError> {
    let write = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|source| FormatError::Write { path: path.to_owned(), source })
}
