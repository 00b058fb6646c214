//! BERT's encoder, and the mean pooling that makes sentence embeddings of its output.

use std::f32::consts::FRAC_1_SQRT_2;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use opmask::{Attention, Error, InPlace, Kernels, Scratch};
use safetensors::SafeTensors;
use serde::Deserialize;

use crate::files::Files;
use crate::weights::{Linear, Norm, Parameters};

#[derive(Deserialize)]
struct Config {
    hidden_act: String,
    hidden_size: usize,
    intermediate_size: usize,
    layer_norm_eps: f32,
    max_position_embeddings: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    type_vocab_size: usize,
    vocab_size: usize,
}

pub struct Bert {
    config: Config,
    words: Vec<f32>,
    positions: Vec<f32>,
    segments: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    query_key_value: [Linear; 3],
    attended: (Linear, Norm),
    widened: Linear,
    narrowed: (Linear, Norm),
}

/// Sentences, each padded at its end to `tokens`.
pub struct Batch {
    pub tokens: usize,
    pub ids: Vec<u32>,
    /// Zero for padding.
    pub is_token: Vec<u32>,
}

impl Batch {
    pub fn sentences(&self) -> usize {
        self.ids.len() / self.tokens
    }
}

/// The activations, which have a row for each token of the batch.
pub struct Buffers {
    hidden: Vec<f32>,
    query_key_value: [Vec<f32>; 3],
    context: Vec<f32>,
    wide: Vec<f32>,
    update: Vec<f32>,
    scratch: Scratch,
}

impl Buffers {
    pub fn new(Bert { config, .. }: &Bert, batch: &Batch) -> Self {
        let rows = || vec![0.0; batch.ids.len() * config.hidden_size];
        Self {
            hidden: rows(),
            query_key_value: [rows(), rows(), rows()],
            context: rows(),
            wide: vec![0.0; batch.ids.len() * config.intermediate_size],
            update: rows(),
            scratch: Scratch::default(),
        }
    }
}

impl Bert {
    pub fn load(files: &Files) -> Result<Self> {
        let config: Config = serde_json::from_slice(&files.config)?;
        ensure!(config.hidden_act == "gelu", "its activation is {}", config.hidden_act);
        let (width, wide) = (config.hidden_size, config.intermediate_size);
        let weights = Parameters(SafeTensors::deserialize(&files.weights)?);

        let layer = |i| {
            let linear = |name: &str, inputs, outputs| {
                weights.linear(&format!("encoder.layer.{i}.{name}"), inputs, outputs)
            };
            let normed = |name, inputs| {
                let norm = weights.norm(&format!("encoder.layer.{i}.{name}"), width)?;
                anyhow::Ok((linear(&format!("{name}.dense"), inputs, width)?, norm))
            };
            let own = |name| linear(&format!("attention.self.{name}"), width, width);
            Ok(Layer {
                query_key_value: [own("query")?, own("key")?, own("value")?],
                attended: normed("attention.output", width)?,
                widened: linear("intermediate.dense", width, wide)?,
                narrowed: normed("output", wide)?,
            })
        };
        let table = |name, rows| {
            weights.tensor(&format!("embeddings.{name}_embeddings.weight"), &[rows, width])
        };
        Ok(Self {
            words: table("word", config.vocab_size)?,
            positions: table("position", config.max_position_embeddings)?,
            segments: table("token_type", config.type_vocab_size)?,
            norm: weights.norm("embeddings", width)?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
            config,
        })
    }

    pub fn most_tokens(&self) -> usize {
        self.config.max_position_embeddings
    }

    /// A row of unit length for each sentence. Adds to `multiplying` the time that `matmul` takes.
    pub fn embed(
        &self,
        k: Kernels,
        batch: &Batch,
        buffers: &mut Buffers,
        multiplying: &mut Duration,
    ) -> Result<Vec<f32>, Error> {
        let Buffers { hidden, query_key_value, context, wide, update, scratch } = buffers;
        let mut run = Run { k, config: &self.config, batch, scratch, multiplying };
        run.look_up(hidden, self)?;
        for layer in &self.layers {
            for (out, linear) in query_key_value.iter_mut().zip(&layer.query_key_value) {
                run.project(out, hidden, linear)?;
            }
            run.attend(context, query_key_value);
            run.add_and_normalise(hidden, update, context, &layer.attended)?;
            run.widen(wide, hidden, &layer.widened)?;
            run.add_and_normalise(hidden, update, wide, &layer.narrowed)?;
        }
        run.pool(hidden)
    }
}

