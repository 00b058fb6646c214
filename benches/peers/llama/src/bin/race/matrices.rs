//! Large matrices of random weights. Each product must agree with ggml's.

use std::hint::black_box;

use anyhow::{Result, ensure};
use opmask::{Format, Kernels, Scratch, Weights};

use crate::measure::{by_turns, distance, root_mean_square};
use crate::peer::Peer;

const WIDTH: usize = 4096;

/// A format, as GGUF numbers and stores it.
pub struct Kind {
    format: Format,
    pub number: i32,
    pub weights: usize,
    bytes: usize,
    /// Where a block has the top bytes of its floats.
    tops: &'static [usize],
}

const KINDS: [Kind; 7] = [
    Kind { format: Format::F32, number: 0, weights: 1, bytes: 4, tops: &[3] },
    Kind { format: Format::F16, number: 1, weights: 1, bytes: 2, tops: &[1] },
    Kind { format: Format::BF16, number: 30, weights: 1, bytes: 2, tops: &[1] },
    Kind { format: Format::Q8_0, number: 8, weights: 32, bytes: 34, tops: &[1] },
    Kind { format: Format::Q4_0, number: 2, weights: 32, bytes: 18, tops: &[1] },
    Kind { format: Format::Q4_K, number: 12, weights: 256, bytes: 144, tops: &[1, 3] },
    Kind { format: Format::Q6_K, number: 14, weights: 256, bytes: 210, tops: &[209] },
];

impl Kind {
    pub fn row_bytes(&self, width: usize) -> usize {
        width / self.weights * self.bytes
    }
}

struct Job {
    bytes: Vec<u8>,
    weights: Weights,
    x: Vec<f32>,
}

impl Job {
    fn new(kind: &Kind, rows: usize, tokens: usize) -> Result<Self> {
        let (mut rng, mut bytes) =
            (fastrand::Rng::with_seed(1), vec![0; rows * kind.row_bytes(WIDTH)]);
        rng.fill(&mut bytes);
        for block in bytes.chunks_exact_mut(kind.bytes) {
            kind.tops.iter().for_each(|&top| block[top] = block[top] & 0x83 | 0x3c);
        }
        let x = (0..tokens * WIDTH).map(|_| rng.f32() - 0.5).collect();
        Ok(Self { weights: Weights::new(kind.format, &bytes, WIDTH)?, bytes, x })
    }

    /// The seconds that opmask, ggml and `other` take.
    fn race(
        &self,
        peer: &Peer,
        kind: &Kind,
        rounds: usize,
        other: &mut dyn FnMut(),
    ) -> Result<[f64; 3]> {
        let Self { bytes, weights, x } = self;
        let mut theirs = peer.product(kind, bytes, WIDTH, x);
        let (mut out, mut scratch) =
            (vec![0.0; x.len() / WIDTH * weights.rows()], Scratch::default());
        let mut ours = || Kernels::detect().matmul(&mut out, weights, x, &mut scratch);
        let times = by_turns(rounds, [&mut ours, &mut || _ = theirs.multiply(), other]);
        // Each rounds the activations in its own way.
        let error = distance(&out, theirs.multiply()) / root_mean_square(out.iter().copied());
        ensure!(error < 0.01, "{:?} differs from ggml's by {error} of its size", kind.format);
        Ok(times)
    }
}

type Reader = fn(&[u32]) -> Option<u32>;

/// Ways to do little but read. CPUs differ in how many streams they like.
const READERS: [Reader; 4] =
    [|words| Kernels::detect().reduce_max(words), read::<1>, read::<2>, read::<4>];

/// Touches each cache line.
fn read<const STREAMS: usize>(words: &[u32]) -> Option<u32> {
    let len = words.len() / STREAMS;
    let lines = (0..len).step_by(16).map(|at| (0..STREAMS).map(move |i| words[i * len + at]));
    lines.map(|words| words.fold(0, u32::wrapping_add)).reduce(u32::wrapping_add)
}

