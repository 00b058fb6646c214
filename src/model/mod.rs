//! A language model's hot loops: products with its weights, attention and rotary embeddings.
//!
//! Its functions are `#[inline]` or generic, so that only a program which calls them compiles them.

mod attend;
mod matmul;
mod rope;
mod scratch;
mod weights;

pub use attend::Attention;
pub use scratch::Scratch;
pub use weights::Weights;

pub use crate::reference::model::format::Format;
pub use crate::reference::model::rope::Pairing;
