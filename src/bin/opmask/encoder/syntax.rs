//! The `--syntax` option.

use clap::ValueEnum;
use opmask::evex;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Syntax {
    /// Go's assembler: VMAXPD Z3, Z2, K1, Z1
    #[default]
    Go,
    /// GNU as and objdump in Intel mode: vmaxpd zmm1{k1}, zmm2, zmm3
    Intel,
    /// NASM, with its numbers and shorthand: vmaxpd zmm1{k1}, zmm3
    Nasm,
    /// GCC, GNU as and objdump by default: vmaxpd %zmm3, %zmm2, %zmm1{%k1}
    Att,
}

impl Syntax {
    /// The error's message, with a hint if `instruction` is in another syntax.
    pub fn refusal(self, instruction: &str, error: &evex::Error) -> String {
        // After a `;`, what is a second instruction to one syntax is a comment to another.
        let first = instruction.split(';').next().unwrap_or_default();
        let assembles = |syntax: Syntax| evex::assemble(first, syntax.into()).is_ok();
        let other = Syntax::value_variants().iter().find(|&&other| assembles(other));
        match other.filter(|_| !assembles(self)).and_then(Syntax::to_possible_value) {
            Some(other) => format!("{error} (it assembles with `--syntax {}`)", other.get_name()),
            None => error.to_string(),
        }
    }
}

impl From<Syntax> for evex::Syntax {
    fn from(syntax: Syntax) -> evex::Syntax {
        match syntax {
            Syntax::Go => evex::Syntax::Go,
            Syntax::Intel => evex::Syntax::Intel,
            Syntax::Nasm => evex::Syntax::Nasm,
            Syntax::Att => evex::Syntax::Att,
        }
    }
}
