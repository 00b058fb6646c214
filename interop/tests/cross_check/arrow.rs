//! Under `FloatOrder::Total`, opmask gives arrow-rs's answers, on sliced arrays with nulls.

use arrow_arith::temporal::{DatePart, date_part};
use arrow_arith::{aggregate, arity, numeric};
use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef, BooleanArray, Datum, PrimitiveArray, UInt32Array};
use arrow_buffer::{BooleanBuffer, NullBuffer};
use arrow_ord::cmp;
use arrow_select::{filter::filter, take::take, zip::zip};
use bytemuck::{Pod, Zeroable, cast_slice};
use fastrand::Rng;
use num_traits::AsPrimitive;
use opmask::{Cmp, Float, FloatOrder, Kernels, Mask, Number};

const K: Kernels = Kernels::REFERENCE.with_order(FloatOrder::Total);

trait Type: ArrowPrimitiveType<Native: Number> {}
impl<A: ArrowPrimitiveType<Native: Number>> Type for A {}

/// Draws arrays of one length, each a slice of a longer one.
struct Draw {
    rng: Rng,
    len: usize,
}

/// Every length through a few words, and some that cross the blocks of a sum.
fn draws() -> impl Iterator<Item = Draw> {
    (0..200).chain([4097, 9000]).map(|len| Draw { rng: Rng::with_seed(len as u64), len })
}

impl Draw {
    fn bits(&mut self) -> BooleanBuffer {
        let (offset, percent) =
            (self.rng.usize(..70), [0, 3, 50, 50, 97, 100][self.rng.usize(..6)]);
        let all =
            BooleanBuffer::collect_bool(offset + self.len + 9, |_| self.rng.u8(..100) < percent);
        all.slice(offset, self.len)
    }

    fn array_of<A: Type>(&mut self, value: impl Fn(&mut Rng) -> A::Native) -> PrimitiveArray<A> {
        let offset = self.rng.usize(..9);
        let all = (0..offset + self.len + 3).map(|_| value(&mut self.rng));
        PrimitiveArray::from_iter_values(all).slice(offset, self.len)
    }

    /// Any bits, but mostly extremes: limits, and for floats zeros, infinities and NaNs of each sign.
    fn array<A: Type>(&mut self) -> PrimitiveArray<A> {
        let size = size_of::<A::Native>();
        let sign = 1 << (8 * size - 1);
        let infinity = if size == 4 { 0x7f80_0000 } else { f64::INFINITY.to_bits() };
        let edges = [0, 1, sign, sign - 1, u64::MAX, infinity, sign | infinity];
        // With all the edges in every array, the maximum would always be the same.
        let edges = Vec::from_iter(edges.into_iter().filter(|_| self.rng.u8(..3) == 0));
        self.array_of(|rng| {
            let bits = edges.get(rng.usize(..4)).copied().unwrap_or(rng.u64(..));
            bytemuck::pod_read_unaligned(&bits.to_le_bytes()[..size])
        })
    }

    fn with_nulls<A: Type>(&mut self, array: PrimitiveArray<A>) -> PrimitiveArray<A> {
        PrimitiveArray::new(array.values().clone(), Some(NullBuffer::new(self.bits())))
    }

    fn nullable<A: Type>(&mut self) -> PrimitiveArray<A> {
        let array = self.array();
        self.with_nulls(array)
    }

    fn out<T: Pod>(&self) -> Vec<T> {
        let mut out = vec![T::zeroed(); self.len];
        bytemuck::cast_slice_mut(&mut out).fill(0x5a_u8);
        out
    }
}

fn mask(bits: &BooleanBuffer) -> Mask<'_> {
    Mask::new(bits.values(), bits.offset(), bits.len())
}

fn validity(array: &dyn Array) -> Mask<'_> {
    mask(array.nulls().unwrap().inner())
}

fn bitmap(mask: Mask) -> BooleanBuffer {
    BooleanBuffer::new(mask.bytes().into(), mask.offset(), mask.len())
}

/// With zeros for its nulls.
fn values<A: Type>(array: &ArrayRef) -> Vec<A::Native> {
    array.as_primitive::<A>().iter().map(Option::unwrap_or_default).collect()
}

#[track_caller]
fn assert_same_bits<T: Number>(ours: &[T], arrow: &[T]) {
    assert!(cast_slice::<T, u8>(ours) == cast_slice::<T, u8>(arrow), "{ours:?}\n{arrow:?}");
}

/// Arithmetic leaves a NaN's sign and payload open.
#[track_caller]
fn assert_same_numbers<T: Number>(ours: &[T], arrow: &[T]) {
    let numbers = |all: &[T]| {
        let number =
            |value: &T| value.partial_cmp(value).map(|_| bytemuck::bytes_of(value).to_vec());
        Vec::from_iter(all.iter().map(number))
    };
    assert!(numbers(ours) == numbers(arrow), "{ours:?}\n{arrow:?}");
}

