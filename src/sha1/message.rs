//! [`Message`]: the bytes to hash, in one slice or in several.

use super::block::{self, Digest};
use super::job::Job;
use super::single::hash;
use crate::Kernels;

pub trait Message<'a>: Copy {
    fn byte_len(self) -> u64;

    /// The first part, and the others.
    fn parts(self) -> (&'a [u8], &'a [&'a [u8]]);

    fn hash_alone(self, kernels: Kernels, digest: &'a mut Digest);

    /// Copies every part to the start of `out`, and counts the bytes.
    #[inline]
    fn copy_to(self, out: &mut [u8]) -> usize {
        let (first, rest) = self.parts();
        block::copy(out, first);
        rest.iter().fold(first.len(), |filled, part| {
            block::copy(&mut out[filled..], part);
            filled + part.len()
        })
    }

    #[inline]
    fn give_to(self, job: &mut Job<'a>, digest: &'a mut Digest) {
        let (first, rest) = self.parts();
        job.hash(digest, first, rest, self.byte_len());
    }
}

impl<'a> Message<'a> for &'a [u8] {
    #[inline]
    fn byte_len(self) -> u64 {
        self.len() as u64
    }

    #[inline]
    fn parts(self) -> (&'a [u8], &'a [&'a [u8]]) {
        (self, &[])
    }

    #[inline]
    fn hash_alone(self, kernels: Kernels, digest: &'a mut Digest) {
        *digest = hash(kernels, self);
    }
}

impl<'a> Message<'a> for &'a [&'a [u8]] {
    #[inline]
    fn byte_len(self) -> u64 {
        self.iter().map(|part| part.len() as u64).sum()
    }

    #[inline]
    fn parts(self) -> (&'a [u8], &'a [&'a [u8]]) {
        match self {
            [first, rest @ ..] => (first, rest),
            [] => (&[], &[]),
        }
    }

    fn hash_alone(self, kernels: Kernels, digest: &'a mut Digest) {
        let mut job = Job::DONE;
        self.give_to(&mut job, digest);
        job.run_alone(kernels);
    }
}
