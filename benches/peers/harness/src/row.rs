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
    pub targets: Vec<Target>,
    /// What a results page calls it, if it is one of the few that `--quick` runs.
    pub headline: Option<String>,
    /// The feature of a peer that takes minutes to build, and so waits for a row that faces it.
    pub needs: Option<String>,
    pub differs_on_ice_lake: bool,
}

impl Row {
    /// A row for every level but `portable`, without a target.
    pub fn new(family: &str, name: impl Into<String>, size: Size) -> Self {
        let (family, name, sets, targets) = (family.into(), name.into(), vec![], vec![]);
        Self {
            family,
            name,
            size,
            sets,
            targets,
            headline: None,
            needs: None,
            differs_on_ice_lake: false,
        }
        .sets(|set| set.level != Level::Portable && !set.sha)
    }

    /// Runs on these sets instead, where the CPU has them.
    pub fn sets(self, wanted: impl Fn(Set) -> bool) -> Self {
        Self { sets: Set::all().filter(|&set| wanted(set)).collect(), ..self }
    }

    /// Asks the sets that it has so far for this many times a rival's speed.
    pub fn target(self, times: f64, rival: Rival) -> Self {
        self.target_for(|_| true, times, rival)
    }

    /// The same, for some of them.
    pub fn target_for(mut self, wanted: impl Fn(Set) -> bool, times: f64, rival: Rival) -> Self {
        let sets = self.sets.iter().filter(|&&set| wanted(set));
        self.targets.extend(sets.map(|&set| Target { set, times, rival: rival.clone() }));
        self
    }

    pub fn headline(self, label: &str) -> Self {
        self.headline_if(true, label)
    }

    pub fn headline_if(self, is_one: bool, label: &str) -> Self {
        Self { headline: is_one.then(|| label.into()), ..self }
    }

    pub fn needs(self, feature: &str) -> Self {
        Self { needs: Some(feature.into()), ..self }
    }

    /// Says that `avx512icl` has a routine of its own for it, so that `avx512` is worth timing too.
    pub fn differs_on_ice_lake(self) -> Self {
        Self { differs_on_ice_lake: true, ..self }
    }

    /// Keeps the sets that a CPU runs, less one that would only repeat another's time.
    pub fn on(mut self, available: &[Set]) -> Self {
        let repeats = |set: Set| {
            let better = Set { level: Level::Avx512Icl, ..set };
            set.level == Level::Avx512 && available.contains(&better) && !self.differs_on_ice_lake
        };
        self.sets.retain(|&set| available.contains(&set) && !repeats(set));
        self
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
pub struct Target {
    pub set: Set,
    pub times: f64,
    pub rival: Rival,
}

/// The fastest of some group of contenders.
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

#[test]
fn avx512_is_timed_where_nothing_else_runs_its_routine() {
    let sets = |row: Row, best| {
        let available = Vec::from_iter(Set::all().filter(|set| set.level <= best));
        Vec::from_iter(row.on(&available).sets.iter().map(Set::to_string))
    };
    let row = || Row::new("", "", Size::Elements(1));
    assert_eq!(sets(row(), Level::Avx512), ["avx2", "avx512"]);
    assert_eq!(sets(row(), Level::Avx512Icl), ["avx2", "avx512icl"]);
    assert_eq!(
        sets(row().differs_on_ice_lake(), Level::Avx512Icl),
        ["avx2", "avx512", "avx512icl"]
    );
}
