//! The typed API beside iced-x86's encoder, on the same instructions.
//!
//! `encode` starts from instructions that are already built. `build_and_encode` starts from
//! register numbers that are known only at run time. Each side appends to a buffer that it
//! reuses, and the two sides' bytes are compared first.
//!
//! With the `cli` feature, `verify` times the whole command on tables of three sizes.

use std::hint::black_box;
use std::process::Command;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use iced_x86::{Code, Encoder, IcedError, MemoryOperand, Register, RoundingControl};
use opmask::evex::registers::{k, r64, ymm, zmm};
use opmask::evex::{Instruction, Memory, Mnemonic, Rounding};

type Iced = iced_x86::Instruction;

const BODY_LEN: usize = 12;
const BODIES: usize = 64;
const INSTRUCTIONS: usize = BODY_LEN * BODIES;

/// What a register allocator decides for one copy of the loop body.
struct Allocation {
    zmm: [u8; 3],
    ymm: [u8; 3],
    base: u8,
    index: u8,
    mask: u8,
    displacement: i32,
}

fn allocations() -> Vec<Allocation> {
    let allocation = |n: u8| Allocation {
        zmm: [n % 32, (n + 11) % 32, (n + 22) % 32],
        ymm: [n % 16, (n + 5) % 16, (n + 10) % 16],
        base: n % 16,
        index: 5 + n % 11,
        mask: 1 + n % 7,
        displacement: (i32::from(n) - 16) * 256,
    };
    (0..BODIES as u8).map(allocation).collect()
}

/// Eight EVEX instructions and four VEX ones, five of them with memory.
#[inline(always)]
fn our_body(with: &Allocation, mut emit: impl FnMut(&Instruction)) {
    use Mnemonic::*;
    let ([a, b, c], [x, y, z]) = (with.zmm.map(zmm), with.ymm.map(ymm));
    let (mask, near) = (k(with.mask), Memory::base(r64(with.base)).displacement(with.displacement));
    let indexed = near.index(r64(with.index), 8);
    let new = Instruction::new;

    emit(&new(Vmovupd).operand(a).operand(indexed).mask(mask).zeroing());
    emit(&new(Vaddpd).operand(a).operand(b).operand(c));
    emit(&new(Vfmadd231pd).operand(a).operand(b).operand(near.broadcast(8)));
    emit(&new(Vmulps).operand(c).operand(a).operand(b).rounding(Rounding::TowardZero));
    emit(&new(Vpternlogd).operand(b).operand(c).operand(a).operand(0x96));
    emit(&new(Vcmppd).operand(mask).operand(a).operand(b).operand(1));
    emit(&new(Vpgatherdd).operand(a).operand(near.index(b, 4)).mask(mask));
    emit(&new(Vmovupd).operand(indexed).operand(a).mask(mask));
    emit(&new(Vpaddd).operand(x).operand(y).operand(z));
    emit(&new(Vpshufb).operand(x).operand(y).operand(near));
    emit(&new(Vpermq).operand(z).operand(x).operand(0xd8));
    emit(&new(Kmovq).operand(mask).operand(r64(with.index)));
}

#[inline(always)]
fn iced_body(with: &Allocation, mut emit: impl FnMut(&Iced)) -> Result<(), IcedError> {
    use Code::*;
    let [a, b, c] = with.zmm.map(|number| Register::ZMM0 + u32::from(number));
    let [x, y, z] = with.ymm.map(|number| Register::YMM0 + u32::from(number));
    let [base, index] = [with.base, with.index].map(|number| Register::RAX + u32::from(number));
    let mask = Register::K0 + u32::from(with.mask);
    // A displacement size of 1 asks for the shortest, and 0 for none.
    let (offset, size) = (i64::from(with.displacement), u32::from(with.displacement != 0));
    let memory = |index, scale, broadcast| {
        MemoryOperand::new(base, index, scale, offset, size, broadcast, Register::None)
    };
    let masked = |mut instruction: Iced| {
        instruction.set_op_mask(mask);
        instruction
    };

    let mut load = masked(Iced::with2(EVEX_Vmovupd_zmm_k1z_zmmm512, a, memory(index, 8, false))?);
    load.set_zeroing_masking(true);
    emit(&load);
    emit(&Iced::with3(EVEX_Vaddpd_zmm_k1z_zmm_zmmm512b64_er, a, b, c)?);
    let broadcast = memory(Register::None, 1, true);
    emit(&Iced::with3(EVEX_Vfmadd231pd_zmm_k1z_zmm_zmmm512b64_er, a, b, broadcast)?);
    let mut multiply = Iced::with3(EVEX_Vmulps_zmm_k1z_zmm_zmmm512b32_er, c, a, b)?;
    multiply.set_rounding_control(RoundingControl::RoundTowardZero);
    emit(&multiply);
    emit(&Iced::with4(EVEX_Vpternlogd_zmm_k1z_zmm_zmmm512b32_imm8, b, c, a, 0x96)?);
    emit(&Iced::with4(EVEX_Vcmppd_kr_k1_zmm_zmmm512b64_imm8_sae, mask, a, b, 1)?);
    emit(&masked(Iced::with2(EVEX_Vpgatherdd_zmm_k1_vm32z, a, memory(b, 4, false))?));
    emit(&masked(Iced::with2(EVEX_Vmovupd_zmmm512_k1z_zmm, memory(index, 8, false), a)?));
    emit(&Iced::with3(VEX_Vpaddd_ymm_ymm_ymmm256, x, y, z)?);
    emit(&Iced::with3(VEX_Vpshufb_ymm_ymm_ymmm256, x, y, memory(Register::None, 1, false))?);
    emit(&Iced::with3(VEX_Vpermq_ymm_ymmm256_imm8, z, x, 0xd8)?);
    emit(&Iced::with2(VEX_Kmovq_kr_r64, mask, index)?);
    Ok(())
}

