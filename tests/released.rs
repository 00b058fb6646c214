//! Programs and tables written against opmask 0.1.0, which must work for good.
//!
//! **Never edit this file.** If it stops compiling or passing, the change that did that breaks
//! users. It shares no code or data with other tests, so that editing those cannot weaken it.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe, catch_unwind};

use opmask::{
    Cmp, Error, Float, FloatOrder, InPlace, Index, Kernels, Mask, Masked, MaskedMut, Number,
    Operand, Output, Sha1, Values, ValuesOrScalar,
};

const K: Kernels = Kernels::REFERENCE.with_order(FloatOrder::SkipNan);
const ABC: &str = "a9993e364706816aba3e25717850c26c9cd0d89d";

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().concat()
}

fn type_of<T>(_: T) -> &'static str {
    std::any::type_name::<T>()
}

/// Elements 0 and 2 of three.
fn ends() -> Mask<'static> {
    Mask::new(&[0b1010], 1, 3)
}

#[test]
fn types_keep_their_traits() {
    fn plain<T: Send + Sync + Unpin + RefUnwindSafe + Debug>() {}
    fn copy<T: Copy + Send + Sync + Unpin + UnwindSafe + Debug>() {}
    fn key<T: Copy + Send + Sync + Eq + Hash + Debug>() {}
    fn error<T: std::error::Error + Clone + Eq + Send + Sync + 'static>() {}
    fn default<T: Default + Clone>() {}

    key::<(Kernels, Cmp, FloatOrder)>();
    copy::<(Kernels, Mask<'_>, Masked<'_, f32>, InPlace)>();
    plain::<(MaskedMut<'_, f32>, Sha1)>();
    default::<(Kernels, FloatOrder, Sha1)>();
    error::<Error>();
    assert_eq!(FloatOrder::default(), FloatOrder::SkipNan);
}

#[test]
fn sets_are_listed_and_named() {
    fn list(sets: impl Iterator<Item = impl Display> + Clone) -> Vec<String> {
        sets.map(|set| set.to_string()).collect()
    }
    assert_eq!(list(Kernels::available())[0], "portable");
    assert_eq!(Kernels::available().next(), Some(K));
    assert_eq!(Kernels::available().last(), Some(Kernels::detect()));
    assert_eq!(Kernels::default(), Kernels::detect());
}

/// A further type parameter would break each of these.
#[test]
fn turbofishes() -> Result<(), Error> {
    let (values, mut out, mut bits) = ([3.0, -1.0, 2.0], [0.0; 3], [0]);
    for k in Kernels::available() {
        k.fill::<f32>(&mut out, 1.0);
        k.add::<f32, _, _>(&mut out, InPlace, &values);
        k.sub::<f32, _, _>(&mut out, 10.0, InPlace);
        k.mul::<f32, _, _>(&mut out, InPlace, 3.0);
        k.div::<f32, _, _>(&mut out, InPlace, 2.0);
        assert_eq!(out, [9.0, 15.0, 10.5]);
        k.max::<f32, _, _>(ends().merge::<f32, [f32; 3]>(&mut out), InPlace, 10.0);
        k.min::<f32, _, _>(&mut out, InPlace, 14.0);
        assert_eq!(out, [10.0, 14.0, 10.5]);
        k.fast_max::<f32, _, _>(ends().zero::<f32, [f32]>(&mut out), &values, 2.5);
        k.fast_min::<f32, _, _>(&mut out, InPlace, 2.75);
        assert_eq!(out, [2.75, 0.0, 2.5]);
        k.select::<f32, _, _>(&mut out, ends(), &values, 7.0);
        assert_eq!(out, [3.0, 7.0, 2.0]);

        assert_eq!(k.reduce_max::<f32>(&values), Some(3.0));
        assert_eq!(k.reduce_min::<f32>(ends().over::<f32, [f32]>(&values)), Some(2.0));
        assert_eq!((k.argmax::<f32>(&values), k.argmin::<f32>(&values)), (Some(0), Some(1)));
        assert_eq!((k.sum::<f32>(&values), k.mean::<u8>(&[1, 2])), (4.0, Some(1.5)));

        let low = k.compare::<f32, _>(&mut bits, &values, Cmp::Lt, 3.0);
        assert_eq!(k.filter::<f32>(&mut out, &values, low), 2);
        assert_eq!(out[..2], [-1.0, 2.0]);
        k.broadcast::<f32>(&mut out, &[3], &[5.0], &[1])?;
        k.scatter_add::<f32, u64, _>(&mut out, &[2, 2], &[1.0, 2.0])?;
        assert_eq!(out, [5.0, 5.0, 8.0]);
        k.gather::<f32, u32>(&mut out, &values, &[2, 2, 0])?;
        assert_eq!(out, [2.0, 2.0, 3.0]);

        let (mut digests, mut streams) = ([[0; 20]; 2], vec![Sha1::with_kernels(k)]);
        k.sha1_many::<[[u8; 20]], &str>(&mut digests[..1], &["abc"]);
        k.sha1_chunks::<[[u8; 20]]>(&mut digests[1..], "abc", 3);
        k.sha1_update_many::<Vec<Sha1>, &str>(&mut streams, &["abc"]);
        assert_eq!(
            [digests[0], digests[1], streams.remove(0).finalize()].map(|d| hex(&d)),
            [ABC; 3]
        );
    }
    Ok(())
}

/// Each reference is used again, which compiles only while a parameter is spelled `&mut`.
#[test]
fn reborrows() -> Result<(), Error> {
    let (out, bits): (&mut [i32], &mut [u8]) = (&mut [0; 3], &mut [0]);
    K.broadcast(out, &[3], &[4], &[1])?;
    K.gather(out, &[1, 2], &[1u32, 0, 1])?;
    K.scatter_add(out, &[0u32], 5)?;
    K.select(out, ends(), InPlace, 9);
    K.add(ends().merge(out), InPlace, 1);
    assert_eq!(out, [8, 9, 3]);
    K.add(ends().zero(out), InPlace, 1);
    assert_eq!(K.filter(out, &[5, 6, 7], ends()), 2);
    assert_eq!(out[..2], [5, 7]);

    let first = Mask::new(&[0b011], 0, 3);
    assert_eq!(K.compare(bits, &[1, 2, 3], Cmp::Ge, 2).bytes(), [0b110]);
    assert_eq!(K.and(bits, ends(), first).bytes(), [0b001]);
    assert_eq!(K.or(bits, ends(), first).bytes(), [0b111]);
    assert_eq!(K.and_not(bits, ends(), first).bytes(), [0b100]);
    assert_eq!(K.count(K.not(bits, ends())), 1);
    assert_eq!(bits, [0b010]);

    let (digests, streams): (&mut [[u8; 20]], &mut [Sha1]) = (&mut [[0; 20]], &mut [Sha1::new()]);
    K.sha1_many(digests, &[""]);
    K.sha1_chunks(digests, "abc", 9);
    K.sha1_update_many(streams, &["a"]);
    K.sha1_update_many(streams, &["bc"]);
    assert_eq!([hex(&digests[0]), hex(&streams[0].clone().finalize())], [ABC; 2]);
    Ok(())
}

/// A wider bound would give these literals another type, or none.
#[test]
fn literals() {
    let (a, b) = ([-128, 127], [-128, 2]);
    assert_eq!(K.dot(&a, &b).pow(1), 16_638i64);
    assert_eq!(type_of(a), "[i8; 2]");
    assert_eq!(K.dot(&[], &[]), 0);

    assert_eq!(K.sum(&[1, 2, 3]).pow(2), 36i128);
    assert_eq!(type_of(K.sum(&[1.0, 2.0])), "f64");
    assert_eq!(type_of(K.sum(&[1.0f32])), "f32");
    assert_eq!(type_of(K.reduce_max(&[1, 2]).unwrap()), "i32");
    assert_eq!(K.mean(&[1, 2]).map(f64::ceil), Some(2.0));

    let (mut bytes, mut floats) = ([250u8; 3], [1.0; 3]);
    K.add(&mut bytes, InPlace, 10);
    K.max(&mut bytes, &[1, 255, 3], InPlace);
    assert_eq!(bytes, [4, 255, 4]);
    K.mul(&mut floats, InPlace, 0.5);
    assert_eq!((type_of(floats), floats), ("[f64; 3]", [0.5; 3]));

    assert_eq!(K.sha1([97, 98, 99]), K.sha1("abc"));
    K.sha1_chunks(&mut [], [], 1);
}

#[test]
fn generic_callers() -> Result<(), Error> {
    fn total<T: Number>(values: impl Values<T>) -> T::Sum {
        K.sum(values)
    }
    fn bounds<T: Number>(a: T, b: T) -> String {
        fn shared<T: bytemuck::Pod + PartialOrd + Debug + Send + Sync>(value: T) -> T {
            value
        }
        format!("{:?} {:?}", shared(a) < b, shared(total(&[a, b])))
    }
    fn halve<T: Float, A>(out: impl Output<T>, a: impl Operand<T, A>, two: T) {
        K.div(out, a, two);
    }
    fn tally<T: Number, I: Index, Kind>(
        out: &mut [T],
        keys: &[I],
        updates: impl ValuesOrScalar<T, Kind>,
    ) -> Result<Option<I>, Error> {
        K.scatter_add(out, keys, updates).map(|()| K.reduce_max(keys))
    }

    let signed = [bounds(1i8, 2), bounds(1i16, 2), bounds(1i32, 2), bounds(1i64, 2)];
    let unsigned = [bounds(1u8, 2), bounds(1u16, 2), bounds(1u32, 2), bounds(1u64, 2)];
    assert_eq!([signed, unsigned], [["true 3"; 4]; 2]);
    assert_eq!([bounds(1f32, 2.0), bounds(1f64, 2.0)], ["true 3.0"; 2]);

    let (mut out, boxed): (Vec<f64>, Box<[f64]>) = (vec![9.0; 3], [2.0, 4.0, 6.0].into());
    halve(ends().merge(&mut out), &boxed, 2.0);
    assert_eq!(tally(&mut out, &[1u32, 1, 0], ends().over(&boxed))?, Some(1));
    assert_eq!(tally(&mut out, &[2u64], 0.5)?, Some(2));
    assert_eq!(out, [7.0, 11.0, 3.5]);
    Ok(())
}

#[test]
fn orders_and_comparisons() {
    let values = [1.0, f64::NAN, 2.0];
    for k in Kernels::available() {
        let orders = [FloatOrder::SkipNan, FloatOrder::PropagateNan, FloatOrder::Total];
        let both =
            |order| [k.with_order(order).argmin(&values), k.with_order(order).argmax(&values)];
        assert_eq!(orders.map(both), [[0, 2], [1, 1], [0, 1]].map(|pair| pair.map(Some)));

        let all = [Cmp::Eq, Cmp::Ne, Cmp::Lt, Cmp::Le, Cmp::Gt, Cmp::Ge];
        let bits = all.map(|cmp| k.compare(&mut [0], &[1, 2, 3], cmp, &[2; 3]).bytes()[0]);
        assert_eq!(bits, [0b010, 0b101, 0b001, 0b011, 0b100, 0b110]);
    }
    assert_eq!((ends().offset(), ends().len(), ends().is_empty()), (1, 3, false));
}

#[test]
fn bad_data_is_an_error_and_a_bug_is_a_panic() {
    let mut out = [7; 2];
    assert!(K.gather(&mut out, &[1], &[0u32, 1]).is_err());
    assert!(K.scatter_add(&mut out, &[0u64, 2], 1).is_err());
    assert!(K.broadcast(&mut out, &[2], &[1, 2, 3], &[3]).is_err());
    assert_eq!(out, [7; 2]);
    assert!(catch_unwind(|| K.add(&mut [0; 2], &[1; 3], 1)).is_err());
}

#[test]
fn streams() {
    const EMPTY: Sha1 = Sha1::with_kernels(K);
    let mut stream = EMPTY;
    stream.update("a");
    stream.update(vec![b'b']);
    #[cfg(feature = "std")]
    std::io::Write::write_all(&mut stream, b"").unwrap();
    stream.update(b"c");
    assert_eq!(hex(&stream.finalize()), ABC);
    #[cfg(feature = "digest")]
    assert_eq!(hex(&<Sha1 as digest::Digest>::digest("abc")), ABC);
}

#[cfg(feature = "evex")]
#[test]
fn the_encoder() -> Result<(), opmask::evex::Error> {
    use opmask::evex::registers::{R15, RAX, RCX, Register, k, r32, r64, xmm, ymm, zmm};
    use opmask::evex::{
        self, Encoded, Instruction, Memory, Mnemonic, Prefix, Rounding, Syntax, assemble,
    };

    fn key<T: Copy + Send + Sync + Eq + Hash + Debug>() {}
    fn error<T: std::error::Error + Clone + Eq + Send + Sync + 'static>() {}
    key::<(Register, Memory, Mnemonic, Prefix, Rounding, Syntax)>();
    error::<evex::Error>();

    fn add(vector: fn(u8) -> Register, last: impl evex::Operand) -> Instruction {
        Instruction::new(Mnemonic::Vaddps).operand(vector(1)).operand(vector(2)).operand(last)
    }
    const ELEMENT: Memory = Memory::base(RAX).index(RCX, 4).displacement(64);
    let round = |rounding| add(zmm, zmm(3)).rounding(rounding);
    let max = Instruction::new(Mnemonic::Vmaxps).operand(zmm(1)).operand(zmm(2)).operand(zmm(3));
    // The immediate is a bare literal.
    let extract = Instruction::new(Mnemonic::Vpextrd).operand(r32(0)).operand(xmm(1)).operand(3);
    for (instruction, bytes) in [
        (add(zmm, ELEMENT).mask(k(1)).zeroing(), "62f16cc9584c8801"),
        (add(zmm, Memory::base(r64(0)).broadcast(16)), "62f16c585808"),
        (add(ymm, Memory::base(R15).size(32).fs()), "64c4c16c580f"),
        (add(xmm, Memory::rip(1)), "c5e8580d01000000"),
        (add(xmm, Memory::absolute(1).gs()), "65c5e8580c2501000000"),
        (add(xmm, xmm(3)).prefix(Prefix::Vex), "c5e858cb"),
        (add(xmm, xmm(3)).prefix(Prefix::Vex3), "c4e16858cb"),
        (add(xmm, xmm(3)).prefix(Prefix::Evex), "62f16c0858cb"),
        (round(Rounding::Nearest), "62f16c1858cb"),
        (round(Rounding::Down), "62f16c3858cb"),
        (round(Rounding::Up), "62f16c5858cb"),
        (round(Rounding::TowardZero), "62f16c7858cb"),
        (max.sae(), "62f16c185fcb"),
        (extract, "c4e37916c803"),
    ] {
        let (encoded, mut buffer): (Encoded, _) = (instruction.encode()?, [0; 16]);
        let len = instruction.encode_into(&mut buffer)?;
        let spellings = [hex(encoded.as_bytes()), hex(encoded.as_ref()), encoded.to_string()];
        assert_eq!((spellings, hex(&buffer[..len])), ([bytes; 3].map(String::from), bytes.into()));
    }
    assert_eq!(assemble("VMAXPS Z3, Z2, Z1", Syntax::Go), max.encode());
    assert_eq!(assemble("vmaxps zmm1, zmm2, zmm3", Syntax::Intel), max.encode());
    assert!(add(zmm, ymm(3)).encode().is_err());
    Ok(())
}

#[cfg(feature = "cli")]
mod command {
    use std::path::Path;
    use std::process::Command;

    /// The exit code, and the lines of standard output.
    fn opmask(arguments: &[&str]) -> (i32, Vec<String>) {
        let output = Command::new(env!("CARGO_BIN_EXE_opmask")).args(arguments).output().unwrap();
        let lines = String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect();
        (output.status.code().unwrap(), lines)
    }

    /// The exit code, the numbers of the lines that failed, and the summary.
    fn verify(name: &str, options: &[&str], table: &str) -> (i32, Vec<usize>, String) {
        let file = format!("released_{name}_{}", std::process::id());
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
        std::fs::write(&path, table).unwrap();
        let path = path.to_str().unwrap();
        let (code, mut lines) = opmask(&[&["verify"], options, &[path]].concat());
        std::fs::remove_file(path).unwrap();

        let summary = lines.pop().unwrap_or_default();
        let number = |line: &String| line.strip_prefix(path)?.split(':').nth(1)?.parse().ok();
        (code, lines.iter().filter_map(number).collect(), summary)
    }

    const GO: &str = "\u{feff}#include \"textflag.h\"
/* A comment
   VADDPS Z3, Z2, Z1 // 00 */
TEXT asmtest(SB), NOSPLIT, $0
\tVADDPS Z3, Z2, Z1\t// 62f16c4858cb
    VADDPS X3, X2, X1 // 62f16c0858cb or c4e16858cb OR c5e858cb
    VADDPS.Z 64(AX)(CX*4), Z2, K1, Z1 // 62 F1 6C C9 58 4C 88 01
    VADDPS.BCST (AX), Z2, Z1 // 0x62 0Xf1 0x6c58 5808 // a note
    VADDPS.RZ_SAE Z3, Z2, Z1 // 62f16c7858cb # a note
    VPEXTRD $3, X1, AX // c4e37916c803 ; a note

    // A comment
    ; Another
    VADDPS Z3, Y2, Z1 // ERROR \"invalid instruction\"
    VADDPS.BCST Z3, Z2, Z1 // error: a register cannot be broadcast
    RET
";

    const INTEL: &str = ".intel_syntax noprefix
vaddps zmm1{k1}{z}, zmm2, zmmword ptr [rax+rcx*4+0x40] // 62f16cc9584c8801
VADDPS ZMM1, ZMM2, [RAX]{1to16} // 62f16c585808
vaddps zmm1, zmm2, zmm3, {rd-sae} // 62f16c3858cb
{evex} vaddps xmm1, xmm2, xmm3 // 62f16c0858cb
vaddps xmm1, xmm2, [rip+1] // c5e8580d01000000
vmovups [rax]{k1}{z}, zmm1 // ERROR
ret";

    const FAILING: &str = "VADDPS Z3, Z2, Z1 // 62f16c4858cb
VADDPS Z3, Z2, Z1 // 62f16c4858ca
VADDPS Z3, Z2, Z1 // ERROR
VADDPS Z3, Y2, Z1 // 62f16c4858cb
VADDPS Z3, Z2, Z1
VADDPS Z3, Z2, Z1 // 62f16c4858c
VADDPS X3, X2, X1 // 62f16c0858cb
/* never closed
";

    #[test]
    fn version_1_tables_keep_their_verdicts() {
        for end in ["\n", "\r\n", "\r"] {
            let run = |name, options, table: &str| verify(name, options, &table.replace('\n', end));
            assert_eq!(run("go", &[], GO), (0, vec![], "8 passed, 0 failed".into()));
            let intel = run("intel", &["--syntax", "intel"], INTEL);
            assert_eq!(intel, (0, vec![], "6 passed, 0 failed".into()));
            let failing = run("failing", &["--syntax=Go"], FAILING);
            assert_eq!(failing, (1, (2..=8).collect(), "1 passed, 7 failed".into()));
        }
        assert_eq!(verify("empty", &[], "// No rows\n").0, 2);
    }

    #[test]
    fn subcommands_keep_their_flags() {
        let bytes = String::from("62f16c4858cb");
        assert_eq!(opmask(&["encode", "VADDPS Z3, Z2, Z1"]), (0, vec![bytes.clone()]));
        let (code, lines) =
            opmask(&["encode", "--explain", "--syntax", "intel", "vaddps zmm1, zmm2, zmm3"]);
        assert_eq!((code, &lines[0]), (0, &bytes));
        assert_eq!(opmask(&["encode", "VADDPS Z3"]).0, 2);

        let chosen = format!("chosen: {}", opmask::Kernels::detect());
        assert!(matches!(opmask(&["info"]), (0, lines) if lines.contains(&chosen)));
        assert_eq!(opmask(&["check", "--bench", "--seed", "1", "sha1_chunks"]).0, 0);
        assert_eq!(opmask(&["check", "no such kernel"]).0, 2);
        assert_eq!(opmask(&["--version"]).0, 0);
    }
}
