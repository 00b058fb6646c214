//! The data of one row.

use bytemuck::Pod;
use fastrand::Rng;

use super::{Element, Kernel, MaskShape, Masks};
use harness::worker::Race;

/// `gather` reads, and `scatter_add` writes, a table that stays in the first two caches.
const LARGEST_TABLE: usize = 4096;

#[derive(Clone, Copy)]
pub struct Layout {
    pub len: usize,
    /// How many elements past a cache line every slice starts.
    pub skew: usize,
    pub mask: Option<MaskShape>,
}

/// Slices that the kernel has no use for are empty.
#[derive(Clone, Copy)]
pub struct Input<'a, T> {
    /// Never NaN, so that every library's order gives the same result.
    pub a: &'a [T],
    pub b: &'a [T],
    pub scalar: T,
    pub indices: &'a [u32],
    pub wide_indices: &'a [u64],
    pub masks: Option<Masks<'a>>,
}

impl<'a, T: Pod> Input<'a, T> {
    /// Makes the inputs, and gives the race its output.
    pub fn new(
        race: &mut Race<'a>,
        kernel: Kernel,
        Layout { len, skew, mask }: Layout,
        random: fn(&mut Rng) -> T,
    ) -> Self {
        use Kernel::*;
        let table = len.min(LARGEST_TABLE);
        let (a, b, out) = match kernel {
            Fill => (0, 0, len),
            BroadcastRow => (3, 0, len / 3 * 3),
            BroadcastColumn => (len / 3, 0, len / 3 * 3),
            Elementwise(_) | AddZeroing | Select => (len, len, len),
            AddScalar | AddInPlace | SelectScalar | Filter => (len, 0, len),
            Reduce(..) | Arg(_) | Sum | Mean | CompareScalar => (len, 0, 0),
            Dot | Compare(_) => (len, len, 0),
            Gather | GatherWide => (table, 0, len),
            ScatterAdd => (len, 0, table),
            ScatterAddScalar => (0, 0, table),
        };
        match kernel {
            Compare(_) | CompareScalar => race.output::<u8>(len.div_ceil(8)),
            _ => race.skewed_output::<T>(skew, out),
        }
        let indices =
            if matches!(kernel, Gather | ScatterAdd | ScatterAddScalar) { len } else { 0 };
        let wide_indices = if kernel == GatherWide { len } else { 0 };

        let data = &mut race.data;
        Self {
            a: &data.make(skew + a, random)[skew..],
            b: &data.make(skew + b, random)[skew..],
            scalar: random(&mut data.rng),
            indices: &data.make(skew + indices, |rng| rng.u32(..table as u32))[skew..],
            wide_indices: &data.make(skew + wide_indices, |rng| rng.u64(..table as u64))[skew..],
            masks: mask.map(|shape| Masks::new(race, len, shape)),
        }
    }

    /// For the kernels that always take a mask.
    pub fn required_masks(self) -> Masks<'a> {
        self.masks.expect("the row has a mask")
    }
}

impl<T: Element> Input<'_, T> {
    /// How far apart two float sums of `a` may be.
    pub fn sum_bound(self) -> f64 {
        2.0 * T::ROUNDING * self.a.len() as f64
    }
}
