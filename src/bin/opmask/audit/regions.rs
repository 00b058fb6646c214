//! Cutting an object's executable bytes into functions. Every byte goes in exactly one region.

use std::borrow::Cow;
use std::collections::BTreeMap;

use object::{
    BinaryFormat, ExportTarget, File, NameOrOrdinal, Object, ObjectKind, ObjectSection,
    ObjectSegment, ObjectSymbol, SectionKind, SymbolKind,
};

use super::container::Refusal;

pub struct Region<'a> {
    pub kind: Kind,
    /// Each symbol at its start, or else its place, such as `.text@0x1040`.
    pub names: Vec<Cow<'a, str>>,
    pub address: u64,
    pub bytes: &'a [u8],
    /// Whether it may run on into functions that have lost their names.
    pub is_open_ended: bool,
}

/// In the order of precedence, where symbols share an address.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It is typed as a function.
    Function,
    /// It has no type, and is visible to other objects. Most such are functions.
    Global,
    /// It is typed as data.
    Data,
    /// A local name with no type, which may be either.
    Label,
    Unnamed,
}

struct Section<'a> {
    name: String,
    address: u64,
    bytes: &'a [u8],
    symbols: Vec<Symbol<'a>>,
}

#[derive(PartialEq)]
struct Symbol<'a> {
    address: u64,
    kind: Kind,
    is_local: bool,
    name: Cow<'a, str>,
    /// Zero if it is not known.
    size: u64,
}

impl Symbol<'_> {
    /// Those of the least rank at an address name it. A type does not put one function before another.
    fn rank(&self) -> (Kind, bool) {
        (self.kind.max(Kind::Global), self.is_local)
    }
}

/// `len` is the size of the whole object.
pub fn of<'a>(file: &File<'a>, len: usize) -> Result<Vec<Region<'a>>, Refusal> {
    let mut sections = code_sections(file)?;
    if sections.values().map(|section| section.bytes.len()).sum::<usize>() > len {
        return Err("damaged: its sections overlap".into());
    }
    for symbol in file.symbols().chain(file.dynamic_symbols()) {
        let name = String::from_utf8_lossy(symbol.name_bytes()?);
        let section = symbol.section_index().and_then(|index| sections.get_mut(&index.0));
        let kind = match (symbol.kind(), file.format()) {
            (SymbolKind::Section | SymbolKind::File, _) => continue,
            (SymbolKind::Data, BinaryFormat::Elf) => Kind::Data,
            // Mach-O has no types.
            (SymbolKind::Text, format) if format != BinaryFormat::MachO => Kind::Function,
            _ if symbol.is_global() => Kind::Global,
            _ => Kind::Label,
        };
        if let Some(section) = section.filter(|_| !name.is_empty()) {
            let (address, size, is_local) = (symbol.address(), symbol.size(), symbol.is_local());
            section.symbols.push(Symbol { address, kind, is_local, name, size });
        }
    }
    let mut sections = Vec::from_iter(sections.into_values());
    if file.format() == BinaryFormat::Pe {
        add_exports(file, &mut sections)?;
    }
    // Elsewhere compilers give every function a type, so a label is a place within one.
    let labels_are_functions = file.format() == BinaryFormat::MachO;
    let is_linked = file.kind() != ObjectKind::Relocatable;
    Ok(sections.into_iter().flat_map(|it| it.cut(labels_are_functions, is_linked)).collect())
}

/// By index.
fn code_sections<'a>(file: &File<'a>) -> Result<BTreeMap<usize, Section<'a>>, Refusal> {
    let mut code = BTreeMap::new();
    let mut add = |index, name, address, bytes| {
        code.insert(index, Section { name, address, bytes, symbols: Vec::new() });
    };
    let mut has_sections = false;
    for section in file.sections() {
        has_sections = true;
        // Reading every section shows up a file that is cut short.
        let (name, bytes) = (String::from_utf8_lossy(section.name_bytes()?), section.data()?);
        if section.kind() == SectionKind::Text {
            add(section.index().0, name.into(), section.address(), bytes);
        } else if name == ".text" && bytes.len() as u64 != section.size() {
            return Err("not x86-64 code: it holds only the debug information for some".into());
        }
    }
    // The loader needs no sections, so they can be stripped.
    for (index, segment) in file.segments().enumerate() {
        let bytes = segment.data()?;
        if !has_sections && segment.permissions().executable() {
            add(index, format!("segment{index}"), segment.address(), bytes);
        }
    }
    if file.symbol_by_name("__gnu_lto_slim").is_some() {
        return Err("not x86-64 code but GCC's LTO data: audit what the linker makes of it".into());
    }
    Ok(code)
}

