//! The best plain Rust that we could write: no intrinsics, and inlined into the timed loop.
//!
//! No one loop is best for every type, density and CPU, so several run and the fastest counts.

pub mod bitwise;
mod compare;
mod elementwise;
mod lanes;
pub mod moves;
mod reduce;
pub mod runs;
mod scalar;
mod sum;

use scalar::Scalar;

use super::{Extreme, Input, Kernel, Op, Order, Pattern, Predicate};
use harness::worker::Race;

pub fn enter<'a, T: Scalar>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, T>) {
    use Kernel::*;
    use elementwise::enter_binary as binary;
    if input.masks.is_some_and(|masks| Pattern::CLUSTERED.contains(&masks.pattern)) {
        return runs::enter(race, kernel, input);
    }
    match kernel {
        Fill => elementwise::enter_fill(race, input),
        BroadcastRow => moves::enter_broadcast_row(race, input),
        BroadcastColumn => moves::enter_broadcast_column(race, input),

        Elementwise(Op::Add) => binary(race, input, T::plus),
        Elementwise(Op::Sub) => binary(race, input, T::minus),
        Elementwise(Op::Max) => binary(race, input, T::greater),
        Elementwise(Op::Min) => binary(race, input, T::lesser),
        Elementwise(op) if T::IS_FLOAT => match op {
            Op::Mul => binary(race, input, |a, b| a * b),
            Op::Div => binary(race, input, |a, b| a / b),
            Op::FastMax => binary(race, input, |a, b| if a > b { a } else { b }),
            _ => binary(race, input, |a, b| if a < b { a } else { b }),
        },
        AddScalar => elementwise::enter_add_scalar(race, input),
        AddInPlace => elementwise::enter_add_in_place(race, input),
        AddZeroing => {
            elementwise::enter_blend(race, input, input.b, |_, a, b| (a.plus(b), T::zero()))
        }
        Select => elementwise::enter_blend(race, input, input.b, |_, a, b| (a, b)),
        SelectScalar => {
            elementwise::enter_blend(race, input, input.a, move |_, a, _| (a, input.scalar));
        }

        Reduce(Extreme::Max, Order::SkipNan) => reduce::enter_extreme::<T, true>(race, input),
        Reduce(Extreme::Min, Order::SkipNan) => reduce::enter_extreme::<T, false>(race, input),
        Arg(Extreme::Max) => reduce::enter_position::<T, true>(race, input),
        Arg(Extreme::Min) => reduce::enter_position::<T, false>(race, input),
        Sum => sum::enter_sum(race, input),
        Mean => sum::enter_mean(race, input),
        Dot => sum::enter_dot(race, bytemuck::cast_slice(input.a), bytemuck::cast_slice(input.b)),

        Compare(Predicate::Eq) => compare::enter(race, input, input.b, |a, b| a == b),
        Compare(Predicate::Ne) => compare::enter(race, input, input.b, |a, b| a != b),
        Compare(Predicate::Lt) => compare::enter(race, input, input.b, |a, b| a < b),
        Compare(Predicate::Le) => compare::enter(race, input, input.b, |a, b| a <= b),
        Compare(Predicate::Gt) => compare::enter(race, input, input.b, |a, b| a > b),
        Compare(Predicate::Ge) => compare::enter(race, input, input.b, |a, b| a >= b),
        CompareScalar => compare::enter(race, input, input.a, move |a, _| a > input.scalar),

        Filter => moves::enter_filter(race, input.a, input.required_masks()),
        Gather => moves::enter_gather(race, input, input.indices),
        GatherWide => moves::enter_gather(race, input, input.wide_indices),
        ScatterAdd => moves::enter_scatter_add(race, input),
        ScatterAddScalar => moves::enter_scatter_add_scalar(race, input),

        // The other orders face the libraries that have them.
        Elementwise(_) | Reduce(..) => {}
    }
}
