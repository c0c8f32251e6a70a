//! What the editor has open, at one moment.

use std::collections::{BTreeSet, HashMap};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use lsp_types::{
    ClientCapabilities, DidChangeTextDocumentParams, InitializeParams, Uri, WorkspaceFoldersChangeEvent,
};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use plotwright::{Loader, pack_of, packs_below};

use super::document::{Document, Move};
use crate::output::file_uri;

/// The most folders that are looked into for packs, as an editor may be opened on a whole disk.
const MOST_FOLDERS: usize = 20_000;

/// The documents and folders. Paths are real ones, with no links in them. A copy costs little.
#[derive(Clone, Default)]
pub struct Desk {
    pub client: Arc<ClientCapabilities>,
    /// Counts the changes.
    pub revision: u64,
    /// The pack that was changed last.
    pub latest: Option<PathBuf>,
    /// The open documents, each with its pack.
    documents: HashMap<PathBuf, (Arc<Document>, PathBuf)>,
    /// The workspace's folders, each also as the editor spells it.
    folders: Vec<(PathBuf, PathBuf)>,
    /// The packs in those, once they have been looked for.
    found: Arc<OnceLock<Vec<PathBuf>>>,
    mods: Vec<PathBuf>,
    /// The revision at which each pack last changed, and at which any manifest did.
    changed: HashMap<PathBuf, u64>,
    manifests_changed: u64,
}

impl Desk {
    pub fn new(params: InitializeParams, mods: &[PathBuf]) -> Self {
        #[expect(deprecated, reason = "some editors give no folders, only this")]
        let root = params.root_uri;
        let folders = params.workspace_folders.into_iter().flatten().map(|folder| folder.uri);
        let (client, mods) = (params.capabilities.into(), mods.iter().map(|path| real(path)).collect());
        let mut desk = Self { client, mods, ..Self::default() };
        folders.chain(root).for_each(|uri| desk.add_folder(&uri));
        desk
    }

    pub fn open(&mut self, uri: &Uri, version: i32, text: String) {
        let path = path_of(uri);
        let is_source =
            |ending: &std::ffi::OsStr| ["story", "rhai"].iter().any(|own| ending.eq_ignore_ascii_case(own));
        if path.extension().is_some_and(is_source) {
            self.put(Document::new(uri.as_str().into(), Some(version), &path, text), path);
        }
    }

    /// Gives the path of the document, and what became of its lines.
    pub fn edit(&mut self, change: DidChangeTextDocumentParams) -> Option<(PathBuf, Vec<Move>)> {
        let path = path_of(&change.text_document.uri);
        let (document, _) = self.documents.get(&path)?;
        let (document, moves) = document.edited(change.text_document.version, change.content_changes);
        self.put(document, path.clone());
        Some((path, moves))
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some((_, pack)) = self.documents.remove(&path_of(uri)) {
            self.touch(pack);
            self.latest = None;
        }
    }

