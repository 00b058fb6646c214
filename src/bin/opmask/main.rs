//! The `opmask` command line.

mod check;
mod encoder;
mod info;
mod speeds;

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

/// A command's exit code, or why it could not do its job.
type Outcome = Result<ExitCode, Box<dyn Error>>;

/// The exit code for input that cannot be used, which is also clap's.
const BAD_INPUT: u8 = 2;

/// What a shell reports for a program that SIGPIPE ended.
const CLOSED_PIPE: u8 = 128 + 13;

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

fn report(error: &(dyn Error + 'static)) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::from(CLOSED_PIPE);
    }
    // If stderr is closed too, the exit code is all that is left to say.
    let _ = writeln!(io::stderr(), "opmask: {error}");
    ExitCode::from(BAD_INPUT)
}
