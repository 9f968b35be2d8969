//! Finding damage in downloaded and quantised files. One wrong byte among weights changes answers without any error.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use sha1::Sha1;
use sha2::{Digest, Sha256, digest::DynDigest};

use crate::{EngineError, Result};

/// Deletes those of the files that came from a hub and no longer have the digest that they are stored under, so that
/// the next fetch brings them again. Any other file passes. `cache` keeps a CRC of each sound one, which is several
/// times quicker to compare.
pub fn check_downloads(files: impl IntoIterator<Item = PathBuf>, cache: &Path) -> Result<()> {
    let mut discarded = None;
    for file in files {
        let Some((blob, digest)) = blob_of(&file) else { continue };
        let (on_disk, note) = (EngineError::file(&blob), cache.join("checksums").join(&digest));
        let crc = File::open(&blob).and_then(crc_of).map_err(&on_disk)?;
        if fs::read(&note).is_ok_and(|noted| noted == crc) {
            continue;
        }
        if has_digest(&blob, &digest).map_err(&on_disk)? {
            // Without the note, the next check is only slower.
            let _ = fs::create_dir_all(cache.join("checksums")).and_then(|()| fs::write(&note, crc));
        } else {
            fs::remove_file(&blob).map_err(|_| EngineError::damaged(&file, "its checksum is wrong"))?;
            discarded = Some(file);
        }
    }
    discarded.map_or(Ok(()), |path| Err(EngineError::Discarded { path }))
}

/// The same for a model's files other than its weights, which are checked when they are read.
pub fn check_settings(folder: &Path, cache: &Path) -> Result<()> {
    check_downloads(files_in(folder).filter(|file| !is_weights(file)), cache)
}

/// Tells the weights in a file or a folder from any others, by their sizes and by samples from all over them.
pub fn identify_weights(path: &Path) -> Result<String> {
    const SAMPLES: u64 = 64;
    const SAMPLE_BYTES: u64 = 16 << 10;
    let mut files: Vec<_> = if path.is_dir() {
        files_in(path).filter(|file| is_weights(file)).collect()
    } else {
        vec![path.to_owned()]
    };
    files.sort();
    let mut hasher = Sha256::new();
    for path in files {
        let mut sample = || {
            let mut file = File::open(&path)?;
            let size = file.metadata()?.len();
            Digest::update(&mut hasher, size.to_le_bytes());
            (0..SAMPLES).try_for_each(|number| {
                file.seek(SeekFrom::Start(size / SAMPLES * number))?;
                in_chunks((&file).take(SAMPLE_BYTES), |chunk| Digest::update(&mut hasher, chunk))
            })
        };
        sample().map_err(EngineError::file(&path))?;
    }
    Ok(format!("{:.16x}", Digest::finalize(hasher)))
}

/// The files in a folder. A path that is no folder has none.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Deletes the quantised models in `cache` that are damaged, and returns how many there were.
pub fn discard_damaged_models(cache: &Path) -> Result<usize> {
    let models = files_in(cache).filter(|file| file.extension().is_some_and(|extension| extension == "gguf"));
    let damaged: Vec<_> = models.filter(|file| !is_sealed(file)).collect();
    damaged.iter().try_for_each(|file| fs::remove_file(file).map_err(EngineError::file(file)))?;
    Ok(damaged.len())
}

/// Appends a CRC of all that the file holds.
pub(crate) fn seal(mut file: &File) -> io::Result<()> {
    file.rewind()?;
    let crc = crc_of(file)?;
    file.write_all(&crc)
}

/// All that a file holds before its CRC. None where it is missing or damaged.
pub(crate) fn read_sealed(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = fs::read(path).ok()?;
    let stated = bytes.split_off(bytes.len().checked_sub(4)?);
    (crc32fast::hash(&bytes).to_le_bytes()[..] == stated).then_some(bytes)
}

pub(crate) fn is_sealed(path: &Path) -> bool {
    let check = || {
        let (mut file, mut stated) = (File::open(path)?, [0; 4]);
        let length = file.seek(SeekFrom::End(-4))?;
        file.read_exact(&mut stated)?;
        file.rewind()?;
        Ok::<_, io::Error>(crc_of(file.take(length))? == stated)
    };
    check().unwrap_or(false)
}

/// The SHA-256 of a large file, or the Git hash of a small one.
pub(crate) fn is_digest(text: &str) -> bool {
    matches!(text.len(), 40 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(crate) fn has_digest(path: &Path, digest: &str) -> io::Result<bool> {
    let file = File::open(path)?;
    let mut hasher: Box<dyn DynDigest> = match digest.len() {
        40 => Box::new(Sha1::new_with_prefix(format!("blob {}\0", file.metadata()?.len()))),
        _ => Box::new(Sha256::new()),
    };
    in_chunks(file, |chunk| hasher.update(chunk))?;
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect::<String>() == digest)
}

fn is_weights(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "safetensors")
}

fn blob_of(file: &Path) -> Option<(PathBuf, String)> {
    let blob = file
        .canonicalize()
        .ok()
        .filter(|blob| blob.parent().is_some_and(|folder| folder.ends_with("blobs")))?;
    let digest = blob.file_name()?.to_str().filter(|name| is_digest(name))?.to_owned();
    Some((blob, digest))
}

fn crc_of(reader: impl Read) -> io::Result<[u8; 4]> {
    let mut hasher = crc32fast::Hasher::new();
    in_chunks(reader, |chunk| hasher.update(chunk))?;
    Ok(hasher.finalize().to_le_bytes())
}

fn in_chunks(mut reader: impl Read, mut take: impl FnMut(&[u8])) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 18];
    while let count @ 1.. = reader.read(&mut buffer)? {
        take(&buffer[..count]);
    }
    Ok(())
}
