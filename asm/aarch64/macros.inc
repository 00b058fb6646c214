// What every AArch64 assembly file needs, for ELF and Mach-O, through GNU as or Clang.
//
// A file defines LEVEL (the name of its folder) before including this. Every routine is
// `extern "C"`, and takes up to six integers or pointers, in x0 to x5. Unless its header says
// otherwise it needs no alignment, uses no stack, and clobbers only what that convention allows.

#include "../symbols.inc"

// GNU_PROPERTY_AARCH64_FEATURE_1_AND: BTI; and PAC and GCS, which ask nothing of a leaf.
_feature_note 0xc0000000, 7

// Opens the routine PREFIX_name_LEVEL.
.macro _begin name
        _routine_symbol ROUTINE(\name)
        .cfi_startproc
        hint    #34                     // bti c, as every assembler reads it
.endm

// Closes a routine, after its last `ret`.
.macro _end name
        .cfi_endproc
#ifdef __ELF__
        .size   ROUTINE(\name), . - ROUTINE(\name)
#endif
.endm
