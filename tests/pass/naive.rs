//! What each operation does to one row, written without the crate's help.

use std::cmp::Ordering;
use std::fmt::Debug;

use fastrand::Rng;
use opmask::{Cmp, Element, ErrorKind, FloatOrder};

#[derive(Clone, Debug, PartialEq)]
pub enum Row<T> {
    Value(T),
    Null,
    /// Any of these may be named.
    Failed(Vec<ErrorKind>),
}
use Row::{Failed, Null, Value};

impl<T: Copy> Row<T> {
    pub fn value(&self) -> Option<T> {
        if let Value(value) = self { Some(*value) } else { None }
    }

    pub fn causes(&self) -> &[ErrorKind] {
        if let Failed(causes) = self { causes } else { &[] }
    }

    pub fn then<U>(&self, f: impl FnOnce(T) -> Row<U>) -> Row<U> {
        match self {
            Value(value) => f(*value),
            Null => Null,
            Failed(causes) => Failed(causes.clone()),
        }
    }

    pub fn and<U: Copy>(&self, other: &Row<U>) -> Row<(T, U)> {
        match (self, other) {
            (Value(a), Value(b)) => Value((*a, *b)),
            (Null, _) | (_, Null) => Null,
            _ => Failed([self.causes(), other.causes()].concat()),
        }
    }

    pub fn only(&self, condition: &Row<bool>) -> Self {
        let wanted = condition.then(|holds| if holds { Value(()) } else { Null });
        self.and(&wanted).then(|(value, ())| Value(value))
    }
}

/// `&` if `decisive` is false, and `|` if it is true.
pub fn connect(a: &Row<bool>, b: &Row<bool>, decisive: bool) -> Row<bool> {
    match (a, b) {
        _ if [a, b].contains(&&Value(decisive)) => Value(decisive),
        (Failed(_), _) | (_, Failed(_)) => Failed([a.causes(), b.causes()].concat()),
        (Null, _) | (_, Null) => Null,
        _ => Value(!decisive),
    }
}

/// Every value of every type, exactly.
#[derive(Clone, Copy)]
pub enum Wide {
    Integer(i128),
    Float(f64),
}

pub trait Naive: Element + Default {
    fn draw(rng: &mut Rng) -> Self;
    fn wide(self) -> Wide;
    fn cast(from: Wide) -> Self;
    fn checked_cast(from: Wide) -> Option<Self>;
    /// The extremes of nothing: the least value and the greatest.
    fn identities() -> [Self; 2] {
        [f64::NEG_INFINITY, f64::INFINITY].map(|end| Self::cast(Wide::Float(end)))
    }
    fn total_cmp(self, other: Self) -> Ordering;
    /// `+`, `-` and `*`.
    fn arithmetic(self, which: usize, other: Self) -> Self;
    fn negated(self) -> Self;
    fn magnitude(self) -> Self;

    fn is_nan(self) -> bool {
        self.partial_cmp(&self).is_none()
    }

    /// The same bits, or both NaN.
    fn same(self, other: Self) -> bool {
        self.total_cmp(other).is_eq() || self.is_nan() && other.is_nan()
    }

    fn holds(self, cmp: Cmp, other: Self, order: FloatOrder) -> bool {
        let ordering = match order {
            FloatOrder::Total => Some(self.total_cmp(other)),
            FloatOrder::Sql => {
                self.partial_cmp(&other).or(Some(self.is_nan().cmp(&other.is_nan())))
            }
            _ => self.partial_cmp(&other),
        };
        ordering.map_or(cmp == Cmp::Ne, |ordering| match cmp {
            Cmp::Eq => ordering.is_eq(),
            Cmp::Ne => ordering.is_ne(),
            Cmp::Lt => ordering.is_lt(),
            Cmp::Le => ordering.is_le(),
            Cmp::Gt => ordering.is_gt(),
            _ => ordering.is_ge(),
        })
    }

    fn pick(self, other: Self, is_max: bool, order: FloatOrder) -> Self {
        let takes_other = if order != FloatOrder::Total && (self.is_nan() || other.is_nan()) {
            let nan_wins = order == FloatOrder::PropagateNan || order == FloatOrder::Sql && is_max;
            other.is_nan() == nan_wins
        } else {
            other.total_cmp(self).is_gt() == is_max
        };
        if takes_other { other } else { self }
    }
}

