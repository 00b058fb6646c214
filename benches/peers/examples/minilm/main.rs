//! Embeds sentences with all-MiniLM-L6-v2, and ranks them by their likeness to the first.
//!
//! opmask does every step. The embeddings must agree with those of candle's BERT.

mod bert;
mod files;
mod oracle;
mod weights;

use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, ensure};
use clap::Parser;
use opmask::Kernels;
use tokenizers::{Encoding, PaddingParams, Tokenizer, TruncationParams};

use bert::{Batch, Bert, Buffers};
use files::Files;

const TOLERANCE: f32 = 1e-4;
/// Each set runs for this long, or once.
const TIMED: Duration = Duration::from_secs(2);

const SENTENCES: [&str; 8] = [
    "How do I keep bread from going stale?",
    "The night train to Vienna leaves from platform four, and has a dining car as far as Linz.",
    "A loaf stays fresh for longer if it is wrapped in cloth and kept out of the fridge.",
    "Interest rates rose again in March.",
    "Sourdough needs a long, cool rise.",
    "The compiler could not vectorise the loop, because its additions may not be reordered, so the \
     author gave it several accumulators and added them up at the end.",
    "Owls hunt by ear.",
    "Store cheese in waxed paper so that it does not dry out.",
];

/// Ranks sentences by their likeness to the first, and times each set.
#[derive(Parser)]
struct Options {
    /// A folder with config.json, tokenizer.json and model.safetensors, or a name on the model hub
    #[arg(long, default_value = "sentence-transformers/all-MiniLM-L6-v2")]
    model: String,
    #[arg(default_values = SENTENCES, hide_default_value = true)]
    sentences: Vec<String>,
}

fn main() -> Result<()> {
    let Options { model, sentences } = Options::parse();
    let files = Files::find(&model)?;
    let bert =
        Bert::load(&files).with_context(|| format!("{model} is not a BERT that this runs"))?;
    let batch = tokenize(&files, &sentences, bert.most_tokens())?;
    let mut buffers = Buffers::new(&bert, &batch);

    let k = Kernels::detect();
    let embeddings = bert.embed(k, &batch, &mut buffers, &mut Duration::default())?;
    for (similarity, i) in rank(k, &embeddings, sentences.len()) {
        println!("{similarity:6.3}  {}", sentences[i]);
    }

    let difference = greatest_difference(k, &embeddings, &oracle::embed(&files, &batch)?)?;
    println!("\n{} sentences, padded to {} tokens", batch.sentences(), batch.tokens);
    println!("greatest difference from candle: {difference:.1e}");
    ensure!(difference <= TOLERANCE, "that is more than {TOLERANCE:e}");

    for k in Kernels::available().filter(|k| !k.to_string().ends_with("+sha")) {
        let (mut inside, mut outside) = (Duration::MAX, Duration::MAX);
        let end = Instant::now() + TIMED;
        while Instant::now() < end {
            let (mut products, start) = (Duration::ZERO, Instant::now());
            let again = bert.embed(k, &batch, &mut buffers, &mut products)?;
            outside = outside.min(start.elapsed() - products);
            inside = inside.min(products);
            ensure!(again == embeddings, "{k} gave other bits");
        }
        println!("{k:>9}: {inside:.2?} in matrix products, and {outside:.2?} outside them");
    }
    Ok(())
}

fn tokenize(files: &Files, sentences: &[String], max_length: usize) -> Result<Batch> {
    let mut tokenizer = Tokenizer::from_bytes(&files.tokenizer).map_err(Error::from_boxed)?;
    let truncation = TruncationParams { max_length, ..Default::default() };
    tokenizer.with_truncation(Some(truncation)).map_err(Error::from_boxed)?;
    tokenizer.with_padding(Some(PaddingParams::default()));
    let encodings = tokenizer.encode_batch(sentences.to_vec(), true).map_err(Error::from_boxed)?;
    let joined = |part: fn(&Encoding) -> &[u32]| encodings.iter().flat_map(part).copied().collect();
    let (ids, is_token) = (joined(Encoding::get_ids), joined(Encoding::get_attention_mask));
    Ok(Batch { tokens: encodings[0].len(), ids, is_token })
}

/// Each sentence's cosine with the first, and its number, from the greatest down.
fn rank(k: Kernels, embeddings: &[f32], sentences: usize) -> impl Iterator<Item = (f32, usize)> {
    let mut cosines = vec![0.0; sentences];
    k.dot_rows(&mut cosines, embeddings, &embeddings[..embeddings.len() / sentences]);
    (0..sentences).map_while(move |_| {
        let best = k.argmax(&cosines)?;
        Some((std::mem::replace(&mut cosines[best], f32::NEG_INFINITY), best))
    })
}

/// NaN if either has one.
fn greatest_difference(k: Kernels, a: &[f32], b: &[f32]) -> Result<f32> {
    let (k, mut differences) = (k.with_order(opmask::FloatOrder::PropagateNan), vec![0.0; a.len()]);
    let pass = k.pass(a.len());
    pass.write(&mut differences, (pass.read(a) - pass.read(b)).abs());
    pass.run()?;
    k.reduce_max(&differences).context("there are no embeddings")
}
