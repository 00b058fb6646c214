//! Nine TPC-H queries at scale 1, on opmask and in three engines. Each has one thread, and its tables in
//! memory. Our plans are written by hand, and theirs are made from SQL by their optimisers.
//!
//!     cargo run --release -p queries [-- 3 9]
//!
//! The first run makes the data and installs the engines, in `opmask-queries` in the user's cache folder.

mod batch;
mod groups;
mod operators;
mod plans;
mod tables;

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use opmask::Kernels;
use tpchgen::q_and_a::{answers_sf1::answer, queries::query};

use plans::{Database, QUERIES};

/// The engines bring such an allocator too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ENGINES: [&str; 3] = ["DuckDB", "Polars", "DataFusion"];
const PACKAGES: [&str; 4] =
    ["duckdb==2.0.1", "polars==2.2.0", "datafusion==55.0.0", "pyarrow==27.0.0"];

/// The contenders take turns, and each keeps its best time.
const ROUNDS: usize = 3;

fn main() -> Result<()> {
    let named = |word: String| QUERIES.into_iter().find(|query| query.0.to_string() == word);
    let chosen: Option<Vec<_>> = env::args().skip(1).map(named).collect();
    let chosen = chosen.context("expected some of 1, 3, 6, 9, 12, 13, 14, 18 and 19")?;

    let home = env::home_dir().map(|home| home.join(".cache"));
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or(home);
    let folder = cache.context("there is no cache folder")?.join("opmask-queries");
    fs::create_dir_all(&folder)?;
    let all_sql = String::from_iter(QUERIES.iter().map(|query| sql(query.0, query.1)));
    let database = Database::new(Kernels::detect(), |name| tables::load(&folder, name, &all_sql))?;
    let (mut python, mut leads) = (start_python(&folder)?, vec![]);

    println!("In ms, on one thread. Our plans are written by hand, and theirs are made from SQL.");
    println!(
        "     {:>12}{}",
        Kernels::detect(),
        ENGINES.map(|name| format!("{name:>12}")).concat()
    );
    for &(number, parameters, plan) in if chosen.is_empty() { &QUERIES[..] } else { &chosen } {
        let (mut best, sql) = ([f64::INFINITY; 1 + ENGINES.len()], sql(number, parameters));
        for round in 0..ROUNDS {
            let (started, rows) = (Instant::now(), plan(&database));
            best[0] = best[0].min(started.elapsed().as_secs_f64());
            check("opmask", number, &rows.join("\t"))?;
            let fastest = best[1..].iter().copied().fold(f64::INFINITY, f64::min);
            // An engine that is far behind the others has only one turn.
            for (best, engine) in best[1..].iter_mut().zip(ENGINES) {
                if round == 0 || *best < 5.0 * fastest {
                    let (seconds, rows) = ask(&mut python, engine, &sql)?;
                    *best = best.min(seconds);
                    check(engine, number, &rows)?;
                }
            }
        }
        let lead = best[1..].iter().copied().fold(f64::INFINITY, f64::min) / best[0];
        println!("Q{number:<4}{}{lead:8.2}x", best.map(|s| format!("{:12.1}", 1e3 * s)).concat());
        leads.push(lead);
    }
    let mean = leads.iter().product::<f64>().powf(1.0 / leads.len() as f64);
    println!("{mean:.2} times the speed of the fastest engine, as a geometric mean");
    Ok(python.wait().map(drop)?)
}

/// The standard's text on one line, with its parameters and its limit on rows.
fn sql(number: i32, parameters: &[&str]) -> String {
    let mut text = query(number).expect("TPC-H has the query").replace("day (3)", "day");
    for (i, value) in (1..).zip(parameters) {
        text = text.replace(&format!(":{i}"), value);
    }
    let limit = [(3, " limit 10"), (18, " limit 100")].iter().find(|limit| limit.0 == number);
    text.replace(['\n', '\t'], " ").replace(';', limit.map_or("", |limit| limit.1))
}

/// Holds rows to the published answer, whose numbers are rounded to cents.
fn check(who: &str, number: i32, rows: &str) -> Result<()> {
    let published = answer(number).context("no answer is published")?.trim().lines().skip(1);
    let (count, wanted) = (rows.split('\t').count(), published.clone().count());
    ensure!(count == wanted, "{who} has {count} rows in Q{number}, not {wanted}");
    for (row, wanted) in rows.split('\t').zip(published) {
        let [ours, theirs] = [row, wanted].map(|row| Vec::from_iter(row.split('|').map(str::trim)));
        let agree = |(a, b): (&&str, &&str)| match (a.parse::<f64>(), b.parse::<f64>()) {
            (Ok(a), Ok(b)) => (a - b).abs() < 0.0051,
            _ => a == b,
        };
        let is_right = ours.len() == theirs.len() && ours.iter().zip(&theirs).all(agree);
        ensure!(is_right, "{who} has {ours:?} in Q{number}, not {theirs:?}");
    }
    Ok(())
}

fn start_python(folder: &Path) -> Result<Child> {
    let (venv, python) = (folder.join("venv"), folder.join("venv/bin/python"));
    let works = |command: &mut Command| command.status().is_ok_and(|status| status.success());
    let has_venv = python.exists() || works(Command::new("python3").args(["-m", "venv"]).arg(venv));
    ensure!(has_venv, "could not run `python3 -m venv`");
    let pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
    ensure!(
        works(Command::new(&python).args(pip).args(PACKAGES)),
        "could not install {PACKAGES:?}"
    );
    let mut command = Command::new(python);
    command.args(["-c", include_str!("../engines.py")]).arg(folder);
    command.envs([("POLARS_MAX_THREADS", "1"), ("TOKIO_WORKER_THREADS", "1")]);
    Ok(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?)
}

/// An engine's time in seconds, and its rows.
fn ask(python: &mut Child, engine: &str, sql: &str) -> Result<(f64, String)> {
    writeln!(python.stdin.as_mut().expect("it is piped"), "{engine} {sql}")?;
    let mut reply = String::new();
    BufReader::new(python.stdout.as_mut().expect("it is piped")).read_line(&mut reply)?;
    let (seconds, rows) = reply.split_once('\t').with_context(|| format!("{engine} failed"))?;
    Ok((seconds.parse()?, rows.into()))
}
