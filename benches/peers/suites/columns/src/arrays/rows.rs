//! Which kernels are timed on which types, sizes and masks, and their targets.

use Kernel::*;

use super::{Element, Extreme, Input, Kernel, Layout, MaskShape, Op, Order, Pattern, Predicate};
use harness::row::{Rival, Row, Size, Target};
use harness::set::{Level, Set};
use harness::worker::{Race, Rows};

pub const TINY: usize = 16;
pub const SMALL: usize = 1024;
pub const STANDARD: usize = 8192;
pub const LONG: usize = 65536;
pub const LARGE_BYTES: usize = 128 << 20;

const NO_CLIFF: Target = Target::Times(1.0 / 1.3, Rival::Neighbour);

const PLAIN: Option<MaskShape> = None;
const HALF: Option<MaskShape> = Some(MaskShape::of(Pattern::HALF));
const SPARSE: Option<MaskShape> = Some(MaskShape::of(Pattern::Random(1)));

const REDUCE_MAX: Kernel = Reduce(Extreme::Max, Order::SkipNan);
const REDUCE_MIN: Kernel = Reduce(Extreme::Min, Order::SkipNan);
const ARGMAX: Kernel = Arg(Extreme::Max);
const ADD: Kernel = Elementwise(Op::Add);
const FAST_MAX: Kernel = Elementwise(Op::FastMax);
const GREATER: Kernel = Compare(Predicate::Gt);

/// One kernel for each loop shape. These are timed at every size, and near every cliff.
const TYPICAL: [(Kernel, Option<MaskShape>); 18] = [
    (Fill, PLAIN),
    (BroadcastRow, PLAIN),
    (BroadcastColumn, PLAIN),
    (ADD, PLAIN),
    (ADD, HALF),
    (FAST_MAX, HALF),
    (Select, HALF),
    (REDUCE_MAX, PLAIN),
    (REDUCE_MAX, HALF),
    (ARGMAX, PLAIN),
    (ARGMAX, HALF),
    (Sum, PLAIN),
    (Sum, HALF),
    (Dot, PLAIN),
    (GREATER, PLAIN),
    (Filter, HALF),
    (Gather, PLAIN),
    (ScatterAdd, PLAIN),
];

/// Sizes in bytes at which opmask changes method, with the slices' distance from a cache line in
/// elements. Keep these in step with its constants.
const THRESHOLDS: [(Kernel, Option<MaskShape>, usize, usize); 16] = [
    (BroadcastColumn, PLAIN, 384 * 3 * size_of::<f64>(), 0),
    (BroadcastRow, PLAIN, 768, 0),
    (ADD, PLAIN, 4096, 1),
    (REDUCE_MAX, PLAIN, 4096, 1),
    (Sum, HALF, 4096, 1),
    (GREATER, PLAIN, 4096, 1),
    (ARGMAX, PLAIN, 8192, 0),
    (ADD, SPARSE, 2048 * size_of::<f64>(), 0),
    (REDUCE_MAX, SPARSE, 2048 * size_of::<f64>(), 0),
    (Sum, HALF, 4096 * size_of::<f64>(), 0),
    (Gather, HALF, 2048 * size_of::<f64>(), 0),
    (Fill, PLAIN, 64 << 10, 0),
    (Fill, PLAIN, 16 << 20, 0),
    (BroadcastRow, PLAIN, 16 << 20, 0),
    (Fill, PLAIN, 32 << 20, 0),
    (BroadcastRow, PLAIN, 32 << 20, 0),
];

pub fn add_rows(rows: &mut Rows) {
    macro_rules! for_types {
        ($add:ident: $($t:ty),*) => { $($add::<$t>(rows);)* };
    }
    for_types!(add_standard: f64, f32, i32, i8, i16, i64, u8, u16, u32, u64);
    for_types!(add_variants: f64, f32, i32);
    for_types!(add_large: f64, i32, i8);
    for_types!(add_odd_masks: f64, f32, i32, i8);
    for_types!(add_clustered: f64, i32, u8);
    for_types!(add_cliffs: f64, i32, i8);
    add_thresholds(rows);
}

fn every_kernel() -> impl Iterator<Item = (Kernel, Option<MaskShape>)> {
    use Op::*;
    let elementwise = [Add, Sub, Mul, Div, Max, Min, FastMax, FastMin].map(Elementwise);
    let reductions = [REDUCE_MAX, REDUCE_MIN, ARGMAX, Arg(Extreme::Min), Sum, Mean];
    let both = [Fill].into_iter().chain(elementwise).chain(reductions).chain([GREATER, Gather]);
    let plain = [BroadcastRow, BroadcastColumn, CompareScalar, Dot, ScatterAdd];
    both.flat_map(|kernel| [(kernel, PLAIN), (kernel, HALF)])
        .chain([Select, Filter].map(|kernel| (kernel, HALF)))
        .chain(plain.map(|kernel| (kernel, PLAIN)))
}

