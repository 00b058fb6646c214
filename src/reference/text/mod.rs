//! What patterns mean, and the tests that settle a string from its view.

pub mod like;

use super::blocks::pack;

/// A test of Arrow's view, read as a little-endian number. Its head is its low half: the length, then
/// the prefix.
#[derive(Clone, Copy)]
pub enum ViewTest<'a> {
    /// It is one of these.
    Equal(&'a [u128]),
    /// Its head is that of one of these.
    HeadEqual(&'a [u128]),
    /// These bits of its prefix are those.
    PrefixEqual(u32, u32),
    /// Its length is more than this.
    Longer(u32),
    /// Its prefix, read as big-endian, is less than this.
    PrefixBelow(u32),
}

/// Clears the bit of each view that fails.
#[inline]
pub fn narrow_views(words: &mut [u64], views: &[u128], test: ViewTest<'_>) {
    #[inline(always)]
    fn passed(views: &[u128], passes: impl Fn(u128) -> bool) -> u64 {
        match views.first_chunk::<64>() {
            Some(tile) => pack(|i| passes(u128::from_le(tile[i]))),
            None => pack(|i| views.get(i).is_some_and(|&view| passes(u128::from_le(view)))),
        }
    }

    for (word, views) in words.iter_mut().zip(views.chunks(64)) {
        *word &= match test {
            ViewTest::Equal(keys) => {
                keys.iter().fold(0, |any, &key| any | passed(views, |view| view == key))
            }
            ViewTest::HeadEqual(keys) => keys
                .iter()
                .fold(0, |any, &key| any | passed(views, |view| view as u64 == key as u64)),
            ViewTest::PrefixEqual(bits, prefix) => {
                passed(views, |view| (view >> 32) as u32 & bits == prefix)
            }
            ViewTest::Longer(len) => passed(views, |view| view as u32 > len),
            ViewTest::PrefixBelow(bound) => {
                passed(views, |view| ((view >> 32) as u32).swap_bytes() < bound)
            }
        };
    }
}
