//! Bitmaps in Arrow's layout.

/// A borrowed bitmap that says which positions are live.
///
/// The layout is Arrow's: least significant bit first, starting at any bit. Bits outside the range
/// have no effect, and neither do the values under clear bits.
///
/// ```
/// use opmask::{Kernels, Mask};
///
/// let valid = Mask::new(&[0b1010], 1, 3); // positions 0 and 2
/// assert_eq!(Kernels::detect().sum(valid.over(&[1, 20, 300])), 301);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mask<'a> {
    // `offset + len` bits fit in `bytes`, and in a `usize`. The assembly's wrappers rely on it.
    bytes: &'a [u8],
    offset: usize,
    len: usize,
}

impl<'a> Mask<'a> {
    /// The `len` bits of `bytes` that start at bit `offset`.
    ///
    /// # Panics
    ///
    /// If they do not all lie within `bytes`.
    ///
    /// ```should_panic
    /// opmask::Mask::new(&[0xff], 4, 5);
    /// ```
    #[inline]
    #[track_caller]
    pub fn new(bytes: &'a [u8], offset: usize, len: usize) -> Self {
        #[cold]
        #[track_caller]
        fn too_long(bytes: usize, offset: usize, len: usize) -> ! {
            panic!("a mask of {len} bits at offset {offset} does not fit in {bytes} bytes")
        }

        if offset.checked_add(len).is_none_or(|end| end.div_ceil(8) > bytes.len()) {
            too_long(bytes.len(), offset, len);
        }
        Self { bytes, offset, len }
    }

    /// The bytes that the mask was made from.
    ///
    /// ```
    /// assert_eq!(opmask::Mask::new(&[1, 2], 9, 3).bytes(), [1, 2]);
    /// ```
    #[inline]
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The bit of [`bytes`](Self::bytes) at which the mask starts.
    ///
    /// ```
    /// assert_eq!(opmask::Mask::new(&[1, 2], 9, 3).offset(), 9);
    /// ```
    #[inline]
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The number of positions, live or not.
    ///
    /// ```
    /// assert_eq!(opmask::Mask::new(&[1, 2], 9, 3).len(), 3);
    /// ```
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no positions.
    ///
    /// ```
    /// assert!(opmask::Mask::new(&[], 0, 0).is_empty());
    /// ```
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `position` is live.
    ///
    /// # Panics
    ///
    /// If it is not below the mask's length.
    ///
    /// ```
    /// let mask = opmask::Mask::new(&[0b0100], 1, 3);
    /// assert!(mask.get(1) && !mask.get(2));
    /// ```
    #[inline]
    #[track_caller]
    pub fn get(self, position: usize) -> bool {
        let len = self.len;
        assert!(position < len, "position {position} is not in a mask of {len} bits");
        let bit = self.offset + position;
        self.bytes[bit / 8] >> (bit % 8) & 1 == 1
    }

    /// The `len` positions from `start`, over the same bytes.
    ///
    /// # Panics
    ///
    /// If they do not all lie within the mask.
    ///
    /// ```
    /// let part = opmask::Mask::new(&[0b0110_0000], 1, 7).slice(4, 2);
    /// assert_eq!((part.offset(), part.len()), (5, 2));
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn slice(self, start: usize, len: usize) -> Self {
        #[cold]
        #[track_caller]
        fn outside(start: usize, len: usize, whole: usize) -> ! {
            panic!("{len} positions from {start} are not all in a mask of {whole} bits")
        }

        if start > self.len || len > self.len - start {
            outside(start, len, self.len);
        }
        Self { offset: self.offset + start, len, ..self }
    }

    /// `Some(self)`. Reading the pointer as a reference first shows the compiler that it is not
    /// null, which is how `None` is stored; or else each masked call would keep its unmasked path.
    #[inline(always)]
    pub(crate) fn some(self) -> Option<Self> {
        Some(Self { bytes: self.bytes.split_at(0).1, ..self })
    }

