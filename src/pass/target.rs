//! [`Target`]: where a run puts a result.

use alloc::vec::Vec;
use core::{fmt, slice};

use bytemuck::Pod;

use super::element::Element;
use crate::Mask;
use crate::arch::pass::Growing;
use crate::number::kind::{Kind, bits_of, element_of, fill_with_bits};

/// One of the things that a [`Runner`](crate::Runner) writes. It borrows its memory.
///
/// | output | takes |
/// | --- | --- |
/// | `write` | a [`slice`](Self::slice) with an element for each row, or a [`vec`](Self::vec) to add them to |
/// | `update`, `*_by`, `*_along` | a slice |
/// | `filter`, `positions` | a vec |
/// | `write_bits` | [`bits`](Self::bits) |
/// | `sum`, `min`, `max`; `count` | a [`total`](Self::total); a [`count`](Self::count). Or a slice of one element |
///
/// Any but that of `update` may have validity, in Arrow's layout and from bit 0. That of a group or of a
/// cell along an axis says whether it has had a row.
///
/// ```
/// use opmask::{Kernels, Mask, Source, Target};
///
/// let plan = Kernels::detect().plan();
/// plan.write(0, plan.nullable::<i32>(0) + 1);
/// let (mut values, mut validity) = (Vec::<i32>::new(), Vec::new());
/// let source = Source::column(Mask::new(&[0b10], 0, 2).over(&[5, 6]));
/// plan.build()?.runner().run(2, &[source], &mut [Target::nullable_vec(&mut values, &mut validity)])?;
/// assert_eq!((values, validity), (vec![0, 7], vec![0b10]));
/// # Ok::<(), opmask::Error>(())
/// ```
pub struct Target<'a> {
    kind: Kind,
    pub(super) values: Values<'a>,
    validity: Validity<'a>,
    /// As the run starts.
    len: usize,
    /// Whether a total starts from what it holds.
    carries_on: bool,
}

pub enum Values<'a> {
    Slice(&'a mut [u8]),
    Vec(&'a mut (dyn Growing + 'static)),
    Bits(&'a mut [u8]),
    Total(&'a mut (dyn Total + 'static)),
}

enum Validity<'a> {
    None,
    Slice(&'a mut [u8]),
    Vec(&'a mut Vec<u8>),
}

/// Which of [`Values`].
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Slice,
    Vec,
    Bits,
    Total,
}

impl Holder {
    pub const fn name(self) -> &'static str {
        ["a slice", "a Vec", "a bitmap", "a total"][self as usize]
    }
}

/// An `Option` of any element, by its bits.
pub trait Total: Send {
    fn get(&self) -> Option<u128>;
    fn set(&mut self, bits: Option<u128>);
}

impl<T: Element> Total for Option<T> {
    fn get(&self) -> Option<u128> {
        self.map(T::raw_bits)
    }

    fn set(&mut self, bits: Option<u128>) {
        *self = bits.map(element_of);
    }
}

impl<'a> Target<'a> {
    /// Elements to overwrite, update or combine with.
    #[inline]
    pub fn slice<T: Element>(values: &'a mut (impl AsMut<[T]> + ?Sized)) -> Self {
        Self::elements(T::KIND, values.as_mut())
    }

    /// The same, with at least a bit of validity for each.
    #[inline]
    pub fn nullable_slice<T: Element>(
        values: &'a mut (impl AsMut<[T]> + ?Sized),
        validity: &'a mut (impl AsMut<[u8]> + ?Sized),
    ) -> Self {
        Self { validity: Validity::Slice(validity.as_mut()), ..Self::slice(values) }
    }

    /// A `Vec` to add to. Its new room is never zeroed first.
    #[inline]
    pub fn vec<T: Element>(values: &'a mut Vec<T>) -> Self {
        Self::new(T::KIND, values.len(), Values::Vec(values))
    }

    /// The same, with validity that grows beside it, and so has just the bytes that its elements take.
    #[inline]
    pub fn nullable_vec<T: Element>(values: &'a mut Vec<T>, validity: &'a mut Vec<u8>) -> Self {
        Self { validity: Validity::Vec(validity), ..Self::vec(values) }
    }

    /// At least a bit for each row. The rest of the last byte is cleared, and further bytes are left alone.
    #[inline]
    pub fn bits(bytes: &'a mut (impl AsMut<[u8]> + ?Sized)) -> Self {
        Self::new(Kind::Bool, 0, Values::Bits(bytes.as_mut()))
    }

    /// The same, with validity to tell a null from false.
    #[inline]
    pub fn nullable_bits(
        bytes: &'a mut (impl AsMut<[u8]> + ?Sized),
        validity: &'a mut (impl AsMut<[u8]> + ?Sized),
    ) -> Self {
        Self { validity: Validity::Slice(validity.as_mut()), ..Self::bits(bytes) }
    }

    /// A sum or an extreme that carries on from run to run. It stays `None` until it has had a row.
    #[inline]
    pub fn total<T: Element>(total: &'a mut Option<T>) -> Self {
        Self::new(T::KIND, 1, Values::Total(total))
    }

    /// A count that carries on from run to run.
    #[inline]
    pub fn count(count: &'a mut u64) -> Self {
        Self::slice(slice::from_mut(count))
    }

    #[inline]
    fn new(kind: Kind, len: usize, values: Values<'a>) -> Self {
        Self { kind, values, validity: Validity::None, len, carries_on: true }
    }

    #[inline]
    pub(super) fn elements<T: Pod>(kind: Kind, values: &'a mut [T]) -> Self {
        Self::new(kind, values.len(), Values::Slice(bytemuck::cast_slice_mut(values)))
    }