/// A code buffer that is filled again and again.
trait Sink {
    type Instruction: Copy;
    const NAME: &str;

    fn new() -> Self;
    fn body(with: &Allocation, emit: impl FnMut(&Self::Instruction));
    fn append(&mut self, instruction: &Self::Instruction);
    /// Shows the code to `reader`, and then forgets it.
    fn drain(&mut self, reader: impl FnOnce(&[u8]));
}

struct Ours {
    code: Vec<u8>,
    len: usize,
}

impl Sink for Ours {
    type Instruction = Instruction;
    const NAME: &str = "opmask";

    fn new() -> Ours {
        Ours { code: vec![0; 16 * INSTRUCTIONS], len: 0 }
    }

    #[inline(always)]
    fn body(with: &Allocation, emit: impl FnMut(&Instruction)) {
        our_body(with, emit);
    }

    #[inline(always)]
    fn append(&mut self, instruction: &Instruction) {
        let room = self.code[self.len..].first_chunk_mut().unwrap();
        self.len += instruction.encode_into(room).unwrap();
    }

    fn drain(&mut self, reader: impl FnOnce(&[u8])) {
        reader(&self.code[..std::mem::take(&mut self.len)]);
    }
}

impl Sink for Encoder {
    type Instruction = Iced;
    const NAME: &str = "iced-x86";

    fn new() -> Encoder {
        Encoder::try_with_capacity(64, 16 * INSTRUCTIONS).unwrap()
    }

    #[inline(always)]
    fn body(with: &Allocation, emit: impl FnMut(&Iced)) {
        iced_body(with, emit).unwrap();
    }

    #[inline(always)]
    fn append(&mut self, instruction: &Iced) {
        self.encode(instruction, 0).unwrap();
    }

    fn drain(&mut self, reader: impl FnOnce(&[u8])) {
        let mut code = self.take_buffer();
        reader(&code);
        code.clear();
        self.set_buffer(code);
    }
}

fn built<S: Sink>() -> Vec<S::Instruction> {
    let mut instructions = Vec::new();
    for allocation in allocations() {
        S::body(&allocation, |instruction| instructions.push(*instruction));
    }
    instructions
}

fn code<S: Sink>() -> Vec<u8> {
    let (mut sink, mut bytes) = (S::new(), Vec::new());
    built::<S>().iter().for_each(|instruction| sink.append(instruction));
    sink.drain(|code| bytes.extend(code));
    bytes
}

fn measure<S: Sink>(criterion: &mut Criterion, group: &str, mut fill: impl FnMut(&mut S)) {
    let mut sink = S::new();
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(INSTRUCTIONS as u64));
    group.bench_function(S::NAME, |bencher| {
        bencher.iter(|| {
            fill(&mut sink);
            sink.drain(|code| _ = black_box(code));
        });
    });
}

fn encode<S: Sink>(criterion: &mut Criterion) {
    let instructions = built::<S>();
    measure(criterion, "encode", |sink: &mut S| {
        black_box(&instructions).iter().for_each(|instruction| sink.append(instruction));
    });
}

fn build_and_encode<S: Sink>(criterion: &mut Criterion) {
    let allocations = allocations();
    measure(criterion, "build_and_encode", |sink: &mut S| {
        for allocation in black_box(&allocations) {
            S::body(allocation, |instruction| sink.append(instruction));
        }
    });
}

fn compare(criterion: &mut Criterion) {
    assert_eq!(built::<Ours>().len(), INSTRUCTIONS);
    assert!(code::<Ours>() == code::<Encoder>(), "the two encoders disagree");
    encode::<Ours>(criterion);
    encode::<Encoder>(criterion);
    build_and_encode::<Ours>(criterion);
    build_and_encode::<Encoder>(criterion);
}

fn verify(criterion: &mut Criterion) {
    let Some(opmask) = option_env!("CARGO_BIN_EXE_opmask").filter(|_| cfg!(feature = "cli")) else {
        return;
    };
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/verify.txt");
    let rows = include_str!("../testdata/go.txt").split_inclusive('\n');
    let rows = rows.filter(|line| line.contains(" // ")).cycle();

    let mut group = criterion.benchmark_group("verify");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for len in [10_000, 100_000, 1_000_000] {
        std::fs::write(path, String::from_iter(rows.clone().take(len))).unwrap();
        group.throughput(Throughput::Elements(len as u64));
        group.bench_function(len.to_string(), |bencher| {
            bencher.iter(|| {
                let output = Command::new(opmask).args(["verify", path]).output().unwrap();
                assert_eq!(output.stdout, format!("{len} passed, 0 failed\n").as_bytes());
            });
        });
    }
    std::fs::remove_file(path).unwrap();
}

criterion_group!(benches, compare, verify);
criterion_main!(benches);
