//! What the command line and the tests see of the table. Not public API.

use std::string::{String, ToString};
use std::vec::Vec;

use super::shape::class::{XMM_INDEXED, YMM_INDEXED, ZMM_INDEXED};
use super::shape::{MAX_OPERANDS, need};
pub use super::syntax::MAX_TEXT_LEN;
use super::{Encoded, Error, Mnemonic, Syntax, head, text};

/// A row of the table, at one vector length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FormId {
    pub name: &'static str,
    /// Its place among the mnemonic's forms, from zero.
    pub position: usize,
}

/// What an instruction's bytes mean, where they cannot say so themselves.
pub struct Inspection {
    pub encoded: Encoded,
    pub mnemonic: Mnemonic,
    pub form: FormId,
    /// The register in each slot, where it holds one.
    pub reg: Option<String>,
    pub vvvv: Option<String>,
    pub rm: Option<String>,
    pub is4: Option<String>,
    pub vector_index: Option<&'static str>,
    /// False for scalars, masks and the like, where `L` has a fixed value or none.
    pub has_vector_length: bool,
    pub has_rounding_mode: bool,
    pub broadcast_count: Option<u8>,
    /// The bytes that one unit of an 8-bit displacement stands for.
    pub disp8_unit: u8,
}

pub fn mnemonic(name: &str) -> Option<Mnemonic> {
    Mnemonic::named(name)
}

pub fn forms() -> impl Iterator<Item = FormId> {
    Mnemonic::all().flat_map(|mnemonic| {
        (0..mnemonic.forms().len()).map(move |position| FormId { name: mnemonic.name(), position })
    })
}

pub fn inspect(text: &str, syntax: Syntax) -> Result<Inspection, Error> {
    let (instruction, form) = text::resolve(text, syntax)?;
    let (mnemonic, shape) = (instruction.mnemonic, instruction.shape);
    let siblings = mnemonic.forms();
    let register = |position: usize| instruction.register(position).map(|r| r.to_string());
    let in_slot = |slot: u32| register(form.slots.iter().position(|&bits| bits == slot)?);
    let broadcast = instruction.address.broadcast;

    Ok(Inspection {
        encoded: instruction.encode_as(form),
        mnemonic,
        form: FormId {
            name: mnemonic.name(),
            position: siblings.iter().take_while(|other| !core::ptr::eq(*other, form)).count(),
        },
        reg: in_slot(head::REG),
        vvvv: in_slot(head::VVVV),
        rm: in_slot(head::RM),
        is4: register(MAX_OPERANDS - 1),
        vector_index: [(XMM_INDEXED, "xmm"), (YMM_INDEXED, "ymm"), (ZMM_INDEXED, "zmm")]
            .into_iter()
            .find_map(|(class, name)| shape.find(class).map(|_| name)),
        has_vector_length: form.has_vector_length,
        has_rounding_mode: shape.needs & need::ROUNDING != 0,
        broadcast_count: broadcast.then_some((form.offers.needs >> need::COUNT_SHIFT) as u8),
        disp8_unit: 1 << form.disp8_shift[usize::from(broadcast)],
    })
}

/// The instruction in each form that fits it, where other assemblers may choose otherwise.
pub fn every_encoding(text: &str, syntax: Syntax) -> Result<Vec<Encoded>, Error> {
    let (instruction, _) = text::resolve(text, syntax)?;
    let forms = instruction.mnemonic.forms().iter();
    let fitting = forms.filter(|form| instruction.shape.fits(form.offers));
    Ok(fitting.map(|form| instruction.encode_as(form)).collect())
}
