//! The tiles of asm/x86_64/model/tile.inc, and the activations that they read.

use core::array;

use super::fits;
use crate::arch::levels::Level;
use crate::arch::model::{SLICE, Strip, prepared_words};
use crate::arch::routine::{Routine, routine};
use crate::arch::set::Set;
use crate::reference::model::format::Format;
use crate::reference::model::panel::{ROWS, panel_bytes};
use crate::reference::model::product::BLOCK;

const MOST_PANELS: usize = 4;

/// One token keeps the vector units so busy that prefetching gains on Zen too, though less far ahead.
const LEAST_READ_AHEAD: usize = 768;

#[repr(C)]
struct RawTile {
    panels: [*const u8; MOST_PANELS],
    sums: [*mut f32; MOST_PANELS],
}

pub struct Tile {
    panels: usize,
    pub tokens: usize,
    /// `(tile, activations, columns, stride, ahead, resumes)`
    routine: Routine<(*const RawTile, *const f32, usize, usize, usize, u32)>,
}

/// The tiles that a level's model.S has for a format, as panels by tokens.
macro_rules! tiles {
    ($format:literal $level:literal: $($panels:literal x $tokens:literal),+) => {
        const { &[$(Tile {
            panels: $panels,
            tokens: $tokens,
            routine: routine!("matmul_", $format, "_x", $tokens, "_", $level),
        }),+] }
    };
}

/// The tile with the most tokens, up to `tokens`.
#[inline]
pub fn tile(set: Set, format: Format, tokens: usize) -> Option<&'static Tile> {
    macro_rules! floats {
        ($format:literal) => {
            match set.runs(Level::Avx512) {
                true => tiles!($format "avx512": 2 x 12, 2 x 4, 4 x 2, 4 x 1),
                false => tiles!($format "avx2": 1 x 6, 1 x 4, 2 x 2, 4 x 1),
            }
        };
    }
    macro_rules! quantised {
        ($format:literal) => {
            match (set.runs(Level::Avx512Icl), set.runs(Level::Avx512)) {
                (true, _) => tiles!($format "avx512icl": 2 x 8, 2 x 4, 4 x 2, 4 x 1),
                (_, true) => tiles!($format "avx512": 2 x 4, 2 x 2, 4 x 1),
                _ => tiles!($format "avx2": 1 x 4, 2 x 2, 4 x 1),
            }
        };
    }
    let tiles: &[Tile] = match format {
        _ if !set.runs(Level::Avx2) => &[],
        Format::F32 => floats!("f32"),
        Format::F16 => floats!("f16"),
        Format::BF16 => floats!("bf16"),
        Format::Q8_0 => quantised!("q8_0"),
        Format::Q4_0 => quantised!("q4_0"),
        Format::Q4_K => quantised!("q4_k"),
        Format::Q6_K => quantised!("q6_k"),
    };
    tiles.iter().find(|tile| tile.tokens <= tokens)
}

#[inline]
pub fn prepare(set: Set, format: Format, out: &mut [f32], x: &[f32]) -> Option<()> {
    macro_rules! quantise {
        ($format:literal) => {
            match set.runs(Level::Avx512Icl) {
                true => routine!("quantise_", $format, "_avx512icl"),
                false => routine!("quantise_", $format, "_avx2"),
            }
        };
    }
    let out = &mut out[..prepared_words(format, x.len())];
    let routine: Routine<(*mut f32, *const f32, usize)> = match format {
        _ if !set.runs(Level::Avx2) => return None,
        Format::F32 | Format::F16 | Format::BF16 => {
            out.copy_from_slice(x);
            return Some(());
        }
        Format::Q8_0 => quantise!("q8_0"),
        Format::Q4_0 => quantise!("q4_0"),
        Format::Q4_K => quantise!("q4_k"),
        Format::Q6_K => quantise!("q6_k"),
    };
    assert!(x.len() >= BLOCK);
    // SAFETY: the set runs the routine. There is a block, and `out` has a record for each.
    unsafe { routine.call(set, (out.as_mut_ptr(), x.as_ptr(), x.len() / BLOCK)) };
    Some(())
}

#[inline]
pub fn multiply(set: Set, sums: &mut [f32], stride: usize, strip: &Strip<'_>) -> Option<()> {
    let &Strip { format, weights, panels, columns, tokens, activations, .. } = strip;
    let tile = tile(set, format, tokens).filter(|tile| tile.tokens == tokens)?;
    // Every column takes part of a word, which keeps the products below from overflowing.
    assert!(
        columns > 0 && columns % format.block().weights == 0 && columns / 4 < activations.len()
    );
    let bytes = panel_bytes(format, columns);
    assert!(panels > 0 && fits(panels, strip.panel_bytes, bytes, weights.len()));
    assert!(fits(tokens, SLICE, prepared_words(format, columns), activations.len()));
    assert!(fits(tokens, stride, panels.saturating_mul(ROWS), sums.len()));

    let ahead = if tokens == 1 {
        set.tuning().read_ahead_bytes.max(LEAST_READ_AHEAD)
    } else {
        let lines = columns / if format.is_quantised() { BLOCK } else { 4 };
        let done = strip.turn * lines * 64;
        if done < bytes { strip.next + done } else { 0 }
    };
    // A tile's panels are far apart, so that each is a stream that the next call carries on.
    let (share, sums) = (panels.div_ceil(tile.panels), sums.as_mut_ptr());
    for first in 0..share {
        // One that is missing repeats the first. Any other would be added to twice.
        let chosen: [usize; MOST_PANELS] =
            array::from_fn(|i| Some(first + i * share).filter(|&n| n < panels).unwrap_or(first));
        let raw = RawTile {
            panels: chosen.map(|panel| weights.as_ptr().wrapping_add(panel * strip.panel_bytes)),
            sums: chosen.map(|panel| sums.wrapping_add(panel * ROWS)),
        };
        let (stride, resumes) = (stride.wrapping_mul(size_of::<f32>()), u32::from(strip.resumes));
        // SAFETY: the set runs the tile, the columns are whole blocks, and all that it touches of these
        // panels, their sums and the tokens has been found to fit.
        unsafe {
            tile.routine.call(set, (&raw, activations.as_ptr(), columns, stride, ahead, resumes))
        };
    }
    Some(())
}
