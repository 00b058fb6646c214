//! Runs contenders for the `peers` program, which builds and starts it.

use peers::worker::Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::io::Result<()> {
    peers::rows().serve()
}
