// The build assembles this first, to tell a missing or outdated assembler (which gives a portable
// build) from a fault in the kernels (which fails it). It uses the newest of what they need.

        .set    VECTOR, %zmm31
        endbr64
        vpternlogd $0x96, %zmm0, %zmm1, VECTOR{%k1}{z}
        sha1rnds4 $0, %xmm0, %xmm1
        .set    VECTOR, 0               // Clang cannot put a register in a COFF symbol table
