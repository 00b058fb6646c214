//! The inputs at which matchers tend to go wrong.

use opmask::{Cmp, ErrorKind, Kernels, Pattern, Strings};

use crate::layouts::each_layout;
use crate::{emulated, sets};

/// On the rows alone, and repeated into whole tiles and a last one.
#[track_caller]
fn assert_matches(pattern: &Pattern, rows: &[(&str, bool)]) {
    for len in [rows.len(), 150] {
        let rows = || rows.iter().cycle().take(len);
        let texts = Vec::from_iter(rows().map(|(text, _)| Some(text.as_bytes().to_vec())));
        each_layout(&texts, |layout, strings| {
            for k in sets() {
                let mut out = [0; 19];
                let found = k.matches(&mut out, strings, pattern);
                for (i, (text, expected)) in rows().enumerate() {
                    assert_eq!(found.get(i), *expected, "row {i}, {text:?}, with {layout} on {k}");
                }
            }
        });
    }
}

fn like(pattern: &str) -> Pattern {
    Pattern::like(pattern).unwrap()
}

#[test]
fn a_backslash_escapes() {
    assert_matches(&like(r"%5\%"), &[("x5%", true), (r"x5\y", false), ("x5", false)]);
    assert_matches(&like(r"\a\_\\"), &[(r"a_\", true), (r"ab\", false)]);
    let error = Pattern::like(r"ab\\\").unwrap_err();
    assert_eq!((error.kind(), error.position()), (ErrorKind::Pattern, Some(4)));
    assert_eq!(error.to_string(), r"the `\` at byte 4 of the pattern has nothing to escape");
}

#[test]
fn an_underscore_is_a_character() {
    let rows = [("ß", true), ("€", true), ("🦀", true), ("ab", false), ("", false)];
    assert_matches(&like("_"), &rows);
    for two in ["__", "%__", "__%", "%__%", "_%_", "%_%_%"] {
        assert_matches(&like(two), &[("🦀", false), ("ß€", true), ("a", false)]);
    }
}

#[test]
fn a_newline_is_like_any_character() {
    assert_matches(&like("p_q"), &[("p\nq", true)]);
    assert_matches(&like("p%q"), &[("p\nq", true), ("p\nq\n", false)]);
    assert_matches(&like("p"), &[("p\n", false), ("p", true)]);
}

#[test]
fn a_match_lies_within_one_row() {
    assert_matches(&like("%bc%"), &[("ab", false), ("cd", false)]);
    let rows = [("thirteen long aa", false), ("aaa overlaps the first", true), ("", false)];
    let filler = [("a row without it", false); 9];
    assert_matches(&like("%aaa%"), &[&rows[..], &filler].concat());
}

#[test]
fn pieces_do_not_overlap() {
    assert_matches(&like("aba%aba"), &[("ababa", false), ("abaaba", true)]);
    assert_matches(&like("%aba%aba%"), &[("ababa", false), ("abaaba", true)]);
    assert_matches(
        &like("%long one%short%"),
        &[("short, long one", false), ("long oneshort", true)],
    );
}

/// Backtracking, or a search that compares the needle at each place, would never finish.
#[test]
fn a_megabyte_of_near_misses_is_refused() {
    let text = vec![b'a'; if emulated() { 1 << 14 } else { 1 << 20 }];
    let offsets = [0, text.len() as i32];
    let strings = Strings::offsets(&offsets, &text).unwrap();
    let long = format!("%{0}b{0}%", "a".repeat(text.len() / 16));
    for pattern in ["%a%a%a%a%a%a%b", "%a%a%a%a%a%a%b%", "%aa%aa%aa%_%_%b%", &long].map(like) {
        sets().for_each(|k| assert_eq!(k.matches(&mut [1], &strings, &pattern).bytes(), [0]));
    }
}

#[test]
fn padding_and_prefixes_keep_the_order_of_bytes() {
    let sorted = ["", "\0", "ab", "ab\0", "abcdefghijkl", "abcdefghijklm", "ba", "é"];
    for bound in sorted {
        let rows = |holds: fn(&str, &str) -> bool| sorted.map(|row| (row, holds(row, bound)));
        assert_matches(&Pattern::compare(Cmp::Lt, bound), &rows(|row, bound| row < bound));
        assert_matches(&Pattern::compare(Cmp::Gt, bound), &rows(|row, bound| row > bound));
        assert_matches(&Pattern::one_of([bound]), &rows(|row, bound| row == bound));
        assert_matches(&like(&format!("{bound}%")), &rows(|row, bound| row.starts_with(bound)));
    }
}

#[test]
fn spare_bits_are_cleared_and_later_bytes_kept() {
    let (strings, mut out) = (Strings::offsets(&[0; 10], b"").unwrap(), [0xaa; 3]);
    Kernels::detect().matches(&mut out, &strings, &Pattern::compare(Cmp::Ne, "a"));
    assert_eq!(out, [0xff, 0x01, 0xaa]);
}

#[test]
#[should_panic = "the output has room for 1 bytes, but the result has 2"]
fn the_output_must_have_room() {
    Kernels::detect().matches(&mut [0], &Strings::offsets(&[0; 10], b"").unwrap(), &like("%"));
}
