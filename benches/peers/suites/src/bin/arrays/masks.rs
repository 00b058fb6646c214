//! Masks, a different one for each turn.
//!
//! A branch predictor learns one repeated mask by heart, and a loop that branches on its bits then
//! runs several times faster than it could on real data.

use std::rc::Rc;

use fastrand::Rng;
use harness::worker::Race;

use crate::Bits;

/// The bits that go by before a mask comes round again, unless that takes too many turns.
const PERIOD: usize = 1 << 20;
const MOST_TURNS: usize = 1024;

/// A lopsided mask has so few branches to learn that it needs this many times the turns.
const LOPSIDED: usize = 4;

/// A run is this long on average.
const RUN: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// With this percentage set.
    Random(u8),
    Empty,
    Full,
    /// Half set, in runs.
    Runs,
    /// Only the last eight are set.
    End,
}

impl Pattern {
    pub const HALF: Self = Self::Random(50);

    /// Its word in a row's name.
    pub fn word(self) -> Option<String> {
        match self {
            Self::HALF => None,
            Self::Random(percent) => Some(format!("{percent}%")),
            _ => Some(format!("{self:?}").to_lowercase()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Masks<'a> {
    /// The first mask's shape, with the bytes of them all.
    all: Bits<'a>,
    stride: usize,
    #[cfg_attr(not(feature = "peers"), expect(dead_code))]
    pub pattern: Pattern,
}

impl<'a> Masks<'a> {
    pub fn new(race: &mut Race<'a>, len: usize, pattern: Pattern, offset: usize) -> Self {
        let turns = (PERIOD / len).clamp(1, MOST_TURNS).next_power_of_two();
        let is_lopsided = matches!(pattern, Pattern::Random(percent) if percent != 50);
        let turns = if is_lopsided { LOPSIDED * turns } else { turns };
        race.turns(turns);

        let stride = Bits::bytes_for(offset, len).next_multiple_of(64);
        let mut positions = (0..8 * stride).cycle();
        let mut in_run = false;
        let mut bit = |rng: &mut Rng| match pattern {
            Pattern::Random(percent) => rng.u8(..100) < percent,
            Pattern::Empty | Pattern::Full => pattern == Pattern::Full,
            Pattern::Runs => {
                in_run ^= rng.usize(..RUN) == 0;
                in_run
            }
            Pattern::End => positions.next().is_some_and(|at| at + 8 >= offset + len),
        };
        let bytes = match pattern {
            Pattern::HALF => race.data.random_bytes(turns * stride),
            _ => race.data.make(turns * stride, |rng| {
                (0..8).fold(0, |byte, shift| byte | u8::from(bit(rng)) << shift)
            }),
        };
        Self { all: Bits { bytes, offset, len }, stride, pattern }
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