fn add_standard<T: Element>(rows: &mut Rows) {
    for (kernel, mask) in every_kernel() {
        let case = Case::new(kernel, mask, STANDARD);
        case.add::<T>(rows, kernel.family(), |row| headline_targets::<T>(row, kernel, mask));
        if is_main::<T>() || T::NAME == "i8" {
            Case::new(kernel, mask, SMALL)
                .add::<T>(rows, kernel.family(), |row| portable(level(row)));
            Case::new(kernel, mask, TINY).add::<T>(rows, "16 elements", tiny);
        }
    }
}

/// The other operands, predicates and orders.
fn add_variants<T: Element>(rows: &mut Rows) {
    use Predicate::*;
    let mut add = |kernel, mask| {
        let target = |row| headline_targets::<T>(row, kernel, mask);
        Case::new(kernel, mask, STANDARD).add::<T>(rows, Kernel::family(kernel), target);
    };
    let plain = [AddScalar, AddInPlace, GatherWide, ScatterAddScalar];
    for kernel in plain.into_iter().chain([Eq, Ne, Lt, Le, Ge].map(Compare)) {
        add(kernel, PLAIN);
    }
    for kernel in [AddZeroing, SelectScalar, ScatterAdd] {
        add(kernel, HALF);
    }
    for order in [Order::PropagateNan, Order::Total] {
        add(Reduce(Extreme::Max, order), PLAIN);
        add(Reduce(Extreme::Max, order), HALF);
    }
}

fn add_large<T: Element>(rows: &mut Rows) {
    for (kernel, mask) in TYPICAL {
        let share_of_bandwidth = match kernel {
            Reduce(..) | Arg(_) | Sum | Dot => Some(0.85),
            Fill => Some(0.9),
            _ => None,
        };
        // Bytes take up to a second a call in the scalar peers.
        if size_of::<T>() > 1 || matches!(kernel, Dot | Sum) && mask.is_none() {
            let len = LARGE_BYTES / size_of::<T>();
            Case::new(kernel, mask, len).add::<T>(rows, "128 MiB", |row| {
                let row = Row { size: Size::Bytes(LARGE_BYTES), ..level(row) };
                let targets =
                    share_of_bandwidth.map(|share| Target::Times(share, Rival::Bandwidth));
                targets.into_iter().fold(row, Row::target)
            });
        }
    }
}

fn add_odd_masks<T: Element>(rows: &mut Rows) {
    const FAMILY: &str = "Sparse, dense and offset masks";
    for (kernel, _) in TYPICAL.into_iter().filter(|(_, mask)| mask.is_some()) {
        for percent_set in [1, 99] {
            let mask = Some(MaskShape::of(Pattern::Random(percent_set)));
            Case::new(kernel, mask, STANDARD).add::<T>(rows, FAMILY, level);
        }
        let mask = Some(MaskShape { pattern: Pattern::HALF, offset: 3 });
        let case = Case::new(kernel, mask, STANDARD).beside(Case::new(kernel, HALF, STANDARD));
        case.add::<T>(rows, FAMILY, |row| level(row).target(NO_CLIFF));
    }
}

fn add_clustered<T: Element>(rows: &mut Rows) {
    let kernels = [
        Fill, ADD, AddZeroing, Select, Filter, REDUCE_MAX, ARGMAX, Sum, GREATER, Gather, ScatterAdd,
    ];
    for kernel in kernels {
        for pattern in Pattern::CLUSTERED {
            Case::new(kernel, Some(MaskShape::of(pattern)), LONG)
                .add::<T>(rows, CLUSTERED, clustered);
        }
    }
}

fn add_cliffs<T: Element>(rows: &mut Rows) {
    const FAMILY: &str = "Odd lengths and misaligned slices";
    for (kernel, mask) in TYPICAL {
        // One short of a round length leaves the longest tail.
        let odd = Case::new(kernel, mask, SMALL - 1).beside(Case::new(kernel, mask, SMALL));
        odd.add::<T>(rows, FAMILY, |row| row.target(NO_CLIFF));

        Case::new(kernel, mask, STANDARD).skewed(1).add::<T>(rows, FAMILY, level);
    }
}

fn add_thresholds(rows: &mut Rows) {
    for (kernel, mask, bytes, skew) in THRESHOLDS {
        // Three elements are one row of a broadcast.
        let len = bytes / size_of::<f64>();
        let [below, above] =
            [len - 3, len + 3].map(|len| Case::new(kernel, mask, len).skewed(skew));
        for case in [below.beside(above), above.beside(below)] {
            case.add::<f64>(rows, "Either side of a threshold", |row| {
                Row { name: row.name.clone() + " threshold", ..row }.target(NO_CLIFF)
            });
        }
    }
}

fn is_main<T: Element>() -> bool {
    matches!(T::NAME, "f64" | "f32" | "i32")
}

fn is_assembly(set: Set) -> bool {
    set.level != Level::Portable
}

/// As fast as the fastest library or tuned loop.
pub fn level(row: Row) -> Row {
    row.target_for(is_assembly, Target::Times(1.0, Rival::Fastest))
}

