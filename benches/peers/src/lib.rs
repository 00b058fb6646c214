//! Times opmask beside other libraries. `docs/performance.md` gives the command and the method.
//!
//! One program cannot hold a library built for three CPUs, so the `peers` program builds the
//! `worker` program several times and has the workers take turns. Each of them knows every row,
//! makes the same data for it, and enters the contenders that its build contains.

pub mod outcome;
pub mod protocol;
pub mod row;
pub mod set;

#[cfg(feature = "worker")]
mod arrays;
#[cfg(feature = "worker")]
mod bandwidth;
#[cfg(feature = "worker")]
mod encoder;
#[cfg(feature = "worker")]
mod sha1;
#[cfg(feature = "worker")]
pub mod worker;

/// Every row, in the order of the report.
#[cfg(feature = "worker")]
pub fn rows() -> worker::Rows {
    let mut rows = worker::Rows::default();
    bandwidth::add_rows(&mut rows);
    arrays::add_rows(&mut rows);
    sha1::add_rows(&mut rows);
    encoder::add_rows(&mut rows);
    rows
}
