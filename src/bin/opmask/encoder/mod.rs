//! The commands that drive `opmask::evex`.

mod explain;
mod fields;
mod syntax;
mod table;
mod verify;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use opmask::evex::inspect;

use self::syntax::Syntax;
use crate::outcome::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Prints the bytes of one instruction, in hex
    Encode {
        /// How the instruction is written
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        syntax: Syntax,
        /// Also prints every field of the encoding, and what it means
        #[arg(long)]
        explain: bool,
        /// In quotes, such as 'VMAXPD (AX), Z2, K1, Z1'
        instruction: String,
    },
    /// Checks tables of instructions against their expected bytes
    ///
    /// A row is `INSTRUCTION // HEX`, `INSTRUCTION // HEX or HEX`, or `INSTRUCTION // ERROR` for
    /// one that must be refused. Exits with 1 if a row fails, and with 2 if a table cannot be read
    /// or has no rows.
    Verify {
        /// How the instructions are written
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        syntax: Syntax,
        /// Text files, with one row on each line
        #[arg(required = true, value_name = "TABLE")]
        tables: Vec<PathBuf>,
    },
}

impl Command {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        match self {
            Command::Encode { syntax, explain, instruction } => {
                let inspection = inspect::inspect(&instruction, syntax.into())
                    .map_err(|error| syntax.refusal(&instruction, &error))?;
                writeln!(out, "{}", inspection.encoded)?;
                if explain {
                    explain::write(&inspection, out)?;
                }
                Ok(ExitCode::SUCCESS)
            }
            Command::Verify { syntax, tables } => verify::run(&tables, syntax, out),
        }
    }
}
