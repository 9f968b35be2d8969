//! The portable twin of the tiled kernels: it unpacks a block once, then loops over the tokens.

use super::{
    layout::{Float, Format, NARROW, Narrow, PANEL_ROWS, Sums, WIDE_COLUMNS, byte_at},
    pack::{code, float_at, half_at, minimum, scale},
};

pub fn panel(format: Format, panel: &[u8], records: &[u8], sums: &mut [Sums]) {
    let by_block = records.chunks_exact(sums.len() * format.record_bytes());
    for (block, records) in panel.chunks_exact(format.block_bytes()).zip(by_block) {
        let tokens = records.chunks_exact(format.record_bytes()).zip(sums.iter_mut());
        match format {
            Format::Narrow(index) => narrow_block(NARROW[index], block, tokens),
            Format::Byte => byte_block(block, tokens),
            Format::Float(float) => float_block(float, block, tokens),
        }
    }
}

fn narrow_block<'a>(narrow: Narrow, block: &[u8], tokens: impl Iterator<Item = (&'a [u8], &'a mut Sums)>) {
    let mut weights = [[0_i16; 256]; PANEL_ROWS];
    for (row, weights) in weights.iter_mut().enumerate() {
        for (group, weights) in weights[..narrow.columns].chunks_exact_mut(narrow.group).enumerate() {
            let scale = scale(narrow, block, group, row);
            for (column, weight) in (group * narrow.group..).zip(weights) {
                *weight = (scale * code(narrow, block, row, column)) as i16;
            }
        }
    }
    for (record, sums) in tokens {
        let (input_scale, group_sums) = (input_scale(record), record[narrow.columns..].as_chunks().0);
        for (row, sum) in sums.iter_mut().enumerate() {
            let products = weights[row].iter().zip(&record[..narrow.columns]);
            let total: i32 = products.map(|(weight, code)| i32::from(*weight) * i32::from(*code as i8)).sum();
            *sum = (total as f32).mul_add(half_at(block, 2 * row) * input_scale, *sum);
            if narrow.has_minimums() {
                let offset = |group| {
                    minimum(narrow, block, group, row) * i32::from(i16::from_le_bytes(group_sums[group]))
                };
                let total: i32 = (0..narrow.groups()).map(offset).sum();
                *sum =
                    (-(total as f32)).mul_add(half_at(block, Narrow::DMIN_AT + 2 * row) * input_scale, *sum);
            }
        }
    }
}

fn byte_block<'a>(block: &[u8], tokens: impl Iterator<Item = (&'a [u8], &'a mut Sums)>) {
    let weights: [[i16; WIDE_COLUMNS]; PANEL_ROWS] = std::array::from_fn(|row| {
        std::array::from_fn(|column| i16::from(block[byte_at(row, column)] as i8) << 8)
    });
    for (record, sums) in tokens {
        for (row, sum) in sums.iter_mut().enumerate() {
            let products = weights[row].iter().zip(record.as_chunks().0);
            let total: i32 = products
                .map(|(weight, code)| i32::from(*weight) * i32::from(i16::from_le_bytes(*code)))
                .sum();
            *sum = (total as f32).mul_add(half_at(block, 2 * row) * input_scale(record), *sum);
        }
    }
}

fn float_block<'a>(float: Float, block: &[u8], tokens: impl Iterator<Item = (&'a [u8], &'a mut Sums)>) {
    let weights: [Sums; WIDE_COLUMNS] = std::array::from_fn(|column| {
        std::array::from_fn(|row| float_at(float, block, column * PANEL_ROWS + row))
    });
    for (record, sums) in tokens {
        for (weights, value) in weights.iter().zip(record.as_chunks().0) {
            for (sum, weight) in sums.iter_mut().zip(weights) {
                *sum = weight.mul_add(f32::from_ne_bytes(*value), *sum);
            }
        }
    }
}

fn input_scale(record: &[u8]) -> f32 {
    float_at(Float::F32, record, record.len() / 4 - 1)
}
