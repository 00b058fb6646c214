// `filter` of bytes and words, which VBMI2 compresses as it does dwords.

#include "avx512icl/array.inc"
#include "avx512/compress.inc"

        _filter u8
        _filter u16

        _end_of_file
