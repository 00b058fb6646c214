//! The wording that the console and the pages share.

use harness::row::Size;

use crate::measure::Measured;
use crate::verdict::Verdict;

pub fn speed(size: Size, nanos: f64) -> String {
    match size {
        Size::Bytes(bytes) => format!("{} GB/s", three_digits(bytes as f64 / nanos)),
        Size::Elements(_) if nanos < 1e3 => format!("{} ns", three_digits(nanos)),
        Size::Elements(_) if nanos < 1e6 => format!("{} µs", three_digits(nanos / 1e3)),
        Size::Elements(_) => format!("{} ms", three_digits(nanos / 1e6)),
    }
}

pub fn ratio(ratio: Option<f64>) -> String {
    ratio.map_or(String::new(), |ratio| three_digits(ratio) + "x")
}

pub fn three_digits(number: f64) -> String {
    let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
    format!("{number:.decimals$}")
}

/// How many results got each verdict.
pub fn tally(results: &[Measured]) -> String {
    let standings = results.iter().flat_map(Measured::standings);
    let mut verdicts: Vec<Verdict> = standings.filter_map(|s| Some(s.verdict()?.0)).collect();
    verdicts.sort();
    let counts = verdicts.chunk_by(Verdict::eq).map(|same| format!("{} {}", same.len(), same[0]));
    format!(
        "{} results have a target: {}",
        verdicts.len(),
        Vec::from_iter(counts).join(", ").to_lowercase()
    )
}

/// A Markdown table.
pub fn table<const N: usize>(
    titles: [&str; N],
    lines: impl IntoIterator<Item = [String; N]>,
) -> String {
    let heading = [titles.map(String::from), ["---"; N].map(String::from)];
    heading.into_iter().chain(lines).map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}
