//! A row of the report: one piece of work, the sets that do it, and what they must achieve.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::set::{Level, Set};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// The heading that the row appears under.
    pub section: String,
    /// Words that the command line filters by. With `size`, it is unique.
    pub name: String,
    pub size: Size,
    pub sets: Vec<Set>,
    pub targets: Vec<(Set, Target)>,
    pub in_chart: bool,
}

impl Row {
    /// A row for `avx2` and `avx512`, without a target.
    pub fn new(section: &str, name: impl Into<String>, size: Size) -> Self {
        let (section, name) = (section.into(), name.into());
        Self { section, name, size, sets: vec![], targets: vec![], in_chart: false }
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

    /// Gives the row a bar in the chart.
    pub fn charted(self) -> Self {
        Self { in_chart: true, ..self }
    }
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

/// The fastest of some group of contenders.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Rival {
    /// The peers that face the set, except those with a weaker result.
    Fastest,
    /// The same peers from a default build.
    DefaultBuild,
    /// Those of `Fastest` whose names start with this.
    Named(String),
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
