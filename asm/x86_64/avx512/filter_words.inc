// The unrolled steps of `filter` for words, whose own compress needs VBMI2.
//
// They are widened, compressed as dwords, and narrowed. On Intel CPUs all of that takes one port, as
// do most ways into a mask register. So masks come from sign bits, and one pack narrows two vectors.

        _vector Y, 1
        _vector TO_SIGN, 2              // factors that take each dword's mask bit to its top
        _vector IN_ORDER, 3

        _tabulate sign_factors, 4, 1 << (31 - N)
        _tabulate packed_fours, 8, ((N & 3) << 1) | (N >> 2)

// Widens and compresses the nth 16 words of a step.
.macro _compress_words n, dst
        _broadcast_bits (16*\n), BITS
        vpmulld TO_SIGN, BITS, BITS     // on Zen, a shift would compete with the shuffles
        vpmovd2m BITS, %k1
        vpmovzxwd AT(VALUES, \n), \dst
        vpcompressd \dst, \dst{%k1}
.endm

// Moves OUT past the words that the low 16 bits of WORD keep, and drops those bits.
.macro _pass_words
        movzwl  %r11w, TMP32
        shr     $(16), WORD
        popcnt  TMP32, TMP32
        lea     (OUT, TMP, 2), OUT
.endm

// Takes 64 words at a time, while `out` has room for as many and more than RESERVE are left.
.macro _word_steps out_of_room
        vmovdqa64 packed_fours(%rip), IN_ORDER
        vmovdqa32 sign_factors(%rip), TO_SIGN
        vpsrlvd MASK_SHIFT(MASK){1to16}, TO_SIGN, TO_SIGN
        .p2align 5, , 15
L(step\@):
        _need_room \out_of_room
        _load_word 0, whole=1
    .irp n, 0, 2
        _compress_words \n, X
        _compress_words (\n+1), Y
        vpackusdw Y, X, X
        vpermq  X, IN_ORDER, X
        vmovups X_Y, (OUT)
        _pass_words
        vextracti64x4 $1, X, (OUT)
        _pass_words
    .endr
        _next_step L(step\@)
.endm
