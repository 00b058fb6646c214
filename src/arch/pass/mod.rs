//! Passes: the operations, programs of them that have been checked, and what runs those.

pub mod casts;
mod interpreter;
mod machine;
pub mod math;
pub mod op;
pub mod ops;
mod port;
mod program;
mod step;

#[cfg(not(all(asm_kernels, target_arch = "x86_64")))]
#[path = "no_stages.rs"]
mod stages;
#[cfg(all(asm_kernels, target_arch = "x86_64"))]
#[path = "../x86_64/stages.rs"]
mod stages;

pub use machine::Machine;
pub use port::{Lines, Memory, Port};
pub use program::{Instruction, Program};
pub use step::PlaceId;
