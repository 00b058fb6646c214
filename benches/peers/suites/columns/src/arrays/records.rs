//! Elements that are not numbers: three bytes, as a pixel has, and sixteen, as a decimal has.

use bytemuck::{Pod, bytes_of_mut};
use harness::row::{Row, Size};
use harness::worker::{Race, Rows};

use super::rows::{CLUSTERED, LONG, SMALL, STANDARD, clustered, level};
use super::{Input, Kernel, Layout, MaskShape, Pattern};

pub fn add_rows(rows: &mut Rows) {
    for kernel in [Kernel::Fill, Kernel::Select, Kernel::Filter, Kernel::Gather] {
        for pattern in Pattern::CLUSTERED {
            let row = |element| {
                let masked =
                    if matches!(kernel, Kernel::Fill | Kernel::Gather) { " masked" } else { "" };
                let name = format!("{kernel}{masked}{} {element}", pattern.suffix());
                clustered(Row::new(CLUSTERED, name, Size::Elements(LONG)))
            };
            rows.add(row("[u8;3]"), move |race| _ = enter::<[u8; 3]>(race, kernel, pattern, LONG));
            rows.add(row("i128"), move |race| _ = enter::<i128>(race, kernel, pattern, LONG));
        }
    }
    for (len, percent) in [(SMALL, 50), (STANDARD, 50), (LONG, 1), (LONG, 50), (LONG, 98)] {
        let pattern = Pattern::Random(percent);
        let name = format!("filter{} i128", pattern.suffix());
        let row = level(Row::new(Kernel::Filter.family(), name, Size::Elements(len)));
        rows.add(row, move |race| {
            let _input = enter::<i128>(race, Kernel::Filter, pattern, len);
            #[cfg(feature = "peers")]
            enter_decimal_filters(race, _input);
        });
    }
}

fn enter<'a, T: Pod>(
    race: &mut Race<'a>,
    kernel: Kernel,
    pattern: Pattern,
    len: usize,
) -> Input<'a, T> {
    let layout = Layout { len, skew: 0, mask: Some(MaskShape::of(pattern)) };
    let input = Input::new(race, kernel, layout, |rng| {
        let mut element = T::zeroed();
        rng.fill(bytes_of_mut(&mut element));
        element
    });
    #[cfg(feature = "ours")]
    super::ours::enter_moves(race, kernel, input);
    #[cfg(feature = "peers")]
    if Pattern::CLUSTERED.contains(&pattern) {
        super::plain::runs::enter_moves(race, kernel, input);
    }
    input
}

#[cfg(feature = "peers")]
fn enter_decimal_filters<'a>(race: &mut Race<'a>, input: Input<'a, i128>) {
    let masks = input.required_masks();
    super::plain::moves::enter_filter(race, input.a, masks);
    super::arrow::enter_filter::<arrow_array::types::Decimal128Type>(race, input.a, masks);
    #[cfg(target_feature = "avx2")]
    super::polars::enter_filter(race, input.a, masks);
}
