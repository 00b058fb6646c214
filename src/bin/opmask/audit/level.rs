//! Levels, and the options that give each function one.

use std::str::FromStr;
use std::sync::LazyLock;

use iced_x86::CpuidFeature::{self, *};
use wildmatch::WildMatch;

use super::features::{Features, LAHF_SAHF};

/// Levels by name, each with all that the one before it has.
type Ladder = LazyLock<[(&'static str, Features); 4]>;

/// The levels of the x86-64 psABI.
static STANDARD: Ladder = LazyLock::new(|| {
    ladder([
        ("x86-64", &[]),
        ("x86-64-v2", &[CMPXCHG16B, LAHF_SAHF, POPCNT, SSE4_2]),
        ("x86-64-v3", &[AVX2, BMI1, BMI2, F16C, FMA, LZCNT, MOVBE]),
        ("x86-64-v4", &[AVX512BW, AVX512CD, AVX512DQ, AVX512VL]),
    ])
});

/// The sets of our own kernels.
static OURS: Ladder = LazyLock::new(|| {
    ladder([
        ("portable", &[]),
        ("avx2", &[AVX2, BMI1, BMI2, F16C, FMA, LZCNT, POPCNT]),
        ("avx512", &[AVX512BW, AVX512CD, AVX512DQ, AVX512VL]),
        ("avx512icl", &[AVX512_BITALG, AVX512_VBMI, AVX512_VBMI2, AVX512_VNNI, AVX512_VPOPCNTDQ]),
    ])
});

fn ladder(steps: [(&'static str, &[CpuidFeature]); 4]) -> [(&'static str, Features); 4] {
    let mut so_far = Features::default();
    steps.map(|(name, more)| {
        so_far = so_far | Features::implied_by(more);
        (name, so_far)
    })
}

/// The lowest standard level that has any of `needs` that one can, and then the rest of them.
pub fn describe(needs: Features) -> String {
    let [.., (_, highest)] = *STANDARD;
    let beyond = needs - highest;
    let lowest = STANDARD.iter().find(|&&(_, level)| needs - level == beyond);
    let (name, _) = lowest.expect("the highest level will do");
    [vec![*name], beyond.names()].concat().join("+")
}

/// `NAME+FEATURE+FEATURE`, where a missing name is the baseline.
#[derive(Clone, Copy)]
pub struct Level(Features);

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Level, String> {
        let levels = || STANDARD.iter().chain(&*OURS);
        let mut parts = text.split('+').map(str::trim);
        let name = parts.next().unwrap_or_default().to_lowercase().replace('_', "-");
        let mut features = match levels().find(|(known, _)| *known == name) {
            Some(&(_, features)) => features,
            None if name.is_empty() && text.contains('+') => Features::default(),
            None => {
                let known = Vec::from_iter(levels().map(|&(name, _)| name)).join(", ");
                return Err(format!(
                    "unknown level `{name}`: expected one of {known}, then any `+feature`"
                ));
            }
        };
        for name in parts {
            let unknown =
                || format!("unknown feature `{name}`: expected one such as `sha` or `avx512vbmi`");
            features = features | Features::named(name).ok_or_else(unknown)?;
        }
        Ok(Level(features))
    }
}

/// `GLOB=LEVEL`
#[derive(Clone)]
pub struct Allowance(WildMatch, Level);

impl FromStr for Allowance {
    type Err = String;

    fn from_str(text: &str) -> Result<Allowance, String> {
        let (glob, level) =
            text.rsplit_once('=').ok_or("expected GLOB=LEVEL, such as '*_avx2=x86-64-v3'")?;
        Ok(Allowance(WildMatch::new(glob.trim()), level.parse()?))
    }
}

/// What each function may use.
#[derive(clap::Args)]
pub struct Policy {
    /// What every function may use: x86-64, x86-64-v2, x86-64-v3, x86-64-v4, portable, avx2, avx512
    /// or avx512icl, with any +feature [default: x86-64 with --allow, or else no limit]
    #[arg(long, value_name = "LEVEL")]
    max: Option<Level>,
    /// Raises the level for functions whose names match GLOB, which may have * and ?
    #[arg(long, value_name = "GLOB=LEVEL")]
    allow: Vec<Allowance>,
}

impl Policy {
    /// For a symbol with these `spellings`. `None` is no limit.
    pub fn limit(&self, spellings: &[String]) -> Option<Features> {
        if self.max.is_none() && self.allow.is_empty() {
            return None;
        }
        let matching =
            self.allow.iter().filter(|it| spellings.iter().any(|name| it.0.matches(name)));
        let levels = matching.map(|it| it.1).chain(self.max);
        Some(levels.fold(Features::default(), |all, Level(more)| all | more))
    }
}
