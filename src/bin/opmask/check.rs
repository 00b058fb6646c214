//! `opmask check`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use opmask::Kernels;
use opmask::check::{Case, Checker, cases, host};

use crate::{Outcome, info, speeds};

#[derive(clap::Args)]
pub struct Args {
    /// Take only the kernels whose name contains this, such as `fast_max/f64`
    filter: Option<String>,
    /// Then time each kernel beside the reference
    #[arg(long)]
    bench: bool,
    /// Replay the data of an earlier run [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    host::check_disabled_names()?;
    let cases = matching(args.filter.as_deref().unwrap_or_default())?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);

    info::write_sets(out)?;
    if host::sees_upper_state() == Some(false) {
        writeln!(out, "not checked: vzeroupper, which this CPU does not report")?;
    }
    writeln!(out, "seed: {seed}")?;
    let failed = check(&cases, seed, out)?;
    if failed == 0 && args.bench {
        speeds::write_tables(&cases, out)?;
    }
    let passed = cases.len() - failed;
    if Kernels::available().count() > 1 {
        writeln!(out, "{passed} passed, {failed} failed")?;
    } else {
        writeln!(out, "nothing was compared, because only the reference runs here")?;
        writeln!(out, "{passed} ran, {failed} failed")?;
    }
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn matching(filter: &str) -> Result<Vec<Case>, String> {
    let wanted = filter.to_lowercase();
    let (found, others): (Vec<_>, _) =
        cases().into_iter().partition(|case| case.name.contains(&wanted));
    if found.is_empty() {
        let mut kernels: Vec<_> = others.iter().filter_map(|c| c.name.split('/').next()).collect();
        kernels.sort_unstable();
        kernels.dedup();
        return Err(format!("no kernel matches {filter:?}; there are {}", kernels.join(", ")));
    }
    Ok(found)
}

/// Prints each failure, and returns how many there were.
fn check(cases: &[Case], seed: u64, out: &mut impl Write) -> io::Result<usize> {
    let mut checker = Checker::default();
    let mut failed = 0;
    for (done, case) in cases.iter().enumerate() {
        // An emulator's terminal is a slow serial line.
        if done % 16 == 0 {
            show_progress(&format!("checking {done}/{}: {}", cases.len(), case.name));
        }
        if let Err(failure) = checker.quick(case, seed) {
            show_progress("");
            writeln!(out, "FAILED {failure}")?;
            failed += 1;
        }
    }
    show_progress("");
    Ok(failed)
}

/// Replaces the terminal's last line. Logs and pipes get nothing.
fn show_progress(text: &str) {
    let mut stderr = io::stderr();
    if stderr.is_terminal() {
        let _ = write!(stderr, "\r\x1b[K{text}");
    }
}

#[cfg(test)]
mod tests {
    use opmask::check::Family;

    use super::*;

    #[test]
    fn a_mismatch_is_printed_with_all_that_replays_it() {
        if Kernels::available().count() == 1 {
            return; // nothing can differ from the reference
        }
        let broken = Case::new("broken/u8".into(), Family::Array, |trial| {
            trial.run_into(trial.output::<u8>(trial.len), &|k, out| {
                out.fill(u8::from(k.to_string() != "portable"));
            });
        });
        let mut out = Vec::new();
        assert_eq!(check(&[broken], 42, &mut out).unwrap(), 1);
        let report = String::from_utf8(out).unwrap();
        assert!(report.starts_with("FAILED broken/u8 on "), "{report}");
        assert!(report.contains(": seed 42, length 1, offset 0, mask offset "), "{report}");
        assert!(report.ends_with(": element 0 is 1, expected 0\n"), "{report}");
    }
}
