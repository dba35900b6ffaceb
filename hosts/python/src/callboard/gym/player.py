"""An environment in which the agent is the player."""

import os
from collections.abc import Collection
from typing import Any, cast

import gymnasium
import numpy as np
from numpy.typing import NDArray

from callboard import Drama
from callboard.protocol import Act, Event, Mode

Observation = dict[str, NDArray[np.int8]]
Action = NDArray[np.int64]

REWARDS = {"seek": 1.0, "allow": 0.0, "avoid": -1.0}


class PlayerEnv(gymnasium.Env[Observation, Action]):
    """Plays the story's first player. Each plot point that is sought earns 1, and each that is avoided costs 1.

    An action is a verb and then an entity for each of its roles, as indexes from 1 into `verbs` and `entities`. Verb 0
    goes on as before, entity 0 leaves a role empty, and a command that is refused does nothing.

    An observation marks, among `entities`, the `room` that the player is in and what is `known`, `in_sight` and
    `hinted` at; and says whether they are `busy`. The `info` has the whole `view`, the `events` that the player
    witnessed, and the `actions` that would have some effect now.

    beat: Story seconds in a step.
    limit: Story seconds after which an episode is truncated.
    """

    def __init__(
        self,
        story: str | os.PathLike[str] = "haunt-scene",
        *,
        director: Mode = "none",
        beat: float = 3.0,
        limit: float = 900.0,
    ) -> None:
        self.drama = Drama(story, director=director, attendance="nobody")
        self._beat = beat
        self._limit = limit
        described = self.drama.describe()
        self._roles = {verb["id"]: [role["name"] for role in verb["roles"]] for verb in described["verbs"]}
        self._rewards = {point["id"]: REWARDS[point["aim"]] for point in described["plot"]}
        self.verbs = list(self._roles)
        self.entities = [room["id"] for room in described["map"]["rooms"]] + [it["id"] for it in described["entities"]]
        self._slots = max(map(len, self._roles.values()), default=0)
        self.action_space = gymnasium.spaces.MultiDiscrete(
            [1 + len(self.verbs)] + [1 + len(self.entities)] * self._slots
        )
        sizes = dict.fromkeys(["room", "known", "in_sight", "hinted"], len(self.entities)) | {"busy": 1}
        parts = gymnasium.spaces.Dict({name: gymnasium.spaces.MultiBinary(size) for name, size in sizes.items()})
        self.observation_space = cast("gymnasium.Space[Observation]", parts)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.drama.reset(int(self.np_random.integers(2**53)))
        return self._observe(self.drama.step(0)["events"])

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if action[0] > 0:
            verb = self.verbs[action[0] - 1]
            fillers = zip(self._roles[verb], action[1:], strict=False)
            self.drama.act(verb, {role: self.entities[index - 1] for role, index in fillers if index > 0})
        stepped = self.drama.step(self._beat)
        observation, info = self._observe(stepped["events"])
        reward = float(sum(self._rewards[event["id"]] for event in stepped["events"] if event["type"] == "plot_point"))
        return observation, reward, stepped["ended"], stepped["t"] >= self._limit and not stepped["ended"], info

    def close(self) -> None:
        self.drama.close()

    def _observe(self, events: list[Event]) -> tuple[Observation, dict[str, Any]]:
        view = self.drama.view()
        observation = {
            "room": self._marks([view["room"]]),
            "known": self._marks({it["id"] for it in view["known"]}),
            "in_sight": self._marks({it["id"] for it in view["known"] if it["in_sight"]}),
            "hinted": self._marks([view["hint"]["toward"]] if view["hint"] else []),
            "busy": np.array([view["busy"]], np.int8),
        }
        return observation, {
            "view": view,
            "events": [event for event in events if view["who"] in event.get("witnesses", [])],
            "actions": [self._action(act) for act in view["actions"]],
        }

    def _marks(self, ids: Collection[str | None]) -> NDArray[np.int8]:
        return np.array([entity in ids for entity in self.entities], np.int8)

    def _action(self, act: Act) -> Action:
        fillers = [act["roles"].get(role) for role in self._roles[act["verb"]]]
        indexes = [1 + self.entities.index(it) if it in self.entities else 0 for it in fillers]
        return np.array([1 + self.verbs.index(act["verb"]), *indexes] + [0] * (self._slots - len(indexes)), np.int64)
