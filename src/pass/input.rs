//! What a pass reads.

use alloc::vec::Vec;

use super::builder::Pass;
use super::element::{Element, Value};
use super::expr::{Expr, Resolve};
use super::graph::{Action, FALSE, Ref, TRUE};
use super::lower::nulls::{Rows, Truths};
use super::view::{Axis, CopyPanel, Source, View, copy_bits, copy_elements, merged, period};
use crate::arch::pass::{Lines, Memory, ops};
use crate::error::Cause;
use crate::operand::Column;
use crate::reference::kind::Kind;
use crate::{Error, Mask, Masked};

/// A column that a pass borrows: `&S` for any `S: AsRef<[T]>`, or a [`Masked`], which has nulls.
///
/// ```
/// use opmask::{Expr, Input, Pass};
///
/// fn cents<'p, 'data>(pass: &'p Pass<'data>, prices: impl Input<'data, f64>) -> Expr<'p, i64> {
///     (pass.read(prices) * 100.0).round_ties_even().cast()
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a column of `{T}`",
    note = "a column is `&` of a slice, array or `Vec`, or `mask.over(..)`"
)]
pub trait Input<'data, T>: IntoColumn<'data, T> {}

#[diagnostic::do_not_recommend]
impl<'data, T, A: IntoColumn<'data, T>> Input<'data, T> for A {}

/// Other crates cannot name it, which seals [`Input`].
pub trait IntoColumn<'data, T> {
    fn resolve(input: Self) -> Column<'data, T>;
}

impl<'data, T, S: AsRef<[T]> + ?Sized> IntoColumn<'data, T> for &'data S {
    #[inline]
    fn resolve(input: Self) -> Column<'data, T> {
        Column { values: input.as_ref(), mask: None }
    }
}

impl<'data, T> IntoColumn<'data, T> for Masked<'data, T> {
    #[inline]
    fn resolve(input: Self) -> Column<'data, T> {
        input.into_column()
    }
}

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
        self.column(values, mask)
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
        let yes = self.bits(mask);
        Expr::of_truths(&self.graph, Truths { yes, no: !yes, failed: FALSE })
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
        Resolve::resolve(value, &self.graph)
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
        let column = IntoColumn::resolve(values);
        self.view(column, self.broadcast_axes(shape, column.values.len()))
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
        let column = IntoColumn::resolve(values);
        self.view(column, self.strided_axes(strides, column.values.len()))
    }

    #[inline]
    fn column<T: Element>(&self, values: &'data [T], mask: Option<Mask<'data>>) -> Expr<'_, T> {
        let value = self.shared_port(bytemuck::cast_slice(values), 8 * size_of::<T>(), 0);
        let valid = mask.map_or(TRUE, |mask| self.bits(mask));
        Expr::of_rows(&self.graph, Rows { value, valid, failed: FALSE })
    }

    fn shared_port(&self, bytes: &'data [u8], pace: usize, shift: u32) -> Ref {
        let key = [bytes.as_ptr().addr() as u64, (pace as u64) << 3 | u64::from(shift)];
        self.port(Memory::Read(bytes), pace, Some(key))
    }

    #[inline]
    fn bits(&self, mask: Mask<'data>) -> Ref {
        let (bytes, shift) = mask.trimmed();
        let (port, op) =
            (self.shared_port(bytes, 1, shift), [ops::LOAD_BITS, ops::LOAD_SHIFTED_BITS]);
        self.graph.borrow_mut().on_one(op[usize::from(shift > 0)], port, shift.into(), 0)
    }

    fn broadcast_axes(&self, shape: &[usize], len: usize) -> Result<Vec<Axis>, Error> {
        crate::array::check_broadcast((self.shape(), self.len), (shape, len))?;
        let (mut own_sizes, mut next_stride) = (shape.iter().rev(), 1usize);
        let axes = self.shape().iter().rev().map(|&size| {
            let own_size = own_sizes.next().map_or(1, |&size| size);
            let stride = if own_size == 1 { 0 } else { next_stride };
            next_stride = next_stride.wrapping_mul(own_size);
            Axis { size, stride }
        });
        Ok(self.merge(axes))
    }

    fn strided_axes(&self, strides: &[usize], len: usize) -> Result<Vec<Axis>, Error> {
        let rank = self.shape().len();
        if strides.len() != rank {
            return Err(Error(Cause::StrideCount { strides: strides.len(), rank }));
        }
        let axes = self.shape().iter().zip(strides).map(|(&size, &stride)| Axis { size, stride });
        // The sizes less one add up to less than their product, so this cannot overflow.
        let reach = |axis: Axis| (axis.size as u128 - 1) * axis.stride as u128;
        match (self.len > 0).then(|| axes.clone().map(reach).sum()) {
            Some(last) if last >= len as u128 => Err(Error(Cause::StridesReach { last, len })),
            _ => Ok(self.merge(axes.rev())),
        }
    }

    fn merge(&self, innermost_first: impl Iterator<Item = Axis>) -> Vec<Axis> {
        if self.len == 0 { Vec::new() } else { merged(innermost_first) }
    }

    fn view<T: Element>(
        &self,
        column: Column<'data, T>,
        axes: Result<Vec<Axis>, Error>,
    ) -> Expr<'_, T> {
        let axes = match axes {
            Ok(axes) if self.len > 0 => axes,
            _ => {
                axes.err().into_iter().for_each(|error| self.refuse(error));
                return self.constant(T::zeroed());
            }
        };
        let (value, valid) = match *axes {
            [Axis { size, stride: 1 }] => {
                let Column { values, mask } = column.slice(0, size);
                return self.column(values, mask);
            }
            [] | [Axis { stride: 0, .. }] => {
                let value =
                    self.graph.borrow_mut().constant(T::KIND, T::raw_bits(column.values[0]));
                (value, if column.mask.is_none_or(|mask| mask.get(0)) { TRUE } else { FALSE })
            }
            _ => {
                let valid = column.mask.map_or(TRUE, |mask| self.view_bits(mask, axes.clone()));
                let source = Source::Elements(bytemuck::cast_slice(column.values));
                (self.view_node(source, size_of::<T>(), axes, copy_elements::<T>), valid)
            }
        };
        Expr::of_rows(&self.graph, Rows { value, valid, failed: FALSE })
    }

    fn view_bits(&self, mask: Mask<'data>, axes: Vec<Axis>) -> Ref {
        let bytes = self.view_node(Source::Bits(mask), 1, axes, copy_bits);
        self.graph.borrow_mut().unary(const { ops::outside(Kind::U8) }, bytes, [0; 2])
    }

    fn view_node(
        &self,
        source: Source<'data>,
        size: usize,
        axes: Vec<Axis>,
        copy: CopyPanel,
    ) -> Ref {
        let period = period(&axes, size);
        let node = match period {
            Some(period) => {
                let imm = [period as u64, self.io.borrow().views.len() as u64];
                self.graph.borrow_mut().node(Action::Cycle(size as u8), [FALSE; 3], imm)
            }
            None => self.port(Memory::Own(Lines::default()), 8 * size, None),
        };
        self.io.borrow_mut().views.push(View::new(node, period, source, size, axes, copy));
        node
    }
}
