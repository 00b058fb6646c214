//! What a pass writes.

use alloc::vec::Vec;

use super::Pass;
use crate::number::kind::Kind;
use crate::operand::same_len;
use crate::pass::element::{Element, Integer, Value};
use crate::pass::expr::Expr;
use crate::pass::output::sum_kind;
use crate::pass::target::Target;

/// # Columns out
///
/// Each but `update` writes a null as zero. Write [`is_valid`](Expr::is_valid) too, to tell them apart.
impl<'data> Pass<'data> {
    /// `out[i] = x[i]`.
    ///
    /// ```
    /// let mut doubled = [0; 2];
    /// let pass = opmask::Kernels::detect().pass(2);
    /// pass.write(&mut doubled, pass.read(&[3, 4]) << 1);
    /// pass.run()?;
    /// assert_eq!(doubled, [6, 8]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn write<T: Element>(&self, out: &'data mut (impl AsMut<[T]> + ?Sized), x: Expr<'_, T>) {
        self.plan.write(self.column(out.as_mut()), x.or_else(T::zeroed()));
    }

    /// Writes what `change` makes of the output's own values. Where that is null, the old value stays.
    ///
    /// ```
    /// let mut weights = [1.0, 2.0];
    /// let pass = opmask::Kernels::detect().pass(2);
    /// pass.update(&mut weights, |old| old - pass.read(&[2.0, 4.0]) * 0.25);
    /// pass.run()?;
    /// assert_eq!(weights, [0.5, 1.0]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn update<'p, T: Element>(
        &'p self,
        out: &'data mut (impl AsMut<[T]> + ?Sized),
        change: impl FnOnce(Expr<'p, T>) -> Expr<'p, T>,
    ) {
        self.plan.update(self.column(out.as_mut()), change);
    }

    /// Adds every row to the end of `out`, whose new room is never zeroed first.
    ///
    /// ```
    /// let mut wide = vec![0];
    /// let pass = opmask::Kernels::detect().pass(2);
    /// pass.append(&mut wide, pass.read(&[1i8, -2]).cast::<i64>());
    /// pass.run()?;
    /// assert_eq!(wide, [0, 1, -2]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn append<T: Element>(&self, out: &'data mut Vec<T>, x: Expr<'_, T>) {
        self.plan.write(self.target(Target::vec(out)), x.or_else(T::zeroed()));
    }

    /// Adds to the end of `out` the rows where `condition` is true. It looks at no others of `x`.
    ///
    /// ```
    /// let mut large = Vec::new();
    /// let pass = opmask::Kernels::detect().pass(3);
    /// let x = pass.read(&[5, 1, 7]);
    /// pass.filter(&mut large, x * 10, x.gt(2));
    /// pass.run()?;
    /// assert_eq!(large, [50, 70]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn filter<T: Element>(
        &self,
        out: &'data mut Vec<T>,
        x: Expr<'_, T>,
        condition: Expr<'_, bool>,
    ) {
        self.plan.filter(self.target(Target::vec(out)), x.or_else(T::zeroed()), condition);
    }

    /// Adds to the end of `out` the number of each row where `condition` is true.
    ///
    /// ```
    /// let mut rows = Vec::new();
    /// let pass = opmask::Kernels::detect().pass(3);
    /// pass.positions(&mut rows, pass.read(&[5, 1, 7]).gt(2));
    /// pass.run()?;
    /// assert_eq!(rows, [0, 2]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn positions(&self, out: &'data mut Vec<u32>, condition: Expr<'_, bool>) {
        self.plan.positions(self.target(Target::vec(out)), condition);
    }

    /// Sets a bit of `out` where `condition` is true, and clears it where that is false or null. The
    /// rest of the last byte is cleared, and any further bytes are left alone.
    ///
    /// ```
    /// let mut bits = [0xff];
    /// let pass = opmask::Kernels::detect().pass(3);
    /// pass.write_bits(&mut bits, pass.read(&[5, 1, 7]).gt(2));
    /// pass.run()?;
    /// assert_eq!(bits, [0b101]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn write_bits(
        &self,
        out: &'data mut (impl AsMut<[u8]> + ?Sized),
        condition: Expr<'_, bool>,
    ) {
        let out = crate::array::room(out.as_mut(), self.plan.most_rows.div_ceil(8), "bytes");
        self.plan.write_bits(self.target(Target::bits(out)), condition);
    }
}

