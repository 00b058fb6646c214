//! `opmask info`.

use std::io::{self, Write};
use std::process::ExitCode;

use opmask::Kernels;
use opmask::check::host;

use crate::Outcome;

pub fn run(out: &mut impl Write) -> Outcome {
    host::check_disabled_names()?;
    // A portable build never asks the CPU.
    if host::PORTABLE_REASON.is_none() {
        for (label, wanted) in [("features", true), ("missing", false)] {
            let names = host::features().filter(|&(_, found)| found == wanted);
            write_list(out, label, names.map(|(name, _)| name))?;
        }
    }
    write_sets(out)?;
    writeln!(out, "chosen: {}", Kernels::detect())?;
    Ok(ExitCode::SUCCESS)
}

/// The sets that run here, and those that do not.
pub fn write_sets(out: &mut impl Write) -> io::Result<()> {
    if let Some(reason) = host::PORTABLE_REASON {
        writeln!(out, "assembly: none, because {reason}")?;
    }
    write_list(out, "sets", Kernels::available())?;
    write_list(out, "cannot run", host::unavailable_sets())
}

fn write_list(
    out: &mut impl Write,
    label: &str,
    items: impl IntoIterator<Item: ToString>,
) -> io::Result<()> {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    writeln!(out, "{label}: {}", if items.is_empty() { "none".into() } else { items.join(" ") })
}
