//! Zstandard, whose decoder must keep the last window of its output at hand. Reddit's dumps have a window of
//! 2 GB, so a window that large is kept in a mapped temporary file, whose pages are handed back as the work goes.

use std::{
    io::{self, BufRead, Read},
    path::Path,
};

const MAGIC: &[u8] = &[0x28, 0xB5, 0x2F, 0xFD];
const LARGEST_WINDOW_LOG: u32 = 31;

/// A file may begin with a frame that is to be skipped, as those of `pzstd` do.
pub fn is_zstd(start: &[u8]) -> bool {
    start.starts_with(MAGIC) || matches!(start, [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..])
}

pub fn decoder(mut input: impl BufRead + 'static, scratch: &Path) -> io::Result<Box<dyn Read>> {
    if cfg!(unix) && has_large_window(input.fill_buf()?) {
        #[cfg(unix)]
        return Ok(Box::new(mapped::Decoder::new(input, scratch)?));
    }
    let mut decoder = zstd::Decoder::with_buffer(input)?;
    decoder.window_log_max(LARGEST_WINDOW_LOG)?;
    Ok(Box::new(decoder))
}

/// Whether the first frame's window is above 64 MB. See "Frame_Header" in RFC 8878.
fn has_large_window(start: &[u8]) -> bool {
    const IN_MEMORY_LOG: u8 = 26;
    const SINGLE_SEGMENT: u8 = 0x20;
    match start.strip_prefix(MAGIC) {
        Some([descriptor, window, ..]) if descriptor & SINGLE_SEGMENT == 0 => {
            10 + (window >> 3) > IN_MEMORY_LOG
        }
        // A single segment is its own window.
        Some(_) => zstd::zstd_safe::get_frame_content_size(start)
            .is_ok_and(|size| size.is_some_and(|size| size > 1 << IN_MEMORY_LOG)),
        None => false,
    }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "the library's safe interface cannot be given memory to work in")]
mod mapped {
    use std::{
        ffi::c_void,
        fs::File,
        io::{self, BufRead, Read, Write},
        path::Path,
    };

    use memmap2::{MmapRaw, UncheckedAdvice};
    use zstd::zstd_safe::{get_error_name, zstd_sys as sys};

    /// The decoder's state and its input lie before the window, and it writes up to a block ahead.
    const MARGIN: usize = 4 << 20;
    /// Every match maps the pages around its source, so few bytes of output can map many.
    const RELEASE_EVERY: usize = 256 << 10;

    // In zstd.h, under ZSTD_STATIC_LINKING_ONLY. The library is linked statically.
    unsafe extern "C" {
        fn ZSTD_initStaticDStream(workspace: *mut c_void, size: usize) -> *mut sys::ZSTD_DStream;
        safe fn ZSTD_estimateDStreamSize(window: usize) -> usize;
    }

    pub struct Decoder<R> {
        input: R,
        file: File,
        map: MmapRaw,
        /// Lies in the map.
        stream: *mut sys::ZSTD_DStream,
        given: usize,
        /// So much of the file has room on the disk. A write through the map to a full disk would be a crash.
        reserved: usize,
        released_at: usize,
        is_within_frame: bool,
    }

    impl<R: BufRead> Decoder<R> {
        pub fn new(input: R, scratch: &Path) -> io::Result<Self> {
            let (file, size) =
                (tempfile::tempfile_in(scratch)?, ZSTD_estimateDStreamSize(1 << super::LARGEST_WINDOW_LOG));
            file.set_len(size as u64)?;
            let (map, stream) = (MmapRaw::map_raw(&file)?, std::ptr::null_mut());
            let mut decoder = Self {
                input,
                file,
                map,
                stream,
                given: 0,
                reserved: 0,
                released_at: 0,
                is_within_frame: false,
            };
            decoder.reserve(0)?;
            // SAFETY: the map is writable, aligned to a page, `size` long, known to nobody else, and outlives the stream.
            decoder.stream = unsafe { ZSTD_initStaticDStream(decoder.map.as_mut_ptr().cast(), size) };
            if decoder.stream.is_null() {
                return Err(io::Error::other("the zstd decoder could not be set up"));
            }
            let (parameter, log) =
                (sys::ZSTD_dParameter::ZSTD_d_windowLogMax, super::LARGEST_WINDOW_LOG as i32);
            // SAFETY: the stream was initialised above.
            checked(unsafe { sys::ZSTD_DCtx_setParameter(decoder.stream, parameter, log) })?;
            Ok(decoder)
        }

        /// The window fills from its start, so what lies beyond `reserved` has never been written.
        fn reserve(&mut self, coming: usize) -> io::Result<()> {
            while self.reserved < (self.given + coming + MARGIN).min(self.map.len()) {
                let step = MARGIN.min(self.map.len() - self.reserved);
                self.file.write_all(&vec![0; step])?;
                self.reserved += step;
            }
            Ok(())
        }
    }

    impl<R: BufRead> Read for Decoder<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let size = buffer.len().min(RELEASE_EVERY);
            self.reserve(size)?;
            if self.given - self.released_at >= RELEASE_EVERY {
                // SAFETY: the map is shared with its file, so its pages come back as they were.
                unsafe { self.map.unchecked_advise(UncheckedAdvice::DontNeed)? };
                self.released_at = self.given;
            }
            let mut output = sys::ZSTD_outBuffer { dst: buffer.as_mut_ptr().cast(), size, pos: 0 };
            while output.pos == 0 && size > 0 {
                let packed = self.input.fill_buf()?;
                if packed.is_empty() && !self.is_within_frame {
                    break;
                }
                let mut input =
                    sys::ZSTD_inBuffer { src: packed.as_ptr().cast(), size: packed.len(), pos: 0 };
                // SAFETY: the stream is initialised, and each buffer is as long as it says.
                let missing =
                    checked(unsafe { sys::ZSTD_decompressStream(self.stream, &mut output, &mut input) })?;
                self.input.consume(input.pos);
                self.is_within_frame = missing > 0;
                if input.size == 0 && output.pos == 0 && self.is_within_frame {
                    return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "incomplete frame"));
                }
            }
            self.given += output.pos;
            Ok(output.pos)
        }
    }

    fn checked(code: usize) -> io::Result<usize> {
        // SAFETY: it only compares a number.
        if unsafe { sys::ZSTD_isError(code) } == 0 {
            Ok(code)
        } else {
            Err(io::Error::other(get_error_name(code)))
        }
    }
}
