//! Operations that fail where a result does not fit.

use super::cast::Route;
use super::compare::{Comparisons, neighbour};
use super::nulls::Rows;
use crate::arch::pass::op::Op;
use crate::arch::pass::ops;
use crate::number::kind::Kind;
use crate::pass::graph::{Fault, Graph, Operation, Ref, TRUE};

/// An operation that wraps, and how to tell that it did.
pub struct Checked {
    kind: Kind,
    op: &'static Op,
    test: Test,
    beside_constant: Option<(Comparisons, Room)>,
}

/// The range that one operand must be in, given the type's, and the other operand and its side.
type Room = fn([i128; 2], i128, Side) -> [i128; 2];

enum Side {
    Left,
    Right,
}

#[expect(clippy::large_enum_variant, reason = "each is a constant")]
enum Test {
    Stage(&'static Op),
    /// An unsigned sum that is below an operand.
    Carry(&'static Op),
    /// An unsigned operand that is below what is taken from it.
    Borrow(&'static Op),
    /// A product in twice the bits, which is out of range.
    Widened(Route, &'static Op, Comparisons),
}

impl Checked {
    #[inline]
    pub const fn add(kind: Kind) -> Self {
        let test = if kind.is_signed() {
            Test::Stage(ops::add_overflows(kind))
        } else {
            Test::Carry(ops::lt(kind))
        };
        Self::linear(kind, ops::add(kind), test, |range, known, _| range.map(|end| end - known))
    }

    #[inline]
    pub const fn sub(kind: Kind) -> Self {
        let test = if kind.is_signed() {
            Test::Stage(ops::sub_overflows(kind))
        } else {
            Test::Borrow(ops::lt(kind))
        };
        Self::linear(kind, ops::sub(kind), test, |[least, greatest], known, side| match side {
            Side::Left => [known - greatest, known - least],
            Side::Right => [least + known, greatest + known],
        })
    }

    /// Beside a constant, a range is the cheaper test. That of an `i128` could itself overflow.
    #[inline]
    const fn linear(kind: Kind, op: &'static Op, test: Test, room: Room) -> Self {
        let beside_constant =
            if kind.size() < 16 { Some((Comparisons::of(kind), room)) } else { None };
        Self { kind, op, test, beside_constant }
    }

    #[inline]
    pub const fn mul(kind: Kind) -> Self {
        let wide = Kind::integer(2 * kind.size(), kind.is_signed());
        let test = match kind.size() {
            8.. => Test::Stage(ops::mul_overflows(kind)),
            _ => Test::Widened(Route::new(kind, wide), ops::mul(wide), Comparisons::of(wide)),
        };
        Self { kind, op: ops::mul(kind), test, beside_constant: None }
    }
}

pub struct CheckedCast {
    kinds: [Kind; 2],
    route: Route,
    comparisons: [Comparisons; 2],
}

impl CheckedCast {
    #[inline]
    pub const fn new(from: Kind, to: Kind) -> Self {
        let result = if to.is_float() { to } else { from };
        let comparisons = [Comparisons::of(from), Comparisons::of(result)];
        Self { kinds: [from, to], route: Route::new(from, to), comparisons }
    }
}

impl Graph {
    #[inline]
    pub fn checked(&mut self, how: &Checked, operation: Operation, a: Rows, b: Rows) -> Rows {
        let (x, y) = (a.value, b.value);
        // The test comes first where it can, because it leaves its operand in the tile.
        let overflows = self.outside_room(how, x, y).unwrap_or_else(|| match &how.test {
            Test::Stage(op) => self.binary(op, x, y),
            Test::Borrow(lt) => self.binary(lt, x, y),
            Test::Carry(lt) => {
                let sum = self.binary(how.op, x, y);
                self.binary(lt, sum, x)
            }
            Test::Widened(route, mul, comparisons) => {
                let [x, y] = [x, y].map(|value| self.cast(route, value));
                let product = self.binary(mul, x, y);
                !self.in_range(comparisons, product, how.kind.range())
            }
        });
        let (fault, value) = (
            self.fault(Fault::Overflow(how.kind), operation, overflows),
            self.binary(how.op, x, y),
        );
        let rows = self.strict(value, a, b);
        self.failing(rows, fault)
    }

    /// Where the operation overflows, if a constant operand makes that a range of the other.
    #[inline]
    fn outside_room(&mut self, how: &Checked, x: Ref, y: Ref) -> Option<Ref> {
        let (comparisons, room) = how.beside_constant.as_ref()?;
        let (other, bits, side) = match self.known(y) {
            Some(bits) => (x, bits, Side::Right),
            None => (y, self.known(x)?, Side::Left),
        };
        let range = room(how.kind.range(), how.kind.integer_of(bits), side);
        Some(!self.in_range(comparisons, other, range))
    }

    #[inline]
    pub fn checked_cast(&mut self, how: &CheckedCast, x: Rows) -> Rows {
        let ([from, to], [source, result]) = (how.kinds, &how.comparisons);
        let value = self.cast(&how.route, x.value);
        let fits = match (from.is_float(), to.is_float()) {
            (false, false) => self.in_range(source, x.value, to.range()),
            (true, false) => {
                self.in_float_range(source, x.value, truncating_into(from.working(), to))
            }
            (false, true) if to != Kind::F16 => TRUE,
            (true, true) if to.size() > from.size() || to == from => TRUE,
            (is_float, true) => {
                let was_finite = if is_float {
                    self.in_float_range(source, x.value, finite(from))
                } else {
                    TRUE
                };
                let is_finite = self.in_float_range(result, value, finite(to));
                self.or(!was_finite, is_finite)
            }
        };
        let fault = self.fault(Fault::Cast(to), &"checked_cast", !fits);
        self.failing(Rows { value, ..x }, fault)
    }
}

fn finite(kind: Kind) -> [u128; 2] {
    let kind = kind.working();
    [(f64::NEG_INFINITY, true), (f64::INFINITY, false)]
        .map(|(end, up)| neighbour(kind, kind.float_bits(end), up))
}

/// The least and the greatest float whose whole part is an `integer`.
fn truncating_into(float: Kind, integer: Kind) -> [u128; 2] {
    let [least, greatest] = integer.range().map(|bound| bound as f64);
    let [least, below, above] =
        [least, least - 1.0, greatest + 1.0].map(|bound| float.float_bits(bound));
    [
        if below == least { least } else { neighbour(float, below, true) },
        neighbour(float, above, false),
    ]
}
