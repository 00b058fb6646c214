// Arithmetic on floats. A `reversed` stage has the tile as its second operand.

// tile, operand -> tile

.macro _forwards stem, b:vararg
        _fp     \stem, \b, X, X
.endm

.macro _backwards stem, b:vararg
        vmovups \b, T0
        _fp     \stem, X, T0, X
.endm

// vmaxps gives its second operand for two zeros, so both ways round give both zeros to choose from.
// Before that a NaN gives way to the other operand; or else, afterwards, it takes over.
.macro _pick_float which, b:vararg
        vmovups \b, T1
    .if KIND == FLOAT
        _where_nan X, T1, X
        _where_nan T1, X, T1
    .endif
        _fp     v\which, T1, X, K0
        _fp     v\which, X, T1, X
    .ifc \which, min
        _or     K0, X, X                // which keeps a NaN one
    .else
        _and    K0, X, T1
      .if KIND == PROPAGATE
        _or     K0, X, X
        _where_nan X, X, T1
      .endif
        vmovaps T1, X
    .endif
.endm

// mul_add: tile, operand, operand -> tile. The immediates are the second one's pointer and stride.
.macro _mul_add i, unused
        vmovups (\i * VL)(%rdx), T0
        _fp     vfmadd132, OPERAND(\i), T0, X
.endm

.macro _mul_add_stage type
        _typed_stage mul_add, \type
        _operand
        _operand %rdx, STEP_IMM0
        _each_lane 1, 1, _mul_add
        _end_stage mul_add_\type
.endm

// tile -> tile

.macro _sqrt i, unused
        _fp     vsqrt, X, X
.endm

.macro _to_whole i, mode
        _round  $(8 + \mode), X, X
.endm

// Rounds an f64 to odd, at 13 bits. That is exact as an f32 wherever a half float is not zero, and then
// rounds to the half float as the f64 itself would.
.macro _prepare_to_odd
        _fill_with 0xffffffffff, K0
.endm

.macro _to_odd i, unused
        _and    K0, X, T0
        vpaddq  K0, T0, T0
        _or     T0, X, X
        _andn   X, K0, X
.endm

        _unary  to_odd, u64, _to_odd, 0, _prepare_to_odd

// A float's key is a signed integer that has its rank under `total_cmp`.
.macro _total_key i, unused
        _signs  X, T0
        _int    vpsrl, $(1), T0, T0
        _xor    T0, X, X
.endm

// SQL has one zero, which adding +0 makes, and one NaN, which is greatest.
.macro _sql_key i, unused
        _fp     vadd, K0, X, X
        _where_nan X, K1, X
        _total_key \i
.endm

.macro _prepare_sql_key
        _xor    K0, K0, K0
        _splat  SIZE, all_but_sign_bit, K1
.endm

    .irp type, FLOAT_TYPES
      .irp op, add, sub, mul, div
        _binary \op, \type, _forwards, v\op
      .endr
        _binary sub_reversed, \type, _backwards, vsub
        _binary div_reversed, \type, _backwards, vdiv
        _by_constant fast_max_reversed, \type, _backwards, vmax
        _by_constant fast_min_reversed, \type, _backwards, vmin
        _mul_add_stage \type
      .irp which, max, min
        _by_constant fast_\which, \type, _forwards, v\which
        _binary \which, \type, _pick_float, \which
        _binary \which, \type\()_propagate, _pick_float, \which
        _binary \which, \type\()_total, _pick_total, \which
      .endr
        _unary  sqrt, \type, _sqrt
        _unary  round_ties_even, \type, _to_whole, 0
        _unary  floor, \type, _to_whole, 1
        _unary  ceil, \type, _to_whole, 2
        _unary  trunc, \type, _to_whole, 3
        _unary  total_key, \type, _total_key
        _unary  sql_key, \type, _sql_key, 0, _prepare_sql_key
    .endr
