//! The keys of a block, as codes.
//!
//! Columns that fit in 128 bits lie side by side. A string takes all of that if it is alone, and else a
//! word. Wider keys are hashed to one word. A code is exact unless it has a hash or a null in it.

use super::batch::{Batch, Type, for_each_null};
use super::secrets::Secrets;
use super::words;
use crate::Source;
use crate::number::kind::Kind;
use crate::reference::keys::{BLOCK, Codes};

/// Room for a block's low words, and its high ones.
pub type Planes = [[u64; BLOCK]; 2];

pub const BLANK: Planes = [[0; BLOCK]; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nulls {
    /// A null is a value of its own.
    Grouped,
    /// The caller will not look at the code of a row that has one.
    Skipped,
}

#[derive(Clone, Copy)]
pub struct Coded<'a> {
    pub codes: Codes<'a>,
    /// Whether equal codes mean equal keys.
    pub is_exact: bool,
}

/// Where each column's bits start, in the first word that has room for them, if any has.
fn places<'a>(columns: &'a [Source<'_>]) -> impl Iterator<Item = Option<(usize, usize)>> + 'a {
    columns.iter().scan([0; 2], |used, column| {
        let bits = if let Type::Number(kind) = Type::of(column) { 8 * kind.size() } else { 64 };
        let word = used.iter().position(|used| used + bits <= 64);
        Some(word.map(|word| {
            used[word] += bits;
            (word, used[word] - bits)
        }))
    })
}

#[inline]
fn has_two_words(column: &Source<'_>) -> bool {
    matches!(Type::of(column), Type::Strings | Type::Number(Kind::I128))
}

/// How many words the columns fill, if two are enough.
#[inline]
fn packed_words(columns: &[Source<'_>]) -> Option<usize> {
    match columns {
        [column] if has_two_words(column) => Some(2),
        _ => places(columns).try_fold(1, |words, place| Some(words.max(place?.0 + 1))),
    }
}

/// Whether every key of these types has an exact code, unless it has a null.
#[inline]
pub fn are_always_exact(columns: &[Source<'_>]) -> bool {
    packed_words(columns).is_some() && columns.iter().all(|column| column.as_strings().is_none())
}

/// The codes lie in `planes`, or in the columns themselves.
#[inline]
pub fn encode<'a>(
    block: Batch<'a>,
    (secrets, nulls): (&Secrets, Nulls),
    planes: &'a mut Planes,
    spare: &mut Planes,
) -> Coded<'a> {
    let packed = packed_words(block.columns);
    let mut planes = planes.each_mut().map(|plane| &mut plane[..block.len]);
    let [low, high] = spare.each_mut().map(|plane| &mut plane[..block.len]);
    let (mut borrowed, mut is_exact) = ([None; 2], packed.is_some());
    if packed.is_none() {
        planes[0].fill(0);
    }

    for (number, (column, place)) in block.columns.iter().zip(places(block.columns)).enumerate() {
        let validity = if nulls == Nulls::Grouped { block.nulls(column) } else { None };
        let is_ready = matches!(column.kind, Kind::I64 | Kind::U64) && validity.is_none();
        let (word, shift) = packed.and(place).unwrap_or((0, 0));
        let mut read = |words: [&mut [u64]; 2]| {
            is_exact &= read_column(block, column, (secrets, validity), words);
        };
        if packed.is_none() {
            let words = if is_ready {
                block.values(column)
            } else {
                read([low, high]);
                &*low
            };
            chain(secrets, planes[0], words, has_two_words(column).then_some(high));
        } else if is_ready {
            borrowed[word] = Some(block.values(column));
        } else if block.columns.len() == 1 {
            read(planes.each_mut().map(|plane| &mut **plane));
        } else if shift == 0 {
            read([planes[word], high]);
            is_exact &=
                !has_two_words(column) || words::narrow_strings(secrets, planes[word], high);
        } else {
            read([low, high]);
            // A sum, since a negative neighbour has set the bits above it.
            let pairs = planes[word].iter_mut().zip(&*low);
            pairs.for_each(|(code, field)| *code = code.wrapping_add(field << shift));
        }
        if let Some(validity) = validity {
            let (plane, null) = (&mut *planes[word], secrets.null(number));
            for_each_null(validity, |row| plane[row] = plane[row].wrapping_add(null));
            is_exact = false;
        }
    }
    let [low, high] = planes;
    let high = (packed == Some(2)).then_some(borrowed[1].unwrap_or(high));
    Coded { codes: Codes { low: borrowed[0].unwrap_or(low), high }, is_exact }
}

/// Zeroes the words where `validity` is clear. Returns whether none is a hash.
#[inline]
fn read_column(
    block: Batch<'_>,
    column: &Source<'_>,
    (secrets, validity): (&Secrets, Option<crate::Mask<'_>>),
    [low, high]: [&mut [u64]; 2],
) -> bool {
    if let Some(strings) = column.as_strings() {
        return words::of_strings(
            block,
            (strings.storage, block.nulls(column)),
            secrets,
            [low, high],
        );
    } else if column.kind == Kind::I128 {
        words::of_i128s(block.values(column), [low, high]);
    } else {
        words::of_numbers(block, column, low);
    }
    if let Some(validity) = validity {
        for_each_null(validity, |row| [low[row], high[row]] = [0; 2]);
    }
    true
}

/// Mixes a column into the hashes of those before it.
#[inline]
fn chain(secrets: &Secrets, hashes: &mut [u64], low: &[u64], high: Option<&[u64]>) {
    let pairs = hashes.iter_mut().zip(low);
    match high {
        None => pairs.for_each(|(hash, low)| *hash = secrets.mix(*hash ^ low, 0)),
        Some(high) => {
            pairs.zip(high).for_each(|((hash, low), &high)| *hash = secrets.mix(*hash ^ low, high));
        }
    }
}

/// The codes of some rows.
#[inline]
pub fn select<'a>(codes: Codes<'a>, rows: &[u32], [low, high]: &'a mut Planes) -> Codes<'a> {
    if rows.len() == codes.len() {
        return codes;
    }
    let gather = |words: &[u64], out: &'a mut [u64; BLOCK]| {
        out.iter_mut().zip(rows).for_each(|(out, &row)| *out = words[row as usize]);
        &out[..rows.len()]
    };
    Codes { low: gather(codes.low, low), high: codes.high.map(|words| gather(words, high)) }
}
