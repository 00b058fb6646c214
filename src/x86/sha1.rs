//! SHA-1 compression.
