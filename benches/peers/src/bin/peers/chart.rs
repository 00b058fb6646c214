//! The headline rows as an SVG bar chart.

use std::fmt::{self, Write};

use peers::row::Rival;
use peers::set::Level;

use crate::measure::Measured;
use crate::verdict::Standing;
use crate::words::ratio;

const WIDTH: f64 = 820.0;
const BARS_LEFT: f64 = 270.0;
const LONGEST_BAR: f64 = 400.0;
const TOP: f64 = 92.0;
const BAR: f64 = 12.0;
const ROW: f64 = 2.0 * BAR + 8.0;

/// Each level has a bar in every row. The colours also differ in lightness.
const LEVELS: [(Level, &str, &str); 2] = [
    (Level::Avx512, "#1f5fa8", "AVX-512, peers built native"),
    (Level::Avx2, "#f0a030", "AVX2, peers built for x86-64-v3"),
];

struct Bar<'a> {
    times: f64,
    peer: &'a str,
}

/// Of a level's sets, the one with SHA-NI if the row has it.
fn bar(result: &Measured, level: Level) -> Option<Bar<'_>> {
    let standing: Standing = result.standings().filter(|s| s.set.level == level).last()?;
    let name = &standing.rival(&Rival::Fastest)?.entry.name;
    let peer = if name.starts_with("loop") { "plain loop" } else { name };
    Some(Bar { times: standing.speedup(&Rival::Fastest)?, peer })
}

pub fn svg(cpu: &str, results: &[Measured]) -> Result<String, fmt::Error> {
    let charted = results.iter().filter(|result| result.row.in_chart);
    let mut rows =
        Vec::from_iter(charted.map(|r| (&r.row, LEVELS.map(|(level, ..)| bar(r, level)))));
    let longest =
        |bars: &[Option<Bar>]| bars.iter().flatten().fold(0.0, |most, bar| bar.times.max(most));
    rows.sort_by(|(_, a), (_, b)| longest(b).total_cmp(&longest(a)));
    let scale = LONGEST_BAR / rows.first().map_or(1.0, |(_, bars)| longest(bars));

    let bottom = TOP + ROW * rows.len() as f64;
    let (height, level_x) = (bottom + 24.0, BARS_LEFT + scale);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif" font-size="12" fill="#222">
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="28" font-size="17" font-weight="bold">opmask's speed, as a multiple of its fastest peer's</text>
<text x="16" y="48" fill="#555">{}. opmask is from a default build.</text>
<path d="M{level_x:.1} {}V{bottom}" stroke="#777" stroke-dasharray="3"/>
<text x="{level_x:.1}" y="{}" text-anchor="middle" fill="#555">1x</text>
"##,
        escape(cpu),
        TOP - 6.0,
        bottom + 14.0,
    );
    for (column, (_, colour, meaning)) in LEVELS.iter().enumerate() {
        if rows.iter().any(|(_, bars)| bars[column].is_some()) {
            let x = 16 + 230 * column;
            writeln!(
                svg,
                r#"<rect x="{x}" y="61" width="{BAR}" height="{BAR}" fill="{colour}"/>"#
            )?;
            writeln!(svg, r#"<text x="{}" y="71">{meaning}</text>"#, x + 18)?;
        }
    }
    for (index, (row, bars)) in rows.iter().enumerate() {
        let top = TOP + ROW * index as f64;
        let (x, y, name, size) = (BARS_LEFT - 8.0, top + BAR + 4.0, escape(&row.name), row.size);
        writeln!(svg, r#"<text x="{x}" y="{y}" text-anchor="end">{name}, {size}</text>"#)?;
        for (column, (bar, (_, colour, _))) in bars.iter().zip(LEVELS).enumerate() {
            let Some(Bar { times, peer }) = bar else { continue };
            let (y, width) = (top + BAR * column as f64, scale * times);
            writeln!(
                svg,
                r#"<rect x="{BARS_LEFT}" y="{y}" width="{width:.1}" height="{BAR}" fill="{colour}"/>"#
            )?;
            let (x, y) = (BARS_LEFT + width.max(scale) + 5.0, y + BAR - 2.0);
            let words = format!("{} {}", ratio(Some(*times)), escape(peer));
            writeln!(svg, r#"<text x="{x:.1}" y="{y}" font-size="11">{words}</text>"#)?;
        }
    }
    Ok(svg + "</svg>\n")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
