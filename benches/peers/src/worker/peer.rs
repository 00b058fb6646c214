//! A peer's description, which decides the workers that run it and the sets that it faces.

use crate::protocol::{Entry, Role, Worker};
use crate::set::{Level, Set};

#[derive(Clone)]
pub struct Peer {
    entry: Entry,
    /// The one worker that runs it, if build flags make no difference to it.
    prebuilt_in: Option<Worker>,
}

impl Peer {
    /// Rust code. Each build of it faces the sets of its own level.
    pub fn new(name: &str) -> Self {
        let (name, sets) = (name.into(), Set::all().collect());
        let entry = Entry { name, role: Role::Peer, sets, allocates: false, weaker: None };
        Self { entry, prebuilt_in: None }
    }

    /// A library that comes compiled. It faces every set.
    pub fn prebuilt(name: &str) -> Self {
        Self { prebuilt_in: Some(Worker::Default), ..Self::new(name) }
    }

    /// The same, run where `OPENSSL_ia32cap` hides SHA-NI. It faces the sets without `+sha`.
    pub fn prebuilt_without_sha_ni(name: &str) -> Self {
        Self { prebuilt_in: Some(Worker::WithoutShaNi), ..Self::new(name) }.facing(|set| !set.sha)
    }

    /// A loop that only moves a row's bytes.
    pub fn bandwidth(name: &str) -> Self {
        let mut peer = Self::new(name);
        peer.entry.role = Role::Bandwidth;
        peer
    }

    /// Faces only some sets.
    pub fn facing(mut self, wanted: impl Fn(Set) -> bool) -> Self {
        self.entry.sets.retain(|&set| wanted(set));
        self
    }

    /// Has no way to write into the caller's buffer.
    pub fn allocating(mut self) -> Self {
        self.entry.allocates = true;
        self
    }

    /// Promises less than opmask does, so it is shown but sets no target.
    pub fn weaker(mut self, how: &str) -> Self {
        self.entry.weaker = Some(how.into());
        self
    }

    /// Its entries in one worker.
    pub(super) fn entries(&self, worker: Worker) -> Vec<Entry> {
        let entry = |role, wanted: &dyn Fn(Level) -> bool| {
            let sets = self.entry.sets.iter().copied().filter(|set| wanted(set.level)).collect();
            Entry { role, sets, ..self.entry.clone() }
        };
        let role = self.entry.role;
        let mut entries = match self.prebuilt_in {
            Some(home) => vec![entry(role, &|_| worker == home)],
            None => vec![entry(role, &|level| worker == Worker::facing(level))],
        };
        if (self.prebuilt_in, worker, role) == (None, Worker::Default, Role::Peer) {
            entries.push(entry(Role::DefaultBuild, &|level| level != Level::Portable));
        }
        entries.retain(|entry| !entry.sets.is_empty());
        entries
    }
}
