//! SQL's LIKE, on one string.
//!
//! The pieces between `%`s are matched from left to right, each as early as it can be. An earlier
//! start never has a later end, so nothing is tried again, and the time is at most the product of the
//! two lengths.

use alloc::vec::Vec;

use memchr::memmem::Finder;

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Byte(u8),
    /// `_`: a byte that does not continue a UTF-8 character, and all that continue it.
    Character,
}

/// A pattern, split at each `%`.
pub struct Like {
    pub first: Vec<Token>,
    pub middle: Vec<Floating>,
    /// Unless there is no `%`.
    pub last: Option<Vec<Token>>,
}

/// A piece that may lie anywhere. It is found by its longest run of bytes.
pub struct Floating {
    pub before: Vec<Token>,
    pub anchor: Finder<'static>,
    pub after: Vec<Token>,
}

impl Like {
    /// `None` if the pattern ends within an escape.
    #[inline]
    pub fn parse(pattern: &[u8]) -> Option<Self> {
        let (mut pieces, mut piece, mut bytes) = (Vec::new(), Vec::new(), pattern.iter());
        while let Some(&byte) = bytes.next() {
            match byte {
                b'%' => pieces.push(core::mem::take(&mut piece)),
                b'_' => piece.push(Token::Character),
                b'\\' => piece.push(Token::Byte(*bytes.next()?)),
                _ => piece.push(Token::Byte(byte)),
            }
        }
        let mut pieces = pieces.into_iter();
        let Some(first) = pieces.next() else {
            return Some(Self { first: piece, middle: Vec::new(), last: None });
        };
        let middle = pieces.filter(|piece| !piece.is_empty()).map(|piece| Floating::new(&piece));
        Some(Self { first, middle: middle.collect(), last: Some(piece) })
    }

    #[inline]
    pub fn matches(&self, text: &[u8]) -> bool {
        let Some(start) = forwards(&self.first, text, 0) else { return false };
        let Some(last) = &self.last else { return start == text.len() };
        let Some(end) = backwards(last, text, text.len()) else { return false };
        let middle = self.middle.iter().try_fold(start, |from, piece| piece.find(text, from));
        middle.is_some_and(|reached| reached <= end)
    }
}

impl Floating {
    #[inline]
    fn new(piece: &[Token]) -> Self {
        let starts = (0..piece.len()).filter(|&at| at == 0 || piece[at - 1] == Token::Character);
        let runs = starts.map(|at| (at, Vec::from_iter(leading_bytes(&piece[at..]))));
        let (at, run) = runs.max_by_key(|(_, run)| run.len()).expect("a piece is not empty");
        let (before, after) = (piece[..at].into(), piece[at + run.len()..].into());
        Self { before, anchor: Finder::new(&run).into_owned(), after }
    }

    /// The end of its first match that starts at `from` or later.
    #[inline]
    fn find(&self, text: &[u8], from: usize) -> Option<usize> {
        let mut at = from;
        loop {
            at += self.anchor.find(text.get(at..)?)?;
            if backwards(&self.before, text, at).is_some_and(|start| start >= from) {
                if let Some(end) = forwards(&self.after, text, at + self.anchor.needle().len()) {
                    return Some(end);
                }
            }
            at += 1;
        }
    }
}

/// The bytes before the first `_`.
pub fn leading_bytes<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> impl Iterator<Item = u8> {
    tokens
        .into_iter()
        .map_while(|&token| if let Token::Byte(byte) = token { Some(byte) } else { None })
}

#[inline]
fn continues(byte: &u8) -> bool {
    byte & 0xc0 == 0x80
}

/// The end of the match that starts at `start`.
#[inline]
fn forwards(tokens: &[Token], text: &[u8], start: usize) -> Option<usize> {
    tokens.iter().try_fold(start, |at, &token| {
        let (next, rest) = text[at..].split_first()?;
        match token {
            Token::Byte(byte) => (*next == byte).then_some(at + 1),
            Token::Character if continues(next) => None,
            Token::Character => {
                Some(at + 1 + rest.iter().take_while(|byte| continues(byte)).count())
            }
        }
    })
}

/// The start of the match that ends at `end`.
#[inline]
fn backwards(tokens: &[Token], text: &[u8], end: usize) -> Option<usize> {
    tokens.iter().try_rfold(end, |at, &token| match token {
        Token::Byte(byte) => (*text[..at].last()? == byte).then(|| at - 1),
        Token::Character if text.get(at).is_some_and(continues) => None,
        Token::Character => text[..at].iter().rposition(|byte| !continues(byte)),
    })
}
