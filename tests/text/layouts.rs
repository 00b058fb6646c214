//! The same rows in each of Arrow's layouts.

use opmask::{Mask, Strings};

pub fn view(text: &[u8], buffer: usize, offset: usize) -> u128 {
    let mut bytes = [0; 16];
    bytes[..4].copy_from_slice(&(text.len() as u32).to_le_bytes());
    if text.len() <= 12 {
        bytes[4..][..text.len()].copy_from_slice(text);
    } else {
        bytes[4..8].copy_from_slice(&text[..4]);
        bytes[8..12].copy_from_slice(&(buffer as u32).to_le_bytes());
        bytes[12..].copy_from_slice(&(offset as u32).to_le_bytes());
    }
    u128::from_ne_bytes(bytes)
}

/// Calls `visit` with the rows in each layout. A null has text if it has offsets, and else a wild view.
pub fn each_layout(rows: &[Option<Vec<u8>>], mut visit: impl FnMut(&str, &Strings<'_>)) {
    let mut bits = vec![0; (rows.len() + 3).div_ceil(8)];
    let (mut text, mut offsets) = (b"ab".to_vec(), vec![2]);
    for (i, row) in rows.iter().enumerate() {
        bits[(i + 3) / 8] |= u8::from(row.is_some()) << ((i + 3) % 8);
        text.extend(row.as_deref().unwrap_or(b"abab"));
        offsets.push(text.len() as i32);
    }
    let (valid, has_nulls) = (Mask::new(&bits, 3, rows.len()), rows.contains(&None));
    let wide = Vec::from_iter(offsets.iter().map(|&offset| i64::from(offset)));
    for (name, strings) in
        [("i32", Strings::offsets(&offsets, &text)), ("i64", Strings::offsets(&wide, &text))]
    {
        let strings = strings.unwrap();
        visit(name, &if has_nulls { strings.only(valid) } else { strings });
    }

    // The first and the last buffer are one slice, and the one between them is another.
    let other = [b"-", &*text].concat();
    let buffers = [&*text, &other, &text];
    let buffer_of = [
        ("views", (|_| 0) as fn(usize) -> usize),
        ("views of buffers in turn", |i| (i / 90 + i / 100).min(2)),
        ("views out of order", |i| i % 3),
    ];
    for (name, buffer_of) in buffer_of {
        let views = Vec::from_iter(rows.iter().enumerate().map(|(i, row)| {
            let (buffer, offset) = (buffer_of(i), offsets[i] as usize);
            row.as_ref()
                .map_or(u128::MAX >> (i % 128), |row| view(row, buffer, offset + buffer % 2))
        }));
        let strings = match has_nulls {
            true => Strings::nullable_views(&views, &buffers, valid),
            false => Strings::views(&views, &buffers),
        };
        visit(name, &strings.unwrap());
    }
}
