//! A peer's description, which decides the workers that run it and the sets that it faces.

use crate::protocol::{Entry, Role, Worker};
use crate::set::Set;

#[derive(Clone)]
pub struct Peer {
    entry: Entry,
    /// The one worker that runs it, if build flags make no difference to it.
    prebuilt_in: Option<Worker>,
}

impl Peer {
    /// Each build of it faces the sets of its own level.
    fn new(name: &str, role: Role) -> Self {
        let (name, sets) = (name.into(), Set::all().collect());
        Self { entry: Entry { name, role, sets }, prebuilt_in: None }
    }

    /// A crate that somebody else published.
    pub fn library(name: &str) -> Self {
        Self::new(name, Role::Library)
    }

    /// A loop of our own, written for the one job.
    pub fn tuned(name: &str) -> Self {
        Self::new(name, Role::Loop)
    }

    /// A library that comes compiled. It faces every set.
    pub fn prebuilt(name: &str) -> Self {
        Self { prebuilt_in: Some(Worker::Default), ..Self::library(name) }
    }

    /// The same, run where SHA-NI is hidden. It faces the sets without `+sha`.
    pub fn prebuilt_without_sha_ni(name: &str) -> Self {
        Self { prebuilt_in: Some(Worker::WithoutShaNi), ..Self::library(name) }
            .facing(|set| !set.sha)
    }

    /// A loop that only moves a row's bytes.
    pub fn bandwidth(name: &str) -> Self {
        Self::new(name, Role::Bandwidth)
    }

    /// Faces only some sets.
    pub fn facing(mut self, wanted: impl Fn(Set) -> bool) -> Self {
        self.entry.sets.retain(|&set| wanted(set));
        self
    }

    /// Its entry, if this worker runs it.
    pub(super) fn entry(mut self, worker: Worker) -> Option<Entry> {
        self.entry
            .sets
            .retain(|set| worker == self.prebuilt_in.unwrap_or(Worker::facing(set.level)));
        (!self.entry.sets.is_empty()).then_some(self.entry)
    }
}
