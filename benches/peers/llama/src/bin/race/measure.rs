//! Times and differences.

use rustix::time::{ClockId, clock_gettime};

/// The least seconds that each contender takes, in `rounds` turns.
pub fn by_turns<const N: usize>(rounds: usize, mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut least = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (least, contender) in least.iter_mut().zip(&mut contenders) {
            let start = cpu_seconds();
            contender();
            *least = least.min(cpu_seconds() - start);
        }
    }
    least
}

/// Unlike the time of day, it stands still while another program has the core.
fn cpu_seconds() -> f64 {
    let time = clock_gettime(ClockId::ProcessCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

pub fn root_mean_square(values: impl ExactSizeIterator<Item = f32>) -> f64 {
    let len = values.len() as f64;
    (values.map(|x| f64::from(x).powi(2)).sum::<f64>() / len).sqrt()
}

pub fn distance(a: &[f32], b: &[f32]) -> f64 {
    assert_eq!(a.len(), b.len());
    root_mean_square(a.iter().zip(b).map(|(a, b)| a - b))
}
