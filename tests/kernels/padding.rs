//! Pads a small input, so that its odd value lands in an unrolled loop, a single vector and a tail.

use opmask::Kernels;

#[derive(Clone, Copy, Debug)]
pub struct Padding {
    pub before: usize,
    pub after: usize,
}

impl Padding {
    pub fn around<T: Copy>(self, values: &[T], filler: T) -> Vec<T> {
        [&vec![filler; self.before], values, &vec![filler; self.after]].concat()
    }
}

pub fn everywhere(test: impl Fn(Kernels, Padding)) {
    for k in Kernels::available() {
        for (before, after) in
            [(0, 0), (0, 300), (7, 300), (63, 300), (257, 20), (300, 0), (4095, 9)]
        {
            test(k, Padding { before, after });
        }
    }
}
