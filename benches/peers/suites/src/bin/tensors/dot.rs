//! The product of a matrix and a vector.

#[cfg(feature = "peers")]
use bytemuck::Pod;
use half::{bf16, f16};
use harness::outcome::{Answer, Outcome};
use harness::row::Rival;
use harness::worker::Rows;

use crate::answer::weighted_sum;
use crate::{LEN, WIDTHS, row};

/// Adds a type's rows, given how to make one from a value up to 1, and what simsimd calls it.
macro_rules! dot_rows {
    ($rows:ident, $widths:expr, $t:ident -> $product:ty, $make:expr, $simsimd_bit:literal $(, $candle:ident)?) => {
        for width in $widths {
            let row = row("Dot products", concat!("dot_rows ", stringify!($t)), width);
            let row = row.target(1.0, Rival::Library)$(.needs(stringify!($candle)))?;
            $rows.add(if size_of::<$t>() == 1 { row.differs_on_ice_lake() } else { row }, move |race| {
                let [matrix, vector]: [&[$t]; 2] =
                    [LEN, width].map(|len| race.data.make(len, |rng| ($make)(rng.f32())));
                harness::bandwidth::enter_reading(race, [bytemuck::cast_slice(matrix)]);
                race.output::<$product>(LEN / width);
                #[cfg(feature = "ours")]
                race.ours(move |k, out: &mut [$product], _| {
                    k.dot_rows(out, matrix, vector);
                    Products(1e-6)
                });
                #[cfg(feature = "peers")]
                enter_simsimd(race, matrix, vector, 1 << $simsimd_bit, |x| x as $product);
                $(#[cfg(feature = "candle")] $candle(race, matrix, vector);)?
            });
        }
    };
}

pub fn add_rows(rows: &mut Rows) {
    dot_rows!(rows, WIDTHS, f32 -> f32, |x| x, 11, candle);
    dot_rows!(rows, [64, 768], f16 -> f32, f16::from_f32, 12, candle);
    dot_rows!(rows, [64, 768], bf16 -> f32, bf16::from_f32, 13);
    dot_rows!(rows, [64, 768], i8 -> i64, |x| (256.0 * x) as u8 as i8, 2);
}

/// The answer is the output, with this relative error.
struct Products(f64);

macro_rules! products {
    ($($t:ty)*) => {$(
        impl Answer<$t> for Products {
            fn outcome(self, out: &[$t]) -> Outcome {
                weighted_sum(out.iter().map(|&x| x as f64), self.0)
            }
        }
    )*};
}
products!(f32 i64);

/// Each level faces the kernel that simsimd would pick on a CPU of that level.
#[cfg(feature = "peers")]
fn enter_simsimd<'a, T, P: Pod>(
    race: &mut harness::worker::Race<'a>,
    matrix: &'a [T],
    vector: &'a [T],
    datatype: u32,
    narrowed: impl Fn(f64) -> P + Copy + 'a,
) where
    Products: Answer<P>,
{
    use std::ffi::c_void;

    use harness::set::Level;
    use simsimd as _;

    type Kernel = unsafe extern "C" fn(*const c_void, *const c_void, u64, &mut f64);
    unsafe extern "C" {
        safe fn simsimd_capabilities() -> u32;
        safe fn simsimd_find_kernel_punned(
            metric: u32,
            datatype: u32,
            supported: u32,
            allowed: u32,
            kernel: &mut Option<Kernel>,
            used: &mut u32,
        );
    }
    const DOT: u32 = b'i' as u32;
    const SERIAL: u32 = 1;
    const HASWELL: u32 = SERIAL | 1 << 10;
    const SKYLAKE: u32 = HASWELL | 1 << 11;
    const ANY: u32 = !0 >> 1;

    for (level, allowed) in
        [(Level::Avx2, HASWELL), (Level::Avx512, SKYLAKE), (Level::Avx512Icl, ANY)]
    {
        let (mut kernel, supported) = (None, simsimd_capabilities());
        simsimd_find_kernel_punned(DOT, datatype, supported, allowed, &mut kernel, &mut 0);
        let kernel = kernel.expect("it has a serial kernel for every type");
        let peer = harness::worker::Peer::library("simsimd").facing(|set| set.level == level);
        race.peer(peer, move |out: &mut [P], _| {
            for (out, row) in out.iter_mut().zip(matrix.chunks_exact(vector.len())) {
                let (a, b, mut product) = (row.as_ptr().cast(), vector.as_ptr().cast(), 0.0);
                // SAFETY: the kernel is for this type, and both have this length.
                unsafe { kernel(a, b, row.len() as u64, &mut product) };
                *out = narrowed(product);
            }
            Products(1e-5)
        });
    }
}

/// It rounds each result to the type of the inputs.
#[cfg(feature = "candle")]
fn candle<'a, T>(race: &mut harness::worker::Race<'a>, matrix: &'a [T], vector: &'a [T])
where
    T: candle_core::cpu::kernels::VecOps + Into<f32>,
{
    race.peer(harness::worker::Peer::library("candle"), move |out: &mut [f32], _| {
        for (out, row) in out.iter_mut().zip(matrix.chunks_exact(vector.len())) {
            let mut product = T::zero();
            // SAFETY: both have this length.
            unsafe { T::vec_dot(row.as_ptr(), vector.as_ptr(), &mut product, row.len()) };
            *out = product.into();
        }
        Products(if size_of::<T>() == 2 { 4e-3 } else { 1e-5 })
    });
}
