//! asm/x86_64/pass/axes.inc.

use core::ptr;

use super::tiered::{Tiered, tiered};
use crate::FloatOrder;
use crate::arch::axes::{AxisRoutines, Contest};
use crate::arch::levels::Level;
use crate::arch::set::Set;
use crate::number::kind::Kind;
use crate::reference::arithmetic::Extreme;

/// `(out, values, count, steps, stride, rule)`
type Reduction = Tiered<(*mut u8, *const u8, usize, usize, usize, *const u128)>;

/// The routine for a kind, if that is a float and the set has vectors.
macro_rules! routine_for {
    ($set:expr, $kind:expr, $name:literal) => {{
        let routine: Option<&Reduction> = match $kind {
            Kind::F32 => Some(const { &tiered!($name, "_f32") }),
            Kind::F64 => Some(const { &tiered!($name, "_f64") }),
            _ => None,
        };
        routine.filter(|_| $set.runs(Level::Avx2))
    }};
}

/// The lanes of a winner's index are 32 bits.
const MOST_STEPS: usize = i32::MAX as usize;

/// A sum goes down this many lines at a time, or this many bytes, so that it reads few streams at once.
const BAND_LINES: usize = 8;
const BAND_BYTES: usize = 16 << 10;

impl AxisRoutines for Set {
    #[inline(always)]
    fn add_lines(self, kind: Kind, sums: &mut [u8], lines: &[u8]) -> Option<()> {
        let (four, one) = (
            routine_for!(self, kind, "sum_lines_four")?,
            routine_for!(self, kind, "sum_lines_one")?,
        );
        let (vector, stride) = (self.vector_bytes(), sums.len());
        assert!(stride % kind.size() == 0 && lines.len() % stride == 0);
        let strips = stride / (4 * vector);
        for band in lines.chunks(stride.saturating_mul(BAND_LINES.max(BAND_BYTES / stride))) {
            let mut call = |routine: &Reduction, at: usize, count| {
                let args = (
                    sums[at..].as_mut_ptr(),
                    band[at..].as_ptr(),
                    count,
                    band.len() / stride,
                    stride,
                    ptr::null(),
                );
                // SAFETY: the set runs it, and the strips are within the sums, and so within each whole line.
                unsafe { routine.call(self, args) };
            };
            if strips > 0 {
                call(four, 0, strips);
            }
            for at in (4 * vector * strips..stride).step_by(vector) {
                call(one, at, vector.min(stride - at) / kind.size());
            }
        }
        Some(())
    }

    #[inline(always)]
    fn line_winners(
        self,
        contest: Contest,
        out: &mut [usize],
        values: &[u8],
        lines: usize,
        stride: usize,
    ) -> Option<()> {
        let four = routine_for!(self, contest.kind, "winners_lines_four")?;
        let one = routine_for!(self, contest.kind, "winners_lines_one")?;
        let (rule, size) =
            (rule(contest).filter(|_| (1..=MOST_STEPS).contains(&lines))?, contest.kind.size());
        let end = (lines - 1).checked_mul(stride).and_then(|last| last.checked_add(out.len()));
        assert!(end.is_some_and(|end| end <= values.len() / size));

        let call = |routine: &Reduction, out: &mut [usize], first: usize, count| {
            let (out, values) = (out.as_mut_ptr().cast(), values[first * size..].as_ptr());
            // SAFETY: the set runs it, each line has the strips, and `out` has their whole vectors' lanes.
            unsafe {
                routine.call(
                    self,
                    (out, values, count, lines, stride.wrapping_mul(size), ptr::from_ref(&rule)),
                )
            };
        };
        let lanes = self.vector_bytes() / size;
        let strips = out.len() / (4 * lanes);
        if strips > 0 {
            call(four, out, 0, strips);
        }
        for (nth, out) in out.chunks_mut(lanes).enumerate().skip(4 * strips) {
            let mut whole = [0; 16];
            call(one, &mut whole[..lanes], nth * lanes, out.len());
            out.copy_from_slice(&whole[..out.len()]);
        }
        Some(())
    }

    #[inline(always)]
    fn row_winners(
        self,
        contest: Contest,
        out: &mut [usize],
        values: &[u8],
        width: usize,
    ) -> Option<usize> {
        let long = routine_for!(self, contest.kind, "winners_rows_long")?;
        let short = routine_for!(self, contest.kind, "winners_rows_short")?;
        let (rule, size) =
            (rule(contest).filter(|_| (2..=MOST_STEPS).contains(&width))?, contest.kind.size());
        assert!(out.len().checked_mul(width * size).is_some_and(|bytes| bytes <= values.len()));
        let lanes = self.vector_bytes() / size;
        let (routine, group) = if width >= lanes { (long, 1) } else { (short, lanes) };
        let count = out.len() / group;
        if count > 0 {
            // SAFETY: the set runs it, the width suits it, and both slices have that many groups of rows.
            unsafe {
                routine.call(
                    self,
                    (
                        out.as_mut_ptr().cast(),
                        values.as_ptr(),
                        count,
                        width,
                        0,
                        ptr::from_ref(&rule),
                    ),
                )
            };
        }
        Some(count * group)
    }
}

/// Two elements: what to flip in each value, and the key of a NaN. The other orders have no routine.
#[inline(always)]
fn rule(Contest { kind, which, order }: Contest) -> Option<u128> {
    let nan_key = match order {
        FloatOrder::SkipNan => kind.sign_bit(),
        FloatOrder::PropagateNan => kind.sign_bit() - 1,
        _ => return None,
    };
    Some(nan_key << (8 * kind.size()) | if which == Extreme::Min { kind.sign_bit() } else { 0 })
}
