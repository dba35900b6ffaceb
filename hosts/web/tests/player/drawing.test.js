// What can be told of the stage without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Drama } from "callboard";
import { Box3, Vector3 } from "three";
import { CLOTHES, bodyOf } from "../../player/stage/cast/anatomy.js";
import { AT_REST, blend } from "../../player/stage/cast/blending.js";
import { costumeOf } from "../../player/stage/cast/wardrobe.js";
import { firesOf } from "../../player/stage/fires.js";
import { FLOORS } from "../../player/stage/house/decor.js";
import { Grid } from "../../player/stage/house/grid.js";
import { House } from "../../player/stage/house/house.js";
import { quartersOf } from "../../player/stage/house/quarters.js";
import { banistersOf, stairwellsOf } from "../../player/stage/house/stairwells.js";
import { wallsOf } from "../../player/stage/house/walls.js";
import { clearPlace } from "../../player/stage/placing.js";
import { placesOn, supportsOf } from "../../player/stage/things/piles.js";
import { SHAPES, Thing, shapeOf } from "../../player/stage/things/thing.js";
import { lodge } from "./stories.js";

async function setOf(options) {
  return (await Drama.open(options)).call("stage.set");
}

test("the stage draws exactly the shapes, floors, clothes and fields of a pose that the compiler allows", async () => {
  const allowed = async (section) => {
    const error = await setOf({ files: { "story.ron": lodge(section) } }).catch((error) => error);
    return error.message
      .match(/it can (?:be|have) (.*)/)[1]
      .split(", ")
      .sort();
  };
  assert.deepEqual(await allowed('looks: {"vase": (shape: "qqqqqqqq")}'), Object.keys(SHAPES).sort());
  assert.deepEqual(await allowed('looks: {"hall": (floor: "qqqqqqqq")}'), Object.keys(FLOORS).sort());
  assert.deepEqual(await allowed('looks: {"cook": (wears: "qqqqqqqq")}'), Object.keys(CLOTHES).sort());
  assert.deepEqual(await allowed('poses: {"bow": (qqqqqqqq: 1)}'), ["hands", ...Object.keys(AT_REST)].sort());
});

test("every shape and garment can be built", async () => {
  const set = await setOf({ files: { "story.ron": lodge() } });
  const [vase, cook] = ["vase", "cook"].map((id) => set.entities.find((entity) => entity.id === id));
  const things = Object.keys(SHAPES).map(
    (shape) => new Thing({ ...vase, look: { shape } }, { index: 0, grid: new Grid(set), isCutAway: true }),
  );
  const dressed = bodyOf(costumeOf({ ...cook, look: { wears: Object.keys(CLOTHES) } }, 0));
  for (const { attributes } of [dressed, ...things.map(({ body }) => body.children[0].geometry)]) {
    assert.ok(Object.values(attributes).every(({ array }) => array.every(Number.isFinite)));
  }
});

test("a thing's shape is the story's, or else comes from its id before its kind", () => {
  const shape = (id, kinds = [], look = {}) => shapeOf({ id, kinds, words: [], look });
  assert.deepEqual(
    [
      shape("brass_bed"),
      shape("stove", ["hearth"]),
      shape("ingle", ["hearth"]),
      shape("constructor"),
      shape("bed", [], { shape: "well" }),
    ],
    ["bed", "stove", "hearth", undefined, "well"],
  );
});

test("things that share a place rest on the widest furniture there, but not on a rug", () => {
  const at = (position, ...ids) => ids.map((id) => ({ id, position, shape: SHAPES[id] }));
  const things = [
    ...at([1, 1, 0], "gun", "clock", "bag", "paper"),
    ...at([1, 1, 3], "book"),
    ...at([2, 1, 0], "rug", "body", "pool"),
  ];
  assert.deepEqual(Object.fromEntries(supportsOf(things)), { gun: "bag", clock: "bag", paper: "bag" });
});