pub fn one_token(peer: &Peer) -> Result<()> {
    println!("\nOne token by 200 MB, in GB/s\n");
    println!("| format | opmask | ggml | bandwidth | of ggml | of the bandwidth |");
    for kind in &KINDS {
        let job = Job::new(kind, (200_000_000 / kind.row_bytes(WIDTH)).next_multiple_of(16), 1)?;
        let words: &[u32] = bytemuck::cast_slice(&job.bytes);
        // The least time counts, so the bandwidth is that of the best reader.
        let mut readers = READERS.iter().cycle();
        let mut read = || _ = black_box(readers.next().expect("a cycle has no end")(words));
        let times = job.race(peer, kind, 24, &mut read)?;
        let [ours, ggml, most] = times.map(|seconds| job.bytes.len() as f64 / seconds / 1e9);
        let (format, lead, share) = (kind.format, ours / ggml, ours / most);
        println!("| {format:?} | {ours:.1} | {ggml:.1} | {most:.1} | {lead:.2} | {share:.2} |");
    }
    Ok(())
}

pub fn many_tokens(peer: &Peer) -> Result<()> {
    const ROWS: usize = 14_336;
    const TOKENS: usize = 128;

    println!("\n{TOKENS} tokens by {ROWS} rows of {WIDTH}, in billions of products a second\n");
    println!("| format | opmask | peer | its speed | ratio |");
    for kind in &KINDS {
        let (job, mut out) = (Job::new(kind, ROWS, TOKENS)?, vec![0.0; TOKENS * ROWS]);
        let is_f32 = kind.format == Format::F32;
        let mut crate_gemm = || {
            if is_f32 {
                gemm(&mut out, bytemuck::cast_slice(&job.bytes), &job.x);
            }
        };
        let times = job.race(peer, kind, 4, &mut crate_gemm)?;
        let [ours, ggml, gemm] =
            times.map(|seconds| (TOKENS * ROWS * WIDTH) as f64 / seconds / 1e9);
        for (name, theirs) in [("ggml", ggml)].into_iter().chain(is_f32.then_some(("gemm", gemm))) {
            println!(
                "| {:?} | {ours:.1} | {name} | {theirs:.1} | {:.2} |",
                kind.format,
                ours / theirs
            );
        }
    }
    Ok(())
}

pub fn portable() -> Result<()> {
    const ROWS: usize = 1024;

    println!("\nThe portable set, in billions of products a second\n");
    println!("| format | one token | 16 tokens |");
    for kind in &KINDS {
        let (Job { weights, x, .. }, mut scratch) = (Job::new(kind, ROWS, 16)?, Scratch::default());
        let [one, many] = [1, 16].map(|tokens| {
            let (mut out, x) = (vec![0.0; tokens * ROWS], &x[..tokens * WIDTH]);
            let mut ours = || Kernels::REFERENCE.matmul(&mut out, &weights, x, &mut scratch);
            (tokens * ROWS * WIDTH) as f64 / by_turns(3, [&mut ours])[0] / 1e9
        });
        println!("| {:?} | {one:.2} | {many:.2} |", kind.format);
    }
    Ok(())
}

fn gemm(out: &mut [f32], weights: &[f32], x: &[f32]) {
    let (rows, tokens) = (weights.len() / WIDTH, x.len() / WIDTH);
    assert_eq!(out.len(), rows * tokens);
    // SAFETY: each matrix is dense, and fills its slice.
    #[rustfmt::skip]
    unsafe {
        gemm::gemm(
            tokens, rows, WIDTH,
            out.as_mut_ptr(), 1, rows as isize, false,
            x.as_ptr(), 1, WIDTH as isize,
            weights.as_ptr(), WIDTH as isize, 1,
            0.0, 1.0, false, false, false, gemm::Parallelism::None,
        )
    };
}
