#![no_main]

use opmask::evex::Syntax;

libfuzzer_sys::fuzz_target!(|text: &str| opmask_fuzz::check_text(text, Syntax::Att));
