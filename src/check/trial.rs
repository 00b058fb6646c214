//! What a case works with: guarded buffers of test data, and a way to run its kernel on them.

use core::cell::RefCell;
use core::slice::IterMut;
use std::{format, string::String, vec::Vec};

use super::masks;
use super::random::{Flavour, Rng, Sample};
use super::round::Round;
use crate::arch::pages::Pages;
use crate::{Kernels, Mask};

/// The bytes beside an output that must not change, where no page protects them.
const MARGIN: usize = 64;
const MARGIN_BYTE: u8 = 0xa5;

/// Where a trial's buffers lie. A buffer can touch only one of its no-access pages at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// This many times the element's alignment after the first page.
    Offset(usize),
    /// Ending at the second page.
    End,
    /// On cache lines, staggered so that no two buffers alias in the store queue. For timing.
    Staggered,
}

/// All that decides a trial's data.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub seed: u64,
    /// Which of a case's trials this is.
    pub round: usize,
    pub len: usize,
    pub placement: Placement,
    pub mask_offset: usize,
}

/// A kernel bound to its buffers, with their types erased so that the checker is compiled once.
pub trait Call {
    fn invoke(&mut self, kernels: Kernels);

    /// The output, and the bytes of the last result.
    fn state(&mut self) -> [&mut [u8]; 2];

    /// Describes the first element of `state()[part]` that differs from `expected`.
    fn difference(&self, part: usize, expected: &[u8]) -> Option<String>;

    fn margins_are_intact(&self) -> bool;
}

/// The checker, or a timer.
pub type Runner<'a> = &'a mut dyn FnMut(&mut dyn Call);

/// The buffers that trials reuse.
#[derive(Default)]
pub struct Arena([Option<Pages>; 8]);

/// One run of a case.
pub struct Trial<'a> {
    /// How many elements the kernel should work on.
    pub len: usize,
    pub rng: Rng,
    shape: Shape,
    flavour: Flavour,
    is_plain: bool,
    buffers: RefCell<IterMut<'a, Option<Pages>>>,
    runner: RefCell<Runner<'a>>,
}

/// A buffer for the kernel to write, holding test data.
pub struct Output<'a, T> {
    values: &'a mut [T],
    margins: [&'a [u8]; 2],
    any_nan: bool,
}

impl<T> Output<'_, T> {
    /// Lets the sign and payload of a NaN, in the output or the result, differ from the reference.
    pub fn any_nan(self, any_nan: bool) -> Self {
        Self { any_nan, ..self }
    }
}

impl<'a> Trial<'a> {
    pub fn new(shape: Shape, arena: &'a mut Arena, runner: Runner<'a>) -> Self {
        let Round { flavour, is_plain, .. } = Round::numbered(shape.round);
        let is_timed = shape.placement == Placement::Staggered;
        Self {
            len: shape.len,
            rng: Rng::new(shape.seed),
            shape,
            flavour: if is_timed { Flavour::Ordinary } else { flavour },
            is_plain: is_plain || is_timed,
            buffers: RefCell::new(arena.0.iter_mut()),
            runner: RefCell::new(runner),
        }
    }

    /// `typical` when the case is being timed, and any of `choices` when it is being checked.
    pub fn vary<T: Copy>(&self, typical: T, choices: &[T]) -> T {
        if self.is_timed() { typical } else { self.rng.pick(choices) }
    }

    /// A number below `count`: 0 when timed. Unlike a random one, it takes every value within
    /// a few rounds, so no seed can leave a routine unvisited.
    pub fn cycle(&self, count: usize) -> usize {
        if self.is_timed() { 0 } else { self.shape.round % count }
    }

    pub fn is_timed(&self) -> bool {
        self.shape.placement == Placement::Staggered
    }

    /// Whether to do something that may keep a fault from showing, such as to have nulls or work in
    /// place. Timing never does, nor do some rounds.
    pub fn detour(&self) -> bool {
        !self.is_plain && self.rng.below(2) == 0
    }

    /// Whether this is the one round in which a case may go far beyond `len`, for a loop that only a
    /// long input reaches.
    pub fn may_stretch(&self) -> bool {
        !self.is_timed() && Round::numbered(self.shape.round).lens.start.min(self.len) >= 4096
    }

    pub fn scalar<T: Sample>(&self) -> T {
        // A trial has few scalars, so the ties take turns, over both sides and two pairs of laps.
        let turn = self.cycle(2) + self.cycle(16) / 8 * 2;
        if let (Flavour::Ties, Some(&tie)) = (self.flavour, T::EDGES.get(turn)) {
            return tie;
        }
        let mut value = [T::zeroed()];
        self.flavour.fill(&mut value, &self.rng);
        value[0]
    }

