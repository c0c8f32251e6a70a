//! From a file's bytes to its text, read again only when it may have changed.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use plotwright_dsl::base::limits::FILE_BYTES;
use plotwright_dsl::{Code, Diagnostic, Place, SourceFile};

use super::LoadError;

/// File systems keep times as coarsely as this, so a younger file can change without its time changing.
const CLOCK_GRAIN: Duration = Duration::from_secs(3);

/// The files of the last load.
#[derive(Default)]
pub(super) struct Cache {
    files: HashMap<PathBuf, Cached>,
    /// Texts that stand in for files, by their real paths.
    pub drafts: HashMap<PathBuf, SourceFile>,
    /// Whether bytes that are not text are replaced, and not refused.
    forgives: bool,
}

struct Cached {
    stamp: Stamp,
    file: SourceFile,
    read_again: bool,
}

impl Cache {
    /// A cache with the same drafts, which reads what it can of a file with bytes that are not text.
    pub fn forgiving(&self) -> Self {
        Self { forgives: true, drafts: self.drafts.clone(), ..Self::default() }
    }

    /// Reads a story or script. `shown` is its path for diagnostics and `name` its path within its pack.
    pub fn read(&mut self, path: &Path, shown: String, name: String) -> Result<SourceFile, LoadError> {
        if let Some(mut draft) = self.drafts.get(path).cloned() {
            check_size(draft.text().len(), &shown, FILE_BYTES)?;
            (draft.path, draft.name) = (shown, name);
            return Ok(draft);
        }
        let stamp = fs::metadata(path).ok().and_then(|metadata| Stamp::of(&metadata));
        if let Some(cached) = self.files.get_mut(path)
            && Some(&cached.stamp) == stamp.as_ref()
            && (&cached.file.path, &cached.file.name) == (&shown, &name)
        {
            cached.read_again = true;
            return Ok(cached.file.clone());
        }
        let file = match read(path, shown.clone(), name.clone(), FILE_BYTES) {
            Err(_)
                if self.forgives
                    && let Some(text) = read_lossily(path, &shown) =>
            {
                SourceFile::new(shown, name, &text)
            }
            file => file?,
        };
        if let Some(stamp) = stamp {
            self.files.insert(path.into(), Cached { stamp, file: file.clone(), read_again: true });
        }
        Ok(file)
    }

    /// Forgets the files that have not been asked for since the last call.
    pub fn drop_unread(&mut self) {
        self.files.retain(|_, cached| std::mem::take(&mut cached.read_again));
    }
}

/// What changes whenever a file does.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: SystemTime,
    /// Copying and unpacking can keep a file's time of modification, but not this.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Stamp {
    /// There is none for a file that is too young to be judged by its time.
    fn of(metadata: &Metadata) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let modified = metadata.modified().ok()?;
        (modified.elapsed().ok()? > CLOCK_GRAIN).then(|| Self {
            length: metadata.len(),
            modified,
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}

/// Reads one text file as a pack's files are read.
pub fn read_source(path: &Path) -> Result<SourceFile, LoadError> {
    read(path, path.display().to_string(), String::new(), FILE_BYTES)
}

/// A story file as it is written, for a tool that changes it or points into it.
pub struct Written {
    /// Its text as the compiler takes it.
    pub file: SourceFile,
    /// Its text with its own line ends and accents.
    pub text: String,
    /// Whether a byte-order mark stands before that.
    pub has_mark: bool,
}

impl Written {
    /// Reads a file as a pack's files are read.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        Self::read(open(path, &path.display().to_string())?, path)
    }

    /// Reads a stream in the same way. Diagnostics show it as `path`.
    pub fn read(stream: impl Read, path: &Path) -> Result<Self, LoadError> {
        let mut bytes = Vec::new();
        let read = stream.take(FILE_BYTES + 1).read_to_end(&mut bytes);
        read.map_err(|error| LoadError::unreadable(path, &error))?;
        Ok(Self {
            file: decode(&bytes, path.display().to_string(), String::new(), FILE_BYTES)?,
            text: encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
            has_mark: encoding_rs::Encoding::for_bom(&bytes).is_some(),
        })
    }
}

/// What can be made of a file that is within the limit, whatever its bytes.
pub(super) fn read_lossily(path: &Path, shown: &str) -> Option<String> {
    let mut bytes = Vec::new();
    open(path, shown).ok()?.take(FILE_BYTES + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() as u64 <= FILE_BYTES).then(|| encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Reads a text file of at most `limit` bytes.
pub(super) fn read(path: &Path, shown: String, name: String, limit: u64) -> Result<SourceFile, LoadError> {
    let (file, mut bytes) = (open(path, &shown)?, Vec::new());
    bytes.reserve(file.metadata().map_or(0, |metadata| metadata.len().min(limit)) as usize + 1);
    let read = file.take(limit + 1).read_to_end(&mut bytes);
    read.map_err(|error| LoadError::unreadable(Path::new(&shown), &error))?;
    decode(&bytes, shown, name, limit)
}

fn open(path: &Path, shown: &str) -> Result<File, LoadError> {
    let unreadable = |error| LoadError::unreadable(Path::new(shown), &error);
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        // Opening a pipe or a device could wait for ever.
        return Err(about_file(shown.into(), "this is not an ordinary file", "remove or rename it").into());
    }
    File::open(path).map_err(unreadable)
}

/// Decodes UTF-8, or UTF-16 that has a byte-order mark.
pub(super) fn decode(bytes: &[u8], shown: String, name: String, limit: u64) -> Result<SourceFile, LoadError> {
    check_size(bytes.len(), &shown, limit)?;
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    let file = SourceFile::new(shown, name, &text);
    if !malformed {
        return Ok(file);
    }
    let at = file.text().find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
    Err(LoadError::from(Diagnostic {
        help: Some("save the file again with the encoding UTF-8".into()),
        place: Some(file.place(at..at + char::REPLACEMENT_CHARACTER.len_utf8())),
        ..Diagnostic::error(Code::Syntax, format!("the bytes here are not {} text", encoding.name()))
    }))
}

fn check_size(bytes: usize, shown: &str, limit: u64) -> Result<(), LoadError> {
    if bytes as u64 <= limit {
        return Ok(());
    }
    let size = if limit >= 1 << 20 { format!("{} MiB", limit >> 20) } else { format!("{} KiB", limit >> 10) };
    let message = format!("this file is larger than the limit of {size}");
    Err(about_file(shown.into(), message, "make it smaller; a story can be split over many files").into())
}

/// A mistake that is about a file as a whole.
pub(super) fn about_file(file: String, message: impl Into<String>, help: &str) -> Diagnostic {
    Diagnostic {
        help: Some(help.into()),
        place: Some(Place { file, line: 1, column: 1, source: String::new(), range: 0..0 }),
        ..Diagnostic::error(Code::Syntax, message)
    }
}
