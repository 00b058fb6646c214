//! A language model's kernels.

use core::cell::RefCell;
use std::{format, string::String, vec, vec::Vec};

use crate::check::random::{Flavour, Sample};
use crate::check::{Case, Family, Trial};
use crate::{Attention, Dot, Format, Kernels, Pairing, Scratch, Weights};

pub fn add(cases: &mut Vec<Case>) {
    use Format::*;

    for format in [F32, F16, BF16, Q8_0, Q4_0, Q4_K, Q6_K] {
        let name = format!("matmul/{}", format.block().name.to_lowercase());
        push(cases, name, move |t| matmul(t, format));
    }
    push(cases, "attend/f32".into(), attend::<f32>);
    push(cases, "attend/f16".into(), attend::<half::f16>);
    push(cases, "attend/bf16".into(), attend::<half::bf16>);
    push(cases, "rope/halves".into(), |t| rope(t, Pairing::Halves));
    push(cases, "rope/neighbours".into(), |t| rope(t, Pairing::Neighbours));
}

fn push(cases: &mut Vec<Case>, name: String, body: impl Fn(&Trial<'_>) + 'static) {
    cases.push(Case::new(name, Family::Array, body));
}

/// One odd value spoils every sum that it enters, so most inputs are tame.
fn input<'a, T: Sample>(t: &Trial<'a>, len: usize, is_tame: bool) -> &'a [T] {
    let values = t.input(len);
    if is_tame {
        Flavour::Ordinary.fill(values, &t.rng);
    }
    values
}

/// Runs a kernel with a scratch, which is used already when it is timed.
fn run(t: &Trial<'_>, len: usize, kernel: &dyn Fn(Kernels, &mut [f32], &mut Scratch)) {
    let scratch = RefCell::new(Scratch::default());
    let kernel = |k, out: &mut [f32]| kernel(k, out, &mut scratch.borrow_mut());
    if t.is_timed() {
        Kernels::available().for_each(|k| kernel(k, &mut vec![0.0; len]));
    }
    t.run_into(t.output(len).any_nan(true), &kernel);
}

fn matmul(t: &Trial<'_>, format: Format) {
    let block = format.block();
    // Tokens and panels that fill each tile of each level. The checker cuts the width into slices.
    let (full, blocks): (&[_], _) = match block.weights {
        1 => (&[(1, 4), (2, 4), (3, 4), (4, 2), (6, 1), (12, 2)], 19),
        32 => (&[(1, 4), (2, 4), (3, 4), (4, 2), (8, 2)], 3),
        _ => (&[(1, 4), (2, 4), (3, 4), (4, 2), (8, 2)], 2),
    };
    // Those are dear, so most rounds have a small and ragged shape.
    let (tokens, rows, blocks, is_tame) = match full.get(t.cycle(37)) {
        _ if t.is_timed() => (1, 64, 512 / block.weights, true),
        Some(&(tokens, panels)) => (tokens, 16 * panels, blocks, true),
        None if block.weights == 256 => (t.len % 3, t.rng.below(19), 1, !t.detour()),
        None => (t.len % 6, t.rng.below(90), 1 + t.rng.below(blocks), !t.detour()),
    };
    let width = blocks * block.weights;

    let mut bytes = vec![0; rows * width / block.weights * block.bytes];
    t.rng.fill(&mut bytes);
    if is_tame {
        // The top bytes of the floats, which this brings near one.
        let tops: &[usize] = match format {
            Format::F32 => &[3],
            Format::Q4_K => &[1, 3],
            Format::Q6_K => &[209],
            _ => &[1],
        };
        for block in bytes.chunks_exact_mut(block.bytes) {
            tops.iter().for_each(|&top| block[top] = block[top] & 0x83 | 0x3c);
        }
    }
    let weights = Weights::new(format, &bytes, width).expect("the rows are whole");
    let (x, len) = (input::<f32>(t, tokens * width, is_tame), tokens * rows);
    run(t, len, &|k, out, scratch| k.matmul(out, &weights, x, scratch));
}

fn attend<T: Dot<Product = f32> + Into<f32> + Sample>(t: &Trial<'_>) {
    // 120 takes every width of strip on every level.
    let width = t.vary(64, &[120, 120, 64, 16, 8, 1 + t.rng.below(24)]);
    let (group, shared_heads) = (3 - t.cycle(3), t.vary(1, &[1, 1, 2]));
    let tokens = t.vary(1, &[1, 1, 1 + t.rng.below(3)]);
    let positions = t.vary(128, &[tokens + t.len % if width > 16 { 12 } else { 80 }]);
    // Ordinary values are so far apart that one position would weigh everything.
    let shape =
        Attention::new(group * shared_heads, shared_heads, width).scale(1e-5 / width as f32);
    let shape = t.vary(shape, &[shape, shape.causal()]);

    let (len, cached) = (tokens * group * shared_heads * width, positions * shared_heads * width);
    let is_tame = !t.detour();
    let queries = input::<f32>(t, len, is_tame);
    let (keys, values) = (input::<T>(t, cached, is_tame), input::<T>(t, cached, is_tame));
    run(t, len, &|k, out, scratch| {
        k.attend(out, queries, keys, values, shape, scratch);
    });
}

fn rope(t: &Trial<'_>, pairing: Pairing) {
    let pairs = t.vary(32, &[4 + 4 * t.cycle(12), 28, 1 + t.rng.below(9)]);
    let (tokens, heads) = (t.vary(16, &[t.len % 3]), t.vary(8, &[1, 2, 3]));
    let is_tame = !t.detour();
    let (cosines, sines) = (input(t, tokens * pairs, is_tame), input(t, tokens * pairs, is_tame));
    let x = input(t, tokens * heads * 2 * pairs, is_tame);
    t.run_into(t.output(x.len()).any_nan(true), &|k, out| {
        out.copy_from_slice(x);
        k.rope(out, cosines, sines, 2 * pairs, pairing);
    });
}
