//! The model's files, from a folder or from the hub.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};

pub struct Files {
    pub config: Vec<u8>,
    pub tokenizer: Vec<u8>,
    pub weights: Vec<u8>,
}

impl Files {
    pub fn find(model: &str) -> Result<Self> {
        let read = |name: &str| {
            let path = if Path::new(model).is_dir() {
                Path::new(model).join(name)
            } else {
                download(model, name)
                    .with_context(|| format!("{model} is no folder, and the hub gave no {name}"))?
            };
            fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
        };
        let (config, tokenizer) = (read("config.json")?, read("tokenizer.json")?);
        Ok(Self { config, tokenizer, weights: read("model.safetensors")? })
    }
}

/// Fetches a file once. A plain request suits any mirror, where `hf-hub` 0.4 wants headers that a
/// mirror may not send, and its version 1 brings an async runtime.
fn download(model: &str, name: &str) -> Result<PathBuf> {
    let home_cache = || Some(env::home_dir()?.join(".cache"));
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(home_cache);
    let folder = cache.context("there is no home folder")?.join("opmask").join(model);
    let (path, partial) = (folder.join(name), folder.join(format!("{name}.partial")));
    if !path.exists() {
        let hub = env::var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
        let response = ureq::get(&format!("{hub}/{model}/resolve/main/{name}")).call()?;
        fs::create_dir_all(folder)?;
        io::copy(&mut response.into_reader(), &mut fs::File::create(&partial)?)?;
        fs::rename(partial, &path)?;
    }
    Ok(path)
}
