//! opmask, through its public API.

use bytemuck::Pod;
use harness::outcome::Written;
use harness::worker::Race;
use opmask::Cmp;

use crate::Kernel::*;
use crate::{Bits, Input};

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

pub fn enter<'a>(race: &mut Race<'a>, input: Input<'a, f64>) {
    let Input { a, b, scalar, indices, .. } = input;
    match input.kernel {
        Fill => either!(race, input, |k, out: f64, m| to = out, m.merge(out) => k.fill(to, scalar)),
        BroadcastRow => race.ours(move |k, out: &mut [f64], _| {
            let shape = [out.len() / 3, a.len()];
            k.broadcast(out, &shape, a, &[a.len()]).unwrap()
        }),
        BroadcastColumn => race.ours(move |k, out: &mut [f64], _| {
            k.broadcast(out, &[a.len(), 3], a, &[a.len(), 1]).unwrap()
        }),
        Add => either!(race, input, |k, out: f64, m| to = out, m.merge(out) => k.add(to, a, b)),
        Max => either!(race, input, |k, _out: u8, m| v = a, m.over(a) => k.reduce_max(v)),
        Argmax => either!(race, input, |k, _out: u8, m| v = a, m.over(a) => k.argmax(v)),
        Sum => either!(race, input, |k, _out: u8, m| v = a, m.over(a) => input.sum(k.sum(v))),
        Compare => race.ours(move |k, out: &mut [u8], _| _ = k.compare(out, a, Cmp::Gt, b)),
        Gather => either!(race, input, |k, out: f64, m| at = indices, m.over(indices) => {
            k.gather(out, a, at).unwrap()
        }),
        ScatterAdd => {
            race.ours(move |k, out: &mut [f64], _| k.scatter_add(out, indices, a).unwrap())
        }
        Select | Filter => enter_moves(race, input),
    }
}

pub fn enter_moves<'a, T: Pod>(race: &mut Race<'a>, input: Input<'a, T>) {
    let (Input { a, b, .. }, masks) = (input, input.required_masks().each(Bits::mask));
    match input.kernel {
        Select => race.ours(move |k, out: &mut [T], turn| k.select(out, masks[turn], a, b)),
        _ => race.ours(move |k, out: &mut [T], turn| Written(k.filter(out, a, masks[turn]))),
    }
}
