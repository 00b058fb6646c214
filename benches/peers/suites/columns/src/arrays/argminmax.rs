//! argminmax, which finds positions and so extremes too.

use argminmax::dtype_strategy::{FloatIgnoreNaN, Int};
use argminmax::simd::{AVX2, SIMDArgMinMax};
use argminmax::{ArgMinMax, ArgMinMaxMasked};

use super::{Bits, Element, Extreme, Input, Kernel, Order};
use harness::worker::{Peer, Race};

/// It finds AVX-512 at run time, but this build stands for a CPU without it.
const HELD_TO_AVX2: bool = cfg!(not(target_feature = "avx512f"));

pub trait Search: Element {
    fn search(values: &[Self], mask: Option<Bits>, extreme: Extreme) -> Option<usize>;
}

macro_rules! searches {
    ($strategy:ty: $($t:ty),*) => {$(
        impl Search for $t {
            #[inline(always)]
            fn search(values: &[Self], mask: Option<Bits>, extreme: Extreme) -> Option<usize> {
                // For bytes its own choice is SSE, on any CPU.
                if HELD_TO_AVX2 && size_of::<Self>() > 1 {
                    type Held = AVX2<$strategy>;
                    // SAFETY: the build enables AVX2, no row is empty, and masks cover their rows.
                    return unsafe {
                        match (extreme, mask) {
                            (Extreme::Max, None) => Some(Held::argmax(values)),
                            (Extreme::Min, None) => Some(Held::argmin(values)),
                            (Extreme::Max, Some(m)) => Held::argmax_masked(values, m.bytes, m.offset),
                            (Extreme::Min, Some(m)) => Held::argmin_masked(values, m.bytes, m.offset),
                        }
                    };
                }
                match (extreme, mask) {
                    (Extreme::Max, None) => Some(values.argmax()),
                    (Extreme::Min, None) => Some(values.argmin()),
                    (Extreme::Max, Some(m)) => values.argmax_masked(m.bytes, m.offset),
                    (Extreme::Min, Some(m)) => values.argmin_masked(m.bytes, m.offset),
                }
            }
        }
    )*};
}
searches!(Int: i8, i16, i32, i64, u8, u16, u32, u64);
searches!(FloatIgnoreNaN: f32, f64);

pub fn enter<'a, T: Search>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, T>) {
    let (Kernel::Arg(extreme) | Kernel::Reduce(extreme, Order::SkipNan)) = kernel else { return };
    let masks = input.masks.map(|masks| masks.each(|bits| bits));
    let search = move |turn| T::search(input.a, masks.as_ref().map(|all| all[turn]), extreme);
    let peer = Peer::library("argminmax");
    match kernel {
        Kernel::Arg(_) => race.peer(peer, move |_: &mut [T], turn| search(turn)),
        _ => race.peer(peer, move |_: &mut [T], turn| search(turn).map(|at| input.a[at])),
    }
}
