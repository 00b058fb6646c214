//! The layout of weights, which every set shares.
//!
//! A panel is 16 rows. It is a series of fields, each of which is there for all 16 rows before the
//! next, so a vector has a lane for each row. A float is a field. The quantised formats repeat these,
//! where a quad is four weights in a row, as unsigned bytes:
//!
//! | format | fields |
//! | --- | --- |
//! | Q8_0 | `d`; 8 quads, each byte 128 more than its weight |
//! | Q4_0 | `d`; 4 dwords, with quad `i` in the low nibbles and quad `i + 4` in the high |
//! | Q4_K | `d`; `m`; and 8 times: the scale; the minimum; 4 dwords, as for Q4_0 |
//! | Q6_K | `d`; and 8 times: two scales; twice, 3 dwords for 4 quads |

use core::{array, mem};

use super::format::{Format, q4_k_factors, q4_k_weights, q6_k_weights, widen_f16};

pub const ROWS: usize = 16;

/// Something for each row of a panel.
pub type Lanes<T> = [T; ROWS];

const NIBBLES: u32 = 0x0f0f_0f0f;
const SIX_BITS: u32 = 0x3f3f_3f3f;

/// The bytes that `columns` columns of a panel take. They are whole blocks.
#[inline]
pub fn panel_bytes(format: Format, columns: usize) -> usize {
    columns / format.block().weights * format.block().packed_bytes * ROWS
}

/// Puts a row, as GGUF stores it, into its lane of a panel.
#[inline]
pub fn pack(format: Format, panel: &mut [u8], lane: usize, row: &[u8]) {
    let mut out = Packer { rest: panel, lane };
    let blocks = row.chunks_exact(format.block().bytes);
    match format {
        Format::F32 => out.put_each::<4>(row),
        Format::F16 | Format::BF16 => out.put_each::<2>(row),
        Format::Q8_0 => blocks.for_each(|block| {
            out.put_each::<2>(&block[..2]);
            out.put_each::<4>(&array::from_fn::<_, 32, _>(|i| block[2 + i] ^ 0x80));
        }),
        Format::Q4_0 => blocks.for_each(|block| {
            out.put_each::<2>(&block[..2]);
            out.put_each::<4>(&block[2..]);
        }),
        Format::Q4_K => blocks.for_each(|block| {
            out.put_each::<2>(&block[..4]);
            for part in 0..8 {
                let q = q4_k_weights(&block[16..], part);
                out.put_each::<1>(&q4_k_factors(&block[4..], part));
                out.put_each::<4>(&array::from_fn::<_, 16, _>(|i| q[i] | q[i + 16] << 4));
            }
        }),
        Format::Q6_K => blocks.for_each(|block| {
            out.put_each::<2>(&block[208..]);
            for part in 0..8 {
                let quads: [[[u8; 4]; 4]; 2] = bytemuck::cast(q6_k_weights(block, part));
                let dwords = quads.map(|run| squeeze(run.map(u32::from_le_bytes)));
                out.put_each::<1>(&block[192 + 2 * part..][..2]);
                dwords.as_flattened().iter().for_each(|x| out.put_each::<4>(&x.to_le_bytes()));
            }
        }),
    }
}

struct Packer<'a> {
    rest: &'a mut [u8],
    lane: usize,
}

impl Packer<'_> {
    /// Writes each `N` bytes as a field.
    #[inline]
    fn put_each<const N: usize>(&mut self, bytes: &[u8]) {
        let (fields, rest) = mem::take(&mut self.rest).split_at_mut(ROWS * bytes.len());
        for (field, bytes) in fields.chunks_exact_mut(ROWS * N).zip(bytes.chunks_exact(N)) {
            field[self.lane * N..][..N].copy_from_slice(bytes);
        }
        self.rest = rest;
    }
}

/// Three quads of six bits keep their places, and the fourth takes the two bits above each.
#[inline]
fn squeeze([a, b, c, fourth]: [u32; 4]) -> [u32; 3] {
    let top = fourth ^ fourth_quad([a, b, c]);
    [a | (top & 0x3030_3030) << 2, b | (top & 0x0c0c_0c0c) << 4, c | (top & 0x0303_0303) << 6]
}

/// One mask, where isolating the top bits would take three. [`squeeze`] cancels what else comes along.
#[inline]
fn fourth_quad([a, b, c]: [u32; 3]) -> u32 {
    (a >> 2 ^ b >> 4 ^ c >> 6) & SIX_BITS
}

