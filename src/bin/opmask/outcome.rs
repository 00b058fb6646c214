//! How a command ends.

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

/// A command's exit code, or why it could not do its job.
pub type Outcome = Result<ExitCode, Box<dyn Error>>;

/// The exit code for input that cannot be used, which is also clap's.
const BAD_INPUT: u8 = 2;

/// What a shell reports for a program that SIGPIPE ended.
const CLOSED_PIPE: u8 = 128 + 13;

/// Says why a command could not do its job, and gives the exit code for that.
pub fn report(error: &(dyn Error + 'static)) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::from(CLOSED_PIPE);
    }
    // If stderr is closed too, the exit code is all that is left to say.
    let _ = writeln!(io::stderr(), "opmask: {error}");
    ExitCode::from(BAD_INPUT)
}
