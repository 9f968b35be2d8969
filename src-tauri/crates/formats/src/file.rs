//! Text in whatever encoding it was saved, and writes that never leave half a file.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{FormatError, limits::WHOLE_FILE_BYTES};

/// Enough text to tell a legacy encoding by.
const SAMPLE_BYTES: usize = 256 << 10;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(WHOLE_FILE_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(FormatError::reading(path))? as u64 {
        0..=WHOLE_FILE_BYTES => Ok(bytes),
        _ => Err(FormatError::TooLarge { path: path.to_owned(), limit: WHOLE_FILE_BYTES }),
    }
}

pub fn read_text(path: &Path) -> Result<String, FormatError> {
    read_bytes(path).map(|bytes| decode(&bytes).value)
}

/// Lines end in `\n` afterwards.
pub fn decode(bytes: &[u8]) -> crate::Read<String> {
    let (text, encoding, had_errors) = encoding_of(bytes).decode(bytes);
    crate::Read {
        value: text.replace("\r\n", "\n").replace('\r', "\n"),
        warnings: doubt(encoding, had_errors).into_iter().collect(),
    }
}

/// Follows a byte-order mark, and otherwise tells UTF-8, UTF-16 and the legacy encodings apart by their bytes.
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let zeros = |parity: usize| bytes.iter().skip(parity).step_by(2).filter(|byte| **byte == 0).count();
    // A few damaged characters in a long text, or one cut off at the end of a sample, leave it UTF-8.
    let (whole, broken) = bytes.utf8_chunks().fold((0, 0), |(whole, broken), chunk| {
        let wide = chunk.valid().bytes().filter(|byte| *byte >= 0xC0).count();
        (whole + wide, broken + usize::from(!chunk.invalid().is_empty()))
    });
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        marked
    } else if zeros(0).max(zeros(1)) > bytes.len() / 16 {
        if zeros(1) > zeros(0) { UTF_16LE } else { UTF_16BE }
    } else if whole >= 8 * broken {
        UTF_8
    } else {
        let (mut detector, start) =
            (EncodingDetector::new(Iso2022JpDetection::Deny), Encoding::ascii_valid_up_to(bytes));
        let end = bytes.len().min(start + SAMPLE_BYTES);
        detector.feed(&bytes[..end], end == bytes.len());
        detector.guess(None, Utf8Detection::Deny)
    }
}

/// A legacy encoding is a guess, so it comes with a warning.
pub(crate) fn doubt(encoding: &'static Encoding, had_errors: bool) -> Option<String> {
    (had_errors || ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding))
        .then(|| format!("it was read as {}; save it as UTF-8 if any text looks wrong", encoding.name()))
}

/// The file holds either its old contents or all of the new ones, whenever the program dies.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FormatError> {
    let write = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map_err(|error| error.error)?;
        // So that the new name outlasts a power cut too. Not every system can do this.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    };
    write().map_err(|source| FormatError::Write { path: path.to_owned(), source })
}
