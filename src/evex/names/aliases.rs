//! Mnemonics that spell out an immediate: `vpcmpltub` is `vpcmpub` with 1.

use super::words::{after, look_up};
use crate::evex::Mnemonic::{self, *};

/// The names made of a stem, the name of an immediate, and an ending.
struct Family {
    stem: &'static str,
    immediates: &'static [(&'static str, u8)],
    endings: &'static [(&'static str, Mnemonic)],
}

#[rustfmt::skip]
const FAMILIES: [Family; 3] = [
    Family {
        stem: "vcmp",
        immediates: &[
            ("eq", 0),        ("lt", 1),      ("le", 2),      ("unord", 3),
            ("neq", 4),       ("nlt", 5),     ("nle", 6),     ("ord", 7),
            ("nge", 9),       ("ngt", 10),    ("false", 11),
            ("ge", 13),       ("gt", 14),     ("true", 15),

            ("eq_oq", 0),     ("lt_os", 1),   ("le_os", 2),   ("unord_q", 3),
            ("neq_uq", 4),    ("nlt_us", 5),  ("nle_us", 6),  ("ord_q", 7),
            ("eq_uq", 8),     ("nge_us", 9),  ("ngt_us", 10), ("false_oq", 11),
            ("neq_oq", 12),   ("ge_os", 13),  ("gt_os", 14),  ("true_uq", 15),
            ("eq_os", 16),    ("lt_oq", 17),  ("le_oq", 18),  ("unord_s", 19),
            ("neq_us", 20),   ("nlt_uq", 21), ("nle_uq", 22), ("ord_s", 23),
            ("eq_us", 24),    ("nge_uq", 25), ("ngt_uq", 26), ("false_os", 27),
            ("neq_os", 28),   ("ge_oq", 29),  ("gt_oq", 30),  ("true_us", 31),
        ],
        endings: &[
            ("ps", Vcmpps), ("pd", Vcmppd), ("ph", Vcmpph),
            ("ss", Vcmpss), ("sd", Vcmpsd), ("sh", Vcmpsh),
        ],
    },
    Family {
        stem: "vpcmp",
        immediates: &[
            ("eq", 0), ("lt", 1), ("le", 2), ("neq", 4), ("nlt", 5), ("nle", 6),
            // Only NASM has these.
            ("ngt", 2), ("ge", 5), ("gt", 6),
        ],
        endings: &[
            ("b", Vpcmpb),   ("w", Vpcmpw),   ("d", Vpcmpd),   ("q", Vpcmpq),
            ("ub", Vpcmpub), ("uw", Vpcmpuw), ("ud", Vpcmpud), ("uq", Vpcmpuq),
        ],
    },
    Family {
        stem: "vpclmul",
        immediates: &[("lqlq", 0x00), ("hqlq", 0x01), ("lqhq", 0x10), ("hqhq", 0x11)],
        endings: &[("dq", Vpclmulqdq)],
    },
];

/// The mnemonic and the last operand that `name` stands for.
pub fn expand(name: &str) -> Option<(Mnemonic, u8)> {
    FAMILIES.iter().find_map(|family| {
        let rest = after(family.stem, name)?;
        family.immediates.iter().find_map(|&(word, immediate)| {
            Some((look_up(family.endings, after(word, rest)?)?, immediate))
        })
    })
}

/// Every alias, in three pieces.
pub(super) fn all() -> impl Iterator<Item = [&'static str; 3]> {
    FAMILIES.iter().flat_map(|family| {
        family.immediates.iter().flat_map(move |&(word, _)| {
            family.endings.iter().map(move |&(ending, _)| [family.stem, word, ending])
        })
    })
}
