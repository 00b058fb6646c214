//! `opmask audit`: what each function in some object code needs, and whether it may.

// A file is a `container` of objects, each cut into `regions`. `walk` finds a region's
// instructions, with a `reader` and among `tables`. `function` holds them to the `level` of its
// `names`, and `report` prints the result.
mod container;
mod features;
mod function;
mod level;
mod names;
mod reader;
mod regions;
mod report;
mod tables;
mod walk;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use object::BinaryFormat;
use serde::Serialize;

use self::container::{Contents, Refusal};
use self::function::Auditor;
use self::level::Policy;
use self::regions::Kind;
use self::report::{Report, printable};
use crate::outcome::{self, Outcome};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    policy: Policy,
    /// Prints one JSON document in place of the text
    #[arg(long)]
    json: bool,
    /// ELF, Mach-O or COFF objects, archives, rlibs, shared libraries or executables
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(Default, Serialize)]
struct Document {
    files: Vec<Report>,
    errors: Vec<String>,
}

/// A file that cannot be used does not stop the others, but it decides the exit code.
pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let (mut out, mut auditor) = (BufWriter::new(out), Auditor::new(&args.policy));
    let (mut document, mut has_finding, mut bad_input) = (Document::default(), false, None);
    for path in &args.files {
        match audit(path, &mut auditor) {
            Ok(report) => {
                has_finding |= report.summary.failed != 0;
                if args.json {
                    document.files.push(report);
                } else {
                    report.write(&mut out)?;
                    out.flush()?;
                }
            }
            Err(error) => {
                let message = printable(&format!("{}: {error}", path.display()));
                bad_input = Some(outcome::report(&io::Error::other(&*message)));
                document.errors.push(message);
            }
        }
    }
    if args.json {
        serde_json::to_writer(&mut out, &document).map_err(io::Error::from)?;
        writeln!(out)?;
    }
    out.flush()?;
    Ok(bad_input.unwrap_or(if has_finding { ExitCode::FAILURE } else { ExitCode::SUCCESS }))
}

fn audit(path: &Path, auditor: &mut Auditor) -> Result<Report, Box<dyn Error>> {
    let bytes = container::read(path)?;
    let contents = Contents::of(&bytes).map_err(|refusal| refusal.to_string())?;
    let (mut functions, mut data_bytes) = (Vec::new(), 0);
    for (member, bytes) in contents.objects {
        let in_member = |refusal: Refusal| match &member {
            Some(name) => format!("{name}: {refusal}"),
            None => refusal.to_string(),
        };
        let object = container::parse(bytes).map_err(in_member)?;
        for region in regions::of(&object, bytes.len()).map_err(in_member)? {
            if region.kind == Kind::Data {
                data_bytes += region.bytes.len();
            } else if let Some(mut function) =
                auditor.audit(&region, object.format() == BinaryFormat::MachO)
            {
                function.member.clone_from(&member);
                functions.push(function);
            }
        }
    }
    let mut report = Report::new(path.display().to_string(), functions);
    (report.summary.data_bytes, report.summary.skipped_members) = (data_bytes, contents.skipped);
    Ok(report)
}
