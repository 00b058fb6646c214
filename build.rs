//! Assembles `asm/` where the target and the toolchain allow. Elsewhere the build is portable.

use std::env;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(asm_kernels)");
    println!("cargo::rerun-if-changed=asm");
    println!("cargo::rerun-if-env-changed=OPMASK_REQUIRE_ASM");

    match assembly::build() {
        Ok(()) => println!("cargo::rustc-cfg=asm_kernels"),
        Err(reason) if env::var_os("OPMASK_REQUIRE_ASM").is_some_and(|value| value == "1") => {
            println!("cargo::error=OPMASK_REQUIRE_ASM is set, but {reason}");
        }
        // Cargo hides a dependency's warnings, so `opmask info` gives the reason too.
        Err(reason) => println!("cargo::rustc-env=OPMASK_PORTABLE_REASON={reason}"),
    }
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
    use std::{env, fs};

    /// An error says why the build must be portable. A fault in our own sources panics instead.
    pub fn build() -> Result<(), String> {
        check_target()?;
        let mut assembler = find_assembler().inspect_err(|reason| {
            println!("cargo::warning=building the portable kernels only: {reason}");
        })?;

        let version = var("CARGO_PKG_VERSION").replace(['.', '-', '+'], "_");
        let library = format!("opmask_{version}");
        let prefix = format!("{library}_");
        assembler.include("asm/x86_64").define("PREFIX", &*prefix).files(sources()).compile(&library);

        println!("cargo::rustc-env=OPMASK_SYMBOL_PREFIX={prefix}");
        println!("cargo::rustc-env=OPMASK_ASM_ARCHIVE={}/lib{library}.a", var("OUT_DIR"));
        Ok(())
    }

    fn check_target() -> Result<(), String> {
        if var("CARGO_CFG_TARGET_ARCH") != "x86_64" || var("CARGO_CFG_TARGET_POINTER_WIDTH") != "64"
        {
            Err("the target is not x86-64".into())
        } else if !var("CARGO_CFG_TARGET_FEATURE").split(',').any(|feature| feature == "sse2") {
            Err("the target forbids vector registers".into())
        } else if env::var_os("CARGO_CFG_MIRI").is_some() {
            Err("Miri cannot run assembly".into())
        } else {
            Ok(())
        }
    }

    /// The target's C compiler, once it has assembled a file that shares nothing with the kernels.
    fn find_assembler() -> Result<cc::Build, String> {
        let mut assembler = cc::Build::new();
        let probe = |assembler: &cc::Build| {
            let mut quiet = assembler.clone();
            quiet.cargo_warnings(false).cargo_metadata(false);
            quiet.file("asm/x86_64/probe.S").try_compile("opmask_probe")
        };
        let mut outcome = probe(&assembler);
        // Microsoft's tools do not read GNU syntax, but a Clang beside them does.
        if outcome.is_err() && var("CARGO_CFG_TARGET_ENV") == "msvc" {
            outcome = probe(assembler.compiler("clang"));
        }
        // The probe is quiet, and a portable build must still notice a repaired toolchain.
        let target = var("TARGET");
        for name in ["CC", "CFLAGS"] {
            println!("cargo::rerun-if-env-changed={name}");
            println!("cargo::rerun-if-env-changed={name}_{}", target.replace('-', "_"));
        }
        outcome.map(|()| assembler).map_err(|error| {
            let cause = error.to_string().replace(['\r', '\n'], " ");
            format!("no working assembler was found; install GCC or Clang, or set CC ({cause})")
        })
    }

    /// Every `asm/x86_64/<level>/*.S`, in a fixed order so that builds are reproducible.
    fn sources() -> Vec<PathBuf> {
        let entries = |directory: &Path| {
            let listing = fs::read_dir(directory).expect("asm/ is readable");
            listing.map(|entry| entry.expect("asm/ is readable").path())
        };
        let mut files: Vec<PathBuf> = entries(Path::new("asm/x86_64"))
            .filter(|path| path.is_dir())
            .flat_map(|level| entries(&level))
            .filter(|path| path.extension().is_some_and(|extension| extension == "S"))
            .collect();
        files.sort();
        files
    }

    fn var(name: &str) -> String {
        env::var(name).unwrap_or_default()
    }
}
