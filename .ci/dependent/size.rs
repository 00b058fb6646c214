//! A program with one loop, or with one kernel in its place.

fn main() {
    let values: Vec<f64> = std::env::args().map(|word| word.len() as f64).collect();
    let mut out = vec![0.0; values.len()];
    #[cfg(feature = "kernel")]
    opmask::Kernels::detect().fast_max(&mut out, &values, 3.0);
    #[cfg(not(feature = "kernel"))]
    out.iter_mut().zip(&values).for_each(|(out, value)| *out = value.max(3.0));
    println!("{out:?}");
}
