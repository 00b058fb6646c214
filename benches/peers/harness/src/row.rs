//! A row of the report: one piece of work, the sets that do it, and what they must achieve.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::set::{Level, Set};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// The rows that share a line of the results page.
    pub family: String,
    /// Words that the command line filters by. With `size`, it is unique.
    pub name: String,
    pub size: Size,
    pub sets: Vec<Set>,
    pub targets: Vec<(Set, Target)>,
    pub headline: Option<Headline>,
}

impl Row {
    /// A row for every level but `portable`, without a target.
    pub fn new(family: &str, name: impl Into<String>, size: Size) -> Self {
        let (family, name) = (family.into(), name.into());
        Self { family, name, size, sets: vec![], targets: vec![], headline: None }
            .sets(|set| set.level != Level::Portable && !set.sha)
    }

    /// Runs on these sets instead, where the CPU has them.
    pub fn sets(self, wanted: impl Fn(Set) -> bool) -> Self {
        Self { sets: Set::all().filter(|&set| wanted(set)).collect(), ..self }
    }

    /// Adds a target for every set.
    pub fn target(self, target: Target) -> Self {
        self.target_for(|_| true, target)
    }

    /// Adds a target for some sets.
    pub fn target_for(mut self, wanted: impl Fn(Set) -> bool, target: Target) -> Self {
        self.targets.extend(Set::all().filter(|&set| wanted(set)).map(|set| (set, target.clone())));
        self
    }

    /// Puts the row in the README's table and in `--quick`.
    pub fn headline(self, label: &str) -> Self {
        Self { headline: Some(Headline { label: label.into(), is_real_job: false }), ..self }
    }

    /// The same, and in the chart.
    pub fn real_job(self, label: &str) -> Self {
        Self { headline: Some(Headline { label: label.into(), is_real_job: true }), ..self }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Headline {
    /// Plain text that says what the work is, and how much.
    pub label: String,
    pub is_real_job: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Size {
    Elements(usize),
    /// The report gives these rows' speeds in GB/s.
    Bytes(usize),
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Elements(n) => n.to_string(),
            Self::Bytes(n) if n.is_multiple_of(1 << 20) => format!("{}MiB", n >> 20),
            Self::Bytes(n) if n.is_multiple_of(1 << 10) => format!("{}KiB", n >> 10),
            Self::Bytes(n) => format!("{n}B"),
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Target {
    /// At least this many times the speed of a rival.
    Times(f64, Rival),
    /// At most this many nanoseconds more than a rival.
    NanosOver(f64, Rival),
}

impl Target {
    pub fn rival(&self) -> &Rival {
        let (Self::Times(_, rival) | Self::NanosOver(_, rival)) = self;
        rival
    }
}

/// The fastest of some group of contenders. No group has the peers with a weaker result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rival {
    /// All the peers that face the set.
    Fastest,
    /// The libraries among them. Where no library does the job, the target lapses.
    Library,
    /// The tuned loops among them. Likewise.
    Loop,
    /// Those among them whose names start with this.
    Named(String),
    /// The peers from a default build.
    DefaultBuild,
    /// The loops that only move the row's bytes.
    Bandwidth,
    /// The same set on a slightly different input, element for element.
    Neighbour,
}

impl Rival {
    pub fn named(prefix: &str) -> Self {
        Self::Named(prefix.into())
    }
}
