//! The headline rows as an SVG bar chart, on a scale of doublings.

use std::fmt::{self, Write};

use peers::row::Rival;
use peers::set::Level;

use crate::measure::{Measured, Timing};
use crate::verdict::Standing;
use crate::words::ratio;

const WIDTH: f64 = 900.0;
const NAMES_RIGHT: f64 = 236.0;
const PANEL: f64 = 330.0;
const TOP: f64 = 112.0;
const BAR: f64 = 11.0;
const ROW: f64 = 2.0 * BAR + 8.0;

/// Bars start at 1x, and stop growing at the ends of the scale.
const SCALE: [f64; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const DOUBLING: f64 = 44.0;

/// Each level has a bar in every row. The colours also differ in lightness.
const LEVELS: [(Level, &str, &str); 2] = [
    (Level::Avx512, "#1f5fa8", "AVX-512, peers built native"),
    (Level::Avx2, "#f0a030", "AVX2, peers built for x86-64-v3"),
];

type Choice = for<'a> fn(Standing<'a>) -> Option<&'a Timing>;

const PANELS: [(&str, Choice); 2] = [
    ("Over the fastest library", |standing| standing.library()),
    ("Over the fastest of those and our tuned loops", |standing| standing.rival(&Rival::Fastest)),
];

/// Our speed over a rival's, and its name. Of a level's sets, the one with SHA-NI counts.
fn bar(result: &Measured, level: Level, choose: Choice) -> Option<(f64, &str)> {
    let standing = result.standings().filter(|s| s.set.level == level).last()?;
    let rival = choose(standing)?;
    let name = if rival.entry.name.starts_with("loop") { "loop" } else { &rival.entry.name };
    Some((rival.nanos() / standing.ours()?.nanos(), name))
}

pub fn svg(cpu: &str, results: &[Measured]) -> Result<String, fmt::Error> {
    let mut rows = Vec::from_iter(results.iter().filter(|result| result.row.in_chart));
    let lead = |result| LEVELS.iter().find_map(|&(level, ..)| bar(result, level, PANELS[0].1));
    let lead = |result| lead(result).map_or(0.0, |(times, _)| times);
    rows.sort_by(|a, b| lead(b).total_cmp(&lead(a)));

    let height = TOP + ROW * rows.len() as f64 + 24.0;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif" font-size="12" fill="#222">
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="28" font-size="17" font-weight="bold">opmask's speed from a default build, as a multiple of its peers'</text>
<text x="16" y="48" fill="#555">{}</text>
"##,
        escape(cpu),
    );
    for (column, &(level, colour, meaning)) in LEVELS.iter().enumerate() {
        if rows.iter().any(|result| result.row.sets.iter().any(|set| set.level == level)) {
            let x = 16.0 + 230.0 * column as f64;
            rectangle(&mut svg, x, 61.0, BAR, colour)?;
            writeln!(svg, r#"<text x="{}" y="71">{meaning}</text>"#, x + 18.0)?;
        }
    }
    for (index, Measured { row, .. }) in rows.iter().enumerate() {
        let (y, name, size) = (TOP + ROW * index as f64 + BAR + 4.0, escape(&row.name), row.size);
        writeln!(
            svg,
            r#"<text x="{NAMES_RIGHT}" y="{y}" text-anchor="end">{name}, {size}</text>"#
        )?;
    }
    for (index, (title, choose)) in PANELS.into_iter().enumerate() {
        panel(&mut svg, NAMES_RIGHT + 14.0 + PANEL * index as f64, title, choose, &rows)?;
    }
    Ok(svg + "</svg>\n")
}

fn panel(
    svg: &mut String,
    left: f64,
    title: &str,
    choose: Choice,
    rows: &[&Measured],
) -> fmt::Result {
    let [lowest, .., highest] = SCALE;
    let x_of = |times: f64| left + DOUBLING * (times.clamp(lowest, highest) / lowest).log2();
    let bottom = TOP + ROW * rows.len() as f64;
    writeln!(svg, r#"<text x="{left}" y="{}" font-weight="bold">{title}</text>"#, TOP - 14.0)?;
    for times in SCALE {
        let (x, colour) = (x_of(times), if times == 1.0 { "#777" } else { "#e4e4e4" });
        writeln!(svg, r#"<path d="M{x} {}V{bottom}" stroke="{colour}"/>"#, TOP - 6.0)?;
        writeln!(
            svg,
            r#"<text x="{x}" y="{}" text-anchor="middle">{times}x</text>"#,
            bottom + 14.0
        )?;
    }
    for (index, result) in rows.iter().enumerate() {
        for (column, (level, colour, _)) in LEVELS.into_iter().enumerate() {
            let Some((times, peer)) = bar(result, level, choose) else { continue };
            let y = TOP + ROW * index as f64 + BAR * column as f64;
            let (from, to) = (x_of(times.min(1.0)), x_of(times.max(1.0)));
            rectangle(svg, from, y, to - from, colour)?;
            let (x, y, words) = (to + 5.0, y + BAR - 2.0, ratio(Some(times)) + " " + &escape(peer));
            writeln!(svg, r#"<text x="{x:.1}" y="{y}" font-size="10">{words}</text>"#)?;
        }
    }
    Ok(())
}

fn rectangle(svg: &mut String, x: f64, y: f64, width: f64, colour: &str) -> fmt::Result {
    writeln!(svg, r#"<rect x="{x:.1}" y="{y}" width="{width:.1}" height="{BAR}" fill="{colour}"/>"#)
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
