//! The SHA-1 compression function of FIPS 180-4.

pub const BLOCK_LEN: usize = 64;

pub type Block = [u8; BLOCK_LEN];
pub type State = [u32; 5];

pub fn compress(state: &mut State, blocks: &[Block]) {
    let choose = |b: u32, c: u32, d: u32| (b & c) | (!b & d);
    let parity = |b: u32, c: u32, d: u32| b ^ c ^ d;
    let majority = |b: u32, c: u32, d: u32| (b & c) | (d & (b | c));

    for block in blocks {
        let mut schedule = bytemuck::cast::<Block, [u32; 16]>(*block).map(u32::from_be);
        let mut working = *state;
        twenty_rounds(&mut working, &mut schedule, 0, 0x5a82_7999, choose);
        twenty_rounds(&mut working, &mut schedule, 20, 0x6ed9_eba1, parity);
        twenty_rounds(&mut working, &mut schedule, 40, 0x8f1b_bcdc, majority);
        twenty_rounds(&mut working, &mut schedule, 60, 0xca62_c1d6, parity);
        for (word, addend) in state.iter_mut().zip(working) {
            *word = word.wrapping_add(addend);
        }
    }
}

/// `w` is a ring that holds the schedule's latest 16 words.
#[inline(always)]
fn twenty_rounds(
    state: &mut State,
    w: &mut [u32; 16],
    first: usize,
    k: u32,
    f: impl Fn(u32, u32, u32) -> u32,
) {
    // As a loop it is not unrolled, and then the ring is indexed at run time.
    macro_rules! rounds {
        ($($nth:literal)*) => {$({
            let t = first + $nth;
            if t >= 16 {
                let terms = w[(t - 3) % 16] ^ w[(t - 8) % 16] ^ w[(t - 14) % 16] ^ w[t % 16];
                w[t % 16] = terms.rotate_left(1);
            }
            let [a, b, c, d, e] = *state;
            let sum = e.wrapping_add(k).wrapping_add(w[t % 16]).wrapping_add(f(b, c, d));
            *state = [sum.wrapping_add(a.rotate_left(5)), a, b.rotate_left(30), c, d];
        })*};
    }
    rounds!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
}
