//! What a pass reads.

use core::ptr;

use super::Pass;
use crate::operand::Column;
use crate::pass::column::{Input, IntoColumn};
use crate::pass::element::{Element, Integer, Value};
use crate::pass::expr::Expr;
use crate::pass::tensor::check_strides;
use crate::{Error, Mask, Pattern, Source, Strings};

/// A column that is read again is looked for among this many of the latest, so that building stays linear.
const REMEMBERED: usize = 64;

/// # Inputs
impl<'data> Pass<'data> {
    /// A column, which is null where its mask is clear. Reading one twice costs nothing.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let (valid, mut known) = (Mask::new(&[0b101], 0, 3), 0);
    /// let pass = Kernels::detect().pass(3);
    /// pass.count(&mut known, pass.read(valid.over(&[7, 8, 9])));
    /// pass.run()?;
    /// assert_eq!(known, 2);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn read<T: Element>(&self, values: impl Input<'data, T>) -> Expr<'_, T> {
        let Column { values, mask } = IntoColumn::resolve(values);
        self.check_len("a column", values.len());
        let x = self.plan.column(self.shared(Source::column(values)));
        mask.map_or(x, |mask| x.null_unless(self.read_bits(mask)))
    }

    /// A condition that is true where the mask is set, and never null.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let mut signs = [0; 2];
    /// let pass = Kernels::detect().pass(2);
    /// pass.write(&mut signs, pass.read_bits(Mask::new(&[0b10], 0, 2)).select(-1, 1));
    /// pass.run()?;
    /// assert_eq!(signs, [1, -1]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn read_bits(&self, mask: Mask<'data>) -> Expr<'_, bool> {
        self.check_len("a mask", mask.len());
        self.plan.bits(self.shared(Source::bits(mask)))
    }

    /// The same value in every row. Most methods take a scalar as it is.
    ///
    /// ```
    /// let mut rows = 0;
    /// let pass = opmask::Kernels::detect().pass(5);
    /// pass.count(&mut rows, pass.constant(true));
    /// pass.run()?;
    /// assert_eq!(rows, 5);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    pub fn constant<T: Value>(&self, value: T) -> Expr<'_, T> {
        self.plan.constant(value)
    }

    /// A row-major tensor of `shape`, repeated to the pass's shape by NumPy's rule: the shapes are
    /// aligned at their last axes, and it repeats along each axis that it lacks or where its size is 1.
    ///
    /// [`run`](Self::run) returns an error if it does not broadcast, or `shape` does not fit `values`.
    ///
    /// ```
    /// let mut out = [0; 4];
    /// let pass = opmask::Kernels::detect().pass_over(&[2, 2]);
    /// pass.write(&mut out, pass.read_broadcast(&[1, 2], &[2]) * pass.read_broadcast(&[1, 10], &[2, 1]));
    /// pass.run()?;
    /// assert_eq!(out, [1, 2, 10, 20]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    pub fn read_broadcast<T: Element>(
        &self,
        values: impl Input<'data, T>,
        shape: &[usize],
    ) -> Expr<'_, T> {
        let (source, own) = (Source::column(values), (self.plan.shape(), self.plan.most_rows));
        self.checked(crate::array::check_broadcast(own, (shape, source.len)), || {
            self.plan.broadcast_of(self.source(source), source.mask.is_some(), shape)
        })
    }

    /// A tensor of the pass's shape, whose element `[i, j, ..]` is `values[i * strides[0] + j * strides[1] + ..]`.
    /// A stride may be zero.
    ///
    /// [`run`](Self::run) returns an error unless there is a stride for each axis, and they stay within `values`.
    ///
    /// ```
    /// let mut transposed = [0; 6];
    /// let pass = opmask::Kernels::detect().pass_over(&[3, 2]);
    /// pass.write(&mut transposed, pass.read_strided(&[1, 2, 3, 4, 5, 6], &[1, 3]));
    /// pass.run()?;
    /// assert_eq!(transposed, [1, 4, 2, 5, 3, 6]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    pub fn read_strided<T: Element>(
        &self,
        values: impl Input<'data, T>,
        strides: &[usize],
    ) -> Expr<'_, T> {
        let source = Source::column(values);
        self.checked(check_strides(self.plan.shape(), strides, source.len), || {
            self.plan.strided_of(self.source(source), source.mask.is_some(), strides)
        })
    }

    /// `table[index]`, which is null where the index or its entry is. The table may have any length. A
    /// row fails if its index is out of range.
    ///
    /// ```
    /// let mut prices = [0; 3];
    /// let pass = opmask::Kernels::detect().pass(3);
    /// pass.write(&mut prices, pass.lookup(&[250, 990], pass.read(&[1u8, 0, 1])));
    /// pass.run()?;
    /// assert_eq!(prices, [990, 250, 990]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn lookup<T: Element>(
        &self,
        table: impl Input<'data, T>,
        index: Expr<'_, impl Integer>,
    ) -> Expr<'_, T> {
        let table = Source::column(table);
        self.plan.lookup_of(self.source(table), table.mask.is_some(), index)
    }

    /// Whether the bit at `index` is set, as [`lookup`](Self::lookup) has it.
    #[inline]
    #[track_caller]
    pub fn lookup_bits(&self, table: Mask<'data>, index: Expr<'_, impl Integer>) -> Expr<'_, bool> {
        self.plan.lookup_bits(self.source(Source::bits(table)), index)
    }

    /// Whether each string matches, which is null where the string is.
    ///
    /// ```
    /// use opmask::{Kernels, Mask, Pattern, Strings};
    ///
    /// let modes = Strings::offsets(&[0, 3, 7, 7], b"AIRSHIP")?.only(Mask::new(&[0b011], 0, 3));
    /// let mut others = [0];
    /// let pass = Kernels::detect().pass(3);
    /// pass.write_bits(&mut others, !pass.matches(&modes, &Pattern::like("A%")?));
    /// pass.run()?;
    /// assert_eq!(others, [0b010]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn matches(&self, strings: &'data Strings<'data>, pattern: &Pattern) -> Expr<'_, bool> {
        self.check_len("the strings", strings.len());
        let is_nullable = strings.validity().is_some();
        self.plan.matches_of(self.source(Source::strings(strings)), is_nullable, pattern)
    }

    #[inline]
    fn checked<'p, T: Element>(
        &'p self,
        check: Result<(), Error>,
        read: impl FnOnce() -> Expr<'p, T>,
    ) -> Expr<'p, T> {
        let refused = |error| {
            self.plan.refuse(error);
            self.constant(T::zeroed())
        };
        check.map_or_else(refused, |()| read())
    }

    /// Gives a source the next number.
    #[inline]
    fn source(&self, source: Source<'data>) -> usize {
        let sources = &mut self.sources.borrow_mut();
        sources.push(source);
        sources.len() - 1
    }

    /// The number of a source that has an element or a bit for each row, which is new unless it was just read.
    fn shared(&self, new: Source<'data>) -> usize {
        let first_bit = |mask: Mask<'_>| (mask.bytes().as_ptr(), mask.offset());
        let is_same = |&(number, old): &(usize, &Source<'_>)| {
            ptr::eq(old.bytes, new.bytes)
                && (old.sort, old.kind) == (new.sort, new.kind)
                && old.mask.map(first_bit) == new.mask.map(first_bit)
                && self.plan.reads_by_row(number)
        };
        let sources = self.sources.borrow();
        let found = sources
            .iter()
            .enumerate()
            .rev()
            .take(REMEMBERED)
            .find(is_same)
            .map(|(number, _)| number);
        drop(sources);
        found.unwrap_or_else(|| self.source(new))
    }
}
