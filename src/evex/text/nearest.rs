//! The known mnemonic that is nearest to an unknown one.

use core::fmt::{self, Write};

use super::{Syntax, aliases};
use crate::evex::Mnemonic;

/// Longer than any mnemonic. Letters past it are not compared.
const MAX_LETTERS: usize = 24;

/// A mnemonic as one syntax spells it.
pub(in crate::evex) struct Spelling {
    letters: [u8; MAX_LETTERS],
    len: usize,
}

impl Spelling {
    fn new(pieces: &[&[u8]], syntax: Syntax) -> Spelling {
        let mut spelling = Spelling { letters: [0; MAX_LETTERS], len: 0 };
        for letter in pieces.iter().copied().flatten().take(MAX_LETTERS) {
            spelling.letters[spelling.len] = match syntax {
                Syntax::Go => letter.to_ascii_uppercase(),
                Syntax::Intel => letter.to_ascii_lowercase(),
            };
            spelling.len += 1;
        }
        spelling
    }

    fn letters(&self) -> &[u8] {
        &self.letters[..self.len]
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().iter().try_for_each(|&letter| f.write_char(letter.into()))
    }
}

pub(in crate::evex) fn nearest_mnemonic(unknown: &str, syntax: Syntax) -> Spelling {
    let unknown = Spelling::new(&[unknown.as_bytes()], syntax);
    let mut nearest = ((u8::MAX, 0), Spelling::new(&[], syntax));
    let mut consider = |pieces: &[&[u8]]| {
        let known = Spelling::new(pieces, syntax);
        // Of equally near names, prefer the one that starts the same way for longest.
        let shared = known.letters().iter().zip(unknown.letters()).take_while(|(a, b)| a == b);
        let rank = (edits(unknown.letters(), known.letters()), MAX_LETTERS - shared.count());
        if rank < nearest.0 {
            nearest = (rank, known);
        }
    };
    for mnemonic in Mnemonic::all() {
        let name = mnemonic.name().as_bytes();
        match syntax {
            Syntax::Intel => consider(&[name]),
            Syntax::Go => {
                for same in mnemonic.forms().chunk_by(|a, b| a.go_suffix == b.go_suffix) {
                    consider(&[name, same[0].go_suffix.as_slice()]);
                }
            }
        }
    }
    if syntax == Syntax::Intel {
        aliases::all().for_each(|pieces| consider(&pieces.map(str::as_bytes)));
    }
    nearest.1
}

/// The fewest insertions, deletions, replacements and swaps of neighbours from `a` to `b`.
fn edits(a: &[u8], b: &[u8]) -> u8 {
    let mut cost = [[0; MAX_LETTERS + 1]; MAX_LETTERS + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            cost[i][j] = if i == 0 || j == 0 {
                (i + j) as u8
            } else {
                let swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                let swap = if swapped { cost[i - 2][j - 2] + 1 } else { u8::MAX };
                let replace = cost[i - 1][j - 1] + u8::from(a[i - 1] != b[j - 1]);
                swap.min(replace).min(cost[i - 1][j] + 1).min(cost[i][j - 1] + 1)
            };
        }
    }
    cost[a.len()][b.len()]
}
