//! Worlds made with Tiled.

use std::fs;
use std::path::PathBuf;

use callboard::{Check, Mode, Severity};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Play, callboard_in};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Checks the first of some files.
fn check(files: &[(&str, &str)]) -> Check {
    callboard::check(folder(files).path().join(files[0].0))
}

/// A map of ten-pixel tiles, with its contents from the second line.
fn tmx(width: usize, height: usize, contents: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='{width}' height='{height}' tilewidth='10' tileheight='10'>\n{contents}\n</map>"
    )
}

fn tmj(width: usize, height: usize, tilesets: Value, layers: Value) -> String {
    let map = json!({"type": "map", "orientation": "orthogonal", "width": width, "height": height,
        "tilewidth": 10, "tileheight": 10, "infinite": false, "tilesets": tilesets, "layers": layers});
    serde_json::to_string_pretty(&map).unwrap()
}

/// A layer three tiles by two.
fn layer(attributes: &str, data: &str) -> String {
    format!("<layer {attributes} width='3' height='2'>{data}</layer>")
}

/// The first of some files as rows of `#` and `.`, found by asking for a route from each cell to itself.
fn plan(files: &[(&str, &str)]) -> String {
    let (folder, map) = (folder(files), files[0].0);
    let check = callboard::check(folder.path().join(map));
    assert!(check.diagnostics.is_empty(), "{}", check.diagnostics[0]);
    let (width, height) = check.world.map(|world| (world.width, world.height)).unwrap();
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let queries: String = cells.map(|(x, y)| format!("0 map {width} {height} {x} {y} {x} {y} 0\n")).collect();
    fs::write(folder.path().join("all.scen"), format!("version 1\n{queries}")).unwrap();
    let output = callboard_in(folder.path(), &["path", map, "--scen", "all.scen", "--json"], "");
    let routes = crate::support::json_lines(&String::from_utf8(output.stdout).unwrap());
    let row = |row: &[Value]| row.iter().map(|it| if it["length"].is_null() { '#' } else { '.' }).collect::<String>();
    routes.chunks(width).map(row).collect::<Vec<_>>().join(" ")
}

const CSV: &str = "<data encoding='csv'>1,0,2147483649,\n0,0,1</data>";
/// The same tiles, with each compression.
const PACKED: [(&str, &str); 4] = [
    ("", "AQAAAAAAAAABAACAAAAAAAAAAAABAAAA"),
    ("zlib", "eJxjZIAARgaGBgYEmwEABsQAhA=="),
    ("gzip", "H4sIAAAAAAACA2NkgABGBoYGBgSbAQDkfFqUGAAAAA=="),
    ("zstd", "KLUv/QBYnQAAWAEAAQAAgAABAAAAAgAg6wFgAQ=="),
];
const DRAWN: &str = "#.# ..#";

fn packed(compression: &str, data: &str) -> String {
    layer("name='walls'", &format!("<data encoding='base64' compression='{compression}'>\n {data}\n</data>"))
}

#[test]
fn every_encoding_draws_the_same_walls() {
    let elements = "<data><tile gid='1'/><tile/><tile gid='2147483649'/><tile gid='0'/><tile/><tile gid='1'/></data>";
    let json = |mut layer: Value| {
        layer.as_object_mut().unwrap().extend(
            json!({"type": "tilelayer", "name": "walls", "width": 3, "height": 2}).as_object().cloned().unwrap(),
        );
        tmj(3, 2, json!([]), json!([layer]))
    };
    for data in [CSV, elements] {
        assert_eq!(plan(&[("a.tmx", &tmx(3, 2, &layer("name='walls'", data)))]), DRAWN);
    }
    assert_eq!(plan(&[("a.tmj", &json(json!({"data": [1, 0, 2147483649_u32, 0, 0, 1]})))]), DRAWN);
    for (compression, data) in PACKED {
        assert_eq!(plan(&[("a.tmx", &tmx(3, 2, &packed(compression, data)))]), DRAWN);
        let layer = json!({"encoding": "base64", "compression": compression, "data": data});
        assert_eq!(plan(&[("a.tmj", &json(layer).replace('/', "\\/"))]), DRAWN);
    }
}

#[test]
fn a_layer_is_walls_by_its_name_class_property_or_group_even_when_hidden() {
    let property = "<properties><property name='collides' type='bool' value='true'/></properties>";
    for contents in [
        layer("name='Collision Layer 2' visible='0'", CSV),
        layer("name='rocks' class='Wall'", CSV),
        layer("name='rocks'", &format!("{property}{CSV}")),
        format!("<group name='Obstacles'><group>{}</group></group>", layer("name='rocks'", CSV)),
    ] {
        assert_eq!(plan(&[("a.tmx", &tmx(3, 2, &contents))]), DRAWN, "{contents}");
    }
}

