//! Masks of the shapes that real data has, and that scheduling tells apart.

use core::ops::Range;

use super::random::Rng;

/// Gives these bits, which are random, one of the shapes. The bits around them are left as noise.
pub fn draw(bytes: &mut [u8], bits: Range<usize>, rng: &Rng) {
    let len = bits.len();
    let mut paint = |start: usize, count: usize, live: bool| {
        let (start, end) = (bits.start + start.min(len), bits.start + (start + count).min(len));
        for (i, byte) in bytes.iter_mut().enumerate().take(end.div_ceil(8)).skip(start / 8) {
            let (from, to) = (start.saturating_sub(8 * i), (end - 8 * i).min(8));
            let painted = ((1u32 << to) - (1 << from)) as u8;
            *byte = if live { *byte | painted } else { *byte & !painted };
        }
    };
    let live = rng.below(3) == 0;
    match rng.below(8) {
        // Empty or full, perhaps with scattered exceptions.
        0 | 1 => {
            paint(0, len, live);
            let exceptions = rng.pick(&[0, len.div_ceil(192), len.div_ceil(64)]);
            (0..exceptions).for_each(|_| paint(rng.below(len), 1, !live));
        }
        // The same but for one cluster, which may be at either end.
        2 | 3 => {
            paint(0, len, live);
            let count = rng.pick(&[len / 64, len / 64, rng.below(9), rng.below(len + 1)]).min(len);
            paint(rng.pick(&[0, len - count, rng.below(len - count + 1)]), count, !live);
        }
        // Runs that are empty, full or left random: of any length, or in whole blocks.
        4 | 5 => {
            let block = rng.pick(&[0, 0, 64, 256, 1024]);
            let (mut start, longest) = (0, rng.pick(&[40, 300, 3000]));
            while start < len {
                let count = if block > 0 { block } else { 1 + rng.below(longest) };
                if let Some(live) =
                    rng.pick(&[Some(false), Some(false), Some(true), Some(true), None])
                {
                    paint(start, count, live);
                }
                start += count;
            }
        }
        _ => {}
    }
}
