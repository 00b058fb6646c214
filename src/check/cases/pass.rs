//! The stages of passes, an operation to a case.

use std::{format, vec::Vec};

use half::{bf16, f16};

use super::array::ORDERS;
use crate::arch::pass::casts;
use crate::check::random::Sample;
use crate::check::{Case, Family, Trial};
use crate::{Cmp, Element, Expr, FloatOrder, Integer, Kernels, Masked, Pass, Real};

macro_rules! for_types {
    ($list:ident.$add:ident: $($t:ty),+) => { $($list.$add::<$t>();)+ };
}

macro_rules! casts {
    ($list:ident: $($from:ty => $($to:ty),+;)+) => { $($($list.cast::<$from, $to>();)+)+ };
}

pub fn add(cases: &mut Vec<Case>) {
    let list = &mut List(cases);
    for_types!(list.numbers: i8, i16, i32, i64, i128, u8, u16, u32, u64, f32, f64);
    for_types!(list.integers: i8, i16, i32, i64, i128, u8, u16, u32, u64);
    for_types!(list.floats: f32, f64);
    for_types!(list.along: f32, f64);
    list.values::<i128, i64>("checked_cast_to_i64", |x| x.a.checked_cast());
    list.values::<f64, f16>("cast_to_f16", |x| x.a.cast());
    list.values::<f64, bf16>("cast_to_bf16", |x| x.a.cast());
    list.push::<u8>("count_by", |t| {
        let (drawn, groups) = (Drawn::<u8>::new(t), t.vary(4, &[1, 3, 4, 7, 8]));
        let keys = &*t.input::<u8>(t.len);
        t.run_into(t.output::<u64>(groups), &|k, out| {
            let pass = drawn.pass(k);
            let key = pass.read(keys) & 7;
            pass.count_by(out, key.only(key.lt(groups as u8)), drawn.operands(&pass).a);
            pass.run().expect("the keys are in range");
        });
    });
    list.values::<i64, i64>("div_by_constant", |x| {
        x.a.checked_div(x.scalars[0] >> (x.random % 64))
    });
    list.values::<u64, u64>("div_by_constant", |x| {
        x.a.checked_div(x.scalars[0] >> (x.random % 64))
    });
    list.values::<i32, i32>("date", |x| x.a.year() ^ x.a.month() ^ x.a.day());
    list.push::<u8>("lookup_bits", |t| {
        let (drawn, table) = (Drawn::<u8>::new(t), t.mask_of(t.vary(256, &[256, 200])));
        t.run_into(t.output::<u8>(t.len.div_ceil(8)), &|k, out| {
            let pass = drawn.pass(k);
            pass.write_bits(out, pass.lookup_bits(table, drawn.operands(&pass).a).or_null());
            pass.run().expect("its failures are nulls");
        });
    });
    // These stages borrow the register in which a conjunction waits for its next term.
    list.truths::<i128>("between_terms", ORDERS[0], |Operands { a, b, .. }| {
        a.gt(0) & (a + b).gt(a - b) & (b - a).gt(a * b) & (-(a + a)).lt(b)
    });
    casts! { list:
        i8 => i16, i32, i64;
        u8 => u16, u32, u64;
        i16 => i8, i32, i64;
        u16 => u32, u64;
        i32 => i16, i64, f32, f64;
        u32 => u64, f32, f64;
        i64 => i32, i128, f32, f64;
        u64 => i128, f32, f64;
        i128 => i64;
        f32 => i32, f64, f16, bf16;
        f64 => i32, i64, u64, f32;
        f16 => f32;
        bf16 => f32;
    }
}

pub struct List<'a>(pub &'a mut Vec<Case>);

/// What an operation is tried on.
#[derive(Clone, Copy)]
pub struct Operands<'p, T> {
    /// Two columns, of which the second may be in the tile, and either may be a constant.
    pub a: Expr<'p, T>,
    pub b: Expr<'p, T>,
    pub scalars: &'p [T; 24],
    pub random: u32,
}

type Operation<T, U> = for<'p> fn(Operands<'p, T>) -> Expr<'p, U>;
type Reduction<T, U> = for<'data> fn(&Pass<'data>, &'data mut [U], usize, Expr<'_, T>);

