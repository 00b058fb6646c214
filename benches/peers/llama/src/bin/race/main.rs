//! opmask in a default build, beside llama.cpp built for this CPU. Both have one thread, and take turns.

mod accuracy;
mod matrices;
mod measure;
mod peer;
mod speed;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Parser, ValueEnum};
use opmask::Kernels;

use peer::Peer;

/// Races opmask against llama.cpp, which the first run fetches and builds.
#[derive(Parser)]
struct Options {
    /// The folder that tools/make-gguf has filled
    folder: PathBuf,
    /// All, if none is named
    parts: Vec<Part>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Accuracy,
    Model,
    OneToken,
    ManyTokens,
    Portable,
}

fn main() -> Result<()> {
    let Options { folder, parts } = Options::parse();
    let peer = Peer::build()?;
    println!("opmask's set is {}", Kernels::detect());
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        match part {
            Part::Accuracy => accuracy::check(&peer, &folder)?,
            Part::Model => speed::race(&peer, &folder)?,
            Part::OneToken => matrices::one_token(&peer)?,
            Part::ManyTokens => matrices::many_tokens(&peer)?,
            Part::Portable => matrices::portable()?,
        }
    }
    Ok(())
}

fn file(folder: &Path, format: &str) -> PathBuf {
    folder.join(format!("{format}.gguf"))
}
