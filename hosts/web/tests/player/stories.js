// Small stories and models for the tests.

/** Two rooms, a cook who greets, a vase and a fire. */
export function lodge(sections = "", { title = "The Lodge", cook = "the cook", line = "Good evening." } = {}) {
  const text = JSON.stringify;
  return `Story(
    format: 1,
    title: ${text(title)},
    include: ["std:living", "std:player"],
    plan: "
        #############
        #V....#....F#
        #..h..+..k..#
        #...c.#.....#
        #############
    ",
    legend: {"h": "hall", "k": "kitchen", "V": "vase", "F": "fire", "c": "cook"},
    rooms: {"hall": (), "kitchen": ()},
    things: {"vase": (description: "It is cracked."), "fire": (like: "hearth")},
    characters: {"visitor": (player: true, starts: "hall"), "cook": (name: ${text(cook)})},
    lines: {"greeting": (text: ${text(line)}, lasts: 30)},
    rules: {"greet": (on: "study", when: "it == cook", then: "direct(cook, say_line(greeting))")},
    plot: {"end": (when: "fire.examined", ending: true)},
    ${sections}
  )`;
}

/** The files of a `.gltf` model of one triangle, whose clips `Rest` and `Chatter` move it. */
export function triangle(name) {
  const numbers = new Float32Array([-0.3, 0, 0, 0.3, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0.1, 0]);
  const accessor = (byteOffset, count, type, min, max) => ({
    bufferView: 0,
    componentType: 5126,
    byteOffset,
    count,
    type,
    min,
    max,
  });
  const clip = (name) => ({
    name,
    samplers: [{ input: 1, output: 2 }],
    channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
  });
  const model = {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name: "triangle", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    buffers: [{ uri: "a%20triangle.bin", byteLength: numbers.byteLength }],
    bufferViews: [{ buffer: 0, byteLength: numbers.byteLength }],
    accessors: [
      accessor(0, 3, "VEC3", [-0.3, 0, 0], [0.3, 1, 0]),
      accessor(36, 2, "SCALAR", [0], [1]),
      accessor(44, 2, "VEC3"),
    ],
    animations: [clip("Rest"), clip("Chatter")],
  };
  return { [`art/${name}`]: JSON.stringify(model), "art/a triangle.bin": Buffer.from(numbers.buffer) };
}
