//! A whole model's speed.

use std::path::Path;

use anyhow::Result;
use llama::{Gguf, Model, Session};
use opmask::Kernels;

use crate::measure::by_turns;
use crate::peer::{Cache, Peer};

const PROMPT: usize = 128;
const CONTEXT: usize = 2048;
/// The tokens that one turn decodes. They end at the context's length.
const DECODED: usize = 8;

pub fn race(peer: &Peer, folder: &Path) -> Result<()> {
    println!("\nTokens a second. llama.cpp has the better of its two ways to attend\n");
    println!("| format | job | opmask | llama.cpp | ratio |");
    let mut rng = fastrand::Rng::with_seed(1);
    let text = Vec::from_iter((0..CONTEXT).map(|_| rng.u32(100..10_000)));
    for format in ["Q8_0", "Q4_0"] {
        let path = crate::file(folder, format);
        let model = Model::load(&Gguf::open(&path)?, 1)?;
        let mut ours = Session::new(Kernels::detect(), &model)?;
        let mut flash = peer.open(&path, CONTEXT, Cache::Flash)?;
        let mut plain = peer.open(&path, CONTEXT, Cache::Plain)?;

        // Each reads `text[start..end]`, `step` tokens at a time, in place of what it had from there on.
        let mut time = |rounds, start, end, step| {
            macro_rules! turn {
                ($session:ident) => {
                    &mut || {
                        $session.truncate(start);
                        for tokens in text[start..end].chunks(step) {
                            $session.read(tokens).expect("the model has these tokens");
                        }
                    }
                };
            }
            let [ours, flash, plain] = by_turns(rounds, [turn!(ours), turn!(flash), turn!(plain)]);
            [ours, flash.min(plain)].map(|seconds| (end - start) as f64 / seconds)
        };
        for (job, [ours, theirs]) in [
            ("a prompt of 128", time(5, 0, PROMPT, PROMPT)),
            ("decoding at 128", time(15, PROMPT - DECODED, PROMPT, 1)),
            ("a prompt from 128 to 2,048", time(1, PROMPT, CONTEXT, CONTEXT)),
            ("decoding at 2,048", time(15, CONTEXT - DECODED, CONTEXT, 1)),
        ] {
            println!("| {format} | {job} | {ours:.0} | {theirs:.0} | {:.2} |", ours / theirs);
        }
    }
    Ok(())
}
