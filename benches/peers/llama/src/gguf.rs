//! A GGUF file, which candle parses.

use std::fs;
use std::io::Cursor;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use candle_core::quantized::GgmlDType;
use candle_core::quantized::gguf_file::{Content, Value};
use candle_core::quantized::tokenizer::TokenizerFromGguf;
use opmask::{Format, Weights};
use tokenizers::Tokenizer;
use tokenizers::pre_tokenizers::{byte_level::ByteLevel, digits::Digits, sequence::Sequence};

pub struct Gguf {
    content: Content,
    bytes: Vec<u8>,
}

impl Gguf {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let content = Content::read(&mut Cursor::new(&bytes))
            .with_context(|| format!("cannot parse {} as GGUF", path.display()))?;
        Ok(Self { content, bytes })
    }

    pub fn tokenizer(&self) -> Result<Tokenizer> {
        let mut tokenizer = Tokenizer::from_gguf(&self.content)?;
        // candle guesses how a family that it does not know splits its text.
        match self.text("tokenizer.ggml.pre").unwrap_or("unnamed") {
            "llama3" | "qwen2" | "smaug-bpe" => {}
            "smollm" => {
                let (digits, words) = (Digits::new(true), ByteLevel::new(false, true, true));
                let steps = Sequence::new(vec![digits.into(), words.into()]);
                tokenizer.with_pre_tokenizer(Some(steps));
            }
            other => bail!("the tokeniser is of the {other} family, which this lacks"),
        }
        Ok(tokenizer)
    }

    pub fn count(&self, key: &str) -> Result<usize> {
        Ok(self.value(key)?.to_u64().with_context(|| format!("{key} is no count"))? as usize)
    }

    pub(crate) fn float(&self, key: &str) -> Result<f32> {
        self.value(key)?.to_f32().with_context(|| format!("{key} is no f32"))
    }

    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        Some(self.value(key).ok()?.to_string().ok()?)
    }

    fn value(&self, key: &str) -> Result<&Value> {
        self.content.metadata.get(key).with_context(|| format!("the file has no {key}"))
    }

    pub(crate) fn tensors(&self) -> impl Iterator<Item = &String> {
        self.content.tensor_infos.keys()
    }

    /// A tensor's rows, if the file has it.
    pub(crate) fn rows(&self, name: &str) -> Option<usize> {
        self.content.tensor_infos.get(name)?.shape.dims().first().copied()
    }

    /// Some rows of a tensor, which must have this shape.
    pub(crate) fn matrix(
        &self,
        name: &str,
        shape: &[usize],
        rows: Range<usize>,
    ) -> Result<Weights> {
        let info = self.content.tensor_infos.get(name);
        let info = info.with_context(|| format!("the file has no {name}"))?;
        let (kind, found) = (info.ggml_dtype, info.shape.dims());
        let format = match kind {
            GgmlDType::F32 => Format::F32,
            GgmlDType::F16 => Format::F16,
            GgmlDType::BF16 => Format::BF16,
            GgmlDType::Q8_0 => Format::Q8_0,
            GgmlDType::Q4_0 => Format::Q4_0,
            GgmlDType::Q4K => Format::Q4_K,
            GgmlDType::Q6K => Format::Q6_K,
            _ => bail!("{name} is in {kind:?}, a format that opmask does not take"),
        };
        ensure!(found == shape, "{name} has the shape {found:?}, and not {shape:?}");

        let width = shape[shape.len() - 1];
        let row_bytes = width / kind.block_size() * kind.type_size();
        let start = self.content.tensor_data_offset.saturating_add(info.offset) as usize;
        let bytes = (self.bytes.get(start..))
            .and_then(|tensor| tensor.get(rows.start * row_bytes..rows.end * row_bytes))
            .with_context(|| format!("the file ends before {name} does"))?;
        Weights::new(format, bytes, width).with_context(|| format!("cannot load {name}"))
    }

    pub(crate) fn vector(&self, name: &str, len: usize) -> Result<Vec<f32>> {
        let weights = self.matrix(name, &[len], 0..1)?;
        let mut vector = vec![0.0; len];
        weights.read_row(&mut vector, 0);
        Ok(vector)
    }
}