macro_rules! test_types {
    ($check:ident: integers) => {
        test_types!($check: Int8Type, Int16Type, Int32Type, Int64Type,
                            UInt8Type, UInt16Type, UInt32Type, UInt64Type);
    };
    ($check:ident: floats) => {
        test_types!($check: Float32Type, Float64Type);
    };
    ($check:ident: all) => {
        test_types!($check: Int8Type, Int16Type, Int32Type, Int64Type, Float32Type,
                            UInt8Type, UInt16Type, UInt32Type, UInt64Type, Float64Type);
    };
    ($check:ident: $($arrow:ident),*) => {
        mod $check {
            #[test]
            fn agrees() {
                $(super::draws().for_each(super::$check::<super::$arrow>);)*
            }
        }
    };
}

test_types!(extremes: all);
fn extremes<A: Type>(mut draw: Draw) {
    let (dense, array) = (draw.array::<A>(), draw.nullable::<A>());
    let live = validity(&array).over(array.values());
    assert_same_bits(K.reduce_max(dense.values()).as_slice(), aggregate::max(&dense).as_slice());
    assert_same_bits(K.reduce_min(dense.values()).as_slice(), aggregate::min(&dense).as_slice());
    assert_same_bits(K.reduce_max(live).as_slice(), aggregate::max(&array).as_slice());
    assert_same_bits(K.reduce_min(live).as_slice(), aggregate::min(&array).as_slice());

    let first = |extreme: Option<A::Native>| {
        let equal = cmp::eq(&array, &PrimitiveArray::<A>::new_scalar(extreme?)).unwrap();
        equal.iter().position(|equal| equal == Some(true))
    };
    assert_eq!(K.argmax(live), first(aggregate::max(&array)));
    assert_eq!(K.argmin(live), first(aggregate::min(&array)));
}

test_types!(max_and_min: all);
fn max_and_min<A: Type>(mut draw: Draw) {
    let (a, b, mut out) = (draw.array::<A>(), draw.array::<A>(), draw.out());
    let greater = cmp::gt(&a, &b).unwrap();
    K.max(&mut out, a.values(), b.values());
    assert_same_bits(&out, &values::<A>(&zip(&greater, &a, &b).unwrap()));
    K.min(&mut out, a.values(), b.values());
    assert_same_bits(&out, &values::<A>(&zip(&greater, &b, &a).unwrap()));
}

test_types!(add_and_sub: all);
fn add_and_sub<A: Type>(mut draw: Draw) {
    let (a, b, mut out) = (draw.nullable::<A>(), draw.array::<A>(), draw.out());
    K.add(validity(&a).zero(&mut out), a.values(), b.values());
    assert_same_numbers(&out, &values::<A>(&numeric::add_wrapping(&a, &b).unwrap()));
    K.sub(validity(&a).zero(&mut out), a.values(), b.values());
    assert_same_numbers(&out, &values::<A>(&numeric::sub_wrapping(&a, &b).unwrap()));
}

test_types!(mul_and_div: floats);
fn mul_and_div<A: Type<Native: Float>>(mut draw: Draw) {
    let (a, b, mut out) = (draw.nullable::<A>(), draw.array::<A>(), draw.out());
    K.mul(validity(&a).zero(&mut out), a.values(), b.values());
    assert_same_numbers(&out, &values::<A>(&numeric::mul(&a, &b).unwrap()));
    K.div(validity(&a).zero(&mut out), a.values(), b.values());
    assert_same_numbers(&out, &values::<A>(&numeric::div(&a, &b).unwrap()));
}

test_types!(integer_sum: integers);
fn integer_sum<A: Type<Native: Number<Sum = i128> + Into<i128>>>(mut draw: Draw) {
    let array = draw.nullable::<A>();
    let live = validity(&array).over(array.values());
    let exact = aggregate::sum(&arity::unary::<_, _, Decimal128Type>(&array, Into::into));
    let count = array.len() - array.null_count();
    assert_eq!(K.sum(live), exact.unwrap_or(0));
    assert_eq!(K.mean(live), exact.map(|sum| sum as f64 / count as f64));
}

// Small integers sum exactly in any order.
test_types!(float_sum: floats);
fn float_sum<A: Type<Native: Number<Sum = A::Native> + From<i8> + AsPrimitive<f64>>>(
    mut draw: Draw,
) {
    let array = draw.array_of::<A>(|rng| rng.i8(..).into());
    let array = draw.with_nulls(array);
    let live = validity(&array).over(array.values());
    let (sum, count) = (aggregate::sum(&array), array.len() - array.null_count());
    assert_eq!(K.sum(live), sum.unwrap_or_default());
    assert_eq!(K.mean(live), sum.map(|sum| sum.as_() / count as f64));
}

