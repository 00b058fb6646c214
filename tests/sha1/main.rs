//! SHA-1 on every set, against published vectors and the `sha1` crate.

#[cfg(target_os = "linux")]
mod examples;
#[cfg(feature = "digest")]
mod rust_crypto;

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use opmask::{Kernels, Sha1};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

type Digest = [u8; 20];

/// An emulator is some hundred times slower, and has no `sha1sum`.
fn is_emulated() -> bool {
    std::env::var_os("OPMASK_EMULATED").is_some()
}

fn oracle(message: &[u8]) -> Digest {
    <sha1::Sha1 as sha1::Digest>::digest(message).into()
}

/// The period is prime, so that no two nearby blocks or lanes are alike.
fn pattern(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

fn many(k: Kernels, messages: &[impl AsRef<[u8]>]) -> Vec<Digest> {
    let mut digests = vec![[0; 20]; messages.len()];
    k.sha1_many(&mut digests, messages);
    digests
}

fn many_parts<'a>(k: Kernels, messages: &[impl AsRef<[&'a [u8]]>]) -> Vec<Digest> {
    let mut digests = vec![[0; 20]; messages.len()];
    k.sha1_many_parts(&mut digests, messages);
    digests
}

#[track_caller]
fn assert_batch_is_right(messages: &[&[u8]]) {
    let expected: Vec<Digest> = messages.iter().map(|message| oracle(message)).collect();
    let lens: Vec<usize> = messages.iter().map(|message| message.len()).collect();
    let halves = Vec::from_iter(messages.iter().map(|m| <[_; 2]>::from(m.split_at(m.len() / 2))));
    for k in Kernels::available() {
        assert_eq!(many(k, messages), expected, "{k}, lengths {lens:?}");
        assert_eq!(many_parts(k, &halves), expected, "{k}, in halves, lengths {lens:?}");
    }
}

/// Hashes `message` alone, as a stream, and in batches that reach each kernel.
#[track_caller]
fn assert_known(message: &[u8], expected: &str) {
    for k in Kernels::available() {
        let mut stream = Sha1::with_kernels(k);
        message.chunks(37).for_each(|part| stream.update(part));
        let mut digests = vec![k.sha1(message), stream.finalize()];
        for count in if message.len() < 1000 { &[2, 4, 16][..] } else { &[] } {
            digests.extend(many(k, &vec![message; *count]));
        }
        digests.iter().for_each(|digest| assert_eq!(hex::encode(digest), expected, "{k}"));
    }
}

fn panic_message(action: impl FnOnce()) -> String {
    let payload = catch_unwind(AssertUnwindSafe(action)).expect_err("it should panic");
    let literal = payload.downcast_ref::<&str>().map(|text| text.to_string());
    literal.or(payload.downcast_ref::<String>().cloned()).expect("a panic has a message")
}

#[test]
fn published_vectors() {
    assert_known(b"", "da39a3ee5e6b4b0d3255bfef95601890afd80709");
    assert_known(b"abc", "a9993e364706816aba3e25717850c26c9cd0d89d");
    assert_known(
        b"abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
        "84983e441c3bd26ebaae4aa1f95129e5e54670f1",
    );
    assert_known(
        b"abcdefghbcdefghicdefghijdefghijkefghijklfghijklmghijklmn\
          hijklmnoijklmnopjklmnopqklmnopqrlmnopqrsmnopqrstnopqrstu",
        "a49b2446a02c645bf419f995b67091253a04a259",
    );
    assert_known(&b"01234567".repeat(80), "dea356a2cddd90c7a7ecedc5ebb563934f460452");
    if !is_emulated() {
        assert_known(&vec![b'a'; 1_000_000], "34aa973cd4c4daa4f61eeb2bdbad27316534016f");
    }
}

#[test]
fn padding_spills_into_a_second_block_at_56_bytes() {
    assert_known(&[b'a'; 55], "c1c8bbdc22796e28c0e15163d20899b65621d65a");
    assert_known(&[b'a'; 56], "c2db330f6083854c99d4b5bfb6e8f29f201be699");
}

