//! LIKE as it is documented, by trying everything. The fuzz target shares it.

/// `None` if the pattern ends within an escape.
pub fn like(pattern: &[u8], text: &[u8]) -> Option<bool> {
    let continues = |at: usize| text.get(at).is_some_and(|byte| (0x80..0xc0).contains(byte));
    // Each place at which the pattern so far can end, in order.
    let (mut ends, mut pattern) = (vec![0], pattern.iter());
    while let Some(token) = pattern.next() {
        ends = match token {
            b'%' => ends.first().map_or(vec![], |&first| (first..=text.len()).collect()),
            b'_' => {
                let starts = ends.into_iter().filter(|&at| at < text.len() && !continues(at));
                starts.filter_map(|at| (at + 1..).find(|&end| !continues(end))).collect()
            }
            _ => {
                let byte = if *token == b'\\' { pattern.next()? } else { token };
                ends.into_iter().filter(|&at| text.get(at) == Some(byte)).map(|at| at + 1).collect()
            }
        };
    }
    Some(ends.contains(&text.len()))
}