    /// A pass's total, which is zero if it has no rows.
    #[inline]
    pub(super) fn overwritten<T: Pod>(kind: Kind, total: &'a mut T) -> Self {
        Self::elements(kind, slice::from_mut(total)).afresh()
    }

    #[inline]
    pub(super) fn afresh(self) -> Self {
        Self { carries_on: false, ..self }
    }
}

/// What a run does with it, once it has been checked.
impl Target<'_> {
    #[inline]
    pub(super) fn kind(&self) -> Kind {
        self.kind
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn holder(&self) -> Holder {
        match self.values {
            Values::Slice(_) => Holder::Slice,
            Values::Vec(_) => Holder::Vec,
            Values::Bits(_) => Holder::Bits,
            Values::Total(_) => Holder::Total,
        }
    }

    /// Notes its length as a run starts, and returns that. A bitmap counts only the run's rows.
    #[inline(always)]
    pub(super) fn begin(&mut self, rows: usize) -> usize {
        match &self.values {
            Values::Vec(vec) => self.len = vec.len(),
            Values::Bits(bytes) => self.len = rows.min(bytes.len().saturating_mul(8)),
            _ => {}
        }
        self.len
    }

    /// Takes from a `Vec` what the run added.
    pub(super) fn truncate(&mut self) {
        if let Values::Vec(vec) = &mut self.values {
            vec.truncate(self.len);
            self.set_validity(self.len, 0, None);
        }
    }

    #[inline(always)]
    pub(super) fn validity_bytes(&self) -> Option<usize> {
        match &self.validity {
            Validity::None => None,
            Validity::Slice(bytes) => Some(bytes.len()),
            Validity::Vec(bytes) => Some(bytes.len()),
        }
    }

    /// Its bytes, if it is a slice of `len` such elements without validity.
    #[inline(always)]
    pub(super) fn plain_slice(&mut self, kind: Kind, len: usize) -> Option<&mut [u8]> {
        match (&mut self.values, &self.validity) {
            (Values::Slice(bytes), Validity::None) if (self.kind, self.len) == (kind, len) => {
                Some(bytes)
            }
            _ => None,
        }
    }

    /// A slice's elements, and its validity.
    #[inline]
    pub(super) fn cells<T: Pod>(&mut self) -> (&mut [T], Option<&mut [u8]>) {
        let Values::Slice(bytes) = &mut self.values else { unreachable!("it was checked") };
        let validity = match &mut self.validity {
            Validity::Slice(bytes) => Some(&mut **bytes),
            _ => None,
        };
        (bytemuck::cast_slice_mut(bytes), validity)
    }

    #[inline]
    pub(super) fn growing(&mut self) -> &mut dyn Growing {
        let Values::Vec(vec) = &mut self.values else { unreachable!("it was checked") };
        *vec
    }

    /// The element that the run's first row goes to.
    #[inline]
    pub(super) fn first_row(&self) -> usize {
        if self.holder() == Holder::Vec { self.len } else { 0 }
    }

    /// The bits of the total or the group that it holds, unless that is null.
    pub(super) fn get(&self, cell: usize) -> Option<u128> {
        let is_valid = match &self.validity {
            Validity::Slice(bytes) => bytes[cell / 8] >> (cell % 8) & 1 == 1,
            _ => self.carries_on,
        };
        match &self.values {
            _ if !is_valid => None,
            Values::Total(total) => total.get(),
            Values::Slice(bytes) => {
                Some(bits_of(&bytes[cell * self.kind.size()..][..self.kind.size()]))
            }
            _ => unreachable!("it was checked"),
        }
    }

    /// A null is written as zero.
    pub(super) fn set(&mut self, cell: usize, bits: Option<u128>) {
        if let Values::Total(total) = &mut self.values {
            return total.set(bits);
        }
        let (len, (bytes, validity)) = (self.len, self.cells::<u8>());
        // A pass counts in a `usize`, which may be narrower than the kind.
        let size = if len == 1 { bytes.len() } else { bytes.len() / len };
        fill_with_bits(&mut bytes[cell * size..][..size], size, bits.unwrap_or(0));
        if let Some(validity) = validity {
            validity[cell / 8] &= !(1 << (cell % 8));
            validity[cell / 8] |= u8::from(bits.is_some()) << (cell % 8);
        }
    }

    /// Makes any validity end with `len` bits from `at`, which without a mask are all set.
    pub(super) fn set_validity(&mut self, at: usize, len: usize, mask: Option<Mask<'_>>) {
        let end = (at + len).div_ceil(8);
        let bytes = match &mut self.validity {
            Validity::None => return,
            Validity::Slice(bytes) => &mut bytes[at / 8..end],
            Validity::Vec(bytes) => {
                bytes.resize(end, 0);
                &mut bytes[at / 8..]
            }
        };
        let shift = at % 8;
        let mut pending = u128::from(bytes.first().map_or(0, |byte| byte & !(!0 << shift)));
        for (nth, out) in bytes.chunks_mut(8).enumerate() {
            let word = match (len.saturating_sub(64 * nth), mask) {
                (0, _) => 0,
                (_, Some(mask)) => mask.word(nth),
                (left, None) => !0 >> 64usize.saturating_sub(left),
            };
            pending |= u128::from(word) << shift;
            match out.first_chunk_mut() {
                Some(whole) => *whole = (pending as u64).to_le_bytes(),
                None => out.copy_from_slice(&pending.to_le_bytes()[..out.len()]),
            }
            pending >>= 64;
        }
    }
}

impl fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Target({} of {})", self.holder().name(), self.kind.name())
    }
}
