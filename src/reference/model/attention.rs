//! The two products of attention. Between them is `softmax`.

use crate::reference::float::Ieee;

/// How many partial sums a score has.
pub const LANES: usize = 8;

/// Some positions of one head of the keys or of the values.
#[derive(Clone, Copy)]
pub struct Head<'a, T> {
    /// From the first position's first element on.
    pub cache: &'a [T],
    pub positions: usize,
    pub width: usize,
    /// From one position to the next.
    pub stride: usize,
}

impl<'a, T> Head<'a, T> {
    fn rows(self) -> impl Iterator<Item = &'a [T]> {
        self.cache.chunks(self.stride).take(self.positions).map(move |row| &row[..self.width])
    }
}

/// Writes a query's dot product with each key. Element `i` is fused into lane `i % 8`, and then
/// neighbouring lanes are added until one is left.
pub fn score<T: Copy + Into<f32>>(scores: &mut [f32], query: &[f32], keys: Head<'_, T>) {
    for (score, key) in scores.iter_mut().zip(keys.rows()) {
        let mut lanes = [-0.0; LANES];
        for (query, key) in query.chunks(LANES).zip(key.chunks(LANES)) {
            for (lane, (&query, &key)) in lanes.iter_mut().zip(query.iter().zip(key)) {
                *lane = Ieee::mul_add(query, key.into(), *lane);
            }
        }
        let [a, b, c, d, e, f, g, h] = lanes;
        *score = ((a + b) + (c + d)) + ((e + f) + (g + h));
    }
}

/// Fuses each value times its share into the sums, first to last.
pub fn mix<T: Copy + Into<f32>>(sums: &mut [f32], shares: &[f32], values: Head<'_, T>) {
    for (&share, value) in shares.iter().zip(values.rows()) {
        for (sum, &value) in sums.iter_mut().zip(value) {
            *sum = Ieee::mul_add(share, value.into(), *sum);
        }
    }
}
