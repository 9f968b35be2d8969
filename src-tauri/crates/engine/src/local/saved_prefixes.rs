//! The keys and values of instructions and solved examples, kept on disk. A CPU would take seconds to read each of them
//! again in every program. They are the very bits that it would compute, and they hold nobody's words.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use sha2::{Digest, Sha256};

use crate::{
    Result, checksum,
    decoder::{Batch, Decoder, Span},
    model_files::ModelFiles,
    schedule::Scheduler,
};

/// Beyond this, the files that were used longest ago are deleted.
const MAX_FOLDER_BYTES: u64 = 1 << 30;

pub struct SavedPrefixes {
    folder: PathBuf,
    /// Has read what tells this model and this arithmetic from any other.
    identity: Sha256,
    /// Those that have no file yet.
    unsaved: HashSet<Vec<u32>>,
}

impl SavedPrefixes {
    /// The decoder's cache must be empty. A few tokens pass through every layer and every kernel, so their logits change
    /// with any of them.
    pub fn new(folder: PathBuf, files: &ModelFiles, decoder: &mut dyn Decoder) -> Result<Self> {
        let logits = decoder.step(&Batch {
            tokens: vec![1, 0],
            spans: vec![Span::alone(0..2)],
            copies: Vec::new(),
        })?;
        let weights = checksum::identify_weights(&files.checkpoint.path)?;
        let identity = Sha256::new_with_prefix(bytemuck::cast_slice(&logits))
            .chain_update(format!("{:?} {weights}", files.config));
        Ok(Self { folder, identity, unsaved: HashSet::new() })
    }

    /// Brings whole pages of tokens into the cache if they are on disk, and else notes to save them.
    pub fn recall<W>(&mut self, tokens: &[u32], scheduler: &mut Scheduler<W>, decoder: &mut dyn Decoder) {
        if tokens.is_empty() || self.unsaved.contains(tokens) || scheduler.pages_of(tokens).is_some() {
            return;
        }
        let (path, page_bytes) = (self.path(tokens), decoder.page(0).map_or(0, |page| page.len()));
        let saved = checksum::read_sealed(&path);
        let Some(saved) =
            saved.filter(|saved| saved.len() == tokens.len() / kith_kernels::PAGE_TOKENS * page_bytes)
        else {
            self.unsaved.insert(tokens.to_vec());
            return;
        };
        let _ =
            File::options().append(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        scheduler.adopt(tokens, |page, place| {
            decoder
                .page(page)
                .into_iter()
                .for_each(|page| page.copy_from_slice(&saved[place * page_bytes..][..page_bytes]));
        });
    }

    /// Saves those that have been read by now. A failure costs only time, in the next program.
    pub fn save<W>(&mut self, scheduler: &Scheduler<W>, decoder: &mut dyn Decoder) {
        for tokens in std::mem::take(&mut self.unsaved) {
            match scheduler.pages_of(&tokens) {
                Some(pages) => {
                    if let Err(error) = self.write(&tokens, &pages, decoder) {
                        tracing::debug!("a prefix was not saved: {error}");
                    }
                }
                None => drop(self.unsaved.insert(tokens)),
            }
        }
    }

    fn write(&self, tokens: &[u32], pages: &[usize], decoder: &mut dyn Decoder) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        pages.iter().try_for_each(|page| file.write_all(decoder.page(*page).unwrap_or_default()))?;
        checksum::seal(file.as_file())?;
        file.persist(self.path(tokens))?;
        prune(&self.folder, MAX_FOLDER_BYTES)
    }

    fn path(&self, tokens: &[u32]) -> PathBuf {
        self.folder.join(format!(
            "{:.32x}",
            self.identity.clone().chain_update(bytemuck::cast_slice(tokens)).finalize()
        ))
    }
}

fn prune(folder: &Path, mut room: u64) -> io::Result<()> {
    let stamped =
        |path: PathBuf| path.metadata().and_then(|file| Ok((file.modified()?, file.len(), path))).ok();
    let mut files: Vec<_> = checksum::files_in(folder).filter_map(stamped).collect();
    files.sort();
    for (_, bytes, path) in files.into_iter().rev() {
        room = room.checked_sub(bytes).map_or_else(|| fs::remove_file(path).map(|()| 0), Ok)?;
    }
    Ok(())
}

#[test]
fn the_files_that_were_used_longest_ago_make_room() {
    let folder = tempfile::tempdir().unwrap();
    for (name, age) in [("a", 20), ("b", 30), ("c", 10)] {
        let mut file = File::create(folder.path().join(name)).unwrap();
        file.write_all(&[0; 4]).unwrap();
        file.set_modified(SystemTime::now() - std::time::Duration::from_secs(age)).unwrap();
    }
    prune(folder.path(), 9).unwrap();
    assert_eq!(["a", "b", "c"].map(|name| folder.path().join(name).exists()), [true, false, true]);
}
