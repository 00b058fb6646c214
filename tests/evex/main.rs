//! The encoder against other assemblers, real code, and hostile text; and the audit built on it.

#![cfg(feature = "cli")]

mod att;
mod audit;
mod command_line;
mod every_form;
mod fuzz;
mod nasm;
mod own_assembly;
mod refusals;
mod spellings;
mod support;
mod system_libraries;
mod tables;
mod typed;
