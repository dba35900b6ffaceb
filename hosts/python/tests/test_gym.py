"""The Gymnasium environments."""

from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from callboard.gym import DirectorEnv, PlayerEnv

STORY = Path(__file__).parents[2] / "conformance/story"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["callboard/Director-v0", "callboard/Player-v0"])
@pytest.mark.parametrize("story", ["haunt-scene", STORY])
def test_gymnasium_accepts_it(name, story):
    check_env(gymnasium.make(name, story=story).unwrapped)


def test_a_director_pays_for_a_miss_and_for_a_direction():
    env = DirectorEnv(STORY, limit=30, price=5, player=lambda seed: lambda view: None)
    env.reset(seed=1)
    steps = [env.step(0) for _ in range(10)]
    assert sum(reward for _, reward, *_ in steps) == -5
    assert [truncated for *_, truncated, _ in steps] == [False] * 9 + [True]

    observation, info = env.reset(seed=1)
    action = np.flatnonzero(info["action_mask"])[1]
    assert env.step(action)[1] == pytest.approx(-observation[action - 1, 2])


def test_a_player_earns_the_plot_points_that_it_brings_about():
    env = PlayerEnv(STORY, beat=60)
    observation, info = env.reset(seed=1)
    assert [env.entities[index] for index in np.flatnonzero(observation["room"])] == ["shore"]
    go = [1 + env.verbs.index("go"), 1 + env.entities.index("tower")]
    action = next(action for action in info["actions"] if list(action[:2]) == go)
    assert env.step(action)[1:4] == (2.0, True, False)
