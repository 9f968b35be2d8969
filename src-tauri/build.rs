//! Builds the UI, which Tauri then embeds. Doing so here makes plain `cargo build` and `cargo install` whole.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src-tauri/build.rs");
    #[cfg(feature = "window")]
    {
        ui::build()?;
        tauri_build::try_build(tauri_build::Attributes::new())?;
    }
    Ok(())
}

#[cfg(feature = "window")]
mod ui {
    use std::{fs, process::Command};

    const SOURCES: [&str; 7] = [
        "ui/src",
        "ui/index.html",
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
            Err(error) => Err(format!(
                "cannot run npm ({error}). Install Node 20.19 or later, or build with --no-default-features"
            )),
        }
    }
}
