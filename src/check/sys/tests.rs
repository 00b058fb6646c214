//! Deliberately broken routines, which the checker must catch.
