//! In these stories `¦` marks the cursor, and `// file PATH` starts another file, whose folder is its pack.

use super::*;
use crate::{Compiler, Diagnostic, Pack, SourceFile};

const WORLD: &str = r#"scale level: low, high
kind dwarf is character
// What is in the purse.
connector bank(character): 0..100 as level = 20
connector weather: level = low
connector worth(thing): number
fact owns(character, thing)
fact wet
place hall
dwarf jory "Jory"
character guard * 3
thing axe
goal rich
  until self.bank is high
"#;

/// A pack with its mods, and the cursor.
struct Text {
    packs: Vec<Pack>,
    translations: Vec<SourceFile>,
    path: String,
    offset: usize,
}

impl Text {
    fn new(marked: &str) -> Self {
        let pack = |name: &str| Pack { name: name.into(), requires: vec!["base".into()], ..Pack::default() };
        let std = SourceFile::new("std.story", "std.story", "define active(c: character): true\n");
        let mut text = Self {
            packs: vec![Pack { files: vec![std], ..pack("std") }],
            translations: Vec::new(),
            path: String::new(),
            offset: 0,
        };
        for file in format!("base/world.story\n{WORLD}// file base/main.story\n{marked}").split("// file ") {
            let (path, source) = file.split_once('\n').unwrap();
            let (folder, name) = path.split_once('/').unwrap();
            if let Some(offset) = source.find('¦') {
                (text.path, text.offset) = (path.into(), offset);
            }
            if name.starts_with("translations/") {
                text.translations.push(SourceFile::new(path, name, source));
                continue;
            }
            if text.packs.last().unwrap().name != folder {
                text.packs.push(pack(folder));
            }
            text.packs.last_mut().unwrap().files.push(SourceFile::new(path, name, &source.replace('¦', "")));
        }
        text
    }

    fn file(&self) -> &SourceFile {
        self.packs.iter().flat_map(|pack| &pack.files).find(|file| file.path == self.path).unwrap()
    }

    /// The base alone, and with each mod.
    fn surveys(&self) -> Vec<Survey> {
        let with = |index: usize| [&self.packs[..2], &self.packs[index.max(2)..=index]].concat();
        (1..self.packs.len()).map(|index| Compiler::new().survey(&with(index))).collect()
    }

    fn rename(&self, new: &str) -> Result<Vec<Change>, String> {
        let surveys = self.surveys();
        rename(
            &Vec::from_iter(&surveys),
            &self.translations,
            (&self.path, self.offset),
            new,
            &mut Compiler::new(),
            |_| Vec::new(),
        )
    }
}

fn mistakes(packs: &[Pack]) -> Vec<Diagnostic> {
    Compiler::new().compile(packs, "base").err().unwrap_or_default()
}

/// Requires a rename to change, outside the world's file, just the names after `«`, and to doubt those after `?«`.
#[track_caller]
fn renames(marked: &str) {
    let text = Text::new(&marked.replace("?«", "").replace('«', ""));
    let changes = text.rename("fresh").unwrap();
    let mut shown = String::new();
    for file in text.packs.iter().flat_map(|pack| &pack.files).skip(2).chain(&text.translations) {
        let mut source = file.text().to_owned();
        for change in changes.iter().rev().filter(|change| change.path == file.path) {
            source.insert_str(change.bytes.start, if change.doubtful { "?«" } else { "«" });
        }
        shown += &format!("// file {}\n{source}", file.path);
    }
    assert_eq!(shown, format!("// file base/main.story\n{}", marked.replace('¦', "")));
}

#[track_caller]
fn refuses(marked: &str, new: &str, why: &str) {
    let found = Text::new(marked).rename(new).unwrap_err();
    assert!(found.contains(why), "{found}");
}

fn labels(marked: &str) -> Vec<String> {
    let text = Text::new(marked);
    let completions = Compiler::new().complete(&text.packs, &text.path, text.offset);
    completions.suggestions.into_iter().map(|own| own.label).collect()
}

