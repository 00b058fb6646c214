//! The examples, against `sha1sum` and git.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{is_emulated, pattern};

#[path = "../../examples/blob_ids.rs"]
#[expect(dead_code, reason = "its `main`")]
mod blob_ids;
#[path = "../../examples/hash_pieces.rs"]
#[expect(dead_code, reason = "its `main`")]
mod hash_pieces;

#[test]
fn hash_pieces_agrees_with_sha1sum() {
    if is_emulated() {
        return;
    }
    let name = format!("hash_pieces_{}", std::process::id());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    for (file_len, piece_len) in [(0, 1), (5, 1), (5, 1 << 40), (4096, 256), (1_300_000, 70_001)] {
        fs::write(&path, pattern(file_len)).unwrap();
        let mut ours = Vec::new();
        hash_pieces::write_digests(&path, piece_len.try_into().unwrap(), &mut ours).unwrap();

        let mut split = Command::new("split");
        split.arg(format!("--bytes={piece_len}")).arg("--filter=sha1sum").arg(&path);
        let theirs = String::from_utf8(split.output().unwrap().stdout).unwrap();
        let line = |(sum, piece): (&str, u64)| format!("{}  {}\n", &sum[..40], piece * piece_len);
        let expected: String = theirs.lines().zip(0..).map(line).collect();
        assert_eq!(String::from_utf8(ours).unwrap(), expected, "pieces of {piece_len}");
    }
    fs::remove_file(path).unwrap();
}

#[test]
fn blob_ids_agrees_with_git() {
    if is_emulated() {
        return;
    }
    let name = format!("blob_ids_{}", std::process::id());
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(root.join("a/b c")).unwrap();
    // The longest fills a batch, so that there are two.
    let lens = (0..60).map(|i| i * i).chain([17 << 20]);
    let paths = Vec::from_iter(lens.enumerate().map(|(i, len)| {
        let path = root.join(["a", "a/b c", ""][i % 3]).join(format!("file {i}"));
        fs::write(&path, pattern(len)).unwrap();
        path
    }));
    std::os::unix::fs::symlink("nowhere", root.join("link")).unwrap();

    let git = |args: &[&str], paths: &[_]| {
        let output =
            Command::new("git").current_dir(&root).args(args).args(paths).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    git(&["init", "--object-format=sha1"], &[]);
    let ids = git(&["hash-object", "--no-filters"], &paths);
    // Only the index shows a link as git stores it.
    git(&["add", "link"], &[]);
    let link = git(&["rev-parse", ":link"], &[]);

    let paths = paths.into_iter().chain([root.join("link")]);
    let mut expected = Vec::from_iter(paths.zip(ids.lines().chain(link.lines())));
    expected.sort();
    let lines = expected.iter().map(|(path, id)| format!("{id}  {}\n", path.display()));
    let mut ours = Vec::new();
    blob_ids::write_ids(&root, &mut ours).unwrap();
    assert_eq!(String::from_utf8(ours).unwrap(), String::from_iter(lines));

    fs::remove_dir_all(&root).unwrap();
    let error = blob_ids::write_ids(&root, Vec::new()).unwrap_err().to_string();
    assert!(error.starts_with(root.to_str().unwrap()), "{error}");
}
