//! Which kernels are timed on which sizes and masks, and their targets.

use bytemuck::{Pod, bytes_of_mut};
use harness::row::{Rival, Row, Size};
use harness::set::Set;
use harness::worker::{Race, Rows};

use crate::Kernel::*;
use crate::{Case, Input, Kernel, Pattern};

pub const BATCH: usize = 8192;
const LONG: usize = 65536;
const LARGE_BYTES: usize = 128 << 20;

/// The least share of its neighbour's speed that a row may have.
const NO_CLIFF: f64 = 1.0 / 1.3;

pub fn add_rows(rows: &mut Rows) {
    let plain = [Fill, BroadcastRow, BroadcastColumn, Add, Max, Argmax, Sum, Compare, Gather];
    let masked = [Fill, Add, Select, Max, Argmax, Sum, Filter, Gather];
    let plain = plain.into_iter().chain([ScatterAdd]).map(Case::plain);
    for case in plain.chain(masked.map(Case::half)) {
        add_family(rows, case);
    }

    let typical = [Add, Sum, Compare].map(Case::plain).into_iter();
    let typical = Vec::from_iter(typical.chain([Max, Argmax, Select, Filter].map(Case::half)));
    for case in typical.iter().copied().chain([Fill, Gather].map(Case::plain)) {
        let case = Case { len: LARGE_BYTES / size_of::<f64>(), ..case };
        let row = Row { size: Size::Bytes(LARGE_BYTES), ..case.level_row("128 MiB", "f64") };
        let is_bound = matches!(case.kernel, Fill | Max | Argmax | Sum);
        case.add(rows, row.target_for(|_| is_bound, 0.85, Rival::Bandwidth));
    }
    for case in typical {
        const FAMILY: &str = "Odd lengths and misaligned slices";
        // One short of a round length leaves the longest tail.
        Case { len: 1023, ..case }.add_beside(rows, FAMILY, Case { len: 1024, ..case });
        let case = Case { skew: 1, ..case };
        case.add(rows, case.level_row(FAMILY, "f64"));
    }
    add_masks(rows);
    add_thresholds(rows);
}

fn add_family(rows: &mut Rows, case: Case) {
    let (family, times) = match (case.kernel, case.pattern) {
        (Fill | BroadcastRow | BroadcastColumn, _) => ("Fills and broadcasts", 5.0),
        (Add, _) => ("Arithmetic", 1.0),
        (Max, Some(_)) => ("Extremes and their positions", 3.0),
        (Max | Argmax, _) => ("Extremes and their positions", 1.5),
        (Sum, masked) => ("Sums", if masked.is_some() { 2.0 } else { 1.0 }),
        (Compare, _) => ("Comparisons", 1.0),
        (Select, _) => ("Selections and filters", 1.0),
        (Filter, _) => ("Selections and filters", 2.0),
        (Gather | ScatterAdd, _) => ("Gathers and scatters", 1.0),
    };
    let row = case.level_row(family, "f64").target(times, Rival::Library).sets(|set| !set.sha);
    let row = row.target_for(|set| set == Set::PORTABLE, 1.0, Rival::Library);
    let row = match (case.kernel, case.pattern) {
        (Max, Some(_)) => row.headline("masked maximum of 8,192 `f64`"),
        (Sum, Some(_)) => row.headline("masked sum of 8,192 `f64`"),
        (Filter, _) => row.headline("filter of 8,192 `f64`"),
        (BroadcastRow, _) => row.headline("broadcast `[3] -> [r,3]` to 8,190 `f64`"),
        (BroadcastColumn, _) => row.headline("broadcast `[r,1] -> [r,3]` to 8,190 `f64`"),
        _ => row,
    };
    case.add(rows, row);
}

fn add_masks(rows: &mut Rows) {
    const ODD: &str = "Sparse, dense and offset masks";
    for case in [Add, Max, Sum, Filter].map(Case::half) {
        for percent in [1, 99] {
            let case = Case { pattern: Some(Pattern::Random(percent)), ..case };
            case.add(rows, case.level_row(ODD, "f64"));
        }
        Case { offset: 3, ..case }.add_beside(rows, ODD, case);
    }
    for pattern in [Pattern::Empty, Pattern::Full, Pattern::Runs, Pattern::End] {
        let case = |kernel| Case { len: LONG, pattern: Some(pattern), ..Case::plain(kernel) };
        let row = |case: Case, element| {
            case.row("Empty, full and clustered masks", element).target(0.8, Rival::Loop)
        };
        for case in [Add, Select, Max, Sum, Filter, Gather].map(case) {
            case.add(rows, row(case, "f64"));
        }
        // No vector holds a pixel's three bytes.
        for case in [Select, Filter].map(case) {
            rows.add(row(case, "[u8;3]"), move |race| _ = enter_moves::<[u8; 3]>(race, case));
        }
    }
}

