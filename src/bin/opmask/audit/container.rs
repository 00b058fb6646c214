//! Finding the x86-64 objects in a file.

use std::error::Error;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use object::read::archive::ArchiveFile;
use object::read::macho::{FatArch, MachOFatFile};
use object::{Architecture, FileKind, Object, archive, macho};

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

/// Looks at a file's start before it reads the rest, which may have no end.
pub fn read(path: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&mut file).take(4096).read_to_end(&mut bytes)?;
    check_start(&bytes)?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether `bytes` start as a format that we read, even if they stop too soon to be one.
fn has_magic(bytes: &[u8]) -> bool {
    let starts = [&b"\x7fELF"[..], b"\xcf\xfa\xed\xfe", b"\x64\x86", b"MZ", &archive::MAGIC];
    FileKind::parse(bytes).is_ok() || starts.iter().any(|start| bytes.starts_with(start))
}

/// Refuses what is no object, and says what it is if compilers make it.
fn check_start(bytes: &[u8]) -> Result<(), &'static str> {
    match bytes {
        _ if has_magic(bytes) => Ok(()),
        [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => {
            Err("not x86-64 code but LLVM bitcode: audit what the linker makes of it")
        }
        [0, 0, 0xff, 0xff, 1 | 2, 0, ..] => {
            Err("not x86-64 code but MSVC's /GL data: audit what the linker makes of it")
        }
        _ => Err("not x86-64 code: expected an ELF, Mach-O, COFF or PE file, or an archive"),
    }
}

/// An object, and its name if it is in an archive or a named slice.
pub type Member<'a> = (Option<String>, &'a [u8]);

#[derive(Default)]
pub struct Contents<'a> {
    pub objects: Vec<Member<'a>>,
    /// The members of an archive that hold no code.
    pub skipped: Vec<String>,
}

impl<'a> Contents<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Contents<'a>, Refusal> {
        let slices = match FileKind::parse(bytes) {
            Ok(FileKind::MachOFat32) => our_slices::<macho::FatArch32>(bytes)?,
            Ok(FileKind::MachOFat64) => our_slices::<macho::FatArch64>(bytes)?,
            _ => vec![(None, bytes)],
        };
        let mut contents = Contents::default();
        for (slice, bytes) in slices {
            if bytes.starts_with(&archive::THIN_MAGIC) {
                return Err("a thin archive holds no code: name its members instead".into());
            } else if bytes.starts_with(&archive::MAGIC) {
                contents.add_archive(slice, bytes)?;
            } else {
                contents.objects.push((slice, bytes));
            }
        }
        if contents.objects.is_empty() {
            return Err("not x86-64 code: the archive has no objects".into());
        }
        Ok(contents)
    }

    fn add_archive(&mut self, slice: Option<String>, bytes: &'a [u8]) -> Result<(), Refusal> {
        let archive = ArchiveFile::parse(bytes)?;
        // Only the index shows that whole members are gone from the end.
        for symbol in archive.symbols()?.into_iter().flatten() {
            archive.member(symbol?.offset())?;
        }
        let prefix = slice.map(|slice| slice + ":").unwrap_or_default();
        for member in archive.members() {
            let member = member?;
            let name = format!("{prefix}{}", String::from_utf8_lossy(member.name()));
            match member.data(bytes)? {
                // Microsoft's other indices have names such as `/<XFGHASHMAP>/`.
                data if has_no_code(data) || member.name().starts_with(b"/<") => {
                    self.skipped.push(name)
                }
                data => self.objects.push((Some(name), data)),
            }
        }
        Ok(())
    }
}

/// Text, an import's stub, Rust's metadata or a Windows resource. Any other member may hold code.
fn has_no_code(data: &[u8]) -> bool {
    let is_text = |byte: &u8| *byte >= b' ' || byte.is_ascii_whitespace();
    let starts = [&b"rust\0\0\0"[..], b"\0\0\0\0\x20\0\0\0\xff\xff"];
    FileKind::parse(data) == Ok(FileKind::CoffImport)
        || starts.iter().any(|start| data.starts_with(start))
        || !has_magic(data) && data.strip_suffix(b"\0").unwrap_or(data).iter().all(is_text)
}

/// The x86-64 parts of a universal binary. Those for Haswell and later are named `x86_64h`.
fn our_slices<Arch: FatArch>(bytes: &[u8]) -> Result<Vec<Member<'_>>, Refusal> {
    let mut ours = Vec::new();
    for slice in MachOFatFile::<Arch>::parse(bytes)?.arches() {
        if slice.architecture() == Architecture::X86_64 {
            let is_haswell = slice.cpusubtype().id() == macho::CPU_SUBTYPE_X86_64_H;
            ours.push((is_haswell.then(|| "x86_64h".into()), slice.data(bytes)?));
        }
    }
    match ours.iter().map(|(_, slice)| slice.len()).sum::<usize>() {
        0 => Err("not x86-64 code: the universal binary has no such slice".into()),
        len if len > bytes.len() => Err("damaged: its slices overlap".into()),
        _ => Ok(ours),
    }
}

pub fn parse(bytes: &[u8]) -> Result<object::File<'_>, Refusal> {
    check_start(bytes)?;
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
