//! Reading a table file, in version 1 of the format that `docs/encoder.md` describes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use opmask::evex::inspect::MAX_TEXT_LEN as MAX_LINE_LEN;

use super::fields::{Fields, Name};
use super::syntax::Syntax;

const MAX_FILE_LEN: u64 = 256 << 20;

/// A text file within the limits, whose lines end in `\n`.
pub struct Table(String);

pub struct Row<'a> {
    pub line: usize,
    pub instruction: &'a str,
    /// Or what is wrong with the row.
    pub expected: Result<Expected, &'static str>,
}

pub enum Expected {
    Refusal,
    AnyOf(Vec<Vec<u8>>),
}

impl Table {
    pub fn read(path: &Path) -> Result<Table, Box<dyn std::error::Error>> {
        let too_large = || format!("larger than the limit of {} MiB", MAX_FILE_LEN >> 20).into();
        let file = File::open(path)?;
        let len = file.metadata()?.len();
        if len > MAX_FILE_LEN {
            return Err(too_large());
        }
        // A pipe or a device does not say how long it is.
        let mut file = file.take(MAX_FILE_LEN + 1);
        let mut text = String::new();
        text.try_reserve_exact(len as usize)?;
        DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(&mut file)
            .read_to_string(&mut text)?;
        if file.limit() == 0 {
            return Err(too_large());
        }
        if text.contains('\0') || text.contains('\u{fffd}') && text.contains(|c| c < '\t') {
            return Err("not UTF-8 text: it is binary, or UTF-16 without a byte order mark".into());
        }
        if text.contains('\r') {
            text = with_line_feeds(text);
        }
        if let Some(before) = text.lines().position(|line| line.len() > MAX_LINE_LEN) {
            let line = before + 1;
            return Err(
                format!("line {line} is longer than the limit of {MAX_LINE_LEN} bytes").into()
            );
        }
        Ok(Table(text))
    }

    pub fn rows(&self, syntax: Syntax) -> impl Iterator<Item = Row<'_>> {
        let mut unread = self.0.as_str();
        let mut next_line = 1;
        std::iter::from_fn(move || {
            while !unread.is_empty() {
                let (skipped, rest) = unread.split_at(unread.len() - skip_blanks(unread).len());
                let line = next_line + skipped.matches('\n').count();
                let text;
                (text, unread) = rest.split_once('\n').unwrap_or((rest, ""));
                next_line = line + 1;
                if text.starts_with("/*") {
                    unread = "";
                    return Some(Row {
                        line,
                        instruction: "/*",
                        expected: Err("it is never closed"),
                    });
                }
                if let Some(row) = Row::parse(line, text, syntax) {
                    return Some(row);
                }
            }
            None
        })
    }
}

/// Turns CRLF and CR into LF. It works in place, since a table can take much of the memory.
fn with_line_feeds(text: String) -> String {
    let (mut bytes, mut previous) = (text.into_bytes(), 0);
    bytes.retain_mut(|byte| {
        let is_second_of_pair = [previous, *byte] == *b"\r\n";
        previous = *byte;
        if *byte == b'\r' {
            *byte = b'\n';
        }
        !is_second_of_pair
    });
    String::from_utf8(bytes).expect("only ASCII has changed")
}

/// Skips white space and block comments, and byte order marks: joined files have several.
fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        match text.strip_prefix("/*").and_then(|comment| comment.split_once("*/")) {
            Some((_comment, rest)) => text = rest,
            None => return text,
        }
    }
}

impl Row<'_> {
    /// `None` for a line that holds no instruction.
    fn parse(line: usize, text: &str, syntax: Syntax) -> Option<Row<'_>> {
        let (instruction, expected) = match divider(text, syntax) {
            Some(at) => (&text[..at], &text[at + 2..]),
            None => (text, ""),
        };
        let first = instruction.split_whitespace().next()?;
        if text.starts_with("//")
            || first.starts_with(['#', ';'])
            || scaffolding(syntax).iter().any(|word| word.eq_ignore_ascii_case(first))
        {
            return None;
        }
        Some(Row { line, instruction: instruction.trim_end(), expected: Expected::parse(expected) })
    }
}

/// The first words of the lines around the instructions in an assembly file.
fn scaffolding(syntax: Syntax) -> &'static [&'static str] {
    match syntax {
        Syntax::Go | Syntax::Intel => &["TEXT", "RET", ".intel_syntax"],
        Syntax::Nasm => &["bits", "[bits", "default", "section", "global", "ret"],
        Syntax::Att => &[".att_syntax", ".code64", ".text", ".section", ".globl", "ret"],
    }
}

/// Where the `//` between a row's instruction and its bytes is.
fn divider(row: &str, syntax: Syntax) -> Option<usize> {
    if syntax == Syntax::Nasm {
        let mut places = row.match_indices("//").map(|(at, _)| at);
        // Earlier ones are signed divisions, and later ones start notes.
        let is_encoding = |bytes: &Vec<u8>| Fields::of(bytes).value(Name::Opcode).is_some();
        let is_before_bytes = |&at: &usize| match Expected::parse(&row[at + 2..]) {
            Ok(Expected::AnyOf(all)) => all.iter().any(is_encoding),
            other => other.is_ok(),
        };
        return places.find(is_before_bytes).or_else(|| row.rfind("//"));
    }
    // One inside a block comment does not count.
    let mut start = 0;
    loop {
        let (before, _) = row[start..].split_once("//")?;
        let comment = before.find("/*").map(|at| start + at + 2);
        match comment.and_then(|inside| Some(inside + row[inside..].find("*/")? + 2)) {
            Some(end) => start = end,
            None => return Some(start + before.len()),
        }
    }
}

impl Expected {
    fn parse(text: &str) -> Result<Expected, &'static str> {
        let text = text.split_once("//").map_or(text, |(text, _comment)| text);
        let text = text.split_once(['#', ';']).map_or(text, |(text, _comment)| text);
        let words: Vec<&str> = text.split_whitespace().collect();
        match words.first() {
            None => Err("no expected bytes: end the row with `// HEX` or `// ERROR`"),
            // Go's own tables quote a message after it.
            Some(first) if first.trim_end_matches(':').eq_ignore_ascii_case("ERROR") => {
                Ok(Expected::Refusal)
            }
            Some(_) => {
                let encodings = words.split(|word| word.eq_ignore_ascii_case("or")).map(hex_bytes);
                let encodings = encodings.collect::<Option<_>>();
                encodings
                    .map(Expected::AnyOf)
                    .ok_or("after `//`, expected whole bytes of hex, or ERROR")
            }
        }
    }
}

fn hex_bytes(words: &[&str]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for word in words {
        let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
        for pair in digits.as_bytes().chunks(2) {
            let digit = |at: usize| char::from(*pair.get(at)?).to_digit(16);
            bytes.push((digit(0)? << 4 | digit(1)?) as u8);
        }
    }
    (!bytes.is_empty()).then_some(bytes)
}