/// The steps of one batch.
struct Run<'a> {
    k: Kernels,
    config: &'a Config,
    batch: &'a Batch,
    scratch: &'a mut Scratch,
    multiplying: &'a mut Duration,
}

impl Run<'_> {
    fn shape(&self) -> [usize; 3] {
        [self.batch.sentences(), self.batch.tokens, self.config.hidden_size]
    }

    fn look_up(&self, hidden: &mut [f32], bert: &Bert) -> Result<(), Error> {
        let [_, tokens, width] = self.shape();
        self.k.gather_rows(hidden, &bert.words, &self.batch.ids, width)?;
        let pass = self.k.pass_over(&self.shape());
        let position = pass.read_broadcast(&bert.positions[..tokens * width], &[tokens, width]);
        let segment = pass.read_broadcast(&bert.segments[..width], &[width]);
        pass.update(hidden, |word| word + segment + position);
        pass.run()?;
        self.normalise(hidden, &bert.norm);
        Ok(())
    }

    /// Leaves the bias for a pass to add, and returns that pass's shape.
    fn multiply(&mut self, out: &mut [f32], x: &[f32], linear: &Linear) -> [usize; 2] {
        let start = Instant::now();
        self.k.matmul(out, &linear.weight, x, self.scratch);
        *self.multiplying += start.elapsed();
        [self.batch.ids.len(), linear.bias.len()]
    }

    fn project(&mut self, out: &mut [f32], x: &[f32], linear: &Linear) -> Result<(), Error> {
        let shape = self.multiply(out, x, linear);
        let pass = self.k.pass_over(&shape);
        pass.update(out, |y| y + pass.read_broadcast(&linear.bias, &shape[1..]));
        pass.run()
    }

    fn widen(&mut self, out: &mut [f32], x: &[f32], linear: &Linear) -> Result<(), Error> {
        let shape = self.multiply(out, x, linear);
        let pass = self.k.pass_over(&shape);
        pass.update(out, |y| {
            let y = y + pass.read_broadcast(&linear.bias, &shape[1..]);
            (y * FRAC_1_SQRT_2).erf().mul_add(0.5, 0.5) * y
        });
        pass.run()
    }

    fn add_and_normalise(
        &mut self,
        hidden: &mut [f32],
        update: &mut [f32],
        x: &[f32],
        (linear, norm): &(Linear, Norm),
    ) -> Result<(), Error> {
        let shape = self.multiply(update, x, linear);
        let pass = self.k.pass_over(&shape);
        let update = pass.read(&*update) + pass.read_broadcast(&linear.bias, &shape[1..]);
        pass.update(hidden, |old| update + old);
        pass.run()?;
        self.normalise(hidden, norm);
        Ok(())
    }

    fn normalise(&self, hidden: &mut [f32], norm: &Norm) {
        self.k.layer_norm(hidden, InPlace, &norm.scale, &norm.bias, self.config.layer_norm_eps);
    }

    /// No query sees a key that is padding.
    fn attend(&mut self, context: &mut [f32], [queries, keys, values]: &[Vec<f32>; 3]) {
        let ([_, tokens, width], heads) = (self.shape(), self.config.num_attention_heads);
        let shape = Attention::new(heads, heads, width / heads);
        for (sentence, is_token) in self.batch.is_token.chunks(tokens).enumerate() {
            let rows = |count| sentence * tokens * width..(sentence * tokens + count) * width;
            let seen = rows(is_token.partition_point(|&is_token| is_token != 0));
            let (out, queries) = (&mut context[rows(tokens)], &queries[rows(tokens)]);
            self.k.attend(out, queries, &keys[seen.clone()], &values[seen], shape, self.scratch);
        }
    }

    /// The mean of a sentence's tokens, at unit length. That is their sum at unit length, which is
    /// a root mean square of one over the root of the width.
    fn pool(&self, hidden: &[f32]) -> Result<Vec<f32>, Error> {
        let [sentences, tokens, width] = self.shape();
        let mut pooled = vec![0.0; sentences * width];
        let pass = self.k.pass_over(&self.shape());
        let is_token = pass.read_broadcast(&self.batch.is_token, &[sentences, tokens, 1]).ne(0);
        pass.sum_along(&mut pooled, 1, pass.read(hidden).only(is_token));
        pass.run()?;
        self.k.rms_norm(&mut pooled, InPlace, &vec![(width as f32).sqrt().recip(); width], 0.0);
        Ok(pooled)
    }
}
