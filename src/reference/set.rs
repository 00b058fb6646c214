//! Sets of integers that are built once, and then tested without a branch.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::marker::PhantomData;
use core::mem;

use bytemuck::Pod;
use foldhash::fast::FixedState;

use crate::number::kind::element_of;

/// An unsigned integer.
pub trait Key: Pod + Eq + Hash + Into<u128> + Send + Sync {
    const ALL_BITS: u128 = !0 >> (128 - 8 * size_of::<Self>());
}

impl<T: Pod + Eq + Hash + Into<u128> + Send + Sync> Key for T {}

/// A bitmap of this many bits fits the first cache.
const NARROW: u128 = 1 << 17;

pub enum Set<T> {
    Range(Range<T>),
    Hashed(Cuckoo<T>),
}

impl<T: Key> Set<T> {
    /// Of a sorted list that is not empty, and has nothing twice.
    pub fn new(list: &[u128]) -> Self {
        // The range may wrap, so that it is as narrow for signed integers. It leaves out the widest gap.
        let gaps = list.iter().zip(list.iter().cycle().skip(1));
        let spans = gaps.map(|(&last, &first)| (last.wrapping_sub(first) & T::ALL_BITS, first));
        let (span, first) = spans.min().expect("the list is not empty");
        if span < NARROW.max(16 * size_of_val(list) as u128) {
            let mut words = vec![0; span as usize / 64 + 2];
            for offset in list.iter().map(|bits| (bits.wrapping_sub(first) & T::ALL_BITS) as usize)
            {
                words[offset / 64] |= 1 << (offset % 64);
            }
            return Self::Range(Range { first, words, of: PhantomData });
        }
        let tables = (0..).map(|attempt| Cuckoo::new(list, attempt));
        Self::Hashed(tables.flatten().next().expect("a large enough table takes any list"))
    }
}

pub struct Range<T> {
    first: u128,
    /// The last is clear, and stands for all that is outside.
    words: Vec<u64>,
    of: PhantomData<T>,
}

impl<T: Key> Range<T> {
    #[inline(always)]
    pub fn test(&self) -> impl Fn(T) -> bool {
        let (first, words) = (self.first, &*self.words);
        let last = words.len().checked_sub(1).expect("it has words");
        move |x| {
            let offset = x.into().wrapping_sub(first) & T::ALL_BITS;
            words[(offset / 64).min(last as u128) as usize] >> (offset % 64) & 1 == 1
        }
    }
}

/// Each key is in one of two slots. A slot that has none repeats some other key.
pub struct Cuckoo<T> {
    hasher: FixedState,
    slots: Vec<T>,
}

impl<T: Key> Cuckoo<T> {
    /// A longer chain of moves is taken for a cycle.
    const MOST_MOVES: usize = 200;

    /// Each attempt has another hash, and every fourth twice the room.
    fn new(list: &[u128], attempt: u64) -> Option<Self> {
        let hasher = FixedState::with_seed(attempt.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut slots = vec![None::<T>; (5 * list.len() / 2).next_power_of_two() << (attempt / 4)];
        let mask = slots.len() - 1;
        for &bits in list {
            let (mut homeless, mut at) = (Some(element_of(bits)), usize::MAX);
            (0..Self::MOST_MOVES).find(|_| {
                let [first, second] = homeless.map_or([0; 2], |key| homes(&hasher, key, mask));
                at = if at == first { second } else { first };
                mem::swap(&mut slots[at], &mut homeless);
                homeless.is_none()
            })?;
        }
        let any = element_of(list[0]);
        Some(Self { hasher, slots: slots.into_iter().map(|slot| slot.unwrap_or(any)).collect() })
    }

    #[inline(always)]
    pub fn test(&self) -> impl Fn(T) -> bool {
        let (hasher, slots) = (self.hasher.clone(), &*self.slots);
        let mask = slots.len().checked_sub(1).expect("it has slots");
        move |x| {
            let [first, second] = homes(&hasher, x, mask);
            (slots[first] == x) | (slots[second] == x)
        }
    }
}

#[inline(always)]
fn homes<T: Key>(hasher: &FixedState, key: T, mask: usize) -> [usize; 2] {
    let hash = hasher.hash_one(key);
    [hash as usize & mask, hash.rotate_left(32) as usize & mask]
}
