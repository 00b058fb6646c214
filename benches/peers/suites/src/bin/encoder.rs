//! The encoder beside iced-x86's: registers known only at run time become code.

use harness::outcome::Written;
use harness::row::{Rival, Row, Size};
use harness::set::Set;
use harness::worker::Rows;

const INSTRUCTIONS: usize = 1024;

/// Each draw makes a masked load, a three-register EVEX instruction, a VEX one and a store.
const PER_DRAW: usize = 4;

/// Random bytes that choose three vector registers, a base, a mask and a displacement.
type Draw = [u8; 6];

fn operands([a, b, c, base, mask, offset]: Draw) -> ([u8; 3], u8, u8, i32) {
    ([a % 32, b % 32, c % 32], base % 16, 1 + mask % 7, 128 * i32::from(offset as i8))
}

fn main() -> std::io::Result<()> {
    harness::worker::serve(add_rows)
}

fn add_rows(rows: &mut Rows) {
    // The encoder is plain Rust, so it faces a default build.
    let row = Row::new("Encoder", "encode instructions", Size::Elements(INSTRUCTIONS))
        .sets(|set| set == Set::PORTABLE)
        .target(4.0, Rival::Fastest);
    rows.add(row, |race| {
        let draws: &[Draw] = race.data.random_bytes(INSTRUCTIONS / PER_DRAW * 6).as_chunks().0;
        race.output::<u8>(16 * INSTRUCTIONS);
        #[cfg(feature = "ours")]
        race.ours(move |_, out: &mut [u8], _| ours(out, draws).unwrap());
        #[cfg(feature = "peers")]
        {
            let mut encoder = iced_x86::Encoder::try_with_capacity(64, 16 * INSTRUCTIONS).unwrap();
            let peer = harness::worker::Peer::library("iced-x86");
            race.peer(peer, move |out: &mut [u8], _| iced(&mut encoder, out, draws).unwrap());
        }
    });
}

#[cfg(feature = "ours")]
fn ours(out: &mut [u8], draws: &[Draw]) -> Result<Written, opmask::evex::Error> {
    use opmask::evex::Mnemonic::{Vmaxpd, Vmovupd, Vpaddd};
    use opmask::evex::registers::{k, r64, ymm, zmm};
    use opmask::evex::{Instruction, Memory};

    let mut len = 0;
    let mut emit = |instruction: Instruction| {
        instruction.encode_into(out[len..].first_chunk_mut().unwrap()).map(|bytes| len += bytes)
    };
    for &draw in draws {
        let (numbers, base, mask, offset) = operands(draw);
        let ([a, b, c], [x, y, z]) = (numbers.map(zmm), numbers.map(|number| ymm(number % 16)));
        let memory = Memory::base(r64(base)).displacement(offset);
        emit(Instruction::new(Vmovupd).operand(a).operand(memory).mask(k(mask)))?;
        emit(Instruction::new(Vmaxpd).operand(a).operand(b).operand(c))?;
        emit(Instruction::new(Vpaddd).operand(x).operand(y).operand(z))?;
        emit(Instruction::new(Vmovupd).operand(memory).operand(a))?;
    }
    Ok(Written(len))
}

#[cfg(feature = "peers")]
fn iced(
    encoder: &mut iced_x86::Encoder,
    out: &mut [u8],
    draws: &[Draw],
) -> Result<Written, iced_x86::IcedError> {
    use iced_x86::Code::*;
    use iced_x86::{Instruction, MemoryOperand, Register};

    for &draw in draws {
        let (numbers, base, mask, offset) = operands(draw);
        let [a, b, c] = numbers.map(|number| Register::ZMM0 + u32::from(number));
        let [x, y, z] = numbers.map(|number| Register::YMM0 + u32::from(number % 16));
        // A displacement size of 1 asks for the shortest, and 0 for none.
        let (base, size) = (Register::RAX + u32::from(base), u32::from(offset != 0));
        let memory = MemoryOperand::with_base_displ_size(base, offset.into(), size);
        let mut load = Instruction::with2(EVEX_Vmovupd_zmm_k1z_zmmm512, a, memory)?;
        load.set_op_mask(Register::K0 + u32::from(mask));
        encoder.encode(&load, 0)?;
        encoder.encode(&Instruction::with3(EVEX_Vmaxpd_zmm_k1z_zmm_zmmm512b64_sae, a, b, c)?, 0)?;
        encoder.encode(&Instruction::with3(VEX_Vpaddd_ymm_ymm_ymmm256, x, y, z)?, 0)?;
        encoder.encode(&Instruction::with2(EVEX_Vmovupd_zmmm512_k1z_zmm, memory, a)?, 0)?;
    }

    // It writes only to a vector of its own. The copy is under 1% of its time.
    let mut code = encoder.take_buffer();
    let len = code.len();
    out[..len].copy_from_slice(&code);
    code.clear();
    encoder.set_buffer(code);
    Ok(Written(len))
}
