//! Repeating elements.

/// Repeats the first `period` elements, of which there is at least one, to the end of `out`.
#[inline]
pub fn repeat<T: Copy>(out: &mut [T], period: usize) {
    let mut done = period;
    while done < out.len() {
        let more = done.min(out.len() - done);
        out.copy_within(..more, done);
        done += more;
    }
}
