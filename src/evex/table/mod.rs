//! The instruction table, and the ways into it: by mnemonic and by name.

mod form;
mod notation;
mod rows;

use core::fmt::{self, Write};

pub(super) use self::form::{Form, UNUSED};
pub(super) use self::notation::Distinct;
pub use self::rows::Mnemonic;
use self::rows::{COUNT, NAMES, ROWS};
use super::shape::need;

/// Where each mnemonic's forms begin in `FORMS`, and where the last one's end.
const STARTS: [u16; COUNT + 1] = {
    let mut starts = [0; COUNT + 1];
    let mut mnemonic = 0;
    let all_rows = &ROWS;
    while mnemonic < COUNT {
        let (mut rows, mut end) = (all_rows[mnemonic], starts[mnemonic]);
        while let [row, later @ ..] = rows {
            (rows, end) = (later, end + row.lengths.len() as u16);
        }
        mnemonic += 1;
        starts[mnemonic] = end;
    }
    starts
};

static FORMS: [Form; STARTS[COUNT] as usize] = {
    let mut forms = [Form::BLANK; STARTS[COUNT] as usize];
    let (mut mnemonics, mut end) = (ROWS.as_slice(), 0);
    while let [rows, later @ ..] = mnemonics {
        let (mut rows, start) = (*rows, end);
        while let [row, later @ ..] = rows {
            let mut lengths = row.lengths;
            while let [length, longer @ ..] = lengths {
                forms[end] = Form::new(row, *length);
                require_sizes(&mut forms, start, end);
                (lengths, end) = (longer, end + 1);
            }
            rows = later;
        }
        mnemonics = later;
    }
    forms
};

/// Stops `forms[newest]` and its siblings from taking unsized memory, where that would be a guess.
const fn require_sizes(forms: &mut [Form], mut sibling: usize, newest: usize) {
    while sibling < newest {
        if forms[sibling].differs_only_in_size(&forms[newest]) {
            forms[sibling].offers.needs &= !need::UNSIZED;
            forms[newest].offers.needs &= !need::UNSIZED;
        }
        sibling += 1;
    }
}

impl Mnemonic {
    pub(super) fn all() -> impl Iterator<Item = Mnemonic> {
        NAMES.iter().map(|&(_, mnemonic)| mnemonic)
    }

    /// The mnemonic of this name, in either letter case.
    pub(super) fn named(name: &str) -> Option<Mnemonic> {
        let found = NAMES.binary_search_by(|(known, _)| lowercase(known).cmp(lowercase(name)));
        found.ok().map(|position| NAMES[position].1)
    }

    /// The name, with a capital letter.
    pub(super) fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// The forms, most preferred first.
    #[inline]
    pub(super) fn forms(self) -> &'static [Form] {
        let starts = &STARTS;
        &FORMS[starts[self as usize].into()..starts[self as usize + 1].into()]
    }
}

fn lowercase(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().map(|letter| letter.to_ascii_lowercase())
}

impl fmt::Display for Mnemonic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        lowercase(self.name()).try_for_each(|letter| f.write_char(letter.into()))
    }
}

// Deriving this would compile a match arm for every variant.
impl fmt::Debug for Mnemonic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_alphabetical_order() {
        for pair in NAMES.windows(2) {
            let (first, second) = (pair[0].0, pair[1].0);
            assert!(lowercase(first).lt(lowercase(second)), "{second} belongs before {first}");
        }
    }
}
