//! A model's parameters. Each matrix is cut into shards by its rows, one for each thread.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use opmask::Weights;

use crate::gguf::Gguf;

pub struct Model {
    pub(crate) threads: usize,
    pub(crate) width: usize,
    pub(crate) head_width: usize,
    pub(crate) epsilon: f32,
    /// The radians that each pair of a head turns for each position.
    pub(crate) frequencies: Vec<f64>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) norm: Vec<f32>,
    pub(crate) output: Vec<Weights>,
    /// Without these, `output` serves.
    embeddings: Option<Vec<Weights>>,
}

pub(crate) struct Layer {
    pub attention_norm: Vec<f32>,
    /// For queries, keys and values. A shard has whole shared heads.
    pub heads: Vec<[Weights; 3]>,
    pub attended: Vec<Weights>,
    pub feed_norm: Vec<f32>,
    /// The gate, and what it gates.
    pub widened: Vec<[Weights; 2]>,
    pub narrowed: Vec<Weights>,
}

impl Model {
    pub fn load(file: &Gguf, threads: usize) -> Result<Self> {
        ensure!(threads > 0, "a model needs a thread");
        let architecture = file.text("general.architecture").unwrap_or("unnamed");
        ensure!(architecture == "llama", "the architecture is {architecture}, and not llama");
        let scaling = file.text("llama.rope.scaling.type").unwrap_or("none");
        ensure!(scaling == "none", "the positions have {scaling} scaling, which this lacks");
        if let Some(bias) = file.tensors().find(|name| name.ends_with(".bias")) {
            bail!("{bias} is a bias, which this lacks");
        }

        let count = |key: &str| file.count(&format!("llama.{key}"));
        let (width, wide) = (count("embedding_length")?, count("feed_forward_length")?);
        let heads = count("attention.head_count")?;
        let shared = count("attention.head_count_kv").unwrap_or(heads);
        ensure!(heads > 0 && heads.is_multiple_of(shared), "{heads} heads cannot share {shared}");
        let head_width = count("attention.key_length").unwrap_or(width / heads);
        let turned = count("rope.dimension_count").unwrap_or(head_width);
        ensure!(turned == head_width && turned % 2 == 0, "heads of {head_width} turn {turned}");

        let shards = |name: &str, rows, width| -> Result<Vec<_>> {
            split(rows, threads).map(|part| file.matrix(name, &[rows, width], part)).collect()
        };
        let layer = |i| {
            let name = |part| format!("blk.{i}.{part}.weight");
            let heads_in = |range: Range<usize>| {
                let matrix = |part, each| {
                    let rows = range.start * each..range.end * each;
                    file.matrix(&name(part), &[shared * each, width], rows)
                };
                let queries = matrix("attn_q", heads / shared * head_width)?;
                Ok([queries, matrix("attn_k", head_width)?, matrix("attn_v", head_width)?])
            };
            let widened = |rows: Range<usize>| {
                let matrix = |part| file.matrix(&name(part), &[wide, width], rows.clone());
                Ok([matrix("ffn_gate")?, matrix("ffn_up")?])
            };
            Ok(Layer {
                attention_norm: file.vector(&name("attn_norm"), width)?,
                heads: split(shared, threads).map(heads_in).collect::<Result<_>>()?,
                attended: shards(&name("attn_output"), width, heads * head_width)?,
                feed_norm: file.vector(&name("ffn_norm"), width)?,
                widened: split(wide, threads).map(widened).collect::<Result<_>>()?,
                narrowed: shards(&name("ffn_down"), width, wide)?,
            })
        };

        let words = file.rows("token_embd.weight").context("the file has no token_embd.weight")?;
        let embeddings = shards("token_embd.weight", words, width)?;
        let (output, embeddings) = match file.rows("output.weight") {
            Some(_) => (shards("output.weight", words, width)?, Some(embeddings)),
            None => (embeddings, None),
        };
        Ok(Self {
            threads,
            width,
            head_width,
            epsilon: file.float("llama.attention.layer_norm_rms_epsilon")?,
            layers: (0..count("block_count")?).map(layer).collect::<Result<_>>()?,
            frequencies: frequencies(file, head_width / 2)?,
            norm: file.vector("output_norm.weight", width)?,
            output,
            embeddings,
        })
    }

    pub(crate) fn embed(&self, out: &mut [f32], token: u32) -> Result<()> {
        let mut row = token as usize;
        for shard in self.embeddings.as_ref().unwrap_or(&self.output) {
            if row < shard.rows() {
                shard.read_row(out, row);
                return Ok(());
            }
            row -= shard.rows();
        }
        bail!("the model has no token {token}")
    }
}

/// Up to `parts` ranges, none empty, that cover `0..len`.
fn split(len: usize, parts: usize) -> impl Iterator<Item = Range<usize>> {
    let step = len.div_ceil(parts).max(1);
    (0..len).step_by(step).map(move |start| start..len.min(start + step))
}

fn frequencies(file: &Gguf, pairs: usize) -> Result<Vec<f64>> {
    let base = f64::from(file.float("llama.rope.freq_base").unwrap_or(1e4));
    let divisors = match file.rows("rope_freqs.weight") {
        Some(_) => file.vector("rope_freqs.weight", pairs)?,
        None => vec![1.0; pairs],
    };
    let frequency = |(i, divisor)| base.powf(-(i as f64) / pairs as f64) / f64::from(divisor);
    Ok(divisors.into_iter().enumerate().map(frequency).collect())
}
