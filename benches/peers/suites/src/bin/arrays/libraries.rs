//! arrow-rs, argminmax and ndarray on the same memory, and the bytes that a kernel must move.

use std::rc::Rc;

use arrow_arith::{aggregate, numeric};
use arrow_array::types::{Float64Type, UInt32Type};
use arrow_array::{ArrowPrimitiveType, BooleanArray};
use arrow_select::{filter::filter, take::take, zip::zip};
use bytemuck::{Pod, cast_slice};
use harness::bandwidth::{enter_reading, enter_storing, enter_writing};
use harness::worker::{Peer, Race};
use ndarray::{ArrayView2, ArrayViewMut2};
use suites::arrow::{Truths, Values, array, bitmap, nullable};

use crate::Kernel::*;
use crate::{Input, Pattern};

pub fn enter<'a>(race: &mut Race<'a>, input: Input<'a, f64>) {
    enter_arrow(race, input);
    #[cfg(target_feature = "avx2")]
    enter_argminmax(race, input);
    if let BroadcastRow | BroadcastColumn = input.kernel {
        let shape = if input.kernel == BroadcastRow { (1, 3) } else { (input.a.len(), 1) };
        let source = ArrayView2::from_shape(shape, input.a).unwrap();
        race.peer(Peer::library("ndarray"), move |out: &mut [f64], _| {
            ArrayViewMut2::from_shape((out.len() / 3, 3), out).unwrap().assign(&source)
        });
    }
    // The bare loops have no unaligned form. Under other masks, whole cache lines may go unread.
    let is_aligned = input.a.as_ptr().addr().is_multiple_of(64);
    if is_aligned && input.masks.is_none_or(|masks| masks.pattern == Pattern::HALF) {
        enter_bandwidth(race, input);
    }
}

fn enter_arrow<'a>(race: &mut Race<'a>, input: Input<'a, f64>) {
    let (peer, values) = (Peer::library("arrow-rs"), Values::<Float64Type>::of);
    let [a, b] = [input.a, input.b].map(array::<Float64Type>);
    let arrays = || match input.masks {
        None => Rc::from([a.clone()]),
        Some(masks) => masks.each(|bits| nullable(input.a, bits)),
    };
    match (input.kernel, input.masks) {
        (Add, None) => race.peer(peer, move |_: &mut [u8], _| values(numeric::add(&a, &b))),
        (Select, Some(masks)) => {
            let masks = masks.each(|bits| BooleanArray::from(bitmap(bits)));
            race.peer(peer, move |_: &mut [u8], turn| values(zip(&masks[turn], &a, &b)));
        }
        (Max, _) => {
            let arrays = arrays();
            race.peer(peer, move |_: &mut [u8], turn| aggregate::max(&arrays[turn]));
        }
        (Sum, _) => {
            let arrays = arrays();
            race.peer(peer, move |_: &mut [u8], turn| {
                input.sum(aggregate::sum(&arrays[turn]).unwrap_or(0.0))
            });
        }
        (Compare, _) => race.peer(peer, move |_: &mut [u8], _| {
            Truths(arrow_ord::cmp::gt(&a, &b).unwrap().into_parts().0)
        }),
        (Filter, _) => enter_filter::<Float64Type>(race, input),
        // Under a null it leaves any value, which is less than opmask promises.
        (Gather, None) => {
            let indices = array::<UInt32Type>(input.indices);
            race.peer(peer, move |_: &mut [u8], _| values(take(&a, &indices, None)));
        }
        _ => {}
    }
}

pub fn enter_filter<'a, A>(race: &mut Race<'a>, input: Input<'a, A::Native>)
where
    A: ArrowPrimitiveType<Native: Pod>,
{
    let values = array::<A>(input.a);
    let masks = input.required_masks().each(|bits| BooleanArray::from(bitmap(bits)));
    race.peer(Peer::library("arrow-rs"), move |_: &mut [u8], turn| {
        Values::<A>::of(filter(&values, &masks[turn]))
    });
}

/// It finds AVX-512 at run time, so a build that stands for a CPU without it names its AVX2 code.
#[cfg(target_feature = "avx2")]
fn enter_argminmax<'a>(race: &mut Race<'a>, Input { kernel, a, masks, .. }: Input<'a, f64>) {
    use argminmax::simd::{AVX2, SIMDArgMinMax};
    use argminmax::{ArgMinMax, ArgMinMaxMasked, dtype_strategy::FloatIgnoreNaN};

    type Held = AVX2<FloatIgnoreNaN>;
    let masks = masks.map(|masks| masks.each(|bits| bits));
    let search = move |turn: usize| match masks.as_ref().map(|all| all[turn]) {
        None if cfg!(target_feature = "avx512f") => Some(a.argmax()),
        Some(m) if cfg!(target_feature = "avx512f") => a.argmax_masked(m.bytes, m.offset),
        // SAFETY: the build enables AVX2, and no row is empty.
        None => Some(unsafe { Held::argmax(a) }),
        // SAFETY: likewise, and the mask covers the row.
        Some(m) => unsafe { Held::argmax_masked(a, m.bytes, m.offset) },
    };
    let peer = Peer::library("argminmax");
    match kernel {
        Argmax => race.peer(peer, move |_: &mut [u8], turn| search(turn)),
        Max => race.peer(peer, move |_: &mut [u8], turn| search(turn).map(|at| a[at])),
        _ => {}
    }
}

/// Masks and bitmaps are left out, as small.
fn enter_bandwidth<'a>(race: &mut Race<'a>, input: Input<'a, f64>) {
    let (a, b): (&[u8], &[u8]) = (cast_slice(input.a), cast_slice(input.b));
    match (input.kernel, input.masks) {
        (Max | Argmax | Sum, _) => enter_reading(race, [a]),
        (Compare, _) => enter_reading(race, [a, b]),
        (Fill, Some(_)) => enter_storing(race, []),
        (Fill | BroadcastRow | BroadcastColumn, _) => enter_writing(race, []),
        (Add, Some(_)) => enter_storing(race, [a, b]),
        (Add | Select, _) => enter_writing(race, [a, b]),
        (Filter, _) => enter_writing(race, <[_; 2]>::from(a.split_at(a.len() / 2))),
        (Gather | ScatterAdd, _) => {}
    }
}
