//! The `opmask` command line.

mod check;
mod encoder;
mod info;
mod outcome;
mod speeds;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use self::outcome::{Outcome, report};

/// Checks and times opmask's kernels, and encodes AVX-512 instructions.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Run every kernel on every set that this CPU has, against the reference
    Check(check::Args),
    /// Print the CPU's features and the chosen set
    Info,
    #[command(flatten)]
    Encoder(encoder::Command),
}

fn main() -> ExitCode {
    let out = &mut io::stdout().lock();
    let outcome = match Command::parse() {
        Command::Check(args) => check::run(&args, out),
        Command::Info => info::run(out),
        Command::Encoder(command) => command.run(out),
    };
    outcome.unwrap_or_else(|error| report(&*error))
}