/// Requires the suggestions to start with `first`, to have `also`, and to lack `never`.
#[track_caller]
fn suggests(line: &str, first: &str, also: &str, never: &str) {
    let scene = "scene shop\n  cast buyer: dwarf\n  cast ware: thing\n  offers trade\n  signal paid\n  interaction greet\n    \"Hi.\" <warm=1>\n";
    let labels = labels(&format!("{scene}{line}\nfact last\n"));
    let has = |word| labels.iter().any(|label| label == word);
    assert!(labels.join(" ").starts_with(first), "{line}: {labels:?}");
    assert!(also.split_whitespace().all(has) && !never.split_whitespace().any(has), "{line}: {labels:?}");
}

#[test]
fn completion_knows_scale_words() {
    suggests("  if buyer.bank is ¦", "low high", "", "wet");
    suggests("  weather = ¦", "low high", "none", "jory bank");
    suggests("  \"It is {? weather is h¦", "high", "", "low");
    suggests("connector tide: level = ¦", "low high", "", "jory");
}

#[test]
fn completion_knows_roles_and_types() {
    suggests("  if buyer.¦", "", "bank owns at", "worth weather jory");
    suggests("  \"😀 {ware.¦} each.\"", "", "worth name", "bank");
    suggests("  buyer.¦", "", "bank", "worth active");
    suggests("  owns(¦", "buyer self", "jory guard_1", "axe hall bank");
    suggests("  if owns(buyer, ¦)", "ware", "axe", "jory");
    suggests("  if buyer is ¦", "buyer", "dwarf jory", "axe level");
    suggests("  cast other: ¦", "", "dwarf level", "jory number");
    suggests("  \"One and\n    {¦", "ware buyer", "speaker", "shop");
    suggests("connector size(¦", "", "dwarf thing", "jory");
}

#[test]
fn completion_knows_units_labels_and_keywords() {
    suggests("  do ¦", "", "shop greet", "rich jory");
    suggests("  buyer wants ¦", "rich", "", "shop");
    suggests("  if times(shop.¦", "greet", "", "shop");
    suggests("  if raised(¦)", "", "paid greet", "shop");
    suggests("  find ¦", "trade", "", "shop");
    suggests("  buyer \"Hm.\" <¦", "warm", "", "jory");
    suggests("  ¦", "ware buyer", "cast when if jory wet", "scene by");
    suggests("  cast other: thing ¦", "", "where best", "jory");
    suggests("  buyer ¦", "", "tells does", "jory");
    suggests("¦", "", "scene dwarf", "cast jory");
    suggests("extend scene ¦", "shop", "", "rich");
    suggests("character ann\n  pronouns ¦", "he she", "", "jory");
}

#[test]
fn a_long_list_is_cut_short() {
    let facts: String =
        (0..=crate::base::limits::SUGGESTIONS).map(|number| format!("fact f{number}\n")).collect();
    let text = Text::new(&format!("{facts}plot p\n  if f¦\n"));
    let completions = Compiler::new().complete(&text.packs, &text.path, text.offset);
    assert!(completions.is_partial && completions.suggestions.len() == crate::base::limits::SUGGESTIONS);
}

#[test]
fn prose_and_comments_have_no_completion() {
    for line in ["  \"Hello jo¦\"", "  \"Hello ¦", "  wet // jo¦", "  // ¦", "  \"{~a|jo¦}\""] {
        assert_eq!(labels(&format!("plot p\n{line}\n")), [""; 0], "{line}");
    }
}

