// Polynomials, lowest power first. Written by tools/fit-polynomials: do not edit.

        .set    EXP_F32_TERMS, 7
        _constant exp_f32_terms, 8 // e^r
        .long   0x3f800000
        .long   0x3f800000
        .long   0x3efffffe
        .long   0x3e2aaa49
        .long   0x3d2aac55
        .long   0x3c091cc4
        .long   0x3ab52a0a

        .set    EXP_F64_TERMS, 12
        _constant exp_f64_terms, 8 // e^r
        .quad   0x3ff0000000000000
        .quad   0x3ff0000000000000
        .quad   0x3fe000000000000a
        .quad   0x3fc5555555555500
        .quad   0x3fa55555555506a5
        .quad   0x3f8111111112637b
        .quad   0x3f56c16c1847e847
        .quad   0x3f2a01a013280081
        .quad   0x3efa019994699cde
        .quad   0x3ec71df133da4db6
        .quad   0x3e928ae15f8cc43f
        .quad   0x3e5ad9bedf581f85

        .set    LN_F32_TERMS, 3
        _constant ln_f32_terms, 8 // (2 atanh(s) - 2s) / s^3, in s^2
        .long   0x3f2aaada
        .long   0x3ecc9563
        .long   0x3e9b746e

        .set    LN_F64_TERMS, 8
        _constant ln_f64_terms, 8 // (2 atanh(s) - 2s) / s^3, in s^2
        .quad   0x3fe555555555554f
        .quad   0x3fd999999999c150
        .quad   0x3fd24924921e811d
        .quad   0x3fcc71c748bad781
        .quad   0x3fc745c4bed5c5a6
        .quad   0x3fc3b359b2a7ac9e
        .quad   0x3fc0dce30034fbdc
        .quad   0x3fc1b6f464ef948e

        .set    EXPM1_F32_TERMS, 5
        _constant expm1_f32_terms, 8 // (e^r - 1 - r) / r^2
        .long   0x3effffff
        .long   0x3e2aaa58
        .long   0x3d2aab8b
        .long   0x3c0913cf
        .long   0x3ab5b9b9

        .set    SIGMOID_F32_TERMS, 7
        _constant sigmoid_f32_terms, 8 // 2^32 e^-r
        .long   0x4f800000
        .long   0xcf800000
        .long   0x4efffffe
        .long   0xce2aaa49
        .long   0x4d2aac55
        .long   0xcc091cc4
        .long   0x4ab52a0a

        .set    ERF_F32_TERMS, 8
        _constant erf_f32_terms, 8 // ln(1 - erf(a)) / a + 1
        .long   0xbe0375d7
        .long   0xbf22f94b
        .long   0xbdd290a9
        .long   0x3c9e4bd5
        .long   0xb959e527
        .long   0xbaa3e140
        .long   0x39c77f39
        .long   0xb82a7887

        .set    EXP2_F32_TERMS, 6
        _constant exp2_f32_terms, 8 // 2^f
        .long   0x3f800000
        .long   0x3f317215
        .long   0x3e75fcde
        .long   0x3d635b51
        .long   0x3c1e7533
        .long   0x3aadfc61
