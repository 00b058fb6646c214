//! What an audit found, as text and as JSON. `docs/audit.md` lists the fields.

use std::fmt::Display;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::features::Features;
use super::level;

#[derive(Default, Serialize)]
pub struct Function {
    /// Its object, in an archive.
    pub member: Option<String>,
    pub name: String,
    /// As the object has it. Code without one is named by its place.
    pub symbol: Option<String>,
    pub address: u64,
    pub size: usize,
    pub level: String,
    #[serde(serialize_with = "by_name")]
    pub features: Features,
    pub findings: Vec<Finding>,
    pub undecoded: Vec<Span>,
    /// How its VEX and EVEX instructions fared in our encoder.
    pub encoded_alike: usize,
    pub encoded_otherwise: Vec<Note>,
    pub beyond_encoder: Vec<Note>,
    /// How many `tzcnt` it has, if its level lacks BMI1.
    pub tzcnt_as_bsf: usize,
}

fn by_name<S: Serializer>(features: &Features, serializer: S) -> Result<S::Ok, S::Error> {
    features.names().serialize(serializer)
}

/// An instruction, and its offset in its function.
#[derive(Serialize)]
pub struct Note {
    pub offset: usize,
    pub instruction: String,
}

#[derive(Serialize)]
pub struct Span {
    pub offset: usize,
    pub size: usize,
}

#[derive(Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub note: Note,
    pub reason: String,
    /// Empty if the instruction faults on every CPU.
    pub missing: Vec<&'static str>,
    /// The function's instructions that need the same features, of which this is the first.
    pub count: usize,
}

impl Finding {
    pub fn fault(note: Note, cause: &str) -> Finding {
        Finding { note, reason: format!("would fault: {cause}"), missing: Vec::new(), count: 1 }
    }
}

#[derive(Default, Serialize)]
pub struct Summary {
    functions: usize,
    pub failed: usize,
    level: String,
    #[serde(serialize_with = "by_name")]
    features: Features,
    bytes_without_symbols: usize,
    undecoded_bytes: usize,
    /// In executable sections, under symbols that are typed as data.
    pub data_bytes: usize,
    encoded_alike: usize,
    encoded_otherwise: usize,
    beyond_encoder: usize,
    tzcnt_as_bsf: usize,
    pub skipped_members: Vec<String>,
}

#[derive(Serialize)]
pub struct Report {
    file: String,
    functions: Vec<Function>,
    pub summary: Summary,
}

impl Report {
    pub fn new(file: String, functions: Vec<Function>) -> Report {
        let total = |count: fn(&Function) -> usize| functions.iter().map(count).sum();
        let features = functions.iter().fold(Features::default(), |all, it| all | it.features);
        let summary = Summary {
            functions: total(|it| it.symbol.is_some().into()),
            failed: total(|it| (!it.findings.is_empty()).into()),
            level: level::describe(features),
            features,
            bytes_without_symbols: total(|it| if it.symbol.is_none() { it.size } else { 0 }),
            undecoded_bytes: total(Function::undecoded_bytes),
            encoded_alike: total(|it| it.encoded_alike),
            encoded_otherwise: total(|it| it.encoded_otherwise.len()),
            beyond_encoder: total(|it| it.beyond_encoder.len()),
            tzcnt_as_bsf: total(|it| it.tzcnt_as_bsf),
            ..Summary::default()
        };
        Report { file, functions, summary }
    }

    /// The findings come after the list, so that they end a log.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for function in &self.functions {
            write!(out, "{}: {}", self.place(function), function.level)?;
            if !function.features.is_empty() {
                write!(out, " ({})", function.features.names().join(", "))?;
            }
            if let Some(first) = function.undecoded.first() {
                let bytes = counted(function.undecoded_bytes(), "byte");
                write!(out, "; {bytes} undecoded, from +{:#x}", first.offset)?;
            }
            writeln!(out)?;
        }
        for function in &self.functions {
            for Finding { note, reason, count, .. } in &function.findings {
                let place = self.place(function);
                write!(out, "error: {place}+{:#x}: {}: {reason}", note.offset, note.instruction)?;
                if *count > 1 {
                    write!(out, " (and {} more like it)", count - 1)?;
                }
                writeln!(out)?;
            }
        }
        self.summary.write(&printable(&self.file), out)
    }

    fn place(&self, function: &Function) -> String {
        let member = function.member.as_ref().map(|name| format!("({name})")).unwrap_or_default();
        printable(&format!("{}{member}: {}", self.file, function.name))
    }
}

impl Function {
    fn undecoded_bytes(&self) -> usize {
        self.undecoded.iter().map(|span| span.size).sum()
    }
}

impl Summary {
    fn write(&self, file: &str, out: &mut impl Write) -> io::Result<()> {
        let functions = counted(self.functions, "function");
        writeln!(
            out,
            "{file}: {functions}, {} failed; all of it needs {}",
            self.failed, self.level
        )?;
        const VECTOR: &str = "VEX or EVEX instruction";
        for (count, noun, remark) in [
            (self.bytes_without_symbols, "byte", "of code without symbols"),
            (self.undecoded_bytes, "byte", "undecoded, and so not checked"),
            (self.data_bytes, "byte", "marked as data, and so not checked"),
            (self.encoded_alike, VECTOR, "encoded again to the same bytes"),
            (self.encoded_otherwise, VECTOR, "encoded again to other bytes that mean the same"),
            (self.beyond_encoder, VECTOR, "beyond the encoder, and checked by the decoder alone"),
            (self.tzcnt_as_bsf, "tzcnt instruction", "that a CPU without bmi1 runs as bsf"),
        ] {
            if count != 0 {
                writeln!(out, "  {} {remark}", counted(count, noun))?;
            }
        }
        if let Some(first) = self.skipped_members.first() {
            let members = counted(self.skipped_members.len(), "member");
            writeln!(
                out,
                "  {members} skipped for not being an object, from {}",
                printable(first)
            )?;
        }
        Ok(())
    }
}

fn counted(count: usize, noun: &str) -> impl Display {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Names come from the file, and must not drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
