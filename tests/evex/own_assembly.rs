//! The crate's own assembly: each function keeps to its level, and its vector code encodes again.

use serde_json::Value;

use crate::support::assert_none;
use crate::support::tools::{Scratch, opmask, skip_outside_ci};

/// A routine's level is the end of its name.
const LEVELS: [&str; 4] =
    ["*_avx2=avx2", "*_avx512=avx512", "*_avx512icl=avx512icl", "*_sha_ni=+sha"];

#[test]
fn every_function_keeps_to_its_level_and_encodes_again() {
    let Some(path) = option_env!("OPMASK_ASM_ARCHIVE") else {
        return skip_outside_ci("this build has no assembly");
    };
    let mut arguments = vec!["audit", "--json", "--max", "portable", path];
    arguments.extend(LEVELS.iter().flat_map(|level| ["--allow", level]));
    let (code, json, errors) = opmask(&Scratch::new(), &arguments);
    assert_eq!(errors, "");
    let report = &serde_json::from_str::<Value>(&json).unwrap()["files"][0];

    // The command fails only for findings. Our own code must leave it nothing to remark on either.
    let functions = report["functions"].as_array().unwrap();
    assert_none(functions.iter().flat_map(|function| {
        ["findings", "undecoded", "encoded_otherwise", "beyond_encoder"].into_iter().flat_map(
            move |list| {
                let entries = function[list].as_array().unwrap().iter();
                entries.map(move |entry| format!("{}: {list}: {entry}", function["name"]))
            },
        )
    }));
    for count in ["bytes_without_symbols", "data_bytes", "tzcnt_as_bsf"] {
        assert_eq!(report["summary"][count], 0, "{count}");
    }
    assert!(report["summary"]["encoded_alike"].as_u64() > Some(0));
    assert_eq!(code, 0);

    // An assembler that lacks any of it must fail the probe, and so give a portable build.
    let probe = concat!(env!("OUT_DIR"), "/probe/libopmask_probe.a");
    let json = opmask(&Scratch::new(), &["audit", "--json", probe]).1;
    let probe = &serde_json::from_str::<Value>(&json).unwrap()["files"][0];
    let [used, probed] = [report, probe].map(|it| it["summary"]["features"].as_array().unwrap());
    let unprobed = used.iter().filter(|feature| !probed.contains(feature));
    assert_none(unprobed.map(|feature| format!("probe.S does not use {feature}")));
}
