//! A `no_std` user of every family, on every set. Its inputs are long enough to reach the assembly.

use opmask::{Cmp, InPlace, Kernels, Mask};

const LEN: usize = 100;

pub fn run() {
    let values: [f64; LEN] = core::array::from_fn(|i| i as f64);
    let even = Mask::new(&[0xaa; 13], 1, LEN);
    for k in Kernels::available() {
        let mut out = [0.0; LEN];
        k.broadcast(&mut out, &[LEN / 2, 2], &[1.0, 2.0], &[2]).unwrap();
        k.fast_max(even.merge(&mut out), InPlace, &values);
        assert_eq!(k.sum(&out), 2451.0 + 100.0);
        assert_eq!(k.argmax(even.over(&values)), Some(98));

        let mut bits = [0; 13];
        let high = k.compare(&mut bits, even.over(&values), Cmp::Ge, 90.0);
        assert_eq!(k.filter(&mut out, &values, high), 5);
        k.gather(&mut out[5..7], &values, &[7u32, 3]).unwrap();
        assert_eq!(out[..7], [90.0, 92.0, 94.0, 96.0, 98.0, 7.0, 3.0]);

        let mut digests = [[0; 20]; 16];
        k.sha1_chunks(&mut digests, &[b'a'; 16 * 256], 256);
        assert_eq!(digests, [k.sha1(&[b'a'; 256]); 16]);
        assert_eq!(digests[0][..4], [0x9c, 0x78, 0x51, 0x2a]);
    }
}
