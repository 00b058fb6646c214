//! Assembles `asm/` where the target and the toolchain allow. Elsewhere the build is portable.

use std::env;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(assembled, asm_kernels)");
    println!("cargo::rerun-if-changed=asm");
    println!("cargo::rerun-if-env-changed=OPMASK_REQUIRE_ASM");

    match assembly::build() {
        Ok(()) => {
            println!("cargo::rustc-cfg=assembled");
            // Elsewhere only SHA-1 is in assembly, and the reference is the arrays' hot path.
            if var("CARGO_CFG_TARGET_ARCH") == "x86_64" {
                println!("cargo::rustc-cfg=asm_kernels");
            }
        }
        Err(reason) if var("OPMASK_REQUIRE_ASM") == "1" => {
            println!("cargo::error=OPMASK_REQUIRE_ASM is set, but {reason}");
        }
        // Cargo hides a dependency's warnings, so `opmask info` gives the reason too.
        Err(reason) => println!("cargo::rustc-env=OPMASK_PORTABLE_REASON={reason}"),
    }
}

fn var(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

#[cfg(not(feature = "asm"))]
mod assembly {
    pub fn build() -> Result<(), String> {
        Err("the `asm` feature is off".into())
    }
}

#[cfg(feature = "asm")]
mod assembly {
    use std::path::{Path, PathBuf};
    use std::sync::Mutex;
    use std::{env, fs, thread};

    use crate::{toolchain, var};

    /// An error says why the build must be portable. A fault in our own sources panics instead.
    pub fn build() -> Result<(), String> {
        let root = source_root()?;
        let mut assembler = toolchain::find_assembler(&root).inspect_err(|reason| {
            println!("cargo::warning=building the portable kernels only: {reason}");
        })?;

        let version = var("CARGO_PKG_VERSION").replace(['.', '-', '+'], "_");
        let library = format!("opmask_{version}");
        let prefix = format!("{library}_");
        assembler.include(&root).define("PREFIX", &*prefix);

        let sources = sources(&root);
        in_parallel(&sources, |source| assemble(&assembler, source));
        for source in &sources {
            assembler.object(object_of(source));
        }
        assembler.compile(&library);

        println!("cargo::rustc-env=OPMASK_SYMBOL_PREFIX={prefix}");
        println!("cargo::rustc-env=OPMASK_ASM_ARCHIVE={}/lib{library}.a", var("OUT_DIR"));
        Ok(())
    }

    /// The folder of the target's assembly, if it can run any.
    fn source_root() -> Result<PathBuf, String> {
        let arch = var("CARGO_CFG_TARGET_ARCH");
        let vectors = match &*arch {
            "x86_64" => "sse2",
            "aarch64" if var("CARGO_CFG_TARGET_FAMILY") == "unix" => "neon",
            _ => return Err("the target is neither x86-64 nor an AArch64 Unix".into()),
        };
        if var("CARGO_CFG_TARGET_POINTER_WIDTH") != "64"
            || var("CARGO_CFG_TARGET_ENDIAN") != "little"
        {
            Err("the target is not 64-bit and little-endian".into())
        } else if !var("CARGO_CFG_TARGET_FEATURE").split(',').any(|feature| feature == vectors) {
            Err("the target forbids vector registers".into())
        } else if env::var_os("CARGO_CFG_MIRI").is_some() {
            Err("Miri cannot run assembly".into())
        } else {
            Ok(Path::new("asm").join(arch))
        }
    }

    /// Every `<root>/<level>/*.S`, in a fixed order so that builds are reproducible.
    fn sources(root: &Path) -> Vec<PathBuf> {
        let entries = |directory: &Path| {
            let listing = fs::read_dir(directory).expect("asm/ is readable");
            listing.map(|entry| entry.expect("asm/ is readable").path())
        };
        let mut files: Vec<PathBuf> = entries(root)
            .filter(|path| path.is_dir())
            .flat_map(|level| entries(&level))
            .filter(|path| path.extension().is_some_and(|extension| extension == "S"))
            .collect();
        files.sort();
        files
    }

    fn in_parallel(sources: &[PathBuf], work: impl Fn(&Path) + Sync) {
        let queue = Mutex::new(sources.iter());
        let next = || queue.lock().expect("taking a file cannot panic").next();
        thread::scope(|scope| {
            for _ in 0..var("NUM_JOBS").parse().unwrap_or(1).min(sources.len()) {
                scope.spawn(|| std::iter::from_fn(next).for_each(|source| work(source)));
            }
        });
    }

    /// Makes the object of `source`, unless the last build made it by the same command from the
    /// same text. Preprocessing is quick, and expanding the macros is not.
    fn assemble(assembler: &cc::Build, source: &Path) {
        let mut assembler = assembler.clone();
        assembler.file(source);
        let compiler = assembler.get_compiler();
        let mut recipe = format!("{:?} {:?}\n", compiler.path(), compiler.args()).into_bytes();
        recipe.extend(assembler.expand());

        let object = object_of(source);
        let record = object.with_extension("recipe");
        if fs::read(&record).is_ok_and(|recorded| recorded == recipe) {
            return;
        }
        let fresh = assembler.compile_intermediates().remove(0);
        // In this order, a build that is cut short never leaves a record beside the wrong object.
        fs::write(&record, "")
            .and_then(|()| fs::rename(fresh, &object))
            .and_then(|()| fs::write(&record, recipe))
            .expect("OUT_DIR is writable");
    }

    /// `<level>-<name>.o`, since an archive keeps no folders.
    fn object_of(source: &Path) -> PathBuf {
        let words: Vec<_> = source.iter().skip(2).map(|word| word.to_string_lossy()).collect();
        Path::new(&var("OUT_DIR")).join(words.join("-")).with_extension("o")
    }
}

/// Finding an assembler, and noticing when one appears.
#[cfg(feature = "asm")]
mod toolchain {
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    use crate::var;

    /// The target's C compiler, once it has assembled a file that shares nothing with the kernels.
    pub fn find_assembler(root: &Path) -> Result<cc::Build, String> {
        watch_variables();
        let usual = cc::Build::new();
        let Err(error) = probe(&usual, root) else { return Ok(usual) };

        let mut other = usual.clone();
        if var("CARGO_CFG_TARGET_ENV") == "msvc" {
            // Microsoft's tools do not read GNU syntax, but a Clang beside them does.
            other.compiler("clang");
        } else {
            // For illumos and some others, GNU as otherwise reads `/` as a comment.
            other.flag("-Wa,--divide");
        }
        if probe(&other, root).is_ok() {
            return Ok(other);
        }
        watch_installations(usual);
        let cause = error.to_string().replace(['\r', '\n'], " ");
        Err(format!("no working assembler was found; install GCC or Clang, or set CC ({cause})"))
    }

    fn probe(assembler: &cc::Build, root: &Path) -> Result<(), cc::Error> {
        // `cl.exe` succeeds without making an object, and an earlier one must not pass for its work.
        let folder = Path::new(&var("OUT_DIR")).join("probe");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        let mut quiet = assembler.clone();
        quiet.cargo_warnings(false).cargo_metadata(false).out_dir(folder);
        quiet.file(root.join("probe.S")).try_compile("opmask_probe")
    }

    /// The probe is quiet, and a portable build must still notice a repaired toolchain. These are
    /// all the ways in which `cc` lets a tool or its flags be named.
    fn watch_variables() {
        let target = var("TARGET");
        let underscored = target.replace(['-', '.'], "_");
        for name in ["CC", "CFLAGS", "AR", "ARFLAGS"] {
            println!("cargo::rerun-if-env-changed={name}");
            println!("cargo::rerun-if-env-changed=HOST_{name}");
            println!("cargo::rerun-if-env-changed=TARGET_{name}");
            println!("cargo::rerun-if-env-changed={name}_{target}");
            println!("cargo::rerun-if-env-changed={name}_{underscored}");
        }
        println!("cargo::rerun-if-env-changed=CROSS_COMPILE");
    }

    /// Installing a tool changes the path, or a folder on it, or the compiler's own. Asking to run
    /// every time would be simpler, but would rebuild every dependent every time.
    fn watch_installations(mut assembler: cc::Build) {
        println!("cargo::rerun-if-env-changed=PATH");
        let mut folders =
            Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        let compiler = assembler.cargo_warnings(false).try_get_compiler();
        if let Some(compiler) = compiler.ok().filter(|compiler| compiler.path().is_absolute()) {
            // While this is missing, Cargo does run the script every time.
            println!("cargo::rerun-if-changed={}", compiler.path().display());
            folders.extend(compiler.path().parent().map(PathBuf::from));
        }
        // On Windows Cargo adds its own `deps`, which every build changes.
        for folder in folders.iter().filter(|it| it.is_absolute() && !it.ends_with("deps")) {
            let nearest = folder.ancestors().find(|it| it.is_dir());
            // Cargo reads the whole tree at each build, and a deep one is no mere folder of tools.
            let is_shallow = |it: &&Path| subfolders(it).all(|it| subfolders(&it).next().is_none());
            if let Some(folder) = nearest.filter(is_shallow) {
                println!("cargo::rerun-if-changed={}", folder.display());
            }
        }
    }

    fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter(|it| it.file_type().is_ok_and(|it| it.is_dir())).map(|it| it.path())
    }
}
