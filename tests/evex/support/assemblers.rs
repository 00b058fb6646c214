//! Other assemblers, as functions from many lines to each line's bytes.

use std::fs;

use opmask::evex::{Syntax, assemble};

use super::tools::{Scratch, has};

/// Goes between the instructions, which saves parsing three object formats.
const SEPARATOR: u64 = 0x7c3a_91e5_d04b_68f2;

pub struct Assembler {
    program: &'static str,
    arguments: &'static [&'static str],
    first_line: &'static str,
    /// The directive for eight bytes of data.
    quad: &'static str,
    /// What marks a message as less than an error.
    warning: &'static str,
}

impl Assembler {
    pub fn gnu() -> Option<Assembler> {
        has("as", "--help", &["--64", "avx512_fp16", "avx_ne_convert"]).then_some(Assembler {
            program: "as",
            arguments: &["--64"],
            first_line: ".intel_syntax noprefix",
            quad: ".quad ",
            warning: "Warning:",
        })
    }

    pub fn gnu_att() -> Option<Assembler> {
        Some(Assembler { first_line: ".att_syntax", ..Assembler::gnu()? })
    }

    pub fn go() -> Option<Assembler> {
        has("go", "version", &["go version"]).then_some(Assembler {
            program: "go",
            arguments: &["tool", "asm", "-e", "-p", "main"],
            first_line: "TEXT all(SB), 7, $0",
            quad: "QUAD $",
            warning: "warning:",
        })
    }

    pub fn nasm() -> Option<Assembler> {
        has("nasm", "-v", &["NASM"]).then_some(Assembler {
            program: "nasm",
            arguments: &["-f", "bin"],
            first_line: "bits 64",
            quad: "dq ",
            warning: "warning:",
        })
    }

    /// Each line's bytes, or `None` if the assembler refuses it.
    pub fn assemble(&self, lines: &[impl AsRef<str>]) -> Vec<Option<Vec<u8>>> {
        let scratch = Scratch::new();
        let mut lines: Vec<&str> = lines.iter().map(AsRef::as_ref).collect();
        // One error means no output, so blank the refused lines and try again.
        while let Err(messages) = self.run(&scratch, &lines) {
            let refused = messages.lines().filter(|message| !message.contains(self.warning));
            let blanked = refused.filter_map(|message| {
                let line = message.split_once("in.s:")?.1.split([':', ')']).next()?;
                let instruction = lines.get_mut(line.parse::<usize>().ok()?.checked_sub(3)? / 2)?;
                Some(std::mem::take(instruction)).filter(|text| !text.is_empty())
            });
            assert_ne!(blanked.count(), 0, "{} failed: {messages}", self.program);
        }

        let object = fs::read(scratch.path("out")).unwrap();
        let is_separator = |&at: &usize| object[at..].starts_with(&SEPARATOR.to_le_bytes());
        let separators: Vec<usize> = (0..object.len()).filter(is_separator).collect();
        assert_eq!(separators.len(), lines.len() + 1);
        let code = separators.windows(2).map(|pair| &object[pair[0] + 8..pair[1]]);
        code.map(|bytes| (!bytes.is_empty()).then(|| bytes.to_vec())).collect()
    }

    /// A message for each line that we, or this assembler, refuse or encode differently.
    pub fn disagreements(&self, lines: &[impl AsRef<str>], syntax: Syntax) -> Vec<String> {
        let compare = |(line, theirs): (&str, Option<Vec<u8>>)| {
            let (ours, theirs) = (assemble(line, syntax), theirs.map(hex::encode));
            let agree = ours.as_ref().is_ok_and(|ours| Some(ours.to_string()) == theirs);
            (!agree).then(|| format!("{line}: {ours:?}, but {} gives {theirs:?}", self.program))
        };
        lines.iter().map(AsRef::as_ref).zip(self.assemble(lines)).filter_map(compare).collect()
    }

    fn run(&self, scratch: &Scratch, lines: &[&str]) -> Result<(), String> {
        let separator = format!("\n{}{SEPARATOR:#x}\n", self.quad);
        scratch.write("in.s", [&[self.first_line], lines, &[""]].concat().join(&separator));
        let mut command = scratch.command(self.program, self.arguments);
        let output = command.args(["-o", "out", "in.s"]).env("GOARCH", "amd64").output().unwrap();
        let messages =
            || String::from_utf8_lossy(&[&*output.stdout, &output.stderr].concat()).into();
        if output.status.success() { Ok(()) } else { Err(messages()) }
    }
}
