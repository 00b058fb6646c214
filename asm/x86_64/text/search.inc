// Where a needle may start. A position is marked if three bytes at fixed distances from it are the
// needle's. The third keeps false marks rare in prose, where each costs a search for its row.
//
// Both routines work on 64 positions at a time, and take no branch on a single mark: in a column of
// short strings, one would be mispredicted for each row that matches.
// The level supplies `_mark`, which puts those from TEXT in WORD, and may clobber TMP.

// Rust's `Probe`. Pointers into the text are to a position's first byte.
        .set    PROBE_SECOND, 0         // the distances of the others from that, which are not negative
        .set    PROBE_THIRD, 8
        .set    PROBE_BYTES, 16

        _alias  SECOND, %r8
        _alias  THIRD, %r9
        _vector BYTE0, 0
        _vector BYTE1, 1
        _vector BYTE2, 2

.macro _open_probe probe
        mov     PROBE_SECOND(\probe), SECOND
        mov     PROBE_THIRD(\probe), THIRD
    .irp nth, 0, 1, 2
        vpbroadcastb (PROBE_BYTES + \nth)(\probe), BYTE\nth
    .endr
.endm

// matches_list_marks(list, text, positions, probe) -> count
//
// Writes the marked positions to `list` as u32, in order, and stops at the MOST_MARKS that it has room
// for. It may write to the entry after its last. There are 64 to 2^32 - 1 positions, and it reads only
// their bytes.

        .set    MOST_MARKS, 32

        _alias  LIST, %rdi
        _alias  TEXT, %rsi
        _alias  LAST, %rdx              // the first of the last 64 positions
        _alias  POSITION, %rcx
        _alias  COUNT, %r10

        _begin  matches_list_marks
        _open_probe %rcx
        sub     $64, LAST
        xor     POSITION, POSITION
        xor     COUNT, COUNT
        .p2align 5
L(block):
        _mark
L(list):
        tzcnt   WORD, TMP
        add     POSITION, TMP
        mov     TMP32, (LIST, COUNT, 4)
        cmp     $1, WORD
        sbb     $-1, COUNT              // keeps the entry, if there was a mark
        cmp     $MOST_MARKS, COUNT
        je      L(listed)
        blsr    WORD, WORD
        jnz     L(list)
        add     $64, TEXT
        add     $64, POSITION
        cmp     LAST, POSITION
        jbe     L(block)

        mov     POSITION, TMP
        sub     LAST, TMP
        cmp     $64, TMP
        jae     L(listed)
        sub     TMP, TEXT               // the last block overlaps the one before
        _mark
        mov     POSITION, TMP
        sub     LAST, TMP
        shrx    TMP, WORD, WORD
        jmp     L(list)
L(listed):
        mov     COUNT, %rax
        _return
        _end    matches_list_marks

// matches_first_marks(rows, count, probe) -> marked
//
// Takes 1 to 64 rows, and sets the bit of each that has a mark. Of those rows, it leaves in ROW_LEFT
// minus the number of positions from the first mark on; in the others, anything. It reads the bytes of
// a row's positions, and of up to 64 more.

        .set    ROW_TEXT, 0
        .set    ROW_LEFT, 8             // how many positions it has

        _alias  ROWS, %rdi
        _alias  ROW_AT, %rsi            // in bytes from the first; the last row goes first
        _alias  LEFT, %rdx
        _alias  TEXT, %rcx
        _alias  MARKED, %r10

        _begin  matches_first_marks
        _open_probe %rdx
        shl     $4, ROW_AT
        xor     MARKED, MARKED
        .p2align 5
L(row):
        mov     (ROW_TEXT - 16)(ROWS, ROW_AT), TEXT
        mov     (ROW_LEFT - 16)(ROWS, ROW_AT), LEFT
L(row_block):
        _mark
        cmp     $64, LEFT
        ja      L(long_row)
L(settle):
        tzcnt   WORD, TMP
        sub     LEFT, TMP               // borrows, if the mark is in the row
        adc     MARKED, MARKED
        mov     TMP, (ROW_LEFT - 16)(ROWS, ROW_AT)
        sub     $16, ROW_AT
        jnz     L(row)
        mov     MARKED, %rax
        _return
L(long_row):
        test    WORD, WORD
        jnz     L(settle)
        add     $64, TEXT
        sub     $64, LEFT
        jmp     L(row_block)
        _end    matches_first_marks
