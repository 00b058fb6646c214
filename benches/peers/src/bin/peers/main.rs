//! Builds the workers, has them take turns at each row, and reports.

mod chart;
mod console;
mod cpu;
mod measure;
mod table;
mod verdict;
mod words;
mod workers;

use std::fs;

use anyhow::{Result, ensure};
use clap::Parser;
use peers::row::Row;
use peers::set::Set;

use measure::Measured;
use workers::{Build, Workers};

/// Times opmask beside other libraries and plain loops, and judges each row by its targets.
///
/// Exits with 1 if two contenders disagree on a result.
#[derive(Parser)]
struct Options {
    /// Words that a row's name must all have. A comma means "or": `sum,filter masked f64`
    words: Vec<String>,
    /// Words that it must not have
    #[arg(long, value_delimiter = ',')]
    not: Vec<String>,
    /// Sizes, as the report prints them: `16,8192,128MiB`
    #[arg(long, value_delimiter = ',')]
    size: Vec<String>,
    /// Kernel sets: `avx2,avx512+sha`
    #[arg(long, value_delimiter = ',', value_parser = parse_set)]
    set: Vec<Set>,
    /// Print every contender's time
    #[arg(short, long)]
    verbose: bool,
    /// Print the rows, and time nothing
    #[arg(long)]
    list: bool,
    /// Replace this CPU's table and chart in docs/results
    #[arg(long, conflicts_with_all = ["words", "not", "size", "set", "list"])]
    write: bool,
}

fn parse_set(name: &str) -> Result<Set, &'static str> {
    Set::named(name).ok_or("expected portable, avx2 or avx512, with or without +sha")
}

impl Options {
    /// The row, with only the chosen sets, if it is chosen.
    fn choose(&self, mut row: Row) -> Option<Row> {
        let has = |word: &str| row.name.split(' ').any(|own| own == word);
        let chosen = self.words.iter().all(|choices| choices.split(',').any(has))
            && !self.not.iter().any(|word| has(word))
            && (self.size.is_empty() || self.size.contains(&row.size.to_string()));
        row.sets.retain(|set| self.set.is_empty() || self.set.contains(set));
        (chosen && !row.sets.is_empty()).then_some(row)
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let build = if options.write { Build::Standard } else { Build::Incremental };
    let mut workers = Workers::start_ours(build)?;
    let rows = Vec::from_iter(workers.rows()?.into_iter().filter_map(|row| options.choose(row)));
    ensure!(!rows.is_empty(), "no row that this CPU runs passes the filters; see --list");
    if options.list {
        rows.iter().for_each(|row| println!("{} {}", row.name, row.size));
        return Ok(());
    }
    workers.start_peers(&rows)?;

    let cpu = cpu::name()?;
    console::print_heading(&cpu);
    let mut results = vec![];
    for row in rows {
        let result = measure::measure(&mut workers, row)?;
        console::print_row(&result, options.verbose);
        results.push(result);
    }
    console::print_summary(&results);

    let agreed = results.iter().all(|result| result.disagreements.is_empty());
    ensure!(agreed, "some contenders disagree");
    if options.write { write_report(&cpu, &results) } else { Ok(()) }
}

fn write_report(cpu: &str, results: &[Measured]) -> Result<()> {
    let (folder, stem) = (workers::package_dir().join("../../docs/results"), cpu::file_stem(cpu));
    let (page, chart) = (format!("{stem}.md"), format!("{stem}.svg"));
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(&chart), chart::svg(cpu, results)?)?;
    fs::write(folder.join(&page), table::page(cpu, &chart, results)?)?;
    println!("wrote docs/results/{page} and {chart}");
    Ok(())
}
