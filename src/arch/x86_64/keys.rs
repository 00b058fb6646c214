//! The hash table's routines. Their contracts are in asm/x86_64/keys/table.inc and avx2/keys_sift.S.

use core::mem::MaybeUninit;
use core::ptr;

use super::tiered::{Tiered, tiered};
use crate::arch::keys::KeyRoutines;
use crate::arch::levels::Level;
use crate::arch::routine::{Routine, routine};
use crate::arch::set::Set;
use crate::reference::keys::{BLOCK, Bucket, Codes, Spread};

/// How many rows ahead a bucket is asked for: enough to cover a trip to memory.
const AHEAD: usize = 32;

/// `(len, low, high, ids, job, homes)`, for codes of one word and of two.
type Routines = [Tiered<(usize, *const u64, *const u64, *mut u32, *const Job, *mut u64)>; 2];

const FIND: Routines = [tiered!("keys_find_1"), tiered!("keys_find_2")];
const INTERN: Routines = [tiered!("keys_intern_1"), tiered!("keys_intern_2")];

#[repr(C)]
struct Job {
    buckets: *const Bucket,
    count: usize,
    spread: Spread,
    ahead: usize,
    fresh: *mut u32,
    next: u32,
}

impl Job {
    /// Without a list, which only `keys_intern` needs.
    fn new(set: Set, buckets: *const [Bucket], spread: &Spread) -> Option<Self> {
        let count = buckets.len();
        assert!((1..=u32::MAX as usize).contains(&count));
        let is_far = count * size_of::<Bucket>() > set.tuning().prefetching_bytes;
        set.runs(Level::Avx2).then_some(Self {
            buckets: buckets.cast(),
            count,
            spread: *spread,
            ahead: if is_far { AHEAD } else { 0 },
            fresh: ptr::null_mut(),
            next: 0,
        })
    }

    /// # Safety
    ///
    /// It must have been made for `set`, and its pointers must allow all that `routines` do.
    unsafe fn run(&self, set: Set, routines: &Routines, codes: Codes<'_>, ids: &mut [u32]) -> u64 {
        let (len, low, high) = (ids.len(), codes.low, codes.high.unwrap_or(codes.low));
        assert!(len <= BLOCK && low.len() == len && high.len() == len);
        let mut homes = MaybeUninit::<[u64; BLOCK + 8]>::uninit();
        let (ids, homes) = (ids.as_mut_ptr(), homes.as_mut_ptr().cast());
        let args = (len, low.as_ptr(), high.as_ptr(), ids, ptr::from_ref(self), homes);
        // SAFETY: `new` has checked the level and the count, and the lengths are checked above. The
        // caller promises the rest.
        unsafe { routines[usize::from(codes.high.is_some())].call(set, args) }
    }
}

impl KeyRoutines for Set {
    fn sift(self, filter: &[u64], bits: &[u64], out: &mut [u8]) -> Option<()> {
        /// `(len, bits, out, filter, order)`
        const SIFT: Routine<(usize, *const u64, *mut u8, *const u64, u32)> =
            routine!("keys_sift_avx2");

        assert!(filter.len().is_power_of_two() && bits.len() == 8 * out.len());
        let args =
            (out.len(), bits.as_ptr(), out.as_mut_ptr(), filter.as_ptr(), filter.len().ilog2());
        (self.runs(Level::Avx2) && !out.is_empty()).then(|| {
            // SAFETY: the level and the lengths are checked above.
            unsafe { SIFT.call(self, args) };
        })
    }

    fn find_codes(
        self,
        buckets: &[Bucket],
        spread: &Spread,
        codes: Codes<'_>,
        ids: &mut [u32],
    ) -> Option<()> {
        // SAFETY: it only reads the buckets.
        unsafe { Job::new(self, buckets, spread)?.run(self, &FIND, codes, ids) };
        Some(())
    }

    fn intern_codes(
        self,
        buckets: &mut [Bucket],
        spread: &Spread,
        codes: Codes<'_>,
        ids: &mut [u32],
        (next, fresh): (u32, &mut [u32]),
    ) -> Option<usize> {
        let (buckets, fresh) = (ptr::from_mut(buckets), fresh[..ids.len()].as_mut_ptr());
        let job = Job { fresh, next, ..Job::new(self, buckets, spread)? };
        // SAFETY: the buckets may be written, and the list has room for every row.
        Some(unsafe { job.run(self, &INTERN, codes, ids) } as usize)
    }
}
