//! Attempts to break the safe API.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};
use opmask::{Cmp, Kernels, Mask};

/// Runs every kernel that takes any `Pod`, on 300 of them.
fn moves<T: Pod + PartialEq + std::fmt::Debug>(out: &mut [T], a: T, b: T) {
    let even = Mask::new(&[0x55; 38], 0, 300);
    let pairs = [a, b].repeat(150);
    for k in Kernels::available() {
        k.fill(&mut *out, a);
        assert_eq!(out, [a; 300], "{k}");
        k.select(out, even, a, b);
        assert_eq!(out, pairs, "{k}");
        assert_eq!(k.filter(out, &pairs, even), 150);
        assert_eq!(out, [&[a; 150], &pairs[150..]].concat(), "{k}");
        k.broadcast(out, &[150, 2], &[a, b], &[2]).unwrap();
        assert_eq!(out, pairs, "{k}");
        k.broadcast(out, &[100, 3], &pairs[..100], &[100, 1]).unwrap();
        assert_eq!(out, [a, a, a, b, b, b].repeat(50), "{k}");
        k.gather(out, &[a, b], even.over(&[1u64; 300])).unwrap();
        assert_eq!(out, [b, T::zeroed()].repeat(150), "{k}");
    }
}

#[test]
fn zero_sized_elements() {
    moves(&mut [(); 300], (), ());
    moves(&mut [[0u64; 0]; 300], [], []);
    // These take no time, however many there are.
    let endless = &mut [(); usize::MAX];
    Kernels::detect().fill(&mut *endless, ());
    Kernels::detect().broadcast(endless, &[usize::MAX / 3, 3], &[(); 3], &[3]).unwrap();
}

#[test]
fn elements_at_any_address() {
    fn at_each_offset<const N: usize>() {
        let mut bytes = vec![0u8; 300 * N + 8];
        for offset in 0..8 {
            let out: &mut [[u8; N]] = bytemuck::cast_slice_mut(&mut bytes[offset..][..300 * N]);
            moves(out, std::array::from_fn(|i| i as u8 + 1), [0xee; N]);
        }
    }
    at_each_offset::<2>();
    at_each_offset::<4>();
    at_each_offset::<5>();
    at_each_offset::<8>();
    at_each_offset::<16>();
    at_each_offset::<65>();
}

#[test]
#[allow(unsafe_code)]
fn elements_aligned_beyond_a_vector() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(C, align(128))]
    struct Line([u8; 128]);
    // SAFETY: it is 128 bytes, with no padding.
    unsafe impl Zeroable for Line {}
    // SAFETY: as above.
    unsafe impl Pod for Line {}

    moves(&mut [Line::zeroed(); 300], Line([1; 128]), Line([2; 128]));
}

#[test]
fn an_empty_shape_may_have_huge_axes() {
    let shape = [usize::MAX, usize::MAX, 0];
    Kernels::detect().broadcast(&mut [0u8; 0], &shape, &[1], &[]).unwrap();
}

/// Gives its first answer once, and its second ever after.
struct Fickle<T>(Cell<usize>, [Vec<T>; 2]);

impl<T: Clone> Fickle<T> {
    fn new(first: T, later: T) -> Self {
        Self(Cell::new(0), [vec![first; 200], vec![later; 3]])
    }
}

impl<T> AsRef<[T]> for Fickle<T> {
    fn as_ref(&self) -> &[T] {
        &self.1[self.0.replace(1)]
    }
}

impl<T> AsMut<[T]> for Fickle<T> {
    fn as_mut(&mut self) -> &mut [T] {
        &mut self.1[self.0.replace(1)]
    }
}

#[test]
fn each_argument_is_read_once() {
    let (ones, wild) = (|| Fickle::new(1u32, 9), || Fickle::new(1u32, u32::MAX));
    let all = Mask::new(&[0xff; 25], 0, 200);
    for k in Kernels::available() {
        let written = |call: &dyn Fn(&mut Fickle<u32>)| {
            let mut out = Fickle::new(0, 0);
            call(&mut out);
            assert_eq!(out.1[1], [0; 3], "{k}");
            out.1[0].iter().sum::<u32>()
        };
        assert_eq!(written(&|out| k.fill(out, 1)), 200);
        assert_eq!(written(&|out| k.add(out, &ones(), &ones())), 400);
        assert_eq!(written(&|out| k.add(all.merge(out), &ones(), 1)), 400);
        assert_eq!(written(&|out| k.select(out, all, &ones(), &ones())), 200);
        assert_eq!(written(&|out| _ = k.filter(out, &ones(), all)), 200);
        assert_eq!(written(&|out| k.gather(out, &ones(), &wild()).unwrap()), 200);
        assert_eq!(written(&|out| k.scatter_add(out, &wild(), &ones()).unwrap()), 200);
        assert_eq!(written(&|out| k.broadcast(out, &[200], &ones(), &[200]).unwrap()), 200);
        assert_eq!(k.count(k.compare(&mut Fickle::new(0, 0), &ones(), Cmp::Eq, &ones())), 200);
        assert_eq!(k.count(k.and(&mut Fickle::new(0, 0), all, all)), 200);
        assert_eq!((k.mean(&ones()), k.sum(all.over(&ones()))), (Some(1.0), 200));
        assert_eq!((k.reduce_max(&ones()), k.argmax(&ones())), (Some(1), Some(0)));
        assert_eq!(k.dot(&Fickle::new(1, 9), &Fickle::new(1, 9)), 200);
    }
}
