//! opmask, through its public API.

use bytemuck::{Pod, cast_slice};
use opmask::{Cmp, Float, FloatOrder, InPlace, Number};

use super::answers::{Mean, Sum, Total};
use super::{Bits, Element, Extreme, Input, Kernel, Op, Order, Predicate};
use harness::outcome::Written;
use harness::worker::Race;

/// Enters `$call`, with `$name` bound to `$masked` if the input has masks, and to `$plain` if not.
macro_rules! either {
    ($race:ident, $input:ident, |$k:ident, $out:ident: $t:ty, $mask:ident|
     $name:ident = $plain:expr, $masked:expr => $call:expr) => {
        match $input.masks.map(|masks| masks.each(Bits::mask)) {
            None => $race.ours(move |$k, $out: &mut [$t], _| {
                let $name = $plain;
                $call
            }),
            Some(masks) => $race.ours(move |$k, $out: &mut [$t], turn| {
                let $mask = masks[turn];
                let $name = $masked;
                $call
            }),
        }
    };
}

macro_rules! elementwise {
    ($race:ident, $input:ident, $method:ident($($operand:expr),*)) => {
        either!($race, $input, |k, out: T, m| to = out, m.merge(out) => k.$method(to, $($operand),*))
    };
}

macro_rules! reduction {
    ($race:ident, $input:ident, |$k:ident, $values:ident| $call:expr) => {
        either!($race, $input, |$k, _out: T, m| $values = $input.a, m.over($input.a) => $call)
    };
}

pub fn enter_float<'a, T>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, T>)
where
    T: Element + Float<Sum: Total>,
{
    let Input { a, b, .. } = input;
    match kernel {
        Kernel::Elementwise(Op::Mul) => elementwise!(race, input, mul(a, b)),
        Kernel::Elementwise(Op::Div) => elementwise!(race, input, div(a, b)),
        Kernel::Elementwise(Op::FastMax) => elementwise!(race, input, fast_max(a, b)),
        Kernel::Elementwise(Op::FastMin) => elementwise!(race, input, fast_min(a, b)),
        Kernel::Reduce(Extreme::Max, Order::Total) => {
            reduction!(race, input, |k, values| k.with_order(FloatOrder::Total).reduce_max(values));
        }
        Kernel::Reduce(Extreme::Max, Order::PropagateNan) => {
            reduction!(race, input, |k, values| {
                k.with_order(FloatOrder::PropagateNan).reduce_max(values)
            })
        }
        _ => enter(race, kernel, input),
    }
}

pub fn enter<'a, T>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, T>)
where
    T: Element + Number<Sum: Total>,
{
    use Kernel::*;
    let Input { a, b, scalar, indices, wide_indices, .. } = input;
    let masks = || input.required_masks().each(Bits::mask);
    let bound = input.sum_bound();
    match kernel {
        Fill | Select | Filter | Gather => enter_moves(race, kernel, input),
        BroadcastRow => race.ours(move |k, out: &mut [T], _| {
            let shape = [out.len() / 3, a.len()];
            k.broadcast(out, &shape, a, &[a.len()]).unwrap()
        }),
        BroadcastColumn => race.ours(move |k, out: &mut [T], _| {
            k.broadcast(out, &[a.len(), 3], a, &[a.len(), 1]).unwrap()
        }),

        Elementwise(Op::Add) => elementwise!(race, input, add(a, b)),
        Elementwise(Op::Sub) => elementwise!(race, input, sub(a, b)),
        Elementwise(Op::Max) => elementwise!(race, input, max(a, b)),
        Elementwise(Op::Min) => elementwise!(race, input, min(a, b)),
        AddScalar => race.ours(move |k, out: &mut [T], _| k.add(out, a, scalar)),
        AddInPlace => race.ours(move |k, out: &mut [T], _| k.add(out, InPlace, a)),
        AddZeroing => {
            let masks = masks();
            race.ours(move |k, out: &mut [T], turn| k.add(masks[turn].zero(out), a, b));
        }
        SelectScalar => {
            let masks = masks();
            race.ours(move |k, out: &mut [T], turn| k.select(out, masks[turn], a, scalar));
        }

        Reduce(Extreme::Max, Order::SkipNan) => reduction!(race, input, |k, v| k.reduce_max(v)),
        Reduce(Extreme::Min, Order::SkipNan) => reduction!(race, input, |k, v| k.reduce_min(v)),
        Arg(Extreme::Max) => reduction!(race, input, |k, v| k.argmax(v)),
        Arg(Extreme::Min) => reduction!(race, input, |k, v| k.argmin(v)),
        Kernel::Sum => reduction!(race, input, |k, v| self::Sum(k.sum(v), bound)),
        Kernel::Mean => reduction!(race, input, |k, v| self::Mean(k.mean(v))),
        Dot => {
            let (a, b): (&[i8], &[i8]) = (cast_slice(a), cast_slice(b));
            race.ours(move |k, _: &mut [i8], _| Some(k.dot(a, b)));
        }

        Compare(predicate) => {
            let cmp = cmp(predicate);
            either!(race, input, |k, out: u8, m| a = a, m.over(a) => _ = k.compare(out, a, cmp, b));
        }
        CompareScalar => {
            race.ours(move |k, out: &mut [u8], _| _ = k.compare(out, a, Cmp::Gt, scalar))
        }

        GatherWide => race.ours(move |k, out: &mut [T], _| k.gather(out, a, wide_indices).unwrap()),
        ScatterAdd => either!(race, input, |k, out: T, m| a = a, m.over(a) => {
            k.scatter_add(out, indices, a).unwrap()
        }),
        ScatterAddScalar => {
            race.ours(move |k, out: &mut [T], _| k.scatter_add(out, indices, scalar).unwrap());
        }

        Elementwise(_) | Reduce(..) => unreachable!("{kernel} has no row for {}", T::NAME),
    }
}

/// The kernels that take any element.
pub fn enter_moves<'a, T: Pod>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, T>) {
    use Kernel::*;
    let Input { a, b, scalar, indices, .. } = input;
    let masks = || input.required_masks().each(Bits::mask);
    match kernel {
        Fill => elementwise!(race, input, fill(scalar)),
        Select => {
            let masks = masks();
            race.ours(move |k, out: &mut [T], turn| k.select(out, masks[turn], a, b));
        }
        Filter => {
            let masks = masks();
            race.ours(move |k, out: &mut [T], turn| Written(k.filter(out, a, masks[turn])));
        }
        Gather => either!(race, input, |k, out: T, m| at = indices, m.over(indices) => {
            k.gather(out, a, at).unwrap()
        }),
        _ => unreachable!("{kernel} takes only numbers"),
    }
}

fn cmp(predicate: Predicate) -> Cmp {
    match predicate {
        Predicate::Eq => Cmp::Eq,
        Predicate::Ne => Cmp::Ne,
        Predicate::Lt => Cmp::Lt,
        Predicate::Le => Cmp::Le,
        Predicate::Gt => Cmp::Gt,
        Predicate::Ge => Cmp::Ge,
    }
}