/// # Totals
///
/// Each skips nulls, and overwrites its output.
impl<'data> Pass<'data> {
    /// The sum, with the bits of [`Kernels::sum`](crate::Kernels::sum). That of integers is exact; one
    /// of `i128` is an error if the total does not fit.
    ///
    /// ```
    /// let mut total = 0;
    /// let pass = opmask::Kernels::detect().pass(2);
    /// pass.sum(&mut total, pass.read(&[u64::MAX, 1]));
    /// pass.run()?;
    /// assert_eq!(total, 1 << 64);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn sum<T: Element>(&self, out: &'data mut T::Sum, x: Expr<'_, T>) {
        self.plan.sum(self.target(Target::overwritten(const { sum_kind(T::KIND) }, out)), x);
    }

    /// The number of rows that are not null. To count where a condition holds, use [`only`](Expr::only).
    ///
    /// ```
    /// let mut positive = 0;
    /// let pass = opmask::Kernels::detect().pass(3);
    /// let x = pass.read(&[1, -2, 3]);
    /// pass.count(&mut positive, x.only(x.gt(0)));
    /// pass.run()?;
    /// assert_eq!(positive, 2);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn count<T: Value>(&self, out: &'data mut usize, x: Expr<'_, T>) {
        self.plan.count(self.target(Target::overwritten(Kind::U64, out)), x);
    }
}

/// # Extremes
///
/// Each skips nulls, follows the handle's [`FloatOrder`](crate::FloatOrder), and overwrites its output,
/// with `None` if no row has a value.
///
/// ```
/// let (mut least, mut greatest) = (None, None);
/// let pass = opmask::Kernels::detect().pass(3);
/// let x = pass.read(&[4, -9, 2]).abs();
/// pass.min(&mut least, x);
/// pass.max(&mut greatest, x);
/// pass.run()?;
/// assert_eq!((least, greatest), (Some(2), Some(9)));
/// # Ok::<(), opmask::Error>(())
/// ```
impl<'data> Pass<'data> {
    /// The greatest value.
    #[inline]
    #[track_caller]
    pub fn max<T: Element>(&self, out: &'data mut Option<T>, x: Expr<'_, T>) {
        self.plan.max(self.target(Target::total(out).afresh()), x);
    }

    /// The least value.
    #[inline]
    #[track_caller]
    pub fn min<T: Element>(&self, out: &'data mut Option<T>, x: Expr<'_, T>) {
        self.plan.min(self.target(Target::total(out).afresh()), x);
    }
}

/// # Groups
///
/// Each combines `x[i]` into `out[key[i]]`, so totals carry on from batch to batch. A row is skipped
/// if `x` or its key is null. Any other key that is not an index of `out` is an error. If the pass
/// fails, `out` is as it was.
///
/// ```
/// let (mut totals, mut counts, mut least) = ([0, 100], [0; 2], [i32::MAX; 2]);
/// let pass = opmask::Kernels::detect().pass(3);
/// let (key, x) = (pass.read(&[1u8, 0, 1]), pass.read(&[5i32, 6, 7]));
/// pass.sum_by(&mut totals, key, x);
/// pass.count_by(&mut counts, key, x);
/// pass.min_by(&mut least, key, x);
/// pass.run()?;
/// assert_eq!((totals, counts, least), ([6, 112], [1, 2], [6, 5]));
/// # Ok::<(), opmask::Error>(())
/// ```
impl<'data> Pass<'data> {
    /// Adds the values. Floats are added first to last, in `f64`, so an `f32` total is rounded once. Integers are exact, and a total that does not
    /// fit an `i128` is an error.
    #[inline]
    #[track_caller]
    pub fn sum_by<K: Integer, T: Element>(
        &self,
        out: &'data mut (impl AsMut<[T::Sum]> + ?Sized),
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        let out = out.as_mut();
        let groups = Some(out.len());
        self.plan.sum_groups(
            self.target(Target::elements(const { sum_kind(T::KIND) }, out)),
            groups,
            key,
            x,
        );
    }

    /// Adds one for each row.
    #[inline]
    #[track_caller]
    pub fn count_by<K: Integer, T: Value>(
        &self,
        out: &'data mut (impl AsMut<[u64]> + ?Sized),
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        let out = out.as_mut();
        let groups = Some(out.len());
        self.plan.count_groups(self.target(Target::slice(out)), groups, key, x);
    }

