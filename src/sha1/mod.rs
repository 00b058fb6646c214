//! SHA-1: padding, streaming and lane scheduling.

/// A SHA-1 stream.
pub struct Sha1;
