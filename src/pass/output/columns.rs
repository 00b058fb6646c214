//! Outputs that have an element for each row, or for each row that is kept.

use alloc::vec::Vec;
use core::marker::PhantomData;

use bytemuck::Pod;

use crate::arch::pass::{Memory, ops};
use crate::operand::Column;
use crate::pass::builder::Pass;
use crate::pass::element::Element;
use crate::pass::expr::Expr;
use crate::pass::graph::{FALSE, Ref, TRUE};
use crate::pass::lower::nulls::Rows;
use crate::pass::sink::{Block, Out, Sink, Staged};

/// # Columns out
///
/// Each writes a null as zero. Write [`is_valid`](Expr::is_valid) too, to tell them apart.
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
        let out = out.as_mut();
        let is_huge = size_of_val(out) >= self.kernels.set.tuning().streaming_bytes;
        let store =
            if is_huge { const { ops::stream(T::KIND) } } else { const { ops::store(T::KIND) } };
        let (port, value) = (self.writable(out), self.zeroed(x));
        self.graph.borrow_mut().run(store, [value, port, FALSE]);
    }

    /// Writes what `change` makes of the output's own values. If the pass fails, those are lost.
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
        let port = self.writable(out.as_mut());
        // A load of its own keeps the old values for any output that is named later.
        let old = self.graph.borrow_mut().run(const { ops::load(T::KIND) }, [port, FALSE, FALSE]);
        let new = change(Expr::of_rows(&self.graph, Rows::plain(old)));
        self.store(port, size_of::<T>(), self.zeroed(new));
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
        let value = self.zeroed(x);
        self.store(self.port(Memory::Append(out), 8 * size_of::<T>(), None), size_of::<T>(), value);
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
    #[allow(clippy::ptr_arg, reason = "its sink grows it")]
    pub fn filter<T: Element>(
        &self,
        out: &'data mut Vec<T>,
        x: Expr<'_, T>,
        condition: Expr<'_, bool>,
    ) {
        let kept = self.where_true(condition);
        let mut graph = self.graph.borrow_mut();
        let x = x.within(&self.graph).rows(&mut graph);
        let (value, failed) =
            (graph.or_zero(const { ops::select(T::KIND) }, x), graph.and(x.failed, kept));
        graph.fail(failed);
        drop(graph);
        let staged = self.stage(size_of::<T>(), value, kept);
        self.add_sink(Filter::<T> { staged, old_len: out.len(), of: PhantomData }, Out::Other(out));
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
        let out = crate::array::room(out.as_mut(), self.len.div_ceil(8), "bytes");
        let truth = self.where_true(condition);
        self.store_bits(self.port(Memory::Write(out), 1, None), truth);
    }

    #[inline]
    #[track_caller]
    fn writable<T: Pod>(&self, out: &'data mut [T]) -> Ref {
        self.check_len("an output", out.len());
        self.port(Memory::Write(bytemuck::cast_slice_mut(out)), 8 * size_of::<T>(), None)
    }

    #[inline]
    #[track_caller]
    pub(super) fn zeroed<T: Element>(&self, x: Expr<'_, T>) -> Ref {
        match self.consume(x) {
            Rows { value, valid: TRUE, .. } => value,
            rows => self.graph.borrow_mut().or_zero(const { ops::select(T::KIND) }, rows),
        }
    }

    #[track_caller]
    fn where_true(&self, condition: Expr<'_, bool>) -> Ref {
        let truths = condition.within(&self.graph).truths();
        self.graph.borrow_mut().fail(truths.failed);
        truths.yes
    }
}

struct Filter<T> {
    staged: Staged,
    old_len: usize,
    of: PhantomData<T>,
}

impl<T: Pod> Sink for Filter<T> {
    fn name(&self) -> &'static str {
        "filter"
    }

    fn take(&mut self, block: &Block<'_, '_>, out: &mut Out<'_>) {
        let out: &mut Vec<T> = out.other();
        match block.column(self.staged) {
            Column { values, mask: None } => out.extend_from_slice(values),
            Column { values, mask: Some(mask) } => {
                out.reserve(block.kernels.count(mask));
                block.kernels.filter_into(out, values, mask);
            }
        }
    }

    fn undo(&mut self, out: &mut Out<'_>) {
        out.other::<Vec<T>>().truncate(self.old_len);
    }
}
