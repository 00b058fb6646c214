//! Everything but the matrix product, beside rten-vecmath, candle, simsimd, ndarray and half.
//!
//! Like the libraries, the tuned loops learn the width of a row only at run time.

mod answer;
mod axes;
mod dot;
mod functions;
mod halves;
#[cfg(feature = "peers")]
mod lanes;
mod norms;
#[cfg(feature = "peers")]
mod rten;

use harness::row::{Row, Size};
use harness::worker::{Race, Rows};

/// It fits in the second cache, and every width divides it.
const LEN: usize = 24_576;
const WIDTHS: [usize; 5] = [3, 16, 64, 768, 4096];

fn main() -> std::io::Result<()> {
    harness::worker::serve(|rows: &mut Rows| {
        functions::add_rows(rows);
        norms::add_rows(rows);
        dot::add_rows(rows);
        axes::add_rows(rows);
        halves::add_rows(rows);
    })
}

fn row(family: &str, kernel: &str, width: usize) -> Row {
    Row::new(family, format!("{kernel} width {width}"), Size::Elements(LEN))
}

/// Values from -4 to 4, as activations are.
fn values<'a>(race: &mut Race<'a>, len: usize) -> &'a [f32] {
    race.data.make(len, |rng| 8.0 * rng.f32() - 4.0)
}

/// The input of a kernel that writes as much as it reads, whose output and bound this sets up too.
fn mapped<'a>(race: &mut Race<'a>) -> &'a [f32] {
    let x = values(race, LEN);
    race.output::<f32>(LEN);
    harness::bandwidth::enter_storing(race, [bytemuck::cast_slice(x)]);
    x
}
