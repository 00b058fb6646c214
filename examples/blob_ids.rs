//! Prints the id that git would give each file under a folder, as `git hash-object --no-filters` does.
//!
//!     cargo run --release --example blob_ids -- FOLDER
//!
//! A blob is a header and then the file's bytes, and the two are hashed without being joined.
//! Collisions are not detected, so objects from strangers need the `sha1dc` crate instead.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use opmask::Kernels;

/// Files are read until they fill this, and are then hashed together.
const BATCH_BYTES: usize = 16 << 20;

struct Blob {
    path: PathBuf,
    header: String,
    body: Vec<u8>,
}

fn main() -> ExitCode {
    let [_, folder] = &Vec::from_iter(env::args_os())[..] else {
        eprintln!("usage: blob_ids FOLDER");
        return ExitCode::from(2);
    };
    match write_ids(Path::new(folder), BufWriter::new(io::stdout().lock())) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("blob_ids: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Writes a line for each file, in order of path: its id, and the path.
pub fn write_ids(folder: &Path, mut out: impl Write) -> io::Result<()> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    for path in files_under(folder)? {
        let body = contents(&path).map_err(|error| naming(&path, error))?;
        bytes += body.len();
        batch.push(Blob { path, header: format!("blob {}\0", body.len()), body });
        if bytes >= BATCH_BYTES {
            write_batch(&batch, &mut out)?;
            (batch, bytes) = (Vec::new(), 0);
        }
    }
    write_batch(&batch, &mut out)?;
    out.flush()
}

fn write_batch(blobs: &[Blob], out: &mut impl Write) -> io::Result<()> {
    let messages = Vec::from_iter(blobs.iter().map(|blob| [blob.header.as_bytes(), &blob.body]));
    let mut ids = vec![[0; 20]; blobs.len()];
    Kernels::detect().sha1_many_parts(&mut ids, &messages);

    for (id, blob) in ids.iter().zip(blobs) {
        id.iter().try_for_each(|byte| write!(out, "{byte:02x}"))?;
        writeln!(out, "  {}", blob.path.display())?;
    }
    Ok(())
}

/// The files and links that git would track, were none ignored.
fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut folders, mut files) = (vec![folder.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder).map_err(|error| naming(&folder, error))? {
            let entry = entry?;
            match entry.file_type()? {
                _ if entry.file_name() == ".git" => {}
                kind if kind.is_dir() => folders.push(entry.path()),
                kind if kind.is_file() || kind.is_symlink() => files.push(entry.path()),
                _ => {}
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Git stores a link as the path that it holds.
fn contents(path: &Path) -> io::Result<Vec<u8>> {
    if path.is_symlink() {
        Ok(fs::read_link(path)?.into_os_string().into_encoded_bytes())
    } else {
        fs::read(path)
    }
}

fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
