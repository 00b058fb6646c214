// The casts of a pass, with those that AVX-512 has instructions of its own for.

#include "avx512/tile.inc"

.macro _zero_nans suffix, x
        vcmpord\suffix \x, \x, %k2
        vmova\suffix \x, \x{%k2}{z}
.endm

// Sets the dwords of `dst` to those of `src` where the floats of `x` are NaN.
.macro _nans_of x, src, dst
        vcmpunordps \x, \x, %k2
        vmovaps \src, \dst{%k2}
.endm

.macro _bf16_half dst
        _round_to_bf16
        vpmovdw T0, \dst
.endm

.macro _f32_to_bf16 i, unused
        _by_halves \i, _bf16_half
.endm

#include "pass/casts.inc"

.macro _halve name, from, instruction
.macro _half dst
        \instruction T0, \dst
.endm
        _convert \name, \from, (\from/2), _by_halves, _half
        .purgem _half
.endm

        _halve  u16_to_u8, 2, vpmovwb
        _halve  u32_to_u16, 4, vpmovdw
        _halve  u64_to_u32, 8, vpmovqd
        _halve  i64_to_f32, 8, vcvtqq2ps
        _halve  u64_to_f32, 8, vcvtuqq2ps
        _extend u32_to_f32, 4, 4, vcvtudq2ps
        _extend u32_to_f64, 4, 8, vcvtudq2pd
        _extend i64_to_f64, 8, 8, vcvtqq2pd
        _extend u64_to_f64, 8, 8, vcvtuqq2pd

// Floats to integers, which saturate. What is out of range converts to the least signed integer, or
// the greatest unsigned one.

.macro _prepare_signed
    .if SIZE == 4
        _fill_with 0x4f0000004f000000, K0 // 2^31
    .else
        _fill_with 0x43e0000000000000, K0 // 2^63
    .endif
        _splat  SIZE, all_but_sign_bit, K1
.endm

.macro _to_signed i, instruction
        vmovups OPERAND(\i), T0
        _fp     vcmp, $ORDERED, T0, T0, %k2
        _fp     vcmp, $GE, K0, T0, %k3
        \instruction T0, X{%k2}{z}
        _fp     vmova, K1, X{%k3}
.endm

.macro _prepare_unsigned
        vpxorq  K0, K0, K0
.endm

.macro _to_unsigned i, unused
        vmovups OPERAND(\i), T0
        vmaxpd  K0, T0, T0              // which gives the zero for a NaN
        vcvttpd2uqq T0, X
.endm

        _convert f32_to_i32, 4, 4, _to_signed, vcvttps2dq, _prepare_signed
        _convert f64_to_i64, 8, 8, _to_signed, vcvttpd2qq, _prepare_signed
        _convert f64_to_u64, 8, 8, _to_unsigned, 0, _prepare_unsigned

        _end_of_file