#[cfg(feature = "cli")]
#[test]
fn look_ahead_stops_at_a_no_access_page() {
    use opmask::check::{Case, Checker, Family};

    let case = Case::new("256 a".into(), Family::Sha1, |trial| {
        let message = trial.input::<u8>(256);
        message.fill(b'a');
        let message = &*message;
        trial.run_into(trial.output(17), &|k, digests| {
            digests[0] = k.sha1(message);
            for count in [2, 3, 16] {
                k.sha1_many(&mut digests[1..=count], &vec![message; count]);
            }
            for digest in digests {
                assert_eq!(hex::encode(digest), "9c78512ad150c8b5d8918395ad0e5169397d2b62");
            }
        });
    });
    // A third of these trials end the message at the page.
    Checker::default().quick(&case, 0).unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn bit_count_passes_32_bits() {
    if is_emulated() {
        return;
    }
    // Every set shares the code that counts, so one is enough.
    let (k, zeros) = (Kernels::detect(), vec![0; 1 << 29]);
    let mut stream = Sha1::new();
    zeros.chunks(1 << 20).for_each(|part| stream.update(part));
    for digest in [stream.finalize(), k.sha1(&zeros), many(k, &[&zeros[..], &zeros[..512]])[0]] {
        assert_eq!(hex::encode(digest), "5b088492c9f4778f409b7ae61477dec124c99033");
    }
}

#[cfg(target_pointer_width = "64")]
#[test]
#[ignore = "hashes over 4 GiB with each routine, which takes minutes"]
fn byte_count_passes_32_bits() {
    let mut message = vec![0; (1 << 32) + 777];
    // An offset that wrapped would read zeros here instead.
    message[1 << 32..].copy_from_slice(&pattern(777));
    let expected = oracle(&message);

    for k in Kernels::available() {
        let mut stream = Sha1::with_kernels(k);
        stream.update(&message[..1]);
        stream.update(&message[1..]);
        assert_eq!(stream.finalize(), expected, "{k}");
        let counts: &[usize] = match &*k.to_string() {
            "portable+sha" => &[2, 3],
            "avx2" | "avx512" => &[4],
            _ => &[1],
        };
        for &count in counts {
            assert_eq!(many(k, &vec![&message; count]), vec![expected; count], "{k}");
        }
    }
}

#[test]
fn every_length_alone_and_in_lanes() {
    let data = pattern(700);
    let longest = if is_emulated() { 200 } else { 600 };
    let messages: Vec<&[u8]> = (0..=longest).map(|len| &data[len % 67..][..len]).collect();
    for k in Kernels::available() {
        messages.iter().for_each(|m| assert_eq!(k.sha1(m), oracle(m), "{k}, length {}", m.len()));
    }
    assert_batch_is_right(&messages);
}

#[test]
fn lanes_keep_their_order() {
    let data = pattern(100);
    let messages: Vec<&[u8]> = (0..17).map(|i| &data[i..][..[0, 55, 56, 64][i % 4]]).collect();
    assert_batch_is_right(&messages);
}

#[test]
fn a_long_message_may_stand_anywhere_among_short_ones() {
    let data = pattern(1100);
    for count in [1, 2, 3, 4, 8, 18] {
        for long in 0..count {
            let len = |i| if i == long { 1000 } else { 70 };
            assert_batch_is_right(&Vec::from_iter((0..count).map(|i| &data[i..][..len(i)])));
        }
    }
}

#[test]
fn jobs_pass_down_through_every_kernel() {
    let data = pattern(1400);
    let mut stairs: Vec<&[u8]> = (0..20).map(|i| &data[i..][..i * 67]).collect();
    assert_batch_is_right(&stairs);
    stairs.reverse();
    assert_batch_is_right(&stairs);
}

#[test]
fn long_jobs_take_turns_in_the_lanes() {
    let data = pattern(4000);
    for count in [4, 5, 9, 11] {
        assert_batch_is_right(&Vec::from_iter((0..count).map(|i| &data[i..][..3000 + 9 * i])));
    }
}

#[test]
fn short_messages_of_one_length_in_any_number() {
    let data = pattern(600);
    for (count, len) in (1..=34).zip([0, 55, 56, 64, 119, 120, 300, 503, 504].into_iter().cycle()) {
        assert_batch_is_right(&Vec::from_iter((0..count).map(|i| &data[i..][..len])));
    }
}

#[test]
fn a_header_and_a_body_make_a_git_blob() {
    let blobs: [[&[u8]; 2]; 2] = [[b"blob 0\0", b""], [b"blob 3\0", b"abc"]];
    let ids =
        ["e69de29bb2d1d6434b8b29ae775ad8c2e48c5391", "f2ba8f84ab5c1bce84a7b441cb1959cfc7093b7f"];
    for k in Kernels::available() {
        assert_eq!(Vec::from_iter(many_parts(k, &blobs).iter().map(hex::encode)), ids, "{k}");
    }
}

/// Claims to have no more than a certain number of items, and must not be asked after its end.
struct Misleading<I> {
    items: I,
    most: Option<usize>,
    has_ended: bool,
}

impl<I: Iterator> Iterator for Misleading<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        assert!(!self.has_ended, "it was asked again after its end");
        let item = self.items.next();
        self.has_ended = item.is_none();
        item
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.most)
    }
}

