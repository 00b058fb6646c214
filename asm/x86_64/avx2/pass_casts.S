// The casts of a pass, with those that AVX2 has no instruction for.

#include "avx2/tile.inc"

.macro _four_of name, bits
        _constant \name, 32
        .quad   \bits, \bits, \bits, \bits
.endm

.macro _zero_nans suffix, x
        vcmpord\suffix \x, \x, T1
        vand\suffix T1, \x, \x
.endm

// Sets the dwords of `dst` to those of `src` where the floats of `x`, which it clobbers, are NaN.
.macro _nans_of x, src, dst
        vcmpunordps \x, \x, \x
        vblendvps \x, \src, \dst, \dst
.endm

.macro _f32_to_bf16 i, unused
        vmovups OPERAND(2*\i), T0
        _round_to_bf16
        vmovaps T0, X
        vmovups OPERAND(2*\i+1), T0
        _round_to_bf16
        vpackusdw T0, X, X
        vpermq  $0xd8, X, X
.endm

#include "pass/casts.inc"

// Narrowing integers.

.macro _prepare_narrowing
    .if SIZE == 1
        _fill_with 0x00ff00ff00ff00ff, K0
    .elseif SIZE == 2
        _fill_with 0x0000ffff0000ffff, K0
    .endif
.endm

.macro _narrow i, unused
    .if SIZE == 4
        vmovups OPERAND(2*\i), X
        vshufps $0x88, OPERAND(2*\i+1), X, X
    .else
        vpand   OPERAND(2*\i), K0, X
        vpand   OPERAND(2*\i+1), K0, T0
        _by_size SIZE, vpackuswb, vpackusdw, _unsupported, _unsupported, T0, X, X
    .endif
        vpermq  $0xd8, X, X
.endm

        _convert u16_to_u8, 2, 1, _narrow, 0, _prepare_narrowing
        _convert u32_to_u16, 4, 2, _narrow, 0, _prepare_narrowing
        _convert u64_to_u32, 8, 4, _narrow

// Integers to floats. Each is two exact parts, whose sum rounds once.

.macro _prepare_u32_to_f32
        _fill_with 0x0000ffff0000ffff, K0
        _fill_with 0x4780000047800000, K1 // 2^16
.endm

.macro _u32_to_f32 i, unused
        vmovups OPERAND(\i), X
        vpsrld  $16, X, T0
        vpand   K0, X, X
        vcvtdq2ps T0, T0
        vcvtdq2ps X, X
        vfmadd231ps K1, T0, X
.endm

// A dword below the exponent of 2^52 is that much more than 2^52, and below that of 2^84, 2^32 times
// as much more. A signed high dword is first moved up by 2^31.
.macro _prepare_u64_to_f64
        _fill_with 0x4330000000000000, K0
        _fill_with 0x4530000000000000, K1
        _fill_with 0x4530000000100000, K2 // 2^84 + 2^52
.endm

.macro _prepare_i64_to_f64
        _fill_with 0x4330000000000000, K0
        _fill_with 0x4530000080000000, K1
        _fill_with 0x4530000080100000, K2 // 2^84 + 2^63 + 2^52
.endm

.macro _u32_to_f64 i, unused
        vpmovzxdq PART(\i, 2), X
        vpor    K0, X, X
        vsubpd  K0, X, X
.endm

.macro _qwords_to_f64 x
        vpsrlq  $32, \x, T1
        vpblendd $0xaa, K0, \x, \x
        vpxor   K1, T1, T1
        vsubpd  K2, T1, T1
        vaddpd  T1, \x, \x
.endm

.macro _to_f64 i, unused
        vmovups OPERAND(\i), X
        _qwords_to_f64 X
.endm

// Going through f64 would round twice. So an integer too long for one first rounds to odd, at bit
// 11, which makes the first conversion exact and leaves the second the same.
        _four_of low_11_bits, 0x7ff
        _four_of two_to_53, 0x20000000000000

.macro _i64_to_f32 dst
        vpaddq  two_to_53(%rip), T0, K3
        vpsrlq  $54, K3, K3
        _qwords_to_f32 \dst
.endm

.macro _u64_to_f32 dst
        vpsrlq  $53, T0, K3
        _qwords_to_f32 \dst
.endm

// K3 is zero where T0 is short enough.
.macro _qwords_to_f32 dst
        vpxor   T1, T1, T1
        vpcmpeqq T1, K3, K3
        vpandn  low_11_bits(%rip), K3, K3 // the bits to fold in, if any
        vpand   K3, T0, T1
        vpaddq  K3, T1, T1
        vpor    T1, T0, T0
        vpandn  T0, K3, T0
        _qwords_to_f64 T0
        vcvtpd2ps T0, \dst
.endm

        _convert u32_to_f32, 4, 4, _u32_to_f32, 0, _prepare_u32_to_f32
        _convert u32_to_f64, 4, 8, _u32_to_f64, 0, _prepare_u64_to_f64
        _convert i64_to_f64, 8, 8, _to_f64, 0, _prepare_i64_to_f64
        _convert u64_to_f64, 8, 8, _to_f64, 0, _prepare_u64_to_f64
        _convert i64_to_f32, 8, 4, _by_halves, _i64_to_f32, _prepare_i64_to_f64
        _convert u64_to_f32, 8, 4, _by_halves, _u64_to_f32, _prepare_u64_to_f64

// Floats to integers, which saturate.

.macro _prepare_f32_to_i32
        _fill_with 0x4f0000004f000000, K0 // 2^31
.endm

// What is too high converts to the least integer, whose complement is the greatest.
.macro _f32_to_i32 i, unused
        vmovups OPERAND(\i), X
        _zero_nans ps, X
        vcmpleps X, K0, T0
        vcvttps2dq X, X
        vpxor   T0, X, X
.endm

        _four_of two_to_32, 0x41f0000000000000
        _four_of two_to_minus_32, 0x3df0000000000000

.macro _prepare_f64_to_u64
        _fill_with 0x41efffffffe00000, K0 // 2^32 - 1
        _fill_with 0x4338000000000000, K1 // 1.5 * 2^52
        vpxor   K2, K2, K2
        vmovaps K0, K3
.endm

.macro _prepare_f64_to_i64
        _prepare_f64_to_u64
        _fill_with 0xc3e0000000000000, K2 // -2^63
        _fill_with 0x41dfffffffc00000, K3 // 2^31 - 1
.endm

// K2 is the least integer, and K3 the greatest high dword. Each dword is worked out as a float, and
// adding K1 then leaves it in the low bits.
.macro _f64_to_qwords i, unused
        vroundpd $11, OPERAND(\i), X
        _zero_nans pd, X
        vmaxpd  K2, X, X
        vmulpd  two_to_minus_32(%rip), X, T0
        vroundpd $9, T0, T0
        vminpd  K3, T0, T0
        vfnmadd231pd two_to_32(%rip), T0, X
        vminpd  K0, X, X
        vaddpd  K1, T0, T0
        vaddpd  K1, X, X
        vpsllq  $32, T0, T0
        vpblendd $0xaa, T0, X, X
.endm

        _convert f32_to_i32, 4, 4, _f32_to_i32, 0, _prepare_f32_to_i32
        _convert f64_to_i64, 8, 8, _f64_to_qwords, 0, _prepare_f64_to_i64
        _convert f64_to_u64, 8, 8, _f64_to_qwords, 0, _prepare_f64_to_u64

        _end_of_file
