//! The array kernels.

use core::any::type_name;
use core::array;
use core::cell::RefCell;
use std::{format, string::String, vec::Vec};

use bytemuck::bytes_of;

use crate::check::random::{Flavour, Sample};
use crate::check::{Case, Family, Trial};
use crate::operand::{Column, Source, Target, Unselected};
use crate::{Cmp, Float, FloatOrder, Index, Kernels, Mask, Number};

macro_rules! for_types {
    ($list:ident.$add:ident: $($t:ty),+) => { $($list.$add::<$t>();)+ };
}

pub fn add(cases: &mut Vec<Case>) {
    let list = &mut List(cases);
    for_types!(list.broadcasting: u8, u16, [u8; 3], [u8; 4], f64, [u8; 12], [u8; 40]);
    for_types!(list.floats: f32, f64);
    for_types!(list.numbers: i8, i16, i32, i64, u8, u16, u32, u64, f32, f64);
    for_types!(list.moves: u8, u16, [u8; 3], u32, u64, i128);
    for_types!(list.indices: i8, u16, u32, i64);
    list.bitmaps();
    list.push("dot/i8".into(), |t| {
        let len = stretched(t);
        let (a, b) = (&*t.input::<i8>(len), &*t.input::<i8>(len));
        t.run(t.no_output(), &|k, _| Some(k.dot(a, b)));
    });
    cases.sort_by(|a, b| a.name.split('/').next().cmp(&b.name.split('/').next()));
}

struct List<'a>(&'a mut Vec<Case>);

