//! The typed API.

use iced_x86::RoundingControl;
use opmask::evex::registers::*;
use opmask::evex::{Instruction, Memory, Mnemonic, Prefix, Rounding, Syntax, inspect};

use crate::support::render::Dialect;
use crate::support::sample::{Address, LEGAL, Operand, Sample, with_every_mode};

fn register(register: iced_x86::Register) -> Register {
    use iced_x86::Register::{EAX, K0, XMM0, YMM0, ZMM0};
    let family = match register.base() {
        XMM0 => xmm,
        YMM0 => ymm,
        ZMM0 => zmm,
        K0 => k,
        EAX => r32,
        _ => r64,
    };
    family(register.number() as u8)
}

fn memory(sample: &Sample, address: Address) -> Memory {
    let mut memory = match address.base {
        iced_x86::Register::None => Memory::absolute(address.displacement),
        iced_x86::Register::RIP => Memory::rip(address.displacement),
        base => Memory::base(register(base)).displacement(address.displacement),
    };
    if address.index != iced_x86::Register::None {
        memory = memory.index(register(address.index), address.scale as u8);
    }
    if address.broadcast {
        memory = memory.broadcast(sample.broadcast_count() as u8);
    }
    memory.size(sample.memory_size() as u8)
}

fn build(sample: &Sample) -> Instruction {
    let mut instruction = Instruction::new(inspect::mnemonic(&sample.name()).unwrap());
    // The modes go first here, and last in the parsers.
    if sample.zeroing {
        instruction = instruction.zeroing();
    }
    if sample.mask != 0 {
        instruction = instruction.mask(k(sample.mask as u8));
    }
    instruction = match sample.rounding {
        RoundingControl::None if sample.sae => instruction.sae(),
        RoundingControl::None => instruction,
        RoundingControl::RoundToNearest => instruction.rounding(Rounding::Nearest),
        RoundingControl::RoundDown => instruction.rounding(Rounding::Down),
        RoundingControl::RoundUp => instruction.rounding(Rounding::Up),
        RoundingControl::RoundTowardZero => instruction.rounding(Rounding::TowardZero),
    };
    sample.operands.iter().fold(instruction, |instruction, operand| match *operand {
        Operand::Register(operand) => instruction.operand(register(operand)),
        Operand::Memory(address) => instruction.operand(memory(sample, address)),
        Operand::Immediate(value) => instruction.operand(value),
    })
}

#[test]
fn it_encodes_and_refuses_as_intel_text_does() {
    for sample in LEGAL.iter().chain(&with_every_mode()) {
        let text = sample.intel(Dialect::Gnu);
        let typed = build(sample);
        assert_eq!(
            typed.encode().ok(),
            opmask::evex::assemble(&text, Syntax::Intel).ok(),
            "{text}"
        );

        let mut out = [0xcc; 16];
        match typed.encode_into(&mut out) {
            Ok(len) => assert_eq!(&out[..len], typed.encode().unwrap().as_bytes(), "{text}"),
            Err(_) => assert_eq!(out, [0xcc; 16], "{text}"),
        }
    }
}

#[test]
fn the_last_call_of_a_kind_wins() {
    let add = |width: fn(u8) -> Register| {
        Instruction::new(Mnemonic::Vaddps).operand(width(0)).operand(width(1)).operand(width(2))
    };
    let twice =
        add(zmm).mask(k(6)).mask(k(1)).sae().rounding(Rounding::Up).rounding(Rounding::Down);
    assert_eq!(twice.encode().unwrap().to_string(), "62f1743958c2");
    let twice = add(xmm).prefix(Prefix::Evex).prefix(Prefix::Vex3).prefix(Prefix::Vex);
    assert_eq!(twice.encode().unwrap().to_string(), "c5f058c2");
    assert_eq!(add(xmm).prefix(Prefix::Vex3).encode().unwrap().to_string(), "c4e17058c2");
}

#[test]
fn errors_name_the_operand_and_the_rule() {
    let two = Instruction::new(Mnemonic::Vaddps).operand(zmm(0)).operand(zmm(1));
    let three = two.operand(zmm(2));
    let from = |memory: Memory| two.operand(memory);
    for (instruction, message) in [
        (
            two.operand(ymm(2)),
            "operand 3, `ymm2`: mixed vector widths: expected a ZMM register or memory",
        ),
        (three.mask(k(0)), "`vaddps`: K0 cannot be a write mask: its number means no mask"),
        (three.mask(zmm(31)), "`vaddps`: a write mask must be one of K1 to K7"),
        (three.operand(1).operand(2).operand(Memory::base(RAX)), "`vaddps`: too many operands"),
        (three.prefix(Prefix::Vex), "`vaddps`: there is no VEX encoding with these operands"),
        (from(Memory::base(RAX).index(RSP, 1)), "operand 3: RSP cannot be an index"),
        (from(Memory::base(RAX).index(RCX, 0)), "operand 3: the scale must be 1, 2, 4 or 8"),
        (
            from(Memory::rip(0).index(RCX, 1)),
            "operand 3: a RIP-relative address cannot have an index",
        ),
        (from(Memory::base(RAX).broadcast(17)), "operand 3: wrong broadcast count: expected 16"),
        (
            from(Memory::base(RAX).size(65)),
            "operand 3: wrong memory size: expected a byte count of 64",
        ),
    ] {
        assert_eq!(instruction.encode().unwrap_err().to_string(), message);
    }
}

#[test]
#[should_panic = "there is no register after zmm31"]
fn a_register_number_out_of_range_panics() {
    zmm(32);
}
