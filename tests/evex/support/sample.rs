//! Random instructions in every form. The forms come from iced-x86, not from the table under test.

use std::sync::LazyLock;

use iced_x86::OpCodeOperandKind::{self, mem, seg_rDI, xmmp3_vvvv, zmmp3_vvvv};
use iced_x86::{
    Code, CpuidFeature, EncodingKind, Instruction, Mnemonic, OpCodeInfo, OpKind, Register,
    RoundingControl,
};

#[derive(Clone, Debug)]
pub struct Sample {
    pub code: Code,
    pub operands: Vec<Operand>,
    /// Zero for none.
    pub mask: u32,
    pub zeroing: bool,
    pub sae: bool,
    pub rounding: RoundingControl,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Register(Register),
    Memory(Address),
    Immediate(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Address {
    pub base: Register,
    pub index: Register,
    pub scale: u32,
    pub displacement: i32,
    pub broadcast: bool,
}

/// Every form with registers, with each rounding mode, and with each boundary displacement.
pub static LEGAL: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let random = &mut Random(1);
    let mut samples = Vec::new();
    for info in forms() {
        if !has_kind(info, |kind| kind == mem || is_indexed(kind)) {
            samples.extend((0..4).map(|_| Sample::new(info, None, random)));
            let rounds = info.can_use_rounding_control() && !info.ignores_rounding_control();
            for rounding in ROUNDINGS.into_iter().filter(|_| rounds) {
                samples.push(Sample { rounding, ..Sample::new(info, None, random) });
            }
            if info.can_suppress_all_exceptions() {
                samples.push(Sample { sae: true, ..Sample::new(info, None, random) });
            }
        }
        for broadcast in [false, true] {
            if takes_memory(info) && (!broadcast || info.can_broadcast()) {
                let n = disp8_unit(info, broadcast);
                let edges = [0, 1, n, -n, 127 * n, 127 * n + 1, 128 * n, -128 * n, -129 * n];
                for displacement in edges.into_iter().chain([i32::MIN, i32::MAX]) {
                    samples.push(Sample::new(info, Some((displacement, broadcast)), random));
                }
            }
        }
    }
    samples
});

/// Every form with each mode forced on it, whether or not it is allowed there.
pub fn with_every_mode() -> Vec<Sample> {
    let random = &mut Random(2);
    let mut samples = Vec::new();
    for info in forms().filter(|info| info.op_count() > 0) {
        let memory = takes_memory(info).then_some((64, false));
        for memory in if memory.is_some() { vec![None, memory] } else { vec![None] } {
            let plain = Sample::new(info, memory, random);
            let plain = Sample { mask: u32::from(info.require_op_mask_register()), ..plain };
            let plain = Sample { zeroing: false, ..plain };
            samples.extend([
                Sample { mask: 0, ..plain.clone() },
                Sample { mask: 5, ..plain.clone() },
                Sample { mask: 5, zeroing: true, ..plain.clone() },
                Sample { mask: 0, zeroing: true, ..plain.clone() },
                Sample { sae: true, ..plain.clone() },
                Sample { rounding: RoundingControl::RoundUp, ..plain.clone() },
                plain.with_vectors(|_| 3),
                plain.with_vectors(|number| number | 16),
            ]);
        }
        if takes_memory(info) {
            samples.push(Sample::new(info, Some((64, true)), random));
        }
    }
    samples
}

const ROUNDINGS: [RoundingControl; 4] = {
    use RoundingControl::*;
    [RoundToNearest, RoundDown, RoundUp, RoundTowardZero]
};

/// All that has AVX in its name, and the other extensions that the encoder covers.
fn forms() -> impl Iterator<Item = &'static OpCodeInfo> {
    use CpuidFeature::*;
    let is_covered = |feature: &CpuidFeature| {
        let vex = [FMA, F16C, BMI1, BMI2, AES, VAES, PCLMULQDQ, VPCLMULQDQ, GFNI];
        vex.contains(feature) || format!("{feature:?}").starts_with("AVX")
    };
    let beyond_gnu_as = [Code::EVEX_Vmovw_xmm_r64m16, Code::EVEX_Vmovw_r64m16_xmm];
    Code::values().map(Code::op_code).filter(move |info| {
        matches!(info.encoding(), EncodingKind::VEX | EncodingKind::EVEX)
            && !beyond_gnu_as.contains(&info.code())
            && info.code().cpuid_features().iter().all(is_covered)
    })
}

