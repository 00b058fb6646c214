// Element types, and instructions that take their suffix from the current one.

// How elements are ordered. FLOAT is IEEE 754, where a maximum skips NaNs.
        .set    UNSIGNED, 0
        .set    SIGNED, 1
        .set    FLOAT, 2
        .set    PROPAGATE, 3
        .set    TOTAL, 4

#define UNSIGNED_TYPES u8, u16, u32, u64
#define INTEGER_TYPES i8, i16, i32, i64, UNSIGNED_TYPES
#define FLOAT_TYPES f32, f64
#define TOTAL_TYPES f32_total, f64_total
#define ORDERED_FLOAT_TYPES FLOAT_TYPES, TOTAL_TYPES, f32_propagate, f64_propagate

// Makes `type` current: sets SIZE in bytes, KIND, and LANES per vector.
.macro _element type
        .set    SIZE, 0
        _element_row \type, i8,            1, SIGNED
        _element_row \type, i16,           2, SIGNED
        _element_row \type, i32,           4, SIGNED
        _element_row \type, i64,           8, SIGNED
        _element_row \type, u8,            1, UNSIGNED
        _element_row \type, u16,           2, UNSIGNED
        _element_row \type, u32,           4, UNSIGNED
        _element_row \type, u64,           8, UNSIGNED
        _element_row \type, f32,           4, FLOAT
        _element_row \type, f64,           8, FLOAT
        _element_row \type, f32_propagate, 4, PROPAGATE
        _element_row \type, f64_propagate, 8, PROPAGATE
        _element_row \type, f32_total,     4, TOTAL
        _element_row \type, f64_total,     8, TOTAL
    .if SIZE == 0
        .error  "unknown element type"
    .endif
        .set    LANES, VL / SIZE
.endm

.macro _element_row wanted, type, size, kind
    .ifc \wanted, \type
        .set    SIZE, \size
        .set    KIND, \kind
    .endif
.endm

// Emits whichever of four mnemonics is for elements of 1, 2, 4 and 8 bytes.
.macro _by_size for1, for2, for4, for8, operands:vararg
    .if SIZE == 1
        \for1   \operands
    .elseif SIZE == 2
        \for2   \operands
    .elseif SIZE == 4
        \for4   \operands
    .else
        \for8   \operands
    .endif
.endm

// `_int vpadd` is vpaddb, vpaddw, vpaddd or vpaddq.
.macro _int stem, operands:vararg
        _by_size \stem\()b, \stem\()w, \stem\()d, \stem\()q, \operands
.endm

// `_fp vadd` is vaddps or vaddpd.
.macro _fp stem, operands:vararg
        _by_size _unsupported, _unsupported, \stem\()ps, \stem\()pd, \operands
.endm

.macro _unsupported operands:vararg
        .error  "no such instruction for this element size"
.endm

// Loads one element into rax, or stores it from there.
.macro _load_element address:vararg
    .if SIZE == 8
        mov     \address, %rax
    .else
        _by_size movzbl, movzwl, movl, _unsupported, \address, %eax
    .endif
.endm

.macro _from_element mnemonic, address:vararg
    .if SIZE == 1
        \mnemonic %al, \address
    .elseif SIZE == 2
        \mnemonic %ax, \address
    .elseif SIZE == 4
        \mnemonic %eax, \address
    .else
        \mnemonic %rax, \address
    .endif
.endm

// Constants, each for elements of 1, 2, 4 and 8 bytes.
        _constant sign_bit, 8
        .quad   0x8080808080808080, 0x8000800080008000, 0x8000000080000000, 0x8000000000000000
        _constant all_but_sign_bit, 8
        .quad   0x7f7f7f7f7f7f7f7f, 0x7fff7fff7fff7fff, 0x7fffffff7fffffff, 0x7fffffffffffffff
        _constant all_bits, 8
        .quad   -1, -1, -1, -1
        _constant infinity, 8
        .quad   0, 0, 0x7f8000007f800000, 0x7ff0000000000000
        _constant minus_infinity, 8
        .quad   0, 0, 0xff800000ff800000, 0xfff0000000000000

// Puts one of those constants in every lane.
.macro _splat constant, dst
        vpbroadcastq \constant + 8 * ((SIZE / 2) - (SIZE / 8))(%rip), \dst
.endm
