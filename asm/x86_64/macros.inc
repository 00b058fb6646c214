// What every assembly file needs: symbols, sections and unwind information, for ELF, COFF and
// Mach-O, through GNU as or Clang.
//
// A file defines LEVEL (the name of its folder) before including this, and ends with
// `_end_of_file`.
//
// Every routine is `extern "sysv64"` on every OS. It takes up to six integers or pointers, in rdi,
// rsi, rdx, rcx, r8 and r9, and may return one in rax. Unless its header says otherwise it needs no
// alignment, uses no stack, and clobbers only what that convention allows.
//
// Syntax is AT&T, because Clang accepts aliases for registers in no other. Two more of its
// limits: a write mask is spelled out (`{%k1}`), and for Mach-O a macro that has no parameters reads
// `$1` as an argument and leaves `\@` alone. So it writes `$(1)`, or takes a parameter `unused`.

#if !defined(__ELF__) && !defined(__APPLE__)
#define USES_SEH                        // Windows' unwind tables, in place of DWARF's
#endif

#include "../symbols.inc"

_feature_note 0xc0000002, 3             // GNU_PROPERTY_X86_FEATURE_1_AND: IBT and SHSTK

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

// Opens the routine PREFIX_name_LEVEL.
.macro _begin name
        _begin_symbol ROUTINE(\name)
.endm

.macro _begin_symbol symbol
        _routine_symbol \symbol
#ifndef USES_SEH
        .cfi_startproc
#endif
        endbr64
.endm

// Closes a routine, after its last `ret`.
.macro _end name
#ifndef USES_SEH
        .cfi_endproc
#endif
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

// The stack. A routine that uses it has one frame at a time, opened and closed in the order of the
// text by one of these pairs, which tell the unwinder. Registers are named without aliases, and are
// restored in reverse. Windows does not grow its stack by more than 4 KiB at once.
//
//      _push registers                 _pop registers
//      _reserve size, registers        _release size, registers        `size` bytes at rsp, too
//      _open_frame size, registers     _close_frame registers          64-aligned, and takes rbp

.macro _push registers:vararg
        _start_prologue \registers
        _end_prologue
.endm

.macro _pop registers:vararg
    .ifnb \registers
      .irp register, \registers
        _restore \register
      .endr
    .endif
#ifdef USES_SEH
        // Windows knows an epilog only by its shape: pops, then a return or a jump out of the entry.
        // What follows here may be anything, so it is made a leaf, and this a tail call to it.
        .byte   0xeb, 0                 // jmp to the next instruction
        .seh_endproc
#endif
.endm

.macro _reserve size, registers:vararg
        _start_prologue \registers
        sub     $\size, %rsp
#ifdef USES_SEH
        .seh_stackalloc \size
#else
        .cfi_adjust_cfa_offset \size
#endif
        _end_prologue
.endm

.macro _release size, registers:vararg
        add     $\size, %rsp
#ifndef USES_SEH
        .cfi_adjust_cfa_offset -\size
#endif
        _pop    \registers
.endm

.macro _open_frame size, registers:vararg
        _start_prologue \registers
        _save   %rbp
        mov     %rsp, %rbp
#ifdef USES_SEH
        .seh_setframe %rbp, 0
#else
        .cfi_def_cfa_register %rbp
#endif
        _end_prologue
        sub     $\size, %rsp
        and     $-64, %rsp
.endm

.macro _close_frame registers:vararg
        mov     %rbp, %rsp
#ifndef USES_SEH
        .cfi_def_cfa_register %rsp
#endif
        _restore %rbp
        _pop    \registers
.endm

// Windows needs an entry only for code that has moved rsp, so an entry covers one frame.
.macro _start_prologue registers:vararg
#ifdef USES_SEH
L(frame\@):
        .seh_proc L(frame\@)
#endif
    .ifnb \registers
      .irp register, \registers
        _save   \register
      .endr
    .endif
.endm

.macro _save register
        push    \register
#ifdef USES_SEH
        .seh_pushreg \register
#else
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset \register, 0
#endif
.endm

.macro _restore register
        pop     \register
#ifndef USES_SEH
        .cfi_adjust_cfa_offset -8
        .cfi_restore \register
#endif
.endm

.macro _end_prologue
#ifdef USES_SEH
        .seh_endprologue
#endif
.endm
