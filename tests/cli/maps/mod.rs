//! Places with maps: Tiled files, walking, the senses, and all of those across saves and edits.

mod files;
mod sessions;

use crate::support::Folder;

/// `.` is floor, `#` is blocked, and `1` and `2` are levels.
const TILES: &str = r#"<tileset name="t" tilewidth="10" tileheight="10" tilecount="4" columns="4">
 <image source="tiles.png" width="40" height="10"/>
 <tile id="1"><properties><property name="blocked" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="level" type="int" value="1"/></properties></tile>
 <tile id="3"><properties><property name="level" type="int" value="2"/></properties></tile>
</tileset>"#;

/// A wall with a gap at its foot, a ledge with one stair, and a tile that is walled in.
const HALL: &str = "
    ...#......
    ...#...22.
    ...#...21.
    ..........
    ##........
    .#........";

/// A map with these rows of tiles, and with marks on single tiles. A mark whose name starts with `>` is a door.
fn tmx(rows: &str, marks: &[(&str, i32, i32)]) -> String {
    let rows: Vec<_> = rows.split_whitespace().collect();
    let tiles = rows.iter().flat_map(|row| row.chars()).map(|tile| " .#12".find(tile).unwrap().to_string());
    let objects = marks.iter().map(|(name, x, y)| {
        let (name, class) = name.strip_prefix('>').map_or((*name, ""), |name| (name, "door"));
        format!(r#"<object name="{name}" type="{class}" x="{x}0" y="{y}0" width="10" height="10"/>"#)
    });
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    format!(
        "<map version=\"1.10\" orientation=\"orthogonal\" {size} tilewidth=\"10\" tileheight=\"10\">
<tileset firstgid=\"1\" source=\"tiles.tsx\"/>
<layer {size}><data encoding=\"csv\">{}</data></layer>
<objectgroup>{}</objectgroup>
</map>\n",
        tiles.collect::<Vec<_>>().join(","),
        objects.collect::<String>()
    )
}

fn hall(rows: &str) -> String {
    tmx(rows, &[("start", 0, 0), (">yard", 9, 5), (">cell", 0, 5), ("Hearth", 4, 0), ("lamp", 5, 3)])
}

/// The pack `house`, with a hall, a yard and this story.
pub fn house(story: &str) -> Folder {
    let places = "place hall\n  map \"hall.tmx\"\nplace yard\n  map \"yard.tmx\"\nplace cell\n";
    let folder = Folder::with("house/tiles.tsx", TILES);
    folder
        .write("house/hall.tmx", hall(HALL))
        .write("house/yard.tmx", tmx("... ... ...", &[(">hall", 0, 1)]));
    folder.pack("house", "", &format!("{places}{story}"));
    folder
}

#[test]
fn the_story_of_a_house_passes_its_tests() {
    let story = include_str!("house.story");
    let tests = story.matches("\ntest ").count();
    assert!(house(story).run("test house").fine().ends_with(&format!("{tests} passed, 0 failed\n")));
}

#[test]
fn a_spy_is_not_noticed_from_afar_and_walks_up_to_ask() {
    assert!(house(include_str!("spy.story")).run("test house").fine().ends_with("4 passed, 0 failed\n"));
}

#[test]
fn mistakes_in_the_story_are_named() {
    let story = "character ann\nplace attic\n  map \"hal.tmx\"\n";
    house(story).run("run house").ends(1, &["no map called `hal.tmx`", "did you mean `hall.tmx`?"]);
    let story = "character ann\nplot main\n  ann walks to \"herth\"\n";
    house(story).run("run house").ends(1, &["no map has a spot called `herth`", "did you mean `Hearth`?"]);
    let folder = Folder::with("a.story", "character ann\nplot main\n  ann walks to 1, 2\n");
    folder.run("run a.story").ends(1, &["needs a map, and no place has one"]);
}

#[test]
fn a_story_with_no_map_keeps_the_names_for_itself() {
    let story = "connector x, sight: number = 3\nfact map\ndefine distance(n: number): n + x\n\
        plot main\n  map\n  \"{distance(sight)}\"\n  end\n";
    assert_eq!(Folder::with("a.story", story).run("run a.story --seed 1").fine(), "6\n");
}
