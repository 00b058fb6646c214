//! A dependent program.

mod tour;

fn main() {
    tour::run();
    println!("ran on {}", opmask::Kernels::detect());
}
