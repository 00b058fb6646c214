//! Filters and gathers of a whole nullable column: its values and its validity together.

use harness::row::Rival;
use harness::worker::{Race, Rows};

use crate::{Bits, Case, Input, Kernel, Pattern};

pub fn add_rows(rows: &mut Rows) {
    let filter =
        |percent| Case { pattern: Some(Pattern::Random(percent)), ..Case::plain(Kernel::Filter) };
    for case in [filter(1), filter(50), filter(98), Case::plain(Kernel::Gather)] {
        let times = if case.kernel == Kernel::Filter { 1.2 } else { 1.0 };
        let row = case.row("Nullable columns", "nullable i64").target(times, Rival::Library);
        rows.add(row, move |race| {
            let input = Input::new(race, case, |rng| rng.i64(1..));
            let bytes = race.data.random_bytes(Bits::bytes_for(0, input.a.len()));
            // The bitmap follows the values.
            race.output::<i64>(case.len + case.len.div_ceil(64));
            enter(race, input, Bits { bytes, offset: 0, len: input.a.len() });
        });
    }
}

/// This many values, with their validity from the second number on. A null counts as zero.
#[cfg(feature = "ours")]
struct Column(usize, usize);

#[cfg(feature = "ours")]
impl harness::outcome::Answer<i64> for Column {
    fn outcome(self, out: &[i64]) -> harness::outcome::Outcome {
        let valid = opmask::Mask::new(bytemuck::cast_slice(&out[self.1..]), 0, self.0);
        ().outcome(&Vec::from_iter((0..self.0).map(|i| if valid.get(i) { out[i] } else { 0 })))
    }
}

fn enter<'a>(
    race: &mut Race<'a>,
    Input { a, indices, masks, .. }: Input<'a, i64>,
    valid: Bits<'a>,
) {
    #[cfg(feature = "ours")]
    {
        let (valid, masks) = (valid.mask(), masks.map(|masks| masks.each(Bits::mask)));
        race.ours(move |k, out: &mut [i64], turn| {
            let (values, bits) = out.split_at_mut(a.len().max(indices.len()));
            let bits = bytemuck::cast_slice_mut::<_, u8>(bits);
            let Some(masks) = &masks else {
                k.gather(values, a, indices).unwrap();
                return Column(k.gather_bits(bits, valid, indices).unwrap().len(), values.len());
            };
            k.filter_bits(bits, valid, masks[turn]);
            Column(k.filter(values, a, masks[turn]), values.len())
        });
    }
    #[cfg(feature = "peers")]
    {
        use arrow_array::types::{Int64Type, UInt32Type};
        use arrow_select::{filter::filter, take::take};
        use suites::arrow::{Values, array, bitmap, nullable};

        let (column, indices) = (nullable::<Int64Type>(a, valid), array::<UInt32Type>(indices));
        let masks = masks.map(|masks| masks.each(|bits| bitmap(bits).into()));
        race.peer(harness::worker::Peer::library("arrow-rs"), move |_: &mut [u8], turn| {
            Values::<Int64Type>::of(match &masks {
                Some(masks) => filter(&column, &masks[turn]),
                None => take(&column, &indices, None),
            })
        });
    }
}
