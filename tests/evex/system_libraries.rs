//! Real code: the vector instructions in the C library and its vector maths library.

use std::collections::BTreeSet;
use std::path::Path;

use iced_x86::EncodingKind;
use opmask::evex::Syntax;

use crate::support::assemblers::Assembler;
use crate::support::tools::{Disassembled, Scratch, has_objdump, objdump, opmask, skip_outside_ci};
use crate::support::{assert_none, decode};

fn check(library: &str) {
    let Some(gnu) = Assembler::gnu().filter(|_| has_objdump()) else { return };
    let paths =
        ["/lib/x86_64-linux-gnu", "/lib64"].map(|directory| format!("{directory}/{library}"));
    let Some(path) = paths.iter().find(|path| Path::new(path).exists()) else {
        return skip_outside_ci(&format!("there is no {library} for x86-64"));
    };

    let is_vector = |instruction: &Disassembled| {
        decode(&instruction.bytes).is_some_and(|decoded| {
            matches!(decoded.encoding(), EncodingKind::VEX | EncodingKind::EVEX)
        })
    };
    for (option, syntax, gnu) in
        [("-Mintel", Syntax::Intel, gnu), ("-Matt", Syntax::Att, Assembler::gnu_att().unwrap())]
    {
        let instructions =
            objdump(&Scratch::new(), &[option, "-d", path]).into_iter().filter(is_vector);
        let distinct: BTreeSet<String> = instructions.map(|instruction| instruction.text).collect();
        assert!(distinct.len() > 500, "only {} instructions in {path}", distinct.len());
        assert_none(gnu.disagreements(&Vec::from_iter(distinct), syntax));
    }

    // The library picks its routines at run time, so it is far above the baseline, but none faults.
    let (code, report, _) = opmask(&Scratch::new(), &["audit", path]);
    assert_eq!(code, 0, "{:?}", report.lines().find(|line| line.starts_with("error")));
    assert!(report.contains("0 failed; all of it needs x86-64-v4"));
    assert_eq!(opmask(&Scratch::new(), &["audit", "--max", "x86-64-v3", path]).0, 1);
}

#[test]
fn libc_assembles_as_with_gnu_as() {
    check("libc.so.6");
}

#[test]
fn libmvec_assembles_as_with_gnu_as() {
    check("libmvec.so.1");
}
