//! [`Sha1`]: one message that arrives in parts.

use core::{fmt, slice};

use super::block::{self, BLOCK_LEN, Block, INITIAL_STATE, State};
use super::single::{compress, finish};
use crate::Kernels;

/// The SHA-1 of a message that arrives in parts.
///
/// **SHA-1 is broken for signatures.** Anyone can afford to make two messages with the same digest,
/// and this type does not detect such collisions. Use it where a format demands SHA-1. A git
/// implementation that takes objects from strangers needs the `sha1dc` crate, which does.
///
/// With the `std` feature it is an `io::Write`. With `digest` it has RustCrypto's traits, so that
/// `Hmac<Sha1>` works; `oid` and `zeroize` add what they do to the `sha1` crate.
/// [`Kernels::sha1_update_each`] advances many streams at once.
///
/// ```
/// use opmask::{Kernels, Sha1};
///
/// let mut stream = Sha1::new();
/// stream.update("a");
/// stream.update("bc");
/// assert_eq!(stream.finalize(), Kernels::detect().sha1("abc"));
/// ```
#[derive(Clone)]
pub struct Sha1 {
    pub(super) state: State,
    /// Starts with the `len % BLOCK_LEN` bytes that are not yet in `state`.
    pub(super) buffer: Block,
    pub(super) len: u64,
    kernels: Kernels,
}

impl Sha1 {
    /// An empty stream that uses [`Kernels::detect`].
    ///
    /// ```
    /// assert_eq!(opmask::Sha1::new().finalize()[..4], [0xda, 0x39, 0xa3, 0xee]);
    /// ```
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        Self::with_kernels(Kernels::detect())
    }

    /// An empty stream that uses `kernels`.
    ///
    /// ```
    /// use opmask::{Kernels, Sha1};
    ///
    /// assert_eq!(Sha1::with_kernels(Kernels::REFERENCE).finalize(), Sha1::new().finalize());
    /// ```
    #[inline]
    #[must_use]
    pub const fn with_kernels(kernels: Kernels) -> Self {
        Self { state: INITIAL_STATE, buffer: [0; BLOCK_LEN], len: 0, kernels }
    }

    /// Appends `part` to the message. Where the parts divide has no effect on the digest.
    ///
    /// ```
    /// let mut stream = opmask::Sha1::new();
    /// (0..1000).for_each(|_| stream.update([b'a'; 1000]));
    /// assert_eq!(stream.finalize()[..4], [0x34, 0xaa, 0x97, 0x3c]);
    /// ```
    #[inline]
    pub fn update(&mut self, part: impl AsRef<[u8]>) {
        self.update_with(self.kernels, part.as_ref());
    }

    /// The digest of all the parts. To carry on afterwards, finalize a clone.
    ///
    /// ```
    /// let mut stream = opmask::Sha1::new();
    /// stream.update("ab");
    /// let so_far = stream.clone().finalize();
    /// stream.update("c");
    /// assert_eq!((so_far[0], stream.finalize()[0]), (0xda, 0xa9));
    /// ```
    #[inline]
    #[must_use]
    pub fn finalize(self) -> [u8; 20] {
        // Field by field: a copy of the whole would stall on the kernel's last stores.
        let (buffered, buffer) = (self.buffered(), self.buffer);
        finish(self.kernels, self.state, &[], &buffer[..buffered], self.len)
    }

    #[cfg(feature = "digest")]
    pub(super) fn restart(&mut self) {
        *self = Self::with_kernels(self.kernels);
    }

    pub(super) fn update_with(&mut self, kernels: Kernels, part: &[u8]) {
        let body =
            self.absorb(part, |state, block| compress(kernels, state, slice::from_ref(block)));
        compress(kernels, &mut self.state, body);
    }

    /// Counts `part`, and buffers its ends. The caller must compress the block that it may
    /// complete, which goes to `on_completed`, and then the blocks returned.
    #[inline]
    pub(super) fn absorb<'a>(
        &mut self,
        mut part: &'a [u8],
        on_completed: impl FnOnce(&mut State, &Block),
    ) -> &'a [Block] {
        let buffered = self.buffered();
        self.len = self.len.wrapping_add(part.len() as u64);
        if buffered > 0 {
            let room = &mut self.buffer[buffered..];
            let Some((head, rest)) = part.split_at_checked(room.len()) else {
                room[..part.len()].copy_from_slice(part);
                return &[];
            };
            room.copy_from_slice(head);
            on_completed(&mut self.state, &self.buffer);
            part = rest;
        }
        let (body, tail) = block::split(part);
        block::copy(&mut self.buffer, tail);
        body
    }

    pub(super) fn buffered(&self) -> usize {
        (self.len % BLOCK_LEN as u64) as usize
    }
}

/// The same as [`Sha1::new`].
impl Default for Sha1 {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

/// Shows nothing of the message, which may be a key.
impl fmt::Debug for Sha1 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sha1").field("kernels", &self.kernels).finish_non_exhaustive()
    }
}

/// Every write takes all its bytes, and none fails.
///
/// ```
/// let mut stream = opmask::Sha1::new();
/// std::io::copy(&mut &b"abc"[..], &mut stream)?;
/// assert_eq!(stream.finalize()[..4], [0xa9, 0x99, 0x3e, 0x36]);
/// # Ok::<(), std::io::Error>(())
/// ```
#[cfg(feature = "std")]
impl std::io::Write for Sha1 {
    #[inline]
    fn write(&mut self, part: &[u8]) -> std::io::Result<usize> {
        self.update(part);
        Ok(part.len())
    }

    #[inline]
    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
