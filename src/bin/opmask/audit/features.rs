//! Sets of CPU features, their names, and what each implies.

use std::ops::{BitOr, Sub};
use std::sync::LazyLock;

use iced_x86::CpuidFeature::{self, *};
use iced_x86::{Instruction, Mnemonic};

/// A bit for each of iced-x86's features.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Features([u128; 2]);

/// iced-x86 has no flag for `lahf` and `sahf` in 64-bit mode. This one never occurs there.
pub const LAHF_SAHF: CpuidFeature = INTEL8086_ONLY;

#[rustfmt::skip]
const BASELINE: Features = Features::of(&[
    INTEL8086, INTEL186, INTEL286, INTEL386, INTEL486, X64, CLFSH, CMOV, CPUID, CX8, FPU, FPU287,
    FPU387, FXSR, MMX, MSR, MULTIBYTENOP, PAUSE, RDPMC, SEP, SSE, SSE2, SYSCALL, TSC,
    // Older CPUs run these as no-ops.
    CET_IBT, CLDEMOTE, MPX, PREFETCHITI,
]);

/// Every feature, in alphabetical order, as compilers spell it.
static NAMES: LazyLock<Vec<(String, CpuidFeature)>> = LazyLock::new(|| {
    let name = |feature| match feature {
        LAHF_SAHF => "sahf".into(),
        SSE4_1 => "sse4.1".into(),
        SSE4_2 => "sse4.2".into(),
        _ => format!("{feature:?}").to_lowercase().replace('_', ""),
    };
    let mut names = Vec::from_iter(CpuidFeature::values().map(|feature| (name(feature), feature)));
    names.sort();
    names
});

impl Features {
    pub const fn of(mut features: &[CpuidFeature]) -> Features {
        let mut words = [0; 2];
        while let [feature, others @ ..] = features {
            words[*feature as usize / 128] |= 1 << (*feature as usize % 128);
            features = others;
        }
        Features(words)
    }

    /// What `instruction` needs beyond the baseline, if it is not to fault.
    pub fn needed_by(instruction: &Instruction) -> Features {
        let features = match (instruction.mnemonic(), instruction.cpuid_features()) {
            (Mnemonic::Lahf | Mnemonic::Sahf, _) => &[LAHF_SAHF],
            // Compilers use these at every level, since older CPUs run them as `bsf` and as no-ops.
            (Mnemonic::Tzcnt | Mnemonic::Rdsspd | Mnemonic::Rdsspq, _) => &[][..],
            (_, [HLE_or_RTM]) => &[RTM],
            (_, [SKINIT_or_SVM]) => &[SVM],
            (_, features) => features,
        };
        Features::of(features) - BASELINE
    }

    /// The feature that a compiler or Intel's manual calls `name`, and all that it implies.
    pub fn named(name: &str) -> Option<Features> {
        let plain = |name: &str| name.to_lowercase().replace(['_', '-', '.'], "");
        let wanted = plain(name);
        let feature = match &*wanted {
            "bmi" => BMI1,
            "cx16" => CMPXCHG16B,
            "lahfsahf" => LAHF_SAHF,
            "pclmul" => PCLMULQDQ,
            "prfchw" => PREFETCHW,
            "rdrnd" => RDRAND,
            "shani" => SHA,
            _ => NAMES.iter().find(|(known, _)| plain(known) == wanted)?.1,
        };
        Some(Features::implied_by(&[feature]))
    }

    /// `features`, and those that every CPU with them has too.
    pub fn implied_by(features: &[CpuidFeature]) -> Features {
        let add = |set, &feature| set | Features::implied_by(prerequisites(feature));
        features.iter().fold(Features::of(features), add)
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Features::default()
    }

    pub fn has(self, feature: CpuidFeature) -> bool {
        (Features::of(&[feature]) - self).is_empty()
    }

    pub fn names(self) -> Vec<&'static str> {
        let present = NAMES.iter().filter(|&&(_, feature)| self.has(feature));
        present.take(self.len() as usize).map(|(name, _)| name.as_str()).collect()
    }
}

fn prerequisites(feature: CpuidFeature) -> &'static [CpuidFeature] {
    match feature {
        SSSE3 | SSE4A => &[SSE3],
        SSE4_1 => &[SSSE3],
        SSE4_2 | SHA => &[SSE4_1],
        AVX => &[SSE4_2, XSAVE],
        AVX2 | F16C | FMA | FMA4 => &[AVX],
        XOP => &[FMA4],
        VAES => &[AES, AVX2],
        VPCLMULQDQ => &[PCLMULQDQ, AVX],
        AVX_IFMA | AVX_NE_CONVERT | AVX_VNNI | AVX_VNNI_INT8 | AVX_VNNI_INT16 => &[AVX2],
        AVX512F => &[AVX2, F16C, FMA],
        AVX512BW | AVX512CD | AVX512DQ | AVX512ER | AVX512PF | AVX512VL | AVX512_4FMAPS
        | AVX512_4VNNIW | AVX512_IFMA | AVX512_VNNI | AVX512_VP2INTERSECT | AVX512_VPOPCNTDQ => {
            &[AVX512F]
        }
        AVX512_BF16 | AVX512_BITALG | AVX512_FP16 | AVX512_VBMI | AVX512_VBMI2 => &[AVX512BW],
        _ => &[],
    }
}

impl BitOr for Features {
    type Output = Features;

    fn bitor(self, other: Features) -> Features {
        Features([0, 1].map(|word| self.0[word] | other.0[word]))
    }
}

impl Sub for Features {
    type Output = Features;

    fn sub(self, other: Features) -> Features {
        Features([0, 1].map(|word| self.0[word] & !other.0[word]))
    }
}
