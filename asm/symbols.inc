// How symbols are spelled, on every architecture.
//
// A file defines LEVEL, the name of its folder. The build defines PREFIX, which carries the crate's
// version so that two versions can share a program.

#ifdef __APPLE__
#define GLOBAL(name) _\()PREFIX\()name
#else
#define GLOBAL(name) PREFIX\()name
#endif

// The linker's name for a routine of this file's level. Only for use inside a macro.
#define ROUTINE(name) GLOBAL(name)\()_\()LEVEL

// A label that stays out of the symbol table. Macros end theirs with \@.
#ifdef __APPLE__
#define L(name) L##name
#else
#define L(name) .L##name
#endif

#if defined(__ELF__)
        .section .note.GNU-stack, "", %progbits
#elif defined(__APPLE__)
        .subsections_via_symbols
#endif

// Says that this object keeps the rules of control-flow protection. One object without such a note
// would turn that off for the whole program.
.macro _feature_note property, features
#ifdef __ELF__
        .section .note.gnu.property, "a", %note
        .balign 8
        .long   4, 16, 5                // sizes of the name and the property; NT_GNU_PROPERTY_TYPE_0
        .asciz  "GNU"
        .long   \property, 4, \features, 0
#endif
.endm

// Starts a hidden routine, in a section of its own so that the linker can drop it.
.macro _routine_symbol symbol
#if defined(__ELF__)
        .section .text.\symbol, "ax", %progbits
        .hidden \symbol
        .type   \symbol, %function
#elif defined(__APPLE__)
        .text
        .private_extern \symbol
#else
#ifdef __clang__
        .section .text, "xr", one_only, \symbol // Microsoft's linker drops only COMDAT sections
#else
        .section .text$\symbol, "xr"
#endif
        .def    \symbol; .scl 2; .type 32; .endef
#endif
        .globl  \symbol
        .balign 64
\symbol:
.endm
