//! The structure that docs/architecture.md describes, read from the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Module = Vec<String>;

/// Each may use those before it. `evex` stands apart.
const FLOORS: [&[&str]; 7] = [
    &["error", "hint", "mask", "number", "operand", "order", "runs", "source", "strings"],
    &["reference"],
    &["arch"],
    &["kernels", "spare"],
    &["array", "model", "pass", "rows", "sha1", "text"],
    &["keys"],
    &["check"],
];

/// Each module of the library, and its code without comments or unit tests.
fn read_modules(folder: &Path, path: &[String], all: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = entry.file_stem().unwrap().to_str().unwrap();
        let mut module = path.to_vec();
        module.extend((!["mod", "lib"].contains(&stem)).then(|| stem.to_owned()));
        if entry.is_file() {
            let text = fs::read_to_string(&entry).unwrap();
            let lines = text.lines().take_while(|line| !line.starts_with("mod tests"));
            all.insert(
                module,
                lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n"),
            );
        } else if stem != "bin" {
            read_modules(&entry, &module, all);
        }
    }
}

fn modules() -> BTreeMap<Module, String> {
    let mut all = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut all);
    all
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The paths that start with `root`, with one level of braces opened.
fn paths<'a>(code: &'a str, root: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    code.split(root).skip(1).flat_map(|rest| {
        let (stem, rest) =
            rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap());
        let leaves = rest.strip_prefix('{').map_or("", |rest| rest.split('}').next().unwrap());
        leaves.split(',').map(move |leaf| words(stem).chain(words(leaf)).collect())
    })
}

/// Which modules each one names. A name that a `mod.rs` exports counts as the module that defines it.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let all = modules();
    let resolve = |mut at: Module, path: Vec<&str>| {
        for name in path {
            let mut exports =
                all[&at].split("pub use ").skip(1).map(|item| item.split(';').next().unwrap());
            let exporter = exports.find(|item| words(item).skip(1).any(|word| word == name));
            let child = [name].into_iter().chain(exporter.and_then(|item| words(item).next()));
            match child
                .map(|name| [&at[..], &[name.to_owned()]].concat())
                .find(|child| all.contains_key(child))
            {
                Some(child) => at = child,
                None if name == "super" => _ = at.pop(),
                None => break,
            }
        }
        at
    };
    let named_by = |(module, code): (&Module, &String)| {
        let parent = || module[..module.len() - 1].to_vec();
        let absolute = paths(code, "crate::").map(|path| resolve(Vec::new(), path));
        (
            module.clone(),
            absolute.chain(paths(code, " super::").map(|path| resolve(parent(), path))).collect(),
        )
    };
    all.iter().filter(|(module, _)| !module.is_empty()).map(named_by).collect()
}

#[test]
fn each_floor_uses_only_those_before_it() {
    let floor = |name: &str| FLOORS.iter().position(|floor| floor.contains(&name));
    let mut faults = Vec::new();
    for (module, used) in imports() {
        assert!(module[0] == "evex" || floor(&module[0]).is_some(), "{module:?} is on no floor");
        for used in used.iter().filter(|used| !used.is_empty() && used[0] != module[0]) {
            if floor(&used[0]).zip(floor(&module[0])).is_none_or(|(theirs, ours)| theirs > ours) {
                faults.push(format!("{} uses {}", module.join("::"), used.join("::")));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_two_modules_import_each_other() {
    let imports = imports();
    assert!(
        imports.values().map(BTreeSet::len).sum::<usize>() > imports.len(),
        "imports are found"
    );
    let mut faults = Vec::new();
    for (a, used) in &imports {
        // A folder's `mod.rs` and its files are one module.
        for b in used.iter().filter(|&b| a < b && !b.starts_with(a) && imports[b].contains(a)) {
            faults.push(format!("{} and {}", a.join("::"), b.join("::")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_arch_is_unsafe_or_names_a_level() {
    for (module, code) in modules() {
        let may =
            module.first().is_some_and(|top| top == "arch" || top == "check" || top == "evex");
        let found = words(&code).find(|word| ["unsafe", "Level"].contains(word));
        assert!(may || found.is_none(), "{module:?} has {found:?}");
    }
}
