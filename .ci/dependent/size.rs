//! A program with one loop, or with one kernel or one pass in its place.

fn main() {
    let values: Vec<f64> = std::env::args().map(|word| word.len() as f64).collect();
    let mut out = vec![0.0; values.len()];
    #[cfg(feature = "kernel")]
    opmask::Kernels::detect().fast_max(&mut out, &values, 3.0);
    #[cfg(not(feature = "kernel"))]
    out.iter_mut().zip(&values).for_each(|(out, value)| *out = value.max(3.0));

    let values: Vec<f32> = out.iter().map(|&value| value as f32).collect();
    let mut out = vec![0.0; values.len()];
    #[cfg(feature = "pass")]
    {
        let pass = opmask::Kernels::detect().pass(values.len());
        pass.write(&mut out, ((pass.read(&values) - 1.0) * 2.0 + 3.0).max(0.0));
        assert!(pass.run().is_ok());
    }
    #[cfg(not(feature = "pass"))]
    out.iter_mut().zip(&values).for_each(|(out, x)| *out = ((x - 1.0) * 2.0 + 3.0).max(0.0));
    println!("{out:?}");
}