    /// Up to `len` positions from `start`.
    #[inline(always)]
    pub(crate) fn clipped(self, start: usize, len: usize) -> Self {
        assert!(start <= self.len);
        Self { offset: self.offset + start, len: len.min(self.len - start), ..self }
    }

    /// The bytes that hold the mask's bits, and the bit of the first at which it starts.
    #[inline]
    pub(crate) fn trimmed(self) -> (&'a [u8], u32) {
        let end = self.offset + self.len;
        (&self.bytes[self.offset / 8..end.div_ceil(8)], (self.offset % 8) as u32)
    }

    /// The last 64 bits, the final position highest. Below a shorter mask's start they are noise.
    ///
    /// # Panics
    ///
    /// May, if the mask is empty.
    #[inline(always)]
    pub(crate) fn last_word(self) -> u64 {
        let (bytes, last_bit) = (self.bytes, self.offset + self.len - 1);
        if last_bit >= 64 {
            let [below, word @ ..] = *bytes[..=last_bit / 8]
                .last_chunk::<9>()
                .expect("eight bytes come before the last");
            let spare = !last_bit % 8;
            return u64::from_le_bytes(word) << spare | u64::from(below) << spare >> 8;
        }
        // A few bytes are loaded in overlapping pieces, which is shorter than a loop.
        let len = bytes.len();
        let word = if let Some(&word) = bytes.first_chunk() {
            u64::from_le_bytes(word)
        } else if let (Some(&low), Some(&high)) = (bytes.first_chunk(), bytes.last_chunk()) {
            let [low, high] = [low, high].map(|half| u64::from(u32::from_le_bytes(half)));
            low | high << (8 * len - 32)
        } else {
            let byte = |at: usize| u64::from(bytes[at]) << (8 * at);
            byte(0) | byte(len / 2) | byte(len - 1)
        };
        word << (63 - last_bit)
    }

    #[inline]
    pub(crate) fn first_set(self) -> Option<usize> {
        let (i, word) = self.words().enumerate().find(|&(_, word)| word != 0)?;
        Some(64 * i + word.trailing_zeros() as usize)
    }

    /// The bits, 64 at a time. The last word's spare bits are clear.
    #[inline(always)]
    pub(crate) fn words(self) -> impl Iterator<Item = u64> {
        (0..self.len.div_ceil(64)).map(move |i| self.word(i))
    }

    /// Those that have 64 positions, with no check or branch for each.
    #[inline(always)]
    pub(crate) fn whole_words(self) -> impl Iterator<Item = u64> {
        let (bytes, shift, len) =
            (&self.bytes[self.offset / 8..], self.offset % 8, self.len / 64 * 8);
        // The words from a byte later supply the top bits. Where the two overlap, they agree.
        let (later, up) = if shift > 0 && len > 0 { (1, 8 - shift) } else { (0, 0) };
        let pairs = words_of(&bytes[..len]).zip(words_of(&bytes[later..][..len]));
        pairs.map(move |(low, high)| low >> shift | high << up)
    }

    /// The same as [`word`](Self::word), and quicker, if all 64 positions are in the mask.
    #[inline(always)]
    pub(crate) fn whole_word(self, index: usize) -> u64 {
        let (bytes, shift) = (&self.bytes[self.offset / 8 + 8 * index..], self.offset % 8);
        let low = u64::from_le_bytes(bytemuck::pod_read_unaligned(&bytes[..8]));
        if shift == 0 { low } else { low >> shift | u64::from(bytes[8]) << (64 - shift) }
    }

    /// Positions from `64 * index`, which must be in the mask. Bits past its end are clear.
    #[inline(always)]
    pub(crate) fn word(self, index: usize) -> u64 {
        let len = (self.len - 64 * index).min(64);
        Self { offset: self.offset + 64 * index, len, ..self }.last_word() >> (64 - len)
    }
}

/// Each whole eight bytes, as a word of bits.
#[inline(always)]
pub(crate) fn words_of(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.chunks_exact(8).map(|word| u64::from_le_bytes(bytemuck::pod_read_unaligned(word)))
}

/// The numbers of the bits that are set.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = core::num::NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(lowest as usize)
    })
}
