//! Every instruction, in alphabetical order. [`super::notation`] explains the columns.
//!
//! Of the rows that fit, the first is taken, so their order is that of GNU as's preference.

use super::notation::*;

instructions! {
    Andn
    | VEX  [LZ]          NP 0F38 W0  0xF2 (reg: r32, vvvv: r32, rm: r32/m32), cpu: BMI1, go: L
    | VEX  [LZ]          NP 0F38 W1  0xF2 (reg: r64, vvvv: r64, rm: r64/m64), cpu: BMI1, go: Q
    Bextr
    | VEX  [LZ]          NP 0F38 W0  0xF7 (reg: r32, rm: r32/m32, vvvv: r32), cpu: BMI1, go: L
    | VEX  [LZ]          NP 0F38 W1  0xF7 (reg: r64, rm: r64/m64, vvvv: r64), cpu: BMI1, go: Q
    Blsi
    | VEX  [LZ]          NP 0F38 W0  0xF3 /3 (vvvv: r32, rm: r32/m32), cpu: BMI1, go: L
    | VEX  [LZ]          NP 0F38 W1  0xF3 /3 (vvvv: r64, rm: r64/m64), cpu: BMI1, go: Q
    Blsmsk
    | VEX  [LZ]          NP 0F38 W0  0xF3 /2 (vvvv: r32, rm: r32/m32), cpu: BMI1, go: L
    | VEX  [LZ]          NP 0F38 W1  0xF3 /2 (vvvv: r64, rm: r64/m64), cpu: BMI1, go: Q
    Blsr
    | VEX  [LZ]          NP 0F38 W0  0xF3 /1 (vvvv: r32, rm: r32/m32), cpu: BMI1, go: L
    | VEX  [LZ]          NP 0F38 W1  0xF3 /1 (vvvv: r64, rm: r64/m64), cpu: BMI1, go: Q
    Bzhi
    | VEX  [LZ]          NP 0F38 W0  0xF5 (reg: r32, rm: r32/m32, vvvv: r32), cpu: BMI2, go: L
    | VEX  [LZ]          NP 0F38 W1  0xF5 (reg: r64, rm: r64/m64, vvvv: r64), cpu: BMI2, go: Q
    Kaddb
    | VEX  [L1]          66 0F   W0  0x4A (reg: k, vvvv: k, rm: k), cpu: AVX512DQ
    Kaddd
    | VEX  [L1]          66 0F   W1  0x4A (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kaddq
    | VEX  [L1]          NP 0F   W1  0x4A (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kaddw
    | VEX  [L1]          NP 0F   W0  0x4A (reg: k, vvvv: k, rm: k), cpu: AVX512DQ
    Kandb
    | VEX  [L1]          66 0F   W0  0x41 (reg: k, vvvv: k, rm: k), cpu: AVX512DQ
    Kandd
    | VEX  [L1]          66 0F   W1  0x41 (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kandnb
    | VEX  [L1]          66 0F   W0  0x42 (reg: k, vvvv: k, rm: k), cpu: AVX512DQ
    Kandnd
    | VEX  [L1]          66 0F   W1  0x42 (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kandnq
    | VEX  [L1]          NP 0F   W1  0x42 (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kandnw
    | VEX  [L1]          NP 0F   W0  0x42 (reg: k, vvvv: k, rm: k), cpu: AVX512F
    Kandq
    | VEX  [L1]          NP 0F   W1  0x41 (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kandw
    | VEX  [L1]          NP 0F   W0  0x41 (reg: k, vvvv: k, rm: k), cpu: AVX512F
    Kmovb
    | VEX  [L0]          66 0F   W0  0x90 (reg: k, rm: k/m8), cpu: AVX512DQ
    | VEX  [L0]          66 0F   W0  0x91 (rm: m8, reg: k), cpu: AVX512DQ
    | VEX  [L0]          66 0F   W0  0x92 (reg: k, rm: r32), cpu: AVX512DQ
    | VEX  [L0]          66 0F   W0  0x93 (reg: r32, rm: k), cpu: AVX512DQ
    Kmovd
    | VEX  [L0]          66 0F   W1  0x90 (reg: k, rm: k/m32), cpu: AVX512BW
    | VEX  [L0]          66 0F   W1  0x91 (rm: m32, reg: k), cpu: AVX512BW
    | VEX  [L0]          F2 0F   W0  0x92 (reg: k, rm: r32), cpu: AVX512BW
    | VEX  [L0]          F2 0F   W0  0x93 (reg: r32, rm: k), cpu: AVX512BW
    Kmovq
    | VEX  [L0]          NP 0F   W1  0x90 (reg: k, rm: k/m64), cpu: AVX512BW
    | VEX  [L0]          NP 0F   W1  0x91 (rm: m64, reg: k), cpu: AVX512BW
    | VEX  [L0]          F2 0F   W1  0x92 (reg: k, rm: r64), cpu: AVX512BW
    | VEX  [L0]          F2 0F   W1  0x93 (reg: r64, rm: k), cpu: AVX512BW
    Kmovw
    | VEX  [L0]          NP 0F   W0  0x90 (reg: k, rm: k/m16), cpu: AVX512F
    | VEX  [L0]          NP 0F   W0  0x91 (rm: m16, reg: k), cpu: AVX512F
    | VEX  [L0]          NP 0F   W0  0x92 (reg: k, rm: r32), cpu: AVX512F
    | VEX  [L0]          NP 0F   W0  0x93 (reg: r32, rm: k), cpu: AVX512F
    Knotb
    | VEX  [L0]          66 0F   W0  0x44 (reg: k, rm: k), cpu: AVX512DQ
    Knotd
    | VEX  [L0]          66 0F   W1  0x44 (reg: k, rm: k), cpu: AVX512BW
    Knotq
    | VEX  [L0]          NP 0F   W1  0x44 (reg: k, rm: k), cpu: AVX512BW
    Knotw
    | VEX  [L0]          NP 0F   W0  0x44 (reg: k, rm: k), cpu: AVX512F
    Korb
    | VEX  [L1]          66 0F   W0  0x45 (reg: k, vvvv: k, rm: k), cpu: AVX512DQ
    Kord
    | VEX  [L1]          66 0F   W1  0x45 (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Korq
    | VEX  [L1]          NP 0F   W1  0x45 (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kortestb
    | VEX  [L0]          66 0F   W0  0x98 (reg: k, rm: k), cpu: AVX512DQ
    Kortestd
    | VEX  [L0]          66 0F   W1  0x98 (reg: k, rm: k), cpu: AVX512BW
    Kortestq
    | VEX  [L0]          NP 0F   W1  0x98 (reg: k, rm: k), cpu: AVX512BW
    Kortestw
    | VEX  [L0]          NP 0F   W0  0x98 (reg: k, rm: k), cpu: AVX512F
    Korw
    | VEX  [L1]          NP 0F   W0  0x45 (reg: k, vvvv: k, rm: k), cpu: AVX512F
    Kshiftlb
    | VEX  [L0]          66 0F3A W0  0x32 (reg: k, rm: k, ib: imm8), cpu: AVX512DQ
    Kshiftld
    | VEX  [L0]          66 0F3A W0  0x33 (reg: k, rm: k, ib: imm8), cpu: AVX512BW
    Kshiftlq
    | VEX  [L0]          66 0F3A W1  0x33 (reg: k, rm: k, ib: imm8), cpu: AVX512BW
    Kshiftlw
    | VEX  [L0]          66 0F3A W1  0x32 (reg: k, rm: k, ib: imm8), cpu: AVX512F
    Kshiftrb
    | VEX  [L0]          66 0F3A W0  0x30 (reg: k, rm: k, ib: imm8), cpu: AVX512DQ
    Kshiftrd
    | VEX  [L0]          66 0F3A W0  0x31 (reg: k, rm: k, ib: imm8), cpu: AVX512BW
    Kshiftrq
    | VEX  [L0]          66 0F3A W1  0x31 (reg: k, rm: k, ib: imm8), cpu: AVX512BW
    Kshiftrw
    | VEX  [L0]          66 0F3A W1  0x30 (reg: k, rm: k, ib: imm8), cpu: AVX512F
    Ktestb
    | VEX  [L0]          66 0F   W0  0x99 (reg: k, rm: k), cpu: AVX512DQ
    Ktestd
    | VEX  [L0]          66 0F   W1  0x99 (reg: k, rm: k), cpu: AVX512BW
    Ktestq
    | VEX  [L0]          NP 0F   W1  0x99 (reg: k, rm: k), cpu: AVX512BW
    Ktestw
    | VEX  [L0]          NP 0F   W0  0x99 (reg: k, rm: k), cpu: AVX512DQ
    Kunpckbw
    | VEX  [L1]          66 0F   W0  0x4B (reg: k, vvvv: k, rm: k), cpu: AVX512F
    Kunpckdq
    | VEX  [L1]          NP 0F   W1  0x4B (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kunpckwd
    | VEX  [L1]          NP 0F   W0  0x4B (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kxnorb
    | VEX  [L1]          66 0F   W0  0x46 (reg: k, vvvv: k, rm: k), cpu: AVX512DQ
    Kxnord
    | VEX  [L1]          66 0F   W1  0x46 (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kxnorq
    | VEX  [L1]          NP 0F   W1  0x46 (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kxnorw
    | VEX  [L1]          NP 0F   W0  0x46 (reg: k, vvvv: k, rm: k), cpu: AVX512F
    Kxorb
    | VEX  [L1]          66 0F   W0  0x47 (reg: k, vvvv: k, rm: k), cpu: AVX512DQ
    Kxord
    | VEX  [L1]          66 0F   W1  0x47 (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kxorq
    | VEX  [L1]          NP 0F   W1  0x47 (reg: k, vvvv: k, rm: k), cpu: AVX512BW
    Kxorw
    | VEX  [L1]          NP 0F   W0  0x47 (reg: k, vvvv: k, rm: k), cpu: AVX512F
    Mulx
    | VEX  [LZ]          F2 0F38 W0  0xF6 (reg: r32, vvvv: r32, rm: r32/m32), cpu: BMI2, go: L
    | VEX  [LZ]          F2 0F38 W1  0xF6 (reg: r64, vvvv: r64, rm: r64/m64), cpu: BMI2, go: Q
    Pdep
    | VEX  [LZ]          F2 0F38 W0  0xF5 (reg: r32, vvvv: r32, rm: r32/m32), cpu: BMI2, go: L
    | VEX  [LZ]          F2 0F38 W1  0xF5 (reg: r64, vvvv: r64, rm: r64/m64), cpu: BMI2, go: Q
    Pext
    | VEX  [LZ]          F3 0F38 W0  0xF5 (reg: r32, vvvv: r32, rm: r32/m32), cpu: BMI2, go: L
    | VEX  [LZ]          F3 0F38 W1  0xF5 (reg: r64, vvvv: r64, rm: r64/m64), cpu: BMI2, go: Q
    Rorx
    | VEX  [LZ]          F2 0F3A W0  0xF0 (reg: r32, rm: r32/m32, ib: imm8), cpu: BMI2, go: L
    | VEX  [LZ]          F2 0F3A W1  0xF0 (reg: r64, rm: r64/m64, ib: imm8), cpu: BMI2, go: Q
    Sarx
    | VEX  [LZ]          F3 0F38 W0  0xF7 (reg: r32, rm: r32/m32, vvvv: r32), cpu: BMI2, go: L
    | VEX  [LZ]          F3 0F38 W1  0xF7 (reg: r64, rm: r64/m64, vvvv: r64), cpu: BMI2, go: Q
    Shlx
    | VEX  [LZ]          66 0F38 W0  0xF7 (reg: r32, rm: r32/m32, vvvv: r32), cpu: BMI2, go: L
    | VEX  [LZ]          66 0F38 W1  0xF7 (reg: r64, rm: r64/m64, vvvv: r64), cpu: BMI2, go: Q
    Shrx
    | VEX  [LZ]          F2 0F38 W0  0xF7 (reg: r32, rm: r32/m32, vvvv: r32), cpu: BMI2, go: L
    | VEX  [LZ]          F2 0F38 W1  0xF7 (reg: r64, rm: r64/m64, vvvv: r64), cpu: BMI2, go: Q
    V4fmaddps
    | EVEX [512]         F2 0F38 W0  0x9A (reg: zmm, vvvv: zmm_block, rm: m128), cpu: AVX512_4FMAPS, mask: kz
    V4fmaddss
    | EVEX [LIG]         F2 0F38 W0  0x9B (reg: xmm, vvvv: xmm_block, rm: m128), cpu: AVX512_4FMAPS, mask: kz
    V4fnmaddps
    | EVEX [512]         F2 0F38 W0  0xAA (reg: zmm, vvvv: zmm_block, rm: m128), cpu: AVX512_4FMAPS, mask: kz
    V4fnmaddss
    | EVEX [LIG]         F2 0F38 W0  0xAB (reg: xmm, vvvv: xmm_block, rm: m128), cpu: AVX512_4FMAPS, mask: kz
    Vaddpd
    | VEX  [128 256]     66 0F   WIG 0x58 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x58 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vaddph
    | EVEX [128 256 512] NP MAP5 W0  0x58 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vaddps
    | VEX  [128 256]     NP 0F   WIG 0x58 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x58 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vaddsd
    | VEX  [LIG]         F2 0F   WIG 0x58 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX
    | EVEX [LIG]         F2 0F   W1  0x58 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vaddsh
    | EVEX [LIG]         F3 MAP5 W0  0x58 (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vaddss
    | VEX  [LIG]         F3 0F   WIG 0x58 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX
    | EVEX [LIG]         F3 0F   W0  0x58 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vaddsubpd
    | VEX  [128 256]     66 0F   WIG 0xD0 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    Vaddsubps
    | VEX  [128 256]     F2 0F   WIG 0xD0 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    Vaesdec
    | VEX  [128]         66 0F38 WIG 0xDE (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AES
    | VEX  [256]         66 0F38 WIG 0xDE (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: VAES
    | EVEX [128 256 512] 66 0F38 WIG 0xDE (reg: vec, vvvv: vec, rm: vec/mem), cpu: VAES
    Vaesdeclast
    | VEX  [128]         66 0F38 WIG 0xDF (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AES
    | VEX  [256]         66 0F38 WIG 0xDF (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: VAES
    | EVEX [128 256 512] 66 0F38 WIG 0xDF (reg: vec, vvvv: vec, rm: vec/mem), cpu: VAES
    Vaesenc
    | VEX  [128]         66 0F38 WIG 0xDC (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AES
    | VEX  [256]         66 0F38 WIG 0xDC (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: VAES
    | EVEX [128 256 512] 66 0F38 WIG 0xDC (reg: vec, vvvv: vec, rm: vec/mem), cpu: VAES
    Vaesenclast
    | VEX  [128]         66 0F38 WIG 0xDD (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AES
    | VEX  [256]         66 0F38 WIG 0xDD (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: VAES
    | EVEX [128 256 512] 66 0F38 WIG 0xDD (reg: vec, vvvv: vec, rm: vec/mem), cpu: VAES
    Vaesimc
    | VEX  [128]         66 0F38 WIG 0xDB (reg: xmm, rm: xmm/m128), cpu: AES
    Vaeskeygenassist
    | VEX  [128]         66 0F3A WIG 0xDF (reg: xmm, rm: xmm/m128, ib: imm8), cpu: AES
    Valignd
    | EVEX [128 256 512] 66 0F3A W0  0x03 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    Valignq
    | EVEX [128 256 512] 66 0F3A W1  0x03 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    Vandnpd
    | VEX  [128 256]     66 0F   WIG 0x55 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x55 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64
    Vandnps
    | VEX  [128 256]     NP 0F   WIG 0x55 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x55 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 32
    Vandpd
    | VEX  [128 256]     66 0F   WIG 0x54 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x54 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64
    Vandps
    | VEX  [128 256]     NP 0F   WIG 0x54 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x54 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 32
    Vbcstnebf162ps
    | VEX  [128 256]     F3 0F38 W0  0xB1 (reg: vec, rm: m16), cpu: AVX_NE_CONVERT
    Vbcstnesh2ps
    | VEX  [128 256]     66 0F38 W0  0xB1 (reg: vec, rm: m16), cpu: AVX_NE_CONVERT
    Vblendmpd
    | EVEX [128 256 512] 66 0F38 W1  0x65 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vblendmps
    | EVEX [128 256 512] 66 0F38 W0  0x65 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vblendpd
    | VEX  [128 256]     66 0F3A WIG 0x0D (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX
    Vblendps
    | VEX  [128 256]     66 0F3A WIG 0x0C (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX
    Vblendvpd
    | VEX  [128 256]     66 0F3A W0  0x4B (reg: vec, vvvv: vec, rm: vec/mem, is4: vec), cpu: AVX
    Vblendvps
    | VEX  [128 256]     66 0F3A W0  0x4A (reg: vec, vvvv: vec, rm: vec/mem, is4: vec), cpu: AVX
    Vbroadcastf128
    | VEX  [256]         66 0F38 W0  0x1A (reg: ymm, rm: m128), cpu: AVX
    Vbroadcastf32x2
    | EVEX [256 512]     66 0F38 W0  0x19 (reg: vec, rm: xmm/m64), cpu: AVX512DQ, mask: kz
    Vbroadcastf32x4
    | EVEX [256 512]     66 0F38 W0  0x1A (reg: vec, rm: m128), cpu: AVX512F, mask: kz
    Vbroadcastf32x8
    | EVEX [512]         66 0F38 W0  0x1B (reg: zmm, rm: m256), cpu: AVX512DQ, mask: kz
    Vbroadcastf64x2
    | EVEX [256 512]     66 0F38 W1  0x1A (reg: vec, rm: m128), cpu: AVX512DQ, mask: kz
    Vbroadcastf64x4
    | EVEX [512]         66 0F38 W1  0x1B (reg: zmm, rm: m256), cpu: AVX512F, mask: kz
    Vbroadcasti128
    | VEX  [256]         66 0F38 W0  0x5A (reg: ymm, rm: m128), cpu: AVX2
    Vbroadcasti32x2
    | EVEX [128 256 512] 66 0F38 W0  0x59 (reg: vec, rm: xmm/m64), cpu: AVX512DQ, mask: kz
    Vbroadcasti32x4
    | EVEX [256 512]     66 0F38 W0  0x5A (reg: vec, rm: m128), cpu: AVX512F, mask: kz
    Vbroadcasti32x8
    | EVEX [512]         66 0F38 W0  0x5B (reg: zmm, rm: m256), cpu: AVX512DQ, mask: kz
    Vbroadcasti64x2
    | EVEX [256 512]     66 0F38 W1  0x5A (reg: vec, rm: m128), cpu: AVX512DQ, mask: kz
    Vbroadcasti64x4
    | EVEX [512]         66 0F38 W1  0x5B (reg: zmm, rm: m256), cpu: AVX512F, mask: kz
    Vbroadcastsd
    | VEX  [256]         66 0F38 W0  0x19 (reg: ymm, rm: m64), cpu: AVX
    | VEX  [256]         66 0F38 W0  0x19 (reg: ymm, rm: xmm), cpu: AVX2
    | EVEX [256 512]     66 0F38 W1  0x19 (reg: vec, rm: xmm/m64), cpu: AVX512F, mask: kz
    Vbroadcastss
    | VEX  [128 256]     66 0F38 W0  0x18 (reg: vec, rm: m32), cpu: AVX
    | VEX  [128 256]     66 0F38 W0  0x18 (reg: vec, rm: xmm), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x18 (reg: vec, rm: xmm/m32), cpu: AVX512F, mask: kz
    Vcmppd
    | VEX  [128 256]     66 0F   WIG 0xC2 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0xC2 (reg: k, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: k1, bcst: 64, round: sae
    Vcmpph
    | EVEX [128 256 512] NP 0F3A W0  0xC2 (reg: k, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512_FP16, mask: k1, bcst: 16, round: sae
    Vcmpps
    | VEX  [128 256]     NP 0F   WIG 0xC2 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0xC2 (reg: k, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: k1, bcst: 32, round: sae
    Vcmpsd
    | VEX  [LIG]         F2 0F   WIG 0xC2 (reg: xmm, vvvv: xmm, rm: xmm/m64, ib: imm8), cpu: AVX
    | EVEX [LIG]         F2 0F   W1  0xC2 (reg: k, vvvv: xmm, rm: xmm/m64, ib: imm8), cpu: AVX512F, mask: k1, round: sae
    Vcmpsh
    | EVEX [LIG]         F3 0F3A W0  0xC2 (reg: k, vvvv: xmm, rm: xmm/m16, ib: imm8), cpu: AVX512_FP16, mask: k1, round: sae
    Vcmpss
    | VEX  [LIG]         F3 0F   WIG 0xC2 (reg: xmm, vvvv: xmm, rm: xmm/m32, ib: imm8), cpu: AVX
    | EVEX [LIG]         F3 0F   W0  0xC2 (reg: k, vvvv: xmm, rm: xmm/m32, ib: imm8), cpu: AVX512F, mask: k1, round: sae
    Vcomisd
    | VEX  [LIG]         66 0F   WIG 0x2F (reg: xmm, rm: xmm/m64), cpu: AVX
    | EVEX [LIG]         66 0F   W1  0x2F (reg: xmm, rm: xmm/m64), cpu: AVX512F, round: sae
    Vcomish
    | EVEX [LIG]         NP MAP5 W0  0x2F (reg: xmm, rm: xmm/m16), cpu: AVX512_FP16, round: sae
    Vcomiss
    | VEX  [LIG]         NP 0F   WIG 0x2F (reg: xmm, rm: xmm/m32), cpu: AVX
    | EVEX [LIG]         NP 0F   W0  0x2F (reg: xmm, rm: xmm/m32), cpu: AVX512F, round: sae
    Vcompresspd
    | EVEX [128 256 512] 66 0F38 W1  0x8A (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, element: 64
    Vcompressps
    | EVEX [128 256 512] 66 0F38 W0  0x8A (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, element: 32
    Vcvtdq2pd
    | VEX  [128 256]     F3 0F   WIG 0xE6 (reg: vec, rm: xmm/m_half), cpu: AVX
    | EVEX [128 256 512] F3 0F   W0  0xE6 (reg: vec, rm: half/m_half), cpu: AVX512F, mask: kz, bcst: 32
    Vcvtdq2ph
    | EVEX [128 256 512] NP MAP5 W0  0x5B (reg: half, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 32, round: er, go: XY
    Vcvtdq2ps
    | VEX  [128 256]     NP 0F   WIG 0x5B (reg: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x5B (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vcvtne2ps2bf16
    | EVEX [128 256 512] F2 0F38 W0  0x72 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_BF16, mask: kz, bcst: 32
    Vcvtneebf162ps
    | VEX  [128 256]     F3 0F38 W0  0xB0 (reg: vec, rm: mem), cpu: AVX_NE_CONVERT
    Vcvtneeph2ps
    | VEX  [128 256]     66 0F38 W0  0xB0 (reg: vec, rm: mem), cpu: AVX_NE_CONVERT
    Vcvtneobf162ps
    | VEX  [128 256]     F2 0F38 W0  0xB0 (reg: vec, rm: mem), cpu: AVX_NE_CONVERT
    Vcvtneoph2ps
    | VEX  [128 256]     NP 0F38 W0  0xB0 (reg: vec, rm: mem), cpu: AVX_NE_CONVERT
    Vcvtneps2bf16
    | EVEX [128 256 512] F3 0F38 W0  0x72 (reg: half, rm: vec/mem), cpu: AVX512_BF16, mask: kz, bcst: 32, go: XY
    | VEX  [128 256]     F3 0F38 W0  0x72 (reg: xmm, rm: vec/mem), cpu: AVX_NE_CONVERT, go: XY
    Vcvtpd2dq
    | VEX  [128 256]     F2 0F   WIG 0xE6 (reg: xmm, rm: vec/mem), cpu: AVX, go: XY
    | EVEX [128 256 512] F2 0F   W1  0xE6 (reg: half, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er, go: XY
    Vcvtpd2ph
    | EVEX [128 256 512] 66 MAP5 W1  0x5A (reg: xmm, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 64, round: er, go: XYZ
    Vcvtpd2ps
    | VEX  [128 256]     66 0F   WIG 0x5A (reg: xmm, rm: vec/mem), cpu: AVX, go: XY
    | EVEX [128 256 512] 66 0F   W1  0x5A (reg: half, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er, go: XY
    Vcvtpd2qq
    | EVEX [128 256 512] 66 0F   W1  0x7B (reg: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64, round: er
    Vcvtpd2udq
    | EVEX [128 256 512] NP 0F   W1  0x79 (reg: half, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er, go: XY
    Vcvtpd2uqq
    | EVEX [128 256 512] 66 0F   W1  0x79 (reg: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64, round: er
    Vcvtph2dq
    | EVEX [128 256 512] 66 MAP5 W0  0x5B (reg: vec, rm: half/m_half), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vcvtph2pd
    | EVEX [128 256 512] NP MAP5 W0  0x5A (reg: vec, rm: xmm/m_quarter), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vcvtph2ps
    | VEX  [128 256]     66 0F38 W0  0x13 (reg: vec, rm: xmm/m_half), cpu: F16C
    | EVEX [128 256 512] 66 0F38 W0  0x13 (reg: vec, rm: half/m_half), cpu: AVX512F, mask: kz, round: sae
    Vcvtph2psx
    | EVEX [128 256 512] 66 MAP6 W0  0x13 (reg: vec, rm: half/m_half), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vcvtph2qq
    | EVEX [128 256 512] 66 MAP5 W0  0x7B (reg: vec, rm: xmm/m_quarter), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vcvtph2udq
    | EVEX [128 256 512] NP MAP5 W0  0x79 (reg: vec, rm: half/m_half), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vcvtph2uqq
    | EVEX [128 256 512] 66 MAP5 W0  0x79 (reg: vec, rm: xmm/m_quarter), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vcvtph2uw
    | EVEX [128 256 512] NP MAP5 W0  0x7D (reg: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vcvtph2w
    | EVEX [128 256 512] 66 MAP5 W0  0x7D (reg: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vcvtps2dq
    | VEX  [128 256]     66 0F   WIG 0x5B (reg: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W0  0x5B (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vcvtps2pd
    | VEX  [128 256]     NP 0F   WIG 0x5A (reg: vec, rm: xmm/m_half), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x5A (reg: vec, rm: half/m_half), cpu: AVX512F, mask: kz, bcst: 32, round: sae
    Vcvtps2ph
    | VEX  [128 256]     66 0F3A W0  0x1D (rm: xmm/m_half, reg: vec, ib: imm8), cpu: F16C
    | EVEX [128 256 512] 66 0F3A W0  0x1D (rm: half/m_half, reg: vec, ib: imm8), cpu: AVX512F, mask: kz, round: sae
    Vcvtps2phx
    | EVEX [128 256 512] 66 MAP5 W0  0x1D (reg: half, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 32, round: er, go: XY
    Vcvtps2qq
    | EVEX [128 256 512] 66 0F   W0  0x7B (reg: vec, rm: half/m_half), cpu: AVX512DQ, mask: kz, bcst: 32, round: er
    Vcvtps2udq
    | EVEX [128 256 512] NP 0F   W0  0x79 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vcvtps2uqq
    | EVEX [128 256 512] 66 0F   W0  0x79 (reg: vec, rm: half/m_half), cpu: AVX512DQ, mask: kz, bcst: 32, round: er
    Vcvtqq2pd
    | EVEX [128 256 512] F3 0F   W1  0xE6 (reg: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64, round: er
    Vcvtqq2ph
    | EVEX [128 256 512] NP MAP5 W1  0x5B (reg: xmm, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 64, round: er, go: XYZ
    Vcvtqq2ps
    | EVEX [128 256 512] NP 0F   W1  0x5B (reg: half, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64, round: er, go: XY
    Vcvtsd2sh
    | EVEX [LIG]         F2 MAP5 W1  0x5A (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512_FP16, mask: kz, round: er
    Vcvtsd2si
    | VEX  [LIG]         F2 0F   W0  0x2D (reg: r32, rm: xmm/m64), cpu: AVX
    | VEX  [LIG]         F2 0F   W1  0x2D (reg: r64, rm: xmm/m64), cpu: AVX, go: Q
    | EVEX [LIG]         F2 0F   W0  0x2D (reg: r32, rm: xmm/m64), cpu: AVX512F, round: er
    | EVEX [LIG]         F2 0F   W1  0x2D (reg: r64, rm: xmm/m64), cpu: AVX512F, round: er, go: Q
    Vcvtsd2ss
    | VEX  [LIG]         F2 0F   WIG 0x5A (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX
    | EVEX [LIG]         F2 0F   W1  0x5A (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vcvtsd2usi
    | EVEX [LIG]         F2 0F   W0  0x79 (reg: r32, rm: xmm/m64), cpu: AVX512F, round: er, go: L
    | EVEX [LIG]         F2 0F   W1  0x79 (reg: r64, rm: xmm/m64), cpu: AVX512F, round: er, go: Q
    Vcvtsh2sd
    | EVEX [LIG]         F3 MAP5 W0  0x5A (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: sae
    Vcvtsh2si
    | EVEX [LIG]         F3 MAP5 W0  0x2D (reg: r32, rm: xmm/m16), cpu: AVX512_FP16, round: er
    | EVEX [LIG]         F3 MAP5 W1  0x2D (reg: r64, rm: xmm/m16), cpu: AVX512_FP16, round: er, go: Q
    Vcvtsh2ss
    | EVEX [LIG]         NP MAP6 W0  0x13 (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: sae
    Vcvtsh2usi
    | EVEX [LIG]         F3 MAP5 W0  0x79 (reg: r32, rm: xmm/m16), cpu: AVX512_FP16, round: er, go: L
    | EVEX [LIG]         F3 MAP5 W1  0x79 (reg: r64, rm: xmm/m16), cpu: AVX512_FP16, round: er, go: Q
    Vcvtsi2sd
    | VEX  [LIG]         F2 0F   W0  0x2A (reg: xmm, vvvv: xmm, rm: r32/m32), cpu: AVX, go: L
    | VEX  [LIG]         F2 0F   W1  0x2A (reg: xmm, vvvv: xmm, rm: r64/m64), cpu: AVX, go: Q
    | EVEX [LIG]         F2 0F   W0  0x2A (reg: xmm, vvvv: xmm, rm: r32/m32), cpu: AVX512F, go: L
    | EVEX [LIG]         F2 0F   W1  0x2A (reg: xmm, vvvv: xmm, rm: r64/m64), cpu: AVX512F, round: er, go: Q
    Vcvtsi2sh
    | EVEX [LIG]         F3 MAP5 W0  0x2A (reg: xmm, vvvv: xmm, rm: r32/m32), cpu: AVX512_FP16, round: er, go: L
    | EVEX [LIG]         F3 MAP5 W1  0x2A (reg: xmm, vvvv: xmm, rm: r64/m64), cpu: AVX512_FP16, round: er, go: Q
    Vcvtsi2ss
    | VEX  [LIG]         F3 0F   W0  0x2A (reg: xmm, vvvv: xmm, rm: r32/m32), cpu: AVX, go: L
    | VEX  [LIG]         F3 0F   W1  0x2A (reg: xmm, vvvv: xmm, rm: r64/m64), cpu: AVX, go: Q
    | EVEX [LIG]         F3 0F   W0  0x2A (reg: xmm, vvvv: xmm, rm: r32/m32), cpu: AVX512F, round: er, go: L
    | EVEX [LIG]         F3 0F   W1  0x2A (reg: xmm, vvvv: xmm, rm: r64/m64), cpu: AVX512F, round: er, go: Q
    Vcvtss2sd
    | VEX  [LIG]         F3 0F   WIG 0x5A (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX
    | EVEX [LIG]         F3 0F   W0  0x5A (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: sae
    Vcvtss2sh
    | EVEX [LIG]         NP MAP5 W0  0x1D (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512_FP16, mask: kz, round: er
    Vcvtss2si
    | VEX  [LIG]         F3 0F   W0  0x2D (reg: r32, rm: xmm/m32), cpu: AVX
    | VEX  [LIG]         F3 0F   W1  0x2D (reg: r64, rm: xmm/m32), cpu: AVX, go: Q
    | EVEX [LIG]         F3 0F   W0  0x2D (reg: r32, rm: xmm/m32), cpu: AVX512F, round: er
    | EVEX [LIG]         F3 0F   W1  0x2D (reg: r64, rm: xmm/m32), cpu: AVX512F, round: er, go: Q
    Vcvtss2usi
    | EVEX [LIG]         F3 0F   W0  0x79 (reg: r32, rm: xmm/m32), cpu: AVX512F, round: er, go: L
    | EVEX [LIG]         F3 0F   W1  0x79 (reg: r64, rm: xmm/m32), cpu: AVX512F, round: er, go: Q
    Vcvttpd2dq
    | VEX  [128 256]     66 0F   WIG 0xE6 (reg: xmm, rm: vec/mem), cpu: AVX, go: XY
    | EVEX [128 256 512] 66 0F   W1  0xE6 (reg: half, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: sae, go: XY
    Vcvttpd2qq
    | EVEX [128 256 512] 66 0F   W1  0x7A (reg: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64, round: sae
    Vcvttpd2udq
    | EVEX [128 256 512] NP 0F   W1  0x78 (reg: half, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: sae, go: XY
    Vcvttpd2uqq
    | EVEX [128 256 512] 66 0F   W1  0x78 (reg: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64, round: sae
    Vcvttph2dq
    | EVEX [128 256 512] F3 MAP5 W0  0x5B (reg: vec, rm: half/m_half), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vcvttph2qq
    | EVEX [128 256 512] 66 MAP5 W0  0x7A (reg: vec, rm: xmm/m_quarter), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vcvttph2udq
    | EVEX [128 256 512] NP MAP5 W0  0x78 (reg: vec, rm: half/m_half), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vcvttph2uqq
    | EVEX [128 256 512] 66 MAP5 W0  0x78 (reg: vec, rm: xmm/m_quarter), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vcvttph2uw
    | EVEX [128 256 512] NP MAP5 W0  0x7C (reg: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vcvttph2w
    | EVEX [128 256 512] 66 MAP5 W0  0x7C (reg: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vcvttps2dq
    | VEX  [128 256]     F3 0F   WIG 0x5B (reg: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] F3 0F   W0  0x5B (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: sae
    Vcvttps2qq
    | EVEX [128 256 512] 66 0F   W0  0x7A (reg: vec, rm: half/m_half), cpu: AVX512DQ, mask: kz, bcst: 32, round: sae
    Vcvttps2udq
    | EVEX [128 256 512] NP 0F   W0  0x78 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: sae
    Vcvttps2uqq
    | EVEX [128 256 512] 66 0F   W0  0x78 (reg: vec, rm: half/m_half), cpu: AVX512DQ, mask: kz, bcst: 32, round: sae
    Vcvttsd2si
    | VEX  [LIG]         F2 0F   W0  0x2C (reg: r32, rm: xmm/m64), cpu: AVX
    | VEX  [LIG]         F2 0F   W1  0x2C (reg: r64, rm: xmm/m64), cpu: AVX, go: Q
    | EVEX [LIG]         F2 0F   W0  0x2C (reg: r32, rm: xmm/m64), cpu: AVX512F, round: sae
    | EVEX [LIG]         F2 0F   W1  0x2C (reg: r64, rm: xmm/m64), cpu: AVX512F, round: sae, go: Q
    Vcvttsd2usi
    | EVEX [LIG]         F2 0F   W0  0x78 (reg: r32, rm: xmm/m64), cpu: AVX512F, round: sae, go: L
    | EVEX [LIG]         F2 0F   W1  0x78 (reg: r64, rm: xmm/m64), cpu: AVX512F, round: sae, go: Q
    Vcvttsh2si
    | EVEX [LIG]         F3 MAP5 W0  0x2C (reg: r32, rm: xmm/m16), cpu: AVX512_FP16, round: sae
    | EVEX [LIG]         F3 MAP5 W1  0x2C (reg: r64, rm: xmm/m16), cpu: AVX512_FP16, round: sae, go: Q
    Vcvttsh2usi
    | EVEX [LIG]         F3 MAP5 W0  0x78 (reg: r32, rm: xmm/m16), cpu: AVX512_FP16, round: sae, go: L
    | EVEX [LIG]         F3 MAP5 W1  0x78 (reg: r64, rm: xmm/m16), cpu: AVX512_FP16, round: sae, go: Q
    Vcvttss2si
    | VEX  [LIG]         F3 0F   W0  0x2C (reg: r32, rm: xmm/m32), cpu: AVX
    | VEX  [LIG]         F3 0F   W1  0x2C (reg: r64, rm: xmm/m32), cpu: AVX, go: Q
    | EVEX [LIG]         F3 0F   W0  0x2C (reg: r32, rm: xmm/m32), cpu: AVX512F, round: sae
    | EVEX [LIG]         F3 0F   W1  0x2C (reg: r64, rm: xmm/m32), cpu: AVX512F, round: sae, go: Q
    Vcvttss2usi
    | EVEX [LIG]         F3 0F   W0  0x78 (reg: r32, rm: xmm/m32), cpu: AVX512F, round: sae, go: L
    | EVEX [LIG]         F3 0F   W1  0x78 (reg: r64, rm: xmm/m32), cpu: AVX512F, round: sae, go: Q
    Vcvtudq2pd
    | EVEX [128 256 512] F3 0F   W0  0x7A (reg: vec, rm: half/m_half), cpu: AVX512F, mask: kz, bcst: 32
    Vcvtudq2ph
    | EVEX [128 256 512] F2 MAP5 W0  0x7A (reg: half, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 32, round: er, go: XY
    Vcvtudq2ps
    | EVEX [128 256 512] F2 0F   W0  0x7A (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vcvtuqq2pd
    | EVEX [128 256 512] F3 0F   W1  0x7A (reg: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64, round: er
    Vcvtuqq2ph
    | EVEX [128 256 512] F2 MAP5 W1  0x7A (reg: xmm, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 64, round: er, go: XYZ
    Vcvtuqq2ps
    | EVEX [128 256 512] F2 0F   W1  0x7A (reg: half, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64, round: er, go: XY
    Vcvtusi2sd
    | EVEX [LIG]         F2 0F   W0  0x7B (reg: xmm, vvvv: xmm, rm: r32/m32), cpu: AVX512F, go: L
    | EVEX [LIG]         F2 0F   W1  0x7B (reg: xmm, vvvv: xmm, rm: r64/m64), cpu: AVX512F, round: er, go: Q
    Vcvtusi2sh
    | EVEX [LIG]         F3 MAP5 W0  0x7B (reg: xmm, vvvv: xmm, rm: r32/m32), cpu: AVX512_FP16, round: er, go: L
    | EVEX [LIG]         F3 MAP5 W1  0x7B (reg: xmm, vvvv: xmm, rm: r64/m64), cpu: AVX512_FP16, round: er, go: Q
    Vcvtusi2ss
    | EVEX [LIG]         F3 0F   W0  0x7B (reg: xmm, vvvv: xmm, rm: r32/m32), cpu: AVX512F, round: er, go: L
    | EVEX [LIG]         F3 0F   W1  0x7B (reg: xmm, vvvv: xmm, rm: r64/m64), cpu: AVX512F, round: er, go: Q
    Vcvtuw2ph
    | EVEX [128 256 512] F2 MAP5 W0  0x7D (reg: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vcvtw2ph
    | EVEX [128 256 512] F3 MAP5 W0  0x7D (reg: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vdbpsadbw
    | EVEX [128 256 512] 66 0F3A W0  0x42 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW, mask: kz
    Vdivpd
    | VEX  [128 256]     66 0F   WIG 0x5E (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x5E (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vdivph
    | EVEX [128 256 512] NP MAP5 W0  0x5E (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vdivps
    | VEX  [128 256]     NP 0F   WIG 0x5E (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x5E (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vdivsd
    | VEX  [LIG]         F2 0F   WIG 0x5E (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX
    | EVEX [LIG]         F2 0F   W1  0x5E (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vdivsh
    | EVEX [LIG]         F3 MAP5 W0  0x5E (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vdivss
    | VEX  [LIG]         F3 0F   WIG 0x5E (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX
    | EVEX [LIG]         F3 0F   W0  0x5E (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vdpbf16ps
    | EVEX [128 256 512] F3 0F38 W0  0x52 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_BF16, mask: kz, bcst: 32
    Vdppd
    | VEX  [128]         66 0F3A WIG 0x41 (reg: xmm, vvvv: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    Vdpps
    | VEX  [128 256]     66 0F3A WIG 0x40 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX
    Vexp2pd
    | EVEX [512]         66 0F38 W1  0xC8 (reg: zmm, rm: zmm/m512), cpu: AVX512ER, mask: kz, bcst: 64, round: sae
    Vexp2ps
    | EVEX [512]         66 0F38 W0  0xC8 (reg: zmm, rm: zmm/m512), cpu: AVX512ER, mask: kz, bcst: 32, round: sae
    Vexpandpd
    | EVEX [128 256 512] 66 0F38 W1  0x88 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, element: 64
    Vexpandps
    | EVEX [128 256 512] 66 0F38 W0  0x88 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, element: 32
    Vextractf128
    | VEX  [256]         66 0F3A W0  0x19 (rm: xmm/m128, reg: ymm, ib: imm8), cpu: AVX
    Vextractf32x4
    | EVEX [256 512]     66 0F3A W0  0x19 (rm: xmm/m128, reg: vec, ib: imm8), cpu: AVX512F, mask: kz
    Vextractf32x8
    | EVEX [512]         66 0F3A W0  0x1B (rm: ymm/m256, reg: zmm, ib: imm8), cpu: AVX512DQ, mask: kz
    Vextractf64x2
    | EVEX [256 512]     66 0F3A W1  0x19 (rm: xmm/m128, reg: vec, ib: imm8), cpu: AVX512DQ, mask: kz
    Vextractf64x4
    | EVEX [512]         66 0F3A W1  0x1B (rm: ymm/m256, reg: zmm, ib: imm8), cpu: AVX512F, mask: kz
    Vextracti128
    | VEX  [256]         66 0F3A W0  0x39 (rm: xmm/m128, reg: ymm, ib: imm8), cpu: AVX2
    Vextracti32x4
    | EVEX [256 512]     66 0F3A W0  0x39 (rm: xmm/m128, reg: vec, ib: imm8), cpu: AVX512F, mask: kz
    Vextracti32x8
    | EVEX [512]         66 0F3A W0  0x3B (rm: ymm/m256, reg: zmm, ib: imm8), cpu: AVX512DQ, mask: kz
    Vextracti64x2
    | EVEX [256 512]     66 0F3A W1  0x39 (rm: xmm/m128, reg: vec, ib: imm8), cpu: AVX512DQ, mask: kz
    Vextracti64x4
    | EVEX [512]         66 0F3A W1  0x3B (rm: ymm/m256, reg: zmm, ib: imm8), cpu: AVX512F, mask: kz
    Vextractps
    | VEX  [128]         66 0F3A W0  0x17 (rm: r32/r64/m32, reg: xmm, ib: imm8), cpu: AVX
    | EVEX [128]         66 0F3A W0  0x17 (rm: r32/r64/m32, reg: xmm, ib: imm8), cpu: AVX512F
    Vfcmaddcph
    | EVEX [128 256 512] F2 MAP6 W0  0x56 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 32, round: er, distinct: destination
    Vfcmaddcsh
    | EVEX [LIG]         F2 MAP6 W0  0x57 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512_FP16, mask: kz, round: er, distinct: destination
    Vfcmulcph
    | EVEX [128 256 512] F2 MAP6 W0  0xD6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 32, round: er, distinct: destination
    Vfcmulcsh
    | EVEX [LIG]         F2 MAP6 W0  0xD7 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512_FP16, mask: kz, round: er, distinct: destination
    Vfixupimmpd
    | EVEX [128 256 512] 66 0F3A W1  0x54 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64, round: sae
    Vfixupimmps
    | EVEX [128 256 512] 66 0F3A W0  0x54 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32, round: sae
    Vfixupimmsd
    | EVEX [LIG]         66 0F3A W1  0x55 (reg: xmm, vvvv: xmm, rm: xmm/m64, ib: imm8), cpu: AVX512F, mask: kz, round: sae
    Vfixupimmss
    | EVEX [LIG]         66 0F3A W0  0x55 (reg: xmm, vvvv: xmm, rm: xmm/m32, ib: imm8), cpu: AVX512F, mask: kz, round: sae
    Vfmadd132pd
    | VEX  [128 256]     66 0F38 W1  0x98 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0x98 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmadd132ph
    | EVEX [128 256 512] 66 MAP6 W0  0x98 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmadd132ps
    | VEX  [128 256]     66 0F38 W0  0x98 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0x98 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmadd132sd
    | VEX  [LIG]         66 0F38 W1  0x99 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0x99 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfmadd132sh
    | EVEX [LIG]         66 MAP6 W0  0x99 (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfmadd132ss
    | VEX  [LIG]         66 0F38 W0  0x99 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0x99 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfmadd213pd
    | VEX  [128 256]     66 0F38 W1  0xA8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xA8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmadd213ph
    | EVEX [128 256 512] 66 MAP6 W0  0xA8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmadd213ps
    | VEX  [128 256]     66 0F38 W0  0xA8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xA8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmadd213sd
    | VEX  [LIG]         66 0F38 W1  0xA9 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0xA9 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfmadd213sh
    | EVEX [LIG]         66 MAP6 W0  0xA9 (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfmadd213ss
    | VEX  [LIG]         66 0F38 W0  0xA9 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0xA9 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfmadd231pd
    | VEX  [128 256]     66 0F38 W1  0xB8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xB8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmadd231ph
    | EVEX [128 256 512] 66 MAP6 W0  0xB8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmadd231ps
    | VEX  [128 256]     66 0F38 W0  0xB8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xB8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmadd231sd
    | VEX  [LIG]         66 0F38 W1  0xB9 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0xB9 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfmadd231sh
    | EVEX [LIG]         66 MAP6 W0  0xB9 (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfmadd231ss
    | VEX  [LIG]         66 0F38 W0  0xB9 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0xB9 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfmaddcph
    | EVEX [128 256 512] F3 MAP6 W0  0x56 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 32, round: er, distinct: destination
    Vfmaddcsh
    | EVEX [LIG]         F3 MAP6 W0  0x57 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512_FP16, mask: kz, round: er, distinct: destination
    Vfmaddsub132pd
    | VEX  [128 256]     66 0F38 W1  0x96 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0x96 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmaddsub132ph
    | EVEX [128 256 512] 66 MAP6 W0  0x96 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmaddsub132ps
    | VEX  [128 256]     66 0F38 W0  0x96 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0x96 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmaddsub213pd
    | VEX  [128 256]     66 0F38 W1  0xA6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xA6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmaddsub213ph
    | EVEX [128 256 512] 66 MAP6 W0  0xA6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmaddsub213ps
    | VEX  [128 256]     66 0F38 W0  0xA6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xA6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmaddsub231pd
    | VEX  [128 256]     66 0F38 W1  0xB6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xB6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmaddsub231ph
    | EVEX [128 256 512] 66 MAP6 W0  0xB6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmaddsub231ps
    | VEX  [128 256]     66 0F38 W0  0xB6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xB6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmsub132pd
    | VEX  [128 256]     66 0F38 W1  0x9A (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0x9A (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmsub132ph
    | EVEX [128 256 512] 66 MAP6 W0  0x9A (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmsub132ps
    | VEX  [128 256]     66 0F38 W0  0x9A (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0x9A (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmsub132sd
    | VEX  [LIG]         66 0F38 W1  0x9B (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0x9B (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfmsub132sh
    | EVEX [LIG]         66 MAP6 W0  0x9B (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfmsub132ss
    | VEX  [LIG]         66 0F38 W0  0x9B (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0x9B (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfmsub213pd
    | VEX  [128 256]     66 0F38 W1  0xAA (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xAA (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmsub213ph
    | EVEX [128 256 512] 66 MAP6 W0  0xAA (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmsub213ps
    | VEX  [128 256]     66 0F38 W0  0xAA (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xAA (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmsub213sd
    | VEX  [LIG]         66 0F38 W1  0xAB (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0xAB (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfmsub213sh
    | EVEX [LIG]         66 MAP6 W0  0xAB (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfmsub213ss
    | VEX  [LIG]         66 0F38 W0  0xAB (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0xAB (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfmsub231pd
    | VEX  [128 256]     66 0F38 W1  0xBA (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xBA (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmsub231ph
    | EVEX [128 256 512] 66 MAP6 W0  0xBA (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmsub231ps
    | VEX  [128 256]     66 0F38 W0  0xBA (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xBA (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmsub231sd
    | VEX  [LIG]         66 0F38 W1  0xBB (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0xBB (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfmsub231sh
    | EVEX [LIG]         66 MAP6 W0  0xBB (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfmsub231ss
    | VEX  [LIG]         66 0F38 W0  0xBB (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0xBB (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfmsubadd132pd
    | VEX  [128 256]     66 0F38 W1  0x97 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0x97 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmsubadd132ph
    | EVEX [128 256 512] 66 MAP6 W0  0x97 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmsubadd132ps
    | VEX  [128 256]     66 0F38 W0  0x97 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0x97 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmsubadd213pd
    | VEX  [128 256]     66 0F38 W1  0xA7 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xA7 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmsubadd213ph
    | EVEX [128 256 512] 66 MAP6 W0  0xA7 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmsubadd213ps
    | VEX  [128 256]     66 0F38 W0  0xA7 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xA7 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmsubadd231pd
    | VEX  [128 256]     66 0F38 W1  0xB7 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xB7 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfmsubadd231ph
    | EVEX [128 256 512] 66 MAP6 W0  0xB7 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfmsubadd231ps
    | VEX  [128 256]     66 0F38 W0  0xB7 (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xB7 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfmulcph
    | EVEX [128 256 512] F3 MAP6 W0  0xD6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 32, round: er, distinct: destination
    Vfmulcsh
    | EVEX [LIG]         F3 MAP6 W0  0xD7 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512_FP16, mask: kz, round: er, distinct: destination
    Vfnmadd132pd
    | VEX  [128 256]     66 0F38 W1  0x9C (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0x9C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfnmadd132ph
    | EVEX [128 256 512] 66 MAP6 W0  0x9C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfnmadd132ps
    | VEX  [128 256]     66 0F38 W0  0x9C (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0x9C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfnmadd132sd
    | VEX  [LIG]         66 0F38 W1  0x9D (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0x9D (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfnmadd132sh
    | EVEX [LIG]         66 MAP6 W0  0x9D (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfnmadd132ss
    | VEX  [LIG]         66 0F38 W0  0x9D (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0x9D (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfnmadd213pd
    | VEX  [128 256]     66 0F38 W1  0xAC (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xAC (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfnmadd213ph
    | EVEX [128 256 512] 66 MAP6 W0  0xAC (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfnmadd213ps
    | VEX  [128 256]     66 0F38 W0  0xAC (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xAC (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfnmadd213sd
    | VEX  [LIG]         66 0F38 W1  0xAD (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0xAD (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfnmadd213sh
    | EVEX [LIG]         66 MAP6 W0  0xAD (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfnmadd213ss
    | VEX  [LIG]         66 0F38 W0  0xAD (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0xAD (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfnmadd231pd
    | VEX  [128 256]     66 0F38 W1  0xBC (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xBC (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfnmadd231ph
    | EVEX [128 256 512] 66 MAP6 W0  0xBC (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfnmadd231ps
    | VEX  [128 256]     66 0F38 W0  0xBC (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xBC (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfnmadd231sd
    | VEX  [LIG]         66 0F38 W1  0xBD (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0xBD (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfnmadd231sh
    | EVEX [LIG]         66 MAP6 W0  0xBD (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfnmadd231ss
    | VEX  [LIG]         66 0F38 W0  0xBD (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0xBD (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfnmsub132pd
    | VEX  [128 256]     66 0F38 W1  0x9E (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0x9E (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfnmsub132ph
    | EVEX [128 256 512] 66 MAP6 W0  0x9E (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfnmsub132ps
    | VEX  [128 256]     66 0F38 W0  0x9E (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0x9E (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfnmsub132sd
    | VEX  [LIG]         66 0F38 W1  0x9F (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0x9F (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfnmsub132sh
    | EVEX [LIG]         66 MAP6 W0  0x9F (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfnmsub132ss
    | VEX  [LIG]         66 0F38 W0  0x9F (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0x9F (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfnmsub213pd
    | VEX  [128 256]     66 0F38 W1  0xAE (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xAE (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfnmsub213ph
    | EVEX [128 256 512] 66 MAP6 W0  0xAE (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfnmsub213ps
    | VEX  [128 256]     66 0F38 W0  0xAE (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xAE (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfnmsub213sd
    | VEX  [LIG]         66 0F38 W1  0xAF (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0xAF (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfnmsub213sh
    | EVEX [LIG]         66 MAP6 W0  0xAF (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfnmsub213ss
    | VEX  [LIG]         66 0F38 W0  0xAF (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0xAF (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfnmsub231pd
    | VEX  [128 256]     66 0F38 W1  0xBE (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W1  0xBE (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vfnmsub231ph
    | EVEX [128 256 512] 66 MAP6 W0  0xBE (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vfnmsub231ps
    | VEX  [128 256]     66 0F38 W0  0xBE (reg: vec, vvvv: vec, rm: vec/mem), cpu: FMA
    | EVEX [128 256 512] 66 0F38 W0  0xBE (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vfnmsub231sd
    | VEX  [LIG]         66 0F38 W1  0xBF (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: FMA
    | EVEX [LIG]         66 0F38 W1  0xBF (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vfnmsub231sh
    | EVEX [LIG]         66 MAP6 W0  0xBF (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vfnmsub231ss
    | VEX  [LIG]         66 0F38 W0  0xBF (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: FMA
    | EVEX [LIG]         66 0F38 W0  0xBF (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vfpclasspd
    | EVEX [128 256 512] 66 0F3A W1  0x66 (reg: k, rm: vec/mem, ib: imm8), cpu: AVX512DQ, mask: k1, bcst: 64, go: XYZ
    Vfpclassph
    | EVEX [128 256 512] NP 0F3A W0  0x66 (reg: k, rm: vec/mem, ib: imm8), cpu: AVX512_FP16, mask: k1, bcst: 16, go: XYZ
    Vfpclassps
    | EVEX [128 256 512] 66 0F3A W0  0x66 (reg: k, rm: vec/mem, ib: imm8), cpu: AVX512DQ, mask: k1, bcst: 32, go: XYZ
    Vfpclasssd
    | EVEX [LIG]         66 0F3A W1  0x67 (reg: k, rm: xmm/m64, ib: imm8), cpu: AVX512DQ, mask: k1
    Vfpclasssh
    | EVEX [LIG]         NP 0F3A W0  0x67 (reg: k, rm: xmm/m16, ib: imm8), cpu: AVX512_FP16, mask: k1
    Vfpclassss
    | EVEX [LIG]         66 0F3A W0  0x67 (reg: k, rm: xmm/m32, ib: imm8), cpu: AVX512DQ, mask: k1
    Vgatherdpd
    | VEX  [128 256]     66 0F38 W1  0x92 (reg: vec, rm: vm_xmm, vvvv: vec), cpu: AVX2, element: 64, distinct: all
    | EVEX [128 256 512] 66 0F38 W1  0x92 (reg: vec, rm: vm_half), cpu: AVX512F, mask: required, element: 64, distinct: all
    Vgatherdps
    | VEX  [128 256]     66 0F38 W0  0x92 (reg: vec, rm: vm_vec, vvvv: vec), cpu: AVX2, element: 32, distinct: all
    | EVEX [128 256 512] 66 0F38 W0  0x92 (reg: vec, rm: vm_vec), cpu: AVX512F, mask: required, element: 32, distinct: all
    Vgatherpf0dpd
    | EVEX [512]         66 0F38 W1  0xC6 /1 (rm: vm_ymm), cpu: AVX512PF, mask: required, element: 64
    Vgatherpf0dps
    | EVEX [512]         66 0F38 W0  0xC6 /1 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 32
    Vgatherpf0qpd
    | EVEX [512]         66 0F38 W1  0xC7 /1 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 64
    Vgatherpf0qps
    | EVEX [512]         66 0F38 W0  0xC7 /1 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 32
    Vgatherpf1dpd
    | EVEX [512]         66 0F38 W1  0xC6 /2 (rm: vm_ymm), cpu: AVX512PF, mask: required, element: 64
    Vgatherpf1dps
    | EVEX [512]         66 0F38 W0  0xC6 /2 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 32
    Vgatherpf1qpd
    | EVEX [512]         66 0F38 W1  0xC7 /2 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 64
    Vgatherpf1qps
    | EVEX [512]         66 0F38 W0  0xC7 /2 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 32
    Vgatherqpd
    | VEX  [128 256]     66 0F38 W1  0x93 (reg: vec, rm: vm_vec, vvvv: vec), cpu: AVX2, element: 64, distinct: all
    | EVEX [128 256 512] 66 0F38 W1  0x93 (reg: vec, rm: vm_vec), cpu: AVX512F, mask: required, element: 64, distinct: all
    Vgatherqps
    | VEX  [128 256]     66 0F38 W0  0x93 (reg: xmm, rm: vm_vec, vvvv: xmm), cpu: AVX2, element: 32, distinct: all
    | EVEX [128 256 512] 66 0F38 W0  0x93 (reg: half, rm: vm_vec), cpu: AVX512F, mask: required, element: 32, distinct: all
    Vgetexppd
    | EVEX [128 256 512] 66 0F38 W1  0x42 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: sae
    Vgetexpph
    | EVEX [128 256 512] 66 MAP6 W0  0x42 (reg: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vgetexpps
    | EVEX [128 256 512] 66 0F38 W0  0x42 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: sae
    Vgetexpsd
    | EVEX [LIG]         66 0F38 W1  0x43 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: sae
    Vgetexpsh
    | EVEX [LIG]         66 MAP6 W0  0x43 (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: sae
    Vgetexpss
    | EVEX [LIG]         66 0F38 W0  0x43 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: sae
    Vgetmantpd
    | EVEX [128 256 512] 66 0F3A W1  0x26 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64, round: sae
    Vgetmantph
    | EVEX [128 256 512] NP 0F3A W0  0x26 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vgetmantps
    | EVEX [128 256 512] 66 0F3A W0  0x26 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32, round: sae
    Vgetmantsd
    | EVEX [LIG]         66 0F3A W1  0x27 (reg: xmm, vvvv: xmm, rm: xmm/m64, ib: imm8), cpu: AVX512F, mask: kz, round: sae
    Vgetmantsh
    | EVEX [LIG]         NP 0F3A W0  0x27 (reg: xmm, vvvv: xmm, rm: xmm/m16, ib: imm8), cpu: AVX512_FP16, mask: kz, round: sae
    Vgetmantss
    | EVEX [LIG]         66 0F3A W0  0x27 (reg: xmm, vvvv: xmm, rm: xmm/m32, ib: imm8), cpu: AVX512F, mask: kz, round: sae
    Vgf2p8affineinvqb
    | VEX  [128 256]     66 0F3A W1  0xCF (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: GFNI
    | EVEX [128 256 512] 66 0F3A W1  0xCF (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: GFNI, mask: kz, bcst: 64
    Vgf2p8affineqb
    | VEX  [128 256]     66 0F3A W1  0xCE (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: GFNI
    | EVEX [128 256 512] 66 0F3A W1  0xCE (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: GFNI, mask: kz, bcst: 64
    Vgf2p8mulb
    | VEX  [128 256]     66 0F38 W0  0xCF (reg: vec, vvvv: vec, rm: vec/mem), cpu: GFNI
    | EVEX [128 256 512] 66 0F38 W0  0xCF (reg: vec, vvvv: vec, rm: vec/mem), cpu: GFNI, mask: kz
    Vhaddpd
    | VEX  [128 256]     66 0F   WIG 0x7C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    Vhaddps
    | VEX  [128 256]     F2 0F   WIG 0x7C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    Vhsubpd
    | VEX  [128 256]     66 0F   WIG 0x7D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    Vhsubps
    | VEX  [128 256]     F2 0F   WIG 0x7D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    Vinsertf128
    | VEX  [256]         66 0F3A W0  0x18 (reg: ymm, vvvv: ymm, rm: xmm/m128, ib: imm8), cpu: AVX
    Vinsertf32x4
    | EVEX [256 512]     66 0F3A W0  0x18 (reg: vec, vvvv: vec, rm: xmm/m128, ib: imm8), cpu: AVX512F, mask: kz
    Vinsertf32x8
    | EVEX [512]         66 0F3A W0  0x1A (reg: zmm, vvvv: zmm, rm: ymm/m256, ib: imm8), cpu: AVX512DQ, mask: kz
    Vinsertf64x2
    | EVEX [256 512]     66 0F3A W1  0x18 (reg: vec, vvvv: vec, rm: xmm/m128, ib: imm8), cpu: AVX512DQ, mask: kz
    Vinsertf64x4
    | EVEX [512]         66 0F3A W1  0x1A (reg: zmm, vvvv: zmm, rm: ymm/m256, ib: imm8), cpu: AVX512F, mask: kz
    Vinserti128
    | VEX  [256]         66 0F3A W0  0x38 (reg: ymm, vvvv: ymm, rm: xmm/m128, ib: imm8), cpu: AVX2
    Vinserti32x4
    | EVEX [256 512]     66 0F3A W0  0x38 (reg: vec, vvvv: vec, rm: xmm/m128, ib: imm8), cpu: AVX512F, mask: kz
    Vinserti32x8
    | EVEX [512]         66 0F3A W0  0x3A (reg: zmm, vvvv: zmm, rm: ymm/m256, ib: imm8), cpu: AVX512DQ, mask: kz
    Vinserti64x2
    | EVEX [256 512]     66 0F3A W1  0x38 (reg: vec, vvvv: vec, rm: xmm/m128, ib: imm8), cpu: AVX512DQ, mask: kz
    Vinserti64x4
    | EVEX [512]         66 0F3A W1  0x3A (reg: zmm, vvvv: zmm, rm: ymm/m256, ib: imm8), cpu: AVX512F, mask: kz
    Vinsertps
    | VEX  [128]         66 0F3A WIG 0x21 (reg: xmm, vvvv: xmm, rm: xmm/m32, ib: imm8), cpu: AVX
    | EVEX [128]         66 0F3A W0  0x21 (reg: xmm, vvvv: xmm, rm: xmm/m32, ib: imm8), cpu: AVX512F
    Vlddqu
    | VEX  [128 256]     F2 0F   WIG 0xF0 (reg: vec, rm: mem), cpu: AVX
    Vldmxcsr
    | VEX  [LZ]          NP 0F   WIG 0xAE /2 (rm: m32), cpu: AVX
    Vmaskmovdqu
    | VEX  [128]         66 0F   WIG 0xF7 (reg: xmm, rm: xmm), cpu: AVX
    Vmaskmovpd
    | VEX  [128 256]     66 0F38 W0  0x2D (reg: vec, vvvv: vec, rm: mem), cpu: AVX
    | VEX  [128 256]     66 0F38 W0  0x2F (rm: mem, vvvv: vec, reg: vec), cpu: AVX
    Vmaskmovps
    | VEX  [128 256]     66 0F38 W0  0x2C (reg: vec, vvvv: vec, rm: mem), cpu: AVX
    | VEX  [128 256]     66 0F38 W0  0x2E (rm: mem, vvvv: vec, reg: vec), cpu: AVX
    Vmaxpd
    | VEX  [128 256]     66 0F   WIG 0x5F (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x5F (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: sae
    Vmaxph
    | EVEX [128 256 512] NP MAP5 W0  0x5F (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vmaxps
    | VEX  [128 256]     NP 0F   WIG 0x5F (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x5F (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: sae
    Vmaxsd
    | VEX  [LIG]         F2 0F   WIG 0x5F (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX
    | EVEX [LIG]         F2 0F   W1  0x5F (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: sae
    Vmaxsh
    | EVEX [LIG]         F3 MAP5 W0  0x5F (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: sae
    Vmaxss
    | VEX  [LIG]         F3 0F   WIG 0x5F (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX
    | EVEX [LIG]         F3 0F   W0  0x5F (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: sae
    Vminpd
    | VEX  [128 256]     66 0F   WIG 0x5D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x5D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: sae
    Vminph
    | EVEX [128 256 512] NP MAP5 W0  0x5D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vminps
    | VEX  [128 256]     NP 0F   WIG 0x5D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x5D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: sae
    Vminsd
    | VEX  [LIG]         F2 0F   WIG 0x5D (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX
    | EVEX [LIG]         F2 0F   W1  0x5D (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: sae
    Vminsh
    | EVEX [LIG]         F3 MAP5 W0  0x5D (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: sae
    Vminss
    | VEX  [LIG]         F3 0F   WIG 0x5D (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX
    | EVEX [LIG]         F3 0F   W0  0x5D (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: sae
    Vmovapd
    | VEX  [128 256]     66 0F   WIG 0x28 (reg: vec, rm: vec/mem), cpu: AVX, reversible: true
    | VEX  [128 256]     66 0F   WIG 0x29 (rm: vec/mem, reg: vec), cpu: AVX, go_first: true
    | EVEX [128 256 512] 66 0F   W1  0x28 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz
    | EVEX [128 256 512] 66 0F   W1  0x29 (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, go_first: true
    Vmovaps
    | VEX  [128 256]     NP 0F   WIG 0x28 (reg: vec, rm: vec/mem), cpu: AVX, reversible: true
    | VEX  [128 256]     NP 0F   WIG 0x29 (rm: vec/mem, reg: vec), cpu: AVX, go_first: true
    | EVEX [128 256 512] NP 0F   W0  0x28 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz
    | EVEX [128 256 512] NP 0F   W0  0x29 (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, go_first: true
    Vmovd
    | VEX  [128]         66 0F   W0  0x6E (reg: xmm, rm: r32/m32), cpu: AVX
    | VEX  [128]         66 0F   W0  0x7E (rm: r32/m32, reg: xmm), cpu: AVX
    | EVEX [128]         66 0F   W0  0x6E (reg: xmm, rm: r32/m32), cpu: AVX512F
    | EVEX [128]         66 0F   W0  0x7E (rm: r32/m32, reg: xmm), cpu: AVX512F
    Vmovddup
    | VEX  [128]         F2 0F   WIG 0x12 (reg: xmm, rm: xmm/m64), cpu: AVX
    | VEX  [256]         F2 0F   WIG 0x12 (reg: ymm, rm: ymm/m256), cpu: AVX
    | EVEX [128]         F2 0F   W1  0x12 (reg: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz
    | EVEX [256 512]     F2 0F   W1  0x12 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz
    Vmovdqa
    | VEX  [128 256]     66 0F   WIG 0x6F (reg: vec, rm: vec/mem), cpu: AVX, reversible: true
    | VEX  [128 256]     66 0F   WIG 0x7F (rm: vec/mem, reg: vec), cpu: AVX, go_first: true
    Vmovdqa32
    | EVEX [128 256 512] 66 0F   W0  0x6F (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz
    | EVEX [128 256 512] 66 0F   W0  0x7F (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, go_first: true
    Vmovdqa64
    | EVEX [128 256 512] 66 0F   W1  0x6F (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz
    | EVEX [128 256 512] 66 0F   W1  0x7F (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, go_first: true
    Vmovdqu
    | VEX  [128 256]     F3 0F   WIG 0x6F (reg: vec, rm: vec/mem), cpu: AVX, reversible: true
    | VEX  [128 256]     F3 0F   WIG 0x7F (rm: vec/mem, reg: vec), cpu: AVX, go_first: true
    Vmovdqu16
    | EVEX [128 256 512] F2 0F   W1  0x6F (reg: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    | EVEX [128 256 512] F2 0F   W1  0x7F (rm: vec/mem, reg: vec), cpu: AVX512BW, mask: kz, go_first: true
    Vmovdqu32
    | EVEX [128 256 512] F3 0F   W0  0x6F (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz
    | EVEX [128 256 512] F3 0F   W0  0x7F (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, go_first: true
    Vmovdqu64
    | EVEX [128 256 512] F3 0F   W1  0x6F (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz
    | EVEX [128 256 512] F3 0F   W1  0x7F (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, go_first: true
    Vmovdqu8
    | EVEX [128 256 512] F2 0F   W0  0x6F (reg: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    | EVEX [128 256 512] F2 0F   W0  0x7F (rm: vec/mem, reg: vec), cpu: AVX512BW, mask: kz, go_first: true
    Vmovhlps
    | VEX  [128]         NP 0F   WIG 0x12 (reg: xmm, vvvv: xmm, rm: xmm), cpu: AVX
    | EVEX [128]         NP 0F   W0  0x12 (reg: xmm, vvvv: xmm, rm: xmm), cpu: AVX512F
    Vmovhpd
    | VEX  [128]         66 0F   WIG 0x16 (reg: xmm, vvvv: xmm, rm: m64), cpu: AVX
    | VEX  [128]         66 0F   WIG 0x17 (rm: m64, reg: xmm), cpu: AVX
    | EVEX [128]         66 0F   W1  0x16 (reg: xmm, vvvv: xmm, rm: m64), cpu: AVX512F
    | EVEX [128]         66 0F   W1  0x17 (rm: m64, reg: xmm), cpu: AVX512F
    Vmovhps
    | VEX  [128]         NP 0F   WIG 0x16 (reg: xmm, vvvv: xmm, rm: m64), cpu: AVX
    | VEX  [128]         NP 0F   WIG 0x17 (rm: m64, reg: xmm), cpu: AVX
    | EVEX [128]         NP 0F   W0  0x16 (reg: xmm, vvvv: xmm, rm: m64), cpu: AVX512F
    | EVEX [128]         NP 0F   W0  0x17 (rm: m64, reg: xmm), cpu: AVX512F
    Vmovlhps
    | VEX  [128]         NP 0F   WIG 0x16 (reg: xmm, vvvv: xmm, rm: xmm), cpu: AVX
    | EVEX [128]         NP 0F   W0  0x16 (reg: xmm, vvvv: xmm, rm: xmm), cpu: AVX512F
    Vmovlpd
    | VEX  [128]         66 0F   WIG 0x12 (reg: xmm, vvvv: xmm, rm: m64), cpu: AVX
    | VEX  [128]         66 0F   WIG 0x13 (rm: m64, reg: xmm), cpu: AVX
    | EVEX [128]         66 0F   W1  0x12 (reg: xmm, vvvv: xmm, rm: m64), cpu: AVX512F
    | EVEX [128]         66 0F   W1  0x13 (rm: m64, reg: xmm), cpu: AVX512F
    Vmovlps
    | VEX  [128]         NP 0F   WIG 0x12 (reg: xmm, vvvv: xmm, rm: m64), cpu: AVX
    | VEX  [128]         NP 0F   WIG 0x13 (rm: m64, reg: xmm), cpu: AVX
    | EVEX [128]         NP 0F   W0  0x12 (reg: xmm, vvvv: xmm, rm: m64), cpu: AVX512F
    | EVEX [128]         NP 0F   W0  0x13 (rm: m64, reg: xmm), cpu: AVX512F
    Vmovmskpd
    | VEX  [128 256]     66 0F   W0  0x50 (reg: r32/r64, rm: vec), cpu: AVX
    Vmovmskps
    | VEX  [128 256]     NP 0F   W0  0x50 (reg: r32/r64, rm: vec), cpu: AVX
    Vmovntdq
    | VEX  [128 256]     66 0F   WIG 0xE7 (rm: mem, reg: vec), cpu: AVX
    | EVEX [128 256 512] 66 0F   W0  0xE7 (rm: mem, reg: vec), cpu: AVX512F
    Vmovntdqa
    | VEX  [128]         66 0F38 WIG 0x2A (reg: xmm, rm: m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x2A (reg: ymm, rm: m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x2A (reg: vec, rm: mem), cpu: AVX512F
    Vmovntpd
    | VEX  [128 256]     66 0F   WIG 0x2B (rm: mem, reg: vec), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x2B (rm: mem, reg: vec), cpu: AVX512F
    Vmovntps
    | VEX  [128 256]     NP 0F   WIG 0x2B (rm: mem, reg: vec), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x2B (rm: mem, reg: vec), cpu: AVX512F
    Vmovq
    | VEX  [128]         F3 0F   WIG 0x7E (reg: xmm, rm: xmm/m64), cpu: AVX, reversible: true
    | VEX  [128]         66 0F   WIG 0xD6 (rm: xmm, reg: xmm), cpu: AVX, go_first: true
    | VEX  [128]         66 0F   WIG 0xD6 (rm: m64, reg: xmm), cpu: AVX
    | VEX  [128]         66 0F   W1  0x6E (reg: xmm, rm: r64/m64), cpu: AVX, go_first: true
    | VEX  [128]         66 0F   W1  0x7E (rm: r64/m64, reg: xmm), cpu: AVX, go_first: true
    | EVEX [128]         66 0F   W1  0x6E (reg: xmm, rm: r64/m64), cpu: AVX512F, go_first: true
    | EVEX [128]         66 0F   W1  0x7E (rm: r64/m64, reg: xmm), cpu: AVX512F, go_first: true
    | EVEX [128]         F3 0F   W1  0x7E (reg: xmm, rm: xmm/m64), cpu: AVX512F
    | EVEX [128]         66 0F   W1  0xD6 (rm: xmm/m64, reg: xmm), cpu: AVX512F, go_first: true
    Vmovsd
    | VEX  [LIG]         F2 0F   WIG 0x10 (reg: xmm, vvvv: xmm, rm: xmm), cpu: AVX, reversible: true
    | VEX  [LIG]         F2 0F   WIG 0x10 (reg: xmm, rm: m64), cpu: AVX
    | VEX  [LIG]         F2 0F   WIG 0x11 (rm: xmm, vvvv: xmm, reg: xmm), cpu: AVX, go_first: true
    | VEX  [LIG]         F2 0F   WIG 0x11 (rm: m64, reg: xmm), cpu: AVX
    | EVEX [LIG]         F2 0F   W1  0x10 (reg: xmm, vvvv: xmm, rm: xmm), cpu: AVX512F, mask: kz
    | EVEX [LIG]         F2 0F   W1  0x10 (reg: xmm, rm: m64), cpu: AVX512F, mask: kz
    | EVEX [LIG]         F2 0F   W1  0x11 (rm: xmm, vvvv: xmm, reg: xmm), cpu: AVX512F, mask: kz, go_first: true
    | EVEX [LIG]         F2 0F   W1  0x11 (rm: m64, reg: xmm), cpu: AVX512F, mask: k1
    Vmovsh
    | EVEX [LIG]         F3 MAP5 W0  0x10 (reg: xmm, rm: m16), cpu: AVX512_FP16, mask: kz
    | EVEX [LIG]         F3 MAP5 W0  0x11 (rm: m16, reg: xmm), cpu: AVX512_FP16, mask: k1
    | EVEX [LIG]         F3 MAP5 W0  0x10 (reg: xmm, vvvv: xmm, rm: xmm), cpu: AVX512_FP16, mask: kz
    | EVEX [LIG]         F3 MAP5 W0  0x11 (rm: xmm, vvvv: xmm, reg: xmm), cpu: AVX512_FP16, mask: kz, go_first: true
    Vmovshdup
    | VEX  [128 256]     F3 0F   WIG 0x16 (reg: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] F3 0F   W0  0x16 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz
    Vmovsldup
    | VEX  [128 256]     F3 0F   WIG 0x12 (reg: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] F3 0F   W0  0x12 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz
    Vmovss
    | VEX  [LIG]         F3 0F   WIG 0x10 (reg: xmm, vvvv: xmm, rm: xmm), cpu: AVX, reversible: true
    | VEX  [LIG]         F3 0F   WIG 0x10 (reg: xmm, rm: m32), cpu: AVX
    | VEX  [LIG]         F3 0F   WIG 0x11 (rm: xmm, vvvv: xmm, reg: xmm), cpu: AVX, go_first: true
    | VEX  [LIG]         F3 0F   WIG 0x11 (rm: m32, reg: xmm), cpu: AVX
    | EVEX [LIG]         F3 0F   W0  0x10 (reg: xmm, vvvv: xmm, rm: xmm), cpu: AVX512F, mask: kz
    | EVEX [LIG]         F3 0F   W0  0x10 (reg: xmm, rm: m32), cpu: AVX512F, mask: kz
    | EVEX [LIG]         F3 0F   W0  0x11 (rm: xmm, vvvv: xmm, reg: xmm), cpu: AVX512F, mask: kz, go_first: true
    | EVEX [LIG]         F3 0F   W0  0x11 (rm: m32, reg: xmm), cpu: AVX512F, mask: k1
    Vmovupd
    | VEX  [128 256]     66 0F   WIG 0x10 (reg: vec, rm: vec/mem), cpu: AVX, reversible: true
    | VEX  [128 256]     66 0F   WIG 0x11 (rm: vec/mem, reg: vec), cpu: AVX, go_first: true
    | EVEX [128 256 512] 66 0F   W1  0x10 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz
    | EVEX [128 256 512] 66 0F   W1  0x11 (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, go_first: true
    Vmovups
    | VEX  [128 256]     NP 0F   WIG 0x10 (reg: vec, rm: vec/mem), cpu: AVX, reversible: true
    | VEX  [128 256]     NP 0F   WIG 0x11 (rm: vec/mem, reg: vec), cpu: AVX, go_first: true
    | EVEX [128 256 512] NP 0F   W0  0x10 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz
    | EVEX [128 256 512] NP 0F   W0  0x11 (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, go_first: true
    Vmovw
    | EVEX [128]         66 MAP5 W0  0x6E (reg: xmm, rm: r32/m16), cpu: AVX512_FP16
    | EVEX [128]         66 MAP5 W0  0x7E (rm: r32/m16, reg: xmm), cpu: AVX512_FP16
    Vmpsadbw
    | VEX  [128]         66 0F3A WIG 0x42 (reg: xmm, vvvv: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F3A WIG 0x42 (reg: ymm, vvvv: ymm, rm: ymm/m256, ib: imm8), cpu: AVX2
    Vmulpd
    | VEX  [128 256]     66 0F   WIG 0x59 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x59 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vmulph
    | EVEX [128 256 512] NP MAP5 W0  0x59 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vmulps
    | VEX  [128 256]     NP 0F   WIG 0x59 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x59 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vmulsd
    | VEX  [LIG]         F2 0F   WIG 0x59 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX
    | EVEX [LIG]         F2 0F   W1  0x59 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vmulsh
    | EVEX [LIG]         F3 MAP5 W0  0x59 (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vmulss
    | VEX  [LIG]         F3 0F   WIG 0x59 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX
    | EVEX [LIG]         F3 0F   W0  0x59 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vorpd
    | VEX  [128 256]     66 0F   WIG 0x56 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x56 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64
    Vorps
    | VEX  [128 256]     NP 0F   WIG 0x56 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x56 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 32
    Vp2intersectd
    | EVEX [128 256 512] F2 0F38 W0  0x68 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512_VP2INTERSECT, bcst: 32
    Vp2intersectq
    | EVEX [128 256 512] F2 0F38 W1  0x68 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512_VP2INTERSECT, bcst: 64
    Vp4dpwssd
    | EVEX [512]         F2 0F38 W0  0x52 (reg: zmm, vvvv: zmm_block, rm: m128), cpu: AVX512_4VNNIW, mask: kz
    Vp4dpwssds
    | EVEX [512]         F2 0F38 W0  0x53 (reg: zmm, vvvv: zmm_block, rm: m128), cpu: AVX512_4VNNIW, mask: kz
    Vpabsb
    | VEX  [128]         66 0F38 WIG 0x1C (reg: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x1C (reg: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x1C (reg: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpabsd
    | VEX  [128]         66 0F38 WIG 0x1E (reg: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x1E (reg: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x1E (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpabsq
    | EVEX [128 256 512] 66 0F38 W1  0x1F (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpabsw
    | VEX  [128]         66 0F38 WIG 0x1D (reg: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x1D (reg: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x1D (reg: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpackssdw
    | VEX  [128]         66 0F   WIG 0x6B (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x6B (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W0  0x6B (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz, bcst: 32
    Vpacksswb
    | VEX  [128]         66 0F   WIG 0x63 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x63 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x63 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpackusdw
    | VEX  [128]         66 0F38 WIG 0x2B (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x2B (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x2B (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz, bcst: 32
    Vpackuswb
    | VEX  [128]         66 0F   WIG 0x67 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x67 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x67 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpaddb
    | VEX  [128]         66 0F   WIG 0xFC (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xFC (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xFC (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpaddd
    | VEX  [128]         66 0F   WIG 0xFE (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xFE (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W0  0xFE (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpaddq
    | VEX  [128]         66 0F   WIG 0xD4 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xD4 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W1  0xD4 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpaddsb
    | VEX  [128]         66 0F   WIG 0xEC (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xEC (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xEC (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpaddsw
    | VEX  [128]         66 0F   WIG 0xED (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xED (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xED (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpaddusb
    | VEX  [128]         66 0F   WIG 0xDC (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xDC (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xDC (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpaddusw
    | VEX  [128]         66 0F   WIG 0xDD (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xDD (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xDD (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpaddw
    | VEX  [128]         66 0F   WIG 0xFD (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xFD (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xFD (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpalignr
    | VEX  [128]         66 0F3A WIG 0x0F (reg: xmm, vvvv: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F3A WIG 0x0F (reg: ymm, vvvv: ymm, rm: ymm/m256, ib: imm8), cpu: AVX2
    | EVEX [128 256 512] 66 0F3A WIG 0x0F (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW, mask: kz
    Vpand
    | VEX  [128]         66 0F   WIG 0xDB (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xDB (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vpandd
    | EVEX [128 256 512] 66 0F   W0  0xDB (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpandn
    | VEX  [128]         66 0F   WIG 0xDF (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xDF (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vpandnd
    | EVEX [128 256 512] 66 0F   W0  0xDF (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpandnq
    | EVEX [128 256 512] 66 0F   W1  0xDF (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpandq
    | EVEX [128 256 512] 66 0F   W1  0xDB (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpavgb
    | VEX  [128]         66 0F   WIG 0xE0 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xE0 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xE0 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpavgw
    | VEX  [128]         66 0F   WIG 0xE3 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xE3 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xE3 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpblendd
    | VEX  [128 256]     66 0F3A W0  0x02 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX2
    Vpblendmb
    | EVEX [128 256 512] 66 0F38 W0  0x66 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpblendmd
    | EVEX [128 256 512] 66 0F38 W0  0x64 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpblendmq
    | EVEX [128 256 512] 66 0F38 W1  0x64 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpblendmw
    | EVEX [128 256 512] 66 0F38 W1  0x66 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpblendvb
    | VEX  [128]         66 0F3A W0  0x4C (reg: xmm, vvvv: xmm, rm: xmm/m128, is4: xmm), cpu: AVX
    | VEX  [256]         66 0F3A W0  0x4C (reg: ymm, vvvv: ymm, rm: ymm/m256, is4: ymm), cpu: AVX2
    Vpblendw
    | VEX  [128]         66 0F3A WIG 0x0E (reg: xmm, vvvv: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F3A WIG 0x0E (reg: ymm, vvvv: ymm, rm: ymm/m256, ib: imm8), cpu: AVX2
    Vpbroadcastb
    | VEX  [128 256]     66 0F38 W0  0x78 (reg: vec, rm: xmm/m8), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x78 (reg: vec, rm: xmm/m8), cpu: AVX512BW, mask: kz
    | EVEX [128 256 512] 66 0F38 W0  0x7A (reg: vec, rm: r32), cpu: AVX512BW, mask: kz
    Vpbroadcastd
    | VEX  [128 256]     66 0F38 W0  0x58 (reg: vec, rm: xmm/m32), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x58 (reg: vec, rm: xmm/m32), cpu: AVX512F, mask: kz
    | EVEX [128 256 512] 66 0F38 W0  0x7C (reg: vec, rm: r32), cpu: AVX512F, mask: kz
    Vpbroadcastmb2q
    | EVEX [128 256 512] F3 0F38 W1  0x2A (reg: vec, rm: k), cpu: AVX512CD
    Vpbroadcastmw2d
    | EVEX [128 256 512] F3 0F38 W0  0x3A (reg: vec, rm: k), cpu: AVX512CD
    Vpbroadcastq
    | VEX  [128 256]     66 0F38 W0  0x59 (reg: vec, rm: xmm/m64), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W1  0x59 (reg: vec, rm: xmm/m64), cpu: AVX512F, mask: kz
    | EVEX [128 256 512] 66 0F38 W1  0x7C (reg: vec, rm: r64), cpu: AVX512F, mask: kz
    Vpbroadcastw
    | VEX  [128 256]     66 0F38 W0  0x79 (reg: vec, rm: xmm/m16), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x79 (reg: vec, rm: xmm/m16), cpu: AVX512BW, mask: kz
    | EVEX [128 256 512] 66 0F38 W0  0x7B (reg: vec, rm: r32), cpu: AVX512BW, mask: kz
    Vpclmulqdq
    | VEX  [128]         66 0F3A WIG 0x44 (reg: xmm, vvvv: xmm, rm: xmm/m128, ib: imm8), cpu: PCLMULQDQ
    | VEX  [256]         66 0F3A WIG 0x44 (reg: ymm, vvvv: ymm, rm: ymm/m256, ib: imm8), cpu: VPCLMULQDQ
    | EVEX [128 256 512] 66 0F3A WIG 0x44 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: VPCLMULQDQ
    Vpcmpb
    | EVEX [128 256 512] 66 0F3A W0  0x3F (reg: k, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW, mask: k1
    Vpcmpd
    | EVEX [128 256 512] 66 0F3A W0  0x1F (reg: k, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: k1, bcst: 32
    Vpcmpeqb
    | VEX  [128]         66 0F   WIG 0x74 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x74 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x74 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: k1
    Vpcmpeqd
    | VEX  [128]         66 0F   WIG 0x76 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x76 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W0  0x76 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: k1, bcst: 32
    Vpcmpeqq
    | VEX  [128]         66 0F38 WIG 0x29 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x29 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W1  0x29 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: k1, bcst: 64
    Vpcmpeqw
    | VEX  [128]         66 0F   WIG 0x75 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x75 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x75 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: k1
    Vpcmpestri
    | VEX  [128]         66 0F3A W0  0x61 (reg: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    Vpcmpestriq
    | VEX  [128]         66 0F3A W1  0x61 (reg: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    Vpcmpestrm
    | VEX  [128]         66 0F3A W0  0x60 (reg: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    Vpcmpestrmq
    | VEX  [128]         66 0F3A W1  0x60 (reg: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    Vpcmpgtb
    | VEX  [128]         66 0F   WIG 0x64 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x64 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x64 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: k1
    Vpcmpgtd
    | VEX  [128]         66 0F   WIG 0x66 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x66 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W0  0x66 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: k1, bcst: 32
    Vpcmpgtq
    | VEX  [128]         66 0F38 WIG 0x37 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x37 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W1  0x37 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: k1, bcst: 64
    Vpcmpgtw
    | VEX  [128]         66 0F   WIG 0x65 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x65 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x65 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: k1
    Vpcmpistri
    | VEX  [128]         66 0F3A WIG 0x63 (reg: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    Vpcmpistrm
    | VEX  [128]         66 0F3A WIG 0x62 (reg: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    Vpcmpq
    | EVEX [128 256 512] 66 0F3A W1  0x1F (reg: k, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: k1, bcst: 64
    Vpcmpub
    | EVEX [128 256 512] 66 0F3A W0  0x3E (reg: k, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW, mask: k1
    Vpcmpud
    | EVEX [128 256 512] 66 0F3A W0  0x1E (reg: k, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: k1, bcst: 32
    Vpcmpuq
    | EVEX [128 256 512] 66 0F3A W1  0x1E (reg: k, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: k1, bcst: 64
    Vpcmpuw
    | EVEX [128 256 512] 66 0F3A W1  0x3E (reg: k, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW, mask: k1
    Vpcmpw
    | EVEX [128 256 512] 66 0F3A W1  0x3F (reg: k, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW, mask: k1
    Vpcompressb
    | EVEX [128 256 512] 66 0F38 W0  0x63 (rm: vec/mem, reg: vec), cpu: AVX512_VBMI2, mask: kz, element: 8
    Vpcompressd
    | EVEX [128 256 512] 66 0F38 W0  0x8B (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, element: 32
    Vpcompressq
    | EVEX [128 256 512] 66 0F38 W1  0x8B (rm: vec/mem, reg: vec), cpu: AVX512F, mask: kz, element: 64
    Vpcompressw
    | EVEX [128 256 512] 66 0F38 W1  0x63 (rm: vec/mem, reg: vec), cpu: AVX512_VBMI2, mask: kz, element: 16
    Vpconflictd
    | EVEX [128 256 512] 66 0F38 W0  0xC4 (reg: vec, rm: vec/mem), cpu: AVX512CD, mask: kz, bcst: 32
    Vpconflictq
    | EVEX [128 256 512] 66 0F38 W1  0xC4 (reg: vec, rm: vec/mem), cpu: AVX512CD, mask: kz, bcst: 64
    Vpdpbssd
    | VEX  [128 256]     F2 0F38 W0  0x50 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT8
    Vpdpbssds
    | VEX  [128 256]     F2 0F38 W0  0x51 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT8
    Vpdpbsud
    | VEX  [128 256]     F3 0F38 W0  0x50 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT8
    Vpdpbsuds
    | VEX  [128 256]     F3 0F38 W0  0x51 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT8
    Vpdpbusd
    | EVEX [128 256 512] 66 0F38 W0  0x50 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VNNI, mask: kz, bcst: 32
    | VEX  [128 256]     66 0F38 W0  0x50 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI
    Vpdpbusds
    | EVEX [128 256 512] 66 0F38 W0  0x51 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VNNI, mask: kz, bcst: 32
    | VEX  [128 256]     66 0F38 W0  0x51 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI
    Vpdpbuud
    | VEX  [128 256]     NP 0F38 W0  0x50 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT8
    Vpdpbuuds
    | VEX  [128 256]     NP 0F38 W0  0x51 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT8
    Vpdpwssd
    | EVEX [128 256 512] 66 0F38 W0  0x52 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VNNI, mask: kz, bcst: 32
    | VEX  [128 256]     66 0F38 W0  0x52 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI
    Vpdpwssds
    | EVEX [128 256 512] 66 0F38 W0  0x53 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VNNI, mask: kz, bcst: 32
    | VEX  [128 256]     66 0F38 W0  0x53 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI
    Vpdpwsud
    | VEX  [128 256]     F3 0F38 W0  0xD2 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT16
    Vpdpwsuds
    | VEX  [128 256]     F3 0F38 W0  0xD3 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT16
    Vpdpwusd
    | VEX  [128 256]     66 0F38 W0  0xD2 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT16
    Vpdpwusds
    | VEX  [128 256]     66 0F38 W0  0xD3 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT16
    Vpdpwuud
    | VEX  [128 256]     NP 0F38 W0  0xD2 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT16
    Vpdpwuuds
    | VEX  [128 256]     NP 0F38 W0  0xD3 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_VNNI_INT16
    Vperm2f128
    | VEX  [256]         66 0F3A W0  0x06 (reg: ymm, vvvv: ymm, rm: ymm/m256, ib: imm8), cpu: AVX
    Vperm2i128
    | VEX  [256]         66 0F3A W0  0x46 (reg: ymm, vvvv: ymm, rm: ymm/m256, ib: imm8), cpu: AVX2
    Vpermb
    | EVEX [128 256 512] 66 0F38 W0  0x8D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VBMI, mask: kz
    Vpermd
    | VEX  [256]         66 0F38 W0  0x36 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [256 512]     66 0F38 W0  0x36 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpermi2b
    | EVEX [128 256 512] 66 0F38 W0  0x75 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VBMI, mask: kz
    Vpermi2d
    | EVEX [128 256 512] 66 0F38 W0  0x76 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpermi2pd
    | EVEX [128 256 512] 66 0F38 W1  0x77 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpermi2ps
    | EVEX [128 256 512] 66 0F38 W0  0x77 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpermi2q
    | EVEX [128 256 512] 66 0F38 W1  0x76 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpermi2w
    | EVEX [128 256 512] 66 0F38 W1  0x75 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpermilpd
    | VEX  [128 256]     66 0F38 W0  0x0D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | VEX  [128 256]     66 0F3A W0  0x05 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX
    | EVEX [128 256 512] 66 0F38 W1  0x0D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    | EVEX [128 256 512] 66 0F3A W1  0x05 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    Vpermilps
    | VEX  [128 256]     66 0F38 W0  0x0C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | VEX  [128 256]     66 0F3A W0  0x04 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX
    | EVEX [128 256 512] 66 0F38 W0  0x0C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    | EVEX [128 256 512] 66 0F3A W0  0x04 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    Vpermpd
    | VEX  [256]         66 0F3A W1  0x01 (reg: ymm, rm: ymm/m256, ib: imm8), cpu: AVX2
    | EVEX [256 512]     66 0F38 W1  0x16 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    | EVEX [256 512]     66 0F3A W1  0x01 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    Vpermps
    | VEX  [256]         66 0F38 W0  0x16 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [256 512]     66 0F38 W0  0x16 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpermq
    | VEX  [256]         66 0F3A W1  0x00 (reg: ymm, rm: ymm/m256, ib: imm8), cpu: AVX2
    | EVEX [256 512]     66 0F38 W1  0x36 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    | EVEX [256 512]     66 0F3A W1  0x00 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    Vpermt2b
    | EVEX [128 256 512] 66 0F38 W0  0x7D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VBMI, mask: kz
    Vpermt2d
    | EVEX [128 256 512] 66 0F38 W0  0x7E (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpermt2pd
    | EVEX [128 256 512] 66 0F38 W1  0x7F (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpermt2ps
    | EVEX [128 256 512] 66 0F38 W0  0x7F (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpermt2q
    | EVEX [128 256 512] 66 0F38 W1  0x7E (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpermt2w
    | EVEX [128 256 512] 66 0F38 W1  0x7D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpermw
    | EVEX [128 256 512] 66 0F38 W1  0x8D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpexpandb
    | EVEX [128 256 512] 66 0F38 W0  0x62 (reg: vec, rm: vec/mem), cpu: AVX512_VBMI2, mask: kz, element: 8
    Vpexpandd
    | EVEX [128 256 512] 66 0F38 W0  0x89 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, element: 32
    Vpexpandq
    | EVEX [128 256 512] 66 0F38 W1  0x89 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, element: 64
    Vpexpandw
    | EVEX [128 256 512] 66 0F38 W1  0x62 (reg: vec, rm: vec/mem), cpu: AVX512_VBMI2, mask: kz, element: 16
    Vpextrb
    | VEX  [128]         66 0F3A W0  0x14 (rm: r32/r64/m8, reg: xmm, ib: imm8), cpu: AVX
    | EVEX [128]         66 0F3A W0  0x14 (rm: r32/r64/m8, reg: xmm, ib: imm8), cpu: AVX512BW
    Vpextrd
    | VEX  [128]         66 0F3A W0  0x16 (rm: r32/m32, reg: xmm, ib: imm8), cpu: AVX
    | EVEX [128]         66 0F3A W0  0x16 (rm: r32/m32, reg: xmm, ib: imm8), cpu: AVX512DQ
    Vpextrq
    | VEX  [128]         66 0F3A W1  0x16 (rm: r64/m64, reg: xmm, ib: imm8), cpu: AVX
    | EVEX [128]         66 0F3A W1  0x16 (rm: r64/m64, reg: xmm, ib: imm8), cpu: AVX512DQ
    Vpextrw
    | VEX  [128]         66 0F   W0  0xC5 (reg: r32/r64, rm: xmm, ib: imm8), cpu: AVX
    | VEX  [128]         66 0F3A W0  0x15 (rm: r32/r64/m16, reg: xmm, ib: imm8), cpu: AVX, go_first: true
    | EVEX [128]         66 0F   W0  0xC5 (reg: r32/r64, rm: xmm, ib: imm8), cpu: AVX512BW
    | EVEX [128]         66 0F3A W0  0x15 (rm: r32/r64/m16, reg: xmm, ib: imm8), cpu: AVX512BW, go_first: true
    Vpgatherdd
    | VEX  [128 256]     66 0F38 W0  0x90 (reg: vec, rm: vm_vec, vvvv: vec), cpu: AVX2, element: 32, distinct: all
    | EVEX [128 256 512] 66 0F38 W0  0x90 (reg: vec, rm: vm_vec), cpu: AVX512F, mask: required, element: 32, distinct: all
    Vpgatherdq
    | VEX  [128 256]     66 0F38 W1  0x90 (reg: vec, rm: vm_xmm, vvvv: vec), cpu: AVX2, element: 64, distinct: all
    | EVEX [128 256 512] 66 0F38 W1  0x90 (reg: vec, rm: vm_half), cpu: AVX512F, mask: required, element: 64, distinct: all
    Vpgatherqd
    | VEX  [128 256]     66 0F38 W0  0x91 (reg: xmm, rm: vm_vec, vvvv: xmm), cpu: AVX2, element: 32, distinct: all
    | EVEX [128 256 512] 66 0F38 W0  0x91 (reg: half, rm: vm_vec), cpu: AVX512F, mask: required, element: 32, distinct: all
    Vpgatherqq
    | VEX  [128 256]     66 0F38 W1  0x91 (reg: vec, rm: vm_vec, vvvv: vec), cpu: AVX2, element: 64, distinct: all
    | EVEX [128 256 512] 66 0F38 W1  0x91 (reg: vec, rm: vm_vec), cpu: AVX512F, mask: required, element: 64, distinct: all
    Vphaddd
    | VEX  [128]         66 0F38 WIG 0x02 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x02 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vphaddsw
    | VEX  [128]         66 0F38 WIG 0x03 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x03 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vphaddw
    | VEX  [128]         66 0F38 WIG 0x01 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x01 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vphminposuw
    | VEX  [128]         66 0F38 WIG 0x41 (reg: xmm, rm: xmm/m128), cpu: AVX
    Vphsubd
    | VEX  [128]         66 0F38 WIG 0x06 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x06 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vphsubsw
    | VEX  [128]         66 0F38 WIG 0x07 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x07 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vphsubw
    | VEX  [128]         66 0F38 WIG 0x05 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x05 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vpinsrb
    | VEX  [128]         66 0F3A W0  0x20 (reg: xmm, vvvv: xmm, rm: r32/r64/m8, ib: imm8), cpu: AVX
    | EVEX [128]         66 0F3A W0  0x20 (reg: xmm, vvvv: xmm, rm: r32/r64/m8, ib: imm8), cpu: AVX512BW
    Vpinsrd
    | VEX  [128]         66 0F3A W0  0x22 (reg: xmm, vvvv: xmm, rm: r32/m32, ib: imm8), cpu: AVX
    | EVEX [128]         66 0F3A W0  0x22 (reg: xmm, vvvv: xmm, rm: r32/m32, ib: imm8), cpu: AVX512DQ
    Vpinsrq
    | VEX  [128]         66 0F3A W1  0x22 (reg: xmm, vvvv: xmm, rm: r64/m64, ib: imm8), cpu: AVX
    | EVEX [128]         66 0F3A W1  0x22 (reg: xmm, vvvv: xmm, rm: r64/m64, ib: imm8), cpu: AVX512DQ
    Vpinsrw
    | VEX  [128]         66 0F   W0  0xC4 (reg: xmm, vvvv: xmm, rm: r32/r64/m16, ib: imm8), cpu: AVX
    | EVEX [128]         66 0F   W0  0xC4 (reg: xmm, vvvv: xmm, rm: r32/r64/m16, ib: imm8), cpu: AVX512BW
    Vplzcntd
    | EVEX [128 256 512] 66 0F38 W0  0x44 (reg: vec, rm: vec/mem), cpu: AVX512CD, mask: kz, bcst: 32
    Vplzcntq
    | EVEX [128 256 512] 66 0F38 W1  0x44 (reg: vec, rm: vec/mem), cpu: AVX512CD, mask: kz, bcst: 64
    Vpmadd52huq
    | EVEX [128 256 512] 66 0F38 W1  0xB5 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_IFMA, mask: kz, bcst: 64
    | VEX  [128 256]     66 0F38 W1  0xB5 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_IFMA
    Vpmadd52luq
    | EVEX [128 256 512] 66 0F38 W1  0xB4 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_IFMA, mask: kz, bcst: 64
    | VEX  [128 256]     66 0F38 W1  0xB4 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX_IFMA
    Vpmaddubsw
    | VEX  [128]         66 0F38 WIG 0x04 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x04 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x04 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpmaddwd
    | VEX  [128]         66 0F   WIG 0xF5 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xF5 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xF5 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpmaskmovd
    | VEX  [128 256]     66 0F38 W0  0x8C (reg: vec, vvvv: vec, rm: mem), cpu: AVX2
    | VEX  [128 256]     66 0F38 W0  0x8E (rm: mem, vvvv: vec, reg: vec), cpu: AVX2
    Vpmaskmovq
    | VEX  [128 256]     66 0F38 W1  0x8C (reg: vec, vvvv: vec, rm: mem), cpu: AVX2
    | VEX  [128 256]     66 0F38 W1  0x8E (rm: mem, vvvv: vec, reg: vec), cpu: AVX2
    Vpmaxsb
    | VEX  [128]         66 0F38 WIG 0x3C (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x3C (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x3C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpmaxsd
    | VEX  [128]         66 0F38 WIG 0x3D (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x3D (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x3D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpmaxsq
    | EVEX [128 256 512] 66 0F38 W1  0x3D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpmaxsw
    | VEX  [128]         66 0F   WIG 0xEE (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xEE (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xEE (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpmaxub
    | VEX  [128]         66 0F   WIG 0xDE (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xDE (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xDE (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpmaxud
    | VEX  [128]         66 0F38 WIG 0x3F (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x3F (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x3F (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpmaxuq
    | EVEX [128 256 512] 66 0F38 W1  0x3F (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpmaxuw
    | VEX  [128]         66 0F38 WIG 0x3E (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x3E (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x3E (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpminsb
    | VEX  [128]         66 0F38 WIG 0x38 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x38 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x38 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpminsd
    | VEX  [128]         66 0F38 WIG 0x39 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x39 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x39 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpminsq
    | EVEX [128 256 512] 66 0F38 W1  0x39 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpminsw
    | VEX  [128]         66 0F   WIG 0xEA (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xEA (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xEA (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpminub
    | VEX  [128]         66 0F   WIG 0xDA (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xDA (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xDA (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpminud
    | VEX  [128]         66 0F38 WIG 0x3B (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x3B (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x3B (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpminuq
    | EVEX [128 256 512] 66 0F38 W1  0x3B (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpminuw
    | VEX  [128]         66 0F38 WIG 0x3A (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x3A (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x3A (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpmovb2m
    | EVEX [128 256 512] F3 0F38 W0  0x29 (reg: k, rm: vec), cpu: AVX512BW
    Vpmovd2m
    | EVEX [128 256 512] F3 0F38 W0  0x39 (reg: k, rm: vec), cpu: AVX512DQ
    Vpmovdb
    | EVEX [128 256 512] F3 0F38 W0  0x31 (rm: xmm/m_quarter, reg: vec), cpu: AVX512F, mask: kz
    Vpmovdw
    | EVEX [128 256 512] F3 0F38 W0  0x33 (rm: half/m_half, reg: vec), cpu: AVX512F, mask: kz
    Vpmovm2b
    | EVEX [128 256 512] F3 0F38 W0  0x28 (reg: vec, rm: k), cpu: AVX512BW
    Vpmovm2d
    | EVEX [128 256 512] F3 0F38 W0  0x38 (reg: vec, rm: k), cpu: AVX512DQ
    Vpmovm2q
    | EVEX [128 256 512] F3 0F38 W1  0x38 (reg: vec, rm: k), cpu: AVX512DQ
    Vpmovm2w
    | EVEX [128 256 512] F3 0F38 W1  0x28 (reg: vec, rm: k), cpu: AVX512BW
    Vpmovmskb
    | VEX  [128]         66 0F   W0  0xD7 (reg: r32/r64, rm: xmm), cpu: AVX
    | VEX  [256]         66 0F   W0  0xD7 (reg: r32/r64, rm: ymm), cpu: AVX2
    Vpmovq2m
    | EVEX [128 256 512] F3 0F38 W1  0x39 (reg: k, rm: vec), cpu: AVX512DQ
    Vpmovqb
    | EVEX [128 256 512] F3 0F38 W0  0x32 (rm: xmm/m_eighth, reg: vec), cpu: AVX512F, mask: kz
    Vpmovqd
    | EVEX [128 256 512] F3 0F38 W0  0x35 (rm: half/m_half, reg: vec), cpu: AVX512F, mask: kz
    Vpmovqw
    | EVEX [128 256 512] F3 0F38 W0  0x34 (rm: xmm/m_quarter, reg: vec), cpu: AVX512F, mask: kz
    Vpmovsdb
    | EVEX [128 256 512] F3 0F38 W0  0x21 (rm: xmm/m_quarter, reg: vec), cpu: AVX512F, mask: kz
    Vpmovsdw
    | EVEX [128 256 512] F3 0F38 W0  0x23 (rm: half/m_half, reg: vec), cpu: AVX512F, mask: kz
    Vpmovsqb
    | EVEX [128 256 512] F3 0F38 W0  0x22 (rm: xmm/m_eighth, reg: vec), cpu: AVX512F, mask: kz
    Vpmovsqd
    | EVEX [128 256 512] F3 0F38 W0  0x25 (rm: half/m_half, reg: vec), cpu: AVX512F, mask: kz
    Vpmovsqw
    | EVEX [128 256 512] F3 0F38 W0  0x24 (rm: xmm/m_quarter, reg: vec), cpu: AVX512F, mask: kz
    Vpmovswb
    | EVEX [128 256 512] F3 0F38 W0  0x20 (rm: half/m_half, reg: vec), cpu: AVX512BW, mask: kz
    Vpmovsxbd
    | VEX  [128]         66 0F38 WIG 0x21 (reg: xmm, rm: xmm/m32), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x21 (reg: ymm, rm: xmm/m64), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x21 (reg: vec, rm: xmm/m_quarter), cpu: AVX512F, mask: kz
    Vpmovsxbq
    | VEX  [128]         66 0F38 WIG 0x22 (reg: xmm, rm: xmm/m16), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x22 (reg: ymm, rm: xmm/m32), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x22 (reg: vec, rm: xmm/m_eighth), cpu: AVX512F, mask: kz
    Vpmovsxbw
    | VEX  [128]         66 0F38 WIG 0x20 (reg: xmm, rm: xmm/m64), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x20 (reg: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x20 (reg: vec, rm: half/m_half), cpu: AVX512BW, mask: kz
    Vpmovsxdq
    | VEX  [128]         66 0F38 WIG 0x25 (reg: xmm, rm: xmm/m64), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x25 (reg: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x25 (reg: vec, rm: half/m_half), cpu: AVX512F, mask: kz
    Vpmovsxwd
    | VEX  [128]         66 0F38 WIG 0x23 (reg: xmm, rm: xmm/m64), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x23 (reg: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x23 (reg: vec, rm: half/m_half), cpu: AVX512F, mask: kz
    Vpmovsxwq
    | VEX  [128]         66 0F38 WIG 0x24 (reg: xmm, rm: xmm/m32), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x24 (reg: ymm, rm: xmm/m64), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x24 (reg: vec, rm: xmm/m_quarter), cpu: AVX512F, mask: kz
    Vpmovusdb
    | EVEX [128 256 512] F3 0F38 W0  0x11 (rm: xmm/m_quarter, reg: vec), cpu: AVX512F, mask: kz
    Vpmovusdw
    | EVEX [128 256 512] F3 0F38 W0  0x13 (rm: half/m_half, reg: vec), cpu: AVX512F, mask: kz
    Vpmovusqb
    | EVEX [128 256 512] F3 0F38 W0  0x12 (rm: xmm/m_eighth, reg: vec), cpu: AVX512F, mask: kz
    Vpmovusqd
    | EVEX [128 256 512] F3 0F38 W0  0x15 (rm: half/m_half, reg: vec), cpu: AVX512F, mask: kz
    Vpmovusqw
    | EVEX [128 256 512] F3 0F38 W0  0x14 (rm: xmm/m_quarter, reg: vec), cpu: AVX512F, mask: kz
    Vpmovuswb
    | EVEX [128 256 512] F3 0F38 W0  0x10 (rm: half/m_half, reg: vec), cpu: AVX512BW, mask: kz
    Vpmovw2m
    | EVEX [128 256 512] F3 0F38 W1  0x29 (reg: k, rm: vec), cpu: AVX512BW
    Vpmovwb
    | EVEX [128 256 512] F3 0F38 W0  0x30 (rm: half/m_half, reg: vec), cpu: AVX512BW, mask: kz
    Vpmovzxbd
    | VEX  [128]         66 0F38 WIG 0x31 (reg: xmm, rm: xmm/m32), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x31 (reg: ymm, rm: xmm/m64), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x31 (reg: vec, rm: xmm/m_quarter), cpu: AVX512F, mask: kz
    Vpmovzxbq
    | VEX  [128]         66 0F38 WIG 0x32 (reg: xmm, rm: xmm/m16), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x32 (reg: ymm, rm: xmm/m32), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x32 (reg: vec, rm: xmm/m_eighth), cpu: AVX512F, mask: kz
    Vpmovzxbw
    | VEX  [128]         66 0F38 WIG 0x30 (reg: xmm, rm: xmm/m64), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x30 (reg: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x30 (reg: vec, rm: half/m_half), cpu: AVX512BW, mask: kz
    Vpmovzxdq
    | VEX  [128]         66 0F38 WIG 0x35 (reg: xmm, rm: xmm/m64), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x35 (reg: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x35 (reg: vec, rm: half/m_half), cpu: AVX512F, mask: kz
    Vpmovzxwd
    | VEX  [128]         66 0F38 WIG 0x33 (reg: xmm, rm: xmm/m64), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x33 (reg: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x33 (reg: vec, rm: half/m_half), cpu: AVX512F, mask: kz
    Vpmovzxwq
    | VEX  [128]         66 0F38 WIG 0x34 (reg: xmm, rm: xmm/m32), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x34 (reg: ymm, rm: xmm/m64), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x34 (reg: vec, rm: xmm/m_quarter), cpu: AVX512F, mask: kz
    Vpmuldq
    | VEX  [128]         66 0F38 WIG 0x28 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x28 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W1  0x28 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpmulhrsw
    | VEX  [128]         66 0F38 WIG 0x0B (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x0B (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x0B (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpmulhuw
    | VEX  [128]         66 0F   WIG 0xE4 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xE4 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xE4 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpmulhw
    | VEX  [128]         66 0F   WIG 0xE5 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xE5 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xE5 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpmulld
    | VEX  [128]         66 0F38 WIG 0x40 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x40 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x40 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpmullq
    | EVEX [128 256 512] 66 0F38 W1  0x40 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64
    Vpmullw
    | VEX  [128]         66 0F   WIG 0xD5 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xD5 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xD5 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpmultishiftqb
    | EVEX [128 256 512] 66 0F38 W1  0x83 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VBMI, mask: kz, bcst: 64
    Vpmuludq
    | VEX  [128]         66 0F   WIG 0xF4 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xF4 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W1  0xF4 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpopcntb
    | EVEX [128 256 512] 66 0F38 W0  0x54 (reg: vec, rm: vec/mem), cpu: AVX512_BITALG, mask: kz
    Vpopcntd
    | EVEX [128 256 512] 66 0F38 W0  0x55 (reg: vec, rm: vec/mem), cpu: AVX512_VPOPCNTDQ, mask: kz, bcst: 32
    Vpopcntq
    | EVEX [128 256 512] 66 0F38 W1  0x55 (reg: vec, rm: vec/mem), cpu: AVX512_VPOPCNTDQ, mask: kz, bcst: 64
    Vpopcntw
    | EVEX [128 256 512] 66 0F38 W1  0x54 (reg: vec, rm: vec/mem), cpu: AVX512_BITALG, mask: kz
    Vpor
    | VEX  [128]         66 0F   WIG 0xEB (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xEB (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vpord
    | EVEX [128 256 512] 66 0F   W0  0xEB (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vporq
    | EVEX [128 256 512] 66 0F   W1  0xEB (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vprold
    | EVEX [128 256 512] 66 0F   W0  0x72 /1 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    Vprolq
    | EVEX [128 256 512] 66 0F   W1  0x72 /1 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    Vprolvd
    | EVEX [128 256 512] 66 0F38 W0  0x15 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vprolvq
    | EVEX [128 256 512] 66 0F38 W1  0x15 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vprord
    | EVEX [128 256 512] 66 0F   W0  0x72 /0 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    Vprorq
    | EVEX [128 256 512] 66 0F   W1  0x72 /0 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    Vprorvd
    | EVEX [128 256 512] 66 0F38 W0  0x14 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vprorvq
    | EVEX [128 256 512] 66 0F38 W1  0x14 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpsadbw
    | VEX  [128]         66 0F   WIG 0xF6 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xF6 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xF6 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW
    Vpscatterdd
    | EVEX [128 256 512] 66 0F38 W0  0xA0 (rm: vm_vec, reg: vec), cpu: AVX512F, mask: required, element: 32
    Vpscatterdq
    | EVEX [128 256 512] 66 0F38 W1  0xA0 (rm: vm_half, reg: vec), cpu: AVX512F, mask: required, element: 64
    Vpscatterqd
    | EVEX [128 256 512] 66 0F38 W0  0xA1 (rm: vm_vec, reg: half), cpu: AVX512F, mask: required, element: 32
    Vpscatterqq
    | EVEX [128 256 512] 66 0F38 W1  0xA1 (rm: vm_vec, reg: vec), cpu: AVX512F, mask: required, element: 64
    Vpshldd
    | EVEX [128 256 512] 66 0F3A W0  0x71 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512_VBMI2, mask: kz, bcst: 32
    Vpshldq
    | EVEX [128 256 512] 66 0F3A W1  0x71 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512_VBMI2, mask: kz, bcst: 64
    Vpshldvd
    | EVEX [128 256 512] 66 0F38 W0  0x71 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VBMI2, mask: kz, bcst: 32
    Vpshldvq
    | EVEX [128 256 512] 66 0F38 W1  0x71 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VBMI2, mask: kz, bcst: 64
    Vpshldvw
    | EVEX [128 256 512] 66 0F38 W1  0x70 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VBMI2, mask: kz
    Vpshldw
    | EVEX [128 256 512] 66 0F3A W1  0x70 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512_VBMI2, mask: kz
    Vpshrdd
    | EVEX [128 256 512] 66 0F3A W0  0x73 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512_VBMI2, mask: kz, bcst: 32
    Vpshrdq
    | EVEX [128 256 512] 66 0F3A W1  0x73 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512_VBMI2, mask: kz, bcst: 64
    Vpshrdvd
    | EVEX [128 256 512] 66 0F38 W0  0x73 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VBMI2, mask: kz, bcst: 32
    Vpshrdvq
    | EVEX [128 256 512] 66 0F38 W1  0x73 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VBMI2, mask: kz, bcst: 64
    Vpshrdvw
    | EVEX [128 256 512] 66 0F38 W1  0x72 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_VBMI2, mask: kz
    Vpshrdw
    | EVEX [128 256 512] 66 0F3A W1  0x72 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512_VBMI2, mask: kz
    Vpshufb
    | VEX  [128]         66 0F38 WIG 0x00 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x00 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 WIG 0x00 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpshufbitqmb
    | EVEX [128 256 512] 66 0F38 W0  0x8F (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512_BITALG, mask: k1
    Vpshufd
    | VEX  [128]         66 0F   WIG 0x70 (reg: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x70 (reg: ymm, rm: ymm/m256, ib: imm8), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W0  0x70 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    Vpshufhw
    | VEX  [128]         F3 0F   WIG 0x70 (reg: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    | VEX  [256]         F3 0F   WIG 0x70 (reg: ymm, rm: ymm/m256, ib: imm8), cpu: AVX2
    | EVEX [128 256 512] F3 0F   WIG 0x70 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW, mask: kz
    Vpshuflw
    | VEX  [128]         F2 0F   WIG 0x70 (reg: xmm, rm: xmm/m128, ib: imm8), cpu: AVX
    | VEX  [256]         F2 0F   WIG 0x70 (reg: ymm, rm: ymm/m256, ib: imm8), cpu: AVX2
    | EVEX [128 256 512] F2 0F   WIG 0x70 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW, mask: kz
    Vpsignb
    | VEX  [128]         66 0F38 WIG 0x08 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x08 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vpsignd
    | VEX  [128]         66 0F38 WIG 0x0A (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x0A (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vpsignw
    | VEX  [128]         66 0F38 WIG 0x09 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F38 WIG 0x09 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vpslld
    | VEX  [128]         66 0F   WIG 0x72 /6 (vvvv: xmm, rm: xmm, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x72 /6 (vvvv: ymm, rm: ymm, ib: imm8), cpu: AVX2
    | VEX  [128]         66 0F   WIG 0xF2 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xF2 (reg: ymm, vvvv: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W0  0x72 /6 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    | EVEX [128 256 512] 66 0F   W0  0xF2 (reg: vec, vvvv: vec, rm: xmm/m128), cpu: AVX512F, mask: kz
    Vpslldq
    | VEX  [128]         66 0F   WIG 0x73 /7 (vvvv: xmm, rm: xmm, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x73 /7 (vvvv: ymm, rm: ymm, ib: imm8), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x73 /7 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW
    Vpsllq
    | VEX  [128]         66 0F   WIG 0x73 /6 (vvvv: xmm, rm: xmm, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x73 /6 (vvvv: ymm, rm: ymm, ib: imm8), cpu: AVX2
    | VEX  [128]         66 0F   WIG 0xF3 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xF3 (reg: ymm, vvvv: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W1  0x73 /6 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    | EVEX [128 256 512] 66 0F   W1  0xF3 (reg: vec, vvvv: vec, rm: xmm/m128), cpu: AVX512F, mask: kz
    Vpsllvd
    | VEX  [128 256]     66 0F38 W0  0x47 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x47 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpsllvq
    | VEX  [128 256]     66 0F38 W1  0x47 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W1  0x47 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpsllvw
    | EVEX [128 256 512] 66 0F38 W1  0x12 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpsllw
    | VEX  [128]         66 0F   WIG 0x71 /6 (vvvv: xmm, rm: xmm, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x71 /6 (vvvv: ymm, rm: ymm, ib: imm8), cpu: AVX2
    | VEX  [128]         66 0F   WIG 0xF1 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xF1 (reg: ymm, vvvv: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x71 /6 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW, mask: kz
    | EVEX [128 256 512] 66 0F   WIG 0xF1 (reg: vec, vvvv: vec, rm: xmm/m128), cpu: AVX512BW, mask: kz
    Vpsrad
    | VEX  [128]         66 0F   WIG 0x72 /4 (vvvv: xmm, rm: xmm, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x72 /4 (vvvv: ymm, rm: ymm, ib: imm8), cpu: AVX2
    | VEX  [128]         66 0F   WIG 0xE2 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xE2 (reg: ymm, vvvv: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W0  0x72 /4 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    | EVEX [128 256 512] 66 0F   W0  0xE2 (reg: vec, vvvv: vec, rm: xmm/m128), cpu: AVX512F, mask: kz
    Vpsraq
    | EVEX [128 256 512] 66 0F   W1  0x72 /4 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    | EVEX [128 256 512] 66 0F   W1  0xE2 (reg: vec, vvvv: vec, rm: xmm/m128), cpu: AVX512F, mask: kz
    Vpsravd
    | VEX  [128 256]     66 0F38 W0  0x46 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x46 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpsravq
    | EVEX [128 256 512] 66 0F38 W1  0x46 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpsravw
    | EVEX [128 256 512] 66 0F38 W1  0x11 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpsraw
    | VEX  [128]         66 0F   WIG 0x71 /4 (vvvv: xmm, rm: xmm, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x71 /4 (vvvv: ymm, rm: ymm, ib: imm8), cpu: AVX2
    | VEX  [128]         66 0F   WIG 0xE1 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xE1 (reg: ymm, vvvv: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x71 /4 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW, mask: kz
    | EVEX [128 256 512] 66 0F   WIG 0xE1 (reg: vec, vvvv: vec, rm: xmm/m128), cpu: AVX512BW, mask: kz
    Vpsrld
    | VEX  [128]         66 0F   WIG 0x72 /2 (vvvv: xmm, rm: xmm, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x72 /2 (vvvv: ymm, rm: ymm, ib: imm8), cpu: AVX2
    | VEX  [128]         66 0F   WIG 0xD2 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xD2 (reg: ymm, vvvv: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W0  0x72 /2 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    | EVEX [128 256 512] 66 0F   W0  0xD2 (reg: vec, vvvv: vec, rm: xmm/m128), cpu: AVX512F, mask: kz
    Vpsrldq
    | VEX  [128]         66 0F   WIG 0x73 /3 (vvvv: xmm, rm: xmm, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x73 /3 (vvvv: ymm, rm: ymm, ib: imm8), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x73 /3 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW
    Vpsrlq
    | VEX  [128]         66 0F   WIG 0x73 /2 (vvvv: xmm, rm: xmm, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x73 /2 (vvvv: ymm, rm: ymm, ib: imm8), cpu: AVX2
    | VEX  [128]         66 0F   WIG 0xD3 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xD3 (reg: ymm, vvvv: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W1  0x73 /2 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    | EVEX [128 256 512] 66 0F   W1  0xD3 (reg: vec, vvvv: vec, rm: xmm/m128), cpu: AVX512F, mask: kz
    Vpsrlvd
    | VEX  [128 256]     66 0F38 W0  0x45 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W0  0x45 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpsrlvq
    | VEX  [128 256]     66 0F38 W1  0x45 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX2
    | EVEX [128 256 512] 66 0F38 W1  0x45 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpsrlvw
    | EVEX [128 256 512] 66 0F38 W1  0x10 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpsrlw
    | VEX  [128]         66 0F   WIG 0x71 /2 (vvvv: xmm, rm: xmm, ib: imm8), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x71 /2 (vvvv: ymm, rm: ymm, ib: imm8), cpu: AVX2
    | VEX  [128]         66 0F   WIG 0xD1 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xD1 (reg: ymm, vvvv: ymm, rm: xmm/m128), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x71 /2 (vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512BW, mask: kz
    | EVEX [128 256 512] 66 0F   WIG 0xD1 (reg: vec, vvvv: vec, rm: xmm/m128), cpu: AVX512BW, mask: kz
    Vpsubb
    | VEX  [128]         66 0F   WIG 0xF8 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xF8 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xF8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpsubd
    | VEX  [128]         66 0F   WIG 0xFA (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xFA (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W0  0xFA (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpsubq
    | VEX  [128]         66 0F   WIG 0xFB (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xFB (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W1  0xFB (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpsubsb
    | VEX  [128]         66 0F   WIG 0xE8 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xE8 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xE8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpsubsw
    | VEX  [128]         66 0F   WIG 0xE9 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xE9 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xE9 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpsubusb
    | VEX  [128]         66 0F   WIG 0xD8 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xD8 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xD8 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpsubusw
    | VEX  [128]         66 0F   WIG 0xD9 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xD9 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xD9 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpsubw
    | VEX  [128]         66 0F   WIG 0xF9 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xF9 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0xF9 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpternlogd
    | EVEX [128 256 512] 66 0F3A W0  0x25 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    Vpternlogq
    | EVEX [128 256 512] 66 0F3A W1  0x25 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    Vptest
    | VEX  [128 256]     66 0F38 WIG 0x17 (reg: vec, rm: vec/mem), cpu: AVX
    Vptestmb
    | EVEX [128 256 512] 66 0F38 W0  0x26 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: k1
    Vptestmd
    | EVEX [128 256 512] 66 0F38 W0  0x27 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: k1, bcst: 32
    Vptestmq
    | EVEX [128 256 512] 66 0F38 W1  0x27 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: k1, bcst: 64
    Vptestmw
    | EVEX [128 256 512] 66 0F38 W1  0x26 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: k1
    Vptestnmb
    | EVEX [128 256 512] F3 0F38 W0  0x26 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: k1
    Vptestnmd
    | EVEX [128 256 512] F3 0F38 W0  0x27 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: k1, bcst: 32
    Vptestnmq
    | EVEX [128 256 512] F3 0F38 W1  0x27 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: k1, bcst: 64
    Vptestnmw
    | EVEX [128 256 512] F3 0F38 W1  0x26 (reg: k, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: k1
    Vpunpckhbw
    | VEX  [128]         66 0F   WIG 0x68 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x68 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x68 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpunpckhdq
    | VEX  [128]         66 0F   WIG 0x6A (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x6A (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W0  0x6A (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpunpckhqdq
    | VEX  [128]         66 0F   WIG 0x6D (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x6D (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W1  0x6D (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpunpckhwd
    | VEX  [128]         66 0F   WIG 0x69 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x69 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x69 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpunpcklbw
    | VEX  [128]         66 0F   WIG 0x60 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x60 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x60 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpunpckldq
    | VEX  [128]         66 0F   WIG 0x62 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x62 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W0  0x62 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpunpcklqdq
    | VEX  [128]         66 0F   WIG 0x6C (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x6C (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   W1  0x6C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vpunpcklwd
    | VEX  [128]         66 0F   WIG 0x61 (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0x61 (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    | EVEX [128 256 512] 66 0F   WIG 0x61 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512BW, mask: kz
    Vpxor
    | VEX  [128]         66 0F   WIG 0xEF (reg: xmm, vvvv: xmm, rm: xmm/m128), cpu: AVX
    | VEX  [256]         66 0F   WIG 0xEF (reg: ymm, vvvv: ymm, rm: ymm/m256), cpu: AVX2
    Vpxord
    | EVEX [128 256 512] 66 0F   W0  0xEF (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vpxorq
    | EVEX [128 256 512] 66 0F   W1  0xEF (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vrangepd
    | EVEX [128 256 512] 66 0F3A W1  0x50 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512DQ, mask: kz, bcst: 64, round: sae
    Vrangeps
    | EVEX [128 256 512] 66 0F3A W0  0x50 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512DQ, mask: kz, bcst: 32, round: sae
    Vrangesd
    | EVEX [LIG]         66 0F3A W1  0x51 (reg: xmm, vvvv: xmm, rm: xmm/m64, ib: imm8), cpu: AVX512DQ, mask: kz, round: sae
    Vrangess
    | EVEX [LIG]         66 0F3A W0  0x51 (reg: xmm, vvvv: xmm, rm: xmm/m32, ib: imm8), cpu: AVX512DQ, mask: kz, round: sae
    Vrcp14pd
    | EVEX [128 256 512] 66 0F38 W1  0x4C (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vrcp14ps
    | EVEX [128 256 512] 66 0F38 W0  0x4C (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vrcp14sd
    | EVEX [LIG]         66 0F38 W1  0x4D (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz
    Vrcp14ss
    | EVEX [LIG]         66 0F38 W0  0x4D (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz
    Vrcp28pd
    | EVEX [512]         66 0F38 W1  0xCA (reg: zmm, rm: zmm/m512), cpu: AVX512ER, mask: kz, bcst: 64, round: sae
    Vrcp28ps
    | EVEX [512]         66 0F38 W0  0xCA (reg: zmm, rm: zmm/m512), cpu: AVX512ER, mask: kz, bcst: 32, round: sae
    Vrcp28sd
    | EVEX [LIG]         66 0F38 W1  0xCB (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512ER, mask: kz, round: sae
    Vrcp28ss
    | EVEX [LIG]         66 0F38 W0  0xCB (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512ER, mask: kz, round: sae
    Vrcpph
    | EVEX [128 256 512] 66 MAP6 W0  0x4C (reg: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16
    Vrcpps
    | VEX  [128 256]     NP 0F   WIG 0x53 (reg: vec, rm: vec/mem), cpu: AVX
    Vrcpsh
    | EVEX [LIG]         66 MAP6 W0  0x4D (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz
    Vrcpss
    | VEX  [LIG]         F3 0F   WIG 0x53 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX
    Vreducepd
    | EVEX [128 256 512] 66 0F3A W1  0x56 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512DQ, mask: kz, bcst: 64, round: sae
    Vreduceph
    | EVEX [128 256 512] NP 0F3A W0  0x56 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vreduceps
    | EVEX [128 256 512] 66 0F3A W0  0x56 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512DQ, mask: kz, bcst: 32, round: sae
    Vreducesd
    | EVEX [LIG]         66 0F3A W1  0x57 (reg: xmm, vvvv: xmm, rm: xmm/m64, ib: imm8), cpu: AVX512DQ, mask: kz, round: sae
    Vreducesh
    | EVEX [LIG]         NP 0F3A W0  0x57 (reg: xmm, vvvv: xmm, rm: xmm/m16, ib: imm8), cpu: AVX512_FP16, mask: kz, round: sae
    Vreducess
    | EVEX [LIG]         66 0F3A W0  0x57 (reg: xmm, vvvv: xmm, rm: xmm/m32, ib: imm8), cpu: AVX512DQ, mask: kz, round: sae
    Vrndscalepd
    | EVEX [128 256 512] 66 0F3A W1  0x09 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64, round: sae
    Vrndscaleph
    | EVEX [128 256 512] NP 0F3A W0  0x08 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512_FP16, mask: kz, bcst: 16, round: sae
    Vrndscaleps
    | EVEX [128 256 512] 66 0F3A W0  0x08 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32, round: sae
    Vrndscalesd
    | EVEX [LIG]         66 0F3A W1  0x0B (reg: xmm, vvvv: xmm, rm: xmm/m64, ib: imm8), cpu: AVX512F, mask: kz, round: sae
    Vrndscalesh
    | EVEX [LIG]         NP 0F3A W0  0x0A (reg: xmm, vvvv: xmm, rm: xmm/m16, ib: imm8), cpu: AVX512_FP16, mask: kz, round: sae
    Vrndscaless
    | EVEX [LIG]         66 0F3A W0  0x0A (reg: xmm, vvvv: xmm, rm: xmm/m32, ib: imm8), cpu: AVX512F, mask: kz, round: sae
    Vroundpd
    | VEX  [128 256]     66 0F3A WIG 0x09 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX
    Vroundps
    | VEX  [128 256]     66 0F3A WIG 0x08 (reg: vec, rm: vec/mem, ib: imm8), cpu: AVX
    Vroundsd
    | VEX  [LIG]         66 0F3A WIG 0x0B (reg: xmm, vvvv: xmm, rm: xmm/m64, ib: imm8), cpu: AVX
    Vroundss
    | VEX  [LIG]         66 0F3A WIG 0x0A (reg: xmm, vvvv: xmm, rm: xmm/m32, ib: imm8), cpu: AVX
    Vrsqrt14pd
    | EVEX [128 256 512] 66 0F38 W1  0x4E (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vrsqrt14ps
    | EVEX [128 256 512] 66 0F38 W0  0x4E (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vrsqrt14sd
    | EVEX [LIG]         66 0F38 W1  0x4F (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz
    Vrsqrt14ss
    | EVEX [LIG]         66 0F38 W0  0x4F (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz
    Vrsqrt28pd
    | EVEX [512]         66 0F38 W1  0xCC (reg: zmm, rm: zmm/m512), cpu: AVX512ER, mask: kz, bcst: 64, round: sae
    Vrsqrt28ps
    | EVEX [512]         66 0F38 W0  0xCC (reg: zmm, rm: zmm/m512), cpu: AVX512ER, mask: kz, bcst: 32, round: sae
    Vrsqrt28sd
    | EVEX [LIG]         66 0F38 W1  0xCD (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512ER, mask: kz, round: sae
    Vrsqrt28ss
    | EVEX [LIG]         66 0F38 W0  0xCD (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512ER, mask: kz, round: sae
    Vrsqrtph
    | EVEX [128 256 512] 66 MAP6 W0  0x4E (reg: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16
    Vrsqrtps
    | VEX  [128 256]     NP 0F   WIG 0x52 (reg: vec, rm: vec/mem), cpu: AVX
    Vrsqrtsh
    | EVEX [LIG]         66 MAP6 W0  0x4F (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz
    Vrsqrtss
    | VEX  [LIG]         F3 0F   WIG 0x52 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX
    Vscalefpd
    | EVEX [128 256 512] 66 0F38 W1  0x2C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vscalefph
    | EVEX [128 256 512] 66 MAP6 W0  0x2C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vscalefps
    | EVEX [128 256 512] 66 0F38 W0  0x2C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vscalefsd
    | EVEX [LIG]         66 0F38 W1  0x2D (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vscalefsh
    | EVEX [LIG]         66 MAP6 W0  0x2D (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vscalefss
    | EVEX [LIG]         66 0F38 W0  0x2D (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vscatterdpd
    | EVEX [128 256 512] 66 0F38 W1  0xA2 (rm: vm_half, reg: vec), cpu: AVX512F, mask: required, element: 64
    Vscatterdps
    | EVEX [128 256 512] 66 0F38 W0  0xA2 (rm: vm_vec, reg: vec), cpu: AVX512F, mask: required, element: 32
    Vscatterpf0dpd
    | EVEX [512]         66 0F38 W1  0xC6 /5 (rm: vm_ymm), cpu: AVX512PF, mask: required, element: 64
    Vscatterpf0dps
    | EVEX [512]         66 0F38 W0  0xC6 /5 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 32
    Vscatterpf0qpd
    | EVEX [512]         66 0F38 W1  0xC7 /5 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 64
    Vscatterpf0qps
    | EVEX [512]         66 0F38 W0  0xC7 /5 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 32
    Vscatterpf1dpd
    | EVEX [512]         66 0F38 W1  0xC6 /6 (rm: vm_ymm), cpu: AVX512PF, mask: required, element: 64
    Vscatterpf1dps
    | EVEX [512]         66 0F38 W0  0xC6 /6 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 32
    Vscatterpf1qpd
    | EVEX [512]         66 0F38 W1  0xC7 /6 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 64
    Vscatterpf1qps
    | EVEX [512]         66 0F38 W0  0xC7 /6 (rm: vm_zmm), cpu: AVX512PF, mask: required, element: 32
    Vscatterqpd
    | EVEX [128 256 512] 66 0F38 W1  0xA3 (rm: vm_vec, reg: vec), cpu: AVX512F, mask: required, element: 64
    Vscatterqps
    | EVEX [128 256 512] 66 0F38 W0  0xA3 (rm: vm_vec, reg: half), cpu: AVX512F, mask: required, element: 32
    Vshuff32x4
    | EVEX [256 512]     66 0F3A W0  0x23 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    Vshuff64x2
    | EVEX [256 512]     66 0F3A W1  0x23 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    Vshufi32x4
    | EVEX [256 512]     66 0F3A W0  0x43 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    Vshufi64x2
    | EVEX [256 512]     66 0F3A W1  0x43 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    Vshufpd
    | VEX  [128 256]     66 0F   WIG 0xC6 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0xC6 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 64
    Vshufps
    | VEX  [128 256]     NP 0F   WIG 0xC6 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0xC6 (reg: vec, vvvv: vec, rm: vec/mem, ib: imm8), cpu: AVX512F, mask: kz, bcst: 32
    Vsqrtpd
    | VEX  [128 256]     66 0F   WIG 0x51 (reg: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x51 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vsqrtph
    | EVEX [128 256 512] NP MAP5 W0  0x51 (reg: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vsqrtps
    | VEX  [128 256]     NP 0F   WIG 0x51 (reg: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x51 (reg: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vsqrtsd
    | VEX  [LIG]         F2 0F   WIG 0x51 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX
    | EVEX [LIG]         F2 0F   W1  0x51 (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vsqrtsh
    | EVEX [LIG]         F3 MAP5 W0  0x51 (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vsqrtss
    | VEX  [LIG]         F3 0F   WIG 0x51 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX
    | EVEX [LIG]         F3 0F   W0  0x51 (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vstmxcsr
    | VEX  [LZ]          NP 0F   WIG 0xAE /3 (rm: m32), cpu: AVX
    Vsubpd
    | VEX  [128 256]     66 0F   WIG 0x5C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x5C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
    Vsubph
    | EVEX [128 256 512] NP MAP5 W0  0x5C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512_FP16, mask: kz, bcst: 16, round: er
    Vsubps
    | VEX  [128 256]     NP 0F   WIG 0x5C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x5C (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32, round: er
    Vsubsd
    | VEX  [LIG]         F2 0F   WIG 0x5C (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX
    | EVEX [LIG]         F2 0F   W1  0x5C (reg: xmm, vvvv: xmm, rm: xmm/m64), cpu: AVX512F, mask: kz, round: er
    Vsubsh
    | EVEX [LIG]         F3 MAP5 W0  0x5C (reg: xmm, vvvv: xmm, rm: xmm/m16), cpu: AVX512_FP16, mask: kz, round: er
    Vsubss
    | VEX  [LIG]         F3 0F   WIG 0x5C (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX
    | EVEX [LIG]         F3 0F   W0  0x5C (reg: xmm, vvvv: xmm, rm: xmm/m32), cpu: AVX512F, mask: kz, round: er
    Vtestpd
    | VEX  [128 256]     66 0F38 W0  0x0F (reg: vec, rm: vec/mem), cpu: AVX
    Vtestps
    | VEX  [128 256]     66 0F38 W0  0x0E (reg: vec, rm: vec/mem), cpu: AVX
    Vucomisd
    | VEX  [LIG]         66 0F   WIG 0x2E (reg: xmm, rm: xmm/m64), cpu: AVX
    | EVEX [LIG]         66 0F   W1  0x2E (reg: xmm, rm: xmm/m64), cpu: AVX512F, round: sae
    Vucomish
    | EVEX [LIG]         NP MAP5 W0  0x2E (reg: xmm, rm: xmm/m16), cpu: AVX512_FP16, round: sae
    Vucomiss
    | VEX  [LIG]         NP 0F   WIG 0x2E (reg: xmm, rm: xmm/m32), cpu: AVX
    | EVEX [LIG]         NP 0F   W0  0x2E (reg: xmm, rm: xmm/m32), cpu: AVX512F, round: sae
    Vunpckhpd
    | VEX  [128 256]     66 0F   WIG 0x15 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x15 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vunpckhps
    | VEX  [128 256]     NP 0F   WIG 0x15 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x15 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vunpcklpd
    | VEX  [128 256]     66 0F   WIG 0x14 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x14 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64
    Vunpcklps
    | VEX  [128 256]     NP 0F   WIG 0x14 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x14 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 32
    Vxorpd
    | VEX  [128 256]     66 0F   WIG 0x57 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] 66 0F   W1  0x57 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 64
    Vxorps
    | VEX  [128 256]     NP 0F   WIG 0x57 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX
    | EVEX [128 256 512] NP 0F   W0  0x57 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512DQ, mask: kz, bcst: 32
    Vzeroall
    | VEX  [256]         NP 0F   WIG 0x77 (), cpu: AVX
    Vzeroupper
    | VEX  [128]         NP 0F   WIG 0x77 (), cpu: AVX
}
