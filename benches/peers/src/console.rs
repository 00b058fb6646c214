//! The report as it appears in a terminal, a row at a time.

use harness::protocol::{Entry, Role};
use harness::row::Rival;

use crate::measure::Measured;
use crate::verdict::Standing;
use crate::words::{ratio, speed, tally};

pub fn print_heading(cpu: &str) {
    println!("{cpu}. A ratio above 1 is in opmask's favour.\n");
    print_line(["row", "size", "set", "opmask", "library", "loop", "bandw.", "verdict"]);
}

pub fn print_row(result: &Measured, verbose: bool) {
    for standing in result.standings() {
        print_standing(standing);
        for timing in standing.contenders().filter(|t| verbose && t.entry.role != Role::Ours) {
            let Entry { name, role, .. } = &timing.entry;
            let (speed, spread) = (speed(result.row.size, timing.nanos()), 100.0 * timing.spread());
            println!("{speed:>74}  {role:?}: {name}, spread {spread:.1}%");
        }
    }
    print_disagreements(result);
}

pub fn print_summary(results: &[Measured]) {
    println!("\n{}", tally(results));
    let standings = results.iter().flat_map(Measured::standings);
    standings.filter(|standing| standing.missed()).for_each(print_standing);
    results.iter().for_each(print_disagreements);
}

fn print_standing(standing: Standing) {
    let Standing { row, set, .. } = standing;
    let verdict = standing.verdict();
    print_line([
        &row.name,
        &row.size.to_string(),
        &set.to_string(),
        &speed(row.size, standing.ours().nanos()),
        &ratio(standing.speedup(&Rival::Library)),
        &ratio(standing.speedup(&Rival::Loop)),
        &ratio(standing.speedup(&Rival::Bandwidth)),
        &verdict.map_or(String::new(), |(v, target)| format!("{v}: {}", standing.explain(target))),
    ]);
}

fn print_disagreements(Measured { row, disagreements, .. }: &Measured) {
    disagreements.iter().for_each(|how| println!("DISAGREES: {} {}: {how}", row.name, row.size));
}

fn print_line([name, size, set, ours, library, tuned, bandwidth, verdict]: [&str; 8]) {
    let ratios = format!("{library:>8}{tuned:>8}{bandwidth:>8}");
    println!("{name:<40}{size:>8} {set:<14}{ours:>11}{ratios}  {verdict}");
}
