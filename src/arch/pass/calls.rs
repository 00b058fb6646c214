//! Operations that no vector instruction does. Each is plain Rust, and visits only the rows that are wanted.

use super::op::Op;
use crate::reference::divide::Answer;
use crate::reference::tile;

macro_rules! call {
    ($name:literal, |$a:ident, $b:ident: $t:ident| $row:expr) => {
        &Op::call($name, 2, [size_of::<$t>(); 2], |_, args, out| {
            tile::wanted_pairs(args, out, |$a: $t, $b: $t| $row)
        })
    };
}

// These give any number, where there is no quotient.
pub const DIV_I64: &Op = call!("div_i64", |a, b: i64| a.checked_div(b).unwrap_or(0));
pub const DIV_U64: &Op = call!("div_u64", |a, b: u64| a.checked_div(b).unwrap_or(0));

/// Gives the [`Answer`] that the first immediate names.
pub const DIV_I128: &Op = &Op::call("div_i128", 2, [16; 2], |_, args, out| {
    let answer = Answer::ALL[args.imm[0] as usize];
    tile::wanted_pairs(args, out, |a, b| answer.of(a, b))
});

/// By the first immediate.
pub const SHR_I128: &Op = &Op::call("shr_i128", 1, [16; 2], |_, args, out| {
    tile::wanted(args, out, |x: i128| x.wrapping_shr(args.imm[0] as u32))
});

/// The sum of an exact product of two `bf16` and a third, which rounds to a `bf16` as the exact sum
/// would. An addend so small that `f64` would lose it only breaks a tie, and so may be raised.
pub const ADD_TO_PRODUCT: &Op = call!("add_to_product", |product, addend: f64| {
    let least = product.abs() / f64::from(1 << 30);
    let is_lost = addend != 0.0 && addend.abs() < least && least.is_finite();
    product + if is_lost { least.copysign(addend) } else { addend }
});
