//! Cutting an encoding into its named fields. The bytes may be anything: a table supplies them.

use std::fmt;

use self::Name::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Segment,
    AddressSize,
    Escape,
    R,
    X,
    B,
    RHigh,
    ReservedZero,
    Map,
    W,
    Vvvv,
    ReservedOne,
    VexLength,
    Pp,
    Zeroing,
    Length,
    Context,
    VHigh,
    Mask,
    Opcode,
    Mod,
    Reg,
    Rm,
    Scale,
    Index,
    Base,
    Disp8,
    Disp32,
    Immediate,
}

/// The fields of consecutive bytes and their widths, from each byte's top bit down.
type Layout = &'static [&'static [(Name, u32)]];

pub const EVEX: u32 = 0x62;
pub const VEX3: u32 = 0xc4;
pub const VEX2: u32 = 0xc5;

const EVEX_LAYOUT: Layout = &[
    &[(R, 1), (X, 1), (B, 1), (RHigh, 1), (ReservedZero, 1), (Map, 3)],
    &[(W, 1), (Vvvv, 4), (ReservedOne, 1), (Pp, 2)],
    &[(Zeroing, 1), (Length, 2), (Context, 1), (VHigh, 1), (Mask, 3)],
];
const VEX3_LAYOUT: Layout =
    &[&[(R, 1), (X, 1), (B, 1), (Map, 5)], &[(W, 1), (Vvvv, 4), (VexLength, 1), (Pp, 2)]];
const VEX2_LAYOUT: Layout = &[&[(R, 1), (Vvvv, 4), (VexLength, 1), (Pp, 2)]];

/// A field's bits, as they are stored.
#[derive(Clone, Copy, PartialEq)]
pub struct Field {
    pub name: Name,
    pub value: u32,
    width: u32,
}

pub struct Fields<'a> {
    fields: Vec<Field>,
    /// The bytes that belong to no field.
    rest: &'a [u8],
}

impl<'a> Fields<'a> {
    pub fn of(bytes: &'a [u8]) -> Fields<'a> {
        let mut fields = Fields { fields: Vec::new(), rest: bytes };
        fields.read_instruction();
        fields
    }

    pub fn iter(&self) -> impl Iterator<Item = Field> {
        self.fields.iter().copied()
    }

    pub fn value(&self, name: Name) -> Option<u32> {
        self.get(name).map(|field| field.value)
    }

    /// The field's name in Intel's manual.
    pub fn label(&self, name: Name) -> String {
        let is_evex = self.value(Escape) == Some(EVEX);
        let in_prefix = match name {
            R => "R",
            X => "X",
            B => "B",
            RHigh => "R'",
            ReservedZero => "P[3]",
            Map if is_evex => "mmm",
            Map => "m-mmmm",
            W => "W",
            Vvvv => "vvvv",
            ReservedOne => "P[10]",
            VexLength => "L",
            Pp => "pp",
            Zeroing => "z",
            Length => "L'L",
            Context => "b",
            VHigh => "V'",
            Mask => "aaa",
            Segment => return "segment".into(),
            AddressSize => return "address size".into(),
            Escape => return "prefix".into(),
            Opcode => return "opcode".into(),
            Mod => return "ModRM.mod".into(),
            Reg => return "ModRM.reg".into(),
            Rm => return "ModRM.rm".into(),
            Scale => return "SIB.scale".into(),
            Index => return "SIB.index".into(),
            Base => return "SIB.base".into(),
            Disp8 => return "disp8".into(),
            Disp32 => return "disp32".into(),
            Immediate => return "imm8".into(),
        };
        format!("{}.{in_prefix}", if is_evex { "EVEX" } else { "VEX" })
    }

    /// A phrase for each way in which these fields are not the `expected` ones.
    pub fn differences(&self, expected: &Fields) -> Vec<String> {
        let (ours, theirs) = (self.value(Escape), expected.value(Escape));
        if ours != theirs {
            // Nothing after it lines up.
            return vec![format!("prefix is {}, expected {}", escape(ours), escape(theirs))];
        }
        let mut names: Vec<Name> = self.iter().chain(expected.iter()).map(|f| f.name).collect();
        names.sort();
        names.dedup();
        let show = |field: Option<Field>| field.map_or("absent".into(), |field| field.to_string());
        let mut phrases: Vec<String> = names
            .into_iter()
            .map(|name| (name, self.get(name), expected.get(name)))
            .filter(|(_, ours, theirs)| ours != theirs)
            .map(|(name, ours, theirs)| {
                format!("{} is {}, expected {}", self.label(name), show(ours), show(theirs))
            })
            .collect();
        if !expected.rest.is_empty() {
            phrases.push(format!("{} of the expected bytes fit no field", expected.rest.len()));
        }
        if phrases.is_empty() && self.fields != expected.fields {
            phrases.push("the legacy prefixes are in another order".into());
        }
        phrases
    }

    fn get(&self, name: Name) -> Option<Field> {
        self.iter().find(|field| field.name == name)
    }

    /// Stops where the bytes run out, or stop making sense.
    fn read_instruction(&mut self) -> Option<()> {
        loop {
            match self.rest.first()? {
                0x26 | 0x2e | 0x36 | 0x3e | 0x64 | 0x65 => self.read(&[&[(Segment, 8)]])?,
                0x67 => self.read(&[&[(AddressSize, 8)]])?,
                _ => break,
            }
        }
        self.read(&[&[(Escape, 8)]])?;
        self.read(match self.value(Escape)? {
            EVEX => EVEX_LAYOUT,
            VEX3 => VEX3_LAYOUT,
            VEX2 => VEX2_LAYOUT,
            _ => return None,
        })?;
        self.read(&[&[(Opcode, 8)], &[(Mod, 2), (Reg, 3), (Rm, 3)]])?;

        let (mode, rm) = (self.value(Mod)?, self.value(Rm)?);
        if mode != 0b11 && rm == 0b100 {
            self.read(&[&[(Scale, 2), (Index, 3), (Base, 3)]])?;
        }
        match (mode, self.value(Base).unwrap_or(rm)) {
            (0b01, _) => self.read(&[&[(Disp8, 8)]])?,
            (0b10, _) | (0b00, 0b101) => {
                let (bytes, rest) = self.rest.split_first_chunk()?;
                self.fields.push(Field {
                    name: Disp32,
                    value: u32::from_le_bytes(*bytes),
                    width: 32,
                });
                self.rest = rest;
            }
            _ => {}
        }
        self.read(&[&[(Immediate, 8)]])
    }

    fn read(&mut self, layout: Layout) -> Option<()> {
        for fields in layout {
            let (&byte, rest) = self.rest.split_first()?;
            let mut shift = u8::BITS;
            for &(name, width) in *fields {
                shift -= width;
                let value = u32::from(byte) >> shift & ((1 << width) - 1);
                self.fields.push(Field { name, value, width });
            }
            self.rest = rest;
        }
        Some(())
    }
}

pub fn escape(byte: Option<u32>) -> &'static str {
    match byte {
        Some(EVEX) => "EVEX",
        Some(VEX3) => "three-byte VEX",
        Some(VEX2) => "two-byte VEX",
        _ => "neither VEX nor EVEX",
    }
}

/// Whole bytes in hex, and anything less in binary.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, width) = (self.value, self.width as usize);
        match width {
            ..8 => write!(f, "{value:0width$b}"),
            _ => write!(f, "0x{value:0digits$x}", digits = width / 4),
        }
    }
}
