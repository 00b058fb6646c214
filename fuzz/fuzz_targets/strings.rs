//! No views, offsets or pattern panic, and whatever is accepted matches as each row does by itself.

#![no_main]

#[path = "../../tests/text/naive.rs"]
mod naive;

use opmask::{Cmp, Kernels, Mask, Pattern, Strings};

/// A row's length and its step from the end of the row before; then bits to flip in its view.
type Row = (u8, i8, Option<(u8, u8)>);

libfuzzer_sys::fuzz_target!(|input: (&[u8], &[u8], Vec<Row>, u8)| {
    let (pattern, seed, rows, nulls) = input;
    // Both repeat, so that a short input fills whole tiles.
    let text = Vec::from_iter(seed.iter().cycle().take(6000).copied());
    let (mut views, mut offsets) = (vec![], vec![0]);
    for &(len, step, damage) in rows.iter().cycle().take(150) {
        let (len, start) = (usize::from(len % 80), offsets[views.len()] + i32::from(step / 64));
        let row = text.get(start as usize..).and_then(|rest| rest.get(..len)).unwrap_or_default();
        let mut view = [&(row.len() as u32).to_le_bytes(), row, &[0; 12]].concat();
        if row.len() > 12 {
            view[8..16].copy_from_slice(&(i64::from(start) << 32).to_le_bytes());
        }
        let flipped = damage.map_or(0, |(bits, shift)| u128::from(bits) << (shift % 128));
        views.push(u128::from_ne_bytes(view[..16].try_into().unwrap()) ^ flipped);
        offsets.push(start + row.len() as i32);
    }
    let (buffers, valid) = ([&*text, seed], [!nulls; 19]);
    let valid = Mask::new(&valid, 0, views.len());

    let columns =
        [Strings::nullable_views(&views, &buffers, valid), Strings::offsets(&offsets, &text)];
    for strings in columns.iter().flatten() {
        let like = Pattern::like(pattern);
        assert_eq!(like.is_ok(), naive::like(pattern, b"").is_some());
        if let Ok(like) = like {
            check(strings, &like, |row| naive::like(pattern, row).unwrap());
        }
        let list = || pattern.split(|&byte| byte == b',');
        check(strings, &Pattern::one_of(list()), |row| list().any(|entry| entry == row));
        check(strings, &Pattern::compare(Cmp::Lt, pattern), |row| row < pattern);
        check(strings, &Pattern::compare(Cmp::Gt, pattern), |row| row > pattern);
    }
});

fn check(strings: &Strings<'_>, pattern: &Pattern, holds: impl Fn(&[u8]) -> bool) {
    let expected =
        Vec::from_iter((0..strings.len()).map(|row| strings.get(row).is_some_and(&holds)));
    for k in Kernels::available() {
        let mut out = [0; 19];
        let found = k.matches(&mut out, strings, pattern);
        assert!(expected.iter().enumerate().all(|(row, &bit)| found.get(row) == bit), "on {k}");
    }
}
