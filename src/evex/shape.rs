//! What an instruction asks for and what a form offers, as bits, so that matching is a subset test.

/// The most operands that any instruction has.
pub(super) const MAX_OPERANDS: usize = 4;

/// An operand has one class. A form takes a set of them in each position.
pub(super) mod class {
    pub const ABSENT: u16 = 1 << 0;
    pub const XMM: u16 = 1 << 1;
    pub const YMM: u16 = 1 << 2;
    pub const ZMM: u16 = 1 << 3;
    pub const K: u16 = 1 << 4;
    pub const R32: u16 = 1 << 5;
    pub const R64: u16 = 1 << 6;
    pub const MEMORY: u16 = 1 << 7;
    pub const XMM_INDEXED: u16 = indexed_by(XMM);
    pub const YMM_INDEXED: u16 = indexed_by(YMM);
    pub const ZMM_INDEXED: u16 = indexed_by(ZMM);
    pub const IMMEDIATE: u16 = 1 << 11;
    /// Beside a vector class in a form: the register stands for four.
    pub const BLOCK: u16 = 1 << 12;

    pub const BITS: usize = 13;
    pub const ALL: u16 = (1 << BITS) - 1;

    pub const VECTOR: u16 = XMM | YMM | ZMM;
    pub const INDEXED: u16 = indexed_by(VECTOR);
    pub const ANY_MEMORY: u16 = MEMORY | INDEXED;

    /// `class` in every operand of a shape.
    pub const fn in_each(class: u16) -> u64 {
        class as u64 * (1 | 1 << BITS | 1 << (2 * BITS) | 1 << (3 * BITS))
    }

    /// The class of memory whose index is a vector register.
    pub const fn indexed_by(vector: u16) -> u16 {
        vector << 7
    }
}

/// Everything about an instruction that is not the class of an operand.
pub(super) mod need {
    pub const VEX: u64 = 1 << 0;
    pub const EVEX: u64 = 1 << 1;
    pub const MASK: u64 = 1 << 2;
    pub const NO_MASK: u64 = 1 << 3;
    /// A vector register above 15. It is that same bit of the register's number.
    pub const HIGH_REGISTER: u64 = 16;
    pub const ZEROING: u64 = 1 << 5;
    pub const SAE: u64 = 1 << 6;
    pub const ROUNDING: u64 = 1 << 7;
    pub const BROADCAST: u64 = 1 << 8;
    /// Memory that does not say how much of it there is.
    pub const UNSIZED: u64 = 1 << 9;
    // No form offers these two.
    /// A part is wrong in itself.
    pub const FAULT: u64 = 1 << 10;
    /// Two parts are wrong together.
    pub const CONFLICT: u64 = 1 << 11;

    // Each of these is a byte. A form offers one power of two, so only that value or zero fits.
    pub const SIZE_SHIFT: u32 = 16;
    pub const ELEMENT_SHIFT: u32 = 24;
    pub const COUNT_SHIFT: u32 = 32;
    /// The bytes in a memory operand.
    pub const SIZE: u64 = 0xff << SIZE_SHIFT;
    /// The bytes in a broadcast element.
    pub const ELEMENT: u64 = 0xff << ELEMENT_SHIFT;
    /// The copies that a broadcast makes.
    pub const COUNT: u64 = 0xff << COUNT_SHIFT;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    /// A set of [`class`] bits for each operand, the destination lowest.
    pub operands: u64,
    /// Bits of [`need`].
    pub needs: u64,
}

impl Shape {
    pub const NO_OPERANDS: u64 = class::in_each(class::ABSENT);

    /// Everything but the sizes and counts, in one word.
    #[inline]
    pub const fn key(self) -> u64 {
        const { assert!(MAX_OPERANDS * class::BITS + need::CONFLICT.ilog2() as usize == 63) };
        self.operands | self.needs << (MAX_OPERANDS * class::BITS)
    }

    #[inline]
    pub fn fits(self, offered: Shape) -> bool {
        self.operands & !offered.operands == 0 && self.needs & !offered.needs == 0
    }

    #[inline]
    pub fn class(self, position: usize) -> u16 {
        (self.operands >> (class::BITS * position)) as u16 & class::ALL
    }

    pub fn takes(self, class: u16, position: usize) -> bool {
        position < MAX_OPERANDS && self.class(position) & class != 0
    }

    /// The position of the first operand in one of `classes`.
    #[inline]
    pub fn find(self, classes: u16) -> Option<usize> {
        (0..MAX_OPERANDS).find(|&position| self.class(position) & classes != 0)
    }

    pub fn operand_count(self) -> usize {
        self.find(class::ABSENT).unwrap_or(MAX_OPERANDS)
    }
}