#[test]
fn a_tile_is_a_wall_by_its_property_class_or_shapes_however_it_is_flipped() {
    let ground = layer("name='ground'", "<data encoding='csv'>6,5,4026531846,1,2,6</data>");
    let map = tmx(3, 2, &format!("<tileset firstgid='1'/><tileset firstgid='5' source='art/set'/>{ground}"));
    for set in [
        "<tileset><tile id='1'><properties><property name='isSolid' value='true'/></properties></tile></tileset>",
        "<tileset><tile id='1'><properties><property name='walkable' value='false'/></properties></tile></tileset>",
        "<tileset><tile id='1' type='wall'/></tileset>",
        "<tileset><tile id='1' class='wall'/></tileset>",
        "<tileset><tile id='1'><objectgroup><object width='9' height='9'/></objectgroup></tile></tileset>",
        r#"{"type": "tileset", "tiles": [{"id": 1, "objectgroup": {"objects": [{"width": 9, "height": 9}]}}]}"#,
        r#"{"tiles": [{"id": 0, "properties": [{"name": "collides", "type": "bool", "value": false}]},
            {"id": 1, "properties": [{"name": "collides", "type": "bool", "value": true}]}]}"#,
    ] {
        assert_eq!(plan(&[("a.tmx", &map), ("art/set", set)]), DRAWN, "{set}");
    }
}

#[test]
fn shapes_in_an_object_layer_are_walls() {
    for (object, drawn) in [
        ("<object x='10' y='0' width='20' height='20'/>", ".##. .##. .... ...."),
        ("<object x='0' y='11' width='40' height='2'/>", ".... #### .... ...."),
        ("<object x='20' y='0' width='30' height='10' rotation='90'/>", ".#.. .#.. .#.. ...."),
        ("<object width='40' height='40'><ellipse/></object>", ".##. #### #### .##."),
        ("<object x='0' y='0'><polygon points='0,0 32,0 0,32'/></object>", "###. ##.. #... ...."),
        ("<object name='fence' x='5' y='5'><polyline points='0,0 30,0 30,20'/></object>", "#### ...# ...# ...."),
        ("<object gid='1' x='10' y='30' width='10' height='20'/>", ".... .#.. .#.. ...."),
        ("<object gid='9' x='10' y='30' width='10' height='10'/>", ".... .... .... .#.."),
        ("<object x='-10' width='10' height='40'/><object x='30' width='90' height='10'/>", "...# .... .... ...."),
    ] {
        let sets = "<tileset firstgid='1'/><tileset firstgid='9' objectalignment='topleft'/>";
        let map = tmx(4, 4, &format!("{sets}<objectgroup name='collisions'>{object}</objectgroup>"));
        assert_eq!(plan(&[("a.tmx", &map)]), drawn, "{object}");
    }
    let triangle =
        json!({"type": "wall", "x": 0, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 22, "y": 0}, {"x": 0, "y": 22}]});
    let layers = json!([{"type": "group", "offsetx": 10, "layers": [{"type": "objectgroup", "objects": [triangle]}]}]);
    assert_eq!(plan(&[("a.tmj", &tmj(3, 2, json!([]), layers))]), ".## .#.");
}

#[test]
fn an_object_takes_what_it_does_not_say_from_its_template() {
    let objects = "<object template='kit/rock.tx' y='10'/><object template='kit/rock.tx' x='10' y='20' width='20'/>";
    let files = [
        ("a.tmx", &*tmx(3, 2, &format!("<objectgroup>{objects}</objectgroup>"))),
        (
            "kit/rock.tx",
            "<template><tileset firstgid='1' source='a.tsx'/><object gid='1' width='10' height='10'/></template>",
        ),
        ("kit/a.tsx", "<tileset><tile id='0' type='solid'/></tileset>"),
    ];
    assert_eq!(plan(&files), "#.. .##");
}

#[test]
fn an_infinite_map_is_cropped_to_what_is_drawn() {
    let chunks = "<data encoding='csv'><chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk>
        <chunk x='0' y='0' width='2' height='2'>0,1,0,0</chunk></data>";
    let xml = tmx(30, 20, &layer("name='walls'", chunks)).replace("<map", "<map infinite='1'");
    assert_eq!(plan(&[("a.tmx", &xml)]), "#.. ..#");
    let chunk = |at: i32, data: [u8; 4]| json!({"x": at, "y": at, "width": 2, "height": 2, "data": data});
    let layers = json!([{"type": "tilelayer", "name": "walls", "chunks": [chunk(-2, [0, 0, 0, 1]), chunk(0, [0, 1, 0, 0])]},
        {"type": "tilelayer", "name": "empty", "width": 16, "height": 16, "chunks": []}]);
    assert_eq!(plan(&[("a.tmj", &tmj(30, 20, json!([]), layers).replace("false", "true"))]), "#.. ..#");
}

