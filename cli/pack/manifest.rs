//! `pack.yaml`.

use std::path::Path;

use plotwright_dsl::base::{Names, closest};
use plotwright_dsl::{Code, Diagnostic, Place, SourceFile};
use semver::{Version, VersionReq};

use super::files::{self, is_named, portable};
use super::home::{Home, Kind, manifest_in};
use super::text::{self, about_file};
use super::yaml::{self, Field, KEYS};
use super::{LoadError, Mistakes};

/// The manifest's file name.
pub(super) const MANIFEST: &str = "pack.yaml";

/// Small, because YAML's aliases and nesting make a document cost far more than its size.
const MAX_MANIFEST_BYTES: u64 = 16 << 10;

const EXAMPLE: &str = "a pack.yaml starts with two lines such as `name: banquet` and `version: 1.0.0`";

/// What a pack says about itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Manifest {
    pub name: String,
    /// Where the name stands. A lone story has no such place, and no version.
    pub place: Option<Place>,
    pub version: Option<Version>,
    pub title: Option<String>,
    pub language: Option<String>,
    pub requires: Vec<Requirement>,
}

/// One entry of `requires`.
#[derive(Clone, Debug)]
pub(super) struct Requirement {
    pub name: String,
    pub versions: VersionReq,
    pub place: Place,
}

impl Manifest {
    /// Reads a pack's manifest, or makes one up for a lone story.
    pub fn of(home: &Home) -> Result<Self, LoadError> {
        let file = match &home.kind {
            Kind::Lone(_) => {
                let name = portable(Path::new(home.shown.file_stem().unwrap_or_default()));
                return Ok(Self { name, ..Self::default() });
            }
            Kind::Folder(root) => {
                let name = manifest_in(root).unwrap_or_else(|| MANIFEST.into());
                let real = files::follow(home, root, &name, &root.join(&name))?;
                text::read(&real, home.show(&name), MANIFEST.into(), MAX_MANIFEST_BYTES)?
            }
            Kind::Memory(files) => {
                let shown = home.show(Path::new(MANIFEST));
                let found =
                    files.iter().find(|(name, _)| is_named(name, MANIFEST) && name.iter().count() == 1);
                let (_, bytes) =
                    found.ok_or_else(|| LoadError::Unavailable(format!("there is no {shown}")))?;
                text::decode(bytes, shown, MANIFEST.into(), MAX_MANIFEST_BYTES)?
            }
        };
        Self::parse(&SourceFile::new(&file.path, MANIFEST, &yaml::plain_spaces(file.text())))
    }

    fn parse(file: &SourceFile) -> Result<Self, LoadError> {
        let entries = yaml::entries(file)?;
        let mut parser = Parser { file, at: 0, mistakes: Mistakes::default() };
        let (mut manifest, mut given) = (Self::default(), Vec::new());
        for (key, field) in &entries {
            let place = parser.place_of(key);
            let key = Names::fold(key);
            if given.contains(&key) {
                parser.refuse(Code::Duplicate, place, format!("`{key}` is given twice"), "keep one of them");
                continue;
            }
            match (&*key, field) {
                ("name", Field::Text(name)) => {
                    let place = parser.place_of(name);
                    manifest.name = parser.name(name, &place);
                    manifest.place = Some(place);
                }
                ("version", Field::Text(version)) => manifest.version = parser.version(version),
                ("title", Field::Text(title)) => {
                    manifest.title = Some(title.clone()).filter(|t| !t.is_empty())
                }
                ("language", Field::Text(code)) => manifest.language = parser.language(code),
                ("requires", Field::Requires(entries)) => manifest.requires = parser.requires(entries),
                _ => {
                    let help = match closest(&key, KEYS) {
                        Some(likely) => format!("did you mean `{likely}`?"),
                        None => format!("its keys are {}", KEYS.map(|key| format!("`{key}`")).join(", ")),
                    };
                    parser.refuse(Code::UnknownName, place, format!("pack.yaml has no key `{key}`"), &help);
                }
            }
            given.push(key);
        }
        for key in ["name", "version"] {
            // A misspelt key has had its error already.
            if !given.iter().any(|given| given == key || closest(given, KEYS) == Some(key)) {
                parser.mistakes.add(about_file(
                    file.path.clone(),
                    format!("this pack has no `{key}`"),
                    EXAMPLE,
                ));
            }
        }
        parser.mistakes.finish().map(|()| manifest)
    }
}

