"""An environment in which the agent is the director."""

import math
import os
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from callboard import Drama
from callboard.gym.explorer import Explorer
from callboard.protocol import Act, Candidate, Event, Methods, View

Observation = NDArray[np.float32]
Player = Callable[[View], Act | None]

HORIZON = 180.0
"""The slack, in seconds, at which a direction begins to count as urgent."""


class DirectorSeat:
    """What a director sees and can do, as numbers. It serves a `Lab` as well as a `Drama`.

    An observation has a row for each of the story's directions, about the most pressing use of it. The columns are
    `COLUMNS`, each from 0 to 1: whether it can be given; how little slack is left; how intrusive it is; and how
    intrusive the strongest is that is already under way for the same end. Action 0 waits, and action n gives row n - 1.
    """

    COLUMNS = ("available", "urgency", "intrusiveness", "pressure")

    def __init__(self, drama: Methods) -> None:
        self._drama = drama
        self.directions = [direction["id"] for direction in drama.describe()["directions"]]
        self._offered: dict[int, Candidate] = {}

    def observe(self) -> Observation:
        candidates = sorted(self._drama.candidates()["candidates"], key=slack, reverse=True)
        self._offered = {self.directions.index(candidate["id"]): candidate for candidate in candidates}
        rows = np.zeros((len(self.directions), len(self.COLUMNS)), np.float32)
        for row, it in self._offered.items():
            rows[row] = np.clip([1, 1 - slack(it) / HORIZON, it["intrusiveness"], it["pressure"] or 0], 0, 1)
        return rows

    def act(self, action: int) -> None:
        """A direction that was not available when last observed counts as waiting."""
        if candidate := self._offered.get(action - 1):
            self._drama.give(candidate["id"], candidate["point"], candidate["helps"])
        self._offered = {}


def slack(candidate: Candidate) -> float:
    return math.inf if candidate["slack"] is None else candidate["slack"]


class DirectorEnv(gymnasium.Env[Observation, np.int64]):
    """Directs a simulated player. `DirectorSeat` describes the observations and actions.

    A direction costs its intrusiveness, and a missed deadline or a lost ending costs `price`.

    beat: Story seconds in a step.
    limit: Story seconds after which an episode is truncated.
    player: Makes each episode's player from its seed.
    """

    def __init__(
        self,
        story: str | os.PathLike[str] = "haunt-scene",
        *,
        beat: float = 3.0,
        limit: float = 900.0,
        price: float = 3.0,
        player: Callable[[int], Player] = Explorer,
    ) -> None:
        self.drama = Drama(story, director="external", attendance="nobody")
        self._seat = DirectorSeat(self.drama)
        self._beat = beat
        self._limit = limit
        self._price = price
        self._make_player = player
        self._players: dict[str, Player] = {}
        rows = len(self._seat.directions)
        self.observation_space = gymnasium.spaces.Box(0, 1, (rows, len(DirectorSeat.COLUMNS)), np.float32)
        self.action_space = gymnasium.spaces.Discrete(1 + rows)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        episode = int(self.np_random.integers(2**53))
        self.drama.reset(episode)
        players = self.drama.state()["players"]
        self._players = {who: self._make_player(episode + index) for index, who in enumerate(players)}
        return self._observe(self.drama.step(0)["events"])

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._seat.act(int(action))
        for who, player in self._players.items():
            if act := player(self.drama.view(who)):
                self.drama.act(act["verb"], act["roles"], who)
        stepped = self.drama.step(self._beat)
        observation, info = self._observe(stepped["events"])
        reward = -float(sum(map(self._cost, stepped["events"])))
        return observation, reward, stepped["ended"], stepped["t"] >= self._limit and not stepped["ended"], info

    def close(self) -> None:
        self.drama.close()

    def _observe(self, events: list[Event]) -> tuple[Observation, dict[str, Any]]:
        observation = self._seat.observe()
        return observation, {"events": events, "action_mask": np.array([1, *observation[:, 0]], np.int8)}

    def _cost(self, event: Event) -> float:
        if event["type"] == "direction":
            return event["intrusiveness"]
        return self._price if event["type"] in ("violation", "ending_lost") else 0.0