#[test]
fn a_rename_follows_names_into_text_and_leaves_their_namesakes() {
    renames(
        "plot p\n  \"jory {«jo¦ry} {? «Jory.bank > 1 : {«jory} | jory}\" // jory\n  let jory = 1\n  \"{jory}\"\n",
    );
    renames("scene a\n  cast «w¦ho: dwarf where «who.bank > 1\n  «who \"Hi.\"\nscene b\n  cast who: dwarf\n");
    renames(
        "scale pitch: low, mid\nconnector tide: level = «low\nconnector note: pitch = low\nplot p\n  if jory.bank in [«l¦ow] & weather is «low & note is low\n    end\n",
    );
    renames("plot p\n  «gu¦ard_2.at = hall\n  find job, who = «guard_1\n");
    renames("scene s\n  offers job = «jo¦ry\nplot p\n  find job = «jory\n");
    renames(
        "scene s\n  do «greet\n  interaction «gr¦eet\n    signal paid\n  interaction bye after «greet, paid\n    \"{times(s.«greet)}\"\n",
    );
    renames("scene s\n  offers «jo¦b\nplot p\n  find «job\n");
}

#[test]
fn a_rename_reaches_mods_and_what_they_replace() {
    renames(
        "fact «ope¦n\nscene s\n  when «open\n// file one/a.story\nreplace scene s\n  «open\n// file two/a.story\nreplace fact «open\n",
    );
    renames(
        "scene «s¦\n  \"A.\" #id=a\n// file one/a.story\nreplace step «s.a\n  \"B.\"\ninteraction «s.i\n// file two/a.story\nremove scene «s\n",
    );
    renames(
        "scene s\n  cast «who: dwarf\n  «who \"A.\"\n// file one/a.story\nextend scene s\n  replace cast «w¦ho: character\n  «who \"B.\"\n",
    );
    renames(
        "fact «ow¦es(dwarf)\nline «owes(d: dwarf)\n  \"A\"\n// file one/a.story\nextend line «owes( d:dwarf )\n  \"B\"\n",
    );
    renames("«dwa¦rf ulf\n// file one/a.story\nextend «dwarf ulf\n  bank = 1\n");
}

#[test]
fn a_rename_reaches_scripts_and_doubts_what_it_cannot_be_sure_of() {
    renames(
        "plot p\n  jory.«ba¦nk = 1\n// file base/a.rhai\nfn f(who) { who.«bank += get(\"«bank\", [who]); let bank = \"?«bank\"; narrate(\"bank\"); `bank ${who.«bank}` }\n",
    );
    renames(
        "plot p\n  «ax¦e.at = hall\n// file base/a.rhai\nfn f(x) { get(\"owns\", [x, \"«axe\"]); cue(\"axe\", [\"axe\"]); x == \"?«axe\" }\n",
    );
    renames(
        "plot p\n  axe.«wor¦th = 1\n// file base/a.rhai\nfn f() { let m = #{ ?«worth: 1 }; m.?«worth }\n",
    );
    renames(
        "script «pri¦ce: number\nplot p\n  run «price\n// file base/a.rhai\nfn «price() { 1 }\nfn f() { «price() }\n",
    );
}

#[test]
fn a_rename_reaches_translations() {
    renames(
        r#"scene a
  cast «w¦ho: dwarf
  «who "who {«who}"
scene b
  cast who: dwarf
  "{who}"
// file base/translations/es.po
#. {who}
msgctxt "scene a, said by «who"
msgid "who {«who}"
msgstr "{~who|\"{«who.bank}\"} "
"{plural(1, \"who\")} {«who}"

msgctxt "scene b"
msgid "{who}"
msgstr "{who}"
"#,
    );
    renames(
        r#"grammar «me¦nu
  "A"
// file base/translations/es.po
msgctxt "grammar «menu, menu"
msgid "menu"
msgstr "{«menu}"
// file base/translations/es/a.story
replace grammar «menu // menu
  "menu"
"#,
    );
}

