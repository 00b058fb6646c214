//! polars-compute, on arrays that borrow the same memory.

use std::rc::Rc;

use bytemuck::Pod;
use harness::outcome::{Answer, Outcome};
use harness::worker::{Peer, Race};
use polars_arrow::array::{Array, PrimitiveArray};
use polars_arrow::{bitmap::Bitmap, ffi::mmap, types::NativeType};
use polars_compute::{arithmetic::ArithmeticKernel, comparisons::TotalOrdKernel};
use polars_compute::{filter::filter_with_bitmap, float_sum::sum_arr_as_f64};
use polars_compute::{if_then_else::IfThenElseKernel, min_max::MinMaxKernel};

use crate::Kernel::*;
use crate::{Bits, Input};

pub fn enter<'a>(race: &mut Race<'a>, input: Input<'a, f64>) {
    let (peer, a, b) = (Peer::library("Polars"), array(input.a), array(input.b));
    let arrays = match input.masks {
        None => Rc::from([a.clone()]),
        Some(masks) => masks.each(|bits| array(input.a).with_validity(Some(bitmap(bits)))),
    };
    match (input.kernel, input.masks) {
        (Add, None) => race.peer(peer, move |_, _| Made(a.clone().wrapping_add(b.clone()))),
        (Select, Some(masks)) => {
            let masks = masks.each(bitmap);
            race.peer(peer, move |_, turn| {
                Made(PrimitiveArray::if_then_else(&masks[turn], &a, &b))
            });
        }
        (Max, _) => race.peer(peer, move |_: &mut [u8], turn| arrays[turn].max_ignore_nan_kernel()),
        (Sum, _) => {
            race.peer(peer, move |_: &mut [u8], turn| input.sum(sum_arr_as_f64(&arrays[turn])))
        }
        (Compare, _) => race.peer(peer, move |_, _| Made(a.tot_gt_kernel(&b))),
        (Filter, _) => enter_filter(race, input),
        _ => {}
    }
}

pub fn enter_filter<'a, T: NativeType>(race: &mut Race<'a>, input: Input<'a, T>) {
    let (values, masks) = (array(input.a), input.required_masks().each(bitmap));
    race.peer(Peer::library("Polars"), move |_: &mut [T], turn| {
        Made(filter_with_bitmap(&values, &masks[turn]))
    });
}

fn array<T: NativeType>(values: &[T]) -> PrimitiveArray<T> {
    // SAFETY: the array goes into a contender, which its race drops before the data.
    unsafe { mmap::slice(values) }
}

/// With its bits counted already, as Arrow's are.
fn bitmap(Bits { bytes, offset, len }: Bits) -> Bitmap {
    let storage = array(bytes).values().clone().into_storage();
    assert!(offset + len <= 8 * storage.len());
    // SAFETY: the bits lie within the storage, and no count is claimed.
    let bitmap = unsafe { Bitmap::from_inner_unchecked(storage, offset, len, None) };
    bitmap.unset_bits();
    bitmap
}

/// An array or a bitmap that Polars returned.
struct Made<A>(A);

impl Answer<f64> for Made<PrimitiveArray<f64>> {
    fn outcome(self, _: &[f64]) -> Outcome {
        ().outcome(self.0.values())
    }
}

impl<T: NativeType + Pod> Answer<T> for Made<Box<dyn Array>> {
    fn outcome(self, _: &[T]) -> Outcome {
        ().outcome(self.0.as_any().downcast_ref::<PrimitiveArray<T>>().unwrap().values())
    }
}

impl Answer<u8> for Made<Bitmap> {
    fn outcome(self, out: &[u8]) -> Outcome {
        let (bytes, offset, len) = self.0.as_slice();
        suites::arrow::Truths(suites::arrow::bitmap(Bits { bytes, offset, len })).outcome(out)
    }
}
