//! A CPU's results page: a line for each family and set, and then the misses.

use harness::row::{Rival, Target};

use crate::cpu;
use crate::measure::{Measured, median};
use crate::verdict::{Standing, Verdict};
use crate::words::{ratio, speed, table, tally};

/// The list of misses stops here, so that a person can read the page.
const MOST_LINES: usize = 195;

pub fn page(cpu: &str, results: &[Measured]) -> String {
    let (timed, machine): (Vec<_>, Vec<_>) =
        results.iter().flat_map(Measured::standings).partition(|s| s.ours().is_some());
    let page = format!(
        "# Speed on {cpu}\n\n\
         Written by `cargo run --release --manifest-path benches/peers/Cargo.toml -- --write`, which also\n\
         prints every row. [The method](../performance.md) explains the rows and the targets.\n\n\
         ![opmask's speed on real jobs, as a multiple of its peers']({}.svg)\n\n\
         {}.\nEvery contender's result agreed.\n\n\
         ## Families\n\n\
         Each pair is the median ratio and the worst. Above 1x is in opmask's favour. The share of the\n\
         bandwidth is the median of the rows that must move all their bytes.\n\n{}\n\
         ## Bandwidth\n\n{}\n\
         ## Misses\n\n\
         A line holds one kernel's misses in one family, and shows the one that is furthest off.\n\n",
        cpu::file_stem(cpu),
        tally(results),
        families(&timed),
        bandwidths(&machine),
    );
    let room = MOST_LINES.saturating_sub(page.lines().count());
    page + &misses(&timed, room)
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

/// Each loop's best speed at each size.
fn bandwidths(standings: &[Standing]) -> String {
    let lines = grouped(standings, |s| &s.row.name).into_iter().map(|rows| {
        let speeds = rows.chunk_by(|a, b| a.row.size == b.row.size).map(|sets| {
            let times = sets.iter().filter_map(|s| Some(s.rival(&Rival::Bandwidth)?.nanos()));
            let size = sets[0].row.size;
            format!("{} over {size}", speed(size, times.fold(f64::INFINITY, f64::min)))
        });
        [rows[0].row.name.clone(), Vec::from_iter(speeds).join(", ")]
    });
    table(["loop", "speed"], lines)
}

fn misses(standings: &[Standing], room: usize) -> String {
    let mut misses: Vec<(Standing, &Target)> = standings
        .iter()
        .filter_map(|&s| s.verdict().filter(|v| v.0 >= Verdict::NoRival).map(|v| (s, v.1)))
        .collect();
    let share = |(standing, target): (Standing, &Target)| standing.share_of(target);
    misses.sort_by(|&a, &b| share(a).total_cmp(&share(b)));
    let groups = grouped(&misses, |(s, _)| (&s.row.family, s.row.name.split(' ').next()));
    let (shown, rest) = groups.split_at(room.saturating_sub(4).min(groups.len()));

    let lines = shown.iter().map(|group| {
        let (standing @ Standing { row, set, .. }, target) = group[0];
        let worst = format!("{}, {}, `{set}`", row.name, row.size);
        [row.family.clone(), group.len().to_string(), worst, standing.explain(target)]
    });
    let mut text = table(["family", "misses", "the worst", "its result"], lines);
    if let Some(next) = rest.first() {
        let (count, least) = (rest.iter().map(Vec::len).sum::<usize>(), 100.0 * share(next[0]));
        text += &format!(
            "\nThe other {count} misses reach at least {}% of their targets.\n",
            least.floor()
        );
    }
    text
}

#[test]
fn a_page_is_short_and_counts_every_miss() {
    use harness::protocol::{Entry, Role};
    use harness::row::{Row, Size};

    let results = Vec::from_iter((0..300).map(|i| {
        let row = Row::new(&format!("Family {}", i % 20), format!("kernel{i}"), Size::Elements(1));
        let timing = |role, nanos| {
            let entry = Entry { name: "peer".into(), role, sets: row.sets.clone(), weaker: None };
            crate::measure::Timing { entry, samples: [(0, nanos), (1, nanos)].into() }
        };
        let timings = vec![timing(Role::Ours, 1000.0), timing(Role::Library, f64::from(500 + i))];
        let row = row.target(Target::Times(1.0, Rival::Library));
        Measured { row, timings, disagreements: vec![] }
    }));
    let page = page("CPU", &results);
    assert!(page.lines().count() < 200);
    assert!(page.contains("| Family 0 | `avx512icl` | 0.64x, 0.50x |  |  | 15 of 15 |"), "{page}");
    let listed = page.lines().filter(|line| line.contains("| 3 | kernel")).count();
    assert!(page.contains(&format!("The other {} misses", 900 - 3 * listed)), "{page}");
}
