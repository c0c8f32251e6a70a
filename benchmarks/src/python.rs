//! Runs the peers that come from PyPI, in a virtual environment of their own.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Runs one of the scripts in `peers/`, and gives what it printed.
pub fn run(script: &str, args: &[&OsStr]) -> Result<Vec<u8>> {
    output(Command::new(interpreter()?).arg(peers().join(script)).args(args))
}

/// The environment's Python. The requirements are installed on first use, and again when they change.
pub fn interpreter() -> Result<PathBuf> {
    let environment = peers().join(".venv");
    let python = environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let (wanted, installed) = (peers().join("requirements.txt"), environment.join("requirements.txt"));
    if fs::read(&installed).ok() != Some(fs::read(&wanted)?) {
        eprintln!("Installing the Python peers into {}", environment.display());
        output(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
        let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement"];
        output(Command::new(&python).args(install).arg(&wanted))?;
        fs::copy(wanted, installed)?;
    }
    Ok(python)
}

fn peers() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("peers")
}

/// Runs a command that must succeed, and gives what it printed.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed with {}", output.status);
    Ok(output.stdout)
}
