//! Builds, starts and talks to the worker processes.

use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::{env, str};

use anyhow::{Context, Result, ensure};
use harness::protocol::{Request, Worker, receive, send};
use harness::row::Row;
use rustix::thread::{CpuSet, Pid, sched_getcpu, sched_setaffinity};
use serde::de::DeserializeOwned;

use crate::measure::faced_sets;

/// A program that holds rows.
pub struct Suite {
    pub name: &'static str,
    package: &'static str,
    /// Workers that it needs whichever sets run, for libraries that come compiled.
    also: &'static [Worker],
}

pub const SUITES: &[Suite] = &[
    Suite { name: "passes", package: "passes-suite", also: &[] },
    Suite { name: "arrays", package: "columns", also: &[] },
    Suite { name: "keys", package: "keys-suite", also: &[] },
    Suite { name: "strings", package: "strings-suite", also: &[] },
    Suite { name: "tensors", package: "tensors-suite", also: &[Worker::V3] },
    Suite { name: "sha1", package: "sha1-suite", also: &[Worker::Default, Worker::WithoutShaNi] },
    Suite { name: "encoder", package: "encoder-suite", also: &[] },
];

#[derive(Clone, Copy)]
pub enum Build {
    Standard,
    /// Ten times quicker to rebuild, for tuning.
    Incremental,
}

/// One suite's processes. The first has opmask.
pub struct Workers(pub Vec<Process>);

impl Workers {
    pub fn start_ours(suite: &Suite, build: Build) -> Result<Self> {
        Ok(Self(vec![Process::start(suite, Worker::Ours, build)?]))
    }

    pub fn rows(&mut self) -> Result<Vec<Row>> {
        self.0[0].ask(&Request::Rows)
    }

    /// Starts the workers that these rows need.
    pub fn start_peers(&mut self, suite: &Suite, rows: &[Row]) -> Result<()> {
        let faced = rows.iter().flat_map(faced_sets).map(|set| Worker::facing(set.level));
        for worker in faced.chain(suite.also.iter().copied()) {
            if self.0.iter().all(|process| process.worker != worker) {
                self.0.push(Process::start(suite, worker, Build::Standard)?);
            }
        }
        Ok(())
    }

    /// Moves them and this process to one core.
    pub fn pin(&self) -> Result<()> {
        let mut core = CpuSet::new();
        core.set(sched_getcpu());
        for process in &self.0 {
            sched_setaffinity(Some(Pid::from_child(&process.child)), &core)?;
        }
        Ok(sched_setaffinity(None, &core)?)
    }
}

/// It exits when this is dropped, which closes its input.
pub struct Process {
    pub worker: Worker,
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Process {
    fn start(suite: &Suite, worker: Worker, how: Build) -> Result<Self> {
        let mut command = Command::new(build(suite, worker, how)?);
        // A peer that frees and allocates again must not pay for page faults.
        command.env(
            "GLIBC_TUNABLES",
            "glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=0x40000000",
        );
        match worker {
            // Polars finds AVX-512 at run time, but this build stands for a CPU without it.
            Worker::V3 => command.env("POLARS_DISABLE_AVX512", "1"),
            // The second word is CPUID leaf 7's EBX, where bit 29 is SHA.
            Worker::WithoutShaNi => command.env("OPENSSL_ia32cap", ":~0x20000000"),
            _ => &mut command,
        };
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let requests = child.stdin.take().expect("it is piped");
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self { worker, child, requests, replies })
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        send(&mut self.requests, request)?;
        receive(&mut self.replies)?
            .with_context(|| format!("the {:?} worker died on {request:?}", self.worker))
    }
}

/// The path of a worker's program, which holds only until the next build.
///
/// A package's builds of its peers share a target directory, and so their build scripts and macros. Cargo keeps apart
/// whatever their flags affect.
fn build(suite: &Suite, worker: Worker, how: Build) -> Result<PathBuf> {
    let (feature, cpu) = match worker {
        Worker::Ours => ("ours", "x86-64"),
        Worker::Default => ("peers", "x86-64"),
        Worker::WithoutShaNi => ("peers", r#"x86-64 --cfg=sha1_backend="soft""#),
        Worker::V3 => ("peers", "x86-64-v3"),
        Worker::Native => ("peers", "native"),
    };
    // An incremental build would turn off MIR inlining, which adds up to 10 ns to a call.
    let (incremental, flags) = match how {
        Build::Standard => ("0", format!("-Ctarget-cpu={cpu}")),
        Build::Incremental => ("1", format!("-Ctarget-cpu={cpu} -Zinline-mir")),
    };
    let program = env::current_exe()?;
    let target_dir = program.ancestors().nth(2).context("no target directory")?.join("workers");
    let target_dir = target_dir.join(if worker == Worker::Ours { "ours" } else { suite.package });
    let cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .current_dir(package_dir())
        .args(["build", "--release", "--target=host-tuple", "--features", feature])
        .args(["--package", suite.package, "--bin", &format!("{}-suite", suite.name)])
        .arg("--message-format=json-render-diagnostics")
        .env("CARGO_TARGET_DIR", target_dir)
        .env("CARGO_INCREMENTAL", incremental)
        .env("RUSTFLAGS", flags)
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env("RUSTC_BOOTSTRAP", "1")
        .env("OPMASK_REQUIRE_ASM", "1")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(cargo.status.success(), "could not build the {worker:?} worker of {}", suite.name);

    let executable = |line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    str::from_utf8(&cargo.stdout)?.lines().rev().find_map(executable).context("cargo built nothing")
}

/// `cargo run` says where it is now, which matters if checkouts share a target directory.
pub fn package_dir() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into()).into()
}
