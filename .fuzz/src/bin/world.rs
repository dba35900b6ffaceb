//! The world readers: floor plans, solids, Tiled maps, Moving AI maps and OBJ meshes.

#![no_main]

use callboard_fuzz::Files;

const MESH_WORLD: &[u8] = br#"World(format: 1, meshes: [(file: "mesh.obj")])"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = match input.first() {
        Some(b'<') => Files::split("world.tmx", input),
        Some(b'{') => Files::split("world.tmj", input),
        Some(b't') => Files::split("world.map", input),
        Some(b'v') => Files::pair("world.ron", MESH_WORLD, input),
        _ => Files::split("world.ron", input),
    };
    files.check();
});
