// What every assembly file needs: symbols, sections and unwind information, for ELF, COFF and
// Mach-O, through GNU as or Clang.
//
// A file defines LEVEL (avx512, avx2 or sha_ni) before including this, and ends with
// `_end_of_file`. The build defines PREFIX, which carries the crate's version so that two versions
// can share a program.
//
// Every routine is `extern "sysv64"` on every OS. It takes up to six integers or pointers, in rdi,
// rsi, rdx, rcx, r8 and r9, and may return one in rax. Unless its header says otherwise it needs no
// alignment, uses no stack, and clobbers only what that convention allows.
//
// Syntax is AT&T, because Clang accepts aliases for registers in no other. Two more of its
// limits: a write mask is spelled out (`{%k1}`), and for Mach-O it reads `$1` in a macro that has
// no parameters as an argument, so such macros write `$(1)`.

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)
#define GLOBAL(name) PASTE(__USER_LABEL_PREFIX__, PREFIX)\()name

// The linker's name for a routine of this file's level. Only for use inside a macro.
#define ROUTINE(name) GLOBAL(name)\()_\()LEVEL

// A label that stays out of the symbol table. Macros end theirs with \@.
#ifdef __APPLE__
#define L(name) L##name
#else
#define L(name) .L##name
#endif

#if defined(__ELF__)
        .section .note.GNU-stack, "", @progbits

        // One object without this note would turn off CET for the whole program.
        .section .note.gnu.property, "a", @note
        .balign 8
        .long   4, 16, 5                // sizes of the name and the property; NT_GNU_PROPERTY_TYPE_0
        .asciz  "GNU"
        .long   0xc0000002, 4, 3, 0     // GNU_PROPERTY_X86_FEATURE_1_AND: IBT and SHSTK
#elif defined(__APPLE__)
        .subsections_via_symbols
#endif

// Names a register by its role. Clang would try to put the name in a COFF symbol table, and fail,
// so for COFF this keeps a list of the names, and `_end_of_file` turns them into numbers.
#if defined(__ELF__) || defined(__APPLE__)
.macro _alias name, register
        .set    \name, \register
.endm

.macro _end_of_file
.endm
#else
.macro _alias name, register
    .ifndef L(listed_\name)
        .set    L(listed_\name), 1
        _with_aliases _list_aliases, \name
    .endif
        .set    \name, \register
.endm

.macro _with_aliases action, first
        \action \first
.endm

.macro _list_aliases names:vararg
        .purgem _with_aliases
.macro _with_aliases action, first
        \action \first, \names
.endm
.endm

.macro _forget_aliases names:vararg
    .irp name, \names
        .set    \name, 0
    .endr
.endm

.macro _end_of_file
        _with_aliases _forget_aliases, L(nothing)
.endm
#endif

// Opens the routine PREFIX_name_LEVEL, in a section of its own so that the linker can drop it.
.macro _begin name
        _begin_symbol ROUTINE(\name)
.endm

.macro _begin_symbol symbol
#if defined(__ELF__)
        .section .text.\symbol, "ax", @progbits
        .hidden \symbol
        .type   \symbol, @function
#elif defined(__APPLE__)
        .text
        .private_extern \symbol
#else
        .section .text, "xr", one_only, \symbol
        .def    \symbol; .scl 2; .type 32; .endef
#endif
        .globl  \symbol
        .balign 64
\symbol:
        .cfi_startproc
        endbr64
.endm

// Closes a routine, after its last `ret`.
.macro _end name
        .cfi_endproc
#ifdef __ELF__
        .size   ROUTINE(\name), . - ROUTINE(\name)
#endif
.endm

// Opens read-only data, to be addressed as `name(%rip)` from this file.
.macro _constant name, align=64
#if defined(__ELF__)
        .section .rodata.\name, "a", @progbits
#elif defined(__APPLE__)
        .const
#else
        .section .rdata, "dr"
#endif
        .balign \align
\name:
.endm

// Saves registers, named without aliases, and tells the unwinder. `_pop` takes them in reverse.
.macro _push registers:vararg
    .irp register, \registers
        push    \register
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset \register, 0
    .endr
.endm

.macro _pop registers:vararg
    .irp register, \registers
        pop     \register
        .cfi_adjust_cfa_offset -8
        .cfi_restore \register
    .endr
.endm
