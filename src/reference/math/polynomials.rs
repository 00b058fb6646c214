//! Polynomials, lowest power first. Written by tools/fit-polynomials: do not edit.

/// e^r
pub const EXP_F32: [f32; 7] = [
    f32::from_bits(0x3f800000), // 1.0
    f32::from_bits(0x3f800000), // 1.0
    f32::from_bits(0x3efffffe), // 0.49999994
    f32::from_bits(0x3e2aaa49), // 0.166665211
    f32::from_bits(0x3d2aac55), // 0.0416682549
    f32::from_bits(0x3c091cc4), // 0.00836867467
    f32::from_bits(0x3ab52a0a), // 0.00138217327
];

/// e^r
pub const EXP_F64: [f64; 12] = [
    f64::from_bits(0x3ff0000000000000), // 1.0
    f64::from_bits(0x3ff0000000000000), // 1.0
    f64::from_bits(0x3fe000000000000a), // 0.5
    f64::from_bits(0x3fc5555555555500), // 0.166666667
    f64::from_bits(0x3fa55555555506a5), // 0.0416666667
    f64::from_bits(0x3f8111111112637b), // 0.00833333333
    f64::from_bits(0x3f56c16c1847e847), // 0.00138888889
    f64::from_bits(0x3f2a01a013280081), // 0.000198412695
    f64::from_bits(0x3efa019994699cde), // 2.48014924e-5
    f64::from_bits(0x3ec71df133da4db6), // 2.75575658e-6
    f64::from_bits(0x3e928ae15f8cc43f), // 2.76304803e-7
    f64::from_bits(0x3e5ad9bedf581f85), // 2.50065408e-8
];

/// (2 atanh(s) - 2s) / s^3, in s^2
pub const LN_F32: [f32; 3] = [
    f32::from_bits(0x3f2aaada), // 0.666669488
    f32::from_bits(0x3ecc9563), // 0.39957723
    f32::from_bits(0x3e9b746e), // 0.303622663
];

/// (2 atanh(s) - 2s) / s^3, in s^2
pub const LN_F64: [f64; 8] = [
    f64::from_bits(0x3fe555555555554f), // 0.666666667
    f64::from_bits(0x3fd999999999c150), // 0.4
    f64::from_bits(0x3fd24924921e811d), // 0.285714286
    f64::from_bits(0x3fcc71c748bad781), // 0.222222243
    f64::from_bits(0x3fc745c4bed5c5a6), // 0.181816667
    f64::from_bits(0x3fc3b359b2a7ac9e), // 0.153910839
    f64::from_bits(0x3fc0dce30034fbdc), // 0.131740928
    f64::from_bits(0x3fc1b6f464ef948e), // 0.138395833
];

/// (e^r - 1 - r) / r^2
pub const EXPM1_F32: [f32; 5] = [
    f32::from_bits(0x3effffff), // 0.49999997
    f32::from_bits(0x3e2aaa58), // 0.166665435
    f32::from_bits(0x3d2aab8b), // 0.0416675024
    f32::from_bits(0x3c0913cf), // 0.00836653914
    f32::from_bits(0x3ab5b9b9), // 0.00138645538
];

/// 2^32 e^-r
pub const SIGMOID_F32: [f32; 7] = [
    f32::from_bits(0x4f800000), // 4.2949673e+9
    f32::from_bits(0xcf800000), // -4.2949673e+9
    f32::from_bits(0x4efffffe), // 2.14748339e+9
    f32::from_bits(0xce2aaa49), // -715821632.0
    f32::from_bits(0x4d2aac55), // 178963792.0
    f32::from_bits(0xcc091cc4), // -35943184.0
    f32::from_bits(0x4ab52a0a), // 5936389.0
];

/// ln(1 - erf(a)) / a + 1
pub const ERF_F32: [f32; 8] = [
    f32::from_bits(0xbe0375d7), // -0.128379211
    f32::from_bits(0xbf22f94b), // -0.636616409
    f32::from_bits(0xbdd290a9), // -0.10281498
    f32::from_bits(0x3c9e4bd5), // 0.0193232689
    f32::from_bits(0xb959e527), // -0.000207800986
    f32::from_bits(0xbaa3e140), // -0.00125030428
    f32::from_bits(0x39c77f39), // 0.000380510261
    f32::from_bits(0xb82a7887), // -4.06434083e-5
];

/// 2^f
pub const EXP2_F32: [f32; 6] = [
    f32::from_bits(0x3f800000), // 1.0
    f32::from_bits(0x3f317215), // 0.693147004
    f32::from_bits(0x3e75fcde), // 0.240222424
    f32::from_bits(0x3d635b51), // 0.055507008
    f32::from_bits(0x3c1e7533), // 0.00967149716
    f32::from_bits(0x3aadfc61), // 0.00132740673
];