/// A DLL usually has no other names.
fn add_exports<'a>(file: &File<'a>, sections: &mut [Section<'a>]) -> Result<(), Refusal> {
    sections.sort_by_key(|section| section.address);
    for export in file.exports()? {
        let export = export?;
        let (NameOrOrdinal::Name(name), ExportTarget::Address { address }) =
            (export.name(), export.target())
        else {
            continue;
        };
        let before = sections.partition_point(|section| section.address <= address);
        if let Some(section) = sections[..before].last_mut() {
            let name = String::from_utf8_lossy(name).into_owned().into();
            section.symbols.push(Symbol {
                address,
                kind: Kind::Global,
                is_local: false,
                name,
                size: 0,
            });
        }
    }
    Ok(())
}

/// Where a region starts, and where its size says that it ends.
struct Start<'a> {
    offset: usize,
    end: Option<usize>,
    kind: Kind,
    names: Vec<Cow<'a, str>>,
}

impl<'a> Section<'a> {
    fn cut(mut self, labels_are_functions: bool, is_linked: bool) -> Vec<Region<'a>> {
        let is_stripped = is_linked && !self.symbols.iter().any(|symbol| symbol.is_local);
        let mut starts = self.starts(labels_are_functions).into_iter().peekable();
        let (mut regions, mut offset) = (Vec::new(), 0);
        while offset < self.bytes.len() {
            let address = self.address.wrapping_add(offset as u64);
            let start = starts.next_if(|start| start.offset == offset).unwrap_or_else(|| {
                let names = vec![format!("{}@{address:#x}", self.name).into()];
                Start { offset, end: None, kind: Kind::Unnamed, names }
            });
            let next = starts.peek().map_or(self.bytes.len(), |next| next.offset);
            let end = start.end.map_or(next, |end| end.min(next));
            regions.push(Region {
                kind: start.kind,
                names: start.names,
                address,
                bytes: &self.bytes[offset..end],
                is_open_ended: is_stripped && start.end.is_none() && start.kind != Kind::Unnamed,
            });
            offset = end;
        }
        regions
    }

    /// The symbols that start a region, in order.
    fn starts(&mut self, labels_are_functions: bool) -> Vec<Start<'a>> {
        self.symbols.sort_by(|a, b| {
            (a.address, a.rank(), a.kind, &a.name).cmp(&(b.address, b.rank(), b.kind, &b.name))
        });
        self.symbols.dedup();
        let mut starts: Vec<Start> = Vec::new();
        for aliases in self.symbols.chunk_by(|a, b| a.address == b.address) {
            let first = &aliases[0];
            let offset =
                first.address.checked_sub(self.address).filter(|&it| it < self.bytes.len() as u64);
            let Some(offset) = offset.map(|it| it as usize) else { continue };
            let outer = starts.last().filter(|last| last.end.is_none_or(|end| offset < end));
            let is_inner_label = |outer: &Start| {
                // NASM calls the `.loop` in `sum` `sum.loop`, and LLVM's temporaries are `ltmp0` and on.
                let is_dotted = |name: &Cow<str>| {
                    first.name.strip_prefix(&**name).is_some_and(|rest| rest.starts_with('.'))
                };
                first.name.starts_with("ltmp")
                    || outer.names.first().is_some_and(is_dotted)
                    || outer.kind <= Kind::Global && !labels_are_functions
            };
            if first.kind == Kind::Label && outer.is_some_and(is_inner_label) {
                continue;
            }
            let peers = aliases.iter().filter(|it| it.rank() == first.rank());
            let size = peers.clone().map(|symbol| symbol.size).max().filter(|&size| size != 0);
            let own_end = size.map(|size| offset.saturating_add(size as usize));
            // A second entry into a function runs on to that function's end.
            let outer_end = outer.and_then(|outer| outer.end).filter(|_| first.kind != Kind::Data);
            let names = peers.map(|symbol| symbol.name.clone()).collect();
            starts.push(Start { offset, end: own_end.max(outer_end), kind: first.kind, names });
        }
        starts
    }
}
