//! Conversions to and from half floats.

use half::{bf16, f16};
use harness::row::{Rival, Row, Size};
use harness::worker::Rows;

use crate::{LEN, values};

macro_rules! conversion {
    ($rows:ident, $from:ident -> $to:ident, $make:expr, |$out:ident, $x:ident| $half:expr) => {
        let name = concat!("convert ", stringify!($from), " to ", stringify!($to));
        let row = Row::new("Half floats", name, Size::Elements(LEN));
        $rows.add(row.target(0.95, Rival::Library), move |race| {
            let floats = values(race, LEN).iter().copied().map($make);
            let $x: &[$from] = race.data.collect(floats);
            race.output::<$to>(LEN);
            #[cfg(feature = "ours")]
            race.prepared(|k| {
                let plan = k.plan();
                plan.write(0, plan.column::<$from>(0).cast::<$to>());
                let (mut runner, sources) =
                    (plan.build().unwrap().runner(), [opmask::Source::column($x)]);
                move |out: &mut [$to], _| {
                    runner.run(LEN, &sources, &mut [opmask::Target::slice(out)]).unwrap()
                }
            });
            #[cfg(feature = "peers")]
            race.peer(harness::worker::Peer::library("half"), move |$out: &mut [$to], _| {
                use half::slice::HalfFloatSliceExt;
                $half
            });
        });
    };
}

pub fn add_rows(rows: &mut Rows) {
    conversion!(rows, f32 -> f16, f32::from, |out, x| out.convert_from_f32_slice(x));
    conversion!(rows, f32 -> bf16, f32::from, |out, x| out.convert_from_f32_slice(x));
    conversion!(rows, f16 -> f32, f16::from_f32, |out, x| x.convert_to_f32_slice(out));
    conversion!(rows, bf16 -> f32, bf16::from_f32, |out, x| x.convert_to_f32_slice(out));
}
