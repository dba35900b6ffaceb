"""Plays a story of one storey in Panda3D. The game owns every body, and Callboard runs the minds and the director.

pip install panda3d
python panda_game.py haunt-scene                                       # then type commands, such as `follow Sally`
python panda_game.py haunt-scene "follow Sally" --picture scene.png    # with no window
"""

import argparse
import math
from collections import deque
from typing import Any

from direct.gui.DirectGui import DirectEntry, OnscreenText
from direct.showbase.ShowBase import ShowBase
from panda3d.core import AmbientLight, ClockObject, DirectionalLight, Filename, TextNode, loadPrcFileData
from panda_bodies import FRAME, Bodies, Cell

import callboard
from callboard.protocol import Event, Frame

Colour = tuple[float, float, float]

WALL, FLOOR, DOOR, THING = (0.6, 0.55, 0.5), (0.4, 0.36, 0.33), (0.4, 0.25, 0.2), (0.3, 0.4, 0.3)
PLAYER, CAST = (0.6, 0.9, 1.0), (0.95, 0.6, 0.25)
WHITE, SHADE = (1, 1, 1, 1), (0, 0, 0, 0.7)
LONGEST_STEP_SECONDS = 0.25


class Scene:
    """What is on the screen. A plan's rows run down the page, so Panda's y is the story's, negated."""

    def __init__(self, bodies: Bodies, names: dict[str, str], player: str) -> None:
        self.bodies = bodies
        self.names = names
        self.player = player
        self.base = ShowBase()
        self.base.disableMouse()
        self.base.setBackgroundColor(0.03, 0.03, 0.06)
        for light, strength in [(AmbientLight("sky"), 0.5), (DirectionalLight("moon"), 0.7)]:
            light.setColor((strength, strength, strength, 1))
            lamp = self.base.render.attachNewNode(light)
            lamp.setHpr(-30, -60, 0)
            self.base.render.setLight(lamp)
        for cell, mark in bodies.plan.items():
            if mark != " ":
                self.tile(cell, *((WALL, 1.2) if mark == "#" else (FLOOR, 0.02)))
        for cell in bodies.furniture:
            self.tile(cell, THING, 0.7 if cell in bodies.solid else 0.15)
        self.doors = {cell: self.tile(cell, DOOR, 1.2) for cell in bodies.doors}
        self.figures: dict[str, Any] = {}
        self.lines: deque[str] = deque(maxlen=3)
        self.subtitle = OnscreenText(
            pos=(-1.25, 0.92), scale=0.05, fg=WHITE, bg=SHADE, align=TextNode.ALeft, wordwrap=50
        )

    def box(self, colour: Colour, width: float, height: float) -> Any:
        node = self.base.render.attachNewNode("box")
        model = self.base.loader.loadModel("models/box")
        model.reparentTo(node)
        model.setPos(-width / 2, -width / 2, 0)
        model.setScale(width, width, height)
        model.setTextureOff(1)
        model.setColor(*colour)
        return node

    def tile(self, cell: Cell, colour: Colour, height: float) -> Any:
        node = self.box(colour, self.bodies.size, height)
        x, y = self.bodies.middle(cell)
        node.setPos(x, -y, 0)
        return node

    def character(self, who: str) -> Any:
        """A box with a name over it."""
        figure = self.box(PLAYER if who == self.player else CAST, 0.5, 1.7)
        name = TextNode("name")
        name.setText("" if who == self.player else self.names[who])
        name.setAlign(TextNode.ACenter)
        label = figure.attachNewNode(name)
        label.setZ(2.2)
        label.setScale(0.5)
        label.setBillboardPointEye()
        label.setLightOff()
        return figure

    def show(self, text: str) -> None:
        print(text)
        self.lines.append(text)
        self.subtitle.setText("\n".join(self.lines))

    def draw(self, frame: Frame) -> None:
        for figure in self.figures.values():
            figure.hide()
        for thing in frame["things"]:
            if thing["id"] not in self.figures:
                self.figures[thing["id"]] = self.box(THING, 0.5, 0.4)
            place(self.figures[thing["id"]], thing["position"], 0, thing["visible"] and "holder" not in thing)
        for pose in frame["characters"]:
            who = pose["id"]
            if who not in self.figures:
                self.figures[who] = self.character(who)
            place(self.figures[who], pose["position"], pose["facing"], pose["visible"] or who == self.player)
        player = self.figures[self.player]
        self.base.camera.setPos(player.getX(), player.getY() - 15, 27)
        self.base.camera.lookAt(player)
        for cell, door in self.doors.items():
            door.setSz(1 if self.bodies.doors[cell] in frame["shut"] else 0.05)


