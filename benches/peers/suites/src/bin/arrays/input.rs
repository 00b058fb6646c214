//! What one row times, and its data.

use bytemuck::Pod;
use fastrand::Rng;
use harness::outcome::Rounded;
use harness::worker::Race;

use crate::{Masks, Pattern};

/// `gather` reads, and `scatter_add` writes, a table that stays in the first two caches.
const LARGEST_TABLE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    Fill,
    /// `[3] -> [r,3]`
    BroadcastRow,
    /// `[r,1] -> [r,3]`
    BroadcastColumn,
    /// A mask merges.
    Add,
    Select,
    Max,
    Argmax,
    Sum,
    Compare,
    Filter,
    Gather,
    ScatterAdd,
}

#[derive(Clone, Copy)]
pub struct Case {
    pub kernel: Kernel,
    pub len: usize,
    /// How many elements past a cache line every slice starts.
    pub skew: usize,
    pub pattern: Option<Pattern>,
    /// The bit at which masks start.
    pub offset: usize,
}

/// Slices that the kernel has no use for are empty.
#[derive(Clone, Copy)]
pub struct Input<'a, T> {
    pub kernel: Kernel,
    /// Never NaN, so that every library's order gives the same result.
    pub a: &'a [T],
    pub b: &'a [T],
    pub scalar: T,
    pub indices: &'a [u32],
    pub masks: Option<Masks<'a>>,
}

impl<'a, T: Pod> Input<'a, T> {
    /// Makes the inputs, and gives the race its output.
    pub fn new(race: &mut Race<'a>, case: Case, random: fn(&mut Rng) -> T) -> Self {
        use Kernel::*;
        let Case { kernel, len, skew, pattern, offset } = case;
        let table = len.min(LARGEST_TABLE);
        let (a, b, indices, out) = match kernel {
            Fill => (0, 0, 0, len),
            BroadcastRow => (3, 0, 0, len / 3 * 3),
            BroadcastColumn => (len / 3, 0, 0, len / 3 * 3),
            Add | Select => (len, len, 0, len),
            Filter => (len, 0, 0, len),
            Max | Argmax | Sum => (len, 0, 0, 0),
            Compare => (len, len, 0, 0),
            Gather => (table, 0, len, len),
            ScatterAdd => (len, 0, len, table),
        };
        match kernel {
            Compare => race.output::<u8>(len.div_ceil(8)),
            _ => race.skewed_output::<T>(skew, out),
        }
        let data = &mut race.data;
        Self {
            kernel,
            a: &data.make(skew + a, random)[skew..],
            b: &data.make(skew + b, random)[skew..],
            scalar: random(&mut data.rng),
            indices: &data.make(skew + indices, |rng| rng.u32(..table as u32))[skew..],
            masks: pattern.map(|pattern| Masks::new(race, len, pattern, offset)),
        }
    }

    /// For the kernels that always take a mask.
    pub fn required_masks(self) -> Masks<'a> {
        self.masks.expect("the row has a mask")
    }

    /// A sum of `a`, whose values are at most 1, in any order.
    pub fn sum(self, sum: f64) -> Rounded {
        Rounded(sum, 2.0 * f64::EPSILON * self.a.len() as f64)
    }
}
