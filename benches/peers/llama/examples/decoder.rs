//! A whole decoder from the command line. The model itself is in this package's library.

use std::io::{Write, stdout};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Error, Result};
use clap::Parser;
use llama::{Gguf, Model, Session};
use opmask::Kernels;

/// Continues a text with a Llama-style model, always by its likeliest token.
#[derive(Parser)]
struct Options {
    /// A GGUF file, such as tools/make-gguf makes
    model: PathBuf,
    prompt: String,
    /// Asks the prompt as a question, in ChatML
    #[arg(long)]
    chat: bool,
    /// The most tokens to add
    #[arg(long, default_value_t = 128)]
    tokens: usize,
    #[arg(long, default_value = "1")]
    threads: NonZero<usize>,
}

fn main() -> Result<()> {
    let Options { model, mut prompt, chat, tokens, threads } = Options::parse();
    let file = Gguf::open(&model)?;
    let (model, tokenizer) = (Model::load(&file, threads.get())?, file.tokenizer()?);
    let end = file.count("tokenizer.ggml.eos_token_id")?;
    drop(file);
    if chat {
        prompt = format!("<|im_start|>user\n{prompt}<|im_end|>\n<|im_start|>assistant\n");
    }
    let prompt = tokenizer.encode(prompt, true).map_err(Error::from_boxed)?;

    let k = Kernels::detect();
    let mut session = Session::new(k, &model)?;
    let mut next = |read: &[u32]| k.argmax(session.read(read)?).context("the logits are NaN");
    let start = Instant::now();
    let mut token = next(prompt.get_ids())?;
    let (reading, mut text, mut added) = (start.elapsed(), tokenizer.decode_stream(true), 0);
    while added < tokens && token != end {
        print!("{}", text.step(token as u32).map_err(Error::from_boxed)?.unwrap_or_default());
        stdout().flush()?;
        token = next(&[token as u32])?;
        added += 1;
    }
    println!();
    let writing = start.elapsed() - reading;
    eprintln!(
        "{k}: read {} tokens in {reading:.2?}, and added {added} in {writing:.2?}",
        prompt.len()
    );
    Ok(())
}