#[test]
fn every_pair_is_taken_whatever_the_iterator_claims() {
    let data = pattern(500);
    let hints = [None, Some(0), Some(2), Some(4), Some(16), Some(99)];
    for (k, most) in Kernels::available().flat_map(|k| hints.map(|most| (k, most))) {
        for count in [0, 1, 5, 19] {
            let parts = Vec::from_iter((0..count).map(|i| &data[i..450]));
            let mut streams = vec![Sha1::new(); count];
            let items = streams.iter_mut().zip(&parts);
            k.sha1_update_each(Misleading { items, most, has_ended: false });
            let digests = streams.into_iter().map(Sha1::finalize);
            assert!(digests.eq(parts.into_iter().map(oracle)), "{k}: {count} of {most:?}");
        }
    }
}

#[test]
fn nothing_in_gives_nothing_out() {
    for k in Kernels::available() {
        assert!(many(k, &[""; 0]).is_empty());
        k.sha1_many_parts(&mut [], &[[]; 0]);
        k.sha1_chunks(&mut [], [], 1);
        k.sha1_update_many(&mut [], &[""; 0]);
    }
}

#[test]
fn a_chunk_may_be_larger_than_the_data() {
    let mut digests = [[0; 20]];
    Kernels::detect().sha1_chunks(&mut digests, "abc", usize::MAX);
    assert_eq!(digests, [oracle(b"abc")]);
}

#[test]
fn misuse_panics_with_the_cause_and_writes_nothing() {
    for k in Kernels::available() {
        let (mut digests, mut streams) = ([[7; 20]; 2], [Sha1::new(), Sha1::new()]);
        let messages = [
            panic_message(|| k.sha1_many(&mut digests, &["a"; 3])),
            panic_message(|| k.sha1_many_parts(&mut digests, &[[]; 3])),
            panic_message(|| k.sha1_chunks(&mut digests, "abcde", 1)),
            panic_message(|| k.sha1_chunks(&mut digests, "", 1)),
            panic_message(|| k.sha1_chunks(&mut digests, "ab", 0)),
            panic_message(|| k.sha1_update_many(&mut streams, &["a"; 3])),
        ];
        let expected = [
            "sha1_many: 2 digests for 3 messages",
            "sha1_many_parts: 2 digests for 3 messages",
            "sha1_chunks: 2 digests for 5 chunks",
            "sha1_chunks: 2 digests for 0 chunks",
            "sha1_chunks: the chunk size is zero",
            "sha1_update_many: 2 streams for 3 parts",
        ];
        assert_eq!(messages, expected);
        assert_eq!(digests, [[7; 20]; 2]);
        assert_eq!(streams.map(Sha1::finalize), [oracle(b""); 2]);
    }
}

/// Gives its contents the first time it is asked, and nothing after that.
struct Fickle<T> {
    contents: Vec<T>,
    asked: Cell<bool>,
}

impl<T> Fickle<T> {
    fn new(contents: Vec<T>) -> Self {
        Self { contents, asked: Cell::new(false) }
    }
}

impl<T> AsRef<[T]> for Fickle<T> {
    fn as_ref(&self) -> &[T] {
        if self.asked.replace(true) { &[] } else { &self.contents }
    }
}

impl<T> AsMut<[T]> for Fickle<T> {
    fn as_mut(&mut self) -> &mut [T] {
        if self.asked.replace(true) { &mut [] } else { &mut self.contents }
    }
}

#[test]
fn every_argument_is_read_once() {
    let message = pattern(300);
    let (expected, fickle) = (oracle(&message), || Fickle::new(message.clone()));
    for k in Kernels::available() {
        let mut stream = Sha1::with_kernels(k);
        stream.update(fickle());
        assert_eq!([k.sha1(fickle()), stream.finalize()], [expected; 2], "{k}");

        for count in [1, 2, 3, 19] {
            let batch = || Vec::from_iter((0..count).map(|_| fickle()));
            let mut digests = [(); 3].map(|()| Fickle::new(vec![[0; 20]; count]));
            let mut streams = Fickle::new(vec![Sha1::new(); count]);
            k.sha1_many(&mut digests[0], &batch());
            k.sha1_chunks(&mut digests[1], Fickle::new(message.repeat(count)), message.len());
            let in_parts = Vec::from_iter((0..count).map(|_| Fickle::new(vec![&message[..]])));
            k.sha1_many_parts(&mut digests[2], &in_parts);
            k.sha1_update_many(&mut streams, &batch());

            let finalized = streams.contents.into_iter().map(Sha1::finalize);
            let all = digests.into_iter().flat_map(|digests| digests.contents).chain(finalized);
            assert_eq!(Vec::from_iter(all), vec![expected; 4 * count], "{k}");
        }
    }
}

