//! Builds, starts and talks to the worker processes.

use std::collections::BTreeSet;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::{env, str};

use anyhow::{Context, Result, ensure};
use harness::protocol::{Request, Worker, receive, send};
use harness::row::Row;
use rustix::thread::{CpuSet, Pid, sched_getcpu, sched_setaffinity};
use serde::de::DeserializeOwned;

/// The programs of the `suites` package.
pub const SUITES: [&str; 7] = ["passes", "arrays", "keys", "strings", "tensors", "sha1", "encoder"];

#[derive(Clone, Copy)]
pub enum Build {
    Standard,
    /// Ten times quicker to rebuild, for tuning.
    Incremental,
}

/// One suite's processes. The first has opmask.
pub struct Workers(pub Vec<Process>);

impl Workers {
    pub fn start_ours(suite: &str, build: Build) -> Result<Self> {
        Ok(Self(vec![Process::start(suite, "ours", Worker::Ours, build)?]))
    }

    pub fn rows(&mut self) -> Result<Vec<Row>> {
        self.0[0].ask(&Request::Rows)
    }

    /// Builds and starts the peers that this suite's chosen rows face. Each build has the features
    /// of every suite that needs one like it, or Cargo would make their libraries again for each.
    pub fn start_peers(&mut self, suite: &str, chosen: &[(&str, Vec<Row>)]) -> Result<()> {
        for worker in [Worker::Default, Worker::WithoutShaNi, Worker::V3, Worker::Native] {
            // SHA-1's C libraries come compiled, so one build of each kind faces every set.
            let is_prebuilt = matches!(worker, Worker::Default | Worker::WithoutShaNi);
            let mut features = BTreeSet::from(["peers"]);
            for &(name, ref rows) in chosen {
                let faces = |row: &&Row| {
                    name == "sha1" && is_prebuilt
                        || row.sets.iter().any(|set| Worker::facing(set.level) == worker)
                };
                for row in rows.iter().filter(faces) {
                    features.extend(row.needs.as_deref().into_iter().chain([name]));
                }
            }
            if features.contains(suite) {
                let features = Vec::from_iter(features).join(",");
                self.0.push(Process::start(suite, &features, worker, Build::Standard)?);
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
    fn start(suite: &str, features: &str, worker: Worker, how: Build) -> Result<Self> {
        let mut command = Command::new(build(suite, features, worker, how)?);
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
/// All builds share a target directory, and so their libraries, build scripts and macros. Cargo keeps
/// apart whatever their flags affect.
fn build(suite: &str, features: &str, worker: Worker, how: Build) -> Result<PathBuf> {
    let cpu = match worker {
        Worker::Ours | Worker::Default => "x86-64",
        Worker::WithoutShaNi => r#"x86-64 --cfg=sha1_backend="soft""#,
        Worker::V3 => "x86-64-v3",
        Worker::Native => "native",
    };
    // An incremental build would turn off MIR inlining, which adds up to 10 ns to a call.
    let (incremental, flags) = match how {
        Build::Standard => ("0", format!("-Ctarget-cpu={cpu}")),
        Build::Incremental => ("1", format!("-Ctarget-cpu={cpu} -Zinline-mir")),
    };
    let program = env::current_exe()?;
    let target_dir = program.ancestors().nth(2).context("no target directory")?.join("workers");
    let cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .current_dir(package_dir())
        .args(["build", "--release", "--target=host-tuple", "--features", features])
        .args(["--package=suites", "--bin", suite])
        .arg("--message-format=json-render-diagnostics")
        .env("CARGO_TARGET_DIR", target_dir)
        .env("CARGO_INCREMENTAL", incremental)
        .env("RUSTFLAGS", flags)
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env("RUSTC_BOOTSTRAP", "1")
        .env("OPMASK_REQUIRE_ASM", "1")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(cargo.status.success(), "could not build the {worker:?} worker of {suite}");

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
