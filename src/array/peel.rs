//! Peeling: a long, misaligned slice is taken in two parts, so that no vector of the second
//! straddles a cache line.

use super::repeat::CACHE_LINE;
use crate::arch::Tuning;
use crate::hint::{cold_path, out_of_line};
use crate::operand::{Column, Source, Target};
use crate::{Kernels, Mask};

impl Kernels {
    /// If `values` are worth aligning, how many lie before their first aligned vector.
    #[inline(always)]
    pub(super) fn peel<T>(self, values: *const [T]) -> Option<usize> {
        let bytes = values.len() * size_of::<T>();
        if bytes < Tuning::SHORT_BYTES || !matches!(size_of::<T>(), 1 | 2 | 4 | 8 | 16) {
            return None;
        }
        if bytes < self.set.tuning().aligning_bytes || values.addr() % CACHE_LINE == 0 {
            return None;
        }
        cold_path();
        let gap = values.addr().wrapping_neg() & self.set.vector_bytes().saturating_sub(1);
        let head = gap / size_of::<T>();
        if head == 0 {
            return None;
        }
        self.set.note("peeled");
        Some(head)
    }

    /// The same, and a vector more, so that the routines take both parts.
    #[inline(always)]
    pub(super) fn cut<T>(self, values: *const [T]) -> Option<usize> {
        self.peel(values).map(|head| head + self.set.vector_bytes() / size_of::<T>())
    }

    /// Gives `job` to a routine: whole, or in two parts if that aligns `values`.
    #[inline(always)]
    pub(super) fn in_parts<T, J: Split, R>(
        self,
        values: *const [T],
        job: J,
        routine: impl Fn(J) -> Option<R>,
        join: impl FnOnce(R, R) -> R,
    ) -> Option<R> {
        let Some(cut) = self.cut(values) else { return routine(job) };
        out_of_line(move || {
            let [head, body] = job.split(cut);
            Some(join(routine(head)?, routine(body).expect("it took the shorter part")))
        })
    }
}

/// Arguments that have an element for each position.
pub(super) trait Split: Sized {
    fn split(self, at: usize) -> [Self; 2];
}

impl<T> Split for &mut [T] {
    #[inline(always)]
    fn split(self, at: usize) -> [Self; 2] {
        self.split_at_mut(at).into()
    }
}

impl Split for Mask<'_> {
    #[inline(always)]
    fn split(self, at: usize) -> [Self; 2] {
        [self.slice(0, at), self.slice(at, self.len() - at)]
    }
}

impl<T: Copy> Split for Column<'_, T> {
    #[inline(always)]
    fn split(self, at: usize) -> [Self; 2] {
        [self.slice(0, at), self.slice(at, self.values.len() - at)]
    }
}

impl<T: Copy> Split for Source<'_, T> {
    #[inline(always)]
    fn split(self, at: usize) -> [Self; 2] {
        match self {
            Self::Slice(values) => [Self::Slice(&values[..at]), Self::Slice(&values[at..])],
            other => [other; 2],
        }
    }
}

impl<T> Split for Target<'_, T> {
    #[inline(always)]
    fn split(self, at: usize) -> [Self; 2] {
        let [head, body] = Split::split(self.values, at);
        let mask = |part: usize| self.mask.map(|(mask, rest)| (mask.split(at)[part], rest));
        [Target { values: head, mask: mask(0) }, Target { values: body, mask: mask(1) }]
    }
}

impl<A: Split, B: Split> Split for (A, B) {
    #[inline(always)]
    fn split(self, at: usize) -> [Self; 2] {
        let ([a_head, a_body], [b_head, b_body]) = (self.0.split(at), self.1.split(at));
        [(a_head, b_head), (a_body, b_body)]
    }
}

#[cfg(test)]
mod tests {
    use core::ptr;

    use super::*;

    #[test]
    fn only_long_misaligned_slices_are_peeled() {
        let at =
            |address, len| ptr::slice_from_raw_parts(ptr::without_provenance::<u32>(address), len);
        for k in Kernels::available() {
            let lanes = k.set.vector_bytes() / 4;
            assert_eq!(k.peel(at(64 + 12, 1024)), lanes.checked_sub(3));
            assert_eq!(k.cut(at(64 + 12, 1024)), (2 * lanes).checked_sub(3));
            assert_eq!([k.peel(at(64, 1024)), k.peel(at(64 + 12, 1023))], [None; 2]);
            let triples = at(64 + 12, 0).cast::<[u8; 3]>();
            assert_eq!(k.peel(core::ptr::slice_from_raw_parts(triples, 4096)), None);

            let mask = Mask::new(&[0; 128], 0, 1024);
            let first = k.in_parts(at(64 + 12, 1024), mask, |part| Some(part.len()), |a, _| a);
            assert_eq!(first, (2 * lanes).checked_sub(3).or(Some(1024)));
        }
    }
}
