//! One column of a block, as a word or two for each row. Equal values get equal words on every CPU.

use bytemuck::Pod;

use super::batch::{Batch, for_each_null};
use super::secrets::Secrets;
use crate::number::kind::Kind;
use crate::strings::{Offset, Offsets, Storage, Views};
use crate::{Mask, Source};

/// The bits that stand for a value. Of a float, the zeros have one pattern, and so have the NaNs.
#[inline(always)]
pub fn canonical(kind: Kind, bits: u64) -> u64 {
    let infinity = match kind {
        Kind::F16 => 0x7c00,
        Kind::Bf16 => 0x7f80,
        Kind::F32 => f32::INFINITY.to_bits().into(),
        Kind::F64 => f64::INFINITY.to_bits(),
        _ => return bits,
    };
    match bits & (kind.sign_bit() as u64 - 1) {
        0 => 0,
        magnitude if magnitude > infinity => infinity + 1,
        _ => bits,
    }
}

/// Numbers of up to 64 bits. Signs are extended, so that a narrow range round zero stays narrow.
#[inline]
pub fn of_numbers(block: Batch<'_>, column: &Source<'_>, words: &mut [u64]) {
    fn widen<T: Pod + Into<i128>>(values: &[T], words: &mut [u64]) {
        words.iter_mut().zip(values).for_each(|(word, &value)| *word = value.into() as u64);
    }

    match column.kind {
        Kind::I8 => widen::<i8>(block.values(column), words),
        Kind::I16 => widen::<i16>(block.values(column), words),
        Kind::I32 => widen::<i32>(block.values(column), words),
        kind if kind.size() == 1 => widen::<u8>(block.values(column), words),
        kind if kind.size() == 2 => widen::<u16>(block.values(column), words),
        kind if kind.size() == 4 => widen::<u32>(block.values(column), words),
        _ => words.copy_from_slice(block.values(column)),
    }
    if column.kind.is_float() {
        words.iter_mut().for_each(|word| *word = canonical(column.kind, *word));
    }
}

#[inline]
pub fn of_i128s(values: &[u128], [low, high]: [&mut [u64]; 2]) {
    for ((low, high), &value) in low.iter_mut().zip(high).zip(values) {
        [*low, *high] = halves(value);
    }
}

/// A string of up to 12 bytes becomes its Arrow view, and a longer one its length and its hash. A null
/// is empty. Returns whether there was no hash.
#[inline]
pub fn of_strings(
    block: Batch<'_>,
    (storage, nulls): (Storage<'_>, Option<Mask<'_>>),
    secrets: &Secrets,
    [low, high]: [&mut [u64]; 2],
) -> bool {
    match storage {
        Storage::Narrow(offsets) => of_offsets(offsets, block.start, secrets, [low, high]),
        Storage::Wide(offsets) => of_offsets(offsets, block.start, secrets, [low, high]),
        Storage::Views(Views { views, .. }) => {
            for ((low, high), &view) in low.iter_mut().zip(&mut *high).zip(&views[block.start..]) {
                [*low, *high] = halves(u128::from_le(view));
            }
        }
    }
    if let Some(nulls) = nulls {
        for_each_null(nulls, |row| [low[row], high[row]] = [0; 2]);
    }
    let are_short = are_at_most(Views::INLINE as u32, low);
    // Only now that the nulls are empty may a view be followed.
    if let (Storage::Views(views), false) = (storage, are_short) {
        for (row, (low, high)) in (block.start..).zip(low.iter_mut().zip(high)) {
            if *low as u32 > Views::INLINE as u32 {
                [*low, *high] = of_long(secrets, views.row(row));
            }
        }
    }
    are_short
}

#[inline(always)]
fn of_long(secrets: &Secrets, text: &[u8]) -> [u64; 2] {
    [u32::try_from(text.len()).unwrap_or(u32::MAX).into(), secrets.text(text)]
}

/// Makes one word of a string's two, which above 7 bytes is a hash. Returns whether there was none.
#[inline]
pub fn narrow_strings(secrets: &Secrets, low: &mut [u64], high: &[u64]) -> bool {
    let packed = |low: u64, high: u64| high << 40 | low >> 24 | low & 7;
    let (are_short, pairs) = (are_at_most(7, low), low.iter_mut().zip(high));
    if are_short {
        pairs.for_each(|(low, &high)| *low = packed(*low, high));
    } else {
        for (low, &high) in pairs {
            *low = [packed(*low, high), secrets.mix(*low, high)][usize::from(*low as u32 > 7)];
        }
    }
    are_short
}

/// Of a row that is not null.
#[inline(always)]
pub fn text_of(storage: Storage<'_>, row: usize) -> &[u8] {
    match storage {
        Storage::Narrow(offsets) => offsets.row(row),
        Storage::Wide(offsets) => offsets.row(row),
        Storage::Views(views) => views.row(row),
    }
}

/// Whether each length, which is the low half of its word, is. A borrow shows in the top bit, so the
/// loop needs no comparison that SSE2 lacks.
#[inline]
fn are_at_most(most: u32, low: &[u64]) -> bool {
    let spare = |&word: &u64| u64::from(most).wrapping_sub((word as u32).into());
    low.iter().map(spare).fold(0, |any, spare| any | spare) >> 63 == 0
}

#[inline(never)]
fn of_offsets<O: Offset>(
    column: Offsets<'_, O>,
    start: usize,
    secrets: &Secrets,
    [low, high]: [&mut [u64]; 2],
) {
    /// For each length, the bytes of a view that hold its text.
    static TEXT: [u128; Views::INLINE + 1] = {
        let (mut masks, mut len) = ([0; Views::INLINE + 1], 0);
        while len <= Views::INLINE {
            masks[len] = ((1 << (8 * len)) - 1) << 32;
            len += 1;
        }
        masks
    };

    for ((low, high), ends) in low.iter_mut().zip(high).zip(column.offsets[start..].windows(2)) {
        let [from, to] = [ends[0], ends[1]].map(|offset| offset.into() as usize);
        let len = to.wrapping_sub(from);
        [*low, *high] = if let Some(text) = TEXT.get(len) {
            // One load from four bytes earlier puts the text where a view has it.
            let bytes = match column.text.get(from.wrapping_sub(4)..).and_then(<[u8]>::first_chunk)
            {
                Some(&bytes) => bytes,
                None => near_an_end(&column.text[from..]),
            };
            halves(u128::from_le_bytes(bytes) & text | len as u128)
        } else {
            of_long(secrets, &column.text[from..to])
        };
    }
}

#[cold]
fn near_an_end(text: &[u8]) -> [u8; 16] {
    let (mut bytes, len) = ([0; 16], text.len().min(Views::INLINE));
    bytes[4..][..len].copy_from_slice(&text[..len]);
    bytes
}

#[inline(always)]
fn halves(value: u128) -> [u64; 2] {
    [value as u64, (value >> 64) as u64]
}
