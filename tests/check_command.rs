//! `opmask check` and `opmask info`, as a user runs them.

#![cfg(feature = "cli")]

use std::process::{Command, Output, Stdio};

use opmask::Kernels;

fn opmask(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_opmask"));
    command.args(args);
    command
}

/// The exit code, stdout and stderr.
fn run(command: &mut Command) -> (i32, String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn info_names_the_chosen_set() {
    let (code, out, _) = run(&mut opmask(&["info"]));
    assert_eq!((code, out.lines().last()), (0, Some(&*format!("chosen: {}", Kernels::detect()))));
}

#[test]
fn disabled_sets_are_named_and_not_run() {
    let (code, out, _) = run(opmask(&["check", "dot"]).env("OPMASK_DISABLE", "AVX2, sha"));
    assert_eq!(code, 0);
    assert!(
        out.contains(
            "sets: portable\ncannot run: portable+sha avx2 avx2+sha avx512 avx512+sha avx"
        )
    );
    assert!(out.contains("nothing was compared") && !out.contains("passed"), "{out}");
}

#[test]
fn a_filter_and_a_seed_are_honoured_and_a_log_gets_no_progress() {
    let (code, out, errors) = run(&mut opmask(&["check", "--seed", "77", "FAST_MAX/f64"]));
    assert_eq!((code, &*errors), (0, ""));
    assert!(out.contains("seed: 77\n"), "{out}");
    let verdict = if Kernels::available().count() > 1 { "passed" } else { "ran" };
    assert!(out.ends_with(&format!("\n3 {verdict}, 0 failed\n")), "{out}");
}

#[test]
fn bench_gives_a_time_and_a_ratio_for_each_level() {
    let (code, out, _) = run(&mut opmask(&["check", "--bench", "dot"]));
    let row = out.lines().find_map(|line| line.strip_prefix("dot/i8")).unwrap();
    let figures = row.split_whitespace().map(|figure| figure.trim_end_matches('x').parse::<f64>());
    let levels = Kernels::available().filter(|k| !k.to_string().contains("sha")).count();
    assert_eq!((code, figures.flatten().count()), (0, 2 * levels - 1), "{out}");
}

#[test]
fn bad_input_is_explained_and_exits_with_2() {
    let (code, _, errors) = run(&mut opmask(&["check", "fastmax"]));
    assert_eq!(code, 2);
    assert!(
        errors.contains("no kernel matches \"fastmax\"") && errors.contains("fast_max,"),
        "{errors}"
    );

    for command in ["check", "info"] {
        let (code, out, errors) = run(opmask(&[command]).env("OPMASK_DISABLE", "sha,avx-512"));
        assert_eq!((code, &*out), (2, ""));
        assert!(errors.contains("unknown name \"avx-512\" in OPMASK_DISABLE"), "{errors}");
    }
    assert_eq!(run(&mut opmask(&["check", "--seed", "-1"])).0, 2);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = opmask(&["check", "--bench"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let Output { status, stderr, .. } = child.wait_with_output().unwrap();
    assert_eq!((status.code(), &*stderr), (Some(141), &[][..]));
}
