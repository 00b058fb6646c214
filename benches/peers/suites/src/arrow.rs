//! Arrow arrays over a race's own memory, and the answers that arrow-rs returns.

use std::marker::PhantomData;
use std::ptr::NonNull;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, PrimitiveArray};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer};
use bytemuck::Pod;
use harness::outcome::{Answer, Outcome};

use crate::bits::Bits;

pub fn buffer<T: Pod>(values: &[T]) -> Buffer {
    let start = NonNull::from(values).cast();
    // SAFETY: the buffer goes into a contender, which its race drops before the data.
    unsafe { Buffer::from_custom_allocation(start, size_of_val(values), Arc::new(())) }
}

pub fn bitmap(Bits { bytes, offset, len }: Bits) -> BooleanBuffer {
    BooleanBuffer::new(buffer(bytes), offset, len)
}

pub fn array<A: ArrowPrimitiveType<Native: Pod>>(values: &[A::Native]) -> PrimitiveArray<A> {
    PrimitiveArray::new(buffer(values).into(), None)
}

pub fn nullable<A>(values: &[A::Native], valid: Bits) -> PrimitiveArray<A>
where
    A: ArrowPrimitiveType<Native: Pod>,
{
    PrimitiveArray::new(buffer(values).into(), Some(NullBuffer::new(bitmap(valid))))
}

/// A null counts as zero.
pub struct Values<A>(ArrayRef, PhantomData<A>);

impl<A: ArrowPrimitiveType> From<PrimitiveArray<A>> for Values<A> {
    fn from(array: PrimitiveArray<A>) -> Self {
        Self(Arc::new(array), PhantomData)
    }
}

impl<A> Values<A> {
    pub fn of<E: std::fmt::Debug>(result: Result<ArrayRef, E>) -> Self {
        Self(result.unwrap(), PhantomData)
    }
}

impl<T, A: ArrowPrimitiveType<Native: Pod>> Answer<T> for Values<A> {
    fn outcome(self, _: &[T]) -> Outcome {
        let array = self.0.as_primitive::<A>();
        match array.null_count() {
            0 => ().outcome(array.values()),
            _ => ().outcome(&Vec::from_iter(array.iter().map(Option::unwrap_or_default))),
        }
    }
}

pub struct Truths(pub BooleanBuffer);

impl<T> Answer<T> for Truths {
    fn outcome(self, _: &[T]) -> Outcome {
        let words = Vec::from_iter(self.0.bit_chunks().iter_padded());
        Outcome::of_bytes(&bytemuck::cast_slice(&words)[..self.0.len().div_ceil(8)])
    }
}
