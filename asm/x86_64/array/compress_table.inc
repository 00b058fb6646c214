// The tables that `filter` shuffles by, at both levels.

// For each group of `lanes` bits, the shuffle that moves its set lanes down: `parts` indices of
// `width` bytes for each lane.
.macro _compress_table name, lanes, parts, width
        _constant \name
        .set    GROUP_BITS, 0
    .rept 1 << \lanes
        .set    UNUSED, \lanes
      .irp lane, 0, 1, 2, 3, 4, 5, 6, 7
        .if (GROUP_BITS >> \lane) & 1
        .set    UNUSED, UNUSED - 1
        .fill   1, \width, \lane * \parts
        .fill   \parts - 1, \width, \lane * \parts + 1
        .endif
      .endr
        .fill   UNUSED * \parts, \width, 0
        .set    GROUP_BITS, GROUP_BITS + 1
    .endr
.endm
