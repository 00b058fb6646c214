// score_FORMAT_xQUERIES(head, ahead)
// mix_FORMAT_xQUERIES(head, ahead)
//
// The two products of attention, for a few queries that share a head of the cache. The steps are those
// of src/reference/model/attention.rs. `head` is a `RawHead`, of src/arch/x86_64/model/attention.rs:
//
//   - The cache has at least one position. Each is `width` floats, a multiple of 8 and not zero, and
//     the next is `stride` bytes on, which is not zero.
//   - `vectors` is a row of `width` f32 for each query. `score` reads queries there, and `mix` adds to
//     the sums there.
//   - `scores` has a row for each query, `pitch` bytes apart, with an f32 for each position. `mix` reads
//     them. `score` writes them, and others up to a multiple of 8.
//   - From `ahead` on, they prefetch as many bytes as they read of the cache.
//   - `score` uses 48 bytes of stack.

        .set    HEAD_VECTORS, 0
        .set    HEAD_SCORES, 8
        .set    HEAD_PITCH, 16
        .set    HEAD_FIRST, 24          // the cache's first position, and its last
        .set    HEAD_LAST, 32
        .set    HEAD_STRIDE, 40
        .set    HEAD_WIDTH, 48

        _alias  HEAD, %rdi
        _alias  LATER, %rsi
        _alias  VECTOR, %rdx
        _alias  SCORES, %rcx
        _alias  WIDTH, %r8
        _alias  COLUMN, %rax

// Both keep four sums for each of up to three queries.
.macro _name_query q, bytes
        _register QUERY\q, (12+\q), \bytes
        _each   4, _name_query_sum, \q, \bytes
.endm

.macro _name_query_sum i, q, bytes
        _register SUM\q\()_\i, (4*\q+\i), \bytes
.endm

.macro _begin_head name, format, queries
        _choose_floats \format
        .set    QUERIES, \queries
        _begin  \name\()_\format\()_x\queries
        mov     HEAD_VECTORS(HEAD), VECTOR
        mov     HEAD_WIDTH(HEAD), WIDTH
.endm

// Expands `mnemonic row, operand`, for row `q` of those at `base`, which are `scale * step` bytes apart.
.macro _with_row mnemonic, q, offset, base, step, scale, operand
    .if \q == 0
        \mnemonic \offset(\base), \operand
    .elseif \scale * \q == 1
        \mnemonic \offset(\base, \step), \operand
    .elseif \scale * \q == 2
        \mnemonic \offset(\base, \step, 2), \operand
    .elseif \scale * \q == 4
        \mnemonic \offset(\base, \step, 4), \operand
    .else
        \mnemonic \offset(\base, \step, 8), \operand
    .endif
.endm

.macro _prefetch_cache bytes
        _each   ((\bytes+63)/64), _prefetch_cache_line
        add     $\bytes, LATER
.endm

.macro _prefetch_cache_line line
        prefetcht0 64 * \line(LATER)
.endm

// Scores. A dot product has eight lanes, so AVX-512 has key i + 4 beside key i in a vector.

        .set    KEYS, VL / 8            // in a turn
        _alias  KEY0, %r10
        _alias  KEY1, %r11
        _alias  KEY2, %rbx
        _alias  KEY3, %rbp
        _alias  KEY4, %r12
        _alias  KEY5, %r13
        _alias  KEY6, %r14
        _alias  KEY7, %r15
        _alias  NEXT, %r9

// The last key stands in for any beyond it.
.macro _find_key i
        mov     NEXT, KEY\i
        cmp     HEAD_LAST(HEAD), NEXT
        cmova   HEAD_LAST(HEAD), KEY\i
        add     HEAD_STRIDE(HEAD), NEXT
.endm

.macro _load_query q
#if VL == 64
        _with_row vbroadcastf32x8, \q, 0, VECTOR, WIDTH, 4, QUERY\q
#else
        _with_row vmovups, \q, 0, VECTOR, WIDTH, 4, QUERY\q
#endif
.endm

.macro _multiply_keys i, beside, operation
    .if VL == 32 && ELEMENT == 4
        vmovups (KEY\i, COLUMN, 4), V
    .elseif VL == 32
        _widen  V, (KEY\i, COLUMN, 2)
    .elseif ELEMENT == 4
        vmovups (KEY\i, COLUMN, 4), V_Y
        vinsertf32x8 $1, (KEY\beside, COLUMN, 4), V, V
    .else
        vmovups (KEY\i, COLUMN, 2), V_X
        vinsertf128 $1, (KEY\beside, COLUMN, 2), V_Y, V_Y
        _widen  V, V_Y
    .endif
        _each   QUERIES, _multiply_query, \i, \operation
.endm

.macro _multiply_query q, i, operation
        \operation QUERY\q, V, SUM\q\()_\i
.endm

.macro _score_columns operation
        _prefetch_cache (8*ELEMENT*KEYS)
        _each   QUERIES, _load_query
        _multiply_keys 0, 4, \operation
        _multiply_keys 1, 5, \operation
        _multiply_keys 2, 6, \operation
        _multiply_keys 3, 7, \operation
        add     $32, VECTOR
        add     $8, COLUMN
        cmp     WIDTH, COLUMN
