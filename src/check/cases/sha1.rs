//! SHA-1, of one message and of batches.

use core::cell::RefCell;
use std::vec::Vec;

use crate::Sha1;
use crate::check::{Case, Family, Trial};

/// Enough to fill the widest kernel twice, and leave some over.
const MOST_MESSAGES: usize = 40;
const TIMED_MESSAGES: usize = 16;

pub fn add(cases: &mut Vec<Case>) {
    let mut add = |name: &str, body: fn(&Trial<'_>)| {
        cases.push(Case::new(name.into(), Family::Sha1, body));
    };
    add("sha1", one_shot);
    add("sha1 streaming", streaming);
    add("sha1_many", many);
    add("sha1_many_parts", many_parts);
    add("sha1_chunks", chunks);
    add("sha1_update_many", update_many);
}

fn one_shot(trial: &Trial<'_>) {
    let message: &[u8] = trial.input(trial.len);
    trial.run_into(trial.output(1), &|k, digest| digest[0] = k.sha1(message));
}

fn streaming(trial: &Trial<'_>) {
    let message: &[u8] = trial.input(trial.len);
    let part_len = trial.vary(1000, &[1 + trial.rng.below(70), 1 + trial.rng.below(trial.len + 1)]);
    trial.run_into(trial.output(1), &|k, digest| {
        let mut stream = Sha1::with_kernels(k);
        message.chunks(part_len).for_each(|part| stream.update(part));
        digest[0] = stream.finalize();
    });
}

fn many(trial: &Trial<'_>) {
    let messages = messages(trial);
    trial.run_into(trial.output(messages.len()), &|k, digests| k.sha1_many(digests, &messages));
}

fn many_parts(trial: &Trial<'_>) {
    let cut = |message: &'_ [u8]| trial.vary(9, &[trial.rng.below(message.len() + 1)]);
    let messages = Vec::from_iter(messages(trial).into_iter().map(|message| {
        let (header, body) = message.split_at(cut(message));
        [header, body]
    }));
    let digests = trial.output(messages.len());
    trial.run_into(digests, &|k, digests| k.sha1_many_parts(digests, &messages));
}

fn chunks(trial: &Trial<'_>) {
    let data: &[u8] = trial.input(trial.len);
    let count = trial.vary(TIMED_MESSAGES, &[1 + trial.rng.below(MOST_MESSAGES)]);
    let chunk_len = data.len().div_ceil(count).max(1);
    let digests = trial.output(data.len().div_ceil(chunk_len));
    trial.run_into(digests, &|k, digests| k.sha1_chunks(digests, data, chunk_len));
}

fn update_many(trial: &Trial<'_>) {
    let parts = messages(trial);
    let begin = |part: &&[u8]| {
        let mut stream = Sha1::new();
        stream.update(&part[..trial.vary(0, &[0, trial.rng.below(part.len().min(63) + 1)])]);
        stream
    };
    let begun: Vec<Sha1> = parts.iter().map(begin).collect();
    // Reused by each call, which must not allocate.
    let streams = RefCell::new(begun.clone());
    trial.run_into(trial.output(parts.len()), &|k, digests| {
        let streams = &mut **streams.borrow_mut();
        streams.clone_from_slice(&begun);
        k.sha1_update_many(streams, &parts);
        for (digest, stream) in digests.iter_mut().zip(streams) {
            *digest = stream.clone().finalize();
        }
    });
}

/// Equal chunks for timing. For checking, a ragged batch in which each message shares an end with
/// the buffer, so that every lane gets to touch a no-access page.
fn messages<'a>(trial: &Trial<'a>) -> Vec<&'a [u8]> {
    let data: &[u8] = trial.input(trial.len);
    if trial.is_timed() {
        return data.chunks(data.len() / TIMED_MESSAGES).collect();
    }
    let rng = &trial.rng;
    let message = |_| {
        // A few long ones outlast the rest, and move to a narrower kernel.
        let longest = if rng.below(8) == 0 { data.len() } else { data.len().min(256) };
        let len = rng.below(longest + 1);
        let len = rng.pick(&[len, len, len / 64 * 64]);
        rng.pick(&[&data[..len], &data[data.len() - len..]])
    };
    (0..rng.below(MOST_MESSAGES + 1)).map(message).collect()
}
