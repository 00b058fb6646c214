//! Prints the SHA-1 of each piece of a file, as a torrent checker would compute it.
//!
//!     cargo run --release --example hash_pieces -- FILE [PIECE_BYTES]
//!
//! It reads a slice of each of 16 pieces in turn, so it needs 1 MiB however large they are.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::num::NonZeroU64;
use std::path::Path;
use std::process::ExitCode;

use opmask::{Kernels, Sha1};

const DEFAULT_PIECE_LEN: NonZeroU64 = NonZeroU64::new(256 << 10).unwrap();
/// As many as the widest kernel has lanes.
const PIECES_AT_ONCE: usize = 16;
const SLICE_LEN: u64 = 64 << 10;

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let piece_len = match &args[..] {
        [_] => Some(DEFAULT_PIECE_LEN),
        [_, len] => len.to_str().and_then(|len| len.parse().ok()),
        _ => None,
    };
    let Some(piece_len) = piece_len else {
        eprintln!("usage: hash_pieces FILE [PIECE_BYTES], where PIECE_BYTES is at least 1");
        return ExitCode::from(2);
    };
    let path = Path::new(&args[0]);
    match write_digests(path, piece_len, BufWriter::new(io::stdout().lock())) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("hash_pieces: {}: {error}", path.display());
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Writes a line for each piece: its digest, and its offset in the file.
pub fn write_digests(path: &Path, piece_len: NonZeroU64, mut out: impl Write) -> io::Result<()> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let (mut file, file_len, piece_len) = (File::open(path)?, metadata.len(), piece_len.get());
    let mut starts = (0..file_len.div_ceil(piece_len)).map(|piece| piece * piece_len).peekable();
    let mut slices = vec![Vec::new(); PIECES_AT_ONCE];

    while starts.peek().is_some() {
        let group: Vec<u64> = starts.by_ref().take(PIECES_AT_ONCE).collect();
        let mut streams = vec![Sha1::new(); group.len()];

        for done in (0..piece_len.min(file_len - group[0])).step_by(SLICE_LEN as usize) {
            for (start, slice) in group.iter().zip(&mut slices) {
                let left = piece_len.min(file_len - start).saturating_sub(done);
                slice.resize(left.min(SLICE_LEN) as usize, 0);
                file.seek(SeekFrom::Start(start + done))?;
                file.read_exact(slice)?;
            }
            Kernels::detect().sha1_update_many(&mut streams, &slices[..group.len()]);
        }

        for (start, stream) in group.iter().zip(streams) {
            stream.finalize().iter().try_for_each(|byte| write!(out, "{byte:02x}"))?;
            writeln!(out, "  {start}")?;
        }
    }
    out.flush()
}
