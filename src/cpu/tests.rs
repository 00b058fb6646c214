//! The choice of a set from made-up features.

use std::vec::Vec;

use super::{Features, Kernels};

const EVERYTHING: Features = Features::FOR_AVX512.with(Features::FOR_SHA_NI);

fn best(features: Features) -> &'static str {
    Kernels::best_for(features).name()
}

#[test]
fn each_missing_feature_takes_away_what_needs_it() {
    for &(name, feature) in Features::NAMED {
        let expected = match name {
            "sha" | "ssse3" | "sse4.1" => "avx512",
            "avx2" | "fma" | "bmi1" | "bmi2" | "popcnt" | "lzcnt" => "portable+sha",
            _ => "avx2+sha",
        };
        assert_eq!(best(EVERYTHING.without(feature)), expected, "without {name}");
    }
}

#[test]
fn whole_levels_are_chosen() {
    assert_eq!(best(Features::NONE), "portable");
    assert_eq!(best(Features::FOR_SHA_NI), "portable+sha");
    assert_eq!(best(Features::FOR_AVX2), "avx2");
    assert_eq!(best(EVERYTHING), "avx512+sha");
}

#[test]
fn lower_sets_come_with_and_without_sha() {
    let sets = |features| -> Vec<_> {
        Kernels::best_for(features).and_below().map(Kernels::name).collect()
    };
    assert_eq!(sets(Features::NONE), ["portable"]);
    assert_eq!(sets(Features::FOR_AVX512), ["portable", "avx2", "avx512"]);
    assert_eq!(
        sets(Features::FOR_AVX2.with(Features::FOR_SHA_NI)),
        ["portable", "portable+sha", "avx2", "avx2+sha"]
    );
}

#[test]
#[cfg(feature = "std")]
fn disabled_names_are_read_as_people_type_them() {
    use super::features::parse_disabled;

    for (list, expected) in [
        ("", "avx512+sha"),
        ("avx512", "avx2+sha"),
        ("AVX2", "portable+sha"),
        ("Sha", "avx512"),
        ("avx512,sha", "avx2"),
        (" avx512 ,\tSHA,\r\n", "avx2"),
        ("neon sha", "avx512"),
    ] {
        let left = parse_disabled(list).flatten().fold(EVERYTHING, Features::without);
        assert_eq!(best(left), expected, "{list:?}");
    }
    assert_eq!(parse_disabled("sha, avx-512").find_map(Result::err), Some("avx-512"));
}