/// Adds the portable set, with its own targets.
pub fn portable(row: Row) -> Row {
    let is_portable = |set| set == Set::PORTABLE;
    row.sets(|set| !set.sha)
        .target_for(is_portable, Target::Times(0.9, Rival::Loop))
        .target_for(is_portable, Target::Times(1.0, Rival::Library))
}

pub const CLUSTERED: &str = "Empty, full and clustered masks";

pub fn clustered(row: Row) -> Row {
    row.target(Target::Times(0.8, Rival::Loop))
}

pub fn tiny(row: Row) -> Row {
    row.target(Target::NanosOver(3.0, Rival::Loop))
}

/// The targets at 8,192 elements, with masks half set.
fn headline_targets<T: Element>(row: Row, kernel: Kernel, mask: Option<MaskShape>) -> Row {
    let row = portable(level(row));
    let times = |row: Row, times| row.target_for(is_assembly, Target::Times(times, Rival::Library));
    let is_f64 = T::NAME == "f64";
    let row = match (kernel, mask) {
        _ if !is_main::<T>() => row,
        (REDUCE_MAX | REDUCE_MIN, HALF) => times(row, 3.0).target_for(
            |set| is_f64 && set.level >= Level::Avx512,
            Target::Times(7.0, Rival::Library),
        ),
        (Sum, HALF) if T::IS_FLOAT => times(row, 2.0),
        (Filter, _) => times(row, 2.0),
        (Compare(_) | CompareScalar | ARGMAX, _) => times(row, 1.5),
        (Select | SelectScalar, _) => times(row, 1.3),
        (FAST_MAX, HALF) => row.target_for(is_assembly, Target::Times(3.0, Rival::DefaultBuild)),
        (BroadcastRow | BroadcastColumn, _) if is_f64 => times(row, 5.0),
        _ => row,
    };
    match (kernel, mask) {
        (Sum, HALF) if is_f64 => row.headline("masked sum of 8,192 f64"),
        (REDUCE_MAX, HALF) if is_f64 => row.headline("masked maximum of 8,192 f64"),
        (Filter, HALF) if is_f64 => row.headline("filter of 8,192 f64"),
        (GREATER, PLAIN) if is_f64 => row.headline("comparison of 8,192 f64"),
        _ => row,
    }
}

#[derive(Clone, Copy)]
struct Case {
    kernel: Kernel,
    layout: Layout,
    neighbour: Option<Layout>,
}

impl Case {
    fn new(kernel: Kernel, mask: Option<MaskShape>, len: usize) -> Self {
        Self { kernel, layout: Layout { len, skew: 0, mask }, neighbour: None }
    }

    fn skewed(self, skew: usize) -> Self {
        Self { layout: Layout { skew, ..self.layout }, ..self }
    }

    fn beside(self, neighbour: Self) -> Self {
        Self { neighbour: Some(neighbour.layout), ..self }
    }

    /// Adds the row, if the kernel takes the type.
    fn add<T: Element>(self, rows: &mut Rows, family: &str, finish: impl FnOnce(Row) -> Row) {
        let Self { kernel, layout, neighbour } = self;
        let takes_type = match kernel {
            Elementwise(Op::Mul | Op::Div | Op::FastMax | Op::FastMin) => T::IS_FLOAT,
            Reduce(_, Order::PropagateNan | Order::Total) => T::IS_FLOAT,
            Dot => T::NAME == "i8",
            _ => true,
        };
        if takes_type {
            let row = finish(Row::new(family, self.name(T::NAME), Size::Elements(layout.len)));
            add_case(rows, row, kernel, layout, neighbour, enter::<T>);
        }
    }

    fn name(self, element: &str) -> String {
        let mut name = self.kernel.to_string();
        if let Some(MaskShape { pattern, offset }) = self.layout.mask {
            if !matches!(self.kernel, Select | SelectScalar | Filter) {
                name += " masked";
            }
            name += &pattern.suffix();
            if offset != 0 {
                name += " offset";
            }
        }
        if self.layout.skew != 0 {
            name += " misaligned";
        }
        format!("{name} {element}")
    }
}

fn add_case(
    rows: &mut Rows,
    row: Row,
    kernel: Kernel,
    layout: Layout,
    neighbour: Option<Layout>,
    enter: fn(&mut Race, Kernel, Layout, Option<Layout>),
) {
    rows.add(row, move |race| enter(race, kernel, layout, neighbour));
}

fn enter<T: Element>(race: &mut Race, kernel: Kernel, layout: Layout, neighbour: Option<Layout>) {
    let Some(other) = neighbour else {
        let input = Input::new(race, kernel, layout, T::random);
        return T::enter(race, kernel, input);
    };
    // Where columns lie can halve a loop's speed in the first cache, so the two read the same ones.
    let longer = Layout { len: layout.len.max(other.len), ..layout };
    let Input { a, b, .. } = Input::new(race, kernel, longer, T::random);
    let enter = |race: &mut _, layout| {
        let own = Input::new(race, kernel, layout, T::random);
        T::enter(race, kernel, Input { a: &a[..own.a.len()], b: &b[..own.b.len()], ..own });
    };
    enter(race, layout);
    race.neighbour(layout.len as f64 / other.len as f64, |race| enter(race, other));
}
