// Polynomials, lowest power first. Written by tools/fit-polynomials: do not edit.

        .set    EXP_F32_TERMS, 7
        _numbers exp_f32_terms // e^r
        _number 4, .long, 0x3f800000
        _number 4, .long, 0x3f800000
        _number 4, .long, 0x3efffffe
        _number 4, .long, 0x3e2aaa49
        _number 4, .long, 0x3d2aac55
        _number 4, .long, 0x3c091cc4
        _number 4, .long, 0x3ab52a0a

        .set    EXP_F64_TERMS, 12
        _numbers exp_f64_terms // e^r
        _number 8, .quad, 0x3ff0000000000000
        _number 8, .quad, 0x3ff0000000000000
        _number 8, .quad, 0x3fe000000000000a
        _number 8, .quad, 0x3fc5555555555500
        _number 8, .quad, 0x3fa55555555506a5
        _number 8, .quad, 0x3f8111111112637b
        _number 8, .quad, 0x3f56c16c1847e847
        _number 8, .quad, 0x3f2a01a013280081
        _number 8, .quad, 0x3efa019994699cde
        _number 8, .quad, 0x3ec71df133da4db6
        _number 8, .quad, 0x3e928ae15f8cc43f
        _number 8, .quad, 0x3e5ad9bedf581f85

        .set    LN_F32_TERMS, 3
        _numbers ln_f32_terms // (2 atanh(s) - 2s) / s^3, in s^2
        _number 4, .long, 0x3f2aaada
        _number 4, .long, 0x3ecc9563
        _number 4, .long, 0x3e9b746e

        .set    LN_F64_TERMS, 8
        _numbers ln_f64_terms // (2 atanh(s) - 2s) / s^3, in s^2
        _number 8, .quad, 0x3fe555555555554f
        _number 8, .quad, 0x3fd999999999c150
        _number 8, .quad, 0x3fd24924921e811d
        _number 8, .quad, 0x3fcc71c748bad781
        _number 8, .quad, 0x3fc745c4bed5c5a6
        _number 8, .quad, 0x3fc3b359b2a7ac9e
        _number 8, .quad, 0x3fc0dce30034fbdc
        _number 8, .quad, 0x3fc1b6f464ef948e

        .set    EXPM1_F32_TERMS, 5
        _numbers expm1_f32_terms // (e^r - 1 - r) / r^2
        _number 4, .long, 0x3effffff
        _number 4, .long, 0x3e2aaa58
        _number 4, .long, 0x3d2aab8b
        _number 4, .long, 0x3c0913cf
        _number 4, .long, 0x3ab5b9b9

        .set    SIGMOID_F32_TERMS, 7
        _numbers sigmoid_f32_terms // 2^32 e^-r
        _number 4, .long, 0x4f800000
        _number 4, .long, 0xcf800000
        _number 4, .long, 0x4efffffe
        _number 4, .long, 0xce2aaa49
        _number 4, .long, 0x4d2aac55
        _number 4, .long, 0xcc091cc4
        _number 4, .long, 0x4ab52a0a

        .set    ERF_F32_TERMS, 8
        _numbers erf_f32_terms // ln(1 - erf(a)) / a + 1
        _number 4, .long, 0xbe0375d7
        _number 4, .long, 0xbf22f94b
        _number 4, .long, 0xbdd290a9
        _number 4, .long, 0x3c9e4bd5
        _number 4, .long, 0xb959e527
        _number 4, .long, 0xbaa3e140
        _number 4, .long, 0x39c77f39
        _number 4, .long, 0xb82a7887

        .set    EXP2_F32_TERMS, 6
        _numbers exp2_f32_terms // 2^f
        _number 4, .long, 0x3f800000
        _number 4, .long, 0x3f317215
        _number 4, .long, 0x3e75fcde
        _number 4, .long, 0x3d635b51
        _number 4, .long, 0x3c1e7533
        _number 4, .long, 0x3aadfc61
