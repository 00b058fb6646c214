//! The encoder against other assemblers, real code, and hostile text.

#![cfg(feature = "cli")]

mod command_line;
mod every_form;
mod fuzz;
mod own_assembly;
mod refusals;
mod spellings;
mod support;
mod system_libraries;
mod tables;
mod typed;
