//! What `Strings` takes, refuses and gives back.

use opmask::{Error, ErrorKind, Mask, Strings};

use crate::layouts::view;

const LONG: &[u8] = b"thirteen long";

#[track_caller]
fn assert_refused(strings: Result<Strings<'_>, Error>, row: usize, message: &str) {
    let error = strings.unwrap_err();
    assert_eq!((error.kind(), error.position()), (ErrorKind::Strings, Some(row)));
    assert_eq!(error.to_string(), message);
}

#[test]
fn bad_offsets_name_their_first_row() {
    let of = |offsets: &'static [i32]| Strings::offsets(offsets, b"abcd");
    assert_refused(of(&[-1, 2]), 0, "row 0 starts at a negative offset, -1");
    assert_refused(of(&[0, 3, 2, 9]), 1, "the offsets of row 1 fall from 3 to 2");
    assert_refused(of(&[0, 1, 4, 5, 4]), 2, "row 2 reaches offset 5 of a text of 4 bytes");
    assert_refused(of(&[5]), 0, "row 0 reaches offset 5 of a text of 4 bytes");
    let far = Strings::offsets(&[0i64, 1 << 32], b"abcd");
    assert_refused(far, 0, "row 0 reaches offset 4294967296 of a text of 4 bytes");
    assert!(of(&[]).unwrap().is_empty() && of(&[4]).unwrap().is_empty());
}

#[test]
fn bad_views_name_their_row_unless_it_is_null() {
    let padded = view(b"ab", 0, 0) | u128::from_le(1 << 127);
    for (bad, message) in [
        (view(LONG, 1, 0), "names buffer 1, but there are 1"),
        (view(LONG, 0, 1), "reaches offset 14 of a buffer of 13 bytes"),
        (view(LONG, 0, u32::MAX as usize), "reaches offset 4294967308 of a buffer of 13 bytes"),
        (view(b"thiRteen long", 0, 0), "has a prefix that its text lacks"),
        (padded, "is not padded with zeros"),
    ] {
        let views = [view(LONG, 0, 0), bad, view(&LONG[..12], 0, 0)];
        assert_refused(Strings::views(&views, &[LONG]), 1, &format!("the view of row 1 {message}"));
        let strings = Strings::nullable_views(&views, &[LONG], Mask::new(&[0b101], 0, 3)).unwrap();
        let strings = strings.only(Mask::new(&[0b111], 0, 3));
        assert_eq!([0, 1, 2].map(|row| strings.get(row)), [Some(LONG), None, Some(&LONG[..12])]);
    }
}

#[test]
fn each_mask_narrows() {
    let mut strings = Strings::offsets(&[1i64, 2, 3, 4, 5], b"-abcd").unwrap();
    for bits in [&[0b11100], &[0b11010], &[0b01110]] {
        strings = strings.only(Mask::new(bits, 1, 4));
    }
    assert_eq!(format!("{strings:?}"), r#"[None, None, Some("c"), None]"#);
}

#[test]
#[should_panic = "the length of the mask (2) does not match the length of the strings (1)"]
fn a_mask_must_fit() {
    _ = Strings::offsets(&[0, 0], b"").unwrap().only(Mask::new(&[0], 0, 2));
}
