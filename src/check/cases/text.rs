//! Patterns on strings.

use std::{format, vec::Vec};

use crate::check::{Case, Family, Trial};
use crate::strings::Views;
use crate::{Cmp, Pattern, Strings};

/// How a case's rows are drawn and laid out.
#[derive(Clone, Copy)]
struct Text {
    has_views: bool,
    longest: usize,
    /// How many different bytes there are, which is a power of two.
    letters: u8,
}

/// Rows are so alike that each part of a view decides some.
const CODES: Text = Text { has_views: true, longest: 15, letters: 2 };
/// Three given letters are in about one row of ten.
const PROSE: Text = Text { has_views: false, longest: 90, letters: 8 };

pub fn add(cases: &mut Vec<Case>) {
    let mut push = |name: &str, text: Text, pattern: fn(&Trial<'_>, Sample<'_>) -> Pattern| {
        let body = move |t: &Trial<'_>| run(t, text, pattern);
        cases.push(Case::new(format!("matches/{name}"), Family::Array, body));
    };
    push("one_of", CODES, |t, row| {
        let longest = [usize::MAX, 4][t.cycle(2)];
        Pattern::one_of((0..t.vary(2, &[1, 2, 5])).map(|_| row(longest)))
    });
    push("prefix", CODES, |t, row| like(b"", row(t.vary(4, &[1, 3, 4, 6]))));
    push("compare", CODES, |t, row| {
        Pattern::compare(t.vary(Cmp::Lt, &[Cmp::Lt, Cmp::Gt]), row(usize::MAX))
    });
    // A mark of three bytes is a match, so nothing checks it again and hides a wrong one.
    for (name, has_views) in [("contains/offsets", false), ("contains/views", true)] {
        push(name, Text { has_views, ..PROSE }, |t, row| like(b"%", row(t.vary(5, &[3, 3, 3, 5]))));
    }
}

/// Gives up to so many bytes from the start of any row.
type Sample<'a> = &'a dyn Fn(usize) -> &'a [u8];

fn like(start: &[u8], bytes: &[u8]) -> Pattern {
    Pattern::like([start, bytes, b"%"].concat()).expect("no letter is a backslash")
}

fn run(
    t: &Trial<'_>,
    Text { has_views, longest, letters }: Text,
    pattern: fn(&Trial<'_>, Sample<'_>) -> Pattern,
) {
    let (offsets, mut end) = (t.input::<i32>(t.len + 1), 0);
    for offset in offsets.iter_mut() {
        end += t.rng.below(longest + 1);
        *offset = end as i32;
    }
    let text = t.input::<u8>(end);
    t.rng.fill(text);
    // Half the letters have the top bit, to show a signed comparison.
    text.iter_mut().for_each(|byte| *byte = (*byte % letters).rotate_right(1) | 0x60);
    let (text, offsets) = (&*text, &*offsets);
    let row = |i: usize| &text[offsets[i] as usize..offsets[i + 1] as usize];

    let buffers = [text];
    let mut strings = if has_views {
        let views: &mut [u128] = bytemuck::cast_slice_mut(t.input::<i128>(t.len));
        for (i, view) in bytemuck::cast_slice_mut::<_, [u8; 16]>(views).iter_mut().enumerate() {
            let row = row(i);
            *view = (row.len() as u128).to_le_bytes();
            if row.len() <= Views::INLINE {
                view[4..][..row.len()].copy_from_slice(row);
            } else {
                view[4..8].copy_from_slice(&row[..4]);
                view[12..].copy_from_slice(&offsets[i].to_le_bytes());
            }
        }
        if t.cycle(4) == 3 {
            views.reverse();
        }
        Strings::views(views, &buffers)
    } else {
        Strings::offsets(offsets, text)
    }
    .expect("the rows are in the text");
    if t.detour() {
        strings = strings.only(t.mask());
    }
    let pattern = pattern(t, &|most| {
        let row = if t.len == 0 { &[] } else { row(t.rng.below(t.len)) };
        &row[..most.min(row.len())]
    });
    t.run_into(t.output::<u8>(t.len.div_ceil(8)), &|k, out| _ = k.matches(out, &strings, &pattern));
}
