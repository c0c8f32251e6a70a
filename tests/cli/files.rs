//! Files as people save them, and which files belong to a pack.

use crate::support::{Folder, saying};

const CLEAN: &str = "character zoë \"Zoë\"\n\nplot main\n  zoë \"Un café, 灯台.\"\n  end\n";
const SAID: &str = "Zoë: Un café, 灯台.\n";
const MANIFEST: &str = "name: café\nversion: 1.0.0\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_story() {
    type Save = fn(&str) -> Vec<u8>;
    let ways: [(&str, Save); 11] = [
        ("byte-order mark", |text| format!("\u{feff}{text}").into()),
        ("UTF-16 LE", |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("UTF-16 BE", |text| utf16(text, u16::to_be_bytes)),
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("no last newline", |text| text.trim_end().into()),
        ("trailing spaces", |text| text.replace('\n', " \t\n").into()),
        ("blank lines", |text| text.replace('\n', "\n     \n").into()),
        ("tabs", |text| text.replace("  ", "\t").replace(": ", ":\t").into()),
        ("no-break spaces", |text| text.replace("plot ", "plot\u{a0}").replace(": ", ":\u{a0}").into()),
        ("letter case", |text| text.replace("plot", "PLOT").replace("name:", "Name:").into()),
        ("decomposed accents", |text| text.replace('é', "e\u{301}").replacen('ë', "e\u{308}", 1).into()),
    ];
    for (way, save) in ways {
        let folder = Folder::with("p/pack.yaml", save(MANIFEST));
        folder.write("p/main.story", save(CLEAN)).pack("mod", "café: '1'", "");
        assert_eq!(folder.run("run mod").fine(), SAID, "{way}");
    }
}

#[test]
fn paths_may_have_spaces_accents_and_any_case() {
    let folder = Folder::with("Mon répertoire/Pack.YAML", MANIFEST);
    folder.write("Mon répertoire/acte premier/Scène 1.STORY", CLEAN);
    for path in ["Mon répertoire", "./Mon répertoire/", "Mon répertoire/Pack.YAML"] {
        assert_eq!(folder.run_with(&["run", path], "").fine(), SAID);
    }
    assert_eq!(folder.run_with(&["run", "Mon répertoire/acte premier/Scène 1.STORY"], "").fine(), SAID);
}

#[test]
fn temporary_backup_and_hidden_files_are_ignored() {
    let folder = Folder::new();
    folder.pack("p", "", CLEAN).pack("p/mods/inner", "", "not a story");
    let junk =
        ["main.story~", ".main.story.swp", "#main.story#", ".#main.story", "._main.story", "~$main.story"];
    for name in junk.into_iter().chain(["main.story.bak", "main.story.orig", ".git/a.story", "notes.txt"]) {
        folder.write(&format!("p/{name}"), b"\xff not a story");
    }
    assert_eq!(folder.run("run p").fine(), SAID);
}

#[test]
fn bytes_that_are_not_utf8_are_refused_with_their_place() {
    let folder = Folder::new();
    folder
        .pack("p", "", "")
        .write("p/a.story", b"plot main\r\n  \"Un caf\xe9.\"\r\n")
        .write("p/b.story", b"\xe9");
    folder.run("run p").ends(1, &["not UTF-8", "a.story:2:10", "b.story:1:1", "save the file again"]);
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("big.story")).unwrap().set_len(33 << 20).unwrap();
    folder.run("lint big.story").ends(1, &["big.story", "larger than the limit of 32 MiB"]);

    // So is one that an editor holds, and has not saved.
    let (path, draft) =
        (folder.path("new.story"), plotwright_dsl::SourceFile::new("", "", &" ".repeat(33 << 20)));
    let mut loader = plotwright::Loader::new(&path);
    loader.set_drafts([(path, draft)].into());
    assert!(loader.load().unwrap_err().to_string().contains("larger than the limit of 32 MiB"));
}

#[test]
fn a_pack_or_a_save_past_its_size_limit_is_refused() {
    let folder = Folder::new();
    folder.pack("p", "", &saying("Hi."));
    for (length, said) in [(4_000_000_001, "limit of 4 GB"), (4_000_000_000, "not a Plotwright save")] {
        std::fs::File::create(folder.path("big.save")).unwrap().set_len(length).unwrap();
        folder.run("run p --load big.save").ends(2, &["big.save", said]);
    }
    let spaces = " ".repeat(22 << 20);
    for name in ["p/a.story", "p/b.story", "p/c.story"] {
        folder.write(name, &spaces);
    }
    folder.run("lint p").ends(1, &[".story:1:1", "past the limit of 64 MiB"]);
}

#[test]
fn what_is_not_a_pack_is_status_2() {
    let folder = Folder::with("tale.story", saying("Hi."));
    folder.write("bare/a.story", "").write("short/pack.yml", MANIFEST).write("notes.txt", "");
    folder.run("run nowhere").ends(2, &["there is no pack at nowhere"]);
    folder.run("run tale").ends(2, &["did you mean tale.story?"]);
    folder.run("run tale.story --mod nowhere").ends(2, &["there is no pack at nowhere"]);
    folder.run("run bare").ends(2, &["it has no pack.yaml"]);
    folder.run("lint short").ends(2, &["rename its pack.yml to pack.yaml"]);
    folder.run("test notes.txt").ends(2, &["notes.txt is not a pack"]);
}

#[cfg(unix)]
mod links {
    use super::*;

    fn linked(links: &[(&str, &str)]) -> Folder {
        let folder = Folder::with("outside/secret.story", "the secret");
        folder.pack("p", "", CLEAN).write("p/sub/empty.story", "");
        for (link, target) in links {
            std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
        }
        folder
    }

    #[test]
    fn a_link_out_of_the_pack_is_refused_unread() {
        for link in
            [("p/a.story", "../outside/secret.story"), ("p/sub/more", "../../outside"), ("p/up", "..")]
        {
            let ran = linked(&[link]).run("run p").ends(1, &[link.0, "leads out of its pack"]);
            assert!(!ran.stderr.contains("the secret"));
        }
        let folder = linked(&[("outside/pack.yaml", "../p/pack.yaml")]);
        folder.run("run outside").ends(1, &["outside/pack.yaml", "leads out of its pack"]);
    }

    #[test]
    fn links_within_the_pack_read_each_file_once() {
        let links =
            [("p/sub/back", ".."), ("p/a.story", "main.story"), ("p/README", "../outside/secret.story")];
        assert_eq!(linked(&links).run("run p").fine(), SAID);
        let folder = linked(&[("p/a.story", ".store/1"), ("alias", "p")]);
        folder.write("p/.store/1", "on start\n  \"Through a link.\"\n");
        assert_eq!(folder.run("run alias").fine(), format!("Through a link.\n{SAID}"));
    }

    #[test]
    fn a_link_in_a_circle_or_to_nothing_is_refused() {
        let folder = linked(&[("p/a.story", "b.story"), ("p/b.story", "a.story"), ("p/c.story", "gone")]);
        folder.run("run p").ends(1, &["p/a.story", "p/c.story", "leads nowhere, or round in a circle"]);
    }

    #[test]
    fn a_pipe_is_refused_without_waiting_on_it() {
        let folder = linked(&[]);
        nix::unistd::mkfifo(&folder.path("p/a.story"), nix::sys::stat::Mode::S_IRWXU).unwrap();
        folder.run("run p").ends(1, &["p/a.story", "not an ordinary file"]);
    }
}
