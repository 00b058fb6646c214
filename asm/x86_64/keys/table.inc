// keys_find_WORDS(len, low, high, ids, job, homes)
// keys_intern_WORDS(len, low, high, ids, job, homes) -> how many codes were new
//
// `find` and `intern` of src/reference/keys.rs, which has the layout of a bucket, for codes of 1 or 2
// WORDS. They read `len` words of `low`, and for 2 of `high`, and write `len` ids. `len` may be 0.
// `homes` is room for len + 8 pointers. `job` is the struct below. Whatever the buckets hold, nothing
// outside them is touched.
//
//   1. Hash all the codes in vectors, to the addresses of their buckets.
//   2. For each code, ask for the bucket of a later one, and
//   3. compare it with all of its own bucket at once. The first match picks an id, or else the verdict.
//
// Only a bucket that has spilt, or a code that is to be inserted, takes a branch.
//
// A level supplies two macros, which may clobber ID and the vectors X and Y:
//
//   _matches       sets bit n of SLOT if slot n of BUCKET has code I. Bits from SLOTS up are noise.
//   _vacancies     sets bit n of SLOT if dword 8 + n of BUCKET is ABSENT.

        .set    JOB_BUCKETS, 0
        .set    JOB_COUNT, 8            // of buckets: 1 to 2^32 - 1
        .set    JOB_ADDENDS, 16
        .set    JOB_MIXER, 32
        .set    JOB_AHEAD, 40           // in rows, or 0 not to prefetch
        .set    JOB_FRESH, 48           // for intern: room to list `len` rows
        .set    JOB_NEXT, 56            // and the first new id

        .set    SPILT, -2               // ABSENT is -1

        _alias  LOW, %rsi
        _alias  HIGH, %rdx
        _alias  IDS, %rcx
        _alias  JOB, %r8
        _alias  HOMES, %r9
        _alias  I, %r10
        _alias  I32, %r10d
        _alias  BUCKET, %r11
        _alias  SLOT, %rax
        _alias  SLOT32, %eax
        _alias  ID, %rbx
        _alias  ID32, %ebx
        _alias  STOP, %r12              // the row at which the current loop ends
        _alias  LATER, %r13             // HOMES, JOB_AHEAD rows on
        _alias  FRESH, %r14
        _alias  NEXT32, %r15d

        _vector X, 0
        _vector Y, 1
        _vector SWAPPED, 2
        _vector ADDEND_LOW, 3
        _vector ADDEND_HIGH, 4
        _vector MIXER, 5
        _vector COUNT, 6
        _vector FIRST, 7                // the address of the first bucket

// Multiplies the halves of each word of `plane`, after adding the secret's.
.macro _nh load, plane, addend, dst
        \load   (\plane, I, 8), \dst
        vpaddd  \addend, \dst, \dst
        vpshufd $0xb1, \dst, SWAPPED
        vpmuludq SWAPPED, \dst, \dst
.endm

// Stores a vector of homes from row I.
.macro _homes load
        _nh     \load, LOW, ADDEND_LOW, X
    .if WORDS == 2
        _nh     \load, HIGH, ADDEND_HIGH, Y
        vpaddq  Y, X, X
    .endif
        vpshufd $0xb1, X, SWAPPED
        _xor    SWAPPED, X, X
        vpmuludq MIXER, X, X
        vpmuludq COUNT, X, X
        vpsrlq  $32, X, X
        vpsllq  $6, X, X
        vpaddq  FIRST, X, X
        vmovups X, (HOMES, I, 8)
.endm

.macro _hash_all unused
        vpbroadcastq JOB_ADDENDS(JOB), ADDEND_LOW
    .if WORDS == 2
        vpbroadcastq (JOB_ADDENDS + 8)(JOB), ADDEND_HIGH
    .endif
        vpbroadcastd JOB_MIXER(JOB), MIXER
        vpbroadcastq JOB_COUNT(JOB), COUNT
        vpbroadcastq JOB_BUCKETS(JOB), FIRST
        xor     I32, I32
        mov     LEN, STOP
        and     $-(VL / 8), STOP
        jz      L(singles\@)
        .p2align 4
L(vector\@):
        _homes  vmovups
        add     $(VL / 8), I
        cmp     STOP, I
        jb      L(vector\@)
        jmp     L(singles\@)
