//! Plans: the operations, programs of them that have been checked, and what runs those.

pub mod calls;
pub mod casts;
mod halves;
mod interpreter;
mod listing;
mod machine;
pub mod math;
mod memory;
pub mod op;
pub mod ops;
mod place;
mod program;
mod run;
mod threaded;

#[cfg(not(all(asm_kernels, target_arch = "x86_64")))]
#[path = "no_stages.rs"]
mod stages;
#[cfg(all(asm_kernels, target_arch = "x86_64"))]
#[path = "../x86_64/stages.rs"]
mod stages;

pub use machine::Machine;
pub use memory::{Growing, Lines, append_to};
pub use place::{Place, PlaceId, Role};
pub use program::{Instruction, Program, Word};
pub use run::Stop;
