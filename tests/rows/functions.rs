//! The worst errors of the elementary functions. The sweep of every `f32` takes some minutes:
//!
//!     cargo test --release --test rows every_f32 -- --ignored --nocapture

use opmask::{Expr, Kernels, Real};

use crate::sets;
use crate::twofold::Twofold;

type Formula<T> = fn(Expr<'_, T>) -> Expr<'_, T>;

struct Function {
    name: &'static str,
    formula: Formula<f32>,
    exact: fn(f64) -> f64,
    most_ulps: f64,
}

const FUNCTIONS: [Function; 5] = [
    Function { name: "exp", formula: |x| x.exp(), exact: f64::exp, most_ulps: 1.5 },
    Function { name: "ln", formula: |x| x.ln(), exact: f64::ln, most_ulps: 1.5 },
    Function { name: "tanh", formula: |x| x.tanh(), exact: f64::tanh, most_ulps: 3.0 },
    Function { name: "erf", formula: |x| x.erf(), exact: libm::erf, most_ulps: 3.0 },
    Function {
        name: "sigmoid",
        formula: |x| x.sigmoid(),
        exact: |x| 1.0 / (1.0 + (-x).exp()),
        most_ulps: 3.0,
    },
];

/// The results, once the sets are seen to agree on them.
fn agreed<T: Real + Into<f64>>(sets: &[Kernels], formula: Formula<T>, x: &[T]) -> Vec<T> {
    let mut results = sets.iter().map(|k| {
        let (mut out, pass) = (x.to_vec(), k.pass(x.len()));
        pass.update(&mut out, formula);
        pass.run().unwrap();
        out
    });
    let first = results.next().unwrap();
    for (other, k) in results.zip(&sets[1..]) {
        if bytemuck::cast_slice::<T, u8>(&first) != bytemuck::cast_slice::<T, u8>(&other) {
            for ((&x, &a), &b) in x.iter().zip(&first).zip(&other) {
                assert!(is_same(a.into(), b.into()), "{k} gives {b:?} for {x:?}, not {a:?}");
            }
        }
    }
    first
}

fn is_same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
}

/// The power of two at or below a magnitude.
fn binade(x: f64) -> f64 {
    f64::from_bits(x.to_bits() & f64::INFINITY.to_bits())
}

impl Function {
    /// The error in units of the exact value's last place, and that unit.
    #[inline]
    fn error(&self, x: f32, got: f32) -> (f64, f64) {
        let (exact, got) = ((self.exact)(x.into()), f64::from(got));
        if exact == 0.0 || !(exact as f32).is_finite() {
            assert!(is_same(got, (exact as f32).into()), "{}({x:e}) is {got}", self.name);
            return (0.0, 0.0);
        }
        let ulp = binade(exact).max(f32::MIN_POSITIVE.into()) * f64::from(f32::EPSILON);
        let ulps = (got - exact).abs() / ulp;
        assert!(ulps <= self.most_ulps, "{}({x:e}) is {ulps} ULP off", self.name);
        (ulps, ulp)
    }

    /// The worst error among consecutive inputs. Each function is monotonic, so where all results
    /// are the same, and in the same units, that is at one end.
    fn worst(&self, x: &[f32], got: &[f32]) -> f64 {
        let (last, half) = (x.len() - 1, x.len() / 2);
        let bits = |y: f32| if y.is_nan() { !0 } else { y.to_bits() };
        if got.iter().fold(0, |changes, &y| changes | (bits(y) ^ bits(got[0]))) == 0 {
            let [low, high] = [0, last].map(|i| self.error(x[i], got[i]));
            if low.1 == high.1 {
                return low.0.max(high.0);
            }
        }
        // Results that change slowly may yet be the same in each half.
        if half >= 8 && (got[0] == got[4] || got[4] == got[8]) {
            return self.worst(&x[..half], &got[..half]).max(self.worst(&x[half..], &got[half..]));
        }
        x.iter().zip(got).map(|(&x, &got)| self.error(x, got).0).fold(0.0, f64::max)
    }
}

#[test]
fn a_spread_of_f32_is_within_the_bounds() {
    let edges = [0.0, 1.0, f32::from_bits(1), f32::MIN_POSITIVE, f32::MAX, f32::INFINITY, f32::NAN];
    let spread = (0..=u32::MAX).step_by(20_011).map(f32::from_bits);
    let x = Vec::from_iter(edges.into_iter().flat_map(|x| [x, -x]).chain(spread));
    for function in FUNCTIONS {
        let got = agreed(&Vec::from_iter(sets()), function.formula, &x);
        x.iter().zip(got).for_each(|(&x, got)| _ = function.error(x, got));
    }
}