/// Columns of a panel that share a scale. A weight is `scale * (byte - zero) - minimum`.
pub struct Run<'a> {
    /// Four or eight. The first weight is the low byte.
    pub quads: &'a [Lanes<u32>],
    pub zero: i32,
    pub scales: Lanes<f32>,
    pub minima: Option<Lanes<f32>>,
}

/// Visits the runs of a quantised panel in order, each with its first column.
#[inline]
pub fn each_run(format: Format, panel: &[u8], visit: &mut dyn FnMut(usize, &Run<'_>)) {
    let (mut fields, mut column) = (Fields(panel), 0);
    let mut emit = |quads: &[Lanes<u32>], zero, scales, minima| {
        visit(column, &Run { quads, zero, scales, minima });
        column += 4 * quads.len();
    };
    while !fields.0.is_empty() {
        let d = fields.halves();
        match format {
            Format::Q8_0 => emit(&fields.dwords::<8>(), 128, d, None),
            Format::Q4_0 => emit(&fields.nibbles(), 8, d, None),
            Format::Q4_K => {
                let m = fields.halves();
                for _ in 0..8 {
                    let (scales, minima) = (fields.bytes_times(&d), fields.bytes_times(&m));
                    emit(&fields.nibbles(), 0, scales, Some(minima));
                }
            }
            Format::Q6_K => {
                for _ in 0..8 {
                    for scales in [fields.bytes_times(&d), fields.bytes_times(&d)] {
                        emit(&fields.six_bits(), 32, scales, None);
                    }
                }
            }
            Format::F32 | Format::F16 | Format::BF16 => unreachable!("floats have no runs"),
        }
    }
}

/// The columns of a panel of floats, in order.
#[inline]
pub fn float_columns(format: Format, panel: &[u8]) -> impl Iterator<Item = Lanes<f32>> {
    panel.chunks_exact(panel_bytes(format, 1)).map(move |column| match format {
        Format::F16 => Fields(column).halves(),
        Format::BF16 => Fields(column).next(|[low, high]| f32::from_le_bytes([0, 0, low, high])),
        _ => Fields(column).next(f32::from_le_bytes),
    })
}

/// Reads the row in `lane`, as long as `out`.
#[inline]
pub fn read_row(format: Format, out: &mut [f32], panel: &[u8], lane: usize) {
    if !format.is_quantised() {
        return out.iter_mut().zip(float_columns(format, panel)).for_each(|(x, c)| *x = c[lane]);
    }
    each_run(format, panel, &mut |column, run| {
        let bytes = run.quads.iter().flat_map(|quad| quad[lane].to_le_bytes());
        let minimum = run.minima.map_or(0.0, |minima| minima[lane]);
        for (out, byte) in out[column..].iter_mut().zip(bytes) {
            *out = run.scales[lane] * (i32::from(byte) - run.zero) as f32 - minimum;
        }
    });
}

/// What is left of a panel.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    #[inline]
    fn next<const N: usize, T>(&mut self, decode: impl Fn([u8; N]) -> T) -> Lanes<T> {
        let (field, rest) = self.0.split_at(ROWS * N);
        self.0 = rest;
        let field: &[[u8; N]] = bytemuck::cast_slice(field);
        array::from_fn(|lane| decode(field[lane]))
    }

    #[inline]
    fn halves(&mut self) -> Lanes<f32> {
        self.next(widen_f16)
    }

    #[inline]
    fn bytes_times(&mut self, factors: &Lanes<f32>) -> Lanes<f32> {
        let bytes = self.next(i8::from_le_bytes);
        array::from_fn(|lane| f32::from(bytes[lane]) * factors[lane])
    }

    #[inline]
    fn dwords<const N: usize>(&mut self) -> [Lanes<u32>; N] {
        array::from_fn(|_| self.next(u32::from_le_bytes))
    }

    #[inline]
    fn nibbles(&mut self) -> [Lanes<u32>; 8] {
        let dwords = self.dwords::<4>();
        array::from_fn(|i| dwords[i % 4].map(|x| x >> (i / 4 * 4) & NIBBLES))
    }

    #[inline]
    fn six_bits(&mut self) -> [Lanes<u32>; 4] {
        let [a, b, c] = self.dwords();
        let fourth = array::from_fn(|lane| fourth_quad([a[lane], b[lane], c[lane]]));
        [a, b, c, fourth].map(|quad| quad.map(|x| x & SIX_BITS))
    }
}
