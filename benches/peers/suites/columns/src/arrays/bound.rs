//! The bytes that each kernel cannot avoid moving. Masks and bitmaps are left out, as small.

use bytemuck::cast_slice;

use super::{Element, Input, Kernel, Pattern};
use harness::bandwidth::{enter_reading, enter_storing, enter_writing};
use harness::worker::Race;

pub fn enter<'a, T: Element>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, T>) {
    use Kernel::*;
    let (a, b): (&[u8], &[u8]) = (cast_slice(input.a), cast_slice(input.b));
    // The bare loops have no tails and no unaligned form.
    if !a.as_ptr().addr().is_multiple_of(64) {
        return;
    }
    // Under any other mask, a kernel can leave whole cache lines of some operand alone.
    if input.masks.is_some_and(|masks| masks.pattern != Pattern::HALF) {
        return;
    }
    let masked = input.masks.is_some();
    match kernel {
        Reduce(..) | Arg(_) | Sum | Mean | CompareScalar => enter_reading(race, [a]),
        Dot | Compare(_) => enter_reading(race, [a, b]),
        Fill if masked => enter_storing(race, []),
        Fill | BroadcastRow | BroadcastColumn => enter_writing(race, []),
        Elementwise(_) if masked => enter_storing(race, [a, b]),
        Elementwise(_) | AddZeroing | Select => enter_writing(race, [a, b]),
        AddInPlace => enter_storing(race, [a]),
        AddScalar | SelectScalar => enter_writing(race, [a]),
        Filter => enter_writing(race, <[_; 2]>::from(a.split_at(a.len() / 2))),
        Gather | GatherWide | ScatterAdd | ScatterAddScalar => {}
    }
}
