//! `opmask verify`: every row of some tables, against the encoder.

use std::fmt::Write as _;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use opmask::evex::{self, Encoded};

use super::fields::Fields;
use super::syntax::Syntax;
use super::table::{Expected, Row, Table};
use crate::outcome::Outcome;

pub fn run(paths: &[PathBuf], syntax: Syntax, out: &mut impl Write) -> Outcome {
    let mut out = BufWriter::new(out);
    let (mut passed, mut failed) = (0u64, 0u64);
    for path in paths {
        let name = path.display();
        let table = Table::read(path).map_err(|error| format!("{name}: {error}"))?;
        let mut rows = table.rows(syntax).peekable();
        if rows.peek().is_none() {
            return Err(format!("{name}: has no rows of the form `INSTRUCTION // HEX`").into());
        }
        for row in rows {
            match check(&row, syntax) {
                Ok(()) => passed += 1,
                Err(reason) => {
                    failed += 1;
                    let instruction = row.instruction.replace(char::is_control, " ");
                    writeln!(out, "{name}:{}: {instruction}: {reason}", row.line)?;
                }
            }
        }
    }
    writeln!(out, "{passed} passed, {failed} failed")?;
    out.flush()?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check(row: &Row, syntax: Syntax) -> Result<(), String> {
    let expected = row.expected.as_ref().map_err(|problem| problem.to_string())?;
    match (expected, evex::assemble(row.instruction, syntax.into())) {
        (Expected::Refusal, Err(_)) => Ok(()),
        (Expected::Refusal, Ok(got)) => Err(format!("expected a refusal, got {got}")),
        (Expected::AnyOf(all), Ok(got)) if all.iter().any(|bytes| bytes == got.as_bytes()) => {
            Ok(())
        }
        (Expected::AnyOf(all), Ok(got)) => {
            Err(format!("expected {}, got {got}: {}", hex(all), differences(got, all)))
        }
        (Expected::AnyOf(all), Err(error)) => {
            let refusal = syntax.refusal(row.instruction, &error);
            Err(format!("expected {}, got a refusal: {refusal}", hex(all)))
        }
    }
}

/// The fields that differ from the nearest of the `expected` encodings.
fn differences(got: Encoded, expected: &[Vec<u8>]) -> String {
    let got = Fields::of(got.as_bytes());
    let to_each = expected.iter().map(|bytes| got.differences(&Fields::of(bytes)));
    to_each.min_by_key(Vec::len).unwrap_or_default().join("; ")
}

fn hex(encodings: &[Vec<u8>]) -> String {
    let word = |bytes: &Vec<u8>| {
        bytes.iter().fold(String::new(), |mut word, byte| {
            let _ = write!(word, "{byte:02x}");
            word
        })
    };
    encodings.iter().map(word).collect::<Vec<_>>().join(" or ")
}
