//! arrow-rs, on arrays that borrow the same memory.

use std::rc::Rc;

use arrow_arith::{aggregate, numeric};
use arrow_array::types::{UInt32Type, UInt64Type};
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, BooleanArray, PrimitiveArray};
use arrow_ord::cmp;
use arrow_select::{filter::filter, take::take, zip::zip};
use bytemuck::Pod;
use columns::arrow::{Truths, Values, array, bitmap, nullable};
use num_traits::AsPrimitive;

use super::answers::{Mean, Sum, Total};
use super::{Element, Extreme, Input, Kernel, Masks, Op, Order, Predicate};
use harness::worker::{Peer, Race};

pub fn enter<'a, A>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, A::Native>)
where
    A: ArrowPrimitiveType<Native: Element + Total + AsPrimitive<f64>>,
{
    type Out<'a, A> = &'a mut [<A as ArrowPrimitiveType>::Native];
    let peer = Peer::library("arrow-rs");
    let (a, b) = (array::<A>(input.a), array::<A>(input.b));
    let scalar = PrimitiveArray::<A>::new_scalar(input.scalar);
    let arrays = || with_nulls::<A>(input.a, input.masks);
    let predicates = || input.required_masks().each(|bits| BooleanArray::from(bitmap(bits)));
    let values = |array: Result<ArrayRef, _>| Values::<A>::of(array);

    match (kernel, input.masks) {
        (Kernel::Elementwise(op @ (Op::Add | Op::Sub | Op::Mul | Op::Div)), None) => {
            let op = match op {
                Op::Add => numeric::add_wrapping,
                Op::Sub => numeric::sub_wrapping,
                Op::Mul => numeric::mul_wrapping,
                _ => numeric::div,
            };
            race.peer(peer, move |_: Out<A>, _| values(op(&a, &b)));
        }
        (Kernel::AddScalar, _) => {
            race.peer(peer, move |_: Out<A>, _| values(numeric::add_wrapping(&a, &scalar)));
        }
        (Kernel::Select, _) => {
            let masks = predicates();
            race.peer(peer, move |_: Out<A>, turn| values(zip(&masks[turn], &a, &b)));
        }
        (Kernel::SelectScalar, _) => {
            let masks = predicates();
            race.peer(peer, move |_: Out<A>, turn| values(zip(&masks[turn], &a, &scalar)));
        }
        (Kernel::Reduce(extreme, Order::SkipNan | Order::Total), _) => {
            let arrays = arrays();
            let reduce = if extreme == Extreme::Max { aggregate::max } else { aggregate::min };
            race.peer(peer, move |_: Out<A>, turn| reduce(&arrays[turn]));
        }
        (Kernel::Sum, _) => {
            let (arrays, bound) = (arrays(), input.sum_bound());
            let peer = if A::Native::IS_FLOAT { peer } else { peer.weaker("wraps") };
            race.peer(peer, move |_: Out<A>, turn| {
                Sum(aggregate::sum(&arrays[turn]).unwrap_or_default(), bound)
            });
        }
        (Kernel::Mean, _) if A::Native::IS_FLOAT => {
            let arrays = arrays();
            let peer = if size_of::<A::Native>() < 8 { peer.weaker("sums in f32") } else { peer };
            race.peer(peer, move |_: Out<A>, turn| {
                let count = arrays[turn].len() - arrays[turn].null_count();
                Mean(aggregate::sum(&arrays[turn]).map(|sum| sum.as_() / count as f64))
            });
        }
        (Kernel::Compare(predicate), None) => {
            let compare = match predicate {
                Predicate::Eq => cmp::eq,
                Predicate::Ne => cmp::neq,
                Predicate::Lt => cmp::lt,
                Predicate::Le => cmp::lt_eq,
                Predicate::Gt => cmp::gt,
                Predicate::Ge => cmp::gt_eq,
            };
            race.peer(peer, move |_: &mut [u8], _| Truths(compare(&a, &b).unwrap().into_parts().0));
        }
        (Kernel::CompareScalar, _) => {
            race.peer(peer, move |_: &mut [u8], _| {
                Truths(cmp::gt(&a, &scalar).unwrap().into_parts().0)
            });
        }
        (Kernel::Filter, _) => enter_filter::<A>(race, input.a, input.required_masks()),
        (Kernel::Gather, _) => {
            let indices = with_nulls::<UInt32Type>(input.indices, input.masks);
            let peer = match input.masks {
                None => peer,
                Some(_) => peer.weaker("any value under a null"),
            };
            race.peer(peer, move |_: Out<A>, turn| values(take(&a, &indices[turn], None)));
        }
        (Kernel::GatherWide, _) => {
            let indices = array::<UInt64Type>(input.wide_indices);
            race.peer(peer, move |_: Out<A>, _| values(take(&a, &indices, None)));
        }
        _ => {}
    }
}

pub fn enter_filter<'a, A>(race: &mut Race<'a>, values: &'a [A::Native], masks: Masks<'a>)
where
    A: ArrowPrimitiveType<Native: Pod>,
{
    let (values, masks) = (array::<A>(values), masks.each(|bits| BooleanArray::from(bitmap(bits))));
    race.peer(Peer::library("arrow-rs"), move |_: &mut [u8], turn| {
        Values::<A>::of(filter(&values, &masks[turn]))
    });
}

/// An array for each turn.
fn with_nulls<A>(values: &[A::Native], masks: Option<Masks>) -> Rc<[PrimitiveArray<A>]>
where
    A: ArrowPrimitiveType<Native: Pod>,
{
    let Some(masks) = masks else { return [array(values)].into() };
    masks.each(|bits| nullable(values, bits))
}
