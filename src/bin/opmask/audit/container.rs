//! Finding the x86-64 objects in a file.

use std::error::Error;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use object::read::archive::ArchiveFile;
use object::read::macho::{FatArch, MachOFatFile};
use object::{Architecture, FileKind, Object, archive};

/// Why a file cannot be audited.
pub enum Refusal {
    Malformed(object::Error),
    Other(String),
}

impl From<object::Error> for Refusal {
    fn from(error: object::Error) -> Refusal {
        Refusal::Malformed(error)
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Refusal {
        Refusal::Other(reason.into())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::Malformed(error) => write!(f, "cut short or damaged: {error}"),
            Refusal::Other(reason) => f.write_str(reason),
        }
    }
}

const NOT_CODE: &str = "not x86-64 code: expected an ELF, Mach-O, COFF or PE file, or an archive";
const BITCODE: &str = "not x86-64 code but LLVM bitcode: audit what the linker makes of it";

/// Looks at a file's start before it reads the rest, which may have no end.
pub fn read(path: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&mut file).take(4096).read_to_end(&mut bytes)?;
    if is_bitcode(&bytes) {
        return Err(BITCODE.into());
    }
    if !has_magic(&bytes) {
        return Err(NOT_CODE.into());
    }
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether `bytes` start as a format that we read, even if they stop too soon to be one.
fn has_magic(bytes: &[u8]) -> bool {
    let starts = [&b"\x7fELF"[..], b"\xcf\xfa\xed\xfe", b"\x64\x86", b"MZ", &archive::MAGIC];
    FileKind::parse(bytes).is_ok() || starts.iter().any(|start| bytes.starts_with(start))
}

fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xc0\xde") || bytes.starts_with(b"\xde\xc0\x17\x0b")
}

/// An object, and its name if it is in an archive.
pub type Member<'a> = (Option<String>, &'a [u8]);

#[derive(Default)]
pub struct Contents<'a> {
    pub objects: Vec<Member<'a>>,
    /// The members of an archive that are not objects.
    pub skipped: Vec<String>,
}

impl Contents<'_> {
    pub fn of(bytes: &[u8]) -> Result<Contents<'_>, Refusal> {
        let bytes = match FileKind::parse(bytes) {
            Ok(FileKind::MachOFat32) => our_slice::<object::macho::FatArch32>(bytes)?,
            Ok(FileKind::MachOFat64) => our_slice::<object::macho::FatArch64>(bytes)?,
            _ => bytes,
        };
        if bytes.starts_with(&archive::THIN_MAGIC) {
            Err("a thin archive holds no code: name its members instead".into())
        } else if bytes.starts_with(&archive::MAGIC) {
            Contents::of_archive(bytes)
        } else {
            Ok(Contents { objects: vec![(None, bytes)], skipped: Vec::new() })
        }
    }

    fn of_archive(bytes: &[u8]) -> Result<Contents<'_>, Refusal> {
        let archive = ArchiveFile::parse(bytes)?;
        // Only the index shows that whole members are gone from the end.
        for symbol in archive.symbols()?.into_iter().flatten() {
            archive.member(symbol?.offset())?;
        }
        let mut contents = Contents::default();
        for member in archive.members() {
            let member = member?;
            let (name, data) = (String::from_utf8_lossy(member.name()).into(), member.data(bytes)?);
            // An import's stub has a name, and no code.
            let is_import = FileKind::parse(data) == Ok(FileKind::CoffImport);
            if is_bitcode(data) || has_magic(data) && !is_import {
                contents.objects.push((Some(name), data));
            } else {
                contents.skipped.push(name);
            }
        }
        if contents.objects.is_empty() {
            return Err("not x86-64 code: the archive has no objects".into());
        }
        Ok(contents)
    }
}

/// The x86-64 part of a universal binary.
fn our_slice<Arch: FatArch>(bytes: &[u8]) -> Result<&[u8], Refusal> {
    let slices = MachOFatFile::<Arch>::parse(bytes)?.arches();
    let ours = slices.iter().find(|slice| slice.architecture() == Architecture::X86_64);
    Ok(ours.ok_or("not x86-64 code: the universal binary has no such slice")?.data(bytes)?)
}

pub fn parse(bytes: &[u8]) -> Result<object::File<'_>, Refusal> {
    if is_bitcode(bytes) {
        return Err(BITCODE.into());
    }
    let file = object::File::parse(bytes)?;
    // Parsing overlooks these two ways of being cut short.
    match &file {
        object::File::MachO64(file) => {
            file.macho_load_commands()?.try_for_each(|it| it.map(drop))?
        }
        object::File::Pe64(file)
            if file.section_table().max_section_file_offset() > bytes.len() as u64 =>
        {
            return Err("cut short: its last section is not whole".into());
        }
        _ => {}
    }
    match file.architecture() {
        Architecture::X86_64 | Architecture::X86_64_X32 => Ok(file),
        other => Err(Refusal::Other(format!("not x86-64 code: its architecture is {other:?}"))),
    }
}