fn has_kind(info: &OpCodeInfo, test: impl Fn(OpCodeOperandKind) -> bool) -> bool {
    info.op_kinds().iter().copied().any(test)
}

fn is_indexed(kind: OpCodeOperandKind) -> bool {
    format!("{kind:?}").starts_with("mem_vsib")
}

fn takes_memory(info: &OpCodeInfo) -> bool {
    has_kind(info, |kind| format!("{kind:?}").contains("mem"))
}

/// iced-x86 names a tuple type by its units: `N64b8`.
fn disp8_unit(info: &OpCodeInfo, broadcast: bool) -> i32 {
    let name = format!("{:?}", info.tuple_type());
    name[1..].split('b').nth(broadcast.into()).unwrap().parse().unwrap()
}

impl Sample {
    /// `memory` is a displacement and whether to broadcast, or `None` to prefer a register.
    fn new(info: &OpCodeInfo, memory: Option<(i32, bool)>, random: &mut Random) -> Sample {
        let vectors = if info.encoding() == EncodingKind::EVEX { 32 } else { 16 };
        // Distinct registers suit every instruction, and show up swapped operands.
        let mut unused: Vec<u32> = (0..vectors).collect();
        if has_kind(info, |kind| matches!(kind, xmmp3_vvvv | zmmp3_vvvv)) {
            unused.retain(|number| number % 4 == 0);
        }
        let mut operand = |kind: OpCodeOperandKind| {
            let name = format!("{kind:?}");
            let mut vector = |letter, random: &mut Random| {
                let number = unused.swap_remove(random.below(unused.len() as u32) as usize);
                [Register::XMM0, Register::YMM0, Register::ZMM0][usize::from(letter - b'x')]
                    + number
            };
            if name.starts_with("mem") || name.ends_with("mem") && memory.is_some() {
                let index =
                    is_indexed(kind).then(|| vector(*name.as_bytes().last().unwrap(), random));
                return Operand::Memory(Address::new(index, memory.unwrap_or_default(), random));
            }
            Operand::Register(match name.as_bytes() {
                [b'i', ..] => return Operand::Immediate(random.below(256) as u8),
                [b'k', ..] => Register::K0 + random.below(8),
                [b'r', b'3', ..] => Register::EAX + random.below(16),
                [b'r', ..] => Register::RAX + random.below(16),
                letters => vector(letters[0], random),
            })
        };
        let kinds = info.op_kinds().iter().filter(|&&kind| kind != seg_rDI);
        let operands: Vec<Operand> = kinds.map(|&kind| operand(kind)).collect();

        let is_masked = info.require_op_mask_register()
            || info.can_use_op_mask_register() && random.below(3) > 0;
        let can_zero = is_masked
            && info.can_use_zeroing_masking()
            && matches!(operands[0], Operand::Register(_));
        Sample {
            code: info.code(),
            operands,
            mask: if is_masked { 1 + random.below(7) } else { 0 },
            zeroing: can_zero && random.below(2) == 0,
            sae: false,
            rounding: RoundingControl::None,
        }
    }

    fn with_vectors(&self, renumber: impl Fn(u32) -> u32) -> Sample {
        let mut sample = self.clone();
        for operand in &mut sample.operands {
            if let Operand::Register(register) | Operand::Memory(Address { index: register, .. }) =
                operand
            {
                if register.is_vector_register() {
                    *register = register.base() + renumber(register.number() as u32);
                }
            }
        }
        sample
    }

