//! `opmask encode --explain`: every field of an encoding, and what it means there.

use std::io::{self, Write};

use opmask::evex::inspect::Inspection;
use opmask::evex::registers::{r32, r64};

use super::fields::Name::*;
use super::fields::{Field, Fields, Name, escape};

pub fn write(inspection: &Inspection, out: &mut impl Write) -> io::Result<()> {
    let fields = Fields::of(inspection.encoded.as_bytes());
    let explainer = Explainer { inspection, fields: &fields };
    for field in fields.iter() {
        let (label, bits) = (fields.label(field.name), field.to_string());
        writeln!(out, "  {label:<12} {bits:<10}  {}", explainer.meaning(field))?;
    }
    Ok(())
}

struct Explainer<'a> {
    inspection: &'a Inspection,
    fields: &'a Fields<'a>,
}

impl Explainer<'_> {
    fn meaning(&self, Field { name, value, .. }: Field) -> String {
        let it = self.inspection;
        let pick = |meanings: &[&str]| meanings[value as usize].to_string();
        let extends =
            |field: &str, by: u32| format!("inverted: adds {} to {field}", (1 - value) * by);
        let has_sib = self.fields.value(Base).is_some();
        match name {
            Segment => format!("the {} segment", segment(value)),
            AddressSize => "the address has 32 bits".into(),
            Escape => escape(Some(value)).into(),
            R => extends("ModRM.reg", 8),
            X if has_sib => extends("SIB.index", 8),
            X if self.fields.value(Length).is_some() && it.rm.is_some() => extends("ModRM.rm", 16),
            X => "unused".into(),
            B => extends(if has_sib { "SIB.base" } else { "ModRM.rm" }, 8),
            RHigh => extends("ModRM.reg", 16),
            ReservedZero | ReservedOne => "fixed".into(),
            Map => format!("opcode map {}", pick(&["0", "0F", "0F38", "0F3A", "4", "5", "6"])),
            W => format!("W{value}: element or register size, or part of the opcode"),
            Vvvv => it.vvvv.as_ref().map_or("unused".into(), |name| format!("inverted: {name}")),
            Pp => pick(&["no implied prefix", "implies 66", "implies F3", "implies F2"]),
            Zeroing if self.fields.value(Mask) == Some(0) => "unused without a write mask".into(),
            Zeroing => pick(&["merging: masked-off lanes are kept", "zeroing of masked-off lanes"]),
            Length if it.has_rounding_mode => {
                pick(&["round to nearest", "round down", "round up", "round toward zero"])
            }
            Length if self.suppresses_exceptions() => "ignored under SAE".into(),
            Length | VexLength if !it.has_vector_length => "not a vector length here".into(),
            Length | VexLength => format!("{}-bit vectors", 128 << value),
            Context => match it.broadcast_count {
                Some(count) => format!("broadcast one {}-byte element to {count}", it.disp8_unit),
                None if it.has_rounding_mode => {
                    "L'L is a rounding mode; no exceptions (SAE)".into()
                }
                None => pick(&["no broadcast, rounding or SAE", "suppress all exceptions (SAE)"]),
            },
            VHigh => extends(if it.vector_index.is_some() { "SIB.index" } else { "vvvv" }, 16),
            Mask if value == 0 => "no write mask".into(),
            Mask => format!("write mask k{value}"),
            Opcode => {
                let flags: Vec<_> = it.encoded.features().map(|flag| format!("{flag:?}")).collect();
                format!("{} ({})", it.mnemonic, flags.join(", "))
            }
            Mod if self.is_baseless() => "memory, with a 32-bit displacement".into(),
            Mod => pick(&[
                "memory, with no displacement",
                "memory, with an 8-bit displacement",
                "memory, with a 32-bit displacement",
                "register",
            ]),
            Reg => it.reg.clone().unwrap_or_else(|| format!("/{value}: part of the opcode")),
            Rm if has_sib => "a SIB byte follows".into(),
            Rm if self.is_baseless() => "relative to the next instruction".into(),
            Rm => it.rm.clone().unwrap_or_else(|| self.base(value)),
            Scale => format!("index times {}", 1 << value),
            Index => self.index(value + self.extension(X, 8)),
            Base if self.is_baseless() => "no base".into(),
            Base => self.base(value),
            Disp8 => {
                let (units, unit) = (i32::from(value as i8), i32::from(it.disp8_unit));
                format!("{units} * {unit} = {} bytes", units * unit)
            }
            Disp32 => format!("{} bytes", value as i32),
            Immediate => it.is4.clone().unwrap_or_else(|| value.to_string()),
        }
    }

    fn suppresses_exceptions(&self) -> bool {
        self.fields.value(Context) == Some(1) && self.inspection.broadcast_count.is_none()
    }

    fn is_baseless(&self) -> bool {
        self.fields.value(Mod) == Some(0) && self.fields.value(Disp32).is_some()
    }

    /// What an inverted prefix bit adds to a register's number.
    fn extension(&self, bit: Name, weight: u32) -> u32 {
        if self.fields.value(bit) == Some(0) { weight } else { 0 }
    }

    fn base(&self, low_bits: u32) -> String {
        format!("base {}", self.address_register(low_bits + self.extension(B, 8)))
    }

    fn index(&self, number: u32) -> String {
        match self.inspection.vector_index {
            Some(family) => format!("index {family}{}", number + self.extension(VHigh, 16)),
            None if number == 0b100 => "no index".into(),
            None => format!("index {}", self.address_register(number)),
        }
    }

    fn address_register(&self, number: u32) -> String {
        let register = if self.fields.value(AddressSize).is_some() { r32 } else { r64 };
        register(number as u8).to_string()
    }
}

fn segment(prefix: u32) -> &'static str {
    match prefix {
        0x26 => "ES",
        0x2e => "CS",
        0x36 => "SS",
        0x3e => "DS",
        0x64 => "FS",
        _ => "GS",
    }
}
