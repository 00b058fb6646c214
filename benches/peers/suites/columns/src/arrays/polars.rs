//! polars-compute, on arrays that borrow the same memory.

use std::rc::Rc;

use bytemuck::Pod;
use polars_arrow::array::{Array, PrimitiveArray};
use polars_arrow::bitmap::Bitmap;
use polars_arrow::ffi::mmap;
use polars_arrow::types::NativeType;
use polars_compute::arithmetic::{ArithmeticKernel, HasPrimitiveArithmeticKernel};
use polars_compute::comparisons::{TotalEqKernel, TotalOrdKernel};
use polars_compute::filter::filter_with_bitmap;
use polars_compute::float_sum::{FloatSum, sum_arr_as_f32, sum_arr_as_f64};
use polars_compute::gather::primitive::take_primitive_unchecked;
use polars_compute::if_then_else::IfThenElseKernel;
use polars_compute::min_max::MinMaxKernel;
use polars_compute::sum::{WrappingSum, wrapping_sum_arr};

use super::answers::{Mean, Sum, Total};
use super::{Bits, Element, Extreme, Input, Kernel, Masks, Op, Order, Predicate};
use harness::outcome::{Answer, Outcome};
use harness::worker::{Peer, Race};

pub fn enter<'a, T>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, T>)
where
    T: Element + Total + HasPrimitiveArithmeticKernel + WrappingSum + FloatSum<f32> + FloatSum<f64>,
    PrimitiveArray<T>: TotalEqKernel<Scalar = T> + TotalOrdKernel<Scalar = T>,
    for<'s> PrimitiveArray<T>: MinMaxKernel<Scalar<'s> = T> + IfThenElseKernel<Scalar<'s> = T>,
{
    type Arr<T> = PrimitiveArray<T>;
    let peer = Peer::library("Polars");
    let (a, b, scalar) = (array(input.a), array(input.b), input.scalar);
    let nullable = || with_nulls(input.a, input.masks);
    let bitmaps = || input.required_masks().each(bitmap);
    let is_f32 = T::NAME == "f32";

    match (kernel, input.masks) {
        (Kernel::Elementwise(op @ (Op::Add | Op::Sub | Op::Mul | Op::Div)), None) => {
            let op = match op {
                Op::Add => Arr::wrapping_add,
                Op::Sub => Arr::wrapping_sub,
                Op::Mul => Arr::wrapping_mul,
                _ => Arr::legacy_div,
            };
            race.peer(peer, move |_: &mut [T], _| Made(op(a.clone(), b.clone())));
        }
        (Kernel::AddScalar, _) => {
            race.peer(peer, move |_: &mut [T], _| Made(a.clone().wrapping_add_scalar(scalar)));
        }
        (Kernel::Select, _) => {
            let masks = bitmaps();
            race.peer(peer, move |_: &mut [T], turn| Made(Arr::if_then_else(&masks[turn], &a, &b)));
        }
        (Kernel::SelectScalar, _) => {
            let masks = bitmaps();
            race.peer(peer, move |_: &mut [T], turn| {
                Made(Arr::if_then_else_broadcast_false(&masks[turn], &a, scalar))
            });
        }
        (Kernel::Reduce(extreme, order @ (Order::SkipNan | Order::PropagateNan)), _) => {
            let arrays = nullable();
            race.peer(peer, move |_: &mut [T], turn| match (extreme, order) {
                (Extreme::Max, Order::SkipNan) => arrays[turn].max_ignore_nan_kernel(),
                (Extreme::Min, Order::SkipNan) => arrays[turn].min_ignore_nan_kernel(),
                (Extreme::Max, _) => arrays[turn].max_propagate_nan_kernel(),
                (Extreme::Min, _) => arrays[turn].min_propagate_nan_kernel(),
            });
        }
        (Kernel::Sum, _) => {
            let (arrays, bound) = (nullable(), input.sum_bound());
            if is_f32 {
                race.peer(peer, move |_: &mut [T], turn| Sum(sum_arr_as_f32(&arrays[turn]), bound));
            } else if T::IS_FLOAT {
                race.peer(peer, move |_: &mut [T], turn| Sum(sum_arr_as_f64(&arrays[turn]), bound));
            } else {
                race.peer(peer.weaker("wraps"), move |_: &mut [T], turn| {
                    Sum(wrapping_sum_arr(&arrays[turn]), bound)
                });
            }
        }
        (Kernel::Mean, _) => {
            let arrays = nullable();
            let rounds = !T::IS_FLOAT && size_of::<T>() == 8;
            let peer = if rounds { peer.weaker("rounds each value") } else { peer };
            race.peer(peer, move |_: &mut [T], turn| {
                let array = &arrays[turn];
                let sum = sum_arr_as_f64(array);
                Mean(Some(sum / (array.len() - array.null_count()) as f64))
            });
        }
        (Kernel::Compare(predicate), masks) => {
            let compare = match predicate {
                Predicate::Eq => Arr::tot_eq_kernel,
                Predicate::Ne => Arr::tot_ne_kernel,
                Predicate::Lt => Arr::tot_lt_kernel,
                Predicate::Le => Arr::tot_le_kernel,
                Predicate::Gt => Arr::tot_gt_kernel,
                Predicate::Ge => Arr::tot_ge_kernel,
            };
            let masks = masks.map(|masks| masks.each(bitmap));
            race.peer(peer, move |_: &mut [u8], turn| match &masks {
                None => Made(compare(&a, &b)),
                Some(masks) => Made(&compare(&a, &b) & &masks[turn]),
            });
        }
        (Kernel::CompareScalar, _) => {
            race.peer(peer, move |_: &mut [u8], _| Made(a.tot_gt_kernel_broadcast(&scalar)));
        }
        (Kernel::Filter, _) => enter_filter(race, input.a, input.required_masks()),
        (Kernel::Gather, _) => {
            let indices = with_nulls(input.indices, input.masks);
            race.peer(peer.weaker("checks no index"), move |_: &mut [T], turn| {
                // SAFETY: `Input` draws every index from within `a`.
                Made(unsafe { take_primitive_unchecked(&a, &indices[turn]) })
            });
        }
        _ => {}
    }
}

