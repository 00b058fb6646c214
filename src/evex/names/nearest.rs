//! The known mnemonic that is nearest to an unknown one.

use core::fmt::{self, Write};

use super::aliases;
use crate::evex::{Mnemonic, Syntax};

/// Longer than any mnemonic. Letters past it are not compared.
const MAX_LETTERS: usize = 24;

/// A mnemonic as one syntax spells it.
pub struct Spelling {
    letters: [u8; MAX_LETTERS],
    len: usize,
}

impl Spelling {
    fn new(pieces: &[&[u8]], syntax: Syntax) -> Spelling {
        let mut spelling = Spelling { letters: [0; MAX_LETTERS], len: 0 };
        for piece in pieces {
            let len = piece.len().min(MAX_LETTERS - spelling.len);
            spelling.letters[spelling.len..][..len].copy_from_slice(&piece[..len]);
            spelling.len += len;
        }
        match syntax {
            Syntax::Go => spelling.letters.make_ascii_uppercase(),
            _ => spelling.letters.make_ascii_lowercase(),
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

/// Also returns how many edits away it is.
pub fn nearest_mnemonic(unknown: &str, syntax: Syntax) -> (Spelling, usize) {
    let unknown = Spelling::new(&[unknown.as_bytes()], syntax);
    let pattern = Pattern::new(unknown.letters());
    let mut nearest = ((usize::MAX, 0), Spelling::new(&[], syntax));
    let mut consider = |pieces: &[&[u8]]| {
        let known = Spelling::new(pieces, syntax);
        // Of equally near names, prefer the one that starts the same way for longest.
        let shared = known.letters().iter().zip(unknown.letters()).take_while(|(a, b)| a == b);
        let rank = (pattern.edits(known.letters()), MAX_LETTERS - shared.count());
        if rank < nearest.0 {
            nearest = (rank, known);
        }
    };
    for mnemonic in Mnemonic::all() {
        let name = mnemonic.name().as_bytes();
        match syntax {
            Syntax::Go => {
                for same in mnemonic.forms().chunk_by(|a, b| a.go_suffix == b.go_suffix) {
                    consider(&[name, same[0].go_suffix.as_slice()]);
                }
            }
            _ => consider(&[name]),
        }
    }
    if syntax != Syntax::Go {
        aliases::all().for_each(|pieces| consider(&pieces.map(str::as_bytes)));
    }
    let ((edits, _), spelling) = nearest;
    (spelling, edits)
}

/// A word, ready to be compared with many others.
struct Pattern {
    /// Bit `i` of an entry is set if the word's letter `i` is that byte.
    positions: [u32; 256],
    len: usize,
}

impl Pattern {
    fn new(word: &[u8]) -> Pattern {
        let mut positions = [0; 256];
        for (position, &letter) in word.iter().enumerate() {
            positions[usize::from(letter)] |= 1 << position;
        }
        Pattern { positions, len: word.len() }
    }

    /// The fewest insertions, deletions, replacements and swaps of neighbours that give `other`.
    ///
    /// This is Hyyrö's bit-parallel form of the usual table of distances between prefixes, because
    /// a table in the wrong syntax asks for a suggestion on every row. A column of that table is
    /// held as the places where it rises by one and where it falls by one.
    fn edits(&self, other: &[u8]) -> usize {
        let (mut rises, mut falls) = (!0u32, 0u32);
        let (mut free_diagonal, mut last_matches) = (0u32, 0);
        for &letter in other {
            let matches = self.positions[usize::from(letter)];
            let swaps = (!free_diagonal & matches) << 1 & last_matches;
            free_diagonal =
                ((matches & rises).wrapping_add(rises) ^ rises) | matches | falls | swaps;
            let rises_across = (falls | !(free_diagonal | rises)) << 1 | 1;
            let falls_across = (free_diagonal & rises) << 1;
            rises = falls_across | !(free_diagonal | rises_across);
            falls = free_diagonal & rises_across;
            last_matches = matches;
        }
        let count = |places: u32| (places & ((1 << self.len) - 1)).count_ones() as usize;
        other.len() + count(rises) - count(falls)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edits_by_definition(a: &[u8], b: &[u8]) -> usize {
        let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) else { return a.len() + b.len() };
        let is_swap = a_rest.first() == Some(y) && b_rest.first() == Some(x);
        let swap = if is_swap { 1 + edits_by_definition(&a[2..], &b[2..]) } else { usize::MAX };
        swap.min(usize::from(x != y) + edits_by_definition(a_rest, b_rest))
            .min(1 + edits_by_definition(a_rest, b))
            .min(1 + edits_by_definition(a, b_rest))
    }

    #[test]
    fn edits_agree_with_their_definition_on_all_short_words() {
        let words = || {
            let four_letters = (0..81).map(|n: u8| [n % 3, n / 3 % 3, n / 9 % 3, n / 27]);
            four_letters.flat_map(|word| (0..=4).map(move |len| word[..len].to_vec()))
        };
        for a in words() {
            let pattern = Pattern::new(&a);
            for b in words() {
                assert_eq!(pattern.edits(&b), edits_by_definition(&a, &b), "{a:?}, {b:?}");
            }
        }
    }
}
