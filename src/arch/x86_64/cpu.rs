//! What the CPU says of itself, and the tuning that follows.

use core::arch::x86_64::{__cpuid_count, CpuidResult};

use crate::arch::levels::Feature;
use crate::arch::sha1_costs::Sha1Costs;
use crate::arch::tuning::Tuning;

macro_rules! has_all {
    ($($name:tt)*) => {{
        cpufeatures::new!(features, $($name),*);
        features::get()
    }};
}

macro_rules! features {
    ($([$($name:tt)*])*) => {
        /// Each feature that some routine needs. Vectors count only where the OS saves their registers.
        pub const FEATURES: &[Feature] = &[$($(($name, || has_all!($name)),)*)*];

        /// Whether the CPU has a feature and all that are needed with it. Asking of each alone would add
        /// 6 KB to every program.
        pub fn has_group_of(feature: &str) -> bool {
            match feature {
                $($($name)|* => has_all!($($name)*),)*
                _ => false,
            }
        }
    };
}

features! {
    ["ssse3" "sse4.1" "sha"]
    ["popcnt" "lzcnt" "bmi1" "bmi2" "fma" "f16c" "avx2"]
    ["avx512f" "avx512vl" "avx512bw" "avx512dq" "avx512cd"]
    ["avx512vbmi" "avx512vbmi2" "avx512vpopcntdq" "avx512bitalg" "avx512vnni"]
}

pub const SHA_NEEDS: Option<&[&str]> = Some(&["sha", "ssse3", "sse4.1"]);

pub fn tuning() -> Tuning {
    // An enclave may not run CPUID.
    if cfg!(target_env = "sgx") { Tuning::GENERAL } else { Model::from_cpuid(cpuid).tuning() }
}

fn cpuid(leaf: u32, subleaf: u32) -> CpuidResult {
    #[allow(unused_unsafe, reason = "CPUID is safe only in newer Rust")]
    // SAFETY: every x86-64 CPU has CPUID, and answers any leaf.
    unsafe {
        __cpuid_count(leaf, subleaf)
    }
}

/// All that the tuning depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Model {
    last_cache_bytes: Option<usize>,
    /// Only AMD and Hygon have numbers from 0x15 to 0x1f.
    family: u32,
}

impl Model {
    fn from_cpuid(cpuid: impl Fn(u32, u32) -> CpuidResult) -> Self {
        const EXTENDED: u32 = 0x8000_0000;
        let is_amd = cpuid(0, 0).ebx.to_le_bytes() == *b"Auth";

        // Both vendors describe their caches alike, from the first to the last, in a leaf of their own.
        let leaf = if is_amd { EXTENDED + 0x1d } else { 4 };
        let described = if cpuid(leaf & EXTENDED, 0).eax >= leaf { 0..8 } else { 0..0 };
        let caches = described.map(|n| cpuid(leaf, n)).take_while(|cache| cache.eax & 0x1f != 0);
        let last_cache_bytes = caches.last().map(|CpuidResult { ebx, ecx, .. }| {
            let [ways, partitions, line, sets] = [ebx >> 22, ebx >> 12 & 0x3ff, ebx & 0xfff, ecx];
            [ways, partitions, line, sets]
                .iter()
                .fold(1usize, |n, &m| n.saturating_mul(m as usize + 1))
        });
        let signature = cpuid(1, 0).eax;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        Self { last_cache_bytes, family }
    }

    fn tuning(self) -> Tuning {
        let general = Tuning::GENERAL;
        // Cached stores fall behind well before the cache is full: on Zen 3, between 12 and 16 MiB of
        // 32. A larger cache is a server's, and shared by many cores.
        let most = general.streaming_bytes;
        let streaming_bytes =
            self.last_cache_bytes.map_or(most, |bytes| (bytes / 2).clamp(4 << 20, most));
        // Before Zen 3, `pext` takes a step for each set bit.
        let packs_bits = !(0x15..0x19).contains(&self.family);
        let is_amd = (0x15..0x20).contains(&self.family);
        let read_ahead_bytes = if is_amd { 0 } else { general.read_ahead_bytes };
        let (masks_stores, prefetches_kept) = (!is_amd, !is_amd);
        let sha1_costs = match self.family {
            0x15..0x1a => Sha1Costs::ZEN_4,
            0x1a..0x20 => Sha1Costs::ZEN_5,
            _ => Sha1Costs::ICE_LAKE,
        };
        Tuning {
            streaming_bytes,
            packs_bits,
            masks_stores,
            prefetches_kept,
            read_ahead_bytes,
            sha1_costs,
            ..general
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A CPU whose last cache has 16 ways of 64-byte lines, in this many sets.
    fn made_up(vendor: &[u8; 4], cache_leaf: u32, sets: u32) -> Model {
        Model::from_cpuid(|leaf, subleaf| {
            let (eax, ebx, ecx) = match (leaf, subleaf) {
                (0, _) => (0x10, u32::from_le_bytes(*vendor), 0),
                (0x8000_0000, _) => (0x8000_0020, 0, 0),
                (_, 0) if leaf == cache_leaf => (0x21, 7 << 22 | 63, 63),
                (_, 1) if leaf == cache_leaf => (0x63, 15 << 22 | 63, sets - 1),
                _ => (0, 0, 0),
            };
            CpuidResult { eax, ebx, ecx, edx: 0 }
        })
    }

    fn tuning_of(signature: u32) -> Tuning {
        let eax = |leaf| if leaf == 1 { signature } else { 0 };
        Model::from_cpuid(|leaf, _| CpuidResult { eax: eax(leaf), ebx: 0, ecx: 0, edx: 0 }).tuning()
    }

    #[test]
    fn sha1_costs_follow_the_family() {
        let costs = [0x00a0_0f11, 0x00b0_0f21, 0x0006_06a6].map(|cpu| tuning_of(cpu).sha1_costs);
        assert_eq!(costs, [Sha1Costs::ZEN_4, Sha1Costs::ZEN_5, Sha1Costs::ICE_LAKE]);
    }

    #[test]
    fn pext_is_used_from_zen_3() {
        let packs_bits = |signature| tuning_of(signature).packs_bits;
        let [zen_2, zen_3, ice_lake] = [0x0083_0f10, 0x00a0_0f11, 0x0006_06a6].map(packs_bits);
        assert!(!zen_2 && zen_3 && ice_lake);
    }

    #[test]
    fn only_intel_masks_its_avx2_stores() {
        let masks_stores = |signature| tuning_of(signature).masks_stores;
        let [zen_3, zen_5, alder_lake] = [0x00a0_0f11, 0x00b0_0f21, 0x0009_0672].map(masks_stores);
        assert!(!zen_3 && !zen_5 && alder_lake);
    }

    #[test]
    fn stores_stream_from_half_the_size_of_the_last_cache() {
        let mib = |model: Model| model.tuning().streaming_bytes >> 20;
        assert_eq!(mib(made_up(b"Auth", 0x8000_001d, 32 << 10)), 16);
        assert_eq!(mib(made_up(b"Genu", 4, 16 << 10)), 8);
        assert_eq!(mib(made_up(b"Genu", 4, 100 << 10)), 32);
        assert_eq!(mib(made_up(b"Genu", 5, 8 << 10)), 32, "a hypervisor may hide the caches");
    }
}