    /// Keeps the greatest value, by the handle's [`FloatOrder`](crate::FloatOrder).
    #[inline]
    #[track_caller]
    pub fn max_by<K: Integer, T: Element>(
        &self,
        out: &'data mut (impl AsMut<[T]> + ?Sized),
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        let out = out.as_mut();
        let groups = Some(out.len());
        self.plan.best_by::<K, T, true>(self.target(Target::slice(out)), groups, key, x);
    }

    /// Keeps the least value, by the handle's [`FloatOrder`](crate::FloatOrder).
    #[inline]
    #[track_caller]
    pub fn min_by<K: Integer, T: Element>(
        &self,
        out: &'data mut (impl AsMut<[T]> + ?Sized),
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        let out = out.as_mut();
        let groups = Some(out.len());
        self.plan.best_by::<K, T, false>(self.target(Target::slice(out)), groups, key, x);
    }
}

macro_rules! winners {
    ($($(#[$doc:meta])* $name:ident: $out:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[track_caller]
        pub fn $name<T: Element>(&self, out: &'data mut (impl AsMut<[$out]> + ?Sized), axis: usize, x: Expr<'_, T>) {
            self.plan.$name(self.reduced(Target::slice(out.as_mut()), axis), axis, x);
        }
    )*};
}

/// # Along an axis
///
/// Each overwrites an output that has the pass's shape without `axis`, and panics if its length is not
/// that. Nulls are skipped. Where nothing is left, a sum or a count is zero, a maximum is the type's least
/// value or minus infinity, a minimum is the opposite, and an index is `usize::MAX`. An axis that the
/// pass lacks is an error.
///
/// ```
/// let (mut column_sums, mut best) = ([0.0; 3], [0; 2]);
/// let pass = opmask::Kernels::detect().pass_over(&[2, 3]);
/// let x = pass.read(&[1.0, 9.0, 3.0, 4.0, 5.0, 6.0]);
/// pass.sum_along(&mut column_sums, 0, x);
/// pass.argmax_along(&mut best, 1, x);
/// pass.run()?;
/// assert_eq!((column_sums, best), ([5.0, 14.0, 9.0], [1, 2]));
/// # Ok::<(), opmask::Error>(())
/// ```
impl<'data> Pass<'data> {
    /// The sums. Floats are added in the order of [`Kernels::sum`](crate::Kernels::sum) along the last
    /// axis, and first to last along any other, where `f32` is carried into `f64` after every 64.
    #[inline]
    #[track_caller]
    pub fn sum_along<T: Element>(
        &self,
        out: &'data mut (impl AsMut<[T::Sum]> + ?Sized),
        axis: usize,
        x: Expr<'_, T>,
    ) {
        let out = Target::elements(const { sum_kind(T::KIND) }, out.as_mut());
        self.plan.sum_along(self.reduced(out, axis), axis, x);
    }

    /// The numbers of rows that are not null.
    #[inline]
    #[track_caller]
    pub fn count_along<T: Value>(
        &self,
        out: &'data mut (impl AsMut<[usize]> + ?Sized),
        axis: usize,
        x: Expr<'_, T>,
    ) {
        self.plan.count_along(self.reduced(Target::slice(out.as_mut()), axis), axis, x);
    }

    winners! {
        /// The greatest values, by the handle's [`FloatOrder`](crate::FloatOrder).
        max_along: T;
        /// The least values, by the handle's [`FloatOrder`](crate::FloatOrder).
        min_along: T;
        /// The first index of each greatest value, as [`Kernels::argmax`](crate::Kernels::argmax) finds it.
        argmax_along: usize;
        /// The first index of each least value, as [`Kernels::argmin`](crate::Kernels::argmin) finds it.
        argmin_along: usize;
    }
}

impl<'data> Pass<'data> {
    /// Gives a target the next number.
    #[inline]
    fn target(&self, target: Target<'data>) -> usize {
        let targets = &mut self.targets.borrow_mut();
        targets.push(target);
        targets.len() - 1
    }

    #[inline]
    #[track_caller]
    fn column<T: Element>(&self, out: &'data mut [T]) -> usize {
        self.check_len("an output", out.len());
        self.target(Target::slice(out))
    }

    /// A bad axis is left for the plan to refuse.
    #[track_caller]
    fn reduced(&self, target: Target<'data>, axis: usize) -> usize {
        if let Ok(cells) = self.plan.cells_without(axis) {
            same_len(("an output", target.len()), ("the pass without its axis", cells));
        }
        self.target(target)
    }
}
