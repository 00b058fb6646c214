//! The hash table's routines.

use std::{format, vec::Vec};

use bytemuck::{cast_slice, cast_slice_mut};

use crate::check::{Case, Family, Trial};
use crate::keys::{find, intern, sift};
use crate::reference::keys::{self as reference, BLOCK, Codes, SPILT, Spread};

pub fn add(cases: &mut Vec<Case>) {
    cases.push(Case::new("sift_keys/u64".into(), Family::Array, |t| {
        let (filter, bits) = (&*t.input(1 << t.vary(10, &[0, 1, 5, 7])), &*t.input(t.len));
        t.run_into(t.output(t.len.div_ceil(8)), &|k, out| sift(k, filter, bits, out));
    }));
    for (words, name) in [(1, "u64"), (2, "u128")] {
        cases.push(Case::new(format!("find_keys/{name}"), Family::Array, move |t| {
            let table = Table::new(t, words);
            t.run_into(t.output(table.codes.len()), &|k, ids| {
                for (codes, ids) in table.blocks().zip(ids.chunks_mut(BLOCK)) {
                    find(k, cast_slice(table.buckets), &table.spread, codes, ids);
                }
            });
        }));
        // The output is the ids, the rows that were new, and then the buckets.
        cases.push(Case::new(format!("intern_keys/{name}"), Family::Array, move |t| {
            let table = Table::new(t, words);
            let len = table.codes.len();
            t.run(t.output::<u64>(len + table.buckets.len()), &|k, out| {
                let (lists, buckets) = out.split_at_mut(len);
                let (ids, fresh) = cast_slice_mut(lists).split_at_mut(len);
                buckets.copy_from_slice(table.buckets);
                let (buckets, lists) =
                    (cast_slice_mut(buckets), ids.chunks_mut(BLOCK).zip(fresh.chunks_mut(BLOCK)));
                Some(table.blocks().zip(lists).fold(table.next, |next, (codes, (ids, fresh))| {
                    next + intern(k, buckets, &table.spread, codes, ids, (next, fresh)) as u32
                }))
            });
        }));
    }
}

/// Codes that repeat, and buckets that hold some of them and have room for the rest.
struct Table<'a> {
    codes: Codes<'a>,
    spread: Spread,
    buckets: &'a [u64],
    next: u32,
}

impl<'a> Table<'a> {
    fn new(t: &Trial<'a>, words: usize) -> Self {
        let len = if t.is_timed() { t.len } else { t.len % (2 * BLOCK) };
        // Two codes often share one of their words.
        let [low, high] = [1, 0].map(|bit| {
            let plane = t.input::<u64>(len);
            for row in 1..len {
                plane[row] = plane[if t.rng.below(2 + bit) == 0 { t.rng.below(row) } else { row }];
            }
            &*plane
        });
        let codes = Codes { low, high: (words == 2).then_some(high) };
        let spread =
            Spread { addends: [t.rng.bits(), t.rng.bits()], mixer: t.rng.bits() as u32 | 1 };

        // When it is checked, it may be nearly full, so that runs of buckets spill and wrap round.
        let count = t.vary(2, &[1, 1, 2]) * len / reference::slots(words) + 1;
        let buckets = cast_slice_mut(t.input::<u64>(8 * count));
        buckets.fill(reference::vacant(words));
        let (mut next, mut id) = (0, [0]);
        for row in 0..len / 2 {
            let code = slice(codes, 2 * row, 1);
            next += reference::intern(buckets, &spread, code, &mut id, (next, &mut [0])) as u32;
        }
        // A slot may hold the id that looks like a verdict.
        if let Some(last) = len.checked_sub(1).map(|row| slice(codes, row, 1)) {
            reference::intern(buckets, &spread, last, &mut id, (SPILT, &mut [0]));
        }
        Self { codes, spread, buckets: cast_slice(buckets), next }
    }

    fn blocks(&self) -> impl Iterator<Item = Codes<'a>> {
        let (codes, len) = (self.codes, self.codes.len());
        (0..len).step_by(BLOCK).map(move |start| slice(codes, start, BLOCK.min(len - start)))
    }
}

fn slice(Codes { low, high }: Codes<'_>, start: usize, len: usize) -> Codes<'_> {
    Codes { low: &low[start..][..len], high: high.map(|high| &high[start..][..len]) }
}