#[test]
fn debug_output_hides_the_message() {
    let mut stream = Sha1::default();
    let empty = format!("{stream:?}");
    stream.update("secret");
    assert_eq!(format!("{stream:?}"), empty);
}

#[cfg(feature = "std")]
#[test]
fn a_stream_is_a_writer() {
    let (message, mut stream) = (pattern(10_000), Sha1::new());
    assert_eq!(std::io::copy(&mut &message[..], &mut stream).unwrap(), 10_000);
    assert_eq!(stream.finalize(), oracle(&message));
}

/// Short, at the edges of padding, and long.
fn any_len() -> impl Strategy<Value = usize> {
    let edge = (0..4usize, prop::sample::select(&[0, 1, 55, 56, 63][..]));
    prop_oneof![
        3 => 0..130usize,
        3 => edge.prop_map(|(blocks, rest)| blocks * 64 + rest),
        1 => 0..1500usize,
    ]
}

/// Hands out successive slices of the pattern, of up to 1,500 bytes.
fn slicer<'a>(data: &'a [u8]) -> impl FnMut(&usize) -> &'a [u8] {
    let mut start = 0;
    move |&len| {
        start = (start + 17) % 251;
        &data[start..][..len]
    }
}

proptest! {
    #![proptest_config(Config {
        cases: if is_emulated() { 12 } else { 400 },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn splits_make_no_difference(lens in vec(any_len(), 0..12)) {
        let data = pattern(2000);
        let parts: Vec<&[u8]> = lens.iter().map(slicer(&data)).collect();
        for k in Kernels::available() {
            let mut stream = Sha1::with_kernels(k);
            parts.iter().for_each(|part| stream.update(part));
            prop_assert_eq!(stream.finalize(), oracle(&parts.concat()), "{}", k);
        }
    }

    #[test]
    fn ragged_batches(lens in vec(any_len(), 0..=40)) {
        let data = pattern(2000);
        assert_batch_is_right(&Vec::from_iter(lens.iter().map(slicer(&data))));
    }

    #[test]
    fn messages_in_any_parts(lens in vec(vec(any_len(), 0..6), 0..=24)) {
        let data = pattern(2000);
        let mut slice = slicer(&data);
        let messages = Vec::from_iter(lens.iter().map(|lens| Vec::from_iter(lens.iter().map(&mut slice))));
        let expected: Vec<Digest> = messages.iter().map(|parts| oracle(&parts.concat())).collect();
        for k in Kernels::available() {
            prop_assert_eq!(&many_parts(k, &messages), &expected, "{}", k);
        }
    }

    #[test]
    fn chunks_of_any_length(chunk_len in any_len(), count in 0..=40usize, short in any_len()) {
        let chunk_len = chunk_len.max(1);
        let data = pattern((chunk_len * count).saturating_sub(short));
        let expected: Vec<Digest> = data.chunks(chunk_len).map(oracle).collect();
        for k in Kernels::available() {
            let mut digests = vec![[0; 20]; expected.len()];
            k.sha1_chunks(&mut digests, &data, chunk_len);
            prop_assert_eq!(&digests, &expected, "{}", k);
        }
    }

    #[test]
    fn streams_of_any_set_advance_together(lens in vec([any_len(), any_len(), any_len()], 0..=40)) {
        let data = pattern(2000);
        let mut slice = slicer(&data);
        let parts = Vec::from_iter(lens.iter().map(|lens| lens.each_ref().map(&mut slice)));
        let expected: Vec<Digest> = parts.iter().map(|parts| oracle(&parts.concat())).collect();
        for k in Kernels::available() {
            let sets = Kernels::available().cycle().take(parts.len());
            let mut streams: Vec<Sha1> = sets.map(Sha1::with_kernels).collect();
            for turn in 0..3 {
                k.sha1_update_many(&mut streams, &Vec::from_iter(parts.iter().map(|p| p[turn])));
            }
            let digests: Vec<Digest> = streams.into_iter().map(Sha1::finalize).collect();
            prop_assert_eq!(&digests, &expected, "{}", k);
        }
    }
}
