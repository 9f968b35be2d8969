//! Where things lie in a packed matrix and in its quantised input.
//!
//! A matrix is cut into panels of 16 rows, and a panel into blocks of 32 or 256 columns. Within a block
//! the rows are interleaved, so that one vector holds a few columns of 8 rows and no kernel ever has to
//! sum across a vector. Packing changes the order of a file's numbers, never their values.

use candle_core::quantized::GgmlDType;

pub const PANEL_ROWS: usize = 16;

/// Columns in a unit, the smallest stretch of codes that fills whole vectors in every bit plane.
pub const UNIT_COLUMNS: usize = 16;

/// One token's results for a panel.
pub type Sums = [f32; PANEL_ROWS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Two to six bits a weight; the index is into [`NARROW`].
    Narrow(usize),
    /// Q8_0. A block is 16 `f16` scales, then for each 4 columns and each 8 rows one vector whose
    /// 16-bit lanes hold column 0 or 1 in the low byte and column 2 or 3 in the high byte.
    Byte,
    /// A block is 32 columns of 16 floats each.
    Float(Float),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Float {
    F32,
    F16,
    BF16,
}

/// A weight is `d * scale * (code - centre) - dmin * min`, with `d` and `dmin` for each row of a block
/// and the integers `scale` and `min` for each group. In a block of 32 columns both integers are 1.
#[derive(Clone, Copy, Debug)]
pub struct Narrow {
    pub dtype: GgmlDType,
    pub columns: usize,
    pub group: usize,
    pub low_bits: usize,
    pub high_bits: usize,
    /// Zero in the formats that have minimums.
    pub centre: i16,
}

pub const NARROW: [Narrow; 9] = [
    Narrow::new(GgmlDType::Q4_0, 32, 32, (4, 0), 8),
    Narrow::new(GgmlDType::Q4_1, 32, 32, (4, 0), 0),
    Narrow::new(GgmlDType::Q5_0, 32, 32, (4, 1), 16),
    Narrow::new(GgmlDType::Q5_1, 32, 32, (4, 1), 0),
    Narrow::new(GgmlDType::Q2K, 256, 16, (2, 0), 0),
    Narrow::new(GgmlDType::Q3K, 256, 16, (2, 1), 4),
    Narrow::new(GgmlDType::Q4K, 256, 32, (4, 0), 0),
    Narrow::new(GgmlDType::Q5K, 256, 32, (4, 1), 0),
    Narrow::new(GgmlDType::Q6K, 256, 16, (4, 2), 32),
];

/// Columns in a block of [`Format::Byte`] or [`Format::Float`].
pub const WIDE_COLUMNS: usize = 32;

/// The largest input code for [`Format::Byte`]: 32 products with a weight shifted into the high byte
/// still fit 32 bits.
pub const BYTE_INPUT_MAX: f32 = 2047.0;

impl Format {
    pub fn of(dtype: GgmlDType) -> Option<Self> {
        match dtype {
            GgmlDType::F32 => Some(Self::Float(Float::F32)),
            GgmlDType::F16 => Some(Self::Float(Float::F16)),
            GgmlDType::BF16 => Some(Self::Float(Float::BF16)),
            GgmlDType::Q8_0 => Some(Self::Byte),
            _ => NARROW.iter().position(|narrow| narrow.dtype == dtype).map(Self::Narrow),
        }
    }

    pub const fn columns(self) -> usize {
        match self {
            Self::Narrow(index) => NARROW[index].columns,
            Self::Byte | Self::Float(_) => WIDE_COLUMNS,
        }
    }

    pub const fn block_bytes(self) -> usize {
        match self {
            Self::Narrow(index) => NARROW[index].unit_at(NARROW[index].columns / UNIT_COLUMNS),
            Self::Byte => PANEL_ROWS * (2 + WIDE_COLUMNS),
            Self::Float(float) => PANEL_ROWS * WIDE_COLUMNS * float.bytes(),
        }
    }

    /// The size of one token's input to one block: codes, then sums, then an `f32` scale.
    pub const fn record_bytes(self) -> usize {
        match self {
            Self::Narrow(index) => NARROW[index].columns + 4 * NARROW[index].groups() + 4,
            Self::Byte => 2 * WIDE_COLUMNS + 4,
            Self::Float(_) => 4 * WIDE_COLUMNS,
        }
    }
}

impl Float {
    pub const fn bytes(self) -> usize {
        if matches!(self, Self::F32) { 4 } else { 2 }
    }
}

/// A block holds `d` and, with minimums, `dmin` as 16 `f16` each; with 256 columns, the scales by
/// `[group][row]` and the minimums by `[pair of groups][row][2]`; then the units.
impl Narrow {
    pub const DMIN_AT: usize = 2 * PANEL_ROWS;

    const fn new(dtype: GgmlDType, columns: usize, group: usize, bits: (usize, usize), centre: i16) -> Self {
        Self { dtype, columns, group, low_bits: bits.0, high_bits: bits.1, centre }
    }

    pub const fn has_minimums(self) -> bool {
        self.centre == 0
    }

    pub const fn groups(self) -> usize {
        self.columns / self.group
    }

    /// How many columns can be summed in 16 bits without overflow.
    #[cfg(target_arch = "x86_64")]
    pub const fn run(self) -> usize {
        if self.has_minimums() && self.high_bits > 0 { UNIT_COLUMNS } else { self.group }
    }

    pub const fn scale_at(self, group: usize, row: usize) -> usize {
        Self::DMIN_AT * (1 + self.has_minimums() as usize) + group * PANEL_ROWS + row
    }

    pub const fn minimum_at(self, group: usize, row: usize) -> usize {
        self.scale_at(self.groups(), 0) + (group / 2 * PANEL_ROWS + row) * 2 + group % 2
    }

    /// A unit is 8 vectors of codes, numbered `2 * (column / 4) + row / 8`, each with 4 columns of 8
    /// rows. Their low bits are folded into `low_bits` vectors and their high bits into `high_bits` more.
    pub const fn unit_at(self, unit: usize) -> usize {
        let tables = if self.groups() == 1 { 0 } else { 1 + self.has_minimums() as usize };
        self.scale_at(tables * self.groups(), 0) + unit * 32 * (self.low_bits + self.high_bits)
    }
}

/// The byte offset and the shift of a unit's vector in a plane with `bits` bits a code.
pub const fn in_plane(vector: usize, bits: usize) -> (usize, usize) {
    (vector * bits / 8 * 32, vector * bits % 8)
}

/// The offset of a weight in a block of [`Format::Byte`].
pub const fn byte_at(row: usize, column: usize) -> usize {
    2 * PANEL_ROWS + (column / 4 * PANEL_ROWS + row) * 4 + column % 2 * 2 + column % 4 / 2
}
