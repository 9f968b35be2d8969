//! Bytes that are still in their file, or in memory of their own.

use std::{fs::File, io, ops::Deref, path::Path};

use memmap2::{Mmap, MmapOptions};

pub enum Bytes {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl Bytes {
    /// A map spares a copy, and the memory for it. It is meant to be read once and dropped.
    #[expect(unsafe_code, reason = "another program could change the file")]
    pub fn map(path: &Path, offset: u64, length: usize) -> io::Result<Self> {
        let file = File::open(path)?;
        if file.metadata()?.len() < offset.saturating_add(length as u64) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        // SAFETY: the range lies within the file, and Kith and the hub's clients replace a file only by renaming.
        unsafe { MmapOptions::new().offset(offset).len(length).populate().map(&file) }.map(Self::Mapped)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(bytes) => bytes,
            Self::Owned(bytes) => bytes,
        }
    }
}
