//! Random masks, a different one for each turn.
//!
//! A branch predictor learns one repeated mask by heart, and a loop that branches on its bits then
//! runs several times faster than it could on real data.

use std::rc::Rc;

use harness::worker::Race;

/// The bits that go by before a mask comes round again, unless that takes too many turns.
const PERIOD: usize = 1 << 20;
const MOST_TURNS: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MaskShape {
    pub percent_set: u8,
    pub offset: usize,
}

impl MaskShape {
    pub const HALF: Self = Self { percent_set: 50, offset: 0 };
}

/// One mask. `bytes` has at least a word to spare at the end, which plain loops rely on.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    pub bytes: &'a [u8],
    pub offset: usize,
    pub len: usize,
}

impl Bits<'_> {
    pub const fn bytes_for(offset: usize, len: usize) -> usize {
        8 * ((offset + len).div_ceil(64) + 1)
    }
}

#[derive(Clone, Copy)]
pub struct Masks<'a> {
    /// The first mask's shape, with the bytes of them all.
    all: Bits<'a>,
    stride: usize,
    #[cfg_attr(not(feature = "peers"), expect(dead_code))]
    pub percent_set: u8,
}

impl<'a> Masks<'a> {
    pub fn new(race: &mut Race<'a>, len: usize, shape: MaskShape) -> Self {
        let MaskShape { percent_set, offset } = shape;
        let turns = (PERIOD / len).clamp(1, MOST_TURNS).next_power_of_two();
        race.turns(turns);

        let bytes = Bits::bytes_for(offset, len);
        let stride = if bytes < 64 { bytes } else { bytes.next_multiple_of(64) };
        let bytes = match percent_set {
            50 => race.data.random_bytes(turns * stride),
            _ => race.data.make(turns * stride, |rng| {
                (0..8).fold(0, |byte, _| byte << 1 | u8::from(rng.u8(..100) < percent_set))
            }),
        };
        Self { all: Bits { bytes, offset, len }, stride, percent_set }
    }

    /// Each turn's mask in a library's own form, so that no contender is timed making one.
    pub fn each<M>(self, convert: impl FnMut(Bits<'a>) -> M) -> Rc<[M]> {
        self.all
            .bytes
            .chunks(self.stride)
            .map(|bytes| Bits { bytes, ..self.all })
            .map(convert)
            .collect()
    }
}