    pub fn changed_on_disk(&mut self, uri: &Uri) {
        let path = path_of(uri);
        if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("pack.yaml"))
            || path.extension().is_none()
        {
            // It may be a folder of packs that has come or gone.
            self.found = Arc::default();
            self.documents.iter_mut().for_each(|(path, (_, pack))| *pack = pack_of(path).into());
            self.revision += 1;
            self.manifests_changed =
                if path.extension().is_some() { self.revision } else { self.manifests_changed };
        }
        // A lone story may name the files beside it.
        let beside =
            self.documents.iter().filter(|(own, (_, pack))| *own == pack && own.parent() == path.parent());
        let mut packs: Vec<_> = beside.map(|(own, _)| own.clone()).collect();
        packs.extend(Some(pack_of(&path).to_owned()).filter(|pack| *pack != path));
        self.revision += 1;
        self.changed.extend(packs.into_iter().map(|pack| (pack, self.revision)));
    }

    pub fn change_folders(&mut self, event: WorkspaceFoldersChangeEvent) {
        self.folders.retain(|(own, _)| !event.removed.iter().any(|gone| path_of(&gone.uri) == *own));
        event.added.iter().for_each(|folder| self.add_folder(&folder.uri));
        self.found = Arc::default();
    }

    /// The packs in the workspace, and those of the open documents. A script by itself is no pack.
    pub fn packs(&self) -> BTreeSet<&Path> {
        let found = self.found.get_or_init(|| {
            self.folders.iter().flat_map(|(own, _)| packs_below(own, MOST_FOLDERS)).collect()
        });
        let open = self.documents.iter().filter(|(path, (own, pack))| *path != pack || !own.file.is_script());
        found.iter().chain(open.map(|(_, (_, pack))| pack)).map(PathBuf::as_path).collect()
    }

    /// The open documents of a pack.
    pub fn open_in<'a>(&'a self, pack: &'a Path) -> impl Iterator<Item = (&'a PathBuf, &'a Document)> {
        self.documents
            .iter()
            .filter(move |(_, (_, own))| own == pack)
            .map(|(path, (document, _))| (path, &**document))
    }

    /// The revision at which any of these packs last changed.
    pub fn revision_of(&self, packs: &[PathBuf]) -> u64 {
        packs.iter().filter_map(|pack| self.changed.get(pack)).fold(self.manifests_changed, |a, &b| a.max(b))
    }

    /// A file as the editor has it, or would if it were opened.
    pub fn document(&self, path: &Path) -> Arc<Document> {
        match self.documents.get(path) {
            Some((document, _)) => document.clone(),
            None => Document::on_disk(self.uri(path).as_str().into(), path).into(),
        }
    }

    pub fn uri(&self, path: &Path) -> Uri {
        let below = |(own, spelt): &(PathBuf, PathBuf)| Some(spelt.join(path.strip_prefix(own).ok()?));
        let uri = self.documents.get(path).map(|(document, _)| document.uri.clone()).unwrap_or_else(|| {
            let spelt = self.folders.iter().find_map(below).unwrap_or_else(|| path.into());
            let spelt =
                spelt.to_string_lossy().trim_start_matches(r"\\?\").replace(path::MAIN_SEPARATOR, "/");
            file_uri(&spelt)
        });
        uri.parse().expect("it was a URI, or all else in it is escaped")
    }

    pub fn loader(&self, pack: &Path) -> Loader {
        self.mods.iter().fold(Loader::new(pack), Loader::with_mod)
    }

    /// Has a loader read the open documents in place of their files.
    pub fn lend_drafts(&self, loader: &mut Loader) {
        loader.set_drafts(
            self.documents.iter().map(|(path, (own, _))| (path.clone(), own.file.clone())).collect(),
        );
    }

    fn put(&mut self, document: Document, path: PathBuf) {
        let pack = pack_of(&path).to_owned();
        self.touch(pack.clone());
        self.latest = (pack != path || !document.file.is_script()).then(|| pack.clone());
        self.documents.insert(path, (document.into(), pack));
    }

    fn touch(&mut self, pack: PathBuf) {
        self.revision += 1;
        self.changed.insert(pack, self.revision);
    }

    fn add_folder(&mut self, uri: &Uri) {
        let folder = (path_of(uri), spelt_path(uri));
        if !self.folders.contains(&folder) {
            self.folders.push(folder);
        }
    }
}

/// The real path that a URI stands for.
pub fn path_of(uri: &Uri) -> PathBuf {
    real(&spelt_path(uri))
}

/// A document that is no file, such as one that was never saved, is taken for a lone story in a folder that is not there.
fn spelt_path(uri: &Uri) -> PathBuf {
    let Some(rest) = uri.as_str().strip_prefix("file:") else {
        return format!("/unsaved/{}.story", utf8_percent_encode(uri.as_str(), NON_ALPHANUMERIC)).into();
    };
    let rest = percent_decode_str(rest.strip_prefix("//").filter(|own| own.starts_with('/')).unwrap_or(rest));
    let rest = rest.decode_utf8_lossy();
    // A drive's letter has no slash before it.
    rest[usize::from(cfg!(windows) && rest.get(2..3) == Some(":"))..].into()
}

/// A path with no links in it, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real(folder).join(name),
        _ => path.into(),
    })
}

/// The real paths of the packs that a loader read last, with its own.
pub fn members(loader: &Loader, own: &Path) -> Vec<PathBuf> {
    loader.packs().iter().map(|pack| real(&pack.path)).chain([own.into()]).collect()
}