#[test]
#[ignore = "it takes minutes"]
fn every_f32_is_within_the_bounds() {
    // Plain Rust would take far longer than the rest, so it runs only where there is nothing else.
    let sets = Vec::from_iter(sets().take(3));
    let sets = &sets[usize::from(sets.len() > 1)..];
    for function in FUNCTIONS {
        let blocks = (0..1 << 18).map(|high: u32| {
            let x = Vec::from_iter((0..1 << 14).map(|low| f32::from_bits(high << 14 | low)));
            function.worst(&x, &agreed(sets, function.formula, &x))
        });
        println!("{}: at worst {:.3} ULP", function.name, blocks.fold(0.0, f64::max));
    }
}

#[test]
fn the_ends_are_exact() {
    let sets = Vec::from_iter(sets());
    let ends = [f32::NEG_INFINITY, -103.9, 0.0, 88.72, 88.73, f32::NAN].repeat(23);
    for exp in agreed(&sets, |x| x.exp(), &ends).chunks(6) {
        assert_eq!([exp[0], exp[1], exp[2], exp[4]], [0.0, f32::from_bits(1), 1.0, f32::INFINITY]);
        assert!(exp[3].is_finite() && exp[5].is_nan());
    }
    let far = [f32::NEG_INFINITY, -200.0, 0.0, 200.0, f32::INFINITY];
    assert_eq!(agreed(&sets, |x| x.tanh(), &far), [-1.0, -1.0, 0.0, 1.0, 1.0]);
    assert_eq!(agreed(&sets, |x| x.erf(), &far), [-1.0, -1.0, 0.0, 1.0, 1.0]);
    assert_eq!(agreed(&sets, |x| x.sigmoid(), &far), [0.0, 0.0, 0.5, 1.0, 1.0]);

    const INFINITY: f64 = f64::INFINITY;
    let exp = agreed(&sets, |x| x.exp(), &[-INFINITY, -746.0, -745.0, 0.0, 709.79, INFINITY]);
    assert_eq!(exp, [0.0, 0.0, f64::from_bits(1), 1.0, INFINITY, INFINITY]);
    let ln = agreed(&sets, |x| x.ln(), &[0.0, -0.0, 1.0, INFINITY, -1e-320, -INFINITY, f64::NAN]);
    assert_eq!(ln[..4], [-INFINITY, -INFINITY, 0.0, INFINITY]);
    assert!(ln[4..].iter().all(|x| x.is_nan()));
}

/// Seeded, and from 0 up to 1 in steps of 2^-53.
fn fractions(len: u64) -> impl Iterator<Item = f64> {
    (1..=len).map(|i| (i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 11) as f64 / (1u64 << 53) as f64)
}

#[test]
fn a_spread_of_f64_is_within_the_bounds() {
    const LEN: u64 = 100_000;
    let (sets, ulp) = (Vec::from_iter(sets()), |x| binade(x).max(f64::MIN_POSITIVE) * f64::EPSILON);

    let x = Vec::from_iter(fractions(LEN).flat_map(|u| [1454.7 * u - 745.0, 2.0 * u - 1.0]));
    let errors = x.iter().zip(agreed(&sets, |x| x.exp(), &x)).map(|(&x, got)| {
        let (exact, exponent) = Twofold::exp(x);
        exact.less(libm::scalbn(got, -exponent)) / libm::scalbn(ulp(got), -exponent)
    });
    let worst_exp = errors.map(f64::abs).max_by(f64::total_cmp).unwrap();

    let any = |u: f64| f64::from_bits((u * f64::MAX.to_bits() as f64) as u64);
    let x = Vec::from_iter(fractions(LEN).flat_map(|u| [any(u), u * 1e-308, 0.3 + 3.0 * u]));
    let errors = x.iter().zip(agreed(&sets, |x| x.ln(), &x)).map(|(&x, got)| {
        // An error in a logarithm is the relative error of its exponential.
        let (back, exponent) = Twofold::exp(got);
        let x = libm::scalbn(x, -exponent);
        back.less(x) / x / ulp(got)
    });
    let worst_ln = errors.map(f64::abs).max_by(f64::total_cmp).unwrap();

    println!("exp: at worst {worst_exp:.3} ULP; ln: {worst_ln:.3}");
    assert!(worst_exp <= 1.5 && worst_ln <= 1.5);
}
