//! The real jobs as an SVG bar chart: for each, the speed of opmask, the fastest library and a
//! tuned loop, with the library's as the unit.

use std::fmt::{self, Write};

use harness::row::Rival;

use crate::measure::Measured;
use crate::words::{ratio, speed};

const WIDTH: f64 = 760.0;
const TOP: f64 = 66.0;
const BARS_LEFT: f64 = 170.0;
const LONGEST_BAR: f64 = 440.0;
const LINE: f64 = 20.0;
const GAP: f64 = 12.0;

struct Bar {
    name: String,
    colour: &'static str,
    times: f64,
    speed: String,
}

/// A real job's label and bars, on the best set.
fn job(result: &Measured) -> Option<(&str, Vec<Bar>)> {
    let headline = result.row.headline.as_ref().filter(|headline| headline.is_real_job)?;
    let standing = result.standings().last()?;
    let library = standing.rival(&Rival::Library)?;
    let contenders = [
        (standing.ours(), "opmask", "#1f5fa8"),
        (Some(library), &library.entry.name, "#f0a030"),
        (standing.rival(&Rival::Loop), "a tuned loop", "#b8b8b8"),
    ];
    let bars = contenders.into_iter().filter_map(|(timing, name, colour)| {
        let speed = speed(result.row.size, timing?.nanos());
        Some(Bar { name: escape(name), colour, times: library.over(timing?), speed })
    });
    Some((&headline.label, bars.collect()))
}

pub fn svg(cpu: &str, results: &[Measured]) -> Result<String, fmt::Error> {
    let jobs = Vec::from_iter(results.iter().filter_map(job));
    let most = jobs.iter().flat_map(|(_, bars)| bars).map(|bar| bar.times).fold(1.0, f64::max);

    let (mut body, mut y) = (String::new(), TOP);
    for (label, bars) in jobs {
        y += LINE;
        writeln!(
            body,
            r#"<text x="16" y="{}" font-weight="bold">{}</text>"#,
            y - 6.0,
            escape(label)
        )?;
        for Bar { name, colour, times, speed } in bars {
            let (width, baseline) = (LONGEST_BAR * times / most, y + 12.0);
            writeln!(
                body,
                r#"<text x="{}" y="{baseline}" text-anchor="end">{name}</text>
<rect x="{BARS_LEFT}" y="{y}" width="{width:.1}" height="16" fill="{colour}"/>
<text x="{:.1}" y="{baseline}">{}, {speed}</text>"#,
                BARS_LEFT - 8.0,
                BARS_LEFT + width + 6.0,
                ratio(Some(times)),
            )?;
            y += LINE;
        }
        y += GAP;
    }
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y}" width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#222">
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="28" font-size="17" font-weight="bold">Speed as a multiple of the fastest library's</text>
<text x="16" y="48" fill="#555">One core of an {}. opmask is a default build; the others are built for the CPU.</text>
{body}</svg>
"##,
        escape(cpu),
    ))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[test]
fn a_real_job_has_three_bars_and_a_line_in_the_table() {
    use harness::protocol::{Entry, Role};
    use harness::row::{Row, Size};

    let row = Row::new("", "", Size::Elements(1)).real_job("a < b");
    let timings =
        [(Role::Ours, 100.0), (Role::Library, 400.0), (Role::Loop, 80.0)].map(|(role, nanos)| {
            let entry = Entry { name: "peer".into(), role, sets: row.sets.clone(), weaker: None };
            crate::measure::Timing { entry, samples: [(0, nanos), (1, nanos)].into() }
        });
    let results = [Measured { row, timings: timings.into(), disagreements: vec![] }];
    let svg = svg("CPU", &results).unwrap();
    for part in ["a &lt; b", "4.00x, 100 ns", "1.00x, 400 ns", "5.00x, 80.0 ns", r#"width="352.0""#]
    {
        assert!(svg.contains(part), "{part} is not in {svg}");
    }
    let table = crate::readme::table("CPU", "stem", &results);
    assert!(table.contains("| a < b | 100 ns | 4.00x peer | 0.80x |"), "{table}");
}
