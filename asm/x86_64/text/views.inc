// matches_PART_TEST(words, views, tiles, keys, count, bits)
//
// Clears the bit of each of Arrow's 16-byte views that fails the test, in a word for each tile of 64.
// `tiles` and `count` are at least 1, and a key has 16 bytes. It follows no view, so they may hold
// anything. A view's head is its first 8 bytes, the length and the prefix, and its tail is the rest.
//
//      whole_equal     the view is one of the keys
//      head_equal      its head is the head of one of the keys
//      field_equal     its head & bits is the first key's head
//      field_above     its head & bits is above that, as signed numbers
//      prefix_below    its prefix, read as big-endian, is below that
//
// A step holds four groups of views, each with its heads in one vector, while it tries every key.
// The level supplies `_open_PART`, `_load_whole`, `_load_head`, `_try_TEST` and `_passed`.

        _alias  WORDS, %rdi
        _alias  VIEWS, %rsi
        _alias  TILES, %rdx
        _alias  KEYS, %rcx
        _alias  LAST_KEY, %r8           // in bytes from the first
        _alias  KEY_AT, %r9
        _alias  FIELD_BITS, %r9

        _vector HEADS0, 0
        _vector HEADS1, 1
        _vector HEADS2, 2
        _vector HEADS3, 3
        _vector TAILS0, 4
        _vector TAILS1, 5
        _vector TAILS2, 6
        _vector TAILS3, 7
        _vector KEY_HEAD, 8
        _vector KEY_TAIL, 9
        _vector FIRST_KEY, 4            // these two are for tests that have no tails
        _vector PICKER, 5

        .set    STEP_VIEWS, 4 * VL / 8

// Moves the prefix of each head to its low half, reversed.
        _constant prefix_order, 16
        .byte   7, 6, 5, 4, -1, -1, -1, -1, 15, 14, 13, 12, -1, -1, -1, -1

.macro _load_field group, at
        _load_head \group, \at
        _and    PICKER, HEADS\group, HEADS\group
.endm

.macro _load_prefix group, at
        _load_head \group, \at
        vpshufb PICKER, HEADS\group, HEADS\group
.endm

.macro _try test, key, is_first
    .irp group, 0, 1, 2, 3
        _try_\test \key, \group, \is_first
    .endr
.endm

.macro _try_key_at part, is_first, address:vararg
        vpbroadcastq \address, KEY_HEAD
    .ifc \part, whole
        vpbroadcastq 8\address, KEY_TAIL
        _try    whole, KEY_HEAD, \is_first
    .else
        _try    equal, KEY_HEAD, \is_first
    .endif
.endm

.macro _views_step part, test, has_list, first_view
    .irp group, 0, 1, 2, 3
        _load_\part \group, (16*\first_view+2*VL*\group)
    .endr
    .ifc \part, whole
        _try_key_at whole, 1, (KEYS)
    .else
        _try    \test, FIRST_KEY, 1
    .endif
    .if \has_list
        mov     LAST_KEY, KEY_AT
        test    KEY_AT, KEY_AT
        jz      L(tried\@)
L(key\@):
        _try_key_at \part, 0, (KEYS, KEY_AT)
        sub     $16, KEY_AT
        jnz     L(key\@)
L(tried\@):
    .endif
        _passed
    .if \first_view
        shl     $\first_view, TMP
        or      TMP, WORD
    .else
        mov     TMP, WORD
    .endif
.endm

.macro _views part, test, has_list=0
        _begin  matches_\part\()_\test
        _open_\part
    .ifnc \part, whole
        vpbroadcastq (KEYS), FIRST_KEY
    .endif
    .if \has_list
        dec     LAST_KEY
        shl     $4, LAST_KEY
    .endif
        .p2align 4
L(tile\@):
    .irp first_view, 0, 16, 32, 48
      .if (\first_view & (STEP_VIEWS - 1)) == 0
        _views_step \part, \test, \has_list, \first_view
      .endif
    .endr
        and     WORD, (WORDS)
        add     $8, WORDS
        add     $(64 * 16), VIEWS
        dec     TILES
        jnz     L(tile\@)
        _return
        _end    matches_\part\()_\test
.endm

        _views  whole, equal, 1
        _views  head, equal, 1
        _views  field, equal
        _views  field, above
        _views  prefix, below