    pub fn info(&self) -> &'static OpCodeInfo {
        self.code.op_code()
    }

    /// Go lacks these, and NASM 2.16 gets many of them wrong.
    pub fn is_recent_or_rare(&self) -> bool {
        use CpuidFeature::*;
        let recent = [
            AVX512_BF16,
            AVX512_FP16,
            AVX512_VP2INTERSECT,
            AVX_IFMA,
            AVX_NE_CONVERT,
            AVX_VNNI,
            AVX_VNNI_INT8,
            AVX_VNNI_INT16,
        ];
        self.code.cpuid_features().iter().any(|feature| recent.contains(feature))
            || [Mnemonic::Vpcmpestri64, Mnemonic::Vpcmpestrm64].contains(&self.code.mnemonic())
    }

    /// AVX-VNNI-INT16 is newer than binutils 2.40.
    pub fn is_known_to_gnu(&self) -> bool {
        self.code.cpuid_features() != [CpuidFeature::AVX_VNNI_INT16]
    }

    pub fn address(&self) -> Option<Address> {
        self.operands.iter().find_map(|operand| match operand {
            Operand::Memory(address) => Some(*address),
            _ => None,
        })
    }

    /// The bytes in the memory operand, or in one element of a broadcast.
    pub fn memory_size(&self) -> usize {
        let is_broadcast = self.address().is_some_and(|address| address.broadcast);
        match self.info().broadcast_memory_size().size() {
            element @ 1.. if is_broadcast => element,
            _ => self.info().memory_size().size(),
        }
    }

    pub fn broadcast_count(&self) -> usize {
        (self.info().memory_size().size() / self.memory_size()).max(2)
    }

    /// Whether `bytes` decode to this instruction, in any encoding.
    pub fn is_encoded_by(&self, bytes: &[u8]) -> bool {
        let Some(decoded) = super::decode(bytes) else { return false };
        let operands = (0..decoded.op_count()).filter_map(|at| decoded_operand(&decoded, at));
        let widen = |operand| match operand {
            Operand::Register(register) if register.is_gpr() && self.ignores_register_width() => {
                Operand::Register(register.full_register())
            }
            _ => operand,
        };
        decoded.mnemonic() == self.code.mnemonic()
            && operands.map(widen).eq(self.operands.iter().copied().map(widen))
            && self.address().is_none_or(|_| decoded.memory_size().size() == self.memory_size())
            && decoded.op_mask().number() as u32 == self.mask
            && decoded.zeroing_masking() == self.zeroing
            && decoded.suppress_all_exceptions() == self.sae
            && decoded.rounding_control() == self.rounding
    }

    /// Whether the 32-bit register does all that the 64-bit one would.
    fn ignores_register_width(&self) -> bool {
        use Mnemonic::*;
        [Vextractps, Vmovmskpd, Vmovmskps, Vpextrb, Vpextrw, Vpinsrb, Vpinsrw, Vpmovmskb]
            .contains(&self.code.mnemonic())
    }
}

fn decoded_operand(decoded: &Instruction, position: u32) -> Option<Operand> {
    Some(match decoded.op_kind(position) {
        OpKind::Register => Operand::Register(decoded.op_register(position)),
        OpKind::Immediate8 => Operand::Immediate(decoded.immediate8()),
        OpKind::Memory => {
            let next = if decoded.is_ip_rel_memory_operand() { decoded.next_ip() } else { 0 };
            Operand::Memory(Address {
                base: decoded.memory_base(),
                index: decoded.memory_index(),
                scale: decoded.memory_index_scale(),
                displacement: decoded.memory_displacement64().wrapping_sub(next) as i32,
                broadcast: decoded.is_broadcast(),
            })
        }
        _ => return None,
    })
}

impl Address {
    fn new(vector: Option<Register>, memory: (i32, bool), random: &mut Random) -> Address {
        let (displacement, broadcast) = memory;
        let first = if random.below(16) == 0 { Register::EAX } else { Register::RAX };
        let scalar = Some(first + random.below(16)).filter(|index| index.number() != 4);
        let index = vector.or(scalar.filter(|_| random.below(2) == 0));
        let base = match random.below(16) {
            0 => Register::None,
            1 if index.is_none() => Register::RIP,
            _ => first + random.below(16),
        };
        let scale = if index.is_some() { 1 << random.below(4) } else { 1 };
        Address { base, index: index.unwrap_or(Register::None), scale, displacement, broadcast }
    }
}

/// Knuth's MMIX generator. The samples are the same in every run.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (((self.0 >> 32) * u64::from(limit)) >> 32) as u32
    }
}
