//! A BERT's parameters.

use anyhow::{Context, Result, ensure};
use opmask::{Format, Weights};
use safetensors::{Dtype, SafeTensors};

pub struct Parameters<'a>(pub SafeTensors<'a>);

/// `x * weight' + bias`, where `weight` has a row for each output.
pub struct Linear {
    pub weight: Weights,
    pub bias: Vec<f32>,
}

pub struct Norm {
    pub scale: Vec<f32>,
    pub bias: Vec<f32>,
}

impl Parameters<'_> {
    fn bytes(&self, name: &str, shape: &[usize]) -> Result<&[u8]> {
        let tensor = self.0.tensor(name).with_context(|| format!("it has no {name}"))?;
        let found = (tensor.dtype(), tensor.shape());
        ensure!(found == (Dtype::F32, shape), "{name} is {found:?}, not F32 of shape {shape:?}");
        Ok(tensor.data())
    }

    pub fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        Ok(self.bytes(name, shape)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
    }

    pub fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<Linear> {
        let bytes = self.bytes(&format!("{name}.weight"), &[outputs, inputs])?;
        let weight = Weights::new(Format::F32, bytes, inputs)?;
        Ok(Linear { weight, bias: self.tensor(&format!("{name}.bias"), &[outputs])? })
    }

    pub fn norm(&self, name: &str, width: usize) -> Result<Norm> {
        let part = |part| self.tensor(&format!("{name}.LayerNorm.{part}"), &[width]);
        Ok(Norm { scale: part("weight")?, bias: part("bias")? })
    }
}