def place(figure: Any, position: list[float], facing: float, is_shown: bool) -> None:
    figure.setPos(position[0], -position[1], position[2])
    figure.setH(-math.degrees(facing))
    if is_shown:
        figure.show()


class Game:
    """Passes commands to the drama, its requests to the bodies, and what the player perceives to the scene."""

    def __init__(self, story: str, seed: int) -> None:
        self.drama = callboard.Drama(story, seed)
        self.names = {entity["id"]: entity["name"] for entity in self.drama.describe()["entities"]}
        self.bodies = Bodies(self.drama)
        self.scene = Scene(self.bodies, self.names, player=self.drama.view()["who"])
        self.owed = 0.0

    def command(self, text: str) -> None:
        self.scene.show(f"> {text}\n{self.drama.command(text)['message']}".strip())

    def advance(self, seconds: float) -> None:
        self.owed += seconds
        while self.owed >= FRAME:
            self.owed -= FRAME
            for event in self.drama.step(FRAME)["events"]:
                self.handle(event)
            self.bodies.carry_on()
        self.scene.draw(self.drama.frame())

    def handle(self, event: Event) -> None:
        if event["type"] == "request":
            self.bodies.begin(event)
        elif event["type"] == "cancel":
            self.bodies.cancel(event["request"])
        elif event["type"] == "say" and "witnesses" in event:
            self.scene.show(f"{self.names[event['who']]}: {event['text']}")
        elif event["type"] == "narration" and "witnesses" in event:
            self.scene.show(event["text"])
        elif event["type"] == "plot_point" or event["type"] == "ending":
            print(f"[{event['t']:.0f} s, {event['type']}: {event['id']}]")

    def run(self) -> None:
        def enter(text: str) -> None:
            self.command(text)
            prompt.enterText("")
            prompt["focus"] = True

        def each_frame(task: Any) -> Any:
            self.advance(min(ClockObject.getGlobalClock().getDt(), LONGEST_STEP_SECONDS))
            return task.cont

        prompt = DirectEntry(command=enter, focus=True, pos=(-1.25, 0, -0.92), scale=0.06, width=41)
        self.scene.base.taskMgr.add(each_frame, "drama")
        self.scene.base.run()

    def save_picture(self, path: str) -> None:
        self.scene.draw(self.drama.frame())
        self.scene.base.graphicsEngine.renderFrame()
        self.scene.base.win.saveScreenshot(Filename.fromOsSpecific(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("story", nargs="?", default="haunt-scene")
    parser.add_argument("commands", nargs="*", help="played first, as fast as can be")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=25, help="the story time that each of those is given")
    parser.add_argument("--picture", help="open no window, and save the last frame to this file")
    arguments = parser.parse_args()
    loadPrcFileData("", "audio-library-name null")
    if arguments.picture:
        loadPrcFileData("", "window-type offscreen\nload-display p3tinydisplay")
    game = Game(arguments.story, arguments.seed)
    for command in arguments.commands:
        game.command(command)
        game.advance(arguments.seconds)
    if arguments.picture:
        game.save_picture(arguments.picture)
    else:
        game.run()


if __name__ == "__main__":
    main()