const CMPS: [Cmp; 6] = [Cmp::Lt, Cmp::Le, Cmp::Gt, Cmp::Ge, Cmp::Eq, Cmp::Ne];

impl List<'_> {
    fn numbers<T: Element + Sample>(&mut self)
    where
        T::Sum: Sample,
    {
        self.values::<T, T>("add", |x| x.a + x.b);
        self.values::<T, T>("sub", |x| x.a - x.b);
        self.values::<T, T>("mul", |x| x.a * x.b);
        self.values::<T, T>("abs", |x| x.a.abs());
        self.values::<T, T>("select", |x| x.a.lt(x.scalars[0]).select(x.a, x.b));
        self.truths::<T>("between", ORDERS[0], |x| x.a.between(x.scalars[0], x.scalars[1]));
        for &order in if T::KIND.is_float() { &ORDERS[..] } else { &ORDERS[..1] } {
            self.ordered_values::<T, T>("max", order, |x| x.a.max(x.b));
            self.ordered_values::<T, T>("min", order, |x| x.a.min(x.b));
            // A comparison takes no account of whether NaNs propagate.
            if order.1 != FloatOrder::PropagateNan {
                self.truths::<T>("eq", order, |x| x.a.eq(x.b));
                self.truths::<T>("lt", order, |x| x.a.lt(x.b));
                self.truths::<T>("le", order, |x| x.a.le(x.b));
                self.truths::<T>("compare", order, |x| {
                    x.a.compare(CMPS[x.random as usize % 6], x.scalars[0]) | x.b.gt(x.scalars[1])
                });
            }
        }
        self.push::<T>("bias", |t| {
            let width = t.vary(48, &[1 + t.rng.below([4, 150][t.cycle(2)])]);
            let shape = [t.len.div_ceil(width), width];
            let (values, bias) = (&*t.input::<T>(shape[0] * width), &*t.input::<T>(width));
            t.run_into(t.output::<T>(values.len()).any_nan(true), &|k, out| {
                let pass = k.pass_over(&shape);
                pass.write(out, pass.read(values) + pass.read_broadcast(bias, &[width]));
                pass.run().expect("the shapes agree");
            });
        });
        self.push::<T>("sum", |t| {
            let drawn = Drawn::<T>::new(t);
            t.run(t.no_output().any_nan(true), &|k, _| {
                let (mut sum, pass) = (bytemuck::Zeroable::zeroed(), drawn.pass(k));
                pass.sum(&mut sum, drawn.operands(&pass).a);
                pass.run().ok().map(|()| sum)
            });
        });
    }

    fn integers<T: Integer + Sample>(&mut self) {
        self.values::<T, T>("and", |x| x.a & x.b);
        self.values::<T, T>("or", |x| x.a | x.b);
        self.values::<T, T>("xor", |x| x.a ^ x.b);
        self.values::<T, T>("shl", |x| x.a << x.random);
        self.values::<T, T>("shr", |x| x.a >> x.random);
        self.values::<T, T>("checked_add", |x| x.a.checked_add(x.b));
        self.values::<T, T>("checked_sub", |x| x.a.checked_sub(x.b));
        self.values::<T, T>("checked_mul", |x| x.a.checked_mul(x.b));
        self.values::<T, T>("checked_div", |x| x.a.checked_div(x.b));
        self.values::<T, T>("checked_div_round", |x| {
            let [a, b] = [x.a, x.b].map(|value| value >> (x.random % 3 * 14));
            a.checked_div_round(b)
        });
        self.values::<T, T>("guarded_div", |x| {
            x.a.eq(x.scalars[0]).select(x.a.checked_div(x.b), x.b)
        });
        self.truths::<T>("fits", ORDERS[0], |Operands { a, b, random, .. }| {
            let checked = [Expr::checked_add, Expr::checked_sub, Expr::checked_mul];
            checked[random as usize % 3](a, b).or_null().is_valid()
        });
        self.truths::<T>("is_in", ORDERS[0], |x| {
            x.a.is_in(&x.scalars[..[3, 24][x.random as usize % 2]])
        });
        self.push::<T>("sum_by", |t| {
            let (drawn, groups) = (Drawn::<T>::new(t), t.vary(4, &[1, 3, 4, 7, 8]));
            let (keys, shift) = (&*t.input::<u8>(t.len), t.vary(0, &[0, 20]));
            t.run_into(t.output::<i128>(groups), &|k, out| {
                let pass = drawn.pass(k);
                let (key, x) =
                    (pass.read(keys) & 7, drawn.operands(&pass).a.cast::<u64>() >> shift);
                let key = key.only(key.lt(groups as u8));
                out.fill(0);
                if T::KIND.is_signed() {
                    pass.sum_by(out, key, x.cast::<i64>());
                } else {
                    pass.sum_by(out, key, x);
                }
                pass.run().expect("the keys are in range");
            });
        });
        self.push::<T>("count", |t| {
            let drawn = Drawn::<T>::new(t);
            t.run(t.no_output(), &|k, _| {
                let (mut count, pass) = (0, drawn.pass(k));
                let Operands { a, b, .. } = drawn.operands(&pass);
                // The longer has enough ways to fail for its plan to skip them.
                let (difference, wanted) = (a.checked_sub(b), a.lt(b));
                let longer = difference.checked_add(b).checked_sub(a).only(wanted);
                pass.count(&mut count, if drawn.random % 2 == 0 { difference } else { longer });
                Some(pass.run().map_or_else(|error| !error.position().unwrap_or(0), |()| count)
                    as u64)
            });
        });
    }

    fn floats<T: Real + Sample>(&mut self) {
        self.values::<T, T>("long_chain", |x| (0..10).fold(x.a, |sum, _| sum * x.b + x.a));
        self.values::<T, T>("div", |x| x.a / x.b);
        self.values::<T, T>("mul_add", |x| x.a.mul_add(x.b, -x.a));
        self.values::<T, T>("sqrt", |x| x.a.sqrt());
        self.values::<T, T>("floor", |x| x.a.floor());
        self.values::<T, T>("ceil", |x| x.a.ceil());
        self.values::<T, T>("trunc", |x| x.a.trunc());
        self.values::<T, T>("round_ties_even", |x| x.a.round_ties_even());
        self.values::<T, T>("clamp", |x| x.a.max(x.scalars[0]).min(x.scalars[1]));
    }

    fn along<T: Real<Sum = T> + Sample>(&mut self) {
        for (axis, direction) in ["columns", "rows"].into_iter().enumerate() {
            self.reduction::<T, T>(
                &format!("sum_along_{direction}"),
                axis,
                |pass, out, axis, x| pass.sum_along(out, axis, x),
            );
            self.reduction::<T, T>(
                &format!("min_along_{direction}"),
                axis,
                |pass, out, axis, x| pass.min_along(out, axis, x),
            );
            self.reduction::<T, usize>(
                &format!("argmax_along_{direction}"),
                axis,
                |pass, out, axis, x| pass.argmax_along(out, axis, x),
            );
        }
    }

    fn reduction<T: Element + Sample, U: Sample>(
        &mut self,
        name: &str,
        axis: usize,
        reduce: Reduction<T, U>,
    ) {
        self.push::<T>(name, move |t| {
            let width = t.vary(64, &[1 + t.rng.below([4, 18, 150][t.cycle(3)])]);
            let (shape, order) = ([t.len.div_ceil(width), width], t.vary(ORDERS[0], &ORDERS));
            let values = &*t.input::<T>(shape[0] * width);
            t.run_into(t.output::<U>(shape[1 - axis]).any_nan(true), &|k, out| {
                let pass = k.with_order(order.1).pass_over(&shape);
                reduce(&pass, out, axis, pass.read(values));
                pass.run().expect("the shapes agree");
            });
        });
    }

    fn cast<T: Element + Sample, U: Element + Sample>(&mut self) {
        assert!(casts::direct(T::KIND, U::KIND).is_some());
        let name = format!("cast_to_{}", U::KIND.name());
        self.values::<T, U>(
            &name,
            |x| if x.random % 4 == 3 { x.a.checked_cast() } else { x.a.cast() },
        );
    }

    pub fn values<T: Element + Sample, U: Element + Sample>(
        &mut self,
        name: &str,
        operation: Operation<T, U>,
    ) {
        self.ordered_values(name, ORDERS[0], operation);
    }

    fn ordered_values<T: Element + Sample, U: Element + Sample>(
        &mut self,
        name: &str,
        (variant, order): (&str, FloatOrder),
        operation: Operation<T, U>,
    ) {
        self.push::<T>(&format!("{name}{variant}"), move |t| {
            let drawn = Drawn { order, ..Drawn::new(t) };
            t.run_into(t.output::<U>(t.len).any_nan(true), &|k, out| {
                let pass = drawn.pass(k);
                pass.write(out, operation(drawn.operands(&pass)).or_null());
                pass.run().expect("its failures are nulls");
            });
        });
    }

    fn truths<T: Element + Sample>(
        &mut self,
        name: &str,
        (variant, order): (&str, FloatOrder),
        operation: Operation<T, bool>,
    ) {
        self.push::<T>(&format!("{name}{variant}"), move |t| {
            let drawn = Drawn { order, ..Drawn::new(t) };
            let earlier = t.vary(false, &[false, true]).then(|| t.mask());
            t.run_into(t.output::<u8>(t.len.div_ceil(8)), &|k, out| {
                let pass = drawn.pass(k);
                let x = drawn.operands(&pass);
                // A stage that makes a later term of a conjunction must keep the earlier ones.
                let earlier = earlier.map(|bits| pass.read_bits(bits));
                pass.write_bits(
                    out,
                    earlier.map_or_else(|| operation(x), |bits| bits & operation(x)),
                );
                pass.run().expect("nothing in it fails");
            });
        });
    }

    fn push<T: Element>(&mut self, name: &str, body: impl Fn(&Trial<'_>) + 'static) {
        let name = format!("pass/{}/{name}", T::KIND.name());
        self.0.push(Case::new(name, Family::Array, body));
    }
}

