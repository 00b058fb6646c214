//! LIKE, as the tests that a row must pass: its prefix, its suffix, its substrings, and only then the
//! whole pattern, if that says more.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::column::Column;
use super::literal::Literal;
use super::needle::Needle;
use crate::arch::Set;
use crate::reference::text::ViewTest;
use crate::reference::text::like::{Like, leading_bytes};

/// After this many substrings, too few rows are left for another search to pay.
const MOST_NEEDLES: usize = 2;

pub struct Sieves {
    prefix: Literal,
    suffix: Literal,
    needles: Vec<Needle>,
    whole: Option<Like>,
}

impl Sieves {
    #[inline]
    pub fn new(like: Like) -> Self {
        let last = like.last.as_ref().unwrap_or(&like.first);
        let prefix = Vec::from_iter(leading_bytes(&like.first));
        let mut suffix = Vec::from_iter(leading_bytes(last.iter().rev()));
        suffix.reverse();
        let mut anchors = Vec::from_iter(like.middle.iter().map(|piece| &piece.anchor));
        anchors.retain(|anchor| !anchor.needle().is_empty());
        anchors.sort_by_key(|anchor| Reverse(anchor.needle().len()));
        let needles = anchors.into_iter().take(MOST_NEEDLES).map(Needle::new).collect();

        let is_settled = like.last.is_some()
            && match &*like.middle {
                [] => (prefix.len(), suffix.len()) == (like.first.len(), last.len()),
                [only] => {
                    [&like.first, &only.before, &only.after, last].iter().all(|t| t.is_empty())
                }
                _ => false,
            };
        let [prefix, suffix] = [prefix, suffix].map(|bytes| Literal::new(&bytes));
        Self { prefix, suffix, needles, whole: (!is_settled).then_some(like) }
    }

    #[inline(always)]
    pub fn narrow<'a>(&self, set: Set, column: impl Column<'a>, words: &mut [u64]) {
        let Self { prefix, suffix, .. } = self;
        if let Some(&last) = prefix.bytes.last() {
            let screen = column.screen(set, words);
            if let Some(screen) = screen {
                screen.narrow(words, ViewTest::PrefixEqual(prefix.bits as u32, prefix.head as u32));
            }
            // A view has four bytes of any string, and its padding can pass only for zeros.
            if screen.is_none() || prefix.len() > 4 || last == 0 {
                let len = prefix.len();
                prefix.narrow(column, words, |row| (row, row.len >= len));
            }
        }
        if suffix.len() > 0 {
            let (len, both) = (suffix.len(), prefix.len() + suffix.len());
            suffix.narrow(column, words, |row| {
                (row.skip(row.len.saturating_sub(len)), row.len >= both)
            });
        }
        self.needles.iter().for_each(|needle| needle.narrow(set, column, words));
        if let Some(whole) = &self.whole {
            column.retain(words, |row| whole.matches(row.bytes()));
        }
    }
}
