// Casts, as Rust's `as` makes them: operand -> tile. The others take two or more of these steps.
// The including file supplies those that differ by level.

// The operand's part that makes vector `i`, if its elements are `ratio` times narrower.
#define PART(i, ratio) ((i)*VL/(ratio))(%rax)

.macro _extend name, from, to, instruction
.macro _extend_vector i, unused
        \instruction PART(\i, \to/\from), X
.endm
        _convert \name, \from, \to, _extend_vector
        .purgem _extend_vector
.endm

.macro _extensions from, from_letter, to, to_letter
        _extend i\from\()_to_u\to, (\from/8), (\to/8), vpmovsx\from_letter\to_letter
        _extend u\from\()_to_u\to, (\from/8), (\to/8), vpmovzx\from_letter\to_letter
.endm

        _extensions 8, b, 16, w
        _extensions 8, b, 32, d
        _extensions 8, b, 64, q
        _extensions 16, w, 32, d
        _extensions 16, w, 64, q
        _extensions 32, d, 64, q
        _extend i32_to_f32, 4, 4, vcvtdq2ps
        _extend i32_to_f64, 4, 8, vcvtdq2pd
        _extend f32_to_f64, 4, 8, vcvtps2pd
        _extend f16_to_f32, 2, 4, vcvtph2ps

.macro _bf16_to_f32 i, unused
        vpmovzxwd PART(\i, 2), X
        vpslld  $16, X, X
.endm

        _convert bf16_to_f32, 2, 4, _bf16_to_f32

// Makes vector `i` from two of the operand. `half dst` narrows T0 into half a vector.
.macro _by_halves i, half
        vmovups OPERAND(2*\i), T0
        \half   X_HALF
        vmovups OPERAND(2*\i+1), T0
        \half   T0_HALF
        _join_halves T0
.endm

.macro _f64_to_f32 dst
        vcvtpd2ps T0, \dst
.endm

.macro _f32_to_f16 dst
        vcvtps2ph $0, T0, \dst
.endm

// What is too low converts to the least integer anyway.
.macro _f64_to_i32 dst
        _zero_nans pd, T0
        vminpd  K0, T0, T0
        vcvttpd2dq T0, \dst
.endm

.macro _prepare_f64_to_i32
        _fill_with 0x41dfffffffc00000, K0 // 2^31 - 1
.endm

        _convert f64_to_f32, 8, 4, _by_halves, _f64_to_f32
        _convert f32_to_f16, 4, 2, _by_halves, _f32_to_f16
        _convert f64_to_i32, 8, 4, _by_halves, _f64_to_i32, _prepare_f64_to_i32

// Rounds the floats of T0 to bf16, in the low word of each dword. A NaN only gains its quiet bit.
.macro _round_to_bf16
        vpsrld  $(16), T0, T1
        _and    K0, T1, T1              // so that a tie goes to even
        vpaddd  K1, T1, T1
        vpaddd  T0, T1, T1
        _or     K2, T0, K3
        _nans_of T0, K3, T1
        vpsrld  $(16), T1, T0
.endm

.macro _prepare_bf16
        _fill_with 0x0000000100000001, K0
        _fill_with 0x00007fff00007fff, K1
        _fill_with 0x0040000000400000, K2
.endm

        _convert f32_to_bf16, 4, 2, _f32_to_bf16, 0, _prepare_bf16
