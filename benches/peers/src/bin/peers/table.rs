//! The report as a Markdown page: the summary and the misses, and then every row.

use std::fmt::{self, Write};

use peers::row::{Rival, Row};

use crate::measure::{Measured, Timing};
use crate::verdict::{Standing, Verdict};
use crate::words::{label, ratio, speed, tally};

pub fn page(cpu: &str, chart: &str, results: &[Measured]) -> Result<String, fmt::Error> {
    let mut page = format!(
        "# Speed on {cpu}\n\n\
         Written by `cargo run --release --manifest-path benches/peers/Cargo.toml -- --write`.\n\
         [The method](../performance.md) explains the rows and the targets.\n\n\
         ![opmask's speed over its fastest peer's]({chart})\n\n\
         ## Summary\n\n{}. Every contender's result agreed.\n\n",
        tally(results)
    );
    let mut sections: Vec<(&str, Vec<&Measured>)> = vec![];
    for result in results {
        match sections.iter_mut().find(|(title, _)| *title == result.row.section) {
            Some((_, rows)) => rows.push(result),
            None => sections.push((&result.row.section, vec![result])),
        }
    }
    let (kernels, machine): (Vec<_>, Vec<_>) =
        sections.iter().partition(|(_, rows)| standings(rows).any(|s| s.ours().is_some()));

    summary(&mut page, &kernels)?;
    misses(&mut page, results)?;
    for (title, rows) in machine {
        writeln!(page, "\n## {title}\n")?;
        bandwidths(&mut page, rows)?;
    }
    writeln!(page, "\n## Every row\n\n{LEGEND}")?;
    for (title, rows) in kernels {
        writeln!(page, "\n<details><summary>{title}</summary>\n")?;
        every_row(&mut page, rows)?;
        writeln!(page, "\n</details>")?;
    }
    Ok(page)
}

const LEGEND: &str = "\
Each set has opmask's speed, and then its ratio to the fastest peer. A ratio is **bold** where a
target is missed. It is marked ≈ where one is met within the peer's spread, and † where one is met
within 10% of the bandwidth. Brackets hold the ratio to the fastest peer from a default build. Where
the fastest peer is a loop of ours, the ratio to the fastest library follows.";

fn standings<'a>(rows: &[&'a Measured]) -> impl Iterator<Item = Standing<'a>> {
    rows.iter().flat_map(|result| result.standings())
}

fn summary(page: &mut String, sections: &[&(&str, Vec<&Measured>)]) -> fmt::Result {
    heading(
        page,
        &["rows", "results", "missed", "lowest ratio to the fastest peer", "median", "highest"],
    )?;
    for (title, rows) in sections {
        let mut ratios = Vec::from_iter(standings(rows).filter_map(|s| s.speedup(&Rival::Fastest)));
        ratios.sort_by(f64::total_cmp);
        let [lowest, median, highest] =
            [ratios.first(), ratios.get(ratios.len() / 2), ratios.last()]
                .map(|r| ratio(r.copied()));
        let (all, missed) =
            (standings(rows).count(), standings(rows).filter(|s| s.missed()).count());
        writeln!(page, "| {title} | {all} | {missed} | {lowest} | {median} | {highest} |")?;
    }
    Ok(())
}

fn misses(page: &mut String, results: &[Measured]) -> fmt::Result {
    let miss = |standing: Standing| {
        let (verdict, target) = standing.verdict()?;
        (verdict >= Verdict::NoRival)
            .then(|| format!("`{}`: {}", standing.set, standing.explain(target)))
    };
    let lines = Vec::from_iter(results.iter().filter_map(|result| {
        let (Row { name, size, .. }, misses) = (&result.row, result.standings().filter_map(miss));
        let misses = Vec::from_iter(misses).join("; ");
        (!misses.is_empty()).then(|| format!("| {name} | {size} | {misses} |\n"))
    }));
    if !lines.is_empty() {
        writeln!(page, "\n## Misses\n")?;
        heading(page, &["row", "size", "result"])?;
        page.extend(lines);
    }
    Ok(())
}

fn bandwidths(page: &mut String, rows: &[&Measured]) -> fmt::Result {
    let sets = Vec::from_iter(rows[0].row.sets.iter().map(|set| format!("`{set}`")));
    heading(page, &["loop", "size", &sets.join(" / ")])?;
    for result @ Measured { row, .. } in rows {
        let bounds = result.standings().filter_map(|standing| standing.rival(&Rival::Bandwidth));
        let speeds = Vec::from_iter(bounds.map(|bound| speed(row.size, bound.nanos())));
        writeln!(page, "| {} | {} | {} |", row.name, row.size, speeds.join(" / "))?;
    }
    Ok(())
}

fn every_row(page: &mut String, rows: &[&Measured]) -> fmt::Result {
    let mut sets = Vec::from_iter(standings(rows).map(|standing| standing.set));
    sets.sort();
    sets.dedup();
    let titles = Vec::from_iter(sets.iter().map(|set| format!("`{set}`")));
    let titles = titles.iter().flat_map(|title| [title.as_str(), "ratio"]);
    heading(page, &Vec::from_iter(["row", "size"].into_iter().chain(titles)))?;

    for result in rows {
        write!(page, "| {} | {} |", result.row.name, result.row.size)?;
        for &set in &sets {
            let standing = result.standings().find(|standing| standing.set == set);
            page.push_str(&standing.and_then(cells).unwrap_or(" | |".into()));
        }
        writeln!(page)?;
    }
    Ok(())
}

fn cells(standing: Standing) -> Option<String> {
    let ours = standing.ours()?.nanos();
    let fastest = standing.rival(&Rival::Fastest);
    let times = ratio(standing.speedup(&Rival::Fastest));
    let mut cell = match standing.verdict() {
        Some((Verdict::Missed, _)) => format!("**{times}**"),
        Some((Verdict::WithinSpread, _)) => times + "≈",
        Some((Verdict::NearBandwidth, _)) => times + "†",
        _ => times,
    };
    if let Some(default) = standing.speedup(&Rival::DefaultBuild) {
        cell += &format!(" [{}]", ratio(Some(default)));
    }
    if let Some(peer) = fastest {
        cell += &format!(" {}", label(&peer.entry));
    }
    let library = standing.library().filter(|peer| Some(peer.nanos()) > fastest.map(Timing::nanos));
    for peer in library.into_iter().chain(standing.faster_but_weaker()) {
        cell += &format!("; {} {}", ratio(Some(peer.nanos() / ours)), label(&peer.entry));
    }
    if let Some(neighbour) = standing.speedup(&Rival::Neighbour) {
        cell += &format!("; {} its neighbour", ratio(Some(neighbour)));
    }
    Some(format!(" {} | {cell} |", speed(standing.row.size, ours)))
}

fn heading(page: &mut String, titles: &[&str]) -> fmt::Result {
    writeln!(page, "| {} |\n|{}", titles.join(" | "), " --- |".repeat(titles.len()))
}
