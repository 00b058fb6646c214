//! The model's files, from a folder or from the hub.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use hf_hub::api::sync::ApiBuilder;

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
                let fetched = ApiBuilder::from_env().build()?.model(model.into()).get(name);
                fetched
                    .with_context(|| format!("{model} is no folder, and the hub gave no {name}"))?
            };
            fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
        };
        let (config, tokenizer) = (read("config.json")?, read("tokenizer.json")?);
        Ok(Self { config, tokenizer, weights: read("model.safetensors")? })
    }
}