test("things on top of another stay on it, and apart", () => {
  for (const top of [
    { width: 1.2, depth: 0.85 },
    { width: 1.1, depth: 1.9 },
    { width: 2.9, depth: 0.6 },
  ]) {
    for (let count = 1; count <= 12; count++) {
      const places = placesOn(top, count);
      assert.equal(places.length, count);
      for (const [index, { x, z, span }] of places.entries()) {
        assert.ok(2 * Math.abs(x) + span <= top.width + 1e-9 && 2 * Math.abs(z) + span <= top.depth + 1e-9);
        assert.ok(places.slice(0, index).every((other) => Math.hypot(other.x - x, other.z - z) >= span - 1e-9));
      }
    }
  }
});

const LOFT = `Story(
  format: 1,
  storeys: [
    (plan: ["#########", "#.>>>>>.#", "#h.....T#", "#########"]),
    (plan: ["#########", "#.     .#", "#l......#", "#########"]),
  ],
  legend: {"h": "hall", "l": "loft", "T": "table", ">": (stairs: "east")},
  rooms: {"hall": (), "loft": ()},
  things: {"table": ()},
)`;

test("an upstairs room's walls go round its stairwell, and a banister leaves its top step open", async () => {
  const grid = new Grid(await setOf({ files: { "story.ron": LOFT } }));
  const stairwells = (room) => stairwellsOf(grid, room, grid.bounds.get(room));
  const northWall = (map) =>
    quartersOf(map, "loft", { column: 0, row: 0, size: 16 }).filter(({ row, fill }) => row === 0 && fill.z === 3);
  assert.equal(northWall(grid.with(stairwells("loft"))).length, 16);
  assert.ok(northWall(grid).length < 16);
  assert.deepEqual(stairwells("hall"), []);
  // The hall reaches past the top step, and leaves the wall there to the loft.
  const hall = quartersOf(grid, "hall", { column: 0, row: 0, size: 16 });
  assert.ok(hall.some(({ floor }) => floor.z === 3));
  const { low } = wallsOf(grid, hall, { wall: "#ffffff" }, { level: 0, isCutAway: true });
  assert.ok(new Box3().setFromBufferAttribute(low.attributes.position).max.y < 1);
  const { min, max } = new Box3().setFromBufferAttribute(banistersOf(grid, stairwells("loft")).attributes.position);
  assert.deepEqual([min.x, max.x, min.y, min.z, max.z].map(Math.round), [2, 6, 3, 1, 2]);
});

test("furniture keeps a window from the wall behind it only on its own storey", async () => {
  const grid = new Grid(await setOf({ files: { "story.ron": LOFT } }));
  assert.deepEqual([grid.isFurnished(7, 2, 0), grid.isFurnished(7, 2, 3)], [true, false]);
});

test("a label moves the least that clears what is in its way, and is left out if that is too far", () => {
  const frame = { left: 0, top: 0, width: 400, height: 300 };
  const wanted = { left: 100, top: 100, width: 80, height: 20 };
  const reach = { up: 30, down: 0, aside: 40 };
  const face = { left: 170, top: 95, width: 20, height: 20 };
  assert.deepEqual(clearPlace(wanted, reach, [], frame), wanted);
  assert.deepEqual(clearPlace(wanted, reach, [face], frame), { ...wanted, left: 88 });
  assert.deepEqual(clearPlace(wanted, reach, [wanted], frame), { ...wanted, top: 78 });
  assert.equal(clearPlace(wanted, reach, [wanted, { ...wanted, top: 78 }], frame), undefined);
  assert.equal(clearPlace(wanted, reach, [wanted], { ...frame, top: 90 }), undefined);
});

test("no two of the party's guests are dressed alike", async () => {
  const cast = (await setOf({ story: "party" })).entities.filter(({ kinds }) => kinds.includes("character"));
  assert.equal(new Set(cast.map((guest, index) => costumeOf(guest, index).colour)).size, cast.length);
});