/// Two rooms with a door in the wall between them, and an alcove in the first.
fn house() -> String {
    let objects = "<objectgroup name='Rooms'>
<object type='wall' x='50' width='10' height='50'/>
<object name='cupboard' x='100' y='40' width='10' height='10'/>
<object name='alcove' class='room' width='10' height='20'/>
<object name='101' type='room' x='60' width='50' height='20'/>
<object name='101' type='room' x='60' y='20' width='50' height='30'/>
<object name='Oak Door' type='door' x='50' y='20' width='10' height='10'/>
<object name='Ann' gid='1' x='20' y='40' width='10' height='10'/>
<object name='spawn' x='75' y='5'><point/></object>
<object name='spawn' x='95' y='45'><point/></object>
<object type='Player' x='5' y='5'/>
<object name='key' x='105' y='5'><point/></object>
</objectgroup><objectgroup>
<object name='Great Hall' width='50' height='50'/>
<object name='sign' width='90' height='40'><text>Welcome</text></object>
</objectgroup>";
    tmx(11, 5, objects)
}

const STORY: &str = r#"Story(format: 1, include: "std:people", world: "maps/my house.tmx",
    rooms: {"room_101": (amends: true, name: "the study")}, things: {"key": ()},
    characters: {"ann": (), "bob": (starts: "spawn"), "cy": (starts: "spawn"), "di": (starts: "great_hall"), "you": (player: true)})"#;

#[test]
fn a_story_amends_a_maps_rooms_and_places_its_characters() {
    let folder = folder(&[("story.ron", STORY), ("maps/my house.tmx", &house())]);
    let story = callboard::load(folder.path()).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!((story.name_of("room_101"), story.name_of("oak_door")), (Some("the study"), Some("the oak door")));
    assert_eq!((story.name_of("cupboard"), story.name_of("sign")), (Some("the cupboard"), None));
    let mut play = Play::new(&story, 1, Mode::None);
    let places = ["ann", "bob", "cy", "you"].map(|id| play.character(id)).map(|it| (it.x, it.y));
    assert_eq!(places, [(2.5, 3.5), (7.5, 0.5), (9.5, 4.5), (0.5, 0.5)]);
    assert_eq!(["di", "bob", "cy", "you"].map(|id| play.room_of(id)), ["great_hall", "room_101", "room_101", "alcove"]);
    play.direct("ann", "go_to(key)", false).until(30.0, |play| play.room_of("ann") == "room_101");
}

#[test]
fn a_start_in_a_wall_or_given_twice_is_reported_in_the_map() {
    for (from, to, severity, message) in [
        ("gid='1' x='20'", "gid='1' x='50'", Severity::Error, "`ann` is in a wall"),
        ("gid='1' x='20'", "gid='1' x='500'", Severity::Error, "`ann` is off the map"),
        ("<object name='Ann'", "<object name='ann'/><object name='Ann'", Severity::Warning, "more than once"),
    ] {
        let check = check(&[("story.ron", STORY), ("maps/my house.tmx", &house().replace(from, to))]);
        let found = check.diagnostics.iter().find(|it| it.message.contains(message)).unwrap();
        assert!(found.file.ends_with("my house.tmx") && found.line == 9 && found.severity == severity, "{found}");
    }
}

#[test]
fn check_takes_a_map_alone_and_says_how_to_mark_walls() {
    let folder = folder(&[("a.tmx", &tmx(3, 2, &layer("name='wallpaper'", CSV)))]);
    let output = callboard_in(folder.path(), &["check", "a.tmx", "--json"], "");
    let said: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success() && said["ok"] == true && said["diagnostics"][0]["severity"] == "warning");
    assert!(said["diagnostics"][0]["hint"].as_str().unwrap().contains("`collides`"));
    assert_eq!(said["world"], json!({"width": 3, "height": 2, "walkable": 6, "rooms": 0, "tiles": 3, "objects": 0}));
}

