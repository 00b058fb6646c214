// rope_PAIRING(x, cosines, sines, pairs, heads)
//
// Turns the pairs of each head of one token, as src/reference/model/rope.rs does. `pairs`, the length
// of `cosines` and of `sines`, is a multiple of 4 and not zero. `x` is `heads` heads, at least one, of
// twice as many f32.

        _alias  FIRSTS, %rdi            // a head, and its second half
        _alias  SECONDS, %r9
        _alias  COSINES, %rsi
        _alias  SINES, %rdx
        _alias  PAIRS, %rcx
        _alias  HEADS, %r8
        _alias  PAIR, %rax
        _alias  PAIRS_END, %r10

        _constant even_signs
    .rept VL / 8
        .long   0x80000000, 0
    .endr

.macro _turn_halves
        vmovups (COSINES, PAIR, 4), COSINE
        vmovups (SINES, PAIR, 4), SINE
        vmulps  (FIRSTS, PAIR, 4), COSINE, V
        vmulps  (SECONDS, PAIR, 4), SINE, T
        vmulps  (SECONDS, PAIR, 4), COSINE, COSINE
        vmulps  (FIRSTS, PAIR, 4), SINE, SINE
        vsubps  T, V, V
        vaddps  SINE, COSINE, T
        vmovups V, (FIRSTS, PAIR, 4)
        vmovups T, (SECONDS, PAIR, 4)
.endm

.macro _turn_neighbours
        vpmovzxdq (COSINES, PAIR, 4), COSINE
        vpmovzxdq (SINES, PAIR, 4), SINE
        vmovsldup COSINE, COSINE
        vmovsldup SINE, SINE
        vxorps  even_signs(%rip), SINE, SINE
        vpermilps $(0xb1), (FIRSTS, PAIR, 8), T
        vmulps  (FIRSTS, PAIR, 8), COSINE, V
        vmulps  SINE, T, T
        vaddps  T, V, V
        vmovups V, (FIRSTS, PAIR, 8)
.endm

// Turns `pairs` at a time, in vectors of `bytes`, for as long as that many are left.
.macro _turns pairing, pairs, bytes
        _register V, 0, \bytes
        _register T, 1, \bytes
        _register COSINE, 2, \bytes
        _register SINE, 3, \bytes
        jmp     L(test\@)
L(turn\@):
        _turn_\pairing
        mov     PAIRS_END, PAIR
L(test\@):
        lea     \pairs(PAIR), PAIRS_END
        cmp     PAIRS, PAIRS_END
        jbe     L(turn\@)
.endm

// A vector of the pairing has a pair for each `pair_bytes`.
.macro _rope pairing, pair_bytes
        _begin  rope_\pairing
L(head\@):
        lea     (FIRSTS, PAIRS, 4), SECONDS
        xor     %eax, %eax
    .irp pairs, 16, 8, 4
      .if \pairs * \pair_bytes <= VL
        _turns  \pairing, \pairs, (\pairs*\pair_bytes)
      .endif
    .endr
        lea     (FIRSTS, PAIRS, 8), FIRSTS
        dec     HEADS
        jnz     L(head\@)
        _finish rope_\pairing
.endm

        _rope   halves, 4
        _rope   neighbours, 8
