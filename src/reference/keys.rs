//! A hash table from codes of one or two words to ids. It defines where every code lies.
//!
//! A bucket is a cache line, whose slots fill from first to last:
//!
//! | words in a code | slots | bytes |
//! | --- | --- | --- |
//! | 1 | 5 | 40 of codes, 20 of ids, 4 of verdict |
//! | 2 | 3 | 24 of low words, 24 of high words, 12 of ids, 4 of verdict |
//!
//! The verdict lies where a further slot's id would, and answers for a code that matches no slot:
//! [`ABSENT`], or [`SPILT`] if the search goes on in the next bucket. So a probe needs no branch to
//! tell a hit from a miss. A vacant slot has zeros for its code, and `ABSENT` for its id.

use bytemuck::{cast_mut, cast_ref};

/// The most codes in one call.
pub const BLOCK: usize = 512;

/// No id.
pub const ABSENT: u32 = u32::MAX;

/// In a slot, this is an id like any other.
pub const SPILT: u32 = ABSENT - 1;

pub type Bucket = [u64; 8];

/// A code for each row. All of a table's have a high word, or none has.
#[derive(Clone, Copy)]
pub struct Codes<'a> {
    pub low: &'a [u64],
    pub high: Option<&'a [u64]>,
}

impl Codes<'_> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.low.len()
    }

    #[inline(always)]
    fn get<const WORDS: usize>(self, row: usize) -> [u64; WORDS] {
        core::array::from_fn(|word| self.high.filter(|_| word == 1).unwrap_or(self.low)[row])
    }
}

/// The secrets that send a code to its bucket.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Spread {
    pub addends: [u64; 2],
    pub mixer: u32,
}

impl Spread {
    /// UMAC's NH, folded and multiplied again, since alone it is linear in keys that count up. Every
    /// product is of 32 bits by 32, which is all that AVX2 has.
    #[inline(always)]
    fn home<const WORDS: usize>(&self, code: [u64; WORDS], buckets: usize) -> usize {
        let sum = code.iter().zip(self.addends).fold(0u64, |sum, (word, addend)| {
            let half =
                |by: u32| u64::from(((word >> by) as u32).wrapping_add((addend >> by) as u32));
            sum.wrapping_add(half(0) * half(32))
        });
        let hash = ((sum ^ sum >> 32) as u32).wrapping_mul(self.mixer);
        ((u64::from(hash) * buckets as u64) >> 32) as usize
    }
}

#[inline]
pub const fn slots(words: usize) -> usize {
    60 / (8 * words + 4)
}

#[inline]
pub fn vacant(words: usize) -> Bucket {
    core::array::from_fn(|i| if i < words * slots(words) { 0 } else { !0 })
}

/// The id of each slot, and then the verdict.
#[inline(always)]
pub fn ids_of(bucket: &Bucket, words: usize) -> &[u32] {
    &cast_ref::<_, [u32; 16]>(bucket)[15 - slots(words)..]
}

#[inline(always)]
pub fn occupied(bucket: &Bucket, words: usize) -> usize {
    ids_of(bucket, words)[..slots(words)].iter().filter(|&&id| id != ABSENT).count()
}

/// Writes each code's id, or [`ABSENT`].
#[inline]
pub fn find(buckets: &[Bucket], spread: &Spread, codes: Codes<'_>, ids: &mut [u32]) {
    for (row, id) in ids.iter_mut().enumerate() {
        *id = match codes.high {
            None => search::<1>(buckets, spread, codes.get(row)),
            Some(_) => search::<2>(buckets, spread, codes.get(row)),
        };
    }
}

/// Writes each code's id. Those that are absent get ids from `next` up, and their rows are listed in
/// `fresh`. Returns how many there were. The table must have room for them, and a slot more.
#[inline]
pub fn intern(
    buckets: &mut [Bucket],
    spread: &Spread,
    codes: Codes<'_>,
    ids: &mut [u32],
    (next, fresh): (u32, &mut [u32]),
) -> usize {
    let mut count = 0;
    for (row, id) in ids.iter_mut().enumerate() {
        let new = next + count as u32;
        let old = match codes.high {
            None => search_or_insert::<1>(buckets, spread, codes.get(row), new),
            Some(_) => search_or_insert::<2>(buckets, spread, codes.get(row), new),
        };
        *id = old;
        if old == ABSENT {
            (*id, fresh[count]) = (new, row as u32);
            count += 1;
        }
    }
    count
}

/// Adds codes that are known to be absent, under the ids that they have.
#[inline]
pub fn place(buckets: &mut [Bucket], spread: &Spread, codes: Codes<'_>, ids: &[u32]) {
    for (row, &id) in ids.iter().enumerate() {
        match codes.high {
            None => insert::<1>(buckets, spread, codes.get(row), id),
            Some(_) => insert::<2>(buckets, spread, codes.get(row), id),
        }
    }
}

/// Reads these bits of `filter`, modulo its size, which is a power of two, into a bitmap.
#[inline]
pub fn sift(filter: &[u64], bits: &[u64], out: &mut [u8]) {
    let is_set = |bit: u64| filter[(bit / 64) as usize & (filter.len() - 1)] >> (bit % 64) & 1;
    for (byte, bits) in out.iter_mut().zip(bits.chunks(8)) {
        *byte = bits.iter().rfold(0, |byte, &bit| 2 * byte + is_set(bit)) as u8;
    }
}

#[inline(always)]
fn search<const WORDS: usize>(buckets: &[Bucket], spread: &Spread, code: [u64; WORDS]) -> u32 {
    let (slots, mut at) = (slots(WORDS), spread.home(code, buckets.len()));
    loop {
        let bucket = &buckets[at];
        let matches = (0..slots).fold(1u32 << slots, |matches, slot| {
            let differs = (0..WORDS).fold(0, |bits, i| bits | bucket[i * slots + slot] ^ code[i]);
            matches | u32::from(differs == 0) << slot
        });
        let slot = matches.trailing_zeros() as usize;
        let id = ids_of(bucket, WORDS)[slot];
        if id != SPILT || slot < slots {
            return id;
        }
        at = after(at, buckets.len());
    }
}

/// Returns the id that the code had.
#[inline(always)]
fn search_or_insert<const WORDS: usize>(
    buckets: &mut [Bucket],
    spread: &Spread,
    code: [u64; WORDS],
    new: u32,
) -> u32 {
    let id = search(buckets, spread, code);
    if id == ABSENT {
        insert(buckets, spread, code, new);
    }
    id
}

#[inline(always)]
fn insert<const WORDS: usize>(
    buckets: &mut [Bucket],
    spread: &Spread,
    code: [u64; WORDS],
    id: u32,
) {
    let (slots, mut at) = (slots(WORDS), spread.home(code, buckets.len()));
    loop {
        let bucket = &mut buckets[at];
        let slot = occupied(bucket, WORDS);
        let cell = &mut cast_mut::<_, [u32; 16]>(bucket)[15 - slots + slot];
        if slot < slots {
            *cell = id;
            return (0..WORDS).for_each(|i| bucket[i * slots + slot] = code[i]);
        }
        *cell = SPILT;
        at = after(at, buckets.len());
    }
}

#[inline(always)]
fn after(at: usize, buckets: usize) -> usize {
    if at + 1 == buckets { 0 } else { at + 1 }
}
