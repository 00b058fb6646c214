//! The CPU features that instructions need.

use core::fmt::{self, Write};

macro_rules! features {
    ($($flag:ident)+) => {
        /// A CPUID flag, named as in Intel's manual.
        ///
        /// It displays as compilers spell it, and as `is_x86_feature_detected!` takes it.
        ///
        /// ```
        /// use opmask::evex::Feature;
        ///
        /// assert_eq!(Feature::AVX512_VBMI2.to_string(), "avx512vbmi2");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        #[non_exhaustive]
        pub enum Feature {
            $(#[doc = concat!("The `", stringify!($flag), "` flag.")] $flag,)+
        }

        const NAMES: &[&str] = &[$(stringify!($flag)),+];
    };
}

features! {
    AES AVX AVX2 AVX512BW AVX512CD AVX512DQ AVX512ER AVX512F AVX512PF AVX512VL AVX512_4FMAPS
    AVX512_4VNNIW AVX512_BF16 AVX512_BITALG AVX512_FP16 AVX512_IFMA AVX512_VBMI AVX512_VBMI2
    AVX512_VNNI AVX512_VP2INTERSECT AVX512_VPOPCNTDQ AVX_IFMA AVX_NE_CONVERT AVX_VNNI
    AVX_VNNI_INT16 AVX_VNNI_INT8 BMI1 BMI2 F16C FMA GFNI PCLMULQDQ VAES VPCLMULQDQ
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = NAMES[*self as usize].chars().filter(|&letter| letter != '_');
        letters.try_for_each(|letter| f.write_char(letter.to_ascii_lowercase()))
    }
}

/// All that one form needs.
#[derive(Clone, Copy)]
pub(super) struct Features {
    pub flag: Feature,
    pub is_evex: bool,
    /// Whether this is a shorter version of a 512-bit instruction.
    pub is_shortened: bool,
}

impl Features {
    pub fn iter(self) -> impl Iterator<Item = Feature> {
        use Feature::*;
        // Any other flag implies its prefix. A CPU can have these without it.
        let stands_alone = matches!(self.flag, AES | GFNI | PCLMULQDQ | VAES | VPCLMULQDQ);
        let prefix = stands_alone.then_some(if self.is_evex { AVX512F } else { AVX });
        [Some(self.flag), prefix, self.is_shortened.then_some(AVX512VL)].into_iter().flatten()
    }
}
