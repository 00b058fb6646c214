//! The `--syntax` option.

use opmask::evex;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Syntax {
    /// Go's assembler: VMAXPD Z3, Z2, K1, Z1
    #[default]
    Go,
    /// GNU as, objdump and NASM: vmaxpd zmm1{k1}, zmm2, zmm3
    Intel,
}

impl Syntax {
    /// The error's message, with a hint if `instruction` is only in the other syntax.
    pub fn refusal(self, instruction: &str, error: &evex::Error) -> String {
        let (other, option) = match self {
            Syntax::Go => (evex::Syntax::Intel, "intel"),
            Syntax::Intel => (evex::Syntax::Go, "go"),
        };
        match evex::assemble(instruction, other) {
            Ok(_) => format!("{error} (it assembles with `--syntax {option}`)"),
            Err(_) => error.to_string(),
        }
    }
}

impl From<Syntax> for evex::Syntax {
    fn from(syntax: Syntax) -> evex::Syntax {
        match syntax {
            Syntax::Go => evex::Syntax::Go,
            Syntax::Intel => evex::Syntax::Intel,
        }
    }
}
