//! The README's chart and table, which stand between two marks.

use anyhow::{Context, Result};
use harness::row::Rival;

use crate::measure::Measured;
use crate::words::{self, ratio, speed};

const START: &str = "<!-- The benchmark's --write replaces what follows. -->\n";
const END: &str = "<!-- End of the benchmark's part. -->\n";

pub fn with_table(readme: &str, table: &str) -> Result<String> {
    let missing = || format!("README.md needs these two lines round its table:\n{START}{END}");
    let (before, rest) = readme.split_once(START).with_context(missing)?;
    let (_, after) = rest.split_once(END).with_context(missing)?;
    Ok(format!("{before}{START}\n{table}\n{END}{after}"))
}

/// The headline rows on the best set, real jobs first. `stem` is the path of the chart and the page.
pub fn table(cpu: &str, stem: &str, results: &[Measured]) -> String {
    let mut rows = Vec::from_iter(
        results.iter().filter_map(|r| Some((r.row.headline.as_ref()?, r.standings().last()?))),
    );
    rows.sort_by_key(|(headline, _)| !headline.is_real_job);
    let lines = rows.into_iter().filter_map(|(headline, standing)| {
        let library = standing.rival(&Rival::Library).map_or("", |peer| &peer.entry.name);
        Some([
            headline.label.clone(),
            speed(standing.row.size, standing.ours()?.nanos()),
            format!("{} {library}", ratio(standing.speedup(&Rival::Library))),
            ratio(standing.speedup(&Rival::Loop)),
        ])
    });
    let titles = ["job", "opmask", "over the fastest library", "over a tuned loop"];
    format!(
        "![opmask's speed on real jobs, as a multiple of its peers']({stem}.svg)\n\n{}\n\
         Measured on one core of an {cpu}. opmask is a default build; the libraries\n\
         and the loops are built for that CPU. [Its results page]({stem}.md) has the rest.\n",
        words::table(titles, lines)
    )
}

#[test]
fn only_the_marked_part_changes() {
    let readme = |table| format!("before\n{START}\n{table}\n{END}after\n");
    assert_eq!(with_table(&readme("old"), "new").unwrap(), readme("new"));
    assert!(with_table(&readme("old").replace(END, ""), "new").is_err());
}
