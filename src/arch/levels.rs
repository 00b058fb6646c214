//! The levels. Each needs all that those before it do, and has every routine of theirs that it does
//! not replace.

/// A name, and whether this CPU has it.
pub type Feature = (&'static str, fn() -> bool);

pub struct Row {
    /// Without the SHA instructions, and with them.
    pub names: [&'static str; 2],
    /// The width of its vectors, or 0 if it has no array routines.
    pub vector_bytes: usize,
    pub needs: &'static [&'static str],
}

macro_rules! levels {
    ($($level:ident $name:literal $vector_bytes:literal $needs:expr;)*) => {
        /// An index into [`LEVELS`].
        #[derive(Clone, Copy)]
        #[allow(dead_code, reason = "a level is named only where it replaces a routine")]
        pub enum Level { $($level),* }

        pub const LEVELS: &[Row] = &[$(Row {
            names: [$name, concat!($name, "+sha")],
            vector_bytes: $vector_bytes,
            needs: &$needs,
        }),*];
    };
}

levels! {
    Portable  "portable"  0  [];
    Avx2      "avx2"      32 ["avx2", "fma", "f16c", "bmi1", "bmi2", "popcnt", "lzcnt"];
    Avx512    "avx512"    64 ["avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512cd"];
    Avx512Icl "avx512icl" 64 ["avx512vbmi", "avx512vbmi2", "avx512vpopcntdq", "avx512bitalg", "avx512vnni"];
}
