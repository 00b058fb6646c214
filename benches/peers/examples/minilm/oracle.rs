//! The same embeddings, by candle.

use anyhow::Result;
use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::BertModel;

use crate::bert::Batch;
use crate::files::Files;

pub fn embed(files: &Files, batch: &Batch) -> Result<Vec<f32>> {
    let weights = VarBuilder::from_slice_safetensors(&files.weights, DType::F32, &Device::Cpu)?;
    let model = BertModel::load(weights, &serde_json::from_slice(&files.config)?)?;
    let matrix =
        |values| Tensor::from_slice(values, (batch.sentences(), batch.tokens), &Device::Cpu);
    let (ids, is_token) = (matrix(&batch.ids[..])?, matrix(&batch.is_token[..])?);
    let hidden = model.forward(&ids, &ids.zeros_like()?, Some(&is_token))?;

    let live = is_token.to_dtype(DType::F32)?.unsqueeze(2)?;
    let means = hidden.broadcast_mul(&live)?.sum(1)?.broadcast_div(&live.sum(1)?)?;
    let lengths = means.sqr()?.sum_keepdim(1)?.sqrt()?;
    Ok(means.broadcast_div(&lengths)?.flatten_all()?.to_vec1()?)
}
