//! Making conditions, and using them.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Expr, IntoExpr, Resolve};
use crate::Cmp;
use crate::number::kind::Kind;
use crate::pass::element::{Element, Value};
use crate::pass::lower::compare::Comparisons;
use crate::pass::lower::list::Membership;
use crate::pass::lower::nulls::Rows;

macro_rules! short_forms {
    ($($name:ident $cmp:ident $sign:literal)*) => {$(
        #[doc = concat!("`self ", $sign, " other`, as [`compare`](Self::compare) has it.")]
        #[inline]
        #[track_caller]
        pub fn $name(self, other: impl IntoExpr<'p, T>) -> Expr<'p, bool> {
            self.compare(Cmp::$cmp, other)
        }
    )*};
}

/// # Comparisons
///
/// Floats compare as in IEEE 754, unless the handle's order is [`Total`](crate::FloatOrder::Total) or
/// [`Sql`](crate::FloatOrder::Sql).
impl<'p, T: Element> Expr<'p, T> {
    /// Compares each row by a predicate that may be known only at run time.
    ///
    /// ```
    /// use opmask::{Cmp, Kernels};
    ///
    /// let mut bits = [0];
    /// let pass = Kernels::detect().pass(3);
    /// let x = pass.read(&[1, 2, 3]);
    /// pass.write_bits(&mut bits, x.compare(Cmp::Ge, 3) | x.eq(1));
    /// pass.run()?;
    /// assert_eq!(bits, [0b101]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn compare(self, cmp: Cmp, other: impl IntoExpr<'p, T>) -> Expr<'p, bool> {
        let (table, b) = (const { &Comparisons::of(T::KIND) }, self.operand(other));
        self.lowered(|graph, a| {
            let holds = graph.compare(table, a.value, cmp, b.value);
            graph.strict(holds, a, b)
        })
    }

    short_forms!(lt Lt "<" le Le "<=" gt Gt ">" ge Ge ">=");

    /// `self.ge(low) & self.le(high)`, as in SQL: it is false if either is, even beside a null bound.
    ///
    /// ```
    /// let mut bits = [0];
    /// let pass = opmask::Kernels::detect().pass(4);
    /// pass.write_bits(&mut bits, pass.read(&[1, 2, 3, 4]).between(2, 3));
    /// pass.run()?;
    /// assert_eq!(bits, [0b0110]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn between(self, low: impl IntoExpr<'p, T>, high: impl IntoExpr<'p, T>) -> Expr<'p, bool> {
        let [low, high] = [Resolve::resolve(low, self.graph), Resolve::resolve(high, self.graph)];
        let [least, greatest] = [low, high].map(|bound| self.operand::<T>(bound));
        if !(least.is_plain() && greatest.is_plain()) {
            return self.ge(low) & self.le(high);
        }
        let table = const { &Comparisons::of(T::KIND) };
        self.lowered(|graph, x| Rows {
            value: graph.between(table, x.value, least.value, greatest.value),
            ..x
        })
    }

    /// Whether each row [equals](Self::eq) one of `list`, which may have any length and order. It is
    /// prepared once, as a few ranges, a table in registers, a bitmap or a hash.
    ///
    /// ```
    /// let mut bits = [0];
    /// let pass = opmask::Kernels::detect().pass(3);
    /// pass.write_bits(&mut bits, pass.read(&[1, 2, 3]).is_in(&[3, 1, 8]));
    /// pass.run()?;
    /// assert_eq!(bits, [0b101]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    pub fn is_in(self, list: &(impl AsRef<[T]> + ?Sized)) -> Expr<'p, bool> {
        let list = list.as_ref().iter().map(|&value| T::raw_bits(value)).collect();
        let table = const { &Membership::of(T::KIND) };
        self.lowered(|graph, x| Rows { value: graph.is_in(table, x.value, list), ..x })
    }
}

impl<'p, T: Value> Expr<'p, T> {
    /// `self == other`, as [`compare`](Self::compare) has it, or of two conditions.
    #[inline]
    #[track_caller]
    pub fn eq(self, other: impl IntoExpr<'p, T>) -> Expr<'p, bool> {
        let b = self.operand(other);
        self.lowered(|graph, a| {
            let holds = if const { T::KIND.is(Kind::Bool) } {
                graph.choose(a.value, b.value, !b.value)
            } else {
                graph.compare(const { &Comparisons::of(T::KIND) }, a.value, Cmp::Eq, b.value)
            };
            graph.strict(holds, a, b)
        })
    }

    /// `self != other`, which is `!self.eq(other)`.
    #[inline]
    #[track_caller]
    pub fn ne(self, other: impl IntoExpr<'p, T>) -> Expr<'p, bool> {
        !self.eq(other)
    }
}

impl<'p> Expr<'p, bool> {
    /// `then` where this is true, and `otherwise` where it is false or null: SQL's `CASE`. A failure
    /// in the side that is not taken has no effect.
    ///
    /// ```
    /// let mut leaky = [0.0; 2];
    /// let pass = opmask::Kernels::detect().pass(2);
    /// let x = pass.read(&[-8.0, 3.0]);
    /// pass.write(&mut leaky, x.gt(0.0).select(x, x * 0.125));
    /// pass.run()?;
    /// assert_eq!(leaky, [-1.0, 3.0]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn select<T: Value>(
        self,
        then: impl IntoExpr<'p, T>,
        otherwise: impl IntoExpr<'p, T>,
    ) -> Expr<'p, T> {
        let (a, b) = (self.operand(then), self.operand(otherwise));
        let rows = self.graph.borrow_mut().case(Expr::<T>::SELECT, self.truths(), a, b);
        Expr::of_rows(self.graph, rows)
    }
}

impl<'p, R: IntoExpr<'p, bool>> BitAnd<R> for Expr<'p, bool> {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn bitand(self, other: R) -> Self {
        let other = Resolve::resolve(other, self.graph).truths();
        Self::of_truths(self.graph, self.graph.borrow_mut().both(self.truths(), other))
    }
}

impl<'p, R: IntoExpr<'p, bool>> BitOr<R> for Expr<'p, bool> {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn bitor(self, other: R) -> Self {
        !(!self & !Resolve::resolve(other, self.graph))
    }
}

impl<'p, R: IntoExpr<'p, bool>> BitXor<R> for Expr<'p, bool> {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn bitxor(self, other: R) -> Self {
        self.ne(other)
    }
}

impl Not for Expr<'_, bool> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::of_truths(self.graph, self.truths().negated())
    }
}
