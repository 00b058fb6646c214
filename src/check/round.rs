//! What each of a case's trials is for.
//!
//! A loop of a routine runs only for one form of operands, one tuning and enough elements, and shows
//! a fault only on some data. Chance would seldom bring those together, so rounds come in laps of
//! four. A case [cycles](super::Trial::cycle) through its forms within a lap, and the lap sets the rest.

use core::ops::Range;

use super::random::Flavour::{self, *};

#[derive(Clone)]
pub struct Round {
    /// For `opmask check`. The tests' sweeps bring their own.
    pub lens: Range<usize>,
    pub flavour: Flavour,
    /// Whether thresholds are so low that short inputs pass them.
    pub is_eager: bool,
    /// Whether masks are left random, and cases take no way round their routine's main loop.
    pub is_plain: bool,
}

const SHORT: Range<usize> = 2..80;
const MIDDLING: Range<usize> = 80..340;
/// Even bytes take an unrolled step, and pass an eager threshold.
const LONG: Range<usize> = 480..640;

/// Each has one round.
const FIRST: [Round; 4] = [
    varied(0..1, Mixed, true),
    varied(1..2, Mixed, true),
    varied(1000..2000, Sprinkled, true),
    plain(4096..4608, Ordinary, true),
];

const LAPS: [Round; 18] = [
    varied(SHORT, Mixed, true),
    varied(SHORT, Ordinary, false),
    varied(SHORT, Pair, true),
    varied(MIDDLING, AnyBits, true),
    varied(MIDDLING, Pair, false),
    varied(MIDDLING, Sprinkled, false),
    varied(MIDDLING, Small, true),
    plain(MIDDLING, Small, false),
    plain(MIDDLING, Ordinary, false),
    plain(MIDDLING, Edges, true),
    plain(MIDDLING, Ties, false),
    plain(MIDDLING, Ties, true),
    plain(MIDDLING, Ties, false),
    plain(MIDDLING, Ties, true),
    varied(LONG, Edges, false),
    plain(LONG, Ordinary, true),
    plain(LONG, Mixed, false),
    plain(LONG, Mixed, true),
];

impl Round {
    /// How many there are before they repeat.
    pub const COUNT: usize = FIRST.len() + 4 * LAPS.len();

    pub fn numbered(number: usize) -> Self {
        let number = number % Self::COUNT;
        FIRST.get(number).unwrap_or_else(|| &LAPS[(number - FIRST.len()) / 4]).clone()
    }
}

const fn varied(lens: Range<usize>, flavour: Flavour, is_eager: bool) -> Round {
    Round { lens, flavour, is_eager, is_plain: false }
}

const fn plain(lens: Range<usize>, flavour: Flavour, is_eager: bool) -> Round {
    Round { lens, flavour, is_eager, is_plain: true }
}
