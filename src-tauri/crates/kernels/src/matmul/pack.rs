//! Rearranges a file's rows into panels, and reads weights back out of them.

use half::{bf16, f16};

use super::{
    ggml,
    layout::{Float, Format, NARROW, Narrow, PANEL_ROWS, UNIT_COLUMNS, WIDE_COLUMNS, byte_at, in_plane},
};

/// Indices into [`NARROW`].
const Q4K: usize = 6;
const Q6K: usize = 8;

/// Fills a zeroed panel from up to 16 rows of `row_bytes` each.
#[inline(always)]
pub fn pack_panel(format: Format, rows: &[u8], row_bytes: usize, panel: &mut [u8]) {
    // The formats of the default models get loops of their own, which the compiler unrolls.
    match format {
        Format::Narrow(Q4K) => pack_blocks(Format::Narrow(Q4K), rows, row_bytes, panel),
        Format::Narrow(Q6K) => pack_blocks(Format::Narrow(Q6K), rows, row_bytes, panel),
        _ => pack_blocks(format, rows, row_bytes, panel),
    }
}

#[inline(always)]
fn pack_blocks(format: Format, rows: &[u8], row_bytes: usize, panel: &mut [u8]) {
    let mut decoded = [ggml::Block::EMPTY; PANEL_ROWS];
    for (index, block) in panel.chunks_exact_mut(format.block_bytes()).enumerate() {
        let rows = rows.chunks_exact(row_bytes);
        match format {
            Format::Narrow(narrow) => {
                let size = NARROW[narrow].dtype.type_size();
                for (decoded, row) in decoded.iter_mut().zip(rows) {
                    decoded.read(NARROW[narrow].dtype, &row[index * size..][..size]);
                }
                pack_narrow(NARROW[narrow], &decoded, block);
            }
            Format::Byte => {
                for (row, bytes) in rows.enumerate() {
                    let (scale, codes) = bytes[index * (2 + WIDE_COLUMNS)..][..2 + WIDE_COLUMNS].split_at(2);
                    block[2 * row..][..2].copy_from_slice(scale);
                    for (step, [a, b, c, d]) in codes.as_chunks().0.iter().copied().enumerate() {
                        block[byte_at(row, 4 * step)..][..4].copy_from_slice(&[a, c, b, d]);
                    }
                }
            }
            Format::Float(Float::F32) => transpose::<4>(rows, index, block),
            Format::Float(_) => transpose::<2>(rows, index, block),
        }
    }
}

#[inline(always)]
fn transpose<'a, const SIZE: usize>(rows: impl Iterator<Item = &'a [u8]>, index: usize, block: &mut [u8]) {
    let block = block.as_chunks_mut::<SIZE>().0;
    for (row, bytes) in rows.enumerate() {
        for (column, value) in
            bytes.as_chunks().0[index * WIDE_COLUMNS..].iter().take(WIDE_COLUMNS).enumerate()
        {
            block[column * PANEL_ROWS + row] = *value;
        }
    }
}

#[inline(always)]
fn pack_narrow(narrow: Narrow, rows: &[ggml::Block; PANEL_ROWS], block: &mut [u8]) {
    for (row, decoded) in rows.iter().enumerate() {
        block[2 * row..][..2].copy_from_slice(&decoded.d);
        if narrow.has_minimums() {
            block[Narrow::DMIN_AT + 2 * row..][..2].copy_from_slice(&decoded.dmin);
        }
        for group in (0..narrow.groups()).filter(|_| narrow.groups() > 1) {
            block[narrow.scale_at(group, row)] = decoded.scales[group] as u8;
            if narrow.has_minimums() {
                block[narrow.minimum_at(group, row)] = decoded.minimums[group];
            }
        }
    }
    for unit in 0..narrow.columns / UNIT_COLUMNS {
        let (low, high) = block[narrow.unit_at(unit)..].split_at_mut(32 * narrow.low_bits);
        let codes = |vector: usize| -> [u32; 8] {
            std::array::from_fn(|row| {
                u32::from_le_bytes(rows[vector % 2 * 8 + row].codes.as_chunks().0[unit * 4 + vector / 2])
            })
        };
        let codes: [_; 8] = std::array::from_fn(codes);
        fold_into(low, &codes, narrow.low_bits, 0);
        fold_into(high, &codes, narrow.high_bits, narrow.low_bits);
    }
}

