//! opmask broadcasts the shapes that ndarray does, to the same elements, and refuses the others.

use fastrand::Rng;
use ndarray::{Array1, ArrayViewD};
use opmask::Kernels;

#[test]
fn broadcast() {
    let mut rng = Rng::with_seed(1);
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..5000 {
        let shape = Vec::from_iter((0..rng.usize(..6)).map(|_| [0, 1, 2, 3, 3, 7][rng.usize(..6)]));
        let mut source_shape = shape[rng.usize(..=shape.len())..].to_vec();
        for size in &mut source_shape {
            *size = [1, 1, *size, *size, *size, rng.usize(..4)][rng.usize(..6)];
        }
        if rng.u8(..20) == 0 {
            source_shape.insert(0, 1);
        }

        let pixel = |_| [rng.u8(..), rng.u8(..), rng.u8(..)];
        let source = Vec::from_iter((0..source_shape.iter().product::<usize>()).map(pixel));
        let mut out = vec![[0; 3]; shape.iter().product()];
        let ours = Kernels::REFERENCE.broadcast(&mut out, &shape, &source, &source_shape);

        let view = ArrayViewD::from_shape(&*source_shape, &source).unwrap();
        let expected = view.broadcast(&*shape).map(|all| Vec::from_iter(all.iter().copied()));
        *if expected.is_some() { &mut accepted } else { &mut refused } += 1;
        assert_eq!(ours.ok().map(|()| out), expected, "{source_shape:?} to {shape:?}");
    }
    assert!(accepted > 1000 && refused > 100, "{accepted} accepted and {refused} refused");
}

#[test]
fn dot() {
    let mut rng = Rng::with_seed(2);
    for len in (0..200).chain([70_000]) {
        let [a, b] = [(); 2].map(|()| Array1::from_shape_fn(len, |_| rng.i8(..)));
        let ours = Kernels::REFERENCE.dot(a.as_slice().unwrap(), b.as_slice().unwrap());
        assert_eq!(ours, a.mapv(i64::from).dot(&b.mapv(i64::from)), "{len} elements");
    }
}
