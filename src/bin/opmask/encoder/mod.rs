//! The commands that drive `opmask::evex`.

use std::io::Write;

use crate::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _out: &mut impl Write) -> Outcome {
        match self {}
    }
}