type Binary<T> = fn(Kernels, Target<'_, T>, Source<'_, T>, Source<'_, T>);
type Reducer<T, R> = fn(Kernels, Column<'_, T>) -> Option<R>;

const PLAIN_AND_MASKED: [(&str, bool); 2] = [("", false), ("/masked", true)];
const WRITES: [(&str, Option<Unselected>); 3] =
    [("", None), ("/merge", Some(Unselected::Kept)), ("/zero", Some(Unselected::Zeroed))];
const DEFAULT_ORDER: (&str, FloatOrder) = ("", FloatOrder::SkipNan);
pub const ORDERS: [(&str, FloatOrder); 4] = [
    DEFAULT_ORDER,
    ("/propagate", FloatOrder::PropagateNan),
    ("/total", FloatOrder::Total),
    ("/sql", FloatOrder::Sql),
];

impl List<'_> {
    fn push(&mut self, name: String, body: impl Fn(&Trial<'_>) + 'static) {
        self.0.push(Case::new(name, Family::Array, body));
    }

    fn broadcasting<T: Sample>(&mut self) {
        self.push(name::<T>("fill", ""), |t| {
            let (value, write) =
                (t.scalar::<T>(), t.vary(WRITES[0], &[WRITES[0], t.rng.pick(&WRITES)]));
            let mask = write.1.map(|unselected| (t.mask(), unselected));
            t.run_into(t.output(t.len), &|k, values| k.fill(Target { values, mask }, value));
        });
        // Each pattern marks the axes that the source has. Its first axis takes up the length.
        let patterns: [(_, &[bool]); 5] = [
            ("/row", &[false, true]),
            ("/column", &[true, false]),
            ("/middle", &[true, false, true]),
            ("/inner", &[true, false, true, false]),
            ("/nested", &[false, true, false, true, false]),
        ];
        for (variant, pattern) in patterns {
            self.push(name::<T>("broadcast", variant), move |t| {
                let longest = [3, 8, 400 >> (2 * pattern.len() - 4)];
                let size = || t.vary(3, &[1 + t.rng.below(t.rng.pick(&longest).min(t.len + 1))]);
                let mut shape: Vec<usize> = pattern.iter().map(|_| size()).collect();
                shape[0] = t.len.div_ceil(shape[1..].iter().product());
                let source_shape: Vec<usize> = shape
                    .iter()
                    .zip(pattern)
                    .map(|(&size, &has)| if has { size } else { 1 })
                    .collect();
                let source = &*t.input::<T>(source_shape.iter().product());
                t.run_into(t.output(shape.iter().product()), &|k, out| {
                    k.broadcast(out, &shape, source, &source_shape).expect("the shapes agree");
                });
            });
        }
    }

    fn floats<T: Float + Sample>(&mut self) {
        self.elementwise::<T>("fast_max", DEFAULT_ORDER, false, |k, out, a, b| {
            k.fast_max(out, a, b)
        });
        self.elementwise::<T>("fast_min", DEFAULT_ORDER, false, |k, out, a, b| {
            k.fast_min(out, a, b)
        });
        self.elementwise::<T>("mul", DEFAULT_ORDER, true, |k, out, a, b| k.mul(out, a, b));
        self.elementwise::<T>("div", DEFAULT_ORDER, true, |k, out, a, b| k.div(out, a, b));
    }

    fn numbers<T: Number<Sum: Sample> + Sample>(&mut self) {
        self.elementwise::<T>("add", DEFAULT_ORDER, true, |k, out, a, b| k.add(out, a, b));
        self.elementwise::<T>("sub", DEFAULT_ORDER, true, |k, out, a, b| k.sub(out, a, b));
        self.sums::<T>();
        self.scatter_add::<T, u32>();

        for &order in if T::IS_FLOAT { &ORDERS[..] } else { &[DEFAULT_ORDER] } {
            let any_nan = order.1 != FloatOrder::Total;
            self.elementwise::<T>("max", order, any_nan, |k, out, a, b| k.max(out, a, b));
            self.elementwise::<T>("min", order, any_nan, |k, out, a, b| k.min(out, a, b));
            let max: Reducer<T, T> = |k, values| k.reduce_max(values);
            let min: Reducer<T, T> = |k, values| k.reduce_min(values);
            self.extreme("reduce_max", order, max, max);
            self.extreme("reduce_min", order, min, min);
            self.extreme("argmax", order, max, |k, values| Some(k.argmax(values)? as u64));
            self.extreme("argmin", order, min, |k, values| Some(k.argmin(values)? as u64));
            if order.1 != FloatOrder::PropagateNan {
                self.comparisons::<T>(order);
            }
        }
    }

    fn elementwise<T: Sample>(
        &mut self,
        kernel: &str,
        order: (&str, FloatOrder),
        any_nan: bool,
        op: Binary<T>,
    ) {
        for (variant, write) in WRITES {
            self.push(name::<T>(kernel, order.0) + variant, move |t| {
                let (a, b) = operands(t);
                let mask = write.map(|unselected| (t.mask(), unselected));
                t.run_into(t.output(t.len).any_nan(any_nan), &|k, values| {
                    op(k.with_order(order.1), Target { values, mask }, a, b);
                });
            });
        }
    }

    fn sums<T: Number<Sum: Sample> + Sample>(&mut self) {
        for (variant, masked) in PLAIN_AND_MASKED {
            let order = DEFAULT_ORDER.1;
            self.push(name::<T>("sum", variant), move |t| {
                reduce::<T, _>(t, stretched(t), masked, order, |k, values| Some(k.sum(values)));
            });
            self.push(name::<T>("mean", variant), move |t| {
                reduce::<T, _>(t, t.len, masked, order, |k, values| k.mean(values));
            });
        }
    }

    /// `op` finds the value that `rank` does, or its position.
    fn extreme<T: Sample, R: Sample>(
        &mut self,
        kernel: &str,
        order: (&str, FloatOrder),
        rank: Reducer<T, T>,
        op: Reducer<T, R>,
    ) {
        // A position is searched for in blocks, so only a value is read in streams.
        let streams = kernel.starts_with("reduce");
        for (variant, masked) in PLAIN_AND_MASKED {
            self.push(name::<T>(kernel, order.0) + variant, move |t| {
                let len = if streams { stretched(t) } else { t.len };
                if len > t.len || len > 0 && t.cycle(7) == 6 {
                    let pair = loser_and_winner(t, order.1, rank);
                    plant_extremes(t, len, masked, order.1, pair, op);
                } else {
                    reduce(t, len, masked, order.1, op);
                }
            });
        }
    }

    fn comparisons<T: Number + Sample>(&mut self, order: (&str, FloatOrder)) {
        for cmp in [Cmp::Eq, Cmp::Ne, Cmp::Lt, Cmp::Le, Cmp::Gt, Cmp::Ge] {
            let variant = format!("{}/{cmp:?}", order.0).to_lowercase();
            self.push(name::<T>("compare", &variant), move |t| {
                let a = Column { values: t.input::<T>(t.len), mask: rare_mask(t) };
                let b = values_or_scalar(t, rare_mask(t));
                t.run_into(t.output(bitmap_len(t)), &|k, out| {
                    k.with_order(order.1).compare(out, a, cmp, b);
                });
            });
        }
    }

    fn bitmaps(&mut self) {
        type Logic = for<'a> fn(Kernels, &'a mut [u8], Mask<'_>, Mask<'_>) -> Mask<'a>;
        let operations: [(&str, Logic); 4] = [
            ("and", |k, out, a, b| k.and(out, a, b)),
            ("or", |k, out, a, b| k.or(out, a, b)),
            ("and_not", |k, out, a, b| k.and_not(out, a, b)),
            ("not", |k, out, a, _| k.not(out, a)),
        ];
        // A vector holds hundreds of bits, so a trial's length is stretched to reach the loops.
        let bits = |t: &Trial<'_>| t.vary(t.len, &[t.len, 8 * t.len + t.rng.below(8)]);
        for (kernel, op) in operations {
            self.push(kernel.into(), move |t| {
                let len = bits(t);
                let (a, b) = (t.mask_of(len), t.mask_of(len));
                t.run_into(t.output(len.div_ceil(8)), &|k, out| _ = op(k, out, a, b));
            });
        }
        self.push("filter_bits".into(), move |t| {
            let (bits, keep) = (t.mask(), t.mask());
            let out = t.output(kept_len(t, keep).div_ceil(8));
            t.run(out, &|k, out| Some(k.filter_bits(out, bits, keep).len() as u64));
        });
        self.push("count".into(), move |t| {
            let mask = t.mask_of(if t.may_stretch() { 8 * stretched(t) } else { bits(t) });
            t.run(t.no_output(), &|k, _| Some(k.count(mask) as u64));
        });
    }

    fn moves<T: Sample>(&mut self) {
        self.push(name::<T>("select", ""), |t| {
            let ((a, b), mask) = (operands::<T>(t), t.mask());
            t.run_into(t.output(t.len), &|k, out| k.select(out, mask, a, b));
        });
        self.push(name::<T>("filter", ""), |t| {
            let (values, mask) = (&*t.input::<T>(t.len), t.mask());
            t.run(t.output(kept_len(t, mask)), &|k, out| Some(k.filter(out, values, mask) as u64));
        });
    }

    /// Signed and unsigned indices share their routines, as do signed and unsigned sums.
    fn indices<I: Index + Sample>(&mut self) {
        macro_rules! by_these {
            ($kernel:ident: $($t:ty),+) => { $(self.$kernel::<$t, I>();)+ };
        }
        by_these!(gather: u8, u16, [u8; 3], u32, u64, i128);
        if size_of::<I>() != 4 {
            by_these!(scatter_add: u8, u16, u32, u64, f32, f64);
        }
        for (variant, masked) in PLAIN_AND_MASKED {
            self.push(format!("gather_bits/by_{}{variant}", type_name::<I>()), move |t| {
                let bits = t.mask_of(table_len(t));
                let indices = indices::<I>(t, bits.len(), masked);
                t.run(t.output(bitmap_len(t)), &|k, out| {
                    k.gather_bits(out, bits, indices).ok().map(|_| 0u8)
                });
            });
        }
        self.push(name::<I>("positions", ""), |t| {
            let mask = t.mask_of(t.len.min((I::HIGHEST as usize).saturating_add(1)));
            t.run(t.output::<I>(kept_len(t, mask)), &|k, out| Some(k.positions(out, mask) as u64));
        });
    }

    fn gather<T: Sample, I: Index + Sample>(&mut self) {
        for (variant, masked) in PLAIN_AND_MASKED {
            self.push(
                name::<T>("gather", &format!("/by_{}{variant}", type_name::<I>())),
                move |t| {
                    let values = &*t.input::<T>(table_len(t));
                    let indices = indices::<I>(t, values.len(), masked);
                    t.run(t.output(t.len), &|k, out| {
                        k.gather(out, values, indices).ok().map(|()| 0u8)
                    });
                },
            );
        }
    }

    fn scatter_add<T: Number + Sample, I: Index + Sample>(&mut self) {
        for (variant, masked) in PLAIN_AND_MASKED {
            let variant = format!("/by_{}{variant}", type_name::<I>());
            self.push(name::<T>("scatter_add", &variant), move |t| {
                let len = table_len(t);
                let (indices, updates) =
                    (indices::<I>(t, len, masked), values_or_scalar(t, rare_mask(t)));
                t.run(t.output::<T>(len).any_nan(true), &|k, out| {
                    k.scatter_add(out, indices, updates).ok().map(|()| 0u8)
                });
            });
        }
    }
}

fn name<T>(kernel: &str, variant: &str) -> String {
    let element = type_name::<T>().replace("; ", "x").replace(['[', ']'], "");
    format!("{kernel}/{element}{variant}")
}

/// In one round, enough for the loops that read four streams, or add four blocks at once.
fn stretched(t: &Trial<'_>) -> usize {
    if t.may_stretch() { t.len + 60_000 } else { t.len }
}

fn reduce<T: Sample, R: Sample>(
    t: &Trial<'_>,
    len: usize,
    masked: bool,
    order: FloatOrder,
    op: Reducer<T, R>,
) {
    let values = Column { values: t.input(len), mask: masked.then(|| t.mask_of(len)) };
    let output = t.no_output().any_nan(order != FloatOrder::Total);
    t.run(output, &|k, _| op(k.with_order(order), values));
}

fn loser_and_winner<T: Sample>(t: &Trial<'_>, order: FloatOrder, rank: Reducer<T, T>) -> [T; 2] {
    let mut pair = [T::zeroed(); 2];
    Flavour::Ordinary.fill(&mut pair, &t.rng);
    if t.may_stretch() || t.detour() {
        // Negative numbers take more work to rank.
        pair = pair.map(T::with_sign);
    }
    let winner = rank(Kernels::REFERENCE.with_order(order), Column { values: &pair, mask: None });
    if bytes_of(&pair[0]) == bytes_of(&winner.expect("both are live")) {
        pair.reverse();
    }
    pair
}

/// An extreme shows a fault only in the vector that holds it. So a winner, and then an edge such as a
/// NaN, visits each vector of an unrolled step in turn, in a column that is otherwise constant.
fn plant_extremes<T: Sample, R: Sample>(
    t: &Trial<'_>,
    len: usize,
    masked: bool,
    order: FloatOrder,
    [loser, winner]: [T; 2],
    op: Reducer<T, R>,
) {
    /// Vectors of 32 bytes in the longest step.
    const VECTORS: usize = 16;

    let (is_stretched, lanes) = (len > t.len, 32 / size_of::<T>());
    let (values, mask) = (RefCell::new(t.constant(len, loser)), masked.then(|| t.mask_of(len)));
    let first = t.rng.below(len.min(50_000));
    let visits: [_; 4 * VECTORS] = array::from_fn(|i| {
        let mut at = (first + i % VECTORS * lanes + t.rng.below(lanes)) % len;
        // The first visits are all live, and the later ones are left to chance.
        if let Some(mask) = mask.filter(|_| i < VECTORS) {
            at = (at..len).find(|&at| mask.get(at)).unwrap_or(at);
        }
        (at, [winner, T::EDGES[2], winner, t.rng.pick(T::EDGES)][i / VECTORS])
    });
    let visits = &visits[..if is_stretched { visits.len() } else { 2 * VECTORS }];
    t.run_into(t.output(visits.len()).any_nan(order != FloatOrder::Total), &|k, out| {
        let values = &mut **values.borrow_mut();
        for (out, &(at, value)) in out.iter_mut().zip(visits) {
            values[at] = value;
            let mut column = Column { values, mask };
            // The reference is slow, and a random mask leaves a loser live in so many.
            if is_stretched && k.set.vector_bytes() == 0 {
                column = column.slice(at, 128);
            }
            *out = op(k.with_order(order), column).unwrap_or(R::zeroed());
            values[at] = loser;
        }
    });
}

fn operands<'a, T: Sample>(t: &Trial<'a>) -> (Source<'a, T>, Source<'a, T>) {
    let operand = |is_scalar| match is_scalar {
        true => Source::Scalar(t.scalar()),
        false if t.detour() => Source::InPlace,
        false => Source::Slice(t.input(t.len)),
    };
    let form = t.cycle(4);
    (operand(form & 1 != 0), operand(form & 2 != 0))
}

