//! The timed loop.

use std::hint::black_box;
use std::marker::PhantomData;
use std::ops::Range;
use std::time::Duration;

use bytemuck::{Pod, cast_slice_mut};

use super::allocator;
use crate::outcome::{Answer, Outcome};

/// Long enough to hide the clock's cost, and short enough that most samples are not interrupted.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(100);

/// A sample this long has streamed through more than the caches hold, so warming them is no use.
const COLD_ANYWAY: Duration = Duration::from_millis(2);

/// A contender with its types erased, outside its loop.
pub(super) trait Call {
    fn answer(&mut self, out: &mut [u8]) -> Outcome;
    fn repeat(&mut self, out: &mut [u8], calls: Range<usize>, turns: usize);
}

pub(super) struct Typed<T, F>(pub F, pub PhantomData<T>);

impl<T, A, F: FnMut(&mut [T], usize) -> A> Typed<T, F> {
    /// The last call's answer. The closure is inlined here alone, so what is timed is what is checked.
    #[inline(never)]
    fn run(&mut self, out: &mut [T], calls: Range<usize>, turns: usize) -> A {
        let mut call = calls.start;
        loop {
            // Hiding the closure hides all that it captured, so no work can leave the loop.
            let contender = black_box(&mut self.0);
            let answer = (*contender)(black_box(&mut *out), call & (turns - 1));
            black_box(&answer);
            call += 1;
            if call >= calls.end {
                return answer;
            }
        }
    }
}

impl<T: Pod, A: Answer<T>, F: FnMut(&mut [T], usize) -> A> Call for Typed<T, F> {
    fn answer(&mut self, out: &mut [u8]) -> Outcome {
        let out = cast_slice_mut(out);
        self.run(out, 0..1, 1).outcome(out)
    }

    fn repeat(&mut self, out: &mut [u8], calls: Range<usize>, turns: usize) {
        self.run(cast_slice_mut(out), calls, turns);
    }
}

/// How many calls make a sample, and where the last one stopped.
#[derive(Default)]
pub(super) struct Pace {
    calls: Range<usize>,
}

impl Pace {
    /// The time of a run of calls, and their number. An earlier run warms caches and vector units.
    pub(super) fn sample(&mut self, mut repeat: impl FnMut(Range<usize>)) -> (Duration, usize) {
        let mut count = self.calls.len().max(1);
        let mut warm = false;
        loop {
            self.calls = self.calls.end..self.calls.end + count;
            let elapsed = allocator::offering_block(|| {
                let start = cpu_time();
                repeat(self.calls.clone());
                cpu_time() - start
            });
            if elapsed < SHORTEST_SAMPLE {
                count *= 2;
            } else if warm || (count == 1 && elapsed > COLD_ANYWAY) {
                return (elapsed, count);
            }
            warm = true;
        }
    }
}

/// Unlike the time of day, it stands still while another program has the core.
fn cpu_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it writes one `timespec`.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    assert_eq!(status, 0, "the process has no CPU clock");
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