/// Checks the values in the order in which they are written, and finds each one's place in the text.
struct Parser<'a> {
    file: &'a SourceFile,
    /// The byte after the last key or value that was found.
    at: usize,
    mistakes: Mistakes,
}

impl Parser<'_> {
    fn name(&mut self, name: &str, place: &Place) -> String {
        if name.is_empty() || name.contains(|c: char| c.is_control() || c == '/' || c == '\\') {
            let help = "a name is a word or a few, such as `banquet`, with no slash";
            self.refuse(Code::Syntax, place.clone(), format!("`{name}` will not do as a pack's name"), help);
        }
        name.into()
    }

    /// `1` and `1.10` stand for `1.0.0` and `1.10.0`.
    fn version(&mut self, text: &str) -> Option<Version> {
        let place = self.place_of(text);
        let version = ["", ".0", ".0.0"].iter().find_map(|rest| format!("{text}{rest}").parse().ok());
        if version.is_none() {
            let help = "write three numbers with full stops between them, such as `1.0.0`";
            self.refuse(Code::Syntax, place, format!("`{text}` is not a version"), help);
        }
        version
    }

    fn language(&mut self, code: &str) -> Option<String> {
        let place = self.place_of(code);
        if let Some(language) = plotwright_dsl::translation::language_code(code) {
            return Some(language);
        }
        if !code.is_empty() {
            let help = "write a code such as `en`, `de` or `pt-BR`";
            self.refuse(Code::Syntax, place, format!("`{code}` is not a language code"), help);
        }
        None
    }

    fn requires(&mut self, entries: &[(String, String)]) -> Vec<Requirement> {
        let mut requires = Vec::<Requirement>::new();
        for (name, versions) in entries {
            let (place, versions_place) = (self.place_of(name), self.place_of(versions));
            if requires.iter().any(|other| Names::fold(&other.name) == Names::fold(name)) {
                self.refuse(
                    Code::Duplicate,
                    place,
                    format!("`{name}` is required twice"),
                    "keep one of them",
                );
            } else if let Ok(versions) = versions.parse() {
                requires.push(Requirement { name: name.clone(), versions, place });
            } else {
                let message = format!("`{versions}` does not say which versions of `{name}` will do");
                let help =
                    r#"write "^1.2" for 1.2 or any later 1.x, ">=1.2, <3" for a range, or "*" for any"#;
                self.refuse(Code::Syntax, versions_place, message, help);
            }
        }
        requires
    }

    /// Where a key or value next stands outside a comment; for one written with escapes, what came before it.
    fn place_of(&mut self, written: &str) -> Place {
        let text = self.file.text();
        let in_comment = |at: usize| {
            let line = text[..at].rsplit('\n').next().unwrap_or_default();
            line.starts_with('#') || line.contains(" #")
        };
        let mut starts = text[self.at..].match_indices(written).map(|(start, _)| self.at + start);
        let Some(start) = starts.find(|&start| !in_comment(start)) else {
            return self.file.place(self.at..self.at);
        };
        self.at = start + written.len();
        self.file.place(start..self.at)
    }

    fn refuse(&mut self, code: Code, place: Place, message: String, help: &str) {
        let (help, place) = (Some(help.into()), Some(place));
        self.mistakes.add(Diagnostic { help, place, ..Diagnostic::error(code, message) });
    }
}
