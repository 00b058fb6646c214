//! What every suite of the benchmark shares. `docs/performance.md` gives the method.
//!
//! One program cannot hold a library built for three CPUs, so the `peers` program builds each suite
//! several times, and has these workers take turns. Each of them knows all the suite's rows, makes
//! the same data for a row, and enters the contenders that its build contains.

pub mod bandwidth;
pub mod outcome;
pub mod protocol;
pub mod row;
pub mod set;
pub mod worker;
