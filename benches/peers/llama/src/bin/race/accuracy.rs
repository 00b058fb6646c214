//! A whole model's results. Any that falls short is an error.

use std::path::Path;

use anyhow::{Context, Error, Result, ensure};
use llama::{Gguf, Model, Session};
use opmask::Kernels;

use crate::file;
use crate::measure::distance;
use crate::peer::{Cache, Peer};

const PROMPT: &str = "<|im_start|>user\nExplain in 3 steps how a lighthouse guides ships at night.\
    <|im_end|>\n<|im_start|>assistant\n";
const ADDED: usize = 96;
const POSITIONS: usize = 256;

/// Rounding is noise, so two ways that are equally good differ by this much.
const NOISE: f64 = 1.05;

pub fn check(peer: &Peer, folder: &Path) -> Result<()> {
    let k = Kernels::detect();
    let tokenizer = Gguf::open(&file(folder, "BF16"))?.tokenizer()?;
    let prompt = tokenizer.encode(PROMPT, true).map_err(Error::from_boxed)?;
    let prompt = prompt.get_ids();
    let likeliest = |logits: &[f32]| k.argmax(logits).map(|token| token as u32);

    // Every model reads the text that llama.cpp writes in F32.
    let mut exact = peer.open(&file(folder, "F32"), POSITIONS, Cache::F32)?;
    let (mut steps, mut wanted) = (vec![prompt.to_vec()], vec![]);
    for step in 0..ADDED {
        let logits = exact.read(&steps[step])?;
        steps.push(vec![likeliest(logits).context("the logits are NaN")?]);
        wanted.extend_from_slice(logits);
    }
    let (steps, words) = (&steps[..ADDED], wanted.len() / ADDED);
    let agreements = |logits: &[f32]| {
        let pairs = logits.chunks(words).zip(wanted.chunks(words));
        pairs.filter(|&(a, b)| likeliest(a) == likeliest(b)).count()
    };

    println!(
        "\nThe logits' RMS error against F32, and how many of {ADDED} likeliest tokens agree\n"
    );
    println!("| format | opmask | llama.cpp | opmask | llama.cpp |");
    for format in ["BF16", "Q8_0", "Q4_0"] {
        let path = file(folder, format);
        let (gguf, mut session) = (Gguf::open(&path)?, peer.open(&path, POSITIONS, Cache::Plain)?);
        let mut theirs = vec![];
        for tokens in steps {
            theirs.extend_from_slice(session.read(tokens)?);
        }
        let ours = logits(k, &gguf, 1, steps)?;
        let [our_error, their_error] = [&ours, &theirs].map(|logits| distance(logits, &wanted));
        let (agreed, they_agreed) = (agreements(&ours), agreements(&theirs));
        println!("| {format} | {our_error:.4} | {their_error:.4} | {agreed} | {they_agreed} |");
        ensure!(our_error <= NOISE * their_error, "{format} is less exact than llama.cpp's");
        ensure!(format != "BF16" || agreed == ADDED, "BF16 would write another text");

        // A few steps are enough for the portable set, and here they are one prompt.
        let (text, wanted) = ([steps[..3].concat()], &ours[2 * words..3 * words]);
        let sets = Kernels::available().filter(|k| !k.to_string().ends_with("+sha"));
        for (k, threads) in sets.map(|k| (k, 2)).chain([(k, 1), (k, 3), (k, 7)]) {
            let same = logits(k, &gguf, threads, &text)? == wanted;
            ensure!(same, "{format} has other bits on {k} with {threads} threads");
        }
    }
    println!("\nEvery set, and 1, 2, 3 and 7 threads, gave the same bits.");
    Ok(())
}

/// The logits after each step.
fn logits(k: Kernels, file: &Gguf, threads: usize, steps: &[Vec<u32>]) -> Result<Vec<f32>> {
    let model = Model::load(file, threads)?;
    let (mut session, mut logits) = (Session::new(k, &model)?, vec![]);
    for tokens in steps {
        logits.extend_from_slice(session.read(tokens)?);
    }
    Ok(logits)
}