fn values_or_scalar<'a, T: Sample>(
    t: &Trial<'a>,
    mask: Option<Mask<'a>>,
) -> (Source<'a, T>, Option<Mask<'a>>) {
    if t.cycle(2) == 0 {
        (Source::Slice(t.input(t.len)), mask)
    } else {
        (Source::Scalar(t.scalar()), None)
    }
}

fn rare_mask<'a>(t: &Trial<'a>) -> Option<Mask<'a>> {
    (t.detour() && t.detour()).then(|| t.mask())
}

/// Sometimes more than a result needs, to show that the rest is left alone.
fn bitmap_len(t: &Trial<'_>) -> usize {
    t.len.div_ceil(8) + t.vary(0, &[0, 0, 9])
}

fn kept_len(t: &Trial<'_>, mask: Mask<'_>) -> usize {
    Kernels::REFERENCE.count(mask) + t.vary(0, &[0, 0, 1, 70])
}

fn table_len(t: &Trial<'_>) -> usize {
    t.vary(1024, &[1, 3, 100])
}

/// Indices below `len`, but often wild where they are masked off, and now and then one just outside.
fn indices<'a, I: Index + Sample>(t: &Trial<'a>, len: usize, masked: bool) -> Column<'a, I> {
    let (values, mask) = (t.input::<I>(t.len), masked.then(|| t.mask()));
    let len = len.min(I::HIGHEST as usize);
    let wild_under = mask.filter(|_| t.vary(false, &[false, true]));
    for (i, index) in values.iter_mut().enumerate() {
        if wild_under.is_none_or(|mask| mask.get(i)) {
            *index = I::narrowed(t.rng.below(len));
        }
    }
    if t.len > 0 && t.vary(false, &[t.rng.below(8) == 0]) {
        values[t.rng.below(t.len)] = I::narrowed(t.rng.pick(&[len, usize::MAX]));
    }
    Column { values, mask }
}