macro_rules! integers {
    ($($t:ident)*) => {$(
        impl Naive for $t {
            fn draw(rng: &mut Rng) -> Self {
                let near = rng.i8(-2..3) as Self;
                match rng.u8(..8) {
                    0 => Self::MAX.wrapping_add(near),
                    1 => Self::wrapping_shl(rng.choice([1, !0]).unwrap(), rng.u32(..)).wrapping_add(near),
                    2 => (rng.u128(..) as Self).wrapping_shr(rng.u32(..)),
                    3 => rng.u128(..) as Self,
                    _ => rng.i8(-3..9) as Self,
                }
            }

            fn wide(self) -> Wide {
                Wide::Integer(self as i128)
            }

            fn cast(from: Wide) -> Self {
                match from {
                    Wide::Integer(value) => value as Self,
                    Wide::Float(value) => value as Self,
                }
            }

            fn checked_cast(from: Wide) -> Option<Self> {
                match from {
                    Wide::Integer(value) => value.try_into().ok(),
                    Wide::Float(value) if (-(2f64.powi(127))..2f64.powi(127)).contains(&value) => (value as i128).try_into().ok(),
                    Wide::Float(_) => None,
                }
            }

            fn total_cmp(self, other: Self) -> Ordering {
                self.cmp(&other)
            }

            fn arithmetic(self, which: usize, other: Self) -> Self {
                [Self::wrapping_add, Self::wrapping_sub, Self::wrapping_mul][which](self, other)
            }

            fn negated(self) -> Self {
                self.wrapping_neg()
            }

            fn magnitude(self) -> Self {
                (self as i128).wrapping_abs() as Self
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 u8 u16 u32 u64);

/// The float nearest to `exact`, which is an `f64` and a residue far below it. For a half float, `near`
/// may be one of its neighbours.
pub fn rounded_once<T: Naive>(near: T, [exact, residue]: [f64; 2]) -> T {
    if size_of::<T>() > 2 || near.is_nan() || exact.is_infinite() {
        return near;
    }
    let bits: u16 = bytemuck::cast(near.magnitude());
    let of = |bits: u16| match bytemuck::cast::<u16, T>(bits).wide() {
        Wide::Float(value) => value,
        Wide::Integer(_) => unreachable!(),
    };
    // For rounding, infinity is one step past the greatest number.
    let value =
        |bits| if of(bits).is_finite() { of(bits) } else { 2.0 * of(bits - 1) - of(bits - 2) };
    let is_past = |below: u16| {
        let side = f64::total_cmp(&exact.abs(), &((value(below) + value(below + 1)) / 2.0));
        side.then((residue * exact.signum()).partial_cmp(&0.0).unwrap())
            .then((below % 2 * 2).cmp(&1))
            .is_gt()
    };
    let nearest = match bits {
        1.. if !is_past(bits - 1) => bits - 1,
        _ if of(bits).is_finite() && is_past(bits) => bits + 1,
        _ => bits,
    };
    bytemuck::cast(nearest | bytemuck::cast::<T, u16>(near) & 0x8000)
}

macro_rules! floats {
    ($($t:ty: $working:ident $widen:expr, $narrow:expr;)*) => {$(
        impl Naive for $t {
            fn draw(rng: &mut Rng) -> Self {
                let sign = rng.choice([1.0, -1.0]).unwrap();
                let edges = [0.0, 0.5, 65504.0, $working::MAX, $working::INFINITY, $working::NAN, $working::from_bits(1)];
                let power = (2.0 as $working).powi(rng.choice([7, 8, 15, 16, 31, 32, 63, 64, 127]).unwrap());
                $narrow(match rng.u8(..8) {
                    0 => rng.choice(edges).unwrap().copysign(sign),
                    1 => sign * rng.choice([power, power + 1.0, power - 0.5, power * (1.0 - $working::EPSILON / 2.0)]).unwrap(),
                    2 => sign * power * rng.f64() as $working,
                    3 => rng.f64() as $working * 9.0,
                    _ => rng.i8(-6..12) as $working / 2.0,
                })
            }

            fn wide(self) -> Wide {
                Wide::Float($widen(self).into())
            }

            fn cast(from: Wide) -> Self {
                let (near, exact) = match from {
                    Wide::Integer(value) => (value as $working, [value as f64, value.wrapping_sub(value as f64 as i128) as f64]),
                    Wide::Float(value) => (value as $working, [value, 0.0]),
                };
                rounded_once($narrow(near), exact)
            }

            fn checked_cast(from: Wide) -> Option<Self> {
                let was_infinite = matches!(from, Wide::Float(value) if value.is_infinite());
                Some(Self::cast(from)).filter(|cast| was_infinite || !cast.is_infinite())
            }

            fn total_cmp(self, other: Self) -> Ordering {
                <$t>::total_cmp(&self, &other)
            }

            fn arithmetic(self, which: usize, other: Self) -> Self {
                let (a, b) = ($widen(self), $widen(other));
                $narrow([a + b, a - b, a * b][which])
            }

            fn negated(self) -> Self {
                -self
            }

            fn magnitude(self) -> Self {
                self.copysign(Self::default())
            }
        }
    )*};
}
floats! {
    f32: f32 f32::from, f32::from;
    f64: f64 f64::from, f64::from;
    half::f16: f32 half::f16::to_f32, half::f16::from_f32;
    half::bf16: f32 half::bf16::to_f32, half::bf16::from_f32;
}

#[track_caller]
pub fn assert_same<T: Naive>(got: &[T], wanted: &[T], what: impl Debug) {
    assert_eq!(got.len(), wanted.len(), "{what:?}");
    for (at, (got, wanted)) in got.iter().zip(wanted).enumerate() {
        assert!(got.same(*wanted), "element {at} is {got:?}, not {wanted:?}: {what:?}");
    }
}