test("in every built-in story, each piece of floor is drawn once", async () => {
  for (const story of ["haunt", "haunt-scene", "marrow", "granny", "drill", "party", "arena"]) {
    const grid = new Grid(await setOf({ story }));
    const squares = [0, 16, 32, 48].flatMap((column) => [0, 16, 32].map((row) => ({ column, row, size: 16 })));
    const quarters = [...grid.bounds.keys()].flatMap((room) =>
      squares.flatMap((square) => quartersOf(grid, room, square)),
    );
    const places = quarters.map(({ column, row, across, down, floor }) => [column, row, across, down, floor.z].join());
    assert.equal(new Set(places).size, places.length, story);
    const cells = grid.runs.filter(({ room }) => room).reduce((sum, { length }) => sum + length, 0);
    assert.equal(quarters.filter(({ fill }) => fill.room).length, 4 * cells, story);
  }
});

test("the channels blend by their declared poses, whatever they are called", () => {
  const poses = {
    a: [{ hands: [0.1, 0.2, 0.3], kneel: 1 }],
    b: [{ right_hand: [0.5, 0.5, 0.5] }],
    c: [{ step: [1, 0, 0] }, { step: [2, 0, 0] }],
    d: [{ frown: 1, lean: 10 }],
  };
  const pose = (delivery, seconds = 0) =>
    blend({ postures: ["a"], delivery }, { poses, isCarrying: false, playedFor: () => seconds });
  const channels = { gesture: "b", pace: "c", weights: { d: 0.5, anger: 1 } };
  const blended = {
    left_hand: [0.1, 0.2, 0.3],
    right_hand: [0.5, 0.5, 0.5],
    kneel: 1,
    step: [1, 0, 0],
    frown: 0.5,
    lean: 5,
  };
  assert.deepEqual(pose(channels), { ...AT_REST, ...blended });
  assert.deepEqual(pose(channels, 60).step, [2, 0, 0]);
  assert.deepEqual(pose({ gesture: "arms_to_heaven" }), pose({ gesture: "toString" }));
});

/** The house of a story, as its first frame would have it. Only the patterns of its floors need a browser. */
async function houseOf(t, options) {
  const pen = { fillRect() {} };
  globalThis.document = { createElement: () => ({ getContext: () => pen }) };
  t.after(() => delete globalThis.document);
  const drama = await Drama.open(options);
  return { house: new House(drama.call("stage.set"), true), frame: drama.call("stage.frame") };
}

test("the storeys above the one in view are cut away", async (t) => {
  const { house, frame } = await houseOf(t, { story: "haunt" });
  const rooms = frame.rooms.flatMap(({ id }) => house.rooms.get(id) ?? []);
  rooms.sort((one, other) => one.bounds.level - other.bounds.level);
  const [lowest, highest] = [rooms[0], rooms.at(-1)];
  house.show(frame, lowest, new Vector3());
  assert.deepEqual([lowest.group.visible, highest.group.visible], [true, false]);
  house.show(frame, highest, new Vector3());
  assert.deepEqual([lowest.group.visible, highest.group.visible], [true, true]);
});

test("a door swings when the story opens it, and a room's light and fire follow the story", async (t) => {
  const { house, frame } = await houseOf(t, { files: { "story.ron": lodge() } });
  const hall = house.rooms.get("hall");
  const [door] = house.doors;
  const drawn = ({ open, light, burning }) => {
    const now = { ...frame, rooms: [{ id: "hall", visited: true, light, burning }], doors: [{ id: door.id, open }] };
    house.show(now, hall, new Vector3());
    house.animate(10);
    const angle = Math.abs(door.group.children.at(-1).rotation.y);
    return { angle, brightness: hall.tint.r, fires: firesOf(now, house, { visible: [] }) };
  };
  const quiet = drawn({ open: false, light: 0, burning: false });
  const ablaze = drawn({ open: true, light: 1, burning: true });
  assert.deepEqual([quiet.angle, quiet.fires], [0, []]);
  assert.ok(ablaze.angle > 1);
  assert.ok(ablaze.brightness > quiet.brightness);
  assert.ok(ablaze.fires.length > 0);
  assert.ok(ablaze.fires.every(({ at }) => hall.bounds.west <= at.x && at.x <= hall.bounds.east));
});
