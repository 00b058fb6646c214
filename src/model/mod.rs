//! A language model's hot loops: products with its weights, attention and rotary embeddings.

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
