//! What the driver asks of a worker, and the replies: one line of JSON each.

use std::io::{self, BufRead, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::row::Size;
use crate::set::{Level, Set};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Worker {
    /// opmask, from a default build.
    Ours,
    /// The peers from a default build, and the C libraries.
    Default,
    /// The peers built for x86-64-v3.
    V3,
    /// The peers built for this CPU.
    Native,
    /// The SHA-1 libraries, with SHA-NI hidden from OpenSSL and built out of the `sha1` crate.
    WithoutShaNi,
}

impl Worker {
    /// The build of the peers that a level faces.
    pub fn facing(level: Level) -> Self {
        match level {
            Level::Portable => Self::Default,
            Level::Avx2 => Self::V3,
            Level::Avx512 | Level::Avx512Icl => Self::Native,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Replies with a `Vec<Row>`, less the sets that this CPU lacks.
    Rows,
    /// Makes a row's data, and replies with a `Vec<Entry>`. The next two requests index that.
    Load { name: String, size: Size, worker: Worker },
    /// Replies with an `Outcome`.
    Answer(usize),
    /// Replies with a `Sample`.
    Time(usize),
}

/// A contender, as the driver sees it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub role: Role,
    /// The sets in whose results it appears.
    pub sets: Vec<Set>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Ours,
    /// Code that somebody else published.
    Library,
    /// The best loop that we could write for the one job.
    Loop,
    /// Another way to use opmask.
    Alternative,
    Bandwidth,
    Neighbour,
}

impl Role {
    /// Whether it does the row's job, and so must give our answer.
    pub fn is_peer(self) -> bool {
        matches!(self, Self::Library | Self::Loop | Self::Alternative)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub nanos_per_call: f64,
    pub calls: usize,
}

pub fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    to.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    to.flush()
}

/// `None` once the other side has hung up.
pub fn receive<T: DeserializeOwned>(from: &mut impl BufRead) -> io::Result<Option<T>> {
    from.lines().next().map(|line| Ok(serde_json::from_str(&line?)?)).transpose()
}
