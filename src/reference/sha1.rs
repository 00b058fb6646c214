//! The SHA-1 compression function.
