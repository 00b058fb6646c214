//! Seeded patterns and columns, against each row by itself.

use fastrand::Rng;
use opmask::{Cmp, Pattern};

use crate::layouts::each_layout;
use crate::{emulated, naive, sets};

/// Some are not UTF-8.
const LETTERS: [&[u8]; 10] =
    [b"a", b"b", b"\0", "é".as_bytes(), b"c", "🦀".as_bytes(), b"\x80", b"%", b"\xff", b"d"];

/// Rows that share much, so that long patterns match some and nearly match more.
pub fn column(rng: &mut Rng) -> Vec<Option<Vec<u8>>> {
    let (letters, longest) = (rng.usize(2..=LETTERS.len()), [3, 14, 14, 40, 150][rng.usize(..5)]);
    let text = |rng: &mut Rng| {
        Vec::from_iter(
            (0..rng.usize(..=longest)).flat_map(|_| LETTERS[rng.usize(..letters)]).copied(),
        )
    };
    let (stem, nulls) = (text(rng), [0, 0, 10, 95][rng.usize(..4)]);
    let len = if rng.u8(..20) == 0 { rng.usize(1020..1200) } else { rng.usize(..260) };
    let row = |_| {
        let shared = if rng.u8(..4) == 0 { rng.usize(..=stem.len()) } else { 0 };
        let own = if shared > 0 && rng.bool() { vec![] } else { text(rng) };
        (rng.u8(..100) >= nulls).then(|| [&stem[..shared], &own].concat())
    };
    (0..len).map(row).collect()
}

fn any_row(rng: &mut Rng, rows: &[Option<Vec<u8>>]) -> Vec<u8> {
    rng.choice(Vec::from_iter(rows.iter().flatten())).cloned().unwrap_or_default()
}

/// `draw` gives a pattern, and what it means. Some rows must match, and some not.
fn check<F: Fn(&[u8]) -> bool>(draw: impl Fn(&mut Rng, &[Option<Vec<u8>>]) -> (Pattern, F)) {
    let mut seen = [0; 2];
    for seed in 0..if emulated() { 12 } else { 300 } {
        let rng = &mut Rng::with_seed(seed);
        let rows = column(rng);
        let (pattern, holds) = draw(rng, &rows);
        let expected = Vec::from_iter(rows.iter().map(|row| row.as_deref().is_some_and(&holds)));
        expected.iter().for_each(|&matches| seen[usize::from(matches)] += 1);
        each_layout(&rows, |layout, strings| {
            for k in sets() {
                let mut out = [0x55; 150];
                let found = k.matches(&mut out, strings, &pattern);
                let wrong = (0..rows.len()).find(|&i| found.get(i) != expected[i]);
                assert_eq!(wrong, None, "seed {seed}, with {layout} on {k}");
            }
        });
    }
    assert!(seen[0] > 0 && seen[1] > 0);
}

fn like(pattern: Vec<u8>) -> (Pattern, impl Fn(&[u8]) -> bool) {
    (Pattern::like(&pattern).unwrap(), move |row: &[u8]| naive::like(&pattern, row).unwrap())
}

fn escaped(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|&byte| [b'\\', byte]).collect()
}

#[test]
fn a_row_with_wildcards_put_in() {
    check(|rng, rows| {
        let (row, odds) = (any_row(rng, rows), rng.u8(3..20));
        let (mut pattern, mut at) = (vec![], 0);
        while at < row.len() {
            let (token, len) = match rng.u8(..odds) {
                0 => (b"%".to_vec(), rng.usize(..=row.len() / 2)),
                1 => (b"_".to_vec(), 1),
                _ => (escaped(&row[at..=at]), 1),
            };
            pattern.extend(token);
            at += len;
        }
        like(pattern)
    });
}

#[test]
fn prefixes_suffixes_and_substrings() {
    check(|rng, rows| {
        let row = any_row(rng, rows);
        let len = rng.usize(..=row.len()).min([4, 8, 40][rng.usize(..3)]);
        let at = |start: usize| escaped(&row[start..start + len]);
        let [a, b] = [(); 2].map(|()| at(rng.usize(..=row.len() - len)));
        let pieces = match rng.u8(..6) {
            0 => vec![at(0), vec![]],
            1 => vec![vec![], at(row.len() - len)],
            2 => vec![vec![], a, b, vec![]],
            _ => vec![vec![], a, vec![]],
        };
        like(pieces.join(&b'%'))
    });
}

#[test]
fn lists() {
    check(|rng, rows| {
        let len = [0, 1, 1, 3, 5, 20, 100][rng.usize(..7)];
        let list = Vec::from_iter((0..len).map(|_| any_row(rng, rows)));
        (Pattern::one_of(&list), move |row: &[u8]| list.iter().any(|entry| entry == row))
    });
}

#[test]
fn comparisons() {
    check(|rng, rows| {
        let (cmp, holds) = [
            (Cmp::Eq, [false, true, false]),
            (Cmp::Ne, [true, false, true]),
            (Cmp::Lt, [true, false, false]),
            (Cmp::Le, [true, true, false]),
            (Cmp::Gt, [false, false, true]),
            (Cmp::Ge, [false, true, true]),
        ][rng.usize(..6)];
        let bound = any_row(rng, rows);
        (Pattern::compare(cmp, &bound), move |row: &[u8]| {
            holds[(row.cmp(&bound) as i8 + 1) as usize]
        })
    });
}
