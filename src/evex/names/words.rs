//! Comparing words in either letter case.

// Inlined, this is unrolled over every table of keywords, which is slow to compile.
#[inline(never)]
pub fn is_same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}

/// What `word` stands for in `table`, in either letter case.
pub fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(name, _)| is_same(name, word)).map(|&(_, meaning)| meaning)
}

/// [`str::strip_prefix`], in either letter case.
pub fn after<'a>(prefix: &str, word: &'a str) -> Option<&'a str> {
    let (start, rest) = word.split_at_checked(prefix.len())?;
    is_same(start, prefix).then_some(rest)
}
