// The build assembles this first, to tell a missing or outdated assembler (which gives a portable
// build) from a fault in the kernels (which fails it). It has an instruction for each feature that
// they use, as tests/evex/own_assembly.rs checks.

    .if 6 / 2 != 3
        .error  "this assembler reads a slash as a comment"
    .endif

        .text
        endbr64
        movddup %xmm0, %xmm1            // SSE3
        pshufb  %xmm0, %xmm1            // SSSE3
        ptest   %xmm0, %xmm1            // SSE4.1
        pcmpgtq %xmm0, %xmm1            // SSE4.2
        sha1rnds4 $0, %xmm0, %xmm1      // SHA

        popcnt  %eax, %eax
        lzcnt   %eax, %eax
        blsr    %eax, %eax              // BMI1
        bzhi    %eax, %eax, %eax        // BMI2
        vzeroupper                      // AVX
        vpaddd  %ymm0, %ymm1, %ymm2     // AVX2
        vfmadd231ps %ymm0, %ymm1, %ymm2 // FMA
        vcvtph2ps %xmm0, %ymm1          // F16C

        .set    VECTOR, %zmm31
        vpternlogd $0x96, %zmm0, %zmm1, VECTOR{%k1}{z}
        vpaddb  %ymm16, %ymm1, %ymm2    // BW and VL
        vpmullq %zmm0, %zmm1, %zmm2     // DQ
        vplzcntd %zmm0, %zmm1           // CD

        vpermb  %zmm0, %zmm1, %zmm2     // VBMI
        vpcompressb %zmm0, %zmm1        // VBMI2
        vpopcntq %zmm0, %zmm1           // VPOPCNTDQ
        vpopcntb %zmm0, %zmm1           // BITALG
        vpdpbusd %zmm0, %zmm1, %zmm2    // VNNI
        ret
        .set    VECTOR, 0               // Clang cannot put a register in a COFF symbol table