/// Some stages do less for a tile of small numbers, and must notice a large one wherever it is.
fn keep_one_outlier_in_each_tile<T: Sample>(columns: &mut [&mut [T]; 2]) {
    for (side, column) in columns.iter_mut().enumerate() {
        for (tile, values) in column.chunks_mut(64).enumerate() {
            let outlier = (tile % 2 == side).then_some(tile / 2 * 2 % 64);
            for (_, value) in values.iter_mut().enumerate().filter(|&(i, _)| Some(i) != outlier) {
                *value = value.small(28);
            }
        }
    }
}

/// A trial's data.
struct Drawn<'a, T> {
    len: usize,
    order: FloatOrder,
    columns: [Masked<'a, T>; 2],
    scalars: [T; 24],
    /// Which of the four sorts of [`Operands`].
    sort: usize,
    random: u32,
}

impl<'a, T: Element + Sample> Drawn<'a, T> {
    fn new(t: &Trial<'a>) -> Self {
        let mut columns = [(); 2].map(|()| t.input::<T>(t.len));
        let has_outliers = t.may_stretch() && size_of::<T>() >= 8 && !T::KIND.is_float();
        if has_outliers {
            keep_one_outlier_in_each_tile(&mut columns);
        }
        let columns = columns.map(|values| &*values);
        // Some are a column's own values, so that equality is met.
        let scalars = [(); 24].map(|()| match t.vary(false, &[false, t.len > 0]) {
            true => t.rng.pick(columns[0]),
            false => t.scalar(),
        });
        Self {
            len: t.len,
            order: FloatOrder::SkipNan,
            columns: columns.map(|values| {
                Masked::optional(values, (t.detour() && t.detour()).then(|| t.mask()))
            }),
            scalars,
            sort: if has_outliers { 0 } else { t.cycle(4) },
            random: t.vary(0, &[t.rng.bits() as u32]),
        }
    }

    fn pass(&self, k: Kernels) -> Pass<'a> {
        k.with_order(self.order).pass(self.len)
    }

    fn operands<'p>(&'p self, pass: &'p Pass<'a>) -> Operands<'p, T> {
        let [a, b] = self.columns.map(|column| pass.read(column));
        let constant = pass.constant(self.scalars[2]);
        let (a, b) = [(a, b), (a, -b), (a, constant), (constant, b)][self.sort];
        Operands { a, b, scalars: &self.scalars, random: self.random }
    }
}
