//! Checks a broadcast's shapes, and merges their axes into as few loops as possible.

use crate::Error;
use crate::error::Cause;

/// Each nest but the first and the last multiplies the output's length, a `usize`, by at least four.
const MOST_NESTS: usize = usize::BITS as usize / 2 + 2;

/// A run of axes that the source lacks, followed by a run that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nest {
    pub repeats: usize,
    pub copies: usize,
}

/// A broadcast's nests, outermost first.
pub struct Plan {
    nests: [Nest; MOST_NESTS],
    len: usize,
}

impl Plan {
    /// Each argument is a shape, and the length of the slice that should fit it.
    #[inline]
    pub fn new(out: (&[usize], usize), source: (&[usize], usize)) -> Result<Self, Error> {
        let (out_shape, source_shape) = (out.0, source.0);
        let Some(new_axes) = out_shape.len().checked_sub(source_shape.len()) else {
            return Err(Error(Cause::Rank { source: source_shape.len(), out: out_shape.len() }));
        };
        let axes = out_shape.iter().enumerate().map(|(axis, &size)| {
            (axis, axis.checked_sub(new_axes).map_or(1, |axis| source_shape[axis]), size)
        });
        if let Some((axis, source, out)) =
            axes.clone().find(|&(_, from, to)| from != to && from != 1)
        {
            return Err(Error(Cause::Axis { axis, source, out }));
        }
        check_fit("output", out)?;
        check_fit("source", source)?;

        let mut plan = Self { nests: [Nest { repeats: 1, copies: 1 }; MOST_NESTS], len: 1 };
        if out.1 > 0 {
            axes.for_each(|(_, from, to)| plan.push(from, to));
        }
        Ok(plan)
    }

    #[inline]
    pub fn nests(&self) -> &[Nest] {
        &self.nests[..self.len]
    }

    #[inline]
    fn push(&mut self, from: usize, to: usize) {
        if from == to {
            self.nests[self.len - 1].copies *= to;
        } else {
            self.len += usize::from(self.nests[self.len - 1].copies > 1);
            self.nests[self.len - 1].repeats *= to;
        }
    }
}

#[inline]
fn check_fit(slice: &'static str, (shape, len): (&[usize], usize)) -> Result<(), Error> {
    let product = shape.iter().try_fold(1usize, |product, &size| product.checked_mul(size));
    match product.or_else(|| shape.contains(&0).then_some(0)) {
        Some(elements) if elements == len => Ok(()),
        Some(elements) => Err(Error(Cause::ShapeMisfits { slice, elements, len })),
        None => Err(Error(Cause::ShapeOverflows { slice })),
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    fn merged(out: &[usize], source: &[usize]) -> Vec<(usize, usize)> {
        let plan = Plan::new((out, out.iter().product()), (source, source.iter().product()));
        plan.unwrap().nests().iter().map(|nest| (nest.repeats, nest.copies)).collect()
    }

    #[test]
    fn neighbouring_axes_of_one_kind_merge() {
        assert_eq!(merged(&[4, 5, 2, 3], &[2, 3]), [(20, 6)]);
        assert_eq!(merged(&[4, 1, 5, 3, 1, 2], &[4, 1, 5, 1, 1, 1]), [(1, 20), (6, 1)]);
        assert_eq!(merged(&[], &[]), [(1, 1)]);
    }

    #[test]
    fn the_longest_plan_fits() {
        let axes = usize::BITS as usize - 1;
        let source: Vec<usize> = (0..axes).map(|axis| 2 - axis % 2).collect();
        assert_eq!(merged(&std::vec![2; axes], &source).len(), axes / 2 + 1);
    }
}
