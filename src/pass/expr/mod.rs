//! [`Expr`], and what any expression can do with its nulls.

mod conditions;
mod dates;
mod floats;
mod math;
mod numbers;
mod operators;

use core::cell::RefCell;
use core::fmt;
use core::marker::PhantomData;

use super::element::Value;
use super::graph::{FALSE, Graph, Ref, TRUE};
use super::lower::nulls::{Rows, Truths};
use crate::arch::pass::op::Op;
use crate::arch::pass::ops;
use crate::number::kind::Kind;

/// A column that a [`Plan`](crate::Plan) or a [`Pass`](crate::Pass) will compute. It is only a name, and is `Copy`.
///
/// Numbers have `+ - *` and negation; floats `/`; integers `& | ^ !`, and `<<` and `>>` by a `u32`.
/// A scalar may stand on either side. Integers act as Rust's `wrapping_*` methods do, and half floats
/// work in `f32` and round once. Conditions, which are `Expr<bool>`, have `& | ^ !`.
///
/// Each row is a value, null, or failed. Nulls follow SQL, and a row that failed is an error only if
/// it reaches an output:
///
/// | operation | rule |
/// | --- | --- |
/// | arithmetic, comparisons, casts, `!` | null if an operand is null; else failed if one is failed |
/// | `a & b` | false if either is false; else failed if either is; else null if either is |
/// | <code>a &vert; b</code> | likewise, with true |
///
/// ```
/// let mut shares = [0; 3];
/// let pass = opmask::Kernels::detect().pass(3);
/// let (total, people) = (pass.read(&[6, 7, 8]), pass.read(&[3, 0, 2]));
/// pass.write(&mut shares, people.ne(0).select(total.checked_div(people), -1));
/// pass.run()?;
/// assert_eq!(shares, [2, -1, 4]);
/// # Ok::<(), opmask::Error>(())
/// ```
///
/// # Panics
///
/// Its methods panic if an operand is of another plan or pass.
#[derive(Clone, Copy)]
#[must_use = "an expression does nothing until an output takes it"]
pub struct Expr<'p, T> {
    graph: &'p RefCell<Graph>,
    /// The [`Truths`] of a condition, or the [`Rows`] of anything else.
    parts: [Ref; 3],
    /// Of a condition, as its [`Truths`] have it.
    is_certain: bool,
    of: PhantomData<T>,
}

/// An operand of an expression: an [`Expr`] of `T`, or one `T` for every row.
///
/// ```
/// use opmask::{Expr, IntoExpr};
///
/// fn clamp<'p>(x: Expr<'p, f32>, low: impl IntoExpr<'p, f32>, high: f32) -> Expr<'p, f32> {
///     x.max(low).min(high)
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither an expression of `{T}` nor one `{T}`",
    note = "`pass.read(..)` makes an expression of a column, and `cast` changes its type"
)]
pub trait IntoExpr<'p, T>: Resolve<'p, T> {}

#[diagnostic::do_not_recommend]
impl<'p, T, A: Resolve<'p, T>> IntoExpr<'p, T> for A {}

/// Other crates cannot name it, which seals [`IntoExpr`].
pub trait Resolve<'p, T> {
    fn resolve(operand: Self, graph: &'p RefCell<Graph>) -> Expr<'p, T>;
}

impl<'p, T> Resolve<'p, T> for Expr<'p, T> {
    #[inline]
    #[track_caller]
    fn resolve(operand: Self, graph: &'p RefCell<Graph>) -> Self {
        operand.within(graph)
    }
}

impl<'p, T: Value> Resolve<'p, T> for T {
    #[inline]
    fn resolve(operand: Self, graph: &'p RefCell<Graph>) -> Expr<'p, T> {
        let bits = T::raw_bits(operand);
        Expr::of_rows(
            graph,
            Rows::plain(match T::KIND {
                Kind::Bool => [FALSE, TRUE][bits as usize],
                kind => graph.borrow_mut().constant(kind, bits),
            }),
        )
    }
}

impl<T> Expr<'_, T> {
    #[inline]
    #[track_caller]
    pub(super) fn within(self, graph: &RefCell<Graph>) -> Self {
        assert!(core::ptr::eq(self.graph, graph), "an expression of one pass was used in another");
        self
    }
}

impl<'p> Expr<'p, bool> {
    #[inline]
    pub(super) fn truths(self) -> Truths {
        self.as_truths()
    }
}

impl<'p, T: Value> Expr<'p, T> {
    /// How to choose between two of these, unless they are truths.
    const SELECT: Option<&'static Op> =
        if T::KIND.is(Kind::Bool) { None } else { Some(ops::select(T::KIND)) };

