"""The part of panda_game.py that owns the bodies. It carries out Callboard's requests, and says where everyone is."""

import math
from collections import deque
from collections.abc import Iterator

import callboard
from callboard.protocol import MoveRequestEvent, RequestEvent, TrackedBody

Cell = tuple[int, int]
Job = Iterator[bool]
"""Gives True for each frame that it takes, or False if it cannot be done."""

FRAME = 1 / 30


class Bodies:
    """Every character of a story of one storey, moved a frame at a time on the story's own plan."""

    def __init__(self, drama: callboard.Drama) -> None:
        self.drama = drama
        described = drama.describe()
        self.size = described["map"]["cell_size"]
        self.plan = {(x, y): mark for y, row in enumerate(described["map"]["layers"][0]) for x, mark in enumerate(row)}
        cells = {it["id"]: [(x, y) for x, y, _ in it.get("cells") or []] for it in described["entities"]}
        state = drama.state()
        self.doors = {cell: door["id"] for door in state["doors"] for cell in cells[door["id"]]}
        self.furniture = {cell: thing["id"] for thing in state["things"] for cell in cells[thing["id"]]}
        self.solid = {cell for cell, thing in self.furniture.items() if drama.get("solid", of=thing)["value"]}
        self.jobs: dict[int, Job] = {}
        self.moved: list[TrackedBody] = []
        for character in state["characters"]:
            drama.own(character["id"])

    def begin(self, request: RequestEvent) -> None:
        if request["kind"] == "move":
            self.jobs[request["id"]] = self.walk(request)
        else:
            # A real game would play the line or the animation here.
            self.jobs[request["id"]] = iter([True] * math.ceil(request["seconds"] / FRAME))

    def cancel(self, request: int) -> None:
        self.jobs.pop(request, None)

    def carry_on(self) -> None:
        outcomes = {request: next(job, None) for request, job in self.jobs.items()}
        # Only those who moved are tracked, since tracking takes a body out of whatever carries it.
        if self.moved:
            self.drama.track(bodies=self.moved)
            self.moved = []
        for request, outcome in outcomes.items():
            if not outcome:
                del self.jobs[request]
                self.drama.finish(request, ok=outcome is None)

    def walk(self, request: MoveRequestEvent) -> Job:
        who = request["who"]
        stride = request["speed"] * FRAME
        is_intangible = bool(self.drama.get("intangible", of=who)["value"])
        x, y, _ = next(pose["position"] for pose in self.drama.frame()["characters"] if pose["id"] == who)
        route = self.route((int(x // self.size), int(y // self.size)), request, is_intangible)
        if route is None or stride <= 0:
            yield False
            return
        for cell in route:
            if cell in self.doors and not is_intangible:
                self.drama.set("open", True, of=self.doors[cell])
            next_x, next_y = self.middle(cell)
            while (left := math.dist((x, y), (next_x, next_y))) > 0.001:
                facing = math.atan2(next_y - y, next_x - x)
                x += min(stride, left) * math.cos(facing)
                y += min(stride, left) * math.sin(facing)
                self.moved.append({"id": who, "x": x, "y": y, "facing": facing})
                yield True

    def route(self, start: Cell, request: MoveRequestEvent, is_intangible: bool) -> list[Cell] | None:
        """The cells that lead to the goal, or to one that is near enough."""
        goal = (request["x"], request["y"])
        near_enough = max(request["within"], self.size * math.sqrt(0.5))
        locked = {door["id"] for door in self.drama.state()["doors"] if door["locked"]}
        routes: dict[Cell, list[Cell]] = {start: []}
        frontier = deque([start])
        while frontier:
            x, y = here = frontier.popleft()
            if self.plan.get(here) != "#" and math.dist(self.middle(here), goal) <= near_enough:
                return routes[here] or [here]
            for cell in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
                is_floor = self.plan.get(cell) in (".", "+")
                is_clear = is_floor and cell not in self.solid and self.doors.get(cell) not in locked
                if cell in self.plan and cell not in routes and (is_clear or is_intangible):
                    routes[cell] = [*routes[here], cell]
                    frontier.append(cell)
        return None

    def middle(self, cell: Cell) -> tuple[float, float]:
        return (cell[0] + 0.5) * self.size, (cell[1] + 0.5) * self.size