L(single\@):
        _homes  vpbroadcastq
        inc     I
L(singles\@):
        cmp     LEN, I
        jb      L(single\@)
.endm

// Settles the rows from I to STOP, of which there is at least one. `_rare` must follow, out of the way.
.macro _probe name, prefetches
        .p2align 5
L(row_\name):
    .if \prefetches
        mov     (LATER, I, 8), BUCKET
        prefetcht0 (BUCKET)
    .endif
        mov     (HOMES, I, 8), BUCKET
L(bucket_\name):
        _matches
        or      $(1 << SLOTS), SLOT32
        tzcnt   SLOT32, SLOT32
        mov     FIRST_ID(BUCKET, SLOT, 4), ID32
        cmp     $SPILT, ID32
    .if INTERNS
        jae     L(rare_\name)
    .else
        je      L(rare_\name)
    .endif
L(settled_\name):
        mov     ID32, (IDS, I, 4)
        inc     I
        cmp     STOP, I
        jb      L(row_\name)
.endm

.macro _rare name
    .if INTERNS
L(full_\name):
        movl    $SPILT, 60(BUCKET)
        jmp     L(next_\name)
L(rare_\name):
        je      L(spilt_\name)
        _vacancies                      // the ABSENT that led here is one, so SLOT is at most SLOTS
        shr     $((FIRST_ID - 32) / 4), SLOT32
        tzcnt   SLOT32, SLOT32
        cmp     $SLOTS, SLOT32
        jae     L(full_\name)
        mov     (LOW, I, 8), ID
        mov     ID, (BUCKET, SLOT, 8)
      .if WORDS == 2
        mov     (HIGH, I, 8), ID
        mov     ID, (8 * SLOTS)(BUCKET, SLOT, 8)
      .endif
        mov     NEXT32, ID32
        inc     NEXT32
        mov     ID32, FIRST_ID(BUCKET, SLOT, 4)
        mov     I32, (FRESH)
        add     $4, FRESH
        jmp     L(settled_\name)
L(spilt_\name):
    .else
L(rare_\name):
    .endif
        cmp     $SLOTS, SLOT32
        jb      L(settled_\name)        // the last id of all has the same bits
L(next_\name):
        add     $64, BUCKET
        mov     JOB_COUNT(JOB), SLOT
        shl     $6, SLOT
        add     JOB_BUCKETS(JOB), SLOT
        cmp     SLOT, BUCKET
        cmove   JOB_BUCKETS(JOB), BUCKET
        jmp     L(bucket_\name)
.endm

.macro _table_routine name, interns, words
        .set    INTERNS, \interns
        .set    WORDS, \words
        .set    SLOTS, 60 / (8 * WORDS + 4)
        .set    FIRST_ID, 8 * WORDS * SLOTS

        _begin  \name
        _push   %rbx, %r12, %r13, %r14, %r15
        _hash_all
    .if INTERNS
        mov     JOB_FRESH(JOB), FRESH
        mov     JOB_NEXT(JOB), NEXT32
    .endif
        xor     I32, I32
        mov     JOB_AHEAD(JOB), SLOT
        cmp     LEN, SLOT
        cmova   LEN, SLOT
        test    SLOT, SLOT
        jz      L(last_rows\@)
        lea     (HOMES, SLOT, 8), LATER
        mov     LEN, STOP
        sub     SLOT, STOP
        mov     HOMES, SLOT
L(first_rows\@):
        mov     (SLOT), BUCKET
        prefetcht0 (BUCKET)
        add     $8, SLOT
        cmp     LATER, SLOT
        jb      L(first_rows\@)
        test    STOP, STOP
        jz      L(last_rows\@)
        _probe  far_\name, 1
L(last_rows\@):
        mov     LEN, STOP
        test    LEN, LEN
        jz      L(done\@)
        _probe  near_\name, 0
        jmp     L(done\@)

        _rare   far_\name
        _rare   near_\name

L(done\@):
    .if INTERNS
        mov     NEXT32, %eax
        sub     JOB_NEXT(JOB), %eax
    .endif
        _pop    %r15, %r14, %r13, %r12, %rbx
        _return
        _end    \name
.endm

        _table_routine keys_find_1, 0, 1
        _table_routine keys_find_2, 0, 2
        _table_routine keys_intern_1, 1, 1
        _table_routine keys_intern_2, 1, 2