/// Writes the plane that holds `bits` of each of a unit's codes, from the bit `from` up.
#[inline(always)]
fn fold_into(plane: &mut [u8], vectors: &[[u32; 8]; 8], bits: usize, from: usize) {
    let mask = ((1 << bits) - 1) * 0x0101_0101;
    for (out, vectors) in
        plane.as_chunks_mut::<32>().0[..bits].iter_mut().zip(vectors.chunks_exact(8 / bits.max(1)))
    {
        let mut lanes = [0_u32; 8];
        for (place, codes) in vectors.iter().enumerate() {
            for (lane, codes) in lanes.iter_mut().zip(codes) {
                *lane |= (codes >> from & mask) << (place * bits);
            }
        }
        *out = bytemuck::cast(lanes.map(u32::to_le));
    }
}

/// One weight of a packed block.
pub fn weight(format: Format, block: &[u8], row: usize, column: usize) -> f32 {
    match format {
        Format::Narrow(index) => {
            let (narrow, group) = (NARROW[index], column / NARROW[index].group);
            let value = half_at(block, 2 * row)
                * (scale(narrow, block, group, row) * code(narrow, block, row, column)) as f32;
            match narrow.has_minimums() {
                true => {
                    value
                        - half_at(block, Narrow::DMIN_AT + 2 * row)
                            * minimum(narrow, block, group, row) as f32
                }
                false => value,
            }
        }
        Format::Byte => half_at(block, 2 * row) * f32::from(block[byte_at(row, column)] as i8),
        Format::Float(float) => float_at(float, block, column * PANEL_ROWS + row),
    }
}

/// A narrow code, less its centre.
#[inline(always)]
pub fn code(narrow: Narrow, block: &[u8], row: usize, column: usize) -> i32 {
    let vector = column % UNIT_COLUMNS / 4 * 2 + row / 8;
    let lane = narrow.unit_at(column / UNIT_COLUMNS) + row % 8 * 4 + column % 4;
    let plane = |start: usize, bits: usize| {
        let (offset, shift) = in_plane(vector, bits);
        i32::from(block[lane + start + offset]) >> shift & ((1 << bits) - 1)
    };
    let high = if narrow.high_bits > 0 { plane(32 * narrow.low_bits, narrow.high_bits) } else { 0 };
    (plane(0, narrow.low_bits) | high << narrow.low_bits) - i32::from(narrow.centre)
}

#[inline(always)]
pub fn scale(narrow: Narrow, block: &[u8], group: usize, row: usize) -> i32 {
    if narrow.groups() == 1 { 1 } else { i32::from(block[narrow.scale_at(group, row)] as i8) }
}

#[inline(always)]
pub fn minimum(narrow: Narrow, block: &[u8], group: usize, row: usize) -> i32 {
    if narrow.groups() == 1 { 1 } else { i32::from(block[narrow.minimum_at(group, row)]) }
}

#[inline(always)]
pub fn half_at(bytes: &[u8], offset: usize) -> f32 {
    float_at(Float::F16, bytes, offset / 2)
}

#[inline(always)]
pub fn float_at(float: Float, bytes: &[u8], index: usize) -> f32 {
    match float {
        Float::F32 => f32::from_le_bytes(bytes.as_chunks().0[index]),
        Float::F16 => f16::from_le_bytes(bytes.as_chunks().0[index]).to_f32(),
        Float::BF16 => bf16::from_le_bytes(bytes.as_chunks().0[index]).to_f32(),
    }
}
