//! What a CPU offers, and what `OPMASK_DISABLE` takes away.

/// A set of CPU features. Vector features count only where the OS saves their registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features(u16);

macro_rules! features {
    ($($constant:ident $module:ident $name:tt,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($constant),* }

        impl Features {
            $(pub const $constant: Self = Self(1 << Bit::$constant as u16);)*

            /// Each feature that some kernel needs, by name.
            #[cfg(any(feature = "cli", test))]
            pub const NAMED: &[(&str, Self)] = &[$(($name, Self::$constant)),*];

            /// Asks the CPU. A build without assembly has no use for the answer.
            pub fn of_this_cpu() -> Self {
                let found = Self::NONE;
                $(
                    #[cfg(asm_kernels)]
                    let found = {
                        cpufeatures::new!($module, $name);
                        if $module::get() { found.with(Self::$constant) } else { found }
                    };
                )*
                found
            }
        }
    };
}

features! {
    SSSE3 ssse3 "ssse3",
    SSE41 sse41 "sse4.1",
    SHA sha "sha",
    POPCNT popcnt "popcnt",
    LZCNT lzcnt "lzcnt",
    BMI1 bmi1 "bmi1",
    BMI2 bmi2 "bmi2",
    FMA fma "fma",
    AVX2 avx2 "avx2",
    AVX512F avx512f "avx512f",
    AVX512VL avx512vl "avx512vl",
    AVX512BW avx512bw "avx512bw",
    AVX512DQ avx512dq "avx512dq",
    AVX512CD avx512cd "avx512cd",
}

impl Features {
    pub const NONE: Self = Self(0);

    pub const FOR_SHA_NI: Self = Self::SHA.with(Self::SSSE3).with(Self::SSE41);

    pub const FOR_AVX2: Self = Self::AVX2
        .with(Self::FMA)
        .with(Self::BMI1)
        .with(Self::BMI2)
        .with(Self::POPCNT)
        .with(Self::LZCNT);

    pub const FOR_AVX512: Self = Self::FOR_AVX2
        .with(Self::AVX512F)
        .with(Self::AVX512VL)
        .with(Self::AVX512BW)
        .with(Self::AVX512DQ)
        .with(Self::AVX512CD);

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[cfg(any(feature = "std", test))]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// These features, less those that `OPMASK_DISABLE` names. It cannot be read without `std`.
    pub fn less_disabled(self) -> Self {
        #[cfg(feature = "std")]
        if let Some(list) = std::env::var_os(DISABLE_VARIABLE) {
            return parse_disabled(&list.to_string_lossy()).flatten().fold(self, Self::without);
        }
        self
    }
}

#[cfg(feature = "std")]
pub const DISABLE_VARIABLE: &str = "OPMASK_DISABLE";

/// The feature that each name in the list takes away, or the name itself if it is unknown.
#[cfg(feature = "std")]
pub fn parse_disabled(list: &str) -> impl Iterator<Item = Result<Features, &str>> {
    const NAMES: [(&str, Features); 3] =
        [("avx2", Features::AVX2), ("avx512", Features::AVX512F), ("sha", Features::SHA)];

    let names = list.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty());
    names.map(|name| {
        let known = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        known.map(|&(_, feature)| feature).ok_or(name)
    })
}
