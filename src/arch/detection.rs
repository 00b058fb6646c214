//! The choice of a set, from the CPU's features and `OPMASK_DISABLE`.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::levels::LEVELS;
use super::native;
use super::set::Set;

#[cfg(feature = "std")]
pub const DISABLE_VARIABLE: &str = "OPMASK_DISABLE";

const IS_APPLE: bool = cfg!(target_vendor = "apple");

/// The fastest set that this CPU runs. The first call asks the CPU, and later ones are a load.
#[inline]
pub fn best() -> Set {
    const UNKNOWN: u8 = u8::MAX;
    // Threads that race here each store a set that the CPU runs, so no lock is needed.
    static BEST: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[cold]
    fn first_use() -> Set {
        #[cfg(feature = "std")]
        let (level, has_sha) = {
            let list = std::env::var_os(DISABLE_VARIABLE).unwrap_or_default();
            choose(&is_usable, &list.to_string_lossy())
        };
        #[cfg(not(feature = "std"))]
        let (level, has_sha) = choose(&is_usable, "");
        #[cfg(asm_kernels)]
        native::tuning().adopt();
        // SAFETY: the CPU has every feature that the choice needs.
        let best = unsafe { Set::new(level, has_sha) };
        BEST.store(best.to_bits(), Relaxed);
        best
    }

    match BEST.load(Relaxed) {
        UNKNOWN => first_use(),
        // SAFETY: `first_use` stored them.
        bits => unsafe { Set::from_bits(bits) },
    }
}

/// Whether a feature is usable here, with all that are needed with it.
fn is_usable(feature: &str) -> bool {
    os_keeps(feature, IS_APPLE) && native::has_group_of(feature)
}

/// Each feature that some routine needs, and whether it is usable here.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn features() -> impl Iterator<Item = (&'static str, bool)> {
    native::FEATURES.iter().map(|(name, has)| (*name, os_keeps(name, IS_APPLE) && has()))
}

/// macOS reports AVX-512 only to a thread that has used it, so the choice would depend on who asked
/// first. And before 12.2, a signal can corrupt the mask registers.
fn os_keeps(feature: &str, is_apple: bool) -> bool {
    !(is_apple && feature.starts_with("avx512"))
}

/// The names in a value of `OPMASK_DISABLE`.
pub fn names_in(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty())
}

/// The highest level whose needs are met, with all below it, and whether those of `+sha` are.
fn choose(has: &dyn Fn(&str) -> bool, disabled: &str) -> (usize, bool) {
    let is_allowed = |name: &str, needs: &[&str]| {
        !names_in(disabled).any(|disabled| disabled.eq_ignore_ascii_case(name))
            && needs.iter().all(|feature| has(feature))
    };
    let level = LEVELS[1..].iter().take_while(|row| is_allowed(row.names[0], row.needs)).count();
    (level, native::SHA_NEEDS.is_some_and(|needs| is_allowed("sha", needs)))
}

#[cfg(all(test, asm_kernels, target_arch = "x86_64"))]
mod tests {
    use std::vec::Vec;

    use super::*;

    fn made_up(missing: &str, disabled: &str) -> Set {
        let (level, has_sha) = choose(&|feature| feature != missing, disabled);
        // SAFETY: these tests only read its name.
        unsafe { Set::new(level, has_sha) }
    }

    #[test]
    fn each_missing_feature_takes_away_what_needs_it() {
        for (name, _) in features() {
            let expected = match name {
                "sha" | "ssse3" | "sse4.1" => "avx512icl",
                "avx2" | "fma" | "f16c" | "bmi1" | "bmi2" | "popcnt" | "lzcnt" => "portable+sha",
                "avx512f" | "avx512vl" | "avx512bw" | "avx512dq" | "avx512cd" => "avx2+sha",
                _ => "avx512+sha",
            };
            assert_eq!(made_up(name, "").name(), expected, "without {name}");
        }
    }

    #[test]
    fn macos_runs_avx2_whatever_the_thread_reports() {
        let best = |is_apple| {
            let (level, has_sha) = choose(&|feature| os_keeps(feature, is_apple), "");
            LEVELS[level].names[usize::from(has_sha)]
        };
        assert_eq!([true, false].map(best), ["avx2+sha", "avx512icl+sha"]);
    }

    #[test]
    fn every_need_is_detected() {
        for need in LEVELS.iter().flat_map(|row| row.needs).chain(native::SHA_NEEDS.unwrap()) {
            assert!(features().any(|(name, _)| name == *need), "{need}");
        }
    }

    #[test]
    fn groups_choose_as_single_features_would() {
        let has = |wanted: &str| features().any(|(name, found)| name == wanted && found);
        assert_eq!(choose(&is_usable, ""), choose(&has, ""));
    }

    #[test]
    fn lower_sets_come_with_and_without_sha() {
        let sets =
            |disabled| -> Vec<_> { made_up("", disabled).and_below().map(Set::name).collect() };
        assert_eq!(sets("avx2 sha"), ["portable"]);
        assert_eq!(sets("sha"), ["portable", "avx2", "avx512", "avx512icl"]);
        assert_eq!(sets("avx512"), ["portable", "portable+sha", "avx2", "avx2+sha"]);
    }

    #[test]
    fn disabled_names_are_read_as_people_type_them() {
        for (list, expected) in [
            ("", "avx512icl+sha"),
            ("avx512icl", "avx512+sha"),
            ("avx512", "avx2+sha"),
            ("AVX2", "portable+sha"),
            ("Sha", "avx512icl"),
            ("avx512,sha", "avx2"),
            (" avx512 ,\tSHA,\r\n", "avx2"),
            ("neon sha", "avx512icl"),
        ] {
            assert_eq!(made_up("", list).name(), expected, "{list:?}");
        }
    }
}
