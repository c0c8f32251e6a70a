//! The `plotwright` command and the loading library, end to end, on real files.

mod files;
mod journal;
mod manifests;
mod mods;
#[allow(dead_code)]
mod support;
