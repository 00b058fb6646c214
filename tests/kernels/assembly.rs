//! What the assembled routines are made of.

use object::read::archive::ArchiveFile;
use object::{File, Object, ObjectSection, ObjectSymbol};

/// Each routine's name, without the version, and its code. The archive is embedded, because the
/// emulator has no files.
pub fn routines() -> Vec<(String, Vec<u8>)> {
    let archive = include_bytes!(env!("OPMASK_ASM_ARCHIVE")).as_slice();
    let mut routines = Vec::new();
    for member in ArchiveFile::parse(archive).unwrap().members() {
        // The copy aligns it.
        let data = member.unwrap().data(archive).unwrap().to_vec();
        let file = File::parse(&*data).unwrap();
        for symbol in file.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined()) {
            let section = file.section_by_index(symbol.section_index().unwrap()).unwrap();
            let code = &section.data().unwrap()[(symbol.address() - section.address()) as usize..];
            let (_, name) =
                symbol.name().unwrap().split_once(env!("OPMASK_SYMBOL_PREFIX")).unwrap();
            routines.push((name.to_owned(), code[..code.len().min(4096)].to_vec()));
        }
    }
    routines
}

#[test]
#[cfg(target_arch = "x86_64")]
fn avx512_masks_the_instruction_itself() {
    use iced_x86::Mnemonic::*;
    use iced_x86::{Decoder, DecoderOptions, Register};
    const MERGING: bool = false;
    const ZEROING: bool = true;

    let routines = routines();
    for (name, mnemonic, zeroing) in [
        ("fast_max_f64_vv_merge", Vmaxpd, MERGING),
        ("fast_max_f64_vv_zero", Vmaxpd, ZEROING),
        ("reduce_max_f64_masked", Vmaxpd, MERGING),
        ("fast_min_f32_sv_merge", Vminps, MERGING),
        ("div_f64_vs_zero", Vdivpd, ZEROING),
        ("add_u8_vv_merge", Vpaddb, MERGING),
        ("max_f32_vv_zero", Vrangeps, ZEROING),
        ("reduce_min_i16_masked", Vpminsw, MERGING),
        ("sum_f64_masked", Vaddpd, MERGING),
    ] {
        let (_, code) = routines.iter().find(|(n, _)| *n == format!("{name}_avx512")).unwrap();
        let found = Decoder::new(64, code, DecoderOptions::NONE).into_iter().any(|instruction| {
            instruction.mnemonic() == mnemonic
                && instruction.op0_register().is_zmm()
                && instruction.op_mask() != Register::None
                && instruction.zeroing_masking() == zeroing
        });
        assert!(found, "{name} has no masked {mnemonic:?}");
    }
}
