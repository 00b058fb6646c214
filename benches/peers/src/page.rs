//! A CPU's results page: its headlines, a line for each family and set, and then the misses.

use harness::row::Rival;

use crate::measure::Measured;
use crate::timing::median;
use crate::verdict::{Standing, Verdict};
use crate::words::{ratio, speed, table, tally};

pub fn page(cpu: &str, results: &[Measured]) -> String {
    let standings = Vec::from_iter(results.iter().flat_map(Measured::standings));
    format!(
        "# Speed on {cpu}\n\n\
         Written by [the benchmark](../performance.md), on one core. Above 1x is in opmask's favour.\n\n\
         {}.\nEvery contender's result agreed.\n\n\
         ## Headlines\n\n{}\n\
         ## Families\n\n\
         Each pair is the median ratio and the worst. The share of the bandwidth is the median of the\n\
         rows that must move all their bytes.\n\n{}\n\
         ## Misses\n\n\
         A line holds one kernel's misses in one family, and shows the one that is furthest off.\n\n{}",
        tally(results),
        headlines(results),
        families(&standings),
        misses(&standings),
    )
}

/// Each on the best set.
fn headlines(results: &[Measured]) -> String {
    let lines = results.iter().filter_map(|result| {
        let (label, best) = (result.row.headline.clone()?, result.standings().last()?);
        let library = best.rival(&Rival::Library).map_or("", |peer| &peer.entry.name);
        Some([
            label,
            format!("`{}`", best.set),
            speed(result.row.size, best.ours().nanos()),
            format!("{} {library}", ratio(best.speedup(&Rival::Library))),
            ratio(best.speedup(&Rival::Loop)),
        ])
    });
    table(["job", "set", "opmask", "over the fastest library", "over a tuned loop"], lines)
}

/// The items that share each key, in the order in which the keys first appear.
fn grouped<T: Copy, K: PartialEq>(items: &[T], key: impl Fn(T) -> K) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = vec![];
    for &item in items {
        match groups.iter_mut().find(|group| key(group[0]) == key(item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

fn families(standings: &[Standing]) -> String {
    let mut lines = vec![];
    for mut family in grouped(standings, |s| &s.row.family) {
        family.sort_by_key(|standing| std::cmp::Reverse(standing.set));
        for (index, rows) in family.chunk_by(|a, b| a.set == b.set).enumerate() {
            let cell = |rival, words: fn(f64, f64) -> String| {
                let ratios = Vec::from_iter(rows.iter().filter_map(|s| s.speedup(&rival)));
                let worst = ratios.iter().copied().reduce(f64::min);
                worst.map_or(String::new(), |worst| words(median(ratios.iter()), worst))
            };
            let pair = |median, worst| format!("{}, {}", ratio(Some(median)), ratio(Some(worst)));
            lines.push([
                if index == 0 { rows[0].row.family.clone() } else { String::new() },
                format!("`{}`", rows[0].set),
                cell(Rival::Library, pair),
                cell(Rival::Loop, pair),
                cell(Rival::Bandwidth, |median, _| format!("{:.0}%", 100.0 * median)),
                format!("{} of {}", rows.iter().filter(|s| s.missed()).count(), rows.len()),
            ]);
        }
    }
    table(
        ["family", "set", "over the fastest library", "over a tuned loop", "bandwidth", "missed"],
        lines,
    )
}

fn misses(standings: &[Standing]) -> String {
    let miss = |&s: &_| Standing::verdict(s).filter(|v| v.0 >= Verdict::NoRival).map(|v| (s, v.1));
    let mut misses = Vec::from_iter(standings.iter().filter_map(miss));
    misses.sort_by(|a, b| a.0.share_of(a.1).total_cmp(&b.0.share_of(b.1)));
    let groups = grouped(&misses, |(s, _)| (&s.row.family, s.row.name.split(' ').next()));
    let lines = groups.iter().map(|group| {
        let (standing @ Standing { row, set, .. }, target) = group[0];
        let worst = format!("{}, {}, `{set}`", row.name, row.size);
        [row.family.clone(), group.len().to_string(), worst, standing.explain(target)]
    });
    table(["family", "misses", "the worst", "its result"], lines)
}

#[test]
fn a_page_has_its_headlines_and_counts_every_miss() {
    use harness::protocol::{Entry, Role};
    use harness::row::{Row, Size};

    let results = [2000.0, 500.0, 800.0].map(|peer| {
        let row = Row::new("Sums", format!("sum {peer}"), Size::Elements(1)).headline("job");
        let timing = |role, nanos| {
            let entry = Entry { name: "peer".into(), role, sets: row.sets.clone() };
            crate::timing::Timing { entry, samples: [(0, nanos), (1, nanos)].into() }
        };
        let timings = vec![timing(Role::Ours, 1000.0), timing(Role::Library, peer)];
        Measured { row: row.target(1.0, Rival::Library), timings, disagreements: vec![] }
    });
    let page = page("CPU", &results);
    for line in [
        "| job | `avx512icl` | 1.00 µs | 2.00x peer |  |",
        "| Sums | `avx512icl` | 0.80x, 0.50x |  |  | 2 of 3 |",
        "| Sums | 6 | sum 500, 1, `avx2` | 0.50x peer, needs 1.00x |",
    ] {
        assert!(page.contains(line), "{line} is not in {page}");
    }
}
