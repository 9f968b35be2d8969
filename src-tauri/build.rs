//! Builds the UI, which the program then embeds. Doing so here makes plain `cargo build` and `cargo install` whole.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src-tauri/build.rs");
    println!("cargo::rustc-check-cfg=cfg(has_ui)");
    match ui::build() {
        Ok(()) => println!("cargo::rustc-cfg=has_ui"),
        Err(error) if cfg!(feature = "window") => return Err(error.into()),
        Err(error) => println!("cargo::warning={error}. This Kith will serve its API, but no pages"),
    }
    #[cfg(feature = "window")]
    tauri_build::try_build(tauri_build::Attributes::new())?;
    Ok(())
}

mod ui {
    use std::{fs, process::Command};

    const SOURCES: [&str; 8] = [
        "ui/src",
        "ui/index.html",
        "ui/rate.html",
        "ui/vite.config.ts",
        "ui/vite.offline.config.ts",
        "package-lock.json",
        "tsconfig.base.json",
        "src-tauri/icons",
    ];

    pub fn build() -> Result<(), String> {
        SOURCES.iter().for_each(|path| println!("cargo::rerun-if-changed={path}"));
        let modified = |path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
        if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
            npm(&["ci", "--include=dev", "--no-audit", "--no-fund"])?;
        }
        npm(&["run", "build"])
    }

    fn npm(arguments: &[&str]) -> Result<(), String> {
        let status = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" }).args(arguments).status();
        match status {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(format!("`npm {}` failed ({status})", arguments.join(" "))),
            Err(error) => Err(format!("cannot run npm ({error}). Install Node 20.19 or later")),
        }
    }
}
