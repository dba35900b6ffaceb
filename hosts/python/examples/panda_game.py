"""Plays a story of one storey in Panda3D. The game owns every body, and Callboard runs the minds and the director.

pip install panda3d
python panda_game.py haunt-scene                      # then type commands, such as `follow Sally`
python panda_game.py haunt-scene --picture scene.png --command "follow Sally" --seconds 25    # with no window
"""

import argparse
import math
from collections import deque
from collections.abc import Iterator
from typing import Any

from direct.gui.DirectGui import DirectEntry, OnscreenText
from direct.showbase.ShowBase import ShowBase
from panda3d.core import AmbientLight, ClockObject, DirectionalLight, Filename, TextNode, loadPrcFileData

import callboard
from callboard.protocol import MoveRequestEvent, RequestEvent, TrackedBody

Cell = tuple[int, int]
Colour = tuple[float, float, float]

FRAME = 1 / 30
WALL, FLOOR, DOOR, THING = (0.6, 0.55, 0.5), (0.4, 0.36, 0.33), (0.5, 0.25, 0.1), (0.3, 0.4, 0.3)
PLAYER, CAST = (0.6, 0.9, 1.0), (0.95, 0.6, 0.25)


class Bodies:
    """The game's side of the bargain: it carries out each request, a frame at a time, and says where everyone is."""

    def __init__(self, drama: callboard.Drama) -> None:
        self.drama = drama
        described = drama.describe()
        self.size = described["map"]["cell_size"]
        self.plan = {(x, y): mark for y, row in enumerate(described["map"]["layers"][0]) for x, mark in enumerate(row)}
        cells = {entity["id"]: entity.get("cells") or [] for entity in described["entities"]}
        self.doors = {(x, y): door["id"] for door in drama.state()["doors"] for x, y, _ in cells[door["id"]]}
        self.places: dict[str, TrackedBody] = {}
        for pose in drama.frame()["characters"]:
            self.places[pose["id"]] = {"id": pose["id"], "x": pose["position"][0], "y": pose["position"][1]}
            drama.own(pose["id"])
        self.in_hand: dict[int, Iterator[bool]] = {}

    def begin(self, request: RequestEvent) -> None:
        if request["kind"] == "move":
            self.in_hand[request["id"]] = self.walk(request)
        else:
            self.in_hand[request["id"]] = iter([True] * math.ceil(request["seconds"] / FRAME))

    def carry_on(self) -> None:
        """A job gives True for each frame that it takes, or False if it cannot be done."""
        outcomes = {request: next(job, None) for request, job in self.in_hand.items()}
        self.drama.track(bodies=list(self.places.values()))
        for request, outcome in outcomes.items():
            if not outcome:
                del self.in_hand[request]
                self.drama.finish(request, ok=outcome is None)

    def walk(self, request: MoveRequestEvent) -> Iterator[bool]:
        body, goal, stride = self.places[request["who"]], (request["x"], request["y"]), request["speed"] * FRAME
        route = self.route(self.cell_at(body["x"], body["y"]), self.cell_at(*goal), request["who"])
        if route is None or stride <= 0:
            yield False
            return
        for cell in route:
            if cell in self.doors and not self.is_intangible(request["who"]):
                self.drama.set("open", True, of=self.doors[cell])
            x, y = (cell[0] + 0.5) * self.size, (cell[1] + 0.5) * self.size
            while math.dist((body["x"], body["y"]), (x, y)) > stride:
                body["facing"] = heading = math.atan2(y - body["y"], x - body["x"])
                body["x"] += stride * math.cos(heading)
                body["y"] += stride * math.sin(heading)
                yield True

    def route(self, start: Cell, goal: Cell, who: str) -> list[Cell] | None:
        locked = {door["id"] for door in self.drama.state()["doors"] if door["locked"]}
        passes_walls = self.is_intangible(who)
        routes: dict[Cell, list[Cell]] = {start: []}
        frontier = deque([start])
        while frontier and goal not in routes:
            x, y = here = frontier.popleft()
            for cell in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
                is_clear = self.plan.get(cell) in (".", "+") and self.doors.get(cell) not in locked
                if cell in self.plan and cell not in routes and (is_clear or passes_walls):
                    routes[cell] = [*routes[here], cell]
                    frontier.append(cell)
        return routes.get(goal)

    def cell_at(self, x: float, y: float) -> Cell:
        return int(x // self.size), int(y // self.size)

    def is_intangible(self, who: str) -> bool:
        return bool(self.drama.get("intangible", of=who)["value"])


class Game:
    """The scene. A plan's rows run down the page, so Panda's y is the story's, negated."""

    def __init__(self, story: str) -> None:
        self.drama = callboard.Drama(story)
        self.bodies = Bodies(self.drama)
        self.player = self.drama.view()["who"]
        self.base = ShowBase()
        self.base.disableMouse()
        self.base.setBackgroundColor(0.03, 0.03, 0.06)
        self.light()
        self.figures: dict[str, Any] = {}
        self.doors = {cell: self.tile(cell, DOOR, 1.2) for cell in self.bodies.doors}
        for cell, mark in self.bodies.plan.items():
            if mark != " ":
                self.tile(cell, *((WALL, 1.2) if mark == "#" else (FLOOR, 0.02)))
        self.subtitle = OnscreenText(
            pos=(-1.25, 0.92), scale=0.05, fg=(1, 1, 1, 1), bg=(0, 0, 0, 0.7), align=TextNode.ALeft, wordwrap=50
        )
        self.owed = 0.0

    def light(self) -> None:
        for light, strength in [(AmbientLight("sky"), 0.5), (DirectionalLight("moon"), 0.7)]:
            light.setColor((strength, strength, strength, 1))
            lamp = self.base.render.attachNewNode(light)
            lamp.setHpr(-30, -60, 0)
            self.base.render.setLight(lamp)

    def box(self, colour: Colour, width: float, height: float) -> Any:
        node = self.base.render.attachNewNode("box")
        model = self.base.loader.loadModel("models/box")
        model.reparentTo(node)
        model.setPos(-0.5, -0.5, 0)
        model.setTextureOff(1)
        model.setColor(*colour)
        node.setScale(width, width, height)
        return node

    def tile(self, cell: Cell, colour: Colour, height: float) -> Any:
        size = self.bodies.size
        node = self.box(colour, size, height)
        node.setPos((cell[0] + 0.5) * size, -(cell[1] + 0.5) * size, 0)
        return node

    def command(self, text: str) -> None:
        self.subtitle.setText(self.drama.command(text)["message"])

    def advance(self, seconds: float) -> None:
        self.owed += seconds
        while self.owed >= FRAME:
            self.owed -= FRAME
            for event in self.drama.step(FRAME)["events"]:
                if event["type"] == "request":
                    self.bodies.begin(event)
                elif event["type"] == "cancel":
                    self.bodies.in_hand.pop(event["request"], None)
                elif event["type"] == "plot_point":
                    print(f"{event['t']:.0f} s: {event['id']}")
                elif (event["type"] == "say" or event["type"] == "narration") and "witnesses" in event:
                    self.subtitle.setText(event["text"])
            self.bodies.carry_on()
        self.draw()

    def draw(self) -> None:
        frame = self.drama.frame()
        for figure in self.figures.values():
            figure.hide()
        for thing in frame["things"]:
            if thing["visible"] and "holder" not in thing:
                self.place(thing["id"], thing["position"], THING, 0.5)
        for pose in frame["characters"]:
            figure = self.place(pose["id"], pose["position"], PLAYER if pose["id"] == self.player else CAST, 1.7)
            figure.setH(-math.degrees(pose["facing"]))
        for cell, door in self.doors.items():
            door.setSz(1.2 if self.bodies.doors[cell] in frame["shut"] else 0.05)
        self.base.camera.setPos(self.figures[self.player].getPos() + (0, -11, 20))  # noqa: RUF005
        self.base.camera.lookAt(self.figures[self.player])

    def place(self, entity: str, position: list[float], colour: Colour, height: float) -> Any:
        if entity not in self.figures:
            self.figures[entity] = self.box(colour, 0.5, height)
        self.figures[entity].setPos(position[0], -position[1], position[2])
        self.figures[entity].show()
        return self.figures[entity]

    def run(self) -> None:
        def enter(text: str) -> None:
            self.command(text)
            prompt.enterText("")
            prompt["focus"] = True

        def each_frame(task: Any) -> Any:
            self.advance(min(ClockObject.getGlobalClock().getDt(), 0.25))
            return task.cont

        prompt = DirectEntry(command=enter, focus=True, pos=(-1.25, 0, -0.92), scale=0.06, width=41)
        self.base.taskMgr.add(each_frame, "drama")
        self.base.run()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("story", nargs="?", default="haunt-scene")
    parser.add_argument("--command", default="look", help="the player's first command")
    parser.add_argument("--picture", help="open no window, and save one frame to this file")
    parser.add_argument("--seconds", type=float, default=25, help="how long to play before the picture")
    arguments = parser.parse_args()
    loadPrcFileData("", "audio-library-name null")
    if arguments.picture:
        loadPrcFileData("", "window-type offscreen\nload-display p3tinydisplay")
    game = Game(arguments.story)
    game.command(arguments.command)
    if arguments.picture:
        game.advance(arguments.seconds)
        game.base.graphicsEngine.renderFrame()
        game.base.win.saveScreenshot(Filename.fromOsSpecific(arguments.picture))
    else:
        game.run()


if __name__ == "__main__":
    main()
