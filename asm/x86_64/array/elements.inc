// Element types, and instructions that are chosen by an element's size. Nothing here has state, so
// a routine may mix as many types as it likes.

// How elements are ordered. FLOAT is IEEE 754, where a maximum skips NaNs.
        .set    UNSIGNED, 0
        .set    SIGNED, 1
        .set    FLOAT, 2
        .set    PROPAGATE, 3
        .set    TOTAL, 4
        .set    SQL, 5                  // only in comparisons

#define UNSIGNED_TYPES u8, u16, u32, u64
#define INTEGER_TYPES i8, i16, i32, i64, UNSIGNED_TYPES
#define FLOAT_TYPES f32, f64
#define TOTAL_TYPES f32_total, f64_total
#define ORDERED_FLOAT_TYPES FLOAT_TYPES, TOTAL_TYPES, f32_propagate, f64_propagate

// Sets the variables named `size` and `kind` to a type's bytes and order.
.macro _describe type, size, kind
        .set    \size, 0
        _type_row \type, \size, \kind, i8,            1, SIGNED
        _type_row \type, \size, \kind, i16,           2, SIGNED
        _type_row \type, \size, \kind, i32,           4, SIGNED
        _type_row \type, \size, \kind, i64,           8, SIGNED
        _type_row \type, \size, \kind, u8,            1, UNSIGNED
        _type_row \type, \size, \kind, u16,           2, UNSIGNED
        _type_row \type, \size, \kind, u32,           4, UNSIGNED
        _type_row \type, \size, \kind, u64,           8, UNSIGNED
        _type_row \type, \size, \kind, u128,         16, UNSIGNED
        _type_row \type, \size, \kind, f32,           4, FLOAT
        _type_row \type, \size, \kind, f64,           8, FLOAT
        _type_row \type, \size, \kind, f32_propagate, 4, PROPAGATE
        _type_row \type, \size, \kind, f64_propagate, 8, PROPAGATE
        _type_row \type, \size, \kind, f32_total,     4, TOTAL
        _type_row \type, \size, \kind, f64_total,     8, TOTAL
        _type_row \type, \size, \kind, f32_sql,       4, SQL
        _type_row \type, \size, \kind, f64_sql,       8, SQL
    .if \size == 0
        .error  "unknown element type"
    .endif
.endm

.macro _type_row wanted, size, kind, type, bytes, order
    .ifc \wanted, \type
        .set    \size, \bytes
        .set    \kind, \order
    .endif
.endm

// Emits whichever of four mnemonics is for elements of `size` bytes.
.macro _by_size size, for1, for2, for4, for8, operands:vararg
    .if \size == 1
        \for1   \operands
    .elseif \size == 2
        \for2   \operands
    .elseif \size == 4
        \for4   \operands
    .elseif \size == 8
        \for8   \operands
    .else
        _unsupported
    .endif
.endm

.macro _unsupported operands:vararg
        .error  "no such instruction for this element size"
.endm

// Loads one element into rax, with zeros above it.
.macro _load_element size, address:vararg
    .if \size == 8
        mov     \address, %rax
    .else
        _by_size \size, movzbl, movzwl, movl, _unsupported, \address, %eax
    .endif
.endm

// Stores the element in rax, or adds it to memory.
.macro _from_element size, mnemonic, address:vararg
    .if \size == 1
        \mnemonic %al, \address
    .elseif \size == 2
        \mnemonic %ax, \address
    .elseif \size == 4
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

// Fills a vector with one of those constants.
.macro _splat size, constant, dst
        vpbroadcastq \constant + 8 * ((\size / 2) - (\size / 8))(%rip), \dst
.endm
