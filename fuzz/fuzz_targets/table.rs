//! No table makes `opmask verify` panic, in any syntax.

#![no_main]

#[path = "../../src/bin/opmask/encoder/mod.rs"]
mod encoder;
#[path = "../../src/bin/opmask/outcome.rs"]
#[expect(dead_code)]
mod outcome;

use clap::Parser;

#[derive(Parser)]
struct Line {
    #[command(subcommand)]
    command: encoder::Command,
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = opmask_fuzz::Input::new(bytes);
    let syntax = ["go", "intel", "nasm", "att"][bytes.len() % 4];
    let line =
        Line::parse_from(["opmask", "verify", "--syntax", syntax, input.0.to_str().unwrap()]);
    let _ = line.command.run(&mut Vec::new());
});
