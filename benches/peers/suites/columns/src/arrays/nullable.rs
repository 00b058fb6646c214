//! Filters and gathers of a whole nullable column: its values and its validity together.

use harness::row::{Rival, Row, Size, Target};
use harness::worker::{Race, Rows};

use super::rows::{LONG, SMALL, STANDARD};
use super::{Bits, Element, Input, Kernel, Layout, MaskShape, Pattern};

pub fn add_rows(rows: &mut Rows) {
    macro_rules! for_types {
        ($($t:ty: $arrow:ident),*) => {$(
            add::<$t>(rows, |race, kernel, input, valid| {
                #[cfg(feature = "ours")]
                ours::enter(race, kernel, input, valid);
                #[cfg(feature = "peers")]
                arrow::enter::<arrow_array::types::$arrow>(race, kernel, input, valid);
            });
        )*};
    }
    for_types!(i64: Int64Type, i32: Int32Type, u8: UInt8Type);
}

type Enter<T> = for<'a> fn(&mut Race<'a>, Kernel, Input<'a, T>, Bits<'a>);

fn add<T: Element + 'static>(rows: &mut Rows, enter: Enter<T>) {
    let filters = [1, 50, 98].map(|percent| (Kernel::Filter, Some(Pattern::Random(percent)), 1.2));
    for (kernel, pattern, times) in filters.into_iter().chain([(Kernel::Gather, None, 1.0)]) {
        for len in [SMALL, STANDARD, LONG] {
            let suffix = pattern.map_or(String::new(), Pattern::suffix);
            let name = format!("{kernel} nullable{suffix} {}", T::NAME);
            let row = Row::new("Nullable columns", name, Size::Elements(len))
                .target(Target::Times(times, Rival::named("arrow-rs")));
            rows.add(row, move |race| {
                let layout = Layout { len, skew: 0, mask: pattern.map(MaskShape::of) };
                let input = Input::new(race, kernel, layout, T::random);
                let bytes = race.data.random_bytes(Bits::bytes_for(0, input.a.len()));
                // The bitmap follows the values.
                race.output::<T>(len + len.div_ceil(8));
                enter(race, kernel, input, Bits { bytes, offset: 0, len: input.a.len() });
            });
        }
    }
}

#[cfg(feature = "ours")]
mod ours {
    use bytemuck::{Pod, cast_slice, cast_slice_mut};
    use harness::outcome::{Answer, Outcome};

    use super::*;

    /// `len` values at the start of the output, and their validity from element `bitmap_at`.
    struct Column {
        len: usize,
        bitmap_at: usize,
    }

    impl<T: Pod> Answer<T> for Column {
        fn outcome(self, out: &[T]) -> Outcome {
            let valid = opmask::Mask::new(cast_slice(&out[self.bitmap_at..]), 0, self.len);
            outcome((0..self.len).map(|i| valid.get(i).then_some(out[i])))
        }
    }

    pub fn enter<'a, T: Element>(
        race: &mut Race<'a>,
        kernel: Kernel,
        input: Input<'a, T>,
        valid: Bits<'a>,
    ) {
        let (Input { a, indices, .. }, valid) = (input, valid.mask());
        if kernel == Kernel::Gather {
            return race.ours(move |k, out: &mut [T], _| {
                let (values, bits) = out.split_at_mut(indices.len());
                k.gather(values, a, indices).unwrap();
                k.gather_bits(cast_slice_mut::<T, u8>(bits), valid, indices).unwrap();
                Column { len: indices.len(), bitmap_at: indices.len() }
            });
        }
        let masks = input.required_masks().each(Bits::mask);
        race.ours(move |k, out: &mut [T], turn| {
            let (values, bits) = out.split_at_mut(a.len());
            k.filter_bits(cast_slice_mut::<T, u8>(bits), valid, masks[turn]);
            Column { len: k.filter(values, a, masks[turn]), bitmap_at: a.len() }
        });
    }
}

#[cfg(feature = "peers")]
mod arrow {
    use std::marker::PhantomData;

    use arrow_array::cast::AsArray;
    use arrow_array::types::UInt32Type;
    use arrow_array::{ArrayRef, ArrowPrimitiveType, BooleanArray};
    use arrow_select::{filter::filter, take::take};
    use columns::arrow::{array, bitmap, nullable};
    use harness::outcome::{Answer, Outcome};
    use harness::worker::Peer;

    use super::*;

    struct Column<A>(ArrayRef, PhantomData<A>);

    impl<A: ArrowPrimitiveType<Native: Element>> Answer<u8> for Column<A> {
        fn outcome(self, _: &[u8]) -> Outcome {
            outcome(self.0.as_primitive::<A>().iter())
        }
    }

    pub fn enter<'a, A>(
        race: &mut Race<'a>,
        kernel: Kernel,
        input: Input<'a, A::Native>,
        valid: Bits<'a>,
    ) where
        A: ArrowPrimitiveType<Native: Element>,
    {
        let (peer, column) = (Peer::library("arrow-rs"), nullable::<A>(input.a, valid));
        let made = |result: Result<ArrayRef, _>| Column::<A>(result.unwrap(), PhantomData);
        if kernel == Kernel::Gather {
            let indices = array::<UInt32Type>(input.indices);
            return race.peer(peer, move |_, _| made(take(&column, &indices, None)));
        }
        let masks = input.required_masks().each(|bits| BooleanArray::from(bitmap(bits)));
        race.peer(peer, move |_, turn| made(filter(&column, &masks[turn])));
    }
}

/// What lies under a null makes no difference.
fn outcome<T: bytemuck::Pod>(column: impl Iterator<Item = Option<T>>) -> harness::outcome::Outcome {
    let mut bytes = vec![];
    for value in column {
        bytes.push(value.is_some().into());
        bytes.extend(bytemuck::cast_slice::<T, u8>(value.as_slice()));
    }
    harness::outcome::Outcome::of_bytes(&bytes)
}
