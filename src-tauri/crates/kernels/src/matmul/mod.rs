//! A weight matrix, packed for the CPU's kernels.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
mod floats;
mod ggml;
mod input;
mod layout;
#[cfg(target_arch = "aarch64")]
pub(crate) mod neon;
mod pack;
mod plain;
mod tiles;
#[cfg(target_arch = "x86_64")]
mod vnni;

use std::mem::MaybeUninit;

#[cfg(target_arch = "x86_64")]
use avx2::{ByteTile, NarrowTile};
use candle_core::quantized::GgmlDType;
use floats::FloatTile;
use layout::{Float, Format, PANEL_ROWS, Sums};
use memmap2::MmapMut;
#[cfg(target_arch = "aarch64")]
use neon::{ByteTile, NarrowTile};
use tiles::blocks;

use super::{
    Isa, for_each_chunk,
    pool::{Shared, for_each_range},
    vectorised,
};

pub struct Matrix {
    format: Format,
    rows: usize,
    columns: usize,
    panels: MmapMut,
}

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("no kernel takes {0:?} weights")]
    Unsupported(GgmlDType),
    #[error("there is no memory for its weights: {0}")]
    Memory(#[from] std::io::Error),
}

impl Matrix {
    /// `bytes` holds the rows one after another, as a file does.
    pub fn pack(dtype: GgmlDType, rows: usize, columns: usize, bytes: &[u8]) -> Result<Self, PackError> {
        let format = Format::of(dtype).ok_or(PackError::Unsupported(dtype))?;
        let row_bytes = columns / dtype.block_size() * dtype.type_size();
        let panel_bytes = columns.div_ceil(format.columns()) * format.block_bytes();
        let mut panels = MmapMut::map_anon(rows.div_ceil(PANEL_ROWS) * panel_bytes)?;
        // Large pages spare a decode step most of its address translations. They are only a wish.
        #[cfg(target_os = "linux")]
        let _ = panels.advise(memmap2::Advice::HugePage);
        for_each_chunk(&mut panels, panel_bytes, |index, panel| {
            let source =
                &bytes[index * PANEL_ROWS * row_bytes..rows.min((index + 1) * PANEL_ROWS) * row_bytes];
            vectorised(
                #[inline(always)]
                || pack::pack_panel(format, source, row_bytes, panel),
            );
        });
        Ok(Self { format, rows, columns, panels })
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// One row as floats, so that a tied output matrix also serves as the embedding table.
    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        let (panel, width) = (self.panel(row / PANEL_ROWS), self.format.columns());
        (0..self.columns).map(move |column| {
            let block = &panel[column / width * self.format.block_bytes()..];
            pack::weight(self.format, block, row % PANEL_ROWS, column % width)
        })
    }

    /// `input`, a row for each token, times the transpose of this matrix.
    pub fn multiply(&self, input: &[f32], isa: Isa) -> Vec<f32> {
        let tokens = input.len() / self.columns;
        let mut output = Vec::with_capacity(tokens * self.rows);
        if tokens == 0 {
            return output;
        }
        let records = input::quantise(self.format, input, self.columns);
        let shared = Shared::new(output.spare_capacity_mut());
        for_each_range(self.rows.div_ceil(PANEL_ROWS), |panels| {
            let mut storage = vec![Line([0.0; PANEL_ROWS]); tokens];
            let sums: &mut [Sums] = bytemuck::cast_slice_mut(&mut storage);
            for index in panels {
                self.multiply_panel(index, &records, sums, isa);
                let (first, count) = (index * PANEL_ROWS, PANEL_ROWS.min(self.rows - index * PANEL_ROWS));
                for (token, sums) in sums.iter_mut().enumerate() {
                    let start = token * self.rows + first;
                    // SAFETY: only this panel's task writes these rows of the output.
                    let (out, sums) = (unsafe { shared.slice(start..start + count) }, std::mem::take(sums));
                    // A copy of a known length is two stores, where one of any length is a call.
                    match out.as_mut_array() {
                        Some(whole) => *whole = sums.map(MaybeUninit::new),
                        None => _ = out.write_copy_of_slice(&sums[..count]),
                    }
                }
            }
        });
        // SAFETY: every panel has written its rows for every token.
        unsafe { output.set_len(tokens * self.rows) };
        output
    }

    fn multiply_panel(&self, index: usize, records: &[u8], sums: &mut [Sums], isa: Isa) {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = vnni::kernel(self.format, sums.len()).filter(|_| isa.vnni) {
            // SAFETY: `isa` comes from detection.
            return unsafe { kernel(self.panel(index), records, sums) };
        }
        match isa.vectors {
            // SAFETY: `isa` comes from detection.
            true => unsafe { tiled_panel(self.format, self.panel(index), records, sums) },
            false => plain::panel(self.format, self.panel(index), records, sums),
        }
    }

    fn panel(&self, index: usize) -> &[u8] {
        let bytes = self.columns.div_ceil(self.format.columns()) * self.format.block_bytes();
        &self.panels[index * bytes..][..bytes]
    }
}

/// # Safety
/// The processor must have the vector instructions that [`Isa`] looks for.
unsafe fn tiled_panel(format: Format, panel: &[u8], records: &[u8], sums: &mut [Sums]) {
    let kernel = match format {
        Format::Narrow(0) => blocks::<NarrowTile<0>>,
        Format::Narrow(1) => blocks::<NarrowTile<1>>,
        Format::Narrow(2) => blocks::<NarrowTile<2>>,
        Format::Narrow(3) => blocks::<NarrowTile<3>>,
        Format::Narrow(4) => blocks::<NarrowTile<4>>,
        Format::Narrow(5) => blocks::<NarrowTile<5>>,
        Format::Narrow(6) => blocks::<NarrowTile<6>>,
        Format::Narrow(7) => blocks::<NarrowTile<7>>,
        Format::Narrow(_) => blocks::<NarrowTile<8>>,
        Format::Byte => blocks::<ByteTile>,
        Format::Float(Float::F32) => blocks::<FloatTile<0>>,
        Format::Float(Float::F16) => blocks::<FloatTile<1>>,
        Format::Float(Float::BF16) => blocks::<FloatTile<2>>,
    };
    // SAFETY: the caller vouches for the features.
    unsafe { kernel(panel, records, sums) }
}

/// Sums that lie on one cache line.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line(Sums);

#[cfg(test)]
mod tests;
