//! Checks a broadcast's shapes, and merges their axes into as few loops as possible.

use crate::Error;
use crate::error::Cause;

/// A run of axes that the source lacks, then a run that it has, then the nests inside those.
pub struct Nest<'a> {
    /// How often the first run repeats what is inside it.
    pub repeats: usize,
    /// The elements of one such repetition.
    pub period: usize,
    /// The source's elements that it is made from.
    pub source_len: usize,
    pub inner: Option<&'a Nest<'a>>,
}

impl Nest<'_> {
    #[inline]
    pub fn out_len(&self) -> usize {
        self.repeats * self.period
    }
}

/// Each argument is a shape, and the length of the slice that should fit it.
#[inline]
pub fn check(out: (&[usize], usize), source: (&[usize], usize)) -> Result<(), Error> {
    let (out_shape, source_shape) = (out.0, source.0);
    let Some(new_axes) = out_shape.len().checked_sub(source_shape.len()) else {
        return Err(Error(Cause::Rank { source: source_shape.len(), out: out_shape.len() }));
    };
    for (axis, (&source, &out)) in (new_axes..).zip(source_shape.iter().zip(&out_shape[new_axes..]))
    {
        if source != out && source != 1 {
            return Err(Error(Cause::Axis { axis, source, out }));
        }
    }
    check_fit("output", out)?;
    check_fit("source", source)
}

/// Calls `visit` with the outermost nest of shapes that passed `check` and are not empty.
///
/// The nests are a list on the stack. Each at least doubles the length, so there are at most 64.
pub fn merge(
    mut out: &[usize],
    mut source: &[usize],
    inner: Option<&Nest<'_>>,
    visit: impl FnOnce(&Nest<'_>),
) {
    let (period, source_len) = inner.map_or((1, 1), |inner| (inner.out_len(), inner.source_len));
    let mut nest = Nest { repeats: 1, period, source_len, inner };
    while let [outer @ .., size] = out {
        let (&source_size, outer_source) = source.split_last().unwrap_or((&1, &[]));
        if source_size == 1 {
            nest.repeats *= size;
        } else if nest.repeats == 1 {
            nest.period *= size;
            nest.source_len *= size;
        } else {
            return merge(out, source, Some(&nest), visit);
        }
        (out, source) = (outer, outer_source);
    }
    visit(&nest);
}

/// How many a shape has, if a `usize` can count them.
#[inline]
pub fn elements(shape: &[usize]) -> Option<usize> {
    let product = shape.iter().try_fold(1usize, |product, &size| product.checked_mul(size));
    product.or_else(|| shape.contains(&0).then_some(0))
}

#[inline]
fn check_fit(slice: &'static str, (shape, len): (&[usize], usize)) -> Result<(), Error> {
    match elements(shape) {
        Some(elements) if elements == len => Ok(()),
        Some(elements) => Err(Error(Cause::ShapeMisfits { slice, elements, len })),
        None => Err(Error(Cause::ShapeOverflows { slice })),
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// Each nest's repeats and period, outermost first.
    fn merged(out: &[usize], source: &[usize]) -> Vec<(usize, usize)> {
        let mut nests = Vec::new();
        merge(out, source, None, |outermost| {
            let all = core::iter::successors(Some(outermost), |nest| nest.inner);
            nests.extend(all.map(|nest| (nest.repeats, nest.period)));
        });
        nests
    }

    #[test]
    fn neighbouring_axes_of_one_kind_merge() {
        assert_eq!(merged(&[4, 5, 2, 3], &[2, 3]), [(20, 6)]);
        assert_eq!(merged(&[4, 1, 5, 3, 1, 2], &[4, 1, 5, 1, 1, 1]), [(1, 120), (6, 1)]);
        assert_eq!(merged(&[2, 3, 4, 5], &[3, 1, 5]), [(2, 60), (4, 5)]);
        assert_eq!(merged(&[], &[]), [(1, 1)]);
    }
}
