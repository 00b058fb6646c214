//! Sources that are broadcast, or strided.

use alloc::vec;
use alloc::vec::Vec;

use super::builder::PlanBuilder;
use super::contract::{Inlet, Length};
use super::element::Element;
use super::expr::Expr;
use super::graph::{FALSE, Origin, Ref, TRUE};
use super::lower::nulls::Rows;
use super::view::{Axis, CopyPanel, View, copy_bits, copy_elements, merged};
use crate::Error;
use crate::array::{check_broadcast, elements};
use crate::error::Cause;
use crate::source::Sort;

/// How a source's elements are walked, innermost first, and how many it must have.
type Walk = Result<(Vec<Axis>, Length), Error>;

/// # Tensors
///
/// [`build`](Self::build) returns an error for a shape or strides that do not suit the plan's.
impl PlanBuilder {
    /// A row-major tensor of `shape`, repeated to the plan's shape by NumPy's rule: the shapes are aligned
    /// at their last axes, and it repeats along each axis that it lacks or where its size is 1. If it has
    /// the plan's first axis, the size of that is 1 or [`Plan::LEN`](crate::Plan::LEN).
    #[inline]
    pub fn broadcast<T: Element>(&self, source: usize, shape: &[usize]) -> Expr<'_, T> {
        self.broadcast_of(source, false, shape)
    }

    /// The same, of a source that may have a mask.
    #[inline]
    pub fn nullable_broadcast<T: Element>(&self, source: usize, shape: &[usize]) -> Expr<'_, T> {
        self.broadcast_of(source, true, shape)
    }

    /// A tensor of the plan's shape, whose element `[i, j, ..]` is the source's at
    /// `i * strides[0] + j * strides[1] + ..`. A stride may be zero.
    #[inline]
    pub fn strided<T: Element>(&self, source: usize, strides: &[usize]) -> Expr<'_, T> {
        self.strided_of(source, false, strides)
    }

    /// The same, of a source that may have a mask.
    #[inline]
    pub fn nullable_strided<T: Element>(&self, source: usize, strides: &[usize]) -> Expr<'_, T> {
        self.strided_of(source, true, strides)
    }

    #[inline]
    pub(super) fn broadcast_of<T: Element>(
        &self,
        source: usize,
        is_nullable: bool,
        shape: &[usize],
    ) -> Expr<'_, T> {
        self.walked(source, is_nullable, self.broadcast_walk(shape))
    }

    #[inline]
    pub(super) fn strided_of<T: Element>(
        &self,
        source: usize,
        is_nullable: bool,
        strides: &[usize],
    ) -> Expr<'_, T> {
        self.walked(source, is_nullable, self.strided_walk(strides))
    }

    fn broadcast_walk(&self, shape: &[usize]) -> Walk {
        let fixed = |shape| elements(shape).ok_or(Error(Cause::ShapeOverflows { slice: "source" }));
        let (own, has_first) = (self.shape(), !self.is_pass && shape.len() == self.shape().len());
        let (inner, length) = match *shape {
            [usize::MAX, ref inner @ ..] if has_first => (inner, Length::Each(fixed(inner)?)),
            [size @ (0 | 2..), ..] if has_first => {
                return Err(Error(Cause::FixedFirstAxis { size }));
            }
            _ => (shape, Length::Fixed(fixed(shape)?)),
        };
        check_broadcast((own, self.most_rows), (inner, fixed(inner)?))?;
        let (mut sizes, mut next_stride) = (shape.iter().rev(), 1usize);
        let axes = own.iter().rev().map(|&size| {
            let own_size = sizes.next().map_or(1, |&size| size);
            let stride = if own_size == 1 { 0 } else { next_stride };
            next_stride = next_stride.wrapping_mul(own_size);
            Axis { size, stride }
        });
        Ok((self.merge(axes), length))
    }

    fn strided_walk(&self, strides: &[usize]) -> Walk {
        let axes = axes_of(self.shape(), strides)?;
        let inner = reach(axes.clone().skip(1)).try_into().unwrap_or(usize::MAX);
        Ok((
            self.merge(axes.rev()),
            Length::Reach(strides.first().map_or(0, |&first| first), inner),
        ))
    }

    fn merge(&self, innermost_first: impl Iterator<Item = Axis>) -> Vec<Axis> {
        if self.most_rows == 0 { Vec::new() } else { merged(innermost_first) }
    }

    fn walked<T: Element>(&self, source: usize, is_nullable: bool, walk: Walk) -> Expr<'_, T> {
        let (mut axes, length) = walk.unwrap_or_else(|error| {
            self.refuse(error);
            (Vec::new(), Length::Any)
        });
        if let [Axis { stride: 1, .. }] = *axes {
            return Expr::of_rows(&self.graph, self.rows_of(source, T::KIND, is_nullable, length));
        }
        self.declare_source(source, Inlet::new(Sort::Column, T::KIND, is_nullable, length));
        if axes.is_empty() {
            axes = vec![Axis { size: 1, stride: 0 }];
        }
        let mask = is_nullable.then(|| self.view(source, (1, false), axes.clone(), copy_bits));
        let valid = mask.map_or(TRUE, |bytes| self.is_set(bytes));
        let value = match *axes {
            [Axis { stride: 0, .. }] => self.first_of(source, T::KIND),
            _ => self.view(source, (size_of::<T>(), true), axes, copy_elements::<T>),
        };
        Expr::of_rows(&self.graph, Rows { value, valid, failed: FALSE })
    }

    fn view(&self, source: usize, of: (usize, bool), axes: Vec<Axis>, copy: CopyPanel) -> Ref {
        let views = &mut self.parts.borrow_mut().views;
        let port = self.graph.borrow_mut().port(of.0, Origin::View, views.len());
        views.push(View::new(port, source, of, axes, copy));
        port
    }
}

fn axes_of<'a>(
    shape: &'a [usize],
    strides: &'a [usize],
) -> Result<impl DoubleEndedIterator<Item = Axis> + Clone + 'a, Error> {
    if strides.len() != shape.len() {
        return Err(Error(Cause::StrideCount { strides: strides.len(), rank: shape.len() }));
    }
    Ok(shape.iter().zip(strides).map(|(&size, &stride)| Axis { size, stride }))
}

/// The last index of a walk.
fn reach(axes: impl Iterator<Item = Axis>) -> u128 {
    axes.map(|axis| axis.size.saturating_sub(1) as u128 * axis.stride as u128)
        .fold(0, u128::saturating_add)
}

/// That the strides of a tensor of `shape` stay within `len` elements.
pub fn check_strides(shape: &[usize], strides: &[usize], len: usize) -> Result<(), Error> {
    match reach(axes_of(shape, strides)?) {
        last if last >= len as u128 && !shape.contains(&0) => {
            Err(Error(Cause::StridesReach { last, len }))
        }
        _ => Ok(()),
    }
}
