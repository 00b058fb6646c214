//! No file makes `opmask audit` panic or hang.

#![no_main]

#[path = "../../src/bin/opmask/audit/mod.rs"]
mod audit;
#[path = "../../src/bin/opmask/outcome.rs"]
mod outcome;

use clap::Parser;

#[derive(Parser)]
struct Line {
    #[command(flatten)]
    args: audit::Args,
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = opmask_fuzz::Input::new(bytes);
    let line = Line::parse_from(["opmask", "--allow=*_avx2=avx2", input.0.to_str().unwrap()]);
    audit::run(&line.args, &mut Vec::new()).unwrap();
});
