//! `opmask verify` on the project's own tables, and on the shared suite where it is present.

use std::fs;

use crate::support::tools::{Scratch, opmask, skip};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn our_tables_pass() {
    for syntax in ["att", "go", "intel", "nasm"] {
        let path = format!("{ROOT}/testdata/{syntax}.txt");
        let text = fs::read_to_string(&path).unwrap();
        let rows = text.lines().filter(|line| line.contains(" // ")).count();
        let outcome = opmask(&Scratch::new(), &["verify", "--syntax", syntax, &path]);
        assert_eq!(outcome, (0, format!("{rows} passed, 0 failed\n"), String::new()));
    }
}

#[test]
fn the_shared_suite_passes() {
    let Ok(entries) = fs::read_dir(format!("{ROOT}/../shared/suites/avx512test")) else {
        return skip("there is no ../shared/suites/avx512test");
    };
    let paths: Vec<String> =
        entries.map(|entry| entry.unwrap().path().display().to_string()).collect();
    let tables = paths.iter().map(String::as_str).filter(|path| path.ends_with(".txt"));
    let outcome = opmask(&Scratch::new(), &Vec::from_iter(["verify"].into_iter().chain(tables)));
    assert_eq!(outcome, (0, "9426 passed, 0 failed\n".into(), String::new()));
}
