//! The encoder beside iced-x86.

fn main() {}
