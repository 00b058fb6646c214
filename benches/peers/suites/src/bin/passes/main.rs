//! The rows for plans, which are built before the clock starts, and one for planning a pass.

mod chain;
mod groups;
#[cfg(all(feature = "peers", target_feature = "avx2"))]
mod intrinsics;
mod lists;
mod nullable_q6;
mod numbers;
mod tpch;

use harness::row::{Rival, Row, Size};

/// An engine's batch.
const BATCH: usize = 8192;

fn main() -> std::io::Result<()> {
    harness::worker::serve(|rows| {
        tpch::add_rows(rows);
        nullable_q6::add_rows(rows);
        chain::add_rows(rows);
        numbers::add_rows(rows);
        lists::add_rows(rows);
        groups::add_rows(rows);
    })
}

fn row(family: &str, name: &str, len: usize, times: f64, rival: Rival) -> Row {
    Row::new(family, name, Size::Elements(len)).target(times, rival)
}

#[cfg(feature = "ours")]
fn runner(k: opmask::Kernels, describe: impl FnOnce(&opmask::PlanBuilder)) -> opmask::Runner {
    let plan = k.plan();
    describe(&plan);
    plan.build().unwrap().runner()
}

/// Enters an expression of some columns that gives a column of `$out`, as a plan and as a loop.
macro_rules! enter_map {
    ($race:ident, $out:ty, |$($x:ident: $t:ty),+| $expr:expr, $row:expr) => {{
        let len = [$($x.len()),+][0];
        $race.output::<$out>(len);
        #[cfg(feature = "ours")]
        $race.prepared(|k| {
            let mut runner = crate::runner(k, |plan| {
                let mut numbers = 0..;
                $(let $x = plan.column::<$t>(numbers.next().unwrap());)+
                plan.write(0, $expr);
            });
            move |out: &mut [$out], _| {
                let sources = [$(opmask::Source::column($x)),+];
                runner.run(len, &sources, &mut [opmask::Target::slice(out)]).unwrap()
            }
        });
        #[cfg(feature = "peers")]
        $race.peer(harness::worker::Peer::tuned("loop"), move |out: &mut [$out], _| {
            $(let $x = &$x[..out.len()];)+
            for (row, out) in out.iter_mut().enumerate() {
                $(let $x = $x[row];)+
                *out = $row;
            }
        });
    }};
}
use enter_map;
