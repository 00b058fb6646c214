//! A text so far, and the steps that read more of it.

use anyhow::{Result, ensure};
use half::f16;
use half::slice::HalfFloatSliceExt;
use opmask::{Attention, InPlace, Kernels, Pairing, Scratch, Weights};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::model::Model;

/// The tokens that go through the layers together, which keeps their activations in the caches.
const BATCH: usize = 192;

pub struct Session<'a> {
    k: Kernels,
    model: &'a Model,
    /// One thread needs none.
    pool: Option<ThreadPool>,
    workers: Vec<Worker>,
    positions: usize,
    /// Each has a row for each token of the batch.
    hidden: Vec<f32>,
    normed: Vec<f32>,
    inner: Vec<f32>,
    logits: Vec<f32>,
}

/// What a thread keeps.
#[derive(Default)]
struct Worker {
    scratch: Scratch,
    /// The keys and values of its heads, for each layer.
    caches: Vec<[Vec<f16>; 2]>,
    projections: [Vec<f32>; 3],
    out: Vec<f32>,
}

impl<'a> Session<'a> {
    pub fn new(k: Kernels, model: &'a Model) -> Result<Self> {
        let caches = || vec![Default::default(); model.layers.len()];
        let workers = (0..model.threads).map(|_| Worker { caches: caches(), ..Worker::default() });
        let pool = || ThreadPoolBuilder::new().num_threads(model.threads).build();
        let (pool, workers) = ((model.threads > 1).then(pool).transpose()?, workers.collect());
        let [hidden, normed, inner, logits] = Default::default();
        Ok(Self { k, model, pool, workers, positions: 0, hidden, normed, inner, logits })
    }

    /// Forgets all but the first `positions` tokens.
    pub fn truncate(&mut self, positions: usize) {
        self.positions = self.positions.min(positions);
    }

    /// Reads some tokens, and returns the logits of the next.
    pub fn read(&mut self, tokens: &[u32]) -> Result<&[f32]> {
        ensure!(!tokens.is_empty(), "there are no tokens to read");
        let pool = self.pool.take();
        let mut work = || tokens.chunks(BATCH).try_for_each(|batch| self.read_batch(batch));
        let outcome = match &pool {
            Some(pool) => pool.install(work),
            None => work(),
        };
        self.pool = pool;
        outcome.map(|()| &*self.logits)
    }

    fn read_batch(&mut self, tokens: &[u32]) -> Result<()> {
        let Self { k, model, positions, .. } = *self;
        let Self { workers, hidden, normed, inner, logits, .. } = self;
        let mut team = Team { k, workers, tokens: tokens.len() };
        hidden.resize(tokens.len() * model.width, 0.0);
        normed.resize(hidden.len(), 0.0);
        for (row, &token) in hidden.chunks_mut(model.width).zip(tokens) {
            model.embed(row, token)?;
        }
        let (sines, cosines): (Vec<_>, Vec<_>) = (positions..positions + tokens.len())
            .flat_map(|at| model.frequencies.iter().map(move |step| (at as f64 * step).sin_cos()))
            .map(|(sin, cos)| (sin as f32, cos as f32))
            .unzip();

        for (i, layer) in model.layers.iter().enumerate() {
            k.rms_norm(&mut *normed, &*hidden, &layer.attention_norm, model.epsilon);
            team.share(inner, &layer.heads, |worker, out, weights| {
                let Worker { scratch, caches, projections, .. } = worker;
                for (out, weights) in projections.iter_mut().zip(weights) {
                    multiply(k, out, weights, normed, scratch);
                }
                let ([queries, keys, values], width) = (projections, model.head_width);
                k.rope(queries, &cosines, &sines, width, Pairing::Neighbours);
                k.rope(keys, &cosines, &sines, width, Pairing::Neighbours);
                for (cache, new) in caches[i].iter_mut().zip([keys, values]) {
                    let old = positions * weights[1].rows();
                    cache.resize(old + new.len(), f16::ZERO);
                    cache[old..].convert_from_f32_slice(new);
                }
                let [heads, shared, _] = weights.each_ref().map(|weights| weights.rows() / width);
                let (shape, [keys, values]) = (Attention::new(heads, shared, width), &caches[i]);
                out.resize(queries.len(), 0.0);
                k.attend(out, queries, keys, values, shape.causal(), scratch);
            });
            team.multiply(normed, &layer.attended, inner);
            k.add(&mut *hidden, InPlace, &*normed);

            k.rms_norm(&mut *normed, &*hidden, &layer.feed_norm, model.epsilon);
            team.share(inner, &layer.widened, |worker, out, [gate, up]| {
                let Worker { scratch, projections: [gates, ..], .. } = worker;
                multiply(k, gates, gate, normed, scratch);
                multiply(k, out, up, normed, scratch);
                let pass = k.pass(out.len());
                let gate = pass.read(&*gates);
                pass.update(out, |up| gate.sigmoid() * gate * up);
                pass.run().expect("floats cannot fail");
            });
            team.multiply(normed, &layer.narrowed, inner);
            k.add(&mut *hidden, InPlace, &*normed);
        }

        let last = &mut hidden[(tokens.len() - 1) * model.width..];
        k.rms_norm(&mut *last, InPlace, &model.norm, model.epsilon);
        Team { tokens: 1, ..team }.multiply(logits, &model.output, last);
        self.positions += tokens.len();
        Ok(())
    }
}

fn multiply(k: Kernels, out: &mut Vec<f32>, weights: &Weights, x: &[f32], scratch: &mut Scratch) {
    out.resize(x.len() / weights.width() * weights.rows(), 0.0);
    k.matmul(out, weights, x, scratch);
}

struct Team<'a> {
    k: Kernels,
    workers: &'a mut [Worker],
    tokens: usize,
}

impl Team<'_> {
    fn multiply(&mut self, out: &mut Vec<f32>, shards: &[Weights], x: &[f32]) {
        let k = self.k;
        self.share(out, shards, |worker, out, shard| {
            multiply(k, out, shard, x, &mut worker.scratch)
        });
    }

    /// Gives each shard to its own worker, which makes part of each token's row, and joins the parts.
    fn share<S: Sync>(
        &mut self,
        out: &mut Vec<f32>,
        shards: &[S],
        job: impl Fn(&mut Worker, &mut Vec<f32>, &S) + Sync,
    ) {
        if let [only] = shards {
            return job(&mut self.workers[0], out, only);
        }
        let workers = &mut self.workers[..shards.len()];
        workers.par_iter_mut().zip(shards).for_each(|(worker, shard)| {
            let mut part = std::mem::take(&mut worker.out);
            job(worker, &mut part, shard);
            worker.out = part;
        });
        out.clear();
        for token in 0..self.tokens {
            for Worker { out: part, .. } in &*workers {
                let len = part.len() / self.tokens;
                out.extend_from_slice(&part[token * len..][..len]);
            }
        }
    }
}
