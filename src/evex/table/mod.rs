//! The instruction table, and the ways into it: by mnemonic and by name.

mod form;
mod notation;
mod rows;

use core::fmt::{self, Write};

pub(super) use self::form::Form;
pub(super) use self::notation::Distinct;
use self::notation::Row;
pub use self::rows::Mnemonic;
use self::rows::{COUNT, NAMES, ROWS};

/// Each mnemonic's forms, most preferred first.
static FORMS: [&[Form]; COUNT] = {
    let mut forms: [&[Form]; COUNT] = [&[]; COUNT];
    let (mut unclaimed, mut mnemonic) = (ALL_FORMS.as_slice(), 0);
    while mnemonic < COUNT {
        (forms[mnemonic], unclaimed) = unclaimed.split_at(count_forms(&[ROWS[mnemonic]]));
        mnemonic += 1;
    }
    forms
};

static ALL_FORMS: [Form; count_forms(&ROWS)] = {
    let placeholder = Form::new(&ROWS[0][0], ROWS[0][0].lengths[0]);
    let mut forms = [placeholder; count_forms(&ROWS)];
    let (mut mnemonics, mut end) = (ROWS.as_slice(), 0);
    while let [rows, later @ ..] = mnemonics {
        let (mut rows, mut start, mut has_512_bits) = (*rows, end, false);
        while let [row, later @ ..] = rows {
            let mut lengths = row.lengths;
            while let [length, longer @ ..] = lengths {
                let (mut form, mut sibling) = (Form::new(row, *length), start);
                while sibling < end {
                    form.disambiguate(&mut forms[sibling]);
                    sibling += 1;
                }
                has_512_bits |= form.is_512_bit();
                forms[end] = form;
                (lengths, end) = (longer, end + 1);
            }
            rows = later;
        }
        while has_512_bits && start < end {
            let form = &mut forms[start];
            form.features.is_shortened = form.features.is_evex && !form.is_512_bit();
            start += 1;
        }
        mnemonics = later;
    }
    forms
};

const fn count_forms(mut mnemonics: &[&[Row]]) -> usize {
    let mut count = 0;
    while let [rows, later @ ..] = mnemonics {
        let mut rows = *rows;
        while let [row, later @ ..] = rows {
            (rows, count) = (later, count + row.lengths.len());
        }
        mnemonics = later;
    }
    count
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

    /// The mnemonic that is all of `name` but its last letter, and that letter in upper case.
    pub(super) fn suffixed(name: &str) -> Option<(Mnemonic, u8)> {
        let (stem, last) = name.split_at_checked(name.len().checked_sub(1)?)?;
        Some((Mnemonic::named(stem)?, last.as_bytes()[0].to_ascii_uppercase()))
    }

    /// The name, with a capital letter.
    pub(super) fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    #[inline]
    pub(super) fn forms(self) -> &'static [Form] {
        FORMS[self as usize]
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
