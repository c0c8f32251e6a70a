//! Saves as files, and the one way in which a file is replaced.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::pack::is_pack_file;

/// The largest save that is read or written.
const MAX_SAVE_BYTES: u64 = plotwright_engine::LARGEST_SAVE as u64;

/// Writes a save whole or not at all: if writing fails or is cut short, the file is as it was.
///
/// It refuses to write over a story, script or manifest, or over anything that [`write_whole`] would not.
pub fn write_save(path: impl AsRef<Path>, save: &[u8]) -> io::Result<()> {
    let path = through_link(path.as_ref());
    if is_pack_file(&path) {
        return Err(refusal("a file of that name would be part of a pack"));
    }
    check_size(save.len() as u64)?;
    write_whole(path, save)
}

/// Writes any file whole or not at all, and through a link. One that is there must be ordinary, and not read-only.
pub fn write_whole(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let path = through_link(path.as_ref());
    // The new file is renamed over the old, which its permissions would not stop.
    if path.exists() && check_ordinary(&path)?.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut file = AtomicWriteFile::open(&path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Reads a save's bytes, for [`Session::load`](crate::Session::load) to judge.
pub fn read_save(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    read_past(path.as_ref(), "")
}

/// The same, but a file that starts otherwise is read no further, however large it is.
pub(crate) fn read_past(path: &Path, start: &str) -> io::Result<Vec<u8>> {
    let length = check_ordinary(path)?.len();
    check_size(length)?;
    let (mut file, mut save) = (File::open(path)?.take(MAX_SAVE_BYTES), Vec::new());
    file.by_ref().take(start.len() as u64).read_to_end(&mut save)?;
    if save == start.as_bytes() {
        save.try_reserve_exact(length as usize)?;
        file.read_to_end(&mut save)?;
    }
    Ok(save)
}

fn through_link(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

fn check_ordinary(path: &Path) -> io::Result<Metadata> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() { Ok(metadata) } else { Err(refusal("it is not an ordinary file")) }
}

fn check_size(length: u64) -> io::Result<()> {
    if length > MAX_SAVE_BYTES {
        return Err(refusal(&format!(
            "it is larger than the limit of {} GB",
            MAX_SAVE_BYTES / 1_000_000_000
        )));
    }
    Ok(())
}

fn refusal(why: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, why)
}
