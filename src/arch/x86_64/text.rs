//! asm/x86_64/text.

use core::mem::MaybeUninit;
use core::ptr;

use super::tiered::{Tiered, tiered};
use crate::arch::levels::Level;
use crate::arch::set::Set;
use crate::arch::text::{MOST_MARKS, Probe, TextRoutines};
use crate::mask::ones;
use crate::reference::text::ViewTest;

/// `(words, views, tiles, keys, count, bits)`
type Views = Tiered<(*mut u64, *const u128, usize, *const u128, usize, u64)>;

/// How many positions the searches take at a time.
const BLOCK: usize = 64;

#[repr(C)]
struct Row {
    text: *const u8,
    left: usize,
}

impl TextRoutines for Set {
    #[inline(always)]
    fn narrow_views(self, words: &mut [u64], views: &[u128], test: ViewTest<'_>) -> Option<()> {
        let key;
        let (routine, keys, bits): (&Views, _, _) = match test {
            ViewTest::Equal(keys) => (const { &tiered!("matches_whole_equal") }, keys, 0),
            ViewTest::HeadEqual(keys) => (const { &tiered!("matches_head_equal") }, keys, 0),
            ViewTest::PrefixEqual(bits, prefix) => {
                key = [u128::from(prefix) << 32];
                (const { &tiered!("matches_field_equal") }, &key[..], u64::from(bits) << 32)
            }
            ViewTest::Longer(len) => {
                key = [len.into()];
                (const { &tiered!("matches_field_above") }, &key[..], u32::MAX.into())
            }
            ViewTest::PrefixBelow(prefix) => {
                key = [prefix.into()];
                (const { &tiered!("matches_prefix_below") }, &key[..], 0)
            }
        };
        if !self.runs(Level::Avx2) || words.is_empty() || keys.is_empty() {
            return None;
        }
        assert!(views.len() / 64 == words.len());
        let args =
            (words.as_mut_ptr(), views.as_ptr(), words.len(), keys.as_ptr(), keys.len(), bits);
        // SAFETY: the set runs it, there is a tile and a key, and each word has its 64 views.
        unsafe { routine.call(self, args) };
        Some(())
    }

    #[inline(always)]
    fn list_marks(self, list: &mut [u32; MOST_MARKS], text: &[u8], probe: &Probe) -> Option<usize> {
        let positions = text.len().saturating_sub(probe.needle_len - 1);
        if !self.runs(Level::Avx2) || !(BLOCK..=u32::MAX as usize).contains(&positions) {
            return None;
        }
        let args =
            (list.as_mut_ptr(), text[probe.first..].as_ptr(), positions, ptr::from_ref(probe));
        // SAFETY: the set runs it, the list has the room, and the needle fits at each position.
        Some(unsafe { const { &tiered!("matches_list_marks") }.call(self, args) } as usize)
    }

    #[inline(always)]
    fn confirm_marks<'a>(
        self,
        rows: u64,
        probe: &Probe,
        row: impl Fn(usize) -> (usize, &'a [u8]),
        confirm: impl Fn(usize, Option<usize>) -> bool,
    ) -> Option<u64> {
        if !self.runs(Level::Avx2) {
            return None;
        }
        let (mut listed, mut numbers) = ([const { MaybeUninit::uninit() }; 64], [0; 64]);
        let (mut count, mut confirmed, overhang) = (0, 0, probe.needle_len - 1);
        for number in ones(rows) {
            let (len, text) = row(number);
            let left = len.saturating_sub(overhang);
            if left < text.len().saturating_sub(BLOCK + overhang) {
                listed[count % 64]
                    .write(Row { text: text.as_ptr().wrapping_add(probe.first), left });
                numbers[count % 64] = number as u8;
                count += 1;
            } else {
                confirmed |= u64::from(confirm(number, None)) << number;
            }
        }
        if count == 0 {
            return Some(confirmed);
        }
        let args = (listed.as_mut_ptr(), count, ptr::from_ref(probe));
        // SAFETY: the set runs it, and that many rows are written. The needle fits in the slice of each
        // at all its positions, and at a block more.
        let marked = unsafe { const { &tiered!("matches_first_marks") }.call(self, args) };
        for nth in ones(marked) {
            // SAFETY: only rows that were written are marked.
            let (number, Row { left, .. }) =
                (numbers[nth].into(), unsafe { listed[nth].assume_init_ref() });
            let first = (row(number).0 - overhang).wrapping_add(*left);
            confirmed |= u64::from(confirm(number, Some(first))) << number;
        }
        Some(confirmed)
    }
}
