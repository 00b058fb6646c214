//! SHA-1: padding, streaming and lane scheduling. The compression itself is in `arch` and
//! `reference`.

mod batch;
mod block;
mod groups;
mod input;
mod job;
mod message;
mod plan;
#[cfg(feature = "digest")]
mod rust_crypto;
mod single;
mod stream;

pub use stream::Sha1;

use crate::Kernels;
use input::Update;
use single::hash;

/// # SHA-1
///
/// **SHA-1 is broken for signatures.** Anyone can afford to make two messages with the same digest,
/// and these functions do not detect such collisions. Use them where a format demands SHA-1. A git
/// implementation that takes objects from strangers needs the `sha1dc` crate, which does.
impl Kernels {
    /// The SHA-1 digest of `message`. For one that arrives in parts, use [`Sha1`].
    ///
    /// SHA-1 is broken for signatures, and collisions are not detected.
    ///
    /// ```
    /// let digest = opmask::Kernels::detect().sha1("abc");
    /// assert_eq!(digest[..4], [0xa9, 0x99, 0x3e, 0x36]);
    /// ```
    #[inline]
    #[must_use]
    pub fn sha1(self, message: impl AsRef<[u8]>) -> [u8; 20] {
        hash(self, message.as_ref())
    }

    /// Sets `digests[i]` to the SHA-1 digest of `messages[i]`, hashing several at once.
    ///
    /// There may be any number of messages, of any lengths. The more there are in one call, the
    /// fuller the vector lanes stay.
    ///
    /// # Panics
    ///
    /// If there is not exactly one digest for each message. Nothing has been written then.
    ///
    /// ```
    /// let k = opmask::Kernels::detect();
    /// let mut digests = [[0; 20]; 3];
    /// k.sha1_many(&mut digests, &["one", "", "three"]);
    /// assert_eq!(digests, [k.sha1("one"), k.sha1(""), k.sha1("three")]);
    /// ```
    #[track_caller]
    pub fn sha1_many<D, M>(self, digests: &mut D, messages: &[M])
    where
        D: AsMut<[[u8; 20]]> + ?Sized,
        M: AsRef<[u8]>,
    {
        let digests = digests.as_mut();
        check_counts("sha1_many", (digests.len(), "digests"), (messages.len(), "messages"));
        input::run(self, digests.iter_mut().zip(messages.iter().map(M::as_ref)));
    }

    /// Sets `digests[i]` to the SHA-1 digest of the parts of `messages[i]`, as if they were joined,
    /// hashing several messages at once. A message may have any number of parts, of any lengths.
    ///
    /// # Panics
    ///
    /// If there is not exactly one digest for each message. Nothing has been written then.
    ///
    /// ```
    /// let k = opmask::Kernels::detect();
    /// let blobs: [[&[u8]; 2]; 2] = [[b"blob 0\0", b""], [b"blob 3\0", b"abc"]];
    /// let mut ids = [[0; 20]; 2];
    /// k.sha1_many_parts(&mut ids, &blobs);
    /// assert_eq!(ids, [k.sha1("blob 0\0"), k.sha1("blob 3\0abc")]);
    /// ```
    #[track_caller]
    pub fn sha1_many_parts<'a, D, M>(self, digests: &mut D, messages: &[M])
    where
        D: AsMut<[[u8; 20]]> + ?Sized,
        M: AsRef<[&'a [u8]]>,
    {
        let digests = digests.as_mut();
        check_counts("sha1_many_parts", (digests.len(), "digests"), (messages.len(), "messages"));
        input::run(
            self,
            digests.iter_mut().zip(messages.iter().map(|parts| -> &[&[u8]] { parts.as_ref() })),
        );
    }

    /// Sets `digests` to the SHA-1 digests of `data.chunks(chunk_len)`, hashing several at once.
    ///
    /// The last chunk may be short, and empty data has no chunks.
    ///
    /// # Panics
    ///
    /// If `chunk_len` is zero, or there are not exactly `data.len().div_ceil(chunk_len)` digests.
    /// Nothing has been written then.
    ///
    /// ```
    /// let k = opmask::Kernels::detect();
    /// let mut digests = [[0; 20]; 2];
    /// k.sha1_chunks(&mut digests, b"abcde", 3);
    /// assert_eq!(digests, [k.sha1(b"abc"), k.sha1(b"de")]);
    /// ```
    #[track_caller]
    pub fn sha1_chunks<D>(self, digests: &mut D, data: impl AsRef<[u8]>, chunk_len: usize)
    where
        D: AsMut<[[u8; 20]]> + ?Sized,
    {
        let (digests, data) = (digests.as_mut(), data.as_ref());
        assert!(chunk_len != 0, "sha1_chunks: the chunk size is zero");
        let chunks = data.len().div_ceil(chunk_len);
        check_counts("sha1_chunks", (digests.len(), "digests"), (chunks, "chunks"));
        input::run(self, digests.iter_mut().zip(data.chunks(chunk_len)));
    }

    /// Appends `parts[i]` to `streams[i]`, as [`Sha1::update`] does, hashing several at once.
    ///
    /// This call uses `self`, whichever kernels each stream was built with.
    ///
    /// # Panics
    ///
    /// If there is not exactly one part for each stream. No stream has changed then.
    ///
    /// ```
    /// use opmask::{Kernels, Sha1};
    ///
    /// let k = Kernels::detect();
    /// let mut streams = [Sha1::new(), Sha1::new()];
    /// k.sha1_update_many(&mut streams, &["a", "xy"]);
    /// k.sha1_update_many(&mut streams, &["bc", "z"]);
    /// assert_eq!(streams.map(Sha1::finalize), [k.sha1("abc"), k.sha1("xyz")]);
    /// ```
    #[track_caller]
    pub fn sha1_update_many<S, M>(self, streams: &mut S, parts: &[M])
    where
        S: AsMut<[Sha1]> + ?Sized,
        M: AsRef<[u8]>,
    {
        let streams = streams.as_mut();
        check_counts("sha1_update_many", (streams.len(), "streams"), (parts.len(), "parts"));
        self.sha1_update_each(streams.iter_mut().zip(parts));
    }

    /// Appends each part to the stream that it is paired with, hashing several at once. Unlike
    /// those of [`sha1_update_many`](Self::sha1_update_many), the streams may live anywhere.
    ///
    /// If the iterator panics, the streams that it has given so far may hold wrong states.
    ///
    /// ```
    /// use opmask::{Kernels, Sha1};
    ///
    /// struct Download {
    ///     hash: Sha1,
    ///     received: Vec<u8>,
    /// }
    ///
    /// let k = Kernels::detect();
    /// let mut downloads = ["abc", "xyz"].map(|s| Download { hash: Sha1::new(), received: s.into() });
    /// k.sha1_update_each(downloads.iter_mut().map(|each| (&mut each.hash, &each.received)));
    /// assert_eq!(downloads.map(|each| each.hash.finalize()), [k.sha1("abc"), k.sha1("xyz")]);
    /// ```
    pub fn sha1_update_each<'a, M>(self, pairs: impl IntoIterator<Item = (&'a mut Sha1, &'a M)>)
    where
        M: AsRef<[u8]> + ?Sized + 'a,
    {
        input::run(self, pairs.into_iter().map(|(stream, part)| Update(stream, part.as_ref())));
    }
}

#[inline]
#[track_caller]
fn check_counts(
    method: &str,
    (outputs, of_outputs): (usize, &str),
    (inputs, of_inputs): (usize, &str),
) {
    assert!(outputs == inputs, "{method}: {outputs} {of_outputs} for {inputs} {of_inputs}");
}
