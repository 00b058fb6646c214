//! opmask's kernel sets, for the programs that do not link it.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    Portable,
    Avx2,
    Avx512,
    Avx512Icl,
}

/// Displays as the `opmask::Kernels` that it stands for does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Set {
    pub level: Level,
    pub sha: bool,
}

impl Set {
    pub const PORTABLE: Self = Self { level: Level::Portable, sha: false };

    pub fn all() -> impl Iterator<Item = Self> {
        [Level::Portable, Level::Avx2, Level::Avx512, Level::Avx512Icl]
            .into_iter()
            .flat_map(|level| [false, true].map(|sha| Self { level, sha }))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|set| set.to_string() == name)
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.level {
            Level::Portable => "portable",
            Level::Avx2 => "avx2",
            Level::Avx512 => "avx512",
            Level::Avx512Icl => "avx512icl",
        };
        f.pad(&format!("{level}{}", if self.sha { "+sha" } else { "" }))
    }
}