    pub fn input<T: Sample>(&self, len: usize) -> &'a mut [T] {
        self.output(len).values
    }

    /// An input of one value.
    pub fn constant<T: Sample>(&self, len: usize, value: T) -> &'a mut [T] {
        let values = bytemuck::cast_slice_mut(self.place(len * size_of::<T>(), align_of::<T>()).0);
        values.fill(value);
        values
    }

    pub fn output<T: Sample>(&self, len: usize) -> Output<'a, T> {
        let (bytes, margins) = self.place(len * size_of::<T>(), align_of::<T>());
        let values = bytemuck::cast_slice_mut(bytes);
        self.flavour.fill(values, &self.rng);
        Output { values, margins, any_nan: false }
    }

    /// For a kernel that only returns a result.
    pub fn no_output(&self) -> Output<'a, u8> {
        Output { values: &mut [], margins: [&[], &[]], any_nan: false }
    }

    pub fn mask(&self) -> Mask<'a> {
        self.mask_of(self.len)
    }

    /// A mask in as few bytes as hold it, with noise in the bits around it.
    pub fn mask_of(&self, len: usize) -> Mask<'a> {
        let rng = &self.rng;
        let offset = self.vary(0, &[self.shape.mask_offset, self.shape.mask_offset, rng.below(8)]);
        let end = offset + len;
        let (bytes, _) = self.place(end.div_ceil(8), 1);
        rng.fill(bytes);
        if !self.is_plain {
            masks::draw(bytes, offset..end, rng);
        }
        Mask::new(bytes, offset, len)
    }

    /// Hands the kernel to the checker, or to the timer.
    pub fn run<T: Sample, R: Sample>(
        &self,
        output: Output<'a, T>,
        kernel: &dyn Fn(Kernels, &mut [T]) -> Option<R>,
    ) {
        self.runner.borrow_mut()(&mut Bound { output, kernel, result: Vec::new() });
    }

    /// As [`run`](Self::run), for a kernel that returns nothing.
    pub fn run_into<T: Sample>(&self, output: Output<'a, T>, kernel: &dyn Fn(Kernels, &mut [T])) {
        self.run(output, &|kernels, out| {
            kernel(kernels, out);
            None::<u8>
        });
    }

    fn place(&self, size: usize, align: usize) -> (&'a mut [u8], [&'a [u8]; 2]) {
        let mut buffers = self.buffers.borrow_mut();
        let offset = match self.shape.placement {
            // Buffers are misaligned against each other as often as not.
            Placement::Offset(n) => self.rng.pick(&[n, self.rng.below(n + 1)]) * align,
            Placement::Staggered => buffers.len() * 512,
            Placement::End => 0,
        };
        let slot = buffers.next().expect("a case takes at most eight buffers");
        slot.take_if(|pages| pages.bytes().len() < offset + size);
        let bytes = slot.get_or_insert_with(|| Pages::new(offset + size)).bytes();

        let start =
            if self.shape.placement == Placement::End { bytes.len() - size } else { offset };
        let (before, rest) = bytes.split_at_mut(start);
        let (buffer, after) = rest.split_at_mut(size);
        let after_len = after.len().min(MARGIN);
        let margins = [&mut before[start.saturating_sub(MARGIN)..], &mut after[..after_len]];
        let margins = margins.map(|margin| {
            margin.fill(MARGIN_BYTE);
            &*margin
        });
        (buffer, margins)
    }
}

struct Bound<'a, T, R> {
    output: Output<'a, T>,
    kernel: &'a dyn Fn(Kernels, &mut [T]) -> Option<R>,
    result: Vec<R>,
}

impl<T: Sample, R: Sample> Call for Bound<'_, T, R> {
    fn invoke(&mut self, kernels: Kernels) {
        self.result.clear();
        self.result.extend((self.kernel)(kernels, self.output.values));
    }

    fn state(&mut self) -> [&mut [u8]; 2] {
        [bytemuck::cast_slice_mut(self.output.values), bytemuck::cast_slice_mut(&mut self.result)]
    }

    fn difference(&self, part: usize, expected: &[u8]) -> Option<String> {
        let any_nan = self.output.any_nan;
        if part == 0 {
            let (index, how) = first_difference(self.output.values, expected, any_nan)?;
            Some(format!("element {index} {how}"))
        } else {
            first_difference(&self.result, expected, any_nan)
                .map(|(_, how)| format!("the result {how}"))
        }
    }

    fn margins_are_intact(&self) -> bool {
        self.output.margins.iter().all(|margin| **margin == [MARGIN_BYTE; MARGIN][..margin.len()])
    }
}

fn first_difference<T: Sample>(
    actual: &[T],
    expected: &[u8],
    any_nan: bool,
) -> Option<(usize, String)> {
    let size = size_of::<T>();
    let expected_at = |i: usize| -> Option<T> {
        expected.get(i * size..(i + 1) * size).map(bytemuck::pod_read_unaligned)
    };
    let agree = |i: usize| {
        actual.get(i).zip(expected_at(i)).is_some_and(|(a, e)| {
            bytemuck::bytes_of(a) == bytemuck::bytes_of(&e) || any_nan && a.is_nan() && e.is_nan()
        })
    };
    let show = |value: Option<T>| match value {
        Some(nan) if nan.is_nan() => format!("NaN {:02x?}", bytemuck::bytes_of(&nan)),
        Some(value) => format!("{value:?}"),
        None => "None".into(),
    };
    let i = (0..actual.len().max(expected.len() / size)).find(|&i| !agree(i))?;
    Some((i, format!("is {}, expected {}", show(actual.get(i).copied()), show(expected_at(i)))))
}
