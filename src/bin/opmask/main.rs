//! The `opmask` command line.

mod audit;
mod check;
mod encoder;
mod info;
mod outcome;
mod speeds;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use self::outcome::{Outcome, report};

/// Checks and times opmask's kernels, encodes AVX-512 instructions, and audits object code.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Run every kernel on every set that this CPU has, against the reference
    Check(check::Args),
    /// Print the CPU's features and the chosen set
    Info,
    /// Print the CPU features that each function in object code needs, and hold it to a level
    ///
    /// Exits with 1 if a function is above its level or has an instruction that would fault, and
    /// with 2 if a file is missing, cut short, or not x86-64 code.
    Audit(audit::Args),
    #[command(flatten)]
    Encoder(encoder::Command),
}

fn main() -> ExitCode {
    let out = &mut io::stdout().lock();
    let outcome = match Command::parse() {
        Command::Check(args) => check::run(&args, out),
        Command::Info => info::run(out),
        Command::Audit(args) => audit::run(&args, out),
        Command::Encoder(command) => command.run(out),
    };
    outcome.unwrap_or_else(|error| report(&*error))
}
