//! Names the CPU that the figures come from.

use anyhow::{Context, Result};
use raw_cpuid::CpuId;

/// With its family and model, since a virtual machine's brand may be as vague as "AMD EPYC".
pub fn name() -> Result<String> {
    let cpuid = CpuId::new();
    let brand = cpuid.get_processor_brand_string().context("CPUID gives no brand")?;
    let info = cpuid.get_feature_info().context("CPUID gives no model")?;
    let brand = brand.as_str().replace("(R)", "").replace("(TM)", "").replace(" Processor", "");
    Ok(format!("{brand} (family {}, model {})", info.family_id(), info.model_id()))
}

pub fn is_intel() -> bool {
    CpuId::new().get_vendor_info().is_some_and(|vendor| vendor.as_str() == "GenuineIntel")
}

pub fn file_stem(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").to_lowercase()
}