#[test]
fn a_rename_that_would_change_a_meaning_is_refused() {
    refuses("fact dr¦y\n", "wet", "declared twice");
    refuses("scene s\n  cast w¦ho: dwarf\n  jory \"Hi.\"\n", "jory", "base/main.story:3:3");
    refuses("plot p\n  let a = 1\n  let b¦ = 2\n  \"{a}\"\n", "a", "in use already");
    refuses("define mo¦st(a: number, b: number): a\nplot p\n  \"{max(1, 2)}\"\n", "max", "in use already");
    refuses("thing sa¦w\nscene s\n  offers job = tool\nplot p\n  find job = saw\n", "tool", "in use already");
    refuses("fact dr¦y\n// file one/a.story\nfact arid\n", "arid", "declared twice");
    refuses("fact dr¦y\nfact damp\n  was arid\n", "arid", "saves");
    refuses("fact dr¦y\nplot p\n  if dry &&\n", "arid", "mend the story's mistakes");
    refuses("fact dr¦y\n", "not", "cannot be a name");
    refuses("replace define acti¦ve(c: character): true\n", "awake", "belongs to `std`");
    refuses("plot p\n  axe.a¦t = hall\n", "by", "is built in");
    refuses("external ke¦ys: number = 0\n", "locks", "the game's name");
}

#[test]
fn hover_gives_the_declaration_and_the_type() {
    let hover = |marked: &str| {
        let text = Text::new(marked);
        let found = text.surveys()[0].hover(&text.path, text.offset);
        let found = found.or_else(|| keyword_hover(text.file(), text.offset)).unwrap();
        format!("{}\n{}", found.source, found.summary)
    };
    assert_eq!(
        hover("plot p\n  let\n  \"{jory.ba¦nk}\"\n"),
        "// What is in the purse.\nconnector bank(character): 0..100 as level = 20\n\
         a connector of a character: a number, which is `low`, `high` from 50"
    );
    assert_eq!(hover("plot p\n  let n = axe.at\n  \"{n¦}\"\n"), "let n = axe.at\nan entity");
    assert_eq!(
        hover("plot p\n  do s¦\nscene s\n  cast a: dwarf\n  end\n"),
        "scene s\n  cast a: dwarf\na scene of a dwarf"
    );
    assert!(hover("plot p\n  sto¦p\n").starts_with("stop\na keyword"));
}

#[test]
fn colours_tell_prose_from_names() {
    let text = Text::new("// Top\nplot p¦\n  jory \"is {? not wet : a {axe}}\" #x // end\n  weather = low\n");
    let stretches = colours(text.file(), 0..text.file().text().len(), text.surveys().first());
    let shown: Vec<_> = stretches
        .iter()
        .map(|own| format!("{:?} {}", own.class, &text.file().text()[own.bytes.clone()]))
        .collect();
    assert_eq!(
        shown.join("|"),
        "Comment // Top|Keyword plot|Unit p|Entity jory|Text \"is |Keyword not|State wet|Text  a |Entity axe|Text \"|Tag #x|\
         Comment // end|State weather|Word low"
    );
}

#[test]
fn each_fix_mends_its_mistake() {
    for (line, title) in [
        ("jory.bnak = 1", "Change `bnak` to `bank`"),
        ("jory.bank = 1,5", "Change `,` to `.`"),
        ("if weather = low\n    end", "Change `=` to `is`"),
        ("if wet && wet\n    end", "Remove this `&`"),
        ("if wet:\n    end", "Remove this `:`"),
        ("\"Hello {min(1, 2", "End the line with `)}\"`"),
        ("jory.thirsty", "Declare `fact thirsty(entity)`"),
        ("do finale", "Declare `scene finale`"),
    ] {
        let marked = format!("plot p¦\n  {line}\n");
        let text = Text::new(&marked);
        let mistake = mistakes(&text.packs).remove(0);
        let bytes = mistake.place.clone().unwrap().range;
        let fix = fixes(text.file(), bytes.start + 7..bytes.end + 7, &mistake.to_string(), None).remove(0);
        assert_eq!(fix.title, title);
        let mut mended = text.file().text().to_owned();
        mended.replace_range(fix.bytes, &fix.text);
        assert_eq!(mistakes(&Text::new(&mended).packs), [], "{mended}");
    }
}