#[test]
fn a_damaged_or_unsuitable_map_is_refused_at_its_place() {
    let small = |contents: &str| tmx(3, 2, contents);
    let far = "<objectgroup name='walls'>\n<object><polyline points='0,0 999999999,0'/></object></objectgroup>";
    let attributes: String = (0..300).map(|number| format!(" a{number}=''")).collect();
    let four_mebibytes =
        format!("KLUv/QBYVAAAEAAAAQD7/znAAgIAEAAC{}ABAAAgAQAAIAEAACABAAAgAQAAMAEAA=", "ABAAAgAQAAIAEAAC".repeat(8));
    for (text, place, message) in [
        (small("").replace("orthogonal", "isometric"), (1, 19), "is isometric, and only orthogonal"),
        (tmj(3, 2, json!([]), json!([])).replace("orthogonal", "hexagonal"), (3, 19), "is hexagonal"),
        (small(&layer("", &CSV.replace("0,0", "0,x"))), (3, 3), "the number of a tile"),
        (small(&layer("", &CSV.replace("0,0", "0"))), (2, 30), "calls for 6 tiles, but it has 5"),
        (small(&packed("zlib", PACKED[2].1)), (2, 42), "cannot be unpacked"),
        (small(&packed("zstd", &four_mebibytes)), (2, 42), "but it has more"),
        (small(&packed("", "?")), (2, 42), "base64 is damaged"),
        (small("<layer width='5000' height='5000'><data/></layer>"), (2, 1), "16 million cells"),
        (tmx(5000, 5000, ""), (1, 1), "16 million cells"),
        (small(far), (3, 1), "64 million cells"),
        (small("<objectgroup><object x='NaN'/></objectgroup>"), (2, 25), "expected a number"),
        (small("<tileset firstgid='1' source='lost.tsx'/>"), (2, 31), "there is no such file"),
        (small("<tileset firstgid='1' source='a.tmx'/>"), (1, 1), "not a Tiled tileset"),
        (small(&("<group>".repeat(9999) + "</group>".repeat(9999).as_str())), (2, 449), "more than 64 deep"),
        (r#"{"layers":["#.repeat(9999) + "]}".repeat(9999).as_str(), (1, 716), "more than 64 deep"),
        (small(&format!("<group{attributes}/>")), (2, 1), "too many attributes"),
        (small("<group>"), (3, 1), "XML cannot be read"),
        ("{\n  \"width\": 3,,".to_owned(), (2, 14), "JSON cannot be read"),
    ] {
        let check = check(&[("a.tmx", &text)]);
        let [found] = &check.diagnostics[..] else { panic!("{message}: {:?}", check.diagnostics) };
        assert!(!check.ok && (found.line, found.column) == place && found.message.contains(message), "{found}");
    }
}

#[test]
fn no_cut_or_changed_byte_makes_a_map_panic() {
    let layers: String = PACKED.map(|(compression, data)| packed(compression, data)).concat();
    let objects =
        json!([{"type": "objectgroup", "objects": [{"name": "é", "width": 30, "height": 20, "ellipse": true}]}]);
    let folder = folder(&[]);
    for whole in [house().replace("</map>", &format!("{layers}</map>")), tmj(3, 2, json!([]), objects)] {
        for at in (0..whole.trim_end().len()).step_by(3) {
            let mut changed = whole.clone().into_bytes();
            changed[at] = b"9-A\"<\xc3"[at / 3 % 6];
            for (bytes, is_cut) in [(&whole.as_bytes()[..at], true), (&changed, false)] {
                fs::write(folder.path().join("a.tmx"), bytes).unwrap();
                let check = callboard::check(folder.path().join("a.tmx"));
                assert!(if check.ok { !is_cut } else { check.diagnostics[0].line >= 1 }, "at byte {at}");
            }
        }
    }
}

#[test]
#[ignore = "needs CALLBOARD_DATA"]
fn the_maps_of_rs_tiled_load_with_their_published_figures() {
    let data = std::env::var_os("CALLBOARD_DATA").expect("CALLBOARD_DATA names the data folder");
    let folder = PathBuf::from(data).join("tiled");
    let figures = |path: PathBuf| {
        let check = callboard::check(&path);
        let world = check.world.unwrap_or_else(|| panic!("{}", check.diagnostics[0]));
        [world.width, world.height, world.tiles.unwrap(), world.objects.unwrap()]
    };
    let encodings = ["csv", "base64", "base64_external", "base64_gzip", "base64_zlib", "base64_zstandard"];
    for (name, expected) in encodings.map(|name| (name, [100, 100, 161, 4])).into_iter().chain([
        ("xml", [100, 100, 70, 0]),
        ("base64_zlib_infinite", [48, 48, 2580, 4]),
        ("group_layers", [8, 8, 27, 0]),
        ("flipped", [2, 2, 4, 0]),
        ("object_template", [3, 3, 9, 5]),
    ]) {
        assert_eq!(figures(folder.join(format!("tiled_{name}.tmx"))), expected, "{name}");
    }
    let files = [folder.clone(), folder.join("folder")].into_iter().flat_map(|it| fs::read_dir(it).unwrap());
    let maps = files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "tmx"));
    assert_eq!(maps.map(figures).filter(|&[width, ..]| width > 0).count(), 18);
}