.endm

// In each 128 bits, `a` gets the sums of its neighbouring lanes, and then those of `b`.
.macro _add_neighbours a, b
        vshufps $0xdd, \b, \a, V
        vshufps $0x88, \b, \a, \a
        vaddps  V, \a, \a
.endm

// Folds a query's sums together, and stores their scores at COLUMN, which moves on a row.
.macro _store_scores q
        _add_neighbours SUM\q\()_0, SUM\q\()_1
        _add_neighbours SUM\q\()_2, SUM\q\()_3
        _add_neighbours SUM\q\()_0, SUM\q\()_2
#if VL == 64
        vshuff32x4 $0x0d, SUM\q\()_0, SUM\q\()_0, V
        vshuff32x4 $0x08, SUM\q\()_0, SUM\q\()_0, SUM\q\()_0
        vaddps  V_Y, SUM\q\()_0_Y, V_Y
        vmovups V_Y, (COLUMN)
#else
        vextractf128 $1, SUM\q\()_0, V_X
        vaddps  V_X, SUM\q\()_0_X, V_X
        vmovups V_X, (COLUMN)
#endif
        add     HEAD_PITCH(HEAD), COLUMN
.endm

.macro _score format, queries
        _each   \queries, _name_query, VL
        _register V, 15
        _begin_head score, \format, \queries
        _push   %rbx, %rbp, %r12, %r13, %r14, %r15
        mov     HEAD_SCORES(HEAD), SCORES
        mov     HEAD_FIRST(HEAD), NEXT
L(keys\@):
        _each   KEYS, _find_key
        mov     HEAD_VECTORS(HEAD), VECTOR
        xor     %eax, %eax
        _score_columns vmulps
        je      L(fold\@)
L(columns\@):
        _score_columns vfmadd231ps
        jne     L(columns\@)
L(fold\@):
        mov     SCORES, COLUMN
        _each   QUERIES, _store_scores
        add     $(4 * KEYS), SCORES
        cmp     HEAD_LAST(HEAD), NEXT
        jbe     L(keys\@)
        _pop    %r15, %r14, %r13, %r12, %rbp, %rbx
        _finish score_\format\()_x\queries
.endm

// Mixing. Each column has a lane of its own, and a strip of columns sweeps the positions.

        _alias  VALUE, %r9
        _alias  PITCH, %r10
        _alias  ROW, %r11

.macro _move_strip q, move
        _with_row lea, \q, 0, VECTOR, WIDTH, 4, ROW
        _each   STRIP, \move, \q
.endm

.macro _load_mixed i, q
        vmovups BYTES * \i(ROW, COLUMN, 4), SUM\q\()_\i
.endm

.macro _store_mixed i, q
        vmovups SUM\q\()_\i, BYTES * \i(ROW, COLUMN, 4)
.endm

.macro _load_share q
        _with_row vbroadcastss, \q, 0, SCORES, PITCH, 1, QUERY\q
.endm

.macro _mix_vector i
        _widen  V, BYTES/4*ELEMENT*\i(VALUE)
        _each   QUERIES, _multiply_query, \i, vfmadd231ps
.endm

// Mixes strips of `vectors` vectors of `bytes`, for as long as that many columns are left.
.macro _strips vectors, bytes
        .set    STRIP, \vectors
        .set    BYTES, \bytes
        _each   QUERIES, _name_query, BYTES
        _register V, 15, BYTES
        jmp     L(test\@)
L(strip\@):
        _each   QUERIES, _move_strip, _load_mixed
        mov     HEAD_SCORES(HEAD), SCORES
        imul    $ELEMENT, COLUMN, VALUE
        mov     VALUE, ROW
        add     HEAD_FIRST(HEAD), VALUE
        add     HEAD_LAST(HEAD), ROW
L(position\@):
        _prefetch_cache (STRIP*BYTES/4*ELEMENT)
        _each   QUERIES, _load_share
        _each   STRIP, _mix_vector
        add     $4, SCORES
        add     HEAD_STRIDE(HEAD), VALUE
        cmp     ROW, VALUE
        jbe     L(position\@)
        _each   QUERIES, _move_strip, _store_mixed
        add     $(STRIP * BYTES / 4), COLUMN
L(test\@):
        lea     STRIP * BYTES / 4(COLUMN), ROW
        cmp     WIDTH, ROW
        jbe     L(strip\@)
.endm

.macro _mix format, queries
        _begin_head mix, \format, \queries
        mov     HEAD_PITCH(HEAD), PITCH
        xor     %eax, %eax
        _strips 4, VL
        _strips 2, VL
#if VL == 64
        _strips 1, 64
#endif
        _strips 1, 32
        _finish mix_\format\()_x\queries
.endm

    .irp format, f32, f16, bf16
      .irp queries, 1, 2, 3
        _score  \format, \queries
        _mix    \format, \queries
      .endr
    .endr
