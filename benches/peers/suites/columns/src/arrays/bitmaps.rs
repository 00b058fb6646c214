//! The kernels that take only bitmaps. Their sizes are in bits.

use super::Bits;
use super::rows::{LARGE_BYTES, SMALL, STANDARD, TINY, level, portable, tiny};
use harness::row::{Row, Size};
use harness::worker::{Race, Rows};

#[derive(Clone, Copy, PartialEq)]
enum Op {
    Count,
    And,
    Or,
    AndNot,
    Not,
}

pub fn add_rows(rows: &mut Rows) {
    use Op::*;
    for (name, op) in
        [("count", Count), ("and", And), ("or", Or), ("and_not", AndNot), ("not", Not)]
    {
        let mut add = |suffix, size, offsets: [usize; 2]| {
            let row = Row::new("Bitmaps", format!("{name} bits{suffix}"), size);
            let (row, len) = match size {
                Size::Elements(TINY) => (tiny(row), TINY),
                Size::Elements(len) => (portable(level(row)), len),
                Size::Bytes(bytes) => (level(row), 8 * bytes),
            };
            rows.add(row, move |race| enter(race, op, len, offsets));
        };
        for len in [TINY, SMALL, STANDARD] {
            add("", Size::Elements(len), [0, 0]);
        }
        add(" offset", Size::Elements(STANDARD), [3, 5]);
        if matches!(op, Count | And) {
            add("", Size::Bytes(LARGE_BYTES), [0, 0]);
        }
    }
}

/// Nothing here branches on a bit, so one pair of bitmaps serves every turn.
fn enter(race: &mut Race, op: Op, len: usize, offsets: [usize; 2]) {
    let [a, b] = offsets.map(|offset| Bits {
        bytes: race.data.random_bytes(Bits::bytes_for(offset, len)),
        offset,
        len,
    });
    race.output::<u8>(if op == Op::Count { 0 } else { len.div_ceil(8) });
    #[cfg(feature = "ours")]
    enter_ours(race, op, a, b);
    #[cfg(feature = "peers")]
    enter_peers(race, op, a, b);
    #[cfg(all(feature = "peers", target_feature = "avx2"))]
    enter_polars(race, op, a, b);
}

#[cfg(feature = "ours")]
fn enter_ours<'a>(race: &mut Race<'a>, op: Op, a: Bits<'a>, b: Bits<'a>) {
    let [a, b] = [a, b].map(Bits::mask);
    match op {
        Op::Count => race.ours(move |k, _: &mut [u8], _| Some(k.count(a))),
        Op::And => race.ours(move |k, out: &mut [u8], _| _ = k.and(out, a, b)),
        Op::Or => race.ours(move |k, out: &mut [u8], _| _ = k.or(out, a, b)),
        Op::AndNot => race.ours(move |k, out: &mut [u8], _| _ = k.and_not(out, a, b)),
        Op::Not => race.ours(move |k, out: &mut [u8], _| _ = k.not(out, a)),
    }
}

#[cfg(feature = "peers")]
fn enter_peers<'a>(race: &mut Race<'a>, op: Op, a: Bits<'a>, b: Bits<'a>) {
    use arrow_buffer::BooleanBuffer;

    use super::plain::bitwise::{combine, count};
    use columns::arrow::Truths;
    use harness::bandwidth::{enter_reading, enter_writing};
    use harness::worker::Peer;

    let (plain, arrow) = (Peer::tuned("loop"), Peer::library("arrow-rs"));
    let [arrow_a, arrow_b] = [a, b].map(columns::arrow::bitmap);
    macro_rules! enter_all {
        ($plain:expr, $arrow:expr) => {{
            race.peer(plain, move |out: &mut [u8], _| combine(out, a, b, $plain));
            race.peer(arrow, move |_: &mut [u8], _| Truths($arrow));
        }};
    }
    match op {
        Op::Count => {
            race.peer(plain, move |_: &mut [u8], _| Some(count(a)));
            race.peer(arrow, move |_: &mut [u8], _| Some(arrow_a.count_set_bits()));
        }
        Op::And => enter_all!(|a, b| a & b, &arrow_a & &arrow_b),
        Op::Or => enter_all!(|a, b| a | b, &arrow_a | &arrow_b),
        Op::AndNot => enter_all!(|a, b| a & !b, {
            let (x, y) = (arrow_a.values(), arrow_b.values());
            BooleanBuffer::from_bitwise_binary_op(x, a.offset, y, b.offset, a.len, |a, b| a & !b)
        }),
        Op::Not => enter_all!(|a, _| !a, !&arrow_a),
    }

    let [a, b] = [a, b].map(|bits| &bits.bytes[..bits.len / 8]);
    match op {
        Op::Count => enter_reading(race, [a]),
        Op::Not => enter_writing(race, [a]),
        Op::And | Op::Or | Op::AndNot => enter_writing(race, [a, b]),
    }
}

#[cfg(all(feature = "peers", target_feature = "avx2"))]
fn enter_polars<'a>(race: &mut Race<'a>, op: Op, a: Bits<'a>, b: Bits<'a>) {
    use polars_arrow::bitmap::{and_not, utils::count_zeros};

    use super::polars::{Made, bitmap};

    let (peer, x, y) = (harness::worker::Peer::library("Polars"), bitmap(a), bitmap(b));
    match op {
        Op::Count => race
            .peer(peer, move |_: &mut [u8], _| Some(a.len - count_zeros(a.bytes, a.offset, a.len))),
        Op::And => race.peer(peer, move |_: &mut [u8], _| Made(&x & &y)),
        Op::Or => race.peer(peer, move |_: &mut [u8], _| Made(&x | &y)),
        Op::AndNot => race.peer(peer, move |_: &mut [u8], _| Made(and_not(&x, &y))),
        Op::Not => race.peer(peer, move |_: &mut [u8], _| Made(!&x)),
    }
}
