// The build assembles this first, to tell a missing or outdated assembler (which gives a portable
// build) from a fault in the kernels (which fails it). It uses the newest of what they need.

        .arch   armv8-a+crypto
        sha1h   s0, s1
