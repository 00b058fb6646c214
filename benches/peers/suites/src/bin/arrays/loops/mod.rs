//! The best plain Rust that we could write for each row: no intrinsics, and inlined into the timed loop.

mod even;
mod uneven;

use bytemuck::Pod;
use harness::worker::Race;

use crate::Kernel::*;
use crate::{Input, Pattern};

pub fn enter<'a>(race: &mut Race<'a>, input: Input<'a, f64>) {
    let Some(masks) = input.masks else {
        return even::enter::<false, _>(race, input, |_| |_| u64::MAX);
    };
    match masks.pattern {
        Pattern::Random(1) => uneven::enter::<false>(race, input),
        Pattern::Random(_) if input.kernel == Filter => enter_moves(race, input),
        Pattern::Random(_) => {
            let masks = masks.each(|bits| bits);
            even::enter::<true, _>(race, input, move |turn| {
                let mask = masks[turn];
                move |index| mask.word(index)
            });
        }
        _ => uneven::enter::<true>(race, input),
    }
}

/// `select` and `filter`, which take any element.
pub fn enter_moves<'a, T: Pod>(race: &mut Race<'a>, input: Input<'a, T>) {
    match input.required_masks().pattern {
        Pattern::HALF => even::enter_filter(race, input),
        _ => uneven::enter_moves::<T, true>(race, input),
    }
}