    #[inline]
    pub(super) fn of_rows(graph: &'p RefCell<Graph>, rows: Rows) -> Self {
        if T::KIND.is(Kind::Bool) {
            return Self::of_truths(graph, graph.borrow_mut().truths(rows));
        }
        Self {
            graph,
            parts: [rows.value, rows.valid, rows.failed],
            is_certain: false,
            of: PhantomData,
        }
    }

    #[inline]
    pub(super) fn of_truths(
        graph: &'p RefCell<Graph>,
        Truths { yes, no, failed, is_certain }: Truths,
    ) -> Self {
        Self { graph, parts: [yes, no, failed], is_certain, of: PhantomData }
    }

    #[inline]
    fn as_truths(self) -> Truths {
        let [yes, no, failed] = self.parts;
        Truths { yes, no, failed, is_certain: self.is_certain }
    }

    #[inline]
    pub(super) fn rows(self, graph: &mut Graph) -> Rows {
        let [value, valid, failed] = self.parts;
        if T::KIND.is(Kind::Bool) {
            graph.rows(self.as_truths())
        } else {
            Rows { value, valid, failed }
        }
    }

    /// The expression that `lower` makes of this one's rows.
    #[inline]
    fn lowered<U: Value>(self, lower: impl FnOnce(&mut Graph, Rows) -> Rows) -> Expr<'p, U> {
        let mut graph = self.graph.borrow_mut();
        let rows = self.rows(&mut graph);
        let rows = lower(&mut graph, rows);
        drop(graph);
        Expr::of_rows(self.graph, rows)
    }

    #[inline]
    #[track_caller]
    fn operand<U: Value>(self, other: impl IntoExpr<'p, U>) -> Rows {
        Resolve::resolve(other, self.graph).rows(&mut self.graph.borrow_mut())
    }

    /// The same as [`only`](Self::only), for a column as it is read, and a bitmap.
    #[inline]
    pub(super) fn null_unless(self, valid: Expr<'p, bool>) -> Self {
        let [value, _, failed] = self.parts;
        Self { parts: [value, valid.truths().yes, failed], ..self }
    }

    /// This where `condition` is true, and null where that is false or null: SQL's `WHERE`.
    ///
    /// ```
    /// let mut total = 0;
    /// let pass = opmask::Kernels::detect().pass(3);
    /// let x = pass.read(&[1i32, -2, 3]);
    /// pass.sum(&mut total, x.only(x.gt(0)));
    /// pass.run()?;
    /// assert_eq!(total, 4);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn only(self, condition: impl IntoExpr<'p, bool>) -> Self {
        let when = Resolve::resolve(condition, self.graph).truths();
        self.lowered(|graph, x| graph.only(x, when))
    }

    /// This, with `other` in place of its nulls: SQL's `COALESCE`. Failures stay.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let mut out = [0; 2];
    /// let pass = Kernels::detect().pass(2);
    /// pass.write(&mut out, pass.read(Mask::new(&[0b01], 0, 2).over(&[5, 6])).or_else(-1));
    /// pass.run()?;
    /// assert_eq!(out, [5, -1]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn or_else(self, other: impl IntoExpr<'p, T>) -> Self {
        let other = self.operand(other);
        self.lowered(|graph, x| graph.or_else(Self::SELECT, x, other))
    }

    /// This, with nulls in place of its failures: SQL's `TRY`.
    ///
    /// ```
    /// let mut bytes = [9; 2];
    /// let pass = opmask::Kernels::detect().pass(2);
    /// pass.write(&mut bytes, pass.read(&[7, 300]).checked_cast::<u8>().or_null());
    /// pass.run()?;
    /// assert_eq!(bytes, [7, 0]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    pub fn or_null(self) -> Self {
        self.lowered(Graph::or_null)
    }

    /// Whether each row is not null. Failures stay. Writing it gives an output its validity bitmap.
    ///
    /// ```
    /// let mut validity = [0];
    /// let pass = opmask::Kernels::detect().pass(3);
    /// let x = pass.read(&[1, -2, 3]);
    /// pass.write_bits(&mut validity, x.only(x.gt(0)).is_valid());
    /// pass.run()?;
    /// assert_eq!(validity, [0b101]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    pub fn is_valid(self) -> Expr<'p, bool> {
        let graph = &mut self.graph.borrow_mut();
        let rows = self.rows(graph);
        Expr::of_truths(self.graph, graph.is_valid(rows))
    }
}

impl<T: Value> fmt::Debug for Expr<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expr<{}>", T::KIND.name())
    }
}
