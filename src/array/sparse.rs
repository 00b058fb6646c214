//! Columns with so few live values that visiting those beats any pass over them all.

use crate::Mask;
use crate::operand::{Column, Live};

/// A masked column, visited in a way that suits about one live value in 64.
///
/// A loop over each word's set bits would be mispredicted at nearly every word. So this lists their
/// positions with few branches, and then goes through the list.
#[derive(Clone, Copy)]
pub struct Sparse<'a, T> {
    pub values: &'a [T],
    pub mask: Mask<'a>,
}

impl<'a, T> Sparse<'a, T> {
    #[inline(always)]
    pub fn of(Column { values, mask }: Column<'a, T>) -> Self {
        Self { values, mask: mask.expect("only a mask is sparse") }
    }
}

impl<T: Copy> Live<T> for Sparse<'_, T> {
    #[inline(always)]
    fn as_column(&self) -> Column<'_, T> {
        Column { values: self.values, mask: self.mask.some() }
    }

    #[inline(always)]
    fn for_each_live(self, mut visit: impl FnMut(usize, T)) {
        for_each_set(self.mask, |position| visit(position, self.values[position]));
    }
}

/// Calls `visit` with the position of each set bit, first to last.
#[inline(always)]
pub fn for_each_set(mask: Mask<'_>, mut visit: impl FnMut(usize)) {
    let (bytes, shift) = mask.trimmed();
    let (mut next_byte, mut bits) = (0, [0; LISTED]);
    while next_byte < bytes.len() {
        for bit in list_set_bits(bytes, &mut next_byte, &mut bits) {
            let position = bit.wrapping_sub(shift as usize);
            if position < mask.len() {
                visit(position);
            }
        }
    }
}

const LISTED: usize = 128;

/// Lists set bits from `next_byte` on, a word at a time, while another word is sure to fit.
fn list_set_bits<'a>(
    bytes: &[u8],
    next_byte: &mut usize,
    list: &'a mut [usize; LISTED],
) -> &'a [usize] {
    let (mut count, mut start) = (0, *next_byte);
    while count < LISTED - 64 && start < bytes.len() {
        let mut word = match bytes[start..].first_chunk() {
            Some(&eight) => u64::from_le_bytes(eight),
            None => bytes[start..].iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        loop {
            // An entry for a bit that is not there is not counted, and the next overwrites it.
            for _ in 0..2 {
                list[count % LISTED] = 8 * start + word.trailing_zeros() as usize;
                count += usize::from(word != 0);
                word &= word.wrapping_sub(1);
            }
            if word == 0 {
                break;
            }
        }
        start += 8;
    }
    *next_byte = start;
    &list[..count]
}
