//! What a [watched](Set::is_watched) set tells the checker.
//!
//! Every build tests for such a set in the same way, so `cli` changes no hot path. Without that
//! feature there is none, and nothing is kept.

use super::set::Set;

#[cfg(feature = "cli")]
std::thread_local! {
    static REACHED: core::cell::RefCell<std::collections::BTreeSet<&'static str>> =
        const { core::cell::RefCell::new(std::collections::BTreeSet::new()) };
}

impl Set {
    /// Notes that a call took this way through its scheduling.
    #[inline(always)]
    pub fn note(self, path: &'static str) {
        if self.is_watched() {
            record(path);
        }
    }
}

#[cold]
#[inline(never)]
#[cfg_attr(not(feature = "cli"), expect(unused_variables))]
pub(super) fn record(name: &'static str) {
    #[cfg(feature = "cli")]
    REACHED.with_borrow_mut(|reached| reached.insert(name));
}

/// The routines and the paths that this thread's watched sets have reached since the last call.
#[cfg(feature = "cli")]
pub fn take_reached() -> std::collections::BTreeSet<&'static str> {
    REACHED.take()
}
