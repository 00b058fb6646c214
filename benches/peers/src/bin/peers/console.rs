//! The report as it appears in a terminal, a row at a time.

use peers::protocol::Role;
use peers::row::Rival;

use crate::measure::Measured;
use crate::verdict::Standing;
use crate::words::{label, ratio, speed, tally};

pub fn print_heading(cpu: &str) {
    println!("{cpu}. A ratio above 1 is in opmask's favour.\n");
    print_line(["row", "size", "set", "opmask", "fastest", "default", "bandw.", "verdict"]);
}

pub fn print_row(result: &Measured, verbose: bool) {
    for standing in result.standings() {
        print_standing(standing);
        for timing in standing.contenders() {
            let weaker =
                standing.faster_but_weaker().is_some_and(|best| std::ptr::eq(best, timing));
            if weaker || (verbose && timing.entry.role != Role::Ours) {
                let (role, speed) = (timing.entry.role, speed(result.row.size, timing.nanos()));
                let (label, spread) = (label(&timing.entry), 100.0 * timing.spread());
                println!("{speed:>72}  {role:?}: {label}, spread {spread:.1}%");
            }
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
    let shown = standing.ours().or(standing.rival(&Rival::Bandwidth));
    let verdict = standing.verdict();
    print_line([
        &row.name,
        &row.size.to_string(),
        &set.to_string(),
        &shown.map_or(String::new(), |timing| speed(row.size, timing.nanos())),
        &ratio(standing.speedup(&Rival::Fastest)),
        &ratio(standing.speedup(&Rival::DefaultBuild)),
        &ratio(standing.speedup(&Rival::Bandwidth)),
        &verdict.map_or(String::new(), |(v, target)| format!("{v}: {}", standing.explain(target))),
    ]);
}

fn print_disagreements(Measured { row, disagreements, .. }: &Measured) {
    disagreements.iter().for_each(|how| println!("DISAGREES: {} {}: {how}", row.name, row.size));
}

fn print_line([name, size, set, ours, fastest, default, bandwidth, verdict]: [&str; 8]) {
    let ratios = format!("{fastest:>8}{default:>8}{bandwidth:>8}");
    println!("{name:<40}{size:>8} {set:<12}{ours:>11}{ratios}  {verdict}");
}