pub fn enter_filter<'a, T: NativeType>(race: &mut Race<'a>, values: &'a [T], masks: Masks<'a>) {
    let (values, masks) = (array(values), masks.each(bitmap));
    race.peer(Peer::library("Polars"), move |_: &mut [T], turn| {
        Made(filter_with_bitmap(&values, &masks[turn]))
    });
}

fn array<T: NativeType>(values: &[T]) -> PrimitiveArray<T> {
    // SAFETY: the array goes into a contender, which its race drops before the data.
    unsafe { mmap::slice(values) }
}

/// With its bits counted already, as Arrow's are.
pub fn bitmap(Bits { bytes, offset, len }: Bits) -> Bitmap {
    let storage = array(bytes).values().clone().into_storage();
    assert!(offset + len <= 8 * storage.len());
    // SAFETY: the bits lie within the storage, and no count is claimed.
    let bitmap = unsafe { Bitmap::from_inner_unchecked(storage, offset, len, None) };
    bitmap.unset_bits();
    bitmap
}

/// An array for each turn.
fn with_nulls<T: NativeType>(values: &[T], masks: Option<Masks>) -> Rc<[PrimitiveArray<T>]> {
    let Some(masks) = masks else { return [array(values)].into() };
    masks.each(|bits| array(values).with_validity(Some(bitmap(bits))))
}

/// An array or a bitmap that Polars returned.
pub struct Made<A>(pub A);

/// A null counts as zero.
impl<T: NativeType + Pod> Answer<T> for Made<PrimitiveArray<T>> {
    fn outcome(self, _: &[T]) -> Outcome {
        match self.0.null_count() {
            0 => ().outcome(self.0.values()),
            _ => ().outcome(&Vec::from_iter(self.0.into_iter().map(Option::unwrap_or_default))),
        }
    }
}

impl<T: NativeType + Pod> Answer<T> for Made<Box<dyn Array>> {
    fn outcome(self, out: &[T]) -> Outcome {
        Made(self.0.as_any().downcast_ref::<PrimitiveArray<T>>().unwrap().clone()).outcome(out)
    }
}

impl<T> Answer<T> for Made<Bitmap> {
    fn outcome(self, out: &[T]) -> Outcome {
        let (bytes, offset, len) = self.0.as_slice();
        columns::arrow::Truths(columns::arrow::bitmap(Bits { bytes, offset, len })).outcome(out)
    }
}