/// Either side of each length at which opmask changes method. Keep these in step with its constants.
fn add_thresholds(rows: &mut Rows) {
    let misaligned = |case| Case { skew: 1, ..case };
    let sparse = |kernel| Case { pattern: Some(Pattern::Random(1)), ..Case::plain(kernel) };
    for (case, len) in [
        (Case::plain(BroadcastColumn), 384 * 3),
        (Case::plain(BroadcastRow), 96),
        (misaligned(Case::plain(Add)), 512),
        (misaligned(Case::half(Sum)), 512),
        (Case::plain(Argmax), 1024),
        (sparse(Add), 1280),
        (sparse(Max), 1280),
        (Case::half(Sum), 4096),
        (Case::half(Gather), 2048),
        (Case::plain(Fill), 8 << 10),
        (Case::plain(Fill), 2 << 20),
        (Case::plain(BroadcastRow), 4 << 20),
    ] {
        // Three elements are one row of a broadcast.
        let [below, above] = [len - 3, len + 3].map(|len| Case { len, ..case });
        below.add_beside(rows, "Either side of a threshold", above);
        above.add_beside(rows, "Either side of a threshold", below);
    }
}

impl Case {
    pub fn plain(kernel: Kernel) -> Self {
        Self { kernel, len: BATCH, skew: 0, pattern: None, offset: 0 }
    }

    pub fn half(kernel: Kernel) -> Self {
        Self { pattern: Some(Pattern::HALF), ..Self::plain(kernel) }
    }

    pub fn row(self, family: &str, element: &str) -> Row {
        let kernel = match self.kernel {
            BroadcastRow => "broadcast [3]->[r,3]".into(),
            BroadcastColumn => "broadcast [r,1]->[r,3]".into(),
            Max => "reduce_max".into(),
            ScatterAdd => "scatter_add".into(),
            kernel => format!("{kernel:?}").to_lowercase(),
        };
        let is_masked = self.pattern.is_some() && !matches!(self.kernel, Select | Filter);
        let words = [
            Some(kernel),
            is_masked.then(|| "masked".into()),
            self.pattern.and_then(Pattern::word),
            (self.offset > 0).then(|| "offset".into()),
            (self.skew > 0).then(|| "misaligned".into()),
            Some(element.into()),
        ];
        let name = Vec::from_iter(words.into_iter().flatten()).join(" ");
        Row::new(family, name, Size::Elements(self.len))
    }

    /// To be as fast as the fastest library or tuned loop.
    pub fn level_row(self, family: &str, element: &str) -> Row {
        let row = self.row(family, element).target(1.0, Rival::Fastest);
        if matches!(self.kernel, Add | Select | Max | Sum | Compare | Filter) {
            return row.needs("polars");
        }
        row
    }

    fn add(self, rows: &mut Rows, row: Row) {
        #[cfg_attr(not(feature = "peers"), expect(unused_variables))]
        let faces_polars = row.needs.is_some();
        rows.add(row, move |race| {
            let input = Input::new(race, self, random);
            #[cfg(feature = "ours")]
            crate::ours::enter(race, input);
            #[cfg(feature = "peers")]
            crate::loops::enter(race, input);
            // With a mask counted beforehand, a library returns its input, or nothing, unread.
            #[cfg(feature = "peers")]
            if !matches!(self.pattern, Some(Pattern::Empty | Pattern::Full)) {
                crate::libraries::enter(race, input);
                if faces_polars {
                    #[cfg(all(feature = "polars", target_feature = "avx2"))]
                    crate::polars::enter(race, input);
                }
            }
        });
    }

    /// Times opmask alone, beside itself on a case that is nearly the same.
    #[cfg_attr(not(feature = "ours"), expect(unused_variables))]
    fn add_beside(self, rows: &mut Rows, family: &str, other: Self) {
        rows.add(self.row(family, "f64").target(NO_CLIFF, Rival::Neighbour), move |race| {
            #[cfg(feature = "ours")]
            {
                // Where columns lie can halve a loop's speed, so the two read the same ones.
                let longer = Self { len: self.len.max(other.len), ..self };
                let Input { a, b, .. } = Input::new(race, longer, random);
                let enter = |race: &mut _, case| {
                    let own = Input::new(race, case, random);
                    let (a, b) = (&a[..own.a.len()], &b[..own.b.len()]);
                    crate::ours::enter(race, Input { a, b, ..own });
                };
                enter(race, self);
                race.neighbour(self.len as f64 / other.len as f64, |race| enter(race, other));
            }
        });
    }
}

fn random(rng: &mut fastrand::Rng) -> f64 {
    2.0 * rng.f64() - 1.0
}

/// Enters opmask and a loop, for a kernel that takes any element.
pub fn enter_moves<'a, T: Pod>(race: &mut Race<'a>, case: Case) -> Input<'a, T> {
    let input = Input::new(race, case, |rng| {
        let mut element = T::zeroed();
        rng.fill(bytes_of_mut(&mut element));
        element
    });
    #[cfg(feature = "ours")]
    crate::ours::enter_moves(race, input);
    #[cfg(feature = "peers")]
    crate::loops::enter_moves(race, input);
    input
}
