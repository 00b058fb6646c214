//! A Llama-style decoder, all of whose arithmetic is opmask's.

mod gguf;
mod model;
mod session;

pub use gguf::Gguf;
pub use model::Model;
pub use session::Session;
