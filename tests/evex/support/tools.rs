//! Running outside programs, and doing without them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs, process, thread};

/// Says that the running test checks nothing. This goes past the harness's capture of `eprintln!`.
#[expect(clippy::explicit_write)]
pub fn skip(reason: &str) {
    let test = thread::current();
    writeln!(io::stderr(), "SKIPPED {}: {reason}", test.name().unwrap_or("a test")).unwrap();
}

/// Skips for want of something that CI must have.
pub fn skip_outside_ci(reason: &str) {
    assert!(env::var_os("CI").is_none(), "CI must run this test, but {reason}");
    skip(reason);
}

/// Whether `program` runs and describes itself as `expected`. If not, the test is skipped.
pub fn has(program: &str, option: &str, expected: &[&str]) -> bool {
    let output = Command::new(program).arg(option).env("LC_ALL", "C").output();
    let description = output.map(|output| output.stdout).unwrap_or_default();
    let description = String::from_utf8_lossy(&description);
    let found = expected.iter().all(|word| description.contains(word));
    if !found {
        skip_outside_ci(&format!("there is no `{program}` that says {expected:?}"));
    }
    found
}

/// A directory that lasts as long as this does.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Scratch {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let name = format!("evex-{}-{}", process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&path).unwrap();
        Scratch(path)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.0).env("LC_ALL", "C");
        command
    }

    /// Runs a tool that must succeed, and returns what it prints.
    pub fn make(&self, command_line: &str) -> String {
        let words = Vec::from_iter(command_line.split(' '));
        let output = self.run(words[0], &words[1..]);
        assert!(
            output.status.success(),
            "{command_line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> Output {
        self.command(program, arguments).output().unwrap()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub const OPMASK: &str = env!("CARGO_BIN_EXE_opmask");

/// The exit code, stdout and stderr of `opmask`.
pub fn opmask(scratch: &Scratch, arguments: &[&str]) -> (i32, String, String) {
    let Output { status, stdout, stderr } = scratch.run(OPMASK, arguments);
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (status.code().unwrap(), text(stdout), text(stderr))
}

/// An instruction as objdump prints it.
pub struct Disassembled {
    pub bytes: Vec<u8>,
    pub text: String,
}

pub fn has_objdump() -> bool {
    has("objdump", "--help", &["elf64-x86-64"])
}

pub fn objdump(scratch: &Scratch, arguments: &[&str]) -> Vec<Disassembled> {
    let output = scratch.run("objdump", &[&["--insn-width=15"], arguments].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let parse = |line: &str| {
        let (bytes, text) = line.split_once(":\t")?.1.split_once('\t')?;
        Some(Disassembled { bytes: hex::decode(bytes.replace(' ', "")).ok()?, text: text.into() })
    };
    String::from_utf8_lossy(&output.stdout).lines().filter_map(parse).collect()
}