test_types!(compare: all);
fn compare<A: Type>(mut draw: Draw) {
    let (a, b, mut bits) = (draw.nullable::<A>(), draw.nullable::<A>(), draw.out());
    let live = validity(&a).over(a.values());
    let value = b.values().first().copied().unwrap_or_default();
    let predicates = [Cmp::Eq, Cmp::Ne, Cmp::Lt, Cmp::Le, Cmp::Gt, Cmp::Ge];
    let theirs = [cmp::eq, cmp::neq, cmp::lt, cmp::lt_eq, cmp::gt, cmp::gt_eq];

    for (predicate, arrow) in predicates.into_iter().zip(theirs) {
        let expected = |b: &dyn Datum| -> BooleanBuffer {
            arrow(&a, b).unwrap().iter().map(|holds| holds == Some(true)).collect()
        };
        let ours = K.compare(&mut bits, live, predicate, validity(&b).over(b.values()));
        assert_eq!(bitmap(ours), expected(&b), "{predicate:?}");
        let ours = K.compare(&mut bits, live, predicate, value);
        assert_eq!(
            bitmap(ours),
            expected(&PrimitiveArray::<A>::new_scalar(value)),
            "{predicate:?}"
        );
    }
}

test_types!(select_and_filter: all);
fn select_and_filter<A: Type>(mut draw: Draw) {
    let (a, b, bits, mut out) = (draw.array::<A>(), draw.array::<A>(), draw.bits(), draw.out());
    let predicate = BooleanArray::from(bits.clone());
    K.select(&mut out, mask(&bits), a.values(), b.values());
    assert_same_bits(&out, &values::<A>(&zip(&predicate, &a, &b).unwrap()));
    let kept = K.filter(&mut out, a.values(), mask(&bits));
    assert_same_bits(&out[..kept], &values::<A>(&filter(&a, &predicate).unwrap()));
}

test_types!(gather: all);
fn gather<A: Type>(mut draw: Draw) {
    let (table, len, mut out) = (draw.array::<A>(), draw.len, draw.out());
    let wide = draw.array_of::<UInt64Type>(|rng| rng.u64(..len.max(1) as u64));
    K.gather(&mut out, table.values(), wide.values()).unwrap();
    assert_same_bits(&out, &values::<A>(&take(&table, &wide, None).unwrap()));

    // The indices under nulls are out of range.
    let valid = draw.bits();
    let indices =
        valid.iter().zip(wide.values()).map(|(live, &at)| if live { at as u32 } else { !0 });
    let indices = UInt32Array::new(indices.collect(), Some(valid.into()));
    K.gather(&mut out, table.values(), validity(&indices).over(indices.values())).unwrap();
    assert_same_bits(&out, &values::<A>(&take(&table, &indices, None).unwrap()));
}

test_types!(scatter_add: integers);
fn scatter_add<A: Type>(mut draw: Draw) {
    let (updates, groups) = (draw.nullable::<A>(), draw.array_of::<UInt32Type>(|rng| rng.u32(..5)));
    let mut sums = [A::Native::zeroed(); 5];
    K.scatter_add(&mut sums, groups.values(), validity(&updates).over(updates.values())).unwrap();
    for (group, sum) in (0..).zip(sums) {
        let members = filter(&updates, &cmp::eq(&groups, &UInt32Array::new_scalar(group)).unwrap());
        assert_eq!(sum, aggregate::sum(members.unwrap().as_primitive::<A>()).unwrap_or_default());
    }
}

#[test]
fn bitmaps() {
    for mut draw in draws() {
        let (a, b, mut out) = (draw.bits(), draw.bits(), draw.out());
        assert_eq!(K.count(mask(&a)), a.count_set_bits());
        assert_eq!(bitmap(K.and(&mut out, mask(&a), mask(&b))), &a & &b);
        assert_eq!(bitmap(K.or(&mut out, mask(&a), mask(&b))), &a | &b);
        assert_eq!(bitmap(K.and_not(&mut out, mask(&a), mask(&b))), &a & &!&b);
        assert_eq!(bitmap(K.not(&mut out, mask(&a))), !&a);
    }
}

#[test]
fn date_parts() {
    for mut draw in draws() {
        // Arrow's calendar ends a little over 95 million days each way.
        let reach = [800, 200_000, 95_000_000][draw.len % 3];
        let dates = draw.array_of::<Date32Type>(|rng| rng.i32(-reach..reach));
        let dates = draw.with_nulls(dates);
        let [mut years, mut months, mut days] = [(); 3].map(|()| draw.out::<i32>());
        let pass = K.pass(draw.len);
        let date = pass.read(validity(&dates).over(dates.values()));
        pass.write(&mut years, date.year());
        pass.write(&mut months, date.month());
        pass.write(&mut days, date.day());
        pass.run().unwrap();
        let parts = [DatePart::Year, DatePart::Month, DatePart::Day];
        let arrow = parts.map(|part| values::<Int32Type>(&date_part(&dates, part).unwrap()));
        assert_eq!([years, months, days], arrow);
    }
}
