//! Strings and patterns.

#![cfg(feature = "alloc")]

mod columns;
mod layouts;
